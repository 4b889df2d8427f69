//! [`LastCard`]: the whole game, or a match inside another game.

use super::{Match, Outcome, Round, design::with_cards, table::CardArt};
use crate::{
    app::{Request, Scenes},
    kit::{Character, Context, Game, Invitation, Offers},
    prelude::*,
    store::{MemoryStore, Saves, Store},
    ui::Theme,
};
use std::rc::Rc;

/// The whole game as an [`App`], or with [`mini_game`](Self::mini_game), one match inside yours.
pub struct LastCard {
    /// The game as it is being described, until its first frame.
    design: Option<Game<Round>>,
    scenes: Option<Scenes<Context<Round>>>,
    seed: u64,
    offers: Offers,
    store: Rc<dyn Store>,
    notices: Vec<String>,
    cards: CardArt,
    /// The match at the table and its end, as they were after the last frame.
    game: Option<Match>,
    outcome: Option<Outcome>,
}

impl LastCard {
    /// The game at its title screen. Its deals follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let cards = CardArt::default();
        // The bots behind the title get a seed that leaves the deals as they would have been.
        let spare_seed = Rng::new(seed).next_u64() ^ 1;
        Self {
            design: Some(with_cards(&cards, spare_seed)),
            scenes: None,
            seed,
            offers: Offers::ALL,
            store: Rc::new(MemoryStore::new()),
            notices: Vec::new(),
            cards,
            game: None,
            outcome: None,
        }
    }

    /// The game at the table, playing `game`.
    pub fn playing(game: Match) -> Self {
        Self::new(game.round().setup().seed()).with(|design| design.with_match(game.into()))
    }

    /// One match for a host game, with the host's preferences, and no title screen or replays.
    /// It quits when the player leaves. If the match was played to its end, a host that ran it with
    /// [`push_app`](crate::app::Stage::push_app) gets the [`Outcome`] as the result.
    ///
    /// ```
    /// use felt320::{games::uno::*, game_prelude::*};
    ///
    /// fn inn(frame: &mut Frame, stage: &mut Stage<u32>) {
    ///     if stage.ui.button(&mut frame.canvas, Rect::new(9, 9, 60, 13), "Play") {
    ///         let setup = Setup::new(3, host::random_seed()).unwrap();
    ///         let round = Match::new(&setup, 1, Level::Normal).with_target(0);
    ///         stage.push_app(LastCard::mini_game(round).with_hint(false));
    ///     }
    ///     if let Some(outcome) = stage.result::<Outcome>() && outcome.won {
    ///         stage.state += outcome.points;
    ///     }
    /// }
    /// ```
    pub fn mini_game(game: Match) -> Self {
        Self {
            offers: Offers::MINI_GAME,
            ..Self::playing(game)
        }
    }

    /// Keeps settings, statistics and matches in `store`. Without one they last until it closes.
    pub fn with_store(self, store: Rc<dyn Store>) -> Self {
        Self { store, ..self }
    }

    /// Shows a message for the first few seconds.
    pub fn with_notice(mut self, notice: impl Into<String>) -> Self {
        self.notices.push(notice.into());
        self
    }

    /// Adds a button to the title screen, which runs another app until that quits. Two fit.
    pub fn with_extra<A: App + 'static>(
        self,
        label: impl Into<String>,
        open: impl FnMut() -> A + 'static,
    ) -> Self {
        self.with(|design| design.with_extra(label, open))
    }

    /// Sets whether there is a Hint button.
    pub fn with_hint(mut self, hint: bool) -> Self {
        self.offers.hint = hint;
        self
    }

    /// Sets whether there are buttons to save a replay.
    pub fn with_replay(mut self, replay: bool) -> Self {
        self.offers.replay = replay;
        self
    }

    /// Sets whether there is a title screen. Without one the game quits when the player leaves the
    /// table, and offers no second match.
    pub fn with_title(mut self, title: bool) -> Self {
        self.offers.title = title;
        self.offers.rematch = title;
        self
    }

    /// Sets whether the title screen offers play with friends, where the build [can](crate::net::IS_AVAILABLE).
    pub fn with_friends(mut self, friends: bool) -> Self {
        self.offers.friends = friends;
        self
    }

    /// Begins on the way into a room. A page does so by its own address.
    pub fn with_invitation(self, invitation: Invitation) -> Self {
        self.with(|design| design.with_invitation(invitation))
    }

    /// Seats your own characters, from the first seat on. That is the player's own.
    pub fn with_cast(self, cast: impl IntoIterator<Item = Character>) -> Self {
        self.with(|design| design.with_cast(cast))
    }

    /// Plays on `backdrop`, scaled to 320x200, in place of the felt.
    pub fn with_backdrop(self, backdrop: &Sprite) -> Self {
        self.with(|design| design.with_backdrop(backdrop))
    }

    /// [`set_art`](Self::set_art), as a builder.
    pub fn with_art(mut self, art: &Atlas) -> Self {
        self.set_art(art);
        self
    }

    /// Dresses the buttons, plates and popups. The layout is for a theme of scale 1, with fonts
    /// about as large as the built-in ones.
    pub fn with_theme(self, theme: Theme) -> Self {
        self.with(|design| design.with_theme(theme))
    }

    /// Replaces the faces and the back that `art` has, scaled to 47x73, and returns how many. They
    /// may be named as packs name them: `red-5`, `Red_Draw`, `5G`, `Wild_Draw_Four`, `card-back`.
    pub fn set_art(&mut self, art: &Atlas) -> usize {
        self.cards.replace(art)
    }

    /// The match at the table, unless there is none or a server holds it.
    pub fn game(&self) -> Option<&Match> {
        self.game.as_ref()
    }

    /// How the match ended. It is there from the moment that its last card has landed, until
    /// another match comes to the table.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    fn with(mut self, change: impl FnOnce(Game<Round>) -> Game<Round>) -> Self {
        self.design = self.design.map(change);
        self
    }

    fn start(&mut self, design: Game<Round>) {
        let saves = Saves::new(self.store.clone());
        let mut scenes = design.with_offers(self.offers).app(saves, self.seed);
        for notice in self.notices.drain(..) {
            scenes.stage_mut().notify(notice);
        }
        self.scenes = Some(scenes);
    }
}

impl App for LastCard {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        let is_first = self
            .design
            .take()
            .map(|design| self.start(design))
            .is_some();
        let Some(scenes) = &mut self.scenes else {
            return Pace::Quit;
        };
        let pace = scenes.frame(frame);
        if is_first && !self.offers.is_guest {
            // The window may have been opened with another.
            frame.request(Request::Scaling(frame.preferences().scaling));
        }
        let context = &scenes.stage().state;
        let known = self.game.as_ref().zip(context.full_match());
        if !known.is_some_and(|(game, full)| game.is_same_as(full)) {
            self.game = context.full_match().cloned().map(Match::from);
        }
        self.outcome = Outcome::of(context);
        pace
    }

    fn may_close(&mut self) -> bool {
        self.scenes.as_mut().is_none_or(Scenes::may_close)
    }
}

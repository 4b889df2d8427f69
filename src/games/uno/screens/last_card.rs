//! [`LastCard`]: the whole game, or a match inside another game.

use super::{
    Outcome,
    lobby::lobby,
    looks::Looks,
    play::Play,
    shared::{Extra, Parts, Shared, Stage},
    title::Title,
};
use crate::{
    app::{Preferences, Request, Scene, Scenes},
    effects::Transition,
    games::uno::{Match, saves::Saves},
    gfx::Filter,
    kit::{Character, Invitation},
    prelude::*,
    store::Store,
    ui::Theme,
};
use std::rc::Rc;

/// Gives way to the first scenes, once every builder has had its say.
struct Opening(Option<Match>);

impl Scene<Shared> for Opening {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage) {
        stage.pop();
        if stage.state.parts.title {
            let title = Title::new(&stage.state);
            stage.push(title);
        }
        let Parts { title, friends, .. } = stage.state.parts;
        let of_page = Invitation::of_page().filter(|_| title && friends && self.0.is_none());
        if let Some(invitation) = stage.state.invitation.take().or(of_page) {
            return stage.push(lobby(&stage.state).invited(invitation));
        }
        let saved = match self.0.take() {
            Some(game) => stage.state.begin(game),
            None if stage.state.parts.title => return,
            None => stage.state.new_match(),
        };
        stage.push(Play::new(saved));
    }

    fn draw(&mut self, _frame: &mut Frame<'_>, _stage: &mut Stage) {}
}

/// The whole game as an [`App`], or with [`mini_game`](Self::mini_game), one match inside yours.
pub struct LastCard {
    scenes: Scenes<Shared>,
    has_started: bool,
}

impl LastCard {
    /// The game at its title screen. Its deals follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self::opening(seed, None)
    }

    /// The game at the table, playing `game`.
    pub fn playing(game: Match) -> Self {
        Self::opening(game.round().setup().seed(), Some(game))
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
        let mut mini_game = Self::playing(game).with_title(false).with_replay(false);
        mini_game.shared().is_guest = true;
        mini_game.with_friends(false)
    }

    fn opening(seed: u64, game: Option<Match>) -> Self {
        let scenes = Scenes::new(Shared::new(seed), Opening(game));
        Self {
            scenes: scenes.with_transition(Transition::Dissolve),
            has_started: false,
        }
    }

    /// Keeps settings, statistics and matches in `store`. Without one they last until it closes.
    pub fn with_store(mut self, store: Rc<dyn Store>) -> Self {
        let shared = self.shared();
        shared.saves = Saves::new(store);
        shared.settings = shared.saves.settings().unwrap_or_default();
        self
    }

    /// Shows a message for the first few seconds.
    pub fn with_notice(mut self, notice: impl Into<String>) -> Self {
        self.scenes.stage_mut().notify(notice);
        self
    }

    /// Adds a button to the title screen, which runs another app until that quits. Two fit.
    pub fn with_extra<A: App + 'static>(
        mut self,
        label: impl Into<String>,
        mut open: impl FnMut() -> A + 'static,
    ) -> Self {
        self.shared().extras.push(Extra {
            label: label.into(),
            open: Box::new(move || Box::new(open())),
        });
        self
    }

    /// Sets whether there is a Hint button.
    pub fn with_hint(mut self, hint: bool) -> Self {
        self.parts().hint = hint;
        self
    }

    /// Sets whether there are buttons to save a replay.
    pub fn with_replay(mut self, replay: bool) -> Self {
        self.parts().replay = replay;
        self
    }

    /// Sets whether there is a title screen. Without one the game quits when the player leaves the
    /// table, and offers no second match.
    pub fn with_title(mut self, title: bool) -> Self {
        self.parts().title = title;
        self
    }

    /// Sets whether the title screen offers play with friends, where the build [can](crate::net::IS_AVAILABLE).
    pub fn with_friends(mut self, friends: bool) -> Self {
        self.parts().friends = friends && crate::net::IS_AVAILABLE;
        self
    }

    /// Begins on the way into a room. A page does so by its own address.
    pub fn with_invitation(mut self, invitation: Invitation) -> Self {
        self.shared().invitation = Some(invitation);
        self
    }

    /// Seats your own characters, from the first seat on. That is the player's own.
    pub fn with_cast(mut self, cast: impl IntoIterator<Item = Character>) -> Self {
        self.looks().cast = cast.into_iter().collect();
        self
    }

    /// Plays on `backdrop`, scaled to 320x200, in place of the felt.
    pub fn with_backdrop(mut self, backdrop: &Sprite) -> Self {
        self.looks().backdrop = backdrop.scaled(Size::SCREEN, Filter::Area);
        self
    }

    /// [`set_art`](Self::set_art), as a builder.
    pub fn with_art(mut self, art: &Atlas) -> Self {
        self.set_art(art);
        self
    }

    /// Dresses the buttons, plates and popups. The layout is for a theme of scale 1, with fonts
    /// about as large as the built-in ones.
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.looks().theme = theme.clone();
        self.scenes = self.scenes.with_theme(theme);
        self
    }

    /// Replaces the faces and the back that `art` has, scaled to 47x73, and returns how many. They
    /// may be named as packs name them: `red-5`, `Red_Draw`, `5G`, `Wild_Draw_Four`, `card-back`.
    pub fn set_art(&mut self, art: &Atlas) -> usize {
        self.looks().set_art(art)
    }

    /// The match at the table, if there is one. Of a match with friends, it has what the player sees.
    pub fn game(&self) -> Option<&Match> {
        self.scenes.find().map(Play::whole_match)
    }

    /// How the match ended. It is there from the moment that its last card has landed, until
    /// another match comes to the table.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.scenes.stage().state.outcome.as_ref()
    }

    fn shared(&mut self) -> &mut Shared {
        &mut self.scenes.stage_mut().state
    }

    fn parts(&mut self) -> &mut Parts {
        &mut self.shared().parts
    }

    fn looks(&mut self) -> &mut Looks {
        Rc::make_mut(&mut self.shared().looks)
    }

    /// Gives the frame the stored preferences, but for those that a host has set already.
    fn read_preferences(&mut self, frame: &mut Frame<'_>) {
        let stored = self.shared().settings.preferences;
        let before = frame.preferences();
        let chosen = before.merged(Preferences::default(), stored);
        frame.set_preferences(chosen);
        if chosen.scaling == before.scaling {
            // The window may have been opened with another.
            frame.request(Request::Scaling(chosen.scaling));
        }
    }

    /// Saves the settings, takes up what another window has changed in them, and passes on what
    /// has become of the saves.
    fn follow_saves(&mut self, frame: &mut Frame<'_>) {
        let stage = self.scenes.stage_mut();
        let Shared {
            settings,
            saves,
            is_guest,
            ..
        } = &mut stage.state;
        if *is_guest {
            saves.sync_settings(settings);
        } else {
            settings.preferences = frame.preferences();
            saves.sync_settings(settings);
            frame.set_preferences(settings.preferences);
        }
        while let Some(notice) = saves.take_notice() {
            stage.notices.push(notice);
            frame.clock.keep_running();
        }
        frame.keep_pace(saves.pace());
    }
}

impl App for LastCard {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if !self.has_started && !self.shared().is_guest {
            self.read_preferences(frame);
        }
        self.has_started = true;
        let pace = self.scenes.frame(frame);
        self.follow_saves(frame);
        pace | frame.clock.pace()
    }

    fn size(&self) -> Size {
        self.scenes.size()
    }

    fn may_close(&mut self) -> bool {
        // A page is closed with no further call, so this is its last chance to save.
        self.shared().saves.settle();
        self.scenes.may_close()
    }
}

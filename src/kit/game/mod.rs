//! [`Game`]: what a game says about itself.

#[cfg(any(
    all(feature = "script", feature = "window", target_family = "wasm"),
    all(feature = "kit", not(target_family = "wasm"))
))]
mod checking;
#[cfg(any(
    feature = "cli",
    all(feature = "script", feature = "window", target_family = "wasm")
))]
mod reloading;
pub(super) mod running;

#[cfg(any(
    feature = "cli",
    all(feature = "script", feature = "window", target_family = "wasm")
))]
pub(crate) use reloading::Bookmark;

use super::{
    Character, Context, Format, FullMatch, HelpFor, HelpPage, Invitation, Looks, Offers, Part,
    Settings, Situation, TableScene, Words,
    about::{About, Level, OptionRows, Preference},
    context::{Extra, LobbyOpener, StageMove, TableMaker, TitlePicture},
    matches::Teller,
    screens::{self, Help, Moves, Pause, Scores, SetUp, Start, Title},
    table::ReadyTable,
};
use crate::{
    app::{Preferences, Scene, Stage},
    gfx::Filter,
    net::Networked,
    prelude::*,
    rules::{BotMaker, Checker, Facts, Rules, built_in_bot},
    store::{Saves, Store},
    ui::Theme,
};
use serde_json::Value;
use std::{any::Any, collections::HashMap, rc::Rc, sync::Arc};

/// A game's table and its words.
pub(super) struct Front<R: Rules> {
    pub make_table: TableMaker<R>,
    pub words: Box<dyn Words<R>>,
}

pub(super) enum FrontKind<R: Rules> {
    /// The ready table as it is described so far, and the way to finish it.
    Ready(Box<ReadyTable<R>>, fn(ReadyTable<R>) -> Front<R>),
    Own(Front<R>),
}

type Adjustment = Box<dyn FnOnce(&mut Settings)>;
type CheckerChange<R> = Box<dyn Fn(Checker<R>) -> Checker<R>>;
type UsualSettings = Box<dyn FnOnce(&mut Settings, &mut Saves)>;

/// Rules with their table. [`new`](Self::new) gives them the ready one, and
/// [`with_own_table`](Self::with_own_table) takes the game's.
pub struct Game<R: Rules> {
    pub(super) about: About,
    pub(super) looks: Looks,
    pub(super) front: FrontKind<R>,
    pub(super) format: Arc<dyn Format<R>>,
    pub(super) bots: BotMaker<R>,
    pub(super) tell: Teller<R>,
    pub(super) adjust_checker: CheckerChange<R>,
    pub(super) usual_settings: UsualSettings,
    usual_preferences: fn(&dyn Store) -> Preferences,
    offers: Offers,
    title_picture: TitlePicture,
    extras: Vec<Extra>,
    parts: HashMap<Part, StageMove<R>>,
    open_lobby: Option<LobbyOpener<R>>,
    quit: StageMove<R>,
    adjustments: Vec<Adjustment>,
    start: Start<R>,
    asks_to_resume: bool,
}

impl<R: Rules> Game<R> {
    /// A game called `title`, whose table `make_table` makes for each match. Its actions may be of any type.
    pub fn with_own_table<T: TableScene<R> + 'static>(
        title: impl Into<String>,
        format: impl Format<R> + 'static,
        words: impl Words<R> + 'static,
        make_table: impl Fn(&Situation<'_, R>) -> T + 'static,
    ) -> Self {
        let front = Front {
            make_table: Box::new(move |now| Box::new(make_table(now))),
            words: Box::new(words),
        };
        Self::with_front(
            Facts::of::<R>(),
            title.into(),
            Arc::new(format),
            FrontKind::Own(front),
        )
    }

    pub(super) fn with_front(
        facts: Facts,
        title: String,
        format: Arc<dyn Format<R>>,
        front: FrontKind<R>,
    ) -> Self {
        let name = title.clone();
        let game = Self {
            about: About::new(facts, title, format.usual_options()),
            looks: Looks::default(),
            front,
            format,
            bots: built_in_bot,
            tell: |_, _, _| None,
            adjust_checker: Box::new(|checker| checker),
            usual_settings: Box::new(|_, _| {}),
            usual_preferences: |_| Preferences::default(),
            offers: Offers::ALL,
            title_picture: Box::new(move |frame, looks| {
                frame.canvas.draw(&looks.backdrop, Point::ZERO);
                screens::draw_game_name(&mut frame.canvas, &looks.theme, &name);
            }),
            extras: Vec::new(),
            parts: HashMap::new(),
            open_lobby: None,
            quit: Rc::new(|stage| stage.pop_with(stage.state.standings.clone())),
            adjustments: Vec::new(),
            start: Start::Title,
            asks_to_resume: false,
        };
        game.with_scene(Part::Title, |_| Title::default())
            .with_scene(Part::SetUp, |_| SetUp::default())
            .with_scene(Part::Help, |_| Help::default())
            .with_scene(Part::Pause, |_| Pause)
            .with_scene(Part::Scores, |_| Scores::default())
            .with_scene(Part::Moves, |_| Moves::default())
    }
}

/// How it plays.
impl<R: Rules> Game<R> {
    /// Has the game's own bots. `levels` has the name and the label of each that the set-up offers,
    /// weakest first. Hints come from the last.
    pub fn with_bots(mut self, maker: BotMaker<R>, levels: &[(&str, &str)]) -> Self {
        let level = |&(name, label): &(&str, &str)| Level {
            name: name.into(),
            label: label.into(),
            note: String::new(),
        };
        self.bots = maker;
        self.about.levels = levels.iter().map(level).collect();
        self
    }

    /// Says in the set-up how each of those bots plays, in the same order.
    pub fn with_bot_notes(mut self, notes: &[&str]) -> Self {
        for (level, &note) in self.about.levels.iter_mut().zip(notes) {
            level.note = note.into();
        }
        self
    }

    /// Changes the checker that the `check` command runs, as to say what the rules [allow](Checker::allowing).
    pub fn with_checker(mut self, adjust: impl Fn(Checker<R>) -> Checker<R> + 'static) -> Self {
        self.adjust_checker = Box::new(adjust);
        self
    }

    /// Says that a seed is a deal's number, from 1 to `deals`, which the player sees and can choose.
    pub fn with_numbered_deals(mut self, deals: u64) -> Self {
        self.about.deals = Some(deals);
        self
    }

    /// Says that a match is only won or lost, so that no screen shows its totals.
    pub fn without_points(mut self) -> Self {
        self.about.has_points = false;
        self
    }

    /// Says that its table is for one person against bots, so that the set-up offers no shared screen.
    pub fn without_sharing(mut self) -> Self {
        self.about.can_share = false;
        self
    }

    /// Adds `height` pixels to the set-up, and to a room's rules. There `widgets` changes the game's
    /// options, which are JSON, and returns what the one that is pointed at does.
    pub fn with_option_rows(
        mut self,
        height: i32,
        widgets: impl Fn(&mut Ui, &mut Canvas<'_>, Rect, &mut Value) -> Option<&'static str> + 'static,
    ) -> Self {
        let widgets = Box::new(widgets);
        self.about.option_rows.push(OptionRows { height, widgets });
        self
    }

    /// Adds a choice to the Options screen, which a table reads by its `key`. `values` has each value with
    /// its words, the usual one first.
    pub fn with_preference(
        mut self,
        key: &'static str,
        label: &'static str,
        values: &'static [(&'static str, &'static str)],
    ) -> Self {
        self.about
            .preferences
            .push(Preference { key, label, values });
        self
    }
}

impl<R: Networked> Game<R> {
    /// Offers play with friends. A game on the ready table does already.
    pub fn with_friends(mut self) -> Self {
        self.open_lobby = Some(screens::open_lobby::<R>);
        self
    }

    /// Has the [whole game](Self::app) begin on the way into a room. A page does so by its own address.
    pub fn with_invitation(mut self, invitation: Invitation) -> Self {
        self.start = Start::Room(invitation);
        self.with_friends()
    }
}

/// How it looks.
impl<R: Rules> Game<R> {
    /// Adds a page of markup to "How to play". Up to fifteen lines fit.
    pub fn with_help(self, page: impl Into<String>) -> Self {
        let page = HelpPage::new("How to play", page);
        self.with_help_pages(move |_| vec![page.clone()])
    }

    /// Adds pages that have titles and pictures of their own, or that depend on who reads them.
    pub fn with_help_pages(mut self, pages: impl Fn(HelpFor) -> Vec<HelpPage> + 'static) -> Self {
        self.about.help.push(Box::new(pages));
        self
    }

    /// Words the last page of the help, which is on the controls.
    pub fn with_controls(mut self, text: impl Fn(HelpFor) -> String + 'static) -> Self {
        self.about.controls = Some(Box::new(text));
        self
    }

    /// Seats your own characters, from the first seat on. That is the player's own.
    pub fn with_cast(mut self, cast: impl IntoIterator<Item = Character>) -> Self {
        self.looks.cast = cast.into_iter().collect();
        self
    }

    /// Plays on `backdrop`, scaled to 320x200, in place of the felt.
    pub fn with_backdrop(mut self, backdrop: &Sprite) -> Self {
        self.looks.backdrop = backdrop.scaled(Size::SCREEN, Filter::Area);
        self
    }

    /// Dresses the buttons, plates and popups. The layout is for a theme of scale 1.
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.looks.theme = theme;
        self
    }

    /// Draws all of the title screen but its menu, which covers the bottom 61 rows.
    pub fn with_title_picture(
        mut self,
        draw: impl FnMut(&mut Frame<'_>, &Looks) + 'static,
    ) -> Self {
        self.title_picture = Box::new(draw);
        self
    }

    /// Adds a button to the title screen, which runs another app until that quits. Two fit.
    pub fn with_extra<A: App + 'static>(
        mut self,
        label: impl Into<String>,
        mut open: impl FnMut() -> A + 'static,
    ) -> Self {
        self.extras.push(Extra {
            label: label.into(),
            open: Box::new(move || Box::new(open())),
        });
        self
    }

    /// Puts a scene of the game's own in the place of one of the shell's. It reads and changes the
    /// [`Context`], and goes with a [`Wish`](super::Wish) as its result.
    pub fn with_scene<T: Scene<Context<R>>>(
        mut self,
        part: Part,
        make: impl Fn(&Context<R>) -> T + 'static,
    ) -> Self {
        let open = move |stage: &mut Stage<Context<R>>| stage.push(make(&stage.state));
        self.parts.insert(part, Rc::new(open));
        self
    }
}

/// How one run of it begins and ends.
impl<R: Rules> Game<R> {
    /// Sets which parts of the shell it has.
    pub fn with_offers(self, offers: Offers) -> Self {
        Self { offers, ..self }
    }

    /// Changes the settings that it starts with, saved ones included. The changes are not saved.
    pub fn with_settings(mut self, adjust: impl FnOnce(&mut Settings) + 'static) -> Self {
        self.adjustments.push(Box::new(adjust));
        self
    }

    /// Changes the settings of a player who has saved none in the store.
    pub fn with_usual_settings(
        mut self,
        adjust: impl FnOnce(&mut Settings, &dyn Store) + 'static,
    ) -> Self {
        let earlier = self.usual_settings;
        self.usual_settings = Box::new(|settings, saves| {
            adjust(settings, &**saves.store());
            earlier(settings, saves);
        });
        self
    }

    /// Gives the volume, speed and so on for a player who has saved none in the store.
    pub fn with_usual_preferences(mut self, preferences: fn(&dyn Store) -> Preferences) -> Self {
        self.usual_preferences = preferences;
        self
    }

    /// Begins at the table, playing `full`.
    pub fn with_match(mut self, full: FullMatch<R>) -> Self {
        self.start = Start::Match(full.into());
        self
    }

    /// First offers to go on with a match that was left unfinished, for a game that begins at the table.
    pub fn asking_to_resume(mut self) -> Self {
        self.asks_to_resume = true;
        self
    }

    /// Gives a host what `result` makes, if anything, in place of the [`Standings`](super::Standings).
    pub fn with_result<T: Any + Send + Sync>(
        mut self,
        result: fn(&Context<R>) -> Option<T>,
    ) -> Self {
        self.quit = Rc::new(move |stage| match result(&stage.state) {
            Some(result) => stage.pop_with(result),
            None => stage.pop(),
        });
        self
    }
}

//! The ways to run a [`Game`].

use super::{FrontKind, Game};
use crate::{
    LoadError,
    app::{Scene, Scenes, Stage},
    effects::Transition,
    kit::{
        Context, FullMatch, Invitation, Offers, Settings, Standings,
        context::Shell,
        matches::Design,
        saves::Archive,
        screens::{Director, Replay, Start},
        text,
    },
    prelude::*,
    rules::Rules,
    store::Saves,
};
use std::{
    io::{self, BufRead, Write},
    rc::Rc,
};

/// Its random deals follow from `seed`.
impl<R: Rules> Game<R> {
    /// The whole game, at its title screen; or at the table, if it has a match or the settings have a seed.
    pub fn app(mut self, mut saves: Saves, seed: u64) -> Scenes<Context<R>> {
        let (start, asks_to_resume) = (self.take_start(), self.asks_to_resume);
        let preferences = (self.usual_preferences)(&**saves.store());
        let context = self.into_context(&mut saves, seed);
        let offers = context.shell.offers;
        let start = match start {
            Start::Title if context.settings.seed.is_some() || !offers.title => Start::Deal,
            Start::Title if offers.friends => {
                Invitation::of_page().map_or(Start::Title, Start::Room)
            }
            start => start,
        };
        let mut scenes = scenes(context, Director::new(start, asks_to_resume));
        if offers.is_guest {
            scenes.stage_mut().saves = saves;
            return scenes;
        }
        scenes.with_saves(saves).with_preferences(preferences)
    }

    /// One match for a host game, with the host's preferences, and no title or saves. A host that
    /// runs it with [`push_app`](Stage::push_app) gets the [`Standings`] as the result.
    pub fn mini_game(self, seed: u64) -> Scenes<Context<R>> {
        self.with_offers(Offers::MINI_GAME)
            .app(Saves::in_memory(), seed)
    }

    /// Reads a replay file.
    pub fn read_replay(&self, file: &[u8]) -> Result<FullMatch<R>, LoadError> {
        self.format.read(file)
    }

    /// A match, to be watched. It rests at the end, and quits on Escape.
    pub fn replay(self, full: FullMatch<R>) -> Scenes<Context<R>> {
        self.replay_with(full, |_| {})
    }

    /// A match played back with no buttons, for a recording.
    pub fn recording(self, full: FullMatch<R>) -> Scenes<Context<R>> {
        self.replay_with(full, |replay| replay.has_buttons = false)
    }

    fn replay_with(self, full: FullMatch<R>, adjust: fn(&mut Replay<R>)) -> Scenes<Context<R>> {
        let context = self.into_context(&mut Saves::in_memory(), 0);
        let mut replay = Replay::new(full, &context);
        adjust(&mut replay);
        scenes(context, replay)
    }

    /// Plays in lines of text: the match that it was given, or one with the seed that the settings have,
    /// or else the latest unfinished one. It stops at `quit` or the end of `input`.
    pub fn play_in_text(
        mut self,
        mut saves: Saves,
        seed: u64,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let given = match self.take_start() {
            Start::Match(full) => Some(*full),
            _ => None,
        };
        let context = self.into_context(&mut saves, seed);
        while let Some(notice) = saves.take_notice() {
            writeln!(output, "{}", crate::printable(&notice))?;
        }
        text::play_here(context, given, input, output)
    }

    /// Writes out all that happened in a match, as a bystander saw it.
    pub fn narrate(self, full: FullMatch<R>, output: &mut dyn Write) -> io::Result<()> {
        text::narrate(&self.into_context(&mut Saves::in_memory(), 0), full, output)
    }

    fn take_start(&mut self) -> Start<R> {
        std::mem::replace(&mut self.start, Start::Title)
    }

    pub(in crate::kit) fn into_context(self, saves: &mut Saves, seed: u64) -> Context<R> {
        let mut offers = self.offers;
        offers.friends &=
            crate::net::IS_AVAILABLE && self.open_lobby.is_some() && !self.about.is_solo();

        let store = saves.store().clone();
        let mut archive = Archive::new(store, &self.about, Box::new(self.format.clone()));
        let mut usual = Settings::usual(&self.about);
        (self.usual_settings)(&mut usual, saves);
        let (seats, bots, format) = (
            self.about.facts.seats.clone(),
            self.bots,
            self.format.clone(),
        );
        let suits = move |settings: &Settings| {
            seats.contains(&settings.seats)
                && settings.people > 0
                && bots(&settings.bot, 0).is_some()
                && format
                    .read_options(&settings.options, settings.seats)
                    .is_ok()
        };
        let settings = archive.load_settings(usual, Box::new(suits), |settings| {
            self.adjustments
                .into_iter()
                .for_each(|adjust| adjust(settings));
        });

        let front = match self.front {
            FrontKind::Ready(table, finish) => finish(*table),
            FrontKind::Own(front) => front,
        };
        let strongest = self.about.levels.last();
        let design = Design {
            facts: self.about.facts.clone(),
            words: front.words,
            format: self.format,
            bots: self.bots,
            adviser: strongest.map_or("search".into(), |level| level.name.clone()),
            tell: self.tell,
        };
        Context {
            settings,
            standings: Standings::default(),
            shell: Shell {
                about: Rc::new(self.about),
                looks: Rc::new(self.looks),
                offers,
                archive,
                seeds: Rng::new(seed),
                title_picture: self.title_picture,
                extras: self.extras,
                can_come_back: offers.title || self.asks_to_resume,
                wish: None,
                showdown: Vec::new(),
                #[cfg(feature = "hosting")]
                log: None,
            },
            design: Rc::new(design),
            make_table: front.make_table,
            parts: self.parts,
            open_lobby: self.open_lobby,
            quit: self.quit,
            at_table: None,
            online: None,
            ending: None,
        }
    }
}

#[cfg(all(feature = "server", not(target_family = "wasm")))]
impl<R: crate::net::Networked> Game<R> {
    /// The game as a [`Server`](crate::net::Server) offers it.
    pub fn rulebook(&self) -> crate::net::Rulebook<R> {
        use crate::net::{Plan, Rulebook};
        let usual = Settings::usual(&self.about);
        let format = self.format.clone();
        let read_options = move |plan: &Plan| {
            let options = format.read_options(&plan.options, plan.seats);
            options.map_err(|error| error.to_string())
        };
        let plan = Plan::new(usual.seats, usual.bot, usual.target, usual.options);
        Rulebook::new(plan, read_options)
            .with_bots(self.bots, self.about.labelled_levels())
            .with_names(self.looks.cast.names())
            .with_telling(self.tell)
    }
}

/// In a page there is no command line.
#[cfg(all(feature = "kit", target_family = "wasm"))]
impl<R: Rules> Game<R> {
    /// Hands the game to the page. There `?seed=5` deals at once, as `--seed 5` does.
    pub fn run(mut self) -> std::process::ExitCode {
        use crate::host;
        let window = Window::new(&self.about.title);
        let mut saves = host::open_saves(&self.about.facts.name);
        if let Some(seed) = host::page_seed().filter(|_| self.about.deals.is_some()) {
            match self.about.check_deal(seed) {
                Ok(()) => self = self.with_page_deal(seed),
                Err(why) => saves.tell(why),
            }
        }
        match window.run(self.app(saves, host::random_seed())) {
            Ok(()) => std::process::ExitCode::SUCCESS,
            Err(_) => std::process::ExitCode::FAILURE,
        }
    }

    /// Deals number `seed` at once, after offering a match that a reload has interrupted.
    fn with_page_deal(self, seed: u64) -> Self {
        self.with_settings(move |settings| settings.seed = Some(seed))
            .asking_to_resume()
    }
}

pub(in crate::kit) fn scenes<R: Rules>(
    context: Context<R>,
    first: impl Scene<Context<R>>,
) -> Scenes<Context<R>> {
    let theme = context.shell.looks.theme.clone();
    Scenes::new(context, first)
        .with_theme(theme)
        .with_transition(Transition::Dissolve)
        .with_upkeep(follow_saves)
}

/// Saves the settings, takes up what another window has changed in them, and passes on what has
/// become of the saves.
fn follow_saves<R: Rules>(frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
    let Context {
        shell, settings, ..
    } = &mut stage.state;
    shell.archive.sync_settings(settings);
    while let Some(notice) = shell.archive.take_notice() {
        stage.notices.push(notice);
    }
    frame.keep_pace(shell.archive.pace() | Pace::busy_if(shell.wish.is_some()));
}

//! What the shell's scenes share, and how they answer each other.

use super::{
    FullMatch, Invitation, Looks, Offers, Online, Settings, Situation, Standings, TableScene,
    about::About,
    matches::{Design, LiveMatch},
    saves::{Archive, SavedMatch},
};
use crate::{
    LoadError,
    app::Stage,
    prelude::*,
    rules::{Hint, Match, Refusal, Rules, Setup, Teams, View},
};
use std::{collections::HashMap, rc::Rc};

/// A screen of the shell's, which a game can [replace](super::Game::with_scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The first screen.
    Title,
    /// Choosing the seats, the bots and the options.
    SetUp,
    /// How to play.
    Help,
    /// The menu over the table.
    Pause,
    /// The end of a round.
    Scores,
    /// The moves of the round so far.
    Moves,
}

/// What a [part](Part) asks for as it goes: `stage.pop_with(Wish::NewMatch)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// Deal a match, as the settings have it; from the table, for the same players.
    NewMatch,
    /// From the title: go on with the latest unfinished match.
    Continue,
    /// From the scores: deal the next round.
    NextRound,
    /// From the scores: let the bots finish a match that the people are [out](Rules::is_out) of.
    Finish,
    /// From the table: take back the last move.
    Undo,
    /// From the table: play the same deals again.
    Restart,
    /// From the table: hand the player the match as a file.
    SaveReplay,
    /// From the table: open the pause menu.
    Pause,
    /// From the title: play with friends. From their table: show the room.
    Friends,
    /// Leave the table, or from the title, the game.
    Leave,
}

/// Another app, which a button on the title screen opens.
pub(super) struct Extra {
    pub label: String,
    pub open: Box<dyn FnMut() -> Box<dyn App>>,
}

/// Draws all of the title screen but its menu.
pub(super) type TitlePicture = Box<dyn FnMut(&mut Frame<'_>, &Looks)>;

/// The part of the [`Context`] that is the same for all rules.
pub(super) struct Shell {
    pub about: Rc<About>,
    pub looks: Rc<Looks>,
    pub offers: Offers,
    pub archive: Archive,
    pub seeds: Rng,
    pub title_picture: TitlePicture,
    pub extras: Vec<Extra>,
    /// Whether a match that is left can be come back to.
    pub can_come_back: bool,
    /// What a screen that stays open has asked of the table beneath it.
    pub wish: Option<Wish>,
    /// What the table last said of its [showdown](TableScene::showdown).
    pub showdown: Vec<Rect>,
    /// What has happened, for a host that follows the match.
    #[cfg(feature = "hosting")]
    pub log: Option<super::hosted::Log>,
}

/// Pushes or pops a scene.
pub(super) type StageMove<R> = Rc<dyn Fn(&mut Stage<Context<R>>)>;
pub(super) type TableMaker<R> = Box<dyn Fn(&Situation<'_, R>) -> Box<dyn TableScene<R>>>;
pub(super) type LobbyOpener<R> = fn(&mut Stage<Context<R>>, Option<Invitation>);

/// The state that the shell's scenes share, as `stage.state`.
pub struct Context<R: Rules> {
    /// How the next match is set up.
    pub settings: Settings,
    /// How the match at the table stands, or the last one stood.
    pub standings: Standings,
    pub(super) shell: Shell,
    pub(super) design: Rc<Design<R>>,
    pub(super) make_table: TableMaker<R>,
    pub(super) parts: HashMap<Part, StageMove<R>>,
    pub(super) open_lobby: Option<LobbyOpener<R>>,
    /// Pops the last scene, with the result for a host.
    pub(super) quit: StageMove<R>,
    pub(super) at_table: Option<LiveMatch<R>>,
    pub(super) online: Option<Online<R>>,
    pub(super) ending: Option<View<R>>,
}

impl<R: Rules> Context<R> {
    /// Pushes one of the parts: the shell's own, or the game's in its place.
    pub fn open(stage: &mut Stage<Self>, part: Part) {
        if let Some(open) = stage.state.parts.get(&part).cloned() {
            open(stage);
        }
    }

    /// The match at the table, hidden cards and all, unless a server holds it.
    pub fn full_match(&self) -> Option<&FullMatch<R>> {
        self.at_table.as_ref()?.full_match()
    }

    /// The last view of a match that is over, from when its last card has landed until another match begins.
    pub fn ending(&self) -> Option<&View<R>> {
        self.ending.as_ref()
    }

    pub(super) fn situation<'a>(
        &'a self,
        live: &'a LiveMatch<R>,
        hint: Option<&'a Hint<R>>,
    ) -> Situation<'a, R> {
        Situation {
            live,
            looks: &self.shell.looks,
            settings: &self.settings,
            offers: self.shell.offers,
            hint,
            is_covered: false,
        }
    }

    /// The teams that a match would have as the settings are.
    pub(super) fn next_teams(&self) -> Teams {
        let Settings { options, seats, .. } = &self.settings;
        let options = self.design.format.read_options(options, *seats);
        options.map_or(Teams::new(*seats, 0), |options| {
            Teams::for_rules::<R>(*seats, &options)
        })
    }

    /// Deals a match as the settings have it, and stores it.
    pub(super) fn deal(&mut self) -> Result<LiveMatch<R>, Refusal> {
        let Shell {
            about,
            looks,
            seeds,
            ..
        } = &mut self.shell;
        let settings = &mut self.settings;
        let seed = settings.seed.take();
        let seed = seed.unwrap_or_else(|| about.fresh_seed(seeds));
        let format = &self.design.format;
        let options = format
            .read_options(&settings.options, settings.seats)
            .map_err(|error| error.to_string())?;
        let setup = Setup::new(settings.seats, seed, options).with_target(settings.target);
        let players = settings.players(&looks.cast, setup.teams::<R>());
        let full = FullMatch::new(Match::new(setup)?, players);
        self.begin(full)
    }

    /// Stores a match under a name of its own, to be played on.
    pub(super) fn begin(&mut self, mut full: FullMatch<R>) -> Result<LiveMatch<R>, Refusal> {
        self.shell.looks.cast.name_the_nameless(&mut full.players);
        LiveMatch::begin(&self.design, full, &mut self.shell.archive)
    }

    /// Plays on in `full`, which takes the place of the saved match of that `name`. With none it is a copy,
    /// whose finished rounds are in the statistics already.
    #[cfg(any(
        feature = "cli",
        all(feature = "script", feature = "window", target_family = "wasm")
    ))]
    pub(super) fn take_up(
        &mut self,
        full: FullMatch<R>,
        name: Option<&str>,
    ) -> Result<LiveMatch<R>, Refusal> {
        let archive = &mut self.shell.archive;
        let slot = match name.and_then(|name| archive.take_over(name)) {
            Some(slot) => slot,
            None => super::saves::Slot {
                counted: full.game.rounds().iter().filter_map(R::outcome).count(),
                ..archive.begin(full.game.setup().seed)
            },
        };
        LiveMatch::resume(&self.design, full, slot)
    }

    /// Opens a saved match, to be played on.
    pub(super) fn resume(&mut self, saved: &SavedMatch) -> Result<LiveMatch<R>, LoadError> {
        let full = self.design.format.read(saved.json.as_bytes())?;
        let slot = self.shell.archive.resume(saved);
        LiveMatch::resume(&self.design, full, slot).map_err(LoadError::invalid)
    }
}

//! The scene beneath all the others, which is never seen. It goes between the title and the table.

use super::play::Play;
use crate::{
    app::{Question, Scene, Stage},
    kit::{
        Context, FullMatch, Invitation, Part, Wish,
        saves::{Archive, SavedMatch},
    },
    prelude::*,
    rules::Rules,
};

/// Where a game begins.
pub(in crate::kit) enum Start<R: Rules> {
    Title,
    /// At the table, with a match as the settings have it.
    Deal,
    Match(Box<FullMatch<R>>),
    Room(Invitation),
    /// With a match that is ready to come to the table.
    #[cfg(feature = "hosting")]
    Live(Box<crate::kit::matches::LiveMatch<R>>),
    /// At the table, with the latest unfinished match or else a new one.
    #[cfg(all(feature = "script", feature = "window", target_family = "wasm"))]
    Latest,
    /// With a match that has been played before. It is saved under the name `slot`, or else as a copy.
    #[cfg(any(
        feature = "cli",
        all(feature = "script", feature = "window", target_family = "wasm")
    ))]
    Resumed {
        full: Box<FullMatch<R>>,
        slot: Option<String>,
    },
}

/// What to do with a match that was left unfinished.
#[derive(Clone, Copy)]
enum Waiting {
    Resume,
    GiveUp,
}

pub(in crate::kit) struct Director<R: Rules> {
    start: Option<Start<R>>,
    /// Whether to offer an unfinished match in place of the first one.
    asks_to_resume: bool,
    /// The match that the player is being asked about.
    waiting: Option<SavedMatch>,
}

impl<R: Rules> Director<R> {
    pub fn new(start: Start<R>, asks_to_resume: bool) -> Self {
        Self {
            start: Some(start),
            asks_to_resume,
            waiting: None,
        }
    }

    /// Asks about a match that was left unfinished, and returns whether there is one.
    fn ask_to_resume(&mut self, stage: &mut Stage<Context<R>>) -> bool {
        self.waiting = find_match(stage, Archive::match_under_way);
        if self.waiting.is_some() {
            let answers = [
                (Waiting::GiveUp, "Give it up"),
                (Waiting::Resume, "Go on with it"),
            ];
            let text = "You left a match unfinished. Go on with it, or give it up for a new one?";
            stage.push(Question::new("A match is waiting", text, answers));
        }
        self.waiting.is_some()
    }

    /// Pushes the first scene, and returns whether there was one.
    fn begin(&mut self, start: Start<R>, stage: &mut Stage<Context<R>>) -> bool {
        match (self.waiting.take(), stage.result()) {
            (Some(saved), Some(Waiting::GiveUp)) => stage.state.shell.archive.forget(&saved.name),
            (Some(_), _) if go_on(stage, Archive::match_under_way) => return true,
            _ => {}
        }
        let live = match (start, stage.state.open_lobby) {
            (Start::Room(invitation), Some(open_lobby)) => {
                open_lobby(stage, Some(invitation));
                return true;
            }
            (Start::Title | Start::Room(_), _) => return false,
            (Start::Deal, _) => stage.state.deal(),
            (Start::Match(full), _) => stage.state.begin(*full),
            #[cfg(feature = "hosting")]
            (Start::Live(live), _) => Ok(*live),
            #[cfg(all(feature = "script", feature = "window", target_family = "wasm"))]
            (Start::Latest, _) if go_on(stage, Archive::match_to_continue) => return true,
            #[cfg(all(feature = "script", feature = "window", target_family = "wasm"))]
            (Start::Latest, _) => stage.state.deal(),
            #[cfg(any(
                feature = "cli",
                all(feature = "script", feature = "window", target_family = "wasm")
            ))]
            (Start::Resumed { full, slot }, _) => stage.state.take_up(*full, slot.as_deref()),
        };
        Play::push(live, stage)
    }
}

impl<R: Rules> Scene<Context<R>> for Director<R> {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if std::mem::take(&mut self.asks_to_resume) && self.ask_to_resume(stage) {
            return;
        }
        let wish = stage.result();
        let has_pushed = match (self.start.take(), wish, stage.state.open_lobby) {
            (Some(start), ..) => self.begin(start, stage),
            (_, Some(Wish::NewMatch), _) => Play::push(stage.state.deal(), stage),
            (_, Some(Wish::Continue), _) => go_on(stage, Archive::match_to_continue),
            (_, Some(Wish::Friends), Some(open_lobby)) => {
                open_lobby(stage, None);
                true
            }
            _ => false,
        };
        if has_pushed {
            return;
        }
        if stage.state.shell.offers.title && wish != Some(Wish::Leave) {
            Context::open(stage, Part::Title);
        } else {
            stage.state.quit.clone()(stage);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        frame
            .canvas
            .draw(&stage.state.shell.looks.backdrop, Point::ZERO);
    }

    fn may_close(&mut self, stage: &mut Stage<Context<R>>) -> bool {
        // A page is closed with no further call, so this is its last chance to save.
        stage.state.shell.archive.may_close()
    }
}

/// Picks one of the matches that are named.
type Search = fn(&mut Archive, &[String]) -> Option<SavedMatch>;

fn find_match<R: Rules>(stage: &mut Stage<Context<R>>, search: Search) -> Option<SavedMatch> {
    let archive = &mut stage.state.shell.archive;
    let names = archive.names()?;
    search(archive, &names)
}

/// Goes on with the match that `search` finds as it is stored by now, and returns whether there was one.
fn go_on<R: Rules>(stage: &mut Stage<Context<R>>, search: Search) -> bool {
    find_match(stage, search).is_some_and(|saved| Play::push(stage.state.resume(&saved), stage))
}

//! Taking a match over into a game whose rules have changed.

use super::Game;
use crate::{
    kit::{Context, FullMatch, matches::Holder, screens::Start},
    rules::{Record, Rules},
};
use serde_json::Value;

/// A match as far as it had got.
#[derive(Clone)]
pub(crate) struct Bookmark {
    record: Record<Value>,
    /// Its name in the saves.
    slot: Option<String>,
    /// Whether it was played to the target that was usual then.
    has_usual_target: bool,
    /// How many of its moves people made.
    peoples_moves: usize,
}

impl Bookmark {
    /// Whether this is the match of an `earlier` bookmark, and no person has moved since.
    pub fn is_where_people_left(&self, earlier: &Self) -> bool {
        (&self.slot, self.peoples_moves) == (&earlier.slot, earlier.peoples_moves)
    }
}

impl<R: Rules> Context<R> {
    pub(crate) fn is_online(&self) -> bool {
        self.online.is_some()
    }

    /// The match at the table, if one is held here.
    pub(crate) fn bookmark(&self) -> Option<Bookmark> {
        let Holder::Here(local) = &self.at_table.as_ref()?.holder else {
            return None;
        };
        let FullMatch { game, players } = &local.full;
        let options = self.design.format.write_options(&game.setup().options);
        let moves = game.log()?.iter().flatten();
        Some(Bookmark {
            record: Record::of(game, players, options)?,
            slot: local.slot.as_ref().map(|slot| slot.name.clone()),
            has_usual_target: game.setup().target == self.shell.about.facts.target,
            peoples_moves: moves
                .filter(|(seat, _)| players[*seat].bot.is_none())
                .count(),
        })
    }

    /// Lets go of the match at the table, which stays in the saves.
    pub(crate) fn leave_table(&mut self) {
        self.at_table = None;
    }

    /// Removes the match of `bookmark` from the saves.
    pub(crate) fn forget(&mut self, bookmark: &Bookmark) {
        bookmark
            .slot
            .iter()
            .for_each(|slot| self.shell.archive.forget(slot));
    }
}

impl<R: Rules> Game<R> {
    /// Begins at the table: with the latest unfinished match, or else with a new one.
    #[cfg(all(feature = "window", target_family = "wasm"))]
    pub(crate) fn at_the_table(mut self) -> Self {
        self.start = Start::Latest;
        self
    }

    /// Begins at the table, with the moves of `bookmark` made again. If one is no longer legal this says
    /// so, and play goes on from before it in a copy, so that the stored match stays whole.
    pub(crate) fn resuming(mut self, bookmark: &Bookmark) -> (Self, Result<(), String>) {
        let Bookmark { record, slot, .. } = bookmark;
        let read = |options| self.format.read_options(options, record.players.len());
        let options = read(&record.options).or_else(|_| read(&self.about.usual_options));
        let mut game = match options.and_then(|options| record.deal::<R>(options)) {
            Ok(game) => game,
            Err(why) => {
                self.start = Start::Deal;
                return (self, Err(format!("This is a new match, since {why}")));
            }
        };
        if bookmark.has_usual_target {
            game.set_target(self.about.facts.target);
        }
        let played = record.play_on(&mut game).map_err(|_| {
            let view = game.view(None);
            format!(
                "Move {} of round {} no longer fits the rules, so play goes on from before it",
                view.moves() + 1,
                view.round() + 1
            )
        });
        self.start = Start::Resumed {
            full: FullMatch::new(game, record.players.clone()).into(),
            slot: slot.clone().filter(|_| played.is_ok()),
        };
        (self, played)
    }
}

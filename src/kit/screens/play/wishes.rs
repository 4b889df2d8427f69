//! What the pause menu and the scores ask of the table beneath them.

use super::{Interval, Play};
use crate::{
    Frame,
    app::{Request, Stage},
    kit::{Context, FullMatch, Part, Wish, matches::LiveMatch},
    rules::{Match, Rules},
};

impl<R: Rules> Play<R> {
    pub(super) fn grant(
        &mut self,
        wish: Wish,
        frame: &mut Frame<'_>,
        stage: &mut Stage<Context<R>>,
    ) {
        let context = &mut stage.state;
        match (wish, context.online.clone()) {
            (Wish::Pause, _) => self.open(Part::Pause, frame, stage),
            (Wish::Friends | Wish::Leave, Some(online)) => online.open_room(stage),
            (Wish::NextRound, _) | (Wish::NewMatch, Some(_)) => self.go_on(stage),
            (Wish::NewMatch, None) => {
                let shell = &mut context.shell;
                let seed = shell.about.fresh_seed(&mut shell.seeds);
                rematch(seed, stage);
            }
            (Wish::Restart, _) => rematch(context.standings.seed, stage),
            (Wish::Finish, _) => {
                if let Some(change) = context
                    .at_table
                    .as_mut()
                    .and_then(LiveMatch::play_to_the_end)
                {
                    self.show(&change, frame, stage);
                }
            }
            (Wish::Undo, _) => self.undo(frame, stage),
            (Wish::SaveReplay, _) => {
                if let Some(full) = context.full_match() {
                    export(frame, context, full);
                }
            }
            (Wish::Leave, None) => self.leave(stage),
            (Wish::Continue | Wish::Friends, _) => {}
        }
    }

    fn go_on(&mut self, stage: &mut Stage<Context<R>>) {
        if let Some(live) = &mut stage.state.at_table {
            live.go_on();
        }
        if stage.state.online.is_none() {
            stage.effects.clear();
        } else if self.interval != Interval::Reading {
            self.interval = Interval::Waiting;
        }
    }

    pub(super) fn leave(&mut self, stage: &mut Stage<Context<R>>) {
        let context = &mut stage.state;
        self.note_ending(context);
        // A host can still ask about the match that it closed on.
        if context.shell.offers.title || context.online.is_some() {
            context.at_table = None;
        }
        context.online = None;
        stage.pop();
    }
}

/// Deals again for the same players and options. In a game for one, that gives up an unfinished deal.
fn rematch<R: Rules>(seed: u64, stage: &mut Stage<Context<R>>) {
    let context = &mut stage.state;
    let Some(local) = context.at_table.as_mut().and_then(|live| live.local()) else {
        return;
    };
    let FullMatch { game, players } = &local.full;
    let (mut setup, players) = (game.setup().clone(), players.clone());
    setup.seed = seed;
    if let Some(slot) = &local.slot
        && players.len() == 1
        && game.winners().is_none()
    {
        context.shell.archive.forget(&slot.name);
    }
    let live = Match::new(setup).and_then(|game| context.begin(FullMatch::new(game, players)));
    match live.map(|live| Play::new(live, context)) {
        Ok(play) => stage.replace(play),
        Err(why) => stage.notify(why.to_string()),
    }
}

/// Hands the player a match as a file.
pub(in crate::kit::screens) fn export<R: Rules>(
    frame: &mut Frame<'_>,
    context: &Context<R>,
    full: &FullMatch<R>,
) {
    frame.request(Request::Export {
        name: format!("{}.replay", context.shell.about.facts.name),
        bytes: context.design.format.write_replay(full),
    });
}

//! One round among bots.

use super::{LogEntry, balance::Decisions, log::Log};
use crate::{
    Rng,
    rules::{
        Bot, Outcome, Refusal, Rules, Teams, Turn, clues::Clues, definition::next_seat, offers,
        referee::Referee,
    },
};

/// Rules should end a round well before this, so that it only turns a fault in them into an error.
const MOST_MOVES: usize = 1_000_000;
const ENDLESS: &str = "it did not end in a million actions";
const STALLED: &str = "nobody can act, and it is not over";

/// Who plays a round, and who looks on.
pub(super) struct Players<'a, R: Rules> {
    pub bots: &'a mut [Box<dyn Bot<R>>],
    pub teams: Teams,
    pub log: Option<Log<'a, R>>,
    pub study: Option<Decisions>,
}

impl<R: Rules> Players<'_, R> {
    /// Plays round number `round` to its end, with the chance that its deal has left. Returns its
    /// outcome and how many actions it had.
    #[inline]
    pub fn play(
        &mut self,
        state: &mut R,
        round: usize,
        rng: Rng,
        totals: &[i32],
    ) -> Result<(Outcome, usize), Refusal> {
        if self.log.is_none() && self.bots.iter().all(|bot| bot.has_shortcut()) {
            return self.play_quickly(state, round, Turn::unwatched(rng));
        }
        let mut referee = Referee::new(state, round, rng, self.teams);
        let (mut clues, mut legal) = (Clues::default(), Vec::new());
        for moves in 0..MOST_MOVES {
            if let Some(outcome) = state.outcome() {
                if let Some(log) = &mut self.log {
                    log.write(LogEntry::Result(&outcome));
                }
                return Ok((outcome, moves));
            }
            let seat = next_seat(state, self.bots.len(), &mut legal).ok_or(STALLED)?;
            let bot = self.bots.get_mut(seat.index()).ok_or(STALLED)?;
            let action = bot.shortcut(state, seat, round, moves);
            let action = action.unwrap_or_else(|| {
                bot.decide(&referee.view(state, Some(seat), totals).with_clues(&clues))
            });
            let action = offers::settled::<R>(action);
            if let Some(study) = &mut self.study {
                study.note(state, seat, &action);
            }
            let before = self.log.is_some().then(|| state.clone());
            clues
                .apply(&mut referee, state, seat, action.clone())
                .map_err(refused)?;
            if let Some((log, before)) = self.log.as_mut().zip(before) {
                log.write(LogEntry::Action {
                    seat,
                    action: &action,
                    before: &before,
                    after: state,
                });
            }
        }
        Err(ENDLESS.into())
    }

    /// Plays a round in which every bot has a shortcut, so that nobody needs a view.
    #[inline(never)]
    fn play_quickly(
        &mut self,
        state: &mut R,
        round: usize,
        mut turn: Turn<R>,
    ) -> Result<(Outcome, usize), Refusal> {
        let mut legal = Vec::new();
        for moves in 0..MOST_MOVES {
            let seat = match state.to_act() {
                Some(seat) => seat,
                None => match state.outcome() {
                    Some(outcome) => return Ok((outcome, moves)),
                    None => next_seat(state, self.bots.len(), &mut legal).ok_or(STALLED)?,
                },
            };
            let bot = self.bots.get_mut(seat.index()).ok_or(STALLED)?;
            let Some(action) = bot.shortcut(state, seat, round, moves) else {
                return Ok((state.outcome().ok_or(STALLED)?, moves));
            };
            if let Some(study) = &mut self.study {
                study.note(state, seat, &action);
            }
            state
                .apply(seat, offers::settled::<R>(action), &mut turn)
                .map_err(refused)?;
        }
        Err(ENDLESS.into())
    }
}

#[cold]
fn refused(why: Refusal) -> Refusal {
    format!("a bot's action was refused: {why}").into()
}

//! Running one round: its chance, its count of moves, and what each seat has seen.

use super::{
    Deal, Line, Refusal, Rules, Seat, Setup, Turn, View, tracker::Tracker, turn::Note,
    view::Progress,
};
use crate::Rng;

/// The round at one point in an action, with what was told on the way there.
pub(super) struct Moment<R> {
    pub state: R,
    pub tracker: Tracker,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub(super) struct Referee {
    pub round: usize,
    pub moves: usize,
    pub rng: Rng,
    pub tracker: Tracker,
    /// The keys of the cards that the last action made.
    pub created: Vec<u64>,
}

/// Deals a round, and returns it with what is left of its chance.
#[inline]
pub(super) fn deal<R: Rules>(setup: &Setup<R::Options>, round: usize) -> (R, Rng) {
    deal_by(setup.chance_for(round), setup, round)
}

/// Deals a round by `rng`, in place of the round's own chance.
#[inline]
pub(super) fn deal_by<R: Rules>(rng: Rng, setup: &Setup<R::Options>, round: usize) -> (R, Rng) {
    let mut deal = Deal {
        seats: setup.seats,
        round,
        seed: setup.seed_for(round),
        is_online: setup.is_online,
        options: &setup.options,
        rng,
    };
    (R::deal(&mut deal), deal.rng)
}

impl Referee {
    pub fn new<R: Rules>(state: &mut R, round: usize, rng: Rng) -> Self {
        Self {
            round,
            moves: 0,
            rng,
            tracker: Tracker::new(state),
            created: Vec::new(),
        }
    }

    /// Carries out an action, and returns each of its pauses and then its end.
    pub fn apply<R: Rules>(
        &mut self,
        state: &mut R,
        seat: Seat,
        action: R::Action,
    ) -> Result<Vec<Moment<R>>, Refusal> {
        let mut turn = Turn {
            rng: self.rng.clone(),
            notes: Some(Vec::new()),
        };
        state.apply(seat, action, &mut turn)?;
        turn.pause(state);
        self.rng = turn.rng;
        self.moves += 1;
        self.created.clear();
        let mut moments = Vec::new();
        let mut lines = Vec::new();
        for note in turn.notes.into_iter().flatten() {
            match note {
                Note::Told(line) => lines.push(line),
                Note::Shuffled(keys) => self.tracker.forget(&keys),
                Note::Revealed(key) => self.tracker.reveal(key),
                Note::Created(key) => self.created.push(key),
                Note::Paused(mut state) => {
                    self.tracker.follow(&mut state);
                    moments.push(Moment {
                        state,
                        tracker: self.tracker.clone(),
                        lines: std::mem::take(&mut lines),
                    });
                }
            }
        }
        Ok(moments)
    }

    pub fn progress<R: Rules>(&self, state: &R, totals: &[i32]) -> Progress {
        Progress::of(state, self.round, self.moves, totals.to_vec())
    }

    pub fn view<R: Rules>(&self, state: &R, seat: Option<Seat>, totals: &[i32]) -> View<R> {
        let progress = self.progress(state, totals);
        View::new(state.clone(), &self.tracker, seat, progress)
    }
}

//! Running one round: its chance, its count of moves, and what each seat has seen.

use super::{
    Cue, Deal, Line, Refusal, Rules, Seat, Setup, Teams, Turn, View, offers, tracker::Tracker,
    turn::Note, view::Progress,
};
use crate::Rng;

/// The round at one point in an action, with what was told on the way there.
pub(super) struct Moment<R> {
    pub state: R,
    pub tracker: Tracker,
    pub lines: Vec<Line>,
    pub cues: Vec<Cue>,
}

#[derive(Clone, Debug)]
pub(super) struct Referee {
    pub round: usize,
    pub moves: usize,
    pub rng: Rng,
    pub tracker: Tracker,
    pub teams: Teams,
    /// The keys of the cards that the last action made, and of those that it destroyed.
    pub created: Vec<u64>,
    pub destroyed: Vec<u64>,
    /// Whether the last action shuffled any cards.
    pub has_shuffled: bool,
}

/// What the rounds before a deal have left.
pub(super) struct Past<'a, R> {
    /// The last of them, as it ended.
    pub last: Option<&'a R>,
    pub totals: &'a [i32],
}

/// Deals a round, and returns it with what is left of its chance.
#[inline]
pub(super) fn deal<R: Rules>(
    setup: &Setup<R::Options>,
    round: usize,
    past: Past<'_, R>,
) -> (R, Rng) {
    deal_by(setup.chance_for(round), setup, round, past)
}

/// Deals a round by `rng`, as though none had come before it.
#[inline]
pub(super) fn deal_afresh<R: Rules>(rng: Rng, setup: &Setup<R::Options>, round: usize) -> (R, Rng) {
    let totals = &[R::opening_total(&setup.options); Seat::MOST][..setup.seats];
    deal_by(rng, setup, round, Past { last: None, totals })
}

#[inline]
pub(super) fn deal_by<R: Rules>(
    rng: Rng,
    setup: &Setup<R::Options>,
    round: usize,
    past: Past<'_, R>,
) -> (R, Rng) {
    let mut deal = Deal {
        seats: setup.seats,
        round,
        totals: past.totals,
        seed: setup.seed_for(round),
        is_online: setup.is_online,
        options: &setup.options,
        rng,
        #[cfg(feature = "script")]
        swaps: if round == 0 { &setup.swaps } else { &[] },
    };
    let state = match past.last {
        Some(last) => last.deal_next(&mut deal),
        None => R::deal(&mut deal),
    };
    (state, deal.rng)
}

impl Referee {
    pub fn new<R: Rules>(state: &mut R, round: usize, rng: Rng, teams: Teams) -> Self {
        Self {
            round,
            moves: 0,
            rng,
            tracker: Tracker::new(state),
            teams,
            created: Vec::new(),
            destroyed: Vec::new(),
            has_shuffled: false,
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
        state.apply(seat, offers::settled::<R>(action), &mut turn)?;
        turn.pause(state);
        self.rng = turn.rng;
        self.moves += 1;
        self.created.clear();
        self.destroyed.clear();
        self.has_shuffled = false;
        let mut moments = Vec::new();
        let (mut lines, mut cues) = (Vec::new(), Vec::new());
        for note in turn.notes.into_iter().flatten() {
            match note {
                Note::Told(line) => lines.push(line),
                Note::Cued(cue) => cues.push(cue),
                Note::Shuffled(keys) => {
                    self.tracker.forget(&keys);
                    self.has_shuffled = true;
                }
                Note::Revealed(key) => self.tracker.reveal(key),
                Note::Created(key) => self.created.push(key),
                Note::Destroyed(key) => self.destroyed.push(key),
                Note::Paused(mut state) => {
                    self.tracker.follow(&mut state);
                    moments.push(Moment {
                        state,
                        tracker: self.tracker.clone(),
                        lines: std::mem::take(&mut lines),
                        cues: std::mem::take(&mut cues),
                    });
                }
            }
        }
        Ok(moments)
    }

    pub fn progress<R: Rules>(&self, state: &R, totals: &[i32]) -> Progress {
        Progress {
            teams: self.teams.count_if_partners(),
            ..Progress::of(state, self.round, self.moves, totals.to_vec())
        }
    }

    pub fn view<R: Rules>(&self, state: &R, seat: Option<Seat>, totals: &[i32]) -> View<R> {
        let progress = self.progress(state, totals);
        View::new(state.clone(), &self.tracker, seat, progress)
    }
}

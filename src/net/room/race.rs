//! A race that is fair to distant players: an answer counts by how long its player took, which is
//! the time until it arrived, less their lag.

use crate::rules::Seat;
use std::time::{Duration, Instant};

/// The most lag that is allowed for. Nobody gains more than this by feigning it.
const MOST_LAG: Duration = Duration::from_millis(700);
/// For lag that varies, and for the frame in which a client shows the race.
const SLACK: Duration = Duration::from_millis(40);

struct Runner<A> {
    seat: Seat,
    lag: Duration,
    /// How long they took, and what they did unless it was to pass.
    answer: Option<(Duration, Option<A>)>,
}

pub struct OpenRace<A> {
    began: Instant,
    length: Duration,
    runners: Vec<Runner<A>>,
}

impl<A> OpenRace<A> {
    /// A race among people, each with their lag.
    pub fn new(
        began: Instant,
        length: Duration,
        people: impl Iterator<Item = (Seat, Duration)>,
    ) -> Self {
        let runner = |(seat, lag): (Seat, Duration)| Runner {
            seat,
            lag: lag.min(MOST_LAG),
            answer: None,
        };
        Self {
            began,
            length,
            runners: people.map(runner).collect(),
        }
    }

    pub fn left(&self, now: Instant) -> Duration {
        (self.began + self.length).saturating_duration_since(now)
    }

    /// Notes an answer. Returns false if it is too late, or not the seat's first.
    pub fn answer(&mut self, seat: Seat, action: Option<A>, arrived: Instant) -> bool {
        let mut runners = self.runners.iter_mut();
        let Some(runner) = runners.find(|runner| runner.seat == seat && runner.answer.is_none())
        else {
            return false;
        };
        let taken = arrived.saturating_duration_since(self.began + runner.lag);
        let is_in_time = taken <= self.length + SLACK;
        runner.answer = Some((taken, action.filter(|_| is_in_time)));
        is_in_time
    }

    /// When no quicker answer can still be on its way.
    pub fn ends(&self) -> Instant {
        let answers = self
            .runners
            .iter()
            .filter_map(|runner| runner.answer.as_ref());
        let claims = answers.filter(|(_, action)| action.is_some());
        let to_beat = claims.map(|&(taken, _)| taken).min().unwrap_or(self.length);
        let silent = self.runners.iter().filter(|runner| runner.answer.is_none());
        match silent.map(|runner| runner.lag).max() {
            Some(lag) if !self.length.is_zero() => self.began + to_beat + lag + SLACK,
            _ => self.began,
        }
    }

    pub fn seats(&self) -> Vec<Seat> {
        self.runners.iter().map(|runner| runner.seat).collect()
    }

    /// What was done besides passing, the quickest first.
    pub fn into_claims(self) -> Vec<(Seat, A)> {
        let claim = |runner: Runner<A>| {
            let (taken, action) = runner.answer?;
            Some((taken, runner.seat, action?))
        };
        let mut claims: Vec<_> = self.runners.into_iter().filter_map(claim).collect();
        claims.sort_by_key(|&(taken, ..)| taken);
        claims
            .into_iter()
            .map(|(_, seat, action)| (seat, action))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    /// Seat 0 is beside the server, and seat 1 has `lag`.
    fn race(began: Instant, lag: u64) -> OpenRace<()> {
        OpenRace::new(
            began,
            ms(2000),
            [(Seat(0), ms(0)), (Seat(1), ms(lag))].into_iter(),
        )
    }

    #[test]
    fn the_quicker_hand_wins_from_any_distance_and_the_race_waits_for_it() {
        let began = Instant::now();
        for lag in [0, 300, 600] {
            for (near, far, winner) in [(400, 390, Seat(1)), (400, 410, Seat(0))] {
                let mut race = race(began, lag);
                assert!(race.answer(Seat(0), Some(()), began + ms(near)));
                assert_eq!(race.ends(), began + ms(near + lag) + SLACK);
                assert!(race.answer(Seat(1), Some(()), began + ms(far + lag)));
                assert_eq!(race.into_claims()[0].0, winner);
            }
        }
    }

    #[test]
    fn each_gets_the_whole_length_and_one_answer_and_feigned_lag_is_capped() {
        let began = Instant::now();
        let mut race = race(began, 5000);
        assert_eq!(race.ends(), began + ms(2700) + SLACK);
        assert!(!race.answer(Seat(0), Some(()), began + ms(2300)));
        assert!(race.answer(Seat(1), Some(()), began + ms(2600)));
        assert!(!race.answer(Seat(1), Some(()), began + ms(2601)));
        assert_eq!(race.into_claims(), [(Seat(1), ())]);
    }
}

//! A game short enough that a test is soon in every phase of it.

use crate::{
    net::{Plan, Rulebook},
    rules::{Act, Deal, Outcome, Piles, Race, Refusal, Rules, Seat, Sight, Turn, require},
    standard::PlayingCard,
};
use serde::{Deserialize, Serialize};
use std::{ops::RangeInclusive, time::Duration};

/// Each seat in turn shows its one card, and then all race to slap. With `is_endless`, they show for ever.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Toy {
    hands: Vec<Vec<PlayingCard>>,
    shown: usize,
    has_passed: Vec<bool>,
    winner: Option<Seat>,
    is_endless: bool,
    pub seed: u64,
}

pub fn rulebook() -> Rulebook<Toy> {
    let plan = Plan::new(3, "random", 2, false.into());
    Rulebook::new(plan, |plan| Ok(plan.options == true))
}

impl Toy {
    fn is_racing(&self) -> bool {
        self.shown >= self.hands.len() && !self.is_endless
    }
}

impl Rules for Toy {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = bool;
    const NAME: &str = "toy";
    const SEATS: RangeInclusive<usize> = 2..=6;

    fn deal(deal: &mut Deal<'_, bool>) -> Self {
        let mut cards = deal.shuffled(PlayingCard::deck()[..deal.seats].to_vec());
        Self {
            hands: deal.hands(&mut cards, 1),
            shown: 0,
            has_passed: vec![false; deal.seats],
            winner: None,
            is_endless: *deal.options,
            seed: deal.seed,
        }
    }

    fn piles(&mut self, piles: &mut Piles<'_, PlayingCard>) {
        piles.each("hand", Sight::Owner, &mut self.hands);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        if self.is_racing() && !self.has_passed[seat] {
            out.extend([Act::new("slap"), Act::new("pass")]);
        } else if !self.is_racing() && seat.index() == self.shown % self.hands.len() {
            out.push(Act::new("show"));
        }
    }

    fn apply(&mut self, seat: Seat, act: Self::Action, _: &mut Turn<Self>) -> Result<(), Refusal> {
        require(self.allows(seat, &act), "Not now")?;
        match act.verb {
            "show" => self.shown += 1,
            "slap" => self.winner = Some(seat),
            _ => self.has_passed[seat] = true,
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let by_default = (!self.has_passed.contains(&false)).then_some(Seat(0));
        Some(Outcome::won_by(
            self.winner.or(by_default)?,
            1,
            self.hands.len(),
        ))
    }

    fn race(&self) -> Option<Race<Self::Action>> {
        let race = Race::new(Duration::from_secs(2), Act::new("pass"));
        self.is_racing().then_some(race)
    }
}

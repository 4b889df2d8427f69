//! Races and shouts on the ready table, which work here as they do in a room.

use crate::kit::table::Screen;
use felt320::{host::Tester, kit::prelude::*, rules::Race};
use std::time::Duration;

/// One card lies open, and whoever slaps it first wins.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Slap {
    pile: Vec<PlayingCard>,
    has_passed: Vec<bool>,
    winner: Option<Seat>,
}

impl Rules for Slap {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "slap";
    const SEATS: std::ops::RangeInclusive<usize> = 3..=3;

    fn deal(deal: &mut Deal<()>) -> Self {
        Self {
            pile: PlayingCard::deck()[..1].to_vec(),
            has_passed: vec![false; deal.seats],
            winner: None,
        }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        piles.one("pile", Sight::Everyone, &mut self.pile);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        if self.winner.is_none() && !self.has_passed[seat] {
            out.extend([Act::new("slap"), Act::new("wait")]);
        }
    }

    fn apply(&mut self, seat: Seat, act: Self::Action, _: &mut Turn<Self>) -> Result<(), Refusal> {
        require(self.allows(seat, &act), "Too late")?;
        self.has_passed[seat] = true;
        if act.verb == "slap" || !self.has_passed.contains(&false) {
            self.winner = Some(seat);
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::won_by(self.winner?, 1, 3))
    }

    fn race(&self) -> Option<Race<Self::Action>> {
        let race = Race::new(Duration::from_secs(3), Act::new("wait"));
        self.winner.is_none().then_some(race)
    }
}

fn two_seconds_in(people: usize) -> Screen<Slap> {
    let game = Game::<Slap>::new("Slap", art::standard())
        .with_pile("pile", |_| Zone::pile((140, 50)))
        .with_settings(move |settings| (settings.seed, settings.people) = (Some(1), people));
    let mut screen = Tester::new(game.app(Saves::in_memory(), 1));
    screen.advance(Duration::from_secs(2));
    screen
}

#[test]
fn bots_wait_until_a_persons_time_is_up() {
    assert!(two_seconds_in(1).click("Slap").settle().sees("You win"));
    let mut screen = two_seconds_in(1);
    assert!(screen.settle().sees("wins the match") && !screen.sees("You win"));
}

#[test]
fn on_a_shared_screen_each_person_has_a_button() {
    let mut screen = two_seconds_in(2);
    assert!(screen.sees("Quick!"));
    assert!(screen.click("Fox").settle().sees("Fox wins the match"));
}

/// The first seat may only cheer, and the second ends the round.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Cheering {
    is_over: bool,
}

impl Rules for Cheering {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "cheering";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=2;

    fn deal(_: &mut Deal<()>) -> Self {
        Self { is_over: false }
    }

    fn piles(&mut self, _: &mut Piles<PlayingCard>) {}

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        out.extend((!self.is_over).then(|| Act::new(["cheer", "finish"][seat.index()])));
    }

    fn apply(&mut self, _: Seat, act: Self::Action, _: &mut Turn<Self>) -> Result<(), Refusal> {
        self.is_over = act.verb == "finish";
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over.then(|| Outcome::won_by(Seat(1), 1, 2))
    }

    fn is_aside(act: &Self::Action) -> bool {
        act.verb == "cheer"
    }
}

#[test]
fn nobody_waits_for_a_person_who_can_only_cheer() {
    let game = Game::<Cheering>::new("Cheering", art::standard());
    assert!(crate::kit::table::dealt(game, 1).sees("Fox wins the match"));
}

//! Acts that may be aimed at a card or at a seat, and cards that they destroy.

use super::table::{dealt, moves};
use felt320::kit::prelude::*;

/// Each in turn strikes one of the other's cards, which destroys it, or else the other player.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Skirmish {
    bands: Vec<Vec<PlayingCard>>,
    turns: usize,
}

impl Rules for Skirmish {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "skirmish";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=2;

    fn deal(_: &mut Deal<()>) -> Self {
        let band = |suit| (2..5).map(|rank| PlayingCard::new(suit, rank)).collect();
        Self {
            bands: vec![band(Suit::Hearts), band(Suit::Clubs)],
            turns: 0,
        }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        piles.each("band", Sight::Everyone, &mut self.bands);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        let rival = seat.after(1, 2);
        for &card in self.bands[seat]
            .iter()
            .filter(|_| seat.index() == self.turns % 2)
        {
            let strike = Act::with("strike", card);
            out.extend(self.bands[rival].iter().map(|&victim| strike.at(victim)));
            out.push(strike.to(rival));
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        require(self.allows(seat, &act), "No")?;
        if let Some(victim) = act.target_card {
            self.bands[seat.after(1, 2)].retain(|&card| card != victim);
            turn.destroy(&victim);
        }
        self.turns += 1;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.turns == 3).then(|| Outcome::drawn(2))
    }

    fn appeal(&self, _: Seat, act: &Self::Action) -> i32 {
        act.target_card.map_or(0, |victim| victim.rank.into())
    }
}

fn game() -> Game<Skirmish> {
    let row = |y| Zone::row(Rect::new(85, y, 150, 44)).card_size((32, 44));
    Game::<Skirmish>::new("Skirmish", art::standard())
        .with_pile("band", move |spot| row([97, 50][spot.from_bottom]))
}

#[test]
fn one_arrow_picks_among_cards_and_a_seat() {
    for (target, made) in [
        ("clubs-4", "strike hearts-4 at clubs-4"),
        ("Fox", "strike hearts-4 seat-1"),
    ] {
        let mut screen = dealt(game(), 1);
        screen.click("hearts-4").settle();
        assert!(!screen.sees("Cancel"), "it asks by buttons");
        screen.click(target).settle();
        assert_eq!(moves(&screen)[0], made);
    }
}

#[test]
fn a_card_that_all_saw_is_named_as_it_is_destroyed() {
    let mut said = Vec::new();
    let game = game().with_settings(|settings| settings.bot = "greedy".into());
    game.play_in_text(Saves::in_memory(), 1, &mut &b"1\n"[..], &mut said)
        .unwrap();
    let said = String::from_utf8(said).unwrap();
    assert!(said.contains("of clubs on the 4 of hearts"), "{said}");
}

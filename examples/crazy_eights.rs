//! Crazy Eights. `docs/rules.md` builds it step by step.

use felt320::kit::prelude::*;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Eights {
    hands: Vec<Vec<PlayingCard>>,
    stock: Vec<PlayingCard>,
    discards: Vec<PlayingCard>,
    /// The suit to follow, which an eight changes.
    suit: Suit,
    player: Seat,
    /// How many have passed in a row.
    passes: usize,
}

impl Rules for Eights {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "crazy-eights";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=7;
    const TARGET: i32 = 200;

    fn deal(deal: &mut Deal<()>) -> Self {
        let mut stock = deal.shuffled(PlayingCard::deck());
        let hands = deal.hands(&mut stock, if deal.seats == 2 { 7 } else { 5 });
        let first = stock.remove(0);
        Self {
            hands,
            stock,
            discards: vec![first],
            suit: first.suit,
            player: Seat(0).after(deal.round, deal.seats),
            passes: 0,
        }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        let hands = self.outcome().map_or(Sight::Owner, |_| Sight::Everyone);
        piles.each("hand", hands, &mut self.hands);
        piles.one("stock", Sight::Nobody, &mut self.stock);
        piles.one("discards", Sight::Everyone, &mut self.discards);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        if seat != self.player {
            return;
        }
        let top = self.discards[self.discards.len() - 1];
        for &card in &self.hands[seat] {
            if card.rank == 8 {
                out.extend(Suit::ALL.map(|suit| Act::with("play", card).to(suit.name())));
            } else if card.suit == self.suit || card.rank == top.rank {
                out.push(Act::with("play", card));
            }
        }
        match (out.is_empty(), self.stock.is_empty()) {
            (true, false) => out.push(Act::new("draw").to("stock")),
            (true, true) => out.push(Act::new("pass")),
            (false, _) => {}
        }
    }

    fn apply(&mut self, seat: Seat, act: Self::Action, _: &mut Turn<Self>) -> Result<(), Refusal> {
        require(self.allows(seat, &act), "Match the suit or the rank")?;
        if act.verb == "draw" {
            self.hands[seat].extend(self.stock.pop());
            return Ok(());
        }
        self.passes += 1;
        if let Some(card) = act.card {
            self.hands[seat].retain(|held| *held != card);
            self.discards.push(card);
            let is_named = |suit: &Suit| act.target == Some(suit.name().into());
            self.suit = Suit::ALL.into_iter().find(is_named).unwrap_or(card.suit);
            self.passes = 0;
        }
        self.player = seat.after(1, self.hands.len());
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let seats = self.hands.len();
        if self.passes < seats && self.hands.iter().all(|hand| !hand.is_empty()) {
            return None;
        }
        let points = |card: &PlayingCard| {
            if card.rank == 8 {
                50
            } else {
                card.rank.min(10)
            }
        };
        let held = |seat: Seat| -> i32 { self.hands[seat].iter().map(points).map(i32::from).sum() };
        let winner = Seat::all(seats).min_by_key(|&seat| held(seat))?;
        let gain = Seat::all(seats).map(|seat| held(seat) - held(winner)).sum();
        Some(Outcome::won_by(winner, gain, seats))
    }
}

const HELP: &str = "Be the first to play all your cards.\n\nMatch the top card's {gold}suit{/} or {gold}rank{/}. An {gold}eight{/} goes on anything, and names the next suit. If you cannot play, draw until you can; with no stock left, pass.\n\nThe winner scores the other hands: eights 50, courts 10, and the rest their rank.";

pub fn game() -> Game<Eights> {
    Game::<Eights>::new("Crazy Eights", art::standard())
        .with_pile("stock", |_| Zone::pile((114, 68)).drag(Drag::Never))
        .with_pile("discards", |_| Zone::pile((165, 68)).drag(Drag::Never))
        .with_prompt(|state, _| format!("Your turn: the suit is {{gold}}{}", state.suit.name()))
        .with_help(HELP)
}

fn main() -> std::process::ExitCode {
    game().run()
}

#[test]
fn the_rules_hold() {
    Checker::<Eights>::default().run().unwrap();
}

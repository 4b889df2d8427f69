//! A game with chips, a range, seats as targets, seats that drop out and a closing bonus.

use felt320::kit::prelude::*;

/// The player pays any other seat what they like, and that is the round. Each has a pair of twins.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stakes {
    pub hands: Vec<Vec<PlayingCard>>,
    pub shown: Vec<PlayingCard>,
    pub chips: Vec<i32>,
    pub player: Seat,
    paid: Option<(Seat, i32)>,
    /// Carried from round to round.
    pub rounds: i32,
}

impl Stakes {
    fn gain(&self, seat: Seat) -> i32 {
        match self.paid {
            Some((_, amount)) if seat == self.player => -amount,
            Some((payee, amount)) if seat == payee => amount,
            _ => 0,
        }
    }
}

impl Rules for Stakes {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "stakes";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=6;
    const ROUNDS: usize = 6;
    const UNDO: bool = true;

    fn opening_total(_: &()) -> i32 {
        42
    }

    fn deal(deal: &mut Deal<()>) -> Self {
        let twin = |rank, pack| {
            let mut card = PlayingCard::new(Suit::Hearts, rank);
            card.pack = pack;
            card
        };
        let hand = |seat: Seat| {
            vec![
                twin(seat.0 + 1, 0),
                twin(seat.0 + 7, 0),
                twin(seat.0 + 1, 1),
            ]
        };
        Self {
            hands: Seat::all(deal.seats).map(hand).collect(),
            shown: Vec::new(),
            chips: deal.totals.to_vec(),
            player: Seat(0),
            paid: None,
            rounds: 1,
        }
    }

    fn deal_next(&self, deal: &mut Deal<()>) -> Self {
        let mut later = (1..).map(|steps| self.player.after(steps, deal.seats));
        Self {
            player: later.find(|&seat| !self.is_out(seat)).unwrap(),
            rounds: self.rounds + 1,
            ..Self::deal(deal)
        }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        piles.each("hand", Sight::Everyone, &mut self.hands);
        if !self.shown.is_empty() || self.rounds == 1 {
            piles.one("shown", Sight::Everyone, &mut self.shown);
        }
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        if seat != self.player || self.paid.is_some() {
            return;
        }
        let others =
            Seat::all(self.chips.len()).filter(|&other| other != seat && !self.is_out(other));
        let pay = Act::new("pay").in_steps(self.chips[seat].min(5)..=self.chips[seat], 5);
        out.extend(others.map(|other| pay.to(other)));
        out.extend(self.hands[seat].iter().map(|&card| Act::with("show", card)));
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        require(self.allows(seat, &act), "No")?;
        self.hands[seat].retain(|&card| Some(card) != act.card);
        self.shown.extend(act.card);
        self.paid = act
            .target
            .and_then(Name::seat)
            .map(|payee| (payee, act.amount()));
        if let Some((payee, amount)) = self.paid {
            turn.cue("paid", payee, amount);
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let gains = Seat::all(self.chips.len()).map(|seat| self.gain(seat));
        self.paid.map(|_| Outcome::highest(gains.collect()))
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.chips[seat] + self.gain(seat) == 0
    }

    fn ending(&self, so_far: &MatchSoFar) -> Option<Ending> {
        let bonus =
            Seat::all(self.chips.len()).map(|seat| self.rounds * i32::from(seat == self.player));
        so_far
            .is_at_usual_end
            .then(|| Ending::by_totals().with_bonus("Last to pay", bonus))
    }

    fn appeal(&self, _: Seat, act: &Self::Action) -> i32 {
        -(act.amount() - 10).abs()
    }
}

pub fn game() -> Game<Stakes> {
    Game::<Stakes>::new("Stakes", art::standard())
        .with_pile("shown", |_| Zone::pile((140, 60)))
        .with_status(|state| format!("Round {}", state.rounds))
        .with_note(|state, seat| format!("{{:card}} {}", state.hands[seat].len()))
        .with_chips(|state, chips| {
            chips.at("Bank", (230, 105), 531);
            for seat in Seat::all(state.chips.len()) {
                chips.before(seat, state.chips[seat]);
            }
        })
        .with_cue("paid", |show| {
            show.float(format!("Thanks for {}", show.amount), Color::GOLD)
        })
}

//! A duel as the engine's [`Rules`], which gives it views, saves and simulation.

use super::{Action, Duel, Kind, Piece, SetupError, Side, Slot};
use crate::{
    Rng,
    deck::{CardSet, Deck},
    rules::{Deal, Hideable, Outcome, Piles, Refusal, Rules, Seat, Sight, Turn, require},
    table::Card,
};
use std::{fmt, ops::RangeInclusive};

/// The two decks of a duel, which are known to be playable. They change sides every round.
#[derive(Clone)]
pub struct Decks {
    pub(super) set: CardSet,
    pub(super) decks: [Deck; 2],
}

impl Decks {
    /// The first side's deck and the second's.
    pub fn new(set: &CardSet, decks: [&Deck; 2]) -> Result<Self, SetupError> {
        Duel::new(set, decks, 0)?;
        Ok(Self {
            set: set.clone(),
            decks: decks.map(Deck::clone),
        })
    }
}

impl From<Side> for Seat {
    fn from(side: Side) -> Self {
        Self(side as u8)
    }
}

/// Its name is in its [card](Duel::card), which only its duel knows.
impl Card for Piece {
    fn key(&self) -> u64 {
        self.key.into()
    }

    fn name(&self) -> &str {
        "card"
    }
}

impl Hideable for Piece {
    const HIDDEN: Self = Self::drone(u32::MAX);
}

/// `play #12 ship-3`, `activate structure-0` or `end`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slot = match *self {
            Self::Play(piece, slot) => write!(f, "play #{}", piece.key).map(|()| slot),
            Self::Activate(slot) => f.write_str("activate").map(|()| Some(slot)),
            Self::EndTurn => f.write_str("end").map(|()| None::<Slot>),
        };
        match slot? {
            Some(slot) if slot.kind() == Kind::Ship => write!(f, " ship-{}", slot.column()),
            Some(slot) => write!(f, " structure-{}", slot.column()),
            None => Ok(()),
        }
    }
}

impl Rules for Duel {
    type Card = Piece;
    type Action = Action;
    type Options = Decks;
    const NAME: &str = "duel";
    const SEATS: RangeInclusive<usize> = 2..=2;

    fn deal(deal: &mut Deal<'_, Decks>) -> Self {
        let Decks { set, decks } = deal.options;
        let first = deal.round % 2;
        let seed = match deal.round {
            0 => deal.seed,
            _ => deal.rng.next_u64(),
        };
        Self::new(set, [&decks[first], &decks[1 - first]], seed).expect("the decks were checked")
    }

    /// Drones are no cards, and come and go.
    fn piles(&mut self, piles: &mut Piles<'_, Piece>) {
        for (side, player) in self.players.iter_mut().enumerate() {
            piles.one(("deck", side), Sight::Nobody, &mut player.deck);
            piles.one(("hand", side), Sight::Owner, &mut player.hand);
            piles.one(("scrapyard", side), Sight::Everyone, &mut player.scrapyard);
            let units = player.slots.iter().flatten().map(|unit| unit.piece);
            let mut board: Vec<Piece> = units.filter(|piece| !piece.is_drone()).collect();
            // These are never hidden, so a copy will do.
            piles.one(("board", side), Sight::Everyone, &mut board);
            piles.next_pack();
        }
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Action>) {
        if seat == self.active.into() {
            out.extend(Self::legal(self));
        }
    }

    fn apply(&mut self, seat: Seat, action: Action, turn: &mut Turn<Self>) -> Result<(), Refusal> {
        require(seat == self.active.into(), "It is not your turn")?;
        let applied = self.apply_in_steps(action, |step| turn.pause(step));
        applied.map_err(|refusal| refusal.to_string().into())
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::won_by(self.winner?.into(), 1, 2))
    }

    fn to_act(&self) -> Option<Seat> {
        self.winner.is_none().then_some(self.active.into())
    }

    fn conceal(&mut self, _viewer: Option<Seat>) {
        self.rng = Rng::new(0);
    }

    fn imagine(&mut self, _viewer: Option<Seat>, rng: &mut Rng) {
        self.rng = Rng::new(rng.next_u64());
    }
}

//! A round as it is sent: what a view holds, with `null` for a hidden card, and no seed.

use super::{
    Card, Direction, Event, Face, HouseRule, Phase, Round, Seat, Setup, Suit, hand::Hand,
    round::State,
};
use crate::{Rng, rules::Hideable};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
struct Sent<'a> {
    rules: Vec<Cow<'a, str>>,
    /// Unless it is the classic one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    deck: Option<Vec<Card>>,
    dealer: Seat,
    hands: Vec<Vec<Option<Card>>>,
    pile: Vec<Option<Card>>,
    discards: Cow<'a, [Card]>,
    #[serde(with = "SentPhase")]
    phase: Phase,
    clockwise: bool,
    color: Option<Suit>,
    color_before: Option<Suit>,
    last_player: Seat,
    pending: u16,
    called: u16,
    undecided: u16,
    exposed: Option<Seat>,
    drew_this_turn: bool,
    idle_turns: u8,
    reshuffles: u8,
    points: u32,
    events: Cow<'a, [Event]>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    remote = "Phase",
    tag = "is",
    content = "seat",
    rename_all = "lowercase"
)]
enum SentPhase {
    Naming(Seat),
    Turn(Seat),
    Drawn(Seat),
    Penalty(Seat),
    Reactions,
    Over(Seat),
}

/// It leaves out the seed, so what is read back cannot be played on. To keep a round, use a replay.
impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shown = |cards: &[Card]| {
            cards
                .iter()
                .map(|&card| (card != Card::HIDDEN).then_some(card))
                .collect()
        };
        let is_classic = Setup::new(2, 0).is_ok_and(|classic| classic.deck() == self.setup.deck());
        let state = self.state;
        let sent = Sent {
            rules: self.rules().iter().map(|rule| rule.name().into()).collect(),
            deck: (!is_classic).then(|| self.setup.deck().to_vec()),
            dealer: self.dealer,
            hands: self.hands.iter().map(|hand| shown(hand)).collect(),
            pile: shown(&self.pile),
            discards: self.discards.as_slice().into(),
            phase: state.phase,
            clockwise: state.direction == Direction::Clockwise,
            color: state.color,
            color_before: state.color_before,
            last_player: state.last_player,
            pending: state.pending,
            called: state.called,
            undecided: state.undecided,
            exposed: state.exposed,
            drew_this_turn: state.drew_this_turn,
            idle_turns: state.idle_turns,
            reshuffles: state.reshuffles,
            points: state.points,
            events: self.events.as_slice().into(),
        };
        sent.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Round {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sent = Sent::deserialize(deserializer)?;
        let rules = sent.rules.iter().map(|name| name.parse::<HouseRule>());
        let rules = rules.collect::<Result<_, _>>().map_err(D::Error::custom)?;
        let mut setup = Setup::new(sent.hands.len(), 0).map_err(D::Error::custom)?;
        if let Some(deck) = &sent.deck {
            setup = setup
                .with_deck(deck.iter().map(|card| card.face))
                .map_err(D::Error::custom)?;
        }
        let filled = |cards: &[Option<Card>]| {
            Vec::from_iter(cards.iter().map(|card| card.unwrap_or(Card::HIDDEN)))
        };
        let round = Self {
            setup: setup.with_rules(rules),
            dealer: sent.dealer,
            rng: Rng::new(0),
            hands: sent
                .hands
                .iter()
                .map(|hand| Hand::new(&filled(hand)))
                .collect(),
            pile: filled(&sent.pile),
            state: sent.state(),
            discards: sent.discards.into_owned(),
            events: sent.events.into_owned(),
        };
        let winner = round.winner().map(|(seat, _)| seat);
        let named = [
            Some(round.dealer),
            Some(round.state.last_player),
            round.exposed(),
            winner,
            round.to_act(),
        ];
        let mut named = named
            .into_iter()
            .flatten()
            .chain(round.events.iter().flat_map(|event| event.seats()));
        if named.any(|seat| seat.index() >= round.hands.len()) {
            return Err(D::Error::custom(
                "the round names a seat that it does not have",
            ));
        }
        Ok(round)
    }
}

impl Sent<'_> {
    fn state(&self) -> State {
        State {
            phase: self.phase,
            direction: if self.clockwise {
                Direction::Clockwise
            } else {
                Direction::Anticlockwise
            },
            top: self.discards.last().map_or(Face::Wild, |card| card.face),
            color: self.color,
            color_before: self.color_before,
            held_color_before: false,
            last_player: self.last_player,
            pending: self.pending,
            called: self.called,
            undecided: self.undecided,
            exposed: self.exposed,
            drew_this_turn: self.drew_this_turn,
            idle_turns: self.idle_turns,
            reshuffles: self.reshuffles,
            points: self.points,
        }
    }
}

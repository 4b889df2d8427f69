//! What draws, passes, challenges and swaps reveal about the other hands.

use crate::{
    Rng,
    games::uno::{Card, Direction, Event, Face, Reason, Seat, Suit, View},
};

/// A set of faces, one bit each.
type Faces = u64;
const ANY: Faces = (1 << 54) - 1;

fn faces(keep: impl Fn(Face) -> bool) -> Faces {
    Face::all()
        .filter(|&face| keep(face))
        .fold(0, |set, face| set | bit(face))
}

fn bit(face: Face) -> Faces {
    1 << face.index()
}

/// For each card in each hand, the faces that it could have.
pub(super) struct Belief {
    hands: Vec<Vec<Faces>>,
    /// The seats that were shown to have bluffed.
    pub bluffers: Vec<Seat>,
    /// Whether the last +4's player may have held the colour.
    pub last_four_suspect: bool,
}

impl Belief {
    pub fn new(view: &View<'_>) -> Self {
        let mut belief = Self {
            hands: view.seats().map(|_| Vec::new()).collect(),
            bluffers: Vec::new(),
            last_four_suspect: false,
        };
        let (mut top, mut color, mut direction) = (Face::Wild, None::<Suit>, Direction::Clockwise);
        let mut shown = Vec::new();
        for event in view.history() {
            let unplayable = || faces(|face| !face.matches(top, color));
            match event {
                Event::Drew { seat, card, reason } => {
                    if reason == Reason::Choice {
                        belief.narrow(seat, unplayable());
                    }
                    belief.hands[seat.index()].push(card.map_or(ANY, |card| bit(card.face)));
                }
                Event::Passed { seat } => belief.narrow(seat, unplayable()),
                Event::Turned { card } => (top, color) = (card.face, card.face.suit()),
                Event::Played { seat, card, .. } => {
                    belief.remove(seat, card.face);
                    if card.face == Face::WildFour {
                        let honest = faces(|face| face.suit() != color);
                        belief.last_four_suspect = belief.hands[seat.index()]
                            .iter()
                            .filter(|&&could| could & !honest != 0)
                            .count()
                            > 3;
                        belief.narrow(seat, honest);
                    }
                    (top, color) = (card.face, card.face.suit());
                }
                Event::Named { color: named, .. } => color = Some(named),
                Event::Shown { card, .. } => shown.push(bit(card.face)),
                Event::Challenged { seat, guilty, .. } => {
                    let hand = &mut belief.hands[seat.index()];
                    if guilty && seat != view.seat() {
                        belief.bluffers.push(seat);
                        hand.fill(ANY);
                    }
                    hand.iter_mut()
                        .zip(shown.drain(..))
                        .for_each(|(could, is)| *could = is);
                }
                Event::Reversed if direction == Direction::Clockwise => {
                    direction = Direction::Anticlockwise
                }
                Event::Reversed => direction = Direction::Clockwise,
                Event::Swapped { seat, with } => belief.hands.swap(seat.index(), with.index()),
                Event::Rotated if direction == Direction::Clockwise => belief.hands.rotate_right(1),
                Event::Rotated => belief.hands.rotate_left(1),
                _ => {}
            }
        }
        for (hand, seat) in belief.hands.iter_mut().zip(view.seats()) {
            hand.resize(
                if seat == view.seat() {
                    0
                } else {
                    view.count(seat)
                },
                ANY,
            );
        }
        belief
    }

    /// Takes every card of `seat` to be among `possible`, unless it is known to be something else.
    fn narrow(&mut self, seat: Seat, possible: Faces) {
        self.hands[seat.index()]
            .iter_mut()
            .filter(|could| **could & possible != 0)
            .for_each(|could| *could &= possible);
    }

    fn remove(&mut self, seat: Seat, face: Face) {
        let hand = &mut self.hands[seat.index()];
        let fitting = (0..hand.len())
            .filter(|&i| hand[i] & bit(face) != 0)
            .min_by_key(|&i| hand[i].count_ones());
        if fitting.is_none() {
            // The player held back a card that they could have played, so their draws told nothing.
            hand.iter_mut()
                .filter(|could| could.count_ones() > 1)
                .for_each(|could| *could = ANY);
        }
        if let Some(i) = fitting
            .or_else(|| hand.iter().position(|&could| could == ANY))
            .or(hand.len().checked_sub(1))
        {
            hand.remove(i);
        }
    }

    /// Orders the unseen `cards` for [`View::imagine`], at random but true to what is believed.
    pub fn guess(&self, cards: &mut [Card], rng: &mut Rng) {
        rng.shuffle(cards);
        let slots = || self.hands.iter().flatten().copied().enumerate();
        let hidden = slots().count();
        let mut settled = vec![false; cards.len()];
        // Cards that are known come first, lest a vaguer slot take them.
        for (slot, could) in slots()
            .filter(|(_, c)| c.count_ones() == 1)
            .chain(slots().filter(|&(_, c)| c.count_ones() > 1 && c != ANY))
        {
            let fits = |&i: &usize| !settled[i] && could & bit(cards[i].face) != 0;
            let (tries, all) = (
                std::iter::repeat_with(|| rng.below(cards.len())).take(12),
                (hidden..cards.len()).chain(0..hidden),
            );
            if let Some(found) = tries.chain(all).find(fits) {
                cards.swap(slot, found);
            }
            settled[slot] = true;
        }
    }
}

//! The jokers: what each adds to a hand, and how it looks.

use super::poker::Hand;
use felt320::game_prelude::*;

/// The chips and the multiplier that a joker adds.
type Bonus = fn(&Hand) -> (u32, u32);

const KINDS: [(&str, &str, Bonus); 6] = [
    ("fox", "+4 mult", |_| (0, 4)),
    ("bear", "+60 chips", |_| (60, 0)),
    ("cat", "+2 mult for each red card that scores", |hand| {
        (0, 2 * count(hand, |card| card.suit.is_red()))
    }),
    (
        "crow",
        "+25 chips for each black card that scores",
        |hand| (25 * count(hand, |card| !card.suit.is_red()), 0),
    ),
    ("owl", "+3 mult for each court card that scores", |hand| {
        (0, 3 * count(hand, |card| card.rank > 10))
    }),
    ("hare", "+9 mult if just two cards score", |hand| {
        (0, if hand.scoring.len() == 2 { 9 } else { 0 })
    }),
];

fn count(hand: &Hand, counts: fn(&&PlayingCard) -> bool) -> u32 {
    hand.scoring.iter().filter(counts).count() as u32
}

/// Its place among the kinds.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Joker(usize);

impl Joker {
    pub fn random(rng: &mut Rng) -> Unique<Self> {
        Unique::new(Self(rng.below(KINDS.len())))
    }

    pub fn text(self) -> &'static str {
        KINDS[self.0 % KINDS.len()].1
    }

    pub fn bonus(self, hand: &Hand) -> (u32, u32) {
        KINDS[self.0 % KINDS.len()].2(hand)
    }
}

impl AsRef<str> for Joker {
    fn as_ref(&self) -> &str {
        KINDS[self.0 % KINDS.len()].0
    }
}

/// The standard deck, and a face for each joker.
pub fn atlas() -> Atlas {
    let mut atlas = art::standard().clone();
    for (name, ..) in KINDS {
        let mut face = Canvas::new(atlas.card_size());
        face.draw_frame(&art::ui()["popup"], face.rect());
        face.draw_centered(&art::cast()[&format!("{name}-happy")], (20, 21));
        face.text(&name.to_uppercase(), (21, 40), Style::body().centered());
        atlas.insert(name, face.to_sprite());
    }
    atlas
}

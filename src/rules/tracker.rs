//! Who knows which card, and the token that stands for each while it is hidden.

use super::{Rules, Seat, definition::visit};
use crate::table::Card;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub key: u64,
    /// It stays with the card until a shuffle, and says nothing of its face.
    pub token: u64,
    /// The seats that know the face, as bits. Every bit is set if it is public.
    pub known_to: u16,
    pub is_shuffled: bool,
}

pub(super) fn includes(seats: u16, viewer: Option<Seat>) -> bool {
    viewer.map_or(seats == u16::MAX, |seat| seats & seat.mask() != 0)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracker {
    /// One for each card, in the order that the piles list them.
    pub marks: Vec<Mark>,
    /// The marks of the cards that left every pile at the last look.
    pub gone: Vec<Mark>,
    next_token: u64,
}

impl Tracker {
    /// Knows only what can be seen in `state` now.
    pub fn new<R: Rules>(state: &mut R) -> Self {
        let mut tracker = Self::default();
        tracker.follow(state);
        tracker
    }

    pub fn forget(&mut self, keys: &[u64]) {
        for mark in self
            .marks
            .iter_mut()
            .filter(|mark| keys.contains(&mark.key))
        {
            mark.known_to = 0;
            mark.is_shuffled = true;
        }
    }

    pub fn reveal(&mut self, key: u64) {
        if let Some(mark) = self.marks.iter_mut().find(|mark| mark.key == key) {
            mark.known_to = u16::MAX;
        }
    }

    /// Finds each card in `state`, and notes who can see it there.
    pub fn follow<R: Rules>(&mut self, state: &mut R) {
        let mut old: BTreeMap<u64, Mark> =
            self.marks.drain(..).map(|mark| (mark.key, mark)).collect();
        visit(state, |pile, cards| {
            for (index, card) in cards.iter().enumerate() {
                let mut mark = old.remove(&card.key()).unwrap_or_else(|| {
                    self.next_token += 1;
                    Mark {
                        key: card.key(),
                        token: self.next_token,
                        known_to: 0,
                        is_shuffled: false,
                    }
                });
                mark.known_to |= pile.watchers(index, cards.len());
                self.marks.push(mark);
            }
        });
        self.gone = old.into_values().collect();
        self.renew_tokens();
    }

    /// Shuffled cards share out their old tokens in order of place. So none can be followed
    /// through the shuffle, even one that is destroyed after it, and a table still sees cards move
    /// rather than vanish.
    fn renew_tokens(&mut self) {
        let marks = self.marks.iter().chain(&self.gone);
        let shuffled = marks.filter(|mark| mark.is_shuffled);
        let mut tokens: Vec<u64> = shuffled.map(|mark| mark.token).collect();
        tokens.sort_unstable();
        let shuffled = self.marks.iter_mut().filter(|mark| mark.is_shuffled);
        for (mark, token) in shuffled.zip(tokens) {
            mark.token = token;
            mark.is_shuffled = false;
        }
    }
}

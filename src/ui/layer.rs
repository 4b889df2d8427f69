//! The widgets that take input together, and how one is known again in the next frame.

use crate::{Point, Rect, input::Key};
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

/// Which input a widget takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Only keeps the pointer from what lies beneath.
    Backdrop,
    Button,
    /// Also takes Left and Right.
    Stepper,
    List,
    Field,
}

/// Stays with a widget for as long as it is drawn in every frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Id(u64);

impl Id {
    /// Returns one that has not been used.
    pub fn take_next(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// What a widget is called, as hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name {
    whole: u64,
    /// Without digits and signs, so that a count or a timer in a label does not make a new widget.
    letters: u64,
}

impl Name {
    pub fn of_label(text: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        for letter in text.chars().filter(|c| c.is_alphabetic()) {
            letter.hash(&mut hasher);
        }
        Self {
            whole: hash(text),
            letters: hasher.finish(),
        }
    }

    pub fn exactly(id: &str) -> Self {
        Self {
            whole: hash(id),
            letters: hash(id),
        }
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Widget {
    pub id: Id,
    pub name: Name,
    /// In the screen's coordinates, as the pointer is.
    pub rect: Rect,
    pub kind: Kind,
    pub shortcut: Option<Key>,
    /// When it appeared, if that was not in answer to the player.
    pub surprise: Option<Duration>,
}

/// The game's widgets, a menu's or a popup's.
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub scene: u64,
    /// Set for a modal layer.
    pub name: Option<u64>,
    /// A popup's frame, outside which a click dismisses it.
    pub frame: Option<Rect>,
    /// When it opened, if that was not in answer to the player.
    pub surprise: Option<Duration>,
    pub widgets: Vec<Widget>,
    pub preferred: Option<Id>,
}

/// A layer's scene and name.
pub(super) type LayerId = (u64, Option<u64>);

impl Layer {
    pub fn id(&self) -> LayerId {
        (self.scene, self.name)
    }

    pub fn is_modal(&self) -> bool {
        self.name.is_some()
    }

    pub fn focusable(&self) -> impl DoubleEndedIterator<Item = &Widget> {
        self.widgets
            .iter()
            .filter(|widget| widget.kind != Kind::Backdrop)
    }

    pub fn get(&self, id: Option<Id>) -> Option<Widget> {
        self.widgets
            .iter()
            .find(|widget| Some(widget.id) == id)
            .copied()
    }

    /// The widget that takes input in exactly this place.
    pub fn in_place(&self, rect: Option<Rect>) -> Option<Id> {
        let found = self.focusable().find(|widget| Some(widget.rect) == rect);
        found.map(|widget| widget.id)
    }

    /// The top widget at `point`. A miss by up to `reach` pixels goes to the nearest that takes input.
    pub fn at(&self, point: Point, reach: i32) -> Option<Widget> {
        let mut from_top = self.widgets.iter().rev();
        let exact = from_top.find(|widget| widget.rect.contains(point));
        if exact.is_some_and(|widget| widget.kind != Kind::Backdrop) {
            return exact.copied();
        }
        let near = (1..=reach).find_map(|by| {
            let mut from_top = self.focusable().rev();
            from_top.find(|widget| {
                !widget.rect.contains(point) && widget.rect.inset(-by).contains(point)
            })
        });
        near.or(exact).copied()
    }

    /// The widget of this layer that `new`, of the layer `next` that is being drawn, carries on:
    /// one like it in the same place, or else one of the same name that has moved.
    pub fn predecessor(&self, new: &Widget, next: &Self) -> Option<&Widget> {
        let unclaimed = |old: &&Widget| next.get(Some(old.id)).is_none();
        let alike = self
            .widgets
            .iter()
            .filter(|old| old.kind == new.kind && old.name.letters == new.name.letters);
        let mut in_place = alike.clone().filter(|old| old.rect == new.rect);
        if let Some(old) = in_place.find(unclaimed) {
            return Some(old);
        }
        let namesakes = alike.filter(|old| old.name == new.name);
        let is_only = namesakes.clone().count() == 1;
        namesakes
            .filter(|old| is_only || !old.rect.intersection(new.rect).is_empty())
            .find(unclaimed)
    }
}

//! A ready type for a game's actions.

use super::Name;
use crate::table::Card;
use std::fmt;

/// A verb, with a card or a target or both: `draw stock`, `play clubs-8 hearts`, `bid 3`.
///
/// On the kit's table a card is clicked or dragged, a target that names a pile is dropped on or
/// clicked, any other target is asked for, and an act with no card gets a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Act<C> {
    /// What is done.
    pub verb: &'static str,
    /// What it is done with.
    pub card: Option<C>,
    /// The pile that it is done to, or the choice that goes with it.
    pub target: Option<Name>,
}

impl<C> Act<C> {
    /// A verb alone.
    pub fn new(verb: &'static str) -> Self {
        Self {
            verb,
            card: None,
            target: None,
        }
    }

    /// A verb with a card.
    pub fn with(verb: &'static str, card: C) -> Self {
        Self {
            card: Some(card),
            ..Self::new(verb)
        }
    }

    /// The same, with a target.
    pub fn to(self, target: impl Into<Name>) -> Self {
        Self {
            target: Some(target.into()),
            ..self
        }
    }
}

impl<C: Card> fmt::Display for Act<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.verb)?;
        if let Some(card) = &self.card {
            write!(f, " {}", card.name())?;
        }
        if let Some(target) = self.target {
            write!(f, " {target}")?;
        }
        Ok(())
    }
}

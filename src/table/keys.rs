//! Keys that nobody has to make by hand: for cards that have twins, and for several kinds of card.

use super::Card;
use std::{
    ops::{Deref, DerefMut},
    sync::atomic::{AtomicU64, Ordering},
};

/// Any value as a physical card of its own, which differs from every other made by
/// [`new`](Self::new). A clone is the same card. It is a [`Card`] if its value gives a name through
/// `AsRef<str>`, and it is saved as its value alone.
///
/// ```
/// use felt320::table::{Card, Unique};
///
/// let twins = [Unique::new("goblin"), Unique::new("goblin")];
/// assert_eq!(twins[0].name(), twins[1].name());
/// assert_ne!(twins[0].key(), twins[1].key());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unique<T> {
    key: u64,
    value: T,
}

impl<T> Unique<T> {
    /// A new card.
    pub fn new(value: T) -> Self {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
        Self {
            key: NEXT_KEY.fetch_add(1, Ordering::Relaxed),
            value,
        }
    }

    /// Its value.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> Deref for Unique<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Unique<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Clone + AsRef<str>> Card for Unique<T> {
    fn key(&self) -> u64 {
        self.key
    }

    fn name(&self) -> &str {
        self.value.as_ref()
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Unique<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Unique<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

/// A key for the card `key` of the kind named `kind`. Two of one kind never share it, and two of
/// different kinds do once in 2⁶⁴.
#[doc(hidden)]
pub fn key_of_kind(kind: &str, key: u64) -> u64 {
    let mix = crate::rng::mix;
    let salt = kind
        .bytes()
        .fold(0, |salt, byte| mix(salt ^ u64::from(byte)));
    salt ^ mix(key)
}

/// Declares an enum of several kinds of [`Card`], which is a `Card` itself, so that one table can
/// hold them all. Each kind converts into it, and their keys never clash.
///
/// ```
/// use felt320::{mixed_cards, prelude::*, standard::PlayingCard, table::Unique};
///
/// mixed_cards! {
///     enum Piece { Card(PlayingCard), Charm(Unique<&'static str>) }
/// }
///
/// let mut table = Table::<Piece>::new(art::standard());
/// let (hand, shelf) = (table.add(Zone::hand()), table.add(Zone::row(Rect::new(0, 0, 320, 60))));
/// table.show_kind(hand, &PlayingCard::deck()[..5]);
/// table.show_kind(shelf, &[Unique::new("joker-red"), Unique::new("joker-red")]);
/// assert!(matches!(table.cards(shelf).last(), Some(Piece::Charm(_))));
/// ```
#[macro_export]
macro_rules! mixed_cards {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$kind_meta:meta])* $kind:ident($card:ty)),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone)]
        $visibility enum $name {
            $($(#[$kind_meta])* $kind($card)),+
        }

        $(impl From<$card> for $name {
            fn from(card: $card) -> Self {
                Self::$kind(card)
            }
        })+

        impl $crate::table::Card for $name {
            fn key(&self) -> u64 {
                match self {
                    $(Self::$kind(card) => $crate::table::key_of_kind(
                        stringify!($kind),
                        $crate::table::Card::key(card),
                    )),+
                }
            }

            fn name(&self) -> &str {
                match self {
                    $(Self::$kind(card) => $crate::table::Card::name(card)),+
                }
            }

            fn face_up(&self) -> bool {
                match self {
                    $(Self::$kind(card) => $crate::table::Card::face_up(card)),+
                }
            }
        }
    };
}

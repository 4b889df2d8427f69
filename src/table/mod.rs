//! The card table. The game says which cards are in which zone; the table moves them there, and
//! reports what the player asks for.
//!
//! ```
//! use felt320::{prelude::*, standard::PlayingCard};
//!
//! let mut table = Table::new(art::standard());
//! let hand = table.add(Zone::hand());
//! let pile = table.add(Zone::pile((140, 55)));
//! let mut zones = vec![PlayingCard::shuffled(1)[..7].to_vec(), vec![]];
//! # let (input, dt, mut canvas) = (Input::new(), std::time::Duration::ZERO, Canvas::default());
//!
//! // Each frame:
//! if let Some(Event::Dropped(drop)) = table.update(&input, dt, |drop| drop.to == pile) {
//!     drop.apply(&mut zones);
//! }
//! table.show_all(&zones);
//! table.draw(&mut canvas);
//! ```
//!
//! | | Pointer | Keys and gamepad |
//! |---|---|---|
//! | Point at a card | hover, or the wheel | arrows, Home, End; Page Up and Down change zone |
//! | Click it | click | Enter |
//! | Inspect it | right-click, or a long touch | I |
//! | Move it | drag | Space, arrows, then Space or Enter; Escape puts it back |
//! | Scroll | the wheel, or the arrows in the margins | move past the end |
//!
//! The second half of a double click, and a held key, act on no other card than the first half
//! did. [`Touch`] fits a hand to a thumb.

mod arrange;
mod badge;
mod board;
mod card;
mod carry;
mod colors;
mod controls;
mod cursor;
mod draw;
mod event;
mod facade;
mod grouped;
mod item;
mod keys;
mod lift;
mod motion;
mod pick;
mod timeline;
mod touch;
mod zone;

pub use badge::{Badge, Corner};
pub use card::{Art, Card, Look};
pub use colors::Colors;
pub use event::{Event, Move};
pub use facade::Table;
pub use keys::{Unique, key_of_kind};
pub use touch::Touch;
pub use zone::{Drag, Zone, ZoneId};

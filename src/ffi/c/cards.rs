//! The cards on a table.

use super::{
    error::{Failure, FeltStatus, guard},
    pointers::{Out, array, hand_over, shared, text},
    table::{FeltRect, FeltTable, with_table},
};
use crate::{
    Color,
    ffi::common::Stance,
    table::{Badge, Corner},
};
use std::ffi::c_char;

/// The card shows its back.
pub const FELT_CARD_FACE_DOWN: u32 = 1;
/// It stands a little out of the row, as one that can be played.
pub const FELT_CARD_RAISED: u32 = 2;
/// It is in shade, as one that cannot. This overrides FELT_CARD_RAISED.
pub const FELT_CARD_DIMMED: u32 = 4;
/// It has an outline in the accent colour.
pub const FELT_CARD_GLOWING: u32 = 8;
/// It is turned a quarter clockwise, as one that has been used.
pub const FELT_CARD_SIDEWAYS: u32 = 16;

/// Where on its card a badge goes. Several in one place lie in a column.
pub const FELT_TOP_RIGHT: u32 = 0;
pub const FELT_TOP_LEFT: u32 = 1;
pub const FELT_BOTTOM_LEFT: u32 = 2;
pub const FELT_BOTTOM_RIGHT: u32 = 3;
pub const FELT_ABOVE: u32 = 4;

/// A counter, or any small label, that goes where its card goes.
#[repr(C)]
pub struct FeltBadge {
    /// A number, or a little markup: "{:heart}12".
    pub text: *const c_char,
    /// Its ground, as 0xRRGGBB; 0 for red.
    pub color: u32,
    /// FELT_TOP_RIGHT and so on.
    pub corner: u32,
}

impl FeltBadge {
    /// # Safety
    /// Its text is as the header describes it.
    unsafe fn read(&self) -> Result<Badge, Failure> {
        let corner = match self.corner {
            FELT_TOP_RIGHT => Corner::TopRight,
            FELT_TOP_LEFT => Corner::TopLeft,
            FELT_BOTTOM_LEFT => Corner::BottomLeft,
            FELT_BOTTOM_RIGHT => Corner::BottomRight,
            FELT_ABOVE => Corner::Above,
            other => return Err(Failure::invalid(format!("there is no corner {other}"))),
        };
        // SAFETY: as promised.
        let badge = Badge::new(unsafe { text(self.text, "a badge's text") }?).at(corner);
        Ok(if self.color == 0 {
            badge
        } else {
            badge.color(Color::hex(self.color))
        })
    }
}

/// Says what the card with `key` looks like. Each physical card has a key of its own. `name` is its
/// picture; without such a picture it gets a plain face with that name, and with NULL it is
/// forgotten. `flags` are any of FELT_CARD_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_set_card(
    table: *mut FeltTable,
    key: u64,
    name: *const c_char,
    flags: u32,
) -> FeltStatus {
    let has = |flag: u32| flags & flag != 0;
    let stance = Stance {
        is_face_down: has(FELT_CARD_FACE_DOWN),
        is_raised: has(FELT_CARD_RAISED),
        is_dimmed: has(FELT_CARD_DIMMED),
        is_glowing: has(FELT_CARD_GLOWING),
        is_sideways: has(FELT_CARD_SIDEWAYS),
    };
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            if name.is_null() {
                table.remove_card(key);
                return Ok(());
            }
            Ok(table.set_card(key, text(name, "name")?, stance)?)
        })
    }
}

/// Gives a card up to 16 badges, in place of those that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_set_badges(
    table: *mut FeltTable,
    key: u64,
    badges: *const FeltBadge,
    count: usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            let badges = array(badges, count, "badges")?
                .iter()
                .map(|badge| badge.read());
            Ok(table.set_badges(key, badges.collect::<Result<_, _>>()?)?)
        })
    }
}

/// Says which cards are in a zone, bottom first. Those that were elsewhere fly over. Call it in
/// every frame, or only on a change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_show(
    table: *mut FeltTable,
    zone: u32,
    keys: *const u64,
    count: usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            Ok(table.show(zone as usize, array(keys, count, "keys")?)?)
        })
    }
}

/// Lists the cards in a zone. `count` is set even if there is too little room. A drop rule may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_cards(
    table: *const FeltTable,
    zone: u32,
    keys: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    guard(|| unsafe {
        let found = shared(table, "table")?.table.keys(zone as usize)?;
        hand_over(&found, "cards", keys, capacity, count)
    })
}

/// Lists the selected cards, likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_selected(
    table: *const FeltTable,
    keys: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    guard(|| unsafe {
        hand_over(
            &shared(table, "table")?.table.selected(),
            "cards",
            keys,
            capacity,
            count,
        )
    })
}

/// Selects these cards, and no others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_select(
    table: *mut FeltTable,
    keys: *const u64,
    count: usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(
            table,
            |table| Ok(table.select(array(keys, count, "keys")?)?),
        )
    }
}

/// Tells what a card covers of your picture now. That is all zeros if it is in no zone, or is scrolled out of sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_rect_of(
    table: *mut FeltTable,
    key: u64,
    rect: *mut FeltRect,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            Out::new(rect, "rect")?.set(table.rect_of(key)?.unwrap_or_default().into());
            Ok(())
        })
    }
}

/// Tells whether a card is under the pointer or the keyboard's cursor, and if so, which.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_hovered(
    table: *mut FeltTable,
    found: *mut bool,
    key: *mut u64,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            let (found, key, hovered) = (
                Out::new(found, "found")?,
                Out::new(key, "key")?,
                table.hovered(),
            );
            found.set(hovered.is_some());
            key.set(hovered.unwrap_or(0));
            Ok(())
        })
    }
}

/// Shakes a card, to say no.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_shake(table: *mut FeltTable, key: u64) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe { with_table(table, |table| Ok(table.shake(key)?)) }
}

//! The table.

use super::{
    art::FeltArt,
    colors::{FeltColor, named_colors},
    error::{Failure, FeltStatus, guard},
    input::{FeltInput, hands},
    pointers::{Out, OutStruct, free, growable, read, shared, unlock},
    surface::{FeltSurface, on_surface},
    zone::{self, FeltZone},
};
use crate::{
    ffi::common::{KeyedCard, KeyedTable, SharedTable, seconds},
    prelude::*,
};
use std::{cell::Cell, ffi::c_void};

/// A part of your picture.
#[repr(C)]
pub struct FeltRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl From<Rect> for FeltRect {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self {
            x,
            y,
            width: w,
            height: h,
        }
    }
}

/// Nothing happened in this frame. Treat a kind that you do not know likewise.
pub const FELT_NOTHING: u32 = 0;
/// A card was clicked, or Enter was pressed on it.
pub const FELT_CLICKED: u32 = 1;
/// A card was right-clicked, or I was pressed on it.
pub const FELT_INSPECTED: u32 = 2;
/// An empty zone or a target was clicked.
pub const FELT_SLOT_CLICKED: u32 = 3;
/// Cards were dropped where the rule allows. They fly back unless you move them.
pub const FELT_DROPPED: u32 = 4;
/// Cards were dropped where it forbids. They fly back and shake.
pub const FELT_REFUSED: u32 = 5;

/// What the player asked for.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FeltEvent {
    pub size: usize,
    /// The card; for a run, its first.
    pub key: u64,
    /// FELT_CLICKED, FELT_DROPPED and so on.
    pub kind: u32,
    /// Where the card is.
    pub zone: u32,
    pub index: u32,
    /// For a drop: how many cards, and where they would go.
    pub count: u32,
    pub to: u32,
    pub to_index: u32,
}

growable!(FeltEvent, to_index);

impl FeltEvent {
    fn at(kind: u32, key: u64, zone: ZoneId, index: usize) -> Self {
        Self {
            size: size_of::<Self>(),
            kind,
            key,
            zone: zone.index() as u32,
            index: index as u32,
            ..Self::default()
        }
    }

    fn moving(kind: u32, drop: &Move<KeyedCard>) -> Self {
        Self {
            count: drop.count as u32,
            to: drop.to.index() as u32,
            to_index: drop.to_index as u32,
            ..Self::at(kind, drop.card.key, drop.from, drop.from_index)
        }
    }

    fn of(event: Event<KeyedCard>) -> Self {
        match event {
            Event::Clicked { card, zone, index } => Self::at(FELT_CLICKED, card.key, zone, index),
            Event::Inspected { card, zone, index } => {
                Self::at(FELT_INSPECTED, card.key, zone, index)
            }
            Event::SlotClicked { zone } => Self::at(FELT_SLOT_CLICKED, 0, zone, 0),
            Event::Dropped(drop) => Self::moving(FELT_DROPPED, &drop),
            Event::Refused(drop) => Self::moving(FELT_REFUSED, &drop),
        }
    }
}

/// Says whether a drop is allowed. It is asked about each zone while a card is carried, so it
/// should change nothing, though it may list the table's cards. It must return, and not jump or throw.
pub type FeltDropRule =
    Option<unsafe extern "C" fn(drop: *const FeltEvent, user: *mut c_void) -> bool>;

/// Zones of cards, with their motion and the player's handling of them.
pub struct FeltTable {
    pub(super) table: SharedTable,
    rule: Cell<(FeltDropRule, *mut c_void)>,
}

/// Runs the body of a function on the table behind a handle.
///
/// # Safety
/// `table` is null, or a live handle of this thread's.
pub(super) unsafe fn with_table(
    table: *const FeltTable,
    body: impl FnOnce(&mut KeyedTable) -> Result<(), Failure>,
) -> FeltStatus {
    // SAFETY: as promised.
    guard(|| body(&mut *unsafe { shared(table, "table") }?.table.unlock()?))
}

/// Makes a table with no zones. Its cards have the size that most of the art has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_new(
    art: *const FeltArt,
    table: *mut *mut FeltTable,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (art, out) = unsafe { (shared(art, "art")?, Out::new(table, "table")?) };
        out.give(FeltTable {
            table: SharedTable::new(&*unlock(&art.0)?),
            rule: Cell::new((None, std::ptr::null_mut())),
        });
        Ok(())
    })
}

/// Adds a zone. Zones are numbered from 0 as they are added; `id` gets the number, or may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_add_zone(
    table: *mut FeltTable,
    zone: *const FeltZone,
    id: *mut u32,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            let number = table.add(&zone::plan(zone)?)?;
            if let Ok(out) = Out::new(id, "id") {
                out.set(number as u32);
            }
            Ok(())
        })
    }
}

/// Changes a zone. Its cards move to their new places.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_set_zone(
    table: *mut FeltTable,
    id: u32,
    zone: *const FeltZone,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            Ok(table.set_zone(id as usize, &zone::plan(zone)?)?)
        })
    }
}

/// Keeps the table to a part of your picture: its zones count from that corner, and nothing is drawn or clicked
/// outside it. The pointer is still in the surface's pixels. With NULL it has the whole picture again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_set_area(
    table: *mut FeltTable,
    area: *const FeltRect,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        let area = area
            .as_ref()
            .map(|area| Rect::new(area.x, area.y, area.width, area.height));
        with_table(table, |table| Ok(table.set_area(area)?))
    }
}

/// Changes some of the colours of the table's own marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_set_colors(
    table: *mut FeltTable,
    colors: *const FeltColor,
    count: usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            Ok(table.set_colors(&named_colors(colors, count)?)?)
        })
    }
}

/// Sets the speed of all motion, from 0.1 to 20; 1 is normal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_set_speed(table: *mut FeltTable, speed: f32) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe { with_table(table, |table| Ok(table.set_speed(speed)?)) }
}

/// Sets the drop rule, which is given `user`. With none, every drop is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_set_rule(
    table: *mut FeltTable,
    rule: FeltDropRule,
    user: *mut c_void,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        unsafe { shared(table, "table") }?.rule.set((rule, user));
        Ok(())
    })
}

/// Handles one frame's input, `dt` seconds after the last. At most one event comes of a frame;
/// input that follows it waits for the next. `input` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_update(
    table: *mut FeltTable,
    input: *const FeltInput,
    dt: f64,
    event: *mut FeltEvent,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (table, hands, out) = unsafe {
            (
                shared(table, "table")?,
                hands(input)?,
                OutStruct::new(event, "event")?,
            )
        };
        let (rule, user) = table.rule.get();
        let may_drop = |drop: &Move<KeyedCard>| {
            let drop = FeltEvent::moving(FELT_DROPPED, drop);
            // SAFETY: the caller gave this function and its argument, to be called like this.
            rule.is_none_or(|rule| unsafe { rule(&drop, user) })
        };
        let event = table.table.update(&hands, seconds(dt)?, may_drop)?;
        let nothing = FeltEvent {
            kind: FELT_NOTHING,
            ..FeltEvent::default()
        };
        out.set(event.map_or(nothing, FeltEvent::of));
        Ok(())
    })
}

/// Makes the move of a FELT_DROPPED event, for a game that lets the table keep its lists. Any other
/// event changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_apply(
    table: *mut FeltTable,
    event: *const FeltEvent,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            let drop = read(event, "event")?;
            if drop.kind == FELT_DROPPED {
                let to = drop.to as usize;
                table.move_cards(drop.key, drop.count as usize, to, drop.to_index as usize)?;
            }
            Ok(())
        })
    }
}

/// Deals afresh: each card that is outside `pile` by the next frame flies out from it in its turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_deal(table: *mut FeltTable, pile: u32) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe { with_table(table, |table| Ok(table.deal_from(pile as usize)?)) }
}

/// Tells whether cards are still on their way, so that an opponent can wait for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_is_moving(
    table: *const FeltTable,
    moving: *mut bool,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            Out::new(moving, "moving")?.set(table.table.is_moving());
            Ok(())
        })
    }
}

/// Draws the zones and cards over your picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_draw(
    table: *mut FeltTable,
    surface: *const FeltSurface,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_table(table, |table| {
            on_surface(surface, |compositor, target| table.draw(compositor, target))
        })
    }
}

/// Frees a table, unless it is called from that table's drop rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_table_free(table: *mut FeltTable) {
    // SAFETY: it is one of our handles, and once it is known not to be in use, the caller is done with it.
    unsafe {
        if table
            .as_ref()
            .is_some_and(|handle| handle.table.unlock().is_ok())
        {
            free(table);
        }
    }
}

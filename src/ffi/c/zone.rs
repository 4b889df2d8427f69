//! A zone as the caller describes it.

use super::{
    error::Failure,
    pointers::{growable, read, read_optional},
    spread::FeltSpreadParams,
};
use crate::{
    ffi::common::{ZoneKind, ZonePlan},
    prelude::*,
};

/// The spread, along `edge`. It is centred in the rectangle if one is given, or else in the table's area or a
/// 320x200 screen.
pub const FELT_HAND: u32 = 0;
/// Backs along `edge` likewise, which take no input. They keep inside a rectangle that is less than two cards deep,
/// and shrink if they must, unless it is at the picture's edge.
pub const FELT_OPPONENT: u32 = 1;
/// An arc whose middle card has its centre at (x, y).
pub const FELT_FAN: u32 = 2;
/// A pile with its corner at (x, y).
pub const FELT_PILE: u32 = 3;
/// A column from (x, y), from which runs are dragged. It closes up to fit the picture, or a height that is more
/// than a card's.
pub const FELT_CASCADE: u32 = 4;
/// Whole cards side by side in the rectangle.
pub const FELT_ROW: u32 = 5;
/// Rows and columns in the rectangle.
pub const FELT_GRID: u32 = 6;
/// A rectangle of your own picture, such as an enemy, to drop cards on or to click.
pub const FELT_TARGET: u32 = 7;

/// The sides of the screen.
pub const FELT_EDGE_BOTTOM: u32 = 0;
pub const FELT_EDGE_TOP: u32 = 1;
pub const FELT_EDGE_LEFT: u32 = 2;
pub const FELT_EDGE_RIGHT: u32 = 3;

/// The zone shows only backs.
pub const FELT_ZONE_FACE_DOWN: u32 = 1;
/// It ignores all input.
pub const FELT_ZONE_INERT: u32 = 2;
/// The player chooses where in it a card goes.
pub const FELT_ZONE_REORDERABLE: u32 = 4;
/// Its cards can be clicked, but not dragged.
pub const FELT_ZONE_FIXED: u32 = 8;

/// A place for cards. With only its size set, it is a hand along the bottom.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltZone {
    pub size: usize,
    /// FELT_HAND, FELT_PILE and so on.
    pub kind: u32,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// One of FELT_EDGE_*.
    pub edge: u32,
    /// Any of FELT_ZONE_*.
    pub flags: u32,
    /// How many cards clicks can select at once.
    pub selectable: u32,
    /// A hand's constants, or NULL.
    pub spread: *const FeltSpreadParams,
}

growable!(FeltZone, spread);

/// # Safety
/// `zone` is null or as the header describes it.
pub unsafe fn plan(zone: *const FeltZone) -> Result<ZonePlan, Failure> {
    // SAFETY: as promised.
    let zone = unsafe { read(zone, "zone") }?;
    // SAFETY: likewise.
    let spread = unsafe { read_optional(zone.spread, "zone.spread") }?;
    let kind = match zone.kind {
        FELT_HAND => ZoneKind::Hand,
        FELT_OPPONENT => ZoneKind::Opponent,
        FELT_FAN => ZoneKind::Fan,
        FELT_PILE => ZoneKind::Pile,
        FELT_CASCADE => ZoneKind::Cascade,
        FELT_ROW => ZoneKind::Row,
        FELT_GRID => ZoneKind::Grid,
        FELT_TARGET => ZoneKind::Target,
        other => {
            return Err(Failure::invalid(format!(
                "there is no kind of zone {other}"
            )));
        }
    };
    let edge = match zone.edge {
        FELT_EDGE_BOTTOM => Edge::Bottom,
        FELT_EDGE_TOP => Edge::Top,
        FELT_EDGE_LEFT => Edge::Left,
        FELT_EDGE_RIGHT => Edge::Right,
        other => return Err(Failure::invalid(format!("there is no edge {other}"))),
    };
    let has = |flag: u32| zone.flags & flag != 0;
    Ok(ZonePlan {
        kind,
        rect: Rect::new(zone.x, zone.y, zone.width, zone.height),
        edge,
        spread: spread.map(Into::into),
        is_face_down: has(FELT_ZONE_FACE_DOWN),
        is_inert: has(FELT_ZONE_INERT),
        is_reorderable: has(FELT_ZONE_REORDERABLE),
        is_fixed: has(FELT_ZONE_FIXED),
        selectable: zone.selectable as usize,
    })
}

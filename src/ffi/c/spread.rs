//! The centred-spread formula.

use super::{
    error::{FeltStatus, guard},
    pointers::{OutStruct, growable, read_optional},
};
use crate::layout::{Spread, SpreadParams};

/// The spread's five constants. Where NULL is given for them, they are 275, 12, 20, 47 and 172.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltSpreadParams {
    pub size: usize,
    pub max_width: i32,
    pub min_gap: i32,
    pub max_gap: i32,
    pub card_width: i32,
    pub y: i32,
    pub reserved: i32,
}

growable!(FeltSpreadParams, reserved);

impl From<FeltSpreadParams> for SpreadParams {
    fn from(params: FeltSpreadParams) -> Self {
        Self {
            max_width: params.max_width,
            min_gap: params.min_gap,
            max_gap: params.max_gap,
            card_width: params.card_width,
            y: params.y,
        }
    }
}

/// A hand, laid out. Card i has its top left corner at (x + i * gap, y).
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltSpread {
    pub size: usize,
    pub gap: i32,
    pub width: i32,
    pub x: i32,
    pub y: i32,
    /// How many of the cards fit.
    pub visible: usize,
}

growable!(FeltSpread, visible);

/// Lays out a hand of `count` cards. `params` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_spread(
    params: *const FeltSpreadParams,
    count: usize,
    spread: *mut FeltSpread,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (params, out) = unsafe {
            (
                read_optional(params, "params")?,
                OutStruct::new(spread, "spread")?,
            )
        };
        let hand = Spread::new(params.map(Into::into).unwrap_or_default())?.measure(count);
        out.set(FeltSpread {
            size: 0,
            gap: hand.gap,
            width: hand.width,
            x: hand.x,
            y: hand.y,
            visible: hand.visible,
        });
        Ok(())
    })
}

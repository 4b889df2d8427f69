//! A link as a QR code.

use crate::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};

/// The least light border, in modules.
const BORDER: i32 = 2;

/// A light square of `side` pixels with the code as large as fits, unless it does not.
pub fn picture(link: &str, side: i32) -> Option<Sprite> {
    let code = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low).ok()?;
    let scale = Some(side / (code.size() + 2 * BORDER)).filter(|&scale| scale > 0)?;
    let margin = (side - code.size() * scale) / 2;
    let module = |pixel: i32| (pixel - margin).div_euclid(scale);
    Some(Sprite::from_fn((side, side), |at| {
        if code.get_module(module(at.x), module(at.y)) {
            Color::INK
        } else {
            Color::WHITE
        }
    }))
}

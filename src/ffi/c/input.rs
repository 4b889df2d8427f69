//! The mouse and the keys, as the caller has them.

use super::{
    error::Failure,
    pointers::{growable, read_optional},
};
use crate::{
    ffi::common::{Hands, Press, point},
    input::{Button, Key},
};

/// The left mouse button is down, or a finger is.
pub const FELT_LEFT_DOWN: u32 = 1;
/// The right mouse button is down.
pub const FELT_RIGHT_DOWN: u32 = 2;
/// There is no pointer: it has left the window, or the finger has lifted.
pub const FELT_NO_POINTER: u32 = 4;
/// The pointer is a finger, so a first tap lifts a card and a second clicks it.
pub const FELT_FINGER: u32 = 8;

/// A key is one of these, or its character, such as 'd'.
pub const FELT_KEY_BACKSPACE: u32 = 8;
pub const FELT_KEY_TAB: u32 = 9;
pub const FELT_KEY_ENTER: u32 = 13;
pub const FELT_KEY_ESCAPE: u32 = 27;
pub const FELT_KEY_SPACE: u32 = 32;
pub const FELT_KEY_DELETE: u32 = 127;
pub const FELT_KEY_LEFT: u32 = 0x11_0000;
pub const FELT_KEY_RIGHT: u32 = 0x11_0001;
pub const FELT_KEY_UP: u32 = 0x11_0002;
pub const FELT_KEY_DOWN: u32 = 0x11_0003;
pub const FELT_KEY_HOME: u32 = 0x11_0004;
pub const FELT_KEY_END: u32 = 0x11_0005;
pub const FELT_KEY_PAGE_UP: u32 = 0x11_0006;
pub const FELT_KEY_PAGE_DOWN: u32 = 0x11_0007;

/// In a FeltPress, these stand for the mouse's buttons going down, and coming up.
pub const FELT_LEFT_BUTTON: u32 = 0x12_0000;
pub const FELT_RIGHT_BUTTON: u32 = 0x12_0001;
pub const FELT_LEFT_BUTTON_UP: u32 = 0x12_0002;
pub const FELT_RIGHT_BUTTON_UP: u32 = 0x12_0003;

/// A key or a button that has gone down since the last frame. A button that is no longer held is let go where it
/// was pressed, unless a later press says where it came up.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltPress {
    pub key: u32,
    /// For a button, where the pointer was.
    pub x: i32,
    pub y: i32,
}

/// The mouse and the keys as they are now, and what has been pressed since the last frame. Double clicks and
/// repeats follow from that. What is held is enough by itself, but loses a click that is quicker than a frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltInput {
    pub size: usize,
    /// The pointer, in the surface's pixels.
    pub x: i32,
    pub y: i32,
    /// Any of FELT_LEFT_DOWN, FELT_RIGHT_DOWN, FELT_NO_POINTER and FELT_FINGER.
    pub flags: u32,
    /// The wheel's notches since the last frame; positive is down.
    pub wheel: i32,
    /// The keys that are held, and 0 in the other places.
    pub keys: [u32; 8],
    /// In the order that they came, and then zeros. Clear them after each frame.
    pub presses: [FeltPress; 32],
}

growable!(FeltInput, keys);

/// # Safety
/// `input` is null, for nothing held, or as the header describes it.
pub unsafe fn hands(input: *const FeltInput) -> Result<Hands, Failure> {
    // SAFETY: as promised.
    let Some(input) = unsafe { read_optional(input, "input") }? else {
        return Ok(Hands::default());
    };
    let has = |flag: u32| input.flags & flag != 0;
    Ok(Hands {
        pointer: (!has(FELT_NO_POINTER)).then(|| point(input.x, input.y)),
        is_left_down: has(FELT_LEFT_DOWN),
        is_right_down: has(FELT_RIGHT_DOWN),
        is_finger: has(FELT_FINGER),
        wheel: input.wheel,
        keys: input.keys.into_iter().filter_map(key).collect(),
        presses: input.presses.into_iter().filter_map(press).collect(),
    })
}

fn press(press: FeltPress) -> Option<Press> {
    let (button, is_down) = match press.key {
        FELT_LEFT_BUTTON => (Button::Primary, true),
        FELT_RIGHT_BUTTON => (Button::Secondary, true),
        FELT_LEFT_BUTTON_UP => (Button::Primary, false),
        FELT_RIGHT_BUTTON_UP => (Button::Secondary, false),
        code => return key(code).map(Press::Key),
    };
    let at = Some(point(press.x, press.y));
    Some(Press::Button {
        button,
        is_down,
        at,
    })
}

fn key(code: u32) -> Option<Key> {
    Some(match code {
        0 => return None,
        FELT_KEY_BACKSPACE => Key::Backspace,
        FELT_KEY_TAB => Key::Tab,
        FELT_KEY_ENTER => Key::Enter,
        FELT_KEY_ESCAPE => Key::Escape,
        FELT_KEY_SPACE => Key::Space,
        FELT_KEY_DELETE => Key::Delete,
        FELT_KEY_LEFT => Key::Left,
        FELT_KEY_RIGHT => Key::Right,
        FELT_KEY_UP => Key::Up,
        FELT_KEY_DOWN => Key::Down,
        FELT_KEY_HOME => Key::Home,
        FELT_KEY_END => Key::End,
        FELT_KEY_PAGE_UP => Key::PageUp,
        FELT_KEY_PAGE_DOWN => Key::PageDown,
        _ => Key::Char(char::from_u32(code)?.to_ascii_lowercase()),
    })
}

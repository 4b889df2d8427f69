//! A game: making it, running it and saving it.

use super::{
    colors::write_palette,
    error::{Failure, FeltStatus, guard},
    input::{FeltInput, hands},
    pointers::{Out, array, free, hand_over, read, read_optional, shared, unlock},
    setup::FeltGameSetup,
    sound::FeltMixer,
    surface::{FeltSurface, on_surface},
};
use crate::{
    ffi::common::{HostGame, Wanted, point, seconds},
    kit::hosted::Dress,
};
use std::{
    cell::RefCell,
    ffi::{CString, c_char},
};

/// A game, at 320x200, inside your loop.
pub struct FeltGame(RefCell<Inside>);

pub(super) struct Inside {
    pub game: HostGame,
    /// The text that the latest event points to.
    pub event_texts: [CString; 3],
    /// The latest list of legal moves, and the text that it points to.
    pub moves: Vec<*const c_char>,
    pub move_texts: Vec<CString>,
}

impl From<HostGame> for FeltGame {
    fn from(game: HostGame) -> Self {
        Self(RefCell::new(Inside {
            game,
            event_texts: Default::default(),
            moves: Vec::new(),
            move_texts: Vec::new(),
        }))
    }
}

/// Runs the body of a function on what is behind a handle.
///
/// # Safety
/// `game` is null, or a live handle of this thread's.
pub(super) unsafe fn with_game(
    game: *const FeltGame,
    body: impl FnOnce(&mut Inside) -> Result<(), Failure>,
) -> FeltStatus {
    // SAFETY: as promised.
    guard(|| body(&mut *unlock(&unsafe { shared(game, "game") }?.0)?))
}

/// Deals a match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_new(
    setup: *const FeltGameSetup,
    game: *mut *mut FeltGame,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    guard(|| unsafe {
        let (setup, out) = (read(setup, "setup")?, Out::new(game, "game")?);
        let wanted = setup.wanted()?.unwrap_or(Wanted::Named("last-card".into()));
        out.give(HostGame::new(&wanted, &setup.plan()?, setup.dress()?)?.into());
        Ok(())
    })
}

/// Writes the match as it stands, in a few kilobytes. `length` is set even if there is too little room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_save(
    game: *const FeltGame,
    bytes: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            hand_over(&inside.game.save(), "bytes", bytes, capacity, length)
        })
    }
}

/// Goes on with a saved match. `setup` may be NULL, or the one that it began with: a save has no art, colours,
/// fonts, flags or speed, so those are taken from there. So is `game` or `script`, if one is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_load(
    bytes: *const u8,
    length: usize,
    setup: *const FeltGameSetup,
    game: *mut *mut FeltGame,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    guard(|| unsafe {
        let (bytes, out) = (array(bytes, length, "bytes")?, Out::new(game, "game")?);
        let (wanted, dress) = match read_optional(setup, "setup")? {
            Some(setup) => (setup.wanted()?, setup.dress()?),
            None => (None, Dress::default()),
        };
        out.give(HostGame::load(bytes, wanted.as_ref(), dress)?.into());
        Ok(())
    })
}

/// Plays one frame, `dt` seconds after the last. The pointer counts from the game's top left corner.
/// Its sounds go to `mixer`. Both `input` and `mixer` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_update(
    game: *mut FeltGame,
    input: *const FeltInput,
    dt: f64,
    mixer: *mut FeltMixer,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            let sounds = inside
                .game
                .update(&hands(input)?, seconds(dt)?, !mixer.is_null())?;
            if let Some(mixer) = mixer.as_ref() {
                sounds.send_to(&mut mixer.lock());
            }
            Ok(())
        })
    }
}

/// Draws the latest frame with its top left corner at (x, y).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_draw(
    game: *const FeltGame,
    surface: *const FeltSurface,
    x: i32,
    y: i32,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            let picture = inside.game.table.picture();
            on_surface(surface, |compositor, target| {
                compositor.copy(target, picture, point(x, y))
            })
        })
    }
}

/// Fills `colors` with `count` colours, as 0xRRGGBB, that suit this game as it is dressed: for the part of your
/// palette that you keep for it. 128 are enough for the built-in games.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_palette(
    game: *const FeltGame,
    colors: *mut u32,
    count: usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            write_palette(&inside.game.palette(count), colors, count)
        })
    }
}

/// Frees a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_free(game: *mut FeltGame) {
    // SAFETY: it is one of our handles, and the caller is done with it.
    unsafe { free(game) }
}

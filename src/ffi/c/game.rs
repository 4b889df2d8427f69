//! Last Card as a mini-game.

use super::{
    art::FeltArt,
    error::{Failure, FeltStatus, guard},
    input::{FeltInput, hands},
    pointers::{Growable, Out, OutStruct, array, free, read, shared, text, unlock},
    sound::FeltMixer,
    surface::{FeltSurface, on_surface},
};
use crate::{
    Atlas,
    ffi::common::{MiniGame, MiniGameSetup, point, seconds},
    games::uno::{HouseRule, Level, Rules},
    gfx::{Compositor, Framebuffer},
    rules::Seat,
};
use std::{cell::RefCell, ffi::c_char};

/// How well the bots play.
pub const FELT_LEVEL_NORMAL: u32 = 0;
pub const FELT_LEVEL_EASY: u32 = 1;
pub const FELT_LEVEL_HARD: u32 = 2;

/// House rules, which work in any combination.
pub const FELT_RULE_STACKING: u32 = 1;
pub const FELT_RULE_SEVEN_ZERO: u32 = 2;
pub const FELT_RULE_JUMP_IN: u32 = 4;
pub const FELT_RULE_DRAW_TO_MATCH: u32 = 8;
pub const FELT_RULE_FORCED_PLAY: u32 = 16;
pub const FELT_RULE_NO_BLUFFING: u32 = 32;

/// There is no Hint button.
pub const FELT_GAME_NO_HINT: u32 = 1;
/// Your own picture shows in place of the felt.
pub const FELT_GAME_SEE_THROUGH: u32 = 2;

/// A match of Last Card. The player has seat 0, and bots the rest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltGameSetup {
    pub size: usize,
    pub seed: u64,
    /// From 2 to 10.
    pub seats: u32,
    /// One of FELT_LEVEL_*.
    pub level: u32,
    /// The score that ends the match; 0 for one round.
    pub target: u32,
    /// Any of FELT_RULE_*.
    pub rules: u32,
    /// Any of FELT_GAME_*.
    pub flags: u32,
    /// The cast: `name_count` names, from seat 0 on.
    pub name_count: u32,
    pub names: *const *const c_char,
    /// NULL, or any of: faces and a "back", named as in "last-card"; a "backdrop"; and a portrait
    /// under each of the names.
    pub art: *const FeltArt,
}

// SAFETY: it begins with its size, and holds only numbers and raw pointers.
unsafe impl Growable for FeltGameSetup {}

/// How a match stands.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FeltOutcome {
    pub size: usize,
    /// Whether the player has left the table, so that it is time to go back to your game.
    pub closed: u8,
    /// Whether the match was played to its end. Until then, the rest is 0.
    pub finished: u8,
    /// Whether the player won.
    pub won: u8,
    /// The winner's seat.
    pub winner: u8,
    /// The winner's total.
    pub points: u32,
    /// Everyone's total, by seat.
    pub scores: [u32; 10],
}

// SAFETY: it begins with its size, and holds only numbers and raw pointers.
unsafe impl Growable for FeltOutcome {}

/// Last Card, at 320x200, inside your loop.
pub struct FeltGame(RefCell<MiniGame>);

const RULES: [(u32, HouseRule); 6] = [
    (FELT_RULE_STACKING, HouseRule::Stacking),
    (FELT_RULE_SEVEN_ZERO, HouseRule::SevenZero),
    (FELT_RULE_JUMP_IN, HouseRule::JumpIn),
    (FELT_RULE_DRAW_TO_MATCH, HouseRule::DrawToMatch),
    (FELT_RULE_FORCED_PLAY, HouseRule::ForcedPlay),
    (FELT_RULE_NO_BLUFFING, HouseRule::NoBluffing),
];

impl FeltGameSetup {
    /// # Safety
    /// Its pointers are as the header describes them.
    unsafe fn plan(&self) -> Result<MiniGameSetup, Failure> {
        let level = match self.level {
            FELT_LEVEL_NORMAL => Level::Normal,
            FELT_LEVEL_EASY => Level::Easy,
            FELT_LEVEL_HARD => Level::Hard,
            other => return Err(Failure::invalid(format!("there is no level {other}"))),
        };
        let count = self.name_count as usize;
        if count > Seat::MOST {
            return Err(Failure::invalid(format!(
                "no table has seats for {count} names"
            )));
        }
        let mut names = Vec::new();
        // SAFETY: as promised.
        for &name in unsafe { array(self.names, count, "setup.names") }? {
            // SAFETY: likewise.
            names.push(unsafe { text(name, "setup.names[i]") }?.to_owned());
        }
        // SAFETY: likewise.
        let art = match unsafe { self.art.as_ref() } {
            Some(art) => unlock(&art.0)?.clone(),
            None => Atlas::new(),
        };
        let chosen = RULES.into_iter().filter(|(flag, _)| self.rules & flag != 0);
        Ok(MiniGameSetup {
            seed: self.seed,
            seats: self.seats as usize,
            level,
            target: self.target,
            rules: Rules::from_iter(chosen.map(|(_, rule)| rule)),
            names,
            art,
            has_hint: self.flags & FELT_GAME_NO_HINT == 0,
            is_see_through: self.flags & FELT_GAME_SEE_THROUGH != 0,
        })
    }
}

/// Deals a match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_new(
    setup: *const FeltGameSetup,
    game: *mut *mut FeltGame,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (plan, out) = unsafe { (read(setup, "setup")?.plan()?, Out::new(game, "game")?) };
        out.give(FeltGame(MiniGame::new(&plan)?.into()));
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
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (game, hands, mixer) =
            unsafe { (shared(game, "game")?, hands(input)?, mixer.as_ref()) };
        let mut game = unlock(&game.0)?;
        game.update(&hands, seconds(dt)?);
        if let Some(mixer) = mixer {
            game.send_sounds(&mut mixer.lock());
        }
        Ok(())
    })
}

/// Draws the latest frame with its top left corner at (x, y).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_draw(
    game: *const FeltGame,
    surface: *const FeltSurface,
    x: i32,
    y: i32,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let game = unlock(&unsafe { shared(game, "game") }?.0)?;
        let draw = |compositor: &mut Compositor, target: &mut Framebuffer<'_>| {
            compositor.copy(target, game.canvas(), point(x, y));
        };
        // SAFETY: likewise.
        unsafe { on_surface(surface, draw) }
    })
}

/// Tells how the match stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_outcome(
    game: *const FeltGame,
    outcome: *mut FeltOutcome,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (game, out) = unsafe { (shared(game, "game")?, OutStruct::new(outcome, "outcome")?) };
        let game = unlock(&game.0)?;
        let mut told = FeltOutcome {
            closed: game.has_closed().into(),
            ..FeltOutcome::default()
        };
        if let Some(end) = game.outcome() {
            told.finished = 1;
            told.won = end.won.into();
            told.winner = end.winner.0;
            told.points = end.points;
            told.scores[..end.scores.len()].copy_from_slice(&end.scores);
        }
        out.set(told);
        Ok(())
    })
}

/// Frees a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_free(game: *mut FeltGame) {
    // SAFETY: it is one of our handles, and the caller is done with it.
    unsafe { free(game) }
}

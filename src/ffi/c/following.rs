//! Following a game, and making the player's moves.

use super::{
    error::FeltStatus,
    game::{FeltGame, with_game},
    pointers::{Out, OutStruct, c_text, growable, text},
    table::FELT_NOTHING,
};
use crate::{
    kit::hosted::{EventKind, MatchEvent},
    rules::Seat,
};
use std::ffi::c_char;

/// In the place of a seat.
pub const FELT_NOBODY: u32 = 255;

/// A round is dealt. The amount is its number, from 1.
pub const FELT_DEAL: u32 = 16;
/// A seat has made a move, whose verb is the name.
pub const FELT_MOVE: u32 = 17;
/// A card has come into sight, in the pile of that name.
pub const FELT_CARD: u32 = 18;
/// The rules have told something.
pub const FELT_NEWS: u32 = 19;
/// The rules have marked a moment, such as Blackjack's "bust". It has no words.
pub const FELT_CUE: u32 = 20;
/// A round is over. The seat is its winner, and the amount the player's score in it.
pub const FELT_ROUND_OVER: u32 = 21;
/// The match is over. The seat is its winner, and the amount the player's total.
pub const FELT_MATCH_OVER: u32 = 22;

/// Something that has happened in a game, as the player saw it. Its text is never NULL, though it may be empty,
/// and is good until the game's next event is taken.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltGameEvent {
    pub size: usize,
    /// The game's own word for it.
    pub name: *const c_char,
    pub card: *const c_char,
    /// A sentence: "Greta played the ace of hearts".
    pub words: *const c_char,
    /// FELT_MOVE and so on, or FELT_NOTHING if there are no more.
    pub kind: u32,
    /// Who did it, or FELT_NOBODY.
    pub seat: u32,
    pub amount: i32,
    pub reserved: u32,
}

growable!(FeltGameEvent, reserved);

/// How a match stands, as far as it has been shown.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FeltStanding {
    pub size: usize,
    pub seats: u32,
    /// From 1.
    pub round: u32,
    /// Whose turn it is, or FELT_NOBODY.
    pub turn: u32,
    /// Each seat's total or chips, over the rounds that have ended.
    pub scores: [i32; 10],
    pub hand_sizes: [u32; 10],
    pub reserved: u32,
}

growable!(FeltStanding, reserved);

/// How a match has ended.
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
    /// The winner's seat, or FELT_NOBODY.
    pub winner: u8,
    /// The winner's total, or with no winner, the player's.
    pub points: i32,
    /// Everyone's total, by seat.
    pub scores: [i32; 10],
}

growable!(FeltOutcome, scores);

fn number_of(seat: Option<Seat>) -> u32 {
    seat.map_or(FELT_NOBODY, |seat| seat.0.into())
}

/// Takes the oldest event that you have yet to hear of. Call it after each update, until the kind is FELT_NOTHING.
/// The latest 1,000 are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_event(
    game: *mut FeltGame,
    event: *mut FeltGameEvent,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            let out = OutStruct::new(event, "event")?;
            let next = inside.game.table.next_event();
            let kind = next
                .as_ref()
                .map_or(FELT_NOTHING, |event| match event.kind {
                    EventKind::Deal => FELT_DEAL,
                    EventKind::Move => FELT_MOVE,
                    EventKind::Card => FELT_CARD,
                    EventKind::News => FELT_NEWS,
                    EventKind::Cue => FELT_CUE,
                    EventKind::RoundOver => FELT_ROUND_OVER,
                    EventKind::MatchOver => FELT_MATCH_OVER,
                });
            let event = next.unwrap_or(MatchEvent::new(EventKind::News, ""));
            inside.event_texts =
                [event.name, event.card.unwrap_or_default(), event.words].map(|text| c_text(&text));
            let [name, card, words] = inside.event_texts.each_ref().map(|text| text.as_ptr());
            out.set(FeltGameEvent {
                size: 0,
                name,
                card,
                words,
                kind,
                seat: number_of(event.seat),
                amount: event.amount,
                reserved: 0,
            });
            Ok(())
        })
    }
}

/// Tells how the match stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_standing(
    game: *const FeltGame,
    standing: *mut FeltStanding,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            let now = inside.game.table.standing();
            let mut told = FeltStanding {
                seats: now.scores.len() as u32,
                round: now.round as u32,
                turn: number_of(now.turn),
                ..FeltStanding::default()
            };
            told.scores[..now.scores.len()].copy_from_slice(&now.scores);
            for (size, &cards) in told.hand_sizes.iter_mut().zip(&now.hand_sizes) {
                *size = cards as u32;
            }
            OutStruct::new(standing, "standing")?.set(told);
            Ok(())
        })
    }
}

/// Tells whether the match has ended, and how.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_outcome(
    game: *const FeltGame,
    outcome: *mut FeltOutcome,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            let mut told = FeltOutcome {
                closed: inside.game.table.has_closed().into(),
                ..FeltOutcome::default()
            };
            if let Some(end) = inside.game.table.ending() {
                told.finished = 1;
                told.won = end.won.into();
                told.winner = number_of(end.winner) as u8;
                told.points = end.points;
                told.scores[..end.scores.len()].copy_from_slice(&end.scores);
            }
            OutStruct::new(outcome, "outcome")?.set(told);
            Ok(())
        })
    }
}

/// Lists the player's moves now, such as "play hearts-ace". "bet 10..90/10" stands for any amount from 10 to 90 in
/// steps of 10. "next round" leaves the scores, and "continue" closes anything else that holds play up. The list is
/// good until the next one of this game's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_legal(
    game: *mut FeltGame,
    moves: *mut *const *const c_char,
    count: *mut usize,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            let (moves, count) = (Out::new(moves, "moves")?, Out::new(count, "count")?);
            inside.move_texts = inside
                .game
                .table
                .legal()
                .iter()
                .map(|text| c_text(text))
                .collect();
            inside.moves = inside.move_texts.iter().map(|text| text.as_ptr()).collect();
            moves.set(inside.moves.as_ptr());
            count.set(inside.moves.len());
            Ok(())
        })
    }
}

/// Makes one of those moves. Give an amount as in "bet 30"; a whole range stands for its least.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_game_act(
    game: *mut FeltGame,
    move_text: *const c_char,
) -> FeltStatus {
    // SAFETY: the pointers are as the header asks.
    unsafe {
        with_game(game, |inside| {
            Ok(inside.game.act(text(move_text, "move_text")?)?)
        })
    }
}

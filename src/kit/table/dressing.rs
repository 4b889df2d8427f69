//! What a game shows on the ready table besides its cards.

use super::{Acting, Chips, Flourish, Places};
use crate::{
    kit::{Game, Looks},
    prelude::*,
    rules::{Seat, View},
    table::Badge,
};
use std::fmt::Display;

/// Each of these is given the state as the viewer may know it. Text play tells the notes, the status,
/// the badges, the chips and the score rows too.
impl<R: Acting> Game<R> {
    /// Puts a short note on each seat's plate, in place of its count of cards: one or two lines of markup.
    pub fn with_note(self, words: impl Fn(&R, Seat) -> String + 'static) -> Self {
        self.with_table(|table| table.note = Some(Box::new(words)))
    }

    /// Shows how the whole table stands, in a few short lines of markup: the trump suit, say.
    pub fn with_status(self, words: impl Fn(&R) -> String + 'static) -> Self {
        self.with_table(|table| table.status = Some(Box::new(words)))
    }

    /// Moves the top left corner of that status.
    pub fn with_status_at(self, corner: impl Into<Point>) -> Self {
        self.with_table(|table| table.status_corner = Some(corner.into()))
    }

    /// Adds a row to the score sheet at the end of a round. A team shows the cell of its first seat, and a row
    /// whose cells are all empty is left out.
    pub fn with_score_row<T: Display>(
        self,
        name: impl Into<String>,
        cell: impl Fn(&R, Seat) -> T + 'static,
    ) -> Self {
        let cell = Box::new(move |state: &R, seat| cell(state, seat).to_string());
        self.with_table(|table| table.score_rows.push((name.into(), cell)))
    }

    /// Puts counters and other badges on the cards that are face up.
    pub fn with_badges(self, badges: impl Fn(&R, R::Card) -> Vec<Badge> + 'static) -> Self {
        self.with_table(|table| table.badges = Some(Box::new(badges)))
    }

    /// Turns some of the cards that are face up sideways.
    pub fn with_sideways(self, is_sideways: impl Fn(&R, R::Card) -> bool + 'static) -> Self {
        self.with_table(|table| table.is_sideways = Some(Box::new(is_sideways)))
    }

    /// Puts stacks of chips on the table.
    pub fn with_chips(self, list: impl Fn(&R, &mut Chips) + 'static) -> Self {
        self.with_table(|table| table.chips = Some(Box::new(list)))
    }

    /// Answers each [cue](crate::rules::Turn::cue) of this `name`, as with floating text, a shake or a sound.
    pub fn with_cue(
        self,
        name: &'static str,
        answer: impl Fn(&mut Flourish<'_>) + 'static,
    ) -> Self {
        self.with_table(|table| table.answers.push((name, Box::new(answer))))
    }

    /// Draws over the backdrop and under the cards, in every frame.
    pub fn with_painter(self, paint: impl Fn(&mut Canvas<'_>, &View<R>) + 'static) -> Self {
        self.with_themed_painter(move |canvas, view, _| paint(canvas, view))
    }

    pub(crate) fn with_themed_painter(
        self,
        paint: impl Fn(&mut Canvas<'_>, &View<R>, &Looks) + 'static,
    ) -> Self {
        self.with_table(|table| table.painter = Some(Box::new(paint)))
    }

    /// Draws over the cards, in every frame.
    pub fn with_over_painter(
        self,
        paint: impl Fn(&mut Canvas<'_>, &View<R>, &Places<'_, R>) + 'static,
    ) -> Self {
        self.with_themed_over_painter(move |canvas, view, places, _| paint(canvas, view, places))
    }

    pub(crate) fn with_themed_over_painter(
        self,
        paint: impl Fn(&mut Canvas<'_>, &View<R>, &Places<'_, R>, &Looks) + 'static,
    ) -> Self {
        self.with_table(|table| table.over_painter = Some(Box::new(paint)))
    }
}

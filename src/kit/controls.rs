//! The buttons at the table, and the popups that come up in the course of play.

use super::{
    Mood, Playable,
    design::Design,
    words::{capitalised, spoken},
};
use crate::{
    app::Timer,
    prelude::*,
    rules::{Act, Seat},
    text::escape,
};
use std::time::Duration;

/// The lowest of the buttons for acts. The others stand above it.
const ACT_BUTTON: Rect = Rect::new(256, 121, 62, 17);
const ACT_STEP: i32 = 21;
/// With more verbs than this, they share one button.
const MOST_ACT_BUTTONS: usize = 2;
/// How long the keys must be still before a hand can be shown, so that a press meant for the last
/// turn does not open the next person's cards.
const HAND_OVER_TIME: Duration = Duration::from_millis(800);
const CHOICE: Size = Size::new(60, 17);
const CHOICE_GAP: i32 = 4;
const CHOICES_A_PAGE: usize = 24;

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Hint,
    Undo,
    Pause,
}

/// Hint, undo and pause: in a row, or if `area` is tall, in a column.
pub(super) fn tools<R: Playable>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    area: Rect,
    enabled: impl Fn(Tool) -> bool,
) -> Option<Tool> {
    let is_column = area.h > area.w;
    let is_roomy = is_column || !R::UNDO;
    let [hint, undo] = if is_roomy {
        ["Hint", "Undo"]
    } else {
        ["{:bulb}", "{:left}"]
    };
    let tools = [
        (Tool::Hint, hint, 'h', "Ask for a hint (H)"),
        (Tool::Undo, undo, 'u', "Take back your move (U)"),
        (
            Tool::Pause,
            "{:menu}",
            'p',
            "Pause, scores and options (Esc)",
        ),
    ];
    let count = 2 + usize::from(R::UNDO);
    let offered = tools
        .into_iter()
        .filter(|(tool, ..)| R::UNDO || !matches!(tool, Tool::Undo));
    let mut pressed = None;
    for (i, (tool, text, key, tooltip)) in offered.enumerate() {
        let rect = if is_column {
            area.row(i, count, 2)
        } else {
            area.column(i, count, 4)
        };
        let label = Label::new(text)
            .shortcut(Key::Char(key))
            .enabled(enabled(tool));
        if ui.button(canvas, rect, label) {
            pressed = Some(tool);
        }
        ui.tooltip(tooltip);
    }
    pressed
}

/// A button for each verb that needs no card. Returns the acts of the one that is pressed.
pub(super) fn act_buttons<C: Card + Copy>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    legal: &[Act<C>],
) -> Option<Vec<Act<C>>> {
    let acts = || legal.iter().copied().filter(|act| act.card.is_none());
    let mut verbs: Vec<&str> = Vec::new();
    for act in acts() {
        if !verbs.contains(&act.verb) {
            verbs.push(act.verb);
        }
    }
    if verbs.len() > MOST_ACT_BUTTONS {
        return ui
            .button(canvas, ACT_BUTTON, "Choose")
            .then(|| acts().collect());
    }
    let mut pressed = None;
    for (verb, i) in verbs.into_iter().zip(0..) {
        let text = capitalised(verb);
        let key = verb
            .chars()
            .next()
            .filter(|letter| !"hup".contains(*letter));
        let label = key.map_or(Label::new(&text), |key| {
            Label::new(&text).shortcut(Key::Char(key))
        });
        if ui.button(canvas, ACT_BUTTON.offset((0, -ACT_STEP * i)), label) {
            pressed = Some(acts().filter(|act| act.verb == verb).collect());
        }
    }
    pressed
}

/// The button that sends the cards that have been chosen for `verb`.
pub(super) fn send_button(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    verb: &str,
    is_ready: bool,
) -> bool {
    let text = capitalised(verb);
    let label = Label::new(&text).urgent().enabled(is_ready);
    if is_ready {
        let style = ui.theme().style().shadow(Color::INK).centered();
        canvas.text_in("or press S", ACT_BUTTON.offset((0, -13)), style);
    }
    ui.button(canvas, ACT_BUTTON, label.shortcut(Key::Char('s')))
}

pub(super) enum Chosen<C> {
    Act(Act<C>),
    Cancelled,
}

/// A popup for choosing among acts.
pub(super) struct Chooser<C> {
    acts: Vec<Act<C>>,
    page: usize,
}

impl<C: Card + Copy + PartialEq> Chooser<C> {
    pub fn new(acts: Vec<Act<C>>) -> Self {
        Self { acts, page: 0 }
    }

    pub fn show(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        hinted: Option<&Act<C>>,
    ) -> Option<Chosen<C>> {
        let first = *self.acts.first()?;
        let is_one_verb = self.acts.iter().all(|act| act.verb == first.verb);
        let title = if is_one_verb {
            let mut common = first;
            common.target = None;
            capitalised(&spoken(&common, true))
        } else {
            "Choose".into()
        };
        let shown = self.acts.chunks(CHOICES_A_PAGE).nth(self.page)?;
        let columns = shown.len().clamp(2, 4);
        let rows = shown.len().div_ceil(columns) + 1;
        let width = columns as i32 * (CHOICE.w + CHOICE_GAP) + 12;
        let height = rows as i32 * (CHOICE.h + CHOICE_GAP) + 26;
        let popup = Rect::around((160, 92), (width, height));
        let Some(area) = ui.popup(canvas, popup, &title) else {
            return Some(Chosen::Cancelled);
        };
        let mut chosen = None;
        for (i, act) in shown.iter().enumerate() {
            let rect =
                area.row(i / columns, rows, CHOICE_GAP)
                    .column(i % columns, columns, CHOICE_GAP);
            let words = match act.target.filter(|_| is_one_verb) {
                Some(target) => target.to_string(),
                None => spoken(act, true),
            };
            if ui.button(canvas, rect, &escape(&capitalised(&words))) {
                chosen = Some(Chosen::Act(*act));
            }
            if hinted == Some(act) {
                ui.focus_by_default();
            }
        }
        let pages = self.acts.len().div_ceil(CHOICES_A_PAGE);
        let last_row = area.row(rows - 1, rows, CHOICE_GAP).inset_xy(area.w / 4, 1);
        match ui.buttons(
            canvas,
            last_row,
            ["Cancel", "More"].into_iter().take(pages.min(2)),
        ) {
            Some("Cancel") => return Some(Chosen::Cancelled),
            Some(_) => self.page = (self.page + 1) % pages,
            None => {}
        }
        chosen
    }
}

pub(super) enum Handed {
    Ready,
    Dismissed,
}

/// The screen goes to another person.
pub(super) struct HandOver {
    pub seat: Seat,
    keys_still: Timer,
}

impl HandOver {
    pub fn new(seat: Seat, frame: &Frame<'_>) -> Self {
        Self {
            seat,
            keys_still: Timer::start(frame, HAND_OVER_TIME),
        }
    }

    pub fn show<R: Playable>(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        design: &Design<R>,
        name: &str,
    ) -> Option<Handed> {
        let is_ready = self.keys_still.is_done(frame);
        if !is_ready && frame.input.keys().next().is_some() {
            *self = Self::new(self.seat, frame);
        }
        let canvas = &mut frame.canvas;
        let popup = Rect::new(75, 48, 170, 92);
        let Some(mut area) = ui.popup(canvas, popup, &format!("{name}'s turn")) else {
            return Some(Handed::Dismissed);
        };
        let face = design.cast.portrait(self.seat, Mood::Happy);
        canvas.draw_centered(face, area.cut_top(26).center());
        let style = design.theme.style().color(design.theme.accent).centered();
        canvas.text_in("Everyone else, look away.", area.cut_top(16), style);
        let button = area.cut_bottom(15).inset_xy(35, 0);
        let label = Label::new("Show my cards").enabled(is_ready);
        ui.button(canvas, button, label).then_some(Handed::Ready)
    }
}

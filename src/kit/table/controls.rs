//! The buttons at the ready table, and its popup for a choice.

use super::{
    Playable,
    sentences::spaced,
    words::{advice, target_label},
};
use crate::{
    kit::{Intent, Situation},
    prelude::*,
    rules::Act,
    text::{capitalised, escape},
};

/// The lowest of the buttons for acts. The others stand above it.
const ACT_BUTTON: Rect = Rect::new(256, 121, 62, 17);
const ACT_STEP: i32 = 21;
/// With more verbs than this, they share one button.
const MOST_ACT_BUTTONS: usize = 2;
/// Where the people at a shared screen have their buttons in a race.
const RACERS: Rect = Rect::new(70, 110, 180, 15);
const CHOICE: Size = Size::new(60, 17);
const CHOICE_GAP: i32 = 4;
const CHOICES_A_PAGE: usize = 24;

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Hint,
    Undo,
    Pause,
}

/// The two parts of the tools' `area` in a room: for a word to the others, and for the menu.
pub(super) fn halves(area: Rect) -> [Rect; 2] {
    if area.h > area.w {
        area.rows(2)
    } else {
        area.columns(4)
    }
}

/// Hint, undo and pause: in a row, or if `area` is tall, in a column.
pub(super) fn tools<R: Playable>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    area: Rect,
    now: &Situation<'_, R>,
    can_hint: bool,
) -> Option<Tool> {
    let keyed = |text, key| Label::new(text).shortcut(Key::Char(key));
    let is_column = area.h > area.w;
    let [hint, undo] = if is_column || !R::UNDO {
        ["Hint", "Undo"]
    } else {
        ["{:bulb}", "{:left}"]
    };
    let mut tools = Vec::new();
    if now.offers_hint() {
        tools.push((
            Tool::Hint,
            keyed(hint, 'h').enabled(can_hint),
            "Ask for a hint (H)",
        ));
    }
    if R::UNDO && !now.is_online() {
        tools.push((
            Tool::Undo,
            keyed(undo, 'u').enabled(now.can_undo()),
            "Take back your move (U)",
        ));
    }
    tools.push((
        Tool::Pause,
        keyed("{:menu}", 'p'),
        "Pause, scores and options (Esc)",
    ));

    let count = tools.len();
    let mut pressed = None;
    for (place, (tool, label, tooltip)) in tools.into_iter().enumerate() {
        let rect = match count {
            1 => halves(area)[1],
            _ if is_column => area.row(place, count, 2),
            _ => area.column(place, count, 4),
        };
        if ui.button(canvas, rect, label) {
            pressed = Some(tool);
        }
        ui.tooltip(tooltip);
    }
    pressed
}

/// In a race on a shared screen: a button for each person, whatever they hold, and one to let it go by.
pub(super) fn race_buttons<R: Playable>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    now: &Situation<'_, R>,
) -> Option<Intent<R::Action>> {
    let pass = now.race().and(now.view().state().race())?.pass;
    let racers = now.offered().iter().filter(|(_, act)| *act == pass);
    let racers: Vec<_> = racers
        .map(|&(seat, _)| (seat, escape(now.names().name(seat))))
        .collect();
    if ui.button(canvas, ACT_BUTTON, &capitalised(&spaced(pass.verb))) {
        return Some(Intent::Act(racers.first()?.0, vec![pass]));
    }
    let buttons = racers
        .iter()
        .map(|(seat, name)| (*seat, Label::new(name).urgent()));
    let seat = ui.buttons(canvas, RACERS, buttons)?;
    let own = now
        .offered()
        .iter()
        .filter(|(mover, act)| *mover == seat && *act != pass);
    Some(match Vec::from_iter(own)[..] {
        [&(_, only)] => Intent::Act(seat, vec![only]),
        _ => Intent::Claim(seat),
    })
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
        let text = capitalised(&spaced(verb));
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

/// The button that sends the cards for `verb`, under a count of how many are `chosen` of those `wanted`.
pub(super) fn send_button(
    frame: &mut Frame<'_>,
    ui: &mut Ui,
    verb: &str,
    chosen: usize,
    wanted: usize,
) -> bool {
    let is_ready = chosen == wanted;
    let count = match is_ready && !frame.input.is_touch() {
        true => "or press S".into(),
        false => format!("{chosen} of {wanted}"),
    };
    let style = ui.theme().style().shadow(Color::INK).centered();
    frame
        .canvas
        .text_in(&count, ACT_BUTTON.offset((0, -13)), style);
    let text = capitalised(&spaced(verb));
    let label = Label::new(&text).urgent().enabled(is_ready);
    ui.button(
        &mut frame.canvas,
        ACT_BUTTON,
        label.shortcut(Key::Char('s')),
    )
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

    pub fn show<R: Playable<Card = C>>(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        now: &Situation<'_, R>,
    ) -> Option<Chosen<C>> {
        let (view, names) = (now.view(), now.names());
        let first = *self.acts.first()?;
        let is_one_verb = self.acts.iter().all(|act| act.verb == first.verb);
        let title = if is_one_verb {
            let mut common = first;
            common.target = None;
            capitalised(&advice(&common, view, names))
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
                Some(target) => target_label(target, view, names),
                None => capitalised(&advice(act, view, names)),
            };
            if ui.button(canvas, rect, &escape(&words)) {
                chosen = Some(Chosen::Act(*act));
            }
            if now.hinted() == Some(*act) {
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

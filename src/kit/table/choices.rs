//! The rows of buttons above the hand, in which a verb, a choice or an amount is picked.

use super::{Acting, aim::targets_of, board::Board, sentences::spaced, words::target_label};
use crate::{
    kit::Situation,
    prelude::*,
    rules::{Amounts, offers},
    text::{capitalised, escape},
};

const GAP: i32 = 3;
const NARROWEST: i32 = 22;
const WIDEST: i32 = 62;
const MOST_ROWS: usize = 2;

pub(super) enum Picked<R: Acting> {
    /// One act, or those that are left to choose among.
    Acts(Vec<R::Action>),
    Cancelled,
}

/// One button.
pub(super) struct Entry<R: Acting> {
    pub label: String,
    pub acts: Vec<R::Action>,
}

/// What the player has done to the choices so far.
#[derive(Default)]
pub(super) struct ChoiceState {
    page: usize,
    pub amount: Option<i32>,
    /// Whether the keys are to go to the first button.
    pub wants_focus: bool,
}

/// Some acts as buttons, of which one may have a slider.
pub(super) struct Choices<R: Acting> {
    pub entries: Vec<Entry<R>>,
    slider: Option<(R::Action, Amounts)>,
    /// Whether a verb's choices have a button each.
    is_spread: bool,
    can_cancel: bool,
}

impl<R: Acting> Choices<R> {
    /// A button for each verb. If only one verb has more to it, its choices or its slider are there at once.
    pub fn new(board: &Board<R>, now: &Situation<'_, R>, acts: &[R::Action]) -> Self {
        let mut entries = grouped::<R>(acts, |act| capitalised(&spaced(act.verb)));
        for entry in &mut entries {
            if let [only] = entry.acts[..]
                && only.amounts.is_some()
                && only.open_amounts().is_none()
            {
                entry.label += &format!(" {}", only.amount());
            }
        }
        let has_more = |entry: &Entry<R>| match entry.acts[..] {
            [only] => only.open_amounts().is_some(),
            _ => targets_of(board, &entry.acts).is_none_or(|targets| targets.len() == 1),
        };
        let open: Vec<usize> = (0..entries.len())
            .filter(|&at| has_more(&entries[at]))
            .collect();
        let mut choices = Self {
            entries,
            slider: None,
            is_spread: false,
            can_cancel: false,
        };
        if let [place] = open[..] {
            let acts = choices.entries.remove(place).acts;
            match acts[..] {
                [only] => choices.slider = only.open_amounts().map(|amounts| (only, amounts)),
                _ => {
                    choices.is_spread = true;
                    choices.entries.splice(place..place, spread(now, &acts));
                }
            }
        }
        choices
    }

    /// Adds a button that takes the question away.
    pub fn with_cancel(self) -> Self {
        Self {
            can_cancel: true,
            ..self
        }
    }

    /// Whether they are few enough for the buttons beside the hand.
    pub fn fit_at_the_side(&self) -> bool {
        self.entries.len() <= 2 && self.slider.is_none() && !self.is_spread
    }

    /// All that they cover, above and including the row `lowest`.
    pub fn area(&self, lowest: Rect, ui: &Ui) -> Rect {
        let buttons = self.entries.len() + usize::from(self.can_cancel);
        let rows = buttons.div_ceil(self.columns(lowest, ui)).min(MOST_ROWS)
            + usize::from(self.slider.is_some());
        lowest.union(lowest.offset((0, -(lowest.h + GAP) * (rows.max(1) as i32 - 1))))
    }

    fn columns(&self, row: Rect, ui: &Ui) -> usize {
        let labels = self.entries.iter().map(|entry| entry.label.as_str());
        let labels = labels.chain(self.can_cancel.then_some("Cancel"));
        let widest = labels
            .map(|label| ui.theme().style().width(label) + 6)
            .max();
        ((row.w + GAP) / (widest.unwrap_or(0).max(NARROWEST) + GAP)).max(2) as usize
    }

    pub fn show(
        &self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        lowest: Rect,
        hinted: Option<R::Action>,
        choice_state: &mut ChoiceState,
    ) -> Option<Picked<R>> {
        let mut area = self.area(lowest, ui);
        let mut picked = self.slider.and_then(|offer| {
            let row = area.cut_top(lowest.h + GAP).cut_top(lowest.h);
            slide::<R>(canvas, ui, row, offer, &self.entries, choice_state)
                .map(|act| Picked::Acts(vec![act]))
        });

        let most = self.columns(lowest, ui) * MOST_ROWS - usize::from(self.can_cancel);
        let a_page = if self.entries.len() > most {
            most - 1
        } else {
            most
        };
        let pages = self.entries.len().div_ceil(a_page).max(1);
        let shown = self
            .entries
            .chunks(a_page)
            .nth(choice_state.page % pages)
            .unwrap_or_default();
        let count = shown.len() + usize::from(pages > 1) + usize::from(self.can_cancel);
        let mut places = places(area, lowest.h, count, self.columns(lowest, ui));
        for (entry, rect) in shown.iter().zip(&mut places) {
            let text = escape(&entry.label);
            let is_hinted = hinted.is_some_and(|act| offers::includes::<R>(&entry.acts, &act));
            let label = with_shortcut(Label::new(&text), &entry.label, shown);
            if ui.button(canvas, rect, if is_hinted { label.urgent() } else { label }) {
                picked = Some(Picked::Acts(entry.acts.clone()));
            }
            if is_hinted {
                ui.focus_by_default();
            }
            if std::mem::take(&mut choice_state.wants_focus) {
                ui.take_focus();
            }
        }
        if pages > 1 && ui.button(canvas, places.next()?, "More") {
            choice_state.page += 1;
        }
        if self.can_cancel && ui.button(canvas, places.next()?, "Cancel") {
            picked = Some(Picked::Cancelled);
        }
        picked
    }
}

/// An entry for each label that `acts` have, in their order.
fn grouped<R: Acting>(
    acts: &[R::Action],
    label_of: impl Fn(&R::Action) -> String,
) -> Vec<Entry<R>> {
    let mut entries: Vec<Entry<R>> = Vec::new();
    for act in acts {
        let label = label_of(act);
        match entries.iter_mut().find(|entry| entry.label == label) {
            Some(entry) => entry.acts.push(*act),
            None => entries.push(Entry {
                label,
                acts: vec![*act],
            }),
        }
    }
    entries
}

/// An entry for each of the values of the first part that `acts`, which have one verb, differ in.
fn spread<R: Acting>(now: &Situation<'_, R>, acts: &[R::Action]) -> Vec<Entry<R>> {
    let by_target = |act: &R::Action| match act.target {
        Some(target) => target_label(target, now.view(), now.names()),
        None => capitalised(&spaced(act.verb)),
    };
    let by_card = |act: &R::Action| match act.target_card {
        Some(card) => card.name().into(),
        None => by_target(act),
    };
    let by_amount = |act: &R::Action| match act.open_amounts() {
        Some(amounts) => format!("{} to {}", amounts.least, amounts.most),
        None => act.amount().to_string(),
    };
    let mut ways = [
        grouped(acts, by_card),
        grouped(acts, by_target),
        grouped(acts, by_amount),
    ]
    .into_iter();
    // Acts that read alike in every way are with twins, and any of them will do.
    ways.find(|entries| entries.len() > 1)
        .unwrap_or_else(|| grouped(&acts[..1], by_target))
}

/// The places of `count` buttons in `area`, in rows that are as even as can be.
fn places(
    area: Rect,
    height: i32,
    count: usize,
    most_columns: usize,
) -> impl Iterator<Item = Rect> {
    let columns = count.div_ceil(count.div_ceil(most_columns).max(1)).max(1);
    let width = area.w.min(columns as i32 * (WIDEST + GAP) - GAP);
    let row = Rect::new(area.center().x - width / 2, area.y, width, height);
    (0..count).map(move |at| {
        row.column(at % columns, columns, GAP)
            .offset((0, (at / columns) as i32 * (height + GAP)))
    })
}

/// Gives a button its first letter, or its only digit, unless that is a tool's or another of `all` has it.
pub(super) fn with_shortcut<'a, R: Acting>(
    label: Label<'a>,
    text: &str,
    all: &[Entry<R>],
) -> Label<'a> {
    let key_of = |text: &str| {
        let first = text.chars().next()?.to_ascii_lowercase();
        let is_free = first.is_ascii_lowercase() && !"hiloupy".contains(first);
        (is_free || (first.is_ascii_digit() && text.len() == 1)).then_some(first)
    };
    let is_unique = |key: &char| {
        let mut others = all.iter().filter(|entry| entry.label != text);
        others.all(|entry| key_of(&entry.label) != Some(*key))
    };
    key_of(text)
        .filter(is_unique)
        .map_or(label, |key| label.shortcut(Key::Char(key)))
}

/// A slider between two buttons for single steps, and the button that makes the act. Returns that act.
fn slide<R: Acting>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    mut row: Rect,
    (offer, amounts): (R::Action, Amounts),
    others: &[Entry<R>],
    choice_state: &mut ChoiceState,
) -> Option<R::Action> {
    const STEP_BUTTON: i32 = 17;
    let last = i32::try_from(amounts.count() - 1).unwrap_or(i32::MAX);
    let place = amounts.place_of(choice_state.amount.unwrap_or(amounts.least));
    let mut place = i32::try_from(place).unwrap_or(last);
    if ui.rest().key_pressed(Key::Home) {
        place = 0;
    } else if ui.rest().key_pressed(Key::End) {
        place = last;
    }
    let send = row.cut_right(WIDEST - 4);
    row.cut_right(GAP + 2);
    let (less, more) = (row.cut_left(STEP_BUTTON), row.cut_right(STEP_BUTTON));
    let stepper = |text, key| Label::new(text).shortcut(Key::Char(key));
    place -= i32::from(ui.button(canvas, less, stepper("-", '-')) && place > 0);
    ui.slider(
        canvas,
        row.inset_xy(2, 0),
        Label::new("").id("Amount"),
        0..=last,
        &mut place,
    );
    if std::mem::take(&mut choice_state.wants_focus) {
        ui.take_focus();
    }
    place += i32::from(ui.button(canvas, more, stepper("+", '+')) && place < last);
    let amount = amounts.nth(place as usize);
    choice_state.amount = Some(amount);
    let text = format!("{} {amount}", capitalised(&spaced(offer.verb)));
    let label = Label::new(&text).id("Send the amount");
    let is_sent = ui.button(canvas, send, with_shortcut(label, &text, others));
    is_sent.then(|| offer.of(amount))
}

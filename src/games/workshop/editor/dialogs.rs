//! What can come up over the editor. A dialog changes nothing itself: it returns a choice.

use super::{curve::cost_curve, mode::Mode, reader::Reader, sample::Sample};
use crate::{
    deck::{CardDef, CardSet, Deck, StoredDeck},
    games::workshop::{
        clipboard,
        draft::Work,
        shared::{NameClash, Stage, ask_about_name},
        unpaid::unpaid,
        view::{NAMES, SORTS, TILES, View},
        widgets::{self, NameField, Remark},
    },
    prelude::*,
    text::escape,
    ui::ListState,
};
use std::rc::Rc;

pub enum Dialog {
    Rename(NameField),
    Energy {
        page: usize,
    },
    Contents(ListState),
    View,
    Card(Reader),
    Sample(Box<Sample>),
    Leave,
    NameTaken {
        other: StoredDeck,
        then: AfterSaving,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum AfterSaving {
    Stay,
    Leave,
}

/// What the player chose in a dialog.
pub enum Choice {
    Close,
    Rename(String),
    Energy(usize),
    View(View),
    Add(Rc<CardDef>),
    Remove(Rc<CardDef>),
    SaveAndLeave,
    Discard,
    Replace(StoredDeck, AfterSaving),
    KeepBoth(AfterSaving),
}

/// What the dialogs show.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub work: &'a Work,
    pub mode: Mode,
    pub view: View,
}

impl Dialog {
    pub fn frame(
        &mut self,
        frame: &mut Frame<'_>,
        stage: &mut Stage,
        subject: Subject<'_>,
    ) -> Option<Choice> {
        use super::reader::Button;
        let Work { name, deck } = subject.work;
        let canvas = &mut frame.canvas;
        match self {
            Self::Rename(field) => rename(field, deck, frame, stage),
            Self::Energy { page } => pick_energy(page, deck, canvas, stage),
            Self::Contents(list) => contents(list, deck, canvas, stage),
            Self::View => view_options(subject.view, canvas, &mut stage.ui),
            Self::Card(reader) => Some(match reader.frame(deck, subject.mode, canvas, stage)? {
                Button::Add => Choice::Add(reader.card.clone()),
                Button::Remove => Choice::Remove(reader.card.clone()),
                Button::Close => Choice::Close,
            }),
            Self::Sample(sample) => (!sample.frame(frame, stage)).then_some(Choice::Close),
            Self::Leave => ask_to_save(name, canvas, &mut stage.ui),
            Self::NameTaken { other, then } => {
                Some(match ask_about_name(&mut stage.ui, canvas, name)? {
                    NameClash::Replace => Choice::Replace(other.clone(), *then),
                    NameClash::KeepBoth => Choice::KeepBoth(*then),
                    NameClash::Cancel => Choice::Close,
                })
            }
        }
    }
}

fn ask_to_save(name: &str, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Choice> {
    let question = format!("{name} has unsaved changes.");
    let answers = [
        (Choice::SaveAndLeave, "Save"),
        (Choice::Discard, "Discard"),
        (Choice::Close, "Cancel"),
    ];
    ui.question(canvas, "Save first?", &question, answers)
}

fn rename(
    field: &mut NameField,
    deck: &Deck,
    frame: &mut Frame<'_>,
    stage: &mut Stage,
) -> Option<Choice> {
    #[derive(Clone, Copy)]
    enum Button {
        Ok,
        CopyCode,
        Cancel,
    }
    let code = deck.to_code(&stage.state.set());
    let ui = &mut stage.ui;
    let canvas = &mut frame.canvas;
    let Some(mut area) = widgets::popup(ui, canvas, (240, 104), "Name and code") else {
        return Some(Choice::Close);
    };
    let row = widgets::top_row(ui, &mut area);
    let entered = field.frame(ui, canvas, row);
    let buttons = [
        (Button::Ok, Label::new("OK").enabled(field.name().is_some())),
        (Button::CopyCode, Label::new("Copy code")),
        (Button::Cancel, Label::new("Cancel")),
    ];
    let pressed = ui.buttons(canvas, widgets::bottom_row(ui, &mut area), buttons);
    let theme = ui.theme();
    area.cut_top(widgets::GAP * theme.scale);
    // The title font tells I from l, and O from 0.
    let clear = Style::new(&theme.title_font);
    let style = if clear.height(&code, area.w) <= area.h {
        clear
    } else {
        theme.style()
    };
    canvas.paragraph(&code, area, style.color(Color::GOLD));
    match pressed.or(entered.then_some(Button::Ok))? {
        Button::Ok => field.name().map(|name| Choice::Rename(name.into())),
        Button::CopyCode => {
            clipboard::copy(code, frame, stage);
            None
        }
        Button::Cancel => Some(Choice::Close),
    }
}

fn pick_energy(
    page: &mut usize,
    deck: &Deck,
    canvas: &mut Canvas<'_>,
    stage: &mut Stage,
) -> Option<Choice> {
    const PAGE: usize = 9;
    let faces = stage.state.bench().faces.clone();
    let energies = faces.set().energies();
    let ui = &mut stage.ui;
    let theme = ui.theme().clone();
    let unit = theme.scale;
    let has_pages = energies.len() > PAGE;
    let height = if has_pages { 112 } else { 96 };
    let Some(mut area) = widgets::popup(ui, canvas, (230, height), "Base energy") else {
        return Some(Choice::Close);
    };
    let mut choice = None;
    for ((place, name), i) in energies
        .iter()
        .enumerate()
        .skip(PAGE * *page)
        .take(PAGE)
        .zip(0..)
    {
        let corner = area.corner() + (i % 3 * 72 * unit, i / 3 * 22 * unit);
        let rect = Rect::at(corner, (70 * unit, 20 * unit));
        let is_current = deck.energy() == Some(place);
        let paint = |canvas: &mut Canvas<'_>, lit| {
            canvas.draw_frame(
                &theme.sprites[if lit { "panel-lit" } else { "field" }],
                rect,
            );
            let mut inside = rect.inset(3 * unit);
            canvas.draw_stretched(&faces.energy_icon(place), inside.cut_left(14 * unit));
            let text = escape(name) + if is_current { " {:check}" } else { "" };
            canvas.text_in(&text, inside, theme.rich().centered());
        };
        if ui.custom(canvas, rect, name, paint) {
            choice = Some(Choice::Energy(place));
        }
        if is_current {
            ui.focus_by_default();
        }
    }
    if has_pages && ui.button(canvas, widgets::bottom_row(ui, &mut area), "More") {
        *page = (*page + 1) % energies.len().div_ceil(PAGE);
    }
    choice
}

fn contents(
    list: &mut ListState,
    deck: &Deck,
    canvas: &mut Canvas<'_>,
    stage: &mut Stage,
) -> Option<Choice> {
    let set = stage.state.set();
    let ui = &mut stage.ui;
    let theme = ui.theme().clone();
    let unit = theme.scale;
    let Some(mut area) = widgets::popup(ui, canvas, (270, 170), "Contents") else {
        return Some(Choice::Close);
    };
    let closed = ui.button(canvas, widgets::bottom_row(ui, &mut area), "Close");
    let mut top = area.cut_top(66 * unit);
    let mut curve = top.cut_right(128 * unit);
    if set.cards().iter().any(|card| card.cost.is_some()) {
        canvas.text_in(
            "Cards by cost",
            curve.cut_top(9 * unit),
            theme.style().color(theme.faint),
        );
    }
    cost_curve(canvas, curve, deck, &set, &theme);
    canvas.paragraph(&totals(deck, &set), top.inset(2 * unit), theme.rich());
    area.cut_top(widgets::GAP * unit);

    let faults = deck.faults(&set);
    let mut remarks: Vec<Remark> = faults
        .iter()
        .map(|fault| Remark::warning(fault.to_string()))
        .collect();
    remarks.extend(unpaid(deck, &set).into_iter().map(Remark::warning));
    if remarks.is_empty() {
        remarks.push(Remark::good("The deck is legal"));
    } else if faults.is_empty() {
        remarks.push(Remark::hint(
            "The deck is legal, but those cards can never be played",
        ));
    }
    widgets::remarks(ui, canvas, area, list, &remarks);
    closed.then_some(Choice::Close)
}

/// The number of cards, those of each kind, and the skills, as lines of markup.
fn totals(deck: &Deck, set: &CardSet) -> String {
    let mut text = format!("{{gold}}{} in all{{/}}", deck.size());
    for (kind, count) in set.kinds().iter().zip(deck.count_by_kind(set)) {
        if count > 0 {
            text += &format!("\n{}: {count}", escape(kind));
        }
    }
    for skill in deck.skills().filter_map(|id| set.skill(id)) {
        text += &format!("\n{{:star}} {}", escape(&skill.name));
    }
    text
}

fn view_options(before: View, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Choice> {
    let Some(mut area) = widgets::popup(ui, canvas, (190, 124), "View") else {
        return Some(Choice::Close);
    };
    let mut view = before;
    let [tiles, sort, names, stacks, numbers] = [(); 5].map(|()| widgets::top_row(ui, &mut area));
    ui.choice(canvas, tiles, "Tiles", &TILES, &mut view.tiles);
    ui.choice(canvas, sort, "Sort by", &SORTS, &mut view.sort);
    ui.choice(canvas, names, "Names", &NAMES, &mut view.names);
    ui.toggle(canvas, stacks, "Stacks", &mut view.stacks);
    ui.toggle(
        canvas,
        numbers,
        "Cost, attack and defence",
        &mut view.numbers,
    );
    if ui.button(canvas, widgets::bottom_row(ui, &mut area), "Close") {
        return Some(Choice::Close);
    }
    (view != before).then_some(Choice::View(view))
}

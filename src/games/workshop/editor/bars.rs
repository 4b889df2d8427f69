//! Everything in the editor that is not a tile: the top bar, the search line and the side panels.

use super::{
    curve::cost_curve,
    grid::Grid,
    mode::Mode,
    panels::{DECK, Plan, STOCK},
};
use crate::{
    deck::{CardDef, CardSet, Faces, Query},
    games::workshop::{draft::Draft, unpaid::unpaid, widgets},
    prelude::*,
    text::escape,
};

/// What a button of the bars asks for.
#[derive(Clone, Copy)]
pub enum Command {
    Leave,
    Rename,
    PickEnergy,
    ShowContents,
    ShowView,
    SwitchMode,
    Save,
    Undo,
    Redo,
    Sample,
    Scroll { panel: usize, column: i32 },
}

/// One frame's bars, and what they show.
pub struct Bars<'a> {
    pub plan: &'a Plan,
    pub draft: &'a Draft,
    pub mode: Mode,
    pub grid: &'a Grid,
    pub faces: &'a Faces,
    /// Whether closing the program now would lose something.
    pub is_unsaved: bool,
    pub is_touch: bool,
}

impl Bars<'_> {
    pub fn frame(
        &self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        search: &mut String,
    ) -> Option<Command> {
        let top = self.top_bar(canvas, ui);
        self.middle_bar(canvas, ui, search);
        let deck = self.deck_side(canvas, ui);
        let stock = self.stock_side(canvas, ui);
        top.or(deck).or(stock)
    }

    fn set(&self) -> &CardSet {
        self.faces.set()
    }

    /// Gives the last widget a tooltip, with its key for whoever has keys.
    fn tooltip(&self, ui: &mut Ui, text: &str, key: &str) {
        if self.is_touch {
            ui.tooltip(text);
        } else {
            ui.tooltip(&format!("{text} ({key})"));
        }
    }

    fn top_bar(&self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Command> {
        let unit = ui.theme().scale;
        let deck = &self.draft.work.deck;
        let mut bar = self.plan.top_bar;
        let back = bar.cut_left(20 * unit);
        let [save, skills, view] = [28, 40, 27].map(|w| bar.cut_right(w * unit));
        let summary = bar.cut_right(bar.w * 2 / 5);
        let energy = bar.cut_right(50 * unit);
        let mut command = None;

        if ui.button(canvas, back, Label::new("{:left}").id("back")) {
            command = Some(Command::Leave);
        }
        self.tooltip(ui, "Back to the decks", "Esc");
        let star = if self.is_unsaved { "{gold}*" } else { "" };
        // The star goes first if the name would push it out of sight.
        let mut name = escape(&self.draft.work.name) + star;
        if self.is_unsaved && ui.theme().rich().width(&name) > bar.w - 4 * unit {
            name = format!("{star}{{/}}{}", escape(&self.draft.work.name));
        }
        if ui.button(
            canvas,
            bar,
            Label::new(&name).id("name").shortcut(Key::F(2)),
        ) {
            command = Some(Command::Rename);
        }
        self.tooltip(ui, "Rename, or copy the deckstring", "F2");
        if self.energy_button(canvas, ui, energy) {
            command = Some(Command::PickEnergy);
        }
        if self.summary_button(canvas, ui, summary) {
            command = Some(Command::ShowContents);
        }
        if ui.button(canvas, view, Label::new("View").shortcut(Key::Char('v'))) {
            command = Some(Command::ShowView);
        }
        let other_mode = match self.mode {
            Mode::Skills => "Cards".into(),
            Mode::Cards => format!("Skills {}", deck.skills().len()),
        };
        let has_skills = !self.set().skills().is_empty() || deck.skills().len() > 0;
        let label = Label::new(&other_mode).enabled(has_skills || self.mode == Mode::Skills);
        if ui.button(canvas, skills, label.shortcut(Key::Char('k'))) {
            command = Some(Command::SwitchMode);
        }
        let label = Label::new("Save").enabled(self.is_unsaved || !self.draft.is_stored());
        if ui.button(canvas, save, label.shortcut(Key::Ctrl('s'))) {
            command = Some(Command::Save);
        }
        command
    }

    fn energy_button(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, rect: Rect) -> bool {
        let unit = ui.theme().scale;
        let energies = self.set().energies();
        let place = self
            .draft
            .work
            .deck
            .energy()
            .filter(|&place| place < energies.len());
        let text = place.map_or("Energy".into(), |place| {
            format!("    {}", escape(&energies[place]))
        });
        let pressed = ui.button(
            canvas,
            rect,
            Label::new(&text).enabled(!energies.is_empty()),
        );
        ui.tooltip("The energy that your base makes");
        if let Some(place) = place {
            let icon = Rect::at(rect.corner() + (4 * unit, 2 * unit), (7 * unit, 7 * unit));
            canvas.fill(icon.inset(-unit), Color::INK);
            canvas.draw_stretched(&self.faces.energy_icon(place), icon);
        }
        pressed
    }

    fn summary_button(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, rect: Rect) -> bool {
        let set = self.set();
        let deck = &self.draft.work.deck;
        let is_sound = deck.faults(set).is_empty() && unpaid(deck, set).is_empty();
        let icon = if is_sound { "{:check}" } else { "{:warning}" };
        let mut text = format!("{icon} {}", deck.size());
        let mut meaning = "Cards".to_owned();
        if (2..=3).contains(&set.kinds().len()) {
            let counts: Vec<String> = deck.count_by_kind(set).iter().map(u32::to_string).collect();
            text += &format!(": {}", counts.join("/"));
            meaning += &format!(": {}", set.kinds().join("/"));
        }
        let label = Label::new(&text).id("contents").shortcut(Key::Char('c'));
        let pressed = ui.button(canvas, rect, label);
        meaning += ". Press for the cost curve and what is amiss";
        self.tooltip(ui, &meaning, "C");
        pressed
    }

    fn middle_bar(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, search: &mut String) {
        const LONGEST_SEARCH: usize = 200;
        let unit = ui.theme().scale;
        let mut bar = self.plan.middle_bar;
        let label = Label::new("{:search} Search").shortcut(Key::Ctrl('f'));
        if ui.text_field(
            canvas,
            bar.cut_right(92 * unit),
            label,
            search,
            LONGEST_SEARCH,
        ) {
            ui.take_focus();
        }
        self.tooltip(ui, "Words, or filters such as kind:ship cost<=3", "Ctrl+F");
        let line = if let Some(card) = self.grid.pointed_at() {
            one_line(card)
        } else if let Err(error) = search.parse::<Query>() {
            format!("{{rose}}{}", escape(&error.to_string()))
        } else if self.is_touch {
            "{mist}Tap to move, swipe to scroll, hold to read a card.".into()
        } else {
            "{mist}Click or drag to move. Right-click to read a card.".into()
        };
        let theme = ui.theme();
        canvas.text_in(&line, bar.inset_xy(2 * unit, 0), theme.rich());
        let no_cards = match self.mode {
            Mode::Skills => "No skills yet",
            Mode::Cards => "The deck is empty. Add cards from below.",
        };
        for (panel, text) in [(DECK, no_cards), (STOCK, "Nothing matches the search")] {
            if self.grid.panel(panel).tiles.is_empty() {
                let style = theme.style().color(theme.faint).centered();
                canvas.text_in(text, self.plan.grids[panel], style);
            }
        }
    }

    fn deck_side(&self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Command> {
        let deck = &self.draft.work.deck;
        let mut side = self.plan.sides[DECK].inset(2 * ui.theme().scale);
        let scroll = self.scroller(canvas, ui, &mut side, DECK);
        let undo = Label::new("Undo").enabled(self.draft.can_undo());
        let redo = Label::new("Redo").enabled(self.draft.can_redo());
        let history = [
            (Command::Undo, undo.shortcut(Key::Ctrl('z'))),
            (Command::Redo, redo.shortcut(Key::Ctrl('y'))),
        ];
        let history = ui.buttons(canvas, widgets::bottom_row(ui, &mut side), history);
        let sample = Label::new("Sample hand").enabled(deck.size() > 0);
        let sample = [(Command::Sample, sample.shortcut(Key::Char('h')))];
        let sample = ui.buttons(canvas, widgets::bottom_row(ui, &mut side), sample);
        cost_curve(canvas, side, deck, self.set(), ui.theme());
        scroll.or(history).or(sample)
    }

    /// A button for each kind, which scrolls to its block.
    fn stock_side(&self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Command> {
        let unit = ui.theme().scale;
        let mut side = self.plan.sides[STOCK].inset(2 * unit);
        let mut command = self.scroller(canvas, ui, &mut side, STOCK);
        let stock = self.grid.panel(STOCK);
        let blocks = stock.tiles.chunk_by(|a, b| a.card.kind == b.card.kind);
        let count = blocks.clone().count() as i32;
        let height = (side.h / count.max(1)).clamp(12 * unit, 17 * unit);
        let rows = side.h / height;
        let columns = if count > rows { 2 } else { 1 };
        let width = side.w / columns;
        let mut first = 0;
        for (block, i) in blocks.zip(0..rows * columns) {
            let kind = Some(block[0].card.kind.as_str()).filter(|kind| !kind.is_empty());
            let rect = Rect::new(
                side.x + i / rows * width,
                side.y + i % rows * height,
                width,
                height,
            );
            if ui.button(canvas, rect, &escape(kind.unwrap_or("Other"))) {
                let column = stock.blocks.column_of(first);
                command = Some(Command::Scroll {
                    panel: STOCK,
                    column,
                });
            }
            first += block.len();
        }
        command
    }

    /// Two arrows, under a line that shows how far a panel is scrolled.
    fn scroller(
        &self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        side: &mut Rect,
        panel: usize,
    ) -> Option<Command> {
        let unit = ui.theme().scale;
        let blocks = &self.grid.panel(panel).blocks;
        let scroll = self.grid.scroll_of(panel);
        let page = blocks.columns;
        let length = blocks.length().max(page);
        let [back, on] = [["deck back", "deck on"], ["stock back", "stock on"]][panel];
        let arrows = [
            (
                scroll - page,
                Label::new("{:left}").id(back).enabled(scroll > 0),
            ),
            (
                scroll + page,
                Label::new("{:right}")
                    .id(on)
                    .enabled(scroll + page < length),
            ),
        ];
        let column = ui.buttons(canvas, widgets::bottom_row(ui, side), arrows);
        let track = Rect::new(side.x, side.bottom() + unit, side.w, unit);
        let part =
            |columns: i32| (i64::from(track.w) * i64::from(columns) / i64::from(length)) as i32;
        let thumb = Rect::new(
            track.x + part(scroll),
            track.y,
            part(page).max(2 * unit),
            track.h,
        );
        canvas.fill(track, Color::INK);
        canvas.fill(thumb.kept_within(track), Color::MIST);
        column.map(|column| Command::Scroll { panel, column })
    }
}

fn one_line(card: &CardDef) -> String {
    let cost = card
        .cost
        .iter()
        .map(|cost| format!("({})", escape(&cost.to_string())));
    let stats: Vec<String> = card
        .attack
        .iter()
        .chain(&card.defence)
        .map(|stat| escape(&stat.to_string()))
        .collect();
    let words: Vec<String> = card
        .abilities
        .iter()
        .map(|ability| format!("{}: {}", ability.group.name(), ability.text))
        .chain(card.text.lines().take(1).map(String::from))
        .collect();
    let parts = [format!("{{gold}}{}{{/}}", escape(&card.name))]
        .into_iter()
        .chain(cost)
        .chain([
            stats.join("/"),
            format!("{{mist}}{}", escape(&words.join(". "))),
        ]);
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

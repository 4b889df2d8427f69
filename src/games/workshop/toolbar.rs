//! Everything in the editor that is not a tile: the top bar, the search line and the side panels.

use super::{Shared, editor::Editor, panels::Plan, popups::Popup, sample::Sample};
use crate::{
    deck::{CardDef, CardSet, Deck},
    prelude::*,
    text::escape,
    ui::{ListState, Theme},
};

impl Editor {
    pub(super) fn toolbars(
        &mut self,
        frame: &mut Frame<'_>,
        plan: &Plan,
        set: &CardSet,
        shared: &mut Shared,
    ) {
        self.top_bar(&mut frame.canvas, plan.top_bar, set, shared);
        self.middle_bar(&mut frame.canvas, plan, shared);
        self.deck_side(&mut frame.canvas, plan, set, shared);
        self.stock_side(&mut frame.canvas, plan, shared);
    }

    fn top_bar(
        &mut self,
        canvas: &mut Canvas<'_>,
        mut bar: Rect,
        set: &CardSet,
        shared: &mut Shared,
    ) {
        let (unit, deck) = (shared.unit(), self.draft.work.deck.clone());
        let back = bar.cut_left(14 * unit);
        let [save, skills, view] = [28, 40, 27].map(|w| bar.cut_right(w * unit));
        let (summary, energy) = (bar.cut_right(bar.w * 2 / 5), bar.cut_right(50 * unit));
        if shared.ui.button(canvas, back, "{:left}") {
            self.leaving = self.may_leave();
        }
        shared.ui.tooltip("Back to the decks (Esc)");
        let name = escape(self.name())
            + if self.draft.is_changed() {
                "{gold}*"
            } else {
                ""
            };
        if shared
            .ui
            .button(canvas, bar, Label::new(&name).shortcut(Key::F(2)))
        {
            self.popup = Some(Popup::Rename(self.name().into()));
        }
        shared.ui.tooltip("Rename, or copy the deckstring (F2)");

        let base = deck
            .energy()
            .and_then(|place| Some((place, set.energies().get(place)?)));
        let label = base.map_or("Energy".into(), |(_, name)| format!("    {}", escape(name)));
        if shared.ui.button(
            canvas,
            energy,
            Label::new(&label).enabled(!set.energies().is_empty()),
        ) {
            self.popup = Some(Popup::Energy(0));
        }
        shared.ui.tooltip("The energy that your base makes");
        if let Some((place, _)) = base {
            let icon = Rect::at(energy.corner() + (4 * unit, 2 * unit), (7 * unit, 7 * unit));
            canvas.fill(icon.inset(-unit), Color::INK);
            canvas.draw_stretched(&shared.bench().faces.energy_icon(place), icon);
        }

        let kinds: Vec<String> = deck.count_by_kind(set).iter().map(u32::to_string).collect();
        let parts = if (2..=3).contains(&kinds.len()) {
            format!(": {}", kinds.join("/"))
        } else {
            String::new()
        };
        let text = format!(
            "{{:{}}} {}{parts}",
            if deck.faults(set).is_empty() {
                "check"
            } else {
                "warning"
            },
            deck.size()
        );
        if shared
            .ui
            .button(canvas, summary, Label::new(&text).shortcut(Key::Char('c')))
        {
            self.popup = Some(Popup::Contents(ListState::default()));
        }
        shared.ui.tooltip(&format!(
            "Cards{}. Press for the cost curve and what is illegal (C)",
            if parts.is_empty() {
                String::new()
            } else {
                format!(": {}", set.kinds().join("/"))
            }
        ));
        if shared
            .ui
            .button(canvas, view, Label::new("View").shortcut(Key::Char('v')))
        {
            self.popup = Some(Popup::View);
        }
        let other = if self.skills {
            "Cards".into()
        } else {
            format!("Skills {}", deck.skills().len())
        };
        let has_skills = !set.skills().is_empty() || deck.skills().len() > 0 || self.skills;
        if shared.ui.button(
            canvas,
            skills,
            Label::new(&other)
                .enabled(has_skills)
                .shortcut(Key::Char('k')),
        ) {
            self.skills = !self.skills;
            self.search.clear();
        }
        let unsaved = self.draft.is_changed() || self.draft.stored_as.is_none();
        if shared.ui.button(
            canvas,
            save,
            Label::new("Save").enabled(unsaved).shortcut(Key::Ctrl('s')),
        ) {
            self.popup = self.save(false, false, shared);
        }
    }

    fn middle_bar(&mut self, canvas: &mut Canvas<'_>, plan: &Plan, shared: &mut Shared) {
        let (unit, mut bar) = (shared.unit(), plan.middle_bar);
        if shared.ui.text_field(
            canvas,
            bar.cut_right(92 * unit),
            Label::new("{:search} Search").shortcut(Key::Ctrl('f')),
            &mut self.search,
            200,
        ) {
            shared.ui.take_focus();
        }
        shared
            .ui
            .tooltip("Words, or filters such as kind:ship cost<=3 (Ctrl+F)");
        let theme = shared.ui.theme();
        let line = match (
            self.table
                .hovered()
                .map(|(tile, _)| tile)
                .or(self.table.carried()),
            &self.search_error,
        ) {
            (Some(tile), _) => one_line(&tile.card),
            (None, Some(error)) => format!("{{rose}}{}", escape(error)),
            (None, None) => "{mist}Click or drag to move. Right-click to read a card.".into(),
        };
        canvas.text_in(&line, bar.inset_xy(2 * unit, 0), theme.rich());
        let empty = [
            if self.skills {
                "No skills yet"
            } else {
                "The deck is empty. Add cards from below."
            },
            "Nothing matches the search",
        ];
        for ((_, grid), text) in self
            .panels
            .iter()
            .zip(plan.grids)
            .zip(empty)
            .filter(|((panel, _), _)| panel.tiles.is_empty())
        {
            canvas.text_in(text, grid, theme.style().color(theme.faint).centered());
        }
    }

    fn deck_side(
        &mut self,
        canvas: &mut Canvas<'_>,
        plan: &Plan,
        set: &CardSet,
        shared: &mut Shared,
    ) {
        let mut side = plan.sides[0].inset(2 * shared.unit());
        self.scroller(canvas, &mut side, 0, shared);
        let undo = Label::new("Undo")
            .enabled(self.draft.can_undo())
            .shortcut(Key::Ctrl('z'));
        match shared.buttons(
            canvas,
            &mut side,
            &[
                undo,
                Label::new("Redo")
                    .enabled(self.draft.can_redo())
                    .shortcut(Key::Ctrl('y')),
            ],
        ) {
            Some(0) => self.draft.undo(),
            Some(_) => self.draft.redo(),
            None => {}
        }
        let sample = Label::new("Sample hand")
            .enabled(self.draft.work.deck.size() > 0)
            .shortcut(Key::Char('h'));
        if shared.buttons(canvas, &mut side, &[sample]).is_some() {
            self.popup = Some(Popup::Sample(Box::new(Sample::new(
                &self.draft.work.deck,
                canvas.rect(),
                shared,
            ))));
        }
        cost_curve(canvas, side, &self.draft.work.deck, set, shared.ui.theme());
    }

    fn stock_side(&mut self, canvas: &mut Canvas<'_>, plan: &Plan, shared: &mut Shared) {
        let (unit, mut side) = (shared.unit(), plan.sides[1].inset(2 * shared.unit()));
        self.scroller(canvas, &mut side, 1, shared);
        let (stock, mut first) = (&self.panels[1], 0);
        let blocks = || stock.tiles.chunk_by(|a, b| a.card.kind == b.card.kind);
        let rows = side.h / (12 * unit);
        let columns = if blocks().count() as i32 > rows { 2 } else { 1 };
        for (block, i) in blocks().zip(0..rows * columns) {
            let kind = if block[0].card.kind.is_empty() {
                "Other"
            } else {
                &block[0].card.kind
            };
            if shared.ui.button(
                canvas,
                Rect::new(
                    side.x + i / rows * side.w / columns,
                    side.y + i % rows * 12 * unit,
                    side.w / columns,
                    12 * unit,
                ),
                &escape(kind),
            ) {
                self.table
                    .scroll_to(self.zones[1], stock.blocks.column_of(first) as usize);
            }
            first += block.len();
        }
    }

    /// Two arrows, under a line that shows how far a panel is scrolled.
    fn scroller(
        &mut self,
        canvas: &mut Canvas<'_>,
        side: &mut Rect,
        panel: usize,
        shared: &mut Shared,
    ) {
        let (zone, blocks, unit) = (self.zones[panel], &self.panels[panel].blocks, shared.unit());
        let (scroll, page, length) = (
            self.table.scroll_of(zone) as i32,
            blocks.columns,
            blocks.length().max(blocks.columns),
        );
        let arrows = [
            Label::new("{:left}").enabled(scroll > 0),
            Label::new("{:right}").enabled(scroll + page < length),
        ];
        if let Some(arrow) = shared.buttons(canvas, side, &arrows) {
            self.table
                .scroll_to(zone, (scroll + [-page, page][arrow]).max(0) as usize);
        }
        let track = Rect::new(side.x, side.bottom() + unit, side.w, unit);
        let part =
            |columns: i32| (i64::from(track.w) * i64::from(columns) / i64::from(length)) as i32;
        canvas.fill(track, Color::INK);
        canvas.fill(
            Rect {
                x: track.x + part(scroll),
                w: part(page).max(2 * unit),
                ..track
            }
            .kept_within(track),
            Color::MIST,
        );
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

/// A bar for each cost from 0 to 7 and more.
pub fn cost_curve(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    deck: &Deck,
    set: &CardSet,
    theme: &Theme,
) {
    if set.cards().iter().all(|card| card.cost.is_none()) {
        return;
    }
    let mut counts = [0; 8];
    for (cost, copies) in deck
        .cards()
        .filter_map(|(id, copies)| Some((set.card(id)?.cost.as_ref()?.number()?, copies)))
    {
        counts[cost.clamp(0, 7) as usize] += copies as i32;
    }
    let (unit, most, step) = (
        theme.scale,
        counts.into_iter().fold(6, i32::max),
        area.w / 8,
    );
    for (count, label) in counts
        .into_iter()
        .zip(["0", "1", "2", "3", "4", "5", "6", "+"])
    {
        let mut column = area.cut_left(step);
        canvas.text_in(
            label,
            column.cut_bottom(7 * unit),
            theme.style().color(theme.faint).centered(),
        );
        let mut well = Rect {
            w: step - unit,
            ..column
        };
        canvas.fill(well, Color::INK);
        let bar = well.cut_bottom((well.h * count + most - 1) / most);
        canvas.fill(bar, Color::SKY);
        if count > 0 && step >= 11 * unit {
            canvas.text(
                &count.to_string(),
                (bar.center().x, bar.bottom() - 7 * unit),
                theme.style().outline(Color::INK).centered(),
            );
        }
    }
}

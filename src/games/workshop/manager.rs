//! The deck manager: the stored decks, and the set's starter decks after them.

use super::{Shared, draft::Draft, import::Naming};
use crate::{
    deck::{Deck, FaceStyle, NameSize, Starter, StoredDeck},
    input::InputEvent,
    prelude::*,
    text::{Align, escape},
    ui::ListState,
};

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Latest,
    Name,
    Energy,
    Cards,
    Legal,
}

const SORTS: [(Sort, &str); 5] = [
    (Sort::Latest, "Latest"),
    (Sort::Name, "Name"),
    (Sort::Energy, "Energy"),
    (Sort::Cards, "Cards"),
    (Sort::Legal, "Legal"),
];

/// What the player left the manager for.
pub enum Choice {
    Edit(Draft),
    Play(Deck),
    Close,
}

pub struct Entry {
    pub name: String,
    pub deck: Deck,
    pub fault: Option<String>,
    /// `None` for a starter deck.
    pub stored: Option<StoredDeck>,
}

pub struct Manager {
    pub(super) entries: Vec<Entry>,
    pub(super) list: ListState,
    sort: Sort,
    /// Each deleted deck, with the set that it was of.
    pub(super) deleted: Vec<(usize, String, Deck)>,
    pub(super) naming: Option<Naming>,
}

impl Manager {
    pub fn new(shared: &mut Shared) -> Self {
        let mut manager = Self {
            entries: Vec::new(),
            list: ListState::default(),
            sort: Sort::Latest,
            deleted: Vec::new(),
            naming: None,
        };
        manager.reload(shared, None);
        manager
    }

    /// Reads the decks again, and selects the one named `select`.
    pub fn reload(&mut self, shared: &mut Shared, select: Option<&str>) {
        let (listed, set) = (
            shared.bench().shelf.list(),
            shared.bench().shelf.set().clone(),
        );
        let stored: Vec<StoredDeck> = shared
            .report(listed)
            .into_iter()
            .flatten()
            .filter_map(|deck| shared.report(deck))
            .collect();
        let stored = stored.into_iter().map(|own| Entry {
            name: own.name.clone(),
            deck: own.deck.clone(),
            fault: own.fault_messages(&set).into_iter().next(),
            stored: Some(own),
        });
        let starter = |Starter { name, deck }: &Starter| Entry {
            name: name.clone(),
            deck: deck.clone(),
            fault: deck.faults(&set).first().map(ToString::to_string),
            stored: None,
        };
        self.entries = stored.chain(set.starters().iter().map(starter)).collect();
        self.entries.sort_by_cached_key(|entry| {
            let first = match self.sort {
                Sort::Latest => return None,
                Sort::Name => 0,
                Sort::Energy => entry.deck.energy().map_or(0, |energy| energy + 1),
                Sort::Cards => entry.deck.size() as usize,
                Sort::Legal => entry.fault.is_some().into(),
            };
            Some((first, entry.name.to_lowercase()))
        });
        if let Some(row) = self
            .entries
            .iter()
            .position(|entry| entry.stored.is_some() && Some(entry.name.as_str()) == select)
        {
            self.list.select(row);
        }
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Choice> {
        // A list has many lines and a field only one, so a paste is read before the widgets get it.
        let pasted = frame.input.events().iter().find_map(|event| {
            if let InputEvent::Paste(text) = event {
                Some(text)
            } else {
                None
            }
        });
        let imported = pasted.is_some_and(|text| Naming::paste(&mut self.naming, text, shared));
        let nothing = Input::new();
        shared
            .ui
            .begin(if imported { &nothing } else { frame.input }, frame.dt);
        shared.ui.modal("manager");
        let mut choice = shared.ui.is_dismissed().then_some(Choice::Close);
        let unit = shared.unit();
        frame.canvas.clear(Color::NIGHT);
        let mut area = frame.canvas.rect().inset(4 * unit);
        self.heading(&mut frame.canvas, area.cut_top(13 * unit), shared);
        area.cut_top(3 * unit);

        let buttons = area.cut_bottom(32 * unit);
        let preview = area.cut_bottom(44 * unit);
        if let Some(row) = self.table(&mut frame.canvas, area, shared) {
            choice = self.edit(row, shared);
        }
        self.preview(&mut frame.canvas, preview, shared);
        choice = self.commands(frame, buttons, shared).or(choice);

        if let Some(naming) = self.naming.take() {
            match naming.frame(frame, shared) {
                Ok(naming) => self.naming = Some(naming),
                Err(saved) => self.reload(shared, saved.as_deref()),
            }
        }
        shared.ui.end(&mut frame.canvas);
        choice
    }

    fn heading(&mut self, canvas: &mut Canvas<'_>, mut row: Rect, shared: &mut Shared) {
        let unit = shared.unit();
        let mut changed = shared.ui.choice(
            canvas,
            row.cut_right(80 * unit),
            "Sort",
            &SORTS,
            &mut self.sort,
        );
        row.cut_right(3 * unit);
        let names: Vec<(usize, String)> = shared
            .benches
            .iter()
            .map(|bench| escape(bench.faces.set().name()))
            .enumerate()
            .collect();
        if names.len() > 1
            && shared.ui.choice(
                canvas,
                row.cut_right(92 * unit),
                "Set",
                &names,
                &mut shared.current,
            )
        {
            changed = true;
        }
        let theme = shared.ui.theme();
        let title = if names.len() > 1 {
            "Decks".into()
        } else {
            format!("{} decks", shared.bench().faces.set().name())
        };
        canvas.text_in(
            if title == " decks" { "Decks" } else { &title },
            row,
            Style::new(&theme.title_font)
                .color(theme.accent)
                .shadow(Color::INK),
        );
        if changed {
            self.reload(shared, None);
        }
    }

    fn table(
        &mut self,
        canvas: &mut Canvas<'_>,
        mut area: Rect,
        shared: &mut Shared,
    ) -> Option<usize> {
        let (theme, faces, unit) = (
            shared.ui.theme().clone(),
            shared.bench().faces.clone(),
            shared.unit(),
        );
        let left = area.x + 5 * unit;
        let width = area.w - 18 * unit;
        let cells = |row: Rect| {
            let mut row = Rect {
                x: left,
                w: width,
                ..row
            };
            let [legal, skills, cards, energy] = [30, 30, 30, 56].map(|w| row.cut_right(w * unit));
            [row, energy, cards, skills, legal]
        };
        let aligns = [
            Align::Left,
            Align::Left,
            Align::Right,
            Align::Right,
            Align::Right,
        ];
        for ((text, cell), align) in ["Name", "Energy", "Cards", "Skills", "Legal"]
            .into_iter()
            .zip(cells(area.cut_top(11 * unit).offset((0, -unit))))
            .zip(aligns)
        {
            canvas.text_in(text, cell, theme.style().color(theme.faint).align(align));
        }
        let entered = shared.ui.list(
            canvas,
            area,
            &mut self.list,
            self.entries.len(),
            |canvas, i, row| {
                let (
                    Entry {
                        name,
                        deck,
                        fault,
                        stored,
                    },
                    mut cells,
                ) = (&self.entries[i], cells(row));
                let energy = deck
                    .energy()
                    .and_then(|place| Some((place, faces.set().energies().get(place)?)));
                if let Some((place, _)) = energy {
                    let icon = Rect::around(
                        cells[1].cut_left(9 * unit).center() - (unit, 0),
                        (7 * unit, 7 * unit),
                    );
                    canvas.draw_stretched(&faces.energy_icon(place), icon);
                }
                let texts = [
                    escape(name)
                        + if stored.is_none() {
                            " {mist}starter"
                        } else {
                            ""
                        },
                    energy.map_or("-".into(), |(_, name)| escape(name)),
                    deck.size().to_string(),
                    deck.skills().len().to_string(),
                    if fault.is_none() {
                        "{:check}"
                    } else {
                        "{:warning}"
                    }
                    .into(),
                ];
                texts
                    .iter()
                    .zip(cells)
                    .zip(aligns)
                    .for_each(|((text, cell), align)| {
                        canvas.text_in(text, cell, theme.rich().align(align))
                    });
            },
        );
        shared.ui.focus_by_default();
        if self.entries.is_empty() {
            canvas.text_in(
                "No decks yet. Press New, or paste a deck with Ctrl+V.",
                area,
                theme.style().color(theme.faint).centered(),
            );
        }
        entered
    }

    fn preview(&self, canvas: &mut Canvas<'_>, mut area: Rect, shared: &Shared) {
        let Some(entry) = self.entries.get(self.list.selected()) else {
            return;
        };
        let (theme, faces, unit) = (shared.ui.theme(), &shared.bench().faces, shared.unit());
        let (words, color) = entry
            .fault
            .clone()
            .map_or((entry.deck.to_code(faces.set()), theme.faint), |fault| {
                (fault, Color::ROSE)
            });
        let font = if entry.fault.is_some() {
            &theme.font
        } else {
            &theme.title_font
        };
        let style = Style::new(font).or_smaller(theme.style(), &words, area.w);
        canvas.text_in(&words, area.cut_top(13 * unit), style.color(color));
        let mut style = FaceStyle::TILE;
        (style.name, style.cost, style.stats) = (NameSize::Hidden, false, false);
        let size = Size::new(23 * unit, 30 * unit);
        let (distinct, room) = (
            entry.deck.cards().count(),
            (area.w / (size.w + unit)) as usize,
        );
        let shown = if distinct > room {
            room.saturating_sub(1)
        } else {
            distinct
        };
        for (card, copies) in entry
            .deck
            .cards()
            .filter_map(|(id, copies)| Some((faces.set().card(id)?, copies)))
            .take(shown)
        {
            let tile = Rect::at(area.cut_left(size.w + unit).corner(), size);
            canvas.draw(&faces.face(card, size, style), tile.corner());
            canvas.text(
                &format!("×{copies}"),
                (tile.right() - 2 * unit, tile.bottom() - 7 * unit),
                theme.style().outline(Color::INK).align(Align::Right),
            );
        }
        if shown < distinct {
            canvas.text_in(
                &format!("+{}", distinct - shown),
                area,
                theme.style().color(theme.faint).centered(),
            );
        }
    }

    pub(super) fn edit(&self, row: usize, shared: &mut Shared) -> Option<Choice> {
        let entry = self.entries.get(row)?;
        let free = shared.bench().shelf.free_name(&entry.name);
        Some(Choice::Edit(entry.stored.as_ref().map_or(
            Draft::unsaved(&shared.report(free)?, entry.deck.clone()),
            Draft::stored,
        )))
    }
}

//! The manager's list: which decks it has, in what order, and how each is drawn.

use crate::{
    deck::{Deck, FaceStyle, Faces, NameSize, Shelf, ShelfError, StoredDeck},
    games::workshop::{
        draft::Draft,
        shared::{Stage, report},
        unpaid::unpaid,
    },
    prelude::*,
    text::{Align, escape},
    ui::{ListState, Theme},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sort {
    #[default]
    Latest,
    Name,
    Energy,
    Cards,
    Legal,
}

pub const SORTS: [(Sort, &str); 5] = [
    (Sort::Latest, "Latest"),
    (Sort::Name, "Name"),
    (Sort::Energy, "Energy"),
    (Sort::Cards, "Cards"),
    (Sort::Legal, "Legal"),
];

#[derive(Clone)]
pub enum Origin {
    Stored(StoredDeck),
    /// Work that a crash or another window has left open.
    Unsaved(Box<Draft>),
    Starter,
    /// A stored deck that cannot be read. It can only be deleted.
    Unreadable,
}

#[derive(Clone, PartialEq)]
pub enum Verdict {
    Sound,
    /// Legal, with cards that nothing pays for.
    Unpaid(String),
    Illegal(String),
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub deck: Deck,
    pub origin: Origin,
    pub verdict: Verdict,
}

impl Entry {
    fn new(name: &str, deck: &Deck, origin: Origin, faces: &Faces) -> Self {
        let set = faces.set();
        let fault = match &origin {
            Origin::Stored(stored) => stored.fault_messages(set).into_iter().next(),
            _ => deck.faults(set).first().map(ToString::to_string),
        };
        let verdict = fault
            .map(Verdict::Illegal)
            .or_else(|| unpaid(deck, set).into_iter().next().map(Verdict::Unpaid));
        Self {
            name: name.into(),
            deck: deck.clone(),
            origin,
            verdict: verdict.unwrap_or(Verdict::Sound),
        }
    }

    pub fn stored(&self) -> Option<&StoredDeck> {
        match &self.origin {
            Origin::Stored(stored) => Some(stored),
            _ => None,
        }
    }

    pub fn remove_from(&self, shelf: &Shelf) -> Result<(), ShelfError> {
        match self.stored() {
            Some(stored) => shelf.remove(stored),
            None => shelf.remove_unreadable(&self.name),
        }
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.origin, Origin::Unreadable)
    }

    /// Whether the two are the same row, though its deck may have changed.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.origin, &other.origin) {
            (Origin::Unsaved(own), Origin::Unsaved(other)) => own.is_same(other),
            (Origin::Stored(_), Origin::Stored(_))
            | (Origin::Starter, Origin::Starter)
            | (Origin::Unreadable, Origin::Unreadable) => self.name == other.name,
            _ => false,
        }
    }
}

const HEADINGS: [(&str, Align); 5] = [
    ("Name", Align::Left),
    ("Energy", Align::Left),
    ("Cards", Align::Right),
    ("Skills", Align::Right),
    ("Legal", Align::Right),
];

#[derive(Default)]
pub struct Entries {
    pub sort: Sort,
    rows: Vec<Entry>,
    list: ListState,
}

impl Entries {
    pub fn selected(&self) -> Option<&Entry> {
        self.rows.get(self.list.selected())
    }

    /// Reads the decks again. The stored one named `select` is selected, or else the same as before.
    pub fn reload(&mut self, stage: &mut Stage, select: Option<&str>) {
        let shelf = stage.state.shelf();
        let faces = stage.state.bench().faces.clone();
        let before = self.selected().cloned();
        self.rows.clear();
        for draft in Draft::left_open(&shelf) {
            let origin = Origin::Unsaved(Box::new(draft.clone()));
            self.rows.push(Entry::new(
                &draft.work.name,
                &draft.work.deck,
                origin,
                &faces,
            ));
        }
        for stored in report(stage, "The decks cannot be read", shelf.list()).unwrap_or_default() {
            match stored {
                Ok(own) => {
                    let origin = Origin::Stored(own.clone());
                    self.rows
                        .push(Entry::new(&own.name, &own.deck, origin, &faces));
                }
                Err(ShelfError::Unreadable(name, why)) => self.rows.push(Entry {
                    name,
                    deck: Deck::new(),
                    origin: Origin::Unreadable,
                    verdict: Verdict::Illegal(format!("It cannot be read: {why}")),
                }),
                Err(error) => stage.notify(format!("A deck cannot be read. {error}")),
            }
        }
        for starter in faces.set().starters() {
            self.rows.push(Entry::new(
                &starter.name,
                &starter.deck,
                Origin::Starter,
                &faces,
            ));
        }
        self.put_in_order();
        let is_named = |entry: &Entry| entry.stored().is_some() && Some(&*entry.name) == select;
        let named = self.rows.iter().position(is_named);
        let same = before.and_then(|before| self.rows.iter().position(|row| row.is_same(&before)));
        if let Some(row) = named.or(same) {
            self.list.select(row);
        }
    }

    fn put_in_order(&mut self) {
        if self.sort != Sort::Latest {
            self.rows
                .sort_by_cached_key(|entry| entry.name.to_lowercase());
        }
        match self.sort {
            Sort::Latest | Sort::Name => {}
            Sort::Energy => self.rows.sort_by_key(|entry| entry.deck.energy()),
            Sort::Cards => self.rows.sort_by_key(|entry| entry.deck.size()),
            Sort::Legal => self.rows.sort_by_key(|entry| match entry.verdict {
                Verdict::Sound => 0,
                Verdict::Unpaid(_) => 1,
                Verdict::Illegal(_) => 2,
            }),
        }
    }

    /// Draws the table, and returns whether the selected deck was opened.
    pub fn frame(&mut self, canvas: &mut Canvas<'_>, mut area: Rect, stage: &mut Stage) -> bool {
        let theme = stage.ui.theme().clone();
        let faces = stage.state.bench().faces.clone();
        let unit = theme.scale;
        let cells = move |row: Rect| {
            let mut row = Rect::new(area.x + 5 * unit, row.y, area.w - 18 * unit, row.h);
            let [legal, skills, cards, energy] = [30, 30, 30, 56].map(|w| row.cut_right(w * unit));
            [row, energy, cards, skills, legal]
        };
        let heading = area.cut_top(11 * unit).offset((0, -unit));
        for ((text, align), cell) in HEADINGS.into_iter().zip(cells(heading)) {
            canvas.text_in(text, cell, theme.style().color(theme.faint).align(align));
        }
        let paint = |canvas: &mut Canvas<'_>, i: usize, row| {
            draw_row(canvas, &self.rows[i], cells(row), &faces, &theme)
        };
        let opened = stage
            .ui
            .list(canvas, area, &mut self.list, self.rows.len(), paint);
        stage.ui.focus_by_default();
        if self.rows.is_empty() {
            let style = theme.style().color(theme.faint).centered();
            canvas.text_in("No decks yet. Press New, or Import.", area, style);
        }
        opened.is_some()
    }

    /// Draws the selected deck's code, or what is wrong with it, over its cards.
    pub fn preview(&self, canvas: &mut Canvas<'_>, mut area: Rect, stage: &Stage) {
        let Some(Entry { deck, verdict, .. }) = self.selected() else {
            return;
        };
        let theme = stage.ui.theme();
        let faces = &stage.state.bench().faces;
        let unit = theme.scale;
        let (words, font, color) = match verdict {
            Verdict::Sound => (deck.to_code(faces.set()), &theme.title_font, theme.faint),
            Verdict::Unpaid(why) => (why.clone(), &theme.font, Color::GOLD),
            Verdict::Illegal(why) => (why.clone(), &theme.font, Color::ROSE),
        };
        let style = Style::new(font).or_smaller(theme.style(), &words, area.w);
        canvas.text_in(&words, area.cut_top(13 * unit), style.color(color));

        let mut bare = FaceStyle::TILE;
        (bare.name, bare.cost, bare.stats) = (NameSize::Hidden, false, false);
        let size = Size::new(23 * unit, 30 * unit);
        let distinct = deck.cards().count();
        let room = (area.w / (size.w + unit)) as usize;
        let shown = if distinct > room {
            room.saturating_sub(1)
        } else {
            distinct
        };
        let cards = deck
            .cards()
            .filter_map(|(id, copies)| Some((faces.set().card(id)?, copies)));
        for (card, copies) in cards.take(shown) {
            let tile = Rect::at(area.cut_left(size.w + unit).corner(), size);
            canvas.draw(&faces.face(card, size, bare), tile.corner());
            canvas.text(
                &format!("×{copies}"),
                (tile.right() - 2 * unit, tile.bottom() - 7 * unit),
                theme.style().outline(Color::INK).align(Align::Right),
            );
        }
        if shown < distinct {
            let style = theme.style().color(theme.faint).centered();
            canvas.text_in(&format!("+{}", distinct - shown), area, style);
        }
    }
}

fn draw_row(
    canvas: &mut Canvas<'_>,
    entry: &Entry,
    mut cells: [Rect; 5],
    faces: &Faces,
    theme: &Theme,
) {
    let unit = theme.scale;
    let deck = &entry.deck;
    let energies = faces.set().energies();
    let energy = deck.energy().filter(|&place| place < energies.len());
    if let Some(place) = energy {
        let center = cells[1].cut_left(9 * unit).center() - (unit, 0);
        canvas.draw_stretched(
            &faces.energy_icon(place),
            Rect::around(center, (7 * unit, 7 * unit)),
        );
    }
    let origin = match entry.origin {
        Origin::Stored(_) => "",
        Origin::Unsaved(_) => " {gold}unsaved",
        Origin::Starter => " {mist}starter",
        Origin::Unreadable => " {rose}unreadable",
    };
    let verdict = if entry.verdict == Verdict::Sound {
        "{:check}"
    } else {
        "{:warning}"
    };
    let room = cells[0].w - theme.rich().width(origin) - unit;
    let texts = [
        escape(&shortened(&entry.name, theme, room)) + origin,
        energy.map_or("-".into(), |place| escape(&energies[place])),
        deck.size().to_string(),
        deck.skills().len().to_string(),
        verdict.into(),
    ];
    for ((text, cell), (_, align)) in texts.iter().zip(cells).zip(HEADINGS) {
        canvas.text_in(text, cell, theme.rich().align(align));
    }
}

/// `name`, with its middle left out if it is wider than `room`. Copies differ at the end.
fn shortened(name: &str, theme: &Theme, room: i32) -> String {
    const KEPT_AT_END: usize = 8;
    let fits = |text: &str| theme.style().width(text) <= room;
    let letters: Vec<char> = name.chars().collect();
    let (start, end) = letters.split_at(letters.len().saturating_sub(KEPT_AT_END));
    let with_start = |length| String::from_iter(start[..length].iter().chain(&['…']).chain(end));
    let mut candidates = [name.to_owned()]
        .into_iter()
        .chain((1..start.len()).rev().map(with_start));
    candidates.find(|text| fits(text)).unwrap_or(name.into())
}

//! The two panels of tiles on a table, kept in step with the deck, the view and the search.

use super::{
    mode::Mode,
    panels::{DECK, Panel, Plan, STOCK, Tile, TileArt, catalogue, panels},
};
use crate::{
    deck::{CardDef, CardId, Deck, FaceStyle, Faces, Query},
    effects::{Clock, Mix},
    games::workshop::view::View,
    gfx::Effects,
    prelude::*,
    table::{Art, Touch},
};
use std::{cell::Cell, rc::Rc, time::Duration};

/// How many pixels of new faces a frame may make.
const PIXELS_A_FRAME: usize = 70_000;
const FLIGHT: Duration = Duration::from_millis(160);

/// Everything that the panels follow from.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub deck: Deck,
    pub view: View,
    pub mode: Mode,
    pub search: String,
    pub plan: Plan,
}

/// What the player did to a tile.
pub enum Gesture {
    Read(Rc<CardDef>),
    /// Asked for one copy to go from the panel `from` to the other.
    Move {
        tile: Tile,
        from: usize,
    },
}

/// A copy on its way from a pile to the other panel. The pile itself stays where it is.
struct Flight {
    tile: Tile,
    from: Rect,
    to_panel: usize,
    start: Duration,
}

pub struct Grid {
    faces: Faces,
    table: Table<Tile>,
    zones: [ZoneId; 2],
    panels: [Panel; 2],
    source: Source,
    catalogue: Vec<Rc<CardDef>>,
    art: TileArt,
    /// How many more faces this frame may make.
    allowance: Rc<Cell<i32>>,
    /// The card that was last pointed at, and its panel.
    selected: Option<(CardId, usize)>,
    flight: Option<Flight>,
}

impl Grid {
    pub fn new(faces: &Faces, source: Source) -> Self {
        let allowance = Rc::<Cell<i32>>::default();
        let art = TileArt::new(faces, &source.plan, source.view, allowance.clone());
        let mut table = Table::new(art.clone());
        table.set_touch(Touch::LIFT);
        let catalogue = sorted(faces, &source);
        let mut grid = Self {
            faces: faces.clone(),
            zones: [(); 2].map(|()| table.add(Zone::hand())),
            table,
            panels: laid_out(&catalogue, faces, &source),
            source,
            catalogue,
            art,
            allowance,
            selected: None,
            flight: None,
        };
        grid.show_panels();
        grid.restore_selection();
        grid
    }

    /// Works the panels out again, if anything that they follow from has changed.
    pub fn follow(&mut self, source: Source) {
        if source == self.source {
            return;
        }
        let old = std::mem::replace(&mut self.source, source);
        let new = &self.source;
        let looks_differ = old.view != new.view || old.plan != new.plan;
        let stock_differs = old.mode != new.mode || old.search != new.search;
        if looks_differ {
            self.art = TileArt::new(&self.faces, &new.plan, new.view, self.allowance.clone());
            self.table.set_art(self.art.clone());
        }
        if old.view.sort != new.view.sort || old.mode != new.mode {
            self.catalogue = sorted(&self.faces, new);
        }
        self.panels = laid_out(&self.catalogue, &self.faces, new);
        self.show_panels();
        if stock_differs {
            self.selected = None;
        }
        if looks_differ || stock_differs {
            self.restore_selection();
        } else {
            self.reveal_added(&old.deck);
        }
    }

    fn show_panels(&mut self) {
        for (panel, name) in [(DECK, "deck"), (STOCK, "stock")] {
            let Panel { tiles, blocks } = &self.panels[panel];
            let zone = Zone::new(blocks.clone()).named(name).lift(0);
            self.table.set_zone(self.zones[panel], zone);
            self.table.show(self.zones[panel], tiles);
        }
        self.table.set_looks(|tile, _| {
            if tile.is_spent() {
                Look::DIMMED
            } else {
                Look::PLAIN
            }
        });
    }

    /// Puts the cursor back on the card that it was on, or else at the start of the stock.
    fn restore_selection(&mut self) {
        self.table.scroll_to(self.zones[STOCK], 0);
        let selected = self.selected.and_then(|(id, panel)| {
            self.panels[panel]
                .tiles
                .iter()
                .find(|tile| tile.card.id == id)
        });
        if let Some(tile) = selected.or(self.panels[STOCK].tiles.first()) {
            self.table.point_at(tile);
        }
        self.flight = None;
        self.table.skip();
    }

    /// Scrolls the deck to a card that has just gone in.
    fn reveal_added(&mut self, before: &Deck) {
        let Panel { tiles, blocks } = &self.panels[DECK];
        let is_added =
            |tile: &Tile| self.source.deck.copies(tile.card.id) > before.copies(tile.card.id);
        let scroll = self.scroll_of(DECK);
        let column = tiles
            .iter()
            .rposition(is_added)
            .map_or(scroll, |index| blocks.column_of(index));
        self.scroll_to(DECK, scroll.clamp(column + 1 - blocks.columns, column));
    }

    pub fn update(&mut self, frame: &Frame<'_>) -> Option<Gesture> {
        let stock = self.zones[STOCK];
        let may_drop = |drop: &Move<Tile>| drop.to == stock || !drop.card.is_spent();
        let event = frame.update_table(&mut self.table, may_drop);
        let panel_of = |zone| if zone == stock { STOCK } else { DECK };
        if let Some((tile, zone)) = self.table.hovered() {
            self.selected = Some((tile.card.id, panel_of(zone)));
        }
        match event? {
            Event::Inspected { card, .. } => Some(Gesture::Read(card.card)),
            Event::Clicked { card, zone, .. } => Some(Gesture::Move {
                tile: card,
                from: panel_of(zone),
            }),
            Event::Dropped(drop) | Event::Refused(drop) => Some(Gesture::Move {
                tile: drop.card,
                from: panel_of(drop.from),
            }),
            _ => None,
        }
    }

    /// Shows that a copy has left `tile`. A single flies across of itself.
    pub fn show_move(&mut self, tile: &Tile, from: usize, clock: &Clock) {
        let Some(place) = self.table.place_of(tile).filter(|_| tile.is_pile()) else {
            return;
        };
        // A pile that was dragged is back in its place at once.
        self.table.skip();
        self.flight = (!clock.is_motion_reduced()).then(|| Flight {
            tile: tile.clone(),
            from: place.rect,
            to_panel: if from == DECK { STOCK } else { DECK },
            start: clock.now(),
        });
    }

    pub fn shake(&mut self, tile: &Tile) {
        self.table.shake(tile);
    }

    pub fn panel(&self, panel: usize) -> &Panel {
        &self.panels[panel]
    }

    pub fn scroll_of(&self, panel: usize) -> i32 {
        self.table.scroll_of(self.zones[panel]) as i32
    }

    pub fn scroll_to(&mut self, panel: usize, column: i32) {
        self.table
            .scroll_to(self.zones[panel], column.max(0) as usize);
    }

    /// The card that is pointed at or carried.
    pub fn pointed_at(&self) -> Option<&CardDef> {
        let hovered = self.table.hovered().map(|(tile, _)| tile);
        hovered.or(self.table.carried()).map(|tile| &*tile.card)
    }

    pub fn is_carrying(&self) -> bool {
        self.table.carried().is_some()
    }

    /// Draws what lies beneath the tiles.
    pub fn draw_panels(&self, canvas: &mut Canvas<'_>) {
        for panel in [DECK, STOCK] {
            let Panel { tiles, blocks } = &self.panels[panel];
            let scroll = self.table.scroll_of(self.zones[panel]);
            canvas.fill(self.source.plan.grids[panel], Color::INK);
            // One copy is carried, and the rest of its stack stays behind.
            if let Some(carried) = self.table.carried().filter(|tile| tile.is_stack())
                && let Some(index) = tiles.iter().position(|tile| tile.key() == carried.key())
            {
                let place = blocks.place_of(index, scroll);
                if !place.hidden {
                    let face = self
                        .faces
                        .face(&carried.card, place.rect.size(), FaceStyle::TILE);
                    canvas.draw_with(&face, place.rect.corner(), Effects::NONE.alpha(120));
                }
            }
            let starts = (1..tiles.len()).filter(|&i| tiles[i].card.kind != tiles[i - 1].card.kind);
            for edge in starts.filter_map(|i| blocks.edge(blocks.column_of(i), scroll)) {
                canvas.fill(edge, Color::CREAM);
            }
        }
    }

    pub fn draw_tiles(&mut self, frame: &mut Frame<'_>) {
        let size = self.art.card_size();
        self.allowance
            .set((PIXELS_A_FRAME / size.area().max(2000)).max(1) as i32);
        frame.draw_table(&mut self.table);
        if let Some(flight) = &self.flight {
            let progress = frame.clock.progress(flight.start, FLIGHT);
            match self.landing_of(flight).filter(|_| progress < 1.0) {
                Some(landing) => {
                    let corner = flight.from.corner().mix(landing, progress);
                    frame
                        .canvas
                        .draw(&self.art.face(&flight.tile, size), corner);
                }
                None => self.flight = None,
            }
        }
        frame.keep_pace(Pace::busy_if(self.allowance.get() < 0));
    }

    /// Where a flying copy is going, unless the search has left it nowhere.
    fn landing_of(&self, flight: &Flight) -> Option<Point> {
        let Panel { tiles, blocks } = &self.panels[flight.to_panel];
        let index = tiles
            .iter()
            .rposition(|tile| tile.card.id == flight.tile.card.id)?;
        let to = blocks.place_of(index, self.table.scroll_of(self.zones[flight.to_panel]));
        Some(to.rect.corner())
    }
}

fn sorted(faces: &Faces, source: &Source) -> Vec<Rc<CardDef>> {
    catalogue(
        faces.set(),
        &source.deck,
        source.mode == Mode::Skills,
        source.view.sort,
    )
}

fn laid_out(catalogue: &[Rc<CardDef>], faces: &Faces, source: &Source) -> [Panel; 2] {
    let query = source.search.parse::<Query>().unwrap_or_default();
    let held = |card: &CardDef| source.mode.held(card, &source.deck, faces.set());
    panels(catalogue, held, &query, &source.plan, source.view)
}

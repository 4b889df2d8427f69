//! The editor: the deck above the stock, and moving cards or skills between them.

use super::{
    Shared,
    draft::{Draft, Work},
    panels::{Panel, Plan, Tile, TileArt, catalogue, panels},
    popups::Popup,
    view::View,
};
use crate::{
    deck::{CardDef, CardSet, FaceStyle, Faces, Query, SkillId},
    gfx::Effects,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

/// How many pixels of new faces a frame may make.
const PIXELS_A_FRAME: usize = 70_000;

/// Everything that the panels follow from.
#[derive(Clone, PartialEq)]
struct Source {
    work: Work,
    view: View,
    skills: bool,
    search: String,
    canvas: Rect,
}

pub struct Editor {
    pub(super) draft: Draft,
    pub(super) view: View,
    /// Whether it is editing skills rather than cards.
    pub(super) skills: bool,
    pub(super) search: String,
    pub(super) search_error: Option<String>,
    pub(super) popup: Option<Popup>,
    pub(super) table: Table<Tile>,
    pub(super) zones: [ZoneId; 2],
    pub(super) panels: Vec<Panel>,
    pub(super) leaving: bool,
    catalogue: Vec<Rc<CardDef>>,
    built: Option<Source>,
    allowance: Rc<Cell<i32>>,
}

impl Editor {
    pub fn new(draft: Draft, shared: &Shared) -> Self {
        let view = View::load(shared.bench().shelf.store().as_ref());
        let mut table = Table::new(Atlas::new());
        let zones = [(); 2].map(|()| table.add(Zone::hand()));
        let (search, search_error, popup, panels, catalogue, built, allowance) = Default::default();
        Self {
            draft,
            view,
            skills: false,
            search,
            search_error,
            popup,
            table,
            zones,
            panels,
            leaving: false,
            catalogue,
            built,
            allowance,
        }
    }

    pub fn name(&self) -> &str {
        &self.draft.work.name
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.popup, Some(Popup::Leave | Popup::Replace { .. }))
    }

    /// Whether there is nothing to lose. If there is, it asks.
    pub fn may_leave(&mut self) -> bool {
        if self.draft.is_changed() {
            self.popup = Some(Popup::Leave);
        }
        !self.draft.is_changed()
    }

    /// A card's copies in the deck, and how many it may have.
    pub(super) fn held(&self, card: &CardDef, set: &CardSet) -> (u32, Option<u32>) {
        let deck = &self.draft.work.deck;
        match self.skills {
            true => (
                deck.skills().any(|id| id.0 == card.id.0).into(),
                Some(set.skill(SkillId(card.id.0)).is_some().into()),
            ),
            false => (
                deck.copies(card.id),
                set.card(card.id)
                    .map_or(Some(0), |card| set.copies_allowed(card, deck)),
            ),
        }
    }

    /// Why no more of `card` can go in, if none can.
    pub(super) fn obstacle(&self, card: &CardDef, set: &CardSet) -> Option<String> {
        let (copies, allowed) = self.held(card, set);
        let skill_limit = set
            .rules()
            .skills
            .filter(|&most| self.skills && self.draft.work.deck.skills().len() >= most as usize);
        let spent = allowed
            .filter(|&allowed| copies >= allowed)
            .map(|_| format!("No more of {} can go in", card.name));
        spent
            .or(skill_limit.map(|most| format!("Skills are limited to {most}. Take one out first")))
    }

    pub(super) fn add(&mut self, card: &CardDef, set: &CardSet) {
        // The first card that needs an energy suggests the base's.
        let (skills, energy) = (
            self.skills,
            set.faction_of(card).and_then(|faction| faction.energy),
        );
        self.draft.edit(|Work { deck, .. }| {
            _ = if skills {
                deck.add_skill(SkillId(card.id.0))
            } else {
                deck.add(card.id, 1)
            };
            deck.set_energy(deck.energy().or(energy));
        });
    }

    pub(super) fn remove(&mut self, card: &CardDef) {
        let skills = self.skills;
        self.draft.edit(|Work { deck, .. }| {
            if skills {
                deck.remove_skill(SkillId(card.id.0))
            } else {
                deck.remove(card.id, 1)
            }
        });
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Pace {
        let (plan, set) = (
            Plan::new(frame.canvas.rect(), shared.unit()),
            shared.bench().faces.set().clone(),
        );
        self.rebuild(frame.canvas.rect(), &plan, shared);
        let input = shared.ui.begin(frame.input, frame.dt);
        let escapes = input.key_pressed(Key::Escape) && self.table.carried().is_none();
        let stock = self.zones[1];
        match self.table.update(input, frame.dt, |drop| {
            drop.to == stock || !drop.card.is_spent()
        }) {
            Some(Event::Inspected { card, .. }) => {
                self.popup = Some(Popup::Card {
                    card: card.card,
                    turn: 3,
                })
            }
            Some(Event::Clicked { card, zone, .. }) => self.shift(&card, zone, frame, shared),
            Some(Event::Dropped(drop) | Event::Refused(drop)) => {
                self.shift(&drop.card, drop.from, frame, shared)
            }
            _ if escapes && self.skills => self.skills = false,
            _ if escapes => self.leaving = self.may_leave(),
            _ => {}
        }
        self.rebuild(frame.canvas.rect(), &plan, shared);

        frame.canvas.clear(Color::NIGHT);
        self.draw_panels(&mut frame.canvas, &plan, &shared.bench().faces);
        self.toolbars(frame, &plan, &set, shared);
        let tile = self
            .table
            .cards(stock)
            .next()
            .and_then(|tile| self.table.place_of(tile))
            .map_or(0, |place| place.rect.size().area());
        self.allowance
            .set((PIXELS_A_FRAME / tile.max(2000)).max(1) as i32);
        self.table.draw(&mut frame.canvas);
        let moving = self.run_popup(frame, shared);
        shared.ui.end(&mut frame.canvas);
        if self.leaving {
            self.protect(shared);
            return Pace::Quit;
        }
        self.table.pace() | Pace::busy_if(moving || self.allowance.get() < 0)
    }

    /// Moves a tile to the other panel.
    fn shift(&mut self, tile: &Tile, from: ZoneId, frame: &mut Frame<'_>, shared: &mut Shared) {
        let set = shared.bench().faces.set().clone();
        match self.obstacle(&tile.card, &set) {
            _ if from == self.zones[0] => self.remove(&tile.card),
            None => self.add(&tile.card, &set),
            Some(why) => {
                self.table.shake(tile);
                return shared.notify(why);
            }
        }
        frame.play(Sound::play().with_volume(0.3));
    }

    pub(super) fn protect(&self, shared: &mut Shared) {
        let written = self.draft.protect(&shared.bench().shelf);
        shared.report(written);
    }

    /// Works the panels out again, if anything that they follow from has changed.
    fn rebuild(&mut self, canvas: Rect, plan: &Plan, shared: &mut Shared) {
        let now = Source {
            work: self.draft.work.clone(),
            view: self.view,
            skills: self.skills,
            search: self.search.clone(),
            canvas,
        };
        let old = match self.built.replace(now.clone()) {
            Some(old) if old == now => return,
            old => old,
        };
        let (faces, view) = (shared.bench().faces.clone(), self.view);
        let changed = |part: &dyn Fn(&Source) -> bool| old.as_ref().is_none_or(part);
        if old.as_ref().is_some_and(|old| old.work != now.work) {
            self.protect(shared);
        }
        if changed(&|old| old.view != view || old.canvas != canvas) {
            self.table
                .set_art(TileArt::new(&faces, plan, view, self.allowance.clone()));
        }
        if old.as_ref().is_some_and(|old| old.view != view) {
            let written = view.save(shared.bench().shelf.store().as_ref());
            shared.report(written);
        }
        if changed(&|old| old.view.sort != view.sort || old.skills != now.skills) {
            self.catalogue = catalogue(faces.set(), &now.work.deck, self.skills, view.sort);
        }
        let query = self.search.parse::<Query>();
        self.search_error = query.as_ref().err().map(ToString::to_string);
        self.panels = panels(
            &self.catalogue,
            |card| self.held(card, faces.set()),
            &query.unwrap_or_default(),
            plan,
            view,
        )
        .into();

        let rearranged = changed(&|old| old.work == now.work);
        for ((panel, zone), name) in self.panels.iter().zip(self.zones).zip(["deck", "stock"]) {
            self.table
                .set_zone(zone, Zone::new(panel.blocks.clone()).named(name).lift(0));
            self.table.show(zone, &panel.tiles);
        }
        self.table.set_looks(|tile, _| {
            if tile.is_spent() {
                Look::DIMMED
            } else {
                Look::PLAIN
            }
        });
        if rearranged {
            self.table.scroll_to(self.zones[1], 0);
            self.panels[1]
                .tiles
                .first()
                .into_iter()
                .for_each(|tile| self.table.point_at(tile));
            self.table.skip();
        } else if let Some(old) = &old {
            // The deck scrolls to the card that has just gone in.
            let added = self.panels[0].tiles.iter().rposition(|tile| {
                now.work.deck.copies(tile.card.id) > old.work.deck.copies(tile.card.id)
            });
            let (blocks, scroll) = (
                &self.panels[0].blocks,
                self.table.scroll_of(self.zones[0]) as i32,
            );
            let column = added.map_or(scroll, |index| blocks.column_of(index));
            self.table.scroll_to(
                self.zones[0],
                scroll.clamp(column + 1 - blocks.columns, column).max(0) as usize,
            );
        }
    }

    fn draw_panels(&self, canvas: &mut Canvas<'_>, plan: &Plan, faces: &Faces) {
        for ((panel, zone), grid) in self.panels.iter().zip(self.zones).zip(plan.grids) {
            canvas.fill(grid, Color::INK);
            // One copy is carried, and the rest of its stack stays behind.
            let carried = self
                .table
                .carried()
                .filter(|tile| tile.is_stack())
                .map(Card::key);
            if let Some(index) =
                carried.and_then(|key| panel.tiles.iter().position(|tile| tile.key() == key))
            {
                let place = panel.blocks.place_of(index, self.table.scroll_of(zone));
                if !place.hidden {
                    let face =
                        faces.face(&panel.tiles[index].card, place.rect.size(), FaceStyle::TILE);
                    canvas.draw_with(&face, place.rect.corner(), Effects::NONE.alpha(120));
                }
            }
            let starts = (1..panel.tiles.len())
                .filter(|&i| panel.tiles[i].card.kind != panel.tiles[i - 1].card.kind);
            for edge in starts.filter_map(|i| {
                panel
                    .blocks
                    .edge(panel.blocks.column_of(i), self.table.scroll_of(zone))
            }) {
                canvas.fill(edge, Color::CREAM);
            }
        }
    }
}

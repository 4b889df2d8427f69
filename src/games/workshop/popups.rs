//! What can come up over the editor.

use super::{
    Shared,
    editor::Editor,
    sample::{OPENING_HAND, Sample},
    toolbar::cost_curve,
    view::{NAMES, SORTS, TILES},
};
use crate::{
    app::Request,
    deck::{CardDef, CardSet, Deck, FaceStyle, Shelf, ShelfError},
    prelude::*,
    text::escape,
    ui::ListState,
};
use std::rc::Rc;

pub enum Popup {
    Rename(String),
    /// The page of nine.
    Energy(usize),
    Contents(ListState),
    View,
    Card {
        card: Rc<CardDef>,
        turn: i32,
    },
    Sample(Box<Sample>),
    Leave,
    Replace {
        then_leave: bool,
    },
}

impl Editor {
    /// Saves, and returns the question to ask if the name is taken.
    pub(super) fn save(
        &mut self,
        overwrite: bool,
        then_leave: bool,
        shared: &mut Shared,
    ) -> Option<Popup> {
        match self.draft.save(&shared.bench().shelf, overwrite) {
            Err(ShelfError::Exists(_)) => return Some(Popup::Replace { then_leave }),
            Err(error) => shared.notify(format!("Not saved: {error}")),
            Ok(()) => {
                self.protect(shared);
                self.leaving = then_leave;
            }
        }
        None
    }

    /// Returns whether the popup is moving.
    pub(super) fn run_popup(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> bool {
        let canvas = &mut frame.canvas;
        self.popup = match self.popup.take() {
            None => None,
            Some(Popup::Rename(name)) => self.rename(name, frame, shared),
            Some(Popup::Energy(page)) => self.pick_energy(page, canvas, shared),
            Some(Popup::Contents(list)) => self.contents(list, canvas, shared),
            Some(Popup::View) => self.view_options(canvas, shared),
            Some(Popup::Card { card, turn }) => self.read_card(card, turn, canvas, shared),
            Some(Popup::Sample(mut sample)) => {
                sample.frame(frame, shared).map(|()| Popup::Sample(sample))
            }
            Some(Popup::Leave) => match shared.ask(
                canvas,
                "Save first?",
                &format!("{} has unsaved changes.", self.name()),
                &["Save", "Discard", "Cancel"],
            ) {
                Some(0) => self.save(false, true, shared),
                Some(1) => {
                    self.draft.abandon();
                    self.leaving = true;
                    None
                }
                answer => answer.is_none().then_some(Popup::Leave),
            },
            Some(Popup::Replace { then_leave }) => match shared.ask_to_replace(canvas, self.name())
            {
                Some(true) => self.save(true, then_leave, shared),
                answer => answer.is_none().then_some(Popup::Replace { then_leave }),
            },
        };
        matches!(&self.popup, Some(Popup::Sample(sample)) if sample.is_moving())
    }

    fn rename(
        &mut self,
        mut name: String,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Popup> {
        let (unit, code) = (
            shared.unit(),
            self.draft.work.deck.to_code(shared.bench().faces.set()),
        );
        let mut area = shared.popup(&mut frame.canvas, (240, 104), "Name and code")?;
        let entered = shared.ui.text_field(
            &mut frame.canvas,
            area.cut_top(13 * unit),
            "Name",
            &mut name,
            Shelf::MAX_NAME,
        );
        let named = !name.trim().is_empty();
        let pressed = shared.buttons(
            &mut frame.canvas,
            &mut area,
            &[
                Label::new("OK").enabled(named),
                Label::new("Copy code"),
                Label::new("Cancel"),
            ],
        );
        area.cut_top(6 * unit);
        let theme = shared.ui.theme();
        // The title font tells I from l, and O from 0.
        let clear = Style::new(&theme.title_font);
        let style = if clear.height(&code, area.w) <= area.h {
            clear
        } else {
            theme.style()
        };
        frame
            .canvas
            .paragraph(&code, area, style.color(Color::GOLD));
        match pressed {
            Some(1) => {
                frame.request(Request::Copy(code));
                shared.notify("The code is on the clipboard");
            }
            Some(2) => return None,
            _ if named && (entered || pressed.is_some()) => {
                self.draft.edit(|work| work.name = name.trim().into());
                return None;
            }
            _ => {}
        }
        Some(Popup::Rename(name))
    }

    fn pick_energy(
        &mut self,
        page: usize,
        canvas: &mut Canvas<'_>,
        shared: &mut Shared,
    ) -> Option<Popup> {
        let (unit, faces) = (shared.unit(), shared.bench().faces.clone());
        let (energies, more) = (faces.set().energies(), faces.set().energies().len() > 9);
        let mut area = shared.popup(canvas, (230, if more { 112 } else { 96 }), "Base energy")?;
        for ((place, name), i) in energies.iter().enumerate().skip(9 * page).take(9).zip(0..) {
            let rect = Rect::new(
                area.x + i % 3 * 72 * unit,
                area.y + i / 3 * 22 * unit,
                70 * unit,
                20 * unit,
            );
            let (theme, current) = (
                shared.ui.theme().clone(),
                self.draft.work.deck.energy() == Some(place),
            );
            let chosen = shared.ui.custom(canvas, rect, name, |canvas, lit| {
                canvas.draw_frame(
                    &theme.sprites[if lit { "panel-lit" } else { "field" }],
                    rect,
                );
                let mut inside = rect.inset(3 * unit);
                canvas.draw_stretched(&faces.energy_icon(place), inside.cut_left(14 * unit));
                canvas.text_in(
                    &(escape(name) + if current { " {:check}" } else { "" }),
                    inside,
                    theme.rich().centered(),
                );
            });
            if current {
                shared.ui.focus_by_default();
            }
            if chosen {
                self.draft.edit(|work| work.deck.set_energy(Some(place)));
                return None;
            }
        }
        let turned = more
            && shared
                .buttons(canvas, &mut area, &[Label::new("More")])
                .is_some();
        Some(Popup::Energy(
            (page + usize::from(turned)) % energies.len().div_ceil(9).max(1),
        ))
    }

    fn contents(
        &self,
        mut list: ListState,
        canvas: &mut Canvas<'_>,
        shared: &mut Shared,
    ) -> Option<Popup> {
        let (unit, theme, set, deck) = (
            shared.unit(),
            shared.ui.theme().clone(),
            shared.bench().faces.set().clone(),
            &self.draft.work.deck,
        );
        let mut area = shared.popup(canvas, (270, 170), "Contents")?;
        let closed = shared
            .buttons(canvas, &mut area, &[Label::new("Close")])
            .is_some();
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
        let kinds = set
            .kinds()
            .iter()
            .zip(deck.count_by_kind(&set))
            .filter(|&(_, count)| count > 0)
            .map(|(kind, count)| format!("{}: {count}", escape(kind)));
        let skills = deck
            .skills()
            .filter_map(|id| set.skill(id))
            .map(|skill| format!("{{:star}} {}", escape(&skill.name)));
        let lines: Vec<String> = [format!("{{gold}}{} in all{{/}}", deck.size())]
            .into_iter()
            .chain(kinds)
            .chain(skills)
            .collect();
        canvas.paragraph(&lines.join("\n"), top.inset(2 * unit), theme.rich());
        area.cut_top(3 * unit);
        let mut remarks: Vec<String> = deck
            .faults(&set)
            .iter()
            .map(|fault| format!("{{:warning}} {}", escape(&fault.to_string())))
            .collect();
        remarks.extend(
            remarks
                .is_empty()
                .then(|| "{:check} The deck is legal".into()),
        );
        remarks.extend(unsourced(deck, &set).map(|(energy, cards)| {
            format!(
                "{{:bulb}} Nothing in it makes {}. Cards that need that: {cards}",
                escape(energy)
            )
        }));
        shared
            .ui
            .list(canvas, area, &mut list, remarks.len(), |canvas, i, row| {
                canvas.text_in(&remarks[i], row, theme.rich())
            });
        (!closed).then_some(Popup::Contents(list))
    }

    fn view_options(&mut self, canvas: &mut Canvas<'_>, shared: &mut Shared) -> Option<Popup> {
        let (unit, view) = (shared.unit(), &mut self.view);
        let mut area = shared.popup(canvas, (190, 122), "View")?;
        let mut row = || Rect {
            h: 13 * unit,
            ..area.cut_top(15 * unit)
        };
        shared
            .ui
            .choice(canvas, row(), "Tiles", &TILES, &mut view.tiles);
        shared
            .ui
            .choice(canvas, row(), "Sort by", &SORTS, &mut view.sort);
        shared
            .ui
            .choice(canvas, row(), "Names", &NAMES, &mut view.names);
        shared.ui.toggle(canvas, row(), "Stacks", &mut view.stacks);
        shared
            .ui
            .toggle(canvas, row(), "Cost, attack and defence", &mut view.numbers);
        shared
            .buttons(canvas, &mut area, &[Label::new("Close")])
            .is_none()
            .then_some(Popup::View)
    }

    fn read_card(
        &mut self,
        card: Rc<CardDef>,
        mut turn: i32,
        canvas: &mut Canvas<'_>,
        shared: &mut Shared,
    ) -> Option<Popup> {
        let (unit, theme, faces) = (
            shared.unit(),
            shared.ui.theme().clone(),
            shared.bench().faces.clone(),
        );
        // At one unit the font cannot get smaller, so the card gets wider.
        let width = if unit == 1 { 104 } else { 76 };
        let mut area = shared.popup(canvas, (width + 156, width * 8 / 5 + 16), "")?;
        let face = area.cut_left(width * unit);
        canvas.draw(
            &faces.face(&card, face.size(), FaceStyle::FULL),
            face.corner(),
        );
        area.cut_left(8 * unit);
        let (copies, allowed) = self.held(&card, faces.set());
        let buttons = [
            Label::new("Add").enabled(self.obstacle(&card, faces.set()).is_none()),
            Label::new("Remove").enabled(copies > 0),
            Label::new("Close"),
        ];
        match shared.buttons(canvas, &mut area, &buttons) {
            Some(0) => self.add(&card, faces.set()),
            Some(1) => self.remove(&card),
            Some(_) => return None,
            None => {}
        }
        shared.ui.focus_by_default();
        if !self.skills {
            let odds = self
                .draft
                .work
                .deck
                .odds(card.id, (OPENING_HAND + turn) as u32)
                * 100.0;
            shared.ui.slider(
                canvas,
                area.cut_bottom(13 * unit),
                &format!("{{gold}}{odds:.0}%{{/}} by turn {turn}"),
                1..=20,
                &mut turn,
            );
            shared.ui.tooltip(&format!(
                "The odds of drawing one, with {OPENING_HAND} cards in hand and one more each turn"
            ));
            area.cut_bottom(4 * unit);
        }
        let facts = [("Kind", &card.kind), ("Rarity", &card.rarity)]
            .into_iter()
            .chain(
                card.extra
                    .iter()
                    .map(|(heading, value)| (heading.as_str(), value)),
            );
        let facts = facts
            .filter(|(_, value)| !value.is_empty())
            .map(|(heading, value)| {
                format!("\n{{mist}}{}{{/}} {}", escape(heading), escape(value))
            });
        let limit = allowed.map_or(String::new(), |allowed| format!(" of {allowed}"));
        canvas.paragraph(
            &format!(
                "{{gold}}{}{{/}}\n{copies}{limit} in the deck{}",
                escape(&card.name),
                facts.collect::<String>()
            ),
            area,
            theme.rich(),
        );
        Some(Popup::Card { card, turn })
    }
}

/// Each energy that cards need, and how many, which neither the base makes nor any ability names.
fn unsourced<'a>(deck: &'a Deck, set: &'a CardSet) -> impl Iterator<Item = (&'a str, u32)> {
    let cards = || {
        deck.cards()
            .filter_map(|(id, copies)| Some((set.card(id)?, copies)))
    };
    set.energies()
        .iter()
        .enumerate()
        .filter_map(move |(place, energy)| {
            let needs = |card: &CardDef| {
                set.faction_of(card).and_then(|faction| faction.energy) == Some(place)
            };
            let makes = |card: &CardDef| {
                !needs(card)
                    && card
                        .abilities
                        .iter()
                        .any(|ability| ability.text.contains(energy))
            };
            let copies = cards()
                .filter(|(card, _)| needs(card))
                .map(|(_, copies)| copies)
                .sum();
            let sourced = deck.energy() == Some(place) || cards().any(|(card, _)| makes(card));
            (copies > 0 && !sourced).then_some((energy.as_str(), copies))
        })
}

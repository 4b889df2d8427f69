//! One card in full, with the odds of drawing it.

use super::{mode::Mode, sample::OPENING_HAND};
use crate::{
    deck::{CardDef, Deck, FaceStyle},
    games::workshop::{shared::Stage, widgets},
    prelude::*,
    text::escape,
};
use std::rc::Rc;

#[derive(Clone, Copy)]
pub enum Button {
    Add,
    Remove,
    Close,
}

pub struct Reader {
    pub card: Rc<CardDef>,
    /// The turn that the odds are for.
    turn: i32,
}

impl Reader {
    pub fn new(card: Rc<CardDef>) -> Self {
        Self { card, turn: 3 }
    }

    pub fn frame(
        &mut self,
        deck: &Deck,
        mode: Mode,
        canvas: &mut Canvas<'_>,
        stage: &mut Stage,
    ) -> Option<Button> {
        let faces = stage.state.bench().faces.clone();
        let ui = &mut stage.ui;
        let unit = ui.theme().scale;
        // At one unit the font cannot get smaller, so the card gets wider.
        let width = if unit == 1 { 104 } else { 76 };
        let Some(mut area) = widgets::popup(ui, canvas, (width + 156, width * 8 / 5 + 16), "")
        else {
            return Some(Button::Close);
        };
        let face = area.cut_left(width * unit);
        canvas.draw(
            &faces.face(&self.card, face.size(), FaceStyle::FULL),
            face.corner(),
        );
        area.cut_left(8 * unit);
        let (copies, allowed) = mode.held(&self.card, deck, faces.set());
        let has_room = mode.obstacle(&self.card, deck, faces.set()).is_none();
        let buttons = [
            (Button::Add, Label::new("Add").enabled(has_room)),
            (Button::Remove, Label::new("Remove").enabled(copies > 0)),
            (Button::Close, Label::new("Close")),
        ];
        let pressed = ui.buttons(canvas, widgets::bottom_row(ui, &mut area), buttons);
        ui.focus_by_default();
        if mode == Mode::Cards {
            self.odds(deck, canvas, ui, area.cut_bottom(widgets::ROW * unit));
            area.cut_bottom(4 * unit);
        }
        let limit = allowed.map_or(String::new(), |allowed| format!(" of {allowed}"));
        let name = escape(&self.card.name);
        let text = format!(
            "{{gold}}{name}{{/}}\n{copies}{limit} in the deck{}",
            self.facts()
        );
        canvas.paragraph(&text, area, ui.theme().rich());
        pressed
    }

    fn odds(&mut self, deck: &Deck, canvas: &mut Canvas<'_>, ui: &mut Ui, rect: Rect) {
        let odds = deck.odds(self.card.id, (OPENING_HAND + self.turn) as u32);
        // Only what is certain or impossible rounds to the ends.
        let percent = if odds > 0.0 && odds < 1.0 {
            (odds * 100.0).clamp(1.0, 99.0)
        } else {
            odds * 100.0
        };
        let text = format!("{{gold}}{percent:.0}%{{/}} by turn {}", self.turn);
        ui.slider(canvas, rect, &text, 1..=20, &mut self.turn);
        ui.tooltip(&format!(
            "The odds of drawing one, with {OPENING_HAND} cards in hand and one more each turn"
        ));
    }

    /// A line of markup for each column that the face does not show.
    fn facts(&self) -> String {
        let card = &self.card;
        let extra = card
            .extra
            .iter()
            .filter(|(_, value)| *value != card.text)
            .map(|(heading, value)| (heading.as_str(), value));
        [("Kind", &card.kind), ("Rarity", &card.rarity)]
            .into_iter()
            .chain(extra)
            .filter(|(_, value)| !value.is_empty())
            .map(|(heading, value)| format!("\n{{mist}}{}{{/}} {}", escape(heading), escape(value)))
            .collect()
    }
}

//! A sample hand, dealt from the deck that is being edited.

use crate::{
    deck::{CardDef, Deck, FaceStyle},
    games::workshop::{shared::Stage, widgets},
    layout::SpreadParams,
    prelude::*,
};

/// The hand before the first turn's draw, for the sample and the odds.
pub const OPENING_HAND: i32 = 5;

#[derive(Clone)]
struct Drawn(u64, String);

impl Card for Drawn {
    fn key(&self) -> u64 {
        self.0
    }

    fn name(&self) -> &str {
        &self.1
    }
}

pub struct Sample {
    table: Table<Drawn>,
    zones: [ZoneId; 2],
    cards: Vec<Drawn>,
    held: usize,
    rng: Rng,
    art: Atlas,
}

impl Sample {
    pub fn new(deck: &Deck, canvas: Rect, stage: &Stage) -> Self {
        let (faces, unit) = (&stage.state.bench().faces, stage.ui.theme().scale);
        let size = Size::new(47 * unit, 73 * unit);
        let mut cards: Vec<Drawn> = deck
            .singles()
            .zip(0..)
            .map(|(id, key)| Drawn(key, id.0.to_string()))
            .collect();
        let mut rng = Rng::new(deck.cards().fold(0, |seed, (id, copies)| {
            seed ^ (id.0 + u64::from(copies)).rotate_left(seed as u32)
        }));
        rng.shuffle(&mut cards);
        let back = faces
            .sprite("back")
            .unwrap_or_else(|| art::last_card()["back"].clone());
        let art = Atlas::from_iter([("back", back.scaled(size, crate::gfx::Filter::Area))]);
        let mut table = Table::new(art.clone());
        let y = canvas.center().y - 38 * unit;
        let params = SpreadParams {
            max_width: 250 * unit,
            min_gap: 10 * unit,
            max_gap: 48 * unit,
            card_width: size.w,
            y,
        };
        let hand = Zone::new(Spread::new(params).unwrap_or_default().within(canvas))
            .named("sample")
            .inert();
        let zones = [
            table.add(
                Zone::pile((canvas.center().x, canvas.bottom() + 9))
                    .face_down()
                    .inert(),
            ),
            table.add(hand),
        ];
        table.deal_from(zones[0]);
        Self {
            table,
            zones,
            cards,
            held: OPENING_HAND as usize,
            rng,
            art,
        }
    }

    /// Returns whether it is still open.
    pub fn frame(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) -> bool {
        #[derive(Clone, Copy)]
        enum Button {
            Shuffle,
            Draw,
            Close,
        }
        let ui = &mut stage.ui;
        let Some(mut area) = widgets::popup(ui, &mut frame.canvas, (280, 128), "Sample hand")
        else {
            return false;
        };
        let buttons = [
            (Button::Shuffle, Label::new("Shuffle")),
            (
                Button::Draw,
                Label::new("Draw one").enabled(self.held < self.cards.len().min(20)),
            ),
            (Button::Close, Label::new("Close")),
        ];
        match ui.buttons(
            &mut frame.canvas,
            widgets::bottom_row(ui, &mut area),
            buttons,
        ) {
            Some(Button::Shuffle) => {
                self.rng.shuffle(&mut self.cards);
                self.held = OPENING_HAND as usize;
                self.table.deal_from(self.zones[0]);
            }
            Some(Button::Draw) => self.held += 1,
            Some(Button::Close) => return false,
            None => {}
        }
        let (faces, (hand, pile)) = (
            &stage.state.bench().faces,
            self.cards.split_at(self.held.min(self.cards.len())),
        );
        for Drawn(_, id) in hand {
            if self.art.get(id).is_none() {
                let number = crate::deck::CardId(id.parse().unwrap_or(0));
                let card = faces
                    .set()
                    .card(number)
                    .cloned()
                    .unwrap_or_else(|| CardDef::new(number, "Missing"));
                self.art.insert(
                    id,
                    faces.face(&card, self.art.back().size(), FaceStyle::TILE),
                );
                self.table.set_art(self.art.clone());
            }
        }
        self.table.show(self.zones[0], pile.iter().rev());
        self.table.show(self.zones[1], hand);
        frame.preferences().apply_to(&mut self.table);
        self.table.update(&Input::new(), frame.dt, |_| false);
        frame.keep_pace(self.table.pace());
        self.table.draw(&mut frame.canvas.clipped(area));
        true
    }
}

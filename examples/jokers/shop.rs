//! The shop between rounds.

use super::{joker, joker::Joker, run::Run};
use felt320::game_prelude::*;

const PRICE: u32 = 4;

pub struct Shop {
    table: Table<Unique<Joker>>,
    zones: [ZoneId; 2],
}

impl Shop {
    pub fn new() -> Self {
        let mut table = Table::new(joker::atlas());
        let row = |y| Zone::row(Rect::new(43, y, 234, 55)).drag(Drag::Never);
        let zones = [12, 108].map(|y| table.add(row(y)));
        table.set_touch(Touch::LIFT);
        Self { table, zones }
    }
}

impl Scene<Run> for Shop {
    fn update(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let run = &mut stage.state;
        let event = frame.update_table(&mut self.table, |_| false);
        if let Some(Event::Clicked {
            card, zone, index, ..
        }) = event
        {
            if zone == self.zones[0] {
                run.jokers.remove(index);
                run.gold += PRICE / 2;
            } else if run.gold >= PRICE && run.jokers.len() < 5 {
                run.jokers.push(run.for_sale.remove(index));
                run.gold -= PRICE;
            } else {
                return self.table.shake(&card);
            }
            frame.play(Sound::coin());
            stage.saves.save("run", 1, run);
        }
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let Stage { state: run, ui, .. } = stage;
        self.table.show(self.zones[0], &run.jokers);
        self.table.show(self.zones[1], &run.for_sale);
        let canvas = &mut frame.canvas;
        canvas.draw(art::felt(), (0, 0));
        ui.theme()
            .draw_frame(canvas, "popup", Rect::new(70, 76, 180, 118));
        let words = format!("You have ${}. Buy for $4, or sell for $2.", run.gold);
        canvas.text(&words, (160, 84), Style::body().centered());
        let is_done = ui.button(canvas, Rect::new(120, 172, 80, 15), "Next round");
        frame.draw_table(&mut self.table);
        ui.card_tooltip(&frame.canvas, &self.table, |joker| Some(joker.text()));
        if is_done {
            run.next_round();
            stage.saves.save("run", 1, run);
            stage.pop();
        }
    }
}

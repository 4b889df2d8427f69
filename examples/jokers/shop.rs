//! The shop between rounds. A joker is picked first, and then bought or sold with a button.

use super::{
    joker::{self, Joker},
    menus::{Pause, ToTitle},
    run::{MOST_JOKERS, Run},
};
use felt320::game_prelude::*;

const PRICE: u32 = 4;
const RESALE: u32 = PRICE / 2;

const WARES: Rect = Rect::new(100, 30, 160, 55);
const COUNTER: Rect = Rect::new(0, 85, 320, 17);
const SPEECH: Rect = Rect::new(4, 106, 230, 24);
const OWNED: Rect = Rect::new(4, 141, 230, 55);
const DEAL: Rect = Rect::new(242, 108, 74, 20);
const MENU: Rect = Rect::new(242, 150, 74, 15);
const NEXT: Rect = Rect::new(242, 176, 74, 20);

const WALL: Color = Color::hex(0x3b_2a_3f);
const WOOD: Color = Color::hex(0x8a_55_33);

pub struct Shop {
    table: Table<Unique<Joker>>,
    owned: ZoneId,
    wares: ZoneId,
    picked: Option<Unique<Joker>>,
}

impl Scene<Run> for Shop {
    fn enter(&mut self, _frame: &mut Frame, stage: &mut Stage<Run>) {
        if let Some(ToTitle) = stage.result() {
            stage.pop_with(ToTitle);
        }
    }

    fn update(&mut self, frame: &mut Frame, _stage: &mut Stage<Run>) {
        if let Some(Event::Clicked { card, .. }) = frame.update_table(&mut self.table, |_| false) {
            self.picked = Some(card);
            frame.play(Sound::tick());
        }
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let run = &stage.state;
        self.table.show(self.owned, &run.jokers);
        self.table.show(self.wares, &run.for_sale);
        let picked = self.picked.map(|joker| joker.key());
        self.table
            .set_looks(|joker, _| match Some(joker.key()) == picked {
                true => Look::PLAIN.glowing(Color::LIME),
                false => Look::PLAIN,
            });
        self.draw_stall(&mut frame.canvas, run);
        stage.ui.panel(&mut frame.canvas, SPEECH);
        let style = Style::body().rich().centered();
        frame
            .canvas
            .paragraph(&self.speech(run), SPEECH.inset(4), style);
        frame.draw_table(&mut self.table);
        if self.picked.is_none() {
            stage
                .ui
                .card_tooltip(&frame.canvas, &self.table, |joker| Some(joker.text()));
        }
        self.buttons(frame, stage);
    }
}

impl Shop {
    pub fn new() -> Self {
        let mut table = Table::new(joker::atlas());
        let [owned, wares] =
            [OWNED, WARES].map(|row| table.add(Zone::row(row).lift(1).drag(Drag::Never)));
        Self {
            table,
            owned,
            wares,
            picked: None,
        }
    }

    fn is_picked_among(&self, jokers: &[Unique<Joker>]) -> bool {
        let mut keys = jokers.iter().map(Card::key);
        self.picked
            .is_some_and(|picked| keys.any(|key| key == picked.key()))
    }

    /// What the shopkeeper says, as markup.
    fn speech(&self, run: &Run) -> String {
        let Some(joker) = self.picked else {
            return format!(
                "Well played! The next goal is {{gold}}{}{{/}}.\nPick a joker to hear what it does.",
                run.next_goal()
            );
        };
        let offer = match why_not_buy(run) {
            _ if self.is_picked_among(&run.jokers) => format!("I will give you ${RESALE} for it."),
            Some(why) => format!("{{rose}}{why}"),
            None => format!("Yours for ${PRICE}."),
        };
        format!("{{gold}}{}{{/}}\n{offer}", joker.text())
    }

    fn buttons(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let Stage { state: run, ui, .. } = stage;
        let is_selling = self.is_picked_among(&run.jokers);
        let text = if is_selling {
            format!("Sell for ${RESALE}")
        } else {
            format!("Buy for ${PRICE}")
        };
        let is_possible = is_selling || (self.picked.is_some() && why_not_buy(run).is_none());
        if ui.button(
            &mut frame.canvas,
            DEAL,
            Label::new(&text).enabled(is_possible),
        ) && let Some(joker) = self.picked.take()
        {
            if is_selling {
                run.jokers.retain(|own| own.key() != joker.key());
                run.gold += RESALE;
            } else {
                run.for_sale.retain(|ware| ware.key() != joker.key());
                run.jokers.push(joker);
                run.gold -= PRICE;
            }
            frame.play(Sound::coin());
            run.save(&mut stage.saves);
        }
        let pauses = ui.button(
            &mut frame.canvas,
            MENU,
            Label::new("Menu").shortcut(Key::Escape),
        );
        if ui.button(&mut frame.canvas, NEXT, Label::new("Next round").urgent()) {
            run.next_round();
            run.save(&mut stage.saves);
            stage.pop();
        } else if pauses {
            stage.push(Pause);
        }
    }

    fn draw_stall(&self, canvas: &mut Canvas, run: &Run) {
        canvas.draw(art::felt(), (0, 0));
        canvas.fill(Rect::new(0, 0, 320, COUNTER.y), WALL);
        for x in (0..320).step_by(20) {
            canvas.line((x, 0), (x, COUNTER.y), Color::INK.with_alpha(70));
        }
        for (x, color) in (0..320)
            .step_by(20)
            .zip([Color::RED, Color::CREAM].into_iter().cycle())
        {
            canvas.fill_circle((x + 10, 14), 10, Color::INK.with_alpha(90));
            canvas.fill(Rect::new(x, 0, 20, 11), color);
            canvas
                .clipped(Rect::new(x, 0, 20, 30))
                .fill_circle((x + 10, 10), 10, color);
        }
        let mood = if self.picked.is_some() {
            "pig-happy"
        } else {
            "pig-calm"
        };
        canvas.draw_stretched(&art::cast()[mood], Rect::new(24, COUNTER.y - 48, 48, 48));
        canvas.fill(COUNTER, WOOD);
        canvas.fill(Rect::new(0, COUNTER.y, 320, 2), Color::CREAM.with_alpha(90));
        canvas.fill(
            Rect::new(0, COUNTER.bottom(), 320, 2),
            Color::INK.with_alpha(120),
        );

        let small = Style::body().shadow(Color::INK);
        for place in run
            .for_sale
            .iter()
            .filter_map(|ware| self.table.place_of(ware))
        {
            let tag = Rect::around((place.rect.center().x, COUNTER.y + 9), (19, 11));
            canvas.draw_frame(&art::ui()["tooltip"], tag);
            canvas.text_in(
                &format!("${PRICE}"),
                tag,
                Style::body().color(Color::INK).centered(),
            );
        }
        let purse = Rect::new(268, 44, 48, 32);
        canvas.draw_frame(&art::ui()["popup"], purse);
        canvas.text(
            "You have",
            (purse.center().x, purse.y + 6),
            small.centered(),
        );
        let large = Style::title().color(Color::GOLD).centered();
        canvas.text(
            &format!("${}", run.gold),
            (purse.center().x, purse.y + 17),
            large,
        );
        canvas.fill(OWNED.inset(-1), Color::INK.with_alpha(50));
        let count = format!("Your jokers: {} of {MOST_JOKERS}", run.jokers.len());
        canvas.text(&count, (OWNED.x, OWNED.y - 8), small);
    }
}

fn why_not_buy(run: &Run) -> Option<String> {
    if run.jokers.len() >= MOST_JOKERS {
        return Some(format!(
            "{MOST_JOKERS} is all that you can hold. Sell one first."
        ));
    }
    (run.gold < PRICE).then(|| format!("It costs ${PRICE}, and you have ${}.", run.gold))
}

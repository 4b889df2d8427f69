//! The scene in which the game is played.

use super::rules::{COLUMNS, Golf};
use felt320::game_prelude::*;

/// The names of the saves, and the version of what is in them.
pub const GAME: &str = "game";
pub const BEST: &str = "best";
pub const VERSION: u32 = 1;

/// What all the scenes share.
pub struct Record {
    pub best: u32,
}

#[derive(Clone)]
enum AfterGame {
    DealAgain,
    Title,
}

pub struct Play {
    golf: Golf,
    table: Table<PlayingCard>,
    columns: Vec<ZoneId>,
    stock: ZoneId,
    pile: ZoneId,
    score: CountUp,
}

impl Play {
    pub fn new(golf: Golf) -> Self {
        let mut table = Table::new(art::standard());
        let column = |i| Zone::cascade((5 + 45 * i as i32, 8)).drag(Drag::Top);
        let columns = (0..COLUMNS).map(|i| table.add(column(i))).collect();
        let stock = Zone::pile((112, 130)).named("stock").face_down();
        let stock = table.add(stock.drag(Drag::Never));
        let pile = table.add(Zone::pile((167, 130)).drag(Drag::Never));
        table.deal_from(stock);
        Self {
            golf,
            table,
            columns,
            stock,
            pile,
            score: CountUp::default(),
        }
    }

    fn play(&mut self, card: PlayingCard, frame: &mut Frame, stage: &mut Stage<Record>) {
        let Some(points) = self.golf.play(card) else {
            self.table.shake(&card);
            return frame.play(Sound::refuse());
        };
        let pitch = 0.8 + 0.06 * self.golf.streak as f32;
        frame.play(Sound::coin().with_pitch(pitch));
        stage
            .effects
            .float(format!("+{points}"), (187, 122), Color::GOLD);
        if self.golf.streak >= 3 {
            stage.effects.burst(Burst::sparks((187, 140)));
        }
    }

    fn finish(&self, frame: &mut Frame, stage: &mut Stage<Record>) {
        stage.state.best = stage.state.best.max(self.golf.score);
        stage.saves.save(BEST, VERSION, &stage.state.best);
        stage.saves.delete(GAME);
        let title = if self.golf.is_won() {
            frame.play(Sound::win());
            stage.effects.burst(Burst::confetti((160, 200)));
            "Cleared!"
        } else {
            frame.play(Sound::lose());
            "No more moves"
        };
        let text = format!("You scored {}.", self.golf.score);
        let answers = [
            (AfterGame::DealAgain, "Deal again"),
            (AfterGame::Title, "Title"),
        ];
        stage.push(Question::new(title, text, answers));
    }
}

impl Scene<Record> for Play {
    fn enter(&mut self, _frame: &mut Frame, stage: &mut Stage<Record>) {
        match stage.result() {
            Some(AfterGame::DealAgain) => stage.replace(Self::new(Golf::deal(host::random_seed()))),
            Some(AfterGame::Title) => stage.pop(),
            None => {}
        }
    }

    fn update(&mut self, frame: &mut Frame, stage: &mut Stage<Record>) {
        if self.golf.is_over() && !self.table.is_moving() {
            return self.finish(frame, stage);
        }
        let may_drop = |drop: &Move<_>| drop.to == self.pile && self.golf.can_play(&drop.card);
        match frame.update_table(&mut self.table, may_drop) {
            Some(Event::Clicked { zone, .. }) if zone == self.stock => {
                self.golf.draw();
                frame.play(Sound::draw());
            }
            Some(Event::Clicked { card, .. }) => self.play(card, frame, stage),
            Some(Event::Dropped(drop)) => self.play(drop.card, frame, stage),
            _ => return,
        }
        stage.saves.save(GAME, VERSION, &self.golf);
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Record>) {
        // Say where the cards are, and the table moves them there.
        for (&zone, cards) in self.columns.iter().zip(&self.golf.columns) {
            self.table.show(zone, cards);
        }
        self.table.show(self.stock, &self.golf.stock);
        self.table.show(self.pile, &self.golf.pile);
        self.table.set_looks(|card, _| {
            if self.golf.can_play(card) {
                Look::PLAIN.glowing(Color::GOLD)
            } else {
                Look::PLAIN
            }
        });

        let score = self.score.follow(self.golf.score, frame.clock);
        let canvas = &mut frame.canvas;
        canvas.draw(art::felt(), (0, 0));
        stage.ui.panel(canvas, Rect::new(14, 138, 80, 40));
        let large = Style::title().color(Color::GOLD).centered();
        canvas.text(&score.to_string(), (54, 147), large);
        let left = format!("{} to draw", self.golf.stock.len());
        canvas.text(&left, (54, 164), Style::body().centered());
        let [options, title] = Rect::new(226, 138, 80, 40).rows(4);
        if stage.ui.button(canvas, options, "Options") {
            stage.push(Options::new());
        }
        if stage
            .ui
            .button(canvas, title, Label::new("Title").shortcut(Key::Escape))
        {
            stage.pop();
        }
        frame.draw_table(&mut self.table);
    }
}

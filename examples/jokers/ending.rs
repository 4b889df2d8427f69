//! The end of a run, with its final score.

use super::{joker, run::Run};
use felt320::{game_prelude::*, text::Align};

const BEST: &str = "best";
const PANEL: Rect = Rect::new(40, 8, 240, 184);

pub fn best_total(saves: &mut Saves) -> u32 {
    saves.get(BEST, 1).unwrap_or(0)
}

pub struct Ending {
    /// The best total before this run.
    best: u32,
    total: CountUp,
    faces: Atlas,
}

impl Ending {
    /// Closes the run: it is no longer saved, and its total may be the new best.
    pub fn new(stage: &mut Stage<Run>) -> Self {
        let best = best_total(&mut stage.saves);
        if stage.state.total > best {
            stage.saves.save(BEST, 1, &stage.state.total);
        }
        stage.saves.delete(&stage.state.slot);
        Self {
            best,
            total: CountUp::new(0),
            faces: joker::atlas(),
        }
    }
}

impl Scene<Run> for Ending {
    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let Stage { state: run, ui, .. } = stage;
        let total = self.total.follow(run.total, frame.clock);
        let canvas = &mut frame.canvas;
        canvas.draw(art::felt(), (0, 0));
        let Some(mut area) = ui.popup(canvas, PANEL, "Out of hands") else {
            return stage.pop();
        };
        let large = Style::title().color(Color::GOLD).centered();
        canvas.text_in(&total.to_string(), area.cut_top(14), large);
        let verdict = match self.best {
            best if run.total > best => "{lime}Your best run yet!".into(),
            best => format!("{{mist}}Your best is {best}"),
        };
        canvas.text_in(&verdict, area.cut_top(14), Style::body().rich().centered());

        for (what, figure) in [
            ("Rounds won", (run.round - 1).to_string()),
            ("The last round", format!("{} of {}", run.score, run.goal())),
            ("Best hand", run.best_hand.to_string()),
        ] {
            let row = area.cut_top(11).inset_xy(40, 0);
            canvas.text_in(what, row, Style::body().color(Color::MIST));
            canvas.text_in(&figure, row, Style::body().align(Align::Right));
        }
        let left = 160 - 22 * run.jokers.len() as i32;
        for (joker, place) in run.jokers.iter().zip(0..) {
            canvas.draw(&self.faces[joker.name()], (left + 44 * place, area.y + 6));
        }
        if ui
            .menu(canvas, area.cut_bottom(15).inset_xy(70, 0), ["Title"])
            .is_some()
        {
            stage.pop();
        }
    }
}

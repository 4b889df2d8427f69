//! The title screen, and the list of runs that two windows have left.

use super::{
    ending::best_total,
    joker,
    menus::Help,
    play::Play,
    run::{FIRST_SLOT, Run},
};
use felt320::game_prelude::*;

const MENU: Rect = Rect::new(112, 118, 96, 72);
/// The most runs that the list has room for.
const MOST_LISTED: usize = 8;

/// What the player has answered to a question of the title's.
#[derive(Clone)]
enum Choice {
    Continue(String),
    NewRun,
    Nothing,
}

pub struct Title {
    faces: Atlas,
    best: u32,
}

impl Default for Title {
    fn default() -> Self {
        Self {
            faces: joker::atlas(),
            best: 0,
        }
    }
}

impl Scene<Run> for Title {
    fn enter(&mut self, _frame: &mut Frame, stage: &mut Stage<Run>) {
        self.best = best_total(&mut stage.saves);
        match stage.result() {
            Some(Choice::Continue(slot)) => resume(&slot, stage),
            Some(Choice::NewRun) => begin(stage),
            Some(Choice::Nothing) | None => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        frame.play_music(&Sound::lounge());
        self.draw_picture(&mut frame.canvas);
        if frame.is_covered() {
            return;
        }
        let slots = Run::slots(&stage.saves);
        let resume_label = Label::new("Continue").enabled(!slots.is_empty());
        let items = [
            resume_label,
            Label::new("New run"),
            Label::new("How to play"),
            Label::new("Options"),
        ];
        match stage.ui.menu(&mut frame.canvas, MENU, items) {
            Some("Continue") if slots.len() == 1 => resume(&slots[0], stage),
            Some("Continue") => {
                let list = RunList::new(&slots, &mut stage.saves);
                stage.push(list);
            }
            Some("New run") if stage.saves.has(FIRST_SLOT) => {
                let answers = [(Choice::NewRun, "Give it up"), (Choice::Nothing, "Keep it")];
                let text = "A new run takes the place of the one that is saved.";
                stage.push(Question::new("Give up your run?", text, answers));
            }
            Some("New run") => begin(stage),
            Some("How to play") => stage.push(Help),
            Some(_) => stage.push(Options::new()),
            None => {}
        }
    }
}

impl Title {
    fn draw_picture(&self, canvas: &mut Canvas) {
        canvas.draw(art::felt(), (0, 0));
        for (name, place) in ["fox", "cat", "joker-red", "owl", "hare"]
            .into_iter()
            .zip(-2..)
        {
            let corner = (140 + 45 * place, 10 + 4 * place * place);
            canvas.draw(&self.faces[name], corner);
        }
        let large = Style::title().color(Color::GOLD).outline(Color::INK);
        canvas.text("J O K E R S", (160, 86), large.centered());
        if self.best > 0 {
            let small = Style::body().shadow(Color::INK).centered();
            canvas.text(&format!("Best run: {}", self.best), (160, 103), small);
        }
    }
}

fn begin(stage: &mut Stage<Run>) {
    stage.state = Run::new(host::random_seed());
    stage.state.save(&mut stage.saves);
    stage.push(Play::new());
}

fn resume(slot: &str, stage: &mut Stage<Run>) {
    if let Some(run) = Run::load(slot, &mut stage.saves) {
        stage.state = run;
        stage.push(Play::new());
    }
}

/// When two windows play on in one run, both are kept. This lets the player choose between them.
struct RunList {
    /// Each run's slot, with a line about it.
    runs: Vec<(String, String)>,
}

impl RunList {
    fn new(slots: &[String], saves: &mut Saves) -> Self {
        let runs = slots.iter().filter_map(|slot| Run::load(slot, saves));
        let entry = |run: Run| {
            let words = format!(
                "Round {}, {} of {}, ${}",
                run.round,
                run.score,
                run.goal(),
                run.gold
            );
            (run.slot, words)
        };
        Self {
            runs: runs.take(MOST_LISTED).map(entry).collect(),
        }
    }
}

impl Scene<Run> for RunList {
    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let popup = Rect::around((160, 100), (170, 46 + 18 * self.runs.len() as i32));
        let Some(area) = stage.ui.popup(&mut frame.canvas, popup, "Which run?") else {
            return stage.pop();
        };
        let runs = self
            .runs
            .iter()
            .map(|(slot, words)| (Choice::Continue(slot.clone()), words.as_str()));
        let items: Vec<_> = runs.chain([(Choice::Nothing, "Back")]).collect();
        if let Some(choice) = stage.ui.menu(&mut frame.canvas, area, items) {
            stage.pop_with(choice);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

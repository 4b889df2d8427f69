//! The pause menu, and the scenes that it opens: the options and the list of moves.

use super::{
    help::Help,
    looks::with_icons,
    scores::{self, SCORE_ROW},
    seated::Seated,
    shared::{Shared, Stage, export},
    widgets::{HEADING, centered, faint, lone_button, row},
};
use crate::{
    app::{Options, Question, Scene},
    games::uno::{Match, Round, Seat, settings::Sorting, words},
    kit::Online,
    prelude::*,
    ui::ListState,
};

const MENU_WIDTH: i32 = 76;
const RULES_WIDTH: i32 = 138;
const SORTINGS: [(Sorting, &str); 3] = [
    (Sorting::Color, "By colour"),
    (Sorting::Number, "By number"),
    (Sorting::AsDrawn, "As drawn"),
];

/// The result of a pause in which the player chose to leave the table.
pub struct Left;

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Moves,
    Options,
    Help,
    SaveReplay,
    Room,
    Leave,
}

/// The answer to whether to give up a match that cannot be resumed.
#[derive(Clone, Copy, PartialEq)]
enum GiveUp {
    Yes,
    No,
}

pub fn options() -> Options<Shared> {
    Options::new().with_row(|frame, stage: &mut Stage, rect| {
        let Stage { ui, state, .. } = stage;
        let sorting = &mut state.settings.sorting;
        ui.choice(&mut frame.canvas, rect, "Sort hand", &SORTINGS, sorting);
    })
}

pub struct Pause {
    /// As the viewer knows it.
    game: Match,
    viewer: Seat,
    /// For Save replay alone.
    whole: Match,
    online: Option<Online<Round>>,
}

impl Pause {
    pub fn new(seated: &Seated) -> Self {
        Self {
            game: seated.game().clone(),
            viewer: seated.view().seat().unwrap_or(Seat(0)),
            whole: seated.whole().clone(),
            online: seated.guest().map(|guest| guest.online.clone()),
        }
    }

    fn rules(&self) -> String {
        let rules = self.game.round().setup().rules();
        let titles: Vec<&str> = rules.iter().map(|rule| words::house_rule(rule).0).collect();
        if titles.is_empty() {
            "Classic rules".into()
        } else {
            titles.join(", ")
        }
    }

    fn heading(&self) -> String {
        match self.game.target() {
            0 => "A single round".into(),
            target => format!("Round {}, playing to {target}", self.game.round_number()),
        }
    }

    fn choose(&self, item: Item, frame: &mut Frame<'_>, stage: &mut Stage) {
        let can_resume = stage.state.parts.title || self.game.winner().is_some();
        match item {
            Item::Resume => stage.pop(),
            Item::Moves => stage.push(Moves::new(&self.game, self.viewer)),
            Item::Options => stage.push(options()),
            Item::Help => stage.push(Help::default()),
            Item::SaveReplay => export(frame, &self.whole),
            Item::Room => {
                stage.pop();
                self.online
                    .iter()
                    .for_each(|online| online.open_room(stage));
            }
            Item::Leave if can_resume => stage.pop_with(Left),
            Item::Leave => {
                let answers = [(GiveUp::Yes, "Give up"), (GiveUp::No, "Stay")];
                let text = "You cannot come back to this match.";
                stage.push(Question::new("Leave the table?", text, answers));
            }
        }
    }
}

impl Scene<Shared> for Pause {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage) {
        if stage.result() == Some(GiveUp::Yes) {
            stage.pop_with(Left);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        if frame.is_covered() {
            return;
        }
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let style = faint(&state.looks.theme);
        let rules = self.rules();
        let rules_height = style.height(&rules, RULES_WIDTH);
        let totals_height = self.game.players().len() as i32 * SCORE_ROW + 16;
        let height = (totals_height + rules_height).max(88) + 30;
        let Some(mut area) = ui.popup(canvas, centered(240, height), "Paused") else {
            return stage.pop();
        };
        let mut menu = area.cut_left(MENU_WIDTH);
        area.cut_left(10);
        canvas.paragraph(&rules, area.cut_bottom(rules_height), style);
        canvas.text_in(&self.heading(), area.cut_top(HEADING), style);
        scores::totals(canvas, ui, area, &self.game, 0);

        let mut chosen = None;
        for (item, label) in [
            (Item::Resume, "Resume"),
            (Item::Moves, "Moves so far"),
            (Item::Options, "Options"),
            (Item::Help, "How to play"),
            (Item::SaveReplay, "Save replay"),
            (Item::Room, "Room"),
            (Item::Leave, state.parts.way_out()),
        ] {
            let is_offered = match item {
                Item::SaveReplay => state.parts.replay && self.online.is_none(),
                Item::Room => self.online.is_some(),
                Item::Leave => self.online.is_none(),
                _ => true,
            };
            if is_offered && ui.button(canvas, row(&mut menu), label) {
                chosen = Some(item);
            }
        }
        if let Some(item) = chosen {
            self.choose(item, frame, stage);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// The round so far, the latest move first.
struct Moves {
    lines: Vec<String>,
    list: ListState,
}

impl Moves {
    fn new(game: &Match, viewer: Seat) -> Self {
        let lines = words::tell(game, game.round().events(), game.sole_viewer(viewer));
        Self {
            lines: lines.iter().rev().map(|line| with_icons(line)).collect(),
            list: ListState::default(),
        }
    }
}

impl Scene<Shared> for Moves {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let Some(mut area) = ui.popup(canvas, centered(250, 170), "Moves, latest first") else {
            return stage.pop();
        };
        let back = lone_button(&mut area, 64);
        area.cut_bottom(4);
        let Self { lines, list } = self;
        let entered = ui.list(canvas, area, list, lines.len(), |canvas, i, row| {
            canvas.text_in(&lines[i], row, state.looks.theme.rich());
        });
        if ui.button(canvas, back, "Back") || entered.is_some() {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

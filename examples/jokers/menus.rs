//! The pause menu and the help.

use super::{poker::KINDS, run::Run};
use felt320::{game_prelude::*, text::Align};

const RULES: &str = "Reach each round's {gold}goal{/} in four hands of up to five cards. You may discard three times.\n\n\
    A hand scores {sky}chips{/} times {rose}mult{/}. Only the cards that make the hand {gold}score{/}, and the rest are dimmed: \
    each adds its rank in chips, a court 10 and an ace 11.\n\n\
    Between rounds, buy {gold}jokers{/}, which add more. A round pays $4, and $1 for each hand left.";

/// What a scene that is paused gets back, if the player is leaving for the title.
pub struct ToTitle;

pub struct Pause;

impl Scene<Run> for Pause {
    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        if frame.is_covered() {
            return;
        }
        let Some(area) = stage
            .ui
            .popup(&mut frame.canvas, Rect::new(105, 48, 110, 104), "Paused")
        else {
            return stage.pop();
        };
        match stage.ui.menu(
            &mut frame.canvas,
            area,
            ["Resume", "How to play", "Options", "Title"],
        ) {
            Some("Resume") => stage.pop(),
            Some("How to play") => stage.push(Help),
            Some("Options") => stage.push(Options::new()),
            Some(_) => stage.pop_with(ToTitle),
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

pub struct Help;

impl Scene<Run> for Help {
    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let canvas = &mut frame.canvas;
        let Some(mut area) = stage
            .ui
            .popup(canvas, Rect::new(6, 10, 308, 180), "How to play")
        else {
            return stage.pop();
        };
        let back = area.cut_bottom(15).inset_xy(110, 0);
        let mut list = area.cut_right(112);
        area.cut_right(10);
        let style = Style::body().rich();
        canvas.paragraph(RULES, area, style);
        for kind in KINDS {
            let row = list.cut_top(13).cut_top(7);
            canvas.text_in(kind.name, row, style);
            let worth = format!("{{sky}}{}{{/}} x {{rose}}{}", kind.chips, kind.mult);
            canvas.text_in(&worth, row, style.align(Align::Right));
        }
        if stage.ui.button(canvas, back, "Back") {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

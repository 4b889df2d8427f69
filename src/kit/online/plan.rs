//! The owner's popup for the rules of the next match.

use super::Online;
use crate::{
    app::{Scene, Stage},
    kit::screens::{ROW_STEP, centered, length_choice, lone_button, row, sides_choice},
    net::{Plan, Request, Room},
    prelude::*,
    rules::Rules,
};

/// The popup's frame, title and button.
const SURROUND: i32 = 46;

pub(super) struct PlanEditor<R: Rules> {
    online: Online<R>,
    plan: Plan,
    bots: Vec<(String, String)>,
    has_teams: bool,
}

impl<R: Rules> PlanEditor<R> {
    pub fn new(online: Online<R>, room: &Room) -> Self {
        Self {
            online,
            plan: room.plan.clone(),
            bots: room.bots.clone(),
            has_teams: room.teams.is_some_and(|teams| teams > 1),
        }
    }

    /// Sends the plan, with the seats that the room has by now.
    fn finish<S: 'static>(&self, stage: &mut Stage<S>) {
        let mut client = self.online.client();
        let mut plan = self.plan.clone();
        plan.seats = client.room().map_or(plan.seats, |room| room.plan.seats);
        client.send(&Request::Plan { plan });
        stage.pop();
    }
}

impl<R: Rules, S: 'static> Scene<S> for PlanEditor<R> {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        self.online.follow(frame, stage);
        let (ui, canvas) = (&mut stage.ui, &mut frame.canvas);
        let options = self.online.venue.options.as_ref();
        let options_height = options.map_or(0, |(height, _)| *height);
        let usual_target = self.online.client().facts.target;
        let rows = 1 + i32::from(usual_target > 0) + i32::from(self.has_teams);
        let popup = centered(240, SURROUND + rows * ROW_STEP + options_height);
        let Some(mut area) = ui.popup(canvas, popup, "Rules") else {
            return self.finish(stage);
        };
        let done = lone_button(&mut area, 64);
        ui.choice(
            canvas,
            row(&mut area),
            "Bots",
            &self.bots,
            &mut self.plan.bot,
        );
        if usual_target > 0 {
            length_choice(
                canvas,
                ui,
                row(&mut area),
                usual_target,
                &mut self.plan.target,
            );
        }
        if self.has_teams {
            sides_choice(
                canvas,
                ui,
                row(&mut area),
                Label::new("Friends play as"),
                &mut self.plan.rivals,
            );
        }
        if let Some((_, edit)) = options {
            edit(
                ui,
                canvas,
                area.cut_top(options_height),
                &mut self.plan.options,
            );
        }
        if ui.button(canvas, done, "Done") {
            self.finish(stage);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

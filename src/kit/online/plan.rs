//! The owner's popup for the rules of the next match.

use super::Online;
use crate::{
    app::{Scene, Stage},
    net::{Networked, Plan, Request, Room},
    prelude::*,
};

const ROW: i32 = 13;
const ROW_STEP: i32 = 16;
/// The popup's frame, title and button.
const SURROUND: i32 = 46;

pub(super) struct PlanEditor<R: Networked> {
    online: Online<R>,
    plan: Plan,
    bots: Vec<(String, String)>,
}

impl<R: Networked> PlanEditor<R> {
    pub fn new(online: Online<R>, room: &Room) -> Self {
        Self {
            online,
            plan: room.plan.clone(),
            bots: room.bots.clone(),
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

impl<R: Networked, S: 'static> Scene<S> for PlanEditor<R> {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        self.online.follow(frame, stage);
        let (ui, canvas) = (&mut stage.ui, &mut frame.canvas);
        let options = self.online.venue.options.as_ref();
        let options_height = options.map_or(0, |(height, _)| *height);
        let popup = Rect::around((160, 100), (230, SURROUND + 2 * ROW_STEP + options_height));
        let Some(mut area) = ui.popup(canvas, popup, "Rules") else {
            return self.finish(stage);
        };
        let done = area.cut_bottom(ROW + 2).inset_xy(75, 0);
        let mut row = || area.cut_top(ROW_STEP).cut_top(ROW);
        ui.choice(canvas, row(), "Bots", &self.bots, &mut self.plan.bot);
        let mut targets = vec![0, R::TARGET / 5, R::TARGET / 2, R::TARGET, self.plan.target];
        targets.sort_unstable();
        targets.dedup();
        let length = |target: i32| match target {
            0 => (0, "One round".to_owned()),
            _ => (target, format!("To {target}")),
        };
        let lengths: Vec<_> = targets.into_iter().map(length).collect();
        ui.choice(canvas, row(), "Match", &lengths, &mut self.plan.target);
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

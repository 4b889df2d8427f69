//! What a match with friends adds: the way into its room, and play that goes on beneath a menu.

use super::{Interval, Play};
use crate::{
    app::Stage,
    kit::{
        Context, Invitation, Lobby, Online, Tone,
        about::About,
        matches::LiveMatch,
        screens::widgets::{LINE, faint},
    },
    net::Networked,
    prelude::*,
    rules::Rules,
};
use serde_json::Value;

const EXPLANATION_HEIGHT: i32 = 2 * LINE + 4;
const WAITING: Point = Point::new(160, 94);

/// Pushes the way into a room, dressed as the game is.
pub(in crate::kit) fn open_lobby<R: Networked>(
    stage: &mut Stage<Context<R>>,
    invitation: Option<Invitation>,
) {
    let shell = &stage.state.shell;
    let store = shell.archive.store().clone();
    let (facts, looks) = (shell.about.facts.clone(), &shell.looks);
    let mut lobby = Lobby::for_game(facts, store, &looks.cast, &looks.backdrop, open_table);
    let about = shell.about.clone();
    if !about.option_rows.is_empty() {
        let height: i32 = about.option_rows.iter().map(|rows| rows.height).sum();
        lobby = lobby.with_options(
            height + EXPLANATION_HEIGHT,
            move |ui, canvas, area, options| {
                edit_options(&about, ui, canvas, area, options);
            },
        );
    }
    stage.push(invitation.into_iter().fold(lobby, Lobby::invited));
}

fn edit_options(
    about: &About,
    ui: &mut Ui,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    options: &mut Value,
) {
    let mut explanation = None;
    for rows in &about.option_rows {
        explanation =
            (rows.widgets)(ui, canvas, area.cut_top(rows.height), options).or(explanation);
    }
    let style = faint(ui.theme()).centered();
    canvas.paragraph(explanation.unwrap_or_default(), area.inset(2), style);
}

fn open_table<R: Rules>(online: Online<R>, stage: &mut Stage<Context<R>>) {
    if let Some(live) = LiveMatch::in_room(&stage.state.design, &online.client) {
        stage.state.online = Some(online);
        let play = Play::new(live, &mut stage.state);
        stage.push(play);
    }
}

impl<R: Rules> Play<R> {
    /// Serves the screen that lies over the table, and keeps it up with a server. That screen is closed
    /// if it is of a round or a match that is no longer there.
    pub(super) fn go_on_beneath(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(wish) = stage.state.shell.wish.take() {
            self.grant(wish, frame, stage);
        }
        if stage.state.online.is_none() {
            return;
        }
        self.catch_up(frame, stage);
        let Some(live) = &stage.state.at_table else {
            return;
        };
        let are_scores_old = self.interval == Interval::Reading && live.view.outcome().is_none();
        if live.has_ended() || are_scores_old {
            stage.effects.clear();
            stage.pop();
        } else {
            stage.state.standings = live.standings();
        }
    }

    /// Draws remarks, who is away, and whom the next deal waits for.
    pub(super) fn draw_room(&self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Some(online) = stage.state.online.clone() else {
            return;
        };
        let say = self
            .table
            .place_to_say()
            .filter(|_| !self.table.is_asking());
        online.draw_over_table(frame, stage, say);
        if self.interval == Interval::Waiting {
            let (looks, text) = (&stage.state.shell.looks, "Waiting for the others");
            let plate = looks.prompt_plate(text, WAITING);
            looks.draw_prompt(&mut frame.canvas, plate, text, Tone::Telling);
        }
    }
}

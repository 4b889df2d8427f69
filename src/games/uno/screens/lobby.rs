//! The way into a room, dressed as Last Card.

use super::{
    play::Play,
    set_up::{RULES_HEIGHT, rule_toggles},
    shared::{Shared, Stage},
    widgets::{LINE, faint},
};
use crate::{
    games::uno::{Round, settings::RoomOptions},
    kit::{Lobby, Online},
};

pub fn lobby(shared: &Shared) -> Lobby<Round, Shared> {
    let looks = &shared.looks;
    let lobby = Lobby::new(
        shared.saves.store().clone(),
        &looks.cast,
        &looks.backdrop,
        open_table,
    );
    lobby.with_options(
        RULES_HEIGHT + 2 * LINE + 4,
        |ui, canvas, mut area, options| {
            let mut rules = RoomOptions::read(options).unwrap_or_default();
            let about = rule_toggles(canvas, ui, area.cut_top(RULES_HEIGHT), &mut rules);
            canvas.paragraph(
                about.unwrap_or_default(),
                area.inset(2),
                faint(ui.theme()).centered(),
            );
            *options = RoomOptions::write(rules);
        },
    )
}

fn open_table(online: Online<Round>, stage: &mut Stage) {
    if let Some(play) = Play::online(online) {
        stage.push(play);
    }
}

//! `felt320 run` with no game: a choice among the built-in ones.

use super::{Launch, watched::Watched};
use crate::{
    cli::{Outcome, print},
    kit::commands::Line,
    prelude::*,
    script::{BUILT_IN, BuiltIn, NamedGame, player::Player},
    text::capitalised,
};
use std::io::{self, IsTerminal};

const POPUP: Rect = Rect::new(14, 14, 292, 172);
const ROW: i32 = 26;
const BUTTON: Size = Size::new(74, 17);

pub(super) fn offer_built_in_games(launch: Launch, line: Line) -> Outcome {
    if line.has_command() {
        return Err("name the game first, as in: felt320 run hearts check".into());
    }
    let menu = Menu {
        launch: launch.clone(),
        ui: Ui::new(),
        chosen: None,
    };
    if line.is_for_window()
        && launch
            .screen
            .open("felt320", art::standard().back(), menu)?
            .is_ok()
    {
        return Ok(());
    }
    match choose_in_text()? {
        Some(game) => launch.run(&NamedGame::BuiltIn(game), line.in_text()),
        None => print("Play one with: felt320 run NAME"),
    }
}

fn choose_in_text() -> Outcome<Option<&'static BuiltIn>> {
    for (game, number) in BUILT_IN.iter().zip(1..) {
        print(format_args!(
            "{number}. {:<13} {}",
            game.name,
            game.summary()
        ))?;
    }
    if io::stdin().is_terminal() {
        print("Which one?")?;
    }
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    let answer = answer.trim().to_lowercase().replace(' ', "-");
    let mut numbered = BUILT_IN.iter().zip(1..);
    Ok(numbered
        .find(|(game, number)| answer == game.name || answer == format!("{number}"))
        .map(|(game, _)| game))
}

struct Menu {
    launch: Launch,
    ui: Ui,
    chosen: Option<Player<Watched>>,
}

impl Menu {
    fn draw(&mut self, frame: &mut Frame<'_>) -> Option<&'static BuiltIn> {
        let (ui, canvas) = (&mut self.ui, &mut frame.canvas);
        canvas.draw(art::felt(), Point::ZERO);
        ui.begin(frame.input, frame.dt);
        ui.modal("games");
        let theme = ui.theme().clone();
        let mut area = theme.popup(canvas, POPUP, "Choose a game");
        let own = "For a game of your own: felt320 new NAME --lua";
        canvas.text_in(
            own,
            area.cut_bottom(12),
            theme.style().color(theme.faint).centered(),
        );
        let mut chosen = None;
        for game in &BUILT_IN {
            let mut row = area.cut_top(ROW);
            let button = Rect::at(row.cut_left(BUTTON.w + 6).corner(), BUTTON);
            let title = Vec::from_iter(game.name.split('-').map(capitalised)).join(" ");
            chosen = ui
                .button(canvas, button, title.as_str())
                .then_some(game)
                .or(chosen);
            canvas.paragraph(game.summary(), row, theme.style());
        }
        ui.end(canvas);
        chosen
    }
}

impl App for Menu {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if let Some(player) = &mut self.chosen {
            return player.frame(frame);
        }
        let Some(game) = self.draw(frame).map(NamedGame::BuiltIn) else {
            return self.ui.pace();
        };
        let play = self.launch.play_args_for(&game);
        self.chosen = Some(Player::new(Watched::new(game, play)));
        Pace::Busy
    }

    fn may_close(&mut self) -> bool {
        self.chosen.as_mut().is_none_or(Player::may_close)
    }
}

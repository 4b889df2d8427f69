//! A field for each person's name.

use super::widgets::{ROW, centered, lone_button};
use crate::{
    app::{Scene, Stage},
    kit::{Cast, Context, Looks, Mood},
    prelude::*,
    rules::{Player, Rules, Seat},
    ui::Theme,
};

/// A portrait, with a name beside it.
const NAME_ROW: i32 = 26;
const WARNING: Rect = Rect::new(40, 187, 240, 13);

pub(super) struct Naming;

impl<R: Rules> Scene<Context<R>> for Naming {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Stage { ui, state, .. } = stage;
        let seats = state.settings.seats_of_people(state.next_teams());
        if show(
            &mut frame.canvas,
            ui,
            &state.shell.looks,
            &mut state.settings.names,
            &seats,
        ) {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Edits the `names` of the people in `seats`, and returns whether the player is done.
fn show(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    looks: &Looks,
    names: &mut Vec<String>,
    seats: &[Seat],
) -> bool {
    let people = seats.len().max(1);
    let columns = if people > 5 { 2 } else { 1 };
    let rows = people.div_ceil(columns);
    let popup = centered(20 + 112 * columns as i32, 47 + NAME_ROW * rows as i32);
    let Some(mut area) = ui.popup(canvas, popup, "Names") else {
        return true;
    };
    let done = lone_button(&mut area, 64);
    area.cut_bottom(4);

    names.resize(names.len().max(people), String::new());
    let mut is_entered = false;
    for (place, (&seat, name)) in seats.iter().zip(names.iter_mut()).enumerate() {
        let mut cell = area
            .column(place / rows, columns, 8)
            .row(place % rows, rows, 0);
        let face = cell.cut_left(NAME_ROW).center();
        canvas.draw_centered(looks.cast.portrait(seat, Mood::Calm), face);
        let field = Rect::around(cell.center(), (cell.w - 4, ROW));
        let unnamed = if people == 1 {
            "Your name"
        } else {
            Cast::usual_name(seat)
        };
        let follows_entered = is_entered;
        is_entered = ui.text_field(canvas, field, unnamed, name, Player::LONGEST_NAME);
        if follows_entered {
            ui.take_focus();
        }
    }
    warn_of_missing_letters(canvas, &looks.theme, &names[..people].concat());
    ui.button(canvas, done, "Done") || is_entered
}

/// Says so at the foot of the screen, if the font cannot show all of `name`.
pub(in crate::kit) fn warn_of_missing_letters(canvas: &mut Canvas<'_>, theme: &Theme, name: &str) {
    if !name.chars().all(|letter| theme.font.has(letter)) {
        let warning = "The font lacks those letters, so they show as boxes";
        theme.draw_frame(canvas, "button-hot", WARNING);
        canvas.text_in(warning, WARNING, theme.style().centered());
    }
}

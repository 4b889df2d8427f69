//! The scores of a game that has rows of its own: a sheet that keeps clear of the showdown, and folds away.

use super::{
    scores::buttons,
    widgets::{GAP, LINE, ROW, faint},
};
use crate::{
    kit::{Standings, Wish, context::Shell, names::emblem, standings::Row},
    prelude::*,
    rules::Seat,
    text::{Align, escape},
    ui::Theme,
};

const MARGIN: i32 = 6;
const TITLE: i32 = 11;
const NARROWEST: i32 = 138;
const UNDO_WIDTH: i32 = 32;
const BETWEEN_COLUMNS: i32 = 6;
const FOLDED: Size = Size::new(124, ROW + 8);
/// The places that are tried for it are this far apart.
const SEARCH_STEP: usize = 2;

#[derive(Default)]
pub(super) struct ScoreSheet {
    is_folded: bool,
    /// Where it lies, once that has been worked out for its size.
    place: Option<Rect>,
}

impl ScoreSheet {
    pub fn show(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        shell: &Shell,
        standings: &Standings,
    ) -> Option<Wish> {
        let theme = &shell.looks.theme;
        let (title, rows) = (standings.verdict()?, rows(shell, standings));
        let note = &standings.sheet.note;
        let offers_undo = standings.can_undo && !standings.won && !self.is_folded;
        let widths = column_widths(theme, &rows, standings);
        let width = widths
            .iter()
            .sum::<i32>()
            .max(theme.style().width(&title))
            .max(theme.rich().width(note))
            .max(NARROWEST + i32::from(offers_undo) * (UNDO_WIDTH + GAP));
        let lines = rows.len() + usize::from(!note.is_empty());
        let height = TITLE + lines as i32 * LINE + GAP + ROW;
        let size = match self.is_folded {
            true => FOLDED,
            false => Size::new(
                (width + 2 * MARGIN).min(318),
                (height + 2 * MARGIN).min(198),
            ),
        };
        self.place.take_if(|place| place.size() != size);
        let place = *self
            .place
            .get_or_insert_with(|| clearest_place(size, &shell.showdown));
        ui.modal("scores");
        if ui.is_dismissed() && shell.offers.pause {
            return Some(Wish::Pause);
        }
        theme.draw_frame(canvas, "popup", place);

        let mut area = place.inset(if self.is_folded { 4 } else { MARGIN });
        let mut button_row = area.cut_bottom(ROW);
        if !self.is_folded {
            canvas.text_in(
                &title,
                area.cut_top(TITLE).cut_top(LINE - 2),
                theme.style().color(theme.accent).centered(),
            );
            draw_rows(canvas, theme, area, &rows, &widths, standings);
            area.cut_top(rows.len() as i32 * LINE);
            let style = faint(theme).rich_with(&theme.sprites);
            canvas.text_in(note, area.cut_top(LINE), style);
        }
        let fold = Label::new(if self.is_folded { "Scores" } else { "Hide" }).id("Fold");
        self.is_folded ^= ui.button(canvas, button_row.cut_left(32), fold);
        let mut wish = None;
        if shell.offers.pause {
            button_row.cut_left(GAP);
            wish = ui
                .button(canvas, button_row.cut_left(18), "{:menu}")
                .then_some(Wish::Pause);
        }
        if offers_undo {
            button_row.cut_left(GAP);
            let is_pressed = ui.button(canvas, button_row.cut_left(UNDO_WIDTH), "Undo");
            wish = wish.or(is_pressed.then_some(Wish::Undo));
        }
        button_row.cut_left(GAP + 2);
        if let Some((next, label)) = buttons(standings, shell.offers).pop() {
            wish = wish.or(ui.button(canvas, button_row, label).then_some(next));
            ui.focus_by_default();
        }
        wish
    }
}

/// The headings, the game's rows, and the totals.
fn rows(shell: &Shell, standings: &Standings) -> Vec<Row> {
    let names = &standings.names;
    let has_one_side = names.sides().filter(|&side| names.is_ours(side)).count() == 1;
    let heading = |seat: Seat| {
        let team = match (has_one_side, names.is_ours(seat), names.teams.count()) {
            _ if !names.teams.has_partners() => return escape(names.label(seat)),
            (true, true, _) => "Us",
            (true, false, 2) => "Them",
            _ => names.label(seat),
        };
        format!("{{:{}}} {}", emblem(names.teams.of(seat)), escape(team))
    };
    let mut rows = vec![Row {
        name: if standings.has_rounds {
            standings.round_in_words()
        } else {
            String::new()
        },
        cells: names.sides().map(heading).collect(),
    }];
    rows.extend(standings.sheet_rows());
    let total = |seat: Seat| match standings.is_team_out(seat) && standings.totals.len() > 1 {
        true => "out".into(),
        false => standings.totals[seat].to_string(),
    };
    rows.extend(shell.about.has_points.then(|| Row {
        name: if standings.target > 0 {
            format!("Total, to {}", standings.target)
        } else {
            "Total".into()
        },
        cells: names.sides().map(total).collect(),
    }));
    rows
}

/// The width of the rows' names, and then of each team's cells.
fn column_widths(theme: &Theme, rows: &[Row], standings: &Standings) -> Vec<i32> {
    let widest = |text_of: &dyn Fn(&Row) -> Option<&String>| {
        let widths = rows
            .iter()
            .filter_map(text_of)
            .map(|text| theme.rich().width(text));
        widths.max().unwrap_or(0)
    };
    let names = widest(&|row| Some(&row.name)).min(90);
    let most = (300 - names) / standings.names.teams.count().max(1) as i32;
    let of_side =
        |seat: Seat| (widest(&|row| row.cells.get(seat.index())) + BETWEEN_COLUMNS).min(most);
    [names]
        .into_iter()
        .chain(standings.names.sides().map(of_side))
        .collect()
}

fn draw_rows(
    canvas: &mut Canvas<'_>,
    theme: &Theme,
    mut area: Rect,
    rows: &[Row],
    widths: &[i32],
    standings: &Standings,
) {
    let spare = (area.w - widths.iter().sum::<i32>()).max(0) / widths.len() as i32;
    for (place, row) in rows.iter().enumerate() {
        let mut line = area.cut_top(LINE);
        let is_last = place + 1 == rows.len();
        if place == 0 || is_last {
            canvas.fill(line.inset_xy(-2, 0), Color::INK.with_alpha(110));
        }
        for (column, &width) in widths[1..].iter().enumerate().rev() {
            let is_ours = standings.names.is_ours(Seat(column as u8)) && (place == 0 || is_last);
            let style = theme
                .rich()
                .color(if is_ours { theme.accent } else { theme.text });
            let cell = row.cells.get(column).map_or("", String::as_str);
            canvas.text_in(
                cell,
                line.cut_right(width + spare),
                style.align(Align::Right),
            );
        }
        canvas.text_in(&row.name, line, faint(theme).rich_with(&theme.sprites));
    }
}

/// The place for something of `size` that hides least of `cards`, and of those the nearest to the middle.
fn clearest_place(size: Size, cards: &[Rect]) -> Rect {
    let screen = Rect::from(Size::SCREEN);
    let across = (1..=(screen.w - size.w - 1).max(1)).step_by(SEARCH_STEP);
    let down = (1..=(screen.h - size.h - 1).max(1)).step_by(SEARCH_STEP);
    let places = across.flat_map(|x| down.clone().map(move |y| Rect::at((x, y), size)));
    // A card is read by its top left corner, so that counts for most.
    let hidden_of = |place: Rect, card: Rect| {
        let index = Rect::at(card.corner(), (card.w.min(12), card.h.min(24)));
        place.intersection(card).size().area() + 20 * place.intersection(index).size().area()
    };
    let cost = |&place: &Rect| {
        let hidden: usize = cards.iter().map(|&card| hidden_of(place, card)).sum();
        let way = place.center() - screen.center();
        (hidden, way.x * way.x + way.y * way.y)
    };
    places
        .min_by_key(cost)
        .unwrap_or(Rect::around(screen.center(), size))
}

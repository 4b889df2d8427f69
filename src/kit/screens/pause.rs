//! The menu over the table. Over a match with friends it is live, since that goes on.

use super::{
    scores::{SCORE_ROW, draw_totals},
    widgets::{HEADING, ROW_STEP, centered, faint, row},
};
use crate::{
    app::{Options, Question, Scene, Stage},
    kit::{Context, Part, Standings, Wish, context::Shell},
    prelude::*,
    rules::Rules,
};

const MENU_WIDTH: i32 = 76;
const SIDE_WIDTH: i32 = 138;
/// The popup's frame and title.
const SURROUND: Size = Size::new(16, 30);
const BETWEEN: i32 = 10;

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Options,
    Part(Part),
    Wish(Wish),
    /// Something that gives the match up, and so is asked about first.
    GiveUp(Wish),
}

pub(in crate::kit) struct Pause;

impl<R: Rules> Scene<Context<R>> for Pause {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(Some(wish)) = stage.result::<Option<Wish>>() {
            stage.pop_with(wish);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if frame.is_covered() {
            return;
        }
        let Stage { ui, state, .. } = stage;
        match show(&mut frame.canvas, ui, &state.shell, &state.standings) {
            Some(Item::Resume) => stage.pop(),
            Some(Item::Options) => stage.push(options(&stage.state)),
            Some(Item::Part(part)) => Context::open(stage, part),
            Some(Item::Wish(Wish::SaveReplay)) => state.shell.wish = Some(Wish::SaveReplay),
            Some(Item::Wish(wish)) => stage.pop_with(wish),
            Some(Item::GiveUp(wish)) => stage.push(question(wish)),
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// The Options screen, with the game's own preferences.
pub(super) fn options<R: Rules>(context: &Context<R>) -> Options<Context<R>> {
    let own = 0..context.shell.about.preferences.len();
    own.fold(Options::new(), |options, number| {
        options.with_row(move |frame, stage: &mut Stage<Context<R>>, rect| {
            let Stage { ui, state, .. } = stage;
            let preference = &state.shell.about.preferences[number];
            let stored = state.settings.preferences.get(preference.key);
            let mut values = preference.values.iter().map(|&(value, _)| value);
            let usual = values.clone().next().unwrap_or_default();
            let mut chosen = values
                .find(|value| stored.is_some_and(|own| own == value))
                .unwrap_or(usual);
            let canvas = &mut frame.canvas;
            if ui.choice(
                canvas,
                rect,
                preference.label,
                preference.values,
                &mut chosen,
            ) {
                state
                    .settings
                    .preferences
                    .insert(preference.key.into(), chosen.into());
            }
        })
    })
}

fn question(wish: Wish) -> Question<Option<Wish>> {
    let (title, text) = match wish {
        Wish::Leave => ("Leave the table?", "You cannot come back to this match."),
        _ => ("Give up this deal?", "It counts as lost."),
    };
    Question::new(title, text, [(Some(wish), "Give up"), (None, "Stay")])
}

fn show(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    shell: &Shell,
    standings: &Standings,
) -> Option<Item> {
    let items = items(shell, standings);
    let theme = &shell.looks.theme;
    let style = faint(theme).rich_with(&theme.sprites);
    let variant = &standings.sheet.variant;
    let has_totals = shell.about.has_points && (standings.totals.len() > 1 || standings.has_rounds);
    let totals_height = i32::from(has_totals) * (standings.ranking().len() as i32 * SCORE_ROW + 16);
    let variant_height = style.height(variant, SIDE_WIDTH);

    let has_side = has_totals || !variant.is_empty();
    let side_width = if has_side {
        BETWEEN + SIDE_WIDTH
    } else {
        2 * BETWEEN
    };
    let menu_height = items.len() as i32 * ROW_STEP - 2;
    let height = menu_height.max(totals_height + variant_height);
    let popup = centered(SURROUND.w + MENU_WIDTH + side_width, SURROUND.h + height);
    let Some(mut area) = ui.popup(canvas, popup, &title(shell, standings)) else {
        return Some(Item::Resume);
    };
    let mut menu = area.cut_left(if has_side { MENU_WIDTH } else { area.w });
    area.cut_left(BETWEEN);
    if has_totals {
        canvas.paragraph(variant, area.cut_bottom(variant_height), style);
        canvas.text_in(&heading(standings), area.cut_top(HEADING), style);
        draw_totals(canvas, ui, area, standings, 0);
    } else {
        canvas.paragraph(variant, area, style);
    }

    let mut chosen = None;
    for (item, label) in items {
        if ui.button(canvas, row(&mut menu), label) {
            chosen = Some(item);
        }
    }
    chosen
}

fn title(shell: &Shell, standings: &Standings) -> String {
    match shell.about.deals {
        _ if standings.is_online => "Play goes on".into(),
        Some(_) => format!("Deal {}", standings.seed),
        None => "Paused".into(),
    }
}

fn heading(standings: &Standings) -> String {
    match standings.target {
        0 if standings.has_rounds => standings.round_in_words(),
        0 => "A single round".into(),
        target => format!("{}, playing to {target}", standings.round_in_words()),
    }
}

fn items(shell: &Shell, standings: &Standings) -> Vec<(Item, &'static str)> {
    let offers = shell.offers;
    let is_over = standings.winners.is_some();
    let mut items = vec![(Item::Resume, "Resume")];
    if standings.totals.len() > 1 {
        items.push((Item::Part(Part::Moves), "Moves so far"));
    } else if offers.rematch && !standings.is_online {
        let item = if standings.has_begun && !is_over {
            Item::GiveUp
        } else {
            Item::Wish
        };
        items.push((item(Wish::Restart), "Start again"));
        items.push((item(Wish::NewMatch), "New deal"));
    }
    items.push((Item::Options, "Options"));
    items.push((Item::Part(Part::Help), "How to play"));
    if standings.is_online {
        items.push((Item::Wish(Wish::Friends), "Room"));
        return items;
    }
    if offers.replay {
        items.push((Item::Wish(Wish::SaveReplay), "Save replay"));
    }
    let item = if shell.can_come_back || is_over {
        Item::Wish
    } else {
        Item::GiveUp
    };
    items.push((item(Wish::Leave), offers.way_out()));
    items
}

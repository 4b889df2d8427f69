//! The popups for setting up, pausing and help.

use super::{
    Context, Part, Playable, Settings, Wish,
    design::Design,
    scores::{SCORE_ROW, draw_totals},
    sitting::save_settings,
};
use crate::{
    app::{Options, Question, Scene, Stage},
    prelude::*,
    ui::ListState,
};

pub(super) const ROW: i32 = 13;
const ROW_STEP: i32 = 16;
/// A popup's frame, title and buttons.
const SURROUND: i32 = 48;

const CONTROLS: &str = "{gold}Click{/} or {gold}drag{/} a card to play it. With a finger, tap a card in your hand to lift it, and tap it again.\n\n{gold}Arrows{/} point at a card, and {gold}Enter{/} plays it. {gold}Space{/} picks it up and puts it down. {gold}Page Up{/} and {gold}Page Down{/} change pile, and {gold}Tab{/} reaches the buttons.\n\n{gold}H{/} gives a hint, which Enter follows, and {gold}Esc{/} pauses.";

pub(super) fn centered(w: i32, h: i32) -> Rect {
    Rect::around((160, 100), (w, h))
}

fn row(area: &mut Rect) -> Rect {
    area.cut_top(ROW_STEP).cut_top(ROW)
}

#[derive(Default)]
pub(super) struct SetUp {
    /// The number of the deal, as it is typed.
    deal: String,
}

impl SetUp {
    fn rows<R: Playable>(design: &Design<R>) -> usize {
        let has_company = *R::SEATS.end() > 1;
        usize::from(R::SEATS.start() < R::SEATS.end())
            + 2 * usize::from(has_company)
            + usize::from(R::TARGET > 0)
            + usize::from(design.deals.is_some())
            + design.option_rows.len()
    }
}

impl<R: Playable> Scene<Context<R>> for SetUp {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Stage { ui, state, .. } = stage;
        let design = &state.design;
        let canvas = &mut frame.canvas;
        let popup = centered(210, SURROUND + ROW_STEP * Self::rows(design) as i32);
        let Some(mut area) = ui.popup(canvas, popup, "Set up") else {
            return stage.pop();
        };
        let buttons = area.cut_bottom(ROW + 2);
        seat_rows(canvas, ui, &mut area, design, &mut state.settings);
        let mut is_entered = false;
        if let Some(deals) = design.deals {
            let label = format!("The deal's number: any, or 1 to {deals}");
            is_entered = ui.text_field(canvas, row(&mut area), &label, &mut self.deal, 9);
            self.deal.retain(|letter| letter.is_ascii_digit());
        }
        for own in &design.option_rows {
            own(ui, canvas, row(&mut area), &mut state.settings.options);
        }
        let pressed = ui.buttons(canvas, buttons, ["Back", "Deal"]);
        if pressed.is_some() || is_entered {
            save_settings::<R>(&stage.state.settings, &mut stage.saves);
        }
        if pressed == Some("Back") {
            stage.pop();
        } else if pressed.is_some() || is_entered {
            stage.state.settings.seed = self.deal.parse().ok();
            stage.pop_with(Wish::NewMatch);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn seat_rows<R: Playable>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    area: &mut Rect,
    design: &Design<R>,
    settings: &mut Settings<R::Options>,
) {
    let numbered = |count: usize| (count, count.to_string());
    if R::SEATS.start() < R::SEATS.end() {
        let counts: Vec<_> = R::SEATS.map(numbered).collect();
        ui.choice(canvas, row(area), "Players", &counts, &mut settings.seats);
    }
    if *R::SEATS.end() > 1 {
        let counts: Vec<_> = (1..=settings.seats).map(numbered).collect();
        settings.people = settings.people.clamp(1, settings.seats);
        ui.choice(canvas, row(area), "People", &counts, &mut settings.people);
        ui.tooltip("How many share this screen. Hands are hidden between turns.");
        let bots = Label::new("Bots").enabled(settings.people < settings.seats);
        ui.choice(canvas, row(area), bots, &design.levels, &mut settings.bot);
    }
    if R::TARGET > 0 {
        let length = |target| match target {
            0 => (0, "One round".to_owned()),
            _ => (target, format!("To {target}")),
        };
        let mut lengths = vec![0, R::TARGET / 2, R::TARGET];
        lengths.dedup();
        let lengths: Vec<_> = lengths.into_iter().map(length).collect();
        ui.choice(canvas, row(area), "Match", &lengths, &mut settings.target);
    }
}

#[derive(Default)]
pub(super) struct Help {
    page: usize,
}

impl<R: Playable> Scene<Context<R>> for Help {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let Some(mut area) = ui.popup(canvas, centered(280, 160), "How to play") else {
            return stage.pop();
        };
        let buttons = area.cut_bottom(ROW + 2).inset_xy(60, 0);
        let pages = &state.design.help;
        let text = pages.get(self.page).map_or(CONTROLS, String::as_str);
        canvas.paragraph(text, area, ui.theme().rich());
        let is_last = self.page >= pages.len();
        let back = Label::new("Previous").enabled(self.page > 0);
        let on = Label::new(if is_last { "Done" } else { "Next" });
        let turns = [
            (false, back.shortcut(Key::Left)),
            (true, on.shortcut(Key::Right)),
        ];
        let goes_on = ui.buttons(canvas, buttons, turns);
        ui.focus_by_default();
        match goes_on {
            Some(true) if is_last => stage.pop(),
            Some(true) => self.page += 1,
            Some(false) => self.page -= 1,
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

pub(super) struct Pause;

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Moves,
    Options,
    Help,
    Wish(Wish),
    GiveUp,
}

impl<R: Playable> Scene<Context<R>> for Pause {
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
        let canvas = &mut frame.canvas;
        let items = pause_items(state);
        let seats = state.standings.totals.len() as i32;
        let height = (items.len() as i32 * ROW_STEP).max((seats + 1) * SCORE_ROW) + 27;
        let width = if seats > 1 { 240 } else { 130 };
        let title = match state.design.deals {
            Some(_) => format!("Deal {}", state.standings.seed),
            None => "Paused".into(),
        };
        let Some(mut area) = ui.popup(canvas, centered(width, height), &title) else {
            return stage.pop();
        };
        if seats > 1 {
            draw_totals(
                canvas,
                ui.theme(),
                area.cut_right(140),
                &state.standings,
                100,
            );
            area.cut_right(8);
        }
        match ui.menu(
            canvas,
            area.cut_top(items.len() as i32 * ROW_STEP - 3),
            items,
        ) {
            Some(Item::Resume) => stage.pop(),
            Some(Item::Moves) => stage.push(Moves(ListState::default())),
            Some(Item::Options) => stage.push(Options::new()),
            Some(Item::Help) => Context::open(stage, Part::Help),
            Some(Item::Wish(wish)) => stage.pop_with(wish),
            Some(Item::GiveUp) => {
                let answers = [(Some(Wish::Leave), "Give up"), (None, "Stay")];
                let text = "You cannot come back to this match.";
                stage.push(Question::new("Leave the table?", text, answers));
            }
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn pause_items<R: Playable>(context: &Context<R>) -> Vec<(Item, &'static str)> {
    let mut items = vec![(Item::Resume, "Resume")];
    if context.standings.totals.len() > 1 {
        items.push((Item::Moves, "Moves so far"));
    } else if context.has_title {
        items.push((Item::Wish(Wish::Restart), "Start again"));
        items.push((Item::Wish(Wish::NewMatch), "New deal"));
    }
    items.extend([(Item::Options, "Options"), (Item::Help, "How to play")]);
    if context.is_online() {
        items.push((Item::Wish(Wish::Friends), "Room"));
    } else if context.has_title {
        items.push((Item::Wish(Wish::SaveReplay), "Save replay"));
        items.push((Item::Wish(Wish::Leave), "Title"));
    } else {
        items.push((Item::GiveUp, "Leave"));
    }
    items
}

struct Moves(ListState);

impl<R: Playable> Scene<Context<R>> for Moves {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let Some(mut area) = ui.popup(canvas, centered(250, 170), "Moves, latest first") else {
            return stage.pop();
        };
        let back = area.cut_bottom(ROW).inset_xy(85, 0);
        area.cut_bottom(4);
        let moves = &state.moves;
        let entered = ui.list(canvas, area, &mut self.0, moves.len(), |canvas, i, row| {
            canvas.text_in(&moves[moves.len() - 1 - i], row, state.design.theme.style());
        });
        if ui.button(canvas, back, "Back") || entered.is_some() {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

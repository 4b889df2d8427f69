//! Setting up the next match.

use super::{
    naming::Naming,
    widgets::{ROW, ROW_STEP, centered, faint, row},
};
use crate::{
    app::{Scene, Stage},
    kit::{Context, Settings, Wish, about::About},
    prelude::*,
    rules::Rules,
};

/// The popup's frame, title and buttons, and two lines of explanation.
const SURROUND: i32 = 70;
const LONGEST_DEAL: usize = 19;

#[derive(Clone, Copy)]
enum Press {
    Back,
    Names,
    Deal,
}

#[derive(Default)]
pub(in crate::kit) struct SetUp {
    /// The number of the deal, as it is typed.
    deal: String,
}

impl<R: Rules> Scene<Context<R>> for SetUp {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if frame.is_covered() {
            return;
        }
        let Stage { ui, state, .. } = stage;
        let teams = state.next_teams();
        match self.show(
            &mut frame.canvas,
            ui,
            &state.shell.about,
            &mut state.settings,
            teams.has_partners() && teams.count() > 1,
        ) {
            Some(Press::Back) => stage.pop(),
            Some(Press::Names) => stage.push(Naming),
            Some(Press::Deal) => stage.pop_with(Wish::NewMatch),
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl SetUp {
    fn show(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        about: &About,
        settings: &mut Settings,
        has_teams: bool,
    ) -> Option<Press> {
        let has_teams = has_teams && about.has_hand_overs();
        let popup = centered(
            240,
            SURROUND + height_of_rows(about) + ROW_STEP * i32::from(has_teams),
        );
        let Some(mut area) = ui.popup(canvas, popup, "Set up") else {
            return Some(Press::Back);
        };
        let button_row = area.cut_bottom(ROW);
        let mut form = Form {
            ui,
            area,
            about,
            settings,
            explanation: "",
        };
        form.seats(canvas);
        if has_teams {
            let label = Label::new("People play as").enabled(form.settings.people > 1);
            sides_choice(
                canvas,
                form.ui,
                row(&mut form.area),
                label,
                &mut form.settings.rivals,
            );
            form.explain(
                "Whether the people at this screen are in one team, or in different ones.",
            );
        }
        form.bots_and_length(canvas);
        let is_entered = form.deal_number(canvas, &mut self.deal);
        form.own_options(canvas);

        let rest = form.area.inset_xy(2, 0).offset((0, 4));
        let style = faint(form.ui.theme()).centered();
        let seed = self.deal.parse().ok();
        let wrong_deal = seed.and_then(|seed| about.check_deal(seed).err());
        match &wrong_deal {
            Some(why) => canvas.paragraph(why, rest, style.color(Color::ROSE)),
            None => canvas.paragraph(form.explanation, rest, style),
        }

        let mut buttons = vec![(Press::Back, Label::new("Back"))];
        if !about.is_solo() {
            buttons.push((Press::Names, Label::new("Names")));
        }
        buttons.push((
            Press::Deal,
            Label::new("Deal").enabled(wrong_deal.is_none()),
        ));
        let by_enter = (is_entered && wrong_deal.is_none()).then_some(Press::Deal);
        let pressed = ui.buttons(canvas, button_row, buttons).or(by_enter);
        if let Some(Press::Deal) = pressed {
            settings.seed = seed;
        }
        pressed
    }
}

fn height_of_rows(about: &About) -> i32 {
    let rows = [
        about.facts.seats.start() < about.facts.seats.end(),
        about.has_hand_overs(),
        !about.is_solo(),
        about.facts.target > 0,
        about.deals.is_some(),
    ];
    let own: i32 = about.option_rows.iter().map(|rows| rows.height).sum();
    ROW_STEP * rows.into_iter().map(i32::from).sum::<i32>() + own
}

/// The rows of the set-up, from the top down.
struct Form<'a> {
    ui: &'a mut Ui,
    /// What is left for the rows to come.
    area: Rect,
    about: &'a About,
    settings: &'a mut Settings,
    /// What the row that is pointed at does.
    explanation: &'a str,
}

impl<'a> Form<'a> {
    fn explain(&mut self, text: &'a str) {
        if self.ui.is_pointed_at() {
            self.explanation = text;
        }
    }

    fn seats(&mut self, canvas: &mut Canvas<'_>) {
        let numbered = |count: usize| (count, count.to_string());
        let range = self.about.facts.seats.clone();
        if range.start() < range.end() {
            let counts: Vec<_> = range.map(numbered).collect();
            let (rect, seats) = (row(&mut self.area), &mut self.settings.seats);
            self.ui.choice(canvas, rect, "Players", &counts, seats);
            self.explain("How many sit at the table, bots and people together.");
        }
        if self.about.has_hand_overs() {
            let Settings { seats, people, .. } = self.settings;
            let counts: Vec<_> = (1..=*seats).map(numbered).collect();
            *people = (*people).min(*seats).max(1);
            let rect = row(&mut self.area);
            self.ui.choice(canvas, rect, "People", &counts, people);
            self.explain("How many people share this screen. Hands are hidden between turns.");
        }
    }

    fn bots_and_length(&mut self, canvas: &mut Canvas<'_>) {
        let about = self.about;
        if !about.is_solo() {
            let label = Label::new("Bots").enabled(self.settings.people < self.settings.seats);
            let (rect, levels) = (row(&mut self.area), about.labelled_levels());
            self.ui
                .choice(canvas, rect, label, &levels, &mut self.settings.bot);
            self.explain(
                about
                    .level(&self.settings.bot)
                    .map_or("", |level| &level.note),
            );
        }
        if about.facts.target > 0 {
            let rect = row(&mut self.area);
            length_choice(
                canvas,
                self.ui,
                rect,
                about.facts.target,
                &mut self.settings.target,
            );
            self.explain("One round, or as many as it takes for a total to get this far.");
        }
    }

    /// Returns whether Enter was pressed in it.
    fn deal_number(&mut self, canvas: &mut Canvas<'_>, typed: &mut String) -> bool {
        let Some(deals) = self.about.deals else {
            return false;
        };
        let (rect, label) = (
            row(&mut self.area),
            format!("The deal's number: any, or 1 to {deals}"),
        );
        let is_entered = self
            .ui
            .text_field(canvas, rect, &label, typed, LONGEST_DEAL);
        typed.retain(|letter| letter.is_ascii_digit());
        is_entered
    }

    fn own_options(&mut self, canvas: &mut Canvas<'_>) {
        for rows in &self.about.option_rows {
            let rect = self.area.cut_top(rows.height);
            if let Some(text) = (rows.widgets)(self.ui, canvas, rect, &mut self.settings.options) {
                self.explanation = text;
            }
        }
    }
}

/// The widget for whether people are partners or `rivals`.
pub(in crate::kit) fn sides_choice(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    rect: Rect,
    label: Label<'_>,
    rivals: &mut bool,
) {
    ui.choice(
        canvas,
        rect,
        label,
        &[(false, "Partners"), (true, "Rivals")],
        rivals,
    );
}

/// The widget for how long a match is, in a game whose matches usually go to `usual`.
pub(in crate::kit) fn length_choice(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    rect: Rect,
    usual: i32,
    target: &mut i32,
) {
    let mut targets = vec![0, usual / 5, usual / 2, usual, *target];
    crate::sort::sort_by_key(&mut targets, |&target| target);
    targets.dedup();
    let labelled = |target: i32| match target {
        0 => (0, "One round".to_owned()),
        _ => (target, format!("To {target}")),
    };
    let lengths: Vec<_> = targets.into_iter().map(labelled).collect();
    ui.choice(canvas, rect, "Match", &lengths, target);
}

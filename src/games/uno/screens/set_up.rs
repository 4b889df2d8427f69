//! Setting up the next match, and naming the people in it.

use super::{
    play::Play,
    shared::{Shared, Stage},
    widgets::{GAP, HEADING, ROW, centered, faint, lone_button, row},
};
use crate::{
    app::Scene,
    games::uno::{
        HouseRule, Level, Match, Rules, Seat, Setup,
        settings::{LEVELS, Settings},
        words,
    },
    kit::{Cast, Mood},
    prelude::*,
};

const LENGTHS: [(u32, &str); 4] = [
    (0, "One round"),
    (100, "To 100"),
    (250, "To 250"),
    (500, "To 500"),
];
pub const RULES_HEIGHT: i32 = 3 * (ROW + 2);
/// A portrait, with a name beside it.
const NAME_ROW: i32 = 26;

pub struct SetUp;

impl Scene<Shared> for SetUp {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        if frame.is_covered() {
            return;
        }
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let Some(mut area) = ui.popup(canvas, centered(240, 186), "Set up") else {
            return stage.pop();
        };
        let buttons = area.cut_bottom(ROW);
        let mut form = Form {
            ui,
            area,
            settings: &mut state.settings,
            about: "",
        };
        form.seats(canvas);
        form.bots_and_length(canvas);
        form.house_rules(canvas);
        let rest = form.area.inset_xy(2, 0).offset((0, 4));
        canvas.paragraph(form.about, rest, faint(&state.looks.theme).centered());
        match ui.buttons(canvas, buttons, ["Back", "Names", "Deal"]) {
            Some("Back") => stage.pop(),
            Some("Names") => stage.push(Names),
            Some(_) => {
                let saved = stage.state.new_match();
                stage.replace(Play::new(saved));
            }
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// The rows of the set-up, from the top down.
struct Form<'a> {
    ui: &'a mut Ui,
    /// What is left for the rows to come.
    area: Rect,
    settings: &'a mut Settings,
    /// The explanation of the row that is pointed at.
    about: &'static str,
}

impl Form<'_> {
    fn explain(&mut self, text: &'static str) {
        if self.ui.is_pointed_at() {
            self.about = text;
        }
    }

    fn seats(&mut self, canvas: &mut Canvas<'_>) {
        let (fewest, most) = Setup::PLAYERS.into_inner();
        let counts: Vec<_> = (1..=most).map(|count| (count, count.to_string())).collect();
        let players = &mut self.settings.players;
        *players = (*players).clamp(fewest, most);
        let rect = row(&mut self.area);
        self.ui
            .choice(canvas, rect, "Players", &counts[fewest - 1..], players);
        self.explain("How many sit at the table, bots and people together.");

        let Settings {
            players, humans, ..
        } = self.settings;
        *humans = (*humans).clamp(1, *players);
        let rect = row(&mut self.area);
        self.ui
            .choice(canvas, rect, "People", &counts[..*players], humans);
        self.explain("How many people share this screen. Hands are hidden between turns.");
    }

    fn bots_and_length(&mut self, canvas: &mut Canvas<'_>) {
        let mut level = self.settings.level();
        let label = Label::new("Bots").enabled(self.settings.humans < self.settings.players);
        let rect = row(&mut self.area);
        self.ui.choice(canvas, rect, label, &LEVELS, &mut level);
        self.explain(match level {
            Level::Random => "Plays any card that fits.",
            Level::Easy => "Careless, and often forgets to call.",
            Level::Normal => "Sensible, and bluffs now and then.",
            Level::Hard => "Remembers every draw, and thinks ahead.",
        });
        self.settings.level = level.name().into();

        let rect = row(&mut self.area);
        let target = &mut self.settings.target;
        self.ui.choice(canvas, rect, "Match", &LENGTHS, target);
        self.explain("A round's winner scores the other hands. The classic match is to 500.");
    }

    fn house_rules(&mut self, canvas: &mut Canvas<'_>) {
        let heading = self.area.cut_top(HEADING);
        canvas.text_in("House rules", heading, faint(self.ui.theme()));
        let mut rules = self.settings.rules();
        let area = self.area.cut_top(RULES_HEIGHT);
        if let Some(meaning) = rule_toggles(canvas, self.ui, area, &mut rules) {
            self.about = meaning;
        }
        self.settings.rules = rules.iter().map(|rule| rule.name().into()).collect();
    }
}

/// A switch for each house rule. Returns what the one that is pointed at does.
pub fn rule_toggles(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    mut area: Rect,
    rules: &mut Rules,
) -> Option<&'static str> {
    let mut about = None;
    for pair in HouseRule::ALL.chunks(2) {
        for (&rule, rect) in pair.iter().zip(row(&mut area).columns::<2>(GAP)) {
            let (title, meaning) = words::house_rule(rule);
            let mut is_on = rules.has(rule);
            ui.toggle(canvas, rect, title, &mut is_on);
            about = about.or(ui.is_pointed_at().then_some(meaning));
            *rules = if is_on {
                rules.with(rule)
            } else {
                rules.without(rule)
            };
        }
    }
    about
}

/// A field for each person's name.
struct Names;

impl Scene<Shared> for Names {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let people = state.settings.humans;
        let columns = if people > 5 { 2 } else { 1 };
        let rows = people.div_ceil(columns);
        let popup = centered(20 + 112 * columns as i32, 47 + NAME_ROW * rows as i32);
        let Some(mut area) = ui.popup(canvas, popup, "Names") else {
            return stage.pop();
        };
        let done = lone_button(&mut area, 64);
        area.cut_bottom(4);
        let names = &mut state.settings.names;
        names.resize(names.len().max(people), String::new());
        let mut is_entered = false;
        for (i, name) in names.iter_mut().enumerate().take(people) {
            let seat = Seat(i as u8);
            let mut cell = area.column(i / rows, columns, 8).row(i % rows, rows, 0);
            let face = cell.cut_left(NAME_ROW).center();
            canvas.draw_centered(state.looks.portrait(seat, Mood::Calm), face);
            let field = Rect::around(cell.center(), (cell.w - 4, ROW));
            let unnamed = if people == 1 {
                "Your name"
            } else {
                Cast::usual_name(seat)
            };
            let follows_entered = is_entered;
            is_entered = ui.text_field(canvas, field, unnamed, name, Match::MAX_NAME);
            if follows_entered {
                ui.take_focus();
            }
        }
        if ui.button(canvas, done, "Done") || is_entered {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

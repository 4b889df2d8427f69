//! The set-up and options screens.

use super::{Next, Shared, centered, columns, row};
use crate::{
    app::Request,
    games::uno::{HouseRule, Level, words},
    prelude::*,
};

/// Returns `None` once it is closed.
pub fn options(frame: &mut Frame<'_>, shared: &mut Shared) -> Option<()> {
    let Shared { ui, settings, .. } = shared;
    let mut area = ui.popup(&mut frame.canvas, centered(200, 124), "Options")?;
    ui.choice(
        &mut frame.canvas,
        row(&mut area),
        "Speed",
        &["Slow", "Normal", "Fast", "Very fast"],
        &mut settings.speed,
    );
    if ui.slider(
        &mut frame.canvas,
        row(&mut area),
        "Sound",
        0..=10,
        &mut settings.volume,
    ) {
        settings.sound(frame, Sound::tick());
    }
    ui.choice(
        &mut frame.canvas,
        row(&mut area),
        "Sort hand",
        &["By colour", "By number", "As drawn"],
        &mut settings.sorting,
    );
    if ui.choice(
        &mut frame.canvas,
        row(&mut area),
        "Scaling",
        &["Whole pixels", "4:3", "Fill"],
        &mut settings.scaling,
    ) {
        settings.request_scaling(frame);
    }
    ui.toggle(
        &mut frame.canvas,
        row(&mut area),
        "Reduced motion",
        &mut settings.reduced_motion,
    );
    let [full, back] = columns(area.cut_bottom(13));
    if ui.button(&mut frame.canvas, full, "Full screen") {
        frame.request(Request::ToggleFullscreen);
    }
    (!ui.button(&mut frame.canvas, back, "Back")).then_some(())
}

/// Returns `None` once it is closed, and sets `next` to deal.
pub fn set_up(frame: &mut Frame<'_>, shared: &mut Shared, next: &mut Option<Next>) -> Option<()> {
    const COUNTS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
    let (Shared { ui, settings, .. }, canvas) = (&mut *shared, &mut frame.canvas);
    let mut area = ui.popup(canvas, centered(240, 186), "Set up")?;
    let mut about = "";
    let mut explain = |ui: &Ui, text| about = if ui.is_pointed_at() { text } else { about };

    let mut others = settings.players.clamp(2, 10) - 2;
    ui.choice(canvas, row(&mut area), "Players", &COUNTS[1..], &mut others);
    explain(ui, "How many sit at the table, bots and people together.");
    settings.players = others + 2;
    let mut friends = settings.humans.clamp(1, settings.players) - 1;
    ui.choice(
        canvas,
        row(&mut area),
        "People",
        &COUNTS[..settings.players],
        &mut friends,
    );
    explain(
        ui,
        "How many people share this screen. Hands are hidden between turns.",
    );
    settings.humans = friends + 1;
    let mut level = settings.level() as usize;
    let bots = Label::new("Bots").enabled(settings.humans < settings.players);
    ui.choice(
        canvas,
        row(&mut area),
        bots,
        &["Random", "Easy", "Normal", "Hard"],
        &mut level,
    );
    let levels = [
        "Plays any card that fits.",
        "Careless, and often forgets to call.",
        "Sensible, and bluffs now and then.",
        "Remembers every draw, and thinks ahead.",
    ];
    explain(ui, levels[level]);
    settings.level = Level::ALL[level].name().into();

    const TARGETS: [u32; 4] = [0, 100, 250, 500];
    let mut length = TARGETS
        .iter()
        .position(|&target| target == settings.target)
        .unwrap_or(3);
    ui.choice(
        canvas,
        row(&mut area),
        "Match",
        &["One round", "To 100", "To 250", "To 500"],
        &mut length,
    );
    explain(
        ui,
        "A round's winner scores the other hands. The classic match is to 500.",
    );
    settings.target = TARGETS[length];

    canvas.text_in(
        "House rules",
        area.cut_top(11),
        Style::body().color(Color::MIST),
    );
    let mut rules = settings.rules();
    for pair in HouseRule::ALL.chunks(2) {
        for (&rule, rect) in pair.iter().zip(columns::<2>(row(&mut area))) {
            let ((title, meaning), mut on) = (words::house_rule(rule), rules.has(rule));
            ui.toggle(canvas, rect, title, &mut on);
            explain(ui, meaning);
            rules = if on {
                rules.with(rule)
            } else {
                rules.without(rule)
            };
        }
    }
    settings.rules = rules.iter().map(|rule| rule.name().into()).collect();

    let [back, deal] = columns(area.cut_bottom(13));
    canvas.paragraph(
        about,
        area.inset_xy(2, 0).offset((0, 4)),
        Style::body().color(Color::MIST).centered(),
    );
    let closed = ui.button(canvas, back, "Back");
    if ui.button(canvas, deal, "Deal") {
        *next = Some(shared.new_match());
    }
    (!closed).then_some(())
}

//! The set-up and options screens.

use super::{Next, Shared, centered, columns, row};
use crate::{
    app::Request,
    games::uno::{
        HouseRule, Level,
        settings::{Picture, Sorting, Speed},
        words,
    },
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
        &Speed::OPTIONS,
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
        &[
            (Sorting::Color, "By colour"),
            (Sorting::Number, "By number"),
            (Sorting::AsDrawn, "As drawn"),
        ],
        &mut settings.sorting,
    );
    if ui.choice(
        &mut frame.canvas,
        row(&mut area),
        "Scaling",
        &[
            (Picture::WholePixels, "Whole pixels"),
            (Picture::FourThree, "4:3"),
            (Picture::Fill, "Fill"),
        ],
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
    let (Shared { ui, settings, .. }, canvas) = (&mut *shared, &mut frame.canvas);
    let mut area = ui.popup(canvas, centered(240, 186), "Set up")?;
    let mut about = "";
    let mut explain = |ui: &Ui, text| about = if ui.is_pointed_at() { text } else { about };

    let counts: Vec<_> = (1..=10).map(|count| (count, count.to_string())).collect();
    settings.players = settings.players.clamp(2, 10);
    ui.choice(
        canvas,
        row(&mut area),
        "Players",
        &counts[1..],
        &mut settings.players,
    );
    explain(ui, "How many sit at the table, bots and people together.");
    settings.humans = settings.humans.clamp(1, settings.players);
    ui.choice(
        canvas,
        row(&mut area),
        "People",
        &counts[..settings.players],
        &mut settings.humans,
    );
    explain(
        ui,
        "How many people share this screen. Hands are hidden between turns.",
    );

    let mut level = settings.level();
    let bots = Label::new("Bots").enabled(settings.humans < settings.players);
    let levels = [
        (Level::Random, "Random"),
        (Level::Easy, "Easy"),
        (Level::Normal, "Normal"),
        (Level::Hard, "Hard"),
    ];
    ui.choice(canvas, row(&mut area), bots, &levels, &mut level);
    explain(
        ui,
        match level {
            Level::Random => "Plays any card that fits.",
            Level::Easy => "Careless, and often forgets to call.",
            Level::Normal => "Sensible, and bluffs now and then.",
            Level::Hard => "Remembers every draw, and thinks ahead.",
        },
    );
    settings.level = level.name().into();

    let lengths = [
        (0, "One round"),
        (100, "To 100"),
        (250, "To 250"),
        (500, "To 500"),
    ];
    ui.choice(
        canvas,
        row(&mut area),
        "Match",
        &lengths,
        &mut settings.target,
    );
    explain(
        ui,
        "A round's winner scores the other hands. The classic match is to 500.",
    );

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

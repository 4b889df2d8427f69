//! The title screen, with the statistics.

use super::{
    Context, Library, Part, Playable, Shelved, Wish,
    library::MatchResult,
    match_list::MatchList,
    menus::{ROW, centered},
    play::Play,
    replay::{Replay, Rerun},
    sitting::Sitting,
};
use crate::{
    LoadError,
    app::{Options, Platform, Scene, Stage},
    gfx::Effects,
    input::InputEvent,
    prelude::*,
    rules::{Match, Record, Seat, Setup},
    table::Art,
    text::{Align, percent},
};

const MENU: Rect = Rect::new(24, 128, 272, 64);
const FRIENDS_WIDTH: i32 = 84;
const FANNED: usize = 5;
/// A seed that nobody will play, since the fan shows one of its hands.
const FAN_SEED: u64 = u64::MAX;

#[derive(Clone, Copy)]
enum Item {
    Wish(Wish),
    Part(Part),
    Options,
    Matches,
    Statistics,
}

pub(super) struct Title {
    /// Some of the game's cards.
    fan: Vec<Sprite>,
    can_continue: bool,
    offers_friends: bool,
}

impl Title {
    pub fn new<R: Playable>(context: &Context<R>) -> Self {
        let setup = Setup::new(context.settings.seats, FAN_SEED, R::Options::default());
        let view = Match::<R>::new(setup).map(|game| game.view(Some(Seat(0))));
        let cards = view
            .iter()
            .flat_map(|view| view.piles())
            .flat_map(|pile| &pile.cards);
        let art = &context.design.art;
        let faces = cards.filter(|seen| seen.is_face_up).take(FANNED);
        Self {
            fan: faces.map(|seen| art.face(seen, art.size())).collect(),
            can_continue: false,
            offers_friends: crate::net::IS_AVAILABLE && *R::SEATS.end() > 1,
        }
    }

    fn menu(&self, frame: &mut Frame<'_>, ui: &mut Ui) -> Option<Item> {
        let can_quit = frame.platform() != Platform::Browser;
        let canvas = &mut frame.canvas;
        ui.modal("title");
        ui.theme().draw_frame(canvas, "popup", MENU);
        let [mut first, second, third] = MENU.inset(6).rows(3);
        let mut play = Label::new("Play");
        let mut resume = Label::new("Continue").shortcut(Key::Char('c'));
        if self.can_continue {
            resume = resume.urgent();
        } else {
            play = play.urgent();
        }
        let starts = [
            (Item::Wish(Wish::NewMatch), play),
            (
                Item::Wish(Wish::Continue),
                resume.enabled(self.can_continue),
            ),
        ];
        let friends = self
            .offers_friends
            .then(|| first.cut_right(FRIENDS_WIDTH + 4).cut_right(FRIENDS_WIDTH));
        let started = ui.buttons(canvas, first, starts);
        if self.can_continue {
            ui.focus_by_default();
        }
        let goes_online = friends.is_some_and(|rect| ui.button(canvas, rect, "With friends"));
        let started = started.or(goes_online.then_some(Item::Wish(Wish::Friends)));
        let pages = [
            (Item::Part(Part::SetUp), "Set up"),
            (Item::Part(Part::Help), "How to play"),
            (Item::Options, "Options"),
        ];
        let page = ui.buttons(canvas, second, pages);
        let rest = [
            (Item::Matches, "Saved matches"),
            (Item::Statistics, "Statistics"),
            (Item::Wish(Wish::Leave), "Quit"),
        ];
        let other = ui.buttons(
            canvas,
            third,
            rest.into_iter().take(2 + usize::from(can_quit)),
        );
        started.or(page).or(other)
    }
}

impl<R: Playable> Scene<Context<R>> for Title {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(wish) = stage.result::<Wish>() {
            return stage.pop_with(wish);
        }
        self.can_continue = Library::has_unfinished::<R>(&mut stage.saves);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let design = &stage.state.design;
        let canvas = &mut frame.canvas;
        canvas.draw(&design.backdrop, Point::ZERO);
        for (face, i) in self.fan.iter().zip(-(self.fan.len() as i32) / 2..) {
            let corner = Rect::around((160 + 26 * i, 46 + 3 * i * i), face.size()).corner();
            canvas.draw_with(face, corner, Effects::NONE.turn(Degrees(12 * i)));
        }
        let theme = &design.theme;
        let style = Style::new(&theme.title_font)
            .color(theme.accent)
            .outline(Color::INK);
        canvas.text_in(&design.title, Rect::new(0, 100, 320, 20), style.centered());
        if frame.is_covered() {
            return;
        }
        watch_dropped(frame.input, stage);
        match self.menu(frame, &mut stage.ui) {
            Some(Item::Wish(wish)) => stage.pop_with(wish),
            Some(Item::Part(part)) => Context::open(stage, part),
            Some(Item::Options) => stage.push(Options::new()),
            Some(Item::Matches) => stage.push(MatchList::default()),
            Some(Item::Statistics) => {
                let results = Library::results::<R>(&mut stage.saves);
                stage.push(Statistics(results));
            }
            None => {}
        }
    }
}

pub(super) fn watch<R: Playable>(
    record: Result<Record<R::Options>, LoadError>,
    name: &str,
    stage: &mut Stage<Context<R>>,
) {
    match record.and_then(|record| Replay::new(&stage.state.design, &record)) {
        Ok(replay) => stage.push(replay),
        Err(error) => stage.notify(format!("Cannot open {}", error.in_file(name))),
    }
}

pub(super) fn watch_dropped<R: Playable>(input: &Input, stage: &mut Stage<Context<R>>) {
    for event in input.events() {
        if let InputEvent::File { name, bytes } = event {
            return watch(Record::from_json::<R>(bytes), name, stage);
        }
    }
}

/// The table for a saved match, or else a notice of why not.
pub(super) fn resume<R: Playable>(
    shelved: &Shelved,
    stage: &mut Stage<Context<R>>,
) -> Option<Play<R>> {
    match Sitting::resume(&stage.state.design, shelved, &mut stage.saves) {
        Ok(sitting) => {
            let rerun = sitting
                .record()
                .and_then(|record| Rerun::<R>::new(&record).ok());
            let play = Play::new(sitting, &mut stage.state);
            stage.state.moves = rerun.map(Rerun::into_last_moves).unwrap_or_default();
            Some(play)
        }
        Err(error) => {
            stage.notify(format!("Cannot open {error}"));
            None
        }
    }
}

struct Statistics(Vec<MatchResult>);

impl Statistics {
    /// The matches played, those won and the mean score, among the results that `counts`.
    fn cells(&self, counts: impl Fn(&MatchResult) -> bool) -> Option<[String; 3]> {
        let results: Vec<_> = self.0.iter().filter(|result| counts(result)).collect();
        let played = Some(results.len()).filter(|&played| played > 0)?;
        let won = results.iter().filter(|result| result.is_won).count();
        let share = percent(won as f64 / played as f64, 0);
        let points: f64 = results.iter().map(|result| f64::from(result.score)).sum();
        let mean = (points / played as f64).round() as i64;
        Some([
            played.to_string(),
            format!("{won} ({share})"),
            mean.to_string(),
        ])
    }
}

impl<R: Playable> Scene<Context<R>> for Statistics {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let Some(mut area) = ui.popup(canvas, centered(250, 132), "Statistics") else {
            return stage.pop();
        };
        let back = area.cut_bottom(ROW + 2).inset_xy(85, 0);
        let design = &state.design;
        let theme = &design.theme;
        let mut line = |name: &str, cells: [String; 3], color: Color| {
            let [first, rest @ ..] = area.cut_top(11).columns::<4>(0);
            let style = theme.style().color(color);
            canvas.text_in(name, first, style);
            for (cell, rect) in cells.iter().zip(rest) {
                canvas.text_in(cell, rect, style.align(Align::Right));
            }
        };
        line(
            "",
            ["Played", "Won", "Mean score"].map(String::from),
            theme.faint,
        );
        let mut against: Vec<&str> = self
            .0
            .iter()
            .map(|result| result.against.as_str())
            .collect();
        against.sort_unstable();
        against.dedup();
        for bot in against.into_iter().filter(|_| *R::SEATS.end() > 1) {
            let name = if bot.is_empty() {
                "Friends"
            } else {
                design.label_of(bot)
            };
            if let Some(cells) = self.cells(|result| result.against == bot) {
                line(name, cells, theme.text);
            }
        }
        let none = || ["0", "-", "-"].map(String::from);
        line(
            "All",
            self.cells(|_| true).unwrap_or_else(none),
            theme.accent,
        );
        if ui.button(canvas, back, "Back") {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

//! The title screen.

use super::{
    pause::options,
    replay::watch_dropped,
    saved_matches::SavedMatches,
    statistics::Statistics,
    widgets::{GAP, ROW},
};
use crate::{
    app::{Platform, Scene, Stage},
    input::InputEvent,
    kit::{Context, Part, Settings, Wish, context::Shell},
    prelude::*,
    rules::Rules,
    ui::Theme,
};
use std::time::Duration;

/// While the pointer only moves, the store is read again this often at most.
const REREAD_TIME: Duration = Duration::from_secs(1);
const MENU: Rect = Rect::new(14, 139, 292, 59);
const NAME: Rect = Rect::new(0, 108, 320, 20);
const FRIENDS_WIDTH: i32 = 90;
const MOST_EXTRAS: usize = 2;

#[derive(Clone, Copy)]
enum Item {
    Wish(Wish),
    Part(Part),
    Options,
    Statistics,
    Matches,
    Extra(usize),
}

/// The match that Continue opens.
struct Unfinished {
    name: String,
    is_untouched: bool,
}

#[derive(Default)]
pub(in crate::kit) struct Title {
    to_continue: Option<Unfinished>,
    has_matches: bool,
    /// When the menu may next catch up with the store for a pointer that only moves.
    next_read: Duration,
    /// Whether Continue could be pressed when the menu was last drawn.
    could_continue: bool,
}

impl<R: Rules> Scene<Context<R>> for Title {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        match stage.result::<Wish>() {
            Some(wish) => stage.pop_with(wish),
            None => self.reread_matches(&mut stage.state.shell),
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Context {
            shell, settings, ..
        } = &mut stage.state;
        (shell.title_picture)(frame, &shell.looks);
        if frame.is_covered() {
            return;
        }
        if let Some(news) = self.catch_up(frame, shell, settings) {
            stage.notify(news);
        }
        watch_dropped(frame.input, stage);
        match self.menu(frame, &mut stage.ui, &stage.state.shell) {
            Some(Item::Wish(wish)) => stage.pop_with(wish),
            Some(Item::Part(part)) => Context::open(stage, part),
            Some(Item::Options) => stage.push(options(&stage.state)),
            Some(Item::Matches) => stage.push(SavedMatches::default()),
            Some(Item::Statistics) => {
                let results = stage.state.shell.archive.results();
                stage.push(Statistics::new(&stage.state.shell.about, &results));
            }
            Some(Item::Extra(number)) => {
                let app = (stage.state.shell.extras[number].open)();
                stage.push_app(app);
            }
            None => {}
        }
    }
}

impl Title {
    fn reread_matches(&mut self, shell: &mut Shell) {
        if let Some(names) = shell.archive.names() {
            let latest = shell.archive.match_to_continue(&names);
            self.to_continue = latest.map(|saved| Unfinished {
                is_untouched: saved.summary.is_untouched,
                name: saved.name,
            });
            self.has_matches = !names.is_empty();
        }
    }

    /// Reads the store again as the player reaches for the menu, since another window may have played
    /// meanwhile. Returns what has become of the match that was on offer, if it no longer is.
    fn catch_up(
        &mut self,
        frame: &mut Frame<'_>,
        shell: &mut Shell,
        settings: &mut Settings,
    ) -> Option<&'static str> {
        let is_due = |event: &InputEvent| match event {
            InputEvent::Pressed(_) | InputEvent::KeyDown(_) => true,
            InputEvent::PointerMoved(_) => frame.time() >= self.next_read,
            _ => false,
        };
        if !frame.input.events().iter().any(is_due) {
            return None;
        }
        self.next_read = frame.time() + REREAD_TIME;
        frame.context.rereads_preferences = true;
        shell.archive.reread_settings(settings);

        let offered = self.to_continue.as_ref().filter(|old| !old.is_untouched);
        let offered = offered.map(|old| old.name.clone());
        self.reread_matches(shell);
        let offered_now = self.to_continue.as_ref().map(|new| &new.name);
        let name = offered.filter(|name| Some(name) != offered_now)?;
        match shell.archive.open(&name) {
            Some(Ok(saved)) if saved.summary.is_finished() => {
                Some("Your match was finished in another window")
            }
            None => Some("Your match was deleted in another window"),
            Some(_) => None,
        }
    }

    fn menu(&mut self, frame: &mut Frame<'_>, ui: &mut Ui, shell: &Shell) -> Option<Item> {
        let is_in_browser = frame.platform() == Platform::Browser;
        let canvas = &mut frame.canvas;
        ui.modal("title");
        ui.theme().draw_frame(canvas, "popup", MENU);
        let mut area = MENU.inset(6);

        let mut first_row = area.cut_top(ROW + 2);
        let friends = shell.offers.friends.then(|| {
            let mut room = first_row.cut_right(FRIENDS_WIDTH + 4);
            room.cut_right(FRIENDS_WIDTH)
        });
        let played = self.play_row(canvas, ui, first_row);
        let goes_online = friends.is_some_and(|rect| ui.button(canvas, rect, "With friends"));
        let played = played.or(goes_online.then_some(Wish::Friends));

        area.cut_top(GAP);
        let help = Label::new("How to play").shortcut(Key::F(1));
        let pages = [
            (Item::Part(Part::SetUp), Label::new("Set up")),
            (Item::Part(Part::Help), help),
            (Item::Options, Label::new("Options")),
            (Item::Statistics, Label::new("Statistics")),
        ];
        let page = ui.buttons(canvas, area.cut_top(ROW), pages);

        // In a browser the list is also the way to open a replay file.
        let has_list = is_in_browser || self.has_matches;
        let mut last_row = vec![(Item::Matches, Label::new("Saved matches").enabled(has_list))];
        let extras = shell.extras.iter().take(MOST_EXTRAS).enumerate();
        last_row.extend(extras.map(|(i, extra)| (Item::Extra(i), Label::new(&extra.label))));
        if shell.offers.is_guest {
            last_row.push((Item::Wish(Wish::Leave), Label::new("Leave")));
        } else if !is_in_browser {
            last_row.push((Item::Wish(Wish::Leave), Label::new("Quit")));
        }
        let other = ui.buttons(canvas, area.cut_bottom(ROW), last_row);
        played.map(Item::Wish).or(page).or(other)
    }

    /// Play and Continue. Continue is the default whenever there is a match to continue.
    fn play_row(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, row: Rect) -> Option<Wish> {
        let can_continue = self.to_continue.is_some();
        let play = Label::new("Play");
        let resume = Label::new("Continue").shortcut(Key::Char('c'));
        let buttons = if can_continue {
            [(Wish::NewMatch, play), (Wish::Continue, resume.urgent())]
        } else {
            let resume = resume.enabled(false);
            [(Wish::NewMatch, play.urgent()), (Wish::Continue, resume)]
        };
        let pressed = ui.buttons(canvas, row, buttons);
        if can_continue {
            ui.focus_by_default();
            if !self.could_continue {
                ui.take_focus();
            }
        }
        self.could_continue = can_continue;
        pressed
    }
}

/// Draws a game's name above the menu.
pub(in crate::kit) fn draw_game_name(canvas: &mut Canvas<'_>, theme: &Theme, name: &str) {
    let style = Style::new(&theme.title_font).color(theme.accent);
    canvas.text_in(name, NAME, style.outline(Color::INK).centered());
}

//! A script in a window or a page. The table follows the script as it is changed, and shows its errors.

#[cfg(test)]
mod tests;

use super::{Script, ScriptError, Scripted};
use crate::{
    app::Scenes,
    host,
    kit::{Bookmark, Context, Game},
    prelude::*,
    store::Saves,
    text::Align,
};
use std::time::Duration;

const POPUP: Rect = Rect::new(10, 34, 300, 132);
const ROW: i32 = 15;

/// Where a script comes from, and where its saves are.
pub(crate) trait Origin {
    /// The script, if it has changed since this was last asked or has yet to be given. It may ask for a frame to look again.
    fn poll(&mut self, frame: &mut Frame<'_>) -> Option<Result<Script, ScriptError>>;

    /// Sets up the game, which `is_first` if no earlier version of the script has been played.
    fn set_up(&mut self, game: Game<Scripted>, is_first: bool) -> Result<Game<Scripted>, String>;

    fn open_saves(&self) -> Saves;

    /// Hears of each error as it is shown, and of its going.
    fn report(&mut self, error: Option<&ScriptError>);

    /// What the player can do about an error.
    fn advice(&self) -> &'static str;
}

struct Running {
    script: Script,
    scenes: Scenes<Context<Scripted>>,
}

/// An error that is being shown, with the line that it is on and the picture that it lies over.
struct Trouble {
    error: ScriptError,
    line: String,
    beneath: Sprite,
}

/// A match that a change of the rules has cut short.
struct Cut {
    /// The match before that, which is gone back to if the rules change again before a person moves.
    whole: Bookmark,
    /// The copy that play goes on in, as it first came to the table.
    copy: Option<Bookmark>,
}

pub(crate) struct Player<O> {
    origin: O,
    running: Option<Running>,
    cut: Option<Cut>,
    /// A version that has come while the player was in a room.
    waiting: Option<Script>,
    trouble: Option<Trouble>,
    ui: Ui,
}

impl<O: Origin> Player<O> {
    pub fn new(origin: O) -> Self {
        Self {
            origin,
            running: None,
            cut: None,
            waiting: None,
            trouble: None,
            ui: Ui::new(),
        }
    }

    /// One that begins with `scenes`, which are of `script`.
    #[cfg(feature = "cli")]
    pub fn showing(origin: O, script: Script, scenes: Scenes<Context<Scripted>>) -> Self {
        Self {
            running: Some(Running { script, scenes }),
            ..Self::new(origin)
        }
    }

    /// The match to go on with under other rules. The old scenes are closed, so that all of theirs is saved.
    fn close(&mut self) -> Option<Bookmark> {
        let mut running = self.running.take()?;
        let context = &mut running.scenes.stage_mut().state;
        let (latest, cut) = (context.bookmark(), self.cut.take());
        let is_untouched = |copy: &Bookmark| {
            latest
                .as_ref()
                .is_some_and(|latest| latest.is_where_people_left(copy))
        };
        match cut.filter(|cut| cut.copy.as_ref().is_none_or(is_untouched)) {
            Some(cut) => {
                latest.iter().for_each(|copy| context.forget(copy));
                Some(cut.whole)
            }
            None => latest,
        }
    }

    fn start(&mut self, script: Script, frame: &Frame<'_>) {
        let is_first = self.running.is_none();
        let mut game = match self.origin.set_up(script.game(), is_first) {
            Ok(game) => game,
            Err(why) => return self.show(ScriptError::new(script.title(), None, why), None, frame),
        };
        let mut notice = None;
        if let Some(bookmark) = self.close() {
            let played;
            (game, played) = game.resuming(&bookmark);
            if let Err(why) = played {
                notice = Some(why);
                self.cut = Some(Cut {
                    whole: bookmark,
                    copy: None,
                });
            }
        }
        let mut scenes = game.app(self.origin.open_saves(), host::random_seed());
        notice
            .into_iter()
            .for_each(|notice| scenes.stage_mut().notify(notice));
        self.running = Some(Running { script, scenes });
        self.trouble = None;
        self.origin.report(None);
    }

    fn show(&mut self, error: ScriptError, text: Option<&str>, frame: &Frame<'_>) {
        let line = error
            .line()
            .and_then(|line| text?.lines().nth(line.checked_sub(1)?));
        let has_picture = self.running.is_some() && frame.is_shown();
        let earlier = self.trouble.take().map(|trouble| trouble.beneath);
        self.origin.report(Some(&error));
        self.trouble = Some(Trouble {
            line: crate::printable(line.unwrap_or_default().trim()),
            beneath: earlier.unwrap_or_else(|| {
                if has_picture {
                    frame.canvas.to_sprite()
                } else {
                    art::felt().clone()
                }
            }),
            error,
        });
    }

    fn follow_origin(&mut self, frame: &mut Frame<'_>) {
        match self.origin.poll(frame) {
            Some(Ok(script)) => self.waiting = Some(script),
            Some(Err(error)) => {
                self.waiting = None;
                self.show(error, None, frame);
            }
            None => {}
        }
        let is_in_room = self
            .running
            .as_ref()
            .is_some_and(|running| running.scenes.stage().state.is_online());
        if let Some(script) = self
            .waiting
            .take_if(|_| !is_in_room || self.trouble.is_some())
        {
            self.start(script, frame);
        }
    }

    fn play(&mut self, frame: &mut Frame<'_>) -> Pace {
        let Some(Running { script, scenes }) = &mut self.running else {
            return Pace::Idle;
        };
        let pace = scenes.frame(frame);
        let script = script.clone();
        if let Some(cut) = self.cut.as_mut().filter(|cut| cut.copy.is_none()) {
            cut.copy = scenes.stage().state.bookmark();
        }
        match script.failure() {
            Some(error) => {
                self.show(error.clone(), Some(script.text()), frame);
                Pace::Busy
            }
            None => pace,
        }
    }

    /// Draws the error, and returns what the player chooses to do.
    fn draw_trouble(&mut self, frame: &mut Frame<'_>) -> Option<Choice> {
        let Trouble {
            error,
            line,
            beneath,
        } = self.trouble.as_ref()?;
        let (ui, canvas) = (&mut self.ui, &mut frame.canvas);
        canvas.draw(beneath, Point::ZERO);
        canvas.fill(canvas.rect(), Color::INK.with_alpha(130));
        ui.begin(frame.input, frame.dt);
        let theme = ui.theme().clone();
        let mut area = theme.popup(canvas, POPUP, "The script has stopped");
        let mut buttons = area.cut_bottom(ROW);
        canvas.text_in(
            self.origin.advice(),
            area.cut_bottom(ROW),
            theme.style().color(theme.faint).align(Align::Center),
        );
        if !line.is_empty() {
            let row = area.cut_bottom(ROW - 2);
            canvas.fill(row, Color::INK);
            canvas.text_in(line, row.inset_xy(3, 0), theme.style().color(Color::ROSE));
        }
        canvas
            .clipped(area)
            .paragraph(&error.to_string(), area, theme.style());
        let choices = [
            (Choice::Title, Label::new("To the title")),
            (Choice::Again, Label::new("Go on")),
        ];
        buttons = buttons.inset_xy(50, 0);
        let choice = self
            .running
            .as_ref()
            .and_then(|_| ui.buttons(canvas, buttons, choices));
        ui.end(canvas);
        choice
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// Go on from before the error, by the last rules that could be read.
    Again,
    Title,
}

impl<O: Origin> App for Player<O> {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self.follow_origin(frame);
        if self.trouble.is_none() {
            return self.play(frame);
        }
        let choice = self.draw_trouble(frame);
        if let Some((choice, running)) = choice.zip(self.running.as_mut()) {
            let script = running.script.afresh();
            if choice == Choice::Title {
                self.cut = None;
                running.scenes.stage_mut().state.leave_table();
            }
            self.start(script, frame);
            frame.wake_after(Duration::ZERO);
        }
        self.ui.pace()
    }

    fn may_close(&mut self) -> bool {
        self.running
            .as_mut()
            .is_none_or(|running| running.scenes.may_close())
    }
}

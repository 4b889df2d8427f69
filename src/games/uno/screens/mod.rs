//! Last Card on the screen.

mod dialogs;
mod help;
mod looks;
mod matches;
mod menus;
mod notices;
mod pause;
mod plate;
mod play;
mod prompt;
mod reactions;
mod records;
mod scores;
mod seating;
mod stage;
mod title;
mod watch;

pub use watch::ReplayScreen;

use super::{
    Match,
    saves::{Saved, Saves},
    settings::{Picture, Settings},
};
use crate::{
    app::{Request, Scaling},
    prelude::*,
    store::{MemoryStore, Store},
};
use notices::Notices;
use play::Play;
use std::rc::Rc;
use title::Title;

/// What every screen shares.
struct Shared {
    ui: Ui,
    settings: Settings,
    saves: Saves,
    seeds: Rng,
    notices: Notices,
    extras: Vec<Extra>,
    cards: Atlas,
}

/// Another app that the title screen can open.
struct Extra {
    label: String,
    open: Box<dyn FnMut() -> Box<dyn App>>,
}

impl Shared {
    fn notify(&mut self, text: impl Into<String>) {
        self.notices.push(text.into());
    }

    /// Saves the settings, and takes up what another window has changed in them.
    fn sync_settings(&mut self, frame: &mut Frame<'_>) {
        let scaling = self.settings.scaling;
        self.saves.sync_settings(&mut self.settings);
        if self.settings.scaling != scaling {
            self.settings.request_scaling(frame);
        }
    }

    fn reread_settings(&mut self, frame: &mut Frame<'_>) {
        let Some(stored) = self.saves.settings() else {
            return;
        };
        if stored.scaling != self.settings.scaling {
            stored.request_scaling(frame);
        }
        self.settings = stored;
    }

    fn show_notices(&mut self, frame: &mut Frame<'_>) -> Pace {
        while let Some(notice) = self.saves.take_notice() {
            self.notify(notice);
        }
        self.notices.show(frame, self.ui.theme()) | self.saves.pace()
    }

    fn watch(&self, game: Match) -> Next {
        let replay = ReplayScreen::new(game).with_settings(&self.settings);
        Next::Other(Box::new(replay))
    }

    fn new_match(&mut self) -> Next {
        let game = self.settings.new_match(self.seeds.next_u64() >> 24);
        Next::Play(self.saves.begin(game))
    }
}

fn export(frame: &mut Frame<'_>, game: &Match) {
    frame.request(Request::Export {
        name: "last-card.replay".into(),
        bytes: game.to_replay(),
    });
}

impl Settings {
    fn sound(&self, frame: &mut Frame<'_>, sound: Sound) {
        if self.volume > 0 {
            frame.play(sound.with_volume((self.volume as f32 / 10.0).powi(2)));
        }
    }

    fn request_scaling(&self, frame: &mut Frame<'_>) {
        frame.request(Request::Scaling(match self.scaling {
            Picture::WholePixels => Scaling::Integer,
            Picture::FourThree => Scaling::FourThree,
            Picture::Fill => Scaling::Fit,
        }));
    }
}

/// Where a screen sends the player.
enum Next {
    Title,
    Play(Saved),
    Other(Box<dyn App>),
    Quit,
}

enum Screen {
    Opening(Option<Match>),
    Title(Box<Title>),
    Play(Box<Play>),
    /// Another app, and the title screen as it was left, to return to.
    Other(Box<dyn App>, Option<Box<Title>>),
}

/// The whole game as an [`App`].
pub struct LastCard {
    shared: Shared,
    screen: Screen,
}

impl LastCard {
    /// The game at its title screen. Its deals follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let saves = Saves::new(Rc::new(MemoryStore::new()));
        let shared = Shared {
            ui: Ui::new(),
            settings: Settings::default(),
            saves,
            seeds: Rng::new(seed),
            notices: Notices::default(),
            extras: Vec::new(),
            cards: art::last_card().clone(),
        };
        Self {
            shared,
            screen: Screen::Opening(None),
        }
    }

    /// The game at the table, playing `game`.
    pub fn playing(game: Match) -> Self {
        let seed = game.round().setup().seed();
        Self {
            screen: Screen::Opening(Some(game)),
            ..Self::new(seed)
        }
    }

    /// Keeps settings, statistics and matches in `store`. Without one they last until it closes.
    pub fn with_store(mut self, store: Rc<dyn Store>) -> Self {
        self.shared.saves = Saves::new(store);
        self.shared.settings = self.shared.saves.settings().unwrap_or_default();
        self
    }

    /// Shows a message for the first few seconds.
    pub fn with_notice(mut self, notice: impl Into<String>) -> Self {
        self.shared.notify(notice);
        self
    }

    /// Adds a button to the title screen, which runs another app until that quits. Two fit.
    pub fn with_extra<A: App + 'static>(
        mut self,
        label: impl Into<String>,
        mut open: impl FnMut() -> A + 'static,
    ) -> Self {
        self.shared.extras.push(Extra {
            label: label.into(),
            open: Box::new(move || Box::new(open())),
        });
        self
    }

    /// Replaces the faces and the back that `art` has, scaled to 47x73, and returns how many. They
    /// are named as in [`art::last_card`], in any case and with `_` or a space for `-`.
    pub fn set_art(&mut self, art: &Atlas) -> usize {
        let named = art
            .iter()
            .map(|(name, sprite)| (name.to_lowercase().replace(['_', ' '], "-"), sprite));
        let known: Vec<_> = named
            .filter(|(name, _)| art::last_card().get(name).is_some())
            .collect();
        for (name, sprite) in &known {
            self.shared
                .cards
                .insert(name, sprite.scaled(Size::CARD, crate::gfx::Filter::Area));
        }
        self.dress_table();
        known.len()
    }

    fn dress_table(&mut self) {
        if let Screen::Play(play) = &mut self.screen {
            play.stage
                .table
                .set_art(looks::Cards::new(&self.shared.cards));
        }
    }

    /// The match at the table, if there is one.
    pub fn game(&self) -> Option<&Match> {
        match &self.screen {
            Screen::Play(play) => Some(play.game()),
            _ => None,
        }
    }

    fn go(&mut self, next: Next) -> Pace {
        if let Next::Quit = next {
            return Pace::Quit;
        }
        let left = std::mem::replace(&mut self.screen, Screen::Opening(None));
        self.screen = match (next, left) {
            (Next::Play(saved), _) => Screen::Play(Box::new(Play::new(saved))),
            (Next::Other(app), Screen::Title(title)) => Screen::Other(app, Some(title)),
            (Next::Other(app), _) => Screen::Other(app, None),
            (_, Screen::Other(_, Some(mut title))) => {
                title.reread_matches(&mut self.shared);
                Screen::Title(title)
            }
            _ => Screen::Title(Box::new(Title::new(&mut self.shared))),
        };
        self.shared.ui = Ui::new();
        self.dress_table();
        Pace::Busy
    }
}

impl App for LastCard {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if let Screen::Opening(game) = &mut self.screen {
            let next = game.take().map_or(Next::Title, |game| {
                Next::Play(self.shared.saves.begin(game))
            });
            self.shared.settings.request_scaling(frame);
            self.go(next);
        }
        let (pace, next) = match &mut self.screen {
            Screen::Title(title) => (Pace::Busy, title.frame(frame, &mut self.shared)),
            Screen::Play(play) => {
                let next = play.frame(frame, &mut self.shared);
                (play.pace() | self.shared.ui.pace(), next)
            }
            Screen::Other(app, _) => match app.frame(frame) {
                Pace::Quit => (Pace::Busy, Some(Next::Title)),
                pace => (pace, None),
            },
            Screen::Opening(_) => (Pace::Busy, None),
        };
        self.shared.sync_settings(frame);
        let pace = pace | self.shared.show_notices(frame);
        pace | next.map_or(Pace::Idle, |next| self.go(next))
    }

    fn size(&self) -> Size {
        if let Screen::Other(app, _) = &self.screen {
            app.size()
        } else {
            Size::SCREEN
        }
    }

    fn may_close(&mut self) -> bool {
        if let Screen::Other(app, _) = &mut self.screen {
            return app.may_close();
        }
        // A page is closed with no further call, so this is its last chance to save.
        self.shared.saves.settle();
        true
    }
}

/// A popup of `size` in the middle of the screen.
fn centered(w: i32, h: i32) -> Rect {
    Rect::around((160, 100), (w, h))
}

/// Cuts a row for one widget from the top of `area`, with a little space beneath it.
fn row(area: &mut Rect) -> Rect {
    Rect {
        h: 13,
        ..area.cut_top(15)
    }
}

/// `area` as `N` columns with a little space between.
fn columns<const N: usize>(area: Rect) -> [Rect; N] {
    let step = (area.w + 3) / N as i32;
    std::array::from_fn(|i| Rect {
        x: area.x + step * i as i32,
        w: step - 3,
        ..area
    })
}

//! The test kit: playing a game with no window.

mod hands;

use super::{Runner, runner::Picture};
use crate::{
    App, Pace, Point, Sprite,
    app::{Platform, Request},
    gfx::{Tag, TagKind},
    input::{Button, Device, InputEvent, Key},
};
use std::{task::Waker, time::Duration};

const TICK: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(600);

/// Drives an [`App`] as a player would. Time passes only when asked, so a run is the same every time.
///
/// A name is a widget's label, a card's [name](crate::table::Card::name), a zone's name or any
/// line of text on the screen. A method that cannot find its name panics and lists what is there.
///
/// [`click`](Self::click) and [`press`](Self::press) are deliberate, and always count. For hands
/// that hurry or stray there are [`double_click`](Self::double_click), [`hold`](Self::hold),
/// [`tap`](Self::tap) and [`in_real_time`](Self::in_real_time).
///
/// ```
/// use felt320::{host::Tester, prelude::*};
///
/// let (mut ui, mut count) = (Ui::new(), 0);
/// let mut game = Tester::new(move |frame: &mut Frame| {
///     ui.begin(frame.input, frame.dt);
///     count += i32::from(ui.button(&mut frame.canvas, Rect::new(9, 9, 40, 13), "More"));
///     frame.canvas.text(&format!("Count {count}"), (9, 30), Style::body());
///     ui.end(&mut frame.canvas);
///     ui.pace()
/// });
/// game.click("More").press(Key::Tab).press(Key::Enter);
/// assert!(game.sees("Count 2"));
/// ```
pub struct Tester<A> {
    runner: Runner<A>,
    pace: Pace,
    requests: Vec<Request>,
    /// The time that has passed, and whether each press is told it.
    clock: Duration,
    real_time: bool,
    device: Device,
    has_clipboard: bool,
    #[cfg(feature = "gif")]
    recorder: Option<super::Recorder>,
}

impl<A: App> Tester<A> {
    /// Starts `app` and runs its first frame.
    pub fn new(app: A) -> Self {
        let mut tester = Self {
            runner: Runner::new(app).with_sleep(Waker::noop().clone()),
            pace: Pace::Busy,
            requests: Vec::new(),
            clock: Duration::ZERO,
            real_time: false,
            device: Device::Mouse,
            has_clipboard: true,
            #[cfg(feature = "gif")]
            recorder: None,
        };
        tester.send([]);
        tester
    }

    /// Tells the game that it runs on `platform`.
    pub fn on(&mut self, platform: Platform) -> &mut Self {
        self.runner.context.platform = platform;
        self.send([])
    }

    /// Makes every copy to the clipboard fail.
    pub fn without_clipboard(&mut self) -> &mut Self {
        self.has_clipboard = false;
        self
    }

    /// Sends events, all before one frame, with no time passing.
    pub fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &mut Self {
        for event in events {
            let is_timed = matches!(
                event,
                InputEvent::Pressed(_) | InputEvent::Released(_) | InputEvent::KeyDown(_)
            );
            if is_timed && self.real_time {
                self.runner.push(InputEvent::Clock(self.clock));
            }
            self.runner.push(event);
        }
        self.step(Duration::ZERO, Picture::Skipped);
        self
    }

    /// Moves the pointer.
    pub fn move_to(&mut self, point: impl Into<Point>) -> &mut Self {
        self.take_up(Device::Mouse);
        self.send([InputEvent::PointerMoved(point.into())])
    }

    /// Moves the pointer onto `name`.
    #[track_caller]
    pub fn hover(&mut self, name: &str) -> &mut Self {
        let point = self.expect(name);
        self.move_to(point)
    }

    /// Clicks a pixel.
    pub fn click_at(&mut self, point: impl Into<Point>) -> &mut Self {
        self.move_to(point).send([
            InputEvent::Pressed(Button::Primary),
            InputEvent::Released(Button::Primary),
        ])
    }

    /// Clicks `name`.
    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        let point = self.expect(name);
        self.click_at(point)
    }

    /// Drags from one pixel to another.
    pub fn drag_at(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> &mut Self {
        self.move_to(from)
            .send([InputEvent::Pressed(Button::Primary)]);
        self.move_to(to)
            .send([InputEvent::Released(Button::Primary)])
    }

    /// Drags the card `name` onto the card or zone `onto`.
    #[track_caller]
    pub fn drag(&mut self, name: &str, onto: &str) -> &mut Self {
        let (from, to) = (self.expect(name), self.expect(onto));
        self.drag_at(from, to)
    }

    /// Presses and releases a key.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.send([InputEvent::KeyDown(key), InputEvent::KeyUp(key)])
    }

    /// Types text.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send([InputEvent::Text(text.to_owned())])
    }

    /// Lets time pass, at 50 frames a second.
    pub fn advance(&mut self, mut time: Duration) -> &mut Self {
        while !time.is_zero() {
            let dt = time.min(TICK);
            time -= dt;
            self.tick(dt);
        }
        self
    }

    /// Lets time pass until the game is at rest, and its notices and timers have run out. Panics if
    /// it is still moving after ten minutes.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..PATIENCE.as_millis() / TICK.as_millis() {
            self.tick(TICK);
            // Some games put off work until a picture is wanted.
            if self.pace == Pace::Idle && self.alarm().is_none() {
                self.step(Duration::ZERO, Picture::Drawn);
            }
            if self.pace == Pace::Quit || (self.pace == Pace::Idle && self.alarm().is_none()) {
                return self;
            }
        }
        let is_at_rest = self.pace == Pace::Idle;
        assert!(
            is_at_rest,
            "the game never came to rest; it shows {:?}",
            self.names()
        );
        self
    }

    /// Where `name` can be clicked, if it is on the screen and not under a popup. Widgets come
    /// before cards and cards before text, and of two alike the one on top.
    pub fn find(&mut self, name: &str) -> Option<Point> {
        let rank = |kind| {
            [TagKind::Text, TagKind::Card, TagKind::Widget]
                .iter()
                .position(|&other| other == kind)
        };
        let mut tags = self.tags();
        tags.drain(
            ..tags
                .iter()
                .rposition(|tag| tag.kind == TagKind::Cover)
                .unwrap_or(0),
        );
        tags.into_iter()
            .filter(|tag| tag.name == name)
            .max_by_key(|tag| rank(tag.kind))
            .map(|tag| tag.point)
    }

    /// Whether any name on the screen contains `text`.
    pub fn sees(&mut self, text: &str) -> bool {
        self.names().iter().any(|name| name.contains(text))
    }

    /// Every name on the screen, in the order drawn.
    pub fn names(&mut self) -> Vec<String> {
        let mut tags = self.tags();
        tags.dedup_by(|text, widget| widget.kind == TagKind::Widget && text.name == widget.name);
        tags.into_iter()
            .map(|tag| tag.name)
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// The picture now. [`Sprite::save`] writes it as a PNG.
    pub fn snapshot(&mut self) -> Sprite {
        self.step(Duration::ZERO, Picture::Drawn);
        self.runner.canvas().to_sprite()
    }

    /// What the game last asked of its host: another frame, sleep, or an end.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// How soon the game has asked to be [woken](crate::Frame::wake_after).
    pub fn alarm(&self) -> Option<Duration> {
        self.runner.alarm()
    }

    /// Takes the sounds, copied text and other requests made since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether a text field has the focus, so that a phone would show its keyboard.
    pub fn is_typing(&self) -> bool {
        self.runner.is_typing()
    }

    /// The game.
    pub fn app(&self) -> &A {
        self.runner.app()
    }

    /// The game, to change.
    pub fn app_mut(&mut self) -> &mut A {
        self.runner.app_mut()
    }

    /// Starts recording the time that passes.
    #[cfg(feature = "gif")]
    pub fn record(&mut self) -> &mut Self {
        self.recorder = Some(super::Recorder::new());
        self
    }

    /// Stops recording and returns the GIF.
    #[cfg(feature = "gif")]
    pub fn take_gif(&mut self) -> Vec<u8> {
        self.recorder.take().unwrap_or_default().to_gif()
    }

    fn tick(&mut self, dt: Duration) {
        #[cfg(feature = "gif")]
        if let Some(mut recorder) = self.recorder.take() {
            self.step(dt, Picture::Drawn);
            recorder.push(self.runner.canvas(), dt);
            self.recorder = Some(recorder);
            return;
        }
        self.step(dt, Picture::Skipped);
    }

    fn step(&mut self, dt: Duration, picture: Picture<'_>) {
        let pace = self.runner.step_with(dt, picture);
        self.pace = if self.pace == Pace::Quit {
            Pace::Quit
        } else {
            pace
        };
        self.clock = self.clock.saturating_add(dt);
        let requests = self.runner.take_requests();
        let copies = requests
            .iter()
            .any(|request| matches!(request, Request::Copy(_)));
        self.requests.extend(requests);
        if copies {
            self.runner.push(if self.has_clipboard {
                InputEvent::Copied
            } else {
                InputEvent::CopyFailed
            });
            self.pace = self.pace | Pace::Busy;
        }
    }

    fn take_up(&mut self, device: Device) {
        if std::mem::replace(&mut self.device, device) != device {
            self.runner.push(InputEvent::Using(device));
        }
    }

    fn tags(&mut self) -> Vec<Tag> {
        let mut tags = Vec::new();
        self.step(Duration::ZERO, Picture::Tagged(&mut tags));
        tags
    }

    #[track_caller]
    fn expect(&mut self, name: &str) -> Point {
        match self.find(name) {
            Some(point) => point,
            None if self.names().iter().any(|shown| shown == name) => {
                panic!("{name:?} is on the screen, but under a popup or an overlay")
            }
            None => panic!(
                "nothing on the screen is named {name:?}; it shows {:?}",
                self.names()
            ),
        }
    }
}

//! The driver: it runs a stack of scenes as one app, in one order.

use super::{Activity, App, Frame, NoticePlace, Preferences, Scene, Stage, stack::Stack};
use crate::{
    Input, Pace, Size, Sprite,
    effects::Transition,
    ui::{Theme, Ui},
};
use std::{any::Any, time::Duration};

/// How many scenes may hand over to another within one frame.
const MOST_HANDOVERS: usize = 16;

/// The picture that is giving way to a new scene's.
struct Leaving {
    picture: Sprite,
    since: Duration,
}

/// A stack of [`Scene`]s as an [`App`], which quits when the last one is popped.
///
/// ```
/// use felt320::{game_prelude::*, host::Tester};
///
/// fn title(frame: &mut Frame, stage: &mut Stage<u32>) {
///     frame.canvas.draw(art::felt(), (0, 0));
///     frame.canvas.text(&format!("Gold {}", stage.state), (4, 4), Style::title());
///     let menu = Rect::new(120, 80, 80, 34);
///     match stage.ui.menu(&mut frame.canvas, menu, ["Dig", "Options"]) {
///         Some("Dig") => stage.state += 1,
///         Some(_) => stage.push(Options::new()),
///         None => {}
///     }
/// }
///
/// let mut game = Tester::new(Scenes::new(0, title));
/// assert!(game.click("Dig").click("Options").click("Back").sees("Gold 1"));
/// ```
pub struct Scenes<S = ()> {
    stack: Stack<S>,
    stage: Stage<S>,
    size: Size,
    transition: Transition,
    leaving: Option<Leaving>,
    /// Whether the canvas has a picture of these scenes on it yet.
    has_been_shown: bool,
    is_carrying: bool,
    /// What the widgets left of the input.
    rest: Input,
    /// The preferences to start with.
    first_preferences: Option<Preferences>,
    has_started: bool,
    /// What is done before and after each frame, whichever scene is on top.
    upkeep: fn(&mut Frame<'_>, &mut Stage<S>),
    #[cfg(feature = "saves")]
    keeper: Option<super::keeper::Keeper>,
}

impl<S: 'static> Scenes<S> {
    /// A game whose scenes share `state`, and that starts with `first`.
    pub fn new(state: S, first: impl Scene<S>) -> Self {
        let mut scenes = Self {
            stack: Stack::new(),
            stage: Stage::new(state),
            size: Size::SCREEN,
            transition: Transition::Cut,
            leaving: None,
            has_been_shown: false,
            is_carrying: false,
            rest: Input::new(),
            first_preferences: None,
            has_started: false,
            upkeep: |_, _| {},
            #[cfg(feature = "saves")]
            keeper: None,
        };
        scenes.stage.push(first);
        scenes.stack.follow(&mut scenes.stage);
        scenes
    }

    /// Puts `saves` on the stage, and keeps the player's preferences in them.
    #[cfg(feature = "saves")]
    pub fn with_saves(mut self, saves: crate::store::Saves) -> Self {
        self.keeper = Some(super::keeper::Keeper::new(&saves));
        self.stage.saves = saves;
        self
    }

    /// Starts with these preferences, unless the player has saved others.
    pub fn with_preferences(self, preferences: Preferences) -> Self {
        Self {
            first_preferences: Some(preferences),
            ..self
        }
    }

    #[cfg(feature = "rules")]
    pub(crate) fn with_upkeep(self, upkeep: fn(&mut Frame<'_>, &mut Stage<S>)) -> Self {
        Self { upkeep, ..self }
    }

    /// Sets how one scene gives way to the next. Overlays come and go at once.
    pub fn with_transition(self, transition: Transition) -> Self {
        Self { transition, ..self }
    }

    /// Dresses the widgets and the notices.
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.stage.ui = Ui::with_theme(theme);
        self
    }

    /// Has another canvas than 320x200.
    pub fn with_size(self, size: impl Into<Size>) -> Self {
        Self {
            size: size.into(),
            ..self
        }
    }

    /// The stage, with the game's state.
    pub fn stage(&self) -> &Stage<S> {
        &self.stage
    }

    /// The stage, to change.
    pub fn stage_mut(&mut self) -> &mut Stage<S> {
        &mut self.stage
    }

    /// The topmost scene of type `T`. The very last scene stays to be found after it has gone.
    pub fn find<T: Scene<S>>(&self) -> Option<&T> {
        let mut entries = self.stack.entries.iter().rev().chain(&self.stack.departed);
        entries.find_map(|entry| (&*entry.scene as &dyn Any).downcast_ref())
    }

    /// The top scene, if it is a `T`.
    #[cfg(feature = "hosting")]
    pub(crate) fn top<T: Scene<S>>(&self) -> Option<&T> {
        (&*self.stack.entries.last()?.scene as &dyn Any).downcast_ref()
    }

    /// Makes the changes to the stack that scenes have asked for, and returns whether there were any.
    fn follow_steps(&mut self, frame: &mut Frame<'_>) -> bool {
        let floor = self.stack.floor_id();
        let has_changed = self.stack.follow(&mut self.stage);
        if floor != self.stack.floor_id() {
            self.stage.effects.clear();
            self.stage.notices.set_place(NoticePlace::Top);
            // The canvas still has the last picture that was shown.
            let is_gradual = self.has_been_shown && self.transition != Transition::Cut;
            self.leaving = is_gradual.then(|| Leaving {
                picture: frame.canvas.to_sprite(),
                since: frame.clock.now(),
            });
        }
        has_changed
    }

    /// Offers the input to the top scene and then to the widgets, and keeps what they leave.
    fn begin(&mut self, frame: &mut Frame<'_>) {
        self.follow_steps(frame);
        frame.context.activity = Activity::of(frame.input);
        self.rest.copy_from(frame.input);
        if let Some(top) = self.stack.entries.last_mut() {
            let stage = &mut self.stage;
            self.rest.retain(|event| !top.scene.intercept(event, stage));
        }
        self.stage.ui.leave_escape(self.is_carrying);
        self.stage.ui.begin(&self.rest, frame.dt);
        self.rest.copy_from(self.stage.ui.rest());
    }

    /// Updates the top scene, and then any scene that it hands over to, which gets no input.
    fn update(&mut self, frame: &mut Frame<'_>) {
        self.follow_steps(frame);
        let no_input = Input::new();
        for handover in 0..MOST_HANDOVERS {
            let input = if handover == 0 { &self.rest } else { &no_input };
            let mut scene_frame = frame.with_input(input);
            if let Some(top) = self.stack.take_newcomer() {
                top.scene.enter(&mut scene_frame, &mut self.stage);
            }
            if let Some(top) = self.stack.entries.last_mut()
                && self.stage.steps.is_empty()
            {
                top.scene.update(&mut scene_frame, &mut self.stage);
            }
            if !self.follow_steps(frame) {
                return;
            }
            frame.clock.keep_running();
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let floor = self.stack.floor();
        let Some((top, beneath)) = self.stack.entries[floor..].split_last_mut() else {
            return;
        };
        let no_input = Input::new();
        let answer = self.stage.answer.take();
        for entry in beneath {
            let mut covered = frame.with_input(&no_input);
            covered.is_covered = true;
            self.stage.ui.start_scene(entry.id);
            entry.scene.draw(&mut covered, &mut self.stage);
            frame.canvas.hide_tags();
        }
        self.stage.answer = answer;
        self.stage.ui.start_scene(top.id);
        frame.context.is_carrying = false;
        top.scene.draw(frame, &mut self.stage);
        self.is_carrying = frame.context.is_carrying;
        self.stage.answer = None;
    }

    fn draw_transition(&mut self, frame: &mut Frame<'_>) {
        let Some(Leaving { picture, since }) = &self.leaving else {
            return;
        };
        let fits = picture.size() == frame.canvas.size();
        if fits && !frame.clock.is_motion_reduced() {
            let progress = frame.clock.progress(*since, self.transition.length());
            if progress < 1.0 {
                return self.transition.draw(&mut frame.canvas, picture, progress);
            }
        }
        self.leaving = None;
    }

    fn draw_notices(&mut self, frame: &mut Frame<'_>) {
        let Stage { notices, ui, .. } = &mut self.stage;
        let time = frame.time();
        if let Some(delay) = notices.draw(&mut frame.canvas, ui.theme(), time) {
            frame.wake_after(delay);
        }
    }

    fn load_preferences(&mut self, frame: &mut Frame<'_>) {
        #[cfg(feature = "saves")]
        if let Some(keeper) = &mut self.keeper {
            return keeper.load(frame, self.first_preferences.unwrap_or_default());
        }
        if let Some(preferences) = self.first_preferences {
            frame.set_preferences(preferences);
        }
    }

    /// Keeps the preferences in step with the store, and tells what has become of saves.
    #[cfg(feature = "saves")]
    fn follow_saves(&mut self, frame: &mut Frame<'_>) {
        if let Some(keeper) = &mut self.keeper {
            keeper.sync(frame);
        }
        while let Some(notice) = self.stage.saves.take_notice() {
            self.stage.notify(notice);
        }
        frame.keep_pace(self.stage.saves.pace());
    }

    #[cfg(not(feature = "saves"))]
    fn follow_saves(&mut self, _frame: &mut Frame<'_>) {}
}

#[cfg(feature = "cli")]
impl Scenes {
    /// `app` as the only scene, so that it can be given saves and preferences.
    pub(crate) fn around(app: impl App + 'static) -> Self {
        Self::new((), super::stage::Hosted(app))
    }
}

impl<S: 'static> App for Scenes<S> {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        if !std::mem::replace(&mut self.has_started, true) {
            self.load_preferences(frame);
        }
        (self.upkeep)(frame, &mut self.stage);
        self.follow_saves(frame);
        self.begin(frame);
        self.update(frame);
        self.draw(frame);
        self.stage.effects.draw(&mut frame.canvas, frame.clock);
        self.stage.ui.end(&mut frame.canvas);
        self.draw_transition(frame);
        self.has_been_shown |= frame.is_shown();
        let has_changed = self.follow_steps(frame);
        (self.upkeep)(frame, &mut self.stage);
        self.follow_saves(frame);
        self.draw_notices(frame);
        if self.stack.entries.is_empty() {
            *frame.context.result = self.stack.last_answer.take();
            return Pace::Quit;
        }
        self.stage.ui.pace() | frame.clock.pace() | Pace::busy_if(has_changed)
    }

    fn size(&self) -> Size {
        let floor = self.stack.entries.get(self.stack.floor());
        let own_size = floor.and_then(|entry| entry.scene.canvas_size());
        own_size.unwrap_or(self.size)
    }

    fn may_close(&mut self) -> bool {
        let mut from_top = self.stack.entries.iter_mut().rev();
        let all_agree = from_top.all(|entry| entry.scene.may_close(&mut self.stage));
        #[cfg(feature = "saves")]
        if all_agree {
            return self.stage.saves.may_close();
        }
        all_agree
    }
}

//! The [`Scene`] trait and the [`Stage`] that scenes share. Each names the other.

use super::{App, Frame, Notices};
use crate::{Pace, Size, effects::Overlay, input::InputEvent, ui::Ui};
use std::any::Any;

/// One screen of a game, in a stack that [`Scenes`](super::Scenes) runs. `S` is the state that all
/// of its scenes share. A function with the arguments of [`draw`](Self::draw) is a scene too.
///
/// In each frame the top scene has `update` and then `draw`. The widgets' `begin` and `end`, the
/// effects, the notices and the pace are seen to.
pub trait Scene<S = ()>: Any {
    /// The scene has come to the top: at first, or again after one above it has gone.
    fn enter(&mut self, _frame: &mut Frame<'_>, _stage: &mut Stage<S>) {}

    /// Sees each event before the widgets do, and returns true to keep it from them: a paste that
    /// is for the whole screen, say.
    fn intercept(&mut self, _event: &InputEvent, _stage: &mut Stage<S>) -> bool {
        false
    }

    /// Answers input, and tells its tables where the cards are. Here `frame.input` has only what
    /// the widgets left.
    fn update(&mut self, _frame: &mut Frame<'_>, _stage: &mut Stage<S>) {}

    /// Draws the picture and the widgets, and answers those that are pressed.
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>);

    /// Whether the scene beneath shows around this one. That is then drawn, but gets no input
    /// and no `update`.
    fn is_overlay(&self) -> bool {
        false
    }

    /// The size of the canvas, if it is not that of the [`Scenes`](super::Scenes).
    fn canvas_size(&self) -> Option<Size> {
        None
    }

    /// The user is closing the window. Return false to stay open and ask something; to go on
    /// closing afterwards, call [`Frame::close`].
    fn may_close(&mut self, _stage: &mut Stage<S>) -> bool {
        true
    }
}

impl<S, F: FnMut(&mut Frame<'_>, &mut Stage<S>) + 'static> Scene<S> for F {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        self(frame, stage);
    }
}

/// What a scene that is popped leaves for the one beneath.
pub(super) type Answer = Box<dyn Any + Send + Sync>;

/// A change to the stack, which is made when the scene that asked for it returns.
pub(super) enum Step<S> {
    Push(Box<dyn Scene<S>>),
    Pop(Option<Answer>),
}

/// What every scene has to hand, and its way to the other scenes.
pub struct Stage<S = ()> {
    /// The game's own state.
    pub state: S,
    /// The widgets.
    pub ui: Ui,
    /// Floating text, particles and shake.
    pub effects: Overlay,
    /// Messages for the player.
    pub notices: Notices,
    /// The game's saves. What goes wrong with them becomes a notice.
    #[cfg(feature = "saves")]
    pub saves: crate::store::Saves,
    pub(super) steps: Vec<Step<S>>,
    pub(super) answer: Option<Answer>,
}

impl<S: 'static> Stage<S> {
    pub(super) fn new(state: S) -> Self {
        Self {
            state,
            ui: Ui::new(),
            effects: Overlay::new(),
            notices: Notices::new(),
            #[cfg(feature = "saves")]
            saves: crate::store::Saves::in_memory(),
            steps: Vec::new(),
            answer: None,
        }
    }

    /// Puts `scene` on top. This one waits beneath it.
    pub fn push(&mut self, scene: impl Scene<S>) {
        self.steps.push(Step::Push(Box::new(scene)));
    }

    /// Runs a whole app on top, until it quits. If it is made of scenes itself, the result of its
    /// last one comes back here.
    pub fn push_app(&mut self, app: impl App + 'static) {
        self.push(Hosted(app));
    }

    /// Goes back to the scene beneath. With none, the app quits.
    pub fn pop(&mut self) {
        self.steps.push(Step::Pop(None));
    }

    /// Goes back, with a [`result`](Self::result) for the scene beneath.
    pub fn pop_with(&mut self, result: impl Any + Send + Sync) {
        self.steps.push(Step::Pop(Some(Box::new(result))));
    }

    /// Puts `scene` in this one's place.
    pub fn replace(&mut self, scene: impl Scene<S>) {
        self.pop();
        self.push(scene);
    }

    /// Takes what the scene above left as it went, if that is a `T`. It is there for one frame,
    /// from [`Scene::enter`] on.
    pub fn result<T: Any>(&mut self) -> Option<T> {
        let answer = self.answer.take_if(|answer| answer.is::<T>())?;
        answer.downcast().ok().map(|answer| *answer)
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices.push(text);
    }
}

/// An app as a scene. It has widgets of its own, so it takes all of the input as it draws.
pub(super) struct Hosted<A>(pub A);

impl<S: 'static, A: App + 'static> Scene<S> for Hosted<A> {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        match self.0.frame(frame) {
            Pace::Quit if frame.is_covered() => {}
            Pace::Quit => stage.steps.push(Step::Pop(frame.context.result.take())),
            pace => frame.keep_pace(pace),
        }
    }

    fn canvas_size(&self) -> Option<Size> {
        Some(self.0.size())
    }

    fn may_close(&mut self, _stage: &mut Stage<S>) -> bool {
        self.0.may_close()
    }
}

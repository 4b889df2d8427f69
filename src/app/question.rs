//! A question as a scene.

use super::{Frame, Scene, Stage};

/// A popup that goes back with the value of the answer chosen, as its [result](Stage::result). The
/// last answer is the safe one: it has the focus, and Escape gives it.
///
/// ```
/// use felt320::{game_prelude::*, host::Tester};
///
/// #[derive(Clone)]
/// enum Run { GiveUp, PlayOn }
///
/// fn play(frame: &mut Frame, stage: &mut Stage) {
///     if stage.ui.button(&mut frame.canvas, Rect::new(4, 4, 50, 13), "Leave") {
///         let answers = [(Run::GiveUp, "Give up"), (Run::PlayOn, "Play on")];
///         stage.push(Question::new("Leave?", "This run will be lost.", answers));
///     }
///     if let Some(Run::GiveUp) = stage.result() {
///         stage.pop();
///     }
/// }
///
/// let mut game = Tester::new(Scenes::new((), play));
/// assert_eq!(game.click("Leave").click("Give up").pace(), Pace::Quit);
/// ```
pub struct Question<T> {
    title: String,
    text: String,
    answers: Vec<(T, String)>,
}

impl<T> Question<T> {
    /// A question in plain `text`, with a value and a label for each answer.
    pub fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        answers: impl IntoIterator<Item = (T, impl Into<String>)>,
    ) -> Self {
        let answers = answers.into_iter();
        Self {
            title: title.into(),
            text: text.into(),
            answers: answers.map(|(value, text)| (value, text.into())).collect(),
        }
    }
}

impl<S: 'static, T: Clone + Send + Sync + 'static> Scene<S> for Question<T> {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        let answers = self.answers.iter().map(|(value, text)| (value, text));
        let canvas = &mut frame.canvas;
        match stage.ui.question(canvas, &self.title, &self.text, answers) {
            Some(value) => stage.pop_with(value.clone()),
            None if self.answers.is_empty() && stage.ui.is_dismissed() => stage.pop(),
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

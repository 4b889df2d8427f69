//! The scenes that are open, and the changes that they ask for.

use super::{
    Scene, Stage,
    stage::{Answer, Step},
};

pub(super) struct Entry<S> {
    pub scene: Box<dyn Scene<S>>,
    /// Tells its widgets from those of every other scene.
    pub id: u64,
}

pub(super) struct Stack<S> {
    /// From the bottom up.
    pub entries: Vec<Entry<S>>,
    last_id: u64,
    /// The scene that has been told that it is on top.
    entered: Option<u64>,
    /// The last scene to go and its result, once none is left. It can still be looked at.
    pub departed: Option<Entry<S>>,
    pub last_answer: Option<Answer>,
}

impl<S: 'static> Stack<S> {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            last_id: 0,
            entered: None,
            departed: None,
            last_answer: None,
        }
    }

    /// Makes the changes that have been asked of `stage`, and returns whether there were any.
    pub fn follow(&mut self, stage: &mut Stage<S>) -> bool {
        let has_steps = !stage.steps.is_empty();
        for step in stage.steps.drain(..) {
            match step {
                Step::Push(scene) => {
                    self.last_id += 1;
                    let id = self.last_id;
                    self.entries.push(Entry { scene, id });
                    self.departed = None;
                }
                Step::Pop(answer) => {
                    let gone = self.entries.pop();
                    if self.entries.is_empty() {
                        self.departed = gone;
                        self.last_answer = answer;
                    } else {
                        stage.answer = answer;
                    }
                }
            }
        }
        has_steps
    }

    /// The top scene, if it has yet to be told that it is there.
    pub fn take_newcomer(&mut self) -> Option<&mut Entry<S>> {
        let top = self.entries.last_mut()?;
        (self.entered.replace(top.id) != Some(top.id)).then_some(top)
    }

    /// The place of the lowest scene that shows.
    pub fn floor(&self) -> usize {
        let is_opaque = |entry: &Entry<S>| !entry.scene.is_overlay();
        self.entries.iter().rposition(is_opaque).unwrap_or(0)
    }

    pub fn floor_id(&self) -> Option<u64> {
        self.entries.get(self.floor()).map(|entry| entry.id)
    }
}

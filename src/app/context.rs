//! What a host keeps for its app from frame to frame.

use super::{Preferences, Request};
use crate::{Input, input::InputEvent, sound::Sound};
use std::{any::Any, panic::AssertUnwindSafe, task::Waker, time::Duration};

/// Where a game is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// In a window, or in a loop of the caller's own.
    Desktop,
    /// In a page, which a game cannot quit, and which leaves the function keys to the browser.
    Browser,
}

/// The most that some input shows of the player being there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Activity {
    None,
    Moved,
    Pressed,
}

impl Activity {
    pub fn of(input: &Input) -> Self {
        let activity = |event: &InputEvent| match event {
            InputEvent::Pressed(_) | InputEvent::KeyDown(_) => Self::Pressed,
            InputEvent::PointerMoved(_) => Self::Moved,
            _ => Self::None,
        };
        input
            .events()
            .iter()
            .map(activity)
            .max()
            .unwrap_or(Self::None)
    }
}

pub(crate) struct Context {
    pub requests: Vec<Request>,
    pub platform: Platform,
    /// Whether the host answers requests about its window, and whether it plays sounds.
    pub has_window: bool,
    pub has_speaker: bool,
    pub preferences: Preferences,
    /// The music that was last asked for, and whether there has ever been any.
    pub music: Option<Sound>,
    pub has_music: bool,
    /// The real time since the first frame.
    pub time: Duration,
    /// The earliest time at which this frame has asked for another.
    pub alarm: Option<Duration>,
    pub waker: Waker,
    /// Whether a table of the top scene has a card in the player's grip.
    pub is_carrying: bool,
    /// What the player did in this frame, on whichever scene or widget it fell.
    pub activity: Activity,
    /// Whether a scene has asked for the stored preferences again, since another window may have changed them.
    #[cfg(feature = "saves")]
    pub rereads_preferences: bool,
    /// What an app that is quitting leaves for the scene that started it.
    pub result: AssertUnwindSafe<Option<Box<dyn Any + Send + Sync>>>,
    /// Kept so that running a child allocates nothing.
    pub spare_input: Input,
}

impl Context {
    pub fn new() -> Self {
        Self {
            requests: Vec::new(),
            platform: if cfg!(target_family = "wasm") {
                Platform::Browser
            } else {
                Platform::Desktop
            },
            has_window: true,
            has_speaker: true,
            preferences: Preferences::default(),
            music: None,
            has_music: false,
            time: Duration::ZERO,
            alarm: None,
            waker: Waker::noop().clone(),
            is_carrying: false,
            activity: Activity::None,
            #[cfg(feature = "saves")]
            rereads_preferences: false,
            result: AssertUnwindSafe(None),
            spare_input: Input::new(),
        }
    }
}

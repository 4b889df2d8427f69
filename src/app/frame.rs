//! One frame: what an app is given, and what it can ask for.

use super::{Context, Platform, Preferences, Request};
use crate::{
    Canvas, Input, Pace,
    effects::Clock,
    sound::Sound,
    table::{Card, Event, Move, Table},
};
use std::{task::Waker, time::Duration};

const MUSIC_FADE: Duration = Duration::from_millis(600);

/// One frame of an [`App`](super::App) or a [`Scene`](super::Scene).
pub struct Frame<'a> {
    /// What to draw on.
    pub canvas: Canvas<'a>,
    /// What the user did.
    pub input: &'a Input,
    /// The time since the last frame, without the time that the host slept.
    pub dt: Duration,
    /// The time at the player's speed, for [effects](crate::effects). The host runs on for as long
    /// as anything moves by it.
    pub clock: &'a Clock,
    pub(crate) context: &'a mut Context,
    pub(crate) is_covered: bool,
}

impl Frame<'_> {
    /// Whether anyone will see this frame. If not, drawing on its canvas changes no pixel, so read
    /// pixels back, for a thumbnail or a fade, only in a frame that is shown.
    pub fn is_shown(&self) -> bool {
        !self.canvas.blind
    }

    /// Whether this scene is only being drawn beneath an [overlay](super::Scene::is_overlay).
    pub fn is_covered(&self) -> bool {
        self.is_covered
    }

    /// Where the game is running, so that it offers only what works there.
    pub fn platform(&self) -> Platform {
        self.context.platform
    }

    /// Asks the host for something. A host that cannot do it ignores it.
    pub fn request(&mut self, request: Request) {
        self.context.requests.push(request);
    }

    /// Closes the program, as the window's own button would: any scene may still ask first.
    pub fn close(&mut self) {
        self.request(Request::Close);
    }

    /// The same frame with other input.
    pub(crate) fn with_input<'b>(&'b mut self, input: &'b Input) -> Frame<'b> {
        Frame {
            canvas: self.canvas.clipped(self.canvas.visible()),
            input,
            dt: self.dt,
            clock: self.clock,
            context: self.context,
            is_covered: self.is_covered,
        }
    }
}

/// Preferences and sound.
impl Frame<'_> {
    /// The player's volumes, speed and so on, which every scene shares.
    pub fn preferences(&self) -> Preferences {
        self.context.preferences
    }

    /// Changes them, for every scene and for the music that is playing.
    pub fn set_preferences(&mut self, preferences: Preferences) {
        let old = std::mem::replace(&mut self.context.preferences, preferences);
        if old.scaling != preferences.scaling {
            self.request(Request::Scaling(preferences.scaling));
        }
        if self.context.has_music && old.music_volume != preferences.music_volume {
            self.request(Request::MusicVolume(preferences.music_gain()));
        }
    }

    /// Plays a sound, at its own volume times the player's.
    pub fn play(&mut self, sound: Sound) {
        let gain = self.preferences().effects_gain();
        if gain > 0.0 {
            let volume = sound.volume() * gain;
            self.request(Request::Play(sound.with_volume(volume)));
        }
    }

    /// Loops `music`, fading over from any other. If it is playing already it plays on, so a scene
    /// may ask in every frame. It goes on while the game sleeps.
    pub fn play_music(&mut self, music: &Sound) {
        self.fade_to_music(music, MUSIC_FADE);
    }

    /// The same, with a fade of your own length.
    pub fn fade_to_music(&mut self, music: &Sound, fade: Duration) {
        if self.context.music.as_ref() == Some(music) {
            return;
        }
        if !std::mem::replace(&mut self.context.has_music, true) {
            self.request(Request::MusicVolume(self.preferences().music_gain()));
        }
        let music = music.clone();
        self.context.music = Some(music.clone());
        self.request(Request::PlayMusic { music, fade });
    }

    /// Fades the music out over `fade`.
    pub fn stop_music(&mut self, fade: Duration) {
        if self.context.music.take().is_some() {
            self.request(Request::StopMusic(fade));
        }
    }
}

/// Time and sleep.
impl Frame<'_> {
    /// The real time since the first frame, including the time that the host slept.
    pub fn time(&self) -> Duration {
        self.context.time
    }

    /// Asks for a frame after `delay`, and lets the host sleep until then. Any frame before that
    /// must ask again; a [`Timer`](super::Timer) does.
    pub fn wake_after(&mut self, delay: Duration) {
        let time = self.time().saturating_add(delay);
        self.context.alarm = Some(self.context.alarm.map_or(time, |other| other.min(time)));
    }

    /// Something that another thread can use to ask for a frame: when a message has come, say.
    pub fn waker(&self) -> Waker {
        self.context.waker.clone()
    }

    /// Asks for another frame if `pace` is [`Busy`](Pace::Busy): for a part that has a pace of
    /// its own, in a scene that returns none.
    pub fn keep_pace(&self, pace: Pace) {
        if pace == Pace::Busy {
            self.clock.keep_running();
        }
    }
}

/// Tables.
impl Frame<'_> {
    /// [Updates](Table::update) a table with this frame's input, at the player's speed.
    pub fn update_table<C: Card>(
        &self,
        table: &mut Table<C>,
        may_drop: impl Fn(&Move<C>) -> bool,
    ) -> Option<Event<C>> {
        self.preferences().apply_to(table);
        table.update(self.input, self.dt, may_drop)
    }

    /// [Draws](Table::draw) a table, and keeps frames coming while it moves. Beneath an overlay,
    /// cards that are in the air still land, and a [hold](Table::hold) waits.
    pub fn draw_table<C: Card>(&mut self, table: &mut Table<C>) {
        self.preferences().apply_to(table);
        let pace = self
            .is_covered
            .then(|| table.update_paused(self.input, self.dt));
        table.draw(&mut self.canvas);
        self.keep_pace(pace.unwrap_or(table.pace()));
        self.context.is_carrying |= table.carried().is_some();
    }
}

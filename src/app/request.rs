//! What an app can ask of its host.

use crate::sound::{Mixer, Sound};
use std::time::Duration;

/// What an [`App`](super::App) can ask of its host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Play a sound.
    Play(Sound),
    /// Loop music, in place of any other.
    #[non_exhaustive]
    PlayMusic {
        /// What to loop.
        music: Sound,
        /// How long it takes to fade in, and the other to fade out.
        fade: Duration,
    },
    /// Fade the music out over this long.
    StopMusic(Duration),
    /// Multiply all music by this, from 0 to 1. An effect has the player's volume in it already.
    MusicVolume(f32),
    /// Put text on the clipboard. The host answers with [`Copied`](crate::input::InputEvent::Copied)
    /// or [`CopyFailed`](crate::input::InputEvent::CopyFailed).
    Copy(String),
    /// Send the clipboard's text as a paste.
    Paste,
    /// Change how the picture is fitted to the window.
    Scaling(Scaling),
    /// Go to or leave full screen.
    ToggleFullscreen,
    /// Hand the user a file: the window writes it in the working folder and says so, and a browser
    /// downloads it.
    Export {
        /// The file's name. A number is added if it is taken.
        name: String,
        /// Its contents.
        bytes: Vec<u8>,
    },
    /// In a browser, let the user choose a [`File`](crate::input::InputEvent::File). On the
    /// desktop they drop it on the window.
    OpenFile,
    /// Close the program, as the window's own button would. A [`Runner`](crate::host::Runner)
    /// answers this itself.
    Close,
}

impl Request {
    /// Whether it is for a [`Mixer`].
    pub fn is_sound(&self) -> bool {
        matches!(
            self,
            Self::Play(_) | Self::PlayMusic { .. } | Self::StopMusic(_) | Self::MusicVolume(_)
        )
    }

    /// Has `mixer` do it, if it [is sound](Self::is_sound).
    pub fn send_to(&self, mixer: &mut Mixer) {
        match self {
            Self::Play(sound) => mixer.play(sound),
            Self::PlayMusic { music, fade } => mixer.play_music(music, *fade),
            Self::StopMusic(fade) => mixer.stop_music(*fade),
            Self::MusicVolume(level) => mixer.set_music_volume(*level),
            _ => {}
        }
    }
}

/// How the picture is fitted to a window. One that is smaller than the picture shrinks it, filtered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Scaling {
    /// The largest whole multiple, letterboxed.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "whole-pixels"))]
    Integer,
    /// As large as fits, with pixels 5 wide by 6 tall, as 320x200 was on a 4:3 monitor.
    #[cfg_attr(feature = "serde", serde(rename = "four-three"))]
    FourThree,
    /// As large as fits, with square pixels.
    #[cfg_attr(feature = "serde", serde(rename = "fill"))]
    Fit,
}

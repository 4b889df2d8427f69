//! How a game answers a cue.

use crate::{
    effects::{Burst, Overlay},
    prelude::*,
};

/// From one floating text to the next in the same place.
const STACKING: i32 = 10;

/// What a game [answers a cue](crate::kit::Game::with_cue) with. It all happens where the cue did.
pub struct Flourish<'a> {
    /// The cue's amount.
    pub amount: i32,
    /// The middle of the cue's card, pile or plate.
    pub center: Point,
    pub(super) effects: &'a mut Overlay,
    pub(super) sounds: &'a mut Vec<Sound>,
    /// Where text has been floated from in this step.
    pub(super) floated: &'a mut Vec<Point>,
    pub(super) card_motion: Option<CardMotion>,
}

#[derive(Clone, Copy)]
pub(super) enum CardMotion {
    Shake,
    Pop,
}

impl Flourish<'_> {
    /// Floats `text` up, which may hold markup.
    pub fn float(&mut self, text: impl Into<String>, color: Color) {
        let earlier = self.floated.iter().filter(|&&at| at == self.center).count();
        self.floated.push(self.center);
        self.effects
            .float(text, self.center - (0, STACKING * earlier as i32), color);
    }

    /// Lets sparks fly.
    pub fn sparks(&mut self, color: Color) {
        self.effects
            .burst(Burst::sparks(self.center).colors(&[color, Color::CREAM]));
    }

    /// Shakes the cue's card, if it is on one.
    pub fn shake_card(&mut self) {
        self.card_motion = Some(CardMotion::Shake);
    }

    /// Makes the cue's card swell and flash, if it is on one.
    pub fn pop_card(&mut self) {
        self.card_motion = Some(CardMotion::Pop);
    }

    /// Shakes the whole table by up to `pixels`.
    pub fn shake(&mut self, pixels: i32) {
        self.effects.shake(pixels);
    }

    /// Plays a sound.
    pub fn play(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }
}

//! Easing curves, and the values that can move along one.

use crate::{Color, Point, Rect};

/// How a motion starts and ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    Linear,
    /// Slowly, then fast.
    In,
    /// Fast, then settling, as the table's cards do.
    #[default]
    Out,
    /// Slowly at both ends.
    InOut,
    /// A little too far, and back.
    Overshoot,
    /// Falling, with two bounces.
    Bounce,
}

impl Ease {
    /// How far along the motion is when `time`, from 0 to 1, has passed.
    pub fn at(self, time: f32) -> f32 {
        if time >= 1.0 {
            return 1.0;
        }
        let t = time.max(0.0);
        let left = 1.0 - t;
        match self {
            Self::Linear => t,
            Self::In => t * t * t,
            Self::Out => 1.0 - left * left * left,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Overshoot => 1.0 - left * left * (3.0 * left - 2.0),
            Self::Bounce => bounce(t),
        }
    }
}

/// A fall that takes two fifths of the time, a bounce that takes two more, and a last small one.
fn bounce(t: f32) -> f32 {
    let (middle, half_width) = match t {
        ..0.4 => (0.0, 0.4),
        ..0.8 => (0.6, 0.2),
        _ => (0.9, 0.1),
    };
    let height = half_width * half_width - (t - middle) * (t - middle);
    1.0 - height / (0.4 * 0.4)
}

/// A value that a [`Tween`](super::Tween) can move.
pub trait Mix: Copy + PartialEq {
    /// `self` at 0, `other` at 1, and in proportion between and beyond.
    fn mix(self, other: Self, amount: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, amount: f32) -> Self {
        self + (other - self) * amount
    }
}

impl Mix for i64 {
    fn mix(self, other: Self, amount: f32) -> Self {
        let way = (other as f64 - self as f64) * f64::from(amount);
        self.saturating_add(way.round() as Self)
    }
}

impl Mix for i32 {
    fn mix(self, other: Self, amount: f32) -> Self {
        let mixed = i64::from(self).mix(other.into(), amount);
        mixed.clamp(Self::MIN.into(), Self::MAX.into()) as Self
    }
}

impl Mix for Point {
    fn mix(self, other: Self, amount: f32) -> Self {
        Self::new(self.x.mix(other.x, amount), self.y.mix(other.y, amount))
    }
}

impl Mix for Rect {
    fn mix(self, other: Self, amount: f32) -> Self {
        let size = (self.w.mix(other.w, amount), self.h.mix(other.h, amount));
        Self::at(self.corner().mix(other.corner(), amount), size)
    }
}

impl Mix for Color {
    fn mix(self, other: Self, amount: f32) -> Self {
        let mix = |from: u8, to: u8| i32::from(from).mix(to.into(), amount).clamp(0, 255) as u8;
        Self {
            r: mix(self.r, other.r),
            g: mix(self.g, other.g),
            b: mix(self.b, other.b),
            a: mix(self.a, other.a),
        }
    }
}

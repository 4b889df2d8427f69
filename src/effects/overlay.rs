//! Effects that are started and forgotten: floating text, particles and shake.

use super::{Burst, Clock, Ease, Mix};
use crate::{Canvas, Color, Point, Rect, text::Style};
use std::time::Duration;

/// Past this many effects at once, the oldest gives way.
const MOST_EFFECTS: usize = 256;
const FLOATING: Duration = Duration::from_millis(1000);
const FLOAT_RISE: i32 = 14;
const SHAKING: Duration = Duration::from_millis(350);
const MOST_SHAKE: i32 = 32;
/// Where the picture goes in turn, as a share of the shake's strength.
const JOLTS: [(f32, f32); 10] = [
    (1.0, -0.5),
    (-1.0, 0.5),
    (0.5, 1.0),
    (-0.5, -1.0),
    (1.0, 0.5),
    (-1.0, 0.0),
    (0.5, -1.0),
    (0.0, 1.0),
    (-1.0, -0.5),
    (1.0, 0.0),
];

enum Kind {
    Float(Float),
    Burst { burst: Burst, seed: u64 },
    Shake { pixels: i32 },
}

struct Float {
    text: String,
    center: Point,
    color: Color,
}

struct Effect {
    kind: Kind,
    /// When it was first drawn.
    start: Option<Duration>,
}

/// What plays over the picture. [`Scenes`](crate::app::Scenes) has one, as `stage.effects`, and
/// draws it for you.
#[derive(Default)]
pub struct Overlay {
    effects: Vec<Effect>,
    bursts: u64,
}

impl Overlay {
    /// One with nothing playing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Floats `text`, which may hold markup, up from `center` for a second.
    pub fn float(&mut self, text: impl Into<String>, center: impl Into<Point>, color: Color) {
        self.add(Kind::Float(Float {
            text: text.into(),
            center: center.into(),
            color,
        }));
    }

    /// Lets particles fly.
    pub fn burst(&mut self, burst: Burst) {
        self.bursts += 1;
        let seed = self.bursts;
        self.add(Kind::Burst { burst, seed });
    }

    /// Shakes the picture by up to `pixels`. Clicks still land where things rest.
    pub fn shake(&mut self, pixels: i32) {
        self.effects
            .retain(|effect| !matches!(effect.kind, Kind::Shake { .. }));
        let pixels = pixels.clamp(0, MOST_SHAKE);
        self.add(Kind::Shake { pixels });
    }

    /// Stops them all.
    pub fn clear(&mut self) {
        self.effects.clear();
    }

    /// Whether none is playing.
    pub fn is_empty(&self) -> bool {
        self.effects.is_empty()
    }

    fn add(&mut self, kind: Kind) {
        if self.effects.len() >= MOST_EFFECTS {
            self.effects.remove(0);
        }
        self.effects.push(Effect { kind, start: None });
    }

    /// Draws them over the frame's picture, which must have been drawn afresh.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, clock: &Clock) {
        let mut jolt = Point::ZERO;
        self.effects.retain_mut(|effect| {
            let length = match &effect.kind {
                Kind::Float(_) => FLOATING,
                _ if clock.is_motion_reduced() => return false,
                Kind::Burst { burst, .. } => burst.length(),
                Kind::Shake { .. } => SHAKING,
            };
            let start = *effect.start.get_or_insert(clock.now());
            let progress = clock.progress(start, length);
            if progress == 1.0 {
                return false;
            }
            match &effect.kind {
                Kind::Float(float) if clock.is_motion_reduced() => float.draw(canvas, 0.5),
                Kind::Float(float) => float.draw(canvas, progress),
                Kind::Burst { burst, seed } => {
                    burst.draw(canvas, clock.now().saturating_sub(start), *seed);
                }
                Kind::Shake { pixels } => jolt = jolt_at(*pixels, progress),
            }
            true
        });
        canvas.shift(jolt);
    }
}

impl Float {
    fn draw(&self, canvas: &mut Canvas<'_>, progress: f32) {
        let style = Style::title().rich().centered();
        let style = style.color(self.color).outline(Color::INK);
        let rise = 0.mix(FLOAT_RISE, Ease::Out.at(progress));
        let size = (style.width(&self.text) + 4, style.font().line_height());
        let place = Rect::around(self.center - (0, rise), size).kept_within(canvas.rect());
        canvas.text(&self.text, (place.center().x, place.y + 1), style);
    }
}

fn jolt_at(pixels: i32, progress: f32) -> Point {
    let (x, y) = JOLTS[(progress * JOLTS.len() as f32) as usize % JOLTS.len()];
    let strength = pixels as f32 * (1.0 - progress);
    Point::new((x * strength).round() as i32, (y * strength).round() as i32)
}

//! Resampling, in linear light with premultiplied alpha, so edges keep their brightness.

use super::{Canvas, Color, Sprite};
use crate::{Point, Size};
use resize::{Pixel::RGBAF32, Type, px::RGBA};
use std::sync::LazyLock;

/// How a picture is resampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest pixel: right for whole multiples of pixel art, but it drops detail.
    Nearest,
    /// The average of what each pixel covers: no moiré, and enlargements stay sharp.
    #[default]
    Area,
    /// Three-lobed Lanczos: the sharpest for paintings and photographs.
    Lanczos,
}

/// Each sRGB level in linear light, rounded so that every platform has the same table.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| {
        let v = level as f64 / 255.0;
        let linear = if v <= 0.04045 {
            v / 12.92
        } else {
            ((v + 0.055) / 1.055).powf(2.4)
        };
        ((linear * 1e7).round() / 1e7) as f32
    })
});

/// The level nearest to `linear`.
fn to_srgb(linear: f32) -> u8 {
    /// Finer than the closest two levels, so that a step holds at most one change of level.
    const STEPS: usize = 4096;
    /// For each step, the level at its start and the light at which the next level takes over.
    static LEVELS: LazyLock<Vec<(u8, f32)>> = LazyLock::new(|| {
        let halfway: Vec<f32> = LINEAR
            .windows(2)
            .map(|pair| f32::midpoint(pair[0], pair[1]))
            .collect();
        let step = |step: usize| {
            let level = halfway.partition_point(|&light| light <= step as f32 / STEPS as f32);
            (level as u8, halfway.get(level).copied().unwrap_or(f32::NAN))
        };
        (0..=STEPS).map(step).collect()
    });
    let (level, next) = LEVELS[((linear * STEPS as f32) as usize).min(STEPS)];
    level + u8::from(linear >= next)
}

impl Sprite {
    /// A card at `size`. Shrinking by much loses a thin border, and white cards would then run
    /// together in a hand, so a light edge is shaded.
    pub fn scaled_as_card(&self, size: impl Into<Size>, filter: Filter) -> Self {
        const LIGHT: u8 = 190;
        let card = self.scaled(size, filter);
        if self.size().w < 2 * card.size().w {
            return card;
        }
        let is_by_nothing = |at: Point| {
            [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .any(|&step| card.get(at + step).a < 128)
        };
        Self::from_fn(card.size(), |at| {
            let Color { r, g, b, a } = card.get(at);
            let shade = |level: u8| level / 2;
            if r.min(g).min(b) >= LIGHT && is_by_nothing(at) {
                Color::rgb(shade(r), shade(g), shade(b)).with_alpha(a)
            } else {
                Color { r, g, b, a }
            }
        })
    }

    /// The picture at another size.
    pub fn scaled(&self, size: impl Into<Size>, filter: Filter) -> Self {
        let mut canvas = Canvas::new(size);
        let (from, to) = (self.size(), canvas.size());
        if from == to {
            return self.clone();
        }
        if filter == Filter::Nearest || from.area() == 0 || to.area() == 0 {
            canvas.draw_stretched(self, to.into());
            return canvas.to_sprite();
        }
        let linear = self.pixels().iter().map(|&pixel| {
            let color = Color::from_pixel(pixel);
            let alpha = f32::from(color.a) / 255.0;
            let [r, g, b] =
                [color.r, color.g, color.b].map(|level| LINEAR[usize::from(level)] * alpha);
            RGBA::new(r, g, b, alpha)
        });
        // One axis at a time, since the area kernel depends on the ratio; the smaller picture between.
        let (wide, tall) = (Size::new(to.w, from.h), Size::new(from.w, to.h));
        let between = if wide.area() <= tall.area() {
            wide
        } else {
            tall
        };
        let resampled = pass(
            pass(linear.collect(), from, between, filter),
            between,
            to,
            filter,
        );
        let pixels = resampled.into_iter().map(|RGBA { r, g, b, a }| {
            let [r, g, b] = [r, g, b].map(|v| to_srgb(v / a.max(1e-6)));
            Color {
                r,
                g,
                b,
                a: (a * 255.0).round() as u8,
            }
            .pixel()
        });
        Self::from_pixels(to, pixels.collect())
    }
}

/// Resamples along the one axis on which `from` and `to` differ.
fn pass(pixels: Vec<RGBA<f32>>, from: Size, to: Size, filter: Filter) -> Vec<RGBA<f32>> {
    if from == to {
        return pixels;
    }
    let ratio = from.area() as f32 / to.area() as f32;
    let kernel = if filter == Filter::Lanczos {
        Type::Lanczos3
    } else {
        // The overlap of a source pixel and a target pixel, the wider of which is 1 wide.
        let narrow = ratio.min(1.0 / ratio);
        let reach = (1.0 + narrow) / 2.0;
        Type::Custom(resize::Filter::new(
            Box::new(move |t| (reach - t.abs()).clamp(0.0, narrow)),
            reach,
        ))
    };
    let mut out = vec![RGBA::default(); to.area()];
    let [w1, h1, w2, h2] = [from.w, from.h, to.w, to.h].map(|side| side as usize);
    let done = resize::new(w1, h1, w2, h2, RGBAF32, kernel)
        .and_then(|mut resizer| resizer.resize(&pixels, &mut out));
    done.expect("no side is zero, and the buffers match their sizes");
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_goes_to_the_nearest_level() {
        for linear in (-10..10_100).map(|i| i as f32 / 10_007.0) {
            let distance = |level: &u8| (LINEAR[usize::from(*level)] - linear).abs();
            let nearest = (0..=255).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(Some(to_srgb(linear)), nearest, "{linear}");
        }
    }
}

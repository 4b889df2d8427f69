//! Palettes: swapping a sprite's colours, and showing any picture in a few.

use super::{
    Canvas, Color, Sprite,
    color::{Pixel, modulate},
    shapes::bayer,
};
use std::collections::{BTreeMap, HashMap};

/// A list of 1 to [`MAX_COLORS`](Self::MAX_COLORS) opaque colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(Vec<Color>);

impl Palette {
    /// The most colours that a palette holds.
    pub const MAX_COLORS: usize = 1024;

    /// A palette of `colors`, unless there are none or too many.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Option<Self> {
        let colors: Vec<Color> = colors
            .into_iter()
            .take(Self::MAX_COLORS + 1)
            .map(|color| color.with_alpha(255))
            .collect();
        (1..=Self::MAX_COLORS)
            .contains(&colors.len())
            .then_some(Self(colors))
    }

    /// The EGA's sixteen default colours.
    pub fn ega() -> Self {
        let level = |index: u8, bit: u8| (index >> bit & 1) * 0xaa + (index >> 3) * 0x55;
        let color = |i| {
            if i == 6 {
                Color::hex(0xaa5500)
            } else {
                Color::rgb(level(i, 2), level(i, 1), level(i, 0))
            }
        };
        Self((0..16).map(color).collect())
    }

    /// The CGA's black, cyan, magenta and white.
    pub fn cga() -> Self {
        Self(
            [0x000000, 0x55ffff, 0xff55ff, 0xffffff]
                .map(Color::hex)
                .into(),
        )
    }

    /// Four shades of green, as on an early handheld.
    pub fn green() -> Self {
        Self(
            [0x0f380f, 0x306230, 0x8bac0f, 0xcadc9f]
                .map(Color::hex)
                .into(),
        )
    }

    /// `ega`, `cga` or `green`.
    pub fn built_in(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "ega" => Some(Self::ega()),
            "cga" => Some(Self::cga()),
            "green" => Some(Self::green()),
            _ => None,
        }
    }

    /// At most `count` colours that show `pictures` well, both as they are and multiplied by each of
    /// `tints`, as [dimmed](crate::table::Colors::dimmed) cards are. It is for a host that keeps part
    /// of its own palette for the cards. With no opaque pixel, or a `count` of 0, there is none.
    pub fn fitted<'a>(
        pictures: impl IntoIterator<Item = &'a Sprite>,
        tints: &[Color],
        count: usize,
    ) -> Option<Self> {
        let mut uses = BTreeMap::<Pixel, u64>::new();
        let pixels = pictures.into_iter().flat_map(Sprite::pixels);
        for &pixel in pixels.filter(|pixel| pixel[3] == 255) {
            *uses.entry(pixel).or_default() += 1;
        }
        for (pixel, count) in uses.clone() {
            for tint in tints {
                let tinted = modulate(pixel, tint.with_alpha(255).pixel());
                *uses.entry(tinted).or_default() += count.div_ceil(2);
            }
        }
        // Each colour that is taken is the one whose pixels are worst served so far. The root keeps
        // a large plain area from crowding out a small bright mark.
        let wish =
            |(pixel, count): (Pixel, u64)| (Color::from_pixel(pixel), count.isqrt(), 1 << 20);
        let mut wishes: Vec<(Color, u64, u64)> = uses.into_iter().map(wish).collect();
        let mut colors = Vec::new();
        while colors.len() < count.min(Self::MAX_COLORS) {
            let &(taken, _, error) = wishes.iter().max_by_key(|(_, uses, error)| uses * error)?;
            if error == 0 {
                break;
            }
            colors.push(taken);
            for (color, _, error) in &mut wishes {
                *error = (*error).min(distance(rgb(*color), rgb(taken)) as u64);
            }
        }
        Self::new(colors)
    }

    /// The colours.
    pub fn colors(&self) -> &[Color] {
        &self.0
    }
}

impl Sprite {
    /// The picture with each colour of `from` changed to the one at its place in `to`.
    pub fn swapped(&self, from: &Palette, to: &Palette) -> Self {
        let swaps: HashMap<&Color, &Color> = from.0.iter().zip(&to.0).rev().collect();
        Self::from_fn(self.size(), |at| {
            let color = self.get(at);
            swaps
                .get(&color.with_alpha(255))
                .map_or(color, |new| new.with_alpha(color.a))
        })
    }
}

/// Turns whatever is on a canvas into the colours of a palette.
#[derive(Clone, Debug)]
pub struct PaletteFilter {
    palette: Palette,
    dither: bool,
    /// The ends of a palette that is shades of one colour, to which brightness is then mapped.
    ramp: Option<[Rgb; 2]>,
    /// For each colour seen: the nearest, the one to dither with, and how many sixteenths of that.
    known: HashMap<Pixel, (Color, Color, u8)>,
}

pub(super) type Rgb = [i32; 3];

pub(super) fn rgb(color: Color) -> Rgb {
    [color.r, color.g, color.b].map(i32::from)
}

pub(super) fn brightness([r, g, b]: Rgb) -> i32 {
    (3 * r + 6 * g + b) / 10
}

pub(super) fn mix(a: Rgb, b: Rgb, part: i32, whole: i32) -> Rgb {
    [0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * part / whole.max(1))
}

/// Weighted for the eye, which is keenest for green.
pub(super) fn distance(a: Rgb, b: Rgb) -> i32 {
    [3, 4, 2]
        .iter()
        .enumerate()
        .map(|(i, weight)| weight * (a[i] - b[i]).pow(2))
        .sum()
}

impl PaletteFilter {
    /// A filter that takes the nearest colour. With shades of one colour, it goes by brightness.
    pub fn new(palette: Palette) -> Self {
        let mut shades: Vec<Rgb> = palette.0.iter().copied().map(rgb).collect();
        shades.sort_by_key(|&shade| brightness(shade));
        let (dark, light) = (shades[0], shades[shades.len() - 1]);
        let on_line = |&shade: &Rgb| {
            let along = mix(
                dark,
                light,
                brightness(shade) - brightness(dark),
                brightness(light) - brightness(dark),
            );
            distance(shade, along) < 25_000
        };
        let ramp = shades.iter().all(on_line).then_some([dark, light]);
        Self {
            palette,
            dither: false,
            ramp,
            known: HashMap::new(),
        }
    }

    /// Mixes two colours in an ordered pattern where that comes closer.
    pub fn dithered(self, dither: bool) -> Self {
        Self {
            dither,
            known: HashMap::new(),
            ..self
        }
    }

    /// Filters what is visible of `canvas`.
    pub fn apply(&mut self, canvas: &mut Canvas<'_>) {
        const REMEMBERED: usize = 1 << 18;
        if self.known.len() > REMEMBERED {
            self.known.clear();
        }
        for (start, row) in canvas.rows(canvas.visible()) {
            let mut at = start;
            for run in row.chunk_by_mut(|a, b| a == b) {
                let (old, color) = (run[0], Color::from_pixel(run[0]));
                let choice = self
                    .known
                    .get(&old)
                    .copied()
                    .unwrap_or_else(|| self.choose(color.with_alpha(255)));
                self.known.entry(old).or_insert(choice);
                for pixel in run {
                    *pixel = if bayer(at) < choice.2 {
                        choice.1
                    } else {
                        choice.0
                    }
                    .with_alpha(color.a)
                    .pixel();
                    at = at + (1, 0);
                }
            }
        }
    }

    fn choose(&self, color: Color) -> (Color, Color, u8) {
        let colors = || self.palette.0.iter().copied();
        if colors().any(|own| own == color) {
            return (color, color, 0);
        }
        let wanted = self.ramp.map_or(rgb(color), |[dark, light]| {
            mix(dark, light, brightness(rgb(color)), 255)
        });
        let off = |rgb: Rgb| {
            if self.ramp.is_some() {
                9 * (brightness(rgb) - brightness(wanted)).pow(2)
            } else {
                distance(rgb, wanted)
            }
        };
        let nearest = colors().min_by_key(|&own| off(rgb(own))).unwrap_or(color);
        let mixes = colors()
            .flat_map(|other| (0..=8).map(move |parts| (other, parts)))
            .filter(|_| self.dither);
        // A pattern of two far-apart colours is noisy, which counts against it.
        let cost = |&(other, parts): &(Color, u8)| {
            off(mix(rgb(nearest), rgb(other), parts.into(), 16))
                + distance(rgb(nearest), rgb(other)) * i32::from(parts) / 320
        };
        let (other, parts) = mixes.min_by_key(cost).unwrap_or((nearest, 0));
        (nearest, other, parts)
    }
}

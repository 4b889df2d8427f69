//! The quick path for costs and statistics: numbers, icons and "/", with nothing to lay out.

use super::{Align, Style};
use crate::{Canvas, Point, Sprite};

/// One part of a line of [`Numbers`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Figure<'a> {
    /// A whole number. From 0 to 99 it is a single blit.
    Number(i32),
    /// A picture, centred on the digits.
    Icon(&'a Sprite),
    /// A "/".
    Slash,
}

/// The numbers 0 to 99, "/" and "-" in one [`Style`], rendered ahead with its shadow and outline.
///
/// ```
/// use felt320::{Canvas, art, text::{Numbers, Figure, Style}};
///
/// let numbers = Numbers::new(Style::body());
/// let stats = [Figure::Icon(&art::ui()["sword"]), Figure::Number(3), Figure::Slash, Figure::Number(12)];
/// numbers.draw(&mut Canvas::default(), &stats, (10, 10));
/// ```
#[derive(Clone, Debug)]
pub struct Numbers {
    /// Each picture, with a margin all round, and its advance.
    ready: Vec<(Sprite, i32)>,
    margin: i32,
    cap_height: i32,
    spacing: i32,
    align: Align,
}

impl Numbers {
    const SLASH: usize = 100;
    const MINUS: usize = 101;

    /// Renders them all.
    pub fn new(style: Style<'_>) -> Self {
        let (margin, cap_height) = (3 * style.stroke(), style.font.cap_height());
        let render = |text: String| {
            let advance = style.advance(&text);
            let mut canvas = Canvas::new((advance + 2 * margin, cap_height + 2 * margin));
            canvas.text(&text, (margin, margin), style.align(Align::Left));
            (canvas.to_sprite(), advance)
        };
        let ready = (0..100)
            .map(|n| n.to_string())
            .chain(["/".into(), "-".into()])
            .map(render)
            .collect();
        Self {
            ready,
            margin,
            cap_height,
            spacing: style.stroke(),
            align: style.align,
        }
    }

    /// The width of `pieces`.
    pub fn width(&self, pieces: &[Figure<'_>]) -> i32 {
        (self.walk(pieces, |_, _| {}) - self.spacing).max(0)
    }

    /// Draws `pieces` where [`Canvas::text`] would draw the same text.
    pub fn draw(&self, canvas: &mut Canvas<'_>, pieces: &[Figure<'_>], at: impl Into<Point>) {
        let at = at.into() - (self.align.share(self.width(pieces)), 0);
        self.walk(pieces, |sprite, offset| canvas.draw(sprite, at + offset));
    }

    fn walk(&self, pieces: &[Figure<'_>], mut each: impl FnMut(&Sprite, Point)) -> i32 {
        let mut pen = 0_i32;
        let mut put = |sprite: &Sprite, offset: Point, advance: i32| {
            each(sprite, offset + (pen, 0));
            pen = pen.saturating_add(advance);
        };
        for piece in pieces {
            let mut ready = |i: usize| {
                put(
                    &self.ready[i].0,
                    Point::new(-self.margin, -self.margin),
                    self.ready[i].1,
                )
            };
            match *piece {
                Figure::Slash => ready(Self::SLASH),
                Figure::Number(n @ 0..100) => ready(n as usize),
                Figure::Number(n) => {
                    if n < 0 {
                        ready(Self::MINUS);
                    }
                    let n = n.unsigned_abs();
                    (0..=n.ilog10())
                        .rev()
                        .for_each(|place| ready((n / 10_u32.pow(place) % 10) as usize));
                }
                Figure::Icon(icon) => {
                    let down = (self.cap_height - icon.size().h).div_euclid(2);
                    put(icon, Point::new(0, down), icon.size().w + self.spacing);
                }
            }
        }
        pen
    }
}

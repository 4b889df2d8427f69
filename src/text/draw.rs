//! Putting text on a canvas.

use super::{Style, markup::Token};
use crate::{
    Canvas, Color, Point, Rect,
    gfx::{Effects, TagKind},
};

const ELLIPSIS: &str = "…";

impl Canvas<'_> {
    /// Draws one line with the top of its capitals at `at`, and returns its width.
    pub fn text(&mut self, text: &str, at: impl Into<Point>, style: Style<'_>) -> i32 {
        let width = style.width(text);
        self.line_of_text(
            text,
            "",
            at.into() - (style.align.share(width), 0),
            style,
            &mut None,
        );
        width
    }

    /// Draws one line midway down `rect`, cut short with an ellipsis if it is too wide.
    pub fn text_in(&mut self, text: &str, rect: Rect, style: Style<'_>) {
        let down = rect.h.saturating_sub(style.font.cap_height()) / 2;
        self.fitted_line(text, rect.offset((0, down)), false, style, &mut None);
    }

    /// Draws wrapped text from the top of `rect`. If it is too long, its last line ends in an ellipsis.
    pub fn paragraph(&mut self, text: &str, mut rect: Rect, style: Style<'_>) {
        let (mut lines, mut color) = (style.wrap(text, rect.w).peekable(), None);
        while let Some(line) = lines.next() {
            let row = rect.cut_top(style.font.line_height());
            let cut = rect.h < style.font.cap_height() && lines.peek().is_some();
            self.fitted_line(line, row, cut, style, &mut color);
            if cut {
                break;
            }
        }
    }

    fn fitted_line(
        &mut self,
        text: &str,
        rect: Rect,
        cut: bool,
        style: Style<'_>,
        color: &mut Option<Color>,
    ) {
        if self.blind {
            return;
        }
        let (text, tail, width) = if cut || style.fitting(text, rect.w) < text.len() {
            let dots = style.width(ELLIPSIS);
            let kept = text[..style.fitting(text, rect.w.saturating_sub(dots + style.stroke()))]
                .trim_end();
            (
                kept,
                if dots <= rect.w { ELLIPSIS } else { "" },
                style.advance(kept) + dots,
            )
        } else {
            (text, "", style.width(text))
        };
        self.line_of_text(
            text,
            tail,
            rect.corner() + (style.align.share(rect.w.saturating_sub(width)), 0),
            style,
            color,
        );
    }

    /// `run` is the colour that markup has set, which carries on from line to line.
    fn line_of_text(
        &mut self,
        text: &str,
        tail: &str,
        at: Point,
        style: Style<'_>,
        run: &mut Option<Color>,
    ) {
        const AROUND: [(i32, i32); 8] = [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ];
        if self.blind {
            return;
        }
        let tokens = style
            .tokens(text)
            .chain(style.tokens(tail))
            .map(|(_, token)| token);
        if self.is_tagging() {
            let plain: String = tokens
                .clone()
                .filter_map(|t| {
                    if let Token::Char(c) = t {
                        Some(c)
                    } else {
                        None
                    }
                })
                .collect();
            self.tag(
                TagKind::Text,
                plain.trim(),
                at + (style.width(text) / 2, style.font.cap_height() / 2),
            );
        }
        let mut pass = |shift: Point, flat: Option<Color>| {
            let mut pen = at + shift * style.stroke();
            for token in tokens.clone() {
                let effects = match (token, flat) {
                    (_, Some(color)) => Effects::NONE.silhouette(color),
                    (Token::Char(_), None) => Effects::NONE.silhouette(run.unwrap_or(style.color)),
                    (Token::Icon(_), None) => Effects::NONE,
                    (Token::Color(color), None) => {
                        *run = color.map(|color| {
                            if color == Color::GOLD {
                                style.gold
                            } else {
                                color
                            }
                        });
                        continue;
                    }
                };
                style.marks(token, |mark| {
                    self.draw_stretched_with(&mark.sprite, mark.rect.offset(pen), effects);
                    pen = pen + (mark.advance, 0);
                });
            }
        };
        if style.shadow.is_some() {
            let beneath: &[(i32, i32)] = if style.outline.is_some() {
                &[(-1, 2), (0, 2), (1, 2)]
            } else {
                &[(0, 1)]
            };
            beneath
                .iter()
                .for_each(|&shift| pass(shift.into(), style.shadow));
        }
        if style.outline.is_some() {
            AROUND
                .iter()
                .for_each(|&shift| pass(shift.into(), style.outline));
        }
        pass(Point::ZERO, None);
    }
}

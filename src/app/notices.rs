//! Messages that show for a few seconds.

use crate::{Canvas, Color, Rect, ui::Theme};
use std::time::Duration;

const SHORTEST: Duration = Duration::from_secs(4);
const A_LETTER: Duration = Duration::from_millis(70);
const MOST_LETTERS: usize = 160;
const MOST_SHOWN: usize = 2;
const MOST_WAITING: usize = 32;
/// In units of the theme's scale.
const PADDING: i32 = 4;
const TOP: i32 = 15;
const MOST_LINES: i32 = 5;

/// Where notices go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticePlace {
    /// Near the top.
    #[default]
    Top,
    /// With their bottom edge at this height.
    Above(i32),
}

struct Notice {
    text: String,
    /// When it goes, once it has been shown.
    ends: Option<Duration>,
}

/// Plain messages, two at a time, each for long enough to read. [`Scenes`](super::Scenes) shows
/// those of its [`Stage`](super::Stage).
#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    waiting: Vec<Notice>,
    place: NoticePlace,
}

impl Notices {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one. If there is no room, the oldest that has been shown gives way.
    pub fn push(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.waiting.retain(|notice| notice.text != text);
        let is_full = self.waiting.len() >= MOST_SHOWN;
        if (is_full && self.waiting[0].ends.is_some()) || self.waiting.len() >= MOST_WAITING {
            self.waiting.remove(0);
        }
        self.waiting.push(Notice { text, ends: None });
    }

    /// Takes them all down.
    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Moves them clear of what matters on a screen.
    pub fn set_place(&mut self, place: NoticePlace) {
        self.place = place;
    }

    /// Draws those that show at `time`, which is [`Frame::time`](super::Frame::time). Returns how
    /// long it is until one goes, for [`Frame::wake_after`](super::Frame::wake_after).
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        theme: &Theme,
        time: Duration,
    ) -> Option<Duration> {
        self.waiting
            .retain(|notice| notice.ends.is_none_or(|ends| time < ends));
        let mut room = canvas.rect();
        match self.place {
            NoticePlace::Top => room.cut_top(TOP * theme.scale),
            NoticePlace::Above(y) => room.cut_bottom(room.h - y),
        };
        for notice in self.waiting.iter_mut().take(MOST_SHOWN) {
            let letters = notice.text.chars().take(MOST_LETTERS).count();
            let length = SHORTEST.max(A_LETTER * letters as u32);
            notice.ends.get_or_insert(time.saturating_add(length));
            notice.draw(canvas, theme, self.place, &mut room);
        }
        let first_end = self.waiting.iter().filter_map(|notice| notice.ends).min()?;
        Some(first_end - time)
    }
}

impl Notice {
    fn draw(&self, canvas: &mut Canvas<'_>, theme: &Theme, place: NoticePlace, room: &mut Rect) {
        let style = theme.style().color(Color::INK).centered();
        let pad = PADDING * theme.scale;
        let width = style.width(&self.text).min(room.w - 4 * pad);
        let tallest = MOST_LINES * theme.font.line_height();
        let height = style.height(&self.text, width).min(tallest);
        let strip = match place {
            NoticePlace::Top => room.cut_top(height + 2 * pad),
            NoticePlace::Above(_) => room.cut_bottom(height + 2 * pad),
        };
        let inside = Rect::around(strip.center(), (width, height));
        theme.draw_frame(canvas, "tooltip", inside.inset(-pad));
        canvas.paragraph(&self.text, inside, style);
    }
}

//! A row of cards that is parted into groups.

use crate::{
    Point, Rect, Size,
    layout::{Contents, Layout, Place},
};

/// The space between one group and the next.
const GAP: i32 = 4;
/// To make room for that, cards close up until only this much of each shows.
const NARROWEST_STRIP: i32 = 12;

/// Another layout, with a gap before each of the cards whose places are in `starts`.
pub(super) struct Grouped {
    pub inner: Box<dyn Layout>,
    pub starts: Vec<usize>,
}

impl Layout for Grouped {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let mut place = self.inner.place(index, contents);
        let breaks_before = |end: usize| {
            self.starts
                .iter()
                .filter(|start| (1..=end).contains(start))
                .count() as i32
        };
        let last = contents.count.saturating_sub(1);
        let breaks = breaks_before(last);
        if breaks == 0 || self.inner.max_scroll(contents) > 0 {
            return place;
        }
        let out = self.inner.lift();
        let along = Point::new(-out.y, out.x);
        let distance =
            |place: Place| place.rect.center().x * along.x + place.rect.center().y * along.y;
        let ends = [0, last].map(|end| distance(self.inner.place(end, contents)));
        let (span, width) = (ends[1] - ends[0], contents.card.w);
        let area = self.inner.area(contents.card);
        let room = (if along.x == 0 { area.h } else { area.w } - width).max(span);

        let (usual, others) = (span / last as i32, last as i32 - breaks);
        let step = ((room - breaks * (width + GAP)) / others.max(1))
            .max(NARROWEST_STRIP)
            .min(usual);
        let leap = ((room - others * step) / breaks).min(width.max(usual) + GAP);
        let offset = |place: usize| place as i32 * step + breaks_before(place) * (leap - step);
        let wanted = (ends[0] + ends[1] - offset(last)) / 2 + offset(index);
        place.rect = place.rect.offset(along * (wanted - distance(place)));
        place
    }

    fn area(&self, card: Size) -> Rect {
        self.inner.area(card)
    }

    fn lift(&self) -> Point {
        self.inner.lift()
    }

    fn max_scroll(&self, contents: &Contents) -> usize {
        self.inner.max_scroll(contents)
    }

    fn scroll_arrows(&self, contents: &Contents) -> Option<[Rect; 2]> {
        self.inner.scroll_arrows(contents)
    }
}

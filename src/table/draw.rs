//! Drawing the table: slots, cards from the bottom up, highlights and scroll arrows.

use super::{
    Card, Table, ZoneId,
    item::{Item, Layer},
    motion::WHOLE,
    pointer::Hit,
    zone::Slot,
};
use crate::{
    Canvas, Point, Rect, Sprite, art,
    gfx::{Effects, TagKind},
    layout::Place,
    text::Style,
};
use std::io::Write;

impl<C: Card> Table<C> {
    /// Draws the zones and cards over whatever the canvas holds. In a view with another origin,
    /// the table follows the pointer there.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>) {
        self.arrange();
        self.origin = canvas.origin();
        self.screen = Some(Rect::at(Point::ZERO - self.origin, canvas.buffer_size()));
        if canvas.blind {
            return;
        }
        let (now, hovered) = (self.clock.now(), self.hovered_spot());
        for zone in self.zone_ids() {
            let slot = self.zones[zone].zone.slot;
            if slot == Some(Slot::Marked) {
                canvas.fill(self.slot(zone).inset(2), self.colors.slot);
                canvas.rounded_outline(self.slot(zone).inset(1), self.colors.slot_edge);
            }
            if self.using_keys
                && self.shows_slot(zone)
                && hovered.is_some_and(|spot| spot.zone == zone)
            {
                canvas.rounded_outline(self.slot(zone).inset(1), self.colors.accent);
            }
        }
        let mut scratch = std::mem::replace(&mut self.scratch, Canvas::new((0, 0)));
        let resting = self.order.partition_point(|&i| !self.items[i].held);
        for (n, &i) in self.order.iter().enumerate() {
            if n == resting {
                self.draw_highlights(canvas);
            }
            let item = &self.items[i];
            let place = item.place(now);
            let covers = |next: &Item<C>| next.place(now) == place && next.side(now).1 == WHOLE;
            if !place.hidden
                && !self
                    .order
                    .get(n + 1)
                    .is_some_and(|&next| covers(&self.items[next]))
            {
                self.draw_card(
                    canvas,
                    &mut scratch,
                    item,
                    place,
                    self.using_keys && hovered == Some(item.spot),
                );
            }
        }
        self.scratch = scratch;
        self.zone_ids()
            .for_each(|zone| self.draw_arrows(canvas, zone));
        if canvas.is_tagging() {
            self.tag_all(canvas);
        }
    }

    fn draw_card(
        &self,
        canvas: &mut Canvas<'_>,
        scratch: &mut Canvas<'static>,
        item: &Item<C>,
        mut place: Place,
        under_cursor: bool,
    ) {
        let now = self.clock.now();
        if self.reduced_motion {
            place.rect.x = item
                .base(now)
                .rect
                .offset(item.lift_step * item.lift.at(now))
                .x;
        }
        let (face_up, width) = item.side(now);
        // While it grows or shrinks, the larger picture is the one to stretch.
        let size = if place.rect.w > item.home.rect.w {
            item.from.rect.size()
        } else {
            item.home.rect.size()
        };
        let sprite = if face_up {
            self.art.face(&item.card, size)
        } else {
            self.art.back(&item.card, size)
        };
        let narrowed = (i64::from(place.rect.w) * (WHOLE - width) / (2 * WHOLE)) as i32;
        let (rect, turn) = (
            place.rect.inset_xy(narrowed.min((place.rect.w - 1) / 2), 0),
            Effects::NONE.turn(place.angle),
        );

        let glow = match item.look.glow {
            _ if now < item.shake.end() => Some(self.colors.refused),
            _ if under_cursor || item.selected => Some(self.colors.accent),
            glow => glow,
        };
        let drop = if item.depth(now).0 > Layer::Resting {
            Point::new(2, 3)
        } else {
            Point::new(1, 1)
        };
        fringe(
            canvas,
            &sprite,
            rect,
            drop,
            turn.silhouette(self.colors.shadow),
            place,
        );
        if let Some(color) = glow {
            for side in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                fringe(
                    canvas,
                    &sprite,
                    rect,
                    side.into(),
                    turn.silhouette(color),
                    place,
                );
            }
        }
        let shaded = |effects: Effects| match item.look.dimmed {
            true => effects.tint(self.colors.dimmed),
            false => effects,
        };
        let paint = |canvas: &mut Canvas<'_>, rect: Rect| {
            canvas.draw_stretched_with(&sprite, rect, shaded(Effects::NONE));
            self.art.decorate(&item.card, canvas, rect);
        };
        if !face_up {
            canvas.draw_stretched_with(&sprite, rect, shaded(turn));
        } else if rect.size() == size && place.angle.0 == 0 {
            paint(canvas, rect);
        } else {
            let room = scratch.rect().union(size.into());
            if room != scratch.rect() {
                *scratch = Canvas::new(room.size());
            }
            let mut upright = scratch.view(size.into());
            upright.clear(crate::Color::CLEAR);
            paint(&mut upright, size.into());
            canvas.draw_canvas_with(&upright, rect, turn);
        }
    }

    fn draw_highlights(&self, canvas: &mut Canvas<'_>) {
        let Some(carry) = &self.carry else { return };
        for &zone in carry
            .takers
            .iter()
            .filter(|&&zone| !self.zones[zone].zone.reorderable)
        {
            let rules = &self.zones[zone].zone;
            let rect = match rules.stacked || rules.drag == super::Drag::Run {
                true => self.top(zone),
                false => self.drop_area(zone).inset(2),
            };
            if carry.allowed && carry.target.is_some_and(|to| to.zone == zone) {
                canvas.rounded_outline(rect.inset(-2), self.colors.accent);
                canvas.rounded_outline(rect.inset(-1), self.colors.accent);
            } else {
                canvas.rounded_outline(rect.inset(-1), self.colors.allowed);
            }
        }
    }

    fn draw_arrows(&self, canvas: &mut Canvas<'_>, zone: ZoneId) {
        let Some([back, on]) = self.zones[zone]
            .zone
            .layout
            .scroll_arrows(&self.contents(zone))
        else {
            return;
        };
        for (rect, step, hidden) in self.arrows(zone) {
            let ahead = (on.center() - back.center()) * step as i32;
            let icon = match (ahead.x.abs() >= ahead.y.abs(), ahead.x + ahead.y > 0) {
                (true, false) => "left",
                (true, true) => "right",
                (false, false) => "up",
                (false, true) => "down",
            };
            let lit = self.pointer.is_some_and(|pointer| rect.contains(pointer));
            let frame = if self.zones[zone].zone.inert {
                "panel"
            } else if lit {
                "button-hover"
            } else {
                "button"
            };
            canvas.draw_frame(&art::ui()[frame], rect);
            canvas.draw_centered(&art::ui()[icon], rect.center() - (0, 5));
            let mut digits = [b' '; 20];
            let _ = write!(&mut digits[..], "{hidden}");
            let count = std::str::from_utf8(&digits).unwrap_or_default().trim_end();
            canvas.text(count, rect.center() + (0, 1), Style::body().centered());
        }
    }

    /// Tells the test kit of a point at which each card and slot can be clicked.
    fn tag_all(&self, canvas: &mut Canvas<'_>) {
        let now = self.clock.now();
        for zone in self.zone_ids() {
            let state = &self.zones[zone];
            canvas.tag(
                TagKind::Card,
                &state.zone.name,
                self.top(zone).intersection(canvas.visible()).center(),
            );
            let reachable = if state.zone.stacked {
                state.cards.len().saturating_sub(1)
            } else {
                0
            };
            for item in state.cards[reachable..]
                .iter()
                .map(|&i| &self.items[i])
                .filter(|item| !state.zone.inert && item.face_up && !item.home.hidden)
            {
                let shown = item.base(now).bounds().intersection(canvas.visible());
                let near_top = Rect {
                    h: shown.h.min(shown.w),
                    ..shown
                };
                let picks = |&at: &Point| self.pick(at) == Some(Hit::Card(item.card.key()));
                let point = near_top
                    .inset(5)
                    .points()
                    .step_by(3)
                    .chain(shown.points())
                    .find(picks);
                if let Some(point) = point {
                    canvas.tag(TagKind::Card, item.card.name(), point);
                }
            }
        }
    }
}

/// Draws `sprite` moved by `shift`, leaving out the middle that the card itself will cover.
fn fringe(
    canvas: &mut Canvas<'_>,
    sprite: &Sprite,
    rect: Rect,
    shift: Point,
    effects: Effects,
    card: Place,
) {
    const CORNER: i32 = 3;
    let moved = rect.offset(shift);
    if card.angle.0 % 90 != 0 {
        return canvas.draw_stretched_with(sprite, moved, effects);
    }
    let mut rest = Place::new(moved).turned(card.angle).bounds();
    let across = match shift.y {
        0 => Rect::default(),
        1.. => rest.cut_bottom(shift.y + CORNER),
        _ => rest.cut_top(CORNER - shift.y),
    };
    let down = match shift.x {
        0 => Rect::default(),
        1.. => rest.cut_right(shift.x + CORNER),
        _ => rest.cut_left(CORNER - shift.x),
    };
    for strip in [across, down] {
        canvas
            .clipped(strip)
            .draw_stretched_with(sprite, moved, effects);
    }
}

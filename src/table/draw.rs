//! Drawing the table: slots, cards from the bottom up, highlights and scroll arrows.

use super::{
    badge::draw_badges,
    board::Board,
    card::{Art, Card},
    carry::Carry,
    colors::Colors,
    controls::Controls,
    item::{Item, Layer},
    motion::{Time, WHOLE},
    pick::{Hit, arrows, pick},
    timeline::Timeline,
    zone::{Drag, Slot, ZoneId},
};
use crate::{
    Canvas, Color, Point, Rect, Sprite, art,
    gfx::{Effects, TagKind},
    layout::Place,
    text::Style,
};
use std::io::Write;

pub(super) struct Painter<C> {
    pub art: Box<dyn Art<C>>,
    pub colors: Colors,
    /// Where a card that is turned or stretched gets its decorations.
    scratch: Canvas<'static>,
}

impl<C: Card> Painter<C> {
    pub fn new(art: Box<dyn Art<C>>) -> Self {
        Self {
            art,
            colors: Colors::default(),
            scratch: Canvas::new((0, 0)),
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        board: &Board<C>,
        controls: &Controls,
        timeline: &Timeline,
    ) {
        let now = timeline.now();
        let cursor = controls
            .hovered(board, now)
            .filter(|_| controls.cursor.shows);
        for zone in board.zone_ids() {
            if board.rules(zone).slot == Some(Slot::Marked) {
                canvas.fill(board.slot(zone).inset(2), self.colors.slot);
                canvas.rounded_outline(board.slot(zone).inset(1), self.colors.slot_edge);
            }
            if board.shows_slot(zone) && cursor.is_some_and(|spot| spot.zone == zone) {
                canvas.rounded_outline(board.slot(zone).inset(1), self.colors.accent);
            }
        }
        let resting = board.order.partition_point(|&i| !board.items[i].held);
        let mut last_drawn = None;
        for (n, &i) in board.order.iter().enumerate() {
            if let Some(carry) = controls.carry.as_ref().filter(|_| n == resting) {
                self.draw_highlights(canvas, board, carry);
            }
            let item = &board.items[i];
            let place = item.place(now);
            let next = board.order.get(n + 1).map(|&next| &board.items[next]);
            let is_covered =
                next.is_some_and(|next| next.place(now) == place && next.side(now).1 == WHOLE);
            // Backs that are a pixel apart would show only their outlines, so some make way.
            let is_within = |other: Place, pixels| {
                other.rect.size() == place.rect.size()
                    && other.rect.corner().distance(place.rect.corner()) <= pixels
            };
            let is_crowded_out = !item.face_up
                && last_drawn.is_some_and(|last| is_within(last, 2))
                && next.is_some_and(|next| {
                    next.spot.zone == item.spot.zone && is_within(next.place(now), 1)
                });
            if !place.hidden && !is_covered && !is_crowded_out {
                last_drawn = Some(place);
                let is_marked =
                    cursor == Some(item.spot) || controls.lifted() == Some(item.card.key());
                self.draw_card(canvas, item, is_marked, timeline);
                draw_badges(canvas, place.bounds(), &item.badges);
            }
        }
        for zone in board.zone_ids() {
            draw_arrows(canvas, board, zone, controls.pointer);
        }
        if canvas.is_tagging() {
            tag_all(canvas, board, now);
        }
    }

    fn draw_card(
        &mut self,
        canvas: &mut Canvas<'_>,
        item: &Item<C>,
        is_marked: bool,
        timeline: &Timeline,
    ) {
        let now = timeline.now();
        let mut place = item.place(now);
        if timeline.reduced_motion {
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
        if !timeline.reduced_motion {
            place.rect = place.rect.inset(-item.swelling(now));
        }
        let narrowed = (i64::from(place.rect.w) * (WHOLE - width) / (2 * WHOLE)) as i32;
        let rect = place.rect.inset_xy(narrowed.min((place.rect.w - 1) / 2), 0);
        let turn = Effects::NONE.turn(place.angle);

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
        if let Some(color) = self.glow(item, is_marked, now) {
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
            let room = self.scratch.rect().union(size.into());
            if room != self.scratch.rect() {
                self.scratch = Canvas::new(room.size());
            }
            let mut upright = self.scratch.view(size.into());
            upright.clear(Color::CLEAR);
            paint(&mut upright, size.into());
            canvas.draw_canvas_with(&upright, rect, turn);
        }
    }

    fn glow(&self, item: &Item<C>, is_marked: bool, now: Time) -> Option<Color> {
        if now < item.shake.end() {
            Some(self.colors.refused)
        } else if item.is_popping(now) {
            Some(self.colors.popped)
        } else if is_marked || item.selected {
            Some(self.colors.accent)
        } else {
            item.look.glow
        }
    }

    fn draw_highlights(&self, canvas: &mut Canvas<'_>, board: &Board<C>, carry: &Carry) {
        for &zone in carry
            .takers
            .iter()
            .filter(|&&zone| !board.rules(zone).reorderable)
        {
            let rules = board.rules(zone);
            let rect = if rules.stacked || rules.drag == Drag::Run {
                board.top(zone)
            } else {
                board.drop_area(zone).inset(2)
            };
            if carry.allowed && carry.target.is_some_and(|to| to.zone == zone) {
                canvas.rounded_outline(rect.inset(-2), self.colors.accent);
                canvas.rounded_outline(rect.inset(-1), self.colors.accent);
            } else {
                canvas.rounded_outline(rect.inset(-1), self.colors.allowed);
            }
        }
    }
}

fn draw_arrows<C: Card>(
    canvas: &mut Canvas<'_>,
    board: &Board<C>,
    zone: ZoneId,
    pointer: Option<Point>,
) {
    let rules = board.rules(zone);
    let Some([back, on]) = rules.layout.scroll_arrows(&board.contents(zone)) else {
        return;
    };
    for arrow in arrows(board, zone) {
        let ahead = (on.center() - back.center()) * arrow.step as i32;
        let icon = match (ahead.x.abs() >= ahead.y.abs(), ahead.x + ahead.y > 0) {
            (true, false) => "left",
            (true, true) => "right",
            (false, false) => "up",
            (false, true) => "down",
        };
        let frame = if rules.inert {
            "panel"
        } else if pointer.is_some_and(|at| arrow.rect.contains(at)) {
            "button-hover"
        } else {
            "button"
        };
        canvas.draw_frame(&art::ui()[frame], arrow.rect);
        canvas.draw_centered(&art::ui()[icon], arrow.rect.center() - (0, 5));
        let mut digits = [b' '; 20];
        let _ = write!(&mut digits[..], "{}", arrow.hidden);
        let count = std::str::from_utf8(&digits).unwrap_or_default().trim_end();
        canvas.text(
            count,
            arrow.rect.center() + (0, 1),
            Style::body().centered(),
        );
    }
}

/// Tells the test kit of a point at which each card and slot can be clicked.
fn tag_all<C: Card>(canvas: &mut Canvas<'_>, board: &Board<C>, now: Time) {
    for zone in board.zone_ids() {
        let rules = board.rules(zone);
        let middle = board.top(zone).intersection(canvas.visible()).center();
        canvas.tag(TagKind::Card, &rules.name, middle);
        let buried = if rules.stacked {
            board.count(zone).saturating_sub(1)
        } else {
            0
        };
        let reachable = board.items_in(zone).skip(buried);
        for item in reachable.filter(|item| !rules.inert && item.face_up && !item.home.hidden) {
            let shown = item.base(now).bounds().intersection(canvas.visible());
            let near_top = Rect {
                h: shown.h.min(shown.w),
                ..shown
            };
            let picks = |&at: &Point| pick(board, at, now) == Some(Hit::Card(item.card.key()));
            let mut points = near_top.inset(5).points().step_by(3).chain(shown.points());
            if let Some(point) = points.find(picks) {
                canvas.tag(TagKind::Card, item.card.name(), point);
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

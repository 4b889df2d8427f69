//! Aiming: the legal targets are lit, and an arrow runs to the one that is pointed at.

use super::{Acting, Places, board::Board, choices::Picked, words::target_label};
use crate::{
    gfx::{Edges, Path},
    input::{Button, InputEvent},
    kit::Situation,
    prelude::*,
    rules::offers,
    sort::sort_by_key,
    ui::Takes,
};

/// A card, a pile or a seat, with the acts that are aimed at it.
pub(super) struct Target<R: Acting> {
    rect: Rect,
    acts: Vec<R::Action>,
}

/// The targets of `acts`, if they have one verb, and each is aimed at something in sight.
pub(super) fn targets_of<R: Acting>(
    board: &Board<R>,
    acts: &[R::Action],
) -> Option<Vec<Target<R>>> {
    let first = acts.first()?;
    let places = Places(board);
    // Acts that are all for one card may still differ in a pile or a seat.
    let is_one_card = acts.iter().all(|act| act.target_card == first.target_card);
    let aim_of = |act: &R::Action| match (act.target_card, act.target) {
        (Some(card), target) if !is_one_card || target.is_none() => (Some(card), None),
        (_, target) => (None, target),
    };
    let mut targets: Vec<Target<R>> = Vec::new();
    for act in acts {
        let rect = match aim_of(act) {
            _ if act.verb != first.verb => None,
            (Some(card), _) => places.of_card(card),
            (None, target) => places.of_target(target?),
        }?;
        match targets
            .iter_mut()
            .find(|target| aim_of(&target.acts[0]) == aim_of(act))
        {
            Some(target) => target.acts.push(*act),
            None => targets.push(Target {
                rect,
                acts: vec![*act],
            }),
        }
    }
    // Where cards overlap, the one on the right is on top.
    sort_by_key(&mut targets, |target| (target.rect.y / 20, target.rect.x));
    Some(targets)
}

/// Lights the `targets`, and draws the arrow `from` a card or a button. While the card `is_dragged`,
/// letting go of it chooses too.
pub(super) fn aim<R: Acting>(
    frame: &mut Frame<'_>,
    ui: &mut Ui,
    now: &Situation<'_, R>,
    (from, targets): (Point, &[Target<R>]),
    is_dragged: bool,
) -> Option<Picked<R>> {
    let canvas = &mut frame.canvas;
    let all = targets
        .iter()
        .map(|target| target.rect)
        .reduce(Rect::union)?;
    if !ui.bare_popup(canvas, all, "aim") {
        return Some(Picked::Cancelled);
    }
    let is_let_go = is_dragged
        && frame
            .input
            .events()
            .contains(&InputEvent::Released(Button::Primary));
    let under_pointer = ui
        .pointer()
        .and_then(|at| targets.iter().rposition(|target| target.rect.contains(at)));
    let mut chosen = under_pointer.filter(|_| is_let_go);
    let mut tip = ui
        .pointer()
        .filter(|_| is_dragged || !frame.input.is_touch());
    for (place, target) in targets.iter().enumerate() {
        let act = target.acts[0];
        let name = match (act.target_card, act.target) {
            (Some(card), _) => card.name().to_owned(),
            (None, target) => target.map_or_else(String::new, |name| {
                target_label(name, now.view(), now.names())
            }),
        };
        let id = format!("target {place}");
        let user = ui.widget(
            canvas,
            target.rect,
            Label::new(&name).id(&id),
            Takes::Presses,
        );
        if now
            .hinted()
            .is_some_and(|hinted| offers::includes::<R>(&target.acts, &hinted))
        {
            ui.focus_by_default();
        }
        let is_meant = if tip.is_some() && ui.pointer().is_some() {
            under_pointer == Some(place)
        } else {
            user.focused
        };
        let marks = now.looks().marks;
        let color = if is_meant {
            marks.accent
        } else {
            marks.allowed
        };
        canvas.rounded_outline(target.rect.inset(-1), color);
        canvas.rounded_outline(target.rect.inset(-2), color);
        tip = tip.or(is_meant.then(|| target.rect.center()));
        chosen = chosen.or(user.pressed.then_some(place));
    }
    if let Some(tip) = tip {
        draw_arrow(canvas, from, tip, now.looks().marks.accent);
    }
    match chosen {
        Some(place) => Some(Picked::Acts(targets[place].acts.clone())),
        // A card that is dropped on nothing goes back.
        None if is_let_go => Some(Picked::Cancelled),
        None => None,
    }
}

/// An arrow that rises from `from`, and curves over to `to`.
fn draw_arrow(canvas: &mut Canvas<'_>, from: Point, to: Point, color: Color) {
    const HEAD: f32 = 9.0;
    let point = |at: Point| (at.x as f32, at.y as f32);
    let (start, tip) = (point(from), point(to));
    let bend = (start.0, (start.1 + 3.0 * tip.1) / 4.0);
    let way = (tip.0 - bend.0, tip.1 - bend.1);
    let length = way.0.hypot(way.1);
    if length < 1.0 || from.distance(to) < 2 * HEAD as i32 {
        return;
    }
    let (along, across) = (
        (way.0 / length, way.1 / length),
        (-way.1 / length, way.0 / length),
    );
    let neck = (tip.0 - along.0 * HEAD, tip.1 - along.1 * HEAD);
    let barb = |side: f32| (neck.0 + across.0 * side, neck.1 + across.1 * side);
    let shaft = Path::new().move_to(start).quad_to(bend, neck);
    let head = Path::polygon([tip, barb(5.5), barb(-5.5)]);
    canvas.stroke_path(&shaft, 5.0, Color::INK, Edges::Crisp);
    canvas.stroke_path(&head, 2.5, Color::INK, Edges::Crisp);
    canvas.stroke_path(&shaft, 3.0, color, Edges::Crisp);
    canvas.fill_path(&head, color, Edges::Crisp);
}

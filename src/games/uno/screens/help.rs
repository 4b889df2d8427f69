//! How to play.

use super::{Shared, centered, columns};
use crate::{app::Platform, prelude::*};

/// A title, the cards to show, and the words.
const RULES: [(&str, &[&str], &str); 4] = [
    (
        "How to play",
        &["red-7", "red-2", "blue-7"],
        "Be the first to play all your cards.\n\nOn your turn, match the top card by {gold}colour{/}, {gold}number{/} or {gold}symbol{/}. Cards that fit stand up in your hand.\n\nOr {gold}draw{/} one from the pile. If it fits, you may play it at once.",
    ),
    (
        "Action cards",
        &["green-skip", "yellow-reverse", "blue-draw-two"],
        "{gold}Skip{/}: the next player loses their turn.\n\n{gold}Reverse{/}: play turns round. With two players it skips.\n\n{gold}+2{/}: the next player draws two and loses their turn.",
    ),
    (
        "Wilds",
        &["wild", "wild-four"],
        "A {gold}Wild{/} goes on anything and names a colour.\n\nA {gold}+4{/} also makes the next player draw four. It is honest only if you hold none of the colour in force, but you may bluff.\n\nThe victim may {gold}challenge{/}: a bluffer draws the four, a wrong challenger six.",
    ),
    (
        "Last card!",
        &["back"],
        "Call {gold}Last card!{/} as you go down to one. If someone {gold}catches{/} you first, you draw two. Catch them, too.\n\nThe winner scores the other hands: numbers at face value, actions 20, wilds 50.\n\nFirst to {gold}500{/} wins the match. Set up has shorter matches, and house rules.",
    ),
];
/// The rules, and then the controls.
const PAGES: usize = RULES.len() + 1;

const FINGERS: &str = "{gold}Tap{/} a card to lift it, or {gold}slide{/} along your hand.\n\nTo play the lifted card, {gold}tap it again{/} or {gold}pull it up{/}.\n\nTap the {gold}pile{/} to draw. Buttons appear when you can call, catch or challenge.\n\n{:menu} pauses, and has the scores and the moves so far.";
const MOUSE_AND_KEYS: &str = "{gold}Mouse{/}: click or drag a card to play it. Click the pile to draw.\n\n{gold}Arrows{/} point at a card, {gold}Enter{/} plays it, {gold}Tab{/} reaches the buttons.\n{gold}D{/} draw, {gold}K{/} keep, {gold}T{/} take, {gold}X{/} challenge, {gold}L{/} last card, {gold}C{/} catch.\n{gold}R Y G B{/} name a colour. {gold}J{/} jump in, {gold}H{/} hint, {gold}Esc{/} pause.";
const FUNCTION_KEYS: &str =
    "{gold}F8{/} 4:3, {gold}F9{/} save a GIF, {gold}F11{/} full screen, {gold}F12{/} screenshot.";

fn controls(frame: &Frame<'_>) -> String {
    if frame.input.is_touch() {
        FINGERS.into()
    } else if frame.platform() == Platform::Browser {
        MOUSE_AND_KEYS.into()
    } else {
        format!("{MOUSE_AND_KEYS}\n\n{FUNCTION_KEYS}")
    }
}

/// Shows page `number`, and returns the page to show next unless it is closed.
pub fn page(number: usize, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<usize> {
    let controls = controls(frame);
    let (title, cards, text) = RULES
        .get(number)
        .copied()
        .unwrap_or(("Controls", &[], &controls));
    let ui = &mut shared.ui;
    let canvas = &mut frame.canvas;
    // The popup has no title of its own, so that the focus stays put from page to page.
    let mut area = ui.popup(canvas, centered(296, 152), "")?;
    canvas.text_in(
        title,
        area.cut_top(9),
        Style::title()
            .color(Color::GOLD)
            .shadow(Color::INK)
            .centered(),
    );
    area.cut_top(9);
    let [close, _, back, on] = columns(area.cut_bottom(13));
    let picture = area.cut_left(if cards.is_empty() { 6 } else { 92 });
    let width = 47 + 18 * (cards.len() as i32 - 1);
    for (name, i) in cards.iter().zip(0..) {
        canvas.draw(
            &art::last_card()[name],
            (picture.x + (86 - width) / 2 + 18 * i, picture.y + 6 * i + 2),
        );
    }
    canvas.paragraph(text, area, Style::body().rich());
    canvas.text_in(
        &format!("{} / {}", number + 1, PAGES),
        close.offset((close.w, 0)),
        Style::body().color(Color::MIST).centered(),
    );

    let last = number + 1 == PAGES;
    let forward = ui.button(
        canvas,
        on,
        Label::new(if last { "Done" } else { "Next" }).shortcut(Key::Right),
    );
    let backward = ui.button(
        canvas,
        back,
        Label::new("Previous")
            .enabled(number > 0)
            .shortcut(Key::Left),
    );
    let closed = ui.button(canvas, close, "Close") || (forward && last);
    (!closed).then_some(number + usize::from(forward) - usize::from(backward))
}

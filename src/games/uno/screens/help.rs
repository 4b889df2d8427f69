//! How to play.

use super::{
    shared::{Shared, Stage},
    widgets::{GAP, LINE, ROW, centered, faint, grand},
};
use crate::{
    app::{Platform, Scene},
    prelude::*,
};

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
        "Call {gold}Last card!{/} as you go down to one. If someone {gold}catches{/} you first, you draw two. Catch them, too.\n\nThe winner scores the other hands: numbers at face value, actions 20, wilds 50.",
    ),
];
/// The rules, and then the controls.
const PAGES: usize = RULES.len() + 1;

const FINGERS: &str = "{gold}Tap{/} a card to lift it, or {gold}slide{/} along your hand.\n\nTo play the lifted card, {gold}tap it again{/} or {gold}pull it up{/}.\n\nTap the {gold}pile{/} to draw. Buttons appear when you can call, catch or challenge.\n\n{:menu} pauses, and has the scores and the moves so far.";
const MOUSE_AND_KEYS: &str = "{gold}Mouse{/}: click or drag a card to play it. Click the pile to draw.\n\n{gold}Arrows{/} point at a card, {gold}Enter{/} plays it, {gold}Tab{/} reaches the buttons.\n{gold}D{/} draw, {gold}K{/} keep, {gold}T{/} take, {gold}X{/} challenge, {gold}L{/} last card, {gold}C{/} catch.\n{gold}R Y G B{/} name a colour. {gold}J{/} jump in, {gold}H{/} hint, {gold}Esc{/} pause.";
const HINT_KEY: &str = " {gold}H{/} hint,";
const OF_MATCHES: &str =
    "\n\nFirst to {gold}500{/} wins the match. Set up has shorter matches, and house rules.";
const FUNCTION_KEYS: &str =
    "{gold}F8{/} 4:3, {gold}F9{/} save a GIF, {gold}F11{/} full screen, {gold}F12{/} screenshot.";

#[derive(Default)]
pub struct Help {
    page: usize,
}

impl Help {
    /// The page's words, with none about a part that the game is without.
    fn text(&self, frame: &Frame<'_>, shared: &Shared) -> String {
        let has_title = shared.parts.title;
        if let Some((_, _, text)) = RULES.get(self.page) {
            let is_last = self.page + 1 == RULES.len();
            let more = if is_last && has_title { OF_MATCHES } else { "" };
            return format!("{text}{more}");
        }
        if frame.input.is_touch() {
            return FINGERS.into();
        }
        let mut text = MOUSE_AND_KEYS.to_owned();
        if !shared.parts.hint {
            text = text.replace(HINT_KEY, "");
        }
        if has_title && frame.platform() != Platform::Browser {
            text = format!("{text}\n\n{FUNCTION_KEYS}");
        }
        text
    }
}

impl Scene<Shared> for Help {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let text = self.text(frame, &stage.state);
        let (title, cards, _) = RULES.get(self.page).unwrap_or(&("Controls", &[], ""));
        let Stage { ui, state, .. } = stage;
        let canvas = &mut frame.canvas;
        let theme = &state.looks.theme;
        // The popup has no title of its own, so that the focus stays put from page to page.
        let Some(mut area) = ui.popup(canvas, centered(296, 152), "") else {
            return stage.pop();
        };
        canvas.text_in(title, area.cut_top(LINE), grand(theme));
        area.cut_top(LINE);
        let [close, number, back, on] = area.cut_bottom(ROW).columns(GAP);
        let picture = area.cut_left(if cards.is_empty() { 6 } else { 92 });
        let width = 47 + 18 * (cards.len() as i32 - 1);
        for (name, i) in cards.iter().zip(0..) {
            let corner = picture.corner() + ((86 - width) / 2 + 18 * i, 6 * i + 2);
            canvas.draw(&state.looks.cards[name], corner);
        }
        canvas.paragraph(&text, area, theme.rich());
        let place = format!("{} / {PAGES}", self.page + 1);
        canvas.text_in(&place, number, faint(theme).centered());

        let is_last = self.page + 1 == PAGES;
        let next = Label::new(if is_last { "Done" } else { "Next" });
        let goes_on = ui.button(canvas, on, next.shortcut(Key::Right));
        let previous = Label::new("Previous").enabled(self.page > 0);
        if ui.button(canvas, back, previous.shortcut(Key::Left)) {
            self.page -= 1;
        }
        if ui.button(canvas, close, "Close") || (goes_on && is_last) {
            stage.pop();
        } else if goes_on {
            self.page += 1;
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

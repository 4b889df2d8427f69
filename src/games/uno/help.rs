//! How to play.

use crate::{
    Atlas,
    kit::{HelpFor, HelpPage},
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

const FINGERS: &str = "{gold}Tap{/} a card to lift it, or {gold}slide{/} along your hand.\n\nTo play the lifted card, {gold}tap it again{/} or {gold}pull it up{/}.\n\nTap the {gold}pile{/} to draw. Buttons appear when you can call, catch or challenge.\n\n{:menu} pauses, and has the scores and the moves so far.";
const MOUSE_AND_KEYS: &str = "{gold}Mouse{/}: click or drag a card to play it. Click the pile to draw.\n\n{gold}Arrows{/} point at a card, {gold}Enter{/} plays it, {gold}Tab{/} reaches the buttons.\n{gold}D{/} draw, {gold}K{/} keep, {gold}T{/} take, {gold}X{/} challenge, {gold}L{/} last card, {gold}C{/} catch.\n{gold}R Y G B{/} name a colour. {gold}J{/} jump in, {gold}H{/} hint, {gold}Esc{/} pause.";
const HINT_KEY: &str = " {gold}H{/} hint,";
const OF_MATCHES: &str =
    "\n\nFirst to {gold}500{/} wins the match. Set up has shorter matches, and house rules.";
const FUNCTION_KEYS: &str =
    "{gold}F8{/} 4:3, {gold}F9{/} save a GIF, {gold}F11{/} full screen, {gold}F12{/} screenshot.";

/// The pages on the rules, with none of their words about a part that the game is without.
pub(super) fn rules(reader: HelpFor, cards: &Atlas) -> Vec<HelpPage> {
    let page = |(number, (title, names, text)): (usize, &(&str, &[&str], &str))| {
        let has_set_up = number + 1 == RULES.len() && reader.offers.title;
        let more = if has_set_up { OF_MATCHES } else { "" };
        let pictures = names.iter().map(|&name| cards[name].clone());
        HelpPage::new(*title, format!("{text}{more}")).with_pictures(pictures)
    };
    RULES.iter().enumerate().map(page).collect()
}

pub(super) fn controls(reader: HelpFor) -> String {
    if reader.is_touch {
        return FINGERS.into();
    }
    let mut text = MOUSE_AND_KEYS.to_owned();
    if !reader.offers.hint {
        text = text.replace(HINT_KEY, "");
    }
    if reader.offers.title && !reader.is_in_browser {
        text = format!("{text}\n\n{FUNCTION_KEYS}");
    }
    text
}

//! Last Card as a game of the kit's: what it gives the shell.

use super::{
    HouseRule, Level, Outcome, Round, bot_named,
    format::{Events, read_rules, write_rules},
    help, old_settings,
    sentences::house_rule,
    table::{CardArt, LastCardTable, SORTINGS, TitlePicture},
    words::LastCardWords,
};
use crate::{kit::Game, prelude::*};
use serde_json::Value;

/// The key of the preference for how a hand is sorted.
pub(super) const SORTING: &str = "sorting";

const LEVELS: [(Level, &str, &str); 4] = [
    (Level::Random, "Random", "Plays any card that fits."),
    (Level::Easy, "Easy", "Careless, and often forgets to call."),
    (
        Level::Normal,
        "Normal",
        "Sensible, and bluffs now and then.",
    ),
    (
        Level::Hard,
        "Hard",
        "Remembers every draw, and thinks ahead.",
    ),
];

const RULES_HEADING: i32 = 11;
const RULES_ROW: i32 = 15;
const TOGGLE_HEIGHT: i32 = 13;

/// Last Card, to run in any of the ways that a [`Game`] can: in text, on a server, or as a replay.
pub fn game() -> Game<Round> {
    with_cards(&CardArt::default(), 0)
}

/// Last Card with other faces, named as for [`LastCard::set_art`](super::LastCard::set_art).
pub fn game_with_art(art: &Atlas) -> Game<Round> {
    let cards = CardArt::default();
    cards.replace(art);
    with_cards(&cards, 0)
}

/// The bots behind the title are dealt from `seed`.
pub(super) fn with_cards(cards: &CardArt, seed: u64) -> Game<Round> {
    let (on_table, in_help) = (cards.clone(), cards.clone());
    let mut title = TitlePicture::new(cards, seed);
    let rules_height = RULES_HEADING + RULES_ROW * HouseRule::ALL.len().div_ceil(2) as i32;
    Game::with_own_table("Last Card", Events, LastCardWords, move |now| {
        LastCardTable::new(&on_table, now)
    })
    .with_friends()
    .with_bots(
        bot_named,
        &LEVELS.map(|(level, label, _)| (level.name(), label)),
    )
    .with_bot_notes(&LEVELS.map(|(.., note)| note))
    .with_option_rows(rules_height, rule_toggles)
    .with_preference(SORTING, "Sort hand", SORTINGS)
    .with_help_pages(move |reader| help::rules(reader, &in_help.atlas()))
    .with_controls(help::controls)
    .with_title_picture(move |frame, looks| title.draw(frame, looks))
    .with_usual_settings(old_settings::take_up)
    .with_usual_preferences(old_settings::usual_preferences)
    .with_result(Outcome::of)
}

/// A switch for each house rule. Returns what the one that is pointed at does.
fn rule_toggles(
    ui: &mut Ui,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    options: &mut Value,
) -> Option<&'static str> {
    let faint = ui.theme().style().color(ui.theme().faint);
    canvas.text_in("House rules", area.cut_top(RULES_HEADING), faint);
    let mut rules = read_rules(options).unwrap_or_default();
    let mut pointed_at = None;
    for pair in HouseRule::ALL.chunks(2) {
        let row = area.cut_top(RULES_ROW).cut_top(TOGGLE_HEIGHT);
        for (&rule, rect) in pair.iter().zip(row.columns::<2>(3)) {
            let (title, meaning) = house_rule(rule);
            let mut is_on = rules.has(rule);
            ui.toggle(canvas, rect, title, &mut is_on);
            pointed_at = pointed_at.or(ui.is_pointed_at().then_some(meaning));
            rules = if is_on {
                rules.with(rule)
            } else {
                rules.without(rule)
            };
        }
    }
    *options = write_rules(rules);
    pointed_at
}

//! The line that tells the player what to do, and the lines around it.

use super::{
    looks::{draw_prompt, with_icons},
    places::{LAST_MOVE, PROMPT},
    situation::Situation,
    tableau::Tableau,
};
use crate::{
    games::uno::{Action, Phase, Round, words},
    prelude::*,
    rules::Hint,
    ui::Theme,
};

/// Where the prompt goes to be clear of a card that a finger has lifted.
const RAISED_PROMPT: Point = Point::new(160, 134);
/// The line under the prompt, which says what a challenge risks.
const STAKES: Rect = Rect::new(66, 154, 188, 7);

/// The frames of news, of a request and of a refusal.
const TELLING: &str = "panel";
const ASKING: &str = "panel-lit";
const REFUSING: &str = "button-hot";

/// All that the prompt may speak of.
pub struct Prompt<'a> {
    pub now: Situation<'a>,
    pub tableau: &'a Tableau,
    pub hint: Option<&'a Hint<Round>>,
    /// Why the last thing tried was refused, as markup.
    pub refusal: Option<&'a str>,
    pub is_touch: bool,
}

impl Prompt<'_> {
    /// Returns the prompt's plate.
    pub fn draw(&self, canvas: &mut Canvas<'_>, theme: &Theme) -> Rect {
        let is_lifted = self.tableau.table.lifted().is_some();
        let center = if is_lifted { RAISED_PROMPT } else { PROMPT };
        let (text, frame) = self.words();
        let plate = draw_prompt(canvas, theme, center, &text, frame);
        let style = theme.rich().shadow(Color::INK).centered();
        if !is_lifted && self.now.who_may(Action::Challenge).is_some() {
            let cards = self.now.round().pending();
            let more = cards + 2;
            let stakes =
                format!("If so, they draw the {cards}. If not, you draw {{rose}}{more}{{/}}.");
            canvas.text_in(&stakes, STAKES, style);
        }
        if !self.now.is_dealing && text != self.tableau.caption {
            canvas.text_in(&self.tableau.caption, LAST_MOVE, style);
        }
        plate
    }

    /// The words, as markup, and the frame to put them in.
    fn words(&self) -> (String, &'static str) {
        let now = self.now;
        if let Some(refusal) = self.refusal
            && (!now.is_reacting || now.game.is_shared())
        {
            return (refusal.into(), REFUSING);
        }
        if now.is_dealing {
            return (format!("Round {}", now.game.round_number()), TELLING);
        }
        if let Some(card) = self.tableau.table.lifted().and_then(|seen| seen.card)
            && now.round().may_play(now.viewer, card).is_ok()
        {
            let text = format!("Tap again to play {}", card.face);
            return (with_icons(&text), ASKING);
        }
        if let Some(hint) = self.hint_words() {
            return (hint, ASKING);
        }
        match request(now) {
            Some(request) => (with_icons(&request), ASKING),
            None => (self.tableau.caption.clone(), TELLING),
        }
    }

    fn hint_words(&self) -> Option<String> {
        let Some(&action) = self.hint?.action() else {
            return Some("{:bulb} Thinking…".into());
        };
        let advice = with_icons(&words::advice(self.now.game, action));
        let key = if self.is_touch { "" } else { " {mist}(Enter)" };
        Some(format!("{{:bulb}} Hint: {advice}{key}"))
    }
}

/// What the game is waiting for a person to do, if it is.
fn request(now: Situation<'_>) -> Option<String> {
    let round = now.round();
    if now.is_reacting && round.phase() == Phase::Reactions {
        let seat = now.jumper().map_or(now.viewer, |(seat, _)| seat);
        return Some(words::occasion(now.game, seat).unwrap_or_default());
    }
    if !now.is_my_move() || now.forced_action().is_some() {
        return None;
    }
    Some(match round.phase() {
        Phase::Penalty(_) => {
            let cards = round.pending();
            match words::occasion(now.game, now.viewer) {
                Some(question) if now.can_play() => {
                    format!("{question} Challenge, stack, take {cards}")
                }
                Some(question) => format!("{question} Challenge, or take {cards}"),
                None if now.formality().is_some() => format!("Take the +{cards}"),
                None => format!("Stack on the +{cards}, or take it"),
            }
        }
        Phase::Drawn(_) => {
            let face = round.hand(now.viewer).last()?.face;
            if !now.can_play() {
                return Some(format!("You drew {face}, which does not fit: keep it"));
            }
            let may_keep = round.check(now.viewer, Action::Keep).is_ok();
            let keep = if may_keep { " or keep it" } else { "" };
            format!("You drew {face}: play it{keep}")
        }
        Phase::Naming(_) => "Name the first colour".into(),
        _ if now.can_play() => format!("Your turn: {}", words::wanted(round)),
        _ => format!("No {}: draw a card", words::wanted(round)),
    })
}

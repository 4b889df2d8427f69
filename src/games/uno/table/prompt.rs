//! The line that tells the player what to do, and the lines around it.

use super::{
    places::{LAST_MOVE, PROMPT},
    situation::Now,
    tableau::Tableau,
    with_icons,
};
use crate::{
    games::uno::{Action, Phase, sentences},
    kit::{Advice, Tone},
    prelude::*,
};

/// Where the prompt goes to be clear of a card that a finger has lifted.
const RAISED_PROMPT: Point = Point::new(160, 134);
/// The line under the prompt, which says what a challenge risks.
const STAKES: Rect = Rect::new(66, 154, 188, 7);

/// All that the prompt may speak of.
pub struct Prompt<'a> {
    pub now: Now<'a>,
    pub tableau: &'a Tableau,
    /// Why the last thing tried was refused, as markup.
    pub refusal: Option<&'a str>,
    pub is_touch: bool,
}

impl Prompt<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, ui: &mut Ui) {
        let (shell, looks) = (self.now.shell, self.now.shell.looks());
        let is_lifted = self.tableau.table.lifted().is_some();
        let (text, tone) = self.words();
        let plate = looks.prompt_plate(&text, if is_lifted { RAISED_PROMPT } else { PROMPT });
        if is_lifted && !text.is_empty() {
            // It lies over the draw pile now, which a tap on its words must not reach.
            ui.panel(canvas, plate);
        }
        looks.draw_prompt(canvas, plate, &text, tone);
        if let Some(race) = shell.race() {
            race.draw_under(plate, canvas, ui);
        }

        let style = looks.theme.rich().shadow(Color::INK).centered();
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
    }

    /// The words, as markup, and what they are for.
    fn words(&self) -> (String, Tone) {
        let now = self.now;
        if let Some(refusal) = self.refusal
            && (!now.is_reacting() || now.names().is_shared())
        {
            return (refusal.into(), Tone::Refusing);
        }
        if now.is_dealing && !now.shell.is_replay() {
            return (
                format!("Round {}", now.shell.view().round() + 1),
                Tone::Telling,
            );
        }
        if let Some(card) = self.tableau.table.lifted().and_then(|seen| seen.card)
            && now.round().may_play(now.viewer(), card).is_ok()
        {
            let text = format!("Tap again to play {}", card.face);
            return (with_icons(&text), Tone::Asking);
        }
        if let Some(hint) = self.hint_words() {
            return (hint, Tone::Asking);
        }
        match request(now) {
            Some(request) => (with_icons(&request), Tone::Asking),
            None => (self.tableau.caption.clone(), Tone::Telling),
        }
    }

    fn hint_words(&self) -> Option<String> {
        let Advice::Do(action) = self.now.shell.hint()? else {
            return Some("{:bulb} Thinking…".into());
        };
        let advice = with_icons(&sentences::advice(
            self.now.round(),
            self.now.names(),
            action,
        ));
        let key = if self.is_touch { "" } else { " {mist}(Enter)" };
        Some(format!("{{:bulb}} Hint: {advice}{key}"))
    }
}

/// What the game is waiting for a person to do, if it is.
fn request(now: Now<'_>) -> Option<String> {
    let round = now.round();
    if now.is_reacting() && round.phase() == Phase::Reactions {
        let seat = now.jumper().map_or(now.viewer(), |(seat, _)| seat);
        return Some(sentences::occasion(round, now.names(), seat).unwrap_or_default());
    }
    if !now.is_my_move() || now.forced_action().is_some() {
        return None;
    }
    Some(match round.phase() {
        Phase::Penalty(_) => {
            let cards = round.pending();
            match sentences::occasion(round, now.names(), now.viewer()) {
                Some(question) if now.can_play() => {
                    format!("{question} Challenge, stack, take {cards}")
                }
                Some(question) => format!("{question} Challenge, or take {cards}"),
                None if now.formality().is_some() => format!("Take the +{cards}"),
                None => format!("Stack on the +{cards}, or take it"),
            }
        }
        Phase::Drawn(_) => {
            let face = round.hand(now.viewer()).last()?.face;
            if !now.can_play() {
                return Some(format!("You drew {face}, which does not fit: keep it"));
            }
            let may_keep = round.check(now.viewer(), Action::Keep).is_ok();
            let keep = if may_keep { " or keep it" } else { "" };
            format!("You drew {face}: play it{keep}")
        }
        Phase::Naming(_) => "Name the first colour".into(),
        _ if now.can_play() => format!("Your turn: {}", sentences::wanted(round)),
        _ => format!("No {}: draw a card", sentences::wanted(round)),
    })
}

//! The line that tells the player what to do, and the buttons beside the hand.

use super::{
    Shared,
    dialogs::Dialog,
    looks::{draw_prompt, illustrated},
    play::{Hint, Play, REACTION_TIME},
    seating::{LAST_MOVE, PROMPT},
};
use crate::{
    games::uno::{self, Action, Phase, Seat, words},
    prelude::*,
};

// A button never appears in the place of one that has just gone, and a thumb fits between any two.
const PASS_OR_KEEP: Rect = Rect::new(256, 98, 62, 17);
const CALL: Rect = Rect::new(256, 121, 62, 17);
const CATCH: Rect = Rect::new(2, 102, 62, 19);
const ON_PILE: Rect = Rect::new(105, 112, 51, 19);
const ON_DISCARDS: Rect = Rect::new(164, 112, 51, 19);
const HINT: Rect = Rect::new(256, 144, 36, 14);
const MENU: Rect = Rect::new(297, 144, 21, 14);
/// Where the prompt goes to be clear of a card that a finger has lifted.
const RAISED_PROMPT: Point = Point::new(160, 134);
/// The line under the prompt, which says what a challenge risks.
const STAKES: Rect = Rect::new(66, 154, 188, 7);

impl Play {
    pub(super) fn controls(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) {
        let table = &self.stage.table;
        let lifted = table.lifted().and_then(|card| table.place_of(card));
        let (text, look) = self.prompt(frame.input.is_touch());
        let center = if lifted.is_some() {
            RAISED_PROMPT
        } else {
            PROMPT
        };
        let plate = draw_prompt(&mut frame.canvas, center, &text, look);
        let style = Style::body().rich().shadow(Color::INK).centered();
        if let Some(stakes) = self.stakes().filter(|_| lifted.is_none()) {
            frame
                .canvas
                .text_in(&stakes, STAKES, style.color(Color::CREAM));
        }
        if !self.dealing && text != self.stage.caption {
            frame
                .canvas
                .text_in(&self.stage.caption, LAST_MOVE, style.color(Color::CREAM));
        }
        let table = &mut self.stage.table;
        if let Some(carried) = table.carried().and_then(|card| table.place_of(card)) {
            table.draw(&mut frame.canvas.clipped(carried.rect.inset(1)));
        }
        if self.dialog.is_some() {
            return;
        }
        if let Some(waited) = self.reacting {
            let (left, all) = (
                (REACTION_TIME - waited).as_millis() as i32,
                REACTION_TIME.as_millis() as i32,
            );
            shared.ui.bar(
                &mut frame.canvas,
                Rect::new(plate.x + 2, plate.bottom(), plate.w - 4, 4),
                left,
                all,
                Color::GOLD,
            );
        }

        if self.reacting.is_some()
            && shared.ui.button(
                &mut frame.canvas,
                PASS_OR_KEEP,
                Label::new("Pass").shortcut(Key::Char('k')),
            )
        {
            self.reacting = Some(REACTION_TIME);
        }

        if self.reacting.is_some() && (self.is_jump_open() || self.jumper().is_some()) {
            let label = Label::new("Jump in!").urgent().shortcut(Key::Char('j'));
            if shared.ui.button(&mut frame.canvas, ON_DISCARDS, label) {
                match self.jumper() {
                    Some((seat, card)) => self.jump_in(seat, card, frame, shared),
                    None => self.refuse("Nobody here holds its twin", frame, shared),
                }
            }
            shared.ui.tooltip("Play its twin out of turn (J)");
        }

        let take = format!("Take {}", self.session.round().pending());
        let buttons = [
            (
                Action::Catch,
                CATCH,
                Label::new("Catch!").urgent().shortcut(Key::Char('c')),
                "They did not call: two cards (C)",
            ),
            (
                Action::Call,
                CALL,
                call_label(),
                "Call it, or risk drawing two (L)",
            ),
            (
                Action::Keep,
                PASS_OR_KEEP,
                Label::new("Keep").shortcut(Key::Char('k')),
                "Keep the card and end your turn (K)",
            ),
            (
                Action::Accept,
                ON_PILE,
                Label::new(&take).shortcut(Key::Char('t')),
                "Draw the cards and lose your turn (T)",
            ),
            (
                Action::Challenge,
                ON_DISCARDS,
                Label::new("Challenge").shortcut(Key::Char('x')),
                "Say that the +4 was a bluff (X)",
            ),
        ];
        for (action, rect, label, tip) in buttons {
            let Some(seat) = self.who_may(action).filter(|_| !self.dealing) else {
                continue;
            };
            if shared.ui.button(&mut frame.canvas, rect, label) {
                self.attempt(seat, action, frame, shared);
            }
            shared.ui.tooltip(tip);
        }
        let hint = Label::new("{:bulb} Hint")
            .enabled(self.is_my_move())
            .shortcut(Key::Char('h'));
        // A lifted card comes before the buttons that it reaches.
        let is_clear = |rect: Rect| {
            lifted.is_none_or(|card| card.rect.inset(-3).intersection(rect).is_empty())
        };
        if is_clear(HINT) && shared.ui.button(&mut frame.canvas, HINT, hint) {
            self.hint = Some(Hint::Thinking(self.session.adviser()));
            self.refusal = None;
            // Enter is now for following the hint.
            shared.ui.drop_focus();
        }
        if is_clear(MENU) {
            let menu = Label::new("{:menu}").shortcut(Key::Char('p'));
            if shared.ui.button(&mut frame.canvas, MENU, menu) {
                self.dialog = Some(Dialog::Paused);
            }
            shared.ui.tooltip("Pause, scores and options (Esc)");
        }
    }

    /// What a challenge would win or lose, while one can be made.
    fn stakes(&self) -> Option<String> {
        self.who_may(Action::Challenge)?;
        let cards = self.session.round().pending();
        Some(format!(
            "If so, they draw the {cards}. If not, you draw {{rose}}{}{{/}}.",
            cards + 2
        ))
    }

    /// The first person who can jump in, and with what.
    fn jumper(&self) -> Option<(Seat, uno::Card)> {
        let twin = |seat| Some((seat, self.session.round().view(seat).playable().next()?));
        self.reacting
            .and_then(|_| self.game().humans().find_map(twin))
    }

    /// The person who may do `action`: the viewer, or for a call or a catch, anyone at the screen.
    fn who_may(&self, action: Action) -> Option<Seat> {
        let round = self.session.round();
        let shouts =
            action == Action::Catch || (action == Action::Call && round.exposed().is_some());
        let present = |&seat: &Seat| {
            (shouts
                && round
                    .exposed()
                    .is_some_and(|silent| (silent == seat) == (action == Action::Call)))
                || (seat == self.stage.viewer
                    && self.is_my_move()
                    && (action != Action::Call || round.view(seat).playable().next().is_some()))
        };
        self.game()
            .humans()
            .filter(present)
            .find(|&seat| round.check(seat, action).is_ok())
    }

    /// The words, and the frame to put them in.
    fn prompt(&self, by_touch: bool) -> (String, &'static str) {
        let (game, round, me) = (self.game(), self.session.round(), self.stage.viewer);
        let text = match round.phase() {
            _ if self.refusal.is_some() && (self.reacting.is_none() || game.is_shared()) => {
                return (self.refusal.clone().unwrap_or_default().0, "button-hot");
            }
            _ if self.dealing => return (format!("Round {}", game.rounds().len()), "panel"),
            _ if let Some(&card) = self.stage.table.lifted()
                && round.may_play(me, card).is_ok() =>
            {
                format!("Tap again to play {}", card.face)
            }
            _ if self.hint.is_some() => {
                return (self.hint_words(by_touch).unwrap_or_default(), "panel-lit");
            }
            Phase::Reactions if self.reacting.is_some() => {
                words::occasion(game, self.jumper().map_or(me, |(seat, _)| seat))
                    .unwrap_or_default()
            }
            _ if !self.is_my_move() => return (self.stage.caption.clone(), "panel"),
            Phase::Penalty(_) if round.legal(me).len() == 1 => {
                return (self.stage.caption.clone(), "panel");
            }
            Phase::Penalty(_) => {
                let (cards, stacks) = (round.pending(), round.view(me).playable().next().is_some());
                match words::occasion(game, me) {
                    Some(question) if stacks => {
                        format!("{question} Challenge, stack, take {cards}")
                    }
                    Some(question) => format!("{question} Challenge, or take {cards}"),
                    None => format!("Stack on the +{cards}, or take it"),
                }
            }
            Phase::Drawn(_) => {
                let face = round
                    .hand(me)
                    .last()
                    .map_or(String::new(), |card| card.face.to_string());
                format!(
                    "You drew {face}: play it{}",
                    if round.check(me, Action::Keep).is_ok() {
                        " or keep it"
                    } else {
                        ""
                    }
                )
            }
            Phase::Naming(_) => "Name the first colour".into(),
            _ if round.view(me).playable().next().is_none() => {
                format!("No {}: draw a card", words::wanted(round))
            }
            _ => format!("Your turn: {}", words::wanted(round)),
        };
        (illustrated(&text), "panel-lit")
    }
}

pub fn call_label() -> Label<'static> {
    Label::new("Last card!").urgent().shortcut(Key::Char('l'))
}

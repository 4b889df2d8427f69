//! The line that tells the player what to do, and the buttons beside the hand.

use super::{
    Shared,
    dialogs::Dialog,
    looks::{draw_prompt, illustrated},
    play::{Hint, Play, REACTION_TIME},
    seating::LAST_MOVE,
};
use crate::{
    games::uno::{self, Action, Phase, Seat, words},
    prelude::*,
};

/// Each button has a place of its own, so that one never appears under a click meant for another.
/// They all keep clear of a lifted card.
const fn slot(row: i32) -> Rect {
    Rect::new(256, 130 - 14 * row, 62, 13)
}
const CATCH: Rect = Rect::new(2, 102, 62, 13);
const HINT: Rect = Rect::new(256, 144, 38, 13);
const MENU: Rect = Rect::new(296, 144, 22, 13);

impl Play {
    pub(super) fn controls(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) {
        let (text, look) = self.prompt();
        let plate = draw_prompt(&mut frame.canvas, &text, look);
        if !self.dealing && text != self.stage.caption {
            let style = Style::body()
                .rich()
                .color(Color::CREAM)
                .shadow(Color::INK)
                .centered();
            frame.canvas.text_in(&self.stage.caption, LAST_MOVE, style);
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
                slot(1),
                Label::new("Pass").shortcut(Key::Char('k')),
            )
        {
            self.reacting = Some(REACTION_TIME);
        }

        if let Some((seat, card)) = self.jumper() {
            let label = Label::new("Jump in!").urgent().shortcut(Key::Char('j'));
            if shared.ui.button(&mut frame.canvas, slot(2), label) {
                self.jump_in(seat, card, frame, shared);
            }
            shared.ui.tooltip("Play its twin out of turn (J)");
        }

        let color = self
            .session
            .round()
            .color_before()
            .map_or("", |color| color.name());
        let pending = self.session.round().pending();
        let risk = format!(
            "If they held any {color}, they draw the {pending}. If not, you draw {} (X)",
            pending + 2
        );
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
                slot(0),
                call_label(),
                "Call it, or risk drawing two (L)",
            ),
            (
                Action::Keep,
                slot(1),
                Label::new("Keep").shortcut(Key::Char('k')),
                "Keep the card and end your turn (K)",
            ),
            (
                Action::Accept,
                slot(1),
                Label::new(&take).shortcut(Key::Char('t')),
                "Draw the cards and lose your turn (T)",
            ),
            (
                Action::Challenge,
                slot(2),
                Label::new("Challenge").shortcut(Key::Char('x')),
                risk.as_str(),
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
        if shared.ui.button(&mut frame.canvas, HINT, hint) {
            (self.hint, self.refusal) = (Some(Hint::Thinking(self.session.adviser())), None);
        }
        if shared.ui.button(
            &mut frame.canvas,
            MENU,
            Label::new("{:menu}").shortcut(Key::Char('p')),
        ) {
            self.dialog = Some(Dialog::Paused);
        }
        shared.ui.tooltip("Pause, scores and options (Esc)");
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
    fn prompt(&self) -> (String, &'static str) {
        let (game, round, me) = (self.game(), self.session.round(), self.stage.viewer);
        let text = match round.phase() {
            _ if self.refusal.is_some() && self.reacting.is_none() => {
                return (self.refusal.clone().unwrap_or_default().0, "button-hot");
            }
            _ if self.dealing => return (format!("Round {}", game.rounds().len()), "panel"),
            _ if self.hint.is_some() => {
                return (self.hint_words().unwrap_or_default(), "panel-lit");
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

//! The line that tells the player what to do, and the buttons beside the hand.

use super::{
    Shared,
    dialogs::Dialog,
    looks::{draw_prompt, illustrated},
    play::{Hint, Play, REACTION_TIME},
};
use crate::{
    games::uno::{Action, Event as Happened, Face, Phase, Seat, words},
    prelude::*,
};

/// Each button has a place of its own, so that one never appears under a click meant for another.
const fn slot(row: i32) -> Rect {
    Rect::new(256, 139 - 15 * row, 62, 13)
}
const HINT: Rect = Rect::new(256, 154, 38, 13);
const MENU: Rect = Rect::new(296, 154, 22, 13);

impl Play {
    pub(super) fn controls(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) {
        let (text, look) = self.prompt();
        let plate = draw_prompt(&mut frame.canvas, &text, look);
        if self.is_my_move()
            && !self.dealing
            && text != self.stage.caption
            && self
                .stage
                .table
                .hovered()
                .is_none_or(|(_, zone)| zone != self.stage.hand())
        {
            let last_move = Style::body()
                .rich()
                .color(Color::MIST)
                .shadow(Color::INK)
                .centered();
            frame.canvas.text_in(
                &self.stage.caption,
                Rect::new(68, plate.bottom() + 2, 184, 9),
                last_move,
            );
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
        let may_catch = self.who_may(Action::Catch).is_some();
        let buttons = [
            (
                Action::Catch,
                0,
                Label::new("Catch!").urgent().shortcut(Key::Char('c')),
                "They did not call: two cards (C)",
            ),
            (
                Action::Call,
                if may_catch { 3 } else { 0 },
                call_label(),
                "Call it, or risk drawing two (L)",
            ),
            (
                Action::Keep,
                1,
                Label::new("Keep").shortcut(Key::Char('k')),
                "Keep the card and end your turn (K)",
            ),
            (
                Action::Accept,
                1,
                Label::new(&take).shortcut(Key::Char('t')),
                "Draw the cards and lose your turn (T)",
            ),
            (
                Action::Challenge,
                2,
                Label::new("Challenge").shortcut(Key::Char('x')),
                risk.as_str(),
            ),
        ];
        for (action, row, label, tip) in buttons {
            let Some(seat) = self.who_may(action).filter(|_| !self.dealing) else {
                continue;
            };
            if shared.ui.button(&mut frame.canvas, slot(row), label) {
                self.attempt(seat, action, frame, shared);
            }
            shared.ui.tooltip(tip);
        }
        let hint = Label::new("{:bulb} Hint")
            .enabled(self.is_my_move())
            .shortcut(Key::Char('h'));
        if shared.ui.button(&mut frame.canvas, HINT, hint) {
            self.hint = Some(Hint::Thinking(self.session.adviser()));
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
        let last_player = || {
            round.events().iter().rev().find_map(|event| {
                if let Happened::Played { seat, .. } = event {
                    Some(*seat)
                } else {
                    None
                }
            })
        };
        let text = match round.phase() {
            _ if self.refusal.is_some() => {
                return (self.refusal.clone().unwrap_or_default().0, "button-hot");
            }
            _ if self.dealing => return (format!("Round {}", game.rounds().len()), "panel"),
            _ if self.hint.is_some() => {
                return (self.hint_words().unwrap_or_default(), "panel-lit");
            }
            Phase::Reactions if self.reacting.is_some() => match round.exposed() {
                Some(silent) if game.humans().eq([silent]) => "Quick, call your last card!".into(),
                Some(silent) => format!("{} has not called!", words::name(game, silent)),
                None => format!("Jump in with your {}?", round.top()),
            },
            _ if !self.is_my_move() => return (self.stage.caption.clone(), "panel"),
            Phase::Penalty(_) if round.legal(me).len() == 1 => {
                return (self.stage.caption.clone(), "panel");
            }
            Phase::Penalty(_) => {
                let stack = if round.view(me).playable().next().is_some() {
                    "stack, "
                } else {
                    ""
                };
                let challenge = if round.top() == Face::WildFour
                    && round.check(me, Action::Challenge).is_ok()
                {
                    "challenge "
                } else {
                    ""
                };
                let options = format!("{stack}{challenge}")
                    .trim_end_matches([' ', ','])
                    .to_owned();
                format!(
                    "+{} from {}: {options} or take it",
                    round.pending(),
                    last_player().map_or("", |seat| words::name(game, seat))
                )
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

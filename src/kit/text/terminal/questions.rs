//! Whom text play asks, and what.

use super::{Question, Terminal};
use crate::{
    kit::matches::LiveMatch,
    rules::{Rules, Seat},
};
use std::io;

impl<R: Rules> Terminal<'_, R> {
    pub(super) fn ask(&mut self, question: Question, words: impl Into<String>) {
        self.question = Some(question);
        self.to_ask = Some(words.into());
    }

    /// Asks once in each turn that a server gives the player, unless they can only pass.
    pub(super) fn follow_room(&mut self, turn: Option<u64>, live: &LiveMatch<R>) -> io::Result<()> {
        let pass = live.view.state().race().map(|race| race.pass);
        let has_choice = live
            .offered
            .iter()
            .any(|(_, one)| Some(one) != pass.as_ref());
        let is_idle = self.company.as_ref().is_some_and(|room| room.is_idle());
        if live.view.outcome().is_some() {
            if self.question.is_none() {
                let words = match live.standings().winners {
                    Some(_) => "The match is over. Press Enter for a rematch, or type quit",
                    None => "Press Enter for the next round",
                };
                self.ask(Question::NextRound, words);
            }
        } else if !has_choice || is_idle {
            (self.question, self.asked_turn) = (None, None);
        } else if std::mem::replace(&mut self.asked_turn, turn) != turn {
            self.ask_for_move(live)?;
        }
        Ok(())
    }

    pub(super) fn end_round(&mut self, live: &mut LiveMatch<R>) -> io::Result<bool> {
        if live.standings().winners.is_some() {
            return Ok(false);
        }
        if live.names.people().next().is_none()
            || live.standings().way_on() == Some(crate::kit::Wish::Finish)
        {
            live.go_on();
            return Ok(true);
        }
        self.ask(Question::NextRound, "Press Enter for the next round");
        Ok(false)
    }

    /// There is no clock in text, so each person with a choice is asked in turn. In a secret race on a
    /// shared screen all are asked at once, since handing it to one would tell the others a card.
    pub(super) fn ask_racers(&mut self, live: &mut LiveMatch<R>) -> io::Result<()> {
        let Some(race) = live.view.state().race() else {
            return Ok(());
        };
        let has_yet_to_answer = |seat: Seat| live.offered.contains(&(seat, race.pass.clone()));
        let mut offered = live.offered.iter();
        let with_choice =
            offered.find(|(seat, action)| *action != race.pass && has_yet_to_answer(*seat));
        match with_choice.map(|&(seat, _)| seat) {
            Some(seat) if !(race.is_secret && live.names.is_shared()) => {
                self.ask_person(seat, live).map(drop)
            }
            _ => {
                self.hide_hand(live)?;
                let words = self.context.design.words.question(&live.view, &live.names);
                self.ask(Question::Race, words);
                Ok(())
            }
        }
    }

    /// Asks for the move of `seat`, once they have the screen. Returns whether it was made for them.
    pub(super) fn ask_person(&mut self, seat: Seat, live: &mut LiveMatch<R>) -> io::Result<bool> {
        let own = live.offered.iter().filter(|(mover, _)| *mover == seat);
        let own: Vec<R::Action> = own.map(|(_, action)| action.clone()).collect();
        if matches!(&own[..], [only] if self.context.design.words.is_formality(only)) {
            return live.act(seat, own).map(|()| true).map_err(io::Error::other);
        }
        if live.viewer() != Some(seat) && live.has_secrets(seat) {
            self.hide_hand(live)?;
            let words = format!("Pass to {}, then press Enter", live.names.name(seat));
            self.ask(Question::HandOver(seat), words);
            return Ok(false);
        }
        live.look(Some(seat));
        if std::mem::take(&mut self.has_drawn_curtain) {
            self.output.say_markup(&live.moves[self.moves_read..])?;
        }
        self.moves_read = live.moves.len();
        self.ask_for_move(live).map(|()| false)
    }

    fn ask_for_move(&mut self, live: &LiveMatch<R>) -> io::Result<()> {
        let words = &self.context.design.words;
        self.output
            .say(&words.briefing(&live.view, &live.names).join("\n"))?;
        self.ask(Question::Move, words.question(&live.view, &live.names));
        Ok(())
    }

    /// Scrolls the hand that was last shown, if one was, off the terminal.
    fn hide_hand(&mut self, live: &mut LiveMatch<R>) -> io::Result<()> {
        if live.viewer().is_none() {
            return Ok(());
        }
        live.look(None);
        self.has_drawn_curtain = true;
        self.output.draw_curtain()
    }
}

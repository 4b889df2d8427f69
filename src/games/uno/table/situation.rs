//! What the people at the screen may do now, in Last Card's own terms. It only answers questions.

use crate::{
    games::uno::{Action, Card, Phase, Round, Seat},
    kit::{Names, Situation},
};

#[derive(Clone, Copy)]
pub struct Now<'a> {
    pub shell: &'a Situation<'a, Round>,
    pub is_dealing: bool,
}

impl<'a> Now<'a> {
    /// The round as the screen may show it.
    pub fn round(self) -> &'a Round {
        self.shell.view().state()
    }

    pub fn names(self) -> &'a Names {
        self.shell.names()
    }

    /// Whose seat the table is seen from.
    pub fn viewer(self) -> Seat {
        self.shell.bottom()
    }

    pub fn is_hand_hidden(self) -> bool {
        self.shell.view().seat().is_none()
    }

    /// Whether people are having their moment to call, catch or jump in.
    pub fn is_reacting(self) -> bool {
        self.shell.race().is_some()
    }

    /// Whether the round is waiting for the person at the screen, and they can see their cards.
    pub fn is_my_move(self) -> bool {
        self.names().is_person(self.viewer())
            && !self.shell.is_replay()
            && !self.is_hand_hidden()
            && self.round().phase() != Phase::Reactions
            && self.round().to_act() == Some(self.viewer())
    }

    /// The first card that the viewer can play, if their hand shows.
    pub fn first_playable(self) -> Option<Card> {
        self.round()
            .view(self.shell.view().seat()?)
            .playable()
            .next()
    }

    pub fn can_play(self) -> bool {
        self.first_playable().is_some()
    }

    /// Whether the viewer has gone down to one card and has yet to say so.
    pub fn must_call(self) -> bool {
        self.round().phase() == Phase::Reactions && self.round().exposed() == Some(self.viewer())
    }

    /// The move that is made for the viewer, since there is nothing to choose.
    pub fn forced_action(self) -> Option<Action> {
        self.only_move().filter(|_| !self.shell.is_online())
    }

    /// The only move there is, in a room. The viewer must make it, since a move that came at once
    /// would tell the others that there was no choice.
    pub fn formality(self) -> Option<Action> {
        self.only_move().filter(|_| self.shell.is_online())
    }

    fn only_move(self) -> Option<Action> {
        if !self.is_my_move() {
            return None;
        }
        match self.round().legal(self.viewer())[..] {
            [only @ (Action::Accept | Action::Keep)] => Some(only),
            // With two cards one may call, but there is no point without a card to play.
            [only @ (Action::Accept | Action::Keep), Action::Call] if self.shell.is_online() => {
                Some(only)
            }
            _ => None,
        }
    }

    /// Whether people who share the screen are asked to jump in. It goes by what they all know, and
    /// not by their hands, so that being asked gives no card away.
    pub fn is_jump_open(self) -> bool {
        let round = self.round();
        self.names().is_shared() && round.phase() == Phase::Reactions && round.is_twin_unseen()
    }

    /// The first person who can jump in, and with what.
    pub fn jumper(self) -> Option<(Seat, Card)> {
        let mut offered = self.shell.offered().iter().filter(|_| self.is_reacting());
        offered.find_map(|&(seat, action)| match action {
            Action::Play { card, .. } => Some((seat, card)),
            _ => None,
        })
    }

    /// The person who may do `action`. While a hand shows, every button is its owner's; otherwise a call
    /// or a catch is anyone's who may make it.
    pub fn who_may(self, action: Action) -> Option<Seat> {
        let is_shout =
            matches!(action, Action::Call | Action::Catch) && self.round().exposed().is_some();
        let is_for = |seat: Seat| match self.shell.view().seat() {
            None => is_shout && (action == Action::Catch || self.round().exposed() == Some(seat)),
            Some(viewer) if seat != viewer => false,
            Some(viewer) if action == Action::Call => {
                self.round().exposed() == Some(viewer) || (self.is_my_move() && self.can_play())
            }
            Some(_) => is_shout || self.is_my_move(),
        };
        let mut offered = self.shell.offered().iter();
        offered
            .find(|&&(seat, one)| one == action && is_for(seat))
            .map(|&(seat, _)| seat)
    }
}

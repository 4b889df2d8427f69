//! What the people at the screen may do now. It only answers questions.

use crate::{
    games::uno::{Action, Card, Match, Phase, Round, Seat},
    rules::View,
};

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// As the viewer knows it.
    pub game: &'a Match,
    /// Each person's own view.
    pub people: &'a [View<Round>],
    /// Whose seat the table is seen from.
    pub viewer: Seat,
    pub is_hand_hidden: bool,
    pub is_dealing: bool,
    /// Whether people are having their moment to call, catch or jump in.
    pub is_reacting: bool,
    pub is_online: bool,
}

impl<'a> Situation<'a> {
    pub fn round(self) -> &'a Round {
        self.game.round()
    }

    fn known_to(self, person: Seat) -> &'a Round {
        let own = self.people.iter().find(|view| view.seat() == Some(person));
        own.map_or(self.round(), View::state)
    }

    /// Whether the round is waiting for the person at the screen, and they can see their cards.
    pub fn is_my_move(self) -> bool {
        self.game.is_human(self.viewer)
            && !self.is_hand_hidden
            && self.round().phase() != Phase::Reactions
            && self.round().to_act() == Some(self.viewer)
    }

    pub fn first_playable(self, seat: Seat) -> Option<Card> {
        self.known_to(seat).view(seat).playable().next()
    }

    pub fn can_play(self) -> bool {
        self.first_playable(self.viewer).is_some()
    }

    /// Whether the viewer has gone down to one card and has yet to say so.
    pub fn must_call(self) -> bool {
        self.round().phase() == Phase::Reactions && self.round().exposed() == Some(self.viewer)
    }

    /// The move that is made for the viewer, since there is nothing to choose.
    pub fn forced_action(self) -> Option<Action> {
        self.only_move().filter(|_| !self.is_online)
    }

    /// The only move there is, in a room. The viewer must make it, since a move that came at once
    /// would tell the others that there was no choice.
    pub fn formality(self) -> Option<Action> {
        self.only_move()
            .filter(|_| self.is_online && self.is_my_move())
    }

    fn only_move(self) -> Option<Action> {
        match self.round().legal(self.viewer)[..] {
            [only @ (Action::Accept | Action::Keep)] => Some(only),
            // With two cards one may call, but there is no point without a card to play.
            [only @ (Action::Accept | Action::Keep), Action::Call] if self.is_online => Some(only),
            _ => None,
        }
    }

    /// Whether people who share the screen are asked to jump in. It goes by what they all know, and
    /// not by their hands, so that being asked gives no card away.
    pub fn is_jump_open(self) -> bool {
        let round = self.round();
        self.game.is_shared() && round.phase() == Phase::Reactions && round.is_twin_unseen()
    }

    /// Whether any person should get a moment to react.
    pub fn anyone_may_react(self) -> bool {
        let is_jump_open = self.is_jump_open();
        self.game.humans().any(|seat| {
            let legal = self.known_to(seat).legal(seat);
            legal.contains(&Action::Decline) && (is_jump_open || legal.len() > 1)
        })
    }

    /// The first person who can jump in, and with what.
    pub fn jumper(self) -> Option<(Seat, Card)> {
        let twin = |seat| Some((seat, self.first_playable(seat)?));
        self.game
            .humans()
            .find_map(twin)
            .filter(|_| self.is_reacting)
    }

    /// The person who may do `action`: the viewer, or for a call or a catch, anyone at the screen.
    pub fn who_may(self, action: Action) -> Option<Seat> {
        let shouts = |seat: Seat| match (action, self.round().exposed()) {
            (Action::Call, Some(silent)) => seat == silent,
            (Action::Catch, Some(silent)) => seat != silent,
            _ => false,
        };
        let moves = |seat: Seat| {
            seat == self.viewer && self.is_my_move() && (action != Action::Call || self.can_play())
        };
        let mut present = self
            .game
            .humans()
            .filter(|&seat| shouts(seat) || moves(seat));
        present.find(|&seat| self.round().check(seat, action).is_ok())
    }
}

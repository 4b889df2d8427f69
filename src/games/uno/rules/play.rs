//! What each action leads to.

use super::{
    Action, Card, Choice, Event, Face, HouseRule, Phase, Rank, Reason, Refusal, Round, Seat, Setup,
    setup::HAND,
};

/// With the other cards in hand, two players can draw and play the same two for ever. Once the
/// discards stay where they are, every round ends. Real rounds stop well short of this.
const MOST_RESHUFFLES: u8 = 250;

impl Round {
    /// Deals round `number` of a match, from 0. The deal passes to the left each round, and
    /// starts where seat 0 plays first.
    pub fn deal(setup: &Setup, number: usize) -> Self {
        Self::dealt(Self::shuffled(setup, number))
    }

    pub(super) fn dealt(mut round: Self) -> Self {
        let mut seat = round.dealer;
        for _ in 0..HAND * round.hands.len() {
            seat = round.next(seat);
            round.draw_one(seat, Reason::Deal);
        }
        while let Some(&card) = round.pile.last() {
            round.emit(Event::Turned { card });
            if card.face != Face::WildFour {
                break;
            }
            round.emit(Event::Returned { card });
        }
        let (dealer, first) = (round.dealer, round.next(round.dealer));
        match round.top().rank() {
            None => round.emit(Event::Naming { seat: first }),
            Some(Rank::Reverse) => {
                round.emit(Event::Reversed);
                round.emit(Event::Turn { seat: dealer });
            }
            Some(Rank::Skip | Rank::DrawTwo) => round.penalize(first, round.pending()),
            Some(_) => round.emit(Event::Turn { seat: first }),
        }
        round
    }

    /// Carries out `action` for `seat` and returns what came of it. A refusal changes nothing.
    #[inline(always)]
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<&[Event], Refusal> {
        let before = self.events.len();
        match action {
            // Taking the card out is the check that it is there, which spares a second search.
            Action::Play { card, choice } => {
                let played = Event::Played {
                    seat,
                    card,
                    jumped: self.phase() == Phase::Reactions,
                };
                if self.check_play(seat, card, choice).is_err() || self.fold(played).is_none() {
                    return Err(self.refusal(seat, action));
                }
                self.follow_play(seat, card, choice);
            }
            _ if self.check(seat, action).is_err() => return Err(self.refusal(seat, action)),
            Action::Draw => self.draw_by_choice(seat),
            Action::Keep => self.pass(seat),
            Action::Accept => self.penalize(seat, self.pending()),
            Action::Challenge => self.challenge(seat),
            Action::Name { color } => {
                self.emit(Event::Named { seat, color });
                self.emit(Event::Turn { seat });
            }
            Action::Call => self.react(Event::Called { seat }),
            Action::Catch => self.react(Event::Caught {
                seat: self.exposed().unwrap_or(seat),
                by: seat,
            }),
            Action::Decline => self.react(Event::Declined { seat }),
        }
        Ok(&self.events[before..])
    }

    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.fold(event)
            .expect("the rules only move cards that are there");
    }

    #[cold]
    fn refusal(&self, seat: Seat, action: Action) -> Refusal {
        self.check(seat, action).err().unwrap_or(Refusal::NotNow)
    }

    #[inline(always)]
    fn follow_play(&mut self, seat: Seat, card: Card, choice: Option<Choice>) {
        match choice {
            Some(Choice::Color(color)) => self.emit(Event::Named { seat, color }),
            Some(Choice::Swap(with)) => self.emit(Event::Swapped { seat, with }),
            None => {}
        }
        if self.hand(seat).is_empty() {
            self.draw(self.next(seat), self.pending(), Reason::Penalty);
            return self.win(seat);
        }
        match card.face.rank() {
            Some(Rank::Reverse) => self.emit(Event::Reversed),
            Some(Rank::Zero) if self.rules().has(HouseRule::SevenZero) => self.emit(Event::Rotated),
            _ => {}
        }
        if self.awaits_reactions() {
            self.emit(Event::Opened)
        } else {
            self.move_on()
        }
    }

    #[inline]
    fn awaits_reactions(&self) -> bool {
        self.exposed().is_some() || self.invites_jump()
    }

    fn react(&mut self, event: Event) {
        self.emit(event);
        if let Event::Caught { seat, .. } = event {
            self.draw(seat, 2, Reason::Penalty);
        }
        if self.phase() == Phase::Reactions
            && (self.state.undecided == 0 || !self.awaits_reactions())
        {
            self.move_on();
        }
    }

    /// Lets the top card take effect on the next player.
    #[inline(always)]
    fn move_on(&mut self) {
        let (seat, cards) = (self.next(self.state.last_player), self.pending());
        let skips = match self.top().rank() {
            Some(Rank::Skip) => true,
            Some(Rank::Reverse) => self.hands.len() == 2,
            _ => cards > 0,
        };
        if cards > 0 && (self.rules().has(HouseRule::Stacking) || self.is_challengeable()) {
            self.emit(Event::Threatened { seat, cards });
        } else if skips {
            self.penalize(seat, cards);
        } else {
            self.emit(Event::Turn { seat });
        }
    }

    /// `seat` draws `cards`, if any, and loses the turn.
    fn penalize(&mut self, seat: Seat, cards: u16) {
        self.draw(seat, cards, Reason::Penalty);
        self.emit(Event::Skipped { seat });
        self.emit(Event::Turn {
            seat: self.next(seat),
        });
    }

    fn challenge(&mut self, by: Seat) {
        let (seat, guilty, cards) = (
            self.state.last_player,
            self.state.held_color_before,
            self.pending(),
        );
        for card in self.hand(seat).to_vec() {
            self.emit(Event::Shown { seat, to: by, card });
        }
        self.emit(Event::Challenged { seat, by, guilty });
        if guilty {
            self.draw(seat, cards, Reason::Penalty);
            self.emit(Event::Turn { seat: by });
        } else {
            self.penalize(by, cards.saturating_add(2));
        }
    }

    #[inline]
    fn draw_by_choice(&mut self, seat: Seat) {
        while let Some(card) = self.draw_one(seat, Reason::Choice) {
            if self.fits(seat, card.face).is_ok() {
                return self.emit(Event::Offered { seat });
            }
            if !self.rules().has(HouseRule::DrawToMatch) {
                break;
            }
        }
        if self.setup.offers_every_draw && self.state.drew_this_turn {
            return self.emit(Event::Offered { seat });
        }
        self.pass(seat);
    }

    /// Draws as many of `count` cards as there are.
    fn draw(&mut self, seat: Seat, count: u16, reason: Reason) {
        for _ in 0..count {
            if self.draw_one(seat, reason).is_none() {
                break;
            }
        }
    }

    #[inline(always)]
    fn draw_one(&mut self, seat: Seat, reason: Reason) -> Option<Card> {
        if self.pile.is_empty()
            && self.discards.len() > 1
            && self.state.reshuffles < MOST_RESHUFFLES
        {
            self.emit(Event::Reshuffled);
        }
        let card = Some(*self.pile.last()?);
        self.emit(Event::Drew { seat, card, reason });
        card
    }

    #[inline(always)]
    fn pass(&mut self, seat: Seat) {
        self.emit(Event::Passed { seat });
        let players = self.hands.len();
        if usize::from(self.state.idle_turns) < players {
            return self.emit(Event::Turn {
                seat: self.next(seat),
            });
        }
        let from_dealer =
            (1..=players).map(|step| Seat(((self.dealer.index() + step) % players) as u8));
        self.win(
            from_dealer
                .min_by_key(|&seat| self.hand_points(seat))
                .unwrap_or(seat),
        );
    }

    fn win(&mut self, seat: Seat) {
        let points = self
            .seats()
            .filter(|&other| other != seat)
            .map(|other| self.hand_points(other))
            .sum();
        self.emit(Event::Won {
            seat,
            points,
            blocked: !self.hand(seat).is_empty(),
        });
    }
}

//! A session as the people at the screen may know it. The table reads nothing else of the match.

use crate::{
    games::uno::{Action, Event, Match, Refusal, Round, Seat, saves::Saved, session::Session},
    rules::{Hint, View},
};

pub struct Seated {
    session: Session,
    /// The view of the seat that the table is seen from, and the match with only that in it.
    view: View<Round>,
    game: Match,
    /// The views of all the people, since any of them may jump in.
    people: Vec<View<Round>>,
}

impl Seated {
    pub fn new(saved: Saved, viewer: Seat) -> Self {
        let session = Session::new(saved);
        let (view, game, people) = look(session.game(), viewer);
        Self {
            session,
            view,
            game,
            people,
        }
    }

    pub fn look_from(&mut self, viewer: Seat) {
        (self.view, self.game, self.people) = look(self.session.game(), viewer);
    }

    fn look_again(&mut self) {
        self.look_from(self.view.seat().unwrap_or(Seat(0)));
    }

    pub fn view(&self) -> &View<Round> {
        &self.view
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn round(&self) -> &Round {
        self.view.state()
    }

    pub fn people(&self) -> &[View<Round>] {
        &self.people
    }

    /// The whole truth, for a replay file, a rematch and the host.
    pub fn whole(&self) -> &Match {
        self.session.game()
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.session.act(seat, action)?;
        self.look_again();
        Ok(())
    }

    pub fn deal_next(&mut self) {
        self.session.deal_next();
        self.look_again();
    }

    /// Declines for each person who has yet to, and returns whether there was one.
    pub fn decline_for_people(&mut self) -> bool {
        let people: Vec<Seat> = self.game.humans().collect();
        let mut any = false;
        for seat in people {
            any |= self.act(seat, Action::Decline).is_ok();
        }
        any
    }

    /// Lets the bot that is to act think, and makes its move unless it `must_wait`. Declining
    /// shows nothing, and so never waits.
    pub fn move_bot(&mut self, must_wait: bool) {
        if let Some((seat, action)) = self.session.think()
            && (!must_wait || action == Action::Decline)
        {
            let done = self.act(seat, action);
            done.expect("the built-in bots make legal moves");
        }
    }

    pub fn hint(&self, seat: Seat) -> Hint<Round> {
        self.session.hint(seat)
    }

    /// The events since the last call that the viewer may know of.
    pub fn news(&mut self) -> Vec<Event> {
        let news = self.session.news().into_iter();
        news.filter_map(|event| event.seen_by(self.view.seat()))
            .collect()
    }

    /// The match to save, if it has changed since the last call.
    pub fn take_unsaved(&mut self) -> Option<&Saved> {
        std::mem::take(&mut self.session.unsaved).then_some(&self.session.saved)
    }
}

fn look(game: &Match, viewer: Seat) -> (View<Round>, Match, Vec<View<Round>>) {
    let view_of = |seat| game.inner.view(Some(seat));
    let view = view_of(viewer);
    let seen = game.as_seen_in(&view);
    (view, seen, game.humans().map(view_of).collect())
}

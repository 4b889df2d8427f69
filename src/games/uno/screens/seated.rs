//! A match as the people at the screen may know it, whether it is here or on a server. The table
//! reads nothing else of it.

use super::guest::Guest;
use crate::{
    games::uno::{Action, Event, Match, Refusal, Round, Seat, saves::Saved, session::Session},
    kit::Online,
    rules::{Hint, View},
};

/// Who holds the match.
enum Holder {
    Here(Box<Session>),
    Server(Guest),
}

pub struct Seated {
    holder: Holder,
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
            holder: Holder::Here(Box::new(session)),
            view,
            game,
            people,
        }
    }

    pub fn online(online: Online<Round>) -> Option<Self> {
        let (guest, view) = Guest::new(online)?;
        Some(Self {
            game: guest.game(&view),
            holder: Holder::Server(guest),
            view,
            people: Vec::new(),
        })
    }

    pub fn guest(&self) -> Option<&Guest> {
        match &self.holder {
            Holder::Server(guest) => Some(guest),
            Holder::Here(_) => None,
        }
    }

    fn session(&mut self) -> Option<&mut Session> {
        match &mut self.holder {
            Holder::Here(session) => Some(session),
            Holder::Server(_) => None,
        }
    }

    /// Takes up one more view from the server, and returns whether there was one.
    pub fn follow_server(&mut self) -> bool {
        let Holder::Server(guest) = &mut self.holder else {
            return false;
        };
        let Some(view) = guest.next_view() else {
            return false;
        };
        self.game = guest.game(&view);
        self.view = view;
        true
    }

    pub fn look_from(&mut self, viewer: Seat) {
        if let Holder::Here(session) = &self.holder {
            (self.view, self.game, self.people) = look(session.game(), viewer);
        }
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

    /// The whole truth, as far as it is here: for a replay file, a rematch and the host.
    pub fn whole(&self) -> &Match {
        match &self.holder {
            Holder::Here(session) => session.game(),
            Holder::Server(_) => &self.game,
        }
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        match &mut self.holder {
            Holder::Here(session) => session.act(seat, action)?,
            Holder::Server(guest) => {
                self.view.state().check(seat, action)?;
                guest.act(action);
            }
        }
        self.look_again();
        Ok(())
    }

    /// Deals the next round, or tells the server that the player is ready for it.
    pub fn go_on(&mut self) {
        match &mut self.holder {
            Holder::Here(session) => _ = session.deal_next(),
            Holder::Server(guest) => guest.get_ready(),
        }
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
        if let Some((seat, action)) = self.session().and_then(Session::think)
            && (!must_wait || action == Action::Decline)
        {
            let done = self.act(seat, action);
            done.expect("the built-in bots make legal moves");
        }
    }

    pub fn hint(&mut self, seat: Seat) -> Option<Hint<Round>> {
        Some(self.session()?.hint(seat))
    }

    /// The events since the last call that the viewer may know of.
    pub fn news(&mut self) -> Vec<Event> {
        let news = match &mut self.holder {
            Holder::Here(session) => session.news(),
            Holder::Server(guest) => guest.news(self.view.state()),
        };
        let seen = |event: Event| event.seen_by(self.view.seat());
        news.into_iter().filter_map(seen).collect()
    }

    /// The match to save, if it has changed since the last call.
    pub fn take_unsaved(&mut self) -> Option<&Saved> {
        let session = self.session()?;
        std::mem::take(&mut session.unsaved).then_some(&session.saved)
    }
}

fn look(game: &Match, viewer: Seat) -> (View<Round>, Match, Vec<View<Round>>) {
    let view_of = |seat| game.inner.view(Some(seat));
    let view = view_of(viewer);
    let seen = game.as_seen_in(&view);
    (view, seen, game.humans().map(view_of).collect())
}

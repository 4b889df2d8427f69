//! One player's line to a room. It connects again by itself, and never blocks.

mod hearing;

use super::{
    Address, Keyring,
    protocol::{Hello, Member, Networked, Plan, Presence, Request, Room, Update, VERSION},
    socket::{self, Dialler, Socket},
};
use crate::{
    printable,
    rules::{Facts, Rules, Seat},
    store::Store,
};
use std::{collections::VecDeque, rc::Rc, task::Waker, time::Duration};

const FIRST_RETRY: Duration = Duration::from_millis(400);
const LONGEST_RETRY: Duration = Duration::from_secs(4);
const BETWEEN_SIGNS_OF_LIFE: Duration = Duration::from_secs(2);

/// How a [`Client`]'s line stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has yet to get in.
    Connecting,
    /// It is in the room.
    Connected,
    /// It was in the room, and is trying to get back.
    Lost,
    /// The player has left.
    Left,
    /// It is out for good, for this reason.
    Ended(String),
}

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// A request was refused, for this reason.
    Refused(String),
    /// The member with this ID has said this.
    Reaction(u32, &'static str),
    /// Someone has been removed, so the room has a new [link](Client::link).
    NewLink,
    /// A bot has played for the player while their line was down.
    BotPlayed,
}

/// A member of a room, for the rules `R`.
pub struct Client<R: Rules> {
    pub(crate) facts: Facts,
    address: Address,
    hello: Hello,
    keyring: Keyring,
    dialler: Dialler,
    read_update: fn(&str) -> serde_json::Result<Update<R>>,
    socket: Option<Box<dyn Socket>>,
    status: Status,
    /// When to connect again, and how long the wait after that will be.
    retry_at: Duration,
    retry_delay: Duration,
    member: Option<u32>,
    link: Option<String>,
    room: Option<Room>,
    latest: Option<Update<R>>,
    updates: VecDeque<Update<R>>,
    race_ends: Duration,
    /// The turn for which an action has been sent and not answered.
    acted: Option<u64>,
    /// A new plan that has been sent and not answered.
    planned: Option<Plan>,
    /// The match and the round at whose end the player last asked for another deal.
    ready_after: Option<(u64, usize)>,
    next_sign_of_life: Duration,
    news: VecDeque<News>,
}

impl<R: Networked> Client<R> {
    /// Joins the room in `address`, or opens one if it names none. The seat's secret is kept in
    /// `store`, so that the same name gets it back later. `waker` is woken when there is something to
    /// [`poll`](Self::poll) for.
    pub fn connect(
        address: &Address,
        name: &str,
        portrait: Option<u8>,
        store: Rc<dyn Store>,
        waker: Waker,
    ) -> Self {
        Self::connect_for(Facts::of::<R>(), address, name, portrait, store, waker)
    }

    /// [`connect`](Self::connect), for the game that `facts` tell of.
    pub(crate) fn connect_for(
        facts: Facts,
        address: &Address,
        name: &str,
        portrait: Option<u8>,
        store: Rc<dyn Store>,
        waker: Waker,
    ) -> Self {
        Self::connect_by(
            facts,
            socket::dialler(waker),
            address,
            name,
            portrait,
            store,
        )
    }

    pub(super) fn connect_by(
        facts: Facts,
        dialler: Dialler,
        address: &Address,
        name: &str,
        portrait: Option<u8>,
        store: Rc<dyn Store>,
    ) -> Self {
        let keyring = Keyring::new(store, facts.name);
        let link = address.to_string();
        let hello = Hello {
            version: VERSION,
            game: Some(facts.name.into()),
            game_version: Some(facts.edition),
            name: name.into(),
            portrait,
            secret: socket::tab_secret(&link),
            again: false,
            spares: keyring.secrets(address, name),
            insist: cfg!(target_family = "wasm"),
        };
        let mut client = Self {
            facts,
            address: address.clone(),
            hello,
            keyring,
            dialler,
            read_update: |text| serde_json::from_str(text),
            socket: None,
            status: Status::Connecting,
            retry_at: Duration::ZERO,
            retry_delay: FIRST_RETRY,
            member: None,
            link: None,
            room: None,
            latest: None,
            updates: VecDeque::new(),
            race_ends: Duration::ZERO,
            acted: None,
            planned: None,
            ready_after: None,
            next_sign_of_life: Duration::ZERO,
            news: VecDeque::new(),
        };
        client.dial();
        client
    }
}

impl<R: Rules> Client<R> {
    /// Whether this is a page that has been reloaded while it was in the room at `address`.
    pub(crate) fn was_in(address: &Address) -> bool {
        socket::tab_secret(&address.to_string()).is_some()
    }

    fn dial(&mut self) {
        let hello = serde_json::to_string(&self.hello).unwrap_or_default();
        let url = self.address.socket_url();
        self.socket = Some((self.dialler)(&url, hello));
    }

    /// Takes in what has come. `now` is any steady clock. Returns how soon it wants to be polled
    /// again even if nothing comes.
    pub fn poll(&mut self, now: Duration) -> Option<Duration> {
        while let Some(incoming) = self.socket.as_ref().and_then(|socket| socket.receive()) {
            match incoming {
                Ok(text) => {
                    if let Err(error) = self.read(&text, now) {
                        self.end(format!(
                            "The server sent something that makes no sense: {error}"
                        ));
                    }
                }
                Err(cause) => self.lose(
                    format!("Cannot reach {}: {cause}", self.address.origin()),
                    now,
                ),
            }
        }
        if self.status != Status::Lost || self.socket.is_some() {
            return None;
        }
        if now < self.retry_at {
            return Some(self.retry_at - now);
        }
        self.dial();
        None
    }

    fn lose(&mut self, why: String, now: Duration) {
        self.socket = None;
        match self.status {
            Status::Connecting => self.end(why),
            Status::Connected | Status::Lost => {
                self.status = Status::Lost;
                self.retry_at = now + self.retry_delay;
                self.retry_delay = (self.retry_delay * 2).min(LONGEST_RETRY);
            }
            Status::Left | Status::Ended(_) => {}
        }
    }

    fn end(&mut self, why: String) {
        self.socket = None;
        if self.status != Status::Left {
            self.status = Status::Ended(printable(&why));
        }
    }

    /// Asks for something. While the line is down, only [`Request::Ready`] is kept for later.
    pub fn send(&mut self, request: &Request) {
        if *request == Request::Ready {
            self.ready_after = self.finished_round();
        }
        let text = serde_json::to_string(request).unwrap_or_default();
        if let Some(socket) = self
            .socket
            .as_ref()
            .filter(|_| self.status == Status::Connected)
        {
            socket.send(text);
            if let Request::Plan { plan } = request {
                let is_new = self.room.as_ref().is_some_and(|room| room.plan != *plan);
                self.planned = is_new.then(|| plan.clone());
            }
        }
        if *request == Request::Leave {
            self.status = Status::Left;
            self.forget_room_in_page();
        }
    }

    /// Call this when the player does anything at all. Unless they are playing a match it tells
    /// the server, which does not wait long for someone who seems to have walked away.
    pub fn note_activity(&mut self, now: Duration) {
        let is_playing = self.room().is_some_and(Room::is_playing) && self.seat().is_some();
        if !is_playing && now >= self.next_sign_of_life {
            self.next_sign_of_life = now + BETWEEN_SIGNS_OF_LIFE;
            self.send(&Request::Back);
        }
    }

    /// Sends an action for the latest turn, if it [may act](Self::may_act).
    pub fn act(&mut self, action: &R::Action) {
        if let Some(update) = &self.latest
            && self.may_act()
        {
            let turn = update.turn;
            let action = crate::rules::offers::exact_text::<R>(&update.view.legal(), action);
            self.send(&Request::Act { turn, action });
            self.acted = Some(turn);
        }
    }
}

impl<R: Rules> Client<R> {
    /// How the line stands.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Whether the server has yet to hang up.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn has_line(&self) -> bool {
        self.socket.is_some()
    }

    /// The server, and the room once it is known.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// The link to send to friends. It holds no secret.
    pub fn link(&self) -> String {
        self.link
            .as_deref()
            .map_or(self.address.to_string(), printable)
    }

    /// The room, once the client is in it.
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    /// The client's own ID there.
    pub fn member(&self) -> Option<u32> {
        self.member
    }

    /// Its seat, unless it is watching or there is no match.
    pub fn seat(&self) -> Option<Seat> {
        self.room()?.seat_of(self.member?)
    }

    /// Whether it owns the room.
    pub fn is_owner(&self) -> bool {
        self.room()
            .is_some_and(|room| Some(room.owner) == self.member)
    }

    /// Whether the room is going on without the player, until it sends [`Request::Back`].
    pub fn is_idle(&self) -> bool {
        self.own().is_some_and(|own| own.presence == Presence::Idle)
    }

    /// Whether the player has asked for the next round or a rematch, which has yet to be dealt.
    pub fn is_ready(&self) -> bool {
        self.has_asked_for_deal() || self.own().is_some_and(|own| own.ready)
    }

    fn own(&self) -> Option<&Member> {
        self.room()?.member(self.member?)
    }

    /// The match's number and the round's, if that round is over.
    fn finished_round(&self) -> Option<(u64, usize)> {
        let update = self.latest()?;
        update.view.outcome()?;
        Some((update.number, update.view.round()))
    }

    fn has_asked_for_deal(&self) -> bool {
        self.ready_after.is_some() && self.ready_after == self.finished_round()
    }

    /// The newest update of the present match.
    pub fn latest(&self) -> Option<&Update<R>> {
        self.latest.as_ref()
    }

    /// Whether the player is out of the room, or the match of that `number` has given way.
    pub(crate) fn has_match_ended(&self, number: u64) -> bool {
        let is_out = matches!(self.status, Status::Left | Status::Ended(_));
        is_out || self.latest().is_none_or(|update| update.number != number)
    }

    /// Takes the oldest update that has yet to be shown.
    pub fn next_update(&mut self) -> Option<Update<R>> {
        self.updates.pop_front()
    }

    /// How many are left.
    pub fn unshown(&self) -> usize {
        self.updates.len()
    }

    /// Whether an action or a new plan has been sent and not yet answered. Whatever builds on it
    /// should wait.
    pub fn is_awaiting_answer(&self) -> bool {
        self.status == Status::Connected && (self.acted.is_some() || self.planned.is_some())
    }

    /// Whether the seat has something to do, and the server would hear of it.
    pub fn may_act(&self) -> bool {
        let has_move = self.latest().is_some_and(|update| !update.legal.is_empty());
        has_move && self.status == Status::Connected && self.acted.is_none()
    }

    /// What is left of a race at `now`, while one is on.
    pub fn race_left(&self, now: Duration) -> Option<Duration> {
        Some(self.race_ends.saturating_sub(now)).filter(|left| !left.is_zero())
    }

    /// Takes the next thing to tell the player.
    pub fn take_news(&mut self) -> Option<News> {
        self.news.pop_front()
    }
}

//! What a client makes of each message from the server.

use super::{Client, FIRST_RETRY, News, Status};
use crate::{
    net::{
        Address,
        protocol::{Fault, PORTRAITS, REACTIONS, Reply, Request, Room, Update},
        socket,
    },
    printable,
    rules::Rules,
};
use serde::Deserialize;
use std::time::Duration;

impl<R: Rules> Client<R> {
    pub(super) fn read(
        &mut self,
        text: &str,
        now: Duration,
    ) -> Result<(), Box<dyn std::error::Error>> {
        #[derive(Deserialize)]
        struct Kind {
            r#type: String,
        }
        if serde_json::from_str::<Kind>(text)?.r#type == "view" {
            return Ok(self.take_update((self.read_update)(text)?, now)?);
        }
        match serde_json::from_str(text)? {
            Reply::Welcome {
                room,
                member,
                secret,
                link,
                was_replaced,
                ..
            } => {
                self.member = Some(member);
                self.link = link;
                self.settle_in(&room, secret);
                self.news.extend(was_replaced.then_some(News::BotPlayed));
            }
            Reply::Room(room) => self.take_room(room)?,
            Reply::Reaction { member, reaction } => {
                let said = REACTIONS
                    .get(reaction)
                    .map(|said| News::Reaction(member, said));
                self.news.extend(said);
            }
            Reply::Refused(Fault { message, .. }) => {
                (self.acted, self.planned) = (None, None);
                self.news.push_back(News::Refused(printable(&message)));
            }
            Reply::Closed(Fault {
                message,
                retry: true,
                ..
            }) => self.lose(message, now),
            Reply::Closed(Fault { code, message, .. }) => {
                // A room that is not found may be there again once its server is set up as it was.
                if code == "removed" {
                    self.forget_room_in_page();
                }
                self.end(message);
            }
            Reply::Beat => {}
        }
        Ok(())
    }

    /// Takes a welcome. One comes with each connection, and again when the room gets a new code.
    fn settle_in(&mut self, code: &str, secret: String) {
        let address = self.address.with_room(Some(code));
        let is_moved = address != self.address;
        self.address = address;
        match self.status {
            Status::Left => return,
            Status::Connecting => self.keep_seat(code, &secret),
            _ if is_moved => {
                self.keep_seat(code, &secret);
                self.news.push_back(News::NewLink);
            }
            _ => {}
        }
        self.hello.secret = Some(secret);
        self.hello.again = true;
        self.hello.spares.clear();
        if self.status != Status::Connected {
            self.status = Status::Connected;
            self.retry_delay = FIRST_RETRY;
            (self.acted, self.planned) = (None, None);
        }
    }

    fn keep_seat(&self, code: &str, secret: &str) {
        let link = self.address.to_string();
        self.keyring.keep(&link, &self.hello.name, secret);
        socket::set_tab_secret(&link, Some(secret));
        if Address::of_page().is_some_and(|page| page.with_room(Some(code)) == self.address) {
            socket::show_room_in_page(Some(code));
        }
    }

    /// Makes a reload of the page begin at the title. The keyring keeps the secret: if the server
    /// never heard that the player left, it still gets their place back.
    pub(super) fn forget_room_in_page(&self) {
        socket::set_tab_secret(&self.address.to_string(), None);
        socket::show_room_in_page(None);
    }

    fn take_room(&mut self, mut room: Room) -> Result<(), &'static str> {
        if !self.facts.seats.contains(&room.plan.seats) {
            return Err("the plan is not for this game");
        }
        let players = room
            .seating
            .iter_mut()
            .flat_map(|seating| &mut seating.players);
        let seated = players.map(|player| (&mut player.name, &mut player.portrait));
        let members = room.members.iter_mut();
        let members = members.map(|member| (&mut member.name, &mut member.portrait));
        for (name, portrait) in seated.chain(members) {
            *name = printable(name);
            *portrait %= PORTRAITS;
        }
        let number = room.seating.as_ref().map(|seating| seating.number);
        self.updates.retain(|update| Some(update.number) == number);
        self.latest.take_if(|update| Some(update.number) != number);
        self.planned.take_if(|plan| *plan == room.plan);
        self.room = Some(room);
        Ok(())
    }

    fn take_update(&mut self, mut update: Update<R>, now: Duration) -> Result<(), &'static str> {
        let seating = self.room.as_ref().and_then(|room| room.seating.as_ref());
        let seats = update.view.seats();
        if seating.is_none_or(|seating| seating.players.len() != seats)
            || !self.facts.seats.contains(&seats)
        {
            return Err("a view does not fit the room");
        }
        if let Some(earlier) = self.latest.as_ref().filter(|_| !update.fresh) {
            update
                .view
                .state_mut()
                .restore_history(earlier.view.state());
        }
        self.acted.take_if(|turn| *turn != update.turn);
        self.race_ends = now.saturating_add(Duration::from_millis(update.race.unwrap_or(0)));
        self.latest = Some(update.clone());
        // The server may never have heard it, if the line was down.
        if update.fresh && self.has_asked_for_deal() {
            self.send(&Request::Ready);
        }
        self.updates.push_back(update);
        Ok(())
    }
}

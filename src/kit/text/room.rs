//! A room in text: its link, who is there, and the words that are about it.

use super::{
    Keyboard, Output,
    lines::{Typed, TypedLines},
    room_commands,
    terminal::{Company, Terminal},
};
use crate::{
    kit::{Context, Game, matches::LiveMatch},
    net::{Address, Client, Networked, News, Request, Room, Status},
    rules::Rules,
    store::Saves,
};
use std::{
    cell::RefCell,
    io::{self, BufReader, Read, Write},
    rc::Rc,
    sync::{Arc, mpsc},
    task::{Wake, Waker},
    thread::{self, Thread},
    time::{Duration, Instant},
};

/// How long the server gets to hear the last words.
const FAREWELL: Duration = Duration::from_secs(2);

impl<R: Networked> Game<R> {
    /// Joins the room in `address`, or opens one, and plays in lines of text. `quit` leaves the room.
    /// The end of `input` only hangs up, so the same `name` and `saves` get the seat back.
    pub fn join_in_text(
        self,
        address: &Address,
        name: &str,
        mut saves: Saves,
        input: impl Read + Send + 'static,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let waker = Waker::from(Arc::new(Unpark(thread::current())));
        let keyboard = Keyboard::Relayed(relay_lines(input, waker.clone()));
        let facts = self.about.facts.clone();
        let client = Client::connect_for(facts, address, name, None, saves.store().clone(), waker);
        let mut terminal = Terminal::new(self.into_context(&mut saves, 0), Output::new(output));
        terminal.company = Some(Box::new(RoomTalk {
            client: Rc::new(client.into()),
            began: Instant::now(),
            alarm: None,
            hang_up_at: None,
            status: Status::Connecting,
            room: None,
        }));
        terminal.run(keyboard)
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

fn relay_lines(input: impl Read + Send + 'static, waker: Waker) -> mpsc::Receiver<Typed> {
    let (sender, lines) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        let mut typed = TypedLines::new(&mut input);
        loop {
            let line = typed.read().unwrap_or(Typed::End);
            let is_last = line == Typed::End;
            let is_heard = sender.send(line).is_ok();
            waker.wake_by_ref();
            if is_last || !is_heard {
                return;
            }
        }
    });
    lines
}

struct RoomTalk<R: Rules> {
    client: Rc<RefCell<Client<R>>>,
    began: Instant,
    /// How soon the client wants to be polled again, even if nothing comes.
    alarm: Option<Duration>,
    /// When to stop waiting for the server, once the player has gone.
    hang_up_at: Option<Instant>,
    /// The line and the room, as they were last told.
    status: Status,
    room: Option<Room>,
}

impl<R: Rules> Company<R> for RoomTalk<R> {
    fn catch_up(&mut self, context: &mut Context<R>, output: &mut Output<'_>) -> io::Result<()> {
        self.alarm = self.client.borrow_mut().poll(self.began.elapsed());
        self.tell_status(output)?;
        self.tell_room(output)?;
        self.tell_news(output)?;
        if context.at_table.as_ref().is_none_or(LiveMatch::has_ended) {
            let is_in = self.status != Status::Left;
            context.at_table = LiveMatch::in_room(&context.design, &self.client).filter(|_| is_in);
        }
        Ok(())
    }

    fn is_listening(&self) -> bool {
        self.room.is_some() && !self.client.borrow().is_awaiting_answer()
    }

    fn is_idle(&self) -> bool {
        self.client.borrow().is_idle()
    }

    fn wait(&self) {
        thread::park_timeout(self.alarm.unwrap_or(Duration::MAX));
    }

    fn read(&mut self, line: &str, output: &mut Output<'_>) -> io::Result<bool> {
        let (Some(room), mut client) = (&self.room, self.client.borrow_mut()) else {
            return Ok(true);
        };
        client.note_activity(self.began.elapsed());
        let is_round_over = client
            .latest()
            .is_some_and(|last| last.view.outcome().is_some());
        match line {
            "who" => output.say(&format!(
                "{} {}",
                room_commands::who(room),
                room_commands::plan(room, &client.facts)
            ))?,
            "link" => output.quote(&client.link())?,
            "help" | "?" => return output.say(room_commands::HELP).map(|()| false),
            "" if is_round_over => return Ok(false),
            _ if *client.status() == Status::Lost => {
                output.say("The server is lost, so that was not sent")?
            }
            _ => {
                if client.is_idle() {
                    client.send(&Request::Back);
                }
                match room_commands::parse(line, room) {
                    Some(Ok(request)) => client.send(&request),
                    Some(Err(why)) => output.say(&why)?,
                    None => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    fn leave(&mut self) {
        self.client.borrow_mut().send(&Request::Leave);
    }

    fn linger(&mut self) -> bool {
        let client = self.client.borrow();
        let has_left = *client.status() == Status::Left;
        let wait = if has_left { FAREWELL } else { FAREWELL / 8 };
        let until = *self.hang_up_at.get_or_insert_with(|| Instant::now() + wait);
        let left = until.checked_duration_since(Instant::now());
        left.filter(|_| client.has_line())
            .map(thread::park_timeout)
            .is_some()
    }
}

impl<R: Rules> RoomTalk<R> {
    fn tell_status(&mut self, output: &mut Output<'_>) -> io::Result<()> {
        let client = self.client.borrow();
        let status = client.status().clone();
        match (std::mem::replace(&mut self.status, status.clone()), status) {
            (_, Status::Ended(why)) => Err(io::Error::other(why)),
            (Status::Connecting, Status::Connected | Status::Lost) => output.quote(&client.link()),
            (Status::Lost, Status::Connected) => output.say("Connected again"),
            (Status::Connected, Status::Lost) => output.say("The server is lost. Trying again"),
            _ => Ok(()),
        }
    }

    fn tell_room(&mut self, output: &mut Output<'_>) -> io::Result<()> {
        let client = self.client.borrow();
        let Some(room) = client.room() else {
            return Ok(());
        };
        let old = self.room.replace(room.clone());
        let members = old.iter().flat_map(|old| &old.members);
        for gone in members.filter(|member| room.member(member.id).is_none()) {
            let had_seat = old
                .as_ref()
                .is_some_and(|old| old.seat_of(gone.id).is_some());
            let seat = if had_seat && room.is_playing() {
                ", and a bot has their seat"
            } else {
                ""
            };
            output.say(&format!("{} has left{seat}", gone.name))?;
        }
        let plan = |room: &Room| room_commands::plan(room, &client.facts);
        for describe in [&room_commands::who as &dyn Fn(&Room) -> String, &plan] {
            if old.as_ref().map(describe) != Some(describe(room)) {
                output.say(&describe(room))?;
            }
        }
        if old.as_ref().is_some_and(Room::is_playing) && room.seating.is_none() {
            output.say("The match has been ended")?;
        }
        let waits_for = |room: &Room| room.seating.is_none().then_some(room.owner);
        if waits_for(room).is_some() && old.as_ref().and_then(waits_for) != waits_for(room) {
            output.say(if client.is_owner() {
                "Send your friends the link. Type start to deal, or help"
            } else {
                "Waiting for the owner to start. Type help for help"
            })?;
        }
        let own = |room: &Room| Some(room.member(client.member()?)?.presence);
        if client.is_idle() && old.as_ref().and_then(own) != own(room) {
            output.say(if room.is_playing() {
                "A bot is playing for you. Type back to take over"
            } else {
                "You seem to be away, so the room does not wait for you. Type back"
            })?;
        }
        Ok(())
    }

    fn tell_news(&mut self, output: &mut Output<'_>) -> io::Result<()> {
        let mut client = self.client.borrow_mut();
        while let Some(news) = client.take_news() {
            match news {
                News::Refused(why) => output.say(&why)?,
                News::BotPlayed => output.say("A bot played for you while you were away")?,
                News::NewLink => {
                    output.quote(&format!("The room has a new link: {}", client.link()))?
                }
                News::Reaction(id, said) => {
                    let member = self.room.as_ref().and_then(|room| room.member(id));
                    let name = member.map_or("Someone", |member| &member.name);
                    output.quote(&format!("{name} says: {said}"))?;
                }
            }
        }
        Ok(())
    }
}

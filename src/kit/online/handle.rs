//! [`Online`]: the connection that the room's screens and the table share.

use crate::{
    app::{Activity, Stage},
    kit::Cast,
    net::{Client, News, Request, Room, Status},
    prelude::*,
    rules::Rules,
};
use serde_json::Value;
use std::{
    cell::{RefCell, RefMut},
    rc::Rc,
    time::Duration,
};

const REMARK_TIME: Duration = Duration::from_millis(2500);

/// Puts widgets for a game's options in a rectangle.
pub(super) type OptionEditor = Rc<dyn Fn(&mut Ui, &mut Canvas<'_>, Rect, &mut Value)>;

/// How a game dresses the room's screens.
#[derive(Clone)]
pub(super) struct Venue {
    pub cast: Cast,
    pub backdrop: Sprite,
    /// With the height that it needs.
    pub options: Option<(i32, OptionEditor)>,
}

/// A reaction, for as long as it shows.
struct Remark {
    member: u32,
    said: &'static str,
    until: Duration,
}

/// A player's place in a room, which a [`Lobby`](super::Lobby) hands to the game's table. Clones share it.
pub struct Online<R: Rules> {
    pub(in crate::kit) client: Rc<RefCell<Client<R>>>,
    remarks: Rc<RefCell<Vec<Remark>>>,
    pub(super) venue: Rc<Venue>,
}

impl<R: Rules> Clone for Online<R> {
    fn clone(&self) -> Self {
        Self {
            client: self.client.clone(),
            remarks: self.remarks.clone(),
            venue: self.venue.clone(),
        }
    }
}

impl<R: Rules> Online<R> {
    pub(super) fn new(client: Client<R>, venue: Venue) -> Self {
        Self {
            client: Rc::new(client.into()),
            remarks: Rc::default(),
            venue: Rc::new(venue),
        }
    }

    /// The client. Let go of it before calling anything else here.
    pub fn client(&self) -> RefMut<'_, Client<R>> {
        self.client.borrow_mut()
    }

    /// Whether the table for the match of that `number` should close: the player is out of the room,
    /// or the match has given way.
    pub fn has_ended(&self, number: u64) -> bool {
        self.client().has_match_ended(number)
    }

    pub(super) fn is_out(&self) -> bool {
        matches!(self.client().status(), Status::Left | Status::Ended(_))
    }

    /// What a member has just said.
    pub(super) fn remark_of(&self, member: u32) -> Option<&'static str> {
        let remarks = self.remarks.borrow();
        let latest = remarks.iter().rfind(|remark| remark.member == member);
        latest.map(|remark| remark.said)
    }

    /// What is wrong with the player's place, in words, if anything is.
    pub(super) fn trouble(&self) -> Option<String> {
        let client = self.client();
        match client.status() {
            Status::Lost => Some("The server is lost. Trying again…".into()),
            Status::Ended(why) => Some(why.clone()),
            _ if client.is_idle() && client.room().is_some_and(Room::is_playing) => {
                Some("A bot is playing for you. Press anywhere to take over.".into())
            }
            _ if client.is_idle() => Some("You seem to be away. Press anywhere.".into()),
            _ => None,
        }
    }
}

impl<R: Rules> Online<R> {
    /// Takes in what has come from the server. Call it in every frame.
    pub fn follow<S: 'static>(&self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        let now = frame.time();
        let mut client = self.client();
        let mut remarks = self.remarks.borrow_mut();
        let retry = client.poll(now);
        while let Some(news) = client.take_news() {
            match news {
                News::Refused(why) => stage.notify(why),
                News::BotPlayed => stage.notify("A bot played for you while you were away"),
                News::NewLink => {
                    stage.notify("The room has a new link. The old one lets nobody new in")
                }
                News::Reaction(member, said) => {
                    let until = now + REMARK_TIME;
                    remarks.push(Remark {
                        member,
                        said,
                        until,
                    });
                    frame.play(Sound::tick());
                }
            }
        }
        remarks.retain(|remark| remark.until > now);
        let fading = remarks.first().map(|remark| remark.until - now);
        for delay in retry.into_iter().chain(fading) {
            frame.wake_after(delay);
        }
        // It is taken, since a scene may follow more than once in a frame.
        let activity = std::mem::replace(&mut frame.context.activity, Activity::None);
        if activity == Activity::Pressed && client.is_idle() {
            client.send(&Request::Back);
        } else if activity != Activity::None {
            client.note_activity(now);
        }
    }
}

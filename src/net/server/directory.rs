//! Which room each code leads to, and the inbox of each room that is awake.

use super::{
    database::{Listed, MOST_INVITATIONS},
    options::CODE_LETTERS,
    random,
    room_task::Inbox,
};
use std::collections::{HashMap, HashSet, VecDeque};

const CODE_LENGTH: usize = 6;

#[derive(Default)]
struct Entry {
    inbox: Option<Inbox>,
    /// The room's later codes, the oldest first.
    invitations: VecDeque<String>,
}

/// A room goes by its first code.
pub struct Directory {
    prefix: Option<char>,
    rooms: HashMap<String, Entry>,
    /// The room that each later code leads to.
    invitations: HashMap<String, String>,
    /// The rooms in neighbouring files that nobody has asked for. They do not count as this server's.
    unclaimed: HashSet<String>,
}

impl Directory {
    pub fn new(prefix: Option<char>, own: Vec<Listed>, neighbouring: Vec<Listed>) -> Self {
        let mut unclaimed: HashSet<_> = neighbouring.iter().map(|room| room.code.clone()).collect();
        own.iter().for_each(|room| _ = unclaimed.remove(&room.code));
        let mut directory = Self {
            prefix,
            rooms: HashMap::new(),
            invitations: HashMap::new(),
            unclaimed,
        };
        for room in neighbouring.into_iter().chain(own) {
            directory.rooms.insert(room.code.clone(), Entry::default());
            for code in room.invitations {
                directory.add_invitation(&room.code, code);
            }
        }
        directory
    }

    pub fn count(&self) -> usize {
        self.rooms.len() - self.unclaimed.len()
    }

    /// The room that `code` leads to.
    pub fn room_of(&self, code: &str) -> Option<String> {
        let first = self.rooms.get_key_value(code).map(|(room, _)| room);
        first.or(self.invitations.get(code)).cloned()
    }

    /// The inbox of a room that is awake.
    pub fn inbox(&self, room: &str) -> Option<Inbox> {
        let inbox = self.rooms.get(room)?.inbox.as_ref()?;
        (!inbox.is_closed()).then(|| inbox.clone())
    }

    /// Notes that a room, which may be a new one, is awake.
    pub fn set_inbox(&mut self, room: &str, inbox: Inbox) {
        self.unclaimed.remove(room);
        self.rooms.entry(room.into()).or_default().inbox = Some(inbox);
    }

    pub fn remove(&mut self, room: &str) {
        self.unclaimed.remove(room);
        for code in self.rooms.remove(room).unwrap_or_default().invitations {
            self.invitations.remove(&code);
        }
    }

    /// A code that leads nowhere yet.
    pub fn free_code(&self) -> String {
        let letters = CODE_LETTERS.as_bytes();
        let letter = |_| char::from(letters[u32::from_le_bytes(random()) as usize % letters.len()]);
        loop {
            let letters = (0..CODE_LENGTH).map(letter);
            let code: String = self.prefix.into_iter().chain(letters).collect();
            if self.room_of(&code).is_none() {
                return code;
            }
        }
    }

    /// Makes another code that leads to `room`.
    pub fn new_invitation(&mut self, room: &str) -> String {
        let code = self.free_code();
        self.add_invitation(room, code.clone());
        code
    }

    fn add_invitation(&mut self, room: &str, code: String) {
        let Some(entry) = self.rooms.get_mut(room) else {
            return;
        };
        if entry.invitations.len() >= MOST_INVITATIONS
            && let Some(oldest) = entry.invitations.pop_front()
        {
            self.invitations.remove(&oldest);
        }
        entry.invitations.push_back(code.clone());
        self.invitations.insert(code, room.into());
    }
}

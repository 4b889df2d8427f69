//! A server of a test's own, on loopback, and a client that speaks its protocol in raw JSON.

use felt320::{
    Rng,
    games::uno,
    net::{Networked, Rulebook, ServeOptions, Server},
};
use serde_json::{Value, json};
use std::{net::TcpStream, time::Duration};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, client::IntoClientRequest};

pub struct Host {
    pub server: Server,
    pub folder: tempfile::TempDir,
}

/// Options with a free port and no pauses.
pub fn options(change: impl FnOnce(&mut ServeOptions)) -> ServeOptions {
    let mut options = ServeOptions::default();
    options.listen = "127.0.0.1:0".into();
    options.bot_pause = 0;
    change(&mut options);
    options
}

impl Host {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut ServeOptions)) -> Self {
        Self::of(uno::game().rulebook(), change)
    }

    pub fn of<R: Networked>(rulebook: Rulebook<R>, change: impl FnOnce(&mut ServeOptions)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::start(rulebook, &options(change), folder.path()).unwrap();
        Self { server, folder }
    }

    pub fn at(&self) -> String {
        place_of(&self.server.address().to_string())
    }
}

/// The host and port of a link.
pub fn place_of(link: &str) -> String {
    link.trim().split('/').nth(2).unwrap().into()
}

pub struct Peer {
    pub socket: WebSocket<TcpStream>,
    /// The latest of each.
    pub welcome: Value,
    pub room: Value,
    pub view: Value,
}

impl Peer {
    /// Opens a WebSocket to `at`, for `room` unless that is empty, and says nothing yet.
    pub fn dial(at: &str, room: &str, headers: &[(&'static str, &str)]) -> Result<Self, String> {
        let query = if room.is_empty() {
            String::new()
        } else {
            format!("?room={room}")
        };
        let mut request = format!("ws://{at}/ws{query}")
            .into_client_request()
            .unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(at).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(30)))
            .unwrap();
        let (socket, _) =
            tungstenite::client(request, stream).map_err(|error| error.to_string())?;
        Ok(Self {
            socket,
            welcome: Value::Null,
            room: Value::Null,
            view: Value::Null,
        })
    }

    /// Says hello with these fields too.
    pub fn greet(mut self, mut fields: Value) -> Self {
        fields["type"] = "hello".into();
        if fields["version"].is_null() {
            fields["version"] = 1.into();
        }
        self.send(fields);
        self
    }

    pub fn knock(at: &str, room: &str, fields: Value) -> Self {
        Self::dial(at, room, &[]).unwrap().greet(fields)
    }

    pub fn join(at: &str, room: &str, name: &str) -> Self {
        let mut peer = Self::knock(at, room, json!({ "name": name }));
        peer.next("room");
        peer
    }

    /// Comes back to a match by its secret, on a new connection.
    pub fn again(&self, at: &str) -> Self {
        let mut peer = Self::knock(at, self.code(), json!({ "secret": self.welcome["secret"] }));
        peer.next("view");
        peer
    }

    pub fn code(&self) -> &str {
        self.welcome["room"].as_str().unwrap()
    }

    pub fn send(&mut self, message: Value) {
        let _ = self.socket.send(Message::text(message.to_string()));
    }

    pub fn ask(&mut self, kind: &str) {
        self.send(json!({ "type": kind }));
    }

    /// Waits for the next message of a kind.
    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        for _ in 0..5000 {
            let Message::Text(text) = self.socket.read().unwrap() else {
                continue;
            };
            let message: Value = serde_json::from_str(&text).unwrap();
            match message["type"].as_str().unwrap() {
                "welcome" => self.welcome = message.clone(),
                "room" => self.room = message.clone(),
                "view" => self.view = message.clone(),
                "closed" => assert_eq!(kind, "closed", "{message}"),
                _ => {}
            }
            if message["type"] == kind {
                return message;
            }
        }
        panic!("no {kind} came");
    }

    /// Waits for a message of a kind that `holds`.
    #[track_caller]
    pub fn until(&mut self, kind: &str, holds: impl Fn(&Value) -> bool) -> Value {
        (0..5000).map(|_| self.next(kind)).find(holds).unwrap()
    }

    /// Sends a message, and returns the code that it is refused with.
    #[track_caller]
    pub fn refusal_of(&mut self, message: Value) -> Value {
        self.send(message);
        self.next("refused")["code"].clone()
    }

    pub fn legal(&self) -> Vec<String> {
        serde_json::from_value(self.view["legal"].clone()).unwrap()
    }

    pub fn action(&self, action: &str) -> Value {
        json!({ "type": "act", "turn": self.view["turn"], "action": action })
    }

    pub fn act(&mut self, action: &str) {
        self.send(self.action(action));
    }

    pub fn state(&self) -> &Value {
        &self.view["view"]["state"]
    }

    pub fn progress(&self) -> &Value {
        &self.view["view"]["progress"]
    }

    pub fn plan(&mut self, seats: usize, options: Value) {
        let plan = json!({ "seats": seats, "bot": "normal", "target": 0, "options": options });
        self.send(json!({ "type": "plan", "plan": plan }));
    }

    /// Plays the first thing that it may until the round is over.
    pub fn play_out(&mut self) {
        let mut answered = Value::Null;
        for _ in 0..5000 {
            if !self.progress()["outcome"].is_null() {
                return;
            }
            if let Some(first) = self
                .legal()
                .first()
                .filter(|_| self.view["turn"] != answered)
            {
                answered = self.view["turn"].clone();
                self.act(first);
            }
            self.next("view");
        }
        panic!("the round did not end");
    }
}

/// People in every seat of one round of Last Card, and then `watchers`.
pub fn seated(at: &str, seats: usize, watchers: usize, rules: &[&str]) -> Vec<Peer> {
    let mut peers = vec![Peer::join(at, "", "P0")];
    let code = peers[0].code().to_owned();
    peers.extend((1..seats + watchers).map(|number| Peer::join(at, &code, &format!("P{number}"))));
    peers[0].plan(seats, json!({ "rules": rules }));
    peers[0].ask("start");
    peers.iter_mut().for_each(|peer| _ = peer.next("view"));
    peers
}

pub fn mover(peers: &[Peer]) -> usize {
    peers
        .iter()
        .position(|peer| !peer.legal().is_empty())
        .unwrap()
}

/// Makes one move, a play if it can, and has everyone catch up. `seen` is called after each update.
pub fn step(peers: &mut [Peer], rng: &mut Rng, mut seen: impl FnMut(&[Peer])) {
    for peer in peers.iter_mut() {
        let mut legal = peer.legal();
        if peer.view["race"].is_null() && legal.iter().any(|action| action.starts_with("play")) {
            legal.retain(|action| action.starts_with("play"));
        }
        if let Some(action) = rng.pick(&legal) {
            peer.act(action);
        }
    }
    for _ in 0..=peers.len() {
        peers.iter_mut().for_each(|peer| _ = peer.next("view"));
        seen(peers);
        if peers[0].view["race"].as_u64() > Some(0)
            || peers[0].state()["phase"]["is"] != "reactions"
        {
            return;
        }
    }
}

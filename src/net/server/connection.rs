//! One WebSocket: its hello, its limits, its lag, and carrying messages to and from its room.

use super::{
    gate::Source,
    hub::{Hub, Visit},
    random,
    room_task::{Errand, Inbox, Letter, Ticket},
};
use crate::net::{
    Address,
    protocol::{Fault, Hello, Reply, Request, VERSION},
    room::{Offer, Outgoing},
};
use axum::extract::ws::{Message, WebSocket};
use std::{
    collections::VecDeque,
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

/// In bytes. A longer message is refused, and one past [`LONGEST_READ`] ends the connection.
const LONGEST_MESSAGE: usize = 4096;
pub const LONGEST_READ: usize = 64 << 10;
const MESSAGES_A_SECOND: f64 = 20.0;
const BURST: f64 = 100.0;
/// How many messages a client may fall behind by.
const MOST_UNSENT: usize = 1024;
/// For the hello, and for each message to be taken.
const PATIENCE: Duration = Duration::from_secs(10);
const BEAT: Duration = Duration::from_secs(8);
const SILENCE: Duration = Duration::from_secs(30);
/// The lag is the least of this many measurements.
const SAMPLES: usize = 3;

/// What the HTTP request told of a connection.
pub struct Caller {
    pub source: Source,
    pub room: Option<String>,
    /// Where friends should be sent, if not where this caller came.
    pub public: Option<Address>,
}

/// Why a connection ends: for a reason to tell the client, or with nobody left to tell.
type Ending = Option<Fault>;

struct Connection {
    socket: WebSocket,
    /// How many more messages it may send at once, as of `heard`.
    allowance: f64,
    heard: Instant,
    /// The ping that is out, which cannot be guessed and so cannot be answered early.
    ping: Option<([u8; 8], Instant)>,
    lags: VecDeque<Duration>,
    /// Who waits to hear that the client is alive.
    probes: Vec<oneshot::Sender<()>>,
}

pub async fn serve(socket: WebSocket, hub: Arc<Hub>, caller: Caller) {
    let mut connection = Connection {
        socket,
        allowance: BURST,
        heard: Instant::now(),
        ping: None,
        lags: VecDeque::new(),
        probes: Vec::new(),
    };
    let Err(ending) = connection.visit(&hub, caller).await;
    connection.close(ending).await;
}

impl Connection {
    async fn visit(&mut self, hub: &Arc<Hub>, caller: Caller) -> Result<Infallible, Ending> {
        let pass = hub.gate.enter(caller.source)?;
        let slow = |_| Fault::new("malformed", "No hello came");
        let hello = timeout(PATIENCE, self.hello(&hub.game))
            .await
            .map_err(slow)??;
        let (line, mut unsent) = mpsc::channel(MOST_UNSENT);
        let visit = Visit {
            pass: &pass,
            code: caller.room,
            hello,
            public_address: caller.public,
            line,
        };
        let (room, ticket) = hub.enter(visit).await?;
        let ending = self.relay(&room, ticket, &mut unsent).await;
        let _ = room.send(Letter::HungUp(ticket)).await;
        ending
    }

    async fn hello(&mut self, offer: &Offer) -> Result<Hello, Ending> {
        let text = loop {
            let message = self.socket.recv().await;
            if let Message::Text(text) = self.admit(message)? {
                break text;
            }
        };
        let greeting: serde_json::Value = read(&text)?;
        if greeting["type"] != "hello" {
            return Err(Some(Fault::new(
                "malformed",
                "The first message must be a hello",
            )));
        }
        if greeting["version"] != VERSION {
            let why = format!(
                "This server speaks version {VERSION}; reload the page, or update the game"
            );
            return Err(Some(Fault::new("version", why)));
        }
        let hello: Hello = read(&text)?;
        let is_other_game = hello.game.as_ref().is_some_and(|game| game != offer.name);
        if is_other_game
            || hello
                .game_version
                .is_some_and(|version| version != offer.version)
        {
            let why = match offer.is_script {
                true if is_other_game => format!(
                    "This server plays {}. Join with its script: felt320 run GAME join URL",
                    offer.name
                ),
                true => format!(
                    "This server plays another script of {}. Ask for the same file",
                    offer.name
                ),
                false => format!(
                    "This server plays {}, version {}",
                    offer.name, offer.version
                ),
            };
            return Err(Some(Fault::new("version", why)));
        }
        Ok(hello)
    }

    async fn relay(
        &mut self,
        room: &Inbox,
        ticket: Ticket,
        unsent: &mut mpsc::Receiver<Errand>,
    ) -> Result<Infallible, Ending> {
        let mut beats = tokio::time::interval_at((Instant::now() + BEAT).into(), BEAT);
        self.send_ping().await?;
        loop {
            tokio::select! {
                message = self.socket.recv() => {
                    if let Some(letter) = self.hear(message, ticket).await? {
                        // If the room has ended, its last words are still to be passed on.
                        let _ = room.send(letter).await;
                    }
                }
                errand = unsent.recv() => {
                    let behind = || Fault::passing("dropped", "The room has let this connection go");
                    match errand.ok_or_else(behind)? {
                        Errand::Send(outgoing) => self.pass_on(outgoing).await?,
                        Errand::Probe(answer) => {
                            self.probes.push(answer);
                            self.send_ping().await?;
                        }
                    }
                }
                _ = beats.tick() => {
                    if self.heard.elapsed() > SILENCE {
                        return Err(Some(Fault::passing("dropped", "No answer came to the pings")));
                    }
                    self.pass_on((&Reply::Beat).into()).await?;
                    self.send_ping().await?;
                }
            }
        }
    }

    /// Counts a message against the limits.
    fn admit(&mut self, message: Option<Result<Message, axum::Error>>) -> Result<Message, Ending> {
        let unreadable =
            |error| Fault::new("malformed", format!("A message could not be read: {error}"));
        let message = message.ok_or(None)?.map_err(unreadable)?;
        let earned = self.heard.elapsed().as_secs_f64() * MESSAGES_A_SECOND;
        self.allowance = (self.allowance + earned).min(BURST) - 1.0;
        self.heard = Instant::now();
        if self.allowance < 0.0 {
            let why = format!("The limit is {MESSAGES_A_SECOND} messages a second");
            return Err(Some(Fault::passing("too_fast", why)));
        }
        Ok(message)
    }

    async fn hear(
        &mut self,
        message: Option<Result<Message, axum::Error>>,
        ticket: Ticket,
    ) -> Result<Option<Letter>, Ending> {
        let request: Result<Request, Fault> = match self.admit(message)? {
            Message::Text(text) => read(&text),
            Message::Binary(_) => Err(Fault::new("malformed", "Messages are text")),
            Message::Pong(bytes) => {
                return Ok(self
                    .measure(&bytes)
                    .await?
                    .map(|lag| Letter::Lag(ticket, lag)));
            }
            Message::Ping(_) => return Ok(None),
            Message::Close(_) => return Err(None),
        };
        match request {
            Ok(request) => Ok(Some(Letter::Request(ticket, request, self.heard))),
            Err(fault) => self
                .pass_on((&Reply::Refused(fault)).into())
                .await
                .map(|()| None),
        }
    }

    async fn send_ping(&mut self) -> Result<(), Ending> {
        let bytes = random();
        self.ping = Some((bytes, Instant::now()));
        self.send(Message::Ping(bytes.to_vec().into())).await
    }

    async fn measure(&mut self, answer: &[u8]) -> Result<Option<Duration>, Ending> {
        let Some((_, sent)) = self.ping.take_if(|(bytes, _)| bytes == answer) else {
            return Ok(None);
        };
        self.probes.drain(..).for_each(|probe| _ = probe.send(()));
        self.lags.push_front(sent.elapsed());
        self.lags.truncate(SAMPLES);
        if self.lags.len() < SAMPLES {
            self.send_ping().await?;
        }
        Ok(self.lags.iter().copied().min())
    }

    async fn pass_on(&mut self, outgoing: Outgoing) -> Result<(), Ending> {
        self.allowance += f64::from(u8::from(outgoing.is_update));
        self.send(Message::text(outgoing.text)).await?;
        if outgoing.is_last { Err(None) } else { Ok(()) }
    }

    async fn send(&mut self, message: Message) -> Result<(), Ending> {
        let sent = timeout(PATIENCE, self.socket.send(message)).await;
        sent.map_err(|_| None)?.map_err(|_| None)
    }

    /// Reads on for a moment, since closing with bytes unread could cost the client our last words.
    async fn close(mut self, ending: Ending) {
        let farewell = async {
            if let Some(fault) = ending {
                let _ = self.pass_on((&Reply::Closed(fault)).into()).await;
            }
            let _ = self.send(Message::Close(None)).await;
            while let Some(Ok(_)) = self.socket.recv().await {}
        };
        let _ = timeout(Duration::from_secs(1), farewell).await;
    }
}

fn read<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Fault> {
    if text.len() > LONGEST_MESSAGE {
        return Err(Fault::new(
            "too_large",
            format!("A message has at most {LONGEST_MESSAGE} bytes"),
        ));
    }
    serde_json::from_str(text)
        .map_err(|error| Fault::new("malformed", format!("That message makes no sense: {error}")))
}

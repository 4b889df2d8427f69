//! One client of the server.

use crate::Done;
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

/// The little of a message that is needed to play.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Heard {
    r#type: String,
    message: String,
    pub room: String,
    pub secret: String,
    pub turn: u64,
    pub legal: Vec<String>,
    pub race: Option<u64>,
    pub moved: Option<Moved>,
}

#[derive(Deserialize)]
pub struct Moved {
    pub seat: usize,
}

pub struct Seat {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub latest: Heard,
}

impl Seat {
    /// Comes in as a newcomer, or with a `secret`, as its member.
    pub async fn join(url: &str, secret: Option<&str>) -> Done<Self> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = connect_async_with_config(url, Some(config), true).await?;
        let mut seat = Self {
            socket,
            latest: Heard::default(),
        };
        seat.send(json!({"type": "hello", "version": 1, "secret": secret}))
            .await?;
        seat.wait_for("welcome").await?;
        Ok(seat)
    }

    pub async fn send(&mut self, message: Value) -> Done {
        Ok(self.socket.send(Message::text(message.to_string())).await?)
    }

    /// Makes a move, if it has one. It always calls, so that it starts no race.
    pub async fn act(&mut self) -> Done<bool> {
        let Heard { legal, turn, .. } = &self.latest;
        let call = legal.iter().find(|action| *action == "call");
        let Some(action) = call.or(legal.first()) else {
            return Ok(false);
        };
        self.send(json!({"type": "act", "turn": turn, "action": action}))
            .await?;
        Ok(true)
    }

    pub async fn wait_for(&mut self, kind: &str) -> Done {
        while let Some(message) = self.socket.next().await {
            let Message::Text(text) = message? else {
                continue;
            };
            self.latest = serde_json::from_str(&text)?;
            if self.latest.r#type == kind {
                return Ok(());
            }
            if !self.latest.message.is_empty() {
                return Err(self.latest.message.as_str().into());
            }
        }
        Err("the server hung up".into())
    }
}

//! A WebSocket on a thread of its own, which wakes the game when something comes.

use super::Incoming;
use futures_util::{SinkExt, StreamExt};
use std::{
    error::Error,
    sync::{Arc, mpsc},
    task::Waker,
    time::Duration,
};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::timeout,
};
use tokio_tungstenite::{
    Connector, connect_async_tls_with_config,
    tungstenite::{self, Message, protocol::WebSocketConfig},
};

const CONNECTING: Duration = Duration::from_secs(10);
/// The server speaks every eight seconds.
const SILENCE: Duration = Duration::from_secs(25);
const LARGEST_MESSAGE: usize = 4 << 20;
/// With this many unread, the line is let go, and the next one begins afresh.
const MOST_UNREAD: usize = 4096;

pub struct Socket {
    outgoing: UnboundedSender<String>,
    incoming: mpsc::Receiver<Incoming>,
}

impl Socket {
    /// Connects, and sends `first`.
    pub fn open(url: &str, first: String, waker: Waker) -> Self {
        let (outgoing, to_send) = unbounded_channel();
        let (deliver, incoming) = mpsc::sync_channel(MOST_UNREAD);
        let _ = outgoing.send(first);
        let url = url.to_owned();
        std::thread::spawn(move || {
            let pass_on = |message: Incoming| {
                let is_taken = deliver.try_send(message).is_ok();
                waker.wake_by_ref();
                is_taken
            };
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build();
            let ended = match runtime {
                Ok(runtime) => runtime.block_on(converse(&url, to_send, &pass_on)),
                Err(error) => Err(error.into()),
            };
            pass_on(Err(
                ended.map_or_else(in_words, |()| "it closed the connection".into())
            ));
        });
        Self { outgoing, incoming }
    }
}

impl super::Socket for Socket {
    fn send(&self, text: String) {
        let _ = self.outgoing.send(text);
    }

    fn receive(&self) -> Option<Incoming> {
        match self.incoming.try_recv() {
            Ok(incoming) => Some(incoming),
            Err(mpsc::TryRecvError::Empty) => None,
            Err(mpsc::TryRecvError::Disconnected) => Some(Err("the connection has ended".into())),
        }
    }
}

async fn converse(
    url: &str,
    mut to_send: UnboundedReceiver<String>,
    pass_on: &impl Fn(Incoming) -> bool,
) -> Result<(), Box<dyn Error>> {
    let config = WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE));
    let tls = url.starts_with("wss").then(tls).transpose()?;
    let connecting = connect_async_tls_with_config(url, Some(config), true, tls);
    let silent = |_| "it does not answer";
    let (mut socket, _) = timeout(CONNECTING, connecting).await.map_err(silent)??;
    loop {
        tokio::select! {
            text = to_send.recv() => match text {
                Some(text) => socket.send(Message::text(text)).await?,
                None => return Ok(socket.close(None).await?),
            },
            message = timeout(SILENCE, socket.next()) => match message.map_err(silent)?.transpose()? {
                Some(Message::Text(text)) => {
                    if !pass_on(Ok(text.as_str().into())) {
                        return Ok(());
                    }
                }
                Some(Message::Close(_)) | None => return Ok(()),
                Some(_) => {}
            },
        }
    }
}

/// TLS with the system's certificates. It names its provider, since rustls panics rather than choose
/// if the game links a second one.
fn tls() -> Result<Connector, rustls::Error> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(
        deprecated,
        reason = "the other provider needs more than a C compiler to build"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    Ok(Connector::Rustls(Arc::new(config)))
}

fn in_words(error: Box<dyn Error>) -> String {
    match error.downcast_ref() {
        Some(tungstenite::Error::Io(error)) => error.to_string(),
        Some(tungstenite::Error::Http(response)) => format!("it answered {}", response.status()),
        _ => error.to_string(),
    }
}

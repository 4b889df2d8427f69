//! The routes, and who may open a WebSocket.

use super::{
    connection::{self, Caller, LONGEST_READ},
    gate::{Gate, Source},
    hub::Hub,
    options::ServeOptions,
    site::Site,
    warn,
};
use crate::net::{Address, protocol::VERSION, tidy_code};
use axum::{
    Extension, Json, Router,
    extract::{Query, State, WebSocketUpgrade},
    http::{HeaderMap, Request, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use hyper::service::{Service, service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use serde::Deserialize;
use serde_json::json;
use std::{
    io,
    net::{IpAddr, SocketAddr},
    sync::{Arc, Once},
    time::{Duration, Instant},
};
use tokio::net::{TcpListener, TcpStream};

/// For a request's headers, and for a whole connection that does not become a WebSocket.
const HEADERS: Duration = Duration::from_secs(10);
const PLAIN_HTTP: Duration = Duration::from_secs(300);
const HEADER_BYTES: usize = 32 << 10;
/// Requests are small, and a larger buffer for each of thousands would be most of the memory.
const READ_BUFFER: usize = 1024;
const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);
const NO_PAGE: &str = "This server has no page, so a browser cannot play here yet.

To play on the desktop, give the game's `join` command the address of this page.
To add the page, build it with `felt320 web`, and start the server with `--site web`.
";

pub struct Front {
    pub hub: Arc<Hub>,
    pub site: Option<Site>,
    /// Where the local network reaches the server, if it listens there.
    pub network: Option<Address>,
}

#[derive(Deserialize)]
struct Wanted {
    room: Option<String>,
}

pub async fn accept(listener: TcpListener, front: Front) {
    // WebSockets are counted apart, so that a full server can still say that it is.
    let options = &front.hub.options;
    let gate = Gate::new(
        options.max_connections.max(1000),
        options.max_per_address.max(100),
    );
    let is_proxied = options.behind_proxy;
    let router = Router::new()
        .route("/health", get(health))
        .route("/ws", get(upgrade))
        .route("/", get(page))
        .route("/{*file}", get(page))
        .with_state(Arc::new(front));
    let service = TowerToHyperService::new(router);
    let mut last_warning = None;
    for accepted in 0_u64.. {
        let (stream, peer) = next_connection(&listener, &mut last_warning).await;
        if accepted.is_multiple_of(1024) {
            gate.tidy();
        }
        let counted = if is_proxied {
            IpAddr::from([127, 0, 0, 1])
        } else {
            peer.ip()
        };
        let Ok(pass) = gate.enter(counted.into()) else {
            continue;
        };
        let _ = stream.set_nodelay(true);
        let service = service.clone();
        let with_peer = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(peer);
            service.call(request)
        });
        tokio::spawn(async move {
            let mut http = hyper::server::conn::http1::Builder::new();
            http.timer(TokioTimer::new())
                .header_read_timeout(HEADERS)
                .max_buf_size(HEADER_BYTES);
            let served = http
                .serve_connection(TokioIo::new(stream), with_peer)
                .with_upgrades();
            let _ = tokio::time::timeout(PLAIN_HTTP, served).await;
            drop(pass);
        });
    }
}

/// Waits for a connection. If the system will not hand one over, that is told once a minute.
async fn next_connection(
    listener: &TcpListener,
    last_warning: &mut Option<Instant>,
) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if last_warning.is_none_or(|last| last.elapsed() > BETWEEN_WARNINGS) {
                    *last_warning = Some(Instant::now());
                    warn(format!(
                        "players cannot connect: {error}; each needs an open file, so see `ulimit -n`"
                    ));
                }
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

async fn health(State(front): State<Arc<Front>>) -> Response {
    let (code, status) = if front.hub.services.database.is_saving().await {
        (StatusCode::OK, "ok")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "not saving")
    };
    let rooms = front.hub.count();
    let game = front.hub.game.name;
    let report = json!({ "status": status, "game": game, "version": VERSION, "rooms": rooms });
    (code, Json(report)).into_response()
}

async fn page(State(front): State<Arc<Front>>, uri: Uri, headers: HeaderMap) -> Response {
    match &front.site {
        Some(site) => site.serve(uri.path(), &headers),
        None if uri.path() == "/" => NO_PAGE.into_response(),
        None => (StatusCode::NOT_FOUND, NO_PAGE).into_response(),
    }
}

async fn upgrade(
    State(front): State<Arc<Front>>,
    Extension(peer): Extension<SocketAddr>,
    Query(wanted): Query<Wanted>,
    headers: HeaderMap,
    socket: WebSocketUpgrade,
) -> Response {
    let hub = front.hub.clone();
    let text = |name| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let host = text(header::HOST).unwrap_or_default().to_ascii_lowercase();
    if let Some(origin) =
        text(header::ORIGIN).filter(|origin| !is_allowed(origin, &host, &hub.options, peer))
    {
        static TOLD: Once = Once::new();
        let origin = crate::load::excerpt(origin);
        TOLD.call_once(|| warn(format!("a page at {origin} was refused; if it is yours, see --public-url and --allow-origin")));
        return (
            StatusCode::FORBIDDEN,
            "Pages of that origin may not play here.\n",
        )
            .into_response();
    }
    let network = front.network.clone().filter(|_| is_own_machine(&host));
    let caller = Caller {
        source: source_of(&headers, peer.ip(), hub.options.behind_proxy),
        room: wanted.room.as_deref().map(tidy_code),
        public: hub.options.public_url.clone().or(network),
    };
    socket
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(LONGEST_READ)
        .max_message_size(LONGEST_READ)
        .on_upgrade(move |socket| connection::serve(socket, hub, caller))
}

/// The peer, or whoever it speaks for if it is a proxy or a tunnel on this machine.
fn source_of(headers: &HeaderMap, peer: IpAddr, is_proxy: bool) -> Source {
    match forwarded_for(headers) {
        Some(address) if is_proxy || peer.to_canonical().is_loopback() => Source {
            address,
            is_relayed: !is_proxy,
        },
        _ => peer.into(),
    }
}

/// The proxy adds the last entry. The client can write whatever it likes before that.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?;
    list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

/// A host without its port or its brackets.
fn name_of(host: &str) -> &str {
    match host.strip_prefix('[') {
        Some(rest) => rest.split(']').next().unwrap_or_default(),
        None => host.split(':').next().unwrap_or_default(),
    }
}

fn is_own_machine(host: &str) -> bool {
    let address = name_of(host).parse::<IpAddr>();
    name_of(host) == "localhost"
        || address.is_ok_and(|address| address.is_loopback() || address.is_unspecified())
}

/// Whether a page at `origin` may play. Our own may. But any site can point its own name at this
/// machine, so a request from this machine that comes under a name must be one that we were told of.
fn is_allowed(origin: &str, host: &str, options: &ServeOptions, peer: SocketAddr) -> bool {
    // `null` is a browser's word for a page with no origin, and would read as a host's name.
    let Some(((scheme, _), page)) = origin.split_once("://").zip(origin.parse::<Address>().ok())
    else {
        return false;
    };
    let is_the_page = |address: &Address| address.origin() == page.origin();
    let mut named = options.allow_origin.iter().chain(&options.public_url);
    if named.any(is_the_page) {
        return true;
    }
    let is_our_page = format!("{scheme}://{host}")
        .parse()
        .is_ok_and(|own| is_the_page(&own));
    let is_plain = is_own_machine(host) || name_of(host).parse::<IpAddr>().is_ok();
    is_our_page && (is_plain || options.behind_proxy || !peer.ip().to_canonical().is_loopback())
}

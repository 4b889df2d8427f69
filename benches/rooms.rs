//! A server with many four-seat rooms of Last Card, each making a move a second, on loopback.
//! `cargo bench --bench rooms -- ROOMS SECONDS`; the default is 1,000 for 60.

use felt320::{
    Rng,
    games::uno::rulebook,
    net::{ServeOptions, Server},
};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{
    error::Error,
    io::{self, BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};
use tokio::{net::TcpStream, task::JoinSet, time::Instant};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

type Done<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const SEATS: usize = 4;
const SECOND: Duration = Duration::from_secs(1);

/// The little of a message that is needed to play.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heard {
    r#type: String,
    room: String,
    message: String,
    turn: u64,
    legal: Vec<String>,
}

struct Seat {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    latest: Heard,
}

impl Seat {
    async fn join(url: &str) -> Done<Self> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = connect_async_with_config(url, Some(config), true).await?;
        let mut seat = Self {
            socket,
            latest: Heard::default(),
        };
        seat.send(json!({"type": "hello", "version": 1})).await?;
        seat.wait_for("welcome").await?;
        Ok(seat)
    }

    async fn send(&mut self, message: Value) -> Done {
        Ok(self.socket.send(Message::text(message.to_string())).await?)
    }

    async fn wait_for(&mut self, kind: &str) -> Done {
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

async fn catch_up(seats: &mut [Seat]) -> Done {
    for seat in seats {
        seat.wait_for("view").await?;
    }
    Ok(())
}

/// Makes a move, or after a round, has the next one dealt. It always calls, so there are no races.
async fn make_move(seats: &mut [Seat]) -> Done {
    if let Some(mover) = seats.iter_mut().find(|seat| !seat.latest.legal.is_empty()) {
        let Heard { legal, turn, .. } = &mover.latest;
        let action = legal
            .iter()
            .find(|action| *action == "call")
            .unwrap_or(&legal[0]);
        return mover
            .send(json!({"type": "act", "turn": turn, "action": action}))
            .await;
    }
    for seat in seats {
        seat.send(json!({"type": "ready"})).await?;
    }
    Ok(())
}

/// For each move from `measured` on, the time from when it was due until all four seats had it.
async fn play(
    url: String,
    opens: Instant,
    measured: Instant,
    ends: Instant,
) -> Done<Vec<Duration>> {
    tokio::time::sleep_until(opens).await;
    let mut seats = vec![Seat::join(&url).await?];
    let url = format!("{url}?room={}", seats[0].latest.room);
    while seats.len() < SEATS {
        seats.push(Seat::join(&url).await?);
    }
    seats[0].send(json!({"type": "start"})).await?;
    catch_up(&mut seats).await?;
    let (mut due, mut times) = (opens + SECOND, Vec::new());
    while due < ends {
        tokio::time::sleep_until(due).await;
        make_move(&mut seats).await?;
        catch_up(&mut seats).await?;
        if due >= measured {
            times.push(due.elapsed());
        }
        due += SECOND;
    }
    Ok(times)
}

async fn load(url: &str, rooms: u32, length: Duration) -> Done<Vec<Duration>> {
    let (began, opening) = (Instant::now(), 10 * SECOND);
    let measured = began + opening + 2 * SECOND;
    let (mut rng, mut plays) = (Rng::new(1), JoinSet::new());
    for _ in 0..rooms {
        let opens = began + opening * rng.below(100_000) as u32 / 100_000;
        plays.spawn(play(url.into(), opens, measured, measured + length));
    }
    let times: Done<Vec<_>> = plays.join_all().await.into_iter().collect();
    Ok(times?.concat())
}

fn serve(folder: &str) -> Done {
    let mut options = ServeOptions::default();
    options.listen = "127.0.0.1:0".into();
    Ok(Server::start(rulebook(), &options, Path::new(folder))?
        .announce_and_wait(&mut io::stdout())?)
}

fn main() -> Done {
    if let Ok(folder) = std::env::var("FELT320_BENCH_SERVER") {
        return serve(&folder);
    }
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u32>().ok());
    let rooms = numbers.next().unwrap_or(1000);
    let length = SECOND * numbers.next().unwrap_or(60);
    rlimit::increase_nofile_limit(u64::MAX)?;
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.env("FELT320_BENCH_SERVER", folder.path());
    let mut server = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut address = String::new();
    BufReader::new(server.stdout.take().ok_or("no output")?).read_line(&mut address)?;
    let url = format!("{}/ws", address.trim().replace("http", "ws"));

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let times = runtime.block_on(async {
        tokio::time::timeout(length + 60 * SECOND, load(&url, rooms, length)).await
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id()));
    server.kill()?;
    server.wait()?;
    let mut times = times??;
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    println!(
        "{rooms} rooms, {} moves in {} s",
        times.len(),
        length.as_secs()
    );
    println!(
        "median {:.1} ms, 99th percentile {:.1} ms, longest {:.1} ms",
        at(50),
        at(99),
        at(100)
    );
    let peak = status
        .iter()
        .flat_map(|status| status.lines())
        .find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "the server's peak memory: {}",
        peak.map_or("unknown", str::trim)
    );
    Ok(())
}

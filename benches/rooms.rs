//! A server of Last Card under load, on loopback.
//! `cargo bench --bench rooms -- ROOMS SECONDS`; the default is 1,000 for 60.

#[path = "rooms/crowd.rs"]
mod crowd;
#[path = "rooms/neighbours.rs"]
mod neighbours;
#[path = "rooms/seat.rs"]
mod seat;

use felt320::{
    games::uno,
    net::{ServeOptions, Server},
};
use std::{
    error::Error,
    io::{self, BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

type Done<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const SECOND: Duration = Duration::from_secs(1);

/// This program run again as the server, until this is dropped.
struct Serving {
    process: Child,
    url: String,
}

impl Serving {
    fn start(folder: &Path) -> Done<Self> {
        let mut process = Command::new(std::env::current_exe()?)
            .env("FELT320_BENCH_SERVER", folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut address = String::new();
        BufReader::new(process.stdout.take().ok_or("no output")?).read_line(&mut address)?;
        let url = format!("{}/ws", address.trim().replace("http", "ws"));
        Ok(Self { process, url })
    }

    fn peak_memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let status = status.unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak.map_or("unknown", str::trim).into()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| {
        let time = times.get(times.len().saturating_sub(1) * percent / 100);
        time.map_or(f64::NAN, |time| time.as_secs_f64() * 1000.0)
    };
    let (median, most, longest) = (at(50), at(99), at(100));
    format!("median {median:.1} ms, 99th percentile {most:.1} ms, longest {longest:.1} ms")
}

fn serve(folder: &str) -> Done {
    let mut options = ServeOptions::default();
    options.listen = "127.0.0.1:0".into();
    Ok(
        Server::start(uno::game().rulebook(), &options, Path::new(folder))?
            .announce_and_wait(&mut io::stdout())?,
    )
}

fn main() -> Done {
    if let Ok(folder) = std::env::var("FELT320_BENCH_SERVER") {
        return serve(&folder);
    }
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u32>().ok());
    let rooms = numbers.next().unwrap_or(1000);
    let length = SECOND * numbers.next().unwrap_or(60);
    rlimit::increase_nofile_limit(u64::MAX)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let both = async {
        crowd::measure(tempfile::tempdir()?.path(), rooms, length).await?;
        neighbours::measure(tempfile::tempdir()?.path(), length).await
    };
    runtime.block_on(async { tokio::time::timeout(2 * length + 120 * SECOND, both).await })?
}

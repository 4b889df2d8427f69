//! Many four-seat rooms of people, each making a move a second.

use crate::{Done, SECOND, Serving, percentiles, seat::Seat};
use felt320::Rng;
use serde_json::json;
use std::{path::Path, time::Duration};
use tokio::{task::JoinSet, time::Instant};

const SEATS: usize = 4;

pub async fn measure(folder: &Path, rooms: u32, length: Duration) -> Done {
    let server = Serving::start(folder)?;
    let times = load(&server.url, rooms, length).await?;
    println!(
        "{rooms} rooms of people, {} moves in {length:?}",
        times.len()
    );
    println!("  until all four seats have a move: {}", percentiles(times));
    println!("  the server's peak memory: {}", server.peak_memory());
    Ok(())
}

async fn catch_up(seats: &mut [Seat]) -> Done {
    for seat in seats {
        seat.wait_for("view").await?;
    }
    Ok(())
}

/// Makes a move, or after a round, has the next one dealt.
async fn make_move(seats: &mut [Seat]) -> Done {
    for seat in seats.iter_mut() {
        if seat.act().await? {
            return Ok(());
        }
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
    let mut seats = vec![Seat::join(&url, None).await?];
    let url = format!("{url}?room={}", seats[0].latest.room);
    while seats.len() < SEATS {
        seats.push(Seat::join(&url, None).await?);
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

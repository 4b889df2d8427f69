//! What rooms of hard bots cost the others: how long an easy bot takes to move beside them, and a
//! stored room to wake.

use crate::{Done, Serving, percentiles, seat::Seat};
use felt320::net::ServeOptions;
use serde_json::json;
use std::{path::Path, time::Duration};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, timeout_at},
};

const HARD_ROOMS: usize = 100;
const EASY_ROOMS: usize = 3;
const STORED_ROOMS: u32 = 20;
const STORED_MOVES: usize = 40;

pub async fn measure(folder: &Path, length: Duration) -> Done {
    let stored = store_rooms(folder).await?;
    let server = Serving::start(folder)?;
    let ends = Instant::now() + length;
    let mut hard = JoinSet::new();
    let mut easy = JoinSet::new();
    for _ in 0..HARD_ROOMS {
        hard.spawn(play_with_bots(server.url.clone(), "hard", ends));
    }
    for _ in 0..EASY_ROOMS {
        easy.spawn(play_with_bots(server.url.clone(), "easy", ends));
    }
    let mut wakes = Vec::new();
    for (code, secret) in stored {
        sleep(length / (STORED_ROOMS + 1)).await;
        let asked = Instant::now();
        let url = format!("{}?room={code}", server.url);
        Seat::join(&url, Some(&secret))
            .await?
            .wait_for("view")
            .await?;
        wakes.push(asked.elapsed());
    }
    let pause = ServeOptions::default().bot_pause;
    println!("beside {HARD_ROOMS} rooms of three hard bots, with a pause of {pause} ms");
    for (bot, rooms) in [("an easy", easy), ("a hard", hard)] {
        let times: Done<Vec<_>> = rooms.join_all().await.into_iter().collect();
        println!("  {bot} bot moves after: {}", percentiles(times?.concat()));
    }
    println!("  a stored room wakes after: {}", percentiles(wakes));
    Ok(())
}

/// Leaves rooms in the middle of a round on the disk, and returns the code and a secret of each.
async fn store_rooms(folder: &Path) -> Done<Vec<(String, String)>> {
    let server = Serving::start(folder)?;
    let mut rooms = Vec::new();
    for _ in 0..STORED_ROOMS {
        let owner = Seat::join(&server.url, None).await?;
        let (code, secret) = (owner.latest.room.clone(), owner.latest.secret.clone());
        let friend = Seat::join(&format!("{}?room={code}", server.url), None).await?;
        let mut seats = [owner, friend];
        start(&mut seats[0], 2, "easy").await?;
        for _ in 0..STORED_MOVES {
            for seat in &mut seats {
                seat.wait_for("view").await?;
            }
            if !(seats[0].act().await? || seats[1].act().await?) {
                break;
            }
        }
        rooms.push((code, secret));
    }
    Ok(rooms)
}

async fn start(owner: &mut Seat, seats: usize, bot: &str) -> Done {
    let plan = json!({"seats": seats, "bot": bot, "target": 10_000, "options": {}});
    owner.send(json!({"type": "plan", "plan": plan})).await?;
    owner.send(json!({"type": "start"})).await
}

/// Plays at once against three bots. Returns the time from each move to a bot's next, where no deal or
/// race came between.
async fn play_with_bots(url: String, bot: &'static str, ends: Instant) -> Done<Vec<Duration>> {
    let mut person = Seat::join(&url, None).await?;
    start(&mut person, 4, bot).await?;
    let (mut last_move, mut times) = (None::<Instant>, Vec::new());
    let mut answered = None;
    while let Ok(heard) = timeout_at(ends, person.wait_for("view")).await {
        heard?;
        let update = &person.latest;
        if update.moved.as_ref().is_some_and(|moved| moved.seat != 0) {
            times.extend(last_move.map(|last| last.elapsed()));
        }
        let is_plain = update.moved.is_some() && update.race.is_none();
        last_move = is_plain.then(Instant::now);
        if answered.replace(update.turn) != Some(update.turn) && !person.act().await? {
            // It counts only at the end of a round.
            person.send(json!({"type": "ready"})).await?;
        }
    }
    Ok(times)
}

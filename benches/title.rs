//! The time and the memory that a title screen takes to open, with few saved matches and with many.
//! Each opening is a process of its own, and the two sizes take turns.

#[allow(dead_code, reason = "it has a main")]
#[path = "../examples/hearts.rs"]
mod hearts;

use felt320::{
    games::uno::{self, LastCard, Level},
    host::Tester,
    rules::{self, Player, Record, built_in_bot},
    store::{Change, FileStore, Saves, SqliteStore, Store},
};
use hearts::Hearts;
use std::{error::Error, io::Read, path::Path, process::Command, rc::Rc, time::Instant};

type Done<T = ()> = Result<T, Box<dyn Error>>;

const COUNTS: [usize; 2] = [20, 2000];
const TURNS: usize = 21;
/// How many rounds each saved match has had.
const ROUNDS: usize = 4;

fn keep_last_card(folder: &Path, count: usize) -> Done {
    let mut game = uno::Match::new(&uno::Setup::new(4, 1)?, 1, Level::Normal).with_target(5000);
    let mut bot = Level::Normal.bot(1);
    for _ in 0..ROUNDS {
        while let Some(seat) = game.round().to_act() {
            game.apply(seat, bot.decide(&game.round().view(seat)))?;
        }
        game.deal_next();
    }
    let mut json = String::new();
    flate2::read::GzDecoder::new(&game.to_replay()[..]).read_to_string(&mut json)?;
    let record = |number: usize| Change::put("last-card/matches", &number.to_string(), &json);
    Ok(SqliteStore::open(folder)?.write(&Vec::from_iter((0..count).map(record)))?)
}

fn keep_hearts(folder: &Path, count: usize) -> Done {
    let setup = rules::Setup::new(4, 1, Default::default()).with_target(5000);
    let mut game = rules::Match::<Hearts>::new(setup)?;
    let mut bot = built_in_bot("random", 1).ok_or("no such bot")?;
    for _ in 0..ROUNDS {
        while let Some(seat) = game.to_act() {
            game.apply(seat, bot.decide(&game.view(Some(seat))))?;
        }
        game.deal_next();
    }
    let players = vec![Player::person(); 4];
    let record = Record::of(&game, &players, game.setup().options.clone()).ok_or("no log")?;
    let json = record.to_json()?;
    let record = |number: usize| Change::put("hearts/matches", &number.to_string(), &json);
    Ok(FileStore::open(folder)?.write(&Vec::from_iter((0..count).map(record)))?)
}

/// Draws a game's title with no window, and prints the process's peak memory in kB.
fn open_title(game: &str, folder: &str) -> Done {
    let offers_continue = if game == "last-card" {
        let game = LastCard::new(1).with_store(Rc::new(SqliteStore::open(folder)?));
        Tester::new(game).find("Continue").is_some()
    } else {
        let saves = Saves::new(Rc::new(FileStore::open(folder)?));
        Tester::new(hearts::game().app(saves, 1))
            .find("Continue")
            .is_some()
    };
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let peak = peak
        .filter(|_| offers_continue)
        .ok_or("the title has no match to continue")?;
    println!("{}", peak.trim_end_matches("kB").trim());
    Ok(())
}

/// The milliseconds and the megabytes of one opening.
fn time_title(game: &str, folder: &Path) -> Done<[f64; 2]> {
    let began = Instant::now();
    let run = Command::new(std::env::current_exe()?)
        .args(["title", game])
        .arg(folder)
        .output()?;
    let milliseconds = began.elapsed().as_secs_f64() * 1000.0;
    let kilobytes: f64 = String::from_utf8(run.stdout)?.trim().parse()?;
    Ok([milliseconds, kilobytes / 1000.0])
}

fn compare(game: &str, keep: fn(&Path, usize) -> Done) -> Done {
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    for (folder, count) in folders.iter().zip(COUNTS) {
        keep(folder.path(), count)?;
    }
    let mut turns = Vec::new();
    for _ in 0..TURNS {
        turns.push([
            time_title(game, folders[0].path())?,
            time_title(game, folders[1].path())?,
        ]);
    }
    for (figure, unit) in ["ms", "MB"].into_iter().enumerate() {
        let [few, many] = [0, 1].map(|size| {
            let mut all: Vec<f64> = turns.iter().map(|turn| turn[size][figure]).collect();
            all.sort_by(f64::total_cmp);
            all[TURNS / 2]
        });
        println!(
            "{game} with {COUNTS:?} matches: {few:.1} and {many:.1} {unit}, a ratio of {:.2}",
            many / few
        );
    }
    Ok(())
}

fn main() -> Done {
    if let [_, command, game, folder] = &Vec::from_iter(std::env::args())[..]
        && command == "title"
    {
        return open_title(game, folder);
    }
    compare("last-card", keep_last_card)?;
    compare("hearts", keep_hearts)
}

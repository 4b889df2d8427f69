//! The longest waits that a player can meet: the editor's frames on a large set, and the hard bot's thought.

use felt320::{
    deck::{Faces, SetReader},
    games::{
        uno::{Level, Round, Setup},
        workshop::Workshop,
    },
    host::Runner,
    input::{InputEvent, Key},
    store::MemoryStore,
};
use std::{
    error::Error,
    rc::Rc,
    time::{Duration, Instant},
};

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    println!(
        "{what}: median {:.1} ms, 99th percentile {:.1} ms, longest {:.1} ms",
        at(50),
        at(99),
        at(100)
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let table = (0..2500).fold("name,kind,cost\n".to_owned(), |csv, n| {
        csv + &format!("Card {n},Kind {},{}\n", n % 3, n % 7)
    });
    let set = SetReader::new().read_table(table.as_bytes())?.into_set()?;
    for size in [(320, 200), (800, 500), (1600, 1000)] {
        let mut runner = Runner::new(
            Workshop::new(Faces::new(&set)?, Rc::new(MemoryStore::new()))
                .with_size(size)
                .editing("A"),
        );
        runner.step(Duration::ZERO);
        let frame = |n: usize| {
            // It scrolls into new cards every fourth frame, and adds one every twentieth.
            let keys = [(4, Key::Right), (20, Key::Enter)]
                .into_iter()
                .filter(|(every, _)| n.is_multiple_of(*every));
            keys.for_each(|(_, key)| runner.push(InputEvent::KeyDown(key)));
            let began = Instant::now();
            runner.step(Duration::from_millis(16));
            began.elapsed()
        };
        report(
            &format!("editor at {size:?}"),
            (0..600).map(frame).collect(),
        );
    }

    let (mut slices, mut decisions) = (Vec::new(), Vec::new());
    for seed in 0..10 {
        let (mut round, mut bot) = (
            Round::deal(&Setup::new(2 + seed as usize % 9, seed)?, 0),
            Level::Hard.bot(seed),
        );
        while let Some(seat) = round.to_act() {
            let first = slices.len();
            let action = loop {
                let began = Instant::now();
                let thought = bot.think(&round.view(seat));
                slices.push(began.elapsed());
                if let Some(action) = thought {
                    break action;
                }
            };
            decisions.extend(
                (slices.len() > first + 1).then(|| slices[first..].iter().sum::<Duration>()),
            );
            round.apply(seat, action)?;
        }
    }
    report("hard bot, a slice", slices);
    report("hard bot, a searched decision", decisions);
    Ok(())
}

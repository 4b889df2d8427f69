//! Prints how many actions a second a script makes beside the Rust example of the same game.
//! Random playouts are from after the deal, on one core, with a script's limits on.

#[allow(dead_code, reason = "it has a main")]
#[path = "../examples/crazy_eights.rs"]
mod crazy_eights;
#[allow(dead_code, reason = "it has a main")]
#[path = "../examples/hearts.rs"]
mod hearts;

use felt320::{
    Rng,
    rules::{Match, Rules, Seat, Setup, Turn},
    script::{Script, Scripted},
};
use std::{
    error::Error,
    time::{Duration, Instant},
};

const TURNS: usize = 9;
const TURN_LENGTH: Duration = Duration::from_millis(300);

type Outcome<T> = Result<T, Box<dyn Error>>;

fn actions_a_second<R: Rules>(game: &Match<R>) -> Outcome<f64> {
    let (mut turn, mut legal) = (Turn::unwatched(Rng::new(1)), Vec::new());
    let (began, mut actions) = (Instant::now(), 0);
    while began.elapsed() < TURN_LENGTH {
        let mut state = game.state().clone();
        while state.outcome().is_none() {
            legal.clear();
            let mut seats = state
                .to_act()
                .into_iter()
                .chain(Seat::all(game.setup().seats));
            let seat = seats.find(|&seat| {
                state.legal(seat, &mut legal);
                !legal.is_empty()
            });
            let action = turn.rng().pick(&legal).ok_or("nobody can act")?.clone();
            state.apply(seat.ok_or("nobody can act")?, action, &mut turn)?;
            actions += 1;
        }
    }
    Ok(f64::from(actions) / began.elapsed().as_secs_f64())
}

fn compare<R: Rules<Options: Default>>(name: &str) -> Outcome<()> {
    let script = Script::built_in(name).ok_or("no such game")?;
    let in_rust = Match::<R>::new(Setup::new(4, 1, R::Options::default()))?;
    let in_lua = Match::<Scripted>::new(Setup::new(4, 1, script.options()))?;
    let mut rates = Vec::new();
    for _ in 0..TURNS {
        rates.push((actions_a_second(&in_rust)?, actions_a_second(&in_lua)?));
    }
    rates.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    let (rust, lua) = rates[TURNS / 2];
    println!(
        "{name}: Rust {rust:.0}, Lua {lua:.0} actions a second, 1/{:.0}",
        rust / lua
    );
    Ok(())
}

fn main() -> Outcome<()> {
    compare::<crazy_eights::Eights>("crazy-eights")?;
    compare::<hearts::Hearts>("hearts")
}

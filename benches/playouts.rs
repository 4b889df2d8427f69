//! Prints how many deals of Hearts a second are played out at random, from after the deal, as the
//! search bot plays them out. `benches/hearts.py` runs it.

#[allow(dead_code, reason = "it has a main")]
#[path = "../examples/hearts.rs"]
mod hearts;

use felt320::{
    Rng,
    rules::{Match, Rules, Setup, Turn},
};
use std::{error::Error, hint::black_box, time::Instant};

const PLAYOUTS: u32 = 50_000;

fn main() -> Result<(), Box<dyn Error>> {
    let variant = serde_json::from_str(r#"{"no_passing": true}"#)?;
    let game = Match::<hearts::Hearts>::new(Setup::new(4, felt320::host::random_seed(), variant))?;
    let mut turn = Turn::unwatched(Rng::new(1));
    let mut legal = Vec::new();
    let began = Instant::now();
    for _ in 0..PLAYOUTS {
        let mut state = game.state().clone();
        while let Some(seat) = state.to_act() {
            legal.clear();
            state.legal(seat, &mut legal);
            let action = legal[turn.rng().below(legal.len())];
            state.apply(seat, action, &mut turn)?;
        }
        black_box(state.outcome());
    }
    println!("{}", f64::from(PLAYOUTS) / began.elapsed().as_secs_f64());
    Ok(())
}

//! Last Card, in a window or, through `felt320 web`, in a browser.

use felt320::{games::uno::LastCard, host, prelude::*};

pub fn game(seed: u64) -> LastCard {
    LastCard::new(seed)
}

fn main() -> Result<(), WindowError> {
    let game = game(host::random_seed());
    let game = match host::open_store("felt320") {
        Ok(store) => game.with_store(store),
        Err(error) => game.with_notice(format!("Nothing will be saved: {error}")),
    };
    Window::new("Last Card").run(game)
}

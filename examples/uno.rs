//! Last Card, with nothing saved.

use felt320::{games::uno::LastCard, host::random_seed, prelude::*};

pub fn game(seed: u64) -> impl App {
    LastCard::new(seed)
}

fn main() -> Result<(), WindowError> {
    Window::new("Last Card").run(game(random_seed()))
}

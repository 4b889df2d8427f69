//! A hand on the table.

use felt320::{prelude::*, standard::PlayingCard};

pub fn game() -> impl App {
    let mut table = Table::<PlayingCard>::new(art::standard());
    let hand = table.add(Zone::hand());
    table.show(hand, &PlayingCard::shuffled(1)[..7]);
    move |frame: &mut Frame| {
        table.update(frame.input, frame.dt, |_| false);
        frame.canvas.draw(art::felt(), (0, 0));
        table.draw(&mut frame.canvas);
        table.pace()
    }
}

fn main() -> Result<(), WindowError> {
    Window::new("Hello").run(game())
}

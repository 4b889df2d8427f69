//! Click the deck to draw. Drag a card to reorder the hand, or onto the pile to discard it.

use felt320::{prelude::*, standard::PlayingCard};

pub fn game(seed: u64) -> impl App {
    let mut table = Table::new(art::standard());
    let deck = table.add(Zone::pile((110, 60)).named("deck").face_down());
    let pile = table.add(Zone::pile((170, 60)));
    let hand = table.add(Zone::hand().reorderable());
    let mut cards = vec![PlayingCard::shuffled(seed), vec![], vec![]];
    cards[hand] = cards[deck].split_off(47);
    table.deal_from(deck);

    move |frame: &mut Frame| {
        match table.update(frame.input, frame.dt, |drop| drop.to != deck) {
            Some(Event::Dropped(drop)) => drop.apply(&mut cards),
            Some(Event::Clicked { zone, card, .. }) if zone == deck => {
                cards[deck].pop();
                cards[hand].push(card);
                frame.play(Sound::draw());
            }
            Some(Event::SlotClicked { zone, .. }) if zone == deck => {
                cards[deck] = cards[pile].drain(..).rev().collect();
            }
            _ => {}
        }
        table.show_all(&cards);
        frame.canvas.draw(art::felt(), (0, 0));
        table.draw(&mut frame.canvas);
        table.pace()
    }
}

fn main() -> Result<(), WindowError> {
    Window::new("Hand").run(game(felt320::host::random_seed()))
}

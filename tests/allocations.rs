//! A steady frame of the table allocates nothing. This needs a test program of its own, since it
//! replaces the allocator.

use felt320::{input::InputEvent, prelude::*, standard::PlayingCard};
use std::time::Duration;

#[test]
fn a_steady_frame_of_the_table_allocates_nothing() {
    let (mut table, mut canvas, mut input) =
        (Table::new(art::standard()), Canvas::default(), Input::new());
    for zone in [
        Zone::hand().reorderable(),
        Zone::pile((9, 9)),
        Zone::fan((160, 90)),
        Zone::cascade((270, 9)),
    ] {
        table.add(zone);
    }
    let deck = PlayingCard::deck();
    let zones = [0..30, 30..40, 40..46, 46..52].map(|range| deck[range].to_vec());
    let mut frames = |count: i32| {
        for i in 0..count {
            input.push(InputEvent::PointerMoved(Point::new(i * 7 % 320, 185)));
            table.update(&input, Duration::from_millis(16), |_| true);
            input.end_frame();
            table.show_all(&zones);
            canvas.draw(art::felt(), (0, 0));
            table.draw(&mut canvas);
        }
    };
    assert!(allocation_counter::measure(|| frames(3)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| frames(200)).count_total, 0);
}

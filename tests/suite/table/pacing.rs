//! A game's calls in any order give the same motion, and its turn always comes.

use felt320::{prelude::*, standard::PlayingCard};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(10);

struct Bench {
    table: Table<PlayingCard>,
    zones: [ZoneId; 2],
    cards: Vec<Vec<PlayingCard>>,
}

impl Bench {
    /// Five cards at rest in `first`, and an empty pile.
    fn new(first: Zone) -> Self {
        let mut table = Table::new(art::standard());
        let zones = [first, Zone::pile((9, 9))].map(|zone| table.add(zone));
        let cards = vec![PlayingCard::deck()[..5].to_vec(), Vec::new()];
        let mut bench = Self {
            table,
            zones,
            cards,
        };
        bench.show();
        bench.milliseconds_to_rest();
        bench
    }

    fn play(&mut self) {
        let card = self.cards[0].pop();
        self.cards[1].extend(card);
    }

    fn show(&mut self) {
        self.table.show_all(&self.cards);
    }

    fn tick(&mut self) {
        self.table.update(&Input::new(), TICK, |_| false);
    }

    fn milliseconds_to_rest(&mut self) -> usize {
        let ticks = (0..).find(|_| {
            self.tick();
            !self.table.is_moving()
        });
        10 * (ticks.unwrap() + 1)
    }
}

#[test]
fn a_game_that_moves_when_the_table_rests_is_never_left_asleep() {
    for (reduced, asks_first) in [(false, false), (false, true), (true, false), (true, true)] {
        let (mut bench, mut canvas) = (Bench::new(Zone::hand()), Canvas::default());
        bench.table.set_reduced_motion(reduced);
        loop {
            let before = bench.table.is_moving();
            bench.tick();
            if !(if asks_first {
                before
            } else {
                bench.table.is_moving()
            }) {
                bench.play();
            }
            bench.show();
            bench.table.draw(&mut canvas);
            if bench.table.pace() == Pace::Idle {
                break;
            }
        }
        assert_eq!(bench.cards[0], [], "{reduced} {asks_first}");
    }
}

#[test]
fn a_pause_and_a_riffle_follow_the_move_whether_asked_for_before_or_after_it_is_shown() {
    let length = |ask: fn(&mut Bench), early: bool| {
        let mut bench = Bench::new(Zone::hand());
        bench.play();
        if early {
            ask(&mut bench);
        }
        bench.show();
        if !early {
            ask(&mut bench);
        }
        bench.milliseconds_to_rest()
    };
    let flight = length(|_| {}, true);
    for early in [true, false] {
        assert_eq!(
            length(|bench| bench.table.hold(30 * TICK), early),
            flight + 300
        );
        assert_eq!(
            length(|bench| bench.table.riffle(bench.zones[1]), early),
            flight + 260
        );
    }
}

#[test]
fn a_deal_takes_the_hands_shown_after_it_one_by_one_from_any_zone() {
    let mut bench = Bench::new(Zone::grid(Rect::new(60, 9, 250, 60)));
    bench.show();
    bench.table.deal_from(bench.zones[0]);
    bench.table.draw(&mut Canvas::default());
    bench.cards[1] = PlayingCard::deck()[20..24].to_vec();
    bench.show();
    // Four cards leave 75 ms apart, and the last flies for 380.
    assert_eq!(bench.milliseconds_to_rest(), 610);
}

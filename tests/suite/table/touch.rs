//! Fingers on the table and on widgets.

use felt320::{
    host::Tester,
    input::{Button::*, Device, InputEvent::*},
    prelude::*,
    standard::PlayingCard,
    table::Touch,
    ui::ListState,
};

/// A millimetre in canvas pixels, rounded up, where the picture is 340 CSS pixels tall.
pub const STRAY: i32 = 4;

struct Hand {
    table: Table<PlayingCard>,
    zone: ZoneId,
    clicked: Vec<usize>,
    inspected: usize,
}

impl App for Hand {
    fn frame(&mut self, frame: &mut Frame) -> Pace {
        match self.table.update(frame.input, frame.dt, |_| false) {
            Some(Event::Clicked { index, .. }) => self.clicked.push(index),
            Some(Event::Inspected { .. }) => self.inspected += 1,
            _ => {}
        }
        self.table.draw(&mut frame.canvas);
        self.table.pace()
    }
}

fn zone_of(zone: Zone, count: usize, touch: Touch) -> Tester<Hand> {
    let mut table = Table::new(art::standard());
    table.set_touch(touch);
    let zone = table.add(zone);
    table.show(zone, &PlayingCard::deck()[..count]);
    Tester::new(Hand {
        table,
        zone,
        clicked: Vec::new(),
        inspected: 0,
    })
}

fn hand(count: usize) -> Tester<Hand> {
    zone_of(Zone::hand().card_size(Size::CARD), count, Touch::LIFT)
}

/// The middle of what shows of card `index` of `count`.
pub fn strip(count: usize, index: usize) -> Point {
    let spread = Spread::default().measure(count);
    spread.position(index) + (spread.gap / 2, 14)
}

fn lifted(screen: &Tester<Hand>) -> Option<usize> {
    let card = screen.app().table.lifted()?;
    PlayingCard::deck().iter().position(|other| other == card)
}

#[test]
fn without_opting_in_one_tap_clicks_even_if_it_rolls() {
    let mut screen = zone_of(Zone::hand(), 7, Touch::default());
    screen
        .tap_at(strip(7, 2))
        .swipe(strip(7, 4), strip(7, 4) + (5, -5));
    assert_eq!(screen.app().clicked, [2, 4]);
}

#[test]
fn a_tap_lifts_a_card_clear_of_the_finger_and_another_plays_it() {
    for second in [strip(20, 9), strip(20, 9) + (15, -32)] {
        let mut screen = hand(20);
        screen.tap_at(strip(20, 9)).settle();
        let table = &screen.app().table;
        assert_eq!(table.place_of(table.lifted().unwrap()).unwrap().rect.y, 142);
        assert!(screen.app().clicked.is_empty());
        assert_eq!(screen.tap_at(second).app().clicked, [9]);
    }
    assert_eq!(
        lifted(hand(20).tap_at(strip(20, 9)).tap_at((160, 40))),
        None
    );
}

#[test]
fn with_twenty_cards_taps_that_stray_never_play_a_wrong_one() {
    let mut played = 0;
    for index in 0..20 {
        // Up to nearly twice the stray, where the first tap lifts a neighbour.
        for first in -7..=7 {
            for second in -7..=7 {
                let mut screen = hand(20);
                screen.tap_at(strip(20, index) + (first, second));
                screen.tap_at(strip(20, index) + (second, first));
                let clicked = &screen.app().clicked;
                assert!(
                    clicked.iter().all(|&card| card == index),
                    "{index} {first} {second}"
                );
                if first.abs() < STRAY && second.abs() < STRAY {
                    assert_eq!(clicked, &[index]);
                }
                played += clicked.len();
            }
        }
    }
    assert!(played >= 20 * 49);
}

#[test]
fn a_slide_lifts_the_card_where_it_ends_and_only_a_steep_pull_plays() {
    let mut screen = hand(20);
    assert_eq!(lifted(screen.swipe(strip(20, 2), strip(20, 15))), Some(15));
    for slant in [(90, -40), (-60, -60), (50, -80)] {
        screen.swipe(strip(20, 9), strip(20, 9) + slant).settle();
    }
    screen
        .tap_at((160, 40))
        .settle()
        .swipe(strip(20, 5), strip(20, 5) + (0, -13))
        .settle();
    assert!(screen.app().clicked.is_empty());
    screen.swipe(strip(20, 7), strip(20, 7) + (12, -40));
    assert_eq!(screen.app().clicked, [7]);
}

#[test]
fn a_swipe_scrolls_a_long_hand_and_a_grid() {
    let mut screen = hand(30);
    screen.swipe(strip(20, 15), strip(20, 10));
    let Hand {
        table,
        zone,
        clicked,
        ..
    } = screen.app();
    assert_eq!((table.scroll_of(*zone), clicked.len()), (5, 0));
    assert_eq!(lifted(&screen), Some(15));

    let mut screen = zone_of(Zone::grid(Rect::new(0, 0, 290, 190)), 52, Touch::LIFT);
    screen.swipe((60, 150), (70, 20));
    let Hand {
        table,
        zone,
        clicked,
        ..
    } = screen.app();
    assert_eq!((table.scroll_of(*zone), clicked.len()), (2, 0));
}

#[test]
fn a_long_touch_is_a_tap_where_there_is_nothing_to_inspect() {
    let after_long_touch = |touch| {
        let mut screen = zone_of(Zone::hand(), 7, touch);
        screen.send([
            Using(Device::Finger),
            PointerMoved(strip(7, 3)),
            Pressed(Primary),
        ]);
        screen.send([
            Pressed(Secondary),
            Released(Secondary),
            Released(Primary),
            PointerLeft,
        ]);
        (screen.app().clicked.len(), screen.app().inspected)
    };
    assert_eq!(after_long_touch(Touch::TAP), (0, 1));
    assert_eq!(after_long_touch(Touch::TAP.without_inspecting()), (1, 0));
}

#[test]
fn a_finger_may_miss_or_roll_off_a_button_and_swipes_a_list() {
    let mut ui = Ui::new();
    let mut list = ListState::default();
    let mut presses = 0;
    let mut screen = Tester::new(move |frame: &mut Frame| {
        let canvas = &mut frame.canvas;
        ui.begin(frame.input, frame.dt);
        presses += i32::from(ui.button(canvas, Rect::new(20, 20, 60, 13), "Go"));
        ui.list(
            canvas,
            Rect::new(100, 20, 90, 70),
            &mut list,
            50,
            |canvas, i, rect| {
                canvas.text_in(&format!("row {i}"), rect, Style::body());
            },
        );
        canvas.text(
            &format!("{presses} presses, at {}", list.selected()),
            (4, 150),
            Style::body(),
        );
        ui.end(canvas);
        ui.pace()
    });
    screen
        .tap_at((50, 35))
        .swipe((50, 30), (52, 36))
        .tap_at((50, 40))
        .click_at((50, 35));
    screen.swipe((130, 85), (135, 25));
    assert!(screen.sees("2 presses, at 0"));
    assert!(screen.find("row 0").is_none() && screen.find("row 8").is_some());
}

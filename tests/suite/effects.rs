//! Effects, at each speed and with reduced motion.

use felt320::{
    app::{Preferences, Speed},
    effects::Clock,
    game_prelude::*,
    host::Tester,
};
use std::time::Duration;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn preferring(speed: Speed, reduced_motion: bool) -> Preferences {
    let mut preferences = Preferences::default();
    preferences.speed = speed;
    preferences.reduced_motion = reduced_motion;
    preferences
}

fn felt(frame: &mut Frame, _stage: &mut Stage) {
    frame.canvas.draw(art::felt(), (0, 0));
}

#[test]
fn every_ease_goes_from_nothing_to_all_without_a_jump() {
    use Ease::*;
    for ease in [Linear, In, Out, InOut, Overshoot, Bounce] {
        assert!(ease.at(0.0).abs() < 1e-6 && ease.at(1.0) == 1.0, "{ease:?}");
        for step in 0..1000 {
            let [from, to] = [step, step + 1].map(|step| ease.at(step as f32 / 1000.0));
            assert!((to - from).abs() < 0.01, "{ease:?} at {step}");
        }
    }
}

#[test]
fn a_tween_turns_from_where_it_is_and_follows_the_speed() {
    let mut clock = Clock::new();
    let mut x = Tween::new(0, ms(1000)).eased(Ease::Linear);
    x.follow(100, &clock);
    clock.advance(ms(500));
    assert_eq!(x.follow(0, &clock), 50);
    clock.set_speed(2.0);
    clock.advance(ms(250));
    assert_eq!((x.follow(0, &clock), clock.pace()), (25, Pace::Busy));
    clock.advance(ms(250));
    assert_eq!((x.follow(0, &clock), clock.pace()), (0, Pace::Idle));
    clock.set_reduced_motion(true);
    assert_eq!(x.follow(70, &clock), 70);
}

#[test]
fn a_count_up_only_rises_and_ends_exactly() {
    let mut clock = Clock::new();
    let mut count = CountUp::new(0);
    let mut shown = Vec::new();
    for _ in 0..60 {
        shown.push(count.follow(9_007_199_254_740_993_i64, &clock));
        clock.advance(ms(16));
    }
    assert!(shown.is_sorted() && shown[0] == 0 && shown[10] > 0);
    assert_eq!(shown[59], 9_007_199_254_740_993);
}

#[test]
fn effects_show_then_leave_the_picture_as_it_was_and_the_game_asleep() {
    type Start = fn(&mut Stage);
    let starts: [(Start, bool); 3] = [
        (
            |stage| stage.effects.float("+5", (99, 99), Color::GOLD),
            true,
        ),
        (|stage| stage.effects.burst(Burst::sparks((99, 99))), false),
        (|stage| stage.effects.shake(5), false),
    ];
    for (start, shows_when_reduced) in starts {
        for reduced in [false, true] {
            let preferences = preferring(Speed::Normal, reduced);
            let mut game = Tester::new(Scenes::new((), felt).with_preferences(preferences));
            start(game.settle().app_mut().stage_mut());
            let shows = game.advance(ms(100)).snapshot() != *art::felt();
            assert_eq!(shows, !reduced || shows_when_reduced);
            assert!(game.advance(ms(1100)).snapshot() == *art::felt());
            assert_eq!(game.pace(), Pace::Idle);
        }
    }
}

#[test]
fn a_transition_takes_its_time_at_the_players_speed() {
    let black = |frame: &mut Frame, _: &mut Stage| frame.canvas.clear(Color::INK);
    for transition in [Transition::Dissolve, Transition::Fade, Transition::Wipe] {
        for (speed, reduced, is_over) in [
            (Speed::Normal, false, false),
            (Speed::VeryFast, false, true),
            (Speed::Normal, true, true),
        ] {
            let scenes = Scenes::new((), black).with_transition(transition);
            let mut game = Tester::new(scenes.with_preferences(preferring(speed, reduced)));
            game.settle().app_mut().stage_mut().push(felt);
            game.send([]).advance(transition.length() / 2);
            assert_eq!(game.snapshot() == *art::felt(), is_over, "{transition:?}");
            assert!(game.settle().snapshot() == *art::felt());
        }
    }
}

struct Shelf {
    table: Table<PlayingCard>,
    cards: Vec<PlayingCard>,
}

impl Scene for Shelf {
    fn update(&mut self, frame: &mut Frame, _stage: &mut Stage) {
        frame.update_table(&mut self.table, |_| false);
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage) {
        frame.canvas.draw(art::felt(), (0, 0));
        if stage
            .ui
            .button(&mut frame.canvas, Rect::new(0, 0, 40, 13), "Pop")
        {
            self.table.pop(&self.cards[0]);
        }
        frame.draw_table(&mut self.table);
        let text = |card: &PlayingCard| (card.rank == 2).then_some("Deuces are wild");
        stage.ui.card_tooltip(&frame.canvas, &self.table, text);
        let corner = Rect::new(300, 0, 20, 20);
        stage.ui.tooltip_over(&frame.canvas, corner, "A corner");
    }
}

const SHELF: Rect = Rect::new(40, 70, 240, 55);

fn shelf(count: usize) -> Tester<Scenes> {
    let mut table = Table::new(art::standard());
    let row = table.add(Zone::row(SHELF).selectable(5));
    let cards = PlayingCard::deck()[..count].to_vec();
    table.show(row, &cards);
    let mut game = Tester::new(Scenes::new((), Shelf { table, cards }));
    game.settle();
    game
}

fn places(game: &Tester<Scenes>) -> Vec<Rect> {
    let Shelf { table, cards } = game.app().find().unwrap();
    let place = |card| table.place_of(card).unwrap().rect;
    cards.iter().map(place).collect()
}

#[test]
fn a_row_is_centred_within_its_rectangle_and_whole_while_it_fits() {
    for count in 1..=20 {
        let places = places(&shelf(count));
        let all = places[0].union(places[count - 1]);
        assert_eq!(all.intersection(SHELF), all);
        assert!((all.center().x - SHELF.center().x).abs() <= 1);
        let is_whole = places.windows(2).all(|pair| pair[0].right() <= pair[1].x);
        assert_eq!(is_whole, count * 41 <= 240);
    }
}

#[test]
fn a_selected_card_stands_clear_of_a_hovered_one() {
    let mut game = shelf(3);
    game.click("clubs-ace").hover("clubs-3").settle();
    let places = places(&game);
    assert!(places[2].y < places[1].y);
    assert!(places[0].y <= places[2].y - 4, "{places:?}");
}

#[test]
fn a_card_pops_and_comes_to_rest() {
    let mut game = shelf(3);
    let before = game.snapshot().cropped(SHELF);
    assert!(game.click("Pop").advance(ms(100)).snapshot().cropped(SHELF) != before);
    assert!(game.settle().snapshot().cropped(SHELF) == before);
}

#[test]
fn cards_and_rectangles_have_tooltips() {
    let mut game = shelf(3);
    assert!(game.hover("clubs-2").settle().sees("Deuces are wild"));
    assert!(!game.hover("clubs-3").settle().sees("Deuces are wild"));
    assert!(game.move_to((310, 10)).settle().sees("A corner"));
}

#[test]
fn dealing_into_a_hand_leaves_other_zones_alone() {
    let mut table = Table::<PlayingCard>::new(art::standard());
    let [pile, row, hand] =
        [Zone::pile((0, 0)), Zone::row(SHELF), Zone::hand()].map(|zone| table.add(zone));
    let deck = PlayingCard::deck();
    table.show(row, &deck[..1]);
    table.show(hand, &deck[1..5]);
    table.skip();
    let before = [0, 4].map(|i| table.place_of(&deck[i]));
    table.deal_into(pile, &[hand]);
    table.show(row, &deck[..1]);
    table.show(hand, &deck[1..5]);
    table.update(&Input::new(), ms(16), |_| false);
    assert_eq!(table.place_of(&deck[0]), before[0]);
    assert_ne!(table.place_of(&deck[4]), before[1]);
}

/// A scene with a card to carry, a pause on Escape, and a hold that starts on H.
struct Turns(Table<PlayingCard>);

impl Scene<u32> for Turns {
    fn update(&mut self, frame: &mut Frame, stage: &mut Stage<u32>) {
        if let Some(Event::Clicked { .. }) = frame.update_table(&mut self.0, |_| true) {
            stage.state += 1;
        }
        if frame.input.key_pressed(Key::Char('h')) {
            self.0.hold(ms(1000));
        }
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<u32>) {
        frame.draw_table(&mut self.0);
        let pause = Label::new("Pause").shortcut(Key::Escape);
        if stage
            .ui
            .button(&mut frame.canvas, Rect::new(0, 0, 40, 13), pause)
        {
            stage.push(Options::new());
        }
    }
}

fn turns() -> Turns {
    let mut table = Table::new(art::standard());
    let row = table.add(Zone::row(SHELF));
    table.show(row, &PlayingCard::deck()[..3]);
    Turns(table)
}

#[test]
fn escape_puts_a_carried_card_back_before_it_presses_a_button() {
    let mut game = Tester::new(Scenes::new(0, turns()));
    game.settle().press(Key::Right).press(Key::Space);
    assert!(game.app().find::<Turns>().unwrap().0.carried().is_some());
    assert!(!game.press(Key::Escape).sees("Options"));
    assert!(game.press(Key::Escape).sees("Options"));
}

#[test]
fn a_hold_waits_under_an_overlay_while_the_game_sleeps() {
    let mut game = Tester::new(Scenes::new(0, turns()));
    let is_held = |game: &Tester<Scenes<u32>>| game.app().find::<Turns>().unwrap().0.is_moving();
    game.settle()
        .press(Key::Char('h'))
        .advance(ms(200))
        .click("Pause");
    assert_eq!(game.advance(ms(3000)).pace(), Pace::Idle);
    assert!(is_held(game.click("Back").advance(ms(700))));
    assert!(!is_held(game.advance(ms(200))));
}

#[test]
fn the_cards_of_a_scene_that_comes_unasked_take_no_click_at_first() {
    let mut game = Tester::new(Scenes::new(0, |_: &mut Frame, _: &mut Stage<u32>| {}));
    game.in_real_time().click_at((0, 199)).advance(ms(2000));
    game.app_mut().stage_mut().push(turns());
    game.advance(ms(40)).click("clubs-2");
    assert_eq!(game.app().stage().state, 0);
    game.advance(ms(600)).click("clubs-2");
    assert_eq!(game.app().stage().state, 1);
}

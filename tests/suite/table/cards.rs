use felt320::{
    host::Tester,
    input::{Button::*, InputEvent, InputEvent::*},
    layout::{Edge, Overflow, Spread},
    prelude::*,
    standard::PlayingCard,
};
use std::time::Duration;

/// A hand, a pile that takes red cards, and whatever other zones a test adds.
pub struct Game {
    pub table: Table<PlayingCard>,
    pub zones: Vec<ZoneId>,
    pub cards: Vec<Vec<PlayingCard>>,
    pub events: Vec<Event<PlayingCard>>,
}

const PILE: Point = Point::new(160, 80);

impl App for Game {
    fn frame(&mut self, frame: &mut Frame) -> Pace {
        let pile = self.zones[1];
        self.table.show_all(&self.cards);
        if let Some(event) = self.table.update(frame.input, frame.dt, |drop| {
            drop.to != pile || drop.card.suit.is_red()
        }) {
            if let Event::Dropped(drop) = &event {
                drop.apply(&mut self.cards);
            }
            self.events.push(event);
        }
        self.table.show_all(&self.cards);
        frame.canvas.clear(Color::INK);
        self.table.draw(&mut frame.canvas);
        self.table.pace()
    }
}

/// Clubs and diamonds in turn: `clubs-ace`, `diamonds-ace`, `clubs-2` and so on.
pub fn card(i: usize) -> PlayingCard {
    let mut card = PlayingCard::deck()[i % 2 * 13 + i / 2 % 13];
    card.pack = (i / 26) as u8;
    card
}

pub fn game_with(hand: Zone, count: usize, more: Vec<Zone>) -> Tester<Game> {
    let mut table = Table::new(art::standard());
    let zones: Vec<_> = [hand, Zone::pile(PILE - (20, 27))]
        .into_iter()
        .chain(more)
        .map(|zone| table.add(zone))
        .collect();
    let mut cards = vec![Vec::new(); zones.len()];
    cards[0] = (0..count).map(card).collect();
    Tester::new(Game {
        table,
        zones,
        cards,
        events: Vec::new(),
    })
}

fn game(count: usize) -> Tester<Game> {
    game_with(Zone::hand().reorderable(), count, Vec::new())
}

pub fn rect(game: &Tester<Game>, i: usize) -> Rect {
    game.app().table.place_of(&card(i)).unwrap().rect
}

fn hovered(game: &Tester<Game>) -> Option<PlayingCard> {
    game.app().table.hovered().map(|(card, _)| *card)
}

fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

#[test]
fn after_a_reorder_each_card_is_picked_where_it_is_drawn() {
    let mut game = game(5);
    game.hover("clubs-ace").settle().app_mut().cards[0].reverse();
    assert_eq!(hovered(game.settle()), Some(card(4)));
    for i in 0..5 {
        let at = rect(&game, i).corner() + (3, 20);
        assert_eq!(hovered(game.move_to(at).settle()), Some(card(i)));
    }
}

#[test]
fn hover_holds_steady_at_every_pixel() {
    for zone in [
        Zone::hand(),
        Zone::fan((160, 140)),
        Zone::fan((160, 140)).pop_out(),
        Zone::grid(Rect::new(100, 130, 130, 60)),
    ] {
        let mut game = game_with(zone, 3, Vec::new());
        for at in Rect::new(110, 95, 104, 105).points() {
            let first = hovered(game.move_to(at));
            assert!(
                (0..4).all(|_| hovered(game.advance(ms(20))) == first),
                "{at:?}"
            );
        }
    }
}

#[test]
fn the_card_under_the_pointer_lifts_and_then_the_table_rests() {
    let mut game = game(3);
    game.hover("diamonds-ace").settle();
    assert_eq!([0, 1, 2].map(|i| rect(&game, i).y), [172, 158, 172]);
    assert_eq!(rect(game.send([PointerLeft]).settle(), 1).y, 172);
}

#[test]
fn clicks_within_one_frame_all_arrive() {
    let (mut table, mut input) = (Table::<PlayingCard>::new(art::standard()), Input::new());
    let hand = table.add(Zone::hand());
    table.show(hand, [card(0)]);
    input.push(PointerMoved(Point::new(160, 190)));
    (0..3).for_each(|_| {
        [Pressed(Primary), Released(Primary)]
            .into_iter()
            .for_each(|event| input.push(event))
    });
    let mut clicks = 0;
    for _ in 0..5 {
        clicks += table.update(&input, ms(1), |_| true).iter().count();
        input.end_frame();
    }
    assert_eq!(clicks, 3);
}

#[test]
fn a_move_undone_in_mid_flight_turns_back_without_a_jump() {
    let mut game = game(3);
    let (home, before) = (rect(&game, 1), game.app().cards.clone());
    game.app_mut().cards = vec![vec![card(0), card(2)], vec![card(1)]];
    let midway = rect(game.advance(ms(60)), 1);
    game.app_mut().cards = before;
    assert!(rect(game.send([]), 1) == midway && midway != home);
    assert_eq!(rect(game.settle(), 1), home);
}

#[test]
fn a_refused_drop_changes_nothing_and_goes_to_todays_home() {
    let mut game = game(3);
    game.hover("clubs-ace")
        .send([Pressed(Primary)])
        .move_to(PILE);
    game.app_mut().cards[0].push(card(3));
    game.send([])
        .send([Released(Primary), PointerLeft])
        .settle();
    assert!(matches!(game.app().events[..], [Event::Refused(_)]) && game.app().cards[1].is_empty());
    assert_eq!(rect(&game, 0).x, (320 - 41 - 3 * 20) / 2);
    assert_eq!(
        game.app().table.describe(&game.app().events[0]),
        "The pile does not take clubs ace"
    );
}

#[test]
fn a_reorder_reaches_every_place_from_every_place() {
    for (from, to) in (0..5).flat_map(|from| (0..5).map(move |to| (from, to))) {
        let mut game = game(5);
        let [start, end] = [from, to].map(|i| rect(&game, i).corner() + (5, 10));
        game.drag_at(start, end);
        assert_eq!(game.app().cards[0][to], card(from));
    }
}

#[test]
fn a_card_from_elsewhere_can_go_in_any_of_the_gaps() {
    for gap in 0..=3 {
        let mut game = game(3);
        game.app_mut().cards[1].push(card(9));
        game.settle()
            .drag_at(PILE, (109 + 20 * gap as i32 + 20, 195));
        assert_eq!(game.app().cards[0][gap], card(9));
    }
}

#[test]
fn a_slow_click_stays_a_click_and_a_drag_always_ends() {
    let mut game = game(3);
    let at = game.find("diamonds-ace").unwrap();
    game.move_to(at)
        .send([Pressed(Primary)])
        .advance(ms(3000))
        .move_to(at + (2, 1))
        .send([Released(Primary)]);
    assert!(matches!(
        game.app().events[..],
        [Event::Clicked { index: 1, .. }]
    ));
    for end in [
        Released(Primary),
        FocusLost,
        KeyDown(Key::Escape),
        Pressed(Secondary),
    ] {
        game.settle()
            .hover("diamonds-ace")
            .send([Pressed(Primary)])
            .move_to((-500, 900))
            .send([PointerLeft]);
        assert_eq!(game.app().table.carried(), Some(&card(1)));
        assert_eq!(game.send([end]).app().table.carried(), None);
    }
}

#[test]
fn the_highlight_shows_exactly_when_the_drop_would_be_taken() {
    for (name, x) in ["clubs-ace", "diamonds-ace"]
        .into_iter()
        .flat_map(|name| (60..260).step_by(9).map(move |x| (name, x)))
    {
        let mut game = game(3);
        let picture = game
            .hover(name)
            .send([Pressed(Primary)])
            .move_to((x, 70))
            .snapshot();
        let lit = Rect::new(138, 51, 45, 3)
            .points()
            .any(|at| picture.get(at) == Color::GOLD);
        assert_eq!(
            lit,
            game.send([Released(Primary)]).app().cards[1].len() == 1,
            "{name} at {x}"
        );
    }
}

#[test]
fn motion_is_the_same_at_any_frame_rate_and_follows_the_speed() {
    let after = |speed: f32, steps: &[u64]| {
        let mut game = game(6);
        let Game { table, zones, .. } = game.app_mut();
        table.set_speed(speed);
        table.deal_from(zones[1]);
        for &step in steps {
            game.advance(ms(step));
        }
        game.snapshot()
    };
    assert_eq!(after(1.0, &[1; 300]), after(1.0, &[7, 293]));
    assert_eq!(after(2.0, &[150]), after(1.0, &[300]));
    assert_ne!(after(1.0, &[300]), after(1.0, &[320]));
}

#[test]
fn cards_are_dealt_one_by_one_unless_skipped_or_motion_is_reduced() {
    let dealing = |reduced| {
        let mut game = game(6);
        let Game { table, zones, .. } = game.app_mut();
        table.set_reduced_motion(reduced);
        table.deal_from(zones[1]);
        game.advance(ms(150));
        game
    };
    let on_pile = |game: &Tester<Game>| (0..6).filter(|&i| rect(game, i).center() == PILE).count();
    let (mut dealt, at_rest) = (dealing(false), game(6).snapshot());
    assert_eq!(on_pile(&dealt), 4);
    dealt.app_mut().table.skip();
    assert!(dealt.snapshot() == at_rest && dealing(true).snapshot() == at_rest);
}

#[test]
fn the_keyboard_clicks_reorders_and_drops() {
    let mut game = game(4);
    let mut keys = |keys: &[Key]| {
        keys.iter()
            .fold(&mut game, |game, &key| game.press(key))
            .app()
            .cards
            .clone()
    };
    assert_eq!(
        keys(&[Key::Right, Key::Space, Key::Right, Key::Right, Key::Enter])[0],
        [1, 2, 0, 3].map(card)
    );
    assert_eq!(keys(&[Key::Home, Key::Space, Key::Up, Key::Escape])[1], []);
    assert_eq!(keys(&[Key::Space, Key::Up, Key::Space])[1], [card(1)]);
    keys(&[Key::Up, Key::Enter]);
    assert_eq!(
        game.app().table.describe(game.app().events.last().unwrap()),
        "Chose diamonds ace in the pile"
    );
}

#[test]
fn a_long_hand_is_reached_by_keys_wheel_and_arrows() {
    let mut by_keys = game(60);
    assert!((0..60).all(|i| hovered(by_keys.press(Key::Right)) == Some(card(i))));
    let shows_last = |game: &mut Tester<Game>| {
        !game
            .settle()
            .app()
            .table
            .place_of(&card(59))
            .unwrap()
            .hidden
    };
    assert!(
        shows_last(&mut by_keys)
            && !shows_last(&mut game(60))
            && shows_last(game(60).send([Wheel(40)]))
    );
    let mut by_arrows = game(60);
    for hidden in ["40", "30", "20", "10"] {
        by_arrows.settle().click(hidden);
    }
    assert!(shows_last(&mut by_arrows));
}

#[test]
fn a_monkey_loses_doubles_and_strands_no_card() {
    let rows = Spread::default().along(Edge::Top).overflow(Overflow::Rows);
    let more = vec![
        Zone::cascade((4, 40)),
        Zone::fan((250, 110)).pop_out().reorderable().selectable(2),
        Zone::grid(Rect::new(50, 40, 86, 60)).reorderable(),
        Zone::new(rows).face_down(),
    ];
    let (mut game, mut rng) = (game_with(Zone::hand().reorderable(), 52, more), Rng::new(1));
    for step in 1..=100_000 * crate::effort() {
        game.monkey(&mut rng);
        if rng.chance(2) {
            // The game moves cards too, even those in the player's grip.
            let (cards, from, to) = (&mut game.app_mut().cards, rng.below(6), rng.below(6));
            let at = rng.below(cards[from].len() * 2);
            let at = at.min(cards[from].len());
            let run = cards[from].split_off(at);
            cards[to].extend(run);
        }
        if step % 500 == 0 {
            let events: [InputEvent; 2] = [FocusLost, PointerLeft];
            game.send(events).settle().snapshot();
            let Game {
                table,
                zones,
                cards,
                ..
            } = game.app();
            assert!(
                zones.iter().all(|&zone| table.cards(zone).eq(&cards[zone]))
                    && table.carried().is_none()
            );
            let mut keys: Vec<u64> = cards.concat().iter().map(Card::key).collect();
            keys.sort();
            keys.dedup();
            assert_eq!((keys.len(), cards.concat().len()), (52, 52));
            assert!(
                cards[0]
                    .iter()
                    .all(|card| (158..=172).contains(&table.place_of(card).unwrap().rect.y))
            );
        }
    }
    assert!(
        game.app()
            .events
            .iter()
            .filter(|event| matches!(event, Event::Dropped(_)))
            .count()
            > 500
    );
}

#[test]
fn a_deal_waits_for_the_cards_to_be_shown() {
    let mut table = Table::<PlayingCard>::new(art::standard());
    let [pile, hand] = [Zone::pile((0, 0)), Zone::hand()].map(|zone| table.add(zone));
    table.deal_from(pile);
    table.update(&Input::new(), ms(16), |_| true);
    table.show(hand, [card(0)]);
    table.update(&Input::new(), ms(0), |_| true);
    assert_eq!(table.place_of(&card(0)).unwrap().rect.corner(), Point::ZERO);
}

#[test]
fn brushing_a_zone_does_not_outweigh_pointing_at_one_that_refuses() {
    let dropped_beside = |x| {
        let mut game = game_with(Zone::hand(), 1, vec![Zone::pile((x, 53))]);
        game.drag_at((160, 195), PILE).app().cards[2].len()
    };
    assert_eq!([178, 165].map(dropped_beside), [0, 1]);
}

#[test]
fn arrows_carry_a_card_the_way_that_they_point_and_never_off_the_canvas() {
    for (key, zone) in [(Key::Left, 2), (Key::Right, 3), (Key::Up, 4)] {
        let piles = [(10, 140), (260, 140), (140, 10), (140, -90)];
        let mut game = game_with(Zone::hand(), 1, piles.map(Zone::pile).into());
        game.press(Key::Home).press(Key::Space).press(key);
        if key == Key::Up {
            game.press(Key::PageDown).press(Key::PageUp);
        }
        assert_eq!(game.press(Key::Space).app().cards[zone], [card(0)]);
    }
    let mut game = game_with(Zone::hand(), 1, vec![Zone::pile((140, -90))]);
    game.app_mut().cards[2].push(card(1));
    for key in [Key::Up, Key::Up, Key::Up, Key::PageDown, Key::PageDown] {
        assert_ne!(hovered(game.press(key)), Some(card(1)));
    }
}

#[test]
fn changing_a_zone_leaves_a_drag_alone() {
    let mut game = game(3);
    game.hover("diamonds-ace")
        .send([Pressed(Primary)])
        .move_to(PILE);
    let Game { table, zones, .. } = game.app_mut();
    table.set_zone(zones[1], Zone::pile(PILE - (20, 20)));
    assert_eq!(game.send([Released(Primary)]).app().cards[1], [card(1)]);
}

use felt320::{
    app::Request,
    games::uno::{
        self, Action, Event, Face, HouseRule, LastCard, Level, Match, Phase, Rules, Setup, Suit,
    },
    host::Tester,
    prelude::{Card as _, Key, Pace, Rng},
    rules::Seat,
    store::{MemoryStore, Store},
};
use std::{rc::Rc, time::Duration};

pub const ME: Seat = Seat(0);
pub type Screen = Tester<LastCard>;

pub fn game(screen: &Screen) -> &Match {
    screen.app().game().unwrap()
}

pub fn open(game: Match) -> Screen {
    let mut screen = Tester::new(LastCard::playing(game));
    screen.settle();
    screen
}

/// A two-player match, played by bots until it is as `wanted`, with seat 0 to act.
pub fn situation(rules: Rules, wanted: impl Fn(&uno::Round) -> bool) -> Match {
    for seed in 0.. {
        let (mut game, mut bot) = (
            Match::new(
                &Setup::new(2, seed).unwrap().with_rules(rules),
                1,
                Level::Normal,
            ),
            Level::Easy.bot(seed),
        );
        while let Some(seat) = game.round().to_act() {
            if seat == ME && wanted(game.round()) {
                return game;
            }
            game.apply(seat, bot.decide(&game.round().view(seat)))
                .unwrap();
        }
    }
    unreachable!()
}

/// A two-player match in which both draw and keep until it is as `wanted`, on seat 0's turn.
pub fn hoarding(wanted: impl Fn(&uno::Round) -> bool) -> Match {
    let mut game = Match::new(&Setup::new(2, 4).unwrap(), 1, Level::Normal);
    for _ in 0..400 {
        if game.round().phase() == Phase::Turn(ME) && wanted(game.round()) {
            return game;
        }
        let seat = game.round().to_act().unwrap();
        let idle = [
            Action::Draw,
            Action::Keep,
            Action::Name { color: Suit::Red },
        ];
        let action = idle
            .into_iter()
            .find(|&action| game.round().check(seat, action).is_ok());
        game.apply(seat, action.unwrap()).unwrap();
    }
    panic!("it never came to that");
}

pub fn holds(round: &uno::Round, face: Face) -> bool {
    round.phase() == Phase::Turn(ME) && round.hand(ME).iter().any(|card| card.face == face)
}

/// Makes one move, knowing only what a person would: by clicks alone, or by keys alone.
fn take_a_turn(screen: &mut Screen, by_keys: bool) {
    let in_popup = ["Next round", "Show my cards", "OK", "red", "Fox", "Mouse"]
        .into_iter()
        .find(|name| match *name {
            "red" => screen.sees("Name a colour"),
            "Fox" | "Mouse" => {
                screen.sees("Swap hands")
                    && (*name == "Mouse" || game(screen).round().to_act() == Some(ME))
            }
            _ => screen.find(name).is_some(),
        });
    if let Some(name) = in_popup {
        let _ = if by_keys {
            screen.press(Key::Enter)
        } else {
            screen.click(name)
        };
        return;
    }
    let round = game(screen).round().clone();
    let seat = round.to_act().unwrap();
    let playable = round.view(seat).playable().next();
    if playable.is_some() && round.check(seat, Action::Call).is_ok() {
        let _ = if by_keys {
            screen.press(Key::Char('l'))
        } else {
            screen.click("Last card!")
        };
    }
    match (playable, by_keys) {
        (None, true) => screen.press(Key::Char('d')),
        (None, false) => screen.click("draw pile"),
        (Some(_), true) => screen.press(Key::Enter),
        (Some(card), false) => screen.click(card.name()),
    };
}

#[test]
fn whole_matches_are_played_by_mouse_alone_and_by_keyboard_alone() {
    let all: Rules = HouseRule::ALL.iter().copied().collect();
    for (players, humans, rules, by_keys) in [
        (2, 1, Rules::default(), true),
        (4, 1, Rules::default(), false),
        (10, 1, all, true),
        (3, 2, all, false),
    ] {
        let mut screen = open(Match::new(
            &Setup::new(players, 11).unwrap().with_rules(rules),
            humans,
            Level::Easy,
        ));
        for _ in 0..4000 {
            if game(&screen).winner().is_none() {
                take_a_turn(&mut screen, by_keys);
                screen.settle();
            }
        }
        assert!(
            screen.sees("the match!"),
            "{players} players: {:?}",
            screen.names()
        );
        assert!(game(&screen).score(game(&screen).winner().unwrap()) >= 500);
    }
}

#[test]
fn enter_on_the_title_deals_and_the_picture_comes_to_rest() {
    let mut screen = Tester::new(LastCard::new(3));
    let before = screen.advance(Duration::from_secs(3)).snapshot();
    assert_ne!(screen.advance(Duration::from_secs(1)).snapshot(), before);
    let resting = screen.press(Key::Enter).settle().snapshot();
    assert_eq!(
        (game(&screen).players().len(), screen.pace()),
        (4, Pace::Idle)
    );
    assert_eq!(screen.advance(Duration::from_secs(5)).snapshot(), resting);
}

#[test]
fn a_cancelled_picker_leaves_the_card_and_the_call_can_be_made_while_it_is_open() {
    let before = situation(Rules::default(), |round| {
        holds(round, Face::Wild) && round.check(ME, Action::Call).is_ok()
    });
    let mut screen = open(before.clone());
    assert!(screen.click("wild").sees("Name a colour"));
    assert_eq!(game(screen.press(Key::Escape).settle()), &before);
    screen.click("wild").click("Last card!").click("blue");
    assert_eq!(
        (
            game(&screen).round().color(),
            game(&screen).round().exposed()
        ),
        (Some(Suit::Blue), None)
    );
    assert!(screen.sees("named blue"));
}

#[test]
fn a_refused_card_says_why_and_a_hint_names_a_move() {
    let unplayable = |round: &uno::Round| {
        round
            .hand(ME)
            .iter()
            .copied()
            .find(|&card| round.may_play(ME, card).is_err())
    };
    let before = situation(Rules::default(), |round| {
        holds(round, Face::Wild) && unplayable(round).is_some()
    });
    let mut screen = open(before.clone());
    let color = before.round().color().unwrap().name();
    assert!(
        screen
            .click(unplayable(before.round()).unwrap().name())
            .sees(&format!("That is not {color}"))
    );
    assert!(
        screen
            .settle()
            .click("{:bulb} Hint")
            .settle()
            .sees("Hint: ")
    );
    assert_eq!(game(&screen), &before);
}

#[test]
fn a_person_has_a_fair_moment_to_call_before_a_bot_can_catch() {
    let plain = |round: &uno::Round| {
        round
            .view(ME)
            .playable()
            .find(|card| card.face.points() < 20)
    };
    let before = situation(Rules::default(), |round| {
        round.check(ME, Action::Call).is_ok() && plain(round).is_some()
    });
    let mut screen = open(before.clone());
    screen
        .click(plain(before.round()).unwrap().name())
        .advance(Duration::from_secs(2));
    assert_eq!(game(&screen).round().exposed(), Some(ME));
    assert!(
        game(screen.click("Last card!"))
            .round()
            .events()
            .iter()
            .any(|event| matches!(event, Event::Called { seat: ME, .. }))
    );
}

#[test]
fn a_challenger_sees_the_hand_once() {
    let mut screen = open(situation(Rules::default(), |round| {
        round.check(ME, Action::Challenge).is_ok()
    }));
    assert!(screen.click("Challenge").sees("Fox h"));
    assert!(!screen.click("OK").sees("Fox h"));
}

#[test]
fn a_hand_of_more_than_twenty_scrolls_and_stays_playable() {
    let long = hoarding(|round| round.hand(ME).len() >= 30 && holds(round, Face::WildFour));
    let last = |game: &Match| *game.round().hand(ME).iter().max().unwrap();
    let mut screen = open(long.clone());
    assert!(screen.find("wild-four").is_none());
    screen
        .press(Key::Right)
        .press(Key::End)
        .press(Key::Enter)
        .press(Key::Char('g'));
    assert_eq!(game(&screen).round().discards().last(), Some(&last(&long)));
}

#[test]
fn people_who_share_the_screen_do_not_see_each_others_cards() {
    let mut screen = open(Match::new(&Setup::new(2, 2).unwrap(), 2, Level::Normal));
    let cards_showing = |screen: &mut Screen| {
        screen
            .names()
            .iter()
            .filter(|name| name.parse::<Face>().is_ok())
            .count()
    };
    assert!(screen.sees("look away") && cards_showing(&mut screen) == 1);
    assert!(cards_showing(screen.click("Show my cards").settle()) >= 8);
    screen.press(Key::Char('d'));
    assert!(screen.sees("drew 1 card") || screen.sees("play it or keep it"));
    screen.press(Key::Char('k')).settle();
    assert!(screen.sees("look away") && cards_showing(&mut screen) == 1);
}

#[test]
fn the_match_settings_and_statistics_are_there_next_time() {
    let store: Rc<dyn Store> = Rc::new(MemoryStore::new());
    let start = || Tester::new(LastCard::new(8).with_store(store.clone()));
    let mut first = start();
    first
        .click("Set up")
        .press(Key::Left)
        .click("Stacking")
        .click("Deal")
        .settle();
    while game(&first).rounds().len() < 2 {
        take_a_turn(&mut first, true);
        first.settle();
    }
    let mut second = start();
    assert!(second.click("Statistics").sees(" of 1 ("));
    assert_eq!(game(second.click("Back").click("Continue")), game(&first));
    let setup = game(start().press(Key::Enter)).round().setup().clone();
    assert_eq!(
        (setup.players(), setup.rules()),
        (3, Rules::default().with(HouseRule::Stacking))
    );

    second.settle().press(Key::Escape).take_requests();
    let [Request::Export { bytes, .. }] = &second.click("Save replay").take_requests()[..] else {
        panic!()
    };
    assert_eq!(&Match::from_replay(bytes).unwrap(), game(&first));
}

#[test]
fn the_hard_bot_thinks_a_slice_at_a_time() {
    let game = situation(Rules::default(), |round| holds(round, Face::Wild));
    let (mut bot, view) = (Level::Hard.bot(1), game.round().view(ME));
    let slices = std::iter::repeat_with(|| bot.think(&view))
        .take(99)
        .take_while(Option::is_none)
        .count();
    assert!((8..20).contains(&slices), "{slices}");
}

#[test]
fn a_monkey_cannot_break_the_game() {
    let (mut screen, mut rng, mut moves) = (Tester::new(LastCard::new(1)), Rng::new(2), 0);
    for step in 0..100_000 * crate::effort() {
        if screen.monkey(&mut rng).pace() == Pace::Quit || step % 5000 == 0 {
            let rules = HouseRule::ALL
                .iter()
                .copied()
                .filter(|_| rng.chance(50))
                .collect();
            let setup = Setup::new(2 + rng.below(9), rng.next_u64())
                .unwrap()
                .with_rules(rules);
            screen = Tester::new(LastCard::playing(Match::new(
                &setup,
                rng.below(4),
                Level::Easy,
            )));
        }
        if step % 200 == 0 {
            screen.snapshot();
            screen.take_requests();
            moves += screen
                .app()
                .game()
                .map_or(0, |game| game.round().discards().len() - 1);
        }
    }
    assert!(moves > 100, "{moves}");
}

#[test]
fn moves_are_told_when_a_bot_goes_first() {
    let deal = |seed| Match::new(&Setup::new(4, seed).unwrap(), 1, Level::Normal);
    let late = (0..)
        .map(deal)
        .find(|game| game.round().to_act() == Some(Seat(1)));
    let mut screen = Tester::new(LastCard::playing(late.unwrap()));
    let dealt = game(screen.advance(Duration::from_millis(100)))
        .round()
        .events()
        .len();
    assert!(screen.sees("Round 1") && !screen.sees("7"));
    while game(&screen).round().events().len() == dealt {
        screen.advance(Duration::from_millis(50));
    }
    assert!(
        screen.sees("Fox ") && !screen.sees("Round 1"),
        "{:?}",
        screen.names()
    );
}

#[test]
fn enter_deals_wherever_the_pointer_rests_as_the_window_opens() {
    let mut screen = Tester::new(LastCard::new(3));
    let quit = screen.find("Quit").unwrap();
    screen.move_to(quit).press(Key::Enter);
    assert!(screen.app().game().is_some());
}

/// The same deal and moves as `game`, with a person in every seat.
pub fn shared(game: &Match) -> Match {
    let mut json = String::new();
    std::io::Read::read_to_string(
        &mut flate2::read::GzDecoder::new(&game.to_replay()[..]),
        &mut json,
    )
    .unwrap();
    Match::from_replay(json.replace("\"normal\"", "\"human\"").as_bytes()).unwrap()
}

pub fn plain_card(round: &uno::Round) -> Option<uno::Card> {
    round
        .view(ME)
        .playable()
        .find(|card| card.face.points() < 20)
}

#[test]
fn on_a_shared_screen_the_call_keeps_its_place_and_the_last_card_is_hidden() {
    let before = situation(Rules::default(), |round| {
        let differ = || round.hand(ME)[0].face != round.hand(ME)[1].face;
        round.check(ME, Action::Call).is_ok() && plain_card(round).is_some() && differ()
    });
    let mut screen = open(shared(&before));
    let call = screen
        .click("Show my cards")
        .settle()
        .find("Last card!")
        .unwrap();
    screen
        .click(plain_card(before.round()).unwrap().name())
        .advance(Duration::from_secs(1));
    let last = game(&screen).round().hand(ME)[0];
    assert!(screen.find("Catch!").is_some() && screen.find(last.name()).is_none());
    let round = game(screen.click_at(call)).round();
    assert_eq!((round.exposed(), round.hand(ME).len()), (None, 1));
}

#[test]
fn someone_whose_hand_is_hidden_can_jump_in() {
    let twinned = |round: &uno::Round| {
        let has_twin = |card: &uno::Card| {
            round
                .hand(Seat(1))
                .iter()
                .any(|twin| twin.face == card.face)
        };
        plain_card(round).filter(has_twin)
    };
    let rules = Rules::default().with(HouseRule::JumpIn);
    let before = situation(rules, |round| {
        round.phase() == Phase::Turn(ME) && twinned(round).is_some()
    });
    let mut screen = open(shared(&before));
    screen
        .click("Show my cards")
        .settle()
        .click(twinned(before.round()).unwrap().name());
    assert!(
        screen
            .advance(Duration::from_secs(1))
            .sees("Does anyone hold the other")
    );
    let events = game(screen.click("Jump in!")).round().events();
    assert!(events.iter().any(|event| matches!(
        event,
        Event::Played {
            seat: Seat(1),
            jumped: true,
            ..
        }
    )));
}

#[test]
fn enter_follows_a_hint_and_makes_a_late_call() {
    let before = situation(Rules::default(), |round| holds(round, Face::Wild));
    let hint = Level::Hard
        .bot(before.round().setup().seed())
        .decide(&before.round().view(ME));
    let mut expected = before.clone();
    expected.apply(ME, hint).unwrap();
    assert_eq!(
        game(
            open(before)
                .press(Key::Char('h'))
                .settle()
                .press(Key::Enter)
        ),
        &expected
    );

    let before = situation(Rules::default(), |round| {
        round.check(ME, Action::Call).is_ok() && plain_card(round).is_some()
    });
    let mut screen = open(before.clone());
    screen
        .click(plain_card(before.round()).unwrap().name())
        .press(Key::Enter);
    assert_eq!(game(&screen).round().exposed(), None);
}

#[test]
fn a_challenge_names_the_colour_that_decides_it_and_the_pause_menu_lists_the_moves() {
    let before = situation(Rules::default(), |round| {
        round.check(ME, Action::Challenge).is_ok()
    });
    let color = before.round().color_before().unwrap().name();
    let mut screen = open(before);
    assert!(
        screen.sees(&format!("Did Fox hold {color}?")),
        "{:?}",
        screen.names()
    );
    assert!(
        screen
            .press(Key::Escape)
            .click("Moves so far")
            .sees("Fox played Wild +4")
    );
}

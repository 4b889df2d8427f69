//! Last Card under hands that hurry, and what its screen tells them.

use crate::games::uno::table::{ME, Screen, game, holds, open, plain_card, shared, situation};
use felt320::{
    app::Platform,
    games::uno::{
        Action, Event, Face, HouseRule, LastCard, Level, Match, Phase, Rank, Reason, Round, Rules,
        Setup,
    },
    host::Tester,
    input::{InputEvent, Key},
    rules::Seat,
    table::Card,
};
use std::time::Duration;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn plays(screen: &Screen) -> usize {
    let events = game(screen).round().events().iter();
    events
        .filter(|event| matches!(event, Event::Played { seat: ME, .. }))
        .count()
}

#[test]
fn a_double_click_on_a_skip_plays_only_the_skip() {
    let skip = |round: &Round| {
        round
            .view(ME)
            .playable()
            .find(|card| card.face.rank() == Some(Rank::Skip))
    };
    let before = situation(Rules::default(), |round| {
        let suit = skip(round).map(|skip| skip.face.suit());
        let fellows = round
            .hand(ME)
            .iter()
            .filter(|card| Some(card.face.suit()) == suit);
        round.phase() == Phase::Turn(ME) && fellows.count() >= 4
    });
    let name = skip(before.round()).unwrap().face.name();
    let mut scripted = open(before.clone());
    let (earlier, at) = (plays(&scripted), scripted.find(name).unwrap());
    assert_eq!(
        plays(scripted.click_at(at).advance(ms(140)).click_at(at)),
        earlier + 2
    );
    assert_eq!(plays(open(before).double_click_at(at)), earlier + 1);
}

#[test]
fn a_double_click_on_a_wild_leaves_the_picker_open() {
    let mut screen = open(situation(Rules::default(), |round| {
        holds(round, Face::Wild)
    }));
    assert!(screen.double_click("wild").sees("Name a colour"));
}

#[test]
fn a_double_click_that_skips_the_deal_plays_nothing() {
    let deal = Match::new(&Setup::new(2, 5).unwrap(), 1, Level::Normal);
    let at = open(deal.clone())
        .find(plain_card(deal.round()).unwrap().name())
        .unwrap();
    let mut screen = Tester::new(LastCard::playing(deal));
    screen.advance(ms(1900));
    assert!(screen.sees("Round 1"));
    assert_eq!(plays(screen.double_click_at(at)), 0);
}

#[test]
fn a_held_d_draws_once() {
    let before = situation(Rules::default(), |round| round.phase() == Phase::Turn(ME));
    let mut screen = open(before.clone());
    let drew = |event: &&Event| {
        matches!(
            event,
            Event::Drew {
                seat: ME,
                reason: Reason::Choice,
                ..
            }
        )
    };
    let events =
        &game(screen.hold(Key::Char('d'))).round().events()[before.round().events().len()..];
    assert_eq!(events.iter().filter(drew).count(), 1);
    assert!(!screen.sees("not your turn") && !screen.sees("already"));
}

#[test]
fn an_enter_meant_for_the_last_turn_does_not_open_the_next_hand() {
    let before = situation(Rules::default(), |round| {
        round.hand(ME).len() > 3
            && round.view(ME).playable().next() == plain_card(round)
            && plain_card(round).is_some()
    });
    let mut screen = open(shared(&before));
    screen
        .click("Show my cards")
        .settle()
        .press(Key::Enter)
        .press(Key::Enter);
    for _ in 0..8 {
        screen.advance(ms(500)).press(Key::Enter);
    }
    assert!(screen.sees("Fox's turn") && screen.sees("look away"));
    assert!(!screen.settle().press(Key::Enter).sees("look away"));
}

fn down_to_one() -> Screen {
    let before = situation(Rules::default(), |round| {
        round.check(ME, Action::Call).is_ok() && plain_card(round).is_some()
    });
    let mut screen = open(before.clone());
    screen.click(plain_card(before.round()).unwrap().name());
    screen
}

#[test]
fn losing_the_focus_pauses_the_call() {
    let mut screen = down_to_one();
    screen
        .send([InputEvent::FocusLost])
        .advance(Duration::from_secs(30));
    assert!(screen.sees("Paused"));
    screen.click("Resume").click("Last card!");
    assert_eq!(game(&screen).round().hand(ME).len(), 1);
}

#[test]
fn a_thumb_fits_between_the_buttons_and_a_challenge_shows_its_risk() {
    let mut screen = down_to_one();
    let [pass, call] = ["Pass", "Last card!"].map(|name| screen.find(name).unwrap());
    assert!(call.y - pass.y >= 23);

    let mut screen = open(situation(Rules::default(), |round| {
        round.check(ME, Action::Challenge).is_ok()
    }));
    let [take, challenge] = ["Take 4", "Challenge"].map(|name| screen.find(name).unwrap());
    assert!(challenge.x - take.x >= 59 && take != pass);
    assert!(screen.sees("If not, you draw 6"));
}

#[test]
fn a_first_card_of_plus_two_shows_plus_two() {
    let deal = |seed| Match::new(&Setup::new(2, seed).unwrap(), 1, Level::Normal);
    let unlucky = (0..200)
        .map(deal)
        .find(|game| game.round().hand(ME).len() == 9);
    let mut screen = Tester::new(LastCard::playing(unlucky.unwrap()));
    let remarks = (0..40).flat_map(|_| screen.advance(ms(100)).names());
    let mut remarks: Vec<_> = remarks.filter(|name| name.starts_with('+')).collect();
    remarks.dedup();
    assert_eq!(remarks, ["+2"]);
}

#[test]
fn enter_follows_a_hint_that_was_reached_with_tab() {
    let rules = Rules::default().with(HouseRule::NoBluffing);
    let before = situation(rules, |round| {
        round.hand(ME).len() > 3 && holds(round, Face::Wild)
    });
    let mut screen = open(before.clone());
    assert!(
        screen
            .press(Key::Tab)
            .press(Key::Enter)
            .settle()
            .sees("(Enter)")
    );
    assert_ne!(game(screen.press(Key::Enter)), &before);
}

#[test]
fn help_and_hints_speak_of_what_the_player_has() {
    let controls = |screen: &mut Screen, press: fn(&mut Screen, &str)| {
        press(screen, "How to play");
        (0..4).for_each(|_| press(screen, "Next"));
        ["F9", "Arrows", "Tap"].map(|word| screen.sees(word))
    };
    let title = || Tester::new(LastCard::new(1));
    let click: fn(&mut Screen, &str) = |screen, name| _ = screen.click(name);
    assert_eq!(controls(&mut title(), click), [true, true, false]);
    assert_eq!(
        controls(title().on(Platform::Browser), click),
        [false, true, false]
    );
    assert_eq!(
        controls(&mut title(), |screen, name| _ = screen.tap(name)),
        [false, false, true]
    );

    let mut screen = open(situation(Rules::default(), |round| {
        holds(round, Face::Wild)
    }));
    assert!(screen.tap("{:bulb} Hint").settle().sees("Hint: ") && !screen.sees("(Enter)"));
}

#[test]
fn a_tap_on_the_prompt_or_just_above_the_call_presses_nothing() {
    let before = situation(Rules::default(), |round| {
        round.hand(ME).len() > 3 && plain_card(round).is_some()
    });
    let mut screen = open(before.clone());
    screen
        .tap(plain_card(before.round()).unwrap().name())
        .settle();
    let names = screen.names();
    let prompt = names.iter().find(|name| name.contains("Tap again"));
    let middle = screen.find(prompt.unwrap()).unwrap();
    assert_eq!(game(screen.tap_at(middle - (20, 3)).settle()), &before);

    let mut screen = down_to_one();
    let call = screen.find("Last card!").unwrap();
    assert!(screen.tap_at(call - (0, 14)).find("Pass").is_some());
}

#[test]
fn a_name_that_the_font_lacks_is_pointed_out_as_it_is_typed() {
    let mut screen = Tester::new(LastCard::new(1));
    screen.click("Set up").click("Names").type_text("Zoë");
    assert!(!screen.sees("boxes"));
    assert!(screen.type_text("さくら").sees("show as boxes"));
}

#[test]
fn on_a_shared_screen_a_call_is_that_of_the_person_whose_hand_shows() {
    let before = situation(Rules::default(), |round| {
        let is_my_turn = round.phase() == Phase::Turn(ME) && plain_card(round).is_some();
        is_my_turn && round.check(ME, Action::Call).is_ok() && round.exposed() == Some(Seat(1))
    });
    let mut screen = open(shared(&before));
    screen.click("Show my cards").settle().click("Last card!");
    let events = game(&screen).round().events();
    assert!(matches!(
        events.last(),
        Some(Event::Called { seat: ME, .. })
    ));
}

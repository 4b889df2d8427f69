//! On a shared screen, no hand shows to anyone but its owner.

use crate::games::uno::table::{Screen, game, open};
use felt320::{
    App, Rng,
    games::uno::{
        self, Action, Event, Face, HouseRule, LastCard, Level, Match, Phase, Round, Rules, Setup,
    },
    host::Tester,
    input::Key,
    rules::Seat,
    table::Card,
};
use std::time::Duration;

const NAMES: [&str; 4] = ["Mouse", "Fox", "Owl", "Frog"];

/// The cards that lie face up within the player's reach.
fn faces_in_hand(screen: &mut Tester<impl App>) -> Vec<String> {
    let names = screen.names().into_iter();
    let mut faces: Vec<_> = names.filter(|name| name.parse::<Face>().is_ok()).collect();
    // The first is the top discard.
    faces.drain(..faces.len().min(1));
    faces
}

fn rule_set(bits: usize) -> Rules {
    let rules = HouseRule::ALL.iter().enumerate();
    rules
        .filter(|(i, _)| bits >> i & 1 == 1)
        .map(|(_, &rule)| rule)
        .collect()
}

/// Does one thing that a person might, and returns who has just asked to see their cards.
fn act(screen: &mut Screen, rng: &mut Rng) -> Option<Seat> {
    if screen.find("Show my cards").is_some() {
        let seat = NAMES
            .iter()
            .position(|name| screen.sees(&format!("{name}'s turn")));
        screen.click("Show my cards");
        return Some(Seat(seat.unwrap() as u8));
    }
    let round = game(screen).round().clone();
    let card = round
        .to_act()
        .and_then(|seat| round.view(seat).playable().next());
    match (rng.below(10), card) {
        (0..6, Some(card)) if screen.find(card.name()).is_some() => screen.click(card.name()),
        _ => {
            let letter = *rng.pick(b"ddddkkjjxtlchrp").unwrap() as char;
            screen.press(if rng.chance(25) {
                Key::Enter
            } else {
                Key::Char(letter)
            })
        }
    };
    None
}

/// Whether the round has waited for anyone but `owner` since event `since`.
fn has_asked_others(round: &Round, since: usize, owner: Seat) -> bool {
    round.events()[since..].iter().any(|event| match *event {
        Event::Played { seat, .. } | Event::Passed { seat, .. } => seat != owner,
        Event::Opened => true,
        _ => false,
    })
}

#[test]
fn under_every_rule_set_a_hand_shows_only_from_its_owners_asking_until_another_is_asked() {
    let mut hands_seen = 0;
    let mut reactions_seen = 0;
    for bits in 0..64 * crate::effort() {
        let mut rng = Rng::new(bits as u64);
        let players = 2 + bits % 3;
        let setup = Setup::new(players, rng.next_u64())
            .unwrap()
            .with_rules(rule_set(bits));
        let mut screen = open(Match::new(&setup, 2 + rng.below(players - 1), Level::Easy));
        let mut owner: Option<(Seat, usize)> = None;
        for _ in 0..150 {
            if screen
                .app()
                .game()
                .is_none_or(|game| game.round().winner().is_some())
            {
                break;
            }
            if let Some(seat) = act(&mut screen, &mut rng) {
                owner = Some((seat, game(&screen).round().events().len()));
            }
            let faces = faces_in_hand(&mut screen);
            let Some(round) = screen.app().game().map(|game| game.round().clone()) else {
                break;
            };
            if round.winner().is_none() && !faces.is_empty() {
                let (seat, since) = owner.unwrap();
                assert!(!has_asked_others(&round, since, seat), "rules {bits}");
                assert!(!screen.sees("look away") && !screen.sees("jump in with"));
                let held: Vec<_> = round.hand(seat).iter().map(Card::name).collect();
                assert!(
                    faces.iter().all(|face| held.contains(&face.as_str())),
                    "rules {bits}"
                );
                hands_seen += 1;
            }
            reactions_seen += usize::from(round.phase() == Phase::Reactions);
            screen.advance(Duration::from_millis(rng.below(900) as u64));
        }
    }
    assert!(
        hands_seen > 1000 && reactions_seen > 100,
        "{hands_seen} {reactions_seen}"
    );
}

#[test]
fn being_asked_to_jump_in_looks_the_same_whoever_holds_the_twin() {
    let mut holders_seen = [false; 2];
    for seed in 0..40 {
        let setup = Setup::new(2, seed)
            .unwrap()
            .with_rules(Rules::default().with(HouseRule::JumpIn));
        let mut deal = Match::new(&setup, 2, Level::Easy);
        let seat = deal.round().to_act().unwrap();
        let has_twin = |face: Face| (1..=9).contains(&face.points()) && face != deal.round().top();
        let Some(card) = deal
            .round()
            .view(seat)
            .playable()
            .find(|card| has_twin(card.face))
        else {
            continue;
        };
        if deal
            .apply(seat, Action::Play { card, choice: None })
            .is_err()
        {
            continue;
        }
        let round = deal.round().clone();
        holders_seen[usize::from(
            round
                .seats()
                .any(|seat| round.view(seat).playable().next().is_some()),
        )] = true;
        let mut screen = Tester::new(LastCard::playing(deal));
        screen.advance(Duration::from_secs(2));
        assert!(screen.sees("Does anyone hold the other") && screen.find("Jump in!").is_some());
        assert!(faces_in_hand(&mut screen).is_empty());
    }
    assert_eq!(holders_seen, [true; 2]);
}

#[test]
fn a_replay_of_a_round_in_progress_keeps_the_hands_hidden() {
    let watch = |humans| {
        let game = Match::new(&Setup::new(3, 2).unwrap(), humans, Level::Easy);
        let mut screen = Tester::new(uno::game().replay(game.into()));
        let before = screen.settle().snapshot();
        let reveals = screen.press(Key::Char('h')).settle().snapshot() != before;
        (faces_in_hand(&mut screen).len(), reveals)
    };
    assert_eq!([0, 1, 2].map(watch), [(7, true), (7, false), (0, false)]);
}

/// Two people at one screen, where the first has just played a card for which `is_wanted`, and the second
/// holds its twin.
fn twin_in_the_other_hand(rules: Rules, is_wanted: impl Fn(Face) -> bool) -> Match {
    let found = (0..2000).find_map(|seed| {
        let setup = Setup::new(2, seed).unwrap().with_rules(rules);
        let mut game = Match::new(&setup, 2, Level::Easy);
        let is_play =
            |action: &Action| matches!(action, Action::Play { card, .. } if is_wanted(card.face));
        let play = game.round().legal(Seat(0)).into_iter().find(is_play)?;
        game.apply(Seat(0), play).ok()?;
        let has_twin = game.round().view(Seat(1)).playable().next().is_some();
        (game.round().phase() == Phase::Reactions && has_twin).then_some(game)
    });
    found.unwrap()
}

#[test]
fn jumping_in_with_a_seven_cannot_be_taken_back_once_the_table_has_turned() {
    let rules = Rules::default()
        .with(HouseRule::JumpIn)
        .with(HouseRule::SevenZero);
    let mut screen = Tester::new(LastCard::playing(twin_in_the_other_hand(rules, |face| {
        face.points() == 7
    })));
    screen.advance(Duration::from_secs(2)).click("Jump in!");
    screen.advance(Duration::from_secs(1)).press(Key::Escape);
    screen.advance(Duration::from_secs(9)).press(Key::Escape);
    assert!(
        screen
            .advance(Duration::from_secs(9))
            .sees("Swap hands with")
    );
    screen.click("Mouse");
    let is_jump = |event: &Event| matches!(event, Event::Played { jumped: true, .. });
    assert!(game(&screen).round().events().iter().any(is_jump));
}

#[test]
fn in_text_everyone_is_asked_to_jump_in_and_nobody_is_named() {
    let rules = Rules::default().with(HouseRule::JumpIn);
    let transcript = |typed: &str| {
        let deal = twin_in_the_other_hand(rules, |face| face.points() < 10);
        let mut said = Vec::new();
        let game = uno::game().with_match(deal.into());
        game.play_in_text(
            felt320::store::Saves::in_memory(),
            0,
            &mut typed.as_bytes(),
            &mut said,
        )
        .unwrap();
        String::from_utf8(said).unwrap()
    };
    let asked = transcript("");
    assert!(
        asked.contains("Does anyone hold the other") && !asked.contains("Fox"),
        "{asked}"
    );
    assert!(transcript("jump\n").contains("jumped in"));
    assert!(transcript("\n").contains("Pass to Fox"));
}

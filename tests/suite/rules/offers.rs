//! Amounts and twins.

use crate::support::stakes::Stakes;
use felt320::{
    kit::prelude::*,
    rules::{Match, Player, Record, Setup, built_in_bot},
};

fn new(seats: usize) -> Match<Stakes> {
    Match::new(Setup::new(seats, 1, ())).unwrap()
}

fn saved_and_opened(game: &Match<Stakes>) -> (String, Match<Stakes>) {
    let players = vec![Player::person(); game.setup().seats];
    let json = Record::of(game, &players, ()).unwrap().to_json().unwrap();
    let record = Record::<()>::from_json::<Stakes>(json.as_bytes()).unwrap();
    (json, record.replay(()).unwrap())
}

#[test]
fn a_range_takes_its_steps_and_its_ends_and_nothing_else() {
    let pay = Act::new("pay").to(Seat(1));
    assert_eq!(new(2).legal(Seat(0))[0].to_string(), "pay seat-1 5..42/5");
    let is_taken = |&amount: &i32| new(2).apply(Seat(0), pay.of(amount)).is_ok();
    let amounts = (-50..100).chain([i32::MIN, i32::MAX]);
    assert_eq!(
        Vec::from_iter(amounts.filter(is_taken)),
        [5, 10, 15, 20, 25, 30, 35, 40, 42]
    );
    assert!(new(2).apply(Seat(0), pay).is_err());

    let mut game = new(2);
    game.apply(Seat(0), pay.of(35)).map(drop).unwrap();
    let (json, opened) = saved_and_opened(&game);
    assert!(json.contains("\"0 pay seat-1 35\""), "{json}");
    assert_eq!(opened.totals(), [7, 77]);
}

#[test]
fn an_offer_that_is_sent_as_it_is_stands_for_its_least() {
    let mut game = new(2);
    game.apply(Seat(0), game.legal(Seat(0))[0])
        .map(drop)
        .unwrap();
    assert_eq!(game.moves_of(0)[0].1.to_string(), "pay seat-1 5");
}

#[test]
fn every_bot_chooses_an_amount() {
    let view = new(2).view(Some(Seat(0)));
    let paid = |bot: &str| -> std::collections::BTreeSet<i32> {
        let choices = (0..200).map(|seed| built_in_bot(bot, seed).unwrap().decide(&view));
        choices
            .filter(|act| act.verb == "pay")
            .map(|act| act.amount())
            .collect()
    };
    assert_eq!(paid("random").len(), 9);
    assert_eq!(paid("greedy"), [10].into());
    assert_eq!(paid("search:1"), [5].into());
}

#[test]
fn twins_are_one_choice_but_a_save_knows_which_was_played() {
    let mut game = new(2);
    let view = game.view(Some(Seat(0)));
    assert_eq!((view.legal().len(), view.choices().len()), (4, 3));
    let second = game.state().hands[0][2];
    game.apply(Seat(0), Act::with("show", second))
        .map(drop)
        .unwrap();
    let (json, opened) = saved_and_opened(&game);
    assert!(json.contains("\"0 show hearts-ace #2\""), "{json}");
    assert!(opened.state() == game.state());

    // Once it is taken back, the first is no longer written as the second.
    assert!(game.undo(Seat(0)));
    game.apply(Seat(0), Act::with("show", game.state().hands[0][0]))
        .map(drop)
        .unwrap();
    assert!(saved_and_opened(&game).1.state() == game.state());
}

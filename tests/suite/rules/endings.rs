//! What carries from round to round, and how a match ends.

use crate::{gin_rummy::Gin, spades::Spades, support::stakes::Stakes};
use felt320::{
    kit::prelude::*,
    rules::{Match, Player, Record, Setup, built_in_bot},
};

fn pay(game: &mut Match<Stakes>, to: u8, amount: i32) {
    let act = Act::new("pay").to(Seat(to)).of(amount);
    game.apply(game.state().player, act).map(drop).unwrap();
}

fn played_out<R: Rules<Options = ()>>(seats: usize, seed: u64, target: i32) -> Match<R> {
    let mut game = Match::<R>::new(Setup::new(seats, seed, ()).with_target(target)).unwrap();
    let mut bot = built_in_bot("greedy", seed).unwrap();
    for _ in 0..20_000 {
        match game.to_act() {
            Some(seat) => game
                .apply(seat, bot.decide(&game.view(Some(seat))))
                .map(drop)
                .unwrap(),
            None if game.deal_next() => {}
            None => return game,
        }
    }
    panic!("the match did not end");
}

#[test]
fn a_seat_that_drops_out_cannot_win_and_the_last_one_left_does() {
    let mut game = Match::<Stakes>::new(Setup::new(3, 1, ())).unwrap();
    assert_eq!(game.totals(), [42; 3]);
    pay(&mut game, 1, 42);
    assert!(game.winners().is_none() && game.deal_next());
    assert_eq!(
        (&game.state().chips, game.state().rounds),
        (&vec![0, 84, 42], 2)
    );
    pay(&mut game, 2, 84);
    assert_eq!(game.winners(), Some(vec![Seat(2)]));
    assert_eq!(game.totals(), [0, 2, 126]);
    assert_eq!(game.view(None).totals(), [0, 2, 126]);
    assert!(!game.deal_next());

    // Undo deals the round again from the one before, and takes the bonus back.
    assert!(game.undo(Seat(1)));
    assert_eq!((game.totals(), game.state().rounds), (&[0, 84, 42][..], 2));
}

#[test]
fn a_match_ends_with_its_last_round_and_the_bonus_can_decide_it() {
    let game = played_out::<Stakes>(2, 1, 0);
    assert_eq!(game.rounds().len(), 6);
    assert_eq!(
        (game.totals(), game.winners()),
        (&[42, 48][..], Some(vec![Seat(1)]))
    );
}

#[test]
fn spades_carries_its_bags_and_its_dealer_through_a_save() {
    let game = played_out::<Spades>(4, 2, 500);
    let json = Record::of(&game, &vec![Player::person(); 4], ())
        .unwrap()
        .to_json()
        .unwrap();
    let opened: Match<Spades> = Record::<()>::from_json::<Spades>(json.as_bytes())
        .unwrap()
        .replay(())
        .unwrap();
    assert!(opened.rounds() == game.rounds() && opened.winners() == game.winners());
    assert_eq!(game.winners().unwrap().len(), 2);
    for round in 0..game.rounds().len() {
        assert_eq!(game.moves_of(round)[0].0.index(), round % 4);
    }
    // Every trick that is over a contract is a point, and a bag that is carried until there are ten.
    let bags =
        |round: usize| serde_json::to_value(&game.rounds()[round]).unwrap()["old_bags"][0].as_i64();
    let mut expected = 0;
    for (round, state) in game.rounds().iter().enumerate() {
        assert_eq!(bags(round), Some(expected));
        expected = (expected + i64::from(state.outcome().unwrap().scores[0].rem_euclid(10))) % 10;
    }
}

#[test]
fn gin_adds_its_bonuses_unless_the_players_chose_one_round() {
    let game = played_out::<Gin>(2, 3, 100);
    let outcomes = Vec::from_iter(game.rounds().iter().filter_map(Gin::outcome));
    let winner = game.winners().unwrap()[0];
    for seat in Seat::all(2) {
        let points: i32 = outcomes.iter().map(|end| end.scores[seat]).sum();
        let boxes = outcomes.iter().filter(|end| end.winners == [seat]).count() as i32;
        assert!(boxes > 0, "this seed has no shutout");
        assert_eq!(
            game.totals()[seat.index()],
            points + 25 * boxes + 100 * i32::from(seat == winner)
        );
    }
    let single = played_out::<Gin>(2, 3, 0);
    assert_eq!(single.totals(), outcomes[0].scores);
}

#[test]
fn the_checker_passes_them() {
    let checker = Checker::<Stakes>::default().allowing_deal();
    checker.matches(10).run().unwrap();
}

//! Views, matches, bots and records, apart from any screen.

use crate::{crazy_eights::Eights, fixture, freecell::FreeCell, hearts::Hearts};
use felt320::{
    LoadErrorKind,
    deck::CardSet,
    games::{duel, uno},
    kit::prelude::*,
    rules::{Bots, Hideable, Match, Player, Record, Setup, Simulation, built_in_bot},
};

fn new<R: Rules<Options: Default>>(seats: usize, seed: u64) -> Match<R> {
    Match::new(Setup::new(seats, seed, R::Options::default())).unwrap()
}

fn play<R: Rules>(game: &mut Match<R>, bot: &str, moves: usize) {
    let bot_in = |seat: Seat| built_in_bot(bot, seat.0.into());
    let mut bots = Bots::new(Seat::all(game.setup().seats).map(bot_in));
    for _ in 0..moves {
        let Some((seat, action)) = (0..999).find_map(|_| bots.think(game)) else {
            return;
        };
        game.apply(seat, action).map(drop).unwrap();
    }
}

fn known(view: &View<Hearts>, pile: (&'static str, usize)) -> usize {
    view.pile(pile).iter().filter_map(|seen| seen.card).count()
}

#[test]
fn a_seat_remembers_what_it_passed_and_knows_nothing_else() {
    let mut game = new::<Hearts>(4, 2);
    play(&mut game, "random", 12);
    let leader = game.to_act().unwrap().index();
    for seat in Seat::all(4) {
        let view = game.view(Some(seat));
        let receiver = seat.after(1, 4).index();
        assert!((3..=4).contains(&known(&view, ("hand", receiver))));
        assert!(
            view.pile(("hand", receiver))
                .iter()
                .all(|seen| !seen.is_face_up)
        );
        let across = seat.after(2, 4).index();
        assert_eq!(
            known(&view, ("hand", across)),
            usize::from(across == leader)
        );
    }
    assert_eq!(game.view(None).unseen().count(), 51);
}

#[test]
fn an_imagined_round_keeps_what_is_known_and_what_play_has_shown() {
    let mut rng = Rng::new(1);
    let mut voids = 0;
    for seed in 0..20 {
        let mut game = new::<Hearts>(4, seed);
        play(&mut game, "random", 44);
        let view = game.view(Some(Seat(0)));
        for _ in 0..20 {
            let guess = view.imagine(&mut rng);
            for seat in Seat::all(4) {
                let theirs = View::of(guess.clone(), Some(seat), 4);
                let hand = ("hand", seat.index());
                for (guessed, seen) in theirs.pile(hand).iter().zip(view.pile(hand)) {
                    assert!(seen.card.is_none() || seen.card == guessed.card);
                    assert!(guess.could_hold(seat, guessed.card.unwrap()));
                }
                voids += PlayingCard::deck()
                    .iter()
                    .filter(|&&card| !guess.could_hold(seat, card))
                    .count();
            }
        }
    }
    assert!(voids > 1000);
}

/// Shuffles its face-up cards into a face-down pile.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Riffle(Vec<PlayingCard>, Vec<PlayingCard>);

impl Rules for Riffle {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "riffle";
    const SEATS: std::ops::RangeInclusive<usize> = 1..=1;

    fn deal(_: &mut Deal<()>) -> Self {
        Self(PlayingCard::deck(), Vec::new())
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        piles.one("up", Sight::Everyone, &mut self.0);
        piles.one("down", Sight::Top(1), &mut self.1);
    }

    fn legal(&self, _: Seat, out: &mut Vec<Self::Action>) {
        out.push(Act::new("shuffle"));
    }

    fn apply(&mut self, _: Seat, _: Self::Action, turn: &mut Turn<Self>) -> Result<(), Refusal> {
        self.1.append(&mut self.0);
        turn.shuffle(&mut self.1);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}

#[test]
fn a_shuffle_renews_the_tokens_and_a_view_can_be_sent() {
    let shuffled = |seed| {
        let mut game = new::<Riffle>(1, seed);
        play(&mut game, "random", 1);
        game.view(Some(Seat(0)))
    };
    let [one, other] = [1, 2].map(shuffled);
    assert_eq!(one.pile("down")[..51], other.pile("down")[..51]);
    assert_ne!(one.pile("down")[51], other.pile("down")[51]);
    assert!(
        one.state().1[..51]
            .iter()
            .all(|&card| card == PlayingCard::HIDDEN)
    );

    let json = std::thread::scope(|scope| scope.spawn(|| serde_json::to_string(&one)).join());
    let json = json.unwrap().unwrap();
    assert!(serde_json::from_str::<View<Riffle>>(&json).unwrap() == one);
    assert!(
        serde_json::from_str::<View<Riffle>>(&json.replace("\"tokens\":[1,", "\"tokens\":["))
            .is_err()
    );
}

#[test]
fn a_resumed_match_goes_on_as_it_would_have() {
    let mut whole = new::<Eights>(3, 7);
    let mut half = whole.clone();
    play(&mut whole, "search:2", 40);
    play(&mut half, "search:2", 15);
    let json = Record::of(&half, &vec![Player::person(); 3], ())
        .unwrap()
        .to_json()
        .unwrap();
    let mut resumed: Match<Eights> = Record::<()>::from_json::<Eights>(json.as_bytes())
        .unwrap()
        .replay(())
        .unwrap();
    play(&mut resumed, "search:2", 25);
    assert_eq!(resumed.log(), whole.log());
}

#[test]
fn undo_goes_back_exactly_and_only_where_it_is_allowed() {
    let mut game = new::<FreeCell>(1, 1);
    play(&mut game, "random", 2);
    let before = game.view(Some(Seat(0)));
    play(&mut game, "random", 1);
    assert!(game.undo(Seat(0)) && game.view(Some(Seat(0))) == before);
    let mut hearts = new::<Hearts>(4, 1);
    play(&mut hearts, "random", 2);
    assert!(!hearts.undo(Seat(0)));
}

#[test]
fn the_first_format_of_a_record_opens_and_a_bad_one_says_why() {
    let open = |json: &str| -> Result<Match<Eights>, felt320::LoadError> {
        Record::<()>::from_json::<Eights>(json.as_bytes())?.replay(())
    };
    let json = std::fs::read_to_string(fixture("v1-match.replay")).unwrap();
    assert!(
        open(&format!("\u{feff}{json}\r\n"))
            .unwrap()
            .winners()
            .is_some()
    );
    for (from, to, kind, words) in [
        (
            "\"version\":1",
            "\"version\":3",
            LoadErrorKind::Newer,
            "needs a newer felt320",
        ),
        (
            "\"game_version\":1",
            "\"game_version\":2",
            LoadErrorKind::Newer,
            "a newer crazy-eights",
        ),
        (
            "crazy-eights",
            "hearts",
            LoadErrorKind::Invalid,
            "a match of hearts, not of crazy-eights",
        ),
        (
            "\"seed\":7",
            "\"seed\":8",
            LoadErrorKind::Invalid,
            "round 1, move ",
        ),
        (
            "\"0 ",
            "\"200 ",
            LoadErrorKind::Invalid,
            "is not legal there",
        ),
        (
            "]]",
            "],[],[]]",
            LoadErrorKind::Invalid,
            "round 2 cannot follow",
        ),
        ("]]}", "", LoadErrorKind::Invalid, "its end is missing"),
        (
            "{\"name\":\"Wren\"},",
            "",
            LoadErrorKind::Invalid,
            "is for 2 to 7, not 1",
        ),
    ] {
        let error = open(&json.replacen(from, to, 1)).err().unwrap();
        assert!(
            error.kind() == kind && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn a_simulation_is_the_same_on_any_threads() {
    let run = |threads| {
        let mut log = Vec::new();
        let simulation = Simulation::<Eights>::new(&["search:1", "random", "random"], 4, ());
        let tally = simulation
            .with_threads(Some(threads))
            .run(30, Some(&mut log), |_| {});
        (tally.unwrap(), log)
    };
    assert!(run(1) == run(3));
}

#[test]
fn search_beats_random_with_no_help_from_the_game() {
    let simulation = Simulation::<Eights>::new(&["search:5", "random"], 1, ());
    let tally = simulation.run(600, None, |_| {}).unwrap();
    assert!(tally.win_intervals()[0][0] > 0.5, "{tally:?}");
}

#[test]
fn a_view_of_last_card_has_no_seed_and_no_card_that_another_drew() {
    let options = uno::Setup::new(3, 0).unwrap();
    let mut game: Match<uno::Round> = Match::new(Setup::new(3, 77, options)).unwrap();
    play(&mut game, "random", 20);
    let view = game.view(Some(Seat(0)));
    let round = view.state();
    assert_eq!((game.state().setup().seed(), round.setup().seed()), (77, 0));
    assert!(round.pile().iter().all(|&card| card == uno::Card::HIDDEN));
    assert!(
        round
            .events()
            .iter()
            .all(|event| event.seen_by(Some(Seat(0))) == Some(*event))
    );
}

#[test]
fn the_duels_bot_plays_alike_whatever_is_hidden() {
    let set = CardSet::frontier();
    let mut rng = Rng::new(1);
    for (seed, starter) in (0..).zip(set.starters()) {
        let mut real =
            duel::Duel::new(&set, [&starter.deck, &set.starters()[0].deck], seed).unwrap();
        for _ in 0..200 {
            let view = View::of(real.clone(), Some(real.active().into()), 2);
            let action = duel::bot_action(&real);
            assert_eq!(duel::bot_action(&view.imagine(&mut rng)), action);
            if real.apply(action).is_err() {
                break;
            }
        }
    }
}

#[test]
fn a_simulations_log_begins_after_its_first_round() {
    use std::sync::atomic::{AtomicU64, Ordering};
    let played = AtomicU64::new(0);
    let simulation =
        felt320::rules::Simulation::<crate::crazy_eights::Eights>::new(&["random"; 2], 1, ());
    let mut closed_pipe: &mut [u8] = &mut [];
    let count = |rounds| _ = played.fetch_add(rounds, Ordering::SeqCst);
    assert!(
        simulation
            .run(100_000, Some(&mut closed_pipe), count)
            .is_err()
    );
    assert_eq!(played.into_inner(), 1);
}

use felt320::{
    LoadErrorKind,
    games::uno::{self, Level, Match, Setup},
    host::Tester,
};

#[test]
fn a_replay_shows_every_round_to_its_end() {
    let game = Match::from_replay(&std::fs::read(crate::fixture("v1.replay")).unwrap()).unwrap();
    assert!(game.winner().is_some() && game.rounds().len() > 1);
    let (_, points) = game.round().winner().unwrap();
    assert!(
        Tester::new(uno::game().replay(game.into()))
            .settle()
            .sees(&format!("won the round: {points} points"))
    );
}

#[test]
fn a_replay_that_is_newer_or_inconsistent_is_refused() {
    let mut json = String::new();
    let packed = Match::new(&Setup::new(2, 1).unwrap(), 1, Level::Easy).to_replay();
    std::io::Read::read_to_string(&mut flate2::read::GzDecoder::new(&packed[..]), &mut json)
        .unwrap();
    let error = |from, to| Match::from_replay(json.replacen(from, to, 1).as_bytes()).unwrap_err();
    assert_eq!(
        error("\"version\":1", "\"version\":2").kind(),
        LoadErrorKind::Newer
    );
    assert!(
        error("\"seat\":1", "\"seat\":7")
            .to_string()
            .starts_with("round 1, event 2:")
    );
    assert!(
        Match::from_replay(&packed[..packed.len() / 2])
            .unwrap_err()
            .to_string()
            .contains("damaged")
    );
}

#[test]
fn a_replay_steps_and_goes_back_a_round() {
    let game = Match::from_replay(&std::fs::read(crate::fixture("v1.replay")).unwrap()).unwrap();
    let mut screen = Tester::new(uno::game().replay(game.into()));
    let first = screen.click("One move").settle().snapshot();
    assert_ne!(screen.click("One move").settle().snapshot(), first);
    let round = screen.find("Round 1").unwrap();
    assert!(screen.click_at(round).settle().sees("Round 2"));
    assert!(screen.click_at(round - (24, 0)).settle().sees("Round 1"));
}

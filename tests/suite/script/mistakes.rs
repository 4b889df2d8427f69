//! A beginner's mistakes, each with the line and the cause that it must be given.

use super::{SMALL, deal, error_in, fails_at, play_out, with_move};
use crate::Sandbox;
use felt320::{Rng, script::Script};

#[test]
fn a_sound_script_reads_however_it_was_saved() {
    assert_eq!(error_in(SMALL), None);
    assert_eq!(
        error_in(&format!("\u{feff}{}", SMALL.replace('\n', "\r\n"))),
        None
    );
    fails_at(
        &format!("\u{feff}{}", with_move("oops()").replace('\n', "\r\n")),
        12,
        "oops is not defined",
    );
}

#[test]
fn a_slip_in_the_description_names_its_line() {
    for (right, wrong, line, words) in [
        ("seats = 2", "players = 2", 1, "Did you mean seats?"),
        ("{ cards =", "{ card =", 3, "Did you mean cards?"),
        ("game.moves(", "game:moves(", 8, "needs a dot"),
        (
            "play(state, seat, card)",
            "play(state, card)",
            11,
            "(state, seat, …)",
        ),
        ("hands[seat]:move", "hands:move", 12, "needs its [seat]"),
        ("felt.next(seat)", "state.stock:top.rank", 13, "pile:top()"),
        ("seats = 2", "seats = \"two\"", 1, "game.seats is \"two\""),
        ("game.outcome", "game.outcomes", 15, "Did you mean outcome?"),
        ("seen_by", "seenby", 5, "Did you mean seen_by?"),
        (
            "\"everyone\"",
            "\"all\"",
            5,
            "\"everyone\", \"nobody\", \"owner\"",
        ),
        ("felt.shuffled", "felt.shuffle", 3, "Did you mean shuffled?"),
        ("offer(\"play\"", "offer(\"paly\"", 9, "Did you mean play?"),
        (
            "in ipairs(state.hands[seat])",
            "in state.hands[seat]",
            9,
            "ipairs",
        ),
        ("]:move(", "].move(", 12, "a colon"),
        ("felt.next(seat)", "seat + 1", 11, "state.turn is 3"),
        ("== 0 then", "= 0 then", 15, "write =="),
        ("winner = 1", "winner = 3", 15, "only 2"),
        ("== 0 then", "== 9 then", 8, "stuck"),
    ] {
        assert!(SMALL.contains(right), "{right}");
        fails_at(&SMALL.replacen(right, wrong, 1), line, words);
    }
    fails_at("", 1, "there is no game here");
    fails_at(
        &SMALL.replace("state.turn = 1", "felt.tell('Hello')"),
        6,
        "only in game.on",
    );
}

#[test]
fn what_would_leak_or_drift_is_refused() {
    for (code, line, words) in [
        ("count = 1", 12, "set as a global"),
        ("card.rank = 2", 12, "a card cannot be changed"),
        ("state.x = card.rnak", 12, "Did you mean rank?"),
        ("state.stock:remove(state.stock[1])", 11, "is in no pile"),
        (
            "state.held = state.stock:remove(state.stock[1])",
            11,
            "state.held holds",
        ),
        ("state.discards:add(state.stock[1])", 11, "and again in"),
        (
            "state.top = state.stock:top(); state.stock:shuffle()",
            11,
            "has been shuffled",
        ),
        ("state.half = ('é'):sub(1, 1)", 11, "cut in half"),
        ("state.f = print", 11, "state.f is a function"),
        ("state.me = state", 11, "are one table"),
        (
            "game.seats = 3",
            11,
            "changes game, which is outside the state",
        ),
    ] {
        fails_at(&with_move(code), line, words);
    }
    fails_at(
        &format!("local plays = 0 {}", with_move("plays = plays + 1")),
        11,
        "changes plays",
    );
    fails_at(
        &SMALL.replace("  for _, card", "  state.looks = 1; for _, card"),
        8,
        "changes the state",
    );
    fails_at(
        &SMALL.replace("  for _, card", "  math.random(); for _, card"),
        9,
        "math.random works only",
    );
}

#[test]
fn check_finds_a_leak_and_a_mistake_that_only_the_table_would_meet() {
    let sandbox = Sandbox::new();
    sandbox.put(
        "leak.lua",
        with_move("state.next_rank = state.stock:top().rank"),
    );
    sandbox.fails("run leak.lua check", 1, "depends on a card hidden from it");
    sandbox.put(
        "draw.lua",
        format!("{SMALL}function game.draw(state) state.is_drawn = true end"),
    );
    sandbox.fails(
        "run draw.lua check",
        1,
        "draw.lua:16: game.draw changes the state",
    );
    sandbox.put(
        "note.lua",
        format!("{SMALL}function game.note(state) return state.none.x end"),
    );
    sandbox.fails(
        "run note.lua check",
        1,
        "note.lua:16: attempt to index a nil value",
    );
}

#[test]
fn pairs_has_one_order() {
    let keys = "local all = '' for key in pairs { b = 1, a = 1, [7] = 1, c = 1, 1 } do all = all .. key end error(all)";
    fails_at(keys, 1, "17abc");
}

#[test]
fn a_game_for_one_is_won_by_a_good_score() {
    for (outcome, is_won) in [
        ("{ 5 }", true),
        ("{ 0 }", false),
        ("{ 5 }, low = true", false),
        ("{ 0 }, low = true", true),
        ("{ 5 }, winner = false", false),
    ] {
        let text = SMALL
            .replace("seats = 2", "seats = 1")
            .replace("winner = 1", &format!("scores = {outcome}"));
        let mut game = deal(&Script::new("game.lua", &text).unwrap(), 1, 1);
        play_out(&mut game, &mut Rng::new(1));
        assert_eq!(
            !game.outcome().unwrap().winners.is_empty(),
            is_won,
            "{outcome}"
        );
    }
}

//! The Lua in the manual, as it is written.

use super::{SMALL, error_in};
use crate::Sandbox;

fn blocks_in(page: &str) -> Vec<&str> {
    let starts = page.split("```lua\n").skip(1);
    starts
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

#[test]
fn the_readmes_game_is_sound() {
    let sandbox = Sandbox::new();
    sandbox.put(
        "high-card.lua",
        blocks_in(include_str!("../../../README.md"))[0],
    );
    sandbox.ok("run high-card.lua check");
}

#[test]
fn each_step_of_the_tutorial_plays_and_the_last_is_the_built_in_game() {
    let sandbox = Sandbox::new();
    let steps = blocks_in(include_str!("../../../docs/lua.md"));
    for count in [1, 3, 4, 5] {
        sandbox.put("eights.lua", steps[..count].concat());
        sandbox.ok("run eights.lua check --matches 2");
    }
    assert_eq!(error_in(&steps[..2].concat()), None);
    let log_of = |game: &str| {
        let log = sandbox.ok(&format!(
            "run {game} simulate --rounds 9 --seats greedy,random --seed 1 --log - --json"
        ));
        log.trim().rsplit_once('\n').unwrap().0.to_owned()
    };
    assert_eq!(log_of("eights.lua"), log_of("crazy-eights"));
}

#[test]
fn the_references_pieces_fit_a_game() {
    let pieces = blocks_in(include_str!("../../../docs/lua-reference.md")).concat();
    assert_eq!(error_in(&format!("{SMALL}{pieces}")), None);
}

#[test]
fn the_type_definitions_have_all_that_a_script_is_given() {
    let definitions = include_str!("../../../src/cli/template/lua/felt.d.lua");
    let listed = error_in(
        "local all = '' for name in pairs(felt) do all = all .. ' ' .. name end error(all, 0)",
    )
    .unwrap();
    let names: Vec<&str> = listed
        .split_whitespace()
        .skip(1)
        .filter(|&name| name != "suits")
        .collect();
    assert_eq!(names.len(), definitions.matches("\nfunction felt.").count());
    for name in names {
        assert!(
            definitions.contains(&format!("function felt.{name}(")),
            "{name}"
        );
    }
}

#[test]
fn the_tutorials_patience_is_sound() {
    let sandbox = Sandbox::new();
    sandbox.put(
        "golf.lua",
        blocks_in(include_str!("../../../docs/lua.md"))[5],
    );
    sandbox.ok("run golf check --matches 4");
}

#[test]
fn the_art_and_the_cards_pages_dress_a_game_and_their_readers_notes_are_printed() {
    let sandbox = Sandbox::new();
    let game = blocks_in(include_str!("../../../README.md"))[0];
    let art = blocks_in(include_str!("../../../docs/art.md"))[0];
    sandbox.put("art.lua", format!("{game}{art}"));
    std::fs::create_dir(sandbox.path("my-cards")).unwrap();
    let ace = &felt320::art::standard()["spades-ace"];
    ace.save(sandbox.path("my-cards/0S.png")).unwrap();
    let run = sandbox.run("run art.lua check --matches 1");
    assert!(run.err.contains("0S is taken for spades-10"), "{}", run.err);

    let cards = blocks_in(include_str!("../../../docs/cards.md"))[0];
    sandbox.put("cards.lua", format!("{game}{cards}{art}"));
    sandbox.put(
        "my-cards.csv",
        "name,copies,rank,lore\nWolf,9,1,Howls\nBear,9,2,#REF!",
    );
    let run = sandbox.run("run cards.lua check --matches 1");
    assert!(
        run.err.contains("note: my-cards.csv: row 3: "),
        "{}",
        run.err
    );
    assert!(run.err.contains("named after these cards: Wolf, Bear"));
    for game in ["art.lua", "cards.lua"] {
        sandbox.ok(&format!("run {game} check --matches 1"));
    }
}

//! `new --lua`, `run` and `web`.

use super::{SMALL, with_move};
use crate::{
    Sandbox,
    support::desktop::{Desktop, eventually, pause},
};
use felt320::Color;

#[test]
fn a_new_game_is_sound_and_has_its_name_and_an_id() {
    let sandbox = Sandbox::new();
    sandbox.ok("new deep-dive --lua");
    let text = std::fs::read_to_string(sandbox.path("deep-dive/game.lua")).unwrap();
    assert!(text.contains("\"Deep Dive\"") && !text.contains("GAME_ID"));
    assert!(sandbox.path("deep-dive/.luarc.json").exists());
    assert!(
        sandbox
            .ok("run deep-dive check --matches 3")
            .contains("No faults")
    );
    sandbox.fails("new deep-dive --lua", 1, "there already");
}

#[test]
fn with_no_game_the_built_in_ones_are_offered() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("run").contains("5. bazaar"));
    assert!(
        sandbox
            .feed("run --text --seed 1", "2\n")
            .out
            .contains("Place your bet")
    );
    sandbox.fails("run poker", 1, "the built-in games are crazy-eights,");
    sandbox.fails("run hearts --nonsense", 2, "--nonsense");
    sandbox.fails("run hearts --text --players 3", 1, "for 4, not 3");
}

#[test]
fn every_command_fails_with_the_file_and_the_line() {
    let sandbox = Sandbox::new();
    sandbox.put("late.lua", with_move("error('too soon')"));
    sandbox.put("early.lua", "\n\nif");
    for command in [
        "check",
        "simulate --rounds 1 --seats search:1,random",
        "--text --seed 1",
    ] {
        let run = sandbox.feed(&format!("run late.lua {command}"), "1\n1\n");
        assert!(
            run.code == 1 && run.err.lines().any(|line| line == "late.lua:12: too soon"),
            "{command}: {}",
            run.err
        );
    }
    for line in [
        "run early.lua",
        "run early.lua serve",
        "web early.lua --single",
    ] {
        let run = sandbox.run(line);
        assert!(
            run.code == 1 && run.err.starts_with("early.lua:3: "),
            "{line}: {}",
            run.err
        );
    }
}

#[test]
fn a_saved_match_outlasts_rules_that_forbid_it() {
    let sandbox = Sandbox::new();
    let resumed = |text: &str| {
        sandbox.put("small.lua", text);
        sandbox.run("run small.lua --text").out
    };
    sandbox.put("small.lua", SMALL);
    sandbox.feed("run small.lua --text --seed 1", "1\n");
    let saves = || {
        let folder = sandbox.path("data/scripts/small");
        let store = felt320::store::FileStore::open(folder).unwrap();
        felt320::store::Store::list(&store, "small/matches").unwrap()
    };
    let before = saves();
    assert_eq!(before.len(), 1);
    resumed(&SMALL.replace("play", "lay"));
    resumed(&with_move("error('broken')"));
    assert!(saves().contains(&before[0]));
}

#[test]
fn a_site_and_a_single_file_hold_the_script_as_text() {
    let sandbox = Sandbox::new();
    sandbox.put("player.wasm", "\0asm The script has stopped");
    sandbox.put(
        "small.lua",
        format!("{SMALL}-- </script><!-- /* the game */ null"),
    );
    let read = |name: &str| std::fs::read_to_string(sandbox.path(name)).unwrap();
    sandbox.ok("web small.lua --player player.wasm");
    assert!(read("web/page.js").contains("felt.hands(state.stock"));
    assert!(sandbox.path("web.zip").exists());
    for _ in 0..2 {
        sandbox.ok("web small.lua --single --player player.wasm");
    }
    let single = read("small.html");
    assert!(single.contains("\\u003c/script>") && !single.contains("src="));

    sandbox.put("mine.html", "a page of the user's own");
    sandbox.fails(
        "web small.lua --single --out mine.html --player player.wasm",
        1,
        "there already",
    );
    sandbox.fails(
        "web small.lua --player small.lua",
        1,
        "not felt320's player",
    );
    sandbox.fails("web --single", 2, "GAME");
    sandbox.fails("web hearts --editor", 2, "cannot be used with");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_follows_the_file_and_outlives_its_errors() {
    let (sandbox, mut desktop) = (Sandbox::new(), Desktop::new());
    let painted = |color: &str| {
        format!(
            "{SMALL}function game.draw() return {{ rect = {{ 0, 0, 8, 8 }}, color = '{color}' }} end"
        )
    };
    sandbox.put("small.lua", painted("red"));
    let _game =
        desktop.start(&mut sandbox.window_command("run small.lua --seed 1 --backend software"));
    desktop.focus("Small");
    let corner_is = |holds: &dyn Fn(Color) -> bool| {
        eventually("the corner", || {
            holds(desktop.screenshot("WINDOW")?.get((2, 2))).then_some(())
        });
    };
    corner_is(&|color| color == Color::RED);
    pause();
    sandbox.put("small.lua", "if");
    corner_is(&|color| color != Color::RED);
    sandbox.put("small.lua", painted("sky"));
    corner_is(&|color| color == Color::SKY);
}

#[test]
fn print_speaks_once_and_text_play_ends_at_an_error() {
    let sandbox = Sandbox::new();
    sandbox.put(
        "loud.lua",
        format!("print('read') {}", with_move("print('moved') error('oh')")),
    );
    let run = sandbox.feed("run loud.lua --text --seed 1", "1\n1\n1\n");
    assert_eq!(run.err, "read\nmoved\nloud.lua:12: oh\n");
    assert_eq!(run.out.matches("Your move?").count(), 1);
}

//! A script is someone else's text.

use super::{SMALL, error_in, fails_at, with_move};
use crate::{Sandbox, effort, fixture};
use felt320::{Rng, Sprite, script::Script};

#[test]
fn loops_memory_and_depth_stop_at_their_line() {
    for (code, words) in [
        ("while true do end", "the limit"),
        (
            "for _ = 1, 9 do pcall(function() while true do end end) end",
            "the limit",
        ),
        (
            "local text = 'x' while true do text = text .. text end",
            "64 KB",
        ),
        (
            "local all = {} while true do all[#all + 1] = ('x'):rep(60000) .. #all end",
            "32 MB",
        ),
        (
            "local text = ('a'):rep(60000) text:find(text:sub(30000) .. 'b', 1, true)",
            "search is too long",
        ),
        ("print(('%p'):format('a'))", "no %p"),
        (
            "local all = {} while true do all[#all + 1] = { 1, 2, 3, 4 } end",
            "the limit",
        ),
        ("local text = ('x'):rep(1e12)", "64 KB"),
        ("('a'):rep(40):find(('a*'):rep(40) .. 'b')", "the limit"),
        ("table.move({}, 1, 1e15, 2)", "more than"),
        (
            "local function deeper() return 1 + deeper() end deeper()",
            "call itself",
        ),
        (
            "local function deeper() table.sort({ 1, 2 }, deeper) end deeper()",
            "stack overflow",
        ),
        ("while true do felt.deck() end", "5000 cards"),
        ("while true do felt.pause() end", "pauses more than"),
    ] {
        fails_at(&with_move(code), 12, words);
    }
    fails_at(
        &with_move("state.all = felt.list(60000, 0)"),
        11,
        "50000 values",
    );
    fails_at(&format!("return {}1", "(".repeat(100_000)), 1, "overflow");
    let chain = |name: &str| [name; 60].join("..");
    let chains = format!(
        "local a = ('x'):rep(60000) local b = {} local c = {} local d = {}",
        chain("a"),
        chain("b"),
        chain("c")
    );
    fails_at(&chains, 1, "64 KB");
    assert_eq!(
        error_in(&with_move(
            "('hello world '):rep(40):gsub('world', ('x'):rep(900))"
        )),
        None
    );
    assert!(error_in(&" ".repeat(2 << 20)).unwrap().contains("1 MiB"));
}

#[test]
fn nothing_outside_can_be_named() {
    for name in [
        "io", "os", "require", "load", "loadfile", "dofile", "debug", "package",
    ] {
        fails_at(
            &format!("local _ = {name}"),
            1,
            &format!("a script has no {name}"),
        );
    }
    fails_at("\u{1b}Lua", 1, "only source is run");
    fails_at("string.dump(print)", 1, "nil value");
    fails_at("error('\u{1b}[2J')", 1, "[2J");
    assert!(!error_in("error('\u{1b}[2J')").unwrap().contains('\u{1b}'));
}

#[test]
fn only_files_in_its_own_folder_are_read() {
    let sandbox = Sandbox::new();
    let cards = "Name,Copies,Hit Points,Picture\r\nWolf,4,3,art/wolf.png\r\nHare,4,,\r\n";
    let with = |field: &str| {
        sandbox.put(
            "own/game.lua",
            format!(
                "{}game.{field}",
                with_move("assert(card.hit_points == (card.name == 'Wolf' and 3 or 0))")
            ),
        )
    };
    sandbox.put("own/cards.csv", format!("\u{feff}{cards}"));
    sandbox.put("own/art/wolf.png", felt320::art::standard().back().to_png());
    sandbox.put("cards.csv", cards);
    sandbox.put("outside.png", Sprite::to_png(felt320::art::felt()));
    with("cards = 'cards.csv'");
    sandbox.ok("run own check --matches 1");

    sandbox.put(
        "own/pack/manifest.toml",
        "version = 1\n[[sheet]]\nimage = \"../../outside.png\"\ncell = [8, 8]\nnames = [\"Wolf\"]",
    );
    let absolute = format!("cards = [[{}]]", sandbox.path("cards.csv").display());
    let mut ways = vec![
        "cards = '../cards.csv'",
        &absolute,
        "backdrop = '../outside.png'",
        "art = 'pack'",
        "art = '..'",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(sandbox.path("cards.csv"), sandbox.path("own/link.csv"))
            .unwrap();
        ways.push("cards = 'link.csv'");
    }
    for way in ways {
        with(way);
        sandbox.fails("run own check", 1, "no such file in the game's own folder");
    }
    assert!(Script::load(fixture("no-such.lua")).is_err());
}

#[test]
fn a_script_with_words_swapped_about_never_panics() {
    const VALUES: [&str; 12] = [
        "nil",
        "0",
        "-1",
        "1e308",
        "0/0",
        "\"\"",
        "{}",
        "state",
        "card",
        "true",
        "print",
        "math.mininteger",
    ];
    let games = [
        SMALL,
        include_str!("../../../src/script/games/blackjack.lua"),
        include_str!("../../../src/script/games/go-fish.lua"),
        include_str!("../../../src/script/games/bazaar.lua"),
    ];
    let (mut rng, mut stopped) = (Rng::new(1), 0);
    for _ in 0..300 * effort() {
        let text = *rng.pick(&games).unwrap();
        let mut words: Vec<&str> = text.split(' ').collect();
        let is_value = |word: &str| {
            word.trim_end_matches([',', ')', '\n'])
                .parse::<i32>()
                .is_ok()
                || word.contains("state.")
        };
        let places: Vec<usize> = (0..words.len())
            .filter(|&place| is_value(words[place]))
            .collect();
        let place = *rng.pick(&places).unwrap();
        let rest = words[place]
            .trim_start_matches(|letter: char| letter.is_alphanumeric() || "._".contains(letter));
        let swapped = format!("({}){rest}", rng.pick(&VALUES).unwrap());
        words[place] = &swapped;
        if let Some(error) = error_in(&words.join(" ")) {
            assert!(
                error.starts_with("game.lua:") && !error.contains("felt:"),
                "{error}"
            );
            stopped += 1;
        }
    }
    assert!(stopped > 100);
}

use crate::{Sandbox, fixture};
use felt320::{Rect, Size, Sprite, art};
use serde_json::{Value, json};

#[test]
fn spreads_writes_pictures_that_measure_as_the_formula_says() {
    let sandbox = Sandbox::new();
    let hands = sandbox.json("spreads --json");
    assert_eq!(
        hands[6],
        json!({"cards": 7, "gap": 20, "width": 167, "x": 76, "y": 172})
    );
    for (hand, n) in hands.as_array().unwrap().iter().zip(1..=20) {
        let picture = Sprite::load(sandbox.path(&format!("spreads/spread-{n:02}.png"))).unwrap();
        let changed = Rect::from(Size::SCREEN)
            .points()
            .filter(|&at| picture.get(at) != art::felt().get(at));
        let bounds = changed.fold(Rect::default(), |all, at| all.union(Rect::at(at, (1, 1))));
        let number = |key: &str| hand[key].as_i64().unwrap() as i32;
        assert_eq!(
            (picture.size(), bounds),
            (
                Size::SCREEN,
                Rect::new(number("x"), 172, number("width") + 1, 28)
            )
        );
    }
    assert!(sandbox.path("spreads/sheet.png").exists());
}

#[test]
fn spreads_takes_a_range_a_scale_and_the_five_constants() {
    let sandbox = Sandbox::new();
    let hands = sandbox.json("spreads --cards 0..3 --scale 2 --out a/b --max-width 100 --min-gap 5 --max-gap 40 --card-width 30 --y 10 --json");
    assert_eq!(
        hands[3],
        json!({"cards": 3, "gap": 35, "width": 100, "x": 110, "y": 10})
    );
    assert_eq!(
        Sprite::load(sandbox.path("a/b/spread-00.png")).unwrap(),
        art::felt().enlarged(2)
    );
    assert_eq!(sandbox.json("spreads --cards 1000 --json")[0]["gap"], 12);
}

#[test]
fn measure_finds_the_strip_that_the_art_needs() {
    let sandbox = Sandbox::new();
    let measured = sandbox.json("spreads --measure --json");
    assert_eq!(
        [
            &measured["strip"],
            &measured["capacity"],
            &measured["faces"]
        ],
        [11, 21, 54]
    );
    assert!(!sandbox.path("spreads").exists());
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    let sandbox = Sandbox::new();
    sandbox.fails("spreads --min-gap 30", 1, "(SG 30)");
    sandbox.fails("spreads --cards 9..2", 2, "backwards");
    sandbox.fails("uno --players 11", 2, "--players");
    sandbox.fails("uno --rules stacking,nope", 2, "one of stacking");
    sandbox.fails("simulate --rounds 1 --seats hard", 1, "2 to 10");
    sandbox.fails("replay gone.replay", 1, "gone.replay");
}

#[test]
fn with_no_display_and_no_terminal_bots_play_one_round() {
    let run = Sandbox::new().run("uno --seed 1");
    assert!(
        run.code == 0 && run.err.lines().count() == 1 && run.err.starts_with("no display"),
        "{}",
        run.err
    );
    assert_eq!(run.out.matches("won the round").count(), 1);
}

#[test]
fn a_whole_match_is_played_in_text_and_resumed_on_the_way() {
    let sandbox = Sandbox::new();
    let first = sandbox
        .feed(
            "uno --text --players 3 --seed 2 --bots easy",
            "help\n99\nhint\ndraw\nkeep\nhand\nquit\n",
        )
        .out;
    assert!(
        first.contains("Hint: ")
            && first.contains("You hold ")
            && first.is_ascii()
            && !first.contains('\u{1b}')
    );
    let moves = (1..=12)
        .map(|n| format!("{n} blue !\n"))
        .collect::<String>()
        + "red\npass\ndraw\n";
    let rest = sandbox.feed("--text", &moves.repeat(2500)).out;
    let hand = |text: &str, at_end| {
        text.lines()
            .filter(|line| line.starts_with("Your hand"))
            .reduce(|a, b| if at_end { b } else { a })
            .map(String::from)
    };
    assert_eq!(hand(&first, true), hand(&rest, false));
    assert!(rest.contains("You played") && rest.contains("won the match!"));
}

#[test]
fn simulate_gives_one_result_for_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let [one, three] = [1, 3].map(|threads| {
        sandbox.json(&format!(
            "simulate --rounds 20000 --seats random,normal --seed 1 --json --threads {threads}"
        ))
    });
    assert_eq!(one["wins"], three["wins"]);
    let [low, high] = [0, 1].map(|end| one["intervals"][1][end].as_f64().unwrap());
    assert!(low > 0.60 && (high - low - 0.0135).abs() < 0.0003, "{one}");
}

/// Follows a log with nothing but the documented format, as an outside referee would.
#[test]
fn the_log_is_enough_to_referee() {
    let log = Sandbox::new()
        .ok("simulate --rounds 60 --seats easy,normal,random --seed 4 --log - --json");
    let (mut hands, mut top, mut color, mut wins) = (
        vec![Vec::<String>::new(); 3],
        String::new(),
        String::new(),
        [0; 3],
    );
    let lines: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let mut entrants = Value::Null;
    for line in &lines {
        let (seat, card) = (
            line["seat"].as_u64().unwrap_or(0) as usize,
            line["card"].as_str().unwrap_or(""),
        );
        let (suit, rank) = card
            .split('#')
            .next()
            .unwrap()
            .split_once('-')
            .unwrap_or(("wild", ""));
        match line["event"]
            .as_str()
            .or(line["type"].as_str())
            .unwrap_or("")
        {
            "deal" => (hands, entrants) = (vec![Vec::new(); 3], line["entrants"].clone()),
            "drew" => hands[seat].push(card.into()),
            "named" => color = line["color"].as_str().unwrap().into(),
            "turned" => (color, top) = (suit.into(), rank.into()),
            "played" => {
                assert!(suit == "wild" || suit == color || rank == top, "{line}");
                assert_eq!(hands[seat].extract_if(.., |held| held == card).count(), 1);
                (color, top) = (suit.into(), rank.into());
            }
            "won" => {
                let points = |card: &String| {
                    if card.starts_with("wild") {
                        50
                    } else {
                        card.split(['-', '#']).nth(1).unwrap().parse().unwrap_or(20)
                    }
                };
                assert_eq!(
                    line["points"],
                    hands.concat().iter().map(points).sum::<u64>()
                );
                wins[entrants[seat].as_u64().unwrap() as usize] += 1;
            }
            _ => {}
        }
    }
    assert_eq!(lines.last().unwrap()["wins"], json!(wins));
}

#[test]
fn replay_tells_a_match_and_record_draws_it() {
    let sandbox = Sandbox::new();
    std::fs::copy(fixture("v1.replay"), sandbox.path("a.replay")).unwrap();
    assert!(sandbox.ok("replay a.replay").contains("won the match!"));
    for source in ["--replay a.replay", "--seed 1"] {
        sandbox.ok(&format!("record {source} --seconds 3 --out a.gif"));
        let frames = crate::host::runner::play_gif(&std::fs::read(sandbox.path("a.gif")).unwrap());
        assert!(frames.len() > 50 && frames[0].0.size() == Size::SCREEN);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    for args in [
        "simulate --rounds 500 --seats easy,easy --log -",
        "completions bash",
        "uno --text",
        "spreads --measure",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{args}: {output:?}"
        );
    }
}

#[test]
fn in_text_a_plus_is_part_of_a_name_and_a_colour_is_asked_for_until_given() {
    let out = Sandbox::new()
        .feed(
            "uno --text --seed 10 --players 3 --bots easy",
            "wild +4\nmauve\nb\n",
        )
        .out;
    assert!(
        out.contains("You played Wild +4 and named blue")
            && out.matches("Which colour").count() == 2,
        "{out}"
    );
}

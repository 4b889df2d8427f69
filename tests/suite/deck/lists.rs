//! Lists as other programs and people write them, which must never become another deck in silence.

use crate::{Sandbox, deck::sets::set};
use felt320::{
    Rng,
    deck::{CardSet, Deck, Import, SetReader},
};

fn cards() -> CardSet {
    set(
        "name,type,cost\nSpark,Unit,1\nFrost Wall,Unit,3\nOld Oak,Spell,2\nThe Lantern,Spell,2\n\
         Ebb // Flow,Spell,2\nMoon Pup,Unit,1\n\"Tower, A\",Unit,4\nNova,Unit,1\nNova MK 2,Unit,2",
    )
}

fn twins() -> CardSet {
    set(
        "id,name,color,attack,set\n1,Jab,Red,3,WTR\n2,Jab,Blue,1,ARC\n3,Guard,,1,WTR\n4,Guard,,1,ARC",
    )
}

/// The main deck as sorted lines, the size of the sideboard, and the notes.
#[track_caller]
fn read(list: &str, set: &CardSet) -> (String, u32, Vec<String>) {
    let import = Import::read(list, set).unwrap();
    assert_eq!(import.problems, [], "{list}");
    let text = import.deck.to_list(set);
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    (lines.join(", "), import.sideboard.size(), import.notes)
}

#[track_caller]
fn problem(list: &str, set: &CardSet) -> String {
    Import::read(list, set)
        .and_then(Import::into_deck)
        .unwrap_err()
        .to_string()
}

#[test]
fn namesakes_are_told_apart_by_any_column() {
    for list in [
        "3 Jab (red)\n2 Jab (blue)",
        "3x Jab [WTR]\n2x [ARC] Jab",
        "3 Jab (WTR) 77\n2 Jab|ARC",
        "3 Red Jab\n2 Jab - blue",
        "3 Jab (red), 2 Jab (blue)",
        "Jab (red) x3\n2 Jab (#2)",
        "Count,Name,Edition\n3,Jab,wtr\n2,Jab,arc",
    ] {
        assert_eq!(
            read(list, &twins()),
            ("2 Jab (#2), 3 Jab (#1)".into(), 0, vec![]),
            "{list}"
        );
    }
}

#[test]
fn a_shared_name_alone_is_reported() {
    // The 1 is the ID of one and the attack of the other.
    for list in ["3 Jab", "3 Jab (green)", "3 Jab (1)", "Name,Qty\nJab,3"] {
        assert!(
            problem(list, &twins())
                .ends_with("2 cards are named `Jab`; say which, as in `Jab (Red)` or `Jab (Blue)`"),
            "{list}"
        );
    }
    let (deck, _, notes) = read("2 Guard", &twins());
    assert!(deck == "2 Guard (#3)" && notes[0].contains("the first is taken"));

    let toml = "card = [{id = 1, name = 'Jab', cost = 1}, {id = 2, name = 'Jab'}]\nstarter = {name = 'A', list = '3 Jab'}";
    let report = SetReader::new()
        .read_toml(toml.as_bytes(), |_| unreachable!())
        .unwrap();
    assert_eq!(
        report.set.starters()[0].deck.to_list(&report.set),
        "3 Jab (#1)\n"
    );
    assert!(report.problems[1].message.contains("the first is taken"));
}

#[test]
fn a_side_section_ends_at_the_next_heading() {
    for (list, notes) in [
        (
            "// Ramp\n2 Old Oak\n\n// Tokens\n1 Moon Pup\n\n// Winners\n4 Spark",
            1,
        ),
        (
            "# Ramp\n2 Old Oak\n# Tokens\n1 Moon Pup\n# Winners\n4 Spark",
            1,
        ),
        (
            "Spells (2)\n2 Old Oak\nSideboard:\n1 Moon Pup\nUnits (4)\n4 Spark",
            1,
        ),
        ("2 Old Oak\nMaybeboard\n1 Moon Pup\nWinners\n4 Spark", 2),
        ("Sideboard\n1 Moon Pup\n\nDeck\n2 Old Oak\n4 Spark", 0),
        ("2 Old Oak\nSideboard\n\nUnits\n4 Spark\nSB: 1 Moon Pup", 0),
    ] {
        let (deck, side, told) = read(list, &cards());
        assert_eq!(
            (&*deck, side, told.len()),
            ("2 Old Oak, 4 Spark", 1, notes),
            "{list}"
        );
    }
    for list in [
        "4 Spark\nSideboard\nUnits\n1 Moon Pup\n\nSpells\n2 Old Oak",
        "4 Spark\nSideboard\n1 Moon Pup\n// against walls\n2 Old Oak",
    ] {
        assert_eq!(
            read(list, &cards()),
            ("4 Spark".into(), 3, vec![]),
            "{list}"
        );
    }
}

#[test]
fn a_last_block_gets_a_note_and_a_list_of_only_a_sideboard_fails() {
    let sandbox = Sandbox::new();
    let run = sandbox.feed("deck encode -", "4 Cinder\n4 Drake\n\n2 Barter\n\n");
    assert!(
        run.err
            .contains("line 4: the last block is counted in the deck, but may be a sideboard")
    );
    assert!(
        read("4 Spark\n\n2 Nova\n\n2 Old Oak", &cards())
            .2
            .is_empty()
    );
    assert!(read("4 Spark\n\n// Ramp\n2 Old Oak", &cards()).2.is_empty());
    assert!(
        problem("Sideboard\n2 Old Oak\n\n4 Spark", &cards())
            .contains("every card in it is in a sideboard")
    );
}

#[test]
fn names_are_read_in_other_programs_forms() {
    for (name, forms) in [
        (
            "Ebb // Flow",
            &[
                "Ebb/Flow",
                "Ebb / Flow",
                "Ebb//Flow",
                "Ebb",
                "Flow",
                "Ebb (ABC) 3",
            ][..],
        ),
        (
            "The Lantern",
            &["Lantern, The", "lantern,the", "Lantern, The (ABC) 3"],
        ),
        ("Tower, A", &["A Tower"]),
        (
            "Spark",
            &[
                "Spark ABC 12",
                "Spark|ABC|1",
                "Spark M19-12a",
                "Spark      5  quick  Ember:2",
                "Spark\tabc",
            ],
        ),
    ] {
        for form in forms {
            assert_eq!(
                read(&format!("2 {form}"), &cards()),
                (format!("2 {name}"), 0, vec![]),
                "{form}"
            );
        }
    }
    for line in [
        "Spark (ABC) x4",
        "Spark [ABC] 4x",
        "Spark (x4)",
        "Spark: 4",
        "Spark - 4",
    ] {
        assert_eq!(read(line, &cards()).0, "4 Spark", "{line}");
    }
    for slip in [
        "Spark [2]",
        "Spark 4 copies\n2 Old Oak",
        "1 Nova MK 3",
        "1 Nova II",
        "Spark    4",
        "Sparc\n2 Old Oak",
        "Spark\nGhost\n2 Old Oak",
    ] {
        assert!(
            problem(slip, &cards()).contains("no card is named"),
            "{slip}"
        );
    }
    let (deck, _, notes) = read("Ramp\n2 Old Oak\n\nWinners\n4 Spark", &cards());
    assert_eq!(
        (&*deck, &*notes[1]),
        (
            "2 Old Oak, 4 Spark",
            "line 4: `Winners` is no card, so it is taken as a heading"
        )
    );
}

#[test]
fn a_csv_export_is_read_by_its_headings() {
    for list in [
        "Count,Name,Edition,Board\n4,Spark,abc,main\n2,\"Tower, A\",abc,main\n1,Nova,abc,sideboard",
        "sep=;\r\nSet;Card Name;Price;Quantity;Sideboard\r\nabc;Spark;1,5;4;no\r\n;;;;\r\nabc;Tower, A;3;2;\r\nabc;Nova;9;1;yes",
        "Name\tNotes\tQty\nSpark\t\"two\nlines\"\t4\nTower, A\t\t2\nSideboard\nNova\t\t1",
        "\"Count\",\"Tradelist Count\",\"Name\"\n\"4\",\"0\",\"Spark\"\n\"2\",\"1\",\"A Tower\"\nSB: 1 Nova",
    ] {
        assert_eq!(
            read(list, &cards()),
            ("2 Tower, A, 4 Spark".into(), 1, vec![]),
            "{list}"
        );
    }
    for list in [
        "Card Name,Quantity,Sideboarded\nSpark,4,No\nNova,1,Yes",
        "amount,card_name,is_sideboard\n4,Spark,0\n1,Nova,1",
        "Total Qty,Reg Qty,Card,Section\n4,3,Spark,main\n1,1,Nova,scratchpad",
        "Name,Number of copies,Board\nSpark,4,\nNova,1,maybe",
    ] {
        assert_eq!(
            read(list, &cards()),
            ("4 Spark".into(), 1, vec![]),
            "{list}"
        );
    }
    assert_eq!(
        read("Name,Qty,Board\nSpark,4,binder\nNova,1,binder", &cards())
            .2
            .len(),
        1
    );
    assert!(read("Name,Anzahl\nSpark,4", &cards()).2[0].contains("each row is one copy"));
    assert_eq!(
        problem("Count,Name\nlots,Spark", &cards()),
        "line 2: the count of `Spark` is not a whole number"
    );
    assert!(problem("Count,Name,Set\n1,Sparc,abc", &cards()).ends_with("the nearest is `Spark`"));
}

#[test]
fn export_then_import_gives_the_same_deck_whatever_the_names() {
    const PARTS: [&str; 22] = [
        "A",
        "B",
        ", ",
        "; ",
        "1 ",
        "2 ",
        "x ",
        " x2",
        " // ",
        "/",
        " (#1)",
        " (#2)",
        " [Sideboard]",
        "SB: ",
        "# ",
        "Energy: ",
        "name",
        ",count",
        ", The",
        " ABC 12",
        "\"",
        "|",
    ];
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let mut table = "id,name,cost\n".to_owned();
        for id in 1..=12 {
            let name: String = (0..=rng.below(4))
                .map(|_| PARTS[rng.below(PARTS.len())])
                .collect();
            table += &format!("{id},\"{}\",{id}\n", name.replace('"', "\"\""));
        }
        let (set, mut deck) = (set(&table), Deck::new());
        for card in set.cards() {
            deck.add(card.id, 1 + rng.below(2) as u32).unwrap();
        }
        let list = deck.to_list(&set);
        assert_eq!(
            Import::read(&list, &set).and_then(Import::into_deck),
            Ok(deck),
            "{table}\n{list}"
        );
    }
}

#[test]
fn the_nearest_name_is_found_in_a_large_set() {
    let names: String = (0..5000).map(|i| format!("Card number {i}\n")).collect();
    let set = set(format!("name\n{names}Frost Wall\n"));
    assert!(problem("2 Frots Wal", &set).ends_with("the nearest is `Frost Wall`"));
    assert!(problem("2 Card numbr 4321", &set).ends_with("the nearest is `Card number 4321`"));
}

#[test]
fn decoration_never_holds_the_count() {
    for line in [
        "(3) Spark",
        "[3] Spark",
        "(3x) Spark (ABC)",
        "- (3) Spark",
        "Spark (3 copies)",
        "Spark (three copies)",
        "Spark (x3) (ABC) 12",
        "Spark [qty: 3]",
        "Spark *3",
        "3x (1) Spark",
        "(1) Spark x3",
    ] {
        assert_eq!(
            read(line, &cards()),
            ("3 Spark".into(), 0, vec![]),
            "{line}"
        );
    }
    for line in [
        "Spark (ABC) 3",
        "Spark (three)",
        "Spark #3",
        "1 Spark 3",
        "1 Spark | 3",
    ] {
        let (deck, _, notes) = read(line, &cards());
        assert!(
            deck == "1 Spark" && notes[0].contains("if it is 3"),
            "{line}"
        );
    }
    assert!(problem("1 Spark (x3)", &cards()).contains("two counts, 1 and 3"));
    assert_eq!(read("1x Spark (m13) 145 [Copy]", &cards()).0, "1 Spark");
    assert!(problem("(2) Jab", &twins()).contains("2 cards are named `Jab`"));
}

#[test]
fn a_second_card_on_a_line_is_no_decoration_and_a_sections_total_is_checked() {
    assert_eq!(read("2 Spark | 2 Nova", &cards()).0, "2 Nova, 2 Spark");
    assert!(problem("2 Spark [2 Nova]", &cards()).starts_with("line 1"));
    for list in ["Spark (3)", "Spark [3]"] {
        assert!(problem(list, &cards()).ends_with("begin the line with it"));
    }
    assert!(
        Import::read("Wild [2]", &CardSet::last_card())
            .and_then(Import::into_deck)
            .is_err()
    );
    assert_eq!(
        read("Units (9)\n4 Spark\nSpells (1)\n1 Old Oak", &cards()).2,
        ["line 1: `Units (9)` has 4 cards under it"]
    );
}

#[test]
fn a_guess_that_could_change_the_deck_gets_one_note() {
    for (list, set, words) in [
        (
            "4 Spark\nXyzzy (2)",
            cards(),
            "`Xyzzy (2)` has 0 cards under it",
        ),
        (
            "Xyzzy (2)\nSpells (1)\n1 Old Oak",
            cards(),
            "`Xyzzy (2)` has 0 cards under it",
        ),
        ("Xyzzy (1)\n4 Spark", cards(), "has 4 cards under it"),
        ("4 Spark\nSpells (2)", cards(), "has 0 cards under it"),
        ("Units: 5\n4 Spark", cards(), "has 4 cards under it"),
        ("Units - 5\n4 Spark", cards(), "has 4 cards under it"),
        (
            "Nova (2)\n2 Spark",
            cards(),
            "`Nova (2)` is taken as a heading",
        ),
        ("Spark *3*", cards(), "if it is 3"),
        ("Spark (３)", cards(), "if it is 3"),
        ("Spark (3枚)", cards(), "if it is 3"),
        ("Jab (3)", twins(), "if it is 3"),
        ("2 Spark [WTR] + 3 Nova", cards(), "`Nova` is named too"),
        ("2 Spark // Nova", cards(), "`Nova` is named too"),
    ] {
        let notes = read(list, &set).2;
        assert!(
            notes.len() == 1 && notes[0].contains(words),
            "{list}: {notes:?}"
        );
    }
}

#[test]
fn headings_over_no_cards_rules_and_sideboard_tags_need_no_note() {
    for (list, aside) in [
        ("Deck (4)\nUnits (4)\n4 Spark\n// updated (2024)", 0),
        ("| Count | Name |\n|---|:---|\n| 4 | Spark |", 0),
        ("Units: 1\n4 Spark", 0),
        ("Ramp (4)\n----\n1 Spark\n// more\n3 Spark", 0),
        (
            "1 Spark # or (sideboard)\n1x [SB] Spark\n1 Spark (SB) 12\n1 Spark # hot & Nova",
            0,
        ),
        ("4 Spark, 1 Nova (SB)", 1),
        ("4\u{a0}Spark\u{a0}WTR\u{a0}1", 0),
        ("4 Spark\nSideboard (2)\nSB: 2 Nova", 2),
        (
            "4 Spark\n1 Nova (Sideboard)\n1 Nova #sideboard\n1 Old Oak (SB)",
            3,
        ),
    ] {
        assert_eq!(
            read(list, &cards()),
            ("4 Spark".into(), aside, vec![]),
            "{list}"
        );
    }
}

#[test]
fn a_name_is_never_overruled_in_silence() {
    assert_eq!(
        problem("3 Guard (#2)", &twins()),
        "line 1: `Guard` is #3, and #2 is `Jab`; keep the name or the ID"
    );
    assert!(problem("3 Jab - Red (#2)", &twins()).ends_with("keep the name or the ID"));
    assert!(problem("3 Guard (#9)", &twins()).contains("#9 is no card"));
    let (deck, _, notes) = read("3 Poke (#2)", &twins());
    assert!(deck == "3 Jab (#2)" && notes[0].contains("which is `Jab`"));
}

#[test]
fn section_totals_and_subtitles_read() {
    let owls = set(
        "id,name,subtitle,kind\n1,Heron,,Creature\n2,Tide Energy,,Energy\n3,Owl,Night Watcher,Creature\n4,Owl,Dozer,Creature",
    );
    let list = "Creature: 1\n4 Heron FEN 1\n\nTrainer: 1\n1 Heron\n\nEnergy: 1\n9 Tide Energy 5\n\nTotal Cards: 14";
    assert_eq!(read(list, &owls).0, "5 Heron, 9 Tide Energy");
    assert_eq!(
        read("4 Creatures\n4 Heron\n5 cards", &owls).2,
        ["line 3: the list says 5 cards, and 4 were read"]
    );
    let list = "1x Owl:Night Watcher (Deep Sea)\n2 Owl - Night Watcher\nOwl, Dozer x2";
    assert_eq!(
        read(list, &owls),
        ("2 Owl (#4), 3 Owl (#3)".into(), 0, vec![])
    );
    assert!(problem("2 Heron: Fisher", &owls).contains("no card is named"));
}

use crate::{Sandbox, deck::sets::set, fixture};
use felt320::{
    Rng,
    deck::{CardId, CardSet, CodeError, Deck, Import, SetReader, Shelf, ShelfError, SkillId},
    store::MemoryStore,
};
use std::{fs, rc::Rc};

fn deck(cards: impl IntoIterator<Item = (u64, u32)>) -> Deck {
    let mut deck = Deck::new();
    cards
        .into_iter()
        .for_each(|(id, copies)| deck.add(CardId(id), copies).unwrap());
    deck
}

fn random_deck(rng: &mut Rng) -> Deck {
    let (bits, most) = (1 + rng.below(48), [1, 4, 90][rng.below(3)]);
    let mut deck = deck(
        (0..rng.below(30))
            .map(|_| (rng.next_u64() >> (64 - bits), 1 + rng.below(most) as u32))
            .collect::<Vec<_>>(),
    );
    deck.set_energy(Some(rng.below(300)).filter(|_| rng.chance(70)));
    (0..rng.below(4)).for_each(|_| {
        deck.add_skill(SkillId(rng.next_u64() >> (64 - bits)))
            .unwrap()
    });
    deck
}

fn named(name: &str) -> CardSet {
    SetReader::new()
        .read_toml(
            format!("name = '{name}'\ncard = [{{name = 'A'}}]").as_bytes(),
            |_| unreachable!(),
        )
        .unwrap()
        .set
}

#[test]
fn any_deck_comes_back_from_its_code_and_from_its_list() {
    let (set, mut rng) = (CardSet::frontier(), Rng::new(1));
    for deck in std::iter::repeat_with(|| random_deck(&mut rng))
        .take(1000)
        .filter(|deck| deck.size() > 0)
    {
        assert_eq!(Deck::from_code(&deck.to_code(&set), &set).unwrap(), deck);
        assert_eq!(
            Import::read(deck.to_list(&set), &set)
                .unwrap()
                .into_deck()
                .unwrap(),
            deck
        );
    }
}

#[test]
fn a_code_takes_two_characters_a_distinct_card_and_five_more() {
    let (set, mut rng, mut ids) = (
        CardSet::frontier(),
        Rng::new(2),
        (0..4096).collect::<Vec<u64>>(),
    );
    for count in (1..=60).cycle().take(3000) {
        rng.shuffle(&mut ids);
        let evenly = (1..=count as u64)
            .map(|i| i * 4096 / count as u64 - 1)
            .collect();
        for ids in [
            ids[..count].to_vec(),
            evenly,
            (4096 - count as u64..4096).collect(),
        ] {
            let mut deck = deck(ids.into_iter().map(|id| (id, 1 + rng.below(4) as u32)));
            deck.set_energy(Some(8));
            assert!(deck.to_code(&set).len() <= 2 * count + 5, "{deck:?}");
        }
    }
}

#[test]
fn every_wrong_character_and_every_swap_of_neighbours_is_refused() {
    let (set, mut rng) = (CardSet::frontier(), Rng::new(3));
    let decks = set
        .starters()
        .iter()
        .map(|starter| starter.deck.clone())
        .chain(std::iter::repeat_with(|| random_deck(&mut rng)).take(20));
    for code in decks.map(|deck| deck.to_code(&set).into_bytes()) {
        for at in 0..code.len() {
            let mut swapped = code.clone();
            swapped.swap(at, at.saturating_sub(1));
            let wrong =
                (b'!'..=b'~').map(|symbol| [&code[..at], &[symbol], &code[at + 1..]].concat());
            for typo in wrong.chain([swapped]).filter(|typo| *typo != code) {
                let refusal = Deck::from_code(std::str::from_utf8(&typo).unwrap(), &set);
                assert!(matches!(
                    refusal,
                    Err(CodeError::Checksum | CodeError::Character { .. })
                ));
            }
        }
    }
}

#[test]
fn a_code_for_another_set_is_refused_about_4092_times_in_4093() {
    let code = deck([(1, 4)]).to_code(&named("Frontier"));
    assert!(Deck::from_code(&code, &CardSet::frontier()).is_ok());
    let missed = (0..20_000)
        .filter(|n| Deck::from_code(&code, &named(&format!("Set {n}"))).is_ok())
        .count();
    assert!(missed <= 15, "{missed}");
    assert_eq!(
        Deck::from_code(&"A".repeat(70_000), &named("x")),
        Err(CodeError::TooLong)
    );
}

/// The vectors were made by a separate program, written from that page.
#[test]
fn the_documented_vectors_hold() {
    let rows = include_str!("../../../docs/decks.md")
        .lines()
        .skip_while(|line| !line.starts_with("| Set's name"))
        .skip(2);
    let rows: Vec<Vec<&str>> = rows
        .take_while(|line| line.starts_with('|'))
        .map(|line| {
            line.split('|')
                .map(|cell| cell.trim().trim_matches('`'))
                .collect()
        })
        .collect();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let cards = row[4]
            .split_whitespace()
            .map(|card| card.split_once('×').unwrap());
        let mut deck =
            deck(cards.map(|(copies, id)| (id.parse().unwrap(), copies.parse().unwrap())));
        deck.set_energy(row[2].parse().ok());
        row[3]
            .split_whitespace()
            .for_each(|id| deck.add_skill(SkillId(id.parse().unwrap())).unwrap());
        assert_eq!(deck.to_code(&named(row[1])), row[5]);
    }
}

fn awkward() -> CardSet {
    set(
        "name,kind\nName,Ship\nShip Tax\n77 Rockets\nRockets\nHit // Run\nXenon Drive\nDr. Nova (Mk II)\nDéjà Vu\nPilot's Luck\nX Wing\n",
    )
}

fn listed(text: &str) -> Vec<String> {
    Import::read(text, &awkward())
        .unwrap()
        .into_deck()
        .unwrap()
        .to_list(&awkward())
        .lines()
        .map(String::from)
        .collect()
}

#[test]
fn counts_and_decorations_are_read_in_every_form() {
    for line in [
        "4 Name",
        "4x Name",
        "4 X Name",
        "Name x4",
        "Name\tx4",
        "2 Name\nName\nname",
        "4 Name (SET) 12 *F* #tag",
        "4x [SET] Name",
        "4x Name [Ramp]",
    ] {
        assert_eq!(listed(line), ["4 Name"], "{line}");
    }
    assert_eq!(
        listed("\u{feff}Deck\r\n// Ships\r\n# note\r\nShips (11)\r\n-----\r\n \r\nName\r\n"),
        ["1 Name"]
    );
}

#[test]
fn names_come_before_counts_headings_and_comments() {
    for name in [
        "Ship Tax",
        "77 Rockets",
        "Hit // Run",
        "Xenon Drive",
        "Dr. Nova (Mk II)",
        "X Wing",
    ] {
        assert_eq!(listed(name), [format!("1 {name}")]);
        assert_eq!(
            [
                listed(&format!("4 {name}")),
                listed(&format!("4x {name} (SET) 3"))
            ],
            [[format!("4 {name}")], [format!("4 {name}")]]
        );
    }
    assert_eq!(
        [listed("deja vu"), listed("Pilot’s Luck")],
        [["1 Déjà Vu"], ["1 Pilot's Luck"]]
    );
    assert!(listed("70 Rockets\n7 Rockets")[0].starts_with("77 Rockets (#"));
}

#[test]
fn a_sideboard_is_kept_out_and_a_stray_line_is_reported_with_the_nearest_name() {
    let import = Import::read(
        "Name\nSB: 2 Name\n3 Xenon Drve\nSideboard\n1 Rockets",
        &awkward(),
    )
    .unwrap();
    assert_eq!((import.deck.size(), import.sideboard.size()), (1, 3));
    assert_eq!(
        import.problems[0].to_string(),
        "line 3: no card is named `Xenon Drve`; the nearest is `Xenon Drive`"
    );
}

#[test]
fn a_code_is_found_in_a_message_or_among_comments() {
    let code = Import::read("3 Name", &awkward())
        .unwrap()
        .deck
        .to_code(&awkward());
    for text in [
        format!("hey, try this: {code}!! gg"),
        format!("### Mine\n# 3x (1) Name\n#\n{code}\n# copy it"),
        format!("# {code}"),
    ] {
        assert_eq!(listed(&text), ["3 Name"]);
    }
}

#[test]
fn the_odds_of_a_draw_are_hypergeometric() {
    let deck = deck([(1, 4), (2, 56)]);
    assert!((deck.odds(CardId(1), 7) - 0.3995).abs() < 0.0001);
    assert_eq!(
        [deck.odds(CardId(1), 99), deck.odds(CardId(3), 7)],
        [1.0, 0.0]
    );
}

#[test]
fn the_commands_store_check_and_never_overwrite_unasked() {
    let (sandbox, set) = (Sandbox::new(), CardSet::frontier());
    let list = set.starters()[0].deck.to_list(&set);
    fs::write(sandbox.path("a.txt"), &list).unwrap();
    fs::write(sandbox.path("b.txt"), "2 Skiff\n2 Skiff\nSkiff\nSB: Mule").unwrap();
    assert_eq!(
        sandbox.ok(&format!("deck decode {}", sandbox.ok("deck encode a.txt"))),
        list
    );
    assert!(
        list.starts_with("Energy: Solar\nSkill: ")
            && sandbox.ok("deck check a.txt").ends_with("legal\n")
    );
    sandbox.fails("deck check b.txt", 1, "5 of Skiff; the most is 4");
    sandbox.fails(
        "deck check b.txt",
        1,
        "sideboard cards kept out of the deck: 1",
    );
    sandbox.ok("deck save Mine a.txt");
    sandbox.fails("deck save Mine b.txt", 1, "--force");
    assert_eq!(
        (
            sandbox.ok("deck export Mine"),
            sandbox.ok("deck list --set last-card")
        ),
        (list, String::new())
    );
    sandbox.fails("deck backup a.txt", 1, "not a backup");
    sandbox.ok("deck backup all.json");
    sandbox.ok("deck save Mine b.txt --force");
    sandbox.ok("deck backup all.json");
    sandbox.ok("deck delete Mine");
    sandbox.ok("deck restore all.json");
    sandbox.ok("deck restore all.json");
    let mut names: Vec<String> = sandbox
        .ok("deck list")
        .lines()
        .map(|line| line.split('\t').next().unwrap().into())
        .collect();
    names.sort();
    assert_eq!(names, ["Mine", "Mine (2)"]);
}

#[test]
fn a_deck_whose_card_has_left_the_set_opens_and_names_it() {
    let (store, before, after) = (
        Rc::new(MemoryStore::new()),
        set("name\nArc\nBolt"),
        set("name\nArc"),
    );
    let deck = Import::read("Arc\n2 Bolt", &before).unwrap().deck;
    Shelf::new(store.clone(), before)
        .add("Mine", &deck)
        .unwrap();
    let shelf = Shelf::new(store, after.clone());
    let mine = shelf.get("Mine").unwrap();
    shelf.update(&mine, "Renamed", &deck).unwrap();
    let stored = shelf.get("Renamed").unwrap();
    assert!(stored.deck == deck && stored.fault_messages(&after)[0].starts_with("Bolt (#"));
}

#[test]
fn a_shelf_has_a_cap_which_a_restore_does_not_half_cross() {
    let shelf = Shelf::new(Rc::new(MemoryStore::new()), CardSet::frontier());
    let backup = |count: usize| {
        let decks: Vec<_> = (0..count).map(|n| serde_json::json!({"set": "Frontier", "name": n.to_string(), "code": Deck::new().to_code(shelf.set())})).collect();
        serde_json::json!({"format": "felt320-decks", "version": 1, "decks": decks}).to_string()
    };
    assert_eq!(
        (
            shelf.restore(backup(1001).as_bytes()),
            shelf.list().unwrap().len()
        ),
        (Err(ShelfError::Full), 0)
    );
    assert_eq!(shelf.restore(backup(1000).as_bytes()), Ok(1000));
    assert_eq!(shelf.add("One more", &Deck::new()), Err(ShelfError::Full));
}

#[test]
fn the_first_versions_of_the_database_and_of_a_backup_still_open() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    fs::copy(fixture("v1.db"), sandbox.path("data/felt320.db")).unwrap();
    fs::copy(fixture("v1-backup.json"), sandbox.path("old.json")).unwrap();
    assert_eq!(
        sandbox.ok("deck export Kept"),
        "Energy: Ember\nSkill: Aces\n4 Cinder\n2 Drake\n"
    );
    assert!(
        sandbox
            .feed("--text", "quit\n")
            .out
            .starts_with("Last Card: 3 players, round 1")
    );
    sandbox.ok("deck delete Kept");
    sandbox.ok("deck restore old.json");
    assert!(sandbox.ok("deck export Kept").ends_with("2 Drake\n"));
}

#[test]
fn a_card_with_a_number_in_brackets_is_not_dropped_as_a_heading() {
    assert_eq!(
        Import::read("Name\nRockets (4)", &awkward())
            .unwrap()
            .problems[0]
            .line(),
        Some(2)
    );
}

#[test]
fn a_line_that_may_be_cards_is_never_taken_for_a_heading_or_a_decoration() {
    let set = set("name,kind\nWild,Wild\nWild +4,Wild\nMule,Ship\nNova,Ship\nNova (Mk II),Ship");
    for line in [
        "Wild 4",
        "Wild (2)",
        "Muel (2)",
        "2 Nova (Mk III)",
        "1 Mule, 2 Nova, 3 Nobody",
    ] {
        let import = Import::read(format!("1 Mule\n{line}"), &set).unwrap();
        assert_eq!(
            (import.deck.size(), import.problems.len()),
            (1, 1),
            "{line}"
        );
    }
    let headed = Import::read(
        "Wild (3)\n2 Wild\n1 Wild +4\nShips (9)\nNova (Core Set)",
        &set,
    )
    .unwrap();
    assert_eq!((headed.deck.size(), headed.problems), (4, Vec::new()));
}

#[test]
fn other_programs_lists_are_read_and_their_side_cards_kept_out() {
    for list in [
        "About\nName My Burn\n\nCompanion\n1 Xenon Drive\n\nDeck\n4 Rockets (M19) 12",
        "4x Rockets (m19) 3 [Ramp]\n1x Xenon Drive (m19) 3 [Maybeboard{noDeck},Ramp]",
        "4 Rockets # once 3, 1 Name\nSB: 1 Xenon Drive",
        "Name,Qty\nRockets,4\nSideboard - 1 cards\nXenon Drive,1",
        "Count,Name\n4,Rockets\nCONSIDERING:\n1,Xenon Drive",
        "2x (1) Rockets, 2x Rockets ••\nTokens (1)\n1 Xenon Drive",
    ] {
        let import = Import::read(list, &awkward()).unwrap();
        assert_eq!(
            (import.sideboard.size(), &import.problems[..]),
            (1, &[][..]),
            "{list}"
        );
        assert_eq!(import.deck.to_list(&awkward()), "4 Rockets\n", "{list}");
    }
}

#[test]
fn a_starter_deck_exports_and_a_code_stands_for_a_file() {
    let sandbox = Sandbox::new();
    let code = sandbox
        .feed("deck encode -", &sandbox.ok("deck export Firestorm"))
        .out;
    assert!(
        sandbox
            .ok(&format!("deck check {code}"))
            .ends_with("legal\n")
    );
}

#[test]
fn a_stored_deck_keeps_its_energy_when_the_sets_are_reordered() {
    let with = |energies: &str| {
        let toml = format!("energies = {energies}\n[[card]]\nname = 'Arc'");
        let report = felt320::deck::SetReader::new().read_toml(toml.as_bytes(), |_| unreachable!());
        report.unwrap().set
    };
    let before = with("['Heat', 'Cold']");
    let deck = Import::read("Energy: Cold\nArc", &before).unwrap().deck;
    let shelf = Shelf::new(Rc::new(MemoryStore::new()), before);
    shelf.add("Mine", &deck).unwrap();
    for (energies, place, is_lost) in [
        ("['Cold', 'Heat']", 0, false),
        ("['Heat', 'Dust']", 1, true),
    ] {
        let later = Shelf::new(Rc::new(MemoryStore::new()), with(energies));
        later.restore(&shelf.backup(None).unwrap()).unwrap();
        let stored = later.get("Mine").unwrap();
        assert_eq!(stored.deck.energy(), Some(place));
        assert_eq!(
            stored
                .fault_messages(later.set())
                .concat()
                .contains("Cold, is missing"),
            is_lost
        );
    }
}

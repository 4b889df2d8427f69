use crate::{Sandbox, fixture};
use felt320::{
    Sprite,
    deck::{
        AbilityGroup, CardId, CardSet, Deck, FaceStyle, Faces, IdScheme, NameSize, Query,
        SetReader, Stat,
    },
    games::uno::{Face, Setup},
};
use std::fs;

pub fn set(csv: impl AsRef<[u8]>) -> CardSet {
    SetReader::new()
        .read_table(csv.as_ref())
        .unwrap()
        .into_set()
        .unwrap()
}

const CLEAN: &str = "name,kind,cost,owned,text,artist\nDéjà Vu,Action,X,2,\"One, two\nthree\",Ann\nArc,Ship,3,1200,,\n";

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = set(CLEAN);
    let card = &clean.cards()[0];
    assert_eq!(
        (&card.cost, card.text.as_str(), &card.extra[..]),
        (
            &Some(Stat::Text("X".into())),
            "One, two\nthree",
            &[("artist".into(), "Ann".into())][..]
        )
    );
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let separated = |by: &str| CLEAN.replace(',', by).replace(&format!("One{by}"), "One,");
    for bytes in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.chars().map(|c| c as u8).collect(),
        utf16(&format!("\u{feff}{}", separated("\t")), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        format!("sep=;\n{}", separated(";")).into_bytes(),
        separated(" , ").into_bytes(),
        format!("My cards,,\n\n,,,\n{CLEAN}\n,,,,,\n").into_bytes(),
        CLEAN
            .replace(
                "name,kind,cost,owned,text",
                "Card_Name,TYPE,Mana Cost,qty,Rules text",
            )
            .into_bytes(),
        CLEAN.replace("3,1200", "3.0,\"1,200\"").into_bytes(),
    ] {
        assert_eq!(
            set(&bytes).cards(),
            clean.cards(),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    let mapped = SetReader::new()
        .with_column("name", "Bezeichnung")
        .read_table(CLEAN.replace("name", "Bezeichnung").as_bytes());
    assert_eq!(mapped.unwrap().set.cards(), clean.cards());
}

#[test]
fn with_no_ids_a_code_means_the_same_cards_after_rows_are_added_and_reordered() {
    let (before, after) = (
        set("name,cost\nArc,1\nBolt,2\nBolt,3\n"),
        set("name,cost\nNew,1\nBolt,3\nBolt,2\nARC,1\n"),
    );
    for card in before.cards() {
        let mut deck = Deck::new();
        deck.add(card.id, 1).unwrap();
        let (id, _) = Deck::from_code(&deck.to_code(&before), &after)
            .unwrap()
            .cards()
            .next()
            .unwrap();
        assert_eq!(after.card(id).unwrap().cost, card.cost);
    }
    assert_eq!(
        CardId::of_name(" A "),
        CardId((0xaf63_dc4c_8601_ec8c_u64 ^ 0xaf63) & CardId::MAX.0)
    );
}

#[test]
fn check_lists_every_problem_with_its_row_and_only_errors_fail() {
    let sandbox = Sandbox::new();
    let rows = "id,name,qty,text\n1,A,1,\"two\nlines\"\n\n2,,1\n3,C,lots\n4,A,1\n";
    fs::write(sandbox.path("a.csv"), rows).unwrap();
    let report = sandbox.json("cards check a.csv --json");
    let warnings: Vec<&str> = report["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| &warning.as_str().unwrap()[..12])
        .collect();
    assert_eq!(
        (&report["cards"], warnings),
        (
            &3.into(),
            vec!["a.csv: row 4", "a.csv: row 5", "a.csv: row 6"]
        )
    );
    for (text, words) in [
        (
            format!("{rows}3,\u{1b}[2JD,1\n"),
            "row 7: `\u{fffd}[2JD` has the same ID as `C` in row 5",
        ),
        (format!("{rows}9,\"open,1\n"), "line 8: a quote opens"),
        ("a,b\n1,2\n".into(), "no column holds the cards' names"),
        ("name\n".into(), "no cards"),
        ("PK\u{3}\u{4}".into(), "save it as CSV"),
    ] {
        fs::write(sandbox.path("a.csv"), text).unwrap();
        sandbox.fails("cards check a.csv", 1, words);
    }
    fs::File::create(sandbox.path("a.csv"))
        .unwrap()
        .set_len(1 << 33)
        .unwrap();
    sandbox.fails("cards check a.csv", 1, "limit of 64 MiB");
}

#[test]
fn the_first_version_of_a_set_and_of_its_art_still_opens() {
    let set = CardSet::load(fixture("v1-set.toml")).unwrap();
    let (scout, port) = (set.find("scout").unwrap(), set.find("port").unwrap());
    assert_eq!(
        (
            scout.faction.as_str(),
            scout.kind.as_str(),
            port.kind.as_str()
        ),
        ("Red", "Ship", "Structure")
    );
    let groups: Vec<_> = scout
        .abilities
        .iter()
        .map(|ability| ability.group)
        .collect();
    assert_eq!(
        groups,
        [AbilityGroup::Entry, AbilityGroup::Entry, AbilityGroup::Aura]
    );
    assert_eq!(
        (
            set.rules().copies,
            set.skills()[0].modifiers.len(),
            set.starters()[0].deck.size()
        ),
        (Some(2), 1, 3)
    );
    assert_eq!(
        Faces::new(&set).unwrap().picture(scout, (70, 70)),
        Sprite::from_fn((70, 70), |_| felt320::Color::BLUE)
    );
}

#[test]
fn structured_ids_tell_faction_kind_and_upgrades() {
    let scheme = IdScheme::ninety_nine();
    let parts = |id| {
        scheme
            .parts(CardId(id))
            .map(|parts| (parts.faction, parts.kind, parts.upgrades, parts.base.0))
    };
    assert_eq!(
        [484, 3101, 3899, 50, 51].map(parts),
        [
            (4, 2, 0, 484),
            (1, 0, 3, 101),
            (8, 2, 3, 899),
            (0, 0, 0, 50),
            (0, 1, 0, 51)
        ]
        .map(Some)
    );
    assert_eq!([0, 100, 900, 901, 4101].map(parts), [None; 5]);
    assert_eq!(
        [2101, 3101].map(|id| scheme.upgraded(CardId(id))),
        [Some(CardId(3101)), None]
    );
    let base_cards = |scheme: IdScheme| {
        (0..9000)
            .filter(|&id| {
                scheme
                    .parts(CardId(id))
                    .is_some_and(|parts| parts.upgrades == 0)
            })
            .count()
    };
    assert_eq!(
        [
            IdScheme::ninety_nine(),
            IdScheme::forty_nine(),
            IdScheme::four_hundred(),
            IdScheme::plain()
        ]
        .map(base_cards),
        [891, 441, 3600, 0]
    );

    let mut deck = Deck::new();
    for (id, copies) in [(3101, 2), (101, 1), (484, 1)] {
        deck.add(CardId(id), copies).unwrap();
    }
    assert!(
        deck.to_base(&scheme)
            .cards()
            .eq([(CardId(101), 3), (CardId(484), 1)])
    );
    assert_eq!(deck.count_by_kind(&CardSet::frontier()), [3, 0, 1]);
}

#[test]
fn last_cards_set_deals_the_classic_deck_or_a_custom_one() {
    let (set, classic) = (CardSet::last_card(), Setup::new(2, 0).unwrap());
    assert!(
        set.cards()
            .iter()
            .map(|card| card.picture.as_str())
            .eq(Face::all().map(Face::name))
    );
    assert_eq!(
        classic
            .clone()
            .with_built_deck(&set.starters()[0].deck)
            .unwrap(),
        classic
    );
    let sandbox = Sandbox::new();
    let code = sandbox
        .feed("deck encode - --set last-card", "20 Red 1\n5 red draw two")
        .out;
    let told = sandbox.ok(&format!("uno --players 2 --deck {code}"));
    assert!(told.contains("won the round") && !told.contains("blue"));
    sandbox.fails(&format!("uno --players 4 --deck {code}"), 1, "has 25 cards");
}

#[test]
fn a_faces_fields_can_each_be_hidden_and_any_size_works() {
    let set = CardSet::frontier();
    let (faces, card) = (Faces::new(&set).unwrap(), set.find("Drake").unwrap());
    let mut styles = [FaceStyle::TILE; 5];
    (
        styles[1].name,
        styles[2].cost,
        styles[3].stats,
        styles[4].text,
    ) = (NameSize::Hidden, false, false, true);
    let all = styles.map(|style| faces.face(card, (90, 120), style));
    assert!((1..5).all(|i| !all[..i].contains(&all[i])));
    for (size, style) in [(1, 1), (3, 200), (200, 3), (19, 21), (300, 420)]
        .into_iter()
        .flat_map(|size| styles.map(|style| (size, style)))
    {
        assert_eq!(faces.face(card, size, style).size(), size.into());
    }
    let sandbox = Sandbox::new();
    sandbox.ok("cards sheet frontier --out a.png --size 30x40");
    assert_eq!(
        Sprite::load(sandbox.path("a.png")).unwrap().size(),
        (322, 380).into()
    );
}

#[test]
fn a_search_takes_words_and_filters() {
    let set = CardSet::frontier();
    let found = |query: &str| {
        let query: Query = query.parse().unwrap();
        set.cards()
            .iter()
            .filter(|card| query.matches(card))
            .map(|card| card.name.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        found("kind:ship cost<=3 EMBER"),
        ["Cinder", "Firebug", "Scorcher"]
    );
    assert_eq!(found("\"draw 2\" -faction=prism"), ["Barter"]);
    assert_eq!(found("attack>5 passive:pierce"), ["Inferno"]);
    assert_eq!(found("cost<= kind:").len(), 90);
    assert!("cost<x".parse::<Query>().is_err());
}

#[test]
fn decimals_are_not_thousands_accents_compose_and_accented_columns_are_searched() {
    let set = set("name;cost;Rareté\nDe\u{301}ja;0,125;x\n");
    let card = &set.cards()[0];
    assert_eq!(
        (card.name.as_str(), &card.cost),
        ("Déja", &Some(Stat::Text("0,125".into())))
    );
    assert!("rareté:x".parse::<Query>().unwrap().matches(card));
}

#[test]
fn a_card_shares_its_copy_limit_with_its_upgrades() {
    let (set, mut deck) = (CardSet::frontier(), Deck::new());
    deck.add(CardId(2101), 3).unwrap();
    assert_eq!(
        set.copies_allowed(set.card(CardId(101)).unwrap(), &deck),
        Some(1)
    );
}

#[test]
fn a_card_that_a_game_has_changed_gets_a_new_face() {
    let set = set("name,text\nArc,Draw one");
    let (faces, mut card) = (Faces::new(&set).unwrap(), set.cards()[0].clone());
    let before = faces.face(&card, (94, 132), FaceStyle::FULL);
    card.text = "Draw two".into();
    assert_ne!(faces.face(&card, (94, 132), FaceStyle::FULL), before);
}

#[test]
fn a_quote_left_open_is_not_closed_by_a_later_cells() {
    let csv = "Name,Text\nWolf,\"Unclosed\nCat,Meow\nDog,\"Woof, woof\"\n";
    let error = SetReader::new().read_table(csv.as_bytes()).unwrap_err();
    assert_eq!(error.line(), Some(2));
}

#[test]
fn other_games_columns_are_understood_and_reported() {
    let csv = "| name | manaCost | manaValue | type | colors |\n|---|---|---|---|---|\n| Elf | {G} | 1 | Creature — Druid | G |";
    let report = SetReader::new().read_table(csv.as_bytes()).unwrap();
    let [elf] = report.set.cards() else { panic!() };
    assert_eq!(
        (&elf.cost, &*elf.kind, &*elf.subtype, &*elf.faction),
        (&Some(Stat::Number(1)), "Creature", "Druid", "G")
    );
    assert!(
        report
            .columns
            .contains(&("cost".into(), "manaValue".into()))
    );
    let finds = |search: &str| search.parse::<Query>().unwrap().matches(elf);
    assert_eq!(
        ["type:creature mana<=1", "manacost:{g}", "cmc:2"].map(finds),
        [true, true, false]
    );
}

#[test]
fn a_picture_of_another_format_and_a_row_of_totals_get_warnings() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("wolf.jpg"), b"GIF89a").unwrap();
    fs::write(
        sandbox.path("a.csv"),
        "name,cost,image\nWolf,1,wolf.jpg\nBat,2,\nTotal,3,",
    )
    .unwrap();
    let out = sandbox.ok("cards check a.csv");
    assert!(
        out.contains("row 2: the picture `wolf.jpg`: not a readable GIF")
            && out.contains("row 4: `Total` is read as a card"),
        "{out}"
    );
}

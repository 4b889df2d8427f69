//! Workbooks as designers keep them.

use crate::{
    deck::set_formats::{names, ods, xlsx},
    fixture,
};
use felt320::deck::{SetReader, SetReport, Severity, Stat};

fn load(name: &str) -> SetReport {
    SetReader::new()
        .load(fixture(&format!("sets/{name}.xlsx")))
        .unwrap()
}

fn error_rows(report: &SetReport, words: &str) -> Vec<usize> {
    let errors = report
        .problems
        .iter()
        .filter(|one| one.severity == Severity::Error);
    errors
        .filter(|one| one.message.contains(words))
        .map(|one| one.row)
        .collect()
}

#[test]
fn dates_errors_and_formulas_with_no_result_are_reported_by_row() {
    let dates = load("dates");
    assert_eq!(
        error_rows(&dates, "`2026-01-02` under `cost` is a date"),
        [2]
    );
    assert_eq!(error_rows(&dates, "a formula's error"), [3, 3, 4]);
    assert_eq!(dates.problems.last().unwrap().row, 5);
    assert_eq!(dates.set.find("B").unwrap().text, "50%");
    assert_eq!(
        error_rows(&load("formula"), "no saved result"),
        [2, 2, 2, 3]
    );
    assert_eq!(error_rows(&load("formula-zero"), "no saved result"), [2]);

    let honest = r#"<row r="2"><c r="B2" t="inlineStr"><is><t>A</t></is></c><c r="C2"><f>1-1</f><v>0</v></c>
        <c r="D2" t="str"><f>""</f><v></v></c></row>"#;
    let book = xlsx(&[("A", &[&["Name", "Cost", "Text"]])], honest);
    let report = SetReader::new().read_table(&book).unwrap();
    assert_eq!(report.problems, []);
    assert_eq!(report.set.cards()[0].cost, Some(Stat::Number(0)));
}

#[test]
fn merged_cells_fill_their_range() {
    let set = load("merged").into_set().unwrap();
    assert_eq!(set.cards().len(), 3);
    for card in set.cards() {
        assert_eq!(
            (&*card.faction, &card.cost),
            ("Ember", &Some(Stat::Number(2)))
        );
    }
}

#[test]
fn an_ods_file_has_merges_bands_percentages_and_errors_too() {
    let cell = |text: &str, more: &str| {
        format!(
            r#"<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let covered = "<table:covered-table-cell/>";
    let half = r#"<table:table-cell office:value-type="percentage" office:value="0.07"/>"#;
    let error = cell(
        "#REF!",
        r#"office:string-value="" calcext:value-type="error""#,
    );
    let rows = [
        cell("Beasts", r#"table:number-columns-spanned="3""#),
        cell("A", "") + &cell("Ember", r#"table:number-rows-spanned="2""#) + half,
        cell("B", "") + covered + &error,
        cell("C", ""),
    ];
    let rows = rows.map(|cells| format!("<table:table-row>{cells}</table:table-row>"));
    let book = ods(&[("A", &[&["Name", "Faction", "Cost"]])], &rows.concat());
    let report = SetReader::new().read_table(&book).unwrap();
    let factions = Vec::from_iter(report.set.cards().iter().map(|card| &*card.faction));
    assert_eq!(factions, ["Ember", "Ember", ""]);
    assert_eq!(report.set.cards()[0].cost, Some(Stat::Text("7%".into())));
    assert!(report.problems[0].message.contains("taken as a heading"));
    assert_eq!(error_rows(&report, "a formula's error"), [4]);
}

#[test]
fn a_set_spans_the_sheets_that_share_its_headings_but_not_their_copies() {
    assert_eq!(names(load("sheet-per-class")), ["Lance", "Thorn"]);
    let book = xlsx(
        &[
            ("Knight", &[&["Name", "ID"], &["Lance", "1"]]),
            ("Druid", &[&["Druids"], &["id", "name"], &["1", "Thorn"]]),
            ("Knight (old)", &[&["Name", "ID"], &["Lance", "3"]]),
        ],
        "",
    );
    let report = SetReader::new().read_table(&book).unwrap();
    let problems = Vec::from_iter(report.problems.iter().map(ToString::to_string));
    assert_eq!(
        problems[0],
        "sheet `Druid`, row 3: `Thorn` has the same ID as `Lance` in row 2 of `Knight`"
    );
    assert!(problems[1].contains("sheets `Knight`, `Druid`, and not from `Knight (old)`"));
    let reader = SetReader::new()
        .with_sheet("druid")
        .with_sheet("Knight (old)");
    assert_eq!(names(reader.read_table(&book).unwrap()), ["Thorn", "Lance"]);
}

#[test]
fn a_helper_sheet_and_a_side_table_get_one_note_each() {
    let helper = load("helper-sheet");
    assert!(
        helper.problems[0]
            .message
            .contains("`Karten`, and not from `Export`; to choose, give --sheet")
    );
    assert_eq!(names(helper), ["Reiher", "Kessel"]);
    let side = load("side-table");
    assert!(side.problems.len() == 1 && side.set.cards()[0].extra.is_empty());
}

#[test]
fn further_rows_of_headings_are_followed_and_a_table_beside_the_first_is_reported() {
    let read = |table: &str| SetReader::new().read_table(table.as_bytes()).unwrap();
    for table in [
        "Name,Cost,Attack\nImp,1,1\nNAME,Attack,Cost\nOgre,9,2",
        "Name,Stats,\n,Attack,Cost\nImp,1,1\nOgre,9,2",
    ] {
        let report = read(table);
        let ogre = report.set.find("Ogre").unwrap();
        assert_eq!(report.set.cards().len(), 2);
        assert_eq!(
            (&ogre.cost, &ogre.attack),
            (&Some(Stat::Number(2)), &Some(Stat::Number(9)))
        );
        assert!(report.problems[0].message.contains("taken as the headings"));
    }
    let beside = read("Name,Cost,,Name,Cost\nImp,1,,Ogre,2");
    assert!(beside.problems[0].message.contains("several columns"));
    assert_eq!(
        error_rows(&read("Name,Cost\nImp,1:02\nOgre,2:1"), "a time"),
        [2]
    );
}

#[test]
fn words_that_are_merged_over_the_stats_and_the_text_are_rules_text() {
    let row = r#"<table:table-row><table:table-cell office:value-type="string"><text:p>Zap</text:p></table:table-cell>
        <table:table-cell office:value-type="string" table:number-columns-spanned="3"><text:p>Deal 3</text:p></table:table-cell>
        </table:table-row>"#;
    let book = ods(&[("A", &[&["Name", "Attack", "Defence", "Text"]])], row);
    let set = SetReader::new().read_table(&book).unwrap().set;
    let card = &set.cards()[0];
    assert_eq!(
        (&card.attack, &card.defence, &*card.text),
        (&None, &None, "Deal 3")
    );
}

#[test]
fn a_table_that_may_not_say_what_was_meant_gets_one_warning() {
    for (table, row, words) in [
        (
            "Name,Hit points,Errata\nA,3,2026-05-05\nB,2026-01-02,2025",
            3,
            "under `Hit points` is a date",
        ),
        ("Name,P/T\nA,2026-01-02", 2, "under `P/T` is a date"),
        ("Name,Cost\n2026-03-04,1", 2, "under `Name` is a date"),
        (
            "Name,Cost,,Text\nA,1,Fire,x\nB,2,Ice,y",
            2,
            "the column after `Cost` has no heading",
        ),
        (
            "Name,Wasp,Hulk\nCost,1,6\nAttack,1,5\nText,Stings,",
            2,
            "transpose the table",
        ),
        ("Name,Image\nA,#VALUE!", 2, "save the picture as a file"),
    ] {
        let problems = SetReader::new()
            .read_table(table.as_bytes())
            .unwrap()
            .problems;
        let [only] = &problems[..] else {
            panic!("{table}: {problems:?}")
        };
        assert_eq!(
            (only.row, only.severity),
            (row, Severity::Warning),
            "{table}"
        );
        assert!(only.message.contains(words), "{only}");
    }
}

//! Card sets from workbooks, JSON and other encodings.

use crate::{Sandbox, deck::sets::set, fixture};
use felt320::{
    LoadErrorKind,
    deck::{CardSet, Faces, SetReader, SetReport},
};
use std::{
    fs,
    io::{Cursor, Write},
};

const CSV: &str = "Name,Cost,Text,Artist\nDéjà,1,\"One\ntwo\",Ann\nOld Oak,2,,\n";
const ROWS: &[&[&str]] = &[
    &["My cards"],
    &[],
    &["Name", "Cost", "Text", "Artist"],
    &["Déjà", "1", "One\ntwo", "Ann"],
    &["Old Oak", "2"],
];
pub type Sheet<'a> = (&'a str, &'a [&'a [&'a str]]);

fn zipped(files: Vec<(String, String)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `last` is more rows for the last sheet, as XML.
pub fn xlsx(sheets: &[Sheet<'_>], last: &str) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut files, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (i, (name, rows)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" sheetId="{i}" r:id="r{i}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{i}" Type="{KIND}/worksheet" Target="worksheets/s{i}.xml"/>"#
        );
        let mut xml = String::new();
        for (row, y) in rows.iter().zip(1..) {
            let cell = |(text, x): (&&str, char)| match text.parse::<f64>() {
                Ok(_) => format!(r#"<c r="{x}{y}"><v>{text}.0</v></c>"#),
                Err(_) => format!(r#"<c r="{x}{y}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            };
            xml += &format!(
                r#"<row r="{y}">{}</row>"#,
                row.iter().zip('B'..).map(cell).collect::<String>()
            );
        }
        xml += if i + 1 == sheets.len() { last } else { "" };
        files.push((
            format!("xl/worksheets/s{i}.xml"),
            format!("<worksheet><sheetData>{xml}</sheetData></worksheet>"),
        ));
    }
    let root =
        format!(r#"<Relationship Id="w" Type="{KIND}/officeDocument" Target="xl/workbook.xml"/>"#);
    files.push((
        "_rels/.rels".into(),
        format!("<Relationships>{root}</Relationships>"),
    ));
    files.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{KIND}"><sheets>{names}</sheets></workbook>"#),
    ));
    files.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    zipped(files)
}

/// `last` is more rows for each sheet, as XML.
pub fn ods(sheets: &[Sheet<'_>], last: &str) -> Vec<u8> {
    let cell = |text: &&str| match text.parse::<f64>() {
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#),
        Err(_) => {
            let text = text.replace('\n', "</text:p><text:p>");
            format!(
                r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
            )
        }
    };
    let row = |cells: &&[&str]| {
        format!(
            "<table:table-row>{}</table:table-row>",
            cells.iter().map(cell).collect::<String>()
        )
    };
    let sheet = |(name, rows): &Sheet<'_>| {
        format!(
            r#"<table:table table:name="{name}">{}{last}</table:table>"#,
            rows.iter().map(row).collect::<String>()
        )
    };
    let content = format!(
        "<office:document-content>{}</office:document-content>",
        sheets.iter().map(sheet).collect::<String>()
    );
    zipped(vec![
        (
            "mimetype".into(),
            "application/vnd.oasis.opendocument.spreadsheet".into(),
        ),
        (
            "META-INF/manifest.xml".into(),
            "<manifest:manifest/>".into(),
        ),
        ("content.xml".into(), content),
    ])
}

pub fn names(report: SetReport) -> Vec<String> {
    report
        .into_set()
        .unwrap()
        .cards()
        .iter()
        .map(|card| card.name.clone())
        .collect()
}

#[test]
fn a_workbook_gives_the_cards_of_its_first_sheet_with_names_unless_told_otherwise() {
    let sheets: [Sheet<'_>; 3] = [
        ("Notes", &[&["Read me"]]),
        ("Cards", ROWS),
        ("More", &[&["Title"], &["Bolt"]]),
    ];
    for bytes in [xlsx(&sheets, ""), ods(&sheets, "")] {
        assert_eq!(set(&bytes).cards(), set(CSV).cards());
        let report = SetReader::new().read_table(&bytes).unwrap();
        assert!(
            report.problems[0]
                .message
                .contains("from the sheet `Cards`, and not from `More`")
        );
        let from = |sheet| SetReader::new().with_sheet(sheet).read_table(&bytes);
        assert_eq!(names(from("more").unwrap()), ["Bolt"]);
        assert_eq!(
            from("Mor").unwrap_err().to_string(),
            "no sheet is named `Mor`; it has `Notes`, `Cards`, `More`"
        );
        assert!(
            from("Notes")
                .unwrap_err()
                .to_string()
                .starts_with("no column holds the cards' names on `Notes`")
        );
        assert!(
            SetReader::new()
                .read_table(&bytes[..bytes.len() / 2])
                .is_err()
        );

        let sandbox = Sandbox::new();
        fs::write(sandbox.path("a.book"), &bytes).unwrap();
        fs::write(sandbox.path("a.toml"), "cards = 'a.book'\nsheet = 'More'").unwrap();
        assert_eq!(
            sandbox.json("cards check a.book --sheet More --json")["cards"],
            1
        );
        assert_eq!(sandbox.json("cards check a.toml --json")["cards"], 1);
    }
    assert!(
        CardSet::load(fixture("cards.xlsx"))
            .unwrap()
            .find("Spark")
            .is_some()
    );
}

#[test]
fn a_workbook_keeps_to_the_limits_and_its_own_row_numbers() {
    let read = |bytes: Vec<u8>| SetReader::new().read_table(&bytes);
    let with_cell = |place| {
        read(xlsx(
            &[("A", ROWS)],
            &format!(r#"<row r="1000000"><c r="{place}1000000"><v>1</v></c></row>"#),
        ))
    };
    assert_eq!(with_cell("C").unwrap().problems[0].row, 1_000_000);
    assert_eq!(
        with_cell("XFD").unwrap_err().to_string(),
        "line 1000000: more than the limit of 1000 columns"
    );
    let repeated = |cell: &str| {
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="90000"><table:table-cell table:number-columns-repeated="900" {cell}/></table:table-row>"#
        );
        read(ods(&[("A", ROWS)], &row))
    };
    assert_eq!(names(repeated("").unwrap()).len(), 2);
    assert_eq!(
        repeated(r#"office:value-type="float" office:value="1""#)
            .unwrap_err()
            .kind(),
        LoadErrorKind::TooLarge
    );
}

#[test]
fn json_in_its_usual_shapes_reads_as_the_table_does() {
    let (first, second) = (
        r#""cost": 1.0, "text": ["One", "two"], "Artist": "Ann""#,
        r#""mana_cost": "2", "text": null"#,
    );
    let list = format!(r#"[{{"name": "D\u00e9jà", {first}}}, {{{second}, "Title": "Old Oak"}}]"#);
    for json in [
        format!("\u{feff}{list}\r\n"),
        format!(r#"{{"name": "My set", "factions": [{{"name": "Red"}}], "cards": {list}}}"#),
        format!(r#"{{"meta": {{"version": 1}}, "data": {{"cards": {list}}}}}"#),
        format!(
            r#"{{"core": [{{"name": {{"fr": "Non", "en": "Déjà"}}, {first}}}], "more": [{{"attributes": {{"title": "Old Oak", {second}}}}}]}}"#
        ),
        format!(r#"{{"version": 2, "creatures": {list}}}"#),
        format!(r#"{{"Déjà": {{{first}}}, "oak": {{"name": "Old Oak", {second}}}}}"#),
    ] {
        let report = SetReader::new().read_json(json.as_bytes()).unwrap();
        assert_eq!(report.set.cards(), set(CSV).cards(), "{json}");
    }
    let sandbox = Sandbox::new();
    for (json, words) in [
        (
            "[\n{\"name\": \"A\"},\n{\"name\" 1}]",
            "a.json: line 3: not valid JSON: expected `:`",
        ),
        (
            "[{\"name\": \"A\", \"id\": 1},\n{\"name\": \"B\", \"id\": 1}]",
            "a.json: line 2: `B` has the same ID",
        ),
        ("[\n7]", "line 2: `7` is not a card"),
        ("[{\"a\": 1}]", "no key holds the cards' names"),
        ("[]", "no cards"),
    ] {
        fs::write(sandbox.path("a.json"), json).unwrap();
        sandbox.fails("cards check a.json", 1, words);
    }
}

#[test]
fn a_set_file_names_the_line_of_each_mistake() {
    for (toml, line, words) in [
        ("name = 'A'\nnmae = 1", 2, "unknown field `nmae`"),
        ("new = 1\nversion = 2", 2, "needs a newer felt320"),
        (
            "[[faction]]\nname = 'A'\n[[faction]]\nname = 'B'\ncolor = 'red'",
            5,
            "must be like",
        ),
        (
            "[[skill]]\nname = 'A'\n\n[[skill]]\ntext = 'b'",
            4,
            "missing field `name`",
        ),
        ("energies = [\n'A',\n3]", 3, "expected text in quotes"),
        ("\ndeck = {min = 5, max = 4}", 2, "more than its `max`"),
        ("\nids = 98", 2, "`ids` must be"),
        ("[columns]\nname = 'a'\nnom_de = 'b'", 3, "is not a field"),
    ] {
        let error = SetReader::new()
            .read_toml(toml.as_bytes(), |_| unreachable!())
            .unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(words),
            "{toml}: {error}"
        );
    }
    let single = "ids = 49\nkinds = 'Hero'\n[faction]\nname = 'Red'\ncolor = '#ff0000'\n[card]\nid = 1\nname = 'A'";
    let report = SetReader::new()
        .read_toml(single.as_bytes(), |_| unreachable!())
        .unwrap();
    assert_eq!(
        (&*report.set.cards()[0].faction, report.set.kinds().len()),
        ("Red", 4)
    );
}

#[test]
fn older_encodings_are_read_and_zero_bytes_are_explained() {
    let read = |bytes: &[u8]| SetReader::new().read_table(bytes);
    assert_eq!(
        names(
            read(b"name;cost\n\xc2\xee\xeb\xea;2\n\xd1\xf2\xe0\xf0\xfb\xe9 \xe4\xf3\xe1;3\n")
                .unwrap()
        ),
        ["Волк", "Старый дуб"]
    );
    for name in [
        "Épée",
        "Niño",
        "Größe",
        "Pilot’s",
        "Øl",
        "São João",
        "Æther",
        "Città",
        "5€",
    ] {
        let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(name);
        assert_eq!(
            names(read(&[b"name\n", &*bytes, b"\n"].concat()).unwrap()),
            [name]
        );
    }
    assert!(
        read(b"n\0a\0m\0e\0")
            .unwrap_err()
            .to_string()
            .contains("UTF-16 with no byte order mark")
    );
}

#[test]
fn a_sentence_under_power_is_rules_text() {
    let report = SetReader::new()
        .read_table(b"name,power\nScout,Look at the top card\nOgre,1d6 + 2")
        .unwrap();
    let [scout, ogre] = report.set.cards() else {
        panic!()
    };
    assert_eq!(
        (&scout.attack, &*scout.text, report.problems.len()),
        (&None, "Look at the top card", 1)
    );
    assert!(ogre.attack.is_some());
}

#[test]
fn a_very_wide_row_keeps_its_cells_together() {
    let cells = |prefix: &str| {
        (0..300)
            .map(|i| format!(",{prefix}{i}"))
            .collect::<String>()
    };
    let report = SetReader::new()
        .read_table(format!("name{}\nA{}", cells("h"), cells("v")).as_bytes())
        .unwrap();
    assert_eq!(
        report.set.cards()[0].extra,
        [("other".into(), cells("v")[1..].replace(',', "|"))]
    );
    assert_eq!(report.problems.len(), 1);
}

#[test]
fn a_cards_picture_may_be_a_jpeg() {
    let sandbox = Sandbox::new();
    fs::copy(fixture("fox.jpg"), sandbox.path("fox.jpg")).unwrap();
    fs::write(sandbox.path("a.csv"), "name,image\nFox,fox.jpg").unwrap();
    let report = SetReader::new().load(sandbox.path("a.csv")).unwrap();
    let picture = felt320::Sprite::load(fixture("fox.jpg")).unwrap();
    assert_eq!(report.problems, []);
    assert_eq!(
        Faces::new(&report.set)
            .unwrap()
            .picture(&report.set.cards()[0], picture.size()),
        picture
    );
}

fn report(table: &str) -> SetReport {
    SetReader::new().read_table(table.as_bytes()).unwrap()
}

#[test]
fn markup_becomes_plain_text_and_symbols_stay() {
    for (written, plain) in [
        (
            "<b>Entry</b>: draw.<br><i>Once &amp; no more.</i>",
            "Entry: draw.\nOnce & no more.",
        ),
        ("<P>One</P><p>Caf&eacute;&#33;<br />Two", "One\nCafé!\nTwo"),
        (
            "<color=red>Burn</color> if cost < 3 or <em>more</em> > 2",
            "Burn if cost < 3 or more > 2",
        ),
        ("<Tap>, <B><U>: R&D <3 é<é", "<Tap>, <B><U>: R&D <3 é<é"),
    ] {
        assert_eq!(
            set(format!("name\ttext\nA\t{written}")).cards()[0].text,
            plain
        );
    }
}

#[test]
fn an_entity_does_not_end_an_ability() {
    let set = set("name,entry\nA,Draw &amp; discard; R&D; <b>Pay</b> <B> or <P>");
    let texts = Vec::from_iter(set.cards()[0].abilities.iter().map(|one| &*one.text));
    assert_eq!(texts, ["Draw & discard", "R&D", "Pay <B> or <P>"]);
}

#[test]
fn an_unusual_column_of_text_is_used_and_one_of_ids_is_suggested() {
    let table =
        "Unique ID,Name,Printed Text,Text Size\nk7Qx,Jab,Deal three.,9\nm2Rw,Jab,Deal one.,9";
    let read = report(table);
    assert_eq!(read.set.cards()[1].text, "Deal one.");
    assert!(
        read.problems[1]
            .message
            .contains("--column \"id=Unique ID\"")
    );
    // As release 2 had it, since stored decks go by it.
    assert_eq!(
        read.set.cards()[0].id,
        felt320::deck::CardId::of_name("Jab||||||||||k7Qx|Deal three.|9")
    );

    let json = r#"[{"name": "Heron", "flavorText": "It waits.", "weaknesses": [{"type": "Fire"}],
        "attacks": [{"name": "Peck", "damage": "10", "text": "Flip a coin."}, {"name": "Dive", "damage": 30}]}]"#;
    let read = SetReader::new().read_json(json.as_bytes()).unwrap();
    assert_eq!(
        read.set.cards()[0].text,
        "Peck 10: Flip a coin.\nDive 30\nIt waits."
    );
}

#[test]
fn like_problems_are_summed_up_with_their_rows() {
    let rows = (2..=1000).map(|row| format!("\nCard {row},{}", if row == 500 { "1" } else { "" }));
    let problems = report(&format!("name,id{}", String::from_iter(rows))).problems;
    assert_eq!(problems.len(), 5);
    assert!(
        problems[4]
            .message
            .ends_with("(and 993 more like this, by row: 7-499, 501-1000)")
    );
}

#[test]
fn what_a_spreadsheet_leaves_in_a_csv_is_reported() {
    for cell in [
        "#DIV/0!",
        "Err:502",
        "2-Jan",
        "1/2/2026",
        "02.01.2026",
        "2026-01-02 00:00",
        "=B2*2",
    ] {
        let error = report(&format!("name,cost\nA,1\nB,{cell}"))
            .into_set()
            .unwrap_err();
        assert!(
            error.line() == Some(3) && error.to_string().contains("under `cost`"),
            "{cell}"
        );
    }
    for (cell, cost) in [
        ("２", "2"),
        ("1/2", "1/2"),
        ("1-3", "1-3"),
        ("1/2/3", "1/2/3"),
        ("=3", "3"),
        ("50%", "50%"),
    ] {
        let read = report(&format!("name,cost\nA,{cell}"));
        assert_eq!(read.problems, []);
        assert_eq!(read.set.cards()[0].cost.as_ref().unwrap().to_string(), cost);
    }
}

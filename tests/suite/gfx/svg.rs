//! SVG, as one file for each card and as a sheet.

use crate::Sandbox;
use felt320::{
    Atlas, Color, LoadError, LoadErrorKind, Size, Sprite,
    gfx::{ArtReader, ArtUse},
};
use flate2::{Compression, write::GzEncoder};
use std::{fs, io::Write};

const RED: Color = Color::rgb(255, 0, 0);

fn svg(w: i32, h: i32, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{w}' height='{h}'>{body}</svg>")
}

fn red_card(w: i32, h: i32) -> String {
    svg(
        w,
        h,
        &format!("<rect width='{w}' height='{h}' fill='red'/>"),
    )
}

fn draw(bytes: impl AsRef<[u8]>) -> Result<Sprite, LoadError> {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a.svg"), bytes).unwrap();
    Sprite::load(sandbox.path("a.svg"))
}

/// A card of 20x30 for each ID of a standard deck, in rows by suit. Its red is its number in that order.
fn deck() -> String {
    let ranks = "1 2 3 4 5 6 7 8 9 10 jack queen king".split(' ');
    let mut cards = "<clipPath id='card'><rect width='20' height='30'/></clipPath>".to_owned();
    for (row, suit) in ["spade", "heart", "club", "diamond"].iter().enumerate() {
        for (column, rank) in ranks.clone().enumerate() {
            let (x, y, red) = (column * 20, row * 30, row * 13 + column);
            let size = 30 + red * red;
            cards += &format!(
                "<g id='{suit}_{rank}' transform='translate({x} {y})'><g clip-path='url(#card)'><rect width='{size}' height='{size}' fill='rgb({red},0,0)'/></g></g>"
            );
        }
    }
    cards
}

#[test]
fn a_drawing_reads_alike_however_it_was_saved() {
    let plain = red_card(47, 73);
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(plain.as_bytes()).unwrap();
    let utf16 = format!("\u{feff}{plain}");
    let entities =
        "<!DOCTYPE svg [<!ENTITY st0 'red'>]>".to_owned() + &plain.replace("red", "&st0;");
    for bytes in [
        format!("\u{feff}\r\n<?xml version='1.0'?>\r\n{plain}").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        packer.finish().unwrap(),
        entities.into_bytes(),
    ] {
        assert_eq!(draw(bytes).unwrap(), Sprite::from_fn(Size::CARD, |_| RED));
    }
}

#[test]
fn cards_that_were_drawn_for_print_make_a_deck() {
    let sandbox = Sandbox::new();
    for name in ["AS.svg", "10_of_hearts.SVG"] {
        fs::write(sandbox.path(name), red_card(47_000, 73_000)).unwrap();
    }
    let deck = ArtReader::new(ArtUse::Standard).load(sandbox.path(""));
    let deck = deck.unwrap().atlas;
    assert_eq!(deck["spades-ace"].size(), Size::CARD);
    assert_eq!(deck["hearts-10"].get((20, 30)), RED);
}

#[test]
fn a_sheets_cards_go_by_their_ids_wherever_they_lie() {
    let figure = "<rect id='kingspades' width='9' height='9'/>";
    for body in [
        format!(
            "{figure}<g transform='rotate(180) scale(-3) translate(7 9)'>{}</g>",
            deck()
        ),
        format!("<defs>{figure}{}</defs>", deck()),
    ] {
        let sandbox = Sandbox::new();
        fs::write(sandbox.path("a.svg"), svg(260, 120, &body)).unwrap();
        let report = ArtReader::new(ArtUse::Standard).load(sandbox.path("a.svg"));
        let atlas = report.unwrap().atlas;
        assert_eq!((atlas.iter().len(), atlas.card_size().w), (52, 47));
        for (card, red) in [("spades-king", 12), ("hearts-ace", 13), ("diamonds-10", 48)] {
            let corners = [(1, 1), (45, 68)].map(|at| atlas[card].get(at));
            assert_eq!(corners, [Color::rgb(red, 0, 0); 2], "{card}");
        }
    }
}

#[test]
fn a_sheet_with_no_such_ids_is_cut_into_cells() {
    let sandbox = Sandbox::new();
    let nameless = deck().replace("<g id='", "<g class='");
    fs::write(sandbox.path("a.svg"), svg(260, 120, &nameless)).unwrap();
    sandbox.fails("spreads --art a.svg", 1, "--cell 20x30");
    let reader = ArtReader::new(ArtUse::Standard).with_cell((20, 30));
    let atlas = reader.load(sandbox.path("a.svg")).unwrap().atlas;
    assert_eq!(atlas["diamonds-2"].get((0, 0)), Color::rgb(14, 0, 0));
}

#[test]
fn text_and_the_suits_are_drawn_in_the_built_in_fonts_with_a_note() {
    for words in ["10", "♠"] {
        let sandbox = Sandbox::new();
        let text = format!(
            "<g opacity='.9'><text y='30' font-family='Unheard Of' font-size='24'>{words}</text></g>"
        );
        fs::write(sandbox.path("a.svg"), svg(47, 73, &text)).unwrap();
        let report = ArtReader::default().load(sandbox.path("a.svg")).unwrap();
        assert!(report.atlas["a"].size().h >= 12);
        assert!(report.notes[0].starts_with("text is set in the built-in font"));
    }
}

#[test]
fn it_shows_pictures_that_are_embedded_in_it_and_reads_no_other_file() {
    let sandbox = Sandbox::new();
    let png = Sprite::from_fn((9, 9), |_| RED).to_png();
    fs::write(sandbox.path("other.png"), &png).unwrap();
    let showing = |link: &str| {
        let image = format!("<image width='9' height='9' href='{link}'/>");
        fs::write(sandbox.path("a.svg"), svg(9, 9, &image)).unwrap();
        Sprite::load(sandbox.path("a.svg"))
    };
    let embedded = |bytes: &[u8]| {
        let escaped = bytes.iter().map(|byte| format!("%{byte:02x}"));
        format!("data:image/png,{}", String::from_iter(escaped))
    };
    assert_eq!(showing(&embedded(&png)).unwrap().get((4, 4)), RED);
    let error = showing(&embedded(&png[..40])).unwrap_err().to_string();
    assert!(
        error.contains("a picture that is embedded in it"),
        "{error}"
    );
    for link in ["other.png", sandbox.path("other.png").to_str().unwrap()] {
        let error = showing(link).unwrap_err().to_string();
        assert!(error.contains("an SVG may read no other file"), "{error}");
    }
}

#[test]
fn shapes_from_another_file_are_an_error_too() {
    let error = draw(svg(9, 9, "<use href='pips.svg#heart'/>")).unwrap_err();
    assert!(error.to_string().contains("links to `pips.svg#heart`"));
}

#[test]
fn drawings_beside_a_packs_pngs_take_the_place_of_none() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("cards")).unwrap();
    let blue = Sprite::from_fn(Size::CARD, |_| Color::BLUE);
    blue.save(sandbox.path("cards/spade_1_final.png")).unwrap();
    blue.save(sandbox.path("cards/wolf.png")).unwrap();
    fs::write(sandbox.path("source.svg"), svg(260, 120, &deck())).unwrap();
    fs::write(sandbox.path("AS.svg"), red_card(47, 73)).unwrap();
    fs::write(sandbox.path("poster.svg"), svg(9, 9, &"<g>".repeat(2000))).unwrap();
    assert_eq!(Atlas::load(sandbox.path("")).unwrap()["cards/wolf"], blue);
    let deck = ArtReader::new(ArtUse::Standard)
        .load(sandbox.path(""))
        .unwrap();
    assert_eq!(deck.atlas["spades-ace"].get((20, 30)), Color::BLUE);
    assert!(deck.notes[1].ends_with("those cards: AS.svg, cards in source.svg"));
}

#[test]
fn a_drawing_that_would_take_too_much_is_refused() {
    let whole = "<rect width='5000' height='5000'/>";
    let nested =
        |open: &str, count| format!("{}{whole}{}", open.repeat(count), "</g>".repeat(count));
    let pattern = "<pattern id='p' width='9e5' height='9e5' patternUnits='userSpaceOnUse'><rect width='9' height='9'/></pattern>";
    let entities = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(100_000));
    for text in [
        red_card(20_000, 20_000),
        svg(5000, 5000, &whole.repeat(100)),
        svg(5000, 5000, &nested("<g opacity='.9'>", 20)),
        svg(9, 9, &nested("<g>", 100_000)),
        svg(
            9,
            9,
            &format!("{pattern}<rect width='9' height='9' fill='url(#p)'/>"),
        ),
        entities + &svg(9, 9, &"&a;".repeat(100_000)),
        "<!DOCTYPE svg [<!ENTITY a 'a'><!ENTITY b '&a;&a;'>]>".to_owned() + &svg(9, 9, "&b;"),
    ] {
        let error = draw(text).unwrap_err();
        assert_eq!(error.kind(), LoadErrorKind::TooLarge, "{error}");
    }
}

#[test]
fn a_mistake_is_told_with_its_place() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a.svg"), svg(9, 9, "\n<g>\n")).unwrap();
    let error = Atlas::load(sandbox.path("a.svg")).unwrap_err().to_string();
    assert!(
        error.contains("a.svg: ") && error.contains(" at 3:"),
        "{error}"
    );
}

#[test]
fn a_colour_that_cannot_be_read_gives_way_to_the_plain_one_beside_it() {
    for (paint, noted) in [
        (
            "style='fill:#f00;fill:color(display-p3 1 0 0);fill-opacity:1'",
            Some("`color()`"),
        ),
        (
            "fill='red' style='fill: light-dark(rgb(255,0,0), rgb(9,9,9));'",
            Some("`light-dark()`"),
        ),
        ("fill='red' style='fill:var(--ink)'", Some("`var()`")),
        ("style='fill:#ff0000 icc-color(x, 0,1,1,0)'", None),
        (
            "style='stroke:light-dark(rgb(0,0,0), rgb(1,1,1));fill:#f00'",
            Some("`light-dark()`"),
        ),
        ("fill='red' style='fill:  rgb(var(--ink))'", Some("`var()`")),
        ("fill='red' stroke='oklch(0.5 0.1 9)'", Some("`oklch()`")),
        (
            "fill='red' id='lab(1)' style='font-family:var(--font)'/><foreignObject",
            None,
        ),
        (
            "fill='red'/><foreignObject>Words</foreignObject><g",
            Some("foreignObject"),
        ),
    ] {
        let sandbox = Sandbox::new();
        fs::write(
            sandbox.path("a.svg"),
            svg(20, 30, &format!("<rect width='20' height='30' {paint}/>")),
        )
        .unwrap();
        let report = ArtReader::new(ArtUse::Pictures)
            .load(sandbox.path("a.svg"))
            .unwrap();
        assert_eq!(report.atlas["a"].get((9, 9)), RED, "{paint}");
        let notes = report.notes.concat();
        assert!(
            noted.map_or(notes.is_empty(), |words| notes.contains(words)),
            "{notes}"
        );
    }
}

//! Packs of card art, as they are downloaded.

use crate::Sandbox;
use felt320::{
    Atlas, Canvas, Color, Rect, Size, Sprite, art,
    gfx::{ArtReader, ArtReport, ArtUse, Filter, Palette},
};
use std::fs;

fn plain(size: impl Into<Size>, red: u8) -> Sprite {
    Sprite::from_fn(size, |_| Color::rgb(red, 0, 0))
}

/// Writes a folder `art` of these pictures.
fn pack<'a>(pictures: impl IntoIterator<Item = (&'a str, Sprite)>) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, picture) in pictures {
        let file = sandbox.path(&format!("art/{name}.png"));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        picture.save(file).unwrap();
    }
    sandbox
}

fn load(sandbox: &Sandbox, purpose: ArtUse) -> ArtReport {
    ArtReader::new(purpose).load(sandbox.path("art")).unwrap()
}

/// A playing card at five times the table's size, whose index ends 6 px in and has a pip just by it.
fn playing_card(background: Color) -> Sprite {
    let mut card = Canvas::new((235, 365));
    card.clear(background);
    for (x, y, w, h) in [
        (10, 15, 20, 35),
        (10, 60, 20, 25),
        (33, 15, 50, 60),
        (205, 315, 20, 35),
    ] {
        card.fill(Rect::new(x, y, w, h), Color::RED);
    }
    card.to_sprite()
}

#[test]
fn files_are_matched_by_the_names_that_packs_use() {
    let uno = [
        (
            "red-5",
            "Red_5 5R r5 red05 RED-FIVE cardRed5 uno_card-red5 07_red_5 red/5 Pixel_Red_5@2x",
        ),
        (
            "red-draw-two",
            "Red_Draw red+2 redDraw2 R+2 red_picker Draw_Two_Red red_plus2 RD2 2plus_red buy-2/red red_＋2",
        ),
        ("blue-skip", "blue_skip BS SkipBlue blue_block"),
        ("green-reverse", "greenreverse GR green_rev"),
        ("wild", "Wild W wild_card wild_color_changer black_wild"),
        (
            "wild-four",
            "Wild_Draw_Four Wild_Draw wild+4 +4 W4 WD4 wild_pick_four wilddraw4 4_plus",
        ),
        ("back", "card-back Back Deck cardBack_blue1 red_back"),
        ("", "logo table_1 red_draw_4 red_12 background"),
    ];
    let standard = [
        (
            "spades-ace",
            "AS SA as 1S ace_of_spades aceofspades cardSpadesA spade_1 s01 Spades/Ace English_pattern_ace_of_spades",
        ),
        ("hearts-10", "10H TH H10 10_of_hearts ten-of-hearts"),
        ("hearts-2", "card_hearts_02 2H Hearts2"),
        ("clubs-queen", "QC clubs_12 card_clubs_Q"),
        ("joker-red", "card_joker_red red_joker"),
        ("", "card_empty hearts 15H"),
    ];
    for (purpose, cases) in [(ArtUse::LastCard, &uno[..]), (ArtUse::Standard, &standard)] {
        for (card, file) in cases
            .iter()
            .flat_map(|(card, files)| files.split(' ').map(move |file| (card, file)))
        {
            let atlas = load(&pack([(file, plain(Size::CARD, 1))]), purpose).atlas;
            assert_eq!(
                atlas.iter().next().map_or("", |(name, _)| name),
                *card,
                "{file}"
            );
        }
    }
}

#[test]
fn the_plainest_name_wins_and_unused_files_and_missing_cards_are_listed() {
    let names = [
        "Red_5_glow",
        "Red_5",
        "cards/Blue_5",
        "cards/Wild",
        "logo",
        "extras/banner",
    ];
    let sandbox = pack(
        names
            .into_iter()
            .zip(1..)
            .map(|(name, red)| (name, plain((94, 146), red))),
    );
    fs::write(sandbox.path("art/Red_6.psd"), "8BPS").unwrap();
    let ArtReport { atlas, notes, .. } = load(&sandbox, ArtUse::LastCard);
    assert_eq!(
        (atlas.iter().len(), &atlas["red-5"]),
        (3, &plain(Size::CARD, 2))
    );
    assert_eq!(
        notes[..2],
        [
            "not read, not being PNG, JPEG, GIF, WebP, BMP, SVG or Aseprite: Red_6.psd",
            "unused pictures (2): logo, Red_5_glow"
        ]
    );
    assert!(
        notes[2].starts_with("missing cards (52 of 55): red-0, red-1,")
            && notes[2].ends_with("wild-four, back")
    );
    assert_eq!(notes[3], "the art is 94x146, so it is scaled to 47x73");
    assert!(
        sandbox
            .run("spreads --art art --cards 3")
            .err
            .contains("missing cards (52 of 55)")
    );
}

#[test]
fn an_explicit_name_wins_over_a_vague_one_and_each_doubt_is_listed() {
    for (files, card, chosen, doubts) in [
        (
            "Wild Wild_4 Wild_Draw_Four_v2",
            "wild-four",
            3,
            "Wild_4 is not taken for wild-four",
        ),
        (
            "Wild_3 Wild_4",
            "wild-four",
            0,
            "Wild_4 is not taken for wild-four",
        ),
        ("wild wild-four", "wild-four", 2, ""),
        ("Wild W4", "wild-four", 2, "W4 is taken for wild-four"),
        (
            "5/red 6/red grab-2/red",
            "red-2",
            3,
            "grab-2/red is taken for red-2",
        ),
        (
            "Neon_red_5 Neon_red_6 Neon_red_plus_2",
            "red-draw-two",
            3,
            "",
        ),
    ] {
        let pictures = files.split(' ').zip(1..);
        let sandbox = pack(pictures.map(|(name, red)| (name, plain(Size::CARD, red))));
        let ArtReport { atlas, notes, .. } = load(&sandbox, ArtUse::LastCard);
        assert_eq!(
            atlas.get(card).map_or(0, |face| face.get((9, 9)).r),
            chosen,
            "{files}"
        );
        let note = notes.iter().find(|note| note.starts_with("names in doubt"));
        assert_eq!(note.is_some(), !doubts.is_empty(), "{notes:?}");
        assert!(note.is_none_or(|note| note.ends_with(doubts)), "{notes:?}");
    }
}

#[test]
fn a_recording_shows_the_art() {
    let sandbox = pack([("Card Back", plain(Size::CARD, 200))]);
    sandbox.ok("record --seed 1 --seconds 1 --out a.gif");
    sandbox.ok("record --seed 1 --seconds 1 --out b.gif --art art");
    assert_ne!(
        fs::read(sandbox.path("a.gif")).unwrap(),
        fs::read(sandbox.path("b.gif")).unwrap()
    );
}

#[test]
fn a_bare_sheet_is_cut_with_its_gaps_and_is_never_silently_one_card() {
    for (gap, margin) in [(0, 0), (1, 0), (2, 2)] {
        let mut sheet = Canvas::new((
            13 * (47 + gap) - gap + 2 * margin,
            5 * (73 + gap) - gap + 2 * margin,
        ));
        for ((_, card), i) in art::last_card().iter().zip(0..) {
            sheet.draw(
                card,
                (margin + i % 13 * (47 + gap), margin + i / 13 * (73 + gap)),
            );
        }
        let sandbox = pack([("red", sheet.to_sprite())]);
        let reader = ArtReader::new(ArtUse::LastCard).with_cell(Size::CARD);
        assert!(
            reader
                .load(sandbox.path("art"))
                .unwrap()
                .atlas
                .iter()
                .eq(art::last_card().iter())
        );
        assert_eq!(
            sandbox.json("spreads --art art/red.png --cell 47x73 --cards 1 --json")[0]["width"],
            47
        );
        sandbox.fails(
            "spreads --art art/red.png",
            1,
            if gap == 0 { "--cell 47x73" } else { "--cell" },
        );
        sandbox.fails(
            "spreads --art art --cell 999x999",
            1,
            "no picture in it holds a cell of 999x999",
        );
    }
    let upright = pack([("a", plain((188, 292), 1))]);
    assert!(
        upright
            .run("spreads --art art --cards 1")
            .err
            .contains("if it is a sheet, cut it with --cell")
    );
}

#[test]
fn art_too_tall_for_the_table_is_scaled_and_a_clear_face_gets_a_card() {
    let tall = pack([("a", plain((141, 189), 1))]);
    let run = tall.run("spreads --art art --cards 1 --json");
    assert!(
        run.err
            .contains("the art is 141x189, so it is scaled to 47 wide")
            && run.out.contains("\"width\":47")
    );

    let shrunk = playing_card(Color::WHITE).scaled_as_card(Size::CARD, Filter::Area);
    assert_eq!([0, 1].map(|x| shrunk.get((x, 40)).r), [127, 255]);

    let clear = playing_card(Color::CLEAR).scaled(Size::CARD, Filter::Nearest);
    let sandbox = pack([("a", clear)]);
    let ArtReport { atlas, notes, .. } = load(&sandbox, ArtUse::Faces);
    assert_eq!(
        [(0, 0), (23, 36), (3, 5)].map(|at| atlas["a"].get(at)),
        [Color::CLEAR, Color::WHITE, Color::RED]
    );
    assert!(atlas.card_size() == Size::CARD && notes[0].contains("white card"));
    assert_eq!(
        Atlas::load(sandbox.path("art")).unwrap()["a"].get((23, 36)),
        Color::CLEAR
    );
}

#[test]
fn the_index_is_measured_without_the_pip_beside_it_and_not_from_a_few_faces() {
    let run = pack([("a", playing_card(Color::WHITE))]).run("spreads --art art --measure");
    assert!(
        run.out.contains("narrowest strip: 6 px") && run.err.contains("few faces were measured")
    );
    let blank = || plain((235, 365), 9);
    let sandbox = pack([
        ("a", playing_card(Color::WHITE)),
        ("b", blank()),
        ("c", blank()),
    ]);
    sandbox.fails("spreads --art art --measure", 1, "on only 1 of 3 faces");
}

#[test]
fn an_index_on_the_frame_is_measured_and_one_that_runs_into_the_picture_gives_no_figure() {
    let with_bars = |bars: &[(i32, i32, i32, i32)]| {
        let mut card = Canvas::new((235, 365));
        card.draw(&playing_card(Color::WHITE), (0, 0));
        for &(x, y, w, h) in bars {
            card.fill(Rect::new(x, y, w, h), Color::INK);
        }
        pack([("a", card.to_sprite())])
    };
    for frame in [
        [(0, 0, 12, 365), (0, 0, 235, 5)],
        [(6, 0, 5, 365), (0, 12, 235, 5)],
    ] {
        let out = with_bars(&frame).run("spreads --art art --measure").out;
        assert!(out.contains("narrowest strip: 6 px"), "{frame:?}: {out}");
    }
    let mut bordered = Canvas::new((240, 360));
    bordered.clear(Color::WHITE);
    bordered.fill(Rect::new(20, 20, 200, 320), Color::RED);
    bordered.fill(Rect::new(30, 30, 40, 60), Color::WHITE);
    let out = pack([("a", bordered.to_sprite())])
        .run("spreads --art art --measure")
        .out;
    assert!(out.contains("narrowest strip: 14 px"), "{out}");
    let joined = with_bars(&[(15, 40, 5, 200)]);
    joined.fails("spreads --art art --measure", 1, "no face has an index");
}

/// Left, top, width and height.
type Place = (i32, i32, i32, i32);

/// A white card at five times the table's size, with these marks on it.
fn marked(marks: &[(Place, Color)]) -> Sprite {
    let mut card = Canvas::new((235, 365));
    card.clear(Color::WHITE);
    for &((x, y, w, h), color) in marks {
        card.fill(Rect::new(x, y, w, h), color);
    }
    card.to_sprite()
}

#[test]
fn an_index_is_all_of_its_characters_and_none_of_the_pips() {
    let (ink, blur) = (Color::INK, Color::rgb(200, 200, 200));
    let rank = ((10, 15, 20, 40), ink);
    for (what, marks, strip) in [
        (
            "a pip that blur joins",
            vec![rank, ((30, 30, 3, 9), blur), ((33, 25, 50, 60), ink)],
            6,
        ),
        ("faint ink", vec![(rank.0, blur)], 6),
        (
            "a ten that is widely spaced",
            vec![rank, ((39, 15, 26, 40), ink)],
            13,
        ),
        (
            "+4",
            vec![((10, 25, 20, 20), ink), ((35, 15, 30, 40), ink)],
            13,
        ),
        (
            "a ten with its suit beside it",
            vec![rank, ((35, 15, 20, 40), ink), ((60, 15, 30, 30), ink)],
            18,
        ),
        (
            "a pale suit that is wider than its rank",
            vec![rank, ((10, 60, 35, 35), blur)],
            9,
        ),
        (
            "a ten on a band",
            vec![
                ((0, 0, 235, 70), Color::rgb(255, 220, 130)),
                rank,
                ((35, 15, 20, 40), ink),
                ((10, 72, 20, 20), ink),
            ],
            11,
        ),
        ("4+", vec![rank, ((35, 25, 20, 20), ink)], 11),
        ("a pip far beneath", vec![rank, ((10, 100, 35, 35), ink)], 6),
    ] {
        let out = pack([("a", marked(&marks))])
            .run("spreads --art art --measure")
            .out;
        assert!(out.contains(&format!("strip: {strip} px")), "{what}: {out}");
    }
}

#[test]
fn an_index_far_wider_than_the_rest_gives_no_figure_and_a_face_with_none_is_named() {
    let deck_with = |last: Sprite| {
        let usual = marked(&[((10, 15, 20, 40), Color::INK)]);
        pack(
            ["a", "b", "c", "d"]
                .map(|name| (name, usual.clone()))
                .into_iter()
                .chain([("e", last)]),
        )
    };
    let joined = deck_with(marked(&[((10, 15, 45, 60), Color::INK)]));
    joined.fails(
        "spreads --art art --measure",
        1,
        "the index of e reaches 11 px",
    );
    let [narrow, ten] = [20, 55].map(|w| marked(&[((10, 15, w, 60), Color::INK)]));
    let names = Vec::from_iter((0..12).map(|number| format!("n{number}")));
    let faces = names.iter().zip(0..).map(|(name, at)| {
        (
            name.as_str(),
            if at < 4 { ten.clone() } else { narrow.clone() },
        )
    });
    assert!(
        pack(faces)
            .run("spreads --art art --measure")
            .out
            .contains("strip: 13 px")
    );
    let run = deck_with(marked(&[])).run("spreads --art art --measure");
    assert!(run.out.contains("strip: 6 px") && run.err.contains("look at them yourself: e"));
}

#[test]
fn a_frame_of_no_size_is_left_out_of_an_atlas() {
    let sandbox = pack([("s", plain((4, 6), 1))]);
    let json = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 6}}, "b": {"frame": {"x": 0, "y": 0, "w": 0, "h": 0}}}}"#;
    let xml = r#"<TextureAtlas><SubTexture name="a" x="0" y="0" width="4" height="6"/><SubTexture name="b" x="0" y="0" width="0" height="0"/></TextureAtlas>"#;
    for (file, text) in [("art/s.json", json), ("art/s.xml", xml)] {
        fs::write(sandbox.path(file), text).unwrap();
        assert_eq!(Atlas::load(sandbox.path(file)).unwrap().iter().len(), 1);
    }
    fs::write(sandbox.path("art/s.json"), json.replace(", \"h\": 0", "\n")).unwrap();
    sandbox.fails(
        "spreads --art art/s.json",
        1,
        "s.json: line 2: missing field `h`",
    );
}

#[test]
fn palettes_with_alpha_at_either_end_and_raw_ones_are_read() {
    let (sandbox, colors) = (Sandbox::new(), [0xff8000, 0x0000ff, 0].map(Color::hex));
    let raw = [255, 128, 0, 0, 0, 255, 0, 0, 0];
    let act = [&raw[..], &[0; 759], &[0, 3, 255, 255]].concat();
    for (file, bytes) in [
        ("a.hex", &b"ff8000ff\n0000ffff\n000000ff"[..]),
        ("a.hex", b"#FF8000FF\n#0000FFFF\n#000000FF"),
        ("a.txt", b"; paint.net\nFFFF8000\nFF0000FF\nFF000000"),
        ("a.pal", &raw),
        ("a.act", &act),
    ] {
        fs::write(sandbox.path(file), bytes).unwrap();
        assert_eq!(
            Palette::load(sandbox.path(file)).unwrap().colors(),
            colors,
            "{bytes:?}"
        );
    }
    fs::write(sandbox.path("a.pal"), b"RIFF\0\0\0\0PAL ").unwrap();
    sandbox.fails("spreads --palette a.pal", 1, "a JASC or raw .pal");
}

use crate::{ascii, fixture};
use felt320::{
    Canvas, Color, Rect, Sprite, art,
    gfx::Edges,
    text::{Align, Figure, Numbers, Style, Typeface, escape},
};
use std::collections::HashSet;

fn white() -> Style<'static> {
    Style::body().color(Color::WHITE)
}

fn picture(text: &str, style: Style) -> Sprite {
    let mut canvas = Canvas::new((300, 60));
    canvas.text(text, (9, 12), style);
    canvas.to_sprite()
}

#[test]
fn text_is_crisp_and_placed_by_its_capitals() {
    let mut canvas = Canvas::new((6, 7));
    assert_eq!(
        canvas.text("H", (5, 1), white().align(Align::Right).shadow(Color::INK)),
        4
    );
    assert_eq!(
        ascii(&canvas),
        [
            "......", ".#..#.", ".#..#.", ".####.", ".#oo#.", ".#..#.", ".o..o."
        ]
    );
}

#[test]
fn pixel_fonts_snap_to_sizes_at_which_they_are_exact() {
    for face in [Typeface::body(), Typeface::title()] {
        let [small, large] = [8, 31].map(|size| face.at(size, Edges::Smooth));
        let [small, large] = [&small, &large]
            .map(|font| picture("Ag7", Style::new(font)))
            .map(|s| s.cropped(s.content()));
        assert_eq!(small.enlarged(3), large);
    }
}

#[test]
fn latin_greek_and_cyrillic_have_glyphs_and_the_rest_a_box() {
    let missing = picture("日", white());
    assert_eq!(missing.content(), Rect::new(9, 12, 4, 5));
    assert_eq!(picture("\u{1b}", white()), missing);
    let glyphs: HashSet<_> = "éñøßłΩλЖя日"
        .chars()
        .map(|c| picture(&c.to_string(), white()).to_rgba())
        .collect();
    assert_eq!(glyphs.len(), 10);
}

#[test]
fn wrapping_breaks_at_spaces_and_only_then_inside_words() {
    let lines = |text, like| white().wrap(text, white().width(like)).collect::<Vec<_>>();
    assert_eq!(
        lines("one two three\n\nfour", "one two"),
        ["one two", "three", "", "four"]
    );
    assert_eq!(lines("aaaaa", "aa"), ["aa", "aa", "a"]);
    assert_eq!(lines("ab", ""), ["a", "b"]);
}

#[test]
fn text_that_is_too_long_ends_in_an_ellipsis() {
    let mut canvas = Canvas::new((300, 60));
    canvas.text_in(
        "Interceptor",
        Rect::new(9, 12, white().width("Inter…"), 5),
        white(),
    );
    assert_eq!(canvas.to_sprite(), picture("Inter…", white()));
    let mut canvas = Canvas::new((300, 60));
    canvas.paragraph("one\ntwo", Rect::new(9, 12, 99, 10), white());
    assert_eq!(canvas.to_sprite(), picture("one…", white()));
}

#[test]
fn markup_colours_runs_and_places_icons_but_only_in_rich_text() {
    let rich = white().rich();
    assert_eq!(
        picture("{gold}ab", rich),
        picture("ab", white().color(Color::GOLD))
    );
    assert_eq!(picture("{#ff0000}{/}ab", rich), picture("ab", white()));
    let heart = picture("{:heart}", rich);
    assert_eq!(
        heart.cropped(heart.content()),
        art::ui()["heart"].cropped(art::ui()["heart"].content())
    );
    assert_eq!(
        picture(&escape("{gold} {:x} {"), rich),
        picture("{gold} {:x} {", white())
    );
}

#[test]
fn small_capitals_share_a_baseline_and_fall_back_to_a_smaller_font() {
    let [large, small] = [32, 24].map(|size| Typeface::body().at(size, Edges::Crisp));
    let caps = Style::new(&large).small_caps(&small);
    let ink = |text| picture(text, caps).content();
    assert_eq!(
        (ink("G").h, ink("gyp").h, ink("gyp").bottom()),
        (20, 15, ink("G").bottom())
    );
    let sizes = [999, 60].map(|width| {
        caps.or_smaller(Style::new(&small), "Gypsy", width)
            .font()
            .size()
    });
    assert_eq!(sizes, [32, 24]);
}

#[test]
fn the_quick_path_draws_what_text_would() {
    let (style, mut canvas) = (white().shadow(Color::INK), Canvas::new((300, 60)));
    let pieces = [
        Figure::Number(7),
        Figure::Slash,
        Figure::Number(99),
        Figure::Slash,
        Figure::Number(-1050),
    ];
    Numbers::new(style).draw(&mut canvas, &pieces, (9, 12));
    assert_eq!(canvas.to_sprite(), picture("7/99/-1050", style));
}

#[test]
fn a_users_font_is_crisp_or_blended_onto_its_background() {
    let face = Typeface::from_bytes(include_bytes!("../../sprites/fonts/Tiny5.ttf")).unwrap();
    assert_eq!(
        picture(
            "Ag",
            Style::new(&face.clone().pixel_size(8).at(13, Edges::Crisp))
        ),
        picture("Ag", Style::body())
    );
    let shades = |edges| {
        let mut canvas = Canvas::new((40, 20));
        canvas.clear(Color::rgb(0, 0, 255));
        canvas.text(
            "Ag",
            (2, 2),
            Style::new(&face.at(13, edges)).color(Color::WHITE),
        );
        canvas
            .rect()
            .points()
            .map(|at| canvas.get(at).unwrap())
            .inspect(|c| assert_eq!((c.b, c.r), (255, c.g)))
            .collect::<HashSet<_>>()
            .len()
    };
    assert!(shades(Edges::Crisp) == 2 && shades(Edges::Smooth) > 4);
}

#[test]
fn fonts_that_cannot_be_drawn_say_why() {
    let error = |bytes: &[u8]| Typeface::from_bytes(bytes).err().unwrap().to_string();
    assert!(error(b"wOF2....").contains("WOFF") && error(b"hello").contains("not a TTF"));
    let mut no_outlines = include_bytes!("../../sprites/fonts/Tiny5.ttf").to_vec();
    let table = no_outlines
        .windows(4)
        .position(|tag| tag == b"glyf")
        .unwrap();
    no_outlines[table + 3] = b'g';
    assert!(error(&no_outlines).contains("only bitmaps"));
    assert!(
        Typeface::load(fixture("none.ttf"))
            .err()
            .unwrap()
            .to_string()
            .contains("none.ttf")
    );
}

#[test]
#[ignore = "needs Debian's fonts-spleen"]
fn the_font_that_crashes_fontdue_draws_at_every_size() {
    let face = Typeface::load("/usr/share/fonts/opentype/spleen/spleen-6x12.otf").unwrap();
    for size in 5..40 {
        assert!(
            !picture("B", Style::new(&face.at(size, Edges::Smooth)))
                .content()
                .is_empty()
        );
    }
}

//! Pictures of pixels in each format, and libGDX's atlas.

use crate::Sandbox;
use felt320::{
    Atlas, Color, LoadErrorKind, Rect, Size, Sprite,
    gfx::{ArtReader, ArtUse},
};
use image::{ImageFormat, Rgb, RgbImage};
use std::{fs, io::Cursor};

/// A picture of 32x16 whose left half is black, and whose right half is white.
fn halves(format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 0 } else { 255 }; 3]));
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// `jpeg` with a segment of Exif data at its start.
fn with_exif(jpeg: &[u8], data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u16 + 8).to_be_bytes();
    [
        &jpeg[..2],
        b"\xff\xe1",
        &length,
        b"Exif\0\0",
        data,
        &jpeg[2..],
    ]
    .concat()
}

fn load(name: &str, bytes: &[u8]) -> Result<Sprite, felt320::LoadError> {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path(name), bytes).unwrap();
    Sprite::load(sandbox.path(name))
}

const FORMATS: [ImageFormat; 5] = [
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::Gif,
    ImageFormat::WebP,
    ImageFormat::Bmp,
];

#[test]
fn each_format_is_read_by_its_bytes_and_refused_when_it_is_cut_short() {
    for format in FORMATS {
        let bytes = halves(format);
        let sprite = load("a.png", &bytes).unwrap();
        assert_eq!(sprite.size(), Size::new(32, 16), "{format:?}");
        assert!(sprite.get((4, 4)).r < 8 && sprite.get((28, 4)).r > 247);
        for kept in [0, 5, bytes.len() / 2, bytes.len() - 24] {
            let error = load("a.png", &bytes[..kept]).unwrap_err().to_string();
            assert!(error.contains("a.png: not a readable"), "{error}");
        }
    }
}

#[test]
fn a_folder_takes_every_ending_and_says_which_files_it_passed_over() {
    let sandbox = Sandbox::new();
    for format in FORMATS {
        let ending = format.extensions_str()[0];
        let name = format!("{ending}.{}", ending.to_uppercase());
        fs::write(sandbox.path(&name), halves(format)).unwrap();
    }
    fs::write(sandbox.path("png.gif"), halves(ImageFormat::Gif)).unwrap();
    fs::write(sandbox.path("preview.webp"), "RIFF").unwrap();
    let report = ArtReader::default().load(sandbox.path("")).unwrap();
    let names: Vec<&str> = report.atlas.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["bmp", "gif", "jpg", "png", "webp"]);
    assert_eq!(
        report.notes[0],
        "not read, since another file has the name: png.gif"
    );
    assert!(report.notes[1].contains("preview.webp: not a readable"));
}

#[test]
fn a_photograph_is_turned_upright() {
    let turned_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = with_exif(&halves(ImageFormat::Jpeg), turned_right);
    let sprite = load("a.jpg", &jpeg).unwrap();
    assert_eq!(sprite.size(), Size::new(16, 32));
    assert!(sprite.get((8, 4)).r < 8 && sprite.get((8, 28)).r > 247);
}

#[test]
fn a_thumbnails_end_is_not_the_photographs_and_a_video_may_follow_that() {
    let plain = halves(ImageFormat::Jpeg);
    let jpeg = with_exif(&plain, &plain);
    let error = load("a.jpg", &jpeg[..jpeg.len() - 6]).unwrap_err();
    assert!(error.to_string().ends_with("missing or damaged"), "{error}");
    assert!(load("a.jpg", &[&jpeg[..], b"ftyp\xff\xda\0\0"].concat()).is_ok());
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused_though_it_has_been_given_an_end() {
    for name in ["fox.jpg", "fox-progressive.jpg"] {
        let jpeg = fs::read(crate::fixture(name)).unwrap();
        let scan = jpeg
            .windows(2)
            .position(|pair| pair == b"\xff\xda")
            .unwrap();
        for kept in [16, 24, 32] {
            let error = load("a.jpg", &[&jpeg[..scan + kept], b"\xff\xd9"].concat()).unwrap_err();
            assert!(
                error.to_string().ends_with("missing or damaged"),
                "{name}: {error}"
            );
        }
        let padded = [&jpeg[..scan], &[0; 8], &jpeg[scan..]].concat();
        assert_eq!(
            load("a.jpg", &padded).unwrap(),
            load("a.jpg", &jpeg).unwrap()
        );
    }
}

#[test]
fn a_picture_of_any_format_is_refused_by_the_size_in_its_header() {
    let mut gif = halves(ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[0x10, 0x27, 0x10, 0x27]);
    let mut webp = halves(ImageFormat::WebP);
    webp[21..25].copy_from_slice(&(9_999_u32 | 9_999 << 14).to_le_bytes());
    for bytes in [gif, webp] {
        let error = load("a.png", &bytes).unwrap_err();
        assert_eq!(error.kind(), LoadErrorKind::TooLarge, "{error}");
        assert!(error.to_string().contains("10000x10000"), "{error}");
    }
}

#[test]
fn both_forms_of_libgdxs_atlas_give_the_same_sprites() {
    let sandbox = Sandbox::new();
    let page = Sprite::from_fn((8, 8), |at| Color::rgb(at.x as u8, at.y as u8, 9));
    page.save(sandbox.path("one.png")).unwrap();
    page.save(sandbox.path("two.png")).unwrap();
    let older = "\r\none.png\r\nsize: 8, 8\r\nhearts\r\n  rotate: false\r\n  xy: 1, 2\r\n  size: 4, 6\r\n  orig: 4, 6\r\n  \
        offset: 0, 0\r\n  index: 2\r\n\r\ntwo.png\r\nsize: 8, 8\r\nback\r\n  rotate: true\r\n  xy: 0, 0\r\n  size: 2, 3\r\n  \
        orig: 4, 6\r\n  offset: 1, 2\r\n  index: -1\r\n";
    let newer = "one.png\nsize:8,8\nhearts\nindex:2\nbounds:1,2,4,6\n\ntwo.png\nback\nbounds:0,0,2,3\noffsets:1,2,4,6\nrotate:90";
    for text in [older, newer] {
        fs::write(sandbox.path("cards.atlas"), text).unwrap();
        for path in ["cards.atlas", ""] {
            let atlas = Atlas::load(sandbox.path(path)).unwrap();
            assert_eq!(atlas.iter().len(), 2);
            assert_eq!(atlas["hearts_2"], page.cropped(Rect::new(1, 2, 4, 6)));
            // It was turned anticlockwise, so its top left pixel lies at the bottom left.
            assert_eq!(atlas["back"].content(), Rect::new(1, 1, 2, 3));
            assert_eq!(atlas["back"].get((1, 1)), page.get((0, 1)));
        }
    }
    let deck = ArtReader::new(ArtUse::Standard).load(sandbox.path(""));
    assert!(deck.unwrap().atlas.get("hearts-2").is_some());
    fs::write(sandbox.path("cards.atlas"), newer.replace("0,0,2,3", "0,0")).unwrap();
    sandbox.fails(
        "spreads --art cards.atlas",
        1,
        "cards.atlas: line 8: `bounds` of `back` must be 4 whole numbers",
    );
}

#[test]
fn the_built_in_art_is_what_its_manifests_say() {
    use felt320::art;
    for (folder, built_in) in [
        ("cast", art::cast()),
        ("frontier", art::frontier()),
        ("last-card", art::last_card()),
        ("narrow", art::narrow()),
        ("standard", art::standard()),
        ("ui", art::ui()),
    ] {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("sprites")
            .join(folder);
        let text = fs::read_to_string(folder.join("manifest.toml")).unwrap();
        let read = Atlas::from_manifest(&text, |image| Sprite::load(folder.join(image))).unwrap();
        assert!(read.iter().eq(built_in.iter()), "{folder:?}");
    }
}

#[test]
fn a_mistake_in_a_manifest_is_told_with_its_line() {
    for (text, message) in [
        ("version = 2\nnew = 1", "line 1: version 2 needs a newer"),
        ("[[sheet]]\ncell = [1, 1]", "line 1: missing field `image`"),
        (
            "[[sheet]]\nimage = 'a'\ncel = 1",
            "line 3: unknown field `cel`",
        ),
        (
            "[[sheet]]\nimage = 'a'\ncell = [1]",
            "line 3: `cell` must be",
        ),
        ("[[sheet]]\nimage = ''", "line 2: `image` is empty"),
        (
            "[[sheet]]\nimage = 'a'\ngap = 'b'",
            "expected a whole number",
        ),
        (
            "[[sheet]]\nimage = 'a'\nsprites = { a = [1] }",
            "line 3: a sprite is given as",
        ),
    ] {
        let image = |_: &str| Ok(Sprite::from_fn((4, 4), |_| Color::RED));
        let error = Atlas::from_manifest(text, image).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

//! Aseprite's own files, which are written here from its published format.

use crate::Sandbox;
use felt320::{
    Atlas, Color, LoadErrorKind, Size, Sprite,
    gfx::{ArtReader, ArtUse, ArtWatcher},
};
use flate2::{Compression, write::ZlibEncoder};
use std::{fs, io::Write, time::Duration};

const SIZE: Size = Size::new(8, 6);
const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|one| one.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as u16]), name.as_bytes()].concat()
}

/// A chunk, a frame or a file: its length, its kind, and then `parts`.
fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    let length = (body.len() as u32 + 6).to_le_bytes();
    [&length[..], &words(&[kind]), &body].concat()
}

fn layer(flags: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, 0, 0, 0, 0, 0, 255, 0]), text("L")])
}

/// A cel of `size` that unpacks to `pixels` of one `red`.
fn cel_of(layer: u16, size: [u16; 2], pixels: usize, red: u8) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&[red, 0, 0, 255].repeat(pixels)).unwrap();
    let head = [words(&[layer, 0, 0]), vec![255], words(&[2, 0]), vec![0; 5]];
    block(
        0x2005,
        &[head.concat(), words(&size), packer.finish().unwrap()],
    )
}

fn cel(layer: u16, red: u8) -> Vec<u8> {
    cel_of(layer, [SIZE.w as u16, SIZE.h as u16], SIZE.area(), red)
}

fn tags(tags: &[(&str, u16, u16)]) -> Vec<u8> {
    let tag = |&(name, from, to): &(&str, u16, u16)| {
        [words(&[from, to]), vec![0; 13], text(name)].concat()
    };
    let each = tags.iter().flat_map(tag).collect();
    block(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), each])
}

fn slice(name: &str, x: u16, w: u16) -> Vec<u8> {
    let key = words(&[0, 0, x, 0, 0, 0, w, 0, SIZE.h as u16, 0]);
    block(0x2022, &[words(&[1, 0, 0, 0, 0, 0]), text(name), key])
}

fn file_of(size: Size, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let frame = |chunks: &Vec<Vec<u8>>| {
        let head = words(&[chunks.len() as u16, 100, 0, 0, 0]);
        block(0xf1fa, &[head, chunks.concat()])
    };
    let mut head = words(&[frames.len() as u16, size.w as u16, size.h as u16, 32, 1]);
    head.resize(122, 0);
    block(0xa5e0, &[head, frames.iter().flat_map(frame).collect()])
}

/// A file whose frames are each of one red, from 1 up. The first has `chunks` too.
pub fn drawing(frames: u8, chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut frames: Vec<_> = (1..=frames).map(|red| vec![cel(0, red)]).collect();
    frames[0].insert(0, layer(VISIBLE));
    frames[0].extend_from_slice(chunks);
    file_of(SIZE, &frames)
}

/// A file that has some of all that is read.
pub fn sample() -> Vec<u8> {
    drawing(
        2,
        &[tags(&[("a", 0, 1)]), slice("b", 0, 4), slice("c", 4, 4)],
    )
}

fn sandbox(files: &[(&str, Vec<u8>)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, bytes) in files {
        fs::write(sandbox.path(name), bytes).unwrap();
    }
    sandbox
}

/// Each sprite's name, and the red of its corner.
fn reds(atlas: &Atlas) -> String {
    let each = atlas
        .iter()
        .map(|(name, sprite)| format!("{name}={}", sprite.get((0, 0)).r));
    Vec::from_iter(each).join(" ")
}

#[test]
fn frames_go_by_their_tags_and_slices_or_else_by_number() {
    let suits = [
        ("hearts", 0, 1),
        ("clubs", 2, 3),
        ("ace", 0, 0),
        ("two", 1, 1),
        ("ace", 2, 2),
    ];
    let halves = [slice("left", 0, 4), slice("right", 4, 4)];
    for (bytes, expected) in [
        (drawing(1, &[]), "cards=1"),
        (drawing(1, &[slice("Slice 1", 2, 2)]), "cards=1"),
        (drawing(2, &[]), "cards=1 cards-2=2"),
        (
            drawing(4, &[tags(&[("wolf", 0, 0), ("walk", 1, 2)])]),
            "wolf=1 walk=2 walk-2=3 cards-4=4",
        ),
        (
            drawing(4, &[tags(&suits)]),
            "hearts/ace=1 two=2 clubs/ace=3 clubs-2=4",
        ),
        (drawing(1, &halves), "left=1 right=1"),
        (sample(), "a/b=1 a/c=1 a-2/b=2 a-2/c=2"),
    ] {
        let sandbox = sandbox(&[("cards.aseprite", bytes)]);
        for path in ["cards.aseprite", ""] {
            assert_eq!(reds(&Atlas::load(sandbox.path(path)).unwrap()), expected);
        }
        let first = Sprite::load(sandbox.path("cards.aseprite")).unwrap();
        assert_eq!(
            (first.size(), first.get((0, 0))),
            (SIZE, Color::rgb(1, 0, 0))
        );
    }
}

#[test]
fn a_file_for_each_colour_makes_a_deck_and_frames_without_tags_are_a_guess() {
    let cards = drawing(2, &[tags(&[("5", 0, 0), ("skip", 1, 1)])]);
    let colours = sandbox(&[("blue.ase", cards.clone()), ("red.ase", cards)]);
    let report = ArtReader::new(ArtUse::LastCard).load(colours.path(""));
    assert_eq!(
        reds(&report.unwrap().atlas),
        "blue-5=1 blue-skip=2 red-5=1 red-skip=2"
    );

    let suit = sandbox(&[("a.ase", drawing(13, &[tags(&[("Red", 0, 12)])]))]);
    let report = ArtReader::new(ArtUse::LastCard)
        .load(suit.path(""))
        .unwrap();
    assert!(reds(&report.atlas).starts_with("red-0=1 red-1=2"));
    assert!(reds(&report.atlas).ends_with("red-draw-two=13"));

    // The second frame is yet to be drawn.
    let mut frames: Vec<_> = (1..=53).map(|red| vec![cel(0, red)]).collect();
    frames[0].insert(0, layer(VISIBLE));
    frames[1].clear();
    let deck = sandbox(&[("deck.ase", file_of(SIZE, &frames))]);
    let report = ArtReader::new(ArtUse::Standard)
        .load(deck.path(""))
        .unwrap();
    assert!(reds(&report.atlas).ends_with("spades-king=52 back=53"));
    assert!(report.notes[0].contains("taken in the built-in deck's order"));
}

#[test]
fn among_other_files_one_goes_by_its_own_name_despite_an_animation_or_a_slice() {
    let sandbox = sandbox(&[
        ("AS.ase", drawing(1, &[tags(&[("Loop", 0, 0)])])),
        ("KS.ase", drawing(2, &[tags(&[("Loop", 0, 1)])])),
        ("QS.ase", drawing(1, &[slice("portrait", 2, 2)])),
    ]);
    let atlas = Atlas::load(sandbox.path("")).unwrap();
    assert_eq!(reds(&atlas), "AS=1 KS=1 KS-2=2 QS=1");
    assert_eq!(atlas["QS"].size(), SIZE);
}

#[test]
fn hidden_layers_and_reference_layers_are_left_out_and_a_z_index_is_reported() {
    let mut raised = cel(3, 9);
    raised[15] = 1;
    let layers = [VISIBLE, 0, VISIBLE | REFERENCE, 0].map(layer);
    let frame = [&layers[..], &[cel(0, 1), cel(1, 2), cel(2, 3), raised]].concat();
    let sandbox = sandbox(&[("a.ase", file_of(SIZE, &[frame]))]);
    let report = ArtReader::default().load(sandbox.path("a.ase")).unwrap();
    assert_eq!(reds(&report.atlas), "a=1");
    assert!(report.notes[0].starts_with("cels with a z-index are not drawn as"));
}

#[test]
fn a_new_frame_shows_once_it_is_saved_and_a_half_saved_file_changes_nothing() {
    let sandbox = sandbox(&[("a.ase", drawing(1, &[tags(&[("wolf", 0, 0)])]))]);
    let mut watcher = ArtWatcher::new(sandbox.path("")).unwrap();
    let mut save = |bytes: &[u8]| {
        fs::write(sandbox.path("a.ase"), bytes).unwrap();
        let polls = [(); 2].map(|()| watcher.poll(Duration::from_secs(1)).ok());
        (polls[1], reds(watcher.atlas()))
    };
    let more = drawing(2, &[tags(&[("wolf", 0, 0), ("bat", 1, 1)])]);
    assert_eq!(save(&more[..more.len() - 9]), (None, "wolf=1".into()));
    assert_eq!(save(&more), (Some(true), "wolf=1 bat=2".into()));
}

#[test]
fn sizes_past_the_limits_are_refused_before_memory_is_spent_on_them() {
    let empty = vec![layer(VISIBLE)];
    let one = |chunk| file_of(SIZE, &[vec![layer(VISIBLE), chunk]]);
    for (bytes, kind) in [
        (
            file_of(Size::new(20_000, 9), std::slice::from_ref(&empty)),
            LoadErrorKind::TooLarge,
        ),
        (
            file_of(Size::new(5000, 5000), &vec![empty; 11]),
            LoadErrorKind::TooLarge,
        ),
        (
            one(cel_of(0, [60_000, 60_000], 1, 1)),
            LoadErrorKind::TooLarge,
        ),
        (one(cel_of(0, [1, 1], 100_000, 1)), LoadErrorKind::Invalid),
        (one(cel_of(0, [9, 9], 1, 1)), LoadErrorKind::Invalid),
        (one(cel(60_000, 1)), LoadErrorKind::Invalid),
    ] {
        let error = Atlas::load(sandbox(&[("a.ase", bytes)]).path("a.ase")).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
    }
}

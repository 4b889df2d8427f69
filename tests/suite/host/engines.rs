//! The examples for other engines, each in a window of its own, against the frame that Rust draws.
//! `.ci/platforms hosts` builds them, and gives their commands in variables.

use crate::{
    Sandbox,
    support::desktop::{Desktop, Killed, eventually, pause},
};
use felt320::{
    gfx::{Compositor, Framebuffer, Palette, PixelFormat},
    prelude::*,
    table::{Colors, Unique},
};
use std::process::Command;

const SCALE: i32 = 3;
const HAND: [&str; 7] = [
    "red-7",
    "blue-2",
    "green-skip",
    "yellow-9",
    "wild",
    "red-draw-two",
    "blue-5",
];
/// The sky, the ground and the sun.
const SCENE: [u32; 3] = [0x395c98, 0x8b4852, 0xe9c35b];
const PYXEL: [u32; 16] = [
    0x000000, 0x2b335f, 0x7e2072, 0x19959c, 0x8b4852, 0x395c98, 0xa9c1ff, 0xeeeeee, 0xd4186c,
    0xd38441, 0xe9c35b, 0x70c6a9, 0x7696de, 0xa3a3a3, 0xff9798, 0xedc7b0,
];
/// Where the pointer is left. Some hosts draw it, so that corner is not compared.
const PARKING: Rect = Rect::new(0, 0, 20, 20);

fn scene_at(at: Point) -> Color {
    let is_sun = Rect::new(250, 20, 30, 30).contains(at);
    Color::hex(SCENE[if is_sun { 2 } else { usize::from(at.y >= 120) }])
}

/// The scene with the hand, and with `played` of its cards on the pile.
fn frame(format: &PixelFormat<'_>, played: usize) -> Sprite {
    let mut table = Table::<Unique<&str>>::new(art::last_card());
    let cards = HAND.map(Unique::new);
    let hand = table.add(Zone::hand());
    let pile = table.add(Zone::pile((136, 55)));
    table.show(hand, &cards[played..]);
    table.show(pile, &cards[..played]);
    let scene = Sprite::from_fn(Size::SCREEN, scene_at);
    let mut bytes = scene.to_rgba();
    if let PixelFormat::Indexed { palette, .. } = format {
        let place = |at| {
            palette
                .iter()
                .position(|&color| color == scene_at(at))
                .unwrap() as u8
        };
        bytes = Rect::from(Size::SCREEN).points().map(place).collect();
    }
    let mut target = Framebuffer::new(&mut bytes, Size::SCREEN, format.clone()).unwrap();
    Compositor::new().draw(&mut target, |canvas| table.draw(canvas));
    target.to_sprite()
}

/// Starts the command in `variable`, in a folder of its own.
fn start(variable: &str, desktop: &mut Desktop, sandbox: &Sandbox) -> Killed {
    let line = format!("exec {}", std::env::var(variable).unwrap());
    let host = desktop.start(
        Command::new("sh")
            .args(["-c", &line])
            .current_dir(sandbox.path("")),
    );
    desktop.focus_only_window();
    host
}

/// Presses and lets go with no time between, so that both fall within one frame.
fn click_quickly(desktop: &Desktop, x: i32, y: i32) {
    let (x, y) = (x * SCALE, y * SCALE);
    desktop.run(&format!(
        "xdotool mousemove --window WINDOW {x} {y} mousemove_relative 1 1"
    ));
    pause();
    desktop.run("xdotool mousedown 1 mouseup 1");
    pause();
}

/// The window, once the pointer is out of the way and nothing has moved for three seconds.
fn at_rest(desktop: &Desktop) -> Sprite {
    desktop.run("xdotool mousemove --window WINDOW 6 6");
    eventually("the window to come to rest", || {
        let before = desktop.screenshot("WINDOW")?;
        let is_same = |_| {
            pause();
            desktop.screenshot("WINDOW").as_ref() == Some(&before)
        };
        (0..3).all(is_same).then_some(before)
    })
}

/// A host that blends on the GPU may round a shadow by a `tolerance`.
fn plays_cards(variable: &str, format: &PixelFormat<'_>, tolerance: u8) {
    let (mut desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let _host = start(variable, &mut desktop, &sandbox);
    let point_at = |x: i32, y: i32| {
        let (x, y) = (x * SCALE, y * SCALE);
        desktop.run(&format!("xdotool mousemove --window WINDOW {x} {y}"));
        // Pyxel follows a mouse that moves, but not a pointer that is put somewhere.
        desktop.run("xdotool mousemove_relative 1 1");
        pause();
    };
    let shows = |played: usize| {
        point_at(2, 2);
        let wanted = frame(format, played);
        eventually(&format!("{variable} to show {played} played"), || {
            let seen = desktop.screenshot("WINDOW")?;
            if let Ok(folder) = std::env::var("FELT320_SHOTS") {
                seen.save(format!("{folder}/{variable}-{played}.png"))
                    .unwrap();
            }
            let is_alike = |at: Point| {
                let (a, b) = (wanted.get(at), seen.get(at * SCALE + (1, 1)));
                a.r.abs_diff(b.r)
                    .max(a.g.abs_diff(b.g))
                    .max(a.b.abs_diff(b.b))
                    <= tolerance
            };
            let mut points = Rect::from(Size::SCREEN).points();
            points
                .all(|at| PARKING.contains(at) || is_alike(at))
                .then_some(())
        });
    };
    shows(0);
    point_at(84, 190);
    desktop.run("xdotool mousedown 1");
    pause();
    point_at(120, 130);
    point_at(150, 80);
    desktop.run("xdotool mouseup 1");
    pause();
    shows(1);
    click_quickly(&desktop, 94, 190);
    if variable != "MACROQUAD" {
        shows(2);
    }
}

#[test]
#[ignore = "run by .ci/platforms"]
fn sdl_in_256_colours() {
    let colors = Colors::default();
    let marks = [colors.accent, colors.allowed, colors.refused, Color::INK];
    let swatch = Sprite::from_fn((4, 256), |at| marks[at.x as usize]);
    let pictures = art::last_card().iter().map(|(_, sprite)| sprite);
    let cards = Palette::fitted(pictures.chain([&swatch]), &[colors.dimmed], 64).unwrap();
    let mut palette = [Color::hex(0); 256];
    palette[..3].copy_from_slice(&SCENE.map(Color::hex));
    palette[16..][..cards.colors().len()].copy_from_slice(cards.colors());
    plays_cards(
        "SDL",
        &PixelFormat::Indexed {
            palette: &palette,
            usable: 16..=79,
        },
        0,
    );
}

#[test]
#[ignore = "run by .ci/platforms"]
fn pygame() {
    plays_cards("PYGAME", &PixelFormat::Rgba, 0);
}

#[test]
#[ignore = "run by .ci/platforms"]
fn pyxel_in_its_16_colours() {
    let palette = &PYXEL.map(Color::hex);
    plays_cards(
        "PYXEL",
        &PixelFormat::Indexed {
            palette,
            usable: 0..=15,
        },
        0,
    );
}

#[test]
#[ignore = "run by .ci/platforms"]
fn love() {
    plays_cards("LOVE", &PixelFormat::Rgba, 1);
}

#[test]
#[ignore = "run by .ci/platforms"]
fn macroquad() {
    plays_cards("MACROQUAD", &PixelFormat::Rgba, 1);
}

#[test]
#[ignore = "run by .ci/platforms"]
fn the_gambler_is_saved_in_mid_hand_and_loads_to_the_same_picture() {
    let (mut desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let host = start("GAMBLER", &mut desktop, &sandbox);
    let room = at_rest(&desktop);
    click_quickly(&desktop, 225, 80);
    let betting = at_rest(&desktop);
    // A hand of 21 is over at once, and leaves another bet to make.
    let button = Point::new(100, 117) * SCALE;
    let mid_hand = eventually("a hand to play", || {
        click_quickly(&desktop, 235, 115);
        Some(at_rest(&desktop)).filter(|seen| seen.get(button) != betting.get(button))
    });
    desktop.run("xdotool key F5");
    pause();
    drop(host);

    let _host = start("GAMBLER", &mut desktop, &sandbox);
    desktop.shows("the room", &room);
    desktop.run("xdotool key F9");
    desktop.shows("the hand as it was saved", &mid_hand);
}

#[test]
#[ignore = "run by .ci/platforms"]
fn hearts_in_256_colours_goes_on_from_its_save() {
    let (mut desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let host = start("SDL_HEARTS", &mut desktop, &sandbox);
    at_rest(&desktop);
    let dealt = std::fs::read(sandbox.path("hearts.sav")).unwrap();
    for (x, y) in [(32, 190), (90, 190), (280, 190), (286, 132)] {
        click_quickly(&desktop, x, y);
    }
    let passed = at_rest(&desktop);
    assert_ne!(std::fs::read(sandbox.path("hearts.sav")).unwrap(), dealt);
    drop(host);

    let _host = start("SDL_HEARTS", &mut desktop, &sandbox);
    desktop.shows("the hand as it was left", &passed);
}

//! Drawing over pictures that are not RGBA, and input that is polled.

use felt320::{
    games::uno::{LastCard, Level, Match, Setup},
    gfx::{Compositor, Framebuffer, Palette, PixelFormat},
    host::Runner,
    input::{Button, InputEvent, Poller},
    prelude::*,
    table::Unique,
};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);

/// Twenty cards of which every third is dimmed, and an empty slot.
fn table() -> Table<Unique<&'static str>> {
    let mut table = Table::new(art::last_card());
    let hand = table.add(Zone::hand());
    table.add(Zone::pile((136, 55)));
    let names = art::last_card().iter().step_by(2).take(20);
    let cards: Vec<_> = names.map(|(name, _)| Unique::new(name)).collect();
    table.show(hand, &cards);
    let is_dimmed =
        |card: &Unique<&str>| cards.iter().step_by(3).any(|own| own.key() == card.key());
    table.set_looks(|card, _| {
        if is_dimmed(card) {
            Look::DIMMED
        } else {
            Look::PLAIN
        }
    });
    table
}

fn brightness(color: Color) -> i32 {
    3 * i32::from(color.r) + 6 * i32::from(color.g) + i32::from(color.b)
}

#[test]
fn every_format_shows_what_a_canvas_does_and_keeps_each_byte_that_is_not_covered() {
    let mut layer = Canvas::default();
    table().draw(&mut layer);
    let levels = || (0..6).map(|level| level * 51);
    let cube = levels()
        .flat_map(|r| levels().flat_map(move |g| levels().map(move |b| Color::rgb(r, g, b))));
    let cube: Vec<Color> = cube.collect();
    let indexed = PixelFormat::Indexed {
        palette: &cube,
        usable: 0..=215,
    };
    let formats = [
        (PixelFormat::Rgba, 1),
        (PixelFormat::Bgra, 1),
        (PixelFormat::Rgb565, 5),
        (indexed, 77),
    ];
    let mut compositor = Compositor::new();
    for (format, tolerance) in formats {
        let (step, mut rng) = (format.bytes_per_pixel(), Rng::new(1));
        let stride = 320 * step + 7;
        let before: Vec<u8> = (0..stride * 200).map(|_| rng.below(216) as u8).collect();
        let mut bytes = before.clone();
        let mut target =
            Framebuffer::with_stride(&mut bytes, (320, 200), stride, format.clone()).unwrap();
        let mut expected = Canvas::default();
        expected.draw(&target.to_sprite(), (0, 0));
        table().draw(&mut expected);
        compositor.draw(&mut target, |canvas| table().draw(canvas));

        let found = target.to_sprite();
        for at in expected.rect().points() {
            let (a, b) = (expected.get(at).unwrap(), found.get(at));
            let off =
                a.r.abs_diff(b.r)
                    .max(a.g.abs_diff(b.g))
                    .max(a.b.abs_diff(b.b));
            let is_chequer = step == 1 && layer.get(at).unwrap().a < 255;
            assert!(
                off <= tolerance || is_chequer,
                "{step} bytes at {at:?}: {a:?}, {b:?}"
            );
        }
        for (i, (old, new)) in before.iter().zip(&bytes).enumerate() {
            let at = Point::new((i % stride / step) as i32, (i / stride) as i32);
            let is_covered = layer.get(at).is_some_and(|color| color.a > 0);
            assert!(is_covered || old == new, "{step} bytes at {at:?}");
        }
    }
}

#[test]
fn a_shadow_darkens_each_colour_that_has_a_darker_one_and_lightens_none() {
    let ega = Palette::ega();
    for usable in [0..=15, 0..=3, 8..=15] {
        for (under, &color) in (0..).zip(ega.colors()) {
            let mut bytes = [under; 2];
            let format = PixelFormat::Indexed {
                palette: ega.colors(),
                usable: usable.clone(),
            };
            let mut target = Framebuffer::new(&mut bytes, (2, 1), format).unwrap();
            let shadow = Color::hex(0).with_alpha(90);
            Compositor::new().draw(&mut target, |canvas| canvas.fill(canvas.rect(), shadow));
            let change =
                |index: u8| brightness(ega.colors()[usize::from(index)]) - brightness(color);
            assert!(
                bytes
                    .iter()
                    .all(|index| *index == under || usable.contains(index))
            );
            if brightness(color) > 400 {
                assert!(
                    bytes.iter().all(|&index| change(index) <= 0),
                    "{under} in {usable:?}"
                );
                let can = usable.clone().any(|index| change(index) < 0);
                assert_eq!(bytes != [under; 2], can, "{under} in {usable:?}");
            }
        }
    }
}

#[test]
fn a_fitted_palette_shows_the_cards_exactly_and_a_changed_one_is_followed() {
    let pictures = art::last_card().iter().map(|(_, sprite)| sprite);
    let dimmed = felt320::table::Colors::default().dimmed;
    let fitted = Palette::fitted(pictures, &[dimmed], 64).unwrap();
    let mut layer = Canvas::default();
    table().draw(&mut layer);
    let mut colors = fitted.colors().to_vec();
    let mut compositor = Compositor::new();
    for _ in 0..2 {
        let mut bytes = vec![0; 320 * 200];
        let usable = 0..=colors.len() as u8 - 1;
        let format = PixelFormat::Indexed {
            palette: &colors,
            usable,
        };
        let mut target = Framebuffer::new(&mut bytes, (320, 200), format).unwrap();
        compositor.copy(&mut target, &layer, (0, 0));
        let found = target.to_sprite();
        for at in layer.rect().points() {
            let wanted = layer.get(at).unwrap();
            assert!(wanted.a < 255 || wanted == found.get(at), "{at:?}");
        }
        colors.reverse();
    }
}

#[test]
fn a_buffer_that_is_not_the_picture_is_refused() {
    let indexed = |usable| PixelFormat::Indexed {
        palette: &[Color::INK; 4],
        usable,
    };
    for (size, stride, format, words) in [
        (
            (2, 2),
            9,
            PixelFormat::Bgra,
            "takes 17 bytes, but the buffer holds 16",
        ),
        ((2, 2), usize::MAX, PixelFormat::Bgra, "holds 16"),
        ((2, 2), 3, PixelFormat::Rgb565, "stride of 3"),
        ((-1, 2), 8, PixelFormat::Rgba, "sides"),
        ((2, 2), 2, indexed(2..=4), "palette of 4"),
    ] {
        let error = Framebuffer::with_stride(&mut [0; 16], size, stride, format).err();
        assert!(error.unwrap().to_string().contains(words), "{words}");
    }
}

#[test]
fn a_see_through_app_leaves_no_trail() {
    let played = |is_see_through: bool| {
        let game = Match::new(&Setup::new(3, 1).unwrap(), 1, Level::Easy);
        let backdrop = Sprite::from_fn((1, 1), |_| {
            if is_see_through {
                Color::CLEAR
            } else {
                Color::BLUE
            }
        });
        let mut runner =
            Runner::new(LastCard::mini_game(game).with_backdrop(&backdrop)).see_through();
        (0..150).for_each(|_| _ = runner.step(TICK));
        let mut bytes = [Color::BLUE.r, Color::BLUE.g, Color::BLUE.b, 255].repeat(320 * 200);
        let mut target = Framebuffer::new(&mut bytes, (320, 200), PixelFormat::Rgba).unwrap();
        Compositor::new().copy(&mut target, runner.canvas(), (0, 0));
        bytes
    };
    let mut pairs = played(true).into_iter().zip(played(false));
    assert!(pairs.all(|(over, plain)| over.abs_diff(plain) <= 2));
}

#[test]
fn polled_keys_repeat_as_held_and_two_quick_clicks_are_a_double_click() {
    let (mut poller, mut input) = (Poller::new(), Input::new());
    let (mut fresh, mut all, mut doubles) = (0, 0, 0);
    for frame in 0..50 {
        poller.pointer(Some(Point::new(5, 5)));
        poller.button(Button::Primary, [0, 5, 45].contains(&frame));
        poller.keys((6..36).contains(&frame).then_some(Key::Left));
        input.end_frame();
        poller.events(TICK).for_each(|event| input.push(event));
        fresh += input.fresh_keys().count();
        all += input.keys().count();
        let double = [InputEvent::Again, InputEvent::Pressed(Button::Primary)];
        doubles += input
            .events()
            .windows(2)
            .filter(|pair| *pair == double)
            .count();
    }
    // Held for 600 ms: once, and then at 400, 460, 520 and 580.
    assert_eq!((fresh, all, doubles), (1, 5, 1));
    assert!(!input.key_down(Key::Left));
}

use felt320::{
    app::Scaling,
    host::{Recorder, Runner, Viewport, winit_030::Adapter},
    input::{Button, InputEvent::*},
    prelude::*,
};
use std::time::Duration;
use winit::event::{DeviceId, Touch, TouchPhase, WindowEvent};

#[test]
fn the_picture_is_letterboxed_in_whole_multiples_or_at_four_by_three() {
    let picture = |window, scaling| Viewport::new(Size::SCREEN, window, scaling).picture();
    assert_eq!(
        picture((1000, 700), Scaling::Integer),
        Rect::new(20, 50, 960, 600)
    );
    assert_eq!(
        picture((1600, 1200), Scaling::FourThree),
        Rect::new(0, 0, 1600, 1200)
    );
    assert_eq!(
        picture((1920, 1080), Scaling::FourThree),
        Rect::new(240, 0, 1440, 1080)
    );
    assert_eq!(
        picture((160, 400), Scaling::Integer),
        Rect::new(0, 150, 160, 100)
    );
    assert!(picture((0, 0), Scaling::Integer).is_empty());
}

#[test]
fn the_pointer_lands_on_the_pixel_that_shows_under_it() {
    let mut canvas = Canvas::new((32, 20));
    canvas
        .rect()
        .points()
        .for_each(|at| canvas.pixel(at, Color::rgb(1, at.x as u8, at.y as u8)));
    for (window, scaling) in [
        ((101, 77), Scaling::Integer),
        ((133, 90), Scaling::FourThree),
        ((50, 99), Scaling::Fit),
    ] {
        let (viewport, mut screen) = (
            Viewport::new((32, 20), window, scaling),
            vec![7; Size::from(window).area()],
        );
        viewport.paint_0rgb(&canvas, &mut screen);
        for (at, word) in Rect::at((0, 0), window).points().zip(screen) {
            assert_eq!(
                Color::hex(word),
                canvas.get(viewport.to_canvas(at)).unwrap_or(Color::hex(0))
            );
        }
    }
}

#[test]
fn a_window_smaller_than_the_frame_shrinks_it_filtered() {
    let (mut canvas, mut screen) = (Canvas::new((4, 4)), [0; 4]);
    canvas.clear(Color::hex(0));
    canvas.dither(canvas.rect(), Color::WHITE, 8);
    Viewport::new((4, 4), (2, 2), Scaling::Integer).paint_0rgb(&canvas, &mut screen);
    assert_eq!(screen, [0xbcbcbc; 4]);
}

#[test]
fn a_stall_is_clamped_and_losing_focus_lets_go_of_everything() {
    let (mut elapsed, mut held) = (Duration::ZERO, Vec::new());
    let mut runner = Runner::new(|frame: &mut Frame| {
        elapsed += frame.dt;
        held.push(frame.input.key_down(Key::Left) && frame.input.button_down(Button::Primary));
        Pace::Idle
    });
    [KeyDown(Key::Left), Pressed(Button::Primary), FocusLost]
        .into_iter()
        .for_each(|event| runner.push(event));
    runner.step(Duration::from_secs(30));
    drop(runner);
    assert_eq!(
        (elapsed, held.contains(&true), held.last()),
        (Duration::from_millis(100), true, Some(&false))
    );
}

#[test]
fn the_first_finger_is_the_pointer() {
    let (mut adapter, viewport, mut events) = (
        Adapter::new(),
        Viewport::new(Size::SCREEN, (640, 400), Scaling::Integer),
        Vec::new(),
    );
    for (id, phase) in [
        (1, TouchPhase::Started),
        (2, TouchPhase::Started),
        (1, TouchPhase::Ended),
        (2, TouchPhase::Ended),
    ] {
        let touch = Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: (21.5, 9.0).into(),
            force: None,
            id,
        };
        adapter.translate(&WindowEvent::Touch(touch), &viewport, |event| {
            events.push(event)
        });
    }
    let at = || PointerMoved(Point::new(10, 4));
    assert_eq!(
        events,
        [
            at(),
            Pressed(Button::Primary),
            at(),
            Released(Button::Primary),
            PointerLeft
        ]
    );
}

#[test]
fn a_long_touch_is_the_secondary_button_unless_the_finger_moved() {
    let viewport = Viewport::new(Size::SCREEN, Size::SCREEN, Scaling::Integer);
    let mut adapters = [Adapter::new(), Adapter::new()];
    let touch = |adapter: &mut Adapter, phase, x: f64| {
        let touch = Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: (x, 9.0).into(),
            force: None,
            id: 1,
        };
        let mut secondary = false;
        adapter.translate(&WindowEvent::Touch(touch), &viewport, |event| {
            secondary |= event == Released(Button::Secondary)
        });
        secondary
    };
    for (adapter, strays_to) in adapters.iter_mut().zip([11.0, 30.0]) {
        touch(adapter, TouchPhase::Started, 9.0);
        touch(adapter, TouchPhase::Moved, strays_to);
    }
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(
        adapters.map(|mut adapter| touch(&mut adapter, TouchPhase::Ended, 9.0)),
        [true, false]
    );
}

/// Each frame of a GIF as it is shown, with its delay.
pub fn play_gif(bytes: &[u8]) -> Vec<(Sprite, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(bytes).unwrap();
    let mut screen = Canvas::new((i32::from(decoder.width()), i32::from(decoder.height())));
    let show = |frame: gif::Frame| {
        let patch = Sprite::from_rgba(
            &frame.buffer,
            (i32::from(frame.width), i32::from(frame.height)),
        )
        .unwrap();
        screen.draw(&patch, (i32::from(frame.left), i32::from(frame.top)));
        (screen.to_sprite(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

fn noise(colors: usize, seed: u64) -> Canvas<'static> {
    let (mut canvas, mut rng) = (Canvas::new((64, 64)), Rng::new(seed));
    canvas.draw(
        &Sprite::from_fn((64, 64), |_| Color::hex(rng.below(colors) as u32 * 4001)),
        (0, 0),
    );
    canvas
}

#[test]
fn a_gif_is_exact_wherever_a_frame_has_256_colours_or_fewer() {
    let (mut recorder, counts) = (Recorder::new(), [256, 256, 3, 900, 200]);
    for (seed, colors) in (0..).zip(counts) {
        recorder.push(&noise(colors, seed), Duration::from_millis(50));
    }
    let frames = play_gif(&recorder.to_gif());
    assert_eq!(
        frames.iter().map(|frame| frame.1).collect::<Vec<_>>(),
        [5, 5, 5, 5, 100]
    );
    for ((seed, colors), (frame, _)) in (0..).zip(counts).zip(frames) {
        assert_eq!(frame == noise(colors, seed).to_sprite(), colors <= 256);
    }
}

#[test]
fn a_rolling_recording_keeps_only_its_last_seconds() {
    let mut recorder = Recorder::rolling(Duration::from_secs(10));
    (0..=30).for_each(|second| recorder.push(&noise(9, second), Duration::from_secs(1)));
    let frames = play_gif(&recorder.to_gif());
    assert!(frames.len() == 11 && frames[0].0 == noise(9, 20).to_sprite());
}

//! The real window, on an X server of its own. Most of these need Xvfb, xdotool, openbox,
//! ImageMagick and Mesa's Vulkan driver, so they run with `--ignored`.

use crate::{
    Sandbox,
    support::desktop::{Desktop, Killed, eventually, pause},
};
use felt320::{
    Canvas, Color, Point, Rect, Size, Sprite,
    app::Scaling,
    games::uno::{LastCard, Level, Match, Setup},
    host::{Tester, Viewport},
    rules::Seat,
};

fn fitted(frame: &Sprite, window: (i32, i32), scaling: Scaling) -> Sprite {
    let (mut canvas, mut words) = (Canvas::default(), vec![0; Size::from(window).area()]);
    canvas.draw(frame, (0, 0));
    Viewport::new(Size::SCREEN, window, scaling).paint_0rgb(&canvas, &mut words);
    Sprite::from_fn(window, |at| {
        Color::hex(words[(at.y * window.0 + at.x) as usize])
    })
}

fn plays_a_card(backend: &str) {
    let game = Match::new(&Setup::new(2, 5).unwrap(), 1, Level::Normal);
    let card = game
        .round()
        .view(Seat(0))
        .playable()
        .find(|card| card.face.suit().is_some())
        .unwrap();
    let mut headless = Tester::new(LastCard::playing(game));
    let sandbox = Sandbox::new();
    let mut desktop = Desktop::new();
    let _game = desktop.open(
        &sandbox,
        &format!("uno --players 2 --seed 5 --backend {backend}"),
    );
    desktop.run("xdotool mousemove 1279 799");
    desktop.shows("the deal", &headless.settle().snapshot().enlarged(3));

    desktop.run("xdotool windowsize WINDOW 700 500");
    let letterboxed = |frame: Sprite| {
        let mut window = Canvas::new((700, 500));
        window.clear(Color::hex(0));
        window.draw_stretched(&frame, Rect::new(30, 50, 640, 400));
        window.to_sprite()
    };
    desktop.shows("the letterbox", &letterboxed(headless.snapshot()));
    let at = headless.find(card.face.name()).unwrap();
    let Point { x, y } = at * 2 + (30, 50);
    pause();
    desktop.run(&format!(
        "xdotool mousemove --window WINDOW {x} {y} click 1 mousemove 1279 799"
    ));
    let played = headless
        .click_at(at)
        .move_to((999, 999))
        .settle()
        .snapshot();
    assert!(
        headless
            .app()
            .game()
            .unwrap()
            .round()
            .discards()
            .contains(&card)
    );
    desktop.shows("the card played", &letterboxed(played.clone()));

    desktop.run("xdotool key F12 key F9 key F8");
    assert_eq!(
        eventually("the screenshot", || Sprite::load(
            sandbox.path("felt320-1.png")
        )
        .ok()),
        played
    );
    let clip = crate::host::runner::play_gif(&eventually("the clip", || {
        std::fs::read(sandbox.path("felt320-1.gif")).ok()
    }));
    assert!(clip.len() > 3 && clip.last().unwrap().0 == played);
    // The picture comes back once the notice of the files has gone.
    desktop.shows("4:3", &fitted(&played, (700, 500), Scaling::FourThree));
    desktop.run("xdotool windowsize WINDOW 150 90");
    desktop.shows(
        "a small window",
        &fitted(&played, (150, 90), Scaling::FourThree),
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_software_back_end_shows_the_headless_frame() {
    plays_a_card("software");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gpu_back_end_shows_the_headless_frame() {
    plays_a_card("gpu");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gpu_back_end_keeps_up_with_a_dragged_corner() {
    let sandbox = Sandbox::new();
    let mut desktop = Desktop::new();
    let _game = desktop.open(&sandbox, "uno --players 2 --seed 5 --backend gpu");
    let game = Match::new(&Setup::new(2, 5).unwrap(), 1, Level::Normal);
    let dealt = Tester::new(LastCard::playing(game)).settle().snapshot();
    desktop.run("xdotool mousemove 1279 799");
    desktop.shows("the deal", &dealt.enlarged(3));

    let drag: String = (1..=120)
        .map(|step| {
            format!(
                " windowsize WINDOW {} {} sleep 0.008",
                500 + 3 * step,
                400 + 2 * step
            )
        })
        .collect();
    desktop.run(&format!("xdotool{drag}"));
    desktop.shows(
        "the last size",
        &fitted(&dealt, (860, 640), Scaling::Integer),
    );
}

/// How often the main thread goes to sleep in a second, which it does at least once a frame.
fn sleeps_in_a_second(game: &Killed) -> u64 {
    let so_far = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", game.0.id())).unwrap();
        let count = status
            .lines()
            .find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        count.unwrap().trim().parse::<u64>().unwrap()
    };
    let before = so_far();
    pause();
    so_far() - before
}

#[test]
#[ignore = "needs Xvfb"]
fn the_title_stops_while_it_is_minimised_or_covered() {
    let sandbox = Sandbox::new();
    let mut desktop = Desktop::with_window_manager();
    let game = desktop.open(&sandbox, "--backend software");
    let moves = |desktop: &Desktop| {
        let first = desktop.screenshot("WINDOW");
        eventually("the title to move", || {
            (desktop.screenshot("WINDOW") != first && sleeps_in_a_second(&game) > 20).then_some(())
        });
    };
    let stops = || {
        eventually("the frames to stop", || {
            (sleeps_in_a_second(&game) < 10).then_some(())
        })
    };
    moves(&desktop);
    desktop.run("xdotool windowminimize WINDOW");
    stops();
    desktop.run("xdotool windowactivate WINDOW");
    moves(&desktop);

    let cover = desktop.start(&mut sandbox.window_command("workshop --backend software"));
    eventually("the cover", || {
        desktop
            .run("xdotool search --onlyvisible --name [Ww]orkshop")
            .pop()
    });
    pause();
    desktop.run("xdotool key F11");
    stops();
    drop(cover);
    moves(&desktop);
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_x_server_ends_the_program_without_a_panic() {
    for backend in ["software", "gpu"].repeat(3) {
        let sandbox = Sandbox::new();
        let mut desktop = Desktop::new();
        let errors = std::fs::File::create(sandbox.path("errors")).unwrap();
        let mut command = sandbox.window_command(&format!("--backend {backend}"));
        let mut game = desktop.start(command.stderr(errors));
        desktop.focus("Last");
        pause();
        drop(desktop);
        let exit = eventually("the exit", || game.0.try_wait().unwrap());
        let errors = std::fs::read_to_string(sandbox.path("errors")).unwrap();
        assert!(
            exit.code() == Some(1) && !errors.contains("panicked"),
            "{backend}: {exit}: {errors}"
        );
    }
}

#[test]
fn a_variable_makes_any_desktop_behave_as_if_it_had_no_display() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("uno --seed 1");
    let output = command.env("FELT320_NO_WINDOW", "1").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said.contains("no display (FELT320_NO_WINDOW is set)"),
        "{said}"
    );
    assert!(String::from_utf8_lossy(&output.stdout).contains("won the round"));
}

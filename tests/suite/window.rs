//! The real window, on an X server of its own. These need Xvfb, xdotool, ImageMagick and Mesa's
//! Vulkan driver, so they run with `--ignored`.

use crate::Sandbox;
use felt320::{
    Canvas, Color, Point, Rect, Size, Sprite,
    app::Scaling,
    games::uno::{LastCard, Level, Match, Seat, Setup},
    host::{Tester, Viewport},
};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    _game: Killed,
    _server: Killed,
    display: String,
    window: String,
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let pause = || {
        std::thread::sleep(Duration::from_millis(150));
        None
    };
    (0..300)
        .find_map(|_| attempt().or_else(pause))
        .unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

impl Desktop {
    fn open(sandbox: &Sandbox, args: &str) -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let (mut server, mut number) = (Killed(server.unwrap()), String::new());
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        let game = Killed(
            sandbox
                .command(args)
                .env("DISPLAY", &display)
                .spawn()
                .unwrap(),
        );
        let mut desktop = Self {
            _game: game,
            _server: server,
            display,
            window: String::new(),
        };
        let found = || {
            Some(desktop.run("xdotool search --onlyvisible --name Last"))
                .filter(|id| !id.is_empty())
        };
        desktop.window = String::from_utf8(eventually("the window", found))
            .unwrap()
            .trim()
            .into();
        desktop.run("xdotool windowfocus WINDOW");
        desktop
    }

    fn run(&self, line: &str) -> Vec<u8> {
        let words: Vec<String> = line
            .split(' ')
            .map(|word| word.replace("WINDOW", &self.window))
            .collect();
        Command::new(&words[0])
            .args(&words[1..])
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
            .stdout
    }

    fn shows(&self, what: &str, expected: &Sprite) {
        eventually(what, || {
            Sprite::from_png(&self.run("import -window WINDOW png24:-"))
                .ok()
                .filter(|seen| seen == expected)
        });
    }
}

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
    let desktop = Desktop::open(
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
    let clip = crate::host::play_gif(&eventually("the clip", || {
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

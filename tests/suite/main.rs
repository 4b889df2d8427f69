//! Tests of the public API and the program, in one binary so that they link once. The folders
//! are those of `src`.

mod app;
mod art;
mod cli;
mod deck;
mod effects;
mod examples;
mod fuzz;
mod games;
mod gfx;
mod host;
mod kit;
mod layout;
mod net;
mod pictures;
mod rules;
mod script;
mod sound;
mod store;
mod support;
mod table;
mod text;
mod ui;

#[allow(dead_code, reason = "it has a main")]
#[path = "../../examples/crazy_eights.rs"]
mod crazy_eights;
#[allow(dead_code, reason = "it has a main")]
#[path = "../../examples/dungeon/main.rs"]
mod dungeon;
#[allow(dead_code, reason = "it has a main")]
#[path = "../../examples/freecell.rs"]
mod freecell;
#[allow(dead_code, reason = "it has a main")]
#[path = "../../examples/gin_rummy/main.rs"]
mod gin_rummy;
#[allow(dead_code, reason = "it has a main")]
#[path = "../../examples/hearts.rs"]
mod hearts;
#[allow(dead_code, reason = "it has a main")]
#[path = "../../examples/spades.rs"]
mod spades;

use felt320::{Canvas, Color};
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// A canvas as text: `.` is clear, `#` white, and any other colour `o`.
fn ascii(canvas: &Canvas) -> Vec<String> {
    let letter = |color| match color {
        Some(Color::CLEAR) => '.',
        Some(Color::WHITE) => '#',
        _ => 'o',
    };
    (0..canvas.size().h)
        .map(|y| {
            (0..canvas.size().w)
                .map(|x| letter(canvas.get((x, y))))
                .collect()
        })
        .collect()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(320);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

/// How many times harder to try than the quick share that always runs.
fn effort() -> usize {
    std::env::var("FELT320_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// The program, with no display and a scratch folder for its work and its data.
struct Sandbox(tempfile::TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Any program, kept from the user's display, session bus and sound server.
    fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("PULSE_SERVER", self.path("no-sound-server"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    /// The program, for a test that goes on to give it a display.
    fn window_command(&self, args: &str) -> Command {
        let mut command = self.tool(env!("CARGO_BIN_EXE_felt320"));
        command
            .args(args.split_whitespace())
            .env("FELT320_DATA_DIR", self.path("data"))
            .env_remove("FELT320_NO_WINDOW");
        command
    }

    fn command(&self, args: &str) -> Command {
        let mut command = self.window_command(args);
        // These always have a display. Elsewhere the tests go through a real failure to find one.
        if cfg!(any(windows, target_os = "macos")) {
            command.env("FELT320_NO_WINDOW", "1");
        }
        command
    }

    fn feed(&self, args: &str, input: &str) -> Run {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || pipe.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    fn run(&self, args: &str) -> Run {
        self.feed(args, "")
    }

    /// Runs a command that must succeed, and returns what it printed.
    fn ok(&self, args: &str) -> String {
        let run = self.run(args);
        assert_eq!(run.code, 0, "{args}: {}", run.err);
        run.out
    }

    fn json(&self, args: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(args)).unwrap()
    }

    /// Runs a command that must fail with `code`, and checks that its complaint has `words`.
    #[track_caller]
    fn fails(&self, args: &str, code: i32, words: &str) {
        let run = self.run(args);
        assert!(
            run.code == code && run.err.contains(words),
            "{args}: exit {}: {}",
            run.code,
            run.err
        );
    }
}

//! An X server of a test's own, with programs on it and tools to drive them.

use crate::Sandbox;
use felt320::Sprite;
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

/// A process that is killed when it is dropped.
pub struct Killed(pub Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..300 {
        if let Some(found) = attempt() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(150));
    }
    panic!("gave up waiting for {what}");
}

/// Waits as a person would, since input that comes just as the screen changes is ignored.
pub fn pause() {
    std::thread::sleep(Duration::from_secs(1));
}

/// A screen of 1280x800, which is four times the canvas.
pub struct Desktop {
    _window_manager: Option<Killed>,
    _server: Killed,
    display: String,
    window: String,
}

impl Desktop {
    pub fn new() -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Killed(server.unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            _window_manager: None,
            _server: server,
            display: format!(":{}", number.trim()),
            window: "root".into(),
        }
    }

    pub fn with_window_manager() -> Self {
        let mut desktop = Self::new();
        let openbox = desktop.start(Command::new("openbox").stderr(Stdio::null()));
        desktop._window_manager = Some(openbox);
        eventually("the window manager", || {
            // With no window manager it prints 0.
            let desktops = desktop.run("xdotool get_num_desktops");
            desktops.first().copied().filter(|&digit| digit != b'0')
        });
        desktop
    }

    pub fn start(&self, command: &mut Command) -> Killed {
        Killed(command.env("DISPLAY", &self.display).spawn().unwrap())
    }

    /// Starts the program with `args`, and focuses its window.
    pub fn open(&mut self, sandbox: &Sandbox, args: &str) -> Killed {
        let game = self.start(&mut sandbox.window_command(args));
        self.focus("Last");
        game
    }

    /// Waits for a window with `word` in its title, which `WINDOW` then stands for in commands.
    pub fn focus(&mut self, word: &str) {
        self.focus_on(&format!("--name {word}"));
    }

    /// The same for the only window. SDL's may have no title that xdotool can read.
    pub fn focus_only_window(&mut self) {
        self.focus_on("--name --class .");
    }

    fn focus_on(&mut self, search: &str) {
        self.window = eventually("the window", || {
            // Openbox overlooks a window that appears while it starts, until its next event.
            self.run("xdotool set_desktop 0");
            let found = self.run(&format!("xdotool search --onlyvisible {search}"));
            let found = String::from_utf8(found).unwrap();
            found.lines().next().map(str::to_owned)
        });
        self.run("xdotool windowfocus WINDOW");
    }

    /// Runs a tool, and returns what it printed.
    pub fn run(&self, line: &str) -> Vec<u8> {
        let line = line.replace("WINDOW", &self.window);
        let mut words = line.split_whitespace();
        Command::new(words.next().unwrap())
            .args(words)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
            .stdout
    }

    /// A picture of `WINDOW` or of `root`.
    pub fn screenshot(&self, window: &str) -> Option<Sprite> {
        Sprite::from_png(&self.run(&format!("import -window {window} png24:-"))).ok()
    }

    pub fn shows(&self, what: &str, expected: &Sprite) {
        eventually(what, || {
            self.screenshot("WINDOW").filter(|seen| seen == expected)
        });
    }
}

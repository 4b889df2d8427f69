//! A turn of Last Card under Wine, Wayland and Firefox, each filling an X screen and driven through
//! it. `.ci/platforms` installs and builds what these need, and runs them.

use crate::{
    Sandbox,
    support::desktop::{Desktop, Killed, eventually, pause},
};
use felt320::{
    Point, Sprite,
    games::uno::{LastCard, Level, Match, Setup},
    host::Tester,
    input::Key,
    store::{MemoryStore, Store},
};
use std::{
    io::{BufRead, BufReader},
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::Path,
    process::{Command, Stdio},
    rc::Rc,
};

const GAME: &str = "uno --players 2 --seed 5";
const ZOOM: i32 = 4;

/// The match that [`GAME`] deals.
fn headless() -> Tester<LastCard> {
    let game = Match::new(&Setup::new(2, 5).unwrap(), 1, Level::Normal);
    Tester::new(LastCard::playing(game))
}

/// Whether `screen` is `frame` enlarged, apart from the corner where the pointer is parked.
fn same_picture(screen: &Sprite, frame: &Sprite) -> bool {
    let everywhere = (0..800).flat_map(|y| (0..1280).map(move |x| (x, y)));
    everywhere
        .filter(|&(x, y)| x < 1264 || y < 784)
        .all(|(x, y)| screen.get((x, y)) == frame.get((x / ZOOM, y / ZOOM)))
}

/// Parks the pointer, and waits for the whole screen to be the headless frame. The last screen seen
/// is kept in `target/tmp`.
fn shows(desktop: &Desktop, what: &str, headless: &mut Tester<LastCard>) {
    // Weston's pointer follows only the mouse's movements, so a sweep from corner to corner brings the two together.
    desktop.run("xdotool mousemove 1279 799 sleep 0.3 mousemove 0 0 sleep 0.3 mousemove 1279 799");
    let frame = headless.move_to((319, 199)).settle().snapshot();
    eventually(what, || {
        let screen = desktop.screenshot("root")?;
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("platform.png");
        std::fs::write(kept, screen.to_png()).unwrap();
        same_picture(&screen, &frame).then_some(())
    });
}

/// Clicks a card, and waits until the bots have answered as they do in `headless`.
fn play_a_turn(desktop: &Desktop, mut headless: Tester<LastCard>) {
    shows(desktop, "the deal", &mut headless);
    let round = headless.app().game().unwrap().round();
    let card = round
        .view(round.to_act().unwrap())
        .playable()
        .find(|card| card.face.suit().is_some())
        .unwrap();
    let at = headless.find(card.face.name()).unwrap();
    let Point { x, y } = at * ZOOM;
    pause();
    desktop.run(&format!("xdotool mousemove {x} {y} sleep 0.5 click 1"));
    headless.click_at(at);
    shows(desktop, "the card played", &mut headless);
    let round = headless.app().game().unwrap().round();
    assert!(round.discards().contains(&card));
}

#[test]
#[ignore = "run by .ci/platforms"]
fn wine_plays_a_turn() {
    let sandbox = Sandbox::new();
    let mut desktop = Desktop::with_window_manager();
    let mut wine = sandbox.tool("wine");
    // Wine would offer to download its .NET and its browser.
    wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=")
        .env("WINEDEBUG", "-all")
        .arg(std::env::var("FELT320_EXE").unwrap())
        .args(GAME.split(' '))
        .args(["--data-dir", "data"]);
    let mut game = desktop.start(&mut wine);
    desktop.focus("Last");
    pause();
    desktop.run("xdotool key F11");
    play_a_turn(&desktop, headless());

    desktop.run("xdotool key alt+F4");
    let exit = eventually("the exit", || game.0.try_wait().unwrap());
    assert!(exit.success());
    assert!(sandbox.path("data/felt320.db").exists());
}

/// A Wayland compositor that fills an X screen.
struct Compositor {
    process: Killed,
    desktop: Desktop,
    sockets: tempfile::TempDir,
    sandbox: Sandbox,
}

impl Compositor {
    /// It has the data-control protocol, and is set to scale 2.
    fn sway() -> Self {
        Self::start(
            "sway --config config",
            "xwayland disable\noutput * scale 2 mode 1280x800\nfor_window [title=.] floating enable\n",
        )
    }

    /// Like GNOME's, it has no data-control protocol.
    fn weston() -> Self {
        Self::start(
            "weston --backend=x11-backend.so --use-pixman --no-config --width=1280 --height=800 --socket=wayland-1",
            "",
        )
    }

    fn start(line: &str, config: &str) -> Self {
        const NOBODY: u32 = 65534;
        let desktop = Desktop::new();
        let sockets = tempfile::tempdir().unwrap();
        std::fs::write(sockets.path().join("config"), config).unwrap();
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(&sockets)
            .env("XDG_RUNTIME_DIR", sockets.path())
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("WLR_BACKENDS", "x11")
            .env("WLR_RENDERER", "pixman")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("SWAYSOCK")
            .stderr(Stdio::null());
        // sway is not to be run as root.
        if sockets.path().metadata().unwrap().uid() == 0 {
            chown(&sockets, Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        let process = desktop.start(&mut command);
        eventually("the compositor", || {
            sockets.path().join("wayland-1").exists().then_some(())
        });
        pause();
        Self {
            process,
            desktop,
            sockets,
            sandbox: Sandbox::new(),
        }
    }

    fn client(&self, mut command: Command) -> Command {
        command.env("WAYLAND_DISPLAY", self.sockets.path().join("wayland-1"));
        command
    }

    /// Starts the program, and waits for its window. Its complaints go to the file `errors`.
    fn open(&self, args: &str) -> Killed {
        let errors = std::fs::File::create(self.sandbox.path("errors")).unwrap();
        let mut command = self.client(self.sandbox.window_command(args));
        // The middle of the screen is bare until a window opens, wherever the compositor puts it.
        let middle = || self.desktop.screenshot("root").unwrap().get((640, 400));
        self.desktop.run("xdotool mousemove 1279 799");
        pause();
        let bare = middle();
        let game = Killed(command.stderr(errors).spawn().unwrap());
        eventually("the window", || (middle() != bare).then_some(()));
        pause();
        game
    }

    fn press(&self, key: &str) {
        pause();
        self.desktop.run(&format!("xdotool key {key}"));
    }

    fn clipboard(&self) -> String {
        let mut paste = self.client(self.sandbox.tool("wl-paste"));
        String::from_utf8(paste.output().unwrap().stdout).unwrap()
    }

    /// Starts another program that holds `text` on the clipboard.
    fn copy(&self, text: &str) -> Killed {
        let mut copy = self.client(self.sandbox.tool("wl-copy"));
        let owner = Killed(copy.args(["--foreground", "--", text]).spawn().unwrap());
        pause();
        eventually("the other program's copy", || {
            (self.clipboard().trim() == text).then_some(())
        });
        owner
    }

    fn starter_code(&self, name: &str) -> String {
        let list = self.sandbox.ok(&format!("deck export {name}"));
        self.sandbox.feed("deck encode -", &list).out.trim().into()
    }

    fn errors(&self) -> String {
        std::fs::read_to_string(self.sandbox.path("errors")).unwrap()
    }

    fn plays_a_turn(&self, backend: &str) {
        let _game = self.open(&format!("{GAME} --backend {backend}"));
        self.press("F11");
        play_a_turn(&self.desktop, headless());
    }

    fn copies_and_pastes(&self, paste_key: &str) {
        let copied = self.starter_code("Firestorm");
        self.sandbox.ok(&format!("deck save Mine {copied}"));
        let _workshop = self.open("workshop");
        self.press("ctrl+c");
        pause();
        eventually("the copy", || {
            (self.clipboard().trim() == copied).then_some(())
        });

        let pasted = self.starter_code("Ironworks");
        let _owner = self.copy(&pasted);
        self.press(paste_key);
        self.press("Return");
        eventually("the pasted deck", || {
            self.sandbox.ok("deck list").contains(&pasted).then_some(())
        });
        assert_eq!(self.errors(), "");
    }
}

#[test]
#[ignore = "run by .ci/platforms"]
fn wayland_plays_a_turn() {
    Compositor::sway().plays_a_turn("software");
    Compositor::weston().plays_a_turn("software");
}

#[test]
#[ignore = "run by .ci/platforms"]
fn wayland_copies_and_pastes() {
    Compositor::sway().copies_and_pastes("ctrl+v");
    Compositor::weston().copies_and_pastes("ctrl+shift+v");
}

#[test]
#[ignore = "run by .ci/platforms"]
fn wayland_says_that_a_copy_failed_while_a_frozen_program_holds_up_a_paste() {
    let sway = Compositor::sway();
    let _workshop = sway.open("workshop");
    let owner = sway.copy("text");
    let stop = format!("kill -STOP {}", owner.0.id());
    assert!(
        Command::new("sh")
            .args(["-c", &stop])
            .status()
            .unwrap()
            .success()
    );
    sway.press("ctrl+v");
    sway.press("ctrl+c");
    eventually("the complaint", || {
        sway.errors().contains("could not copy").then_some(())
    });
}

#[test]
#[ignore = "run by .ci/platforms"]
fn wayland_at_scale_2_opens_a_window_that_fits() {
    let sway = Compositor::sway();
    let _game = sway.open(GAME);
    let user = sway.sockets.path().metadata().unwrap().uid();
    let socket = format!("sway-ipc.{user}.{}.sock", sway.process.0.id());
    let socket = sway.sockets.path().join(socket);
    let tree = sway
        .desktop
        .run(&format!("swaymsg -s {} -t get_tree", socket.display()));
    let tree: serde_json::Value = serde_json::from_slice(&tree).unwrap();
    // The first output is sway's scratchpad. The size is logical: half of three times the canvas.
    let size = &tree["nodes"][1]["nodes"][0]["floating_nodes"][0]["geometry"];
    assert_eq!([&size["width"], &size["height"]], [480, 300]);
}

/// No first-run pages, and nothing but the loopback server: it is the proxy for every other host.
const FIREFOX_PREFERENCES: &str = r#"
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("termsofuse.bypassNotification", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", PORT);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", PORT);
"#;

/// Serves the web build on a free loopback port.
fn serve_site() -> (Killed, u16) {
    let server = Command::new("python3")
        .args(["-u", "-m", "http.server", "0", "--bind", "127.0.0.1"])
        .current_dir(std::env::var("FELT320_WEB").unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut server = Killed(server.unwrap());
    let mut greeting = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap())
        .read_line(&mut greeting)
        .unwrap();
    let port = greeting.split(' ').find_map(|word| word.parse().ok());
    (server, port.unwrap())
}

#[test]
#[ignore = "run by .ci/platforms"]
fn firefox_plays_a_turn() {
    let sandbox = Sandbox::new();
    let (_server, port) = serve_site();
    let preferences = FIREFOX_PREFERENCES.replace("PORT", &port.to_string());
    std::fs::write(sandbox.path("user.js"), preferences).unwrap();
    let mut desktop = Desktop::with_window_manager();
    let mut firefox = sandbox.tool("firefox-esr");
    firefox
        .env("HOME", sandbox.path(""))
        .args(["--no-remote", "--kiosk", "--profile"])
        .arg(sandbox.path(""))
        .arg(format!("http://127.0.0.1:{port}/?seed=5"))
        .stderr(Stdio::null());
    let _firefox = desktop.start(&mut firefox);
    desktop.focus("Last.Card");
    pause();
    desktop.run("xdotool key Return");

    let store: Rc<dyn Store> = Rc::new(MemoryStore::new());
    let mut headless = Tester::new(LastCard::new(5).with_store(store));
    headless.press(Key::Enter);
    play_a_turn(&desktop, headless);
}

//! `serve` and `join` as processes: killed, behind nginx, and with a bot in another language.

use crate::{
    Sandbox,
    support::desktop::{Desktop, Killed, eventually},
    support::peer::{Peer, place_of, seated, step},
};
use felt320::Rng;
use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    process::{Command, Stdio},
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A server, and the address that it printed first.
pub fn serve(sandbox: &Sandbox, flags: &str) -> (Killed, String) {
    started(&mut sandbox.command(&format!("serve --bot-pause 0 {flags}")))
}

pub fn started(command: &mut Command) -> (Killed, String) {
    let mut server = Killed(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let mut address = String::new();
    BufReader::new(server.0.stdout.take().unwrap())
        .read_line(&mut address)
        .unwrap();
    assert!(address.starts_with("http://127.0.0.1:"), "{address}");
    (server, address.trim().into())
}

#[test]
fn after_each_kill_the_match_goes_on_from_its_last_acknowledged_move() {
    let sandbox = Sandbox::new();
    let (mut server, address) = serve(&sandbox, "--listen 127.0.0.1:0");
    let mut peers = seated(&place_of(&address), 4, 0, &["draw-to-match"]);
    let mut rng = Rng::new(1);
    for moves in 1..=5 {
        (0..moves).for_each(|_| step(&mut peers, &mut rng, |_| {}));
        drop(server);
        let address;
        (server, address) = serve(&sandbox, "--listen 127.0.0.1:0");
        for peer in &mut peers {
            let mut again = peer.again(&place_of(&address));
            again.view["view"]["state"]["events"] = peer.state()["events"].clone();
            assert_eq!(again.view["view"], peer.view["view"]);
            *peer = again;
        }
    }
}

#[test]
fn a_match_is_opened_set_up_and_played_out_in_text() {
    let sandbox = Sandbox::new();
    let (_server, address) = serve(&sandbox, "--listen 127.0.0.1:0");
    let mut command = sandbox.command(&format!("join {address} --name Ada --text"));
    let mut join = Killed(
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut keys = join.0.stdin.take().unwrap();
    writeln!(
        keys,
        "seats 11\nseats 3\ntarget 0\nrules stacking, no-bluffing\nbots easy\nsay 1\nstart"
    )
    .unwrap();
    let mut said = String::new();
    let mut playable = None;
    for line in BufReader::new(join.0.stdout.take().unwrap())
        .lines()
        .take(20_000)
    {
        let line = line.unwrap();
        said += &format!("{line}\n");
        if let Some(hand) = line.strip_prefix("Your hand. ") {
            let card = hand.split(", ").find(|card| card.contains("(playable)"));
            playable = card.map(|card| card.split(':').next().unwrap().to_owned());
        }
        let answer = match line.split_once("Your move: ") {
            Some((_, moves)) if moves.starts_with("play") => {
                format!("{} red!", playable.clone().unwrap())
            }
            Some((_, moves)) => moves.split([' ', ',', '?']).next().unwrap().into(),
            None if line.starts_with("The match is over") => "quit".into(),
            None => continue,
        };
        writeln!(keys, "{answer}").unwrap();
    }
    assert!(join.0.wait().unwrap().success());
    assert!(said.starts_with(&format!("{address}/?room=")), "{said}");
    for words in [
        "2 to 10 seats",
        "3 seats. One round, Easy bots, stacking, no bluffing.",
        "Ada says: Hello!",
        "won the match",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn what_cannot_be_served_or_joined_is_told() {
    let sandbox = Sandbox::new();
    let (_server, address) = serve(&sandbox, "--listen 127.0.0.1:0");
    sandbox.fails(
        &format!("serve --listen {}", place_of(&address)),
        1,
        "cannot listen on",
    );
    sandbox.fails("serve --listen 3200", 1, "such as 0.0.0.0:3200");
    sandbox.fails("serve --listen 127.0.0.1:0 --site .", 1, "no index.html");
    sandbox.fails("serve --prefix A", 2, "BCDF");
    sandbox.fails("join ftp://127.0.0.1", 2, "is not a link");
    sandbox.fails(
        &format!("join {address}/?room=BBBBBB --text"),
        1,
        "no such room",
    );
    sandbox.fails(&format!("join {address}/elsewhere --text"), 1, "404");
}

#[test]
#[ignore = "needs Python's websockets"]
fn the_bot_in_python_plays_a_match() {
    let sandbox = Sandbox::new();
    let (_server, address) = serve(&sandbox, "--listen 127.0.0.1:0");
    let mut ada = Peer::join(&place_of(&address), "", "Ada");
    let link = format!("{address}/?room={}", ada.code());
    let mut python = Command::new(std::env::var("FELT320_PYTHON").unwrap_or("python3".into()));
    python.args([&format!("{ROOT}/examples/python/room_bot.py"), &link]);
    let mut bot = Killed(python.stdout(Stdio::piped()).spawn().unwrap());
    ada.until("room", |room| room["members"][1]["name"] == "Python");
    ada.plan(3, serde_json::json!({"rules": ["jump-in"]}));
    ada.ask("start");
    ada.next("view");
    ada.play_out();
    assert!(bot.0.wait().unwrap().success());
    let said = std::io::read_to_string(bot.0.stdout.take().unwrap()).unwrap();
    assert_eq!(
        said.trim(),
        format!("Winners: {}", ada.room["match"]["winners"])
    );
}

#[test]
#[ignore = "needs nginx and openssl"]
fn the_manuals_nginx_ends_tls_and_routes_each_room_to_its_server() {
    let sandbox = Sandbox::new();
    let servers = ["B", "C"].map(|letter| {
        serve(
            &sandbox,
            &format!("--listen 127.0.0.1:0 --behind-proxy --prefix {letter}"),
        )
    });
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE";
    assert!(
        sandbox
            .tool("openssl")
            .args(request.split_whitespace())
            .output()
            .unwrap()
            .status
            .success()
    );
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/friends.md")).unwrap();
    let sites = manual
        .split("```nginx")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let sites = sites
        .replace("10.0.0.1:3200", &place_of(&servers[0].1))
        .replace("10.0.0.2:3200", &place_of(&servers[1].1))
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("/etc/ssl/cards/", "");
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path temp;"));
    let whole = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {} {sites} }}",
        folders.concat()
    );
    std::fs::write(sandbox.path("nginx.conf"), whole).unwrap();
    let mut nginx = sandbox.tool("nginx");
    nginx
        .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
        .arg(sandbox.path(""));
    let _nginx = Killed(nginx.spawn().unwrap());
    eventually("nginx", || TcpStream::connect(("127.0.0.1", port)).ok());

    let join = |link: &str, name: &str| {
        let mut command = sandbox.command(&format!("join {link} --name {name} --text"));
        let output = command
            .env("SSL_CERT_FILE", sandbox.path("cert.pem"))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    };
    let front = format!("https://localhost:{port}");
    let mut links = [(); 2].map(|()| join(&front, "Ada").lines().next().unwrap().to_owned());
    links.sort();
    for (link, letter) in links.iter().zip(['B', 'C']) {
        assert!(
            link.starts_with(&format!("{front}/?room={letter}")),
            "{link}"
        );
        for name in ["Bo", "Cy"] {
            assert!(join(&link.to_lowercase(), name).contains("In the room: Ada"));
        }
    }
    sandbox.fails(&format!("join {front} --text"), 1, "certificate");
}

#[test]
#[ignore = "needs Xvfb, Chromium, Node and the web build"]
fn two_browsers_a_window_and_a_terminal_finish_a_match_through_a_reload_and_a_restart() {
    let sandbox = Sandbox::new();
    let mut node = sandbox.tool("node");
    node.arg(format!("{ROOT}/.ci/friends.mjs"));
    node.args([
        &std::env::var("FELT320_WEB").unwrap(),
        env!("CARGO_BIN_EXE_felt320"),
    ]);
    let desktop = Desktop::new();
    assert!(desktop.start(&mut node).0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Chromium, Node and the web build"]
fn a_hidden_tab_connects_again_and_a_link_may_end_in_a_full_stop() {
    let sandbox = Sandbox::new();
    let mut node = sandbox.tool("node");
    node.arg(format!("{ROOT}/.ci/hidden.mjs"));
    node.args([
        &std::env::var("FELT320_WEB").unwrap(),
        env!("CARGO_BIN_EXE_felt320"),
    ]);
    assert!(node.status().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_server_with_no_files_left_says_so() {
    let sandbox = Sandbox::new();
    let script = "ulimit -n 40; exec \"$0\" serve --listen 127.0.0.1:0 --data-dir data 2>said";
    let (_server, address) =
        started(
            sandbox
                .tool("sh")
                .args(["-c", script, env!("CARGO_BIN_EXE_felt320")]),
        );
    let _crowd: Vec<_> = (0..60)
        .map(|_| TcpStream::connect(place_of(&address)))
        .collect();
    eventually("the warning", || {
        let said = std::fs::read_to_string(sandbox.path("said")).ok()?;
        said.contains("players cannot connect").then_some(())
    });
}

//! What the server keeps out.

use crate::{
    support::desktop::eventually,
    support::peer::{Host, Peer, mover, seated, step},
};
use felt320::{
    Rng,
    games::uno::{self, Round},
    rules::{Bot, View},
};
use serde_json::json;
use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};
use tokio_tungstenite::tungstenite::Message;

/// The whole answer to a request for `path`, as it is written.
pub fn get(at: &str, path: &str) -> String {
    get_with(at, path, "")
}

fn get_with(at: &str, path: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(at).unwrap();
    write!(
        stream,
        "GET {path} HTTP/1.1\r\nHost: {at}\r\n{headers}Connection: close\r\n\r\n"
    )
    .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn only_the_sites_own_files_are_served() {
    let outside = tempfile::tempdir().unwrap();
    let site = outside.path().join("site");
    std::fs::create_dir_all(site.join("my art")).unwrap();
    for (name, text) in [
        ("index.html", "page"),
        ("my art/a.wasm", "game"),
        (".env", "secret"),
        ("../key", "secret"),
    ] {
        std::fs::write(site.join(name), text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(outside.path(), site.join("link")).unwrap();
    let host = Host::with(|options| options.site = Some(site));
    assert!(get(&host.at(), "/?room=ABC").ends_with("page"));
    assert!(get(&host.at(), "/my%20art/a.wasm").contains("application/wasm"));
    let page = get(&host.at(), "/");
    let tag = page.lines().find_map(|line| line.strip_prefix("etag: "));
    let if_changed = format!("If-None-Match: {}\r\n", tag.unwrap());
    assert!(get_with(&host.at(), "/", &if_changed).starts_with("HTTP/1.1 304"));
    assert!(get_with(&host.at(), "/my%20art/a.wasm", &if_changed).ends_with("game"));
    let absolute = format!("/{}/key", outside.path().display());
    for path in [
        "/../key",
        "/%2e%2e/key",
        "/..%2fkey",
        "/..%5ckey",
        "/link/key",
        "/.env",
        &absolute,
    ] {
        assert!(get(&host.at(), path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(get(&Host::new().at(), "/").contains("--site"));
}

#[test]
fn only_its_own_page_and_those_that_it_was_told_of_get_in() {
    let host = Host::with(|options| {
        options.allow_origin = vec!["https://games.example:443/last-card/".parse().unwrap()]
    });
    let (at, own) = (host.at(), format!("http://{}", host.at()));
    for (origin, name, gets_in) in [
        (own.as_str(), at.as_str(), true),
        ("https://games.example", &at, true),
        ("http://games.example", &at, false),
        ("https://games.example.other.example", &at, false),
        ("http://127.0.0.1:1", &at, false),
        ("http://127.0.0.1", "127.0.0.1:80", true),
        ("null", &at, false),
        ("http://rebound.example", "rebound.example", false),
    ] {
        let dialled = Peer::dial(&at, "", &[("origin", origin), ("host", name)]);
        assert_eq!(dialled.is_ok(), gets_in, "{origin}");
    }
}

#[test]
fn a_wrong_hello_is_told_why_and_a_name_stays_text() {
    let host = Host::new();
    for (fields, code) in [
        (json!({"version": 2}), "version"),
        (json!({"game": "hearts"}), "version"),
        (json!({"name": "thirteen long"}), "bad_name"),
        (json!({"portrait": 10}), "bad_name"),
        (json!({"name": 5}), "malformed"),
    ] {
        assert_eq!(
            Peer::knock(&host.at(), "", fields).next("closed")["code"],
            code
        );
    }
    let peer = Peer::join(&host.at(), "", "\u{1b}[2J\u{202e}<b>';--");
    assert_eq!(
        peer.room["members"][0]["name"],
        "\u{fffd}[2J\u{fffd}<b>';--"
    );
    assert!(get(&host.at(), "/health").contains(r#""rooms":1"#));
}

#[test]
fn rooms_connections_and_members_have_limits() {
    let host = Host::with(|options| {
        options.max_rooms = 1;
        options.max_connections = 33;
    });
    let owner = Peer::join(&host.at(), "", "Ada");
    let _rest: Vec<Peer> = (1..30)
        .map(|_| Peer::join(&host.at(), owner.code(), ""))
        .collect();
    let refusal =
        |room: &str| Peer::knock(&host.at(), room, json!({})).next("closed")["message"].clone();
    assert_eq!(refusal(""), "The server is full: it holds 1 rooms");
    assert_eq!(refusal(owner.code()), "The room is full: it holds 30");
    let _silent = [(); 3].map(|()| Peer::dial(&host.at(), "", &[]));
    eventually("the limit", || {
        (refusal("") == "The server is full: it takes 33 connections").then_some(())
    });
}

#[test]
fn behind_a_proxy_or_a_tunnel_each_address_has_its_own_limits_and_members_outlast_a_guesser() {
    for is_proxy in [true, false] {
        limits_go_by_address(Host::with(|options| {
            options.behind_proxy = is_proxy;
            options.public_url = (!is_proxy).then(|| "https://tunnel.example".parse().unwrap());
            options.max_per_address = 2;
        }));
    }
}

#[test]
fn behind_a_tunnel_that_names_nobody_a_guesser_locks_nobody_out() {
    let host = Host::new();
    let ada = Peer::join(&host.at(), "", "Ada");
    for _ in 0..100 {
        let mut guess = Peer::knock(&host.at(), "BBBBBB", json!({}));
        assert_eq!(guess.next("closed")["code"], "no_room");
    }
    Peer::join(&host.at(), ada.code(), "Bo");
}

fn limits_go_by_address(host: Host) {
    let from = |address: &str, room: &str, fields| {
        let forwarded = format!("192.0.2.99, {address}");
        Peer::dial(&host.at(), room, &[("x-forwarded-for", &forwarded)])
            .unwrap()
            .greet(fields)
    };
    let mut ada = from("192.0.2.1", "", json!({}));
    ada.next("room");
    for _ in 0..60 {
        assert_eq!(
            from("192.0.2.1", "BBBBBB", json!({})).next("closed")["code"],
            "no_room"
        );
    }
    for (room, fields) in [
        (ada.code(), json!({})),
        (ada.code(), json!({"secret": "x"})),
        ("BBBBBB", json!({})),
    ] {
        assert_eq!(
            from("192.0.2.1", room, fields).next("closed")["code"],
            "too_many_tries"
        );
    }
    from(
        "192.0.2.1",
        ada.code(),
        json!({"secret": ada.welcome["secret"]}),
    )
    .next("welcome");

    let mut household =
        ["2001:db8::1", "2001:db8::2"].map(|address| from(address, ada.code(), json!({})));
    household
        .iter_mut()
        .for_each(|peer| _ = peer.next("welcome"));
    assert_eq!(
        from("2001:db8::3", ada.code(), json!({})).next("closed")["code"],
        "address_full"
    );
}

#[test]
fn no_malformed_message_harms_the_server_or_the_match() {
    let host = Host::new();
    let mut peers = seated(&host.at(), 2, 0, &[]);
    let before = peers[0].view["view"].clone();
    let valid = [
        peers[0].action("no such").to_string(),
        json!({"type": "plan", "plan": peers[0].room["plan"]}).to_string(),
        json!({"type": "remove", "member": 99_999}).to_string(),
        json!({"type": "react", "reaction": 99_999}).to_string(),
    ];
    let pieces = [
        "\"",
        "{",
        "[",
        "-",
        "1e999",
        "18446744073709551616",
        "null",
        "\\ud800",
        "\0",
        "é",
        ",",
    ];
    let mut rng = Rng::new(1);
    for _ in 0..10 {
        for _ in 0..50 {
            let mut text = rng.pick(&valid).unwrap().clone();
            let at = rng.below(text.len());
            text.replace_range(
                at..(at + rng.below(3)).min(text.len()),
                rng.pick(&pieces).unwrap(),
            );
            peers[0].socket.send(Message::text(text)).unwrap();
            peers[0].next("refused");
        }
        peers[0] = peers[0].again(&host.at());
    }
    for (message, code) in [
        (Message::binary(vec![0xff; 9]), "malformed"),
        (Message::text("[".repeat(4000)), "malformed"),
        (Message::text(" ".repeat(4097)), "too_large"),
    ] {
        peers[0].socket.send(message).unwrap();
        assert_eq!(peers[0].next("refused")["code"], code);
    }
    let _ = peers[0].socket.send(Message::text(" ".repeat(1 << 20)));
    peers[0] = peers[0].again(&host.at());
    let _ = peers[0].socket.get_mut().write_all(&[0xff; 64]);
    peers[0] = peers[0].again(&host.at());
    (0..2000).for_each(|_| peers[0].ask("back"));
    assert_eq!(peers[0].next("closed")["code"], "too_fast");
    peers[0] = peers[0].again(&host.at());

    assert_eq!(peers[0].view["view"], before);
    step(&mut peers, &mut rng, |_| {});
    assert_eq!(peers[1].progress()["moves"], 1);
}

#[test]
fn a_client_that_never_reads_is_let_go_and_holds_up_nobody() {
    let host = Host::new();
    let mut ada = Peer::join(&host.at(), "", "Ada");
    let _deaf = Peer::join(&host.at(), ada.code(), "Deaf");
    ada.until("room", |room| room["members"][1]["presence"] == "here");
    // Each deal sends both some kilobytes, which in the end fill any socket.
    let is_let_go = (0..20_000).any(|_| {
        ada.ask("start");
        ada.next("view");
        ada.ask("stop");
        ada.until("room", |room| room["match"].is_null());
        // Its own allowance is renewed with its connection.
        let mut again = Peer::knock(
            &host.at(),
            ada.code(),
            json!({"secret": ada.welcome["secret"]}),
        );
        again.next("room");
        ada = again;
        ada.room["members"][1]["presence"] != "here"
    });
    assert!(is_let_go);
}

struct Ponderer;

impl Bot<Round> for Ponderer {
    fn think(&mut self, _view: &View<Round>) -> Option<uno::Action> {
        std::thread::sleep(Duration::from_secs(3));
        Some(uno::Action::Draw)
    }
}

#[test]
fn a_thinking_bot_holds_up_neither_its_room_nor_another() {
    let rulebook = uno::game().rulebook().with_bots(
        |_, _| Some(Box::new(Ponderer)),
        vec![("normal".into(), "Slow".into())],
    );
    let host = Host::of(rulebook, |_| {});
    let mut others = seated(&host.at(), 2, 0, &[]);
    let mut peers = seated(&host.at(), 2, 0, &[]);
    peers.remove(mover(&peers)).ask("leave");
    let stayer = &mut peers[0];
    stayer.until("room", |room| {
        room["members"].as_array().unwrap().len() == 1
    });
    step(&mut others, &mut Rng::new(1), |_| {});
    stayer.send(json!({"type": "react", "reaction": 0}));
    stayer.next("reaction");
    assert_eq!(stayer.progress()["moves"], 0);
    assert_eq!(stayer.next("view")["view"]["progress"]["moves"], 1);
}

/// How many hogs are in their second slice of thought, which lasts until this is set to 0.
static HOGS: AtomicUsize = AtomicUsize::new(0);
static HURRIED: AtomicUsize = AtomicUsize::new(0);

/// A bot that searches for ever, and has a move only if it is hurried.
struct Searcher {
    is_hog: bool,
    slices: usize,
}

impl Bot<Round> for Searcher {
    fn think(&mut self, _view: &View<Round>) -> Option<uno::Action> {
        self.slices += 1;
        if self.is_hog && self.slices == 2 {
            HOGS.fetch_add(1, Ordering::SeqCst);
            eventually("the end", || {
                (HOGS.load(Ordering::SeqCst) == 0).then_some(())
            });
        }
        None
    }

    fn best_so_far(&mut self, view: &View<Round>) -> Option<uno::Action> {
        HURRIED.fetch_add(usize::from(!self.is_hog), Ordering::SeqCst);
        view.legal().pop()
    }
}

#[test]
fn with_every_core_taken_by_searching_bots_a_simple_bot_moves_and_a_searching_one_is_hurried() {
    let levels = ["normal", "hog", "searcher"].map(|name| (name.into(), name.into()));
    let maker = |name: &str, seed| {
        let is_hog = name == "hog";
        uno::bot_named(name, seed).or(Some(Box::new(Searcher { is_hog, slices: 0 })))
    };
    let host = Host::of(
        uno::game().rulebook().with_bots(maker, levels.into()),
        |_| {},
    );
    // Ada watches two bots, so one of them is to move.
    let room_of = |bot: &str| {
        let mut owner = Peer::join(&host.at(), "", "Owner");
        let plan = json!({"seats": 2, "bot": bot, "target": 0, "options": {}});
        owner.send(json!({"type": "plan", "plan": plan}));
        owner.ask("start");
        owner.next("view");
        let ada = Peer::join(&host.at(), owner.code(), "Ada");
        owner.ask("leave");
        ada
    };
    let cores = std::thread::available_parallelism().unwrap().get();
    let _hogs: Vec<Peer> = (0..cores).map(|_| room_of("hog")).collect();
    eventually("the hogs", || {
        (HOGS.load(Ordering::SeqCst) == cores).then_some(())
    });
    for bot in ["normal", "searcher"] {
        room_of(bot).until("view", |view| view["view"]["progress"]["moves"] == 3);
    }
    assert!(HURRIED.load(Ordering::SeqCst) >= 3);
    assert_eq!(HOGS.swap(0, Ordering::SeqCst), cores);
}

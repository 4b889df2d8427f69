//! The file of rooms: old versions, damage, a full disk, and the ways that a server stops and starts.

use crate::{
    Sandbox, fixture,
    net::commands::{serve, started},
    net::guards::get,
    support::desktop::{Killed, eventually},
    support::peer::{Peer, options, place_of, seated, step},
};
use felt320::{Rng, games::uno, net::Server};
use serde_json::{Value, json};
use std::{fs, path::Path, process::Command};

const FILE: &str = "last-card-rooms.db";

fn try_start(folder: &Path, prefix: Option<char>) -> Result<(Server, String), String> {
    let options = options(|options| {
        options.expire = u32::MAX;
        options.prefix = prefix;
    });
    let server = Server::start(uno::game().rulebook(), &options, folder)
        .map_err(|error| error.to_string())?;
    let at = place_of(&server.address().to_string());
    Ok((server, at))
}

fn start(folder: &Path) -> (Server, String) {
    try_start(folder, None).unwrap()
}

#[test]
fn each_version_of_the_file_opens_with_its_wal_and_its_match_goes_on() {
    for name in ["v1-rooms", "v1-killed-rooms", "v2-rooms"] {
        let folder = tempfile::tempdir().unwrap();
        for ending in ["", "-wal"] {
            let from = fixture(&format!("{name}.db{ending}"));
            if from.exists() {
                fs::copy(from, folder.path().join(format!("{FILE}{ending}"))).unwrap();
            }
        }
        let expected = fs::read(fixture(&format!("{name}.json"))).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let (server, at) = start(folder.path());
        let hello = json!({"secret": expected["secret"]});
        let mut peer = Peer::knock(&at, expected["room"].as_str().unwrap(), hello);
        assert_eq!(peer.next("view")["view"], expected["view"], "{name}");
        if name == "v1-rooms" {
            continue;
        }
        peer.play_out();
        let totals = peer.progress()["totals"].clone();
        peer.ask("ready");
        peer.until("view", |view| view["fresh"] == true);
        drop(server);
        let (_server, at) = start(folder.path());
        let peer = peer.again(&at);
        assert_eq!(
            (&peer.progress()["round"], &peer.progress()["totals"]),
            (&json!(2), &totals)
        );
    }
}

#[test]
fn a_file_that_is_in_use_or_is_not_ours_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(FILE);
    let refusal = || try_start(folder.path(), None).err().unwrap();
    drop(start(folder.path()));
    let reader = rusqlite::Connection::open(&file).unwrap();
    reader.execute_batch("BEGIN; SELECT * FROM rooms").unwrap();
    assert!(refusal().contains("another program has it open"));
    drop(reader);
    let foreign = fs::read(fixture("v1.db")).unwrap();
    for (bytes, words) in [
        (foreign, "another program's"),
        (vec![7; 999], "not a database"),
    ] {
        fs::write(&file, &bytes).unwrap();
        assert!(refusal().contains(words));
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn whichever_room_is_spoilt_its_players_are_told_and_the_others_play_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(FILE);
    let (server, at) = start(folder.path());
    let mut rng = Rng::new(1);
    let mut rooms: Vec<Vec<Peer>> = (0..3).map(|_| seated(&at, 2, 0, &[])).collect();
    for peers in &mut rooms {
        (0..3).for_each(|_| step(peers, &mut rng, |_| {}));
    }
    drop(server);
    let sound = fs::read(&file).unwrap();
    let ways = [
        "UPDATE rooms SET room = CAST(x'ff' || substr(room, 2) AS TEXT) WHERE code = ?",
        "UPDATE rooms SET room = CAST(substr(room, 1, 99) AS BLOB), used = 'x' WHERE code = ?",
        "UPDATE rooms SET room = replace(room, '\"seats\":2', '\"seats\":0') WHERE code = ?",
        "UPDATE moves SET move = CAST(x'ff' AS TEXT) WHERE number = 1 AND code = ?",
        "UPDATE moves SET number = 7 WHERE number = 2 AND code = ?",
    ];
    for (way, victim) in ways
        .iter()
        .flat_map(|way| (0..3).map(move |victim| (way, victim)))
    {
        fs::write(&file, &sound).unwrap();
        let bad = &rooms[victim][0];
        let changed = rusqlite::Connection::open(&file)
            .unwrap()
            .execute(way, [bad.code()]);
        assert_eq!(changed, Ok(1));
        let (_server, at) = start(folder.path());
        let knock = || Peer::knock(&at, bad.code(), json!({"secret": bad.welcome["secret"]}));
        let mut knocks = Vec::new();
        for peers in rooms.iter().filter(|peers| peers[0].code() != bad.code()) {
            knocks.extend([knock(), knock()]);
            let mut again: Vec<Peer> = peers.iter().map(|peer| peer.again(&at)).collect();
            step(&mut again, &mut rng, |_| {});
            assert_eq!(again[0].progress()["moves"], 4);
        }
        for mut knock in knocks {
            let closed = knock.next("closed");
            assert_eq!(
                (&closed["code"], &closed["retry"]),
                (&json!("damaged"), &json!(false))
            );
            assert!(closed["message"].as_str().unwrap().contains(bad.code()));
        }
        assert!(
            get(&at, "/health")
                .contains(r#""status":"ok","game":"last-card","version":1,"rooms":3"#)
        );
    }
}

#[test]
fn whichever_byte_of_a_rooms_row_is_spoilt_the_server_starts_and_the_others_open() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(FILE);
    let (server, at) = start(folder.path());
    let mut bad = Peer::join(&at, "", "Bad");
    let first_code = bad.code().to_owned();
    Peer::join(&at, &first_code, "Rude");
    bad.send(json!({"type": "remove", "member": 2}));
    bad.next("welcome");
    let good = [(); 2].map(|()| seated(&at, 2, 0, &[]).remove(0));
    drop(server);
    rusqlite::Connection::open(&file)
        .unwrap()
        .execute_batch("VACUUM")
        .unwrap();
    let sound = fs::read(&file).unwrap();
    let row = sound
        .windows(6)
        .position(|bytes| bytes == first_code.as_bytes())
        .unwrap();
    // The row's header, its code, its time and the start of its JSON.
    for at_byte in row - 8..row + 14 {
        let mut spoilt = sound.clone();
        spoilt[at_byte] = 0xff;
        fs::write(&file, spoilt).unwrap();
        let (_server, at) = start(folder.path());
        if at_byte >= row + 10 || at_byte == row - 1 {
            let mut knock = Peer::knock(&at, bad.code(), json!({"secret": bad.welcome["secret"]}));
            assert_eq!(knock.next("closed")["code"], "damaged");
        }
        for peer in &good {
            assert_eq!(peer.again(&at).progress(), peer.progress());
        }
    }
}

#[test]
fn a_change_of_prefix_loses_no_room_and_two_servers_in_a_folder_keep_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let (server, at) = start(folder.path());
    let mut peers = seated(&at, 2, 1, &[]);
    step(&mut peers, &mut Rng::new(1), |_| {});
    peers[0].send(json!({"type": "remove", "member": 3}));
    peers[0].next("welcome");
    drop(server);
    for prefix in [Some('B'), Some('C'), None] {
        let bystander = try_start(folder.path(), Some('D')).unwrap();
        let (_server, at) = try_start(folder.path(), prefix).unwrap();
        for peer in &peers[..2] {
            assert_eq!(peer.again(&at).progress(), peer.progress());
        }
        assert!(get(&at, "/health").contains(r#""rooms":1"#));
        assert!(get(&bystander.1, "/health").contains(r#""rooms":0"#));
    }
}

#[cfg(unix)]
fn signal(server: &Killed, name: &str) {
    let status = Command::new("kill")
        .args([name, &server.0.id().to_string()])
        .status();
    assert!(status.unwrap().success());
}

#[test]
#[cfg(unix)]
fn after_ctrl_c_or_sigterm_the_file_alone_has_every_move() {
    for name in ["-INT", "-TERM"] {
        let sandbox = Sandbox::new();
        let (mut server, address) = serve(&sandbox, "--listen 127.0.0.1:0");
        let mut peers = seated(&place_of(&address), 2, 0, &[]);
        step(&mut peers, &mut Rng::new(1), |_| {});
        signal(&server, name);
        assert!(server.0.wait().unwrap().success());
        let copy = tempfile::tempdir().unwrap();
        fs::copy(sandbox.path("data").join(FILE), copy.path().join(FILE)).unwrap();
        let (_server, at) = start(copy.path());
        assert_eq!(peers[0].again(&at).progress(), peers[0].progress());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_a_failed_room_does_not_count_and_health_says_so_until_there_is_room() {
    let sandbox = Sandbox::new();
    // What it says goes through `cat`, which has no limit on files.
    let script = "trap '' XFSZ; mkfifo pipe; cat pipe >said & exec \"$0\" serve --listen 127.0.0.1:0 --max-rooms 2 --data-dir data 2>pipe";
    let (server, address) =
        started(
            sandbox
                .tool("sh")
                .args(["-c", script, env!("CARGO_BIN_EXE_felt320")]),
        );
    let at = place_of(&address);
    // A limit of 0 on the size of files makes every write fail as a full disk would.
    let limit_files = |bytes: &str| {
        let arguments = [
            format!("--pid={}", server.0.id()),
            format!("--fsize={bytes}:"),
        ];
        assert!(
            Command::new("prlimit")
                .args(arguments)
                .status()
                .unwrap()
                .success()
        );
    };
    let _ada = Peer::join(&at, "", "Ada");
    limit_files("0");
    for _ in 0..4 {
        assert_eq!(
            Peer::knock(&at, "", json!({})).next("closed")["code"],
            "storage"
        );
        eventually("the count", || {
            get(&at, "/health").contains(r#""rooms":1"#).then_some(())
        });
    }
    let health = get(&at, "/health");
    assert!(
        health.starts_with("HTTP/1.1 503") && health.contains("not saving"),
        "{health}"
    );
    limit_files("unlimited");
    assert!(get(&at, "/health").starts_with("HTTP/1.1 200"));
    Peer::join(&at, "", "Bo");
    limit_files("0");
    signal(&server, "-TERM");
    eventually("a word about the log", || {
        let said = fs::read_to_string(sandbox.path("said")).ok()?;
        said.contains("move or copy the two together").then_some(())
    });
}

#[test]
fn a_site_that_would_serve_hands_and_secrets_is_refused() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("web")).unwrap();
    fs::write(sandbox.path("web/index.html"), "page").unwrap();
    let serve = "serve --listen 127.0.0.1:0 --site web";
    for folder in ["web", "web/new/data", "./web/../web/data"] {
        sandbox.fails(&format!("{serve} --data-dir {folder}"), 1, "is inside it");
    }
    fs::write(sandbox.path("web/hearts-rooms.db-wal"), "").unwrap();
    sandbox.fails(serve, 1, "hearts-rooms.db-wal holds players' hands");
}

//! Rooms and their matches, through the protocol.

use crate::support::peer::{Host, Peer, mover, seated, step};
use felt320::Rng;
use serde_json::{Value, json};
use std::{
    collections::HashSet,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

fn names(room: &Value) -> Vec<&str> {
    let members = room["members"].as_array().unwrap().iter();
    members
        .map(|member| member["name"].as_str().unwrap())
        .collect()
}

#[test]
fn the_owner_alone_sets_up_removes_and_starts_and_passes_the_room_on() {
    let host = Host::new();
    let mut ada = Peer::join(&host.at(), "", "Ada");
    let mut twin = Peer::join(&host.at(), &ada.code().to_lowercase(), "ada");
    let mut third = Peer::join(&host.at(), ada.code(), "You");
    assert_eq!(names(&third.room), ["Ada", "ada 2", "You 2"]);
    let plan = json!({"type": "plan", "plan": ada.room["plan"]});
    for request in [
        json!({"type": "start"}),
        json!({"type": "stop"}),
        json!({"type": "remove", "member": 1}),
        plan,
    ] {
        assert_eq!(twin.refusal_of(request), "not_owner");
    }
    ada.plan(11, json!({}));
    assert_eq!(
        ada.next("refused")["message"],
        "This game has 2 to 10 seats"
    );
    ada.plan(2, json!({"rules": ["poker"]}));
    assert_eq!(ada.next("refused")["code"], "bad_plan");

    ada.send(json!({"type": "remove", "member": third.welcome["member"]}));
    assert_eq!(third.next("closed")["code"], "removed");
    let mut back = Peer::knock(
        &host.at(),
        ada.code(),
        json!({"secret": third.welcome["secret"]}),
    );
    assert_eq!(back.next("closed")["code"], "removed");
    let mut by_the_link = Peer::knock(&host.at(), ada.code(), json!({"name": "You"}));
    assert_eq!(by_the_link.next("closed")["code"], "old_invitation");
    ada.next("welcome");
    assert_ne!(ada.code(), third.code());
    Peer::join(&host.at(), ada.code(), "Di");

    twin.send(json!({"type": "react", "reaction": 1}));
    assert_eq!(ada.next("reaction")["member"], twin.welcome["member"]);
    ada.ask("leave");
    let own = twin.welcome["member"].clone();
    twin.until("room", |room| {
        room["owner"] == own && names(room).len() == 2
    });
    twin.send(json!({"type": "remove", "member": 4}));
    twin.ask("start");
    twin.next("view");
    let players = twin.room["match"]["players"].as_array().unwrap();
    assert_eq!(
        players
            .iter()
            .filter(|player| player["member"].is_null())
            .count(),
        3
    );
}

#[test]
fn a_latecomer_watches_and_has_a_seat_in_the_rematch() {
    let host = Host::new();
    let mut ada = Peer::join(&host.at(), "", "Ada");
    ada.plan(3, json!({}));
    ada.ask("start");
    ada.next("view");
    let mut late = Peer::join(&host.at(), ada.code(), "Late");
    late.next("view");
    assert!(late.view["view"]["seat"].is_null());
    assert_eq!(late.refusal_of(ada.action("draw")), "no_seat");
    ada.play_out();
    assert!(ada.room["match"]["winners"].is_array());
    ada.ask("ready");
    late.until("view", |view| view["match"] == 2);
    assert_eq!(late.view["view"]["seat"], 1);
}

/// Every card that `value` names, such as `red-7#13`.
fn cards_in(value: &Value) -> HashSet<String> {
    let text = value.to_string();
    text.split(['"', ' '])
        .filter(|word| word.contains('#'))
        .map(String::from)
        .collect()
}

#[test]
fn nothing_that_a_seat_or_a_watcher_is_sent_tells_a_hidden_card() {
    let host = Host::new();
    let mut rng = Rng::new(1);
    let all = ["stacking", "seven-zero", "jump-in", "draw-to-match"];
    let mut deals = HashSet::new();
    for (seats, rules) in [
        (2, &all[..0]),
        (4, &all[..]),
        (10, &all[3..]),
        (3, &all[1..3]),
    ] {
        let mut peers = seated(&host.at(), seats, 1, rules);
        deals.insert(peers[0].state()["hands"][0].to_string());
        // Tokens count the places from 1, whatever lies in them.
        assert_eq!(
            peers[0].view["view"]["tokens"],
            json!(Vec::from_iter(1..=108))
        );
        let mut known = vec![HashSet::new(); peers.len()];
        let mut check = |peers: &[Peer]| {
            let hand_of = |seat: usize| cards_in(&peers[seat].state()["hands"][seat]);
            for (viewer, peer) in peers.iter().enumerate() {
                known[viewer].extend(hand_of(viewer));
                known[viewer].extend(cards_in(&peer.state()["discards"]));
                for event in peer.state()["events"].as_array().unwrap() {
                    let is_own_draw = event["event"] == "drew" && event["seat"] == viewer;
                    let is_shown = event["event"] == "shown" && event["to"] == viewer;
                    if is_own_draw || is_shown || event["event"] == "returned" {
                        known[viewer].extend(cards_in(event));
                    }
                }
                let mut message = peer.view.clone();
                let unseen = message["view"]["unseen"][0].take();
                let ids = unseen.as_array().unwrap().iter();
                assert!(
                    ids.map(|card| card
                        .as_str()
                        .unwrap()
                        .split('#')
                        .nth(1)
                        .unwrap()
                        .parse::<u16>()
                        .unwrap())
                        .is_sorted()
                );
                if peer.progress()["outcome"].is_null() {
                    let told: Vec<_> = cards_in(&message)
                        .difference(&known[viewer])
                        .cloned()
                        .collect();
                    assert!(
                        told.is_empty(),
                        "{viewer} was told of {told:?} in {message}"
                    );
                }
                if peer.state()["events"].to_string().contains("reshuffled") {
                    let state = peer.state();
                    let pile = state["pile"].as_array().unwrap();
                    let end = 108 - state["discards"].as_array().unwrap().len();
                    let tokens =
                        &message["view"]["tokens"].as_array().unwrap()[end - pile.len()..end];
                    assert!(
                        pile.iter().all(Value::is_null)
                            && tokens.iter().map(Value::as_u64).is_sorted()
                    );
                }
            }
        };
        check(&peers);
        for _ in 0..400 {
            if peers[0].progress()["outcome"].is_null() {
                step(&mut peers, &mut rng, &mut check);
            }
        }
    }
    assert_eq!(deals.len(), 4);
}

#[test]
fn in_hearts_all_pass_at_once_and_nobody_is_told_what() {
    let host = Host::of(crate::hearts::game().rulebook(), |_| {});
    let mut ada = Peer::join(&host.at(), "", "Ada");
    let mut bo = Peer::join(&host.at(), ada.code(), "Bo");
    ada.ask("start");
    ada.next("view");
    bo.next("view");
    let (adas, bos) = (ada.legal().remove(0), bo.action(&bo.legal()[0]));
    ada.act(&adas);
    let told = bo.until("view", |view| view["moved"]["seat"] == 0);
    assert_eq!(told["moved"]["action"], "pass a card");
    assert_eq!(bo.state()["passed"][0][0]["pack"], 255);
    // Bo chose before Ada passed, and is still in time.
    bo.send(bos);
    bo.until("view", |view| view["moved"]["seat"] == 1);
    let other = thread::spawn(move || bo.play_out());
    ada.until("view", |view| view["moved"]["seat"] == 0);
    ada.play_out();
    other.join().unwrap();
    let total: i64 = ada.progress()["totals"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(Value::as_i64)
        .sum();
    assert!([26, 78].contains(&total));
}

#[test]
fn nobody_acts_for_another_seat_or_twice_or_in_a_later_turn() {
    let host = Host::new();
    let mut peers = seated(&host.at(), 2, 0, &[]);
    let first = mover(&peers);
    let mut stale = peers[first].action(peers[first].legal().last().unwrap());
    stale["seat"] = first.into();
    stale["member"] = peers[first].welcome["member"].clone();
    assert_eq!(peers[1 - first].refusal_of(stale.clone()), "illegal");
    peers[first].send(stale.clone());
    assert_eq!(peers[first].refusal_of(stale.clone()), "late");
    peers[1 - first].next("view");
    assert_eq!(peers[first].progress()["moves"], 1);
    let mut rng = Rng::new(1);
    for moves in 2..6 {
        step(&mut peers, &mut rng, |_| {});
        assert_eq!(peers[first].refusal_of(stale.clone()), "late");
        assert_eq!(peers[first].progress()["moves"], moves);
    }
}

#[test]
fn a_spare_secret_takes_the_seat_from_a_frozen_line_and_not_from_a_live_one() {
    let host = Host::new();
    let mut peers = seated(&host.at(), 2, 0, &[]);
    let (code, secret) = (
        peers[0].code().to_owned(),
        peers[1].welcome["secret"].clone(),
    );
    let mut other_tab = Peer::knock(&host.at(), &code, json!({"spares": ["wrong", secret]}));
    // A peer answers pings only while it reads.
    peers[1].until("room", |room| names(room).len() == 3);
    assert!(other_tab.next("view")["view"]["seat"].is_null());

    let spares = json!({"spares": [other_tab.welcome["secret"], secret]});
    drop(other_tab);
    let mut reopened = Peer::knock(&host.at(), &code, spares);
    assert_eq!(reopened.next("view")["view"]["seat"], 1);
    assert_eq!(peers[1].next("closed")["code"], "replaced");
}

#[test]
fn a_secret_gets_the_seat_back_and_so_does_a_spare_one_once_it_is_free() {
    let host = Host::new();
    let mut peers = seated(&host.at(), 2, 0, &[]);
    let spare = json!({"spares": ["wrong", peers[1].welcome["secret"]]});
    let again = peers[1].again(&host.at());
    assert_eq!(peers[1].next("closed")["code"], "replaced");
    assert_eq!(again.view["view"], peers[1].view["view"]);
    drop(again);
    peers[0].until("room", |room| room["members"][1]["presence"] == "lost");
    assert!(
        !peers[0]
            .room
            .to_string()
            .contains(peers[1].welcome["secret"].as_str().unwrap())
    );
    let mut reopened = Peer::knock(&host.at(), peers[0].code(), spare);
    assert_eq!(reopened.next("view")["view"]["seat"], 1);
}

#[test]
fn a_bot_plays_for_the_gone_and_the_idle_until_they_return() {
    let host = Host::with(|options| {
        options.idle = 1;
        options.grace = 0;
        options.bot_pause = 300;
    });
    let mut peers = seated(&host.at(), 2, 0, &[]);
    let gone = peers.remove(0);
    let (code, secret) = (gone.code().to_owned(), gone.welcome["secret"].clone());
    drop(gone);
    let idler = &mut peers[0];
    idler.until("room", |room| {
        room["members"][0]["presence"] == "gone" && room["owner"] == 2
    });
    idler.until("view", |view| view["moved"]["seat"] == 0);
    idler.until("view", |view| view["moved"]["seat"] == 1);
    assert_eq!(idler.room["members"][1]["presence"], "idle");
    idler.ask("back");
    idler.until("room", |room| room["members"][1]["presence"] == "here");
    let mut back = Peer::knock(&host.at(), &code, json!({ "secret": secret }));
    assert_eq!(back.next("view")["view"]["seat"], 0);
    assert_eq!(back.room["members"][0]["presence"], "here");
}

/// A way to `at` that takes `delay` in each direction, for one connection.
fn slow_way(at: &str, delay: Duration) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let own = listener.local_addr().unwrap().to_string();
    let server = TcpStream::connect(at).unwrap();
    let pipe = move |mut from: TcpStream, mut to: TcpStream| {
        to.set_nodelay(true).unwrap();
        let (sender, parts) = mpsc::channel::<(Instant, Vec<u8>)>();
        thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                let _ = sender.send((Instant::now() + delay, buffer[..length].to_vec()));
            }
        });
        thread::spawn(move || {
            for (due, bytes) in parts {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = to.write_all(&bytes);
            }
        });
    };
    thread::spawn(move || {
        let (client, _) = listener.accept().unwrap();
        pipe(client.try_clone().unwrap(), server.try_clone().unwrap());
        pipe(server, client);
    });
    own
}

#[test]
fn a_quick_catch_from_far_away_beats_a_slower_call_from_near() {
    let host = Host::new();
    let mut peers = seated(&host.at(), 2, 0, &[]);
    let mut rng = Rng::new(1);
    let goes_to_one = |peer: &Peer| {
        let legal = peer.legal();
        peer.view["race"].is_null()
            && legal.contains(&"call".into())
            && legal[0].starts_with("play")
    };
    let near = (0..5000).find_map(|_| {
        let found = peers.iter().position(goes_to_one);
        if found.is_none() {
            step(&mut peers, &mut rng, |_| {});
        }
        found
    });
    let mut near = peers.remove(near.unwrap());
    let mut far = peers[0].again(&slow_way(&host.at(), Duration::from_millis(300)));
    // Its answer to the first ping arrives before this does, so then its lag is known.
    far.send(json!({"type": "react", "reaction": 0}));
    far.next("reaction");
    far.send(json!({"type": "react", "reaction": 99}));
    far.next("refused");

    near.act(&near.legal()[0]);
    let catching = thread::spawn(move || {
        far.next("view");
        far.act("catch");
        far.next("view")
    });
    near.next("view");
    thread::sleep(Duration::from_millis(450));
    assert_eq!(near.refusal_of(near.action("call")), "late");
    assert_eq!(
        catching.join().unwrap()["view"]["state"]["events"][0]["event"],
        "caught"
    );
}

#[test]
fn rooms_expire_whether_or_not_anyone_is_connected() {
    let host = Host::with(|options| options.expire = 1);
    let mut waiting = Peer::join(&host.at(), "", "Ada");
    let left = Peer::join(&host.at(), "", "Bo").code().to_owned();
    assert_eq!(waiting.next("closed")["code"], "no_room");
    crate::support::desktop::eventually("both rooms to go", || {
        crate::net::guards::get(&host.at(), "/health")
            .contains(r#""rooms":0"#)
            .then_some(())
    });
    assert_eq!(
        Peer::knock(&host.at(), &left, json!({})).next("closed")["code"],
        "no_room"
    );
}

#[test]
fn no_name_passes_for_another_and_a_code_may_be_sloppy() {
    let host = Host::new();
    let ada = Peer::join(&host.at(), "", "Ada");
    let (start, end) = ada.code().split_at(3);
    let mut last = Peer::join(&host.at(), &format!("{start}-{end}."), "Ada\u{200b}");
    for name in [
        "\u{200b}",
        "y\u{feff}ou",
        "\u{410}da",
        "B\u{a0}\u{2003}o\u{3164}",
    ] {
        last = Peer::join(&host.at(), &format!("{start}%20{end}"), name);
    }
    assert_eq!(
        names(&last.room),
        ["Ada", "Ada 2", "Owl", "you 2", "\u{410}da 3", "B o"]
    );
}

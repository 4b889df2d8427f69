//! Playing with friends, on the screen.

use crate::{
    support::desktop::eventually,
    support::peer::{Host, Peer, options},
};
use felt320::{
    App,
    app::Request,
    games::uno::{self, LastCard},
    host::Tester,
    input::Key,
    kit::Invitation,
    net::Server,
    store::{Change, MemoryStore, Saves, Store},
};
use serde_json::json;
use std::{rc::Rc, time::Duration};

#[track_caller]
fn wait_for(screen: &mut Tester<impl App>, words: &str) {
    eventually(words, || {
        screen
            .advance(Duration::from_millis(400))
            .sees(words)
            .then_some(())
    });
    if let Ok(folder) = std::env::var("FELT320_SHOTS") {
        let name = words.replace(|c: char| !c.is_alphanumeric(), "-");
        let picture = screen.advance(Duration::from_millis(600)).snapshot();
        picture.save(format!("{folder}/room-{name}.png")).unwrap();
    }
}

fn invitation(host: &Host, code: Option<&str>, name: &str) -> Invitation {
    Invitation::new(host.server.address().with_room(code), Some(name.into()))
}

fn copied_link(screen: &mut Tester<impl App>) -> String {
    screen.take_requests();
    let mut requests = screen.click("Copy the link").take_requests().into_iter();
    let link = requests.find_map(|request| {
        if let Request::Copy(text) = request {
            Some(text)
        } else {
            None
        }
    });
    link.unwrap()
}

/// Presses what a player might on each screen in turn, until all of them show `words`.
fn play_until(screens: &mut [Tester<impl App>], keys: &[Key], words: &str) {
    for (_, &key) in (0..20_000).zip(keys.iter().cycle()) {
        let mut are_done = true;
        for screen in screens.iter_mut() {
            if !screen.advance(Duration::from_millis(200)).sees(words) {
                screen.press(key);
                are_done = false;
            }
        }
        if are_done {
            return;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("no {words}: {:?}", screens[0].names());
}

#[test]
fn friends_go_from_the_title_through_a_match_to_a_rematch() {
    let host = Host::new();
    let mut ada = Tester::new(LastCard::new(1));
    ada.click("With friends")
        .click("Your name")
        .type_text("Ada")
        .click("Owl");
    wait_for(&mut ada, "Open a room");
    ada.click("A room's code, or a link")
        .type_text(&host.at())
        .press(Key::Enter);
    wait_for(&mut ada, "Copy the link");
    let link = copied_link(&mut ada);
    let code = link.split("?room=").nth(1).unwrap();

    let mut bo = Tester::new(LastCard::new(2));
    bo.click("With friends")
        .click("Your name")
        .type_text("{gold}Bo");
    bo.click("A room's code, or a link")
        .type_text(&link)
        .click("Join");
    wait_for(&mut bo, "The owner starts");
    bo.click("Say").click("Hello!");
    wait_for(&mut ada, "Hello!");
    ada.click("Drop a bot")
        .click("Rules")
        .click("Stacking")
        .click("Match")
        .click("Done");
    wait_for(&mut bo, "One round, Normal bots, stacking");
    ada.click("Rules");
    wait_for(&mut ada, "Seven-zero");
    ada.click("Done").click("Start");
    wait_for(&mut bo, "draw pile");
    assert!(bo.sees("Ada") && !bo.sees("Hint"));

    let mut watcher =
        Tester::new(LastCard::new(3).with_invitation(invitation(&host, Some(code), "Cy")));
    wait_for(&mut watcher, "You are watching");
    bo.advance(Duration::from_secs(4))
        .click("Say")
        .click("Well played");
    wait_for(&mut ada, "draw pile");

    let mut screens = [ada, bo];
    play_until(&mut screens, &[Key::Enter, Key::Char('t')], "the match!");
    let [mut ada, mut bo] = screens;
    ada.click("Play again");
    wait_for(&mut ada, "Waiting for the others");
    bo.click("Play again");
    eventually("a seat", || {
        (!watcher
            .advance(Duration::from_millis(400))
            .sees("You are watching"))
        .then_some(())
    });
    wait_for(&mut ada, "Cy");
    ada.settle().press(Key::Escape).click("Room");
    wait_for(&mut ada, "End the match");
    assert!(ada.click("Cy").sees("Remove Cy?"));
    ada.click("Remove");
    wait_for(&mut watcher, "The owner has removed you");
    wait_for(&mut ada, "The room has a new link");
    assert_ne!(copied_link(&mut ada), link);
    ada.click("Leave").click("Leave");
    wait_for(&mut ada, "Saved matches");
}

#[test]
fn a_table_that_loses_the_server_says_so_and_gets_its_seat_back() {
    let host = Host::new();
    let store = Rc::new(MemoryStore::new());
    let open = |invitation| {
        Tester::new(
            LastCard::new(1)
                .with_store(store.clone())
                .with_invitation(invitation),
        )
    };
    let mut ada = open(invitation(&host, None, "Ada"));
    wait_for(&mut ada, "Copy the link");
    let link = copied_link(&mut ada);
    let mut bo = Peer::join(&host.at(), link.split('=').nth(1).unwrap(), "Bo");
    ada.click("Start");
    bo.next("view");
    wait_for(&mut ada, "draw pile");

    let (at, Host { server, folder }) = (host.at(), host);
    drop(server);
    wait_for(&mut ada, "The server is lost");
    let _server = Server::start(
        uno::game().rulebook(),
        &options(|options| options.listen = at.clone()),
        folder.path(),
    )
    .unwrap();
    eventually("the line", || {
        (!ada
            .advance(Duration::from_secs(1))
            .sees("The server is lost"))
        .then_some(())
    });

    let mut bo = bo.again(&at);
    drop(ada);
    bo.until("room", |room| room["members"][0]["presence"] == "lost");
    let _ada = open(Invitation::new(link.parse().unwrap(), Some("Ada".into())));
    let room = bo.until("room", |room| room["members"][0]["presence"] == "here");
    assert_eq!(room["members"].as_array().unwrap().len(), 2);
}

#[test]
fn version_1_of_the_players_record_is_read_and_a_missing_room_is_told() {
    let host = Host::new();
    let store = Rc::new(MemoryStore::new());
    let record =
        json!({"version": 1, "name": "Ada", "portrait": 2, "server": host.at(), "seats": []});
    store
        .write(&[Change::put("online", "last-card", record.to_string())])
        .unwrap();
    let mut screen = Tester::new(LastCard::new(1).with_store(store));
    assert!(screen.click("With friends").sees("Ada"));
    screen
        .click("A room's code, or a link")
        .type_text("bbbbbb")
        .click("Join");
    wait_for(&mut screen, "There is no such room");
}

#[test]
fn a_code_or_a_link_leads_to_its_room_however_it_was_passed_on() {
    let host = Host::new();
    let ada = Peer::join(&host.at(), "", "Ada");
    let (start, end) = ada.code().split_at(3);
    for typed in [
        format!("{start} {end}"),
        format!("{start}-{end}.").to_lowercase(),
        format!(
            "Come and play (http://{}/?room={start}{end}). See you!",
            host.at()
        ),
    ] {
        let store = Rc::new(MemoryStore::new());
        let record = json!({"version": 1, "name": "", "server": host.at(), "seats": []});
        store
            .write(&[Change::put("online", "last-card", record.to_string())])
            .unwrap();
        let mut screen = Tester::new(LastCard::new(1).with_store(store));
        screen
            .click("With friends")
            .click("A room's code, or a link");
        screen.type_text(&typed).click("Join");
        wait_for(&mut screen, ada.code());
        wait_for(&mut screen, "The owner starts");
    }
}

#[test]
fn a_damaged_record_of_seats_is_kept_aside_and_a_new_one_begun() {
    let host = Host::new();
    let store = Rc::new(MemoryStore::new());
    store
        .write(&[Change::put("online", "last-card", "{\u{fffd}")])
        .unwrap();
    let game = LastCard::new(1).with_store(store.clone());
    let mut screen = Tester::new(game.with_invitation(invitation(&host, None, "Ada")));
    wait_for(&mut screen, "Copy the link");
    assert!(
        store
            .get("online", "last-card")
            .unwrap()
            .unwrap()
            .contains("secret")
    );
    assert_eq!(
        store.get("online", "last-card-damaged").unwrap().unwrap(),
        "{\u{fffd}"
    );
}

#[test]
fn hearts_is_played_with_friends_with_no_code_of_its_own() {
    let host = Host::of(crate::hearts::game().rulebook(), |_| {});
    let open = |invitation| {
        Tester::new(
            crate::hearts::game()
                .with_invitation(invitation)
                .app(Saves::in_memory(), 1),
        )
    };
    let mut ada = open(invitation(&host, None, "Ada"));
    wait_for(&mut ada, "To 100");
    let link = copied_link(&mut ada);
    let mut bo = open(invitation(&host, link.split('=').nth(1), "Bo"));
    wait_for(&mut ada, "Bo");
    ada.click("Start");
    for screen in [&mut ada, &mut bo] {
        wait_for(screen, "Choose three to pass left");
        for card in &crate::kit::table::faces(screen)[..3] {
            screen.click(card).advance(Duration::from_secs(1));
        }
    }
    // Bo's choice outlasts Ada's passing.
    ada.click("Pass");
    wait_for(&mut ada, "You passed the");
    bo.advance(Duration::from_secs(2)).click("Pass");
    let mut screens = [ada, bo];
    play_until(&mut screens, &[Key::Enter], "Next round");
    let [mut ada, mut bo] = screens;
    wait_for(&mut ada, "Next round");
    ada.click("Next round");
    bo.click("Next round");
    wait_for(&mut bo, "Choose three to pass right");
}

#[test]
fn a_menu_over_a_room_is_live_and_says_who_has_left_and_when_a_bot_plays() {
    let host = Host::with(|options| options.idle = 2);
    let mut ada = Tester::new(LastCard::new(1).with_invitation(invitation(&host, None, "Ada")));
    wait_for(&mut ada, "Copy the link");
    let link = copied_link(&mut ada);
    let mut bo = Peer::join(&host.at(), link.split('=').nth(1).unwrap(), "Bo");
    ada.click("Start");
    bo.next("view");
    wait_for(&mut ada, "draw pile");
    ada.advance(Duration::from_secs(5)).press(Key::Escape);
    assert!(ada.sees("Play goes on") && !ada.sees("Paused"));
    wait_for(&mut ada, "A bot is playing for you");
    // Bo is idle too by now, so bots finish the round beneath the menu.
    wait_for(&mut ada, "Round 2, playing to");
    bo.send(json!({"type": "leave"}));
    eventually("Bo's leaving", || {
        ada.advance(Duration::from_millis(100));
        ada.names().contains(&"left".to_owned()).then_some(())
    });
    ada.click("Resume");
    eventually("the seat", || {
        let is_idle = ada
            .advance(Duration::from_millis(20))
            .sees("A bot is playing");
        (!is_idle).then_some(())
    });
}

//! Last Card in headless Chromium. `.ci/run` builds it, and names the folder in `FELT320_WEB`.

use crate::{
    games::uno::table::{ME, hoarding},
    table::touch::strip,
};
use felt320::{
    Point, Sprite,
    app::Platform,
    games::uno::LastCard,
    host::Tester,
    input::{InputEvent, Key},
    store::{Change, MemoryStore, Store},
};
use std::{process::Command, rc::Rc};

#[test]
#[ignore = "needs Chromium, Node and the web build"]
fn the_browser_shows_the_native_frames_and_keeps_the_match() {
    let (sandbox, store) = (
        crate::Sandbox::new(),
        Rc::new(MemoryStore::new()) as Rc<dyn Store>,
    );
    let open = || Tester::new(LastCard::new(5).with_store(store.clone()));
    let expect = |name, screen: &mut Tester<LastCard>| {
        std::fs::write(sandbox.path(name), screen.settle().snapshot().to_rgba()).unwrap()
    };
    let mut screen = open();
    expect("dealt", screen.press(Key::Enter));
    let round = screen.app().game().unwrap().round();
    let card = round
        .view(round.to_act().unwrap())
        .playable()
        .find(|card| card.face.suit().is_some())
        .unwrap();
    let at = screen.find(card.face.name()).unwrap();
    expect("hovered", screen.move_to(at));
    expect(
        "played",
        screen.click_at(at).send([InputEvent::PointerLeft]),
    );
    expect("resumed", open().press(Key::Char('c')));

    assert!(
        node("browser.mjs")
            .arg(sandbox.path(""))
            .args([at.x, at.y].map(|n| n.to_string()))
            .status()
            .unwrap()
            .success()
    );
}

/// The taps of a round that starts with twenty cards in hand, each with the picture that it leads to.
fn round_by_thumb(screen: &mut Tester<LastCard>, mut note: impl FnMut(Point, Sprite)) {
    let mut tap = |screen: &mut Tester<LastCard>, at: Point| {
        note(at, screen.tap_at(at).settle().snapshot());
    };
    let resume = screen.find("Continue").unwrap();
    tap(screen, resume);
    for _ in 0..200 {
        let round = screen.app().game().unwrap().round().clone();
        if round.winner().is_some() {
            return;
        }
        let mut hand = round.hand(ME).to_vec();
        hand.sort();
        let playable = hand
            .iter()
            .take(20)
            .position(|&card| round.may_play(ME, card).is_ok());
        let buttons = ["red", "Take 4", "Last card!"];
        if let Some(at) = buttons.into_iter().find_map(|name| screen.find(name)) {
            tap(screen, at);
        } else if let Some(index) = playable {
            let at = strip(hand.len(), index);
            tap(screen, at);
            tap(screen, Point::new(at.x, 154));
        } else {
            let at = screen.find("draw pile").unwrap();
            tap(screen, at);
        }
    }
    panic!("the round did not end");
}

#[test]
#[ignore = "needs Chromium, Node and the web build"]
fn a_match_is_played_on_a_phone_with_taps_that_stray_and_the_page_copes() {
    let sandbox = crate::Sandbox::new();
    let store = Rc::new(MemoryStore::new());
    let settings = r#"{"speed":"very-fast","reduced_motion":true}"#;
    store
        .write(&[Change::put("last-card/settings", "1", settings)])
        .unwrap();
    let twenty = hoarding(|round| round.hand(ME).len() == 20).with_target(0);
    drop(Tester::new(
        LastCard::playing(twenty).with_store(store.clone()),
    ));
    let mut storage = serde_json::Map::new();
    for kind in ["last-card/settings", "last-card/matches"] {
        for (name, value) in store.list(kind).unwrap() {
            storage.insert(
                format!("felt320\t1\t{kind}\t{name}"),
                format!("0\n{value}").into(),
            );
        }
    }

    let mut taps = Vec::new();
    let mut screen = Tester::new(LastCard::new(5).with_store(store));
    round_by_thumb(screen.on(Platform::Browser), |at, picture| {
        std::fs::write(
            sandbox.path(&format!("tap-{}", taps.len())),
            picture.to_rgba(),
        )
        .unwrap();
        taps.push([at.x, at.y]);
    });
    assert!(screen.sees("the match!"));
    let script = serde_json::json!({"storage": storage, "taps": taps});
    std::fs::write(sandbox.path("script.json"), script.to_string()).unwrap();
    assert!(
        node("phone.mjs")
            .arg(sandbox.path(""))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[ignore = "needs Chromium, Node and the web build"]
fn the_page_says_why_it_cannot_start_runs_no_stale_build_and_copes_in_a_frame() {
    assert!(node("page.mjs").status().unwrap().success());
}

#[test]
#[ignore = "needs Chromium, Node and the web build of the workshop"]
fn a_duel_and_its_options_outlast_a_reload_of_the_workshops_page() {
    let workshop = crate::examples::scripted::workshop::game(Rc::new(MemoryStore::new())).unwrap();
    let mut screen = Tester::new(workshop);
    screen.click("Play").settle().press(Key::Escape);
    let options = screen.find("Options").unwrap();
    let toggle = screen.click("Options").find("Reduced motion").unwrap();
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/duel.mjs"));
    node.arg(std::env::var("FELT320_WEB_WORKSHOP").unwrap());
    node.args([options.x, options.y, toggle.x, toggle.y].map(|n| n.to_string()));
    assert!(node.status().unwrap().success());
}

/// Runs one of the scripts in `.ci` on the web build.
fn node(script: &str) -> Command {
    let mut node = Command::new("node");
    node.arg(format!("{}/.ci/{script}", env!("CARGO_MANIFEST_DIR")));
    node.arg(std::env::var("FELT320_WEB").unwrap());
    node
}

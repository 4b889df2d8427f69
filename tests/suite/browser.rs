//! Last Card in headless Chromium. `.ci/run` builds it, and names the folder in `FELT320_WEB`.

use felt320::{
    games::uno::LastCard,
    host::Tester,
    input::{InputEvent, Key},
    store::{MemoryStore, Store},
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

    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/browser.mjs"))
        .arg(std::env::var("FELT320_WEB").unwrap());
    assert!(
        node.arg(sandbox.path(""))
            .args([at.x, at.y].map(|n| n.to_string()))
            .status()
            .unwrap()
            .success()
    );
}

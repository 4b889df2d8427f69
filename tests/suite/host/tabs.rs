//! Last Card's saves in two pages of headless Chromium. `.ci/run` builds the site, and names its
//! folder in `FELT320_WEB`.

use crate::games::uno::saved_matches::{after_rounds, as_json};
use felt320::{
    app::Platform,
    games::uno::LastCard,
    host::Tester,
    input::Key,
    store::{Change, MemoryStore, Store, StoreError},
};
use std::{process::Command, rc::Rc, time::Duration};

/// A store in memory whose writes fail.
struct Refusing(MemoryStore, &'static str);

impl Store for Refusing {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.0.list(kind)
    }

    fn write(&self, _: &[Change]) -> Result<(), StoreError> {
        Err(StoreError::new("storage", self.1))
    }
}

/// The top edge of the text of a notice, and a line of it.
const NOTICE_ROWS: std::ops::Range<usize> = 19..27;
/// Columns that any of the notices covers.
const NOTICE_COLUMNS: std::ops::Range<usize> = 100..220;

/// The middle of the notice that a failure for `cause` brings up, as RGBA.
fn notice_of(cause: &'static str) -> Vec<u8> {
    let store = Rc::new(Refusing(MemoryStore::new(), cause));
    let mut screen = Tester::new(LastCard::new(5).with_store(store));
    screen.on(Platform::Browser).press(Key::Enter);
    assert!(screen.advance(Duration::from_secs(1)).sees(cause));
    let pixels = screen.snapshot().to_rgba();
    let row = |y| &pixels[4 * (320 * y + NOTICE_COLUMNS.start)..4 * (320 * y + NOTICE_COLUMNS.end)];
    NOTICE_ROWS.flat_map(row).copied().collect()
}

/// The clicks that lead from the pause menu to the deletion of the match.
fn way_to_delete() -> serde_json::Value {
    let mut screen = Tester::new(LastCard::playing(after_rounds(1, 5000)));
    screen.on(Platform::Browser).settle().press(Key::Escape);
    let click = |name: &str| {
        let at = screen.advance(Duration::from_secs(1)).find(name).unwrap();
        screen.click_at(at);
        serde_json::json!({"x": at.x, "y": at.y})
    };
    ["Title", "Saved matches", "Delete", "Delete"]
        .map(click)
        .into()
}

#[test]
#[ignore = "needs Chromium, Node and the web build"]
fn two_pages_lose_nothing_and_a_full_or_forbidden_storage_is_told() {
    let sandbox = crate::Sandbox::new();
    let write = |name: &str, bytes: &[u8]| std::fs::write(sandbox.path(name), bytes).unwrap();
    write(
        "early",
        as_json(&after_rounds(1, 5000)).to_string().as_bytes(),
    );
    write("delete", way_to_delete().to_string().as_bytes());
    write("full", &notice_of("the browser's storage is full"));
    write(
        "forbidden",
        &notice_of("this browser does not let the page keep data"),
    );

    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/tabs.mjs"))
        .arg(std::env::var("FELT320_WEB").unwrap())
        .arg(sandbox.path(""));
    assert!(node.status().unwrap().success());
}

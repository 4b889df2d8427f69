//! A script on a server.

use super::SMALL;
use crate::{
    Sandbox,
    net::commands::started,
    support::peer::{Peer, place_of},
};
use serde_json::json;

fn at_a_table(at: &str) -> [Peer; 2] {
    let mut ada = Peer::join(at, "", "Ada");
    let mut bo = Peer::join(at, ada.code(), "Bo");
    ada.ask("start");
    ada.next("view");
    bo.next("view");
    [ada, bo]
}

#[test]
fn a_failure_ends_one_match_and_no_other_and_no_hand_is_sent() {
    let sandbox = Sandbox::new();
    let text = SMALL.replace(
        "offer(\"play\", card) end",
        "offer(\"play\", card) end offer('spin')",
    );
    sandbox.put(
        "secret/small.lua",
        format!("{text}function game.on.spin() while true do end end"),
    );
    let (_server, address) = started(
        &mut sandbox.command("run secret/small.lua serve --bot-pause 0 --listen 127.0.0.1:0"),
    );
    let at = place_of(&address);
    let ([mut ada, mut bo], [mut cy, mut di]) = (at_a_table(&at), at_a_table(&at));
    for action in ada
        .legal()
        .iter()
        .filter_map(|action| action.strip_prefix("play "))
    {
        assert!(
            ada.state().to_string().contains(action) && !bo.state().to_string().contains(action)
        );
    }

    ada.act("spin");
    cy.act(&cy.legal()[0]);
    let told = bo.next("refused").to_string();
    assert!(
        told.contains("small.lua:16: this ran for more") && !told.contains("secret"),
        "{told}"
    );
    di.until("view", |view| {
        view["legal"]
            .as_array()
            .is_some_and(|legal| !legal.is_empty())
    });

    let mut other = Peer::knock(
        &at,
        "",
        json!({"name": "Ed", "game": "small", "game_version": 1}),
    );
    assert!(other.next("closed").to_string().contains("another script"));
}

//! Teams, amounts and what carries between rounds, in a room.

use crate::{
    spades,
    support::{
        peer::{Host, Peer, options},
        stakes,
    },
};
use felt320::net::Server;
use serde_json::json;

#[test]
fn friends_are_dealt_in_as_partners_or_as_rivals() {
    for (rivals, seat) in [(false, 2), (true, 1)] {
        let host = Host::of(spades::game().rulebook(), |_| {});
        let mut ada = Peer::join(&host.at(), "", "Ada");
        let mut bo = Peer::join(&host.at(), ada.code(), "Bo");
        let mut plan = ada.room["plan"].clone();
        plan["rivals"] = rivals.into();
        ada.send(json!({"type": "plan", "plan": plan}));
        ada.ask("start");
        assert_eq!(bo.next("view")["view"]["seat"], seat);
        assert_eq!(bo.room["teams"], 2);
    }
}

#[test]
fn a_twin_an_amount_and_what_is_carried_outlast_a_restart() {
    let Host { server, folder } = Host::of(stakes::game().rulebook(), |_| {});
    let at = crate::support::peer::place_of(&server.address().to_string());
    let mut ada = Peer::join(&at, "", "Ada");
    let mut bo = Peer::join(&at, ada.code(), "Bo");
    ada.ask("start");
    let turn = ada.next("view")["turn"].clone();
    assert_eq!(ada.view["legal"][0], "pay seat-1 5..42/5");
    ada.send(json!({"type": "act", "turn": turn, "action": "pay seat-1 41"}));
    assert_eq!(ada.next("refused")["code"], "illegal");
    ada.send(json!({"type": "act", "turn": turn, "action": "pay seat-1 42"}));
    assert_eq!(
        ada.next("view")["cues"],
        json!([{"name": "paid", "at": {"seat": 1}, "amount": 42}])
    );

    // Ada is out, so the next deal waits only for Bo.
    bo.ask("ready");
    assert!((0..5).any(|_| bo.next("view")["view"]["progress"]["round"] == 1));
    bo.send(json!({"type": "act", "turn": bo.view["turn"], "action": "show hearts-2 #2"}));
    let before = bo.next("view")["view"].clone();
    assert_eq!(
        (
            &before["state"]["rounds"],
            &before["state"]["shown"][0]["pack"]
        ),
        (&json!(2), &json!(1))
    );

    drop(server);
    let server = Server::start(stakes::game().rulebook(), &options(|_| {}), folder.path()).unwrap();
    let at = crate::support::peer::place_of(&server.address().to_string());
    assert_eq!(bo.again(&at).view["view"], before);
}

//! Single stories of people who walk away, come back, or are put out.

use super::world::{FIRST_CODE, TICK, TIMES, World};
use crate::net::{News, Presence, Request, Status};
use std::collections::BTreeSet;

fn presence(world: &World, who: usize) -> Presence {
    world.room().members[who].presence
}

fn plan(world: &mut World, change: impl FnOnce(&mut crate::net::Plan)) {
    let mut plan = world.room().plan;
    change(&mut plan);
    world.ask(0, Request::Plan { plan });
}

/// Two people who have played a match of one round to its end.
fn at_the_scores() -> World {
    let mut world = World::with_people(2);
    plan(&mut world, |plan| plan.target = 0);
    world.ask(0, Request::Start);
    for _ in 0..20 {
        for who in 0..2 {
            let client = world.client(who);
            if let Some(action) = client.latest().unwrap().view.legal().first() {
                client.act(action);
            }
        }
        world.wait(TICK);
    }
    assert!(!world.room().is_playing());
    world
}

#[test]
fn the_room_passes_from_a_silent_owner_to_whoever_was_last_active_and_back_to_its_opener() {
    let mut world = World::with_people(3);
    world.wait(TIMES.idle - TICK);
    world.ask(2, Request::Back);
    assert_eq!(world.room().owner, 1);
    world.wait(TICK);
    assert_eq!(
        (world.room().owner, presence(&world, 0)),
        (3, Presence::Here)
    );
    world.ask(2, Request::Remove { member: 1 });
    assert_eq!(world.room().members.len(), 3);
    world.ask(0, Request::Back);
    assert_eq!(world.room().owner, 1);
}

#[test]
fn when_all_are_silent_the_room_stays_put_and_goes_to_the_first_who_stirs() {
    let mut world = World::with_people(3);
    world.wait(3 * TIMES.idle);
    let owner = world.room().owner;
    for _ in 0..4 {
        world.wait(TIMES.idle);
        assert_eq!(world.room().owner, owner);
    }
    let other = if owner == 2 { 3 } else { 2 };
    world.ask(other as usize - 1, Request::Back);
    assert_eq!(world.room().owner, other);
}

#[test]
fn an_absent_owner_who_only_watches_does_not_keep_a_latecomer_from_ending_the_match() {
    let mut world = World::with_people(2);
    plan(&mut world, |plan| plan.target = 1000);
    world.visitors[0].is_offline = true;
    world.drop_line(0);
    world.wait(TIMES.grace);
    world.ask(1, Request::Start);
    world.close_window(1);
    world.visitors[0].is_offline = false;
    world.wait(5 * TICK);
    world.open_link(2);
    assert_eq!(world.room().owner, 1);
    world.wait(TIMES.idle);
    world.ask(2, Request::Stop);
    assert_eq!(world.room().seating, None);
}

#[test]
fn a_window_that_thaws_does_not_take_the_seat_from_the_one_in_use() {
    let mut world = World::with_people(2);
    world.ask(0, Request::Start);
    world.set_frozen(1, true);
    world.wait(40 * TICK);
    let second = world.open_second_window(1);
    world.set_frozen(1, false);
    world.wait(5 * TICK);
    assert!(matches!(world.client(1).status(), Status::Ended(_)));
    assert_eq!(
        world.visitors[second].connected().unwrap().member(),
        Some(2)
    );
}

#[test]
fn a_removed_player_does_not_come_back_as_the_double_that_a_second_tab_left() {
    let mut world = World::with_people(2);
    let second = world.open_second_window(1);
    assert_eq!(world.room().members[2].name, "P1 2");
    world.close_window(second);
    world.wait(TIMES.grace);
    world.ask(0, Request::Remove { member: 2 });
    world.open_link(1);
    assert!(matches!(world.client(1).status(), Status::Ended(_)));
}

#[test]
fn an_owner_who_waits_alone_keeps_the_room() {
    let mut world = World::with_people(1);
    world.wait(10 * TIMES.idle);
    world.open_link(1);
    world.wait(TIMES.idle - TICK);
    assert_eq!(
        (world.room().owner, presence(&world, 0)),
        (1, Presence::Here)
    );
}

#[test]
fn a_host_who_was_away_to_send_the_link_gets_the_room_back() {
    let mut world = World::with_people(1);
    world.visitors[0].is_offline = true;
    world.drop_line(0);
    world.wait(TIMES.grace + TICK);
    world.open_link(1);
    assert_eq!(world.room().owner, 2);
    world.visitors[0].is_offline = false;
    world.wait(5 * TICK);
    assert_eq!(world.room().owner, 1);
}

#[test]
fn a_line_that_keeps_dropping_wins_its_absent_player_no_more_time() {
    let mut world = World::with_people(2);
    world.ask(0, Request::Start);
    for _ in 0..9 {
        world.drop_line(0);
        world.wait(10 * TICK);
    }
    assert!(world.client(1).may_act());
}

#[test]
fn play_again_outlasts_a_blip_and_a_restart_and_waits_for_nobody_silent() {
    let mut world = at_the_scores();
    world.drop_line(1);
    world.ask(1, Request::Ready);
    world.wait(TICK);
    assert!(world.room().members[1].ready);
    world.close_window(1);
    world.restart();
    world.open_link(1);
    assert!(world.client(1).is_ready());
    world.wait(TIMES.idle / 2);
    assert_eq!(world.client(1).latest().unwrap().number, 2);
}

#[test]
fn a_visitors_seat_goes_with_them_and_the_absent_are_not_dealt_in_after_a_restart() {
    let mut world = World::with_people(4);
    assert_eq!(world.room().plan.seats, 4);
    plan(&mut world, |plan| plan.target = 5);
    world.ask(3, Request::Leave);
    assert_eq!(world.room().plan.seats, 3);
    world.close_window(2);
    world.wait(TIMES.grace);
    plan(&mut world, |plan| plan.seats = 2);
    world.restart();
    world.wait(TICK);
    assert_eq!(world.room().next_players().len(), 2);
    world.open_link(2);
    assert_eq!(world.room().plan.seats, 3);
}

#[test]
fn after_a_removal_only_members_get_in_by_the_old_link() {
    let mut world = World::with_people(3);
    world.invite(3);
    world.ask(0, Request::Remove { member: 2 });
    assert_eq!(world.client(0).take_news(), Some(News::NewLink));
    assert!(!world.client(0).link().contains(FIRST_CODE));
    world.restart();
    for who in [1, 3] {
        world.open_link(who);
        let status = world.client(who).status();
        assert!(matches!(status, Status::Ended(why) if why.contains("replaced")));
    }
    world.open_link(2);
    assert_eq!(world.client(2).member(), Some(3));
    world.invite(3);
    world.open_link(3);
    assert_eq!(world.client(3).member(), Some(4));
}

#[test]
fn a_long_match_keeps_only_its_latest_round_and_each_round_has_a_seed_of_its_own() {
    let mut world = World::with_people(1);
    plan(&mut world, |plan| plan.target = 30);
    world.ask(0, Request::Start);
    let mut seeds = BTreeSet::new();
    for _ in 0..5000 {
        seeds.insert(world.client(0).latest().unwrap().view.state().seed);
        assert!(world.move_rows.len() <= 6);
        world.wait(5 * TICK);
        if !world.room().is_playing() {
            break;
        }
    }
    let before = world.client(0).latest().unwrap().view.clone();
    assert!(before.totals().contains(&30) && seeds.len() == before.round() + 1);
    world.restart();
    world.wait(TICK);
    assert_eq!(world.client(0).latest().unwrap().view, before);
}

#[test]
fn a_round_that_never_ends_is_stopped_with_a_word() {
    let mut world = World::with_people(1);
    plan(&mut world, |plan| plan.options = true.into());
    world.ask(0, Request::Start);
    world.wait(TIMES.idle + 100_000 * TIMES.bot_pause);
    let news = world.client(0).take_news();
    assert!(matches!(news, Some(News::Refused(why)) if why.contains("had not ended")));
    assert_eq!(world.room().seating, None);
}

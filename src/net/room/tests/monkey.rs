//! People join, idle, freeze, drop, return and leave, and the server restarts, in every phase.

use super::world::{TICK, TIMES, World};
use crate::{Rng, net::Request};
use std::{collections::BTreeSet, time::Duration};

const PEOPLE: usize = 5;
const STEPS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    OpenLink,
    CloseWindow,
    Freeze,
    Thaw,
    Drop,
    GoOffline,
    ComeOnline,
    Leave,
    Remove,
    Replan,
    Stop,
    Restart,
    Wait,
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Lobby,
    Play,
    BetweenRounds,
    Scores,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    deed: Deed,
    who: usize,
    /// Whom to remove, how many seats to plan, or how long to wait.
    number: usize,
}

const RARE: [Deed; 11] = {
    use Deed::*;
    [
        CloseWindow,
        Freeze,
        Thaw,
        Drop,
        GoOffline,
        ComeOnline,
        Leave,
        Remove,
        Replan,
        Stop,
        Restart,
    ]
};

fn script(seed: u64) -> Vec<Step> {
    let mut rng = Rng::new(seed);
    let step = |_| Step {
        deed: match rng.below(20) {
            0..7 => *rng.pick(&RARE).unwrap(),
            7..11 => Deed::OpenLink,
            11..16 => Deed::Wait,
            _ => Deed::Play,
        },
        who: rng.below(PEOPLE),
        number: rng.below(PEOPLE),
    };
    (0..STEPS).map(step).collect()
}

fn take(world: &mut World, Step { deed, who, number }: Step) {
    let room = world.room();
    let is_owner = |who: &usize| world.visitors[*who].member == Some(room.owner);
    let owner = (0..PEOPLE).find(is_owner).unwrap_or(who);
    match deed {
        Deed::OpenLink => {
            let member = world.visitors[who].member;
            if member.is_none_or(|id| room.member(id).is_none()) {
                world.invite(who);
            }
            world.open_link(who);
        }
        Deed::CloseWindow => world.close_window(who),
        Deed::Freeze | Deed::Thaw => world.set_frozen(who, deed == Deed::Freeze),
        Deed::Drop => world.drop_line(who),
        Deed::GoOffline => {
            world.visitors[who].is_offline = true;
            world.drop_line(who);
        }
        Deed::ComeOnline => world.visitors[who].is_offline = false,
        // The last to leave would close the room.
        Deed::Leave if room.members.len() == 1 => {}
        Deed::Leave => world.ask(who, Request::Leave),
        Deed::Remove => {
            let member = world.visitors[number].member.filter(|_| number != owner);
            world.ask(
                owner,
                Request::Remove {
                    member: member.unwrap_or(0),
                },
            );
        }
        Deed::Replan => {
            let mut plan = room.plan;
            plan.seats = 2 + number;
            world.ask(owner, Request::Plan { plan });
        }
        Deed::Stop => world.ask(owner, Request::Stop),
        Deed::Restart => world.restart(),
        Deed::Wait => world.wait(Duration::from_secs([1, 5, 21, 35, 70][number])),
        Deed::Play if phase_of(world) == Phase::Lobby => press_on(world, owner),
        Deed::Play => press_on(world, who),
    }
}

/// Does what a player who wants to play would.
fn press_on(world: &mut World, who: usize) {
    let Some(client) = &world.visitors[who].client else {
        return;
    };
    let action = client
        .latest()
        .and_then(|update| update.view.legal().first().copied());
    let is_round_over = client
        .latest()
        .is_some_and(|update| update.view.outcome().is_some());
    if let Some(action) = action.filter(|_| world.visitors[who].connected().is_some()) {
        world.client(who).act(&action);
        world.settle();
    } else if is_round_over {
        world.ask(who, Request::Ready);
    } else if client.is_owner() && client.latest().is_none() {
        world.ask(who, Request::Start);
    } else {
        world.ask(who, Request::Back);
    }
}

fn phase_of(world: &World) -> Phase {
    let room = world.room();
    let is_round_over = world.referee.is_round_over();
    match (&room.seating, room.is_playing()) {
        (None, _) => Phase::Lobby,
        (Some(_), false) => Phase::Scores,
        (Some(_), true) if is_round_over => Phase::BetweenRounds,
        (Some(_), true) => Phase::Play,
    }
}

fn after(seed: u64, steps: &[Step]) -> World {
    let mut world = World::new(seed, PEOPLE);
    steps.iter().for_each(|&step| take(&mut world, step));
    world
}

fn check_pictures(world: &World, context: &str) {
    let room = world.room();
    let mut progress = BTreeSet::new();
    for client in world
        .visitors
        .iter()
        .filter_map(|visitor| visitor.connected())
    {
        assert_eq!(client.room(), Some(&room), "{context}");
        let own = room.member(client.member().unwrap()).unwrap();
        assert_eq!(client.is_ready(), own.ready, "{context}");
        assert_eq!(
            client.address().room(),
            Some(world.referee.invitation()),
            "{context}"
        );
        let latest = client.latest();
        assert_eq!(latest.is_some(), room.seating.is_some(), "{context}");
        if let Some(update) = latest {
            assert_eq!(update.view.seat(), client.seat(), "{context}");
            assert_eq!(update.view.moves(), world.move_rows.len(), "{context}");
            progress.insert((update.number, update.view.round()));
        }
    }
    assert!(progress.len() <= 1, "{context}");
}

/// Everyone opens their link again, whatever has become of their window, and is who they were.
fn check_seats_come_back(mut world: World, context: &str) {
    for who in 0..PEOPLE {
        let room = world.room();
        let Some(id) = world.visitors[who]
            .member
            .filter(|&id| room.member(id).is_some())
        else {
            continue;
        };
        world.open_link(who);
        assert_eq!(world.client(who).member(), Some(id), "{context}");
        assert_eq!(
            world.client(who).seat(),
            world.room().seat_of(id),
            "{context}"
        );
        assert_eq!(world.room().members.len(), room.members.len(), "{context}");
    }
}

/// The longest that the manual lets a room stand still.
fn stated_time(phase: Phase) -> Duration {
    match phase {
        Phase::Lobby => TIMES.idle,
        Phase::Play => TIMES.idle + TIMES.grace + TIMES.bot_pause,
        Phase::BetweenRounds | Phase::Scores => TIMES.idle / 2,
    }
}

/// `who` presses on while nobody else does anything, until they are dealt a hand.
fn check_hand_comes(mut world: World, who: usize, context: &str) {
    let deal_of = |world: &mut World| {
        let update = world.client(who).latest();
        update.map(|update| (update.number, update.view.round()))
    };
    let first_deal = deal_of(&mut world);
    let mut standing = (None, Duration::ZERO);
    for _ in 0..3000 {
        let phase = phase_of(&world);
        let point = Some((phase, deal_of(&mut world), world.move_rows.len()));
        if standing.0 != point {
            standing = (point, world.now);
        }
        let stood = world.now - standing.1;
        assert!(
            stood <= stated_time(phase) + TICK,
            "{phase:?} stood for {stood:?}: {context}"
        );
        if deal_of(&mut world) != first_deal && world.client(who).seat().is_some() {
            return;
        }
        ask_for_a_seat(&mut world, who);
        press_on(&mut world, who);
        world.wait(TICK);
    }
    panic!("no hand came: {context}");
}

/// An owner whom the plan leaves out adds seats.
fn ask_for_a_seat(world: &mut World, who: usize) {
    let room = world.room();
    if world.client(who).is_owner() && room.plan.seats < PEOPLE {
        let mut plan = room.plan;
        plan.seats = PEOPLE;
        world.ask(who, Request::Plan { plan });
    }
}

#[test]
fn whoever_is_present_gets_a_hand_in_time_every_seat_comes_back_and_all_see_the_room_as_it_is() {
    let effort: u64 = std::env::var("FELT320_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let mut tried = BTreeSet::new();
    for seed in 0..40 * effort {
        let steps = script(seed);
        let mut world = World::new(seed, PEOPLE);
        for (index, &step) in steps.iter().enumerate() {
            tried.insert((phase_of(&world), step.deed));
            take(&mut world, step);
            let context = format!("seed {seed}, step {index}, {step:?}, {:?}", world.room());
            let so_far = &steps[..=index];
            check_pictures(&world, &context);
            check_seats_come_back(after(seed, so_far), &context);
            let present = (0..PEOPLE).filter(|&who| world.visitors[who].connected().is_some());
            if let Some(who) = present.cycle().nth(index) {
                check_hand_comes(after(seed, so_far), who, &context);
            }
        }
    }
    assert_eq!(tried.len(), 4 * (RARE.len() + 3), "{tried:?}");
}

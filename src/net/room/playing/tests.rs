//! What a seat is sent of Last Card does not depend on the cards that it cannot see.

use super::*;
use crate::{
    games::uno::{Action, Card, Face, HouseRule, Round, game},
    net::{protocol::Hello, room::members::Reception},
    rules::swap_hidden,
};
use serde_json::json;
use std::time::Duration;

const NO_PAUSES: Times = Times {
    bot_pause: Duration::ZERO,
    idle: Duration::from_secs(60),
    grace: Duration::ZERO,
};

/// A round among people, with one more who watches. Member `n` has seat `n - 1`.
struct Table {
    playing: Playing<Round>,
    members: Members,
    now: Instant,
}

impl Table {
    fn new(seats: usize, rules: &[HouseRule], rng: &mut Rng) -> Self {
        let now = Instant::now();
        let mut members = Members::default();
        for _ in 0..=seats {
            let reception = Reception {
                secret: String::new(),
                usual_name: &|_| "P".into(),
                seated_names: Vec::new(),
                has_seat: &|_| false,
            };
            let id = members.add(&Hello::default(), reception).unwrap();
            members.get_mut(id).unwrap().line.connected_since = Some(now);
        }
        let occupant = |person: &Person| Occupant {
            has_left: false,
            name: person.name.clone(),
            portrait: person.portrait,
            member: Some(person.id),
        };
        let players = members.people[..seats].iter().map(occupant).collect();
        let names: Vec<&str> = rules.iter().map(|rule| rule.name()).collect();
        let plan = Plan::new(seats, "normal", 0, json!({ "rules": names }));
        let playing = Playing::new(
            Terms::new(1, plan, players, rng),
            &[],
            &game().rulebook(),
            now,
        );
        Self {
            playing: playing.unwrap(),
            members,
            now,
        }
    }

    /// The same table, with `game` on it.
    fn with(&self, game: Match<Round>) -> Self {
        let mut playing = Playing {
            terms: self.playing.terms.clone(),
            game,
            prompts: Vec::new(),
            racing: Racing::No,
            thinker: None,
            refusal: None,
            ..self.playing
        };
        playing.ask_again(|_| true, self.now);
        Self {
            playing,
            members: self.members.clone(),
            now: self.now,
        }
    }

    /// Makes a move and lets any race that it was part of run out. Returns what `reader` is sent.
    fn play(&mut self, seat: Seat, action: Action, reader: u32) -> Result<Vec<String>, Fault> {
        let mut outbox = Outbox::default();
        let mut room = Context {
            members: &mut self.members,
            outbox: &mut outbox,
            rulebook: &game().rulebook(),
            chance: &mut Rng::new(0),
            times: NO_PAUSES,
            now: self.now,
        };
        self.playing.open_race(&room);
        let is_race = matches!(self.playing.racing, Racing::Open(_));
        let turn = self.playing.prompts[seat].turn;
        self.playing
            .act(u32::from(seat.0) + 1, turn, &action.to_string(), &mut room)?;
        if is_race {
            room.now += Duration::from_secs(3);
            self.playing.advance(&mut room);
        }
        let own = outbox
            .messages
            .into_iter()
            .filter(|(member, _)| *member == reader);
        Ok(own.map(|(_, message)| message.text).collect())
    }
}

/// Whether one of `rules`, or the classic ones, makes `action` tell something of a hidden card.
fn tells(action: Action, rules: &[HouseRule]) -> bool {
    match action {
        Action::Challenge => true,
        Action::Draw => {
            rules.contains(&HouseRule::DrawToMatch) || rules.contains(&HouseRule::ForcedPlay)
        }
        Action::Play { card, .. } => {
            card.face == Face::WildFour && rules.contains(&HouseRule::NoBluffing)
        }
        _ => false,
    }
}

#[test]
fn under_every_rule_set_the_same_move_sends_the_same_messages_whatever_the_hidden_cards() {
    let mut draws_compared = 0;
    for bits in 0..1 << HouseRule::ALL.len() {
        let chosen = HouseRule::ALL
            .iter()
            .enumerate()
            .filter(|(i, _)| bits >> i & 1 == 1);
        let rules: Vec<HouseRule> = chosen.map(|(_, &rule)| rule).collect();
        let mut rng = Rng::new(bits as u64);
        let seats = 2 + bits % 3;
        let mut table = Table::new(seats, &rules, &mut rng);
        for _ in 0..120 {
            let before = table.playing.game.clone();
            let legal_of = |seat| {
                before
                    .legal(seat)
                    .into_iter()
                    .map(move |action| (seat, action))
            };
            let moves: Vec<_> = Seat::all(seats).flat_map(legal_of).collect();
            let Some(&(seat, action)) = rng.pick(&moves) else {
                break;
            };
            let reader = 1 + rng.below(seats + 1) as u32;
            let viewer = table.playing.seat_of(reader);
            table = table.with(before.clone());
            let mut twin = table.with(before.clone());
            let sent = table.play(seat, action, reader).unwrap();
            // At the end of a round all hands are shown.
            if tells(action, &rules) || table.playing.is_round_over() {
                continue;
            }
            let seen = table.playing.game.view(viewer);
            let mut swapped = before;
            swap_hidden(
                &mut swapped,
                viewer,
                |card: &Card| seen.find(card).is_none(),
                &mut rng,
            );
            twin = twin.with(swapped);
            let twins = twin.play(seat, action, reader);
            assert_eq!(
                twins.unwrap(),
                sent,
                "{rules:?}: seat {} does {action}",
                seat.0
            );
            draws_compared += usize::from(action == Action::Draw && viewer != Some(seat));
        }
    }
    assert!(draws_compared > 200, "{draws_compared}");
}

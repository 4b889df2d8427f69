//! Each phrase of the vocabulary in a staged position, and the whole set in play.

use super::{Side::*, vocabulary::*, *};
use crate::deck::{CardSet, Deck, SkillId};

fn leftmost() -> Slot {
    Slot::all().next().unwrap()
}

fn starter() -> Deck {
    let mut deck = CardSet::frontier().starters()[0].deck.clone();
    deck.skills()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| deck.remove_skill(id));
    deck
}

/// The first side's turn, with 20 health each, plenty of energy, empty hands, and these cards in play.
fn staged(skill: &str, mine: &[&str], theirs: &[&str]) -> Duel {
    let (set, mut deck) = (CardSet::frontier(), starter());
    set.skills()
        .iter()
        .filter(|own| own.name == skill)
        .for_each(|own| deck.add_skill(own.id).unwrap());
    let mut duel = Duel::new(&set, [&deck, &starter()], 1).unwrap();
    for (side, names) in [(First, mine), (Second, theirs)] {
        let player = duel.player_mut(side);
        (player.health, player.energy, player.hand) = (20, vec![9; 9], Vec::new());
        for name in names {
            let piece = duel.conjure(name);
            let slot = Slot::row(duel.kind(piece))
                .find(|&slot| duel.player(side).slots[slot].is_none())
                .unwrap();
            duel.place(side, slot, piece);
        }
    }
    duel
}

impl Duel {
    fn conjure(&mut self, name: &str) -> Piece {
        let set = CardSet::frontier();
        self.designs = self
            .designs
            .iter()
            .cloned()
            .chain([Design::new(set.find(name).unwrap(), &set).unwrap()])
            .collect();
        self.serial += 2;
        Piece {
            key: self.serial - 1,
            design: self.designs.len() - 1,
        }
    }

    fn plays(mut self, name: &str) -> Self {
        let piece = self.conjure(name);
        self.player_mut(First).hand.push(piece);
        let action = self
            .legal()
            .into_iter()
            .find(|action| matches!(action, Action::Play(own, _) if *own == piece));
        self.does(action.unwrap())
    }

    fn does(mut self, action: Action) -> Self {
        self.apply(action).unwrap();
        self
    }

    fn ends(self) -> Self {
        self.does(Action::EndTurn)
    }

    fn fleet(&self, side: Side) -> Vec<(i32, i32)> {
        Slot::all()
            .filter_map(|slot| self.stats(side, slot))
            .collect()
    }

    fn healths(&self) -> [i32; 2] {
        Side::BOTH.map(|side| self.health(side))
    }
}

#[test]
fn ships_strike_the_slot_opposite_or_else_the_base() {
    let duel = staged("", &["Corsair", "Corsair"], &["Old Ark"]).ends();
    assert_eq!(
        (duel.fleet(Second), duel.healths(), duel.active()),
        (vec![(5, 4)], [20, 17], Second)
    );
}

#[test]
fn a_faction_card_takes_its_own_energy_and_a_neutral_one_any() {
    let mut duel = staged("", &["Furnace"], &[]);
    duel.player_mut(First).energy = vec![1, 1, 1, 0, 0, 0, 0, 0, 0];
    let cinder = duel.conjure("Cinder");
    duel.player_mut(First).hand.push(cinder);
    assert_eq!(
        duel.check(Action::Play(cinder, Some(leftmost()))),
        Err(Refusal::TooCostly(1))
    );
    assert_eq!(
        duel.plays("Corsair").ends().ends().energy(First),
        [0, 1, 0, 0, 1, 0, 0, 0, 0]
    );
}

#[test]
fn effects_on_enemy_ships_find_their_targets() {
    let after = |name| staged("", &[], &["Junker", "Old Ark", "Corsair"]).plays(name);
    assert_eq!(after("Scorcher").fleet(Second), [(3, 3), (5, 7), (3, 3)]);
    assert_eq!(after("Sunlance").fleet(Second), [(3, 5), (5, 2), (3, 3)]);
    assert_eq!(after("Refract").fleet(Second), [(3, 5), (5, 7)]);
    assert_eq!(
        (after("Wildfire").fleet(Second), after("Wildfire").healths()),
        (vec![(3, 3), (5, 5), (3, 1)], [20, 19])
    );
    assert_eq!(
        (
            after("Oblivion").fleet(Second).len(),
            after("Oblivion").player(Second).scrapyard.len()
        ),
        (2, 1)
    );
    assert_eq!(
        (
            after("Gust").fleet(Second).len(),
            after("Gust").hand(Second).len()
        ),
        (2, 1)
    );
    let frozen = after("Chill").ends().ends();
    assert_eq!(
        (frozen.health(First), frozen.ends().ends().health(First)),
        (14, 3)
    );
}

#[test]
fn effects_on_ones_own_side_apply() {
    let duel = || staged("", &["Corsair"], &["Depot", "Bazaar"]);
    assert_eq!(
        (
            duel().plays("Dawn").healths(),
            duel().plays("Barter").hand(First).len()
        ),
        ([23, 20], 2)
    );
    assert_eq!(duel().plays("Wildgrow").fleet(First), [(4, 4), (1, 1)]);
    assert_eq!(
        duel().plays("Lamprey").energy(Second).iter().sum::<i32>(),
        80
    );
    assert_eq!(
        duel()
            .plays("Sabotage")
            .board(Second)
            .map(|(slot, _)| (slot.kind(), slot.column()))
            .collect::<Vec<_>>(),
        [(Kind::Structure, 0)]
    );
    assert_eq!(
        staged("", &["Sapling"], &[]).ends().ends().fleet(First),
        [(2, 4)]
    );
    let mauled = staged("", &["Cinder", "Old Ark"], &["Old Ark", "Old Ark"])
        .ends()
        .ends();
    assert_eq!(
        (
            mauled.clone().plays("Bloom").fleet(First),
            mauled.plays("Recall").hand(First).len()
        ),
        (vec![(5, 5)], 2)
    );
}

#[test]
fn exits_and_activated_abilities_fire_once() {
    assert_eq!(
        staged("", &["Old Ark"], &["Firebug"]).ends().healths(),
        [18, 20]
    );
    let duel = staged("", &["Hammer"], &[]).does(Action::Activate(leftmost()));
    assert_eq!(
        (duel.fleet(First), duel.check(Action::Activate(leftmost()))),
        (vec![(5, 4)], Err(Refusal::AlreadyUsed))
    );
}

#[test]
fn passives_change_a_strike() {
    let strike = |mine, theirs| staged("", &[mine], theirs).ends();
    assert_eq!(strike("Corsair", &["Floe"]).fleet(Second), [(1, 1)]);
    assert_eq!(strike("Corsair", &["Mirror"]).fleet(First), [(3, 1)]);
    assert_eq!(
        strike("Tempest", &["Old Ark", "Corsair"]).fleet(Second),
        [(5, 2), (3, 1)]
    );
    assert_eq!(strike("Drake", &["Skiff"]).healths(), [20, 17]);
    assert_eq!(strike("Wraith", &["Old Ark"]).healths(), [21, 18]);
}

#[test]
fn auras_reach_the_others_for_as_long_as_they_last() {
    assert_eq!(
        staged("", &["Herald", "Corsair", "Lens"], &[]).fleet(First),
        [(3, 4), (4, 4)]
    );
    assert_eq!(
        staged("", &["Corsair"], &["Corsair", "Bastion"])
            .ends()
            .fleet(Second),
        [(3, 1)]
    );
    let mut duel = staged("", &["Shipyard", "Oracle"], &[]);
    let pieces = ["Corsair", "Skiff", "Barter", "Depot"].map(|name| duel.conjure(name));
    assert_eq!(pieces.map(|piece| duel.cost(First, piece)), [2, 1, 1, 2]);
}

#[test]
fn every_skill_does_what_it_says() {
    let opening = |id| {
        let mut deck = starter();
        deck.add_skill(SkillId(id)).unwrap();
        let duel = Duel::new(&CardSet::frontier(), [&deck, &starter()], 1).unwrap();
        (
            duel.health(First),
            duel.hand(First).len(),
            duel.energy(First)[1],
            duel.fleet(First).len(),
        )
    };
    assert_eq!(
        [1, 2, 3, 4].map(opening),
        [(29, 6, 2, 0), (25, 8, 2, 0), (25, 6, 3, 0), (25, 6, 2, 1)]
    );
    let fleet = |skill| staged(skill, &["Skiff", "Corsair", "Junker"], &[]).fleet(First);
    assert_eq!(
        ["Plating", "Big Guns", "Aces"].map(fleet),
        [
            [(1, 2), (3, 4), (3, 6)],
            [(1, 2), (3, 3), (4, 5)],
            [(2, 2), (3, 3), (3, 5)]
        ]
    );
    let spent = |skill, name| {
        81 - staged(skill, &[], &[])
            .plays(name)
            .energy(First)
            .iter()
            .sum::<i32>()
    };
    assert_eq!(
        [
            spent("Builders", "Depot"),
            spent("Tactics", "Meteor"),
            spent("Tactics", "Barter")
        ],
        [1, 2, 2]
    );
    assert_eq!(staged("Medics", &[], &[]).plays("Dawn").health(First), 24);
    let loss = |skill| staged(skill, &["Skiff"], &["Old Ark"]).ends().ends();
    assert_eq!(
        (loss("Recycler").health(First), loss("Spite").fleet(Second)),
        (21, vec![(5, 5)])
    );
    assert_eq!(CardSet::frontier().skills().len(), 12);
}

#[test]
fn every_ability_in_the_set_changes_a_game() {
    let set = CardSet::frontier();
    for card in set.cards() {
        for ability in 0..card.abilities.len() {
            let trace = |with: bool| {
                let mut duel = staged(
                    "",
                    &["Old Ark"],
                    &["Glacier", "Old Ark", "Old Ark", "Corsair", "Depot"],
                );
                duel.players
                    .iter_mut()
                    .for_each(|player| (player.health, player.max_health) = (60, 99));
                let (piece, wreck) = (duel.conjure(&card.name), duel.conjure("Skiff"));
                let mut designs = duel.designs.to_vec();
                designs[piece.design]
                    .rules
                    .drain(ability..ability + usize::from(!with));
                duel.designs = designs.into();
                let player = duel.player_mut(First);
                (
                    player.hand,
                    player.scrapyard,
                    player.slots[0].as_mut().unwrap().damage,
                ) = (vec![piece], vec![wreck], 3);
                let mut states = Vec::new();
                // Blocked by a ship that outguns it, by one that it outguns, and by none.
                for place in [0, 2, 4] {
                    let plays = duel
                        .legal()
                        .into_iter()
                        .filter(|action| matches!(action, Action::Play(..)));
                    let mut duel = duel
                        .clone()
                        .does(plays.take(place + 1).last().unwrap())
                        .plays("Corsair")
                        .plays("Meteor");
                    for _ in 0..9 {
                        states.push((duel.players.clone(), duel.fleet(First)));
                        let activation = duel
                            .legal()
                            .into_iter()
                            .find(|action| matches!(action, Action::Activate(_)));
                        _ = duel.apply(activation.unwrap_or(Action::EndTurn));
                    }
                }
                states
            };
            assert!(
                trace(true) != trace(false),
                "{}: {:?}",
                card.name,
                card.abilities[ability]
            );
        }
    }
}

#[test]
fn random_play_conserves_cards_and_ends() {
    let (set, mut rng) = (CardSet::frontier(), crate::Rng::new(1));
    for seed in 0..100 {
        let decks = [(); 2].map(|()| {
            let mut deck = Deck::new();
            deck.set_energy(Some(rng.below(9)));
            deck.add_skill(SkillId(1 + rng.below(12) as u64)).unwrap();
            while deck.size() < 50 {
                let id = rng.pick(set.cards()).unwrap().id;
                deck.add(id, u32::from(deck.copies(id) < 4)).unwrap();
            }
            deck
        });
        let mut duel = Duel::new(&set, [&decks[0], &decks[1]], seed).unwrap();
        duel.players
            .iter_mut()
            .for_each(|player| player.energy.fill(9));
        while let Some(&action) = rng.pick(&duel.legal()) {
            duel = duel.does(action);
            for (side, player) in Side::BOTH.into_iter().zip(&duel.players) {
                let in_play = duel
                    .board(side)
                    .map(|(_, piece)| piece)
                    .filter(|piece| piece.design != 0)
                    .count();
                assert!(
                    player.deck.len() + player.hand.len() + player.scrapyard.len() + in_play == 50
                        && player.energy.iter().all(|&stock| stock >= 0)
                );
            }
        }
        assert!(duel.winner().is_some());
    }
}

/// The log's lines for the last action.
fn told(duel: &Duel) -> Vec<String> {
    let set = &CardSet::frontier();
    let lines = narrate::Narrator { duel, set }.lines(&duel.events);
    lines.into_iter().map(|line| line.text).collect()
}

#[test]
fn every_change_of_health_names_its_cause() {
    let cases: [(&str, &str, &[&str], &str); 9] = [
        ("", "Corsair", &[], "Corsair struck the enemy's base for 3"),
        (
            "",
            "Corsair",
            &["Mirror"],
            "Mirror's thorns dealt 2 to your Corsair",
        ),
        (
            "",
            "Corsair",
            &["Floe"],
            "Floe's armour stopped 1 from Corsair",
        ),
        (
            "",
            "Drake",
            &["Skiff"],
            "Drake's pierce dealt 3 to the enemy's base",
        ),
        (
            "",
            "Arc",
            &["Old Ark", "Mule"],
            "Arc's splash dealt 1 to the enemy's Mule",
        ),
        ("", "Wraith", &[], "Wraith's leech healed your base by 1"),
        (
            "",
            "Old Ark",
            &["Firebug"],
            "Firebug's exit dealt 2 to your base",
        ),
        ("", "Skiff", &["Mortar"], "Mortar dealt 1 to your base"),
        (
            "Recycler",
            "Skiff",
            &["Mirror"],
            "The Recycler skill healed your base by 1",
        ),
    ];
    for (skill, mine, theirs, line) in cases {
        let lines = told(&staged(skill, &[mine], theirs).ends());
        assert!(lines.contains(&line.into()), "{lines:?}");
    }
    let mut duel = staged("", &[], &[]);
    duel.player_mut(Second).deck.clear();
    assert_eq!(
        told(&duel.ends())[2],
        "Drawing from an empty deck dealt 1 to the enemy's base"
    );
}

#[test]
fn an_action_with_nothing_to_act_on_is_known_beforehand() {
    let wasted = |name, theirs| {
        let mut duel = staged("", &[], theirs);
        let piece = duel.conjure(name);
        duel.wasted_ability(Action::Play(piece, None))
            .map(String::from)
    };
    assert_eq!(
        wasted("Scald", &[]).unwrap(),
        "Deal 2 to the strongest enemy ship"
    );
    assert_eq!(
        wasted("Chill", &[]).unwrap(),
        "Freeze the strongest enemy ship"
    );
    assert_eq!(wasted("Recall", &[]).unwrap(), "Salvage 2");
    assert_eq!(
        wasted("Sabotage", &["Skiff"]).unwrap(),
        "Destroy the newest enemy structure"
    );
    assert_eq!(wasted("Refract", &["Skiff"]), None);
    assert_eq!(wasted("Bloom", &[]), None);
}

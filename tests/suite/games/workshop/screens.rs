use felt320::{
    app::Request,
    deck::{CardSet, Deck, Faces, Shelf},
    games::{
        duel::{self, DuelScreen},
        workshop::Workshop,
    },
    host::Tester,
    input::{Button, InputEvent::*},
    prelude::*,
    store::{MemoryStore, Store},
};
use std::rc::Rc;

const SIZES: [(i32, i32); 3] = [(320, 200), (800, 500), (1600, 1000)];

pub fn store() -> Rc<dyn Store> {
    Rc::new(MemoryStore::new())
}

pub fn workshop(set: &CardSet, store: &Rc<dyn Store>) -> Workshop {
    let faces = Faces::new(set).unwrap();
    Workshop::new(faces.clone(), store.clone()).with_play(move |deck| {
        DuelScreen::new(&faces, deck, deck, 1).map_err(|error| error.to_string())
    })
}

pub fn open(store: &Rc<dyn Store>) -> Tester<Workshop> {
    Tester::new(workshop(&CardSet::frontier(), store))
}

pub fn stored(store: &Rc<dyn Store>) -> Vec<(String, Deck)> {
    Shelf::new(store.clone(), CardSet::frontier())
        .list()
        .unwrap()
        .into_iter()
        .flatten()
        .map(|own| (own.name, own.deck))
        .collect()
}

fn tiles(screen: &mut Tester<Workshop>, set: &CardSet) -> Vec<String> {
    screen
        .settle()
        .names()
        .into_iter()
        .filter(|name| set.find(name).is_some())
        .collect()
}

#[test]
fn a_deck_is_built_shared_by_its_code_imported_elsewhere_and_played() {
    let (here, set) = (store(), CardSet::frontier());
    let mut screen = open(&here);
    screen.click("New");
    for card in set.cards().iter().filter(|card| card.faction == "Ember") {
        screen
            .press(Key::Ctrl('f'))
            .press(Key::Ctrl('a'))
            .type_text(&format!("name={}", card.name))
            .press(Key::Escape);
        for _ in 0..5 {
            screen.settle().click(&card.name);
        }
    }
    assert!(screen.sees("40: 20/8/12") && screen.sees("No more of") && screen.sees("Ember"));
    screen
        .click("Skills 0")
        .settle()
        .click("Aces")
        .press(Key::F(2))
        .press(Key::Ctrl('a'))
        .type_text("Burn")
        .press(Key::Enter);
    screen.click("Save").click("{:left}").take_requests();
    let [Request::Copy(code)] = &screen.click("Copy code").take_requests()[..] else {
        panic!()
    };

    let elsewhere = store();
    let mut screen = open(&elsewhere);
    screen.send([Paste(format!("try {code} !"))]).click("OK");
    assert_eq!(
        (&stored(&elsewhere)[0].1, stored(&here)[0].0.as_str()),
        (&stored(&here)[0].1, "Burn")
    );
    assert!(screen.click("Play").settle().sees("End turn"));
    while !screen.sees("Play again") {
        screen.click("End turn").settle();
    }
    assert!(screen.click("Leave").sees("Imported"));
}

#[test]
fn cards_move_by_drag_and_by_keys_and_every_move_can_be_undone() {
    let mut screen = open(&store());
    screen.click("New").settle().drag("Cinder", "deck").settle();
    screen.hover("Glint").press(Key::Right).press(Key::Enter);
    assert!(screen.sees("2: 2/0/0"));
    assert!(
        screen.click("Undo").sees("1: 1/0/0")
            && screen.press(Key::Ctrl('z')).sees("0: 0/0/0")
            && screen.click("Redo").sees("1: 1/0/0")
    );
    screen
        .settle()
        .hover("Glint")
        .send([Pressed(Button::Secondary), Released(Button::Secondary)]);
    assert!(screen.click("Add").sees("100% by turn 3") && screen.sees("1 of 4 in the deck"));
}

#[test]
fn each_canvas_shows_two_by_seven_three_by_ten_or_four_by_fourteen() {
    let set = crate::deck::sets::set((0..2500).fold("name,cost\n".to_owned(), |csv, n| {
        csv + &format!("Card {n},{}\n", n % 7)
    }));
    for size in SIZES {
        let mut screen = Tester::new(workshop(&set, &store()).with_size(size).editing("A"));
        for count in [14, 30, 56] {
            assert_eq!(tiles(&mut screen, &set).len(), count, "{size:?}");
            screen.click("View").press(Key::Right).click("Close");
        }
    }
}

#[test]
fn sorting_has_a_second_key_and_each_kind_a_block() {
    let set = crate::deck::sets::set(
        "name,kind,subtype,cost\nA,Ship,2 big,1\nB,Ship,1 small,1\nC,Action,,0\nD,Ship,1 small,2\n",
    );
    let mut screen = Tester::new(workshop(&set, &store()).editing("A deck"));
    for order in ["BADC", "BDAC", "ABDC"] {
        assert_eq!(tiles(&mut screen, &set).concat(), order);
        screen
            .click("View")
            .press(Key::Down)
            .press(Key::Right)
            .click("Close");
    }
    assert!(screen.find("C").unwrap().x > screen.find("D").unwrap().x);
}

#[test]
fn unsaved_work_survives_a_crash_and_leaving_asks() {
    let store = store();
    open(&store).click("New").settle().click("Cinder");
    assert!(
        Tester::new(workshop(&CardSet::frontier(), &store).editing("New deck")).sees("1: 1/0/0")
    );
    let mut screen = open(&store);
    assert!(screen.sees("unsaved work is back") && screen.sees("1: 1/0/0"));
    assert!(!screen.app_mut().may_close() && screen.sees("Save first?"));
    assert!(
        screen
            .click("Cancel")
            .press(Key::Escape)
            .click("Discard")
            .sees("Undo delete")
    );
    assert!(open(&store).sees("Undo delete") && stored(&store).is_empty());
}

#[test]
fn the_manager_copies_deletes_undoably_and_asks_before_replacing() {
    let store = store();
    let (mut screen, names) = (open(&store), || {
        stored(&store)
            .into_iter()
            .map(|(name, _)| name)
            .collect::<Vec<_>>()
    });
    screen.click("Copy").click("Copy");
    assert_eq!(names(), ["Dawn Fleet (2)", "Dawn Fleet"]);
    screen
        .click("Rename")
        .press(Key::Ctrl('a'))
        .type_text("Dawn Fleet")
        .press(Key::Enter);
    assert_eq!((screen.sees("Replace it?"), names().len()), (true, 2));
    screen.click("Replace").click("Delete");
    assert!(names().is_empty());
    screen.click("Undo delete");
    assert_eq!(names(), ["Dawn Fleet"]);
}

#[test]
fn a_duel_is_played_by_pointer_and_by_keys_and_scales_nothing() {
    let set = CardSet::frontier();
    let (faces, deck) = (Faces::new(&set).unwrap(), &set.starters()[1].deck);
    let mut screen = Tester::new(DuelScreen::new(&faces, deck, deck, 2).unwrap());
    let (made, mut plays) = (faces.made(), 0);
    while screen.settle().app().duel().winner().is_none() {
        let duel = screen.app().duel().clone();
        let duel::Action::Play(piece, slot) = duel::bot_action(&duel) else {
            screen.press(Key::Char('e'));
            continue;
        };
        let name = &duel.card(piece).name;
        let place = |slot: duel::Slot| {
            format!("my {:?} slot {}", slot.kind(), slot.column() + 1).to_lowercase()
        };
        match slot {
            Some(slot) if slot.kind() == duel::Kind::Ship && plays % 2 == 0 => {
                screen.click(name).click(&place(slot))
            }
            Some(slot) => screen.drag(name, &place(slot)),
            None => screen.hover(name).press(Key::Enter),
        };
        assert_ne!(
            screen.app().duel().hand(duel.active()),
            duel.hand(duel.active())
        );
        plays += 1;
    }
    assert!(plays > 4 && screen.sees("Play again") && faces.made() == made);
}

#[test]
fn the_starter_decks_are_balanced() {
    let table = crate::Sandbox::new().ok("duel --balance 150 --seed 1");
    let overall: Vec<f64> = table
        .lines()
        .map(|line| {
            line.rsplit(' ')
                .next()
                .unwrap()
                .trim_end_matches('%')
                .parse()
                .unwrap()
        })
        .collect();
    assert!(
        overall.len() == 4 && overall.iter().all(|rate| (42.0..58.0).contains(rate)),
        "{table}"
    );
}

#[test]
fn a_monkey_cannot_break_the_workshop_or_the_duel() {
    let (store, set, mut rng) = (store(), CardSet::frontier(), Rng::new(4));
    let (faces, deck) = (Faces::new(&set).unwrap(), &set.starters()[2].deck);
    let mut duel = Tester::new(DuelScreen::new(&faces, deck, deck, 0).unwrap());
    let mut screen = open(&store);
    for step in 0..100_000 * crate::effort() {
        if screen.monkey(&mut rng).pace() == Pace::Quit || step % 3000 == 0 {
            let fresh = workshop(&set, &store).with_size(SIZES[rng.below(2)]);
            screen = Tester::new(if rng.chance(70) {
                fresh.editing("Monkey")
            } else {
                fresh
            });
        }
        if duel.monkey(&mut rng).pace() == Pace::Quit {
            duel = Tester::new(DuelScreen::new(&faces, deck, deck, rng.next_u64()).unwrap());
        }
        if step % 500 == 0 {
            _ = (
                screen.snapshot(),
                screen.take_requests(),
                duel.snapshot(),
                duel.take_requests(),
            );
        }
    }
    assert!(!stored(&store).is_empty());
}

#[test]
fn a_letter_that_opens_a_field_is_not_typed_into_it() {
    let store = store();
    let mut screen = open(&store);
    let typed = |letter: char| {
        [
            KeyDown(Key::Char(letter)),
            Text(letter.into()),
            KeyUp(Key::Char(letter)),
        ]
    };
    screen
        .click("Copy")
        .send(typed('r'))
        .send(typed('s'))
        .press(Key::Enter);
    assert_eq!(stored(&store)[0].0, "s");
}

#[test]
fn sets_with_no_name_keep_their_own_drafts_and_know_each_others_decks() {
    let sets = ["id,name\n1,Wolf", "id,name\n1,Bat"].map(crate::deck::sets::set);
    let store = store();
    for (set, card) in sets.iter().zip(["Wolf", "Bat"]) {
        Tester::new(workshop(set, &store))
            .click("New")
            .settle()
            .click(card);
    }
    for set in &sets {
        let mut screen = Tester::new(workshop(set, &store));
        assert!(screen.sees("unsaved work is back"));
    }
    Tester::new(workshop(&sets[0], &store))
        .settle()
        .click("Save");
    let mismatch = |set: &CardSet| {
        Shelf::new(store.clone(), set.clone())
            .get("New deck")
            .unwrap()
            .mismatch(set)
    };
    assert_eq!(
        sets.each_ref().map(mismatch),
        [
            None,
            Some("It was saved with another set, in which #1 is Wolf".into())
        ]
    );
}

#[test]
fn cards_that_nothing_pays_for_are_pointed_out_and_a_base_tells_its_skills() {
    let mut screen = open(&store());
    screen
        .click("New")
        .settle()
        .click("Cinder")
        .click("Glint")
        .press(Key::Char('c'));
    assert!(screen.sees("Nothing in it makes Solar") && !screen.sees("makes Ember"));

    let set = CardSet::frontier();
    let (faces, deck) = (Faces::new(&set).unwrap(), &set.starters()[1].deck);
    let mut duel = Tester::new(DuelScreen::new(&faces, deck, deck, 2).unwrap());
    let skill = &set.skill(deck.skills().next().unwrap()).unwrap().name;
    assert!(!duel.sees(skill) && duel.move_to((20, 14)).settle().sees(skill));
}

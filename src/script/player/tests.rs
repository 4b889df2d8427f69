use super::*;
use crate::{
    host::Tester,
    store::{MemoryStore, Store},
};
use serde_json::Value;
use std::{cell::RefCell, rc::Rc};

/// A patience with a button for each number up to `MOST`, which shows their sum.
const ADDING: &str = r#"local game = felt.game { name = "Adding", seats = 1 }
function game.deal(state) state.sum, state.stock = 0, felt.pile { cards = felt.deck(), seen_by = "everyone" } end
function game.moves(_, _, offer) for number = 1, MOST do offer("add", number) end end
function game.on.add(state, _, number) state.sum = state.sum + TIMES * number end
function game.outcome() end
function game.status(state) return "Sum " .. state.sum end"#;

#[derive(Clone)]
struct Typist {
    text: Rc<RefCell<Option<String>>>,
    store: Rc<MemoryStore>,
}

impl Typist {
    fn save(&self, most: &str, times: &str) {
        self.text
            .replace(Some(ADDING.replace("MOST", most).replace("TIMES", times)));
    }

    fn stored_moves(&self) -> Vec<String> {
        let matches = self.store.list("adding/matches").unwrap().into_iter();
        let mut moves: Vec<String> = matches
            .map(|(_, json)| serde_json::from_str::<Value>(&json).unwrap()["rounds"][0].to_string())
            .collect();
        moves.sort();
        moves
    }
}

impl Origin for Typist {
    fn poll(&mut self, _: &mut Frame<'_>) -> Option<Result<Script, ScriptError>> {
        Some(Script::new("adding.lua", &self.text.take()?))
    }

    fn set_up(&mut self, game: Game<Scripted>, _: bool) -> Result<Game<Scripted>, String> {
        Ok(game)
    }

    fn open_saves(&self) -> Saves {
        Saves::new(self.store.clone())
    }

    fn report(&mut self, _: Option<&ScriptError>) {}

    fn advice(&self) -> &'static str {
        ""
    }
}

/// A table at which 1, 3 and 2 have been added.
fn after_three_moves() -> (Typist, Tester<Player<Typist>>) {
    let typist = Typist {
        text: Rc::default(),
        store: Rc::new(MemoryStore::new()),
    };
    typist.save("3", "1");
    let mut screen = Tester::new(Player::new(typist.clone()));
    screen.settle().click("Play");
    for number in ["1", "3", "2"] {
        screen.advance(Duration::from_secs(2)).click(number);
    }
    assert!(shows(&mut screen, "Sum 6"));
    (typist, screen)
}

fn shows(screen: &mut Tester<Player<Typist>>, text: &str) -> bool {
    screen.advance(Duration::from_secs(1)).sees(text)
}

#[test]
fn the_moves_are_made_again_by_the_new_rules() {
    let (typist, mut screen) = after_three_moves();
    typist.save("3", "10");
    assert!(shows(&mut screen, "Sum 60"));
    assert_eq!(
        typist.stored_moves(),
        [r#"["0 add 1","0 add 3","0 add 2"]"#]
    );
}

#[test]
fn a_move_that_is_no_longer_legal_cuts_a_copy_short_until_the_rules_are_changed_back() {
    let (typist, mut screen) = after_three_moves();
    let whole = typist.stored_moves();
    typist.save("2", "1");
    assert!(shows(&mut screen, "Sum 1"));
    assert!(typist.stored_moves().contains(&whole[0]));
    typist.save("3", "1");
    assert!(shows(&mut screen, "Sum 6"));
    assert_eq!(typist.stored_moves(), whole);
}

#[test]
fn an_error_shows_until_it_is_mended_and_loses_no_move() {
    let (typist, mut screen) = after_three_moves();
    let whole = typist.stored_moves();
    for (most, times, place) in [
        ("= =", "1", "adding.lua:3:"),
        ("3", "nil", "adding.lua:4:"),
        ("nil", "1", "adding.lua:3:"),
    ] {
        typist.save(most, times);
        assert!(shows(&mut screen, place), "{most} {times}");
    }
    typist.save("3", "2");
    assert!(shows(&mut screen, "Sum 12"));
    assert_eq!(typist.stored_moves(), whole);
}

#[test]
fn a_match_that_is_begun_after_a_cut_is_not_taken_for_its_copy() {
    let (typist, mut screen) = after_three_moves();
    typist.save("2", "1");
    assert!(shows(&mut screen, "Sum 1"));
    screen.advance(Duration::from_secs(9)).press(Key::Escape);
    screen.advance(Duration::from_secs(2)).click("New deal");
    screen.advance(Duration::from_secs(2)).click("Give up");
    screen.advance(Duration::from_secs(4)).click("2");
    assert!(shows(&mut screen, "Sum 2"));
    typist.save("3", "10");
    assert!(shows(&mut screen, "Sum 20"));
    // The copy went when it was given up.
    assert_eq!(
        typist.stored_moves(),
        [r#"["0 add 1","0 add 3","0 add 2"]"#, r#"["0 add 2"]"#]
    );
}

#[test]
fn a_pointer_that_rests_through_a_reload_still_clicks() {
    use crate::input::{Button, InputEvent};
    let (typist, mut screen) = after_three_moves();
    typist.save("3", "10");
    screen.advance(Duration::from_secs(3));
    screen.send([
        InputEvent::Pressed(Button::Primary),
        InputEvent::Released(Button::Primary),
    ]);
    assert!(shows(&mut screen, "Sum 80"));
}

//! Plays the game as a person would, with no window.

use super::{GAME, Golf, VERSION, game};
use felt320::{game_prelude::*, host::Tester};

#[test]
fn a_saved_game_is_played_to_its_end_and_its_score_is_kept() {
    let mut golf = Golf::deal(1);
    let mut saves = Saves::in_memory();
    saves.save(GAME, VERSION, &golf);
    let store = saves.store().clone();

    let mut player = Tester::new(game(saves));
    player.click("Continue").settle();
    for _ in 0..52 {
        let mut cards = golf.columns.iter().flatten().copied();
        if let Some(card) = cards.find(|card| golf.can_play(card)) {
            player.click(card.name()).settle();
            golf.play(card);
        } else if !golf.is_over() {
            player.click("stock").settle();
            golf.draw();
        }
    }
    assert!(player.sees(&format!("You scored {}", golf.score)));

    let mut next_day = Tester::new(game(Saves::new(store)));
    assert!(next_day.sees(&format!("Best: {}", golf.score)));
}

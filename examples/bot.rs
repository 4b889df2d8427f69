//! A bot of your own, and a match-up against the baseline.

use felt320::games::uno::{Action, Bot, Choice, Level, Round, Setup, View};
use std::error::Error;

/// Sheds coloured cards before wilds, and names the colour that it holds most of.
struct Hoarder;

impl Bot for Hoarder {
    fn think(&mut self, view: &View<'_>) -> Option<Action> {
        let held = |suit| view.hand().iter().filter(|c| c.face.suit() == suit).count();
        view.legal().into_iter().max_by_key(|action| match *action {
            Action::Call | Action::Catch => 1000,
            Action::Play { card, choice } => match choice {
                Some(Choice::Color(color)) => 10 + held(Some(color)),
                _ => 100 + held(card.face.suit()) + card.face.points() as usize / 10,
            },
            Action::Name { color } => held(Some(color)),
            Action::Challenge => 0,
            _ => 1,
        })
    }
}

/// How many of `rounds` it wins, starting every other one.
pub fn wins(rounds: u64) -> Result<u64, Box<dyn Error>> {
    let mut wins = 0;
    for seed in 0..rounds {
        let mut bots: [Box<dyn Bot>; 2] = [Box::new(Hoarder), Level::Random.bot(seed)];
        let mut round = Round::deal(&Setup::new(2, seed)?, seed as usize);
        while let Some(seat) = round.to_act() {
            let action = bots[seat.index()].decide(&round.view(seat));
            round.apply(seat, action)?;
        }
        wins += u64::from(round.winner().is_some_and(|(seat, _)| seat.index() == 0));
    }
    Ok(wins)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Hoarder won {} of 10000 rounds", wins(10_000)?);
    Ok(())
}

//! The deck-building screens in a game of your own: here, Frontier and the duel.

use felt320::{
    deck::{CardSet, Faces},
    games::{duel::DuelScreen, workshop::Workshop},
    host,
    prelude::*,
    store::Store,
};
use std::{error::Error, rc::Rc};

pub fn game(store: Rc<dyn Store>) -> Result<Workshop, Box<dyn Error>> {
    let (set, mut rng) = (CardSet::frontier(), Rng::new(host::random_seed()));
    let faces = Faces::new(&set)?;
    Ok(Workshop::new(faces.clone(), store).with_play(move |deck| {
        let rival = rng
            .pick(set.starters())
            .map_or(deck, |starter| &starter.deck);
        DuelScreen::new(&faces, deck, rival, rng.next_u64()).map_err(|error| error.to_string())
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let workshop = game(host::open_store("felt320")?)?.standalone();
    Ok(Window::new("Workshop").run(workshop)?)
}

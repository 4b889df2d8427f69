//! The deck-building screens in a game of your own: here, Frontier and the duel.

use felt320::{
    deck::{CardSet, Faces},
    games::workshop::Workshop,
    host,
    prelude::*,
    store::Store,
};
use std::{error::Error, rc::Rc};

pub fn game(store: Rc<dyn Store>) -> Result<Workshop, Box<dyn Error>> {
    let faces = Faces::new(&CardSet::frontier())?;
    Ok(Workshop::new(faces, store).with_duel())
}

fn main() -> Result<(), Box<dyn Error>> {
    let workshop = game(host::open_store("felt320")?)?.standalone();
    Ok(Window::new("Workshop").run(workshop)?)
}

//! Telling presses that are meant for the cards from those that are not.

use super::{source::Shown, tableau::Tableau};
use crate::{games::uno, input::InputEvent, prelude::*};

/// What the player means by something done to the cards.
pub enum Meant {
    Play(uno::Card),
    Draw,
}

pub fn meant_by(event: Event<Shown>, tableau: &Tableau) -> Option<Meant> {
    match event {
        Event::Clicked { card, zone, .. } if zone == tableau.hand() => card.card.map(Meant::Play),
        Event::Dropped(drop) | Event::Refused(drop) if drop.to == tableau.discards => {
            drop.card.card.map(Meant::Play)
        }
        Event::Clicked { zone, .. } | Event::SlotClicked { zone, .. } if zone == tableau.pile => {
            Some(Meant::Draw)
        }
        _ => None,
    }
}

/// `input` without the presses that skip the deal, or an Enter that answers the prompt.
pub fn for_the_table(input: &Input, is_dealing: bool, is_enter_taken: bool) -> Input {
    let mut rest = Input::new();
    for event in input.events() {
        match event {
            InputEvent::Pressed(_) | InputEvent::KeyDown(Key::Enter | Key::Space) if is_dealing => {
            }
            InputEvent::KeyDown(Key::Enter) if is_enter_taken => {}
            _ => rest.push(event.clone()),
        }
    }
    rest
}

/// Whether it moves the keyboard's cursor.
pub fn steers(key: Key) -> bool {
    key.direction().is_some() || matches!(key, Key::Home | Key::End)
}

/// Whether it is a click or a key, and not just the pointer passing.
pub fn is_deliberate(event: &InputEvent) -> bool {
    matches!(event, InputEvent::KeyDown(_) | InputEvent::Released(_))
}

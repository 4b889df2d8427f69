//! A script's cards in a host's own art.

use super::{Script, Scripted};
use crate::{
    Atlas, Canvas, Rect, Size, Sprite,
    gfx::{Filter, card_names::CardNames},
    kit::{Game, SetCard},
    rules::Hideable,
    table::{Art, Card},
};
use std::rc::Rc;

/// The host's pictures, and for the cards that it has none of, the script's.
struct Overlaid {
    own: Atlas,
    usual: Rc<dyn Art<SetCard>>,
}

impl Art<SetCard> for Overlaid {
    fn card_size(&self) -> Size {
        self.usual.card_size()
    }

    fn face(&self, card: &SetCard, size: Size) -> Sprite {
        let own = self.own.get(card.name()).cloned();
        own.unwrap_or_else(|| self.usual.face(card, size))
    }

    fn back(&self, card: &SetCard, size: Size) -> Sprite {
        let own = self.own.get("back").cloned();
        own.unwrap_or_else(|| self.usual.back(card, size))
    }

    fn decorate(&self, card: &SetCard, canvas: &mut Canvas<'_>, rect: Rect) {
        self.usual.decorate(card, canvas, rect);
    }
}

impl Script {
    /// The game, with those faces and that back that `art` has.
    pub(crate) fn game_with_art(&self, art: &Atlas) -> Game<Scripted> {
        self.game().with_card_art(self.overlaid(art))
    }

    /// Each face of that game, and its back.
    pub(crate) fn card_pictures(&self, art: &Atlas) -> Vec<Sprite> {
        let (art, deck) = (self.overlaid(art), &self.loaded().deck);
        let faces = deck
            .cards
            .each()
            .map(|card| art.face(&card, deck.card_size));
        faces
            .chain([art.back(&SetCard::HIDDEN, deck.card_size)])
            .collect()
    }

    /// The standard deck's cards may be named as packs name them.
    fn overlaid(&self, art: &Atlas) -> Overlaid {
        let (deck, standard) = (&self.loaded().deck, CardNames::standard());
        let aliases = standard.find_in(art);
        let picture = |name: &str| {
            let alias = aliases
                .get(name)
                .filter(|_| deck.is_standard || name == "back");
            let picture = art.get(alias.unwrap_or(&name))?;
            Some((
                name.to_owned(),
                picture.scaled_as_card(deck.card_size, Filter::Area),
            ))
        };
        let faces = deck.cards.each().filter_map(|card| picture(card.name()));
        Overlaid {
            own: faces.chain(picture("back")).collect(),
            usual: deck.art(),
        }
    }
}

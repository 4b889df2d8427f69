//! `felt320 workshop`: the deck manager and editor.

use super::{
    Context, Outcome,
    art::Pictures,
    sets::{Columns, parse_size},
};
use crate::{
    Size,
    deck::{CardSet, Faces},
    games::{
        uno::{LastCard, Level, Match, Setup},
        workshop::Workshop,
    },
    host::random_seed,
    store::Store,
};
use std::{path::PathBuf, rc::Rc};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  felt320 workshop --size 1600x1000\n  felt320 workshop --set my-cards.csv --art my-pictures"
)]
pub struct Args {
    /// A built-in set's name (frontier, last-card), or a CSV, TSV, xlsx, ods, JSON or TOML file [default: both built-in sets]
    #[arg(long)]
    set: Option<PathBuf>,
    /// The canvas, from 320x200 up; it is designed for that, 800x500 and 1600x1000
    #[arg(long, default_value = "320x200", value_name = "WxH", value_parser = parse_size)]
    size: Size,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    columns: Columns,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        if self.size.w < 320 || self.size.h < 200 {
            return Err(format!("--size {} is smaller than 320x200", self.size).into());
        }
        let set = self
            .set
            .as_ref()
            .map_or(Ok(CardSet::frontier()), |set| self.columns.load(set))?;
        let (faces, (store, notice)) = (self.pictures.faces(&set)?, context.store_or_memory());
        let second = self
            .set
            .is_none()
            .then(|| Faces::new(&CardSet::last_card()))
            .transpose()?;
        let workshop = open(faces, second, &store).with_size(self.size);
        Ok(context.open_as_preferred(
            "Workshop",
            notice.into_iter().fold(workshop, Workshop::with_saving_off),
        )??)
    }
}

/// The workshop for one set or two, each with the game that its decks are for, if there is one.
pub fn open(first: Faces, second: Option<Faces>, store: &Rc<dyn Store>) -> Workshop {
    let playable = |workshop: Workshop, faces: Faces| {
        let store = store.clone();
        if faces.set().name() == CardSet::last_card().name() {
            return workshop.with_play(move |deck| {
                // As many as the deck can deal to, up to four.
                let setup = Setup::new((deck.size() as usize / 14).clamp(2, 4), random_seed())
                    .and_then(|setup| setup.with_built_deck(deck));
                Ok(LastCard::playing(Match::new(
                    &setup.map_err(|error| error.to_string())?,
                    1,
                    Level::Normal,
                ))
                .with_store(store.clone()))
            });
        }
        let has_ships = faces
            .set()
            .kinds()
            .iter()
            .any(|kind| kind.eq_ignore_ascii_case("ship"));
        if has_ships {
            workshop.with_duel()
        } else {
            workshop
        }
    };
    let workshop = playable(Workshop::new(first.clone(), store.clone()), first);
    second.into_iter().fold(workshop, |workshop, faces| {
        playable(workshop.with_set(faces.clone()), faces)
    })
}

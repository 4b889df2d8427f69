//! `felt320 duel`: a duel against the bot.

use super::{Context, Outcome, deck::decode, note, print, sets::Columns};
use crate::{
    deck::{CardSet, Deck, Faces},
    games::duel::{Decks, Duel, DuelScreen, bot_named},
    host::random_seed,
    rules::Simulation,
    text::percent,
};
use std::{io, path::PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  felt320 duel --seed 3\n  felt320 duel --balance 500")]
pub struct Args {
    /// Your deckstring [default: a starter deck]
    #[arg(long, value_name = "CODE")]
    deck: Option<String>,
    /// The same seed gives the same decks and draws [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A set that keeps to the duel's vocabulary
    #[arg(long, default_value = "frontier")]
    set: PathBuf,
    /// Open no window, but play this many duels between bots for each pair of starter decks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    balance: Option<u32>,
    /// Play in plain lines of text; with no --deck or --seed, resume any unfinished duel
    #[arg(long)]
    text: bool,
    #[command(flatten)]
    columns: Columns,
}

impl Args {
    pub fn run(self, text: bool, context: &Context) -> Outcome {
        let set = self.columns.load(&self.set)?;
        let seed = self.seed.unwrap_or_else(random_seed);
        let deck = self.deck.map(|code| decode(&code, &set)).transpose()?;
        if let Some(duels) = self.balance {
            return balance(&set, deck, duels.into(), seed);
        }
        let (faces, (store, _)) = (Faces::new(&set)?, context.store_or_memory());
        let duel = || {
            DuelScreen::against_starter(&faces, deck.as_ref(), seed)
                .map(|duel| duel.with_store(store.clone()))
        };
        if !text && !self.text {
            match context.open_as_preferred("Duel", duel()?.with_title())? {
                Ok(()) => return Ok(()),
                Err(no_display) => note(format!("{no_display}, so playing in text")),
            }
        }
        let resumes = deck.is_none() && self.seed.is_none();
        Ok(duel()?.play_in_text(
            resumes,
            &mut io::BufReader::new(io::stdin()),
            &mut io::stdout(),
        )?)
    }
}

/// Prints each deck's wins against each other, going first in every other duel.
fn balance(set: &CardSet, own: Option<Deck>, duels: u64, seed: u64) -> Outcome {
    let decks: Vec<(String, Deck)> = set
        .starters()
        .iter()
        .map(|starter| (starter.name.clone(), starter.deck.clone()))
        .chain(own.map(|deck| ("Your deck".into(), deck)))
        .collect();
    for (name, deck) in &decks {
        Duel::new(set, [deck, deck], seed).map_err(|error| format!("{name}: {error}"))?;
    }
    if decks.len() < 2 {
        return Err(format!(
            "--balance needs two decks, and has {}: give the set starter decks, or add one with --deck",
            decks.len()
        )
        .into());
    }
    let mut wins = vec![vec![0; decks.len()]; decks.len()];
    for (a, b) in (0..decks.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let pair = Decks::new(set, [&decks[a].1, &decks[b].1])?;
        let simulation = Simulation::<Duel>::new(&["captain"; 2], seed, pair).with_bots(bot_named);
        wins[a][b] = simulation.run(duels, None, |_| {})?.wins()[0];
        wins[b][a] = duels - wins[a][b];
    }
    decks
        .iter()
        .zip(&wins)
        .enumerate()
        .try_for_each(|(a, ((name, _), row))| {
            let cells: String = row
                .iter()
                .enumerate()
                .map(|(b, won)| {
                    if a == b {
                        "     -".into()
                    } else {
                        format!("{:>6}", percent(*won as f64 / duels as f64, 0))
                    }
                })
                .collect();
            let played = duels * (decks.len() as u64 - 1);
            let overall = percent(row.iter().sum::<u64>() as f64 / played as f64, 1);
            print(format!(
                "{:<14}{cells}   overall {overall}",
                crate::printable(name)
            ))
        })
}

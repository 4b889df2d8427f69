//! `felt320 deck`: deckstrings, deck lists and stored decks.

use super::{Context, Outcome, note, print, read_input, sets::Columns};
use crate::{
    LoadError, OutputFile,
    deck::{CardSet, Deck, Fault, Import, Shelf, ShelfError},
    printable,
};
use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  felt320 deck encode my-deck.txt --set my-cards.csv\n  felt320 deck save Burn my-deck.txt\n  felt320 deck export Burn | felt320 deck check -"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// A built-in set's name (frontier, last-card), or a CSV, TSV, xlsx, ods, JSON or TOML file
    #[arg(long, global = true, default_value = "frontier")]
    set: PathBuf,
    #[command(flatten)]
    columns: Columns,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the deckstring of a deck list; FILE may be -
    Encode {
        file: PathBuf,
        /// Undo every upgrade first
        #[arg(long)]
        base: bool,
    },
    /// Print the deck list of a deckstring
    Decode {
        #[arg(allow_hyphen_values = true)]
        code: String,
    },
    /// Say whether a deck is legal, and if not, why
    Check { file: PathBuf },
    /// Store a deck list or a deckstring under a name
    Save {
        name: String,
        file: PathBuf,
        /// Replace a deck of that name without asking
        #[arg(long)]
        force: bool,
    },
    /// List the stored decks
    List,
    /// Print the list of a stored deck, or of a starter deck
    Export { name: String },
    /// Delete a stored deck, printing its code
    Delete { name: String },
    /// Write the stored decks of every set to a file, keeping those that it holds
    Backup { file: PathBuf },
    /// Add a backup's decks to those stored, overwriting none
    Restore { file: PathBuf },
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let set = self.columns.load(&self.set)?;
        let shelf = || context.store().map(|store| Shelf::new(store, set.clone()));
        let warn = |faults: Vec<String>| {
            faults
                .into_iter()
                .for_each(|fault| note(format!("warning: {fault}")))
        };
        let faults = |deck: &Deck| {
            deck.faults(&set)
                .iter()
                .map(Fault::to_string)
                .collect::<Vec<_>>()
        };
        let list = |deck: &Deck| Ok(io::stdout().write_all(deck.to_list(&set).as_bytes())?);
        match self.command {
            Command::Encode { file, base } => {
                let deck = read_deck(&file, &set)?;
                let deck = if base {
                    deck.to_base(set.scheme())
                } else {
                    deck
                };
                warn(faults(&deck));
                print(deck.to_code(&set))
            }
            Command::Decode { code } => {
                let deck = decode(&code, &set)?;
                warn(
                    faults(&deck)
                        .into_iter()
                        .filter(|fault| fault.contains("missing"))
                        .collect(),
                );
                list(&deck)
            }
            Command::Check { file } => {
                let deck = read_deck(&file, &set)?;
                let kinds = set
                    .kinds()
                    .iter()
                    .zip(deck.count_by_kind(&set))
                    .filter(|&(_, count)| count > 0);
                print(printable(&kinds.fold(
                    format!("cards: {}", deck.size()),
                    |line, (kind, count)| format!("{line}, {kind}: {count}"),
                )))?;
                match faults(&deck)[..] {
                    [] => print("legal"),
                    ref faults => Err(format!(
                        "{}: the deck is illegal. {}",
                        file.display(),
                        faults.join(". ")
                    )
                    .into()),
                }
            }
            Command::Save { name, file, force } => {
                let (deck, shelf) = (read_deck(&file, &set)?, shelf()?);
                match shelf.add(&name, &deck) {
                    Err(ShelfError::Exists(_)) if force || confirms(&name)? => {
                        replace(&shelf, &name, &deck)?
                    }
                    Err(error @ ShelfError::Exists(_)) => {
                        return Err(format!(
                            "{error}; choose another name, or replace it with --force"
                        )
                        .into());
                    }
                    other => other?,
                }
                warn(faults(&deck));
                Ok(())
            }
            Command::List => shelf()?
                .list()?
                .into_iter()
                .try_for_each(|stored| match stored {
                    Ok(stored) => {
                        let energy = stored
                            .deck
                            .energy()
                            .and_then(|place| set.energies().get(place))
                            .map_or("-", String::as_str);
                        let verdict = stored
                            .fault_messages(&set)
                            .into_iter()
                            .next()
                            .unwrap_or("legal".into());
                        let counts = format!(
                            "{}\t{}",
                            count(stored.deck.size() as usize, "card"),
                            count(stored.deck.skills().len(), "skill")
                        );
                        print(format!(
                            "{}\t{}\t{counts}\t{}\t{}",
                            printable(&stored.name),
                            printable(energy),
                            stored.deck.to_code(&set),
                            printable(&verdict)
                        ))
                    }
                    Err(error) => {
                        note(format!("warning: {error}"));
                        Ok(())
                    }
                }),
            Command::Export { name } => {
                let starter = set.starters().iter().find(|starter| starter.name == name);
                let stored = match (shelf()?.get(&name), starter) {
                    (Err(ShelfError::NotFound(_)), Some(starter)) => return list(&starter.deck),
                    (stored, _) => stored?,
                };
                if let Some(why) = stored.mismatch(&set) {
                    return Err(format!(
                        "{name}: {why}. Its code is {}",
                        stored.deck.to_code(&set)
                    )
                    .into());
                }
                warn(
                    stored
                        .fault_messages(&set)
                        .into_iter()
                        .filter(|fault| fault.contains("missing"))
                        .collect(),
                );
                list(&stored.deck)
            }
            Command::Delete { name } => delete(&shelf()?, &name),
            Command::Backup { file } if file.as_os_str() == "-" => {
                warn(unreadable(&shelf()?)?);
                Ok(io::stdout().write_all(&shelf()?.backup(None)?)?)
            }
            Command::Backup { file } => {
                let mut output = OutputFile::create(&file)?;
                let earlier = output
                    .replaces_a_file()
                    .then(|| read_input(&file, Shelf::MAX_BACKUP))
                    .transpose()?
                    .filter(|bytes| !bytes.is_empty());
                warn(unreadable(&shelf()?)?);
                let backup = shelf()?.backup(earlier.as_deref());
                output.write_all(&backup.map_err(in_file(&file))?)?;
                Ok(output.finish()?)
            }
            Command::Restore { file } => {
                let added = shelf()?
                    .restore(&read_input(&file, Shelf::MAX_BACKUP)?)
                    .map_err(in_file(&file))?;
                note(format!("decks added: {added}"));
                warn(unreadable(&shelf()?)?);
                Ok(())
            }
        }
    }
}

/// What is wrong with each stored deck that cannot be read.
fn unreadable(shelf: &Shelf) -> Result<Vec<String>, ShelfError> {
    let errors = shelf.list()?.into_iter().filter_map(Result::err);
    Ok(errors.map(|error| error.to_string()).collect())
}

fn count(n: usize, thing: &str) -> String {
    format!("{n} {thing}{}", if n == 1 { "" } else { "s" })
}

fn in_file(file: &Path) -> impl Fn(ShelfError) -> ShelfError {
    move |error| {
        if let ShelfError::Backup(error) = error {
            error.in_file(file.display()).into()
        } else {
            error
        }
    }
}

/// A code alone, or one within a message.
pub fn decode(text: &str, set: &CardSet) -> Outcome<Deck> {
    Deck::from_code(text, set).or_else(|error| {
        let within = text
            .trim()
            .contains([' ', '\n', '/', '='])
            .then(|| Import::read(text, set).and_then(Import::into_deck).ok());
        let owner = CardSet::BUILT_IN.iter().find(|name| {
            CardSet::built_in(name).is_some_and(|other| Deck::from_code(text, &other).is_ok())
        });
        within.flatten().ok_or_else(|| {
            owner
                .map_or(error.to_string(), |name| {
                    format!("{error}; it fits the set {name}")
                })
                .into()
        })
    })
}

fn read_deck(file: &Path, set: &CardSet) -> Outcome<Deck> {
    let named = |error: LoadError| error.in_file(file.display());
    let has_file_ending = file
        .extension()
        .is_some_and(|ending| (1..=4).contains(&ending.len()));
    let may_be_code = !has_file_ending && file.as_os_str() != "-" && !file.exists();
    if let Some(code) = file.to_str().filter(|_| may_be_code) {
        return decode(code, set).map_err(|error| {
            format!("{code}: it names no file, and fails as a deck's code: {error}").into()
        });
    }
    let mut import = Import::read(read_input(file, Import::MAX_BYTES)?, set).map_err(named)?;
    for guess in &import.notes {
        note(format!("note: {}: {guess}", file.display()));
    }
    if import.sideboard.size() > 0 {
        note(format!(
            "note: sideboard cards kept out of the deck: {}",
            import.sideboard.size()
        ));
    }
    let last = import.problems.pop();
    import
        .problems
        .into_iter()
        .for_each(|problem| note(format!("error: {}", named(problem))));
    last.map_or(Ok(import.deck), |problem| Err(named(problem).into()))
}

fn confirms(name: &str) -> io::Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        note(format!("Replace the deck named {name}? [y/N]"));
        io::stdin().read_line(&mut answer)?;
    }
    Ok(answer.trim().to_lowercase().starts_with('y'))
}

/// Stores `deck` in the place of the one that has its name.
fn replace(shelf: &Shelf, name: &str, deck: &Deck) -> Result<(), ShelfError> {
    match shelf.get(name) {
        Ok(old) if old.deck == *deck => Ok(()),
        Ok(old) => shelf.replace(&old, deck, None),
        Err(ShelfError::Unreadable(..)) => {
            shelf.remove_unreadable(name)?;
            shelf.add(name, deck)
        }
        Err(error) => Err(error),
    }
}

fn delete(shelf: &Shelf, name: &str) -> Outcome {
    match shelf.get(name) {
        Ok(stored) => {
            shelf.remove(&stored)?;
            let code = stored.deck.to_code(shelf.set());
            note(format!("deleted {name}; its code was {code}"));
        }
        Err(ShelfError::Unreadable(..)) => {
            shelf.remove_unreadable(name)?;
            note(format!("deleted {name}, which could not be read"));
        }
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

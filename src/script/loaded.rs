//! A script that has been read.

use super::{
    cards::Deck,
    description::Description,
    error::{ScriptError, Source},
    fields::Shape,
    files::{Assets, Files, NoFiles},
    looks::Dress,
    lua::Machine,
    words::kept,
};
use crate::rules::Facts;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

pub(super) const LONGEST_SOURCE: usize = 1 << 20;

/// The scripts that are in use, the latest last, so that a state from a friend's machine can find its own.
static IN_USE: Mutex<Vec<Weak<Run>>> = Mutex::new(Vec::new());

/// A game in Lua that has been read and found sound. Clones are cheap.
#[derive(Clone)]
pub struct Script(Arc<Run>);

struct Run {
    loaded: Arc<Loaded>,
    /// The first error that the script has met in play.
    failure: OnceLock<ScriptError>,
}

pub(super) struct Loaded {
    pub source: Arc<Source>,
    pub facts: Facts,
    pub description: Description,
    pub deck: Deck,
    pub dress: Dress,
    /// Whether `game.deal` takes the last round's state.
    pub carries_on: bool,
}

impl Script {
    /// Reads a script that names no files. Errors call it `file`.
    pub fn new(file: &str, text: &str) -> Result<Self, ScriptError> {
        Self::with_files(file, text, &mut NoFiles)
    }

    pub(crate) fn with_files(
        file: &str,
        text: &str,
        files: &mut dyn Files,
    ) -> Result<Self, ScriptError> {
        if text.len() > LONGEST_SOURCE {
            return Err(ScriptError::new(
                file,
                None,
                "larger than the limit of 1 MiB",
            ));
        }
        let mut text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        if text.starts_with("#!") {
            text.insert_str(0, "--");
        }
        let source = Arc::new(Source {
            file: file.into(),
            text,
        });
        let (mut machine, said) = Machine::open(&source, true)?;
        let mut assets = Assets::new(files);
        let locate = |mistake| source.locate(mistake);
        let description = Description::read(&said, "game").map_err(locate)?;
        let deck = Deck::read(&description, &mut assets).map_err(locate)?;
        machine.prepare(&description, &deck)?;
        let loaded = Loaded {
            facts: facts_of(&description, &source, &deck)?,
            dress: Dress::read(&description, &deck, &source, &mut machine, &mut assets)?,
            carries_on: machine.parameters_of(&description.rules.deal) > 2,
            source,
            description,
            deck,
        };
        Ok(Self::running(loaded.into()))
    }

    fn running(loaded: Arc<Loaded>) -> Self {
        let run = Arc::new(Run {
            loaded,
            failure: OnceLock::new(),
        });
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|other| other.strong_count() > 0);
        in_use.push(Arc::downgrade(&run));
        Self(run)
    }

    /// The same script, with no failure behind it.
    pub fn afresh(&self) -> Self {
        Self::running(self.0.loaded.clone())
    }

    /// The game's name, as its title screen has it.
    pub fn title(&self) -> &str {
        &self.loaded().description.title
    }

    /// The first error that the script has met in play. From then on its matches stand still, but for
    /// those in a server's rooms, where each has only its own errors.
    pub fn failure(&self) -> Option<&ScriptError> {
        self.0.failure.get()
    }

    pub(super) fn report(&self, error: &ScriptError) {
        self.0.failure.get_or_init(|| error.clone());
    }

    pub(super) fn loaded(&self) -> &Arc<Loaded> {
        &self.0.loaded
    }

    /// The script's text, as it is run.
    #[cfg(any(
        feature = "cli",
        feature = "hosting",
        all(feature = "window", target_family = "wasm")
    ))]
    pub(crate) fn text(&self) -> &str {
        &self.loaded().source.text
    }

    /// What its saves are kept under on a web host.
    #[cfg(feature = "cli")]
    pub(crate) fn id(&self) -> &str {
        self.loaded()
            .description
            .id
            .as_deref()
            .unwrap_or(self.name())
    }

    /// The game's name in records and rooms: its title in lower case, with hyphens.
    pub(crate) fn name(&self) -> &'static str {
        self.loaded().facts.name
    }

    /// The script in use that has this `edition`, or else the latest of that `name`.
    pub(super) fn in_use(name: &str, edition: u32) -> Option<Self> {
        let in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let runs = in_use.iter().filter_map(Weak::upgrade).map(Self);
        let namesakes = runs.filter(|script| script.name() == name);
        namesakes.max_by_key(|script| script.loaded().facts.edition == edition)
    }
}

fn facts_of(description: &Description, source: &Source, deck: &Deck) -> Result<Facts, ScriptError> {
    const LONGEST_NAME: usize = 40;
    let title = description.title.to_lowercase();
    let words = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words)
        .join("-")
        .chars()
        .take(LONGEST_NAME)
        .collect();
    let rows = deck
        .rows
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    let bytes = source.text.trim().bytes().chain(rows.bytes());
    Ok(Facts {
        name: kept(if name.is_empty() { "game" } else { &name })
            .map_err(|why| source.error(1, why))?,
        version: description.version,
        edition: bytes.fold(0, |hash, byte| crate::rng::mix(hash ^ u64::from(byte))) as u32,
        seats: description.seats.clone(),
        target: description.target,
        rounds: description.rounds,
        can_undo: description.can_undo,
    })
}

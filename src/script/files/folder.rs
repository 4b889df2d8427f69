//! A script on disk, and the files in its folder. It can reach no others.

use super::Files;
use crate::{
    Atlas, LoadError, Size, Sprite,
    deck::{CardDef, CardSet, SetReader, Severity},
    gfx::{ArtReader, ArtUse, Filter},
    load,
    script::{Script, ScriptError, loaded::LONGEST_SOURCE},
    sound::Sound,
};
use serde_json::{Map, Value};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const LARGEST_FILE: usize = 16 << 20;

/// What was made of a file, for a page to be given.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only `felt320 web` reads it")
)]
pub(crate) enum Used {
    Rows(Value),
    Picture(Sprite),
    Pack(Atlas),
    Sound(Vec<u8>),
}

pub(crate) struct Folder {
    script: PathBuf,
    /// The real path of the script's folder.
    root: PathBuf,
    /// Each path that the script depends on, whether or not it could be read.
    pub paths: Vec<PathBuf>,
    /// By the name that the script gives.
    pub used: BTreeMap<String, Used>,
    /// What the readers of its cards and its art had to say.
    pub notes: Vec<String>,
}

impl Script {
    /// Reads a `.lua` file, or the `game.lua` in a folder, with the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ScriptError> {
        let mut folder = Folder::of(path.as_ref());
        folder.read_script(&folder.script().display().to_string())
    }
}

impl Folder {
    /// The folder of the script at `path`, or of the `game.lua` in it.
    pub fn of(path: &Path) -> Self {
        let script = if path.is_dir() {
            path.join("game.lua")
        } else {
            path.into()
        };
        let real = script.canonicalize().unwrap_or_else(|_| script.clone());
        Self {
            root: real.parent().map(Path::to_owned).unwrap_or_default(),
            paths: vec![script.clone()],
            script,
            used: BTreeMap::new(),
            notes: Vec::new(),
        }
    }

    pub fn script(&self) -> &Path {
        &self.script
    }

    /// Reads the script, which errors call `shown`.
    pub fn read_script(&mut self, shown: &str) -> Result<Script, ScriptError> {
        let read = || {
            load::decode_text(&load::read_limited(
                std::fs::File::open(&self.script)?,
                LONGEST_SOURCE,
            )?)
        };
        let text = read().map_err(|why| ScriptError::new(shown, None, why))?;
        Script::with_files(shown, &text, self)
    }

    fn reach(&mut self, name: &str) -> Result<PathBuf, LoadError> {
        // A script that was written on Windows works elsewhere too.
        let path = self.root.join(name.replace('\\', "/"));
        self.paths.push(path.clone());
        load::check_within(&self.root, &path).map(|()| path)
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, LoadError> {
        load::read_limited(std::fs::File::open(self.reach(name)?)?, LARGEST_FILE)
    }
}

impl Files for Folder {
    fn rows(&mut self, name: &str) -> Result<Value, String> {
        let read = |bytes: Vec<u8>| match name.to_lowercase().ends_with(".json") {
            true => SetReader::new().read_json(&bytes),
            false => SetReader::new().read_table(&bytes),
        };
        let report = self.read(name).and_then(read);
        let report = report.map_err(|why| why.to_string())?;
        for mut problem in report.problems.iter().cloned() {
            problem.file = Some(name.into());
            if problem.severity == Severity::Warning {
                self.notes.push(problem.to_string());
            }
        }
        let rows = rows_of(&report.into_set().map_err(|why| why.to_string())?);
        self.used.insert(name.into(), Used::Rows(rows.clone()));
        Ok(rows)
    }

    fn picture(&mut self, name: &str) -> Result<Sprite, String> {
        let picture = self
            .reach(name)
            .and_then(Sprite::load)
            .map_err(LoadError::into_cause)?;
        let picture = for_the_screen(&picture);
        self.used
            .insert(name.into(), Used::Picture(picture.clone()));
        Ok(picture)
    }

    fn pack(&mut self, name: &str, is_standard: bool) -> Result<Atlas, String> {
        let path = self.reach(name).map_err(LoadError::into_cause)?;
        let reader = ArtReader::new(if is_standard {
            ArtUse::Standard
        } else {
            ArtUse::Pictures
        });
        let read = reader.load_noting(&path, Some(&self.root), &mut self.paths);
        let report = read.map_err(LoadError::into_cause)?;
        let notes = report.notes.iter();
        let shown = crate::printable(name);
        (self.notes).extend(notes.map(|note| format!("{shown}: {note}")));
        let pack: Atlas = report
            .atlas
            .iter()
            .map(|(name, sprite)| (name, for_the_screen(sprite)))
            .collect();
        self.used.insert(name.into(), Used::Pack(pack.clone()));
        Ok(pack)
    }

    fn note(&mut self, words: String) {
        self.notes.push(words);
    }

    fn sound(&mut self, name: &str) -> Result<Sound, String> {
        let bytes = self.read(name).map_err(LoadError::into_cause)?;
        let sound = Sound::from_bytes(&bytes).map_err(LoadError::into_cause)?;
        self.used.insert(name.into(), Used::Sound(bytes));
        Ok(sound)
    }
}

/// `picture`, shrunk until it only just covers the screen if it is larger than that.
fn for_the_screen(picture: &Sprite) -> Sprite {
    let Size { w, h } = picture.size();
    let scale =
        (f64::from(Size::SCREEN.w) / f64::from(w)).max(f64::from(Size::SCREEN.h) / f64::from(h));
    let side = |side: i32| (f64::from(side) * scale.min(1.0)).round() as i32;
    picture.scaled((side(w), side(h)), Filter::Area)
}

/// Each card's cells, under headings in lower case with `_` for spaces. A column of numbers has 0
/// in its empty cells, and any other has "".
fn rows_of(set: &CardSet) -> Value {
    let cells_of = |card: &CardDef| -> BTreeMap<String, String> {
        let abilities = card
            .abilities
            .iter()
            .map(|one| format!("{}: {}", one.group.name(), one.text));
        let text: Vec<String> = abilities.chain([card.text.clone()]).collect();
        let own = [
            ("text".to_owned(), text.join("\n")),
            ("copies".into(), card.owned.unwrap_or(1).to_string()),
            ("picture".into(), card.picture.clone()),
        ];
        let cells = set
            .cells_of(card)
            .into_iter()
            .chain(own)
            .filter(|(_, cell)| !cell.trim().is_empty());
        cells
            .map(|(heading, cell)| {
                (
                    heading.trim().to_lowercase().replace([' ', '-'], "_"),
                    cell.trim().into(),
                )
            })
            .collect()
    };
    let cards: Vec<_> = set.cards().iter().map(cells_of).collect();
    let number = |cell: &str| {
        cell.parse::<i64>().ok().map(Value::from).or(cell
            .parse::<f64>()
            .ok()
            .filter(|n| n.is_finite())
            .map(Value::from))
    };
    let mut is_of_numbers = BTreeMap::new();
    for (heading, cell) in cards.iter().flatten() {
        *is_of_numbers.entry(heading).or_insert(heading != "name") &= number(cell).is_some();
    }
    let row_of = |cells: &BTreeMap<String, String>| {
        let cell = |(&heading, &is_of_numbers): (&&String, &bool)| {
            let text = cells.get(heading).map_or("", String::as_str);
            let value = if is_of_numbers {
                number(text).unwrap_or(0.into())
            } else {
                text.into()
            };
            (heading.clone(), value)
        };
        Value::Object(is_of_numbers.iter().map(cell).collect::<Map<_, _>>())
    };
    cards.iter().map(row_of).collect()
}

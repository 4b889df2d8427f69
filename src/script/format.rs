//! A script's options, and its matches as they are saved.

use super::{Script, Scripted, description::Choice, state::quietly, words::suggestion};
use crate::{
    LoadError, LoadErrorKind,
    kit::{Format, FullMatch},
    rules::{Record, Rules},
};
use serde_json::{Map, Value};

/// A script, with a value for each of its game's options.
#[derive(Clone)]
pub struct ScriptOptions {
    pub(super) script: Script,
    pub(super) values: Value,
}

impl Script {
    /// The options that a new player gets, to deal a [`Match`](crate::rules::Match) with.
    pub fn options(&self) -> ScriptOptions {
        let usual = |choice: &Choice| (choice.name.clone(), choice.values[0].clone());
        ScriptOptions {
            script: self.clone(),
            values: Value::Object(self.choices().iter().map(usual).collect()),
        }
    }

    fn choices(&self) -> &[Choice] {
        &self.loaded().description.options
    }
}

impl Format<Scripted> for Script {
    fn usual_options(&self) -> Value {
        self.options().values
    }

    fn write_options(&self, options: &ScriptOptions) -> Value {
        options.values.clone()
    }

    fn read_options(&self, value: &Value, _seats: usize) -> Result<ScriptOptions, LoadError> {
        let wrong = |why: String| LoadError::invalid(format!("The options are wrong: {why}"));
        let given: &Map<_, _> = value
            .as_object()
            .ok_or_else(|| wrong(format!("they are like {}", self.usual_options())))?;
        let mut options = self.options();
        for (name, value) in given {
            let names = self.choices().iter().map(|choice| choice.name.as_str());
            let unknown = || {
                wrong(format!(
                    "the game has no {}{}",
                    crate::load::excerpt(name),
                    suggestion(name, names)
                ))
            };
            let choice = self
                .choices()
                .iter()
                .find(|choice| choice.name == *name)
                .ok_or_else(unknown)?;
            if !choice.values.contains(value) {
                return Err(wrong(format!(
                    "{name} is one of {}",
                    Value::from(choice.values.clone())
                )));
            }
            options.values[name] = value.clone();
        }
        Ok(options)
    }

    /// A match that the script cannot play as it is now belongs to another version of it. That is left
    /// as it is, and opens again if the script is changed back.
    fn read(&self, bytes: &[u8]) -> Result<FullMatch<Scripted>, LoadError> {
        let record = Record::<Value>::read(bytes, &self.loaded().facts)?;
        let replay = || {
            let game = record
                .replay::<Scripted>(self.read_options(&record.options, record.players.len())?)?;
            game.state()
                .failure()
                .map_or(Ok(game.clone()), |why| Err(LoadError::invalid(why)))
        };
        match quietly(replay) {
            Ok(game) => Ok(FullMatch::new(game, record.players)),
            Err(why) => Err(LoadError::new(
                LoadErrorKind::Foreign,
                format!("it was played by other rules: {why}"),
            )),
        }
    }
}

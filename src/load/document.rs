//! The art manifest's TOML, read value by value. The bare engine reads it, and serde would take
//! that past its 40 crates.

use super::{LineIndex, LoadError};
use std::fmt::Display;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

pub(crate) struct Document<'a> {
    lines: LineIndex,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    /// Parses `text`, whose `version` key, 1 if absent, may be at most `version`.
    pub fn parse(text: &'a str, version: u32) -> Result<Self, LoadError> {
        let lines = LineIndex::new(text);
        let table = DeTable::parse(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            LoadError::invalid(error.message()).on_line(lines.line_at(at))
        })?;
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let document = Self { lines, root };
        if let Some(node) = document.root().get("version") {
            let found: u32 = node.integer()?;
            if found > version {
                return Err(LoadError::newer(found, version).on_line(node.line()));
            }
        }
        Ok(document)
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            lines: &self.lines,
            key: "the file",
            value: &self.root,
        }
    }
}

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    lines: &'a LineIndex,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn line(self) -> usize {
        self.lines.line_at(self.value.span().start)
    }

    pub fn error(self, cause: impl Display) -> LoadError {
        LoadError::invalid(cause).on_line(self.line())
    }

    fn expected(self, what: &str) -> LoadError {
        self.error(format!("`{}` must be {what}", self.key))
    }

    pub fn get(self, key: &'a str) -> Option<Self> {
        self.value
            .get_ref()
            .get(key)
            .map(|value| Self { key, value, ..self })
    }

    pub fn require(self, key: &'a str) -> Result<Self, LoadError> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    pub fn string(self) -> Result<&'a str, LoadError> {
        self.value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn integer<T: TryFrom<i64>>(self) -> Result<T, LoadError> {
        let number = self
            .value
            .get_ref()
            .as_integer()
            .ok_or_else(|| self.expected("a whole number"))?;
        let value = i64::from_str_radix(number.as_str(), number.radix()).ok();
        value
            .and_then(|v| T::try_from(v).ok())
            .ok_or_else(|| self.error(format!("`{}` is out of range", self.key)))
    }

    pub fn integers<T: TryFrom<i64>, const N: usize>(self) -> Result<[T; N], LoadError> {
        let values = self
            .items()?
            .map(Self::integer)
            .collect::<Result<Vec<T>, _>>()?;
        values
            .try_into()
            .map_err(|_| self.expected(&format!("a list of {N} numbers")))
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>, LoadError> {
        let array = self
            .value
            .get_ref()
            .as_array()
            .ok_or_else(|| self.expected("a list"))?;
        Ok(array.iter().map(move |value| Self { value, ..self }))
    }

    pub fn entries(self) -> Result<impl Iterator<Item = Self>, LoadError> {
        let table = self
            .value
            .get_ref()
            .as_table()
            .ok_or_else(|| self.expected("a table"))?;
        Ok(table.iter().map(move |(key, value)| Self {
            key: key.get_ref(),
            value,
            ..self
        }))
    }

    /// Refuses a key outside `known`, which is most often a misspelling.
    pub fn only(self, known: &[&str]) -> Result<Self, LoadError> {
        match self.entries()?.find(|entry| !known.contains(&entry.key)) {
            Some(entry) => Err(entry.error(format!(
                "unknown key `{}`; expected {}",
                entry.key,
                known.join(", ")
            ))),
            None => Ok(self),
        }
    }
}

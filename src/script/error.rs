//! What goes wrong in a script, and where.

use crate::printable;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

const LONGEST_CAUSE: usize = 400;
/// How the cause begins where a call has had all of its steps or its time.
pub(super) const RAN_TOO_LONG: &str = "this ran for more than";

/// A mistake in a script, or a limit that it has reached. It prints as `FILE:LINE: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub struct ScriptError {
    file: String,
    line: Option<usize>,
    cause: String,
}

impl ScriptError {
    pub(crate) fn new(file: &str, line: Option<usize>, cause: impl Display) -> Self {
        let cause = cause.to_string();
        let ellipsis = cause.chars().nth(LONGEST_CAUSE).map(|_| '…');
        Self {
            file: file.into(),
            line,
            cause: cause.chars().take(LONGEST_CAUSE).chain(ellipsis).collect(),
        }
    }

    pub(super) fn has_run_too_long(&self) -> bool {
        self.cause.starts_with(RAN_TOO_LONG)
    }

    /// The line, from 1, unless the file itself could not be read.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        f.write_str(&printable(&format!("{}{line}: {}", self.file, self.cause)))
    }
}

/// Something that a script has given and that cannot be used. It has no line yet.
#[derive(Debug)]
pub(super) struct Mistake {
    /// What is wrong, as the script would write it: `game.seats`.
    pub place: String,
    pub cause: String,
}

impl Mistake {
    /// One whose cause is the `place`, and then the `rest` of a sentence.
    pub fn at(place: &str, rest: impl Display) -> Self {
        Self {
            place: place.into(),
            cause: format!("{place} {rest}"),
        }
    }
}

/// A script's text, under the name that errors call it by.
pub(super) struct Source {
    pub file: String,
    pub text: String,
}

impl Source {
    pub fn error(&self, line: usize, cause: impl Display) -> ScriptError {
        ScriptError::new(&self.file, Some(line), cause)
    }

    /// A mistake in the game's description, on the line that the words of its place lead to.
    pub fn locate(&self, mistake: Mistake) -> ScriptError {
        let code = |line| words_of(str::split(line, "--").next().unwrap_or_default());
        let lines: Vec<Vec<&str>> = self.text.lines().map(code).collect();
        let mut found = 0;
        for word in words_of(&mistake.place)
            .into_iter()
            .filter(|word| word.parse::<u32>().is_err())
        {
            let mut later = lines.iter().skip(found);
            found += later.position(|line| line.contains(&word)).unwrap_or(0);
        }
        self.error(found + 1, mistake.cause)
    }
}

fn words_of(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).collect()
}

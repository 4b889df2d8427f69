//! The error that every loader returns.

use std::fmt::{self, Display};

/// What kind of thing went wrong in loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// It could not be read.
    Io,
    /// It is damaged, or not in the expected format.
    Invalid,
    /// It is past a stated limit.
    TooLarge,
    /// A later version of the format wrote it.
    Newer,
    /// It is sound, but is for something else, such as another card set.
    Foreign,
}

/// Why something could not be loaded: the file, the place in it and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LoadError {
    kind: LoadErrorKind,
    file: Option<String>,
    line: Option<usize>,
    cause: String,
}

impl LoadError {
    /// An error of `kind`, with its cause in words.
    pub fn new(kind: LoadErrorKind, cause: impl Display) -> Self {
        Self {
            kind,
            file: None,
            line: None,
            cause: cause.to_string(),
        }
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::new(LoadErrorKind::Invalid, cause)
    }

    pub(crate) fn too_large(cause: impl Display) -> Self {
        Self::new(LoadErrorKind::TooLarge, cause)
    }

    /// The error for a format's version `found`, where `known` is the latest that can be read.
    pub fn newer(found: impl Display, known: impl Display) -> Self {
        let cause = format!("version {found} needs a newer felt320; this one reads up to {known}");
        Self::new(LoadErrorKind::Newer, cause)
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Names the line, from 1, unless a line or a file is named already.
    pub fn on_line(mut self, line: usize) -> Self {
        if self.file.is_none() {
            self.line.get_or_insert(line);
        }
        self
    }

    /// What went wrong, with its line and without its file.
    #[cfg(feature = "decks")]
    pub(crate) fn into_cause(self) -> String {
        Self { file: None, ..self }.to_string()
    }

    /// What kind of error it is.
    pub fn kind(&self) -> LoadErrorKind {
        self.kind
    }

    /// The file, if it came from one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(file))?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&printable(&self.cause))
    }
}

impl From<std::io::Error> for LoadError {
    fn from(error: std::io::Error) -> Self {
        Self::new(LoadErrorKind::Io, error)
    }
}

/// JSON that a program wrote, and that something has since happened to.
#[cfg(feature = "rules")]
impl From<serde_json::Error> for LoadError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return Self::invalid("it is damaged: its end is missing");
        }
        let (line, character) = (error.line(), error.column());
        Self::invalid(format!(
            "it is damaged, at character {character} of line {line}"
        ))
    }
}

/// `text` on one line, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let safe = |c: char| match c {
        '\n' | '\r' | '\t' => ' ',
        _ if c.is_control() || reorders(c) => '\u{fffd}',
        _ => c,
    };
    text.chars().map(safe).collect()
}

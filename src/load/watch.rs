//! Noticing that files have been saved.

use std::{path::PathBuf, time::SystemTime};

#[derive(Debug)]
pub(crate) struct FileWatch {
    files: Vec<PathBuf>,
    stamps: Vec<Option<(SystemTime, u64)>>,
    /// Whether they were found changed at the last look.
    is_changing: bool,
}

impl FileWatch {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self {
            stamps: stamps(&files),
            files,
            is_changing: false,
        }
    }

    /// Watches `files` from now on. If they are the same as before, a change since the last look still counts.
    pub fn follow(&mut self, files: Vec<PathBuf>) {
        if files != self.files {
            *self = Self::new(files);
        }
    }

    /// Whether they have changed, and have stopped changing since the look before this one.
    pub fn has_news(&mut self) -> bool {
        let is_steady = std::mem::replace(&mut self.stamps, stamps(&self.files)) == self.stamps;
        std::mem::replace(&mut self.is_changing, !is_steady) && is_steady
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |file: &PathBuf| {
        let found = file.metadata().ok()?;
        Some((found.modified().ok()?, found.len()))
    };
    files.iter().map(stamp).collect()
}

//! Reloading art while a game runs.

use super::ArtReader;
use crate::{Atlas, LoadError, load::FileWatch};
use std::{path::PathBuf, time::Duration};

const INTERVAL: Duration = Duration::from_millis(300);

/// Art on disk that is read again when its files change.
///
/// ```no_run
/// # use felt320::{gfx::ArtWatcher, prelude::*, standard::PlayingCard};
/// let mut watcher = ArtWatcher::new("cards")?;
/// let mut table = Table::<PlayingCard>::new(watcher.atlas().clone());
/// # let dt = std::time::Duration::ZERO;
/// // Each frame:
/// if let Ok(true) = watcher.poll(dt) {
///     table.set_art(watcher.atlas().clone());
/// }
/// # Ok::<(), felt320::LoadError>(())
/// ```
#[derive(Debug)]
pub struct ArtWatcher {
    path: PathBuf,
    reader: ArtReader,
    atlas: Atlas,
    notes: Vec<String>,
    watch: FileWatch,
    waited: Duration,
}

impl ArtWatcher {
    /// Loads `path` as [`Atlas::load`] does.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self, LoadError> {
        Self::with_reader(path, ArtReader::default())
    }

    /// Loads `path` as `reader` does.
    pub fn with_reader(path: impl Into<PathBuf>, reader: ArtReader) -> Result<Self, LoadError> {
        let (path, mut files) = (path.into(), Vec::new());
        let report = reader.load_noting(&path, None, &mut files)?;
        Ok(Self {
            path,
            reader,
            atlas: report.atlas,
            notes: report.notes,
            watch: FileWatch::new(files),
            waited: Duration::ZERO,
        })
    }

    /// The art as last read whole.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// What the reader had to say of it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Looks at the files every 300 ms of `dt`, reads them once they have stopped changing, and
    /// returns whether it did. After an error, or where a sprite has gone, the old picture stays.
    pub fn poll(&mut self, dt: Duration) -> Result<bool, LoadError> {
        self.waited = self.waited.saturating_add(dt);
        if self.waited < INTERVAL {
            return Ok(false);
        }
        self.waited = Duration::ZERO;
        if !self.watch.has_news() {
            return Ok(false);
        }
        let mut files = Vec::new();
        let loaded = self.reader.load_noting(&self.path, None, &mut files);
        self.watch.follow(files);
        let report = loaded?;
        for (name, sprite) in report.atlas.iter() {
            self.atlas.insert(name, sprite.clone());
        }
        self.notes = report.notes;
        Ok(true)
    }
}

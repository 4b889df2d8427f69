//! A store of plain files: a folder for each kind, and a file for each record.

use super::{
    Change, Outbox, Store, StoreError, StoreErrorKind,
    background::{Background, Disk, readable},
};
use crate::LoadError;
use std::{
    fmt::{Display, Write},
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::SystemTime,
};

const ENDING: &str = ".txt";
/// Programs take turns by locking this file.
const LOCK: &str = ".lock";
/// Holds a write of several records until all of them are in place.
const JOURNAL: &str = ".journal";
const MAX_RECORD: usize = 64 << 20;
const TOO_LARGE: &str = "it is larger than the limit of 64 MiB";
/// File systems allow 255 bytes, and a draft's name is longer than its file's.
const MAX_FILE_NAME: usize = 220;

/// A record's kind, name and new value.
type Edit = (String, String, Option<String>);

/// Records as text files, each replaced whole, on a thread of its own. Several programs may share it.
pub struct FileStore(Background<Folder>);

impl FileStore {
    /// The platform's data folder for the program `name`.
    pub fn default_folder(name: &str) -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", name).map(|folders| folders.data_dir().to_owned())
    }

    /// Opens the store in `folder`, making that if need be.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, StoreError> {
        let folder = folder.as_ref();
        let path = fs::create_dir_all(folder)
            .and_then(|()| std::path::absolute(folder))
            .map_err(|error| failure(folder, error))?;
        let disk = Folder {
            root: path,
            unfinished: None,
        };
        Background::start(&folder.display().to_string(), disk).map(Self)
    }
}

impl Store for FileStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.0.list(kind)
    }

    fn names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        self.0.names(kind)
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        self.0.get(kind, name)
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        check_limits(changes)?;
        self.0.write(changes)
    }

    fn write_tracked(&self, changes: &[Change], outbox: &Outbox) -> Result<(), StoreError> {
        check_limits(changes)?;
        self.0.write_tracked(changes, outbox)
    }

    fn flush(&self) -> Result<(), StoreError> {
        self.0.flush()
    }
}

/// Refuses at once what could never be written, and so would hold up the queue for ever.
fn check_limits(changes: &[Change]) -> Result<(), StoreError> {
    for change in changes {
        let longest = escape(&change.kind).len().max(escape(&change.name).len());
        if longest > MAX_FILE_NAME {
            return Err(StoreError::new(&change.name, "the name is too long"));
        }
        if change.value.as_ref().map_or(0, String::len) > MAX_RECORD {
            return Err(StoreError::new(&change.name, TOO_LARGE));
        }
    }
    Ok(())
}

struct Folder {
    root: PathBuf,
    /// A write that is in the journal and cannot be put in place yet.
    unfinished: Option<Unfinished>,
}

struct Unfinished {
    edits: Vec<Edit>,
    obstacle: StoreError,
}

impl Folder {
    fn path(&self, kind: &str, name: &str) -> PathBuf {
        self.root.join(escape(kind)).join(escape(name) + ENDING)
    }

    /// Keeps other programs out until the file is dropped, and finishes any write that was cut off.
    fn lock(&mut self) -> Result<File, StoreError> {
        let path = self.root.join(LOCK);
        let file = File::create(&path).map_err(|error| failure(&path, error))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let error = failure(&self.root, "another program is holding the saves");
                return Err(error.with_kind(StoreErrorKind::Busy));
            }
            Err(TryLockError::Error(error)) => return Err(failure(&path, error)),
        }
        self.finish_journal()?;
        Ok(file)
    }

    fn finish_journal(&mut self) -> Result<(), StoreError> {
        self.unfinished = None;
        let path = self.root.join(JOURNAL);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            other => other.map_err(|error| failure(&path, error))?,
        };
        let Ok(edits) = ron::de::from_bytes::<Vec<Edit>>(&bytes) else {
            return set_aside(&path).map_err(|error| failure(&path, error));
        };
        if let Err(obstacle) = edits.iter().try_for_each(|edit| self.apply(edit)) {
            self.unfinished = Some(Unfinished { edits, obstacle });
            return Ok(());
        }
        fs::remove_file(&path).map_err(|error| failure(&path, error))
    }

    /// What the unfinished write, if there is one, makes of a record.
    fn in_journal(&self, kind: &str, name: &str) -> Option<&Option<String>> {
        let mut edits = self.unfinished.as_ref()?.edits.iter();
        let edit = edits.rfind(|edit| edit.0 == kind && edit.1 == name);
        edit.map(|(_, _, value)| value)
    }

    /// Makes one write, whose conditions hold. Only one that needs the journal, or changes one of its
    /// records, has to wait for an unfinished write.
    fn write(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        let edit = |change: Change| (change.kind, change.name, change.value);
        let edits: Vec<Edit> = changes.iter().cloned().map(edit).collect();
        match (&edits[..], &self.unfinished) {
            ([], _) => Ok(()),
            ([edit], _) if self.in_journal(&edit.0, &edit.1).is_none() => self.apply(edit),
            (_, Some(unfinished)) => Err(unfinished.obstacle.clone()),
            (_, None) => {
                let path = self.root.join(JOURNAL);
                let text = ron::to_string(&edits).map_err(|error| failure(&path, error))?;
                crate::write_file(&path, text.as_bytes())
                    .map_err(|error| write_failure(&path, &error))?;
                // The journal has them safe. If this fails, the next call tries again.
                let _ = self.finish_journal();
                Ok(())
            }
        }
    }

    fn apply(&self, (kind, name, value): &Edit) -> Result<(), StoreError> {
        let path = self.path(kind, name);
        let done = match value {
            Some(value) => self.replace(kind, &path, value),
            None if path.is_file() => fs::remove_file(&path),
            None => Ok(()),
        };
        done.map_err(|error| write_failure(&path, &error))
    }

    fn replace(&self, kind: &str, path: &Path, value: &str) -> io::Result<()> {
        let folder = self.root.join(escape(kind));
        fs::create_dir_all(&folder)?;
        // Records hold hands of cards, and the secrets of seats in rooms.
        crate::save::make_private(&folder);
        if open(path).is_err() {
            set_aside(path)?;
        }
        crate::write_file(path, value.as_bytes())?;
        // Listings go by this time, and the file system's own is too coarse to order quick writes.
        if let Ok(file) = File::options().write(true).open(path) {
            let _ = file.set_modified(SystemTime::now());
        }
        Ok(())
    }

    fn read(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        if let Some(value) = self.in_journal(kind, name) {
            return Ok(value.clone());
        }
        let path = self.path(kind, name);
        let unreadable = |error| failure(&path, error).with_kind(StoreErrorKind::Unreadable);
        let Some(file) = open(&path).map_err(unreadable)? else {
            return Ok(None);
        };
        let bytes = crate::load::read_limited(file, MAX_RECORD).map_err(unreadable)?;
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn read_names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        let folder = self.root.join(escape(kind));
        let files = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            other => Some(other.map_err(|error| failure(&folder, error))?),
        };
        let mut names = Vec::new();
        for file in files.into_iter().flatten().flatten() {
            if let Some(name) = file.file_name().to_str().and_then(record_name)
                && let Ok(about) = file.metadata()
                && !about.is_dir()
            {
                names.push((std::cmp::Reverse(about.modified().ok()), name));
            }
        }
        names.sort_unstable();
        let mut names = names.into_iter().map(|(_, name)| name).collect();
        let waiting = self.unfinished.iter().flat_map(|write| &write.edits);
        for (_, name, value) in waiting.filter(|edit| edit.0 == kind) {
            let change = Change {
                value: value.clone(),
                ..Change::delete(kind, name)
            };
            change.apply_to_names(&mut names);
        }
        Ok(names)
    }
}

/// Opens a record's file, if there is one. One that is too large is an error.
fn open(path: &Path) -> Result<Option<File>, LoadError> {
    if !path.is_file() {
        return Ok(None);
    }
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_RECORD as u64 {
        return Err(LoadError::too_large(TOO_LARGE));
    }
    Ok(Some(file))
}

/// Keeps a file that cannot be read, as `NAME.unreadable-1`, where it is in nobody's way.
fn set_aside(path: &Path) -> io::Result<()> {
    let mut spares = (1..).map(|number| path.with_extension(format!("unreadable-{number}")));
    let spare = spares.find(|spare| !spare.exists()).unwrap_or_default();
    fs::rename(path, spare)
}

impl Disk for Folder {
    const HAS_TRANSACTIONS: bool = false;

    fn list(&mut self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let _lock = self.lock()?;
        readable(self.read_names(kind)?, |name| self.read(kind, name))
    }

    fn names(&mut self, kind: &str) -> Result<Vec<String>, StoreError> {
        let _lock = self.lock()?;
        self.read_names(kind)
    }

    fn get(&mut self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        let _lock = self.lock()?;
        self.read(kind, name)
    }

    fn commit(&mut self, writes: &[&[Change]]) -> Result<Vec<Option<StoreError>>, StoreError> {
        let _lock = self.lock()?;
        let place = self.root.display().to_string();
        let mut conflicts = Vec::new();
        for changes in writes {
            match Change::check(changes, &place, |kind, name| self.read(kind, name)) {
                Ok(()) => {
                    self.write(changes)?;
                    conflicts.push(None);
                }
                Err(error) if error.is_conflict() => conflicts.push(Some(error)),
                Err(error) => return Err(error),
            }
        }
        Ok(conflicts)
    }
}

fn failure(path: &Path, cause: impl Display) -> StoreError {
    StoreError::new(path.display(), cause)
}

fn write_failure(path: &Path, error: &io::Error) -> StoreError {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            failure(path, "the disk is full").with_kind(StoreErrorKind::Full)
        }
        other => failure(path, other),
    }
}

/// A file name that means the same on every system: capitals and signs become `%XX`.
fn escape(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_reserved = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    let mut escaped = String::new();
    for byte in name.bytes() {
        if matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_') && !is_reserved {
            escaped.push(byte.into());
        } else {
            let _ = write!(escaped, "%{byte:02X}");
        }
    }
    if escaped.is_empty() {
        "%".into()
    } else {
        escaped
    }
}

/// The record that a file holds, if it is one of ours.
fn record_name(file: &str) -> Option<String> {
    let escaped = file.strip_suffix(ENDING)?;
    let mut parts = escaped.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts.filter(|part| !part.is_empty()) {
        let (hex, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(hex, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes)
        .ok()
        .filter(|name| escape(name) == escaped)
}

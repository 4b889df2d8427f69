//! A store of plain files: a folder for each kind, and a file for each record.

use super::{
    Change, Outbox, Store, StoreError, StoreErrorKind,
    background::{Background, Disk},
};
use std::{
    fmt::{Display, Write},
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::SystemTime,
};

const ENDING: &str = ".txt";
/// Programs take turns by locking this file.
const LOCK: &str = ".lock";
/// Holds a write of several records until all of them are in place.
const JOURNAL: &str = ".journal";
const MAX_RECORD: usize = 64 << 20;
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
        Background::start(&folder.display().to_string(), Folder(path)).map(Self)
    }
}

impl Store for FileStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.0.list(kind)
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        self.0.get(kind, name)
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        check_limits(changes)?;
        self.0.write(changes)
    }

    fn write_soon(&self, changes: Vec<Change>) -> Result<(), StoreError> {
        check_limits(&changes)?;
        self.0.write_soon(changes)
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
            let cause = "it is larger than the limit of 64 MiB";
            return Err(StoreError::new(&change.name, cause));
        }
    }
    Ok(())
}

struct Folder(PathBuf);

impl Folder {
    fn path(&self, kind: &str, name: &str) -> PathBuf {
        self.0.join(escape(kind)).join(escape(name) + ENDING)
    }

    /// Keeps other programs out until the file is dropped, and finishes any write that was cut off.
    fn lock(&self) -> Result<File, StoreError> {
        let path = self.0.join(LOCK);
        let file = File::create(&path).map_err(|error| failure(&path, error))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let error = failure(&self.0, "another program is holding the saves");
                return Err(error.with_kind(StoreErrorKind::Busy));
            }
            Err(TryLockError::Error(error)) => return Err(failure(&path, error)),
        }
        self.finish_journal()?;
        Ok(file)
    }

    fn finish_journal(&self) -> Result<(), StoreError> {
        let path = self.0.join(JOURNAL);
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            other => other.map_err(|error| failure(&path, error))?,
        };
        let edits: Vec<Edit> = ron::from_str(&text).map_err(|error| failure(&path, error))?;
        edits.iter().try_for_each(|edit| self.apply(edit))?;
        fs::remove_file(&path).map_err(|error| failure(&path, error))
    }

    fn apply(&self, (kind, name, value): &Edit) -> Result<(), StoreError> {
        let path = self.path(kind, name);
        let done = match value {
            Some(value) => fs::create_dir_all(self.0.join(escape(kind)))
                .and_then(|()| crate::write_file(&path, value.as_bytes())),
            None if path.exists() => fs::remove_file(&path),
            None => Ok(()),
        };
        done.map_err(|error| failure(&path, error.kind()))?;
        // Listings go by this time, and the file system's own is too coarse to order quick writes.
        if let Ok(file) = File::options().write(true).open(&path) {
            let _ = file.set_modified(SystemTime::now());
        }
        Ok(())
    }

    fn read(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        let path = self.path(kind, name);
        if !path.is_file() {
            return Ok(None);
        }
        let file = File::open(&path).map_err(|error| failure(&path, error))?;
        let bytes = crate::load::read_limited(file, MAX_RECORD);
        let bytes = bytes.map_err(|error| failure(&path, error))?;
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }
}

impl Disk for Folder {
    fn list(&mut self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let _lock = self.lock()?;
        let folder = self.0.join(escape(kind));
        let files = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            other => other.map_err(|error| failure(&folder, error))?,
        };
        let mut records = Vec::new();
        for file in files.flatten() {
            if let Some(name) = file.file_name().to_str().and_then(record_name)
                && let Some(value) = self.read(kind, &name)?
            {
                let written = file.metadata().and_then(|about| about.modified()).ok();
                records.push((std::cmp::Reverse(written), (name, value)));
            }
        }
        records.sort_unstable();
        Ok(records.into_iter().map(|(_, record)| record).collect())
    }

    fn get(&mut self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        let _lock = self.lock()?;
        self.read(kind, name)
    }

    fn commit(&mut self, writes: &[&[Change]]) -> Result<Vec<Option<StoreError>>, StoreError> {
        let _lock = self.lock()?;
        let place = self.0.display().to_string();
        let mut edits: Vec<Edit> = Vec::new();
        let mut conflicts = Vec::new();
        for write in writes {
            let read = |kind: &str, name: &str| match edits
                .iter()
                .rfind(|edit| edit.0 == kind && edit.1 == name)
            {
                Some((_, _, value)) => Ok(value.clone()),
                None => self.read(kind, name),
            };
            match Change::check(write, &place, read) {
                Ok(()) => {
                    let changes = write.iter().cloned();
                    edits.extend(changes.map(|change| (change.kind, change.name, change.value)));
                    conflicts.push(None);
                }
                Err(error) if error.is_conflict() => conflicts.push(Some(error)),
                Err(error) => return Err(error),
            }
        }
        match &edits[..] {
            [] => {}
            [edit] => self.apply(edit)?,
            _ => {
                let path = self.0.join(JOURNAL);
                let text = ron::to_string(&edits).map_err(|error| failure(&path, error))?;
                crate::write_file(&path, text.as_bytes())
                    .map_err(|error| failure(&path, error.kind()))?;
                // The journal has them safe. If this fails, the next call tries again and says why.
                let _ = self.finish_journal();
            }
        }
        Ok(conflicts)
    }
}

fn failure(path: &Path, cause: impl Display) -> StoreError {
    StoreError::new(path.display(), cause)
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

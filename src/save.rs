//! Writing a file without ever leaving half of one.

use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

/// How many symbolic links in a row are followed.
const MOST_LINKS: usize = 40;

/// Writes `bytes` beside `path` and then renames them into place, so that a full disk or a crash
/// keeps the old file. The error names the file. See [`OutputFile`] for pipes and `/dev/stdout`.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let mut file = OutputFile::create(path)?;
    file.write_all(bytes)?;
    file.finish()
}

/// A file that is written a part at a time, and replaces the old one only at
/// [`finish`](Self::finish). Until then it is a draft beside it, whose name ends in `.part`.
///
/// A pipe, a device or an open descriptor such as `/dev/stdout` is written to, never replaced or
/// emptied. Errors name the file.
#[derive(Debug)]
pub struct OutputFile {
    name: PathBuf,
    sink: Sink,
    draft: Option<Draft>,
}

#[derive(Debug)]
enum Sink {
    Stdout,
    Stderr,
    File(File),
}

/// The draft's file, which is removed unless it has been renamed.
#[derive(Debug)]
struct Draft {
    path: PathBuf,
    target: PathBuf,
    old: Option<Metadata>,
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl OutputFile {
    /// Starts a file that will be at `path`.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let name = path.as_ref().to_owned();
        let (sink, draft) = open(&name).map_err(|error| named(&name, &error))?;
        Ok(Self { name, sink, draft })
    }

    /// Standard output, for a program whose user may choose either.
    pub fn stdout() -> Self {
        Self {
            name: "standard output".into(),
            sink: Sink::Stdout,
            draft: None,
        }
    }

    /// Whether finishing will replace a file.
    pub fn replaces_a_file(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.old.is_some())
    }

    /// Puts the file in place. Dropping it instead leaves the old one.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        match (self.sink, &self.draft) {
            (Sink::File(file), Some(draft)) => {
                put_in_place(file, draft).map_err(|error| named(&self.name, &error))
            }
            _ => Ok(()),
        }
    }

    fn on_sink<T>(&mut self, job: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.sink {
            Sink::Stdout => job(&mut io::stdout()),
            Sink::Stderr => job(&mut io::stderr()),
            Sink::File(file) => job(file),
        };
        result.map_err(|error| named(&self.name, &error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.on_sink(|sink| sink.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.on_sink(|sink| sink.flush())
    }
}

fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn open(path: &Path) -> io::Result<(Sink, Option<Draft>)> {
    let target = follow_links(path);
    if is_descriptor(&target) {
        let sink = match target.file_name().and_then(|name| name.to_str()) {
            Some("1") => Sink::Stdout,
            Some("2") => Sink::Stderr,
            _ => Sink::File(File::options().append(true).open(path)?),
        };
        return Ok((sink, None));
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|found| !found.is_file()) {
        return Ok((Sink::File(File::create(path)?), None));
    }
    let mut draft = target.clone().into_os_string();
    #[cfg(not(target_family = "wasm"))]
    draft.push(format!(".{}", std::process::id()));
    draft.push(".part");
    let file = File::create(&draft)?;
    let draft = Draft {
        path: draft.into(),
        target,
        old,
    };
    if let Some(old) = &draft.old {
        file.set_permissions(old.permissions())?;
    }
    Ok((Sink::File(file), Some(draft)))
}

fn put_in_place(file: File, draft: &Draft) -> io::Result<()> {
    if draft.old.is_some() {
        file.sync_all()?;
    }
    drop(file);
    fs::rename(&draft.path, &draft.target)
}

/// Where `path` leads, stopping at a descriptor rather than going on to the file that it has open.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) if !is_descriptor(&path) => path.set_file_name(link),
            _ => break,
        }
    }
    path
}

/// Whether `path` is in the folder of this program's open descriptors.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some() && folder == Path::new("/dev/fd").canonicalize().ok()
}

/// Makes an empty file that only its owner can read, with its folder, unless the file is there.
#[cfg(all(
    any(feature = "sqlite", feature = "server"),
    not(target_family = "wasm")
))]
pub(crate) fn create_private(path: &Path) -> io::Result<()> {
    // Opening and closing it would drop the locks that SQLite holds on it in this process.
    if path.exists() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

/// Shuts other users out of a file or a folder, where the file system can.
#[cfg(all(
    any(feature = "sqlite", feature = "saves"),
    not(target_family = "wasm")
))]
pub(crate) fn make_private(_path: &Path) {
    #[cfg(unix)]
    if let Ok(about) = fs::metadata(_path) {
        use std::os::unix::fs::PermissionsExt;
        let mode = about.permissions().mode();
        if mode & 0o077 != 0 {
            let _ = fs::set_permissions(_path, fs::Permissions::from_mode(mode & 0o700));
        }
    }
}

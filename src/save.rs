//! Writing a file without ever leaving half of one.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

/// Writes `bytes` beside `path` and then renames them into place, so that a full disk or a crash
/// keeps the old file. The error names the file.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A pipe or a device is written to, not replaced.
        return fs::write(path, bytes).map_err(named);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = target.clone().into_os_string();
    #[cfg(not(target_family = "wasm"))]
    draft.push(format!(".{}", std::process::id()));
    draft.push(".part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        if let Some(old) = &existing {
            file.set_permissions(old.permissions())?;
            file.sync_all()?;
        }
        fs::rename(&draft, &target)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&draft);
        named(error)
    })
}

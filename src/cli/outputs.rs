//! Keeping a command from writing over what it reads.

use super::{Outcome, read_input};
use crate::gfx::formats::{ending, is_export, is_picture};
use std::path::Path;
use walkdir::WalkDir;

/// How much of a set or a manifest is searched for the names of its pictures.
const MOST_SEARCHED: usize = 64 << 20;
/// Files of these kinds name other files.
const LISTS: [&str; 6] = ["toml", "json", "xml", "atlas", "csv", "tsv"];

/// Fails if `output` is one of `inputs`, or a picture that one of them holds or names.
pub fn refuse_to_replace(inputs: &[Option<&Path>], output: &Path) -> Outcome {
    let Some(existing) = output.canonicalize().ok().filter(|path| path.is_file()) else {
        return Ok(());
    };
    for input in inputs.iter().flatten() {
        if input
            .canonicalize()
            .is_ok_and(|input| reads(&input, &existing))
        {
            return Err(format!(
                "{}: writing it would replace a file that is read for {}; choose another --out",
                output.display(),
                input.display()
            )
            .into());
        }
    }
    Ok(())
}

/// Whether loading `input` reads `file`. Both paths are canonical.
fn reads(input: &Path, file: &Path) -> bool {
    if input == file {
        return true;
    }
    if !is_picture(file) {
        return false;
    }
    if input.is_dir() {
        // A folder with no PNGs or JPEGs of its own is read with its subfolders.
        let mut entries = WalkDir::new(input).max_depth(1).into_iter().flatten();
        let has_own = entries.any(|entry| is_export(entry.path()));
        return file.parent() == Some(input) || (!has_own && file.starts_with(input));
    }
    let kind = ending(input);
    // An atlas that names no picture has the one of its own name.
    let is_own_sheet =
        matches!(kind.as_str(), "json" | "xml") && input.with_extension("png") == file;
    is_own_sheet || (LISTS.contains(&kind.as_str()) && names(input, file))
}

/// Whether a field of the text file `list` is a path to `file`, or to the folder of art that holds it.
fn names(list: &Path, file: &Path) -> bool {
    let Ok(bytes) = read_input(list, MOST_SEARCHED) else {
        return false;
    };
    let text = String::from_utf8_lossy(&bytes);
    let fields = text.split(['"', '\'', ',', ';', '\t', '\n']).map(str::trim);
    let targets = [Some(file), file.parent()];
    let last_parts = targets.map(|target| target.and_then(Path::file_name));
    fields
        .filter(|field| !field.is_empty() && last_parts.contains(&Path::new(field).file_name()))
        .filter_map(|field| list.with_file_name(field).canonicalize().ok())
        .any(|path| targets.contains(&Some(&path)))
}

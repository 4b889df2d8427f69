//! The page's files. They are read once, so no request ever names a path on the disk.

use super::options::ServeError;
use axum::{
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, write::GzEncoder};
use std::{
    collections::HashMap,
    fs,
    hash::{DefaultHasher, Hasher},
    io::{self, Write},
    path::Path,
};
use walkdir::{DirEntry, WalkDir};

/// Also the most that itch.io takes.
const MOST_FILES: usize = 1000;
const MOST_MEBIBYTES: u64 = 64;

struct File {
    kind: String,
    /// Tells this content from any other, so that a browser need not fetch it again.
    tag: String,
    plain: Bytes,
    gzipped: Bytes,
}

pub struct Site(HashMap<String, File>);

impl Site {
    /// Takes the [files](site_files) in `folder`, unless the server's `data_folder` is inside it.
    pub fn load(folder: &Path, data_folder: &Path) -> Result<Self, ServeError> {
        let named = |cause: String| ServeError(format!("{}: {cause}", folder.display()));
        let site = folder
            .canonicalize()
            .map_err(|error| named(error.to_string()))?;
        if !folder.join("index.html").is_file() {
            return Err(named(
                "it has no index.html; give the folder that `felt320 web` wrote".into(),
            ));
        }
        if is_inside(data_folder, &site) {
            return Err(named(format!(
                "the data folder {} is inside it, so every hand and secret would be served; give a --data-dir elsewhere",
                data_folder.display()
            )));
        }
        let read = |name: String| Ok((format!("/{name}"), read_one(&folder.join(name))?));
        site_files(folder, MOST_MEBIBYTES)
            .and_then(|names| names.into_iter().map(read).collect())
            .map(Self)
            .map_err(|error| named(error.to_string()))
    }

    pub fn serve(&self, path: &str, headers: &HeaderMap) -> Response {
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        let index = if path.ends_with('/') {
            "index.html"
        } else {
            ""
        };
        let Some(file) = self.0.get(&format!("{path}{index}")) else {
            return (StatusCode::NOT_FOUND, "There is no such file.\n").into_response();
        };
        let has = |name, part: &str| {
            let value = headers.get(name).and_then(|value| value.to_str().ok());
            value.is_some_and(|value| value.contains(part))
        };
        let weak_tag = format!("W/{}", file.tag);
        let about = [
            (header::CONTENT_TYPE, file.kind.as_str()),
            (header::ETAG, &weak_tag),
            (header::VARY, "Accept-Encoding"),
            (header::CACHE_CONTROL, "no-cache"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if has(header::IF_NONE_MATCH, &file.tag) {
            (StatusCode::NOT_MODIFIED, about).into_response()
        } else if has(header::ACCEPT_ENCODING, "gzip") {
            let encoding = [(header::CONTENT_ENCODING, "gzip")];
            (about, encoding, file.gzipped.clone()).into_response()
        } else {
            (about, file.plain.clone()).into_response()
        }
    }
}

/// Whether `folder`, which need not exist yet, is `site` or lies under it.
fn is_inside(folder: &Path, site: &Path) -> bool {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let mut existing = folder
        .ancestors()
        .filter_map(|path| path.canonicalize().ok());
    existing.next().is_some_and(|path| path.starts_with(site))
}

/// The path within `folder`, with slashes, of each file that is not hidden or a link. It is an error
/// if there are too many, or if one holds players' secrets, which must never be published.
pub fn site_files(folder: &Path, most_mebibytes: u64) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    let mut bytes = 0;
    let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in entries.filter_entry(is_shown) {
        let entry = entry?;
        let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        if holds_secrets(entry.path()) {
            return Err(io::Error::other(format!(
                "{name} holds players' hands and secrets; move it out of the site"
            )));
        }
        if entry.file_type().is_file() {
            files.push(name);
            bytes += entry.metadata()?.len();
        }
        if files.len() > MOST_FILES || bytes > most_mebibytes << 20 {
            return Err(io::Error::other(format!(
                "a site has at most {MOST_FILES} files and {most_mebibytes} MiB"
            )));
        }
    }
    files.sort();
    Ok(files)
}

/// Whether it is a file of rooms, a player's database, or the part of a game's saves that has its seats.
fn holds_secrets(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let database = name.split_once(".db").map(|(stem, _)| stem);
    database.is_some_and(|stem| stem == "felt320" || stem.contains("-rooms"))
        || (name == "online" && path.with_file_name(".lock").exists())
}

fn read_one(path: &Path) -> io::Result<File> {
    let plain = fs::read(path)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&plain)?;
    let mut hasher = DefaultHasher::new();
    hasher.write(&plain);
    Ok(File {
        kind: mime_guess::from_path(path)
            .first_or_octet_stream()
            .to_string(),
        tag: format!("\"{:x}\"", hasher.finish()),
        plain: plain.into(),
        gzipped: gzip.finish()?.into(),
    })
}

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
    io::{self, Write},
    path::Path,
};

const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 64 << 20;

struct File {
    kind: String,
    plain: Bytes,
    gzipped: Bytes,
}

pub struct Site(HashMap<String, File>);

impl Site {
    /// Takes every file in `folder` that is not hidden or a link.
    pub fn load(folder: &Path) -> Result<Self, ServeError> {
        let named = |cause: String| ServeError(format!("{}: {cause}", folder.display()));
        fs::metadata(folder).map_err(|error| named(error.to_string()))?;
        if !folder.join("index.html").is_file() {
            return Err(named(
                "it has no index.html; give the folder that `felt320 web` wrote".into(),
            ));
        }
        read_all(folder)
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
        let accepted = headers
            .get(header::ACCEPT_ENCODING)
            .and_then(|value| value.to_str().ok());
        let about = [
            (header::CONTENT_TYPE, file.kind.as_str()),
            (header::VARY, "Accept-Encoding"),
            (header::CACHE_CONTROL, "no-cache"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if accepted.is_some_and(|accepted| accepted.contains("gzip")) {
            return (
                about,
                [(header::CONTENT_ENCODING, "gzip")],
                file.gzipped.clone(),
            )
                .into_response();
        }
        (about, file.plain.clone()).into_response()
    }
}

fn read_all(folder: &Path) -> io::Result<HashMap<String, File>> {
    let mut files = HashMap::new();
    let mut bytes = 0;
    let mut folders = vec![(folder.to_owned(), String::new())];
    while let Some((folder, prefix)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let about = entry.metadata()?;
            if name.starts_with('.') {
                continue;
            }
            if about.is_dir() {
                folders.push((entry.path(), format!("{prefix}/{name}")));
            } else if about.is_file() {
                bytes += about.len();
                if files.len() >= MOST_FILES || bytes > MOST_BYTES {
                    return Err(io::Error::other(format!(
                        "a site has at most {MOST_FILES} files and 64 MiB"
                    )));
                }
                files.insert(format!("{prefix}/{name}"), read_one(&entry.path())?);
            }
        }
    }
    Ok(files)
}

fn read_one(path: &Path) -> io::Result<File> {
    let plain = fs::read(path)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&plain)?;
    Ok(File {
        kind: mime_guess::from_path(path)
            .first_or_octet_stream()
            .to_string(),
        plain: plain.into(),
        gzipped: gzip.finish()?.into(),
    })
}

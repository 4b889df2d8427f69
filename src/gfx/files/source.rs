//! Finding the pictures at a path: a folder of them, one alone, or a file that describes a sheet.

use super::{ArtUse, MAX_TEXT, listed, sheets};
use crate::{
    Atlas, LoadError, Sprite,
    gfx::{card_names::CardNames, manifest::Cutter},
    load,
};
use std::path::{Path, PathBuf};

const PICTURES: [&str; 3] = ["png", "jpg", "jpeg"];
const OTHER_PICTURES: [&str; 7] = ["svg", "gif", "webp", "bmp", "tga", "tif", "tiff"];
/// How far down, and through how many files and folders, pictures are looked for.
const DEEPEST: usize = 4;
const MOST_SEARCHED: usize = 100_000;

/// One reading of art from disk.
pub(super) struct Source<'a> {
    purpose: ArtUse,
    /// Each path that the result depends on.
    read: &'a mut Vec<PathBuf>,
    /// A folder that no file is read outside of, as its real path.
    pub fence: Option<&'a Path>,
    pub notes: Vec<String>,
    /// Whether a file has said where the sprites are, so that none can be a sheet.
    pub is_described: bool,
}

impl<'a> Source<'a> {
    pub fn new(purpose: ArtUse, read: &'a mut Vec<PathBuf>) -> Self {
        Self {
            purpose,
            read,
            fence: None,
            notes: Vec::new(),
            is_described: false,
        }
    }

    fn reach(&mut self, path: &Path) -> Result<(), LoadError> {
        self.read.push(path.to_owned());
        self.fence
            .map_or(Ok(()), |fence| load::check_within(fence, path))
    }

    pub fn load(&mut self, path: &Path) -> Result<Atlas, LoadError> {
        self.reach(path)?;
        if std::fs::metadata(path)?.is_dir() {
            return self.load_folder(path);
        }
        if is_picture(path) {
            return Ok(Atlas::from_iter([(stem(path), Sprite::load(path)?)]));
        }
        self.is_described = true;
        let mut image = |name: Option<&str>| {
            let file = find_image(path, name);
            self.reach(&file)?;
            Sprite::load(file)
        };
        let text = || load::from_file(path, MAX_TEXT, load::decode_text);
        let atlas = match ending(path).as_str() {
            "toml" => Atlas::from_manifest(&text()?, |name| image(Some(name))),
            "json" => sheets::aseprite(&text()?, image),
            "xml" => sheets::texture_atlas(&text()?, image),
            "zip" => Err(LoadError::invalid("unpack it, and give the folder")),
            _ => Err(LoadError::invalid(
                "art is a folder, or a .png, .jpg, .toml, .json or .xml file",
            )),
        };
        atlas.map_err(|error| error.in_file(path.display()))
    }

    fn load_folder(&mut self, folder: &Path) -> Result<Atlas, LoadError> {
        let mut files = entries(folder)?;
        files.retain(|file| file.is_file());
        if let Some(sheet) = sheet_among(&files) {
            return self.load(sheet);
        }
        files.extend(self.wanted_below(folder, files.iter().any(|file| is_picture(file))));
        let name = |file: &Path| name_within(folder, file);
        let others = files
            .iter()
            .filter(|file| OTHER_PICTURES.contains(&ending(file).as_str()));
        let others: Vec<String> = others
            .map(|file| format!("{}.{}", name(file), ending(file)))
            .collect();
        files.retain(|file| is_picture(file));
        if files.is_empty() {
            return Err(LoadError::invalid(
                "there are no PNG files or JPEGs in it; other formats are not read",
            ));
        }
        if !others.is_empty() {
            self.notes.push(format!(
                "not read, being neither PNG nor JPEG: {}",
                listed(&others)
            ));
        }
        // Of a PNG and a JPEG with one name, the PNG is taken.
        files.sort_by_cached_key(|file| {
            (
                load::natural_key(&name(file)),
                name(file),
                ending(file) != "png",
            )
        });
        files.dedup_by_key(|file| name(file));
        files.iter().try_for_each(|file| self.reach(file))?;
        let mut cutter = Cutter::default();
        for file in &files {
            match Sprite::load(file) {
                Err(error) if ending(file) != "png" && files.len() > 1 => {
                    self.notes.push(format!("left out: {error}"))
                }
                sprite => cutter.add(&name(file), sprite?)?,
            }
        }
        Ok(cutter.atlas)
    }

    /// The files in the subfolders. Where the folder has pictures of its own, it is only those that
    /// are named after cards.
    fn wanted_below(&self, folder: &Path, has_own: bool) -> Vec<PathBuf> {
        if has_own && self.purpose == ArtUse::Pictures {
            return Vec::new();
        }
        let decks = [CardNames::last_card(), CardNames::standard()];
        let is_card = |file: &Path| {
            let name = name_within(folder, file);
            decks.iter().any(|deck| deck.read(&name).is_some())
        };
        let (mut level, mut files) = (entries(folder).unwrap_or_default(), Vec::new());
        for _ in 0..DEEPEST {
            let folders = level.iter().filter(|path| path.is_dir());
            let below = folders.flat_map(|folder| entries(folder).unwrap_or_default());
            level = below.take(MOST_SEARCHED / DEEPEST).collect();
            files.extend(
                level
                    .iter()
                    .filter(|path| path.is_file() && (!has_own || is_card(path)))
                    .cloned(),
            );
        }
        files
    }
}

/// What is in a folder, in order, without what systems leave there unasked.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let mut paths = std::fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>, LoadError>>()?;
    paths.retain(|path| !stem(path).starts_with('.') && stem(path) != "__MACOSX");
    paths.sort();
    Ok(paths)
}

/// The manifest among a folder's files, or the file that describes its only PNG.
fn sheet_among(files: &[PathBuf]) -> Option<&PathBuf> {
    let pictures: Vec<&PathBuf> = files.iter().filter(|file| ending(file) == "png").collect();
    let is_twin = |file: &Path| matches!(pictures[..], [only] if stem(file) == stem(only));
    files.iter().find(|file| match ending(file).as_str() {
        "toml" => stem(file) == "manifest" || is_twin(file),
        "json" | "xml" => is_twin(file),
        _ => false,
    })
}

/// A file's path from `folder`, without its ending: `red/5`.
fn name_within(folder: &Path, file: &Path) -> String {
    let path = file.strip_prefix(folder).unwrap_or(file).with_extension("");
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

fn is_picture(path: &Path) -> bool {
    PICTURES.contains(&ending(path).as_str())
}

pub(super) fn ending(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Tools record the path that the image had on the artist's machine, or none, so look nearby too.
fn find_image(sheet: &Path, name: Option<&str>) -> PathBuf {
    let name = name.map(|name| name.replace('\\', "/"));
    let (folder, twin) = (
        sheet.parent().unwrap_or(Path::new("")),
        sheet.with_extension("png"),
    );
    let Some(name) = name else { return twin };
    let mut places = vec![
        folder.join(&name),
        folder.join(name.rsplit('/').next().unwrap_or(&name)),
    ];
    places.extend((ending(sheet) != "toml").then_some(twin));
    places
        .iter()
        .find(|place| place.is_file())
        .unwrap_or(&places[0])
        .clone()
}

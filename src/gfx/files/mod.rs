//! Users' art on disk: folders, manifests, sheets and palettes.

mod palette;
mod sheets;
mod watch;

pub use watch::ArtWatcher;

use super::{Atlas, Sprite, manifest::Cutter};
use crate::{LoadError, Rect, Size, load};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

const MAX_TEXT: usize = 16 << 20;

impl Atlas {
    /// Reads a folder of PNGs, a manifest, Aseprite's sheet JSON, TextureAtlas XML or one PNG, and
    /// trims the transparent padding. `docs/art.md` has the details and the limits.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load_noting(path.as_ref(), &mut Vec::new())
    }

    /// The same sprites without their transparent padding. Sprites of one size stay of one size, and
    /// any that is wholly clear, such as a spare cell of a sheet, is left out.
    pub fn trimmed(&self) -> Self {
        // For each size: the box round all of the contents, and their size if that is the same for all.
        let mut groups = HashMap::<Size, (Rect, Option<Size>)>::new();
        for (_, sprite) in self
            .iter()
            .filter(|(_, sprite)| !sprite.content().is_empty())
        {
            let content = sprite.content();
            let (all, same) = groups
                .entry(sprite.size())
                .or_insert((content, Some(content.size())));
            (*all, *same) = (
                all.union(content),
                same.filter(|&size| size == content.size()),
            );
        }
        let trim = |sprite: &Sprite| match groups
            .get(&sprite.size())
            .filter(|_| !sprite.content().is_empty())
        {
            Some((all, _)) if all.size() == sprite.size() => Some(sprite.clone()),
            Some((_, Some(_))) => Some(sprite.cropped(sprite.content())),
            Some(&(all, None)) => Some(sprite.cropped(all)),
            None => None,
        };
        self.iter()
            .filter_map(|(name, sprite)| Some((name, trim(sprite)?)))
            .collect()
    }
}

/// Loads, and adds to `read` each path that the result depends on.
fn load_noting(path: &Path, read: &mut Vec<PathBuf>) -> Result<Atlas, LoadError> {
    let atlas = load_untrimmed(path, read)
        .map_err(|error| error.in_file(path.display()))?
        .trimmed();
    if atlas.iter().len() == 0 {
        return Err(LoadError::invalid("there are no pictures in it").in_file(path.display()));
    }
    Ok(atlas)
}

fn ending(path: &Path) -> String {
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

fn load_untrimmed(path: &Path, read: &mut Vec<PathBuf>) -> Result<Atlas, LoadError> {
    read.push(path.to_owned());
    if std::fs::metadata(path)?.is_dir() {
        return load_folder(path, read);
    }
    let mut image = |name: Option<&str>| {
        let file = find_image(path, name);
        read.push(file.clone());
        Sprite::load(file)
    };
    let text = || load::from_file(path, MAX_TEXT, load::decode_text);
    let atlas = match ending(path).as_str() {
        "toml" => Atlas::from_manifest(&text()?, |name| image(Some(name))),
        "json" => sheets::aseprite(&text()?, image),
        "xml" => sheets::texture_atlas(&text()?, image),
        "png" => Ok(Atlas::from_iter([(stem(path), Sprite::load(path)?)])),
        _ => Err(LoadError::invalid(
            "art is a folder, or a .png, .toml, .json or .xml file",
        )),
    };
    atlas.map_err(|error| error.in_file(path.display()))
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

fn load_folder(folder: &Path, read: &mut Vec<PathBuf>) -> Result<Atlas, LoadError> {
    let mut files = std::fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>, LoadError>>()?;
    files.retain(|file| file.is_file() && !stem(file).starts_with('.'));
    files.sort_by_cached_key(|file| load::natural_key(&stem(file)));
    let pictures: Vec<&PathBuf> = files.iter().filter(|file| ending(file) == "png").collect();
    let describes_sheet = |file: &&PathBuf| match ending(file).as_str() {
        "toml" => {
            stem(file) == "manifest" || pictures.len() == 1 && stem(file) == stem(pictures[0])
        }
        "json" | "xml" => pictures.len() == 1 && stem(file) == stem(pictures[0]),
        _ => false,
    };
    if let Some(sheet) = files.iter().find(describes_sheet) {
        return load_untrimmed(sheet, read);
    }
    if pictures.is_empty() {
        return Err(LoadError::invalid(
            "there are no PNG files in it; other formats and its subfolders are not read",
        ));
    }
    read.extend(pictures.iter().copied().cloned());
    let mut cutter = Cutter::default();
    pictures
        .into_iter()
        .try_for_each(|file| cutter.add(&stem(file), Sprite::load(file)?))?;
    Ok(cutter.atlas)
}

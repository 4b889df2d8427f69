//! Reading the pictures at a path: a folder of them, one file alone, or a file that describes a sheet.

use super::{
    ArtReader, MAX_TEXT,
    folder::{Exports, Folder},
    libgdx, listed,
    naming::Gathered,
    sheets,
};
use crate::{
    Atlas, LoadError, LoadErrorKind, Sprite,
    gfx::formats::{self, Contents, NAMES, Part, Wanted, ending, is_export, is_picture, stem},
    load,
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// One reading of art from disk.
pub(super) struct Source<'a> {
    reader: ArtReader,
    /// Each path that the result depends on.
    read: &'a mut Vec<PathBuf>,
    /// A folder that no file is read outside of, as its real path.
    pub fence: Option<&'a Path>,
    pub notes: Vec<String>,
    /// Whether a file has said where the sprites are, so that none can be a sheet.
    pub is_described: bool,
    gathered: Gathered,
    /// The files that each remark of the formats' readers is about.
    remarks: BTreeMap<String, Vec<String>>,
}

impl<'a> Source<'a> {
    pub fn new(reader: ArtReader, read: &'a mut Vec<PathBuf>) -> Self {
        Self {
            reader,
            read,
            fence: None,
            notes: Vec::new(),
            is_described: false,
            gathered: Gathered::default(),
            remarks: BTreeMap::new(),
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
            let mut folder = Folder::open(path, self.fence)?;
            if let Some(sheet) = folder.sheet() {
                self.reach(sheet)?;
                let atlas = self.load_sheet(sheet)?;
                folder.note_sources(sheet, self.read, &mut self.notes);
                return Ok(atlas);
            }
            self.gather_folder(&mut folder)?;
        } else if is_picture(path) {
            let contents = self.read_among(path, 1)?;
            self.gather(&stem(path), contents)?;
        } else {
            return self.load_sheet(path);
        }
        for (remark, files) in &self.remarks {
            self.notes.push(format!("{remark} (in {})", listed(files)));
        }
        Ok(std::mem::take(&mut self.gathered).named(&mut self.notes))
    }

    /// Reads a file that says where the sprites are in a sheet.
    fn load_sheet(&mut self, path: &Path) -> Result<Atlas, LoadError> {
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
            "atlas" => libgdx::read(&text()?, |name| image(Some(name))),
            "zip" => Err(LoadError::invalid("unpack it, and give the folder")),
            _ => Err(LoadError::invalid(format!(
                "art is a folder, a picture ({NAMES}), or a sheet's .toml, .json, .xml or .atlas file"
            ))),
        };
        self.is_described |= atlas.is_ok();
        atlas.map_err(|error| error.in_file(path.display()))
    }

    fn gather_folder(&mut self, folder: &mut Folder<'_>) -> Result<(), LoadError> {
        self.gather_atlases(folder)?;
        if self.gathered.is_empty() {
            folder.add_subfolders(self.reader.purpose, &mut self.notes);
        }
        let files = folder.pictures(&mut self.notes);
        if files.is_empty() && self.gathered.is_empty() {
            return Err(LoadError::invalid(format!(
                "there are no pictures in it, as {NAMES} files"
            )));
        }
        files.iter().try_for_each(|file| self.reach(file))?;
        // A new file in a subfolder changes only that subfolder.
        let mut subfolders: Vec<&Path> = files.iter().filter_map(|file| file.parent()).collect();
        subfolders.dedup();
        self.read.extend(subfolders.into_iter().map(Path::to_owned));
        let exports = Exports::among(folder, &files, self.reader.purpose);
        let mut shadowed = Vec::new();
        for file in &files {
            let (name, is_export) = (folder.name_of(file), is_export(file));
            if !is_export && exports.have(&name) {
                shadowed.push(format!("{name}.{}", ending(file)));
                continue;
            }
            match self.read_among(file, files.len()) {
                Ok(mut contents) => {
                    let count = contents.parts.len();
                    (contents.parts)
                        .retain(|part| !part.labels.last().is_some_and(|own| exports.have(own)));
                    if contents.parts.len() < count {
                        shadowed.push(format!("cards in {name}.{}", ending(file)));
                    }
                    self.gather(&name, contents)?;
                }
                Err(error) if ending(file) == "png" || files.len() == 1 => return Err(error),
                Err(error) if exports.are_none && error.kind() == LoadErrorKind::TooLarge => {
                    return Err(error);
                }
                // Packs often have a damaged preview, or a poster, beside their cards.
                Err(error) => self.notes.push(format!("left out: {error}")),
            }
        }
        if !shadowed.is_empty() {
            self.notes.push(format!(
                "not used, since PNGs or JPEGs show those cards: {}",
                listed(&shadowed)
            ));
        }
        Ok(())
    }

    /// Reads the folder's libGDX atlases, and takes their pages off its list.
    fn gather_atlases(&mut self, folder: &mut Folder<'_>) -> Result<(), LoadError> {
        let atlases = folder.files.iter().filter(|file| ending(file) == "atlas");
        for file in atlases.cloned().collect::<Vec<_>>() {
            self.reach(&file)?;
            let first_page = self.read.len();
            match self.load_sheet(&file) {
                Ok(atlas) => {
                    for (name, sprite) in atlas.iter() {
                        let (labels, sprite) = (vec![name.to_owned()], sprite.clone());
                        self.gathered.add(&stem(&file), Part { labels, sprite })?;
                    }
                    let pages = &self.read[first_page..];
                    folder.files.retain(|file| !pages.contains(file));
                }
                Err(error) => self.notes.push(format!("left out: {error}")),
            }
        }
        Ok(())
    }

    /// Adds what is in the file that goes by `name`.
    fn gather(&mut self, name: &str, contents: Contents) -> Result<(), LoadError> {
        for remark in contents.notes {
            self.remarks.entry(remark).or_default().push(name.into());
        }
        for part in contents.parts {
            self.is_described |= !part.labels.is_empty();
            self.gathered.add(name, part)?;
        }
        Ok(())
    }

    /// Reads `file`, as one of so many `files`.
    fn read_among(&self, file: &Path, files: usize) -> Result<Contents, LoadError> {
        let wanted = match (self.reader.cell, files) {
            (Some(_), _) => Wanted::Sheets,
            (None, 1) => Wanted::Parts,
            (None, _) => Wanted::PartsAmongFiles,
        };
        formats::read(file, wanted, self.reader.purpose.cards())
    }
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
    places.extend(matches!(ending(sheet).as_str(), "json" | "xml").then_some(twin));
    places
        .iter()
        .find(|place| place.is_file())
        .unwrap_or(&places[0])
        .clone()
}

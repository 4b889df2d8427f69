//! The flags that any command takes: the window's back end, a palette and the data folder.

use super::{Outcome, note};
use crate::{
    App,
    app::{InPalette, Scenes},
    art,
    games::uno::usual_preferences,
    gfx::{Palette, PaletteFilter},
    host::{Backend, Window, WindowError},
    store::{MemoryStore, Saves, SqliteStore, Store, StoreError},
};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum BackendName {
    Auto,
    Gpu,
    Software,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Anywhere")]
pub struct Context {
    /// How the window is drawn; auto takes the GPU only if it is a real one
    #[arg(long, global = true, default_value = "auto")]
    backend: BackendName,
    /// Where saves, settings and decks are kept [default: the platform's data folder] [env: FELT320_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Show everything in a palette: ega, cga, green, or a .gpl, .hex, .pal or PNG file
    #[arg(long, global = true, value_name = "P")]
    palette: Option<PathBuf>,
    /// Mix the palette's colours in an ordered pattern
    #[arg(long, global = true, requires = "palette")]
    dither: bool,
}

impl Context {
    pub fn palette(&self) -> Option<&Path> {
        self.palette.as_deref()
    }

    pub fn filter(&self) -> Outcome<Option<PaletteFilter>> {
        let Some(name) = &self.palette else {
            return Ok(None);
        };
        let palette =
            match name.to_str().and_then(Palette::built_in) {
                Some(built_in) => built_in,
                None if !name.exists() => return Err(format!(
                    "{}: there is no such file, and the built-in palettes are ega, cga and green",
                    name.display()
                )
                .into()),
                None => Palette::load(name)?,
            };
        Ok(Some(PaletteFilter::new(palette).dithered(self.dither)))
    }

    /// Runs `app` in a window. With no display to open one on, it returns that in words.
    pub fn open(&self, title: &str, app: impl App + 'static) -> Outcome<Result<(), String>> {
        let window = Window::new(title)
            .icon(art::last_card().back())
            .backend([Backend::Auto, Backend::Gpu, Backend::Software][self.backend as usize]);
        let ran = match self.filter()? {
            Some(filter) => window.run(InPalette::new(app, filter)),
            None => window.run(app),
        };
        match ran {
            Err(error @ WindowError::NoDisplay(_)) => Ok(Err(error.to_string())),
            other => Ok(Ok(other?)),
        }
    }

    /// [Opens](Self::open) `app` with the volume, speed and so on that the player has chosen, and keeps those.
    pub fn open_as_preferred(
        &self,
        title: &str,
        app: impl App + 'static,
    ) -> Outcome<Result<(), String>> {
        let store = self.store().unwrap_or_else(|_| Rc::new(MemoryStore::new()));
        let scenes = Scenes::around(app).with_preferences(usual_preferences(&*store));
        self.open(title, scenes.with_saves(Saves::new(store)))
    }

    pub fn data_folder(&self) -> Result<PathBuf, StoreError> {
        let from_env = || {
            std::env::var_os("FELT320_DATA_DIR")
                .filter(|folder| !folder.is_empty())
                .map(PathBuf::from)
        };
        let folder = self
            .data_dir
            .clone()
            .or_else(from_env)
            .or_else(|| SqliteStore::default_folder("felt320"));
        folder.ok_or_else(|| {
            StoreError::new("the data folder", "there is none; name one with --data-dir")
        })
    }

    pub fn store(&self) -> Result<Rc<dyn Store>, StoreError> {
        Ok(Rc::new(SqliteStore::open(self.data_folder()?)?))
    }

    /// The store, or one in memory and a notice that says why.
    pub fn store_or_memory(&self) -> (Rc<dyn Store>, Option<String>) {
        match self.store() {
            Ok(store) => (store, None),
            Err(error) => {
                note(format!("warning: {error}; nothing will be saved"));
                (
                    Rc::new(MemoryStore::new()),
                    Some(format!("Nothing will be saved: {}", error.cause())),
                )
            }
        }
    }
}

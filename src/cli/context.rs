//! The flags that any command takes: the window's back end, a palette and the data folder.

use super::{Outcome, note};
use crate::{
    App, Sprite,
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

/// How a window is drawn.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Anywhere")]
pub struct Screen {
    /// How the window is drawn; auto takes the GPU only if it is a real one [default: auto]
    #[arg(long, global = true)]
    backend: Option<BackendName>,
    /// Show everything in a palette: ega, cga, green, or a .gpl, .hex, .pal or PNG file
    #[arg(long, global = true, value_name = "P")]
    palette: Option<PathBuf>,
    /// Mix the palette's colours in an ordered pattern
    #[arg(long, global = true, requires = "palette")]
    dither: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Anywhere")]
pub struct Context {
    /// Where saves, settings and decks are kept [default: the platform's data folder] [env: FELT320_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    pub screen: Screen,
}

impl Screen {
    /// These flags, and `other`'s where they are not given.
    pub fn or(self, other: &Self) -> Self {
        Self {
            backend: self.backend.or(other.backend),
            palette: self.palette.or(other.palette.clone()),
            dither: self.dither || other.dither,
        }
    }

    fn filter(&self) -> Outcome<Option<PaletteFilter>> {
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

    /// `window`, with the back end that was asked for.
    pub fn of(&self, window: Window) -> Window {
        window.backend(match self.backend {
            None | Some(BackendName::Auto) => Backend::Auto,
            Some(BackendName::Gpu) => Backend::Gpu,
            Some(BackendName::Software) => Backend::Software,
        })
    }

    /// `app`, in the palette that was asked for.
    pub fn filtered(&self, app: impl App + 'static) -> Outcome<Box<dyn App>> {
        Ok(match self.filter()? {
            Some(filter) => Box::new(InPalette::new(app, filter)),
            None => Box::new(app),
        })
    }

    /// Runs `app` in a window. With no display to open one on, it returns that in words.
    pub fn open(
        &self,
        title: &str,
        icon: &Sprite,
        app: impl App + 'static,
    ) -> Outcome<Result<(), String>> {
        match self
            .of(Window::new(title).icon(icon))
            .run(self.filtered(app)?)
        {
            Err(error @ WindowError::NoDisplay(_)) => Ok(Err(error.to_string())),
            other => Ok(Ok(other?)),
        }
    }
}

impl Context {
    pub fn palette(&self) -> Option<&Path> {
        self.screen.palette.as_deref()
    }

    pub fn filter(&self) -> Outcome<Option<PaletteFilter>> {
        self.screen.filter()
    }

    /// [Opens](Screen::open) `app` with Last Card's icon.
    pub fn open(&self, title: &str, app: impl App + 'static) -> Outcome<Result<(), String>> {
        self.screen.open(title, art::last_card().back(), app)
    }

    /// The folder that `--data-dir` names.
    pub fn named_data_folder(&self) -> Option<PathBuf> {
        self.data_dir.clone()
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

//! The flags that any command takes: the window's back end and the data folder.

use super::note;
use felt320::{
    host::{Backend, Window},
    store::{MemoryStore, SqliteStore, Store, StoreError},
};
use std::{path::PathBuf, rc::Rc};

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
}

impl Context {
    pub fn window(&self, title: &str) -> Window {
        Window::new(title).backend(match self.backend {
            BackendName::Auto => Backend::Auto,
            BackendName::Gpu => Backend::Gpu,
            BackendName::Software => Backend::Software,
        })
    }

    pub fn store(&self) -> Result<Rc<dyn Store>, StoreError> {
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
        let folder = folder.ok_or_else(|| {
            StoreError::new("the data folder", "there is none; name one with --data-dir")
        })?;
        Ok(Rc::new(SqliteStore::open(folder)?))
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

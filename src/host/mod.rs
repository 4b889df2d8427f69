//! Hosts, which give an [`App`](crate::App) its window, clock, files and sound, and the parts to
//! build your own.

mod clock;
#[cfg(feature = "winit-030")]
mod devices;
#[cfg(all(feature = "gamepad", not(target_family = "wasm")))]
mod gamepad;
#[cfg(feature = "gif")]
mod recorder;
mod runner;
#[cfg(all(feature = "audio", not(target_family = "wasm")))]
mod speaker;
mod tester;
mod viewport;
#[cfg(feature = "window")]
mod window;
#[cfg(all(feature = "winit-030", not(target_family = "wasm")))]
pub mod winit_030;

pub use clock::unix_time;
#[cfg(all(feature = "gamepad", not(target_family = "wasm")))]
pub use gamepad::Gamepads;
#[cfg(feature = "gif")]
pub use recorder::Recorder;
pub use runner::Runner;
#[cfg(all(feature = "audio", not(target_family = "wasm")))]
pub use speaker::Speaker;
pub use tester::Tester;
pub use viewport::Viewport;
#[cfg(feature = "window")]
pub use window::{Backend, Window, WindowError};

#[cfg(all(feature = "window", target_family = "wasm"))]
mod web;
#[cfg(all(feature = "window", feature = "script", target_family = "wasm"))]
pub(crate) use web::bridge::call_for_bytes as ask_page_for_bytes;
#[cfg(all(feature = "window", feature = "rules", target_family = "wasm"))]
pub(crate) use web::call as ask_page;

use crate::store::{Store, StoreError};
use std::rc::Rc;

/// A seed that differs from run to run. In a browser, `?seed=5` in the address sets the first.
pub fn random_seed() -> u64 {
    #[cfg(all(feature = "window", target_family = "wasm"))]
    return web::random_seed();
    // Short enough to read out, and exact in a JSON number.
    #[cfg(not(all(feature = "window", target_family = "wasm")))]
    return std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) >> 24;
}

/// The seed in a page's address, until [`random_seed`] has taken it.
#[cfg(all(feature = "kit", target_family = "wasm"))]
pub(crate) fn page_seed() -> Option<u64> {
    web::call("chosenSeed", "", &[])?.parse().ok()
}

/// The saves of the game `name`: plain files in its data folder, or in a browser, local storage.
/// If they cannot be opened, the game plays on without, and the player gets a notice.
#[cfg(feature = "saves")]
pub fn open_saves(name: &str) -> crate::store::Saves {
    use crate::store::Saves;
    match open_plain_store(name) {
        Ok(store) => Saves::new(store),
        Err(error) => {
            let mut saves = Saves::in_memory();
            saves.tell(format!("Nothing will be saved: {}", error.cause()));
            saves
        }
    }
}

#[cfg(all(feature = "saves", not(target_family = "wasm")))]
fn open_plain_store(name: &str) -> Result<Rc<dyn Store>, StoreError> {
    use crate::store::FileStore;
    let folder = FileStore::default_folder(name);
    let folder = folder.ok_or_else(|| StoreError::new(name, "there is no data folder"))?;
    Ok(Rc::new(FileStore::open(folder)?))
}

#[cfg(all(feature = "saves", target_family = "wasm"))]
use open_store as open_plain_store;

/// The store of the program `name`: SQLite in its data folder, with the `sqlite` feature, or in a
/// browser, local storage.
pub fn open_store(name: &str) -> Result<Rc<dyn Store>, StoreError> {
    #[cfg(all(feature = "window", target_family = "wasm"))]
    return Ok(Rc::new(web::BrowserStore::new(name)));
    #[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
    if let Some(folder) = crate::store::SqliteStore::default_folder(name) {
        return Ok(Rc::new(crate::store::SqliteStore::open(folder)?));
    }
    #[cfg(not(all(feature = "window", target_family = "wasm")))]
    Err(StoreError::new(
        name,
        "there is no data folder, or no `sqlite` feature",
    ))
}

//! Files that the window writes, off the main thread.

use super::notice::report;
use std::{path::Path, sync::Mutex, thread::JoinHandle};

#[derive(Default)]
pub(super) struct Exports {
    /// Each ends with what there is to say of it.
    writing: Vec<JoinHandle<String>>,
}

impl Exports {
    /// Encodes and writes a file in the working folder, under the first number that is free.
    pub fn start(&mut self, name: String, encode: impl FnOnce() -> Vec<u8> + Send + 'static) {
        self.writing.push(std::thread::spawn(move || {
            static NAMING: Mutex<()> = Mutex::new(());
            let (bytes, _turn) = (encode(), NAMING.lock());
            let name = Path::new(&name)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
            let file = (1..)
                .map(|n| format!("{stem}-{n}{ending}"))
                .find(|file| !Path::new(file).exists())
                .unwrap_or_default();
            let folder = std::env::current_dir().unwrap_or_default();
            let outcome = match crate::write_file(&file, &bytes) {
                Ok(()) => format!("Saved {file} in {}", folder.display()),
                Err(error) => format!("Could not save {error}"),
            };
            report(&outcome);
            outcome
        }));
    }

    pub fn are_pending(&self) -> bool {
        !self.writing.is_empty()
    }

    /// What there is to say of the last file to be finished since the last call.
    pub fn take_outcome(&mut self) -> Option<String> {
        let finished = self.writing.extract_if(.., |export| export.is_finished());
        finished.filter_map(|export| export.join().ok()).last()
    }

    pub fn wait(self) {
        for export in self.writing {
            let _ = export.join();
        }
    }
}

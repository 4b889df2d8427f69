//! Files that the window writes, off the main thread, and the notice that says so.

use crate::{Canvas, ui::Theme};
use std::{
    path::Path,
    sync::Mutex,
    thread::JoinHandle,
    time::{Duration, Instant},
};

const NOTICE_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Exports {
    /// Each ends with what there is to say of it.
    writing: Vec<JoinHandle<String>>,
    notice: Option<(String, Instant)>,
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

    /// Whether the notice may yet come, change or go.
    pub fn are_pending(&self) -> bool {
        !self.writing.is_empty() || self.notice.is_some()
    }

    /// A copy of `picture` with the notice on it, while there is one. The game's own canvas is left
    /// alone, so that screenshots and clips never show it.
    pub fn with_notice(&mut self, picture: &Canvas<'_>) -> Option<Canvas<'static>> {
        let finished = self.writing.extract_if(.., |export| export.is_finished());
        if let Some(outcome) = finished.filter_map(|export| export.join().ok()).last() {
            self.notice = Some((outcome, Instant::now()));
        }
        self.notice
            .take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        let (text, _) = self.notice.as_ref()?;
        let mut canvas = Canvas::new(picture.size());
        canvas.bytes_mut().copy_from_slice(picture.bytes());
        Theme::scaled(picture.size().w / 400).draw_notice(&mut canvas, text);
        Some(canvas)
    }

    pub fn wait(self) {
        self.writing
            .into_iter()
            .for_each(|export| drop(export.join()));
    }
}

pub(super) fn report(message: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{}", crate::printable(message));
}

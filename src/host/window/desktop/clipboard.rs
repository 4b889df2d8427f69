//! The system's clipboard: Wayland's own under Wayland, and `arboard` everywhere else.

use winit::event_loop::ActiveEventLoop;

#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
use super::wayland_clipboard::Wayland;

pub(super) trait Clipboard {
    /// Puts `text` on the clipboard, or says why it is not there.
    fn copy(&mut self, text: &str) -> Result<(), String>;

    /// The clipboard's text, if it has any.
    fn paste(&mut self) -> Option<String>;
}

/// Call it before opening the window, since Wayland's clipboard has to see the window gain focus.
pub(super) fn connect(events: &ActiveEventLoop) -> Box<dyn Clipboard> {
    cfg_select! {
        all(unix, not(any(target_vendor = "apple", target_os = "android"))) => {
            if let Some(wayland) = Wayland::connect(events) {
                return Box::new(wayland);
            }
        }
        _ => {
            let _ = events;
        }
    }
    Box::new(Arboard(None))
}

#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
impl Clipboard for Wayland {
    fn copy(&mut self, text: &str) -> Result<(), String> {
        self.store(text)
    }

    fn paste(&mut self) -> Option<String> {
        self.load()
    }
}

/// It connects when it is first used.
struct Arboard(Option<arboard::Clipboard>);

impl Arboard {
    fn connection(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let connection = match self.0.take() {
            Some(connection) => connection,
            None => arboard::Clipboard::new()?,
        };
        Ok(self.0.insert(connection))
    }
}

impl Clipboard for Arboard {
    fn copy(&mut self, text: &str) -> Result<(), String> {
        self.connection()
            .and_then(|clipboard| clipboard.set_text(text))
            .map_err(|error| error.to_string())
    }

    fn paste(&mut self) -> Option<String> {
        self.connection().ok()?.get_text().ok()
    }
}

//! Wayland's clipboard, over the window's own connection, which every compositor allows.
//!
//! `smithay-clipboard` does not say whether a copy worked, and waits for ever on a program that
//! does not answer a paste. So it runs on a thread, with a time limit, and a copy is read back.

use std::{
    sync::mpsc::{self, Sender},
    time::{Duration, Instant},
};
use winit::{
    event_loop::{ActiveEventLoop, OwnedDisplayHandle},
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
};

/// The longest that a copy or a paste holds up the window.
const PATIENCE: Duration = Duration::from_secs(1);
const BETWEEN_READS: Duration = Duration::from_millis(5);

type Job = Box<dyn FnOnce(&smithay_clipboard::Clipboard) + Send>;

struct Connection {
    clipboard: smithay_clipboard::Clipboard,
    /// Keeps the display open. It comes last, to be dropped after the clipboard.
    _display: OwnedDisplayHandle,
}

impl Connection {
    fn serve(self, jobs: mpsc::Receiver<Job>) {
        for job in jobs {
            job(&self.clipboard);
        }
    }
}

pub(super) struct Wayland {
    jobs: Sender<Job>,
}

impl Wayland {
    /// The clipboard, if the event loop is Wayland's.
    pub fn connect(events: &ActiveEventLoop) -> Option<Self> {
        let display = events.owned_display_handle();
        let RawDisplayHandle::Wayland(handle) = display.display_handle().ok()?.as_raw() else {
            return None;
        };
        #[expect(unsafe_code, reason = "a display can be shared only by its pointer")]
        // SAFETY: the pointer is valid while `display` lives, and `Connection` drops that last.
        let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
        let connection = Connection {
            clipboard,
            _display: display,
        };
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || connection.serve(queue));
        Some(Self { jobs })
    }

    /// Runs `job` on the clipboard's thread. One that cannot start in time never runs.
    fn ask<T: Send + 'static>(
        &self,
        deadline: Instant,
        job: impl FnOnce(&smithay_clipboard::Clipboard) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        let job: Job = Box::new(move |clipboard| {
            if Instant::now() < deadline {
                let _ = reply.send(job(clipboard));
            }
        });
        self.jobs.send(job).ok()?;
        answer.recv_timeout(deadline - Instant::now()).ok()
    }

    fn read(&self, deadline: Instant) -> Option<String> {
        self.ask(deadline, |clipboard| clipboard.load().ok())?
    }

    /// Puts `text` on the clipboard, or says why it is not there.
    pub fn store(&self, text: &str) -> Result<(), String> {
        let deadline = Instant::now() + PATIENCE;
        let copied = text.to_owned();
        self.ask(deadline, |clipboard| clipboard.store(copied));
        while Instant::now() < deadline {
            // The compositor needs a moment to offer the new text in place of the old.
            std::thread::sleep(BETWEEN_READS);
            // Reading can change the line endings.
            if self
                .read(deadline)
                .is_some_and(|found| same_lines(&found, text))
            {
                return Ok(());
            }
        }
        Err("the desktop did not take the text".into())
    }

    pub fn load(&self) -> Option<String> {
        self.read(Instant::now() + PATIENCE)
    }
}

fn same_lines(a: &str, b: &str) -> bool {
    let with_line_feeds = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
    with_line_feeds(a) == with_line_feeds(b)
}

//! The last resort against a file that makes another crate's reader panic, or run on and on.

use crate::LoadError;
use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

const MOST_SECONDS: u64 = 30;
/// An SVG is parsed and drawn by recursion.
const STACK: usize = 64 << 20;

/// Runs `read` on a thread of its own. One that is given up is left to end by itself.
pub(super) fn guarded<T: Send + 'static>(
    read: impl FnOnce() -> Result<T, LoadError> + Send + 'static,
) -> Result<T, LoadError> {
    let (sender, receiver) = mpsc::channel();
    let builder = thread::Builder::new().stack_size(STACK);
    builder.spawn(move || drop(sender.send(read())))?;
    match receiver.recv_timeout(Duration::from_secs(MOST_SECONDS)) {
        Ok(result) => result,
        Err(RecvTimeoutError::Timeout) => Err(LoadError::too_large(format!(
            "drawing it takes more than the limit of {MOST_SECONDS} seconds; export it as a PNG"
        ))),
        Err(RecvTimeoutError::Disconnected) => Err(LoadError::invalid(
            "something in it cannot be drawn; export it as a PNG",
        )),
    }
}

//! The date, where `SystemTime::now` would panic too.

use std::time::Duration;

/// The time since the start of 1970, UTC, on the desktop or in a browser. It is `None` where there
/// is no clock. Use it for dates; a game's own time is its frames' `dt`.
pub fn unix_time() -> Option<Duration> {
    #[cfg(not(target_family = "wasm"))]
    return std::time::UNIX_EPOCH.elapsed().ok();
    #[cfg(all(target_family = "wasm", feature = "window"))]
    return super::web::unix_time();
    #[cfg(all(target_family = "wasm", not(feature = "window")))]
    None
}

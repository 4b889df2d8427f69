//! The server: rooms over WebSocket, their database, and the page.

mod connection;
mod database;
mod directory;
mod gate;
mod http;
mod hub;
mod network;
mod options;
mod room_task;
mod running;
mod site;
mod thinking;

pub use options::{ServeError, ServeOptions};
pub use running::Server;
#[cfg(feature = "cli")]
pub use site::site_files;

/// Tells whoever runs the server of trouble.
fn warn(words: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(
        std::io::stderr(),
        "warning: {}",
        crate::printable(&words.to_string())
    );
}

/// Bytes from the system's own generator.
fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .expect("the server checked at its start that the system has randomness");
    bytes
}

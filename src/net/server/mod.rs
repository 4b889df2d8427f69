//! The server: rooms over WebSocket, their database, and the page.

mod connection;
mod database;
mod gate;
mod http;
mod hub;
mod options;
mod room_task;
mod running;
mod site;

pub use options::{ServeError, ServeOptions};
pub use running::Server;

/// Tells whoever runs the server of trouble.
fn warn(words: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(
        std::io::stderr(),
        "warning: {}",
        crate::printable(&words.to_string())
    );
}

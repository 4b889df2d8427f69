//! One WebSocket, polled: on a thread of its own, or through the page.

#[cfg(not(any(
    all(feature = "net", not(target_family = "wasm")),
    all(feature = "window", target_family = "wasm")
)))]
#[path = "absent.rs"]
mod platform;
#[cfg(all(feature = "net", not(target_family = "wasm")))]
#[path = "native.rs"]
mod platform;
#[cfg(all(feature = "window", target_family = "wasm"))]
#[path = "page.rs"]
mod platform;

use std::task::Waker;

/// An open line to a server. Dropping it sends what is waiting, and closes it.
pub(super) trait Socket {
    fn send(&self, text: String);

    /// Takes what has come, without waiting.
    fn receive(&self) -> Option<Incoming>;
}

/// Connects to a WebSocket's URL, and sends a first message.
pub(super) type Dialler = Box<dyn Fn(&str, String) -> Box<dyn Socket>>;

/// The platform's own. `waker` is woken when one of its sockets has something to receive.
pub(super) fn dialler(waker: Waker) -> Dialler {
    Box::new(move |url, first| Box::new(platform::Socket::open(url, first, waker.clone())))
}

/// A message, or why there will be no more.
pub(super) type Incoming = Result<String, String>;

/// Asks the page, if there is one.
fn ask_page(_service: &str, _text: &str) -> Option<String> {
    #[cfg(all(feature = "window", target_family = "wasm"))]
    return crate::host::ask_page(_service, _text, &[]);
    #[cfg(not(all(feature = "window", target_family = "wasm")))]
    None
}

pub(super) fn page_address() -> Option<String> {
    ask_page("address", "")
}

/// Puts a room's code in the page's own address, or takes it out, so that a reload comes back.
pub(super) fn show_room_in_page(code: Option<&str>) {
    ask_page("room", code.unwrap_or_default());
}

/// The secret that this tab, and no other, last had for a link.
pub(super) fn tab_secret(link: &str) -> Option<String> {
    ask_page("tabGet", link).filter(|secret| !secret.is_empty())
}

pub(super) fn set_tab_secret(link: &str, secret: Option<&str>) {
    ask_page("tabSet", &format!("{link} {}", secret.unwrap_or_default()));
}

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

pub(super) use platform::Socket;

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

//! A server's address, with or without a room.

use std::{fmt, str::FromStr};

const LONGEST: usize = 300;
/// A real code has 7 characters at most. The rest of a longer one makes no difference.
const LONGEST_CODE: usize = 16;

/// A room's code as it was meant. Case does not count, nor do spaces, dashes or a sentence's full
/// stop, even where a link has them as `%20`.
pub(crate) fn tidy_code(text: &str) -> String {
    let mut parts = text.split('%');
    let first = parts.next().into_iter();
    let unescaped = first.chain(parts.map(|part| part.get(2..).unwrap_or_default()));
    let letters = unescaped
        .flat_map(str::chars)
        .filter(char::is_ascii_alphanumeric);
    String::from_iter(letters.take(LONGEST_CODE)).to_ascii_uppercase()
}

/// Why some text is no address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a link such as http://example.org:3200/?room=K7M2QX")]
pub struct AddressError(String);

/// A server, and perhaps a room on it. It reads from a link and prints as one.
///
/// ```
/// let address: felt320::net::Address = "wss://example.org/cards/ws?room=k7m2qx".parse()?;
/// assert_eq!(address.to_string(), "https://example.org/cards/?room=K7M2QX");
/// # Ok::<(), felt320::net::AddressError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    is_secure: bool,
    /// With its port, unless that is the scheme's usual one.
    host: String,
    /// It begins and ends with a slash.
    folder: String,
    room: Option<String>,
}

impl Address {
    /// In a browser, the address of the page.
    pub fn of_page() -> Option<Self> {
        super::socket::page_address()?.parse().ok()
    }

    /// The room's code, if it names a room.
    pub fn room(&self) -> Option<&str> {
        self.room.as_deref()
    }

    /// The same server, with another room or none.
    pub fn with_room(&self, code: Option<&str>) -> Self {
        Self {
            room: code.map(tidy_code).filter(|code| !code.is_empty()),
            ..self.clone()
        }
    }

    /// The scheme, host and port, as a browser gives them for a page there.
    pub(crate) fn origin(&self) -> String {
        format!(
            "http{}://{}",
            if self.is_secure { "s" } else { "" },
            self.host
        )
    }

    pub(crate) fn socket_url(&self) -> String {
        let server = self.origin().replacen("http", "ws", 1);
        format!("{server}{}ws{}", self.folder, self.query())
    }

    fn query(&self) -> String {
        self.room()
            .map_or(String::new(), |code| format!("?room={code}"))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.origin(), self.folder, self.query())
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(link: &str) -> Result<Self, AddressError> {
        let wrong = || AddressError(crate::load::excerpt(link));
        let link = link.trim().split('#').next().unwrap_or_default();
        let (scheme, rest) = link.split_once("://").unwrap_or(("http", link));
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return Err(wrong()),
        };
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = place.split_once('/').unwrap_or((place, ""));
        let room = query.split('&').find_map(|pair| pair.strip_prefix("room="));
        let is_host = |c: char| c.is_ascii_alphanumeric() || ".-_:[]".contains(c);
        let is_sound = !host.is_empty()
            && host.chars().all(is_host)
            && path.chars().all(|c| c.is_ascii_graphic())
            && place.len() <= LONGEST;
        if !is_sound {
            return Err(wrong());
        }
        let mut parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        parts.pop_if(|last| *last == "ws" || last.ends_with(".html"));
        let usual_port = if is_secure { ":443" } else { ":80" };
        let server = Self {
            is_secure,
            host: host
                .strip_suffix(usual_port)
                .unwrap_or(host)
                .to_ascii_lowercase(),
            folder: parts
                .iter()
                .fold("/".into(), |folder: String, part| folder + part + "/"),
            room: None,
        };
        Ok(server.with_room(room))
    }
}

//! Reading typed lines, in bounded memory.

use std::io::{self, BufRead};

/// What was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// Trimmed, and in lower case.
    Text(String),
    /// A line past the limit, which has been skipped.
    TooLong,
    /// There is no more input.
    End,
}

/// Lines from a terminal or a pipe, for a game that is played in text.
pub struct TypedLines<'a> {
    input: &'a mut dyn BufRead,
    has_line_ready: bool,
}

impl<'a> TypedLines<'a> {
    /// The longest line, in bytes, without its ending.
    pub const LONGEST: usize = 1000;

    /// Reads from `input`.
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self {
            input,
            has_line_ready: false,
        }
    }

    /// Whether the next line has come already, so that reading it will not wait.
    pub fn has_line_ready(&self) -> bool {
        self.has_line_ready
    }

    /// Waits for the next line.
    pub fn read(&mut self) -> io::Result<Typed> {
        let mut line = Vec::new();
        self.has_line_ready = false;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() && line.is_empty() {
                return Ok(Typed::End);
            }
            let line_feed = buffer.iter().position(|&byte| byte == b'\n');
            let is_whole = line_feed.is_some() || buffer.is_empty();
            let (part, rest) = buffer.split_at(line_feed.map_or(buffer.len(), |at| at + 1));
            if line.len() <= TypedLines::LONGEST + "\r\n".len() {
                line.extend_from_slice(part);
            }
            self.has_line_ready = rest.contains(&b'\n');
            let used = part.len();
            self.input.consume(used);
            if is_whole {
                return Ok(tidy(&line));
            }
        }
    }
}

fn tidy(line: &[u8]) -> Typed {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if line.len() > TypedLines::LONGEST {
        return Typed::TooLong;
    }
    let text = String::from_utf8_lossy(line);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    Typed::Text(text.to_lowercase())
}

//! Text files as people save them.

use super::LoadError;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 with or without a byte order mark, or else Windows-1252, and turns every
/// kind of line end into a line feed.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<String, LoadError> {
    let head = &bytes[..bytes.len().min(512)];
    let zeros = |parity: usize| {
        head.iter()
            .skip(parity)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if zeros(1) > head.len() / 8 && zeros(1) > 4 * zeros(0) => UTF_16LE,
        None if zeros(0) > head.len() / 8 && zeros(0) > 4 * zeros(1) => UTF_16BE,
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    let (text, ..) = encoding.decode(bytes);
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\u{1a}']);
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(LoadError::invalid(
            "this is a workbook or a zip file, not text; save it as CSV",
        ));
    }
    if text.contains('\0') {
        return Err(LoadError::invalid("this is not a text file"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Sorts as people do: in any case, and `card2` before `card10`.
pub(crate) fn natural_key(text: &str) -> String {
    let characters: Vec<char> = text.to_lowercase().chars().collect();
    let runs = characters
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_iter);
    runs.map(|run| {
        if run.starts_with(|c: char| c.is_ascii_digit()) {
            format!("{run:0>12}")
        } else {
            run
        }
    })
    .collect()
}

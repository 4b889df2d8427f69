//! Text files as people save them.

use super::LoadError;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// How much is shown to the detector past the opening ASCII. It is slow, and needs far less.
const SAMPLE: usize = 256 << 10;
/// Without a hint, a short Western file is at times taken for a Central European one.
const WESTERN: &[u8] = b"fr";

/// Decodes text, and turns every kind of line end into a line feed.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<String, LoadError> {
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Where the sample ends is not called the end, so that a character cut in two counts for nothing.
    detector.feed(&bytes[..sample], sample == bytes.len());
    let (text, ..) = detector
        .guess(Some(WESTERN), Utf8Detection::Allow)
        .decode(bytes);
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(LoadError::invalid(
            "this is not a text file, or is UTF-16 with no byte order mark; save it as UTF-8 text",
        ));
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

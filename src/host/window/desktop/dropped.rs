//! Reading a file that was dropped on the window.

use crate::{LoadError, input::InputEvent, load::read_limited};
use std::{fs::File, path::Path};

const MAX_BYTES: usize = 16 << 20;

pub(super) fn read(path: &Path) -> Result<InputEvent, LoadError> {
    let name = path.file_name().unwrap_or(path.as_os_str());
    let name = name.to_string_lossy().into_owned();
    match contents(path) {
        Ok(bytes) => Ok(InputEvent::File { name, bytes }),
        Err(error) => Err(error.in_file(name)),
    }
}

fn contents(path: &Path) -> Result<Vec<u8>, LoadError> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(LoadError::invalid("not a file"));
    }
    read_limited(File::open(path)?, MAX_BYTES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_arrives_with_its_name_and_a_folder_or_a_huge_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deck.txt");
        std::fs::write(&path, "3 Jab").unwrap();
        let expected = InputEvent::File {
            name: "deck.txt".into(),
            bytes: b"3 Jab".to_vec(),
        };
        assert_eq!(read(&path).unwrap(), expected);

        File::create(&path).unwrap().set_len(17 << 20).unwrap();
        assert_eq!(
            read(&path).unwrap_err().to_string(),
            "deck.txt: larger than the limit of 16 MiB"
        );
        let refusal = read(folder.path()).unwrap_err().to_string();
        assert!(refusal.ends_with(": not a file"), "{refusal}");
    }
}

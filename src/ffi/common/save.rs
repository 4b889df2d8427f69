//! A host's save: JSON in gzip, whose checksum shows any damage.

use super::origin::Origin;
use crate::{LoadError, kit::hosted::SavedTable, load};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "felt320-game";
const VERSION: u32 = 1;
const MOST_BYTES: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Save {
    #[serde(flatten)]
    header: Header,
    pub game: Origin,
    #[serde(flatten)]
    pub table: SavedTable,
}

impl Save {
    pub fn new(game: Origin, table: SavedTable) -> Self {
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
        };
        Self {
            header,
            game,
            table,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_vec(self).expect("it holds only text, numbers and lists");
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let packed = std::io::Write::write_all(&mut packer, &json);
        packed
            .and_then(|()| packer.finish())
            .expect("memory takes any write")
    }

    pub fn read(bytes: &[u8]) -> Result<Self, LoadError> {
        let not_a_save = || LoadError::invalid("these bytes are not a saved game");
        if !bytes.starts_with(&[0x1f, 0x8b]) {
            return Err(not_a_save());
        }
        let json =
            load::read_limited(GzDecoder::new(bytes), MOST_BYTES).map_err(|why| {
                match why.kind() {
                    crate::LoadErrorKind::TooLarge => why,
                    _ => LoadError::invalid("the saved game is damaged, or its end is missing"),
                }
            })?;
        let header: Header = serde_json::from_slice(&json).map_err(|_| not_a_save())?;
        if header.format != FORMAT {
            return Err(not_a_save());
        }
        if header.version > VERSION {
            return Err(LoadError::newer(header.version, VERSION));
        }
        Ok(serde_json::from_slice(&json)?)
    }
}

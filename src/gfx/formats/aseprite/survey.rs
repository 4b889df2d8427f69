//! A pass over an Aseprite file's chunks, before they are decoded. The decoder believes every size that
//! it reads, and passes over a few of Aseprite's features in silence.

use crate::{LoadError, gfx::png_io::check_size, load};
use flate2::read::ZlibDecoder;
use std::collections::BTreeSet;

/// The most that all the layers of all the frames unpack to, in bytes.
const MOST_UNPACKED: usize = 512 << 20;
/// The most layers times frames.
const MOST_CELS: usize = 1 << 20;

const FILE_HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;

const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const EXTERNAL_FILES: usize = 0x2008;
const TILESET: usize = 0x2023;

#[derive(Default)]
struct Survey {
    frames: usize,
    bytes_per_pixel: usize,
    /// Whether a group's own opacity and blend mode count.
    blends_groups: bool,
    layers: usize,
    unpacked: usize,
    /// What the file uses that is not drawn.
    ignored: BTreeSet<&'static str>,
}

/// Checks the sizes in `file`, and hides its reference layers, which Aseprite never exports. It returns
/// a note on what will not look as it does in Aseprite.
pub(super) fn prepare(file: &mut [u8]) -> Result<Vec<String>, LoadError> {
    if !matches!(word(file, 4), Ok(0xa5e0)) {
        return Err(LoadError::invalid("this is not an Aseprite file"));
    }
    check_size(word(file, 8)? as u32, word(file, 10)? as u32)?;
    let mut survey = Survey {
        frames: word(file, 6)?,
        bytes_per_pixel: word(file, 12)? / 8,
        blends_groups: dword(file, 14)? & 2 != 0,
        ..Survey::default()
    };
    if survey.frames == 0 {
        return Err(damaged());
    }
    let mut rest = file.get_mut(FILE_HEADER..).ok_or_else(damaged)?;
    for _ in 0..survey.frames {
        let frame = next_block(&mut rest, FRAME_HEADER)?;
        let count = match dword(frame, 12)? {
            0 => word(frame, 6)?,
            count => count,
        };
        let mut chunks = &mut frame[FRAME_HEADER..];
        for _ in 0..count {
            let chunk = next_block(&mut chunks, CHUNK_HEADER)?;
            survey.chunk(word(chunk, 4)?, &mut chunk[CHUNK_HEADER..])?;
        }
        if !chunks.is_empty() {
            return Err(damaged());
        }
    }
    let note = |what| format!("{what} are not drawn as Aseprite draws them; flatten those layers");
    Ok(survey.ignored.into_iter().map(note).collect())
}

impl Survey {
    fn chunk(&mut self, kind: usize, data: &mut [u8]) -> Result<(), LoadError> {
        match kind {
            LAYER => self.layer(data),
            CEL => self.cel(data),
            TILESET => self.tileset(data),
            EXTERNAL_FILES if dword(data, 0)? > data.len() => Err(damaged()),
            _ => Ok(()),
        }
    }

    fn layer(&mut self, data: &mut [u8]) -> Result<(), LoadError> {
        const VISIBLE: u8 = 1;
        const REFERENCE: u8 = 64;
        let (is_group, level) = (word(data, 2)? == 1, word(data, 4)?);
        let is_blended = word(data, 10)? != 0 || word(data, 12)? & 0xff != 0xff;
        if self.layers == 0 && level > 0 {
            return Err(damaged());
        }
        if data[0] & REFERENCE != 0 {
            data[0] &= !VISIBLE;
        }
        if is_group && is_blended && self.blends_groups {
            self.ignored
                .insert("groups with an opacity or a blend mode");
        }
        self.layers += 1;
        if self.layers * self.frames > MOST_CELS {
            return Err(LoadError::too_large(format!(
                "its layers times its frames are past the limit of {MOST_CELS}"
            )));
        }
        Ok(())
    }

    fn cel(&mut self, data: &[u8]) -> Result<(), LoadError> {
        const RAW: usize = 0;
        const LINKED: usize = 1;
        const TILES: usize = 3;
        const FLIPPED: u32 = 0b111 << 29;
        let (layer, kind, z_index) = (word(data, 0)?, word(data, 7)?, word(data, 9)?);
        if layer >= self.layers || (kind == LINKED && word(data, 16)? >= self.frames) {
            return Err(damaged());
        }
        if z_index != 0 {
            self.ignored.insert("cels with a z-index");
        }
        if kind == LINKED {
            return Ok(());
        }
        let area = word(data, 16)? * word(data, 18)?;
        match kind {
            RAW if area.saturating_mul(self.bytes_per_pixel) > data.len() => return Err(damaged()),
            RAW => {}
            TILES => {
                let tiles = self.unpack(data, 48, area.saturating_mul(4))?;
                let (tiles, _) = tiles.as_chunks();
                if (tiles.iter()).any(|&tile| u32::from_le_bytes(tile) & FLIPPED != 0) {
                    self.ignored.insert("flipped tiles");
                }
            }
            _ => drop(self.unpack(data, 20, area.saturating_mul(self.bytes_per_pixel))?),
        }
        Ok(())
    }

    fn tileset(&mut self, data: &[u8]) -> Result<(), LoadError> {
        const IS_LINKED: usize = 1;
        const HAS_TILES: usize = 2;
        let flags = dword(data, 4)?;
        if flags & HAS_TILES == 0 {
            return Ok(());
        }
        let tile = (word(data, 12)? * word(data, 14)?).saturating_mul(self.bytes_per_pixel);
        let link = if flags & IS_LINKED == 0 { 0 } else { 8 };
        let start = 34 + word(data, 32)? + link + 4;
        let size = tile.saturating_mul(dword(data, 8)?);
        self.unpack(data, start, size).map(drop)
    }

    /// Unpacks `data` from `start`, which must give just `size` bytes.
    fn unpack(&mut self, data: &[u8], start: usize, size: usize) -> Result<Vec<u8>, LoadError> {
        self.unpacked = self.unpacked.saturating_add(size);
        if self.unpacked > MOST_UNPACKED {
            return Err(LoadError::too_large(format!(
                "its layers unpack to more than the limit of {} MiB",
                MOST_UNPACKED >> 20
            )));
        }
        let packed = data.get(start..).ok_or_else(damaged)?;
        let bytes = load::read_limited(ZlibDecoder::new(packed), size).ok();
        bytes
            .filter(|bytes| bytes.len() == size)
            .ok_or_else(damaged)
    }
}

/// Splits a frame or a chunk off the front of `bytes`. Each starts with its own length.
fn next_block<'a>(bytes: &mut &'a mut [u8], header: usize) -> Result<&'a mut [u8], LoadError> {
    let length = dword(bytes, 0)?;
    let block = bytes.split_off_mut(..length);
    block.filter(|_| length >= header).ok_or_else(damaged)
}

fn word(bytes: &[u8], at: usize) -> Result<usize, LoadError> {
    let number = bytes.get(at..).and_then(<[u8]>::first_chunk);
    Ok(u16::from_le_bytes(*number.ok_or_else(damaged)?).into())
}

fn dword(bytes: &[u8], at: usize) -> Result<usize, LoadError> {
    Ok(word(bytes, at)? | word(bytes, at + 2)? << 16)
}

fn damaged() -> LoadError {
    LoadError::invalid("this Aseprite file is damaged, or its end is missing")
}

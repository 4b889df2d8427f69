//! The caller's picture, and how its bytes are laid out.

use crate::{Canvas, Color, Size};
use std::ops::RangeInclusive;

/// How a [`Framebuffer`] holds a pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PixelFormat<'a> {
    /// The bytes red, green, blue and alpha. Alpha is premultiplied, or may be unused.
    Rgba,
    /// The bytes blue, green, red and alpha: `0xAARRGGBB` on a little-endian machine.
    Bgra,
    /// Five bits of red, six of green and five of blue, in a `u16` of the machine's byte order.
    Rgb565,
    /// One byte, which is a place in a palette.
    Indexed {
        /// Up to 256 colours. It may change from frame to frame.
        palette: &'a [Color],
        /// The places that may be drawn with. The rest are only read, to lay shadows on.
        usable: RangeInclusive<u8>,
    },
}

impl PixelFormat<'_> {
    /// How many bytes a pixel takes.
    pub fn bytes_per_pixel(&self) -> usize {
        match self {
            Self::Rgba | Self::Bgra => 4,
            Self::Rgb565 => 2,
            Self::Indexed { .. } => 1,
        }
    }

    fn check(&self) -> Result<(), FramebufferError> {
        let Self::Indexed { palette, usable } = self else {
            return Ok(());
        };
        let (first, last) = (*usable.start(), *usable.end());
        let colors = palette.len();
        if colors > 256 || first > last || usize::from(last) >= colors {
            return Err(FramebufferError::Palette {
                colors,
                first,
                last,
            });
        }
        Ok(())
    }
}

/// Why some bytes are not the picture that they were said to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the fields")]
pub enum FramebufferError {
    /// A side is too short or too long.
    #[error("a picture's sides are from 1 to {}, not {size}", Canvas::MAX_SIDE)]
    #[non_exhaustive]
    Size { size: Size },
    /// The rows would overlap.
    #[error("a row takes {row} bytes, which is more than the stride of {stride}")]
    #[non_exhaustive]
    Stride { row: usize, stride: usize },
    /// The buffer ends before the last row does.
    #[error("a {size} picture takes {needed} bytes, but the buffer holds {bytes}")]
    #[non_exhaustive]
    Short {
        size: Size,
        needed: usize,
        bytes: usize,
    },
    /// The palette is too long, or lacks the usable places.
    #[error("places {first} to {last} are not in a palette of {colors} (it may have up to 256)")]
    #[non_exhaustive]
    Palette { colors: usize, first: u8, last: u8 },
}

/// The caller's own picture, for a [`Compositor`](super::Compositor) to draw over.
pub struct Framebuffer<'a> {
    pub(super) bytes: &'a mut [u8],
    pub(super) size: Size,
    pub(super) stride: usize,
    pub(super) format: PixelFormat<'a>,
}

impl<'a> Framebuffer<'a> {
    /// A picture whose rows follow each other with nothing between.
    pub fn new(
        bytes: &'a mut [u8],
        size: impl Into<Size>,
        format: PixelFormat<'a>,
    ) -> Result<Self, FramebufferError> {
        let size = size.into();
        let width = size.w.clamp(0, Canvas::MAX_SIDE) as usize;
        Self::with_stride(bytes, size, width * format.bytes_per_pixel(), format)
    }

    /// A picture whose rows start `stride` bytes apart. The bytes between them are left alone.
    pub fn with_stride(
        bytes: &'a mut [u8],
        size: impl Into<Size>,
        stride: usize,
        format: PixelFormat<'a>,
    ) -> Result<Self, FramebufferError> {
        let size = size.into();
        let sides = 1..=Canvas::MAX_SIDE;
        if !sides.contains(&size.w) || !sides.contains(&size.h) {
            return Err(FramebufferError::Size { size });
        }
        format.check()?;
        let row = size.w as usize * format.bytes_per_pixel();
        if stride < row {
            return Err(FramebufferError::Stride { row, stride });
        }
        let last_row = stride.saturating_mul(size.h as usize - 1);
        let needed = last_row.saturating_add(row);
        if bytes.len() < needed {
            let bytes = bytes.len();
            return Err(FramebufferError::Short {
                size,
                needed,
                bytes,
            });
        }
        Ok(Self {
            bytes,
            size,
            stride,
            format,
        })
    }

    /// Its size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A copy of the picture, opaque, to save or compare.
    pub fn to_sprite(&self) -> crate::Sprite {
        let step = self.format.bytes_per_pixel();
        crate::Sprite::from_fn(self.size, |at| {
            let pixel = &self.bytes[at.y as usize * self.stride + at.x as usize * step..];
            match self.format {
                PixelFormat::Rgba => Color::rgb(pixel[0], pixel[1], pixel[2]),
                PixelFormat::Bgra => Color::rgb(pixel[2], pixel[1], pixel[0]),
                PixelFormat::Rgb565 => Color::from_pixel(from_565([pixel[0], pixel[1]])),
                PixelFormat::Indexed { palette, .. } => color_at(palette, pixel[0]),
            }
        })
    }

    /// Its bytes as RGBA with straight alpha. Only that format has any but opaque pixels.
    #[cfg(feature = "python-no-lua")]
    pub(crate) fn to_straight_rgba(&self) -> Vec<u8> {
        if self.format != PixelFormat::Rgba {
            return self.to_sprite().to_rgba();
        }
        let rows = self.bytes.chunks(self.stride).take(self.size.h as usize);
        let pixels = rows.flat_map(|row| &row.as_chunks().0[..self.size.w as usize]);
        let colors = pixels.map(|&pixel| Color::from_pixel(pixel));
        colors
            .flat_map(|Color { r, g, b, a }| [r, g, b, a])
            .collect()
    }
}

/// A place past the palette's end counts as black.
pub(super) fn color_at(palette: &[Color], index: u8) -> Color {
    let color = palette.get(usize::from(index));
    color.copied().unwrap_or_default().with_alpha(255)
}

pub(super) fn from_565(bytes: [u8; 2]) -> [u8; 4] {
    let word = u16::from_ne_bytes(bytes);
    let widen = |level: u16, most: u16| (((level & most) * 255 + most / 2) / most) as u8;
    let red = widen(word >> 11, 31);
    let green = widen(word >> 5, 63);
    [red, green, widen(word, 31), 255]
}

pub(super) fn to_565([red, green, blue, _]: [u8; 4]) -> [u8; 2] {
    let narrow = |level: u8, most: u16| (u16::from(level) * most + 127) / 255;
    (narrow(red, 31) << 11 | narrow(green, 63) << 5 | narrow(blue, 31)).to_ne_bytes()
}

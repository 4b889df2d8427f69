//! Colours, and blending of the premultiplied pixels that canvases and sprites hold.

/// Premultiplied red, green, blue and alpha, in the byte order of `pixels` and `tiny-skia`.
pub(crate) type Pixel = [u8; 4];

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity; 255 is opaque.
    pub a: u8,
}

/// The named colours of the built-in palette.
#[expect(missing_docs, reason = "the names are the colours")]
impl Color {
    pub const INK: Self = Self::hex(0x14101f);
    pub const NIGHT: Self = Self::hex(0x241d3a);
    pub const DUSK: Self = Self::hex(0x3b3160);
    pub const SLATE: Self = Self::hex(0x645a8c);
    pub const MIST: Self = Self::hex(0xa79fc4);
    pub const CREAM: Self = Self::hex(0xfbf3df);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const GOLD: Self = Self::hex(0xffd45e);
    pub const RED: Self = Self::hex(0xd93440);
    pub const ROSE: Self = Self::hex(0xff7a70);
    pub const YELLOW: Self = Self::hex(0xf5b425);
    pub const GREEN: Self = Self::hex(0x2f9e4f);
    pub const LIME: Self = Self::hex(0x8be06a);
    pub const BLUE: Self = Self::hex(0x2d6fdb);
    pub const SKY: Self = Self::hex(0x7cc0ff);
}

impl Color {
    /// No colour at all.
    pub const CLEAR: Self = Self {
        r: 0,
        g: 0,
        b: 0,
        a: 0,
    };

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with opacity `a`.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Reads `RRGGBB`, with or without a `#` before it.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let well_formed = digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| well_formed)
            .map(Self::hex)
    }

    /// The opaque colour that is `percent` of the way from this one to `other`.
    pub(crate) fn mixed(self, other: Self, percent: u16) -> Self {
        let mix = |from: u8, to: u8| {
            ((u16::from(from) * (100 - percent) + u16::from(to) * percent + 50) / 100) as u8
        };
        Self::rgb(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
        )
    }

    pub(crate) fn pixel(self) -> Pixel {
        [
            mul(self.r, self.a),
            mul(self.g, self.a),
            mul(self.b, self.a),
            self.a,
        ]
    }

    pub(crate) fn from_pixel([r, g, b, a]: Pixel) -> Self {
        let straight =
            |v: u8| ((u32::from(v) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
        match a {
            0 => Self::CLEAR,
            255 => Self { r, g, b, a },
            _ => Self {
                r: straight(r),
                g: straight(g),
                b: straight(b),
                a,
            },
        }
    }
}

/// `a * b / 255`, rounded.
#[inline]
pub(crate) fn mul(a: u8, b: u8) -> u8 {
    let t = u16::from(a) * u16::from(b) + 128;
    ((t + (t >> 8)) >> 8) as u8
}

/// Each channel of `pixel` times that of `by`.
#[inline]
pub(crate) fn modulate(pixel: Pixel, by: Pixel) -> Pixel {
    [
        mul(pixel[0], by[0]),
        mul(pixel[1], by[1]),
        mul(pixel[2], by[2]),
        mul(pixel[3], by[3]),
    ]
}

/// Lays `top` over `under`.
#[inline]
pub(crate) fn blend(under: &mut Pixel, top: Pixel) {
    *under = match top[3] {
        255 => top,
        alpha => {
            let rest = modulate(*under, [255 - alpha; 4]);
            let sum = |i: usize| top[i].saturating_add(rest[i]);
            [sum(0), sum(1), sum(2), sum(3)]
        }
    };
}

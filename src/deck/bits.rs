//! Numbers as bits, highest first, for deckstrings.

#[derive(Default)]
pub(super) struct Writer(pub Vec<bool>);

impl Writer {
    pub fn fixed(&mut self, value: u64, width: u32) {
        self.0
            .extend((0..width).rev().map(|bit| value >> bit & 1 == 1));
    }

    /// `value` ones, then a zero.
    pub fn unary(&mut self, value: u64) {
        self.0.extend((0..=value).map(|i| i < value));
    }

    /// Any number from 0: the width of `value + 1` less one in unary, then its bits but the first.
    pub fn open(&mut self, value: u64) {
        let width = (value + 1).ilog2();
        self.unary(width.into());
        self.fixed(value + 1, width);
    }
}

/// Each read is `None` past the end.
pub(super) struct Reader<'a>(pub &'a [bool]);

impl Reader<'_> {
    pub fn fixed(&mut self, width: u32) -> Option<u64> {
        Some(
            self.0
                .split_off(..width as usize)?
                .iter()
                .fold(0, |value, &bit| value << 1 | u64::from(bit)),
        )
    }

    pub fn unary(&mut self) -> Option<u64> {
        let ones = self.0.iter().position(|&bit| !bit)?;
        self.0 = &self.0[ones + 1..];
        Some(ones as u64)
    }

    pub fn open(&mut self) -> Option<u64> {
        let width = self.unary().filter(|&width| width <= 48)? as u32;
        Some((1 << width | self.fixed(width)?) - 1)
    }
}

//! Seeded randomness whose every result is fixed, on every platform and in every release.

use rand_pcg::{Pcg32, rand_core::Rng as _};

/// A PCG32 generator with its own range sampling and shuffle, so that saves can rely on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Rng {
    pcg: Pcg32,
    /// What takes the place of `pcg`'s plain numbers, if anything does. It is never written out.
    #[cfg(feature = "rules")]
    #[serde(skip)]
    special: Option<Box<Special>>,
}

#[cfg(feature = "rules")]
#[derive(Clone, Debug, PartialEq, Eq)]
enum Special {
    /// A server's generator.
    #[cfg(all(feature = "server", not(target_family = "wasm")))]
    Secret(Box<rand_chacha::ChaCha20Rng>),
    /// The same numbers, but for the one that comes after this many more. With `None` that has come.
    Altering(Option<usize>),
}

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many independent generators for `seed`: one for each round, say.
    pub fn stream(seed: u64, stream: u64) -> Self {
        // PCG's streams resemble each other when their states do, so both are mixed first.
        Self {
            pcg: Pcg32::new(mix(seed ^ mix(stream)), mix(stream ^ 0x5851_f42d_4c95_7f2d)),
            #[cfg(feature = "rules")]
            special: None,
        }
    }

    /// One of many cryptographic generators for `key`. What it has given says nothing of the rest.
    #[cfg(all(feature = "server", not(target_family = "wasm")))]
    pub(crate) fn secret(key: [u8; 32], stream: u64) -> Self {
        use rand_chacha::{ChaCha20Rng, rand_core::SeedableRng};
        let mut chacha = ChaCha20Rng::from_seed(key);
        chacha.set_stream(stream);
        Self {
            special: Some(Box::new(Special::Secret(Box::new(chacha)))),
            ..Self::new(0)
        }
    }

    /// A generator that gives this one's numbers, but for number `nth`, from 0. A shuffle by it differs
    /// in only two or three places, which is how the checker varies a deal's hidden cards alone.
    #[cfg(feature = "rules")]
    pub(crate) fn altering(self, nth: usize) -> Self {
        Self {
            special: Some(Box::new(Special::Altering(Some(nth)))),
            ..self
        }
    }

    #[inline(always)]
    fn next_u32(&mut self) -> u32 {
        #[cfg(feature = "rules")]
        if let Some(special) = &mut self.special {
            return special.next_u32(&mut self.pcg);
        }
        self.pcg.next_u32()
    }

    /// The next 64 bits, fit to seed another generator.
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }

    /// A number in `0..bound`, or 0 if `bound` is 0. Bounds past 2³² count as 2³².
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        scaled(self.next_u32(), bound)
    }

    /// A number in `range`, or its start if it is empty: `rng.between(1..=6)`.
    pub fn between(&mut self, range: std::ops::RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        let count = (i64::from(high) - i64::from(low) + 1).max(1) as u64;
        let offset = (u64::from(self.next_u32()) * count) >> 32;
        low.wrapping_add_unsigned(offset as u32)
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Shuffles by Fisher–Yates, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        #[cfg(feature = "rules")]
        if self.special.is_some() {
            return shuffle_by(items, || self.next_u32());
        }
        // A copy stays in registers, which matters to simulations.
        let mut pcg = self.pcg.clone();
        shuffle_by(items, || pcg.next_u32());
        self.pcg = pcg;
    }
}

#[inline(always)]
fn shuffle_by<T>(mut items: &mut [T], mut next_u32: impl FnMut() -> u32) {
    while items.len() > 1 {
        let last = items.len() - 1;
        items.swap(last, scaled(next_u32(), items.len()));
        items = &mut items[..last];
    }
}

/// `bits` as a number in `0..bound`.
#[inline(always)]
fn scaled(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * (bound as u64).min(1 << 32)) >> 32) as usize
}

#[cfg(feature = "rules")]
impl Special {
    /// Cold, so that simulations keep their short path.
    #[cold]
    fn next_u32(&mut self, pcg: &mut Pcg32) -> u32 {
        match self {
            #[cfg(all(feature = "server", not(target_family = "wasm")))]
            Self::Secret(chacha) => chacha.next_u32(),
            Self::Altering(left) => {
                let is_due = *left == Some(0);
                *left = left.and_then(|left| left.checked_sub(1));
                let number = pcg.next_u32();
                if is_due { !number } else { number }
            }
        }
    }
}

/// One step of SplitMix64.
pub(crate) fn mix(value: u64) -> u64 {
    let mut z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generators_match_their_published_vectors() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
        assert_eq!(Pcg32::new(42, 54).next_u32(), 0xa15c_02b7);
    }

    #[test]
    #[cfg(feature = "server")]
    fn a_servers_generator_is_chacha20() {
        // The first block for a key and a nonce of zeros, from RFC 8439.
        assert_eq!(Rng::secret([0; 32], 0).next_u64(), 0xade0_b876_903d_f1a0);
    }

    #[test]
    fn between_reaches_both_ends_and_no_further() {
        let mut rng = Rng::new(1);
        let rolls: std::collections::BTreeSet<_> = (0..200).map(|_| rng.between(-1..=2)).collect();
        assert_eq!(Vec::from_iter(rolls), [-1, 0, 1, 2]);
    }

    #[test]
    fn a_shuffle_reaches_every_order_equally() {
        let (mut rng, mut counts) = (Rng::new(1), std::collections::HashMap::new());
        for _ in 0..6000 {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(
            counts.values().all(|n| (880..1120).contains(n)),
            "{counts:?}"
        );
    }
}

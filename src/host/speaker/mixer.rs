//! Adding up the sounds that are playing. It knows nothing of devices.

use crate::sound::Sound;

const MAX_VOICES: usize = 12;

#[derive(Default)]
pub(super) struct Mixer {
    voices: Vec<Box<dyn ExactSizeIterator<Item = f32> + Send>>,
}

impl Mixer {
    /// Starts a sound, unless too many are playing.
    pub fn add(&mut self, sound: &Sound) {
        if self.voices.len() < MAX_VOICES {
            self.voices.push(Box::new(sound.samples()));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Writes the next samples in pairs, left then right.
    pub fn fill(&mut self, samples: &mut [f32]) {
        for pair in samples.chunks_mut(2) {
            let sum: f32 = self.voices.iter_mut().filter_map(Iterator::next).sum();
            pair.fill(sum.clamp(-1.0, 1.0));
        }
        self.voices.retain(|voice| voice.len() > 0);
    }
}

//! Chip music from a few lines of note names.

use super::{Note, Sound, Wave};
use crate::LoadError;
use std::time::Duration;

/// The longest tune. It is the latest that a [`Note`] can start.
const LONGEST: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
struct Voice {
    wave: Wave,
    gain: f32,
    notes: String,
}

/// Voices that play together, and make a [`Sound`] that loops in time.
///
/// A voice has a word for each step: a note such as `c4`, `f#3` or `bb2`, `-` to hold the last
/// note, or `.` for a rest. A `|` only marks a bar. A short voice repeats to the length of the
/// longest, which may last a minute.
///
/// ```
/// use felt320::sound::{Tune, Wave};
///
/// let music = Tune::new(240)
///     .voice(Wave::Square, 0.05, "e5 - g5 . c6 - - . | b5 g5 e5 d5 c5 - - .")
///     .voice(Wave::Triangle, 0.3, "c3 - g2 -")
///     .to_sound()?;
/// assert_eq!(music.length().as_secs(), 4);
/// # Ok::<(), felt320::LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tune {
    steps_a_minute: u32,
    voices: Vec<Voice>,
}

impl Tune {
    /// A tune with no voices yet.
    pub fn new(steps_a_minute: u32) -> Self {
        Self {
            steps_a_minute: steps_a_minute.max(1),
            voices: Vec::new(),
        }
    }

    /// Adds a voice, as loud as `gain`, from 0 to 1.
    pub fn voice(mut self, wave: Wave, gain: f32, notes: &str) -> Self {
        self.voices.push(Voice {
            wave,
            gain,
            notes: notes.into(),
        });
        self
    }

    /// Synthesises it. An error names the word that is no note.
    pub fn to_sound(&self) -> Result<Sound, LoadError> {
        let counts = self.voices.iter().map(|voice| voice.words().count());
        let steps = counts.max().unwrap_or(0);
        if steps > self.steps_a_minute as usize {
            return Err(LoadError::too_large("a tune may last a minute at most"));
        }
        let time = |steps: usize| LONGEST * steps as u32 / self.steps_a_minute;
        let mut notes = vec![Note::new(Wave::Triangle, 0.0, time(steps)).gain(0.0)];
        for (voice, number) in self.voices.iter().zip(1..) {
            let words: Vec<&str> = voice.words().cycle().take(steps).collect();
            for (step, &word) in words.iter().enumerate() {
                if word == "-" || word == "." {
                    continue;
                }
                let hertz = hertz(word).ok_or_else(|| {
                    LoadError::invalid(format!(
                        "voice {number}, step {}: `{word}` is not a note such as c4, f#3 or bb2",
                        step + 1
                    ))
                })?;
                let holds = words[step + 1..].iter().take_while(|&&next| next == "-");
                let note = Note::new(voice.wave, hertz, time(1 + holds.count()));
                notes.push(note.after(time(step)).gain(voice.gain));
            }
        }
        Ok(Sound::synthesize(notes))
    }
}

impl Voice {
    fn words(&self) -> impl Iterator<Item = &str> + Clone {
        let words = self.notes.split(|c: char| c.is_whitespace() || c == '|');
        words.filter(|word| !word.is_empty())
    }
}

/// A note's pitch in equal temperament, where `a4` is 440.
fn hertz(name: &str) -> Option<f32> {
    const SEMITONES_FROM_A: [(u8, i32); 7] = [
        (b'c', -9),
        (b'd', -7),
        (b'e', -5),
        (b'f', -4),
        (b'g', -2),
        (b'a', 0),
        (b'b', 2),
    ];
    let (letter, sharp, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let letter = letter.to_ascii_lowercase();
    let (_, natural) = SEMITONES_FROM_A.iter().find(|note| note.0 == letter)?;
    let octave = char::from(octave).to_digit(10)? as i32;
    let semitones = natural + sharp + 12 * (octave - 4);
    Some(440.0 * (semitones as f32 / 12.0).exp2())
}

//! The names of an Aseprite file's frames.

use crate::gfx::card_names::CardNames;
use ah_asefile::AsepriteFile;
use std::{cmp::Reverse, collections::BTreeSet, ops::Range};

/// The cards of one suit or colour, and the fewest of a whole deck.
const ROW: usize = 13;
const DECK: usize = 52;

/// A run of frames under one name.
struct Run<'a> {
    name: &'a str,
    frames: Range<usize>,
}

pub(super) struct FrameNames<'a> {
    /// The longest first.
    tags: Vec<Run<'a>>,
    /// All the frames, under the file's name.
    whole: Run<'a>,
    /// The cards that a long run is taken for.
    deck: &'a [String],
    /// How frames were named, where the file does not say.
    pub guesses: BTreeSet<&'static str>,
}

impl<'a> FrameNames<'a> {
    pub fn new(file: &'a AsepriteFile, stem: &'a str, deck: &'a [String]) -> Self {
        let tags = (0..file.num_tags()).map(|index| file.tag(index));
        let mut tags: Vec<Run<'a>> = tags
            .map(|tag| Run {
                name: tag.name(),
                frames: tag.from_frame() as usize..tag.to_frame() as usize + 1,
            })
            .collect();
        tags.sort_by_key(|tag| Reverse(tag.frames.len()));
        Self {
            tags,
            whole: Run {
                name: stem,
                frames: 0..file.num_frames() as usize,
            },
            deck,
            guesses: BTreeSet::new(),
        }
    }

    /// Lets the file's name stand in the place of a tag such as `Loop`.
    pub fn drop_tags_over_all(&mut self) {
        self.tags.retain(|tag| tag.frames != self.whole.frames);
    }

    /// The tags over `frame`, the longest first. The first frame of the last has its name, and the
    /// others are numbered as Aseprite shows them: `walk`, `walk-2`. With no tag it is the file's name.
    pub fn labels_of(&mut self, frame: u32) -> Vec<String> {
        let frame = frame as usize;
        let mut tags = self.tags.iter().filter(|tag| tag.frames.contains(&frame));
        let mut labels: Vec<String> = tags.clone().map(|tag| tag.name.into()).collect();
        let run = tags.next_back().unwrap_or(&self.whole);
        let index = frame - run.frames.start;
        let (label, guess) = match self.card_at(run, index) {
            Some(card) => (
                card,
                "frames with no tags of their own are taken in the built-in deck's order; tag them to name them",
            ),
            None if index == 0 => return labels,
            None => (
                format!("{}-{}", run.name, index + 1),
                "frames with no tags of their own are numbered; tag them to name them",
            ),
        };
        self.guesses.insert(guess);
        labels.pop();
        labels.push(label);
        labels
    }

    /// The card at `index` in a run that is a whole deck, or that is named after a suit or a colour.
    fn card_at(&self, run: &Run<'_>, index: usize) -> Option<String> {
        if run.frames.len() >= DECK {
            return self.deck.get(index).cloned();
        }
        let card_in = |deck: &CardNames| {
            let five = deck.read(&format!("{} 5", run.name))?;
            let place = deck.needed.iter().position(|card| card == five.card)?;
            let row = deck.needed.chunks_exact(ROW).nth(place / ROW)?;
            row.get(index).filter(|_| five.ignored.is_empty()).cloned()
        };
        let card = CardNames::known().into_iter().find_map(card_in);
        card.filter(|_| run.frames.len() > 1)
    }
}

//! Recording frames, and writing them as a GIF.

use crate::{Canvas, Point, Rect, Size};
use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

type Pixel = [u8; 4];

/// Browsers slow down a GIF whose frames are shorter than this.
const SHORTEST: Duration = Duration::from_millis(20);
const LAST_FRAME: Duration = Duration::from_secs(1);
/// What a rolling recording may hold, in bytes.
const ROLLING_BUDGET: usize = 48 << 20;

/// The pixels that changed at one moment.
#[derive(Clone, Default)]
struct Change {
    at: Duration,
    /// Each run's first pixel and length.
    runs: Vec<(u32, u32)>,
    pixels: Vec<Pixel>,
}

impl Change {
    fn apply(&self, picture: &mut [Pixel]) {
        let mut pixels = self.pixels.as_slice();
        for &(start, length) in &self.runs {
            let (run, rest) = pixels.split_at(length as usize);
            picture[start as usize..][..run.len()].copy_from_slice(run);
            pixels = rest;
        }
    }

    fn bytes(&self) -> usize {
        self.runs.len() * 8 + self.pixels.len() * 4
    }
}

/// Frames kept as their differences. A GIF of them is exact wherever a frame has 256 colours or fewer.
#[derive(Clone, Default)]
pub struct Recorder {
    keep: Option<Duration>,
    size: Size,
    /// The oldest picture kept, when it was shown, and the newest.
    first: Vec<Pixel>,
    start: Duration,
    last: Vec<Pixel>,
    changes: VecDeque<Change>,
    bytes: usize,
    now: Duration,
}

impl Recorder {
    /// Keeps everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps only the last `length` of time, or as much of that as fits 48 MiB.
    pub fn rolling(length: Duration) -> Self {
        Self {
            keep: Some(length),
            ..Self::default()
        }
    }

    /// Adds a frame that appeared `dt` after the one before. A frame of another size starts afresh.
    pub fn push(&mut self, canvas: &Canvas<'_>, dt: Duration) {
        let pixels = canvas.pixels();
        if self.last.len() != pixels.len() || self.size != canvas.buffer_size() {
            let (first, last) = (pixels.to_vec(), pixels.to_vec());
            *self = Self {
                keep: self.keep,
                size: canvas.buffer_size(),
                first,
                last,
                ..Self::default()
            };
            return;
        }
        self.now = self.now.saturating_add(dt);
        let mut change = Change {
            at: self.now,
            ..Change::default()
        };
        let width = self.size.w.max(1) as usize;
        for (y, (old, new)) in self
            .last
            .chunks_mut(width)
            .zip(pixels.chunks(width))
            .enumerate()
            .filter(|(_, (old, new))| old != new)
        {
            // Going four pixels at a time keeps the runs few.
            let pieces = old
                .chunks(4)
                .zip(new.chunks(4))
                .zip((y * width..).step_by(4));
            for ((_, piece), start) in pieces.filter(|((old, new), _)| old != new) {
                match change.runs.last_mut() {
                    Some((first, length)) if (*first + *length) as usize == start => {
                        *length += piece.len() as u32
                    }
                    _ => change.runs.push((start as u32, piece.len() as u32)),
                }
                change.pixels.extend_from_slice(piece);
            }
            old.copy_from_slice(new);
        }
        if !change.runs.is_empty() {
            change.pixels.shrink_to_fit();
            change.runs.shrink_to_fit();
            self.bytes += change.bytes();
            self.changes.push_back(change);
        }
        let Some(keep) = self.keep else {
            return;
        };
        self.start = self.start.max(self.now.saturating_sub(keep));
        while let Some(old) = self
            .changes
            .pop_front_if(|old| old.at <= self.start || self.bytes > ROLLING_BUDGET)
        {
            old.apply(&mut self.first);
            (self.start, self.bytes) = (self.start.max(old.at), self.bytes - old.bytes());
        }
    }

    /// The recording as a looping GIF, with its last frame held for at least a second.
    pub fn to_gif(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&mut bytes)
            .expect("sides fit 16 bits, and memory takes any write");
        bytes
    }

    fn encode(&self, out: &mut Vec<u8>) -> Result<(), gif::EncodingError> {
        let fits = self.size.area() > 0 && self.size.w.max(self.size.h) <= u16::MAX.into();
        if !fits {
            return Self {
                size: Size::new(1, 1),
                first: vec![[0; 4]],
                ..Self::default()
            }
            .encode(out);
        }
        let mut encoder = gif::Encoder::new(out, self.size.w as u16, self.size.h as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let (mut picture, mut shown, mut since) = (self.first.clone(), None, self.start);
        let mut write = |picture: &[Pixel], from: Duration, to: Duration| {
            let (mut frame, exact) = gif_frame(self.size, picture, shown.as_deref());
            frame.delay = (to.as_millis() / 10 - from.as_millis() / 10).min(u16::MAX.into()) as u16;
            shown = exact.then(|| picture.to_vec());
            encoder.write_frame(&frame)
        };
        for change in &self.changes {
            if change.at >= since + SHORTEST {
                write(&picture, since, change.at)?;
                since = change.at;
            }
            change.apply(&mut picture);
        }
        write(&picture, since, self.now.max(since + LAST_FRAME))
    }
}

/// The frame that turns `shown` into `picture`, and whether it does so exactly.
fn gif_frame(
    size: Size,
    picture: &[Pixel],
    shown: Option<&[Pixel]>,
) -> (gif::Frame<'static>, bool) {
    let index = |at: Point| (at.y * size.w + at.x) as usize;
    let changed = |at: &Point| shown.is_none_or(|shown| shown[index(*at)] != picture[index(*at)]);
    let dirty = Rect::from(size)
        .points()
        .filter(changed)
        .fold(Rect::default(), |all, at| all.union(Rect::at(at, (1, 1))));
    let rect = if dirty.is_empty() {
        Rect::new(0, 0, 1, 1)
    } else {
        dirty
    };
    let rgb = |at: Point| [0, 1, 2].map(|channel| picture[index(at)][channel]);

    // Leaving unchanged pixels transparent packs better, but takes one of the 256 places.
    let exact = [true, false].into_iter().find_map(|see_through| {
        let mut places = HashMap::new();
        let mut palette = Vec::new();
        let buffer = rect.points().map(|at| {
            let color = (!see_through || changed(&at)).then(|| rgb(at));
            let next = places.len();
            let place = *places.entry(color).or_insert_with(|| {
                palette.extend(color.unwrap_or_default());
                next
            });
            u8::try_from(place).ok()
        });
        let buffer = buffer.collect::<Option<Vec<u8>>>()?;
        let transparent = places.get(&None).map(|&place| place as u8);
        Some(gif::Frame::from_palette_pixels(
            rect.w as u16,
            rect.h as u16,
            buffer,
            palette,
            transparent,
        ))
    });
    let is_exact = exact.is_some();
    let mut frame = exact.unwrap_or_else(|| {
        gif::Frame::from_rgb_speed(
            rect.w as u16,
            rect.h as u16,
            &rect.points().flat_map(rgb).collect::<Vec<_>>(),
            10,
        )
    });
    (frame.left, frame.top, frame.dispose) =
        (rect.x as u16, rect.y as u16, gif::DisposalMethod::Keep);
    (frame, is_exact)
}

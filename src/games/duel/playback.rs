//! Shows an action one step at a time. The rules have already moved on; the board, the caption
//! and the log catch up together.

use super::{
    Action, Duel, Event, Piece, Side, Slot,
    board::ME,
    hud,
    narrate::{Line, Narrator, Tone},
};
use crate::{deck::CardSet, rules::View, sound::Sound};
use std::{collections::VecDeque, time::Duration};

const BOLT: Duration = Duration::from_millis(280);
/// How long the enemy's card is held up to be read.
const ANNOUNCEMENT: Duration = Duration::from_millis(1200);
/// A caption stays this long, and a little longer for each letter.
const CAPTION: Duration = Duration::from_millis(450);
const LETTER: Duration = Duration::from_millis(16);
/// The log forgets its oldest lines past this many.
const MOST_LINES: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    /// A strike on its way.
    Bolt,
    /// The enemy's card, before it takes effect.
    Card(Piece),
    /// What was lost and gained.
    Result,
    /// More of a caption that did not fit.
    Words,
}

/// One thing to look at.
struct Beat {
    view: View<Duel>,
    showing: Showing,
    events: Vec<Event>,
    /// `None` keeps the last one.
    caption: Option<String>,
    log: Vec<Line>,
    length: Duration,
}

pub struct Playback {
    set: CardSet,
    beat: Beat,
    elapsed: Duration,
    waiting: VecDeque<Beat>,
    caption: Option<String>,
    log: Vec<Line>,
    sounds: Vec<Sound>,
}

impl Playback {
    pub fn new(view: &View<Duel>, set: &CardSet) -> Self {
        let duel = view.state();
        Self {
            set: set.clone(),
            beat: Beat {
                view: view.clone(),
                showing: Showing::Words,
                events: Vec::new(),
                caption: None,
                log: Vec::new(),
                length: Duration::ZERO,
            },
            elapsed: Duration::ZERO,
            waiting: VecDeque::new(),
            caption: None,
            log: Narrator { duel, set }.lines(&[Event::TurnBegan { side: ME }]),
            sounds: Vec::new(),
        }
    }

    /// Starts to show `action`, which led from the view `before` through those of its `steps`.
    pub fn show(&mut self, mut before: View<Duel>, action: Action, mut steps: Vec<View<Duel>>) {
        // The person knows their own card, so it takes effect at once.
        if before.state().active() == ME && action != Action::EndTurn {
            steps.drain(..steps.len().saturating_sub(1));
        }
        while !self.waiting.is_empty() {
            self.next();
        }
        let mut told = 0;
        for step in steps {
            let events = &step.state().events;
            if events.len() > told && before.state().winner().is_none() {
                self.queue(&before, &step, told);
            } else if let Some(last) = self.waiting.back_mut() {
                last.view = step.clone();
            }
            told = events.len();
            before = step;
        }
        self.next();
    }

    /// Queues the events of `after` but for the first `told`.
    fn queue(&mut self, before: &View<Duel>, after: &View<Duel>, told: usize) {
        let (earlier, events) = after.state().events.split_at(told);
        let beat = |view: &View<Duel>, showing, caption, length| Beat {
            view: view.clone(),
            showing,
            events: events.to_vec(),
            caption,
            log: Vec::new(),
            length,
        };
        let mut log = Narrator {
            duel: after.state(),
            set: &self.set,
        }
        .lines(events);
        let mut showing = Showing::Result;
        match events[0] {
            Event::Struck { side, .. } => {
                let whose = if side == ME { "Your" } else { "The enemy's" };
                let is_first = !earlier.iter().any(is_strike);
                let caption = is_first.then(|| format!("{whose} ships strike"));
                self.waiting
                    .push_back(beat(before, Showing::Bolt, caption, BOLT));
            }
            Event::Used { side, piece, .. } if side != ME => showing = Showing::Card(piece),
            _ => {}
        }
        for page in pages(&log) {
            let length = match showing {
                Showing::Card(_) => ANNOUNCEMENT,
                _ => CAPTION + LETTER * page.chars().count() as u32,
            };
            self.waiting.push_back(Beat {
                log: std::mem::take(&mut log),
                ..beat(after, showing, Some(page), length)
            });
            showing = Showing::Words;
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        self.elapsed = self.elapsed.saturating_add(dt);
        if self.elapsed >= self.beat.length {
            self.next();
        }
    }

    fn next(&mut self) {
        let Some(mut beat) = self.waiting.pop_front() else {
            return;
        };
        if beat.showing == Showing::Bolt {
            self.sounds.push(Sound::draw());
        } else if beat.showing != Showing::Words && matches!(beat.events[0], Event::Used { .. }) {
            self.sounds.push(Sound::play());
        }
        match (self.state().winner(), beat.view.state().winner()) {
            (None, Some(ME)) => self.sounds.push(Sound::win()),
            (None, Some(_)) => self.sounds.push(Sound::lose()),
            _ => {}
        }
        if beat.caption.is_some() {
            self.caption = beat.caption.take();
        }
        self.log.append(&mut beat.log);
        self.log.drain(..self.log.len().saturating_sub(MOST_LINES));
        self.beat = beat;
        self.elapsed = Duration::ZERO;
    }

    /// The duel as far as it has been shown.
    pub fn state(&self) -> &Duel {
        self.beat.view.state()
    }

    pub fn view(&self) -> &View<Duel> {
        &self.beat.view
    }

    /// Shows all that is waiting at once, and in silence.
    pub fn skip(&mut self) {
        while !self.waiting.is_empty() {
            self.next();
        }
        self.elapsed = self.beat.length;
        self.sounds.clear();
    }

    /// Whether the board shows the duel as it is now, though a caption may still be running.
    pub fn has_caught_up(&self) -> bool {
        self.waiting
            .iter()
            .all(|beat| beat.showing == Showing::Words)
    }

    pub fn is_finished(&self) -> bool {
        self.waiting.is_empty() && self.elapsed >= self.beat.length
    }

    /// What is being shown, the events that it is of, and how far along it is, in hundredths.
    pub fn current(&self) -> Option<(Showing, &[Event], i32)> {
        let Beat {
            showing,
            events,
            length,
            ..
        } = &self.beat;
        (self.elapsed < *length).then(|| {
            let percent = self.elapsed.as_millis() * 100 / length.as_millis();
            (*showing, &events[..], percent as i32)
        })
    }

    /// The slots that something is happening to, or is about to.
    pub fn affected(&self) -> impl Iterator<Item = (Side, Slot)> + '_ {
        let current = self.current().map(|_| &self.beat);
        let beats = current.into_iter().chain(self.waiting.front());
        beats.flat_map(|beat| beat.events.iter().filter_map(|event| event.place()))
    }

    /// What happened last, once anything has.
    pub fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }

    pub fn set_caption(&mut self, caption: impl Into<String>) {
        self.caption = Some(caption.into());
    }

    pub fn log(&self) -> &[Line] {
        &self.log
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }
}

fn is_strike(event: &Event) -> bool {
    matches!(event, Event::Struck { .. })
}

/// The lines as captions, each with as many whole sentences as fit.
fn pages(lines: &[Line]) -> Vec<String> {
    let mut pages: Vec<String> = Vec::new();
    for line in lines.iter().filter(|line| line.tone != Tone::Routine) {
        match pages.last_mut() {
            Some(page) if hud::caption_fits(&format!("{page}. {}", line.text)) => {
                page.push_str(". ");
                page.push_str(&line.text);
            }
            _ => pages.push(line.text.clone()),
        }
    }
    pages
}

//! Shows an action one step at a time. The rules have already moved on; the board and the caption
//! catch up together.

use super::{
    Action, Duel, Event, Piece, Side, Slot,
    board::ME,
    hud,
    narrate::{Line, Narrator, Tone, news},
};
use crate::{deck::CardSet, kit::Change, rules::View, sound::Sound};
use std::{collections::VecDeque, time::Duration};

const BOLT: Duration = Duration::from_millis(280);
/// How long the enemy's card is held up to be read.
const ANNOUNCEMENT: Duration = Duration::from_millis(1200);
/// A caption stays this long, and a little longer for each letter.
const CAPTION: Duration = Duration::from_millis(450);
const LETTER: Duration = Duration::from_millis(16);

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
    length: Duration,
}

pub struct Playback {
    set: CardSet,
    beat: Beat,
    elapsed: Duration,
    waiting: VecDeque<Beat>,
    caption: Option<String>,
    /// Whether the steps that are coming are of a card of the person's own.
    is_own_card: bool,
    sounds: Vec<Sound>,
}

impl Playback {
    pub fn new(view: &View<Duel>, set: &CardSet) -> Self {
        Self {
            set: set.clone(),
            beat: Beat {
                view: view.clone(),
                showing: Showing::Words,
                events: Vec::new(),
                caption: None,
                length: Duration::ZERO,
            },
            elapsed: Duration::ZERO,
            waiting: VecDeque::new(),
            caption: None,
            is_own_card: false,
            sounds: Vec::new(),
        }
    }

    /// Takes one step of an action, to be shown after those before it.
    pub fn show(&mut self, change: &Change<Duel>) {
        let Some(before) = &change.before else { return };
        if let Some(moved) = &change.moved {
            let ends_turn = moved.action == Some(Action::EndTurn.to_string());
            self.is_own_card = moved.seat == ME.into() && !ends_turn;
            while !self.waiting.is_empty() {
                self.next();
            }
        }
        // The person knows their own card, so it takes effect all at once.
        let events = match self.is_own_card {
            true if !change.is_last => return,
            true => &change.view.state().events,
            false => news(change),
        };
        if events.is_empty() {
            self.waiting.back_mut().unwrap_or(&mut self.beat).view = change.view.clone();
            return;
        }
        self.queue(before, &change.view, events);
        if change.moved.is_some() || self.is_own_card {
            self.next();
        }
    }

    /// Whether it can take another step. It keeps one in hand, to know what is about to happen.
    pub fn is_ready(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Queues `events`, which are the latest of those in `after`.
    fn queue(&mut self, before: &View<Duel>, after: &View<Duel>, events: &[Event]) {
        let all = &after.state().events;
        let earlier = &all[..all.len() - events.len()];
        let beat = |view: &View<Duel>, showing, caption, length| Beat {
            view: view.clone(),
            showing,
            events: events.to_vec(),
            caption,
            length,
        };
        let log = Narrator {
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
            self.waiting
                .push_back(beat(after, showing, Some(page), length));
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

//! The table as a scene: it shows a round, and reacts to its events. It decides nothing.

use super::{
    looks::{Cards, Heap, Mood, badge, draw_direction, illustrated, portrait},
    seating::{self, Chair, DISCARDS, PILE},
};
use crate::{
    games::uno::{
        self, Event as Happened, Match, Phase, Reason, Round, Seat,
        settings::{Settings, Sorting},
        words,
    },
    prelude::*,
    text::Align,
};
use std::time::Duration;

const REMARK_TIME: Duration = Duration::from_millis(1500);

/// How a player is taking things, for a moment.
#[derive(Clone, Default)]
struct Reaction {
    mood: Mood,
    remark: String,
    stamp: Option<&'static str>,
    left: Duration,
}

pub struct Stage {
    pub table: Table<uno::Card>,
    pub pile: ZoneId,
    pub discards: ZoneId,
    /// A zone for each chair; the first is the viewer's.
    hands: Vec<ZoneId>,
    chairs: Vec<Chair>,
    pub viewer: Seat,
    hidden: bool,
    reactions: Vec<Reaction>,
    /// The latest news, in words.
    pub caption: String,
    sounds: Vec<Sound>,
    sorted: Vec<uno::Card>,
}

impl Stage {
    pub fn new(players: usize, viewer: Seat) -> Self {
        let mut table = Table::new(Cards(art::last_card().clone()));
        let pile = table.add(
            Zone::pile(PILE.corner())
                .named("draw pile")
                .face_down()
                .drag(Drag::Never)
                .lift(3),
        );
        let discards = Zone::new(Heap)
            .named("discard pile")
            .stacked()
            .drag(Drag::Never)
            .lift(0);
        let discards = table.add(discards.drop_area(Rect::new(70, 30, 180, 108)));
        let chairs = seating::chairs(players);
        let hands = chairs.iter().map(|chair| table.add(chair.zone())).collect();
        let (reactions, caption) = (vec![Reaction::default(); players], String::new());
        Self {
            table,
            pile,
            discards,
            hands,
            chairs,
            viewer,
            hidden: false,
            reactions,
            caption,
            sounds: Vec::new(),
            sorted: Vec::new(),
        }
    }

    pub fn hand(&self) -> ZoneId {
        self.hands[0]
    }

    /// Turns the viewer's hand face down, or up.
    pub fn hide_hand(&mut self, hidden: bool) {
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            self.table.set_zone(
                self.hand(),
                if hidden {
                    Zone::hand().face_down().inert()
                } else {
                    Zone::hand()
                },
            );
        }
    }

    pub fn is_hand_hidden(&self) -> bool {
        self.hidden
    }

    fn chair_of(&self, seat: Seat) -> usize {
        (seat.index() + self.chairs.len() - self.viewer.index()) % self.chairs.len()
    }

    /// Tells the table where the cards are.
    pub fn show(&mut self, round: &Round, settings: &Settings) {
        self.table.set_speed(settings.speed.factor());
        self.table.set_reduced_motion(settings.reduced_motion);
        self.table.show(self.pile, round.pile());
        self.table.show(self.discards, round.discards());
        for seat in round.seats() {
            self.sorted.clear();
            self.sorted.extend(round.hand(seat));
            match settings.sorting {
                // An opponent's hand stays as drawn, or the gap that a card leaves would hint at the rest.
                _ if seat != self.viewer => {}
                Sorting::Color => self.sorted.sort_unstable(),
                Sorting::Number => self.sorted.sort_unstable_by_key(|card| {
                    (card.face.rank().is_none(), card.face.rank(), *card)
                }),
                Sorting::AsDrawn => {}
            }
            self.table
                .show(self.hands[self.chair_of(seat)], &self.sorted);
        }
    }

    /// Reacts to what has just happened in `round`, and holds the table long enough to follow it.
    pub fn announce(
        &mut self,
        game: &Match,
        round: &Round,
        events: &[Happened],
        settings: &Settings,
    ) {
        if events
            .iter()
            .all(|event| matches!(event, Happened::Declined { .. }))
        {
            return;
        }
        if matches!(
            events[0],
            Happened::Drew {
                reason: Reason::Deal,
                ..
            }
        ) {
            self.table.deal_from(self.pile);
            self.reactions.fill(Reaction::default());
            self.sounds.push(Sound::deal());
        }
        self.show(round, settings);
        let mut pause = 450;
        for &event in events {
            pause = pause.max(self.react(game, event, events));
        }
        let private = Some(self.viewer).filter(|_| game.humans().count() < 2);
        let worth_a_caption = |event: &Happened| {
            !matches!(
                event,
                Happened::Shown { .. } | Happened::Reshuffled | Happened::Returned { .. }
            )
        };
        let told: Vec<Happened> = events.iter().copied().filter(worth_a_caption).collect();
        let mut lines = words::tell(game, &told, private);
        let last_matters = matches!(
            events[0],
            Happened::Drew {
                reason: Reason::Deal,
                ..
            }
        ) || round.winner().is_some();
        if events
            .iter()
            .any(|event| matches!(event, Happened::Swapped { .. } | Happened::Rotated))
        {
            lines.drain(..1.min(lines.len()));
        }
        let line = if last_matters {
            lines.pop()
        } else {
            lines.into_iter().next()
        };
        if let Some(line) = line {
            self.caption = illustrated(&line);
        }
        self.table.hold(Duration::from_millis(pause));
    }

    /// Returns how many milliseconds the event takes to take in.
    fn react(&mut self, game: &Match, event: Happened, batch: &[Happened]) -> u64 {
        let mut feel = |seat: Seat, mood: Mood, remark: &str, stamp: Option<&'static str>| {
            let reaction = &mut self.reactions[seat.index()];
            let remark = if remark.is_empty() && reaction.left == REMARK_TIME {
                reaction.remark.clone()
            } else {
                remark.into()
            };
            *reaction = Reaction {
                mood,
                remark,
                stamp,
                left: REMARK_TIME,
            };
        };
        let (sound, pause) = match event {
            Happened::Played { seat, card, jumped } => {
                if jumped || card.face.points() >= 20 {
                    let stamp =
                        (card.face.rank() == Some(uno::Rank::Reverse)).then_some("stamp-reverse");
                    feel(
                        seat,
                        Mood::Happy,
                        if jumped { "Jump in!" } else { "" },
                        stamp,
                    );
                }
                (
                    Sound::play(),
                    if card.face.points() >= 20 { 750 } else { 450 },
                )
            }
            Happened::Drew {
                seat,
                reason: Reason::Penalty,
                ..
            } => {
                let drawn = batch
                    .iter()
                    .filter(|other| matches!(other, Happened::Drew { seat: s, .. } if *s == seat))
                    .count();
                feel(seat, Mood::Upset, &format!("+{drawn}"), None);
                (Sound::lose(), 600)
            }
            Happened::Drew {
                reason: Reason::Choice,
                ..
            } => (Sound::draw(), 300),
            Happened::Skipped { seat } => {
                feel(seat, Mood::Upset, "", Some("stamp-skip"));
                return 750;
            }
            Happened::Called { seat } => {
                feel(seat, Mood::Happy, "Last card!", None);
                (Sound::call(), 600)
            }
            Happened::Caught { by, .. } => {
                feel(by, Mood::Happy, "Caught you!", None);
                return 1100;
            }
            Happened::Challenged { seat, by, guilty } => {
                feel(by, Mood::Happy, "Challenge!", None);
                feel(
                    if guilty { by } else { seat },
                    Mood::Happy,
                    if guilty { "" } else { "Honest!" },
                    None,
                );
                return 1400;
            }
            Happened::Swapped { .. } | Happened::Rotated => (Sound::shuffle(), 1000),
            Happened::Reshuffled => {
                self.table.riffle(self.pile);
                (Sound::shuffle(), 450)
            }
            Happened::Won { seat, .. } => (
                if game.is_human(seat) {
                    Sound::win()
                } else {
                    Sound::lose()
                },
                900,
            ),
            _ => return 0,
        };
        if !self.sounds.contains(&sound) {
            self.sounds.push(sound);
        }
        pause
    }

    pub fn play_sounds(&mut self, frame: &mut Frame<'_>, settings: &Settings) {
        self.sounds
            .drain(..)
            .for_each(|sound| settings.sound(frame, sound));
    }

    pub fn update(&mut self, input: &Input, dt: Duration) -> Option<Event<uno::Card>> {
        self.reactions
            .iter_mut()
            .for_each(|reaction| reaction.left = reaction.left.saturating_sub(dt));
        let discards = self.discards;
        self.table.update(input, dt, |drop| drop.to == discards)
    }

    pub fn pace(&self) -> Pace {
        self.table.pace()
            | Pace::busy_if(
                self.reactions
                    .iter()
                    .any(|reaction| !reaction.left.is_zero()),
            )
    }

    /// Draws everything but the prompt. `score` gives the total to show on the viewer's plate.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        game: &Match,
        round: &Round,
        score: Option<u32>,
    ) {
        canvas.draw(art::felt(), Point::ZERO);
        draw_direction(canvas, round.direction());
        for seat in round
            .seats()
            .filter(|&seat| seat != self.viewer || score.is_some())
        {
            self.draw_plate(
                canvas,
                game,
                round,
                seat,
                score.filter(|_| seat == self.viewer),
            );
        }
        self.table.draw(canvas);

        let top = round
            .discards()
            .last()
            .and_then(|card| self.table.place_of(card));
        if let Some(color) = round
            .color()
            .filter(|_| top.is_some_and(|top| DISCARDS.inset(-8).contains(top.rect.corner())))
        {
            canvas.draw_centered(badge(color), (DISCARDS.right() - 1, DISCARDS.y + 3));
        }
        if round.pending() > 0 {
            let plate = Rect::around(PILE.center() - (0, 4), (39, 19));
            canvas.draw_frame(&art::ui()["button-hot"], plate);
            canvas.text_in(
                &format!("+{}", round.pending()),
                plate.offset((0, -1)),
                Style::title().centered().shadow(Color::INK),
            );
        }
        for (seat, reaction) in round
            .seats()
            .zip(&self.reactions)
            .filter(|(_, r)| !r.left.is_zero() && !r.remark.is_empty())
        {
            let style = Style::body().color(Color::INK).centered();
            let bubble = self.chairs[self.chair_of(seat)]
                .bubble(Size::new(style.width(&reaction.remark) + 8, 11));
            if seat != self.viewer || score.is_some() {
                canvas.draw_frame(&art::ui()["tooltip"], bubble);
                canvas.text_in(&reaction.remark, bubble, style);
            }
        }
    }

    fn draw_plate(
        &self,
        canvas: &mut Canvas<'_>,
        game: &Match,
        round: &Round,
        seat: Seat,
        score: Option<u32>,
    ) {
        let (chair, count) = (self.chairs[self.chair_of(seat)], round.hand(seat).len());
        let on_turn = round.phase() != Phase::Reactions && round.to_act() == Some(seat);
        let reaction =
            Some(&self.reactions[seat.index()]).filter(|reaction| !reaction.left.is_zero());
        let mood = match (round.winner(), reaction) {
            (Some((winner, _)), _) if winner == seat => Mood::Happy,
            (Some(_), _) => Mood::Upset,
            (None, Some(reaction)) => reaction.mood,
            (None, None) if on_turn => Mood::Think,
            (None, None) => Mood::Calm,
        };
        canvas.draw_frame(
            &art::ui()[if on_turn { "tooltip" } else { "panel" }],
            chair.plate,
        );
        canvas.draw(portrait(seat, mood), chair.portrait().corner());
        if let Some(stamp) = reaction.and_then(|reaction| reaction.stamp) {
            canvas.draw_centered(&art::cast()[stamp], chair.portrait().center() + (-6, 6));
        }
        if count == 1 && !on_turn {
            canvas.rounded_outline(chair.plate, Color::ROSE);
            canvas.rounded_outline(chair.plate.inset(-1), Color::RED);
        }
        if on_turn {
            canvas.rounded_outline(chair.plate.inset(-1), Color::GOLD);
        }
        // The plate of whoever is to play is light where the rest are dark, which needs no colour vision.
        let (plain, alarm) = if on_turn {
            (Color::INK, Color::RED)
        } else {
            (Color::CREAM, Color::ROSE)
        };
        let (details, count_color) = (chair.details(), if count == 1 { alarm } else { plain });
        let small = Style::body().color(plain);
        canvas.text(words::name(game, seat), details.corner(), small);
        match (score, chair.edge) {
            (Some(score), _) => {
                canvas.text(
                    &format!("{{:card}} {count}"),
                    details.corner() + (0, 8),
                    small.color(count_color).rich(),
                );
                canvas.text(
                    &format!("{{:star}}{score}"),
                    details.corner() + (0, 16),
                    small.rich(),
                );
            }
            (None, Some(_)) => {
                canvas.draw(&art::ui()["card"], details.corner() + (0, 11));
                canvas.text(
                    &count.to_string(),
                    details.corner() + (8, 11),
                    Style::title().color(count_color),
                );
            }
            (None, None) => {
                canvas.text(
                    &count.to_string(),
                    (details.right(), details.y),
                    small.color(count_color).align(Align::Right),
                );
            }
        }
    }
}

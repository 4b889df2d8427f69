//! The table's picture: it shows a round, and reacts to its events. It decides nothing.

use super::{
    looks::{Cards, Heap, Looks, badge, draw_direction, with_icons},
    places::{DISCARDS, PILE},
    plate::Plate,
    reactions::Reactions,
    source::{Shown, Source},
};
use crate::{
    app::Preferences,
    games::uno::{self, Event as Happened, Match, Reason, Round, Seat, settings::Sorting, words},
    kit::Chair,
    prelude::*,
    table::Touch,
};
use std::{rc::Rc, time::Duration};

/// How far from a pile's corner a card still counts as lying on it.
const PILE_REACH: i32 = 8;
/// The least time that any move shows for, in milliseconds.
const PAUSE: u64 = 450;

/// Whose cards are face up. Once a round is over, everyone's are.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Nobody,
    Viewer,
    Everyone,
}

pub struct Tableau {
    pub table: Table<Shown>,
    pub pile: ZoneId,
    pub discards: ZoneId,
    /// A zone for each chair; the first is the viewer's.
    hands: Vec<ZoneId>,
    chairs: Vec<Chair>,
    pub viewer: Seat,
    pub showing: Showing,
    /// The value of `showing` that the zones were last made for.
    shown: Showing,
    /// The first card, which stays on the pile while the hands are dealt.
    unturned: Option<Shown>,
    reactions: Reactions,
    looks: Rc<Looks>,
    speed: f32,
    sorting: Sorting,
    /// The latest news, in words.
    pub caption: String,
}

impl Tableau {
    pub fn new(players: usize, viewer: Seat) -> Self {
        let mut table = Table::new(Cards::new(art::last_card()));
        table.set_touch(Touch::LIFT.without_inspecting());
        let pile = Zone::pile(PILE.corner()).named("draw pile").face_down();
        let pile = table.add(pile.drag(Drag::Never).lift(3));
        let discards = Zone::new(Heap)
            .named("discard pile")
            .stacked()
            .drag(Drag::Never)
            .lift(0);
        let discards = table.add(discards.drop_area(Rect::new(70, 30, 180, 108)));
        let chairs = Chair::around_table(players);
        let hands = chairs
            .iter()
            .map(|chair| table.add(chair.hand(Size::CARD, false)))
            .collect();
        Self {
            table,
            pile,
            discards,
            hands,
            chairs,
            viewer,
            showing: Showing::Viewer,
            shown: Showing::Nobody,
            unturned: None,
            reactions: Reactions::new(players),
            looks: Rc::default(),
            speed: 1.0,
            sorting: Sorting::default(),
            caption: String::new(),
        }
    }

    /// Takes up the player's and the host's choices. Call it first in each frame.
    pub fn dress(&mut self, looks: &Rc<Looks>, preferences: Preferences, sorting: Sorting) {
        if !Rc::ptr_eq(&self.looks, looks) {
            self.looks = looks.clone();
            self.table.set_art(Cards::new(&looks.cards));
        }
        preferences.apply_to(&mut self.table);
        self.speed = preferences.speed.factor();
        self.sorting = sorting;
    }

    pub fn hand(&self) -> ZoneId {
        self.hands[0]
    }

    pub fn is_hand_hidden(&self) -> bool {
        self.showing == Showing::Nobody
    }

    pub fn top_of_pile(&self) -> Option<Shown> {
        self.table.cards(self.pile).last().copied()
    }

    /// One of the viewer's cards, as the table has it.
    pub fn in_hand(&self, card: uno::Card) -> Option<Shown> {
        self.table
            .cards(self.hand())
            .copied()
            .find(|seen| seen.card == Some(card))
    }

    pub fn shake(&mut self, card: uno::Card) {
        if let Some(seen) = self.in_hand(card) {
            self.table.shake(&seen);
        }
    }

    fn chair_of(&self, seat: Seat) -> usize {
        (seat.index() + self.chairs.len() - self.viewer.index()) % self.chairs.len()
    }

    /// Tells the table where the cards are.
    pub fn show(&mut self, source: &impl Source) {
        let round = source.round();
        let showing = round.winner().map_or(self.showing, |_| Showing::Everyone);
        let face_up = |chair: usize| {
            showing == Showing::Everyone || (chair == 0 && showing == Showing::Viewer)
        };
        if std::mem::replace(&mut self.shown, showing) != showing {
            for (i, (chair, &zone)) in self.chairs.iter().zip(&self.hands).enumerate() {
                self.table
                    .set_zone(zone, chair.hand(Size::CARD, face_up(i)));
            }
        }
        let mut pile = source.draw_pile();
        let mut discards = source.discard_pile();
        if let Some(first) = self.unturned {
            pile.push(first);
            discards.clear();
        }
        self.table.show(self.pile, pile);
        self.table.show(self.discards, discards);
        for seat in round.seats() {
            let mut cards = source.cards_of(seat);
            // An opponent's hand stays as drawn, or the gap that a card leaves would hint at the rest.
            if seat == self.viewer {
                sort(&mut cards, self.sorting);
            }
            self.table.show(self.hands[self.chair_of(seat)], cards);
        }
    }

    /// Reacts to what has just happened in `round`, and holds the table long enough to follow it.
    pub fn announce(&mut self, game: &Match, source: &impl Source, events: &[Happened]) {
        let round = source.round();
        if events
            .iter()
            .all(|event| matches!(event, Happened::Declined { .. }))
        {
            return;
        }
        let deals = is_deal(events);
        self.unturned = source.discard_pile().pop().filter(|_| deals);
        if deals {
            self.table.deal_from(self.pile);
            self.reactions = Reactions::new(self.chairs.len());
            self.reactions.sounds.push(Sound::deal());
        }
        self.show(source);
        if events.contains(&Happened::Reshuffled) {
            self.table.riffle(self.pile);
        }
        let pauses = events
            .iter()
            .map(|&event| self.reactions.react(game, event, events));
        let pause = pauses.fold(PAUSE, u64::max);
        self.table
            .hold(Duration::from_millis(if deals { 0 } else { pause }));

        let worth_a_caption = |event: &Happened| {
            !matches!(
                event,
                Happened::Shown { .. } | Happened::Reshuffled | Happened::Returned { .. }
            )
        };
        let told: Vec<Happened> = events.iter().copied().filter(worth_a_caption).collect();
        let mut lines = words::tell(game, &told, game.sole_viewer(self.viewer)).into_iter();
        let swaps =
            |event: &Happened| matches!(event, Happened::Swapped { .. } | Happened::Rotated);
        let line = if deals || round.winner().is_some() {
            lines.next_back()
        } else {
            lines.nth(events.iter().any(swaps).into())
        };
        if let Some(line) = line {
            self.caption = with_icons(&line);
        }
    }

    /// The sounds of what has been announced since the last call.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.reactions.sounds)
    }

    /// Moves time on. The discards take the cards that are `playable`.
    pub fn update(
        &mut self,
        input: &Input,
        dt: Duration,
        playable: impl Fn(uno::Card) -> bool,
    ) -> Option<Event<Shown>> {
        let discards = self.discards;
        let event = self.table.update(input, dt, |drop| {
            drop.to == discards && drop.card.card.is_some_and(&playable)
        });
        if self.unturned.is_none() {
            self.reactions.fade(dt.mul_f32(self.speed));
        } else if !self.table.is_moving() {
            self.turn_first_card();
        }
        event
    }

    fn turn_first_card(&mut self) {
        if let Some(card) = self.unturned.take() {
            self.table.show(self.discards, [card]);
            self.table.hold(Duration::from_millis(PAUSE));
        }
    }

    /// Shows the table from another seat at once, with that seat's cards face down.
    pub fn turn_to(&mut self, seat: Seat, source: &impl Source) {
        self.viewer = seat;
        self.showing = Showing::Nobody;
        self.show(source);
        self.skip();
    }

    /// Finishes the deal, or any other motion.
    pub fn skip(&mut self) {
        self.turn_first_card();
        self.table.skip();
    }

    pub fn pace(&self) -> Pace {
        self.table.pace() | Pace::busy_if(self.reactions.any())
    }

    /// Draws everything but the prompt. `score` gives the total to show on the viewer's plate.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        game: &Match,
        round: &Round,
        score: Option<u32>,
    ) {
        canvas.draw(&self.looks.backdrop, Point::ZERO);
        draw_direction(canvas, round.direction());
        self.plates(game, round, score)
            .for_each(|plate| plate.draw(canvas, round));
        self.table.draw(canvas);

        let top = self.table.cards(self.discards).last();
        let top = top.filter(|card| self.lies_on(DISCARDS, card));
        if let Some(color) = top.and(round.color()) {
            canvas.draw_centered(badge(color), (DISCARDS.right() + 1, DISCARDS.y + 8));
        }
        if round.pending() > 0 {
            let plate = Rect::around(PILE.center() - (0, 4), (39, 19));
            self.looks.theme.draw_frame(canvas, "button-hot", plate);
            let style = Style::title().centered().shadow(Color::INK);
            canvas.text_in(
                &format!("+{}", round.pending()),
                plate.offset((0, -1)),
                style,
            );
        }
        self.plates(game, round, score)
            .for_each(|plate| plate.draw_remark(canvas));
    }

    /// The chair of `seat`, with room for its name.
    fn chair_for(&self, game: &Match, seat: Seat) -> Chair {
        let width = self.looks.theme.style().width(words::label(game, seat));
        self.chairs[self.chair_of(seat)].widened_for(width)
    }

    fn lies_on(&self, pile: Rect, card: &Shown) -> bool {
        self.table.place_of(card).is_some_and(|place| {
            let way = place.rect.corner() - pile.corner();
            way.x.abs().max(way.y.abs()) <= PILE_REACH
        })
    }

    fn plates<'a>(
        &'a self,
        game: &'a Match,
        round: &'a Round,
        score: Option<u32>,
    ) -> impl Iterator<Item = Plate<'a>> {
        let seats = round
            .seats()
            .filter(move |&seat| seat != self.viewer || score.is_some());
        seats.map(move |seat| Plate {
            seat,
            portrait: game.portrait(seat),
            name: words::label(game, seat),
            looks: &self.looks,
            chair: self.chair_for(game, seat),
            // A card counts once it is on its way.
            cards: self
                .table
                .cards(self.hands[self.chair_of(seat)])
                .filter(|card| !self.lies_on(PILE, card))
                .count(),
            score: score.filter(|_| seat == self.viewer),
            reaction: self.reactions.of(seat).filter(|_| self.unturned.is_none()),
        })
    }
}

fn sort(hand: &mut [Shown], sorting: Sorting) {
    let by_number = |card: uno::Card| (card.face.rank().is_none(), card.face.rank(), card);
    match sorting {
        Sorting::Color => hand.sort_unstable_by_key(|seen| seen.card),
        Sorting::Number => hand.sort_unstable_by_key(|seen| seen.card.map(by_number)),
        Sorting::AsDrawn => {}
    }
}

pub fn is_deal(events: &[Happened]) -> bool {
    matches!(
        events.first(),
        Some(Happened::Drew {
            reason: Reason::Deal,
            ..
        })
    )
}

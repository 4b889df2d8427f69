//! The table's picture: it shows a round, and reacts to its events. It decides nothing.

use super::{
    CardArt, Shown,
    looks::{Cards, Heap, badge, draw_direction},
    places::{DISCARDS, PILE},
    plate::Plate,
    reactions::Reactions,
    with_icons,
};
use crate::{
    app::Preferences,
    games::uno::{self, Event as Happened, Reason, Round, Seat, format::ends_action, sentences},
    kit::{Chair, Looks, Names},
    prelude::*,
    rules::{Sight, View},
    table::Touch,
};
use std::{rc::Rc, time::Duration};

/// How far from a pile's corner a card still counts as lying on it.
const PILE_REACH: i32 = 8;
/// The least time that any move shows for, in milliseconds.
const PAUSE: u64 = 450;

/// The ways to sort a hand, as a preference's values with their words.
pub const SORTINGS: &[(&str, &str)] = &[
    ("color", "By colour"),
    ("number", "By number"),
    ("as-drawn", "As drawn"),
];

#[derive(Clone, Copy)]
enum Sorting {
    Color,
    Number,
    AsDrawn,
}

pub struct Tableau {
    pub table: Table<Shown>,
    pub pile: ZoneId,
    pub discards: ZoneId,
    /// A zone for each chair; the first is the viewer's.
    hands: Vec<ZoneId>,
    chairs: Vec<Chair>,
    pub viewer: Seat,
    /// By chair, whether its zone was last made face up.
    is_face_up: Vec<bool>,
    /// The first card, which stays on the pile while the hands are dealt.
    unturned: Option<Shown>,
    reactions: Reactions,
    pub cards: CardArt,
    /// Those of them that the table has.
    dressed_in: Rc<Atlas>,
    speed: f32,
    sorting: Sorting,
    /// The latest news, in words.
    pub caption: String,
    pub has_plates: bool,
}

impl Tableau {
    pub fn new(cards: &CardArt, players: usize, viewer: Seat) -> Self {
        let mut table = Table::new(Cards::new(&cards.atlas()));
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
            is_face_up: vec![false; players],
            unturned: None,
            reactions: Reactions::new(players),
            cards: cards.clone(),
            dressed_in: cards.atlas(),
            speed: 1.0,
            sorting: Sorting::Color,
            caption: String::new(),
            has_plates: true,
        }
    }

    /// Takes up the player's and the host's choices. Call it first in each frame.
    pub fn dress(&mut self, preferences: Preferences, sorting: Option<&str>) {
        if !Rc::ptr_eq(&self.dressed_in, &self.cards.atlas()) {
            self.dressed_in = self.cards.atlas();
            self.table.set_art(Cards::new(&self.dressed_in));
        }
        preferences.apply_to(&mut self.table);
        self.speed = preferences.speed.factor();
        self.sorting = match sorting {
            Some("number") => Sorting::Number,
            Some("as-drawn") => Sorting::AsDrawn,
            _ => Sorting::Color,
        };
    }

    pub fn hand(&self) -> ZoneId {
        self.hands[0]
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
    pub fn show(&mut self, view: &View<Round>) {
        let mut pile = view.pile("pile").to_vec();
        let mut discards = view.pile("discards");
        if let Some(first) = self.unturned {
            pile.push(first);
            discards = &[];
        }
        self.table.show(self.pile, pile);
        self.table.show(self.discards, discards);

        let hands = view.piles().iter().filter(|pile| pile.name.kind == "hand");
        for (seat, hand) in Seat::all(self.chairs.len()).zip(hands) {
            let chair = self.chair_of(seat);
            let is_face_up = hand.sight == Sight::Everyone || view.seat() == Some(seat);
            if std::mem::replace(&mut self.is_face_up[chair], is_face_up) != is_face_up {
                let zone = self.chairs[chair].hand(Size::CARD, is_face_up);
                self.table.set_zone(self.hands[chair], zone);
            }
            let mut cards = hand.cards.clone();
            // An opponent's hand stays as drawn, or the gap that a card leaves would hint at the rest.
            if seat == self.viewer && is_face_up {
                sort(&mut cards, self.sorting);
            }
            self.table.show(self.hands[chair], cards);
        }
    }

    /// Reacts to the `events` that have led to `view`, and holds the table long enough to follow them.
    pub fn announce(&mut self, view: &View<Round>, names: &Names, events: &[Happened]) {
        if events
            .iter()
            .all(|event| matches!(event, Happened::Declined { .. }))
        {
            return;
        }
        let deals = is_deal(events);
        self.unturned = view.pile("discards").last().copied().filter(|_| deals);
        if deals {
            self.table.deal_from(self.pile);
            self.reactions = Reactions::new(self.chairs.len());
            self.reactions.sounds.push(Sound::deal());
        }
        self.show(view);
        if events.contains(&Happened::Reshuffled) {
            self.table.riffle(self.pile);
        }
        let pauses = events
            .iter()
            .map(|&event| self.reactions.react(names, event, events));
        let pause = pauses.fold(PAUSE, u64::max);
        self.table
            .hold(Duration::from_millis(if deals { 0 } else { pause }));

        if let Some(caption) = caption_of(events, view, names) {
            self.caption = caption;
        }
    }

    /// Takes up the caption that a match had when it was left.
    pub fn recall_caption(&mut self, view: &View<Round>, names: &Names) {
        // A card that another seat draws and then plays looks like one action.
        let is_one_action = |&last: &Happened, next: &Happened| {
            !ends_action(last) && !matches!(next, Happened::Played { .. })
        };
        let mut actions = view.state().events().chunk_by(is_one_action).rev();
        self.caption = actions
            .find_map(|events| caption_of(events, view, names))
            .unwrap_or_default();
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

    /// Shows the table from another seat at once.
    pub fn turn_to(&mut self, seat: Seat, view: &View<Round>) {
        self.viewer = seat;
        self.show(view);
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
        looks: &Looks,
        round: &Round,
        names: &Names,
        score: Option<i32>,
    ) {
        canvas.draw(&looks.backdrop, Point::ZERO);
        draw_direction(canvas, round.direction());
        self.plates(looks, names, score)
            .for_each(|plate| plate.draw(canvas, round));
        self.table.draw(canvas);

        let top = self.table.cards(self.discards).last();
        let top = top.filter(|card| self.lies_on(DISCARDS, card));
        if let Some(color) = top.and(round.color()) {
            canvas.draw_centered(badge(color), (DISCARDS.right() + 1, DISCARDS.y + 8));
        }
        if round.pending() > 0 {
            let plate = Rect::around(PILE.center() - (0, 4), (39, 19));
            looks.theme.draw_frame(canvas, "button-hot", plate);
            let style = Style::new(&looks.theme.title_font)
                .centered()
                .shadow(Color::INK);
            canvas.text_in(
                &format!("+{}", round.pending()),
                plate.offset((0, -1)),
                style,
            );
        }
        self.plates(looks, names, score)
            .for_each(|plate| plate.draw_remark(canvas));
    }

    fn lies_on(&self, pile: Rect, card: &Shown) -> bool {
        self.table.place_of(card).is_some_and(|place| {
            let way = place.rect.corner() - pile.corner();
            way.x.abs().max(way.y.abs()) <= PILE_REACH
        })
    }

    fn plates<'a>(
        &'a self,
        looks: &'a Looks,
        names: &'a Names,
        score: Option<i32>,
    ) -> impl Iterator<Item = Plate<'a>> {
        let seats = names
            .seats()
            .filter(move |&seat| self.has_plates && (seat != self.viewer || score.is_some()));
        seats.map(move |seat| Plate {
            seat,
            portrait: names.portrait(seat),
            name: names.label(seat),
            looks,
            chair: self.chairs[self.chair_of(seat)]
                .widened_for(looks.theme.style().width(names.label(seat))),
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

/// The line that best tells of one action's `events`, as markup.
fn caption_of(events: &[Happened], view: &View<Round>, names: &Names) -> Option<String> {
    let worth_a_caption = |event: &Happened| {
        !matches!(
            event,
            Happened::Shown { .. } | Happened::Reshuffled | Happened::Returned { .. }
        )
    };
    let told: Vec<Happened> = events.iter().copied().filter(worth_a_caption).collect();
    let mut lines =
        sentences::tell(names, &told, view.seat().filter(|_| !names.is_shared())).into_iter();
    let swaps = |event: &Happened| matches!(event, Happened::Swapped { .. } | Happened::Rotated);
    let line = if is_deal(events) || view.outcome().is_some() {
        lines.next_back()
    } else {
        lines.nth(events.iter().any(swaps).into())
    };
    line.map(|line| with_icons(&line))
}

fn sort(hand: &mut [Shown], sorting: Sorting) {
    let by_number = |card: uno::Card| (card.face.rank().is_none(), card.face.rank(), card);
    match sorting {
        Sorting::Color => hand.sort_unstable_by_key(|seen| seen.card),
        Sorting::Number => hand.sort_unstable_by_key(|seen| seen.card.map(by_number)),
        Sorting::AsDrawn => {}
    }
}

fn is_deal(events: &[Happened]) -> bool {
    matches!(
        events.first(),
        Some(Happened::Drew {
            reason: Reason::Deal,
            ..
        })
    )
}

//! How a game describes the ready table: where its piles lie, and how its moves are made and worded.

use super::{
    Acting, Pictures, Playable, ReadyTable, Selection, Spot,
    scene::ReadyScene,
    words::{ActWords, told},
};
use crate::{
    gfx::Effects,
    kit::{
        Format, Game, HelpFor, Records, Settings,
        game::{Front, FrontKind},
        saves::read_old_settings,
        screens::{ROW_STEP, draw_game_name, row},
    },
    prelude::*,
    rules::{Facts, Match, Seat, Seen, Setup},
    table::Art,
};
use std::{cell::LazyCell, rc::Rc, sync::Arc};

const FANNED: usize = 5;
/// A seed that nobody will play, since the title shows one of its hands.
const FAN_SEED: u64 = u64::MAX;

const FINGERS: &str = "{gold}Tap{/} a card in your hand to lift it, and {gold}tap it again{/} to play it. Any card can be {gold}dragged{/} to where it goes, or along your hand.\n\n{gold}Hold{/} a card to look at it, and through its pile.\n\n{:menu} pauses, and has the scores and the moves so far.";
const MOUSE_AND_KEYS: &str = "{gold}Click{/} or {gold}drag{/} a card to play it, or drag it along your hand. {gold}Right-click{/} one to look at it, and through its pile.\n\n{gold}Arrows{/} point at a card, and {gold}Enter{/} plays it. {gold}Space{/} picks it up and puts it down. {gold}Page Up{/} and {gold}Page Down{/} change pile, {gold}I{/} inspects a card, {gold}L{/} looks through the piles, and {gold}Tab{/} reaches the buttons.";

impl<R: Playable> Game<R> {
    /// A game called `title` on the ready table, with `art` for its cards.
    pub fn new(title: impl Into<String>, art: impl Art<R::Card> + 'static) -> Self {
        let mut game = Self::on_ready_table(Facts::of::<R>(), title.into(), Arc::new(Records), art);
        game.usual_settings = Box::new(|settings, saves| {
            read_old_settings::<R::Options>(R::NAME, saves, settings);
        });
        game
    }

    /// Adds a row to the set-up, which puts a widget for the game's options in the rectangle given.
    pub fn with_option(
        self,
        widget: impl Fn(&mut Ui, &mut Canvas<'_>, Rect, &mut R::Options) + 'static,
    ) -> Self {
        self.with_option_rows(ROW_STEP, move |ui, canvas, mut area, value| {
            let mut options = serde_json::from_value(value.clone()).unwrap_or_default();
            widget(ui, canvas, row(&mut area), &mut options);
            *value = serde_json::to_value(options).unwrap_or_default();
            None
        })
    }
}

/// The ready table. Piles named `hand` lie before their seats by themselves; give the others a place
/// with [`with_pile`](Self::with_pile), or they stay off the screen.
impl<R: Acting> Game<R> {
    pub(crate) fn on_ready_table(
        facts: Facts,
        title: String,
        format: Arc<dyn Format<R>>,
        art: impl Art<R::Card> + 'static,
    ) -> Self {
        let art = Pictures::new(art);
        let front = FrontKind::Ready(Box::new(ReadyTable::new(art.clone())), finish);
        let mut game = Self::with_front(facts, title.clone(), format.clone(), front);
        game.tell = |seat, act, view| Some(told(seat, act, view));
        game.about.icon = Some(art.icon());

        let usual = Settings::usual(&game.about);
        let fan = LazyCell::new(move || some_faces(&art, &*format, &usual).unwrap_or_default());
        game.with_friends()
            .with_controls(controls)
            .with_title_picture(move |frame, looks| {
                frame.canvas.draw(&looks.backdrop, Point::ZERO);
                draw_fan(&mut frame.canvas, &fan);
                draw_game_name(&mut frame.canvas, &looks.theme, &title);
            })
    }

    /// Gives each pile of a `kind` its zone. Later kinds are drawn over earlier ones.
    pub fn with_pile(self, kind: &'static str, zone: impl Fn(Spot) -> Zone + 'static) -> Self {
        self.with_pile_by_state(kind, move |spot, _| Some(zone(spot)))
    }

    /// Gives each pile of a `kind` a zone that follows the state. With `None` the pile lies where it
    /// would have with no zone: a hand before its seat, and any other off the screen.
    pub fn with_pile_by_state(
        self,
        kind: &'static str,
        zone: impl Fn(Spot, &R) -> Option<Zone> + 'static,
    ) -> Self {
        self.with_table(|table| {
            table.places.retain(|(other, _)| *other != kind);
            table.places.push((kind, Box::new(zone)));
        })
    }

    /// Gives the cards other art.
    #[cfg(all(feature = "script", feature = "hosting"))]
    pub(crate) fn with_card_art(self, art: impl Art<R::Card> + 'static) -> Self {
        self.with_table(|table| table.art = Pictures::new(art))
    }

    /// Gives a zone to each pile whose kind has none.
    #[cfg(feature = "script")]
    pub(crate) fn with_any_pile(
        self,
        zone: impl Fn(crate::rules::Name, Spot, &R) -> Option<Zone> + 'static,
    ) -> Self {
        self.with_table(|table| table.any_place = Some(Box::new(zone)))
    }

    /// Says whether cards are told apart by their names, so that a hand is spread wide enough to read.
    #[cfg(feature = "script")]
    pub(crate) fn going_by_names(self, goes_by_names: bool) -> Self {
        self.with_table(|table| table.goes_by_names = goes_by_names)
    }

    /// Words the line that tells a seat what to do, as markup. The state is that seat's view of it.
    pub fn with_prompt(self, words: impl Fn(&R, Seat) -> String + 'static) -> Self {
        self.with_table(|table| table.prompt = Some(Box::new(words)))
    }

    /// Gives a verb its `past` tense for captions, where the usual rules of English would not find it.
    pub fn with_past_tense(self, verb: &'static str, past: &'static str) -> Self {
        self.with_table(|table| table.past_tenses.push((verb, past)))
    }

    /// Words what follows a verb in captions and advice, with `{card}`, `{target}` and `{amount}` for the
    /// act's parts: `with_wording("ask", "{target} for {card}")`.
    pub fn with_wording(self, verb: &'static str, pattern: &'static str) -> Self {
        self.with_table(|table| table.wordings.push((verb, pattern)))
    }

    /// Sorts an open hand into groups, such as melds, with a gap between each and the next. `group` is given
    /// the hand in its usual order. Cards that it leaves out come last.
    pub fn with_grouping(
        self,
        group: impl Fn(&R, Seat, &[R::Card]) -> Vec<Vec<R::Card>> + 'static,
    ) -> Self {
        self.with_table(|table| table.grouping = Some(Box::new(group)))
    }

    /// Sorts a hand by `key`, and not by the cards' own order.
    pub fn with_sorting(self, key: impl Fn(&R::Card) -> i32 + 'static) -> Self {
        self.with_table(|table| table.sorting = Some(Box::new(key)))
    }

    /// Lets the player choose `count` cards for `verb`, and send them with one button.
    pub fn with_selection(self, verb: &'static str, count: usize) -> Self {
        let count = count.max(1);
        self.with_table(|table| table.selection = Some(Selection { verb, count }))
    }

    /// Moves the buttons for hint, undo and pause. In a tall `area` they make a column.
    pub fn with_tools(self, area: Rect) -> Self {
        self.with_table(|table| table.tools = Some(area))
    }

    pub(super) fn with_table(mut self, change: impl FnOnce(&mut ReadyTable<R>)) -> Self {
        if let FrontKind::Ready(table, _) = &mut self.front {
            change(table);
        }
        self
    }
}

fn controls(reader: HelpFor) -> String {
    let hint = match reader.offers.hint {
        _ if reader.is_touch => return FINGERS.into(),
        true => "{gold}H{/} gives a hint, which Enter follows, and ",
        false => "",
    };
    format!("{MOUSE_AND_KEYS}\n\n{hint}{{gold}}Esc{{/}} pauses.")
}

fn finish<R: Acting>(table: ReadyTable<R>) -> Front<R> {
    let table = Rc::new(table);
    Front {
        words: Box::new(ActWords(table.clone())),
        make_table: Box::new(move |now| Box::new(ReadyScene::new(&table, now))),
    }
}

/// A few of the game's cards, for its title screen.
fn some_faces<R: Acting>(
    art: &Pictures<R::Card>,
    format: &dyn Format<R>,
    usual: &Settings,
) -> Option<Vec<Sprite>> {
    let options = format.read_options(&usual.options, usual.seats).ok()?;
    let game = Match::<R>::new(Setup::new(usual.seats, FAN_SEED, options)).ok()?;
    let view = game.view(Some(Seat(0)));
    let cards = view.piles().iter().flat_map(|pile| &pile.cards);
    let mut shown: Vec<_> = cards
        .filter(|seen| seen.is_face_up)
        .take(FANNED)
        .cloned()
        .collect();
    if shown.is_empty() {
        let unseen = view.unseen.concat();
        let spaced = unseen.iter().step_by(unseen.len().div_ceil(FANNED).max(1));
        shown.extend(spaced.copied().map(Seen::open));
    }
    Some(
        shown
            .iter()
            .map(|seen| art.face(seen, art.size()))
            .collect(),
    )
}

fn draw_fan(canvas: &mut Canvas<'_>, faces: &[Sprite]) {
    for (face, place) in faces.iter().zip(-(faces.len() as i32) / 2..) {
        let center = (160 + 26 * place, 50 + 3 * place * place);
        let corner = Rect::around(center, face.size()).corner();
        canvas.draw_with(face, corner, Effects::NONE.turn(Degrees(12 * place)));
    }
}

//! A script's game on the ready table.

use super::{
    Script, Scripted,
    cards::Deck,
    description::{CardMotion, Choice, CueAnswer, Description, Looks},
    error::{ScriptError, Source},
    fields::{Hook, OneOrMore, Read, Shape},
    files::Assets,
    lua::{Argument, Machine},
    results::{CardKey, Drawn, Heap},
    words::{kept, suggestion},
    zones::zone_for,
};
use crate::{
    kit::{Character, Chips, Flourish, Game, SetCard},
    prelude::*,
    rules::{Checker, Rules, Seat, View, built_in_bot},
    table::Badge,
    ui::Theme,
};
use serde_json::Value;
use std::sync::Arc;

/// A script is many times slower than Rust, so its bots imagine less.
const LEVELS: [(&str, &str); 4] = [
    ("random", "Random"),
    ("search:1", "Easy"),
    ("search:3", "Normal"),
    ("search:15", "Hard"),
];
const LEVEL_NOTES: [&str; 4] = [
    "Makes any move that it may.",
    "Thinks a little.",
    "Thinks ahead.",
    "Thinks far ahead.",
];
const OPTION_ROW: i32 = 15;
type StockSound = fn() -> Sound;
const SOUNDS: [(&str, StockSound); 10] = [
    ("call", Sound::call),
    ("coin", Sound::coin),
    ("deal", Sound::deal),
    ("draw", Sound::draw),
    ("lose", Sound::lose),
    ("play", Sound::play),
    ("refuse", Sound::refuse),
    ("shuffle", Sound::shuffle),
    ("tick", Sound::tick),
    ("win", Sound::win),
];

/// The pictures and the sounds that a script's looks name, and the order of its cards.
pub(super) struct Dress {
    backdrop: Option<Sprite>,
    cast: Vec<Character>,
    pictures: Atlas,
    cues: Vec<(&'static str, CueAnswer, Option<Sound>)>,
    /// By kind of card.
    sort_keys: Vec<i32>,
}

impl Dress {
    pub fn read(
        description: &Description,
        deck: &Deck,
        source: &Source,
        machine: &mut Machine,
        assets: &mut Assets<'_>,
    ) -> Result<Self, ScriptError> {
        let mut dress =
            Self::load(&description.looks, assets).map_err(|mistake| source.locate(mistake))?;
        if let Some(sort) = &description.looks.sort {
            for card in deck.cards.each() {
                let key = i32::read(&machine.ask_of_card(sort, card)?, "game.sort's result");
                dress
                    .sort_keys
                    .push(key.map_err(|mistake| source.error(sort.line, mistake.cause))?);
            }
        }
        Ok(dress)
    }

    fn load(looks: &Looks, assets: &mut Assets<'_>) -> Read<Self> {
        let backdrop = looks
            .backdrop
            .as_ref()
            .map(|picture| picture.load_for(Size::SCREEN, Color::INK, assets));
        let mut dress = Self {
            backdrop: backdrop.transpose()?,
            cast: Vec::new(),
            pictures: Atlas::new(),
            cues: Vec::new(),
            sort_keys: Vec::new(),
        };
        for actor in looks.cast.iter().take(Seat::MOST) {
            let portrait = actor
                .picture
                .load_for(Size::new(24, 24), Color::DUSK, assets)?;
            dress
                .cast
                .push(Character::new(crate::printable(&actor.name), &portrait));
        }
        for (name, picture) in &looks.pictures.0 {
            dress.pictures.insert(name, picture.load(assets)?);
        }
        for (name, answer) in &looks.cues.0 {
            let place = format!("game.cues.{name}.sound");
            let sound = answer
                .sound
                .as_deref()
                .map(|sound| sound_named(sound, &place, assets))
                .transpose()?;
            dress
                .cues
                .extend(kept(name).map(|name| (name, answer.clone(), sound)));
        }
        Ok(dress)
    }
}

fn sound_named(name: &str, place: &str, assets: &mut Assets<'_>) -> Read<Sound> {
    match name.contains('.') {
        true => assets.sound(name, place),
        false => super::fields::one_of(&name.into(), place, &SOUNDS).map(|sound| sound()),
    }
}

impl Script {
    /// The game, with its table, its screens and its command line.
    pub fn game(&self) -> Game<Scripted> {
        let loaded = self.loaded();
        let (description, card) = (&loaded.description, loaded.deck.card_size);
        let (deal_tells, open_chance) = (description.deal_tells, description.open_chance);
        let game = Game::on_ready_table(
            loaded.facts.clone(),
            self.title().into(),
            Arc::new(self.clone()),
            loaded.deck.art(),
        )
        .with_bots(built_in_bot, &LEVELS)
        .with_bot_notes(&LEVEL_NOTES)
        .going_by_names(!loaded.deck.is_standard)
        .with_any_pile(move |name, spot, state: &Scripted| {
            zone_for(state.data(), state.seats, name, spot, card)
        })
        .with_checker(move |checker| checker_of_script(checker, deal_tells, open_chance));
        let game = description.options.iter().cloned().fold(game, with_option);
        let game = description.looks.help.iter().fold(game, Game::with_help);
        with_dress(
            with_words(with_marks(game, &description.looks), description),
            &loaded.dress,
        )
    }
}

fn with_option(game: Game<Scripted>, choice: Choice) -> Game<Scripted> {
    let words = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), crate::text::capitalised)
    };
    let labelled: Vec<_> = choice
        .values
        .iter()
        .map(|value| (value.clone(), words(value)))
        .collect();
    game.with_option_rows(OPTION_ROW, move |ui, canvas, mut area, options| {
        let rect = area.cut_top(OPTION_ROW - 2);
        let mut value = options
            .get(&choice.name)
            .unwrap_or(&choice.values[0])
            .clone();
        match &mut value {
            Value::Bool(is_on) => ui.toggle(canvas, rect, &choice.label, is_on),
            value => ui.choice(canvas, rect, &choice.label, &labelled, value),
        };
        options.as_object_mut()?.insert(choice.name.clone(), value);
        None
    })
}

fn text_of(state: &Scripted, hook: &Hook, seat: Option<Seat>) -> String {
    state
        .recall::<Option<String>>(Some(hook), seat, None)
        .flatten()
        .unwrap_or_default()
}

fn list_of<T: Shape>(state: &Scripted, hook: &Hook, card: Option<SetCard>) -> Vec<T> {
    let list = state.recall::<OneOrMore<T>>(Some(hook), None, card);
    list.map_or_else(Vec::new, |list| list.0)
}

fn with_words(mut game: Game<Scripted>, description: &Description) -> Game<Scripted> {
    let looks = &description.looks;
    if let Some(hook) = looks.prompt.clone() {
        game = game.with_prompt(move |state, seat| text_of(state, &hook, Some(seat)));
    }
    if let Some(hook) = looks.note.clone() {
        game = game.with_note(move |state, seat| text_of(state, &hook, Some(seat)));
    }
    if let Some(hook) = looks.status.clone() {
        game = game.with_status(move |state| text_of(state, &hook, None));
    }
    for row in &looks.score_rows {
        let hook = row.cell.clone();
        game = game.with_score_row(&row.name, move |state, seat| {
            text_of(state, &hook, Some(seat))
        });
    }
    for verb in &description.verbs {
        let word = |words: &Option<String>| kept(words.as_deref()?).ok();
        if let Some(past) = word(&verb.style.past) {
            game = game.with_past_tense(verb.word, past);
        }
        if let Some(wording) = word(&verb.style.wording) {
            game = game.with_wording(verb.word, wording);
        }
        if let Some(count) = verb.style.select {
            game = game.with_selection(verb.word, count as usize);
        }
    }
    let game = looks.status_at.into_iter().fold(game, Game::with_status_at);
    looks.tools_at.into_iter().fold(game, Game::with_tools)
}

fn with_marks(mut game: Game<Scripted>, looks: &Looks) -> Game<Scripted> {
    if let Some(hook) = looks.group.clone() {
        game = game.with_grouping(move |state, seat, cards| groups_of(state, &hook, seat, cards));
    }
    if let Some(hook) = looks.badges.clone() {
        game = game.with_badges(move |state, card| list_of::<Badge>(state, &hook, Some(card)));
    }
    if let Some(hook) = looks.sideways.clone() {
        game = game.with_sideways(move |state, card| {
            state.recall(Some(&hook), None, Some(card)) == Some(true)
        });
    }
    if let Some(hook) = looks.chips.clone() {
        game = game.with_chips(move |state, chips| list_chips(list_of(state, &hook, None), chips));
    }
    if let Some(hook) = looks.draw.clone() {
        game = game.with_themed_painter(move |canvas, view, looks| {
            paint(canvas, &looks.theme, view.state(), &hook)
        });
    }
    if let Some(hook) = looks.draw_over.clone() {
        game = game.with_themed_over_painter(move |canvas, view, _, looks| {
            paint(canvas, &looks.theme, view.state(), &hook)
        });
    }
    game
}

fn with_dress(mut game: Game<Scripted>, dress: &Dress) -> Game<Scripted> {
    for (name, answer, sound) in dress.cues.clone() {
        game = game.with_cue(name, move |show| flourish(show, &answer, sound.as_ref()));
    }
    let keys = dress.sort_keys.clone();
    let key_of = move |card: &SetCard| {
        card.place()
            .and_then(|(kind, _)| keys.get(kind).copied())
            .unwrap_or(0)
    };
    let game = game.with_sorting(key_of).with_cast(dress.cast.clone());
    dress.backdrop.iter().fold(game, Game::with_backdrop)
}

fn groups_of(state: &Scripted, hook: &Hook, seat: Seat, cards: &[SetCard]) -> Vec<Vec<SetCard>> {
    let groups = state.ask::<Option<Vec<Vec<CardKey>>>>(
        Some(hook),
        &[Argument::Seat(Some(seat)), Argument::Cards(cards)],
    );
    let card_of = |key: CardKey| cards.iter().copied().find(|card| card.key() == key.0);
    let group = |keys: Vec<CardKey>| keys.into_iter().filter_map(card_of).collect();
    groups.flatten().into_iter().flatten().map(group).collect()
}

fn list_chips(heaps: Vec<Heap>, chips: &mut Chips) {
    for heap in heaps {
        match heap {
            Heap::Before(seat, amount) => chips.before(seat, amount),
            Heap::At {
                name,
                center,
                amount,
            } => chips.at(name, center, amount),
        }
    }
}

fn paint(canvas: &mut Canvas<'_>, theme: &Theme, state: &Scripted, hook: &Hook) {
    const MOST_DRAWN: usize = 500;
    let pictures = &state.script.loaded().dress.pictures;
    for drawn in list_of(state, hook, None).into_iter().take(MOST_DRAWN) {
        match drawn {
            Drawn::Text {
                text,
                at,
                color,
                is_centered,
                is_large,
            } => {
                let font = if is_large {
                    &theme.title_font
                } else {
                    &theme.font
                };
                let style = Style::new(font)
                    .rich()
                    .color(theme.shade(color))
                    .outline(Color::INK);
                canvas.text(
                    &text,
                    at,
                    if is_centered { style.centered() } else { style },
                );
            }
            Drawn::Rect(rect, color) => canvas.fill(rect, color),
            Drawn::Picture(name, at) => match pictures.get(&name) {
                Some(picture) => canvas.draw(picture, at),
                None => {
                    let advice = suggestion(&name, pictures.iter().map(|(name, _)| name));
                    state.fail_in(
                        hook,
                        format!(
                            "{} draws \"{name}\", which is not in game.pictures{advice}",
                            hook.name
                        ),
                    );
                }
            },
        }
    }
}

fn flourish(show: &mut Flourish<'_>, answer: &CueAnswer, sound: Option<&Sound>) {
    if let Some(text) = &answer.text {
        show.float(text.replace('#', &show.amount.to_string()), answer.color);
    }
    answer
        .sparks
        .into_iter()
        .for_each(|color| show.sparks(color));
    answer
        .shake
        .into_iter()
        .for_each(|pixels| show.shake(pixels));
    sound.into_iter().for_each(|sound| show.play(sound.clone()));
    match answer.card {
        Some(CardMotion::Shake) => show.shake_card(),
        Some(CardMotion::Pop) => show.pop_card(),
        None => {}
    }
}

fn checker_of_script(
    mut checker: Checker<Scripted>,
    deal_tells: bool,
    open_chance: bool,
) -> Checker<Scripted> {
    (checker.is_same, checker.inspect) = (Scripted::eq, try_looks);
    if deal_tells {
        checker = checker.allowing_deal();
    }
    if open_chance {
        checker = checker.allowing_open_chance();
    }
    checker.allowing(|act| act.manner.may_tell)
}

/// Asks all that a table would of `view`, so that the checker meets the mistakes in those functions too.
fn try_looks(view: &View<Scripted>) {
    let (state, seat) = (view.state(), view.seat());
    let description = &state.script.loaded().description;
    let looks = &description.looks;
    let is_over = view.outcome().is_some();
    let rows = looks
        .score_rows
        .iter()
        .map(|row| &row.cell)
        .filter(|_| is_over);
    let for_seats = looks
        .note
        .iter()
        .chain(rows)
        .flat_map(|hook| Seat::all(view.seats()).map(move |seat| (hook, Some(seat))));
    let prompt = looks
        .prompt
        .iter()
        .filter(|_| !is_over)
        .map(|hook| (hook, seat));
    for (hook, seat) in for_seats
        .chain(prompt)
        .chain(looks.status.iter().map(|hook| (hook, None)))
    {
        text_of(state, hook, seat);
    }
    if let Some(hook) = &looks.chips {
        list_of::<Heap>(state, hook, None);
    }
    for hook in looks.draw.iter().chain(&looks.draw_over) {
        paint(&mut Canvas::new((1, 1)), &Theme::default(), state, hook);
    }
    for pile in view.piles() {
        let faces: Vec<SetCard> = pile
            .cards
            .iter()
            .filter(|seen| seen.is_face_up)
            .filter_map(|seen| seen.card)
            .collect();
        for &card in faces.last().into_iter().chain(faces.first()) {
            looks
                .badges
                .iter()
                .for_each(|hook| drop(list_of::<Badge>(state, hook, Some(card))));
            state.recall::<bool>(looks.sideways.as_ref(), None, Some(card));
        }
        if let Some((hook, seat)) = looks
            .group
            .as_ref()
            .zip(seat)
            .filter(|(_, seat)| pile.name == ("hand", seat.index()).into())
        {
            groups_of(state, hook, seat, &faces);
        }
    }
    state.race();
    try_one_out(view);
}

/// Sees that one of the functions which should only look changes nothing. That takes a copy of the state, so they take turns.
fn try_one_out(view: &View<Scripted>) {
    let (state, legal) = (view.state(), view.legal());
    let Description { looks, rules, .. } = &state.script.loaded().description;
    let seat = Argument::Seat(view.seat());
    let card = state
        .data()
        .cards()
        .find(|card| card.place().is_some())
        .map(Argument::Card);
    let mut calls: Vec<(&Hook, Vec<Argument<'_>>)> = Vec::new();
    let of_state = [&looks.status, &looks.chips, &looks.draw, &looks.draw_over];
    calls.extend(
        of_state
            .into_iter()
            .flatten()
            .map(|hook| (hook, Vec::new())),
    );
    let prompt = looks.prompt.iter().filter(|_| !legal.is_empty());
    calls.extend(
        prompt
            .chain(&looks.note)
            .chain(&rules.is_out)
            .map(|hook| (hook, vec![seat])),
    );
    calls.extend(
        looks
            .badges
            .iter()
            .chain(&looks.sideways)
            .filter_map(|hook| Some((hook, vec![card?]))),
    );
    let turn = view.moves() % (calls.len() + 1);
    match (calls.get(turn), legal.first()) {
        (Some((hook, arguments)), _) => state.try_out(Some(hook), arguments),
        (None, Some(act)) => view
            .imagine(&mut Rng::new(0))
            .try_out(rules.appeal.as_ref(), &[seat, Argument::Act(act)]),
        (None, None) => {}
    }
}

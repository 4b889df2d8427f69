//! The words of any game on the ready table, which are made from its acts and its piles.

use super::{
    Playable, ReadyTable,
    sentences::{Phrase, Target, card_words, past_tense, spaced},
};
use crate::{
    kit::{Change, Names, Reply, Words, words::read_listed},
    rules::{Act, Line, Name, Rules, Seat, SeenPile, View},
    table::Card,
    text::{capitalised, escape, without_markup},
};
use std::rc::Rc;

/// How a seat is told of a card that it may not know.
const SOME_CARD: &str = "a card";

pub(super) struct ActWords<R: Rules>(pub Rc<ReadyTable<R>>);

impl<R: Playable> Words<R> for ActWords<R> {
    fn tell(&self, change: &Change<R>, names: &Names) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some((seat, phrase)) = phrase_of_move(change, names) {
            let own = self
                .0
                .past_tenses
                .iter()
                .find(|(verb, _)| *verb == phrase.verb);
            let past = own.map_or_else(|| past_tense(phrase.verb), |(_, past)| (*past).into());
            sentences.push(format!(
                "{} {}",
                names.subject(seat),
                phrase.with_verb(&past)
            ));
        }
        let told = |line: &Line| match line.seat {
            Some(seat) => format!("{} {}", names.subject(seat), line.text),
            None => line.text.clone(),
        };
        sentences.extend(change.lines.iter().map(told));
        sentences.extend(cards_received(change, names));
        if let Some(outcome) = change.view.outcome().filter(|_| change.view.seats() > 1) {
            sentences.push(format!("{} won the round", names.list(&outcome.winners)));
        }
        sentences.iter().map(|words| escape(words)).collect()
    }

    fn table(&self, view: &View<R>, names: &Names) -> Vec<String> {
        let is_on_table = |name: Name| name.kind == "hand" || self.0.rank_of(name).is_some();
        let piles = view.piles().iter().filter(|pile| is_on_table(pile.name));
        let prompt = self.0.prompt.as_ref().zip(view.seat());
        let prompt = prompt.map(|(prompt, seat)| without_markup(&prompt(view.state(), seat)));
        piles
            .filter_map(|pile| pile_line(pile, view, names))
            .chain(prompt)
            .collect()
    }

    fn action(&self, act: &R::Action, view: &View<R>, names: &Names) -> String {
        advice(act, view, names)
    }

    fn read(&self, line: &str, view: &View<R>, names: &Names) -> Reply<R::Action> {
        let is_its_text = |act: &R::Action| act.to_string().to_lowercase() == line;
        if let Some(act) = view.legal().into_iter().find(is_its_text) {
            return Reply::Do(vec![act]);
        }
        // A pile's name in the rules, such as `cell-0`, means that pile, though it is spoken of as cell 1.
        let as_spoken = |word: &str| match pile_named(word, view) {
            Some(name) => pile_words(name, view, names).to_lowercase(),
            None => word.into(),
        };
        let spoken: Vec<String> = line.split(' ').map(as_spoken).collect();
        read_listed(self, &spoken.join(" "), view, names).unwrap_or_else(|| {
            let why = reason_against(line, view);
            Reply::Say(why.unwrap_or("That is no move of yours; type moves".into()))
        })
    }
}

/// "You got the ace of hearts", if hidden cards have come into the hand of the only person at the screen.
fn cards_received<R: Playable>(change: &Change<R>, names: &Names) -> Option<String> {
    let seat = names.you().filter(|&you| Some(you) == change.view.seat())?;
    let before = change.before.as_ref()?;
    let hand = change.view.pile(("hand", seat.index())).iter();
    let is_new = |card: &R::Card| before.find(card).is_none();
    let cards = hand.filter_map(|seen| seen.card).filter(is_new);
    let cards: Vec<String> = cards.map(|card| card_words(card.name())).collect();
    Some(match &cards[..] {
        [] => return None,
        [only] => format!("You got {only}"),
        [others @ .., last] => format!("You got {} and {last}", others.join(", ")),
    })
}

/// "play the ace of hearts".
pub(super) fn advice<R: Playable>(act: &R::Action, view: &View<R>, names: &Names) -> String {
    let phrase = Phrase {
        verb: act.verb,
        card: act.card.map(|card| card_words(card.name())),
        target: act
            .target
            .map(|target| target_named(&target.to_string(), view, names)),
    };
    phrase.with_verb(&spaced(act.verb))
}

/// As much of an act's text as the owner of `view`, from just after it, may know.
pub(super) fn told<R: Playable>(seat: Seat, act: &R::Action, view: &View<R>) -> String {
    let is_card_known = act.card.is_none_or(|card| view.find(&card).is_some());
    match act.target {
        _ if view.seat() == Some(seat) => act.to_string(),
        _ if R::is_secret(act) => act.verb.into(),
        _ if is_card_known => act.to_string(),
        Some(target) => format!("{} {SOME_CARD}, {}", act.verb, spaced(&target.to_string())),
        None => format!("{} {SOME_CARD}", act.verb),
    }
}

/// Who made the move that `change` begins, and that move, read back from its [`told`] text.
pub(super) fn phrase_of_move<'a, R: Playable>(
    change: &'a Change<R>,
    names: &Names,
) -> Option<(Seat, Phrase<'a>)> {
    let moved = change.moved.as_ref()?;
    let text = moved.action.as_deref()?;
    let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
    let piles = change
        .before
        .iter()
        .chain([&change.view])
        .flat_map(View::piles);
    let known = piles
        .flat_map(|pile| &pile.cards)
        .filter_map(|seen| seen.card.as_ref());
    let begins = |name: &&str| {
        let after = rest.strip_prefix(*name);
        after.is_some_and(|after| after.is_empty() || after.starts_with([' ', ',']))
    };
    let card = known
        .map(Card::name)
        .chain([SOME_CARD])
        .filter(begins)
        .max_by_key(|name| name.len());
    let target = rest[card.map_or(0, str::len)..].trim_start_matches([' ', ',']);
    let phrase = Phrase {
        verb,
        card: card.map(|name| {
            if name == SOME_CARD {
                name.into()
            } else {
                card_words(name)
            }
        }),
        target: (!target.is_empty()).then(|| target_named(target, &change.view, names)),
    };
    Some((moved.seat, phrase))
}

fn target_named<R: Rules>(text: &str, view: &View<R>, names: &Names) -> Target {
    match pile_named(text, view) {
        Some(name) => Target::Pile(pile_words(name, view, names)),
        None => Target::Choice(spaced(text)),
    }
}

/// What a button for a target says: "Spades", or "Cell 1".
pub(super) fn target_label<R: Rules>(target: Name, view: &View<R>, names: &Names) -> String {
    let (Target::Pile(words) | Target::Choice(words)) =
        target_named(&target.to_string(), view, names);
    capitalised(&words)
}

fn pile_named<R: Rules>(text: &str, view: &View<R>) -> Option<Name> {
    let mut names = view.piles().iter().map(|pile| pile.name);
    let text = spaced(text);
    names.find(|name| spaced(&name.to_string()) == text)
}

/// "the stock", "Fox's hand", or "cell 1": people count from 1, where the rules count from 0.
fn pile_words<R: Rules>(name: Name, view: &View<R>, names: &Names) -> String {
    let kind = spaced(name.kind);
    if name == name.kind.into() {
        return format!("the {kind}");
    }
    let alike = view
        .piles()
        .iter()
        .filter(|pile| pile.name.kind == name.kind);
    let is_a_seats = name.kind == "hand" || (view.seats() > 1 && alike.count() == view.seats());
    match name
        .seat()
        .filter(|seat| is_a_seats && seat.index() < view.seats())
    {
        Some(seat) if Some(seat) == names.you() => format!("your {kind}"),
        Some(seat) => format!("{}'s {kind}", names.name(seat)),
        None => format!("{kind} {}", name.number() + 1),
    }
}

fn pile_line<R: Rules>(pile: &SeenPile<R::Card>, view: &View<R>, names: &Names) -> Option<String> {
    let shown = pile.cards.iter().filter(|seen| seen.face_up());
    let mut cards: Vec<R::Card> = shown.filter_map(|seen| seen.card).collect();
    if pile.name.kind == "hand" {
        cards.sort();
    }
    let hidden = pile.cards.len() - cards.len();
    let hidden = (hidden > 0).then(|| format!("{hidden} face down"));
    let cards = cards.iter().map(|card| card.name().to_owned());
    let words: Vec<String> = hidden.into_iter().chain(cards).collect();
    let name = pile_words(pile.name, view, names);
    let name = capitalised(name.strip_prefix("the ").unwrap_or(&name));
    (!words.is_empty()).then(|| format!("{name}: {}", words.join(" ")))
}

/// Why the card that `line` names cannot be used as it says.
fn reason_against<R: Playable>(line: &str, view: &View<R>) -> Option<String> {
    let is_named = |name: &str| line.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    let cards = view.piles().iter().flat_map(|pile| &pile.cards);
    let card = cards
        .filter_map(|seen| seen.card)
        .find(|card| is_named(card.name()))?;
    let legal = view.legal();
    let with_card = legal.iter().find(|act| act.card.is_some());
    let mut act = Act::with(with_card.map_or("play", |act| act.verb), card);
    let mut piles = view.piles().iter().map(|pile| pile.name);
    act.target = piles.find(|name| is_named(&name.to_string()));
    view.refusal(&act).map(|why| why.to_string())
}

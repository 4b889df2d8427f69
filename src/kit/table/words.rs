//! The words of any game on the ready table, which are made from its acts and its piles.

use super::{
    Acting, ReadyTable,
    hand::HandOrder,
    sentences::{Phrase, Target, card_words, past_tense, spaced},
};
use crate::{
    kit::{Change, Names, Reply, Sheet, Words},
    rules::{Act, Line, Name, Rules, Seat, SeenPile, View, offers},
    table::Card,
    text::{capitalised, escape, spelled_out},
};
use std::rc::Rc;

/// How a seat is told of a card that it may not know.
const SOME_CARD: &str = "a card";

pub(super) struct ActWords<R: Rules>(pub Rc<ReadyTable<R>>);

impl<R: Acting> Words<R> for ActWords<R> {
    fn tell(&self, change: &Change<R>, names: &Names) -> Vec<String> {
        let moved = phrase_of_move(change, names);
        let mut sentences =
            Vec::from_iter(moved.map(|(seat, phrase)| self.0.move_in_words(seat, &phrase, names)));
        sentences.extend(change.lines.iter().map(|line| line_in_words(line, names)));
        sentences.extend(cards_received(change, names));
        if let Some(outcome) = change.view.outcome().filter(|_| change.view.seats() > 1) {
            sentences.push(
                match outcome.winners.len() == change.view.seats()
                    && change.view.teams().count() > 1
                {
                    true => "The round was drawn".into(),
                    false => format!("{} won the round", names.list(&outcome.winners)),
                },
            );
        }
        sentences.iter().map(|words| escape(words)).collect()
    }

    #[cfg(feature = "hosting")]
    fn events(&self, change: &Change<R>, names: &Names) -> Vec<crate::kit::hosted::MatchEvent> {
        super::events::events_in(&self.0, change, names)
    }

    fn table(&self, view: &View<R>, names: &Names) -> Vec<String> {
        let (design, state) = (&self.0, view.state());
        let chips = design.chips_in(state);
        let mut lines: Vec<String> = design
            .status
            .iter()
            .map(|status| spelled_out(&status(state)))
            .collect();
        lines.extend(
            chips
                .named
                .iter()
                .map(|(name, _, amount)| format!("{name}: {amount}")),
        );
        for seat in Seat::all(view.seats()) {
            let note = design
                .note
                .as_ref()
                .map(|note| spelled_out(&note(state, seat)));
            let bets = chips.before_seats.iter().filter(|(own, _)| *own == seat);
            let parts = note
                .into_iter()
                .chain(bets.map(|(_, amount)| format!("{amount} in front")));
            let mut parts: Vec<String> = parts.filter(|part| !part.is_empty()).collect();
            if state.is_out(seat) {
                parts = vec!["out".into()];
            }
            lines.extend(
                (!parts.is_empty())
                    .then(|| format!("{}: {}", names.subject(seat), parts.join(", "))),
            );
        }
        let piles = view
            .piles()
            .iter()
            .filter(|pile| design.is_on_table(pile.name, state));
        lines.extend(piles.filter_map(|pile| design.pile_line(pile, view, names)));
        let prompt = design
            .prompt
            .as_ref()
            .zip(view.seat().filter(|seat| view.waiting().contains(seat)));
        lines.extend(prompt.map(|(prompt, seat)| spelled_out(&prompt(state, seat))));
        lines
    }

    fn action(&self, act: &R::Action, view: &View<R>, names: &Names) -> String {
        self.0.advice(act, view, names)
    }

    fn sheet(&self, view: &View<R>, _names: &Names) -> Sheet {
        let rows = self
            .0
            .score_rows
            .iter()
            .filter(|_| view.outcome().is_some());
        rows.fold(Sheet::default(), |sheet, (name, cell)| {
            sheet.with_row(
                name,
                Seat::all(view.seats()).map(|seat| cell(view.state(), seat)),
            )
        })
    }

    fn read(&self, line: &str, view: &View<R>, names: &Names) -> Reply<R::Action> {
        self.read_typed(line, view, names)
    }

    fn typing_help(&self) -> &str {
        "Type a move's number, or enough of its words to tell it from the rest. Type moves to list them, and look with the name of a card or a pile to see all of it."
    }
}

impl<R: Rules> ReadyTable<R> {
    fn wording_of(&self, verb: &str) -> Option<&str> {
        let own = self.wordings.iter().find(|(own, _)| *own == verb);
        own.map(|&(_, pattern)| pattern)
    }

    /// "Fox played the ace of hearts".
    pub(super) fn move_in_words(&self, seat: Seat, phrase: &Phrase<'_>, names: &Names) -> String {
        let past = self
            .past_tenses
            .iter()
            .find(|(verb, _)| *verb == phrase.verb);
        let past = past.map_or_else(|| past_tense(phrase.verb), |(_, past)| (*past).into());
        let done = phrase.with_verb(&past, self.wording_of(phrase.verb));
        format!("{} {done}", names.subject(seat))
    }

    /// "play the ace of hearts".
    pub(super) fn advice(&self, act: &Act<R::Card>, view: &View<R>, names: &Names) -> String {
        let legal = view.legal();
        let words_for = |part: fn(&Act<R::Card>) -> Option<R::Card>| {
            let card = part(act)?;
            let others = legal.iter().filter_map(offers::as_act::<R>);
            let others = others
                .filter(|other| other.verb == act.verb)
                .filter_map(part);
            Some(namesake_words(card, view) + &where_if_needed(card, others, view, names))
        };
        let card = words_for(|act| act.target_card).map(Target::Someone);
        let other = act
            .target
            .map(|target| target_named(&target.to_string(), view, names));
        let phrase = Phrase {
            verb: act.verb,
            card: words_for(|act| act.card),
            targets: card.into_iter().chain(other).collect(),
            amount: act.amounts.map(|amounts| match act.open_amounts() {
                Some(_) => format!("{} to {}", amounts.least, amounts.most),
                None => amounts.least.to_string(),
            }),
        };
        let is_whole =
            phrase.card.is_some() || !phrase.targets.is_empty() || phrase.amount.is_some();
        phrase.with_verb(
            &spaced(act.verb),
            self.wording_of(act.verb).filter(|_| is_whole),
        )
    }

    /// A pile's name and its cards, a hand in the order and the groups that the table has it in.
    pub(super) fn pile_line(
        &self,
        pile: &SeenPile<R::Card>,
        view: &View<R>,
        names: &Names,
    ) -> Option<String> {
        let mut faces: Vec<_> = pile.cards.iter().copied().filter(Card::face_up).collect();
        let mut group_starts = Vec::new();
        if let Some(seat) = pile
            .name
            .seat()
            .filter(|_| pile.name.kind == "hand" && !faces.is_empty())
        {
            let order = HandOrder::usual(self, view.state(), seat, &faces);
            (faces, group_starts) = (order.cards, order.group_starts);
        }
        let with_marks = |card: R::Card| match self.marks_in_words(view.state(), card).join(", ") {
            marks if marks.is_empty() => card.name().to_owned(),
            marks => format!("{} ({marks})", card.name()),
        };
        let cards: Vec<String> = faces
            .iter()
            .filter_map(|seen| seen.card)
            .map(with_marks)
            .collect();
        let is_spaced = cards
            .iter()
            .any(|card| card.contains(' ') || card.starts_with(char::is_uppercase));
        let hidden = pile.cards.len() - cards.len();
        let mut words = if hidden > 0 {
            format!("{hidden} face down")
        } else {
            String::new()
        };
        for (place, card) in cards.iter().enumerate() {
            words += match () {
                () if words.is_empty() => "",
                () if group_starts.contains(&place) => " / ",
                () if is_spaced => ", ",
                () => " ",
            };
            words += card;
        }
        (!words.is_empty()).then(|| format!("{}: {words}", pile_title(pile.name, view, names)))
    }
}

/// A card's words. If its pile has one of the same name that is not its twin, they say which it is: "Goblin 2".
fn namesake_words<R: Rules>(card: R::Card, view: &View<R>) -> String {
    let pile = view
        .find(&card)
        .map(|(pile, _)| view.pile(pile))
        .unwrap_or_default();
    let namesakes = pile
        .iter()
        .filter_map(|seen| seen.card)
        .filter(|other| other.name() == card.name());
    let differs = namesakes
        .clone()
        .any(|other| other != card && !view.state().are_twins(card, other));
    match namesakes.take_while(|other| *other != card).count() {
        before if differs => format!("{} {}", card_words(card.name()), before + 1),
        _ => card_words(card.name()),
    }
}

/// " in Fox's pack", if one of the `others` has the name of `card` and lies in another pile.
fn where_if_needed<R: Rules>(
    card: R::Card,
    others: impl Iterator<Item = R::Card>,
    view: &View<R>,
    names: &Names,
) -> String {
    let pile_of = |card: R::Card| view.find(&card).map(|(pile, _)| pile);
    let mut namesakes = others.filter(|other| other.name() == card.name());
    match pile_of(card) {
        Some(pile) if namesakes.any(|other| pile_of(other) != Some(pile)) => {
            format!(" in {}", pile_words(pile, view, names))
        }
        _ => String::new(),
    }
}

/// What the rules have told, with the name that goes in front of it.
pub(super) fn line_in_words(line: &Line, names: &Names) -> String {
    match line.seat {
        Some(seat) => format!("{} {}", names.subject(seat), line.text),
        None => line.text.clone(),
    }
}

/// "You got the ace of hearts", if hidden cards have come into the hand of the only person at the screen.
fn cards_received<R: Acting>(change: &Change<R>, names: &Names) -> Option<String> {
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

/// As much of an act's text as the owner of `view`, from just after it, may know.
pub(super) fn told<R: Acting>(seat: Seat, act: &R::Action, view: &View<R>) -> String {
    let is_known = |card: &R::Card| view.seat() == Some(seat) || view.knows(card);
    if view.seat() != Some(seat) && R::is_secret(act) {
        return act.verb.into();
    }
    if act.card.iter().chain(&act.target_card).all(is_known) {
        return act.to_string();
    }
    let name = |card: R::Card| {
        if is_known(&card) {
            card.name().to_owned()
        } else {
            SOME_CARD.into()
        }
    };
    let mut text = act.verb.to_owned();
    text.extend(act.card.map(|card| format!(" {}", name(card))));
    text.extend(act.target_card.map(|card| format!(" at {}", name(card))));
    text.extend(
        act.target
            .map(|target| format!(", {}", spaced(&target.to_string()))),
    );
    text.extend(act.amounts.map(|_| format!(" {}", act.amount())));
    text
}

/// Who made the move that `change` begins, and its parts. A room sends only the move's [`told`] text,
/// so the parts are read back from that.
pub(super) fn phrase_of_move<'a, R: Acting>(
    change: &'a Change<R>,
    names: &Names,
) -> Option<(Seat, Phrase<'a>)> {
    let moved = change.moved.as_ref()?;
    let text = moved.action.as_deref()?;
    let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
    let views = || change.before.iter().chain([&change.view]);
    let (card, rest) = cut_card(rest, views());
    let (aimed_at, rest) = rest
        .strip_prefix("at ")
        .map_or((None, rest), |rest| cut_card(rest, views()));
    // A number at the end is the amount, unless it is part of a pile's name, or is all that was chosen.
    let is_amount = |&(target, number): &(&str, &str)| {
        let is_named = pile_named(rest, &change.view).is_some() || seat_named(rest).is_some();
        number.parse::<i32>().is_ok() && !is_named && (!target.is_empty() || card.is_none())
    };
    let split = Some(rest.rsplit_once(' ').unwrap_or(("", rest))).filter(is_amount);
    let target = split.map_or(rest, |(target, _)| target);
    let target = (!target.is_empty()).then(|| target_named(target, &change.view, names));
    let phrase = Phrase {
        verb,
        card,
        targets: aimed_at
            .map(Target::Someone)
            .into_iter()
            .chain(target)
            .collect(),
        amount: split.map(|(_, amount)| amount.into()),
    };
    Some((moved.seat, phrase))
}

/// The words of the card whose name begins `text`, if one that is known in `views` does, and the rest of it.
fn cut_card<'t, 'v, R: Rules>(
    text: &'t str,
    views: impl Iterator<Item = &'v View<R>>,
) -> (Option<String>, &'t str) {
    let cards = views.flat_map(View::piles).flat_map(|pile| &pile.cards);
    let begins = |name: &&str| {
        let after = text.strip_prefix(*name);
        after.is_some_and(|after| after.is_empty() || after.starts_with([' ', ',']))
    };
    let known = cards.filter_map(|seen| seen.card.as_ref()).map(Card::name);
    let name = known
        .chain([SOME_CARD])
        .filter(begins)
        .max_by_key(|name| name.len());
    let words = name.map(|name| {
        if name == SOME_CARD {
            name.into()
        } else {
            card_words(name)
        }
    });
    (
        words,
        text[name.map_or(0, str::len)..].trim_start_matches([' ', ',']),
    )
}

fn target_named<R: Rules>(text: &str, view: &View<R>, names: &Names) -> Target {
    match (pile_named(text, view), seat_named(text)) {
        (Some(name), _) => Target::Pile(pile_words(name, view, names)),
        (None, Some(seat)) => Target::Someone(names.object(seat).into()),
        (None, None) => Target::Choice(spaced(text)),
    }
}

fn seat_named(text: &str) -> Option<Seat> {
    Seat::all(Seat::MOST).find(|&seat| spaced(&Name::from(seat).to_string()) == spaced(text))
}

/// What a button for a target says: "Spades", or "Cell 1".
pub(super) fn target_label<R: Rules>(target: Name, view: &View<R>, names: &Names) -> String {
    capitalised(target_named(&target.to_string(), view, names).words())
}

pub(super) fn pile_named<R: Rules>(text: &str, view: &View<R>) -> Option<Name> {
    let mut names = view.piles().iter().map(|pile| pile.name);
    let text = spaced(text);
    names.find(|name| spaced(&name.to_string()) == text)
}

/// "the stock", "Fox's hand", or "cell 1": people count from 1, where the rules count from 0.
pub(super) fn pile_words<R: Rules>(name: Name, view: &View<R>, names: &Names) -> String {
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

/// A pile's words as a heading: "Stock".
pub(super) fn pile_title<R: Rules>(name: Name, view: &View<R>, names: &Names) -> String {
    let words = pile_words(name, view, names);
    capitalised(words.strip_prefix("the ").unwrap_or(&words))
}

//! Reading a move from a typed line.

use super::{Action, Card, Choice, Phase, Refusal, Round, Seat, Suit};
use crate::{kit::Names, text::counted};

/// A hand in the order that its cards are numbered.
pub(super) fn sorted_hand(round: &Round, seat: Seat) -> Vec<Card> {
    let mut hand = round.hand(seat).to_vec();
    hand.sort();
    hand
}

/// The words of `line` that say something about a move.
fn telling_words(line: &str) -> Vec<&str> {
    let is_filler = |word: &str| matches!(word, "" | "play" | "name" | "swap" | "with" | "in");
    line.split(|c: char| c.is_whitespace() || matches!(c, '!' | ','))
        .filter(|word| !is_filler(word))
        .collect()
}

pub(super) fn parse(
    round: &Round,
    names: &Names,
    seat: Seat,
    line: &str,
) -> Result<Action, Unclear> {
    let line = line.replace("wild +4", "+4");
    let mut words = telling_words(&line);
    if let Some(first @ &mut ("jump" | "j")) = words.first_mut() {
        *first = round.top().name();
    }
    let legal = |action: &Action| round.check(seat, *action).is_ok();
    let meanings = WORDS
        .iter()
        .filter(|(word, _)| words.first() == Some(word))
        .map(|&(_, action)| action);
    if let Some(action) = meanings.clone().find(legal).or(meanings.clone().next()) {
        return Ok(action);
    }
    let hand = sorted_hand(round, seat);
    let named = |length: usize| {
        let said = words.get(..length)?.join(" ");
        let is = |card: &&Card| {
            card.face
                .to_string()
                .replace("Wild +4", "+4")
                .eq_ignore_ascii_case(&said)
                || card.face.name() == said
                || card.face.rank().is_some_and(|rank| {
                    rank.is_action() && rank.to_string().eq_ignore_ascii_case(&said)
                })
        };
        Some((
            *hand
                .iter()
                .filter(is)
                .max_by_key(|&&card| round.may_play(seat, card).is_ok())?,
            length,
        ))
    };
    let numbered = words
        .first()
        .filter(|word| !word.starts_with('+'))
        .and_then(|word| word.parse::<usize>().ok())
        .and_then(|n| Some((*hand.get(n.checked_sub(1)?)?, 1)));
    let wrong = |why: &dyn ToString| Unclear::Wrong(why.to_string());
    let (card, used) = match (
        numbered.or_else(|| named(2)).or_else(|| named(1)),
        round.phase(),
    ) {
        (_, Phase::Naming(_)) => {
            return color(&words)
                .map(|color| Action::Name { color })
                .ok_or(wrong(&Refusal::NameFirst));
        }
        (Some(found), _) => found,
        (None, Phase::Reactions) if words.is_empty() => return Ok(Action::Decline),
        (None, Phase::Drawn(_)) if words.is_empty() && line.contains("play") => (
            *round.hand(seat).last().ok_or(wrong(&Refusal::NotInHand))?,
            0,
        ),
        (None, _)
            if words
                .first()
                .is_some_and(|word| word.parse::<usize>().is_ok()) =>
        {
            return Err(wrong(&format!("You hold {}", counted(hand.len(), "card"))));
        }
        (None, _) => {
            return Err(wrong(
                &"That is no card of yours and no command. Type help for help",
            ));
        }
    };
    round
        .may_play(seat, card)
        .map_err(|refusal| wrong(&refusal))?;
    let rest = &words[used..];
    let choice = if card.face.suit().is_none() {
        Some(Choice::Color(color(rest).ok_or(Unclear::Needs(
            "Which colour: red, yellow, green or blue?",
        ))?))
    } else if round.swaps(seat, card) {
        let is_named = |other: &Seat| {
            let name = names.name(*other).to_lowercase();
            *other != seat && rest.ends_with(&telling_words(&name))
        };
        Some(Choice::Swap(
            round
                .seats()
                .find(is_named)
                .ok_or(Unclear::Needs("Swap hands with whom?"))?,
        ))
    } else {
        None
    };
    Ok(Action::Play { card, choice })
}

/// A word that has several meanings takes the one that is legal. An action's first word is its name.
pub(super) const WORDS: [(&str, Action); 13] = [
    ("draw", Action::Draw),
    ("keep", Action::Keep),
    ("take", Action::Accept),
    ("challenge", Action::Challenge),
    ("call", Action::Call),
    ("catch", Action::Catch),
    ("pass", Action::Decline),
    ("pass", Action::Keep),
    ("draw", Action::Accept),
    ("last", Action::Call),
    ("d", Action::Draw),
    ("d", Action::Accept),
    ("k", Action::Keep),
];

pub(super) enum Unclear {
    Needs(&'static str),
    Wrong(String),
}

/// The colour that the last word is, or starts.
fn color(words: &[&str]) -> Option<Suit> {
    Suit::ALL.into_iter().find(|suit| {
        words
            .last()
            .is_some_and(|word| suit.name().starts_with(word))
    })
}

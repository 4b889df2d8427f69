//! The English of an act: "play the ace of hearts", and "played the ace of hearts".

use crate::standard::Suit;

const IRREGULAR: [(&str, &str); 36] = [
    ("bet", "bet"),
    ("bid", "bid"),
    ("break", "broke"),
    ("bring", "brought"),
    ("build", "built"),
    ("buy", "bought"),
    ("cast", "cast"),
    ("catch", "caught"),
    ("choose", "chose"),
    ("cut", "cut"),
    ("deal", "dealt"),
    ("dig", "dug"),
    ("draw", "drew"),
    ("fight", "fought"),
    ("flee", "fled"),
    ("give", "gave"),
    ("go", "went"),
    ("hide", "hid"),
    ("hit", "hit"),
    ("hold", "held"),
    ("keep", "kept"),
    ("lay", "laid"),
    ("lead", "led"),
    ("leave", "left"),
    ("make", "made"),
    ("pay", "paid"),
    ("put", "put"),
    ("sell", "sold"),
    ("set", "set"),
    ("shed", "shed"),
    ("spend", "spent"),
    ("split", "split"),
    ("stand", "stood"),
    ("steal", "stole"),
    ("take", "took"),
    ("throw", "threw"),
];

/// The verbs whose pile is where a card comes from.
const TAKING: [&str; 4] = ["draw", "take", "buy", "steal"];

/// What an act is done to.
pub(super) enum Target {
    /// A pile, as it is spoken of: "the stock", "cell 1".
    Pile(String),
    /// Anything else: "spades", "3".
    Choice(String),
}

/// An act in parts, each in words.
pub(super) struct Phrase<'a> {
    /// As the rules have it.
    pub verb: &'a str,
    /// "the ace of hearts", or "a card".
    pub card: Option<String>,
    pub target: Option<Target>,
}

impl Phrase<'_> {
    /// The act, with `verb` in the tense that is wanted.
    pub fn with_verb(&self, verb: &str) -> String {
        let is_taking = TAKING.contains(&self.verb);
        let rest = match (&self.card, &self.target) {
            (None, None) => return verb.into(),
            (Some(card), None) => card.clone(),
            (Some(card), Some(Target::Pile(pile))) if is_taking => format!("{card} from {pile}"),
            (Some(card), Some(Target::Pile(pile))) => format!("{card} to {pile}"),
            (Some(card), Some(Target::Choice(choice))) => format!("{card}, choosing {choice}"),
            (None, Some(Target::Pile(pile))) if is_taking => format!("from {pile}"),
            (None, Some(Target::Pile(words) | Target::Choice(words))) => words.clone(),
        };
        format!("{verb} {rest}")
    }
}

/// A name from the rules, with spaces for its hyphens.
pub(super) fn spaced(name: &str) -> String {
    name.replace(['-', '_'], " ")
}

/// "the ace of hearts" for `hearts-ace`, "the red 7" for `red-7`, and "Fire Drake" as it is.
pub(super) fn card_words(name: &str) -> String {
    match name.split_once('-') {
        Some((suit, rank)) if Suit::ALL.iter().any(|one| one.name() == suit) => {
            format!("the {} of {suit}", spaced(rank))
        }
        _ if name.starts_with(char::is_uppercase) => name.into(),
        _ => format!("the {}", spaced(name)),
    }
}

/// "played" for `play`, and "laid off" for `lay-off`.
pub(super) fn past_tense(verb: &str) -> String {
    let words = spaced(verb);
    let (verb, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
    if let Some((_, past)) = IRREGULAR.iter().find(|(present, _)| *present == verb) {
        return format!("{past}{rest}");
    }
    let is_vowel = |letter: char| "aeiou".contains(letter);
    let has_one_vowel = verb.matches(is_vowel).count() == 1;
    let mut backwards = verb.chars().rev();
    match (backwards.next(), backwards.next()) {
        (Some('e'), _) => format!("{verb}d{rest}"),
        (Some('y'), Some(before)) if !is_vowel(before) => {
            format!("{}ied{rest}", &verb[..verb.len() - 1])
        }
        (Some(last), Some(before))
            if has_one_vowel && is_vowel(before) && !"wxy".contains(last) =>
        {
            format!("{verb}{last}ed{rest}")
        }
        _ => format!("{verb}ed{rest}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_go_into_the_past() {
        let verbs = [
            "play", "pass", "move", "bury", "swap", "draw", "lay-off", "knock", "discard", "show",
        ];
        assert_eq!(
            verbs.map(past_tense).join(", "),
            "played, passed, moved, buried, swapped, drew, laid off, knocked, discarded, showed"
        );
    }

    #[test]
    fn cards_are_named_as_people_name_them() {
        let names = [
            "hearts-ace",
            "clubs-10",
            "red-draw-two",
            "joker",
            "Fire Drake",
        ];
        assert_eq!(
            names.map(card_words).join(", "),
            "the ace of hearts, the 10 of clubs, the red draw two, the joker, Fire Drake"
        );
    }
}

//! The English of an act: "play the ace of hearts", and "played the ace of hearts".

use crate::standard::Suit;

const IRREGULAR: [(&str, &str); 38] = [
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
    ("stick", "stuck"),
    ("strike", "struck"),
    ("take", "took"),
    ("throw", "threw"),
];

/// The verbs whose pile is where a card comes from.
const TAKING: [&str; 4] = ["draw", "take", "buy", "steal"];

/// What an act is done to.
pub(super) enum Target {
    /// A pile, as it is spoken of: "the stock", "cell 1".
    Pile(String),
    /// A player or a card: "Fox", "the 7 of clubs".
    Someone(String),
    /// Anything else: "spades", "3".
    Choice(String),
}

/// An act in parts, each in words.
pub(super) struct Phrase<'a> {
    /// As the rules have it.
    pub verb: &'a str,
    /// "the ace of hearts", or "a card".
    pub card: Option<String>,
    /// The card that it is aimed at comes before any other.
    pub targets: Vec<Target>,
    /// "50", or "10 to 200".
    pub amount: Option<String>,
}

impl Target {
    pub fn words(&self) -> &str {
        let (Self::Pile(words) | Self::Someone(words) | Self::Choice(words)) = self;
        words
    }
}

impl Phrase<'_> {
    /// The act, with `verb` in the tense that is wanted, and then the game's `pattern` if it has one.
    pub fn with_verb(&self, verb: &str, pattern: Option<&str>) -> String {
        if let Some(pattern) = pattern {
            let targets: Vec<&str> = self.targets.iter().map(Target::words).collect();
            let rest = pattern
                .replace("{amount}", self.amount.as_deref().unwrap_or_default())
                .replace("{target}", &targets.join(", "))
                .replace("{card}", self.card.as_deref().unwrap_or_default());
            return Vec::from_iter([verb].into_iter().chain(rest.split_whitespace())).join(" ");
        }
        let is_taking = TAKING.contains(&self.verb);
        let mut words = verb.to_owned();
        if let Some(object) = self.card.as_ref().or(self.amount.as_ref()) {
            words += &format!(" {object}");
        }
        for target in &self.targets {
            let link = match target {
                Target::Pile(_) | Target::Someone(_) if is_taking => " from",
                _ if words == verb => "",
                Target::Pile(_) => " to",
                Target::Someone(_) => " on",
                Target::Choice(_) => ", choosing",
            };
            words += &format!("{link} {}", target.words());
        }
        match &self.amount {
            Some(amount) if self.card.is_some() => format!("{words} for {amount}"),
            _ => words,
        }
    }
}

/// A name from the rules, with spaces for its hyphens.
pub(super) fn spaced(name: &str) -> String {
    name.replace(['-', '_'], " ")
}

/// "the ace of hearts" for `hearts-ace`, "the red 7" for `red-7`, and "Fire Drake" as it is.
pub(crate) fn card_words(name: &str) -> String {
    match name.split_once('-') {
        Some((suit, rank)) if Suit::ALL.iter().any(|one| one.name() == suit) => {
            format!("the {} of {suit}", spaced(rank))
        }
        _ if name.starts_with(char::is_uppercase) => name.into(),
        _ => format!("the {}", spaced(name)),
    }
}

/// A card's name as a heading: "Ace of hearts".
pub(super) fn card_title(name: &str) -> String {
    let words = card_words(name);
    crate::text::capitalised(words.strip_prefix("the ").unwrap_or(&words))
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

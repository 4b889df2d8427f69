//! Searching a set: words, and filters such as `kind:ship cost<=3`.

use super::{CardDef, Stat, normalize, read::usual_field};
use std::{cmp::Ordering, str::FromStr};

/// Why a search could not be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A comparison has no number after it.
    #[error("`{0}` needs a number")]
    NotANumber(String),
    /// It is longer than 1,000 bytes.
    #[error("the search is too long")]
    TooLong,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Contains(String),
    Equals(String),
    /// The number, and the orderings against it that pass.
    Compares(i64, &'static [Ordering]),
}

#[derive(Clone, Debug, PartialEq)]
struct Term {
    negated: bool,
    /// Empty for a bare word.
    field: String,
    /// The card's own field that a column of that name would be read as.
    usual: Option<&'static str>,
    test: Test,
}

/// Terms that must all hold.
///
/// | Term | Matches |
/// |---|---|
/// | `draw`, `"draw 2"` | that text in the name, faction, kind, subtype, text or abilities |
/// | `kind:ship`, `name=arc` | a field that contains, or is, that text; any kept column works too |
/// | `cost<=3`, `attack>4`, `cost:2`, `cost!=1` | a number |
/// | `-kind:action` | the opposite |
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query(Vec<Term>);

impl FromStr for Query {
    type Err = QueryError;

    /// A filter with nothing after its sign matches everything, so that it can be read as it is typed.
    fn from_str(text: &str) -> Result<Self, QueryError> {
        use Ordering::*;
        const SIGNS: [(&str, &[Ordering]); 7] = [
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("!=", &[Less, Greater]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("=", &[Equal]),
            (":", &[Equal]),
        ];
        if text.len() > 1000 {
            return Err(QueryError::TooLong);
        }
        let (text, mut quoted, mut terms) = (normalize(text), false, Vec::new());
        let words = text.split(|c| {
            quoted ^= c == '"';
            c == ' ' && !quoted
        });
        for word in words {
            let (negated, word) = word
                .strip_prefix('-')
                .map_or((false, word), |rest| (true, rest));
            let at = word.find(['<', '>', '=', ':', '!', '"']).unwrap_or(0);
            let sign = SIGNS
                .iter()
                .find(|(sign, _)| at > 0 && word[at..].starts_with(sign));
            let (field, value) = sign.map_or(("", word), |(sign, _)| {
                (&word[..at], &word[at + sign.len()..])
            });
            let value = value.replace('"', "");
            let usual = usual_field(field);
            let is_numeric = matches!(usual, Some("cost" | "attack" | "defence" | "id" | "owned"));
            let (negated, test) = match (sign, value.parse()) {
                _ if value.is_empty() => continue,
                (Some(&(sign, passes)), Ok(number)) if sign != ":" || is_numeric => {
                    (negated, Test::Compares(number, passes))
                }
                (None | Some((":", _)), _) => (negated, Test::Contains(value)),
                (Some(&(sign @ ("=" | "!="), _)), _) => {
                    (negated != (sign == "!="), Test::Equals(value))
                }
                _ => return Err(QueryError::NotANumber(word.into())),
            };
            terms.push(Term {
                negated,
                field: field.into(),
                usual,
                test,
            });
        }
        Ok(Self(terms))
    }
}

impl Query {
    /// Whether `card` passes every term.
    pub fn matches(&self, card: &CardDef) -> bool {
        self.0.iter().all(|term| term.holds(card) != term.negated)
    }
}

impl Term {
    fn holds(&self, card: &CardDef) -> bool {
        let passes = |value: &str| match &self.test {
            // Most text is ASCII, which spares the cost of normalising it on every key press.
            Test::Contains(part) if value.is_ascii() => value
                .as_bytes()
                .windows(part.len())
                .any(|run| run.eq_ignore_ascii_case(part.as_bytes())),
            Test::Contains(part) => normalize(value).contains(part),
            Test::Equals(whole) => normalize(value) == *whole,
            Test::Compares(number, passing) => value
                .parse::<i64>()
                .is_ok_and(|own| passing.contains(&own.cmp(number))),
        };
        let stat =
            |stat: &Option<Stat>| stat.as_ref().is_some_and(|stat| passes(&stat.to_string()));
        let in_text =
            || passes(&card.text) || card.abilities.iter().any(|ability| passes(&ability.text));
        let is_named = |heading: &String| normalize(heading).replace(' ', "_") == self.field;
        let kept = card
            .extra
            .iter()
            .find(|(heading, _)| !self.field.is_empty() && is_named(heading));
        if let Some((_, value)) = kept.filter(|_| self.usual != Some(&self.field)) {
            return passes(value);
        }
        match self.usual.unwrap_or(&self.field) {
            "" => {
                [&card.name, &card.faction, &card.kind, &card.subtype]
                    .into_iter()
                    .any(|text| passes(text))
                    || in_text()
            }
            "name" => passes(&card.name),
            "faction" => passes(&card.faction),
            "kind" => passes(&card.kind),
            "subtype" => passes(&card.subtype),
            "rarity" => passes(&card.rarity),
            "text" => in_text(),
            "cost" => stat(&card.cost),
            "attack" => stat(&card.attack),
            "defence" => stat(&card.defence),
            "id" => passes(&card.id.0.to_string()),
            "owned" => card.owned.is_some_and(|owned| passes(&owned.to_string())),
            "has" => card
                .abilities
                .iter()
                .any(|ability| passes(ability.group.name())),
            other => card.abilities.iter().any(|ability| {
                ability.group.name().eq_ignore_ascii_case(other) && passes(&ability.text)
            }),
        }
    }
}

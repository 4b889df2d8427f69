//! A list of moves in words: how it is numbered, and which of them a typed line means.

/// Words that say nothing of which move is meant.
const FILLERS: [&str; 7] = ["", "of", "to", "the", "from", "in", "choosing"];

/// The number that each move is typed as. Moves such as `bid 1` and `bid 2` are typed as 1 and 2 wherever
/// they are in the list, so that typing 3 cannot bid 2. The other moves take the numbers that are left.
fn numbers_of(moves: &[String]) -> Vec<usize> {
    let split = |words: &'_ String| {
        let (verb, number) = words.split_once(' ')?;
        Some((verb.to_owned(), number.parse::<usize>().ok()?))
    };
    let parts: Vec<_> = moves.iter().map(split).collect();
    let has_several = |verb: &&String| {
        parts
            .iter()
            .flatten()
            .filter(|(own, _)| own == *verb)
            .count()
            > 1
    };
    let verb = parts
        .iter()
        .flatten()
        .map(|(verb, _)| verb)
        .find(has_several);
    let own = parts
        .iter()
        .map(|part| part.as_ref().filter(|(own, _)| Some(own) == verb));
    let own: Vec<Option<usize>> = own.map(|part| part.map(|&(_, number)| number)).collect();
    let mut left = (1..).filter(|&number| !own.contains(&Some(number)));
    own.iter()
        .filter_map(|own| own.or_else(|| left.next()))
        .collect()
}

pub(super) fn numbered(moves: &[String]) -> String {
    let entry = |(words, number): (&String, usize)| format!("{number}: {words}");
    let entries: Vec<String> = moves.iter().zip(numbers_of(moves)).map(entry).collect();
    format!("Moves. {}", entries.join("; "))
}

/// The places of the moves that `line` could mean. Of those that read alike, only the first counts.
pub(super) fn fitting_moves(line: &str, moves: &[String]) -> Vec<usize> {
    let is_typed = |&number: &usize| line.parse() == Ok(number);
    if let Some(place) = numbers_of(moves).iter().position(is_typed) {
        return vec![place];
    }
    let typed = telling_words(line);
    if let Some(whole) = moves.iter().position(|own| telling_words(own) == typed) {
        return vec![whole];
    }
    let fits = |&place: &usize| {
        let mut unused = telling_words(&moves[place]);
        let is_first_twin = !moves[..place].contains(&moves[place]);
        is_first_twin
            && typed.iter().all(|word| {
                let found = unused.iter().position(|own| own == word);
                found.map(|at| unused.remove(at)).is_some()
            })
            && !is_crossed(line, &moves[place])
    };
    let places = (0..moves.len()).filter(|_| !typed.is_empty());
    places.filter(fits).collect()
}

fn telling_words(text: &str) -> Vec<String> {
    words_without(text, &FILLERS)
}

fn words_without(text: &str, unwanted: &[&str]) -> Vec<String> {
    let words = text.split([' ', '-', '_', ',']).map(str::to_lowercase);
    words
        .filter(|word| !unwanted.contains(&word.as_str()))
        .collect()
}

/// Whether `line` has the words of a move, but gives them to the wrong things. Words may be typed in any
/// order, so "the 2 of spades to column 4" would pass for "the 4 of spades to column 2".
fn is_crossed(line: &str, spoken: &str) -> bool {
    let (cards, places) = (cards_in(spoken), places_in(spoken));
    let is_other_card = |typed: &Card| {
        let is_like = |own: &Card| own.rank == typed.rank || own.suit == typed.suit;
        cards.iter().any(is_like) && !cards.contains(typed)
    };
    // "To" and its like stay, since they part a suit from a pile's number.
    let mut words = words_without(line, &["", "of", "the"]);
    for place in &places {
        if let Some(at) = words.windows(2).position(|pair| pair == place) {
            words.drain(at..at + 2);
        }
    }
    let is_other_place =
        |pair: &[String]| is_number(&pair[1]) && places.iter().any(|[kind, _]| *kind == pair[0]);
    // In "3 hearts" the number is a rank.
    let has_other_rank = |at: usize| {
        let beside = &words[at.saturating_sub(1)..words.len().min(at + 2)];
        let mut suited = cards
            .iter()
            .filter(|card| card.suit == words[at])
            .peekable();
        suited.peek().is_some()
            && beside.iter().any(|word| is_number(word))
            && !suited.any(|card| beside.contains(&card.rank))
    };
    // Of the numbers that are left, only their order says what they are.
    let mut own_words = telling_words(spoken).into_iter();
    let mut numbers = words.iter().filter(|word| is_number(word));
    cards_in(line).iter().any(is_other_card)
        || words.windows(2).any(is_other_place)
        || (0..words.len()).any(has_other_rank)
        || !numbers.all(|number| own_words.any(|own| own == *number))
}

fn is_number(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

#[derive(PartialEq)]
struct Card {
    rank: String,
    suit: String,
}

/// The cards that are named in full, as "4 of spades" or `spades-4`.
fn cards_in(text: &str) -> Vec<Card> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split([' ', ',']).collect();
    let spoken = words.windows(3).filter(|three| three[1] == "of");
    let spoken = spoken.map(|three| (three[2], three[0]));
    let hyphened = words.iter().filter_map(|word| word.split_once(['-', '_']));
    let card = |(suit, rank): (&str, &str)| Card {
        rank: rank.into(),
        suit: suit.into(),
    };
    spoken.chain(hyphened).map(card).collect()
}

/// Each word that has a number of its own, as "column 4" has. In "play 4 of spades" the number is the card's.
fn places_in(spoken: &str) -> Vec<[String; 2]> {
    let spoken = spoken.to_lowercase();
    let words: Vec<&str> = spoken.split([' ', ',']).chain([""]).collect();
    let is_place =
        |three: &&[&str]| !FILLERS.contains(&three[0]) && is_number(three[1]) && three[2] != "of";
    let places = words.windows(3).filter(is_place);
    places
        .map(|three| [three[0].into(), three[1].into()])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::fitting_moves;

    #[test]
    fn words_fit_in_any_order_unless_they_then_name_another_card_or_place() {
        for (spoken, fitting, crossed) in [
            (
                "move the 2 of hearts to cell 3",
                "2 hearts; hearts 2; hearts-2 cell 3; to cell 3 the 2 of hearts; hearts cell 3; 2 hearts 3; move 2 3; hearts to 3",
                "3 hearts; move hearts 3; hearts-3; 3 of hearts to cell 2; 3 hearts 2; cell 2; 3 2",
            ),
            (
                "play the 8 of hearts, choosing diamonds",
                "8 of hearts; hearts-8 diamonds; 8 diamonds",
                "play the 8 of diamonds; diamonds-8; diamonds_8",
            ),
            (
                "put the jack of spades on the queen of hearts",
                "queen of hearts jack of spades; jack queen",
                "queen of spades; hearts-jack",
            ),
            (
                "attack goblin 2 for 5",
                "goblin 2; for 5 goblin 2; attack 2 5",
                "goblin 5; attack 5 2",
            ),
        ] {
            let fits = |line: &str| !fitting_moves(line, &[spoken.into()]).is_empty();
            fitting
                .split("; ")
                .for_each(|line| assert!(fits(line), "{line}"));
            crossed
                .split("; ")
                .for_each(|line| assert!(!fits(line), "{line}"));
        }
    }
}

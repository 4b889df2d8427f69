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
            && !is_crossed(line, &moves[place])
            && typed.iter().all(|word| {
                let found = unused.iter().position(|own| own == word);
                found.map(|at| unused.remove(at)).is_some()
            })
    };
    let places = (0..moves.len()).filter(|_| !typed.is_empty());
    places.filter(fits).collect()
}

fn telling_words(text: &str) -> Vec<String> {
    let words = text.split([' ', '-', '_', ',']).map(str::to_lowercase);
    words
        .filter(|word| !FILLERS.contains(&word.as_str()))
        .collect()
}

/// Whether `line` has the words of a move, but gives them to the wrong things. Words may be typed in any
/// order, so "the 2 of spades to column 4" would pass for "the 4 of spades to column 2".
fn is_crossed(line: &str, spoken: &str) -> bool {
    let (typed, own) = (ties(line), ties(spoken));
    let contradicts =
        |tie: &Tie| own.iter().any(|one| one.thing == tie.thing) && !own.contains(tie);
    let mut own_numbers = numbers_in(spoken);
    let keeps_order = numbers_in(line).all(|number| own_numbers.any(|own| own == number));
    typed.iter().any(contradicts) || !keeps_order
}

fn numbers_in(text: &str) -> impl Iterator<Item = u32> {
    let words = telling_words(text).into_iter();
    words.filter_map(|word| word.parse().ok())
}

/// A word that says which one of a kind is meant: the 4 in "4 of spades", `spades-4` or "column 4".
#[derive(PartialEq)]
struct Tie {
    thing: String,
    which: String,
}

fn ties(text: &str) -> Vec<Tie> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split([' ', ',']).collect();
    let tie_at = |at: usize| {
        let (thing, which) = match words[at..] {
            [rank, "of", suit, ..] => (format!("of {suit}"), rank),
            [word, ..] if let Some((suit, rank)) = word.split_once('-') => {
                (format!("of {suit}"), rank)
            }
            [_, _, "of", ..] => return None,
            [word, number, ..] if number.parse::<u32>().is_ok() && !FILLERS.contains(&word) => {
                (word.into(), number)
            }
            _ => return None,
        };
        Some(Tie {
            thing,
            which: which.into(),
        })
    };
    (0..words.len()).filter_map(tie_at).collect()
}

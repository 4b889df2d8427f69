//! Deck lists that were exported as CSV.

use super::heading::is_side_word;
use crate::deck::normalize;

/// The headings of the count, best first. Failing those, it is one that has any of the first four in it.
const COUNTS: [&str; 10] = [
    "count", "qty", "quantity", "copies", "amount", "totalqty", "regqty", "main", "maindeck", "x",
];
const NAMES: [&str; 4] = ["name", "cardname", "card", "title"];
/// Columns that say where a card is, and columns that may say so among other things.
const BOARDS: [&str; 3] = ["board", "section", "zone"];
const TAGS: [&str; 4] = ["category", "categories", "deck", "location"];
const MAIN_BOARDS: [&str; 7] = [
    "",
    "main",
    "mainboard",
    "main deck",
    "maindeck",
    "deck",
    "commander",
];

/// What a line of headings has said about the lines under it.
pub(super) struct Columns {
    separator: u8,
    headings: Vec<String>,
    name: usize,
    count: Option<usize>,
}

/// One of those lines.
pub(super) struct Row {
    pub name: String,
    /// `None` if its count is no number.
    pub copies: Option<u32>,
    /// Its other cells, which may tell namesakes apart.
    pub rest: String,
    pub is_aside: bool,
    /// A board that it is on, if that is known neither as the main deck nor as a side one.
    pub strange_board: Option<String>,
}

fn cells(record: &str, separator: u8) -> Vec<String> {
    let mut format = csv::ReaderBuilder::new();
    format
        .delimiter(separator)
        .has_headers(false)
        .buffer_capacity(256);
    let first = format.from_reader(record.as_bytes()).into_records().next();
    let cell = |text: &str| text.trim().to_owned();
    first
        .and_then(Result::ok)
        .map_or(Vec::new(), |record| record.iter().map(cell).collect())
}

impl Columns {
    /// The columns that `line` heads, if it has several and the name is one.
    pub fn of(line: &str) -> Option<Self> {
        let separators = [b',', b';', b'\t', b'|'].into_iter();
        separators
            .filter(|separator| line.as_bytes().contains(separator))
            .find_map(|separator| {
                let plain =
                    |cell: &String| normalize(cell).replace(|c: char| !c.is_alphanumeric(), "");
                let headings: Vec<String> = cells(line, separator).iter().map(plain).collect();
                let find = |words: &[&str]| {
                    words
                        .iter()
                        .find_map(|word| headings.iter().position(|own| own == word))
                };
                let is_count = |heading: &String| {
                    COUNTS[..4]
                        .iter()
                        .any(|word| heading.starts_with(word) || heading.ends_with(word))
                };
                let (name, count) = (
                    find(&NAMES)?,
                    find(&COUNTS).or(headings.iter().position(is_count)),
                );
                let filled = headings
                    .iter()
                    .filter(|heading| !heading.is_empty())
                    .count();
                (filled > 1).then_some(Self {
                    separator,
                    headings,
                    name,
                    count,
                })
            })
    }

    pub fn has_counts(&self) -> bool {
        self.count.is_some()
    }

    /// The row in `record`, if that fits under the headings and has a name.
    pub fn row(&self, record: &str) -> Option<Row> {
        let cells = cells(record, self.separator);
        if cells.len() < 2
            || cells
                .iter()
                .skip(self.headings.len())
                .any(|cell| !cell.is_empty())
        {
            return None;
        }
        let copies = |column: usize| {
            let count = cells.get(column)?.trim_matches(['x', 'X', '×']);
            let number = count.parse::<f64>().ok()?;
            (number >= 0.0 && number.fract() == 0.0).then_some(number as u32)
        };
        let is_other =
            |&(column, _): &(usize, &String)| column != self.name && Some(column) != self.count;
        let others: Vec<&str> = cells
            .iter()
            .enumerate()
            .filter(is_other)
            .map(|(_, cell)| cell.as_str())
            .collect();
        let headed = || self.headings.iter().zip(&cells);
        // Beside a column that counts the main deck, one for the sideboard is a count too.
        let counts_main = self
            .count
            .is_some_and(|column| self.headings[column].starts_with("main"));
        let is_aside = !counts_main && headed().any(|(heading, cell)| sets_aside(heading, cell));
        let is_strange = |(heading, cell): &(&String, &String)| {
            !is_aside
                && BOARDS.contains(&heading.as_str())
                && !MAIN_BOARDS.contains(&normalize(cell).as_str())
        };
        Some(Row {
            name: cells
                .get(self.name)
                .filter(|name| !name.is_empty())?
                .clone(),
            copies: self.count.map_or(Some(1), copies),
            rest: others.join(" "),
            is_aside,
            strange_board: headed().find(is_strange).map(|(_, cell)| cell.clone()),
        })
    }
}

fn sets_aside(heading: &str, cell: &str) -> bool {
    let cell = normalize(cell);
    let is_flag = ["side", "sb"].contains(&heading)
        || heading.contains("sideboard")
        || heading.contains("maybeboard");
    if is_flag {
        return ["true", "yes", "y", "x", "1"].contains(&cell.as_str());
    }
    let names_boards = BOARDS.contains(&heading) || TAGS.contains(&heading);
    names_boards && cell.split(',').any(|word| is_side_word(word.trim()))
}

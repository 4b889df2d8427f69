//! Deck lists that were exported as CSV.

use super::heading::is_side_word;
use crate::deck::normalize;

const COUNTS: [&str; 9] = [
    "count",
    "qty",
    "quantity",
    "copies",
    "amount",
    "quantityx",
    "regqty",
    "totalqty",
    "x",
];
const NAMES: [&str; 4] = ["name", "cardname", "card", "title"];
const BOARDS: [&str; 7] = [
    "board",
    "section",
    "zone",
    "category",
    "categories",
    "deck",
    "location",
];
const SIDE_FLAGS: [&str; 4] = ["sideboard", "maybeboard", "side", "sb"];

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
                let (name, count) = (find(&NAMES)?, find(&COUNTS));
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
            count.strip_suffix(".0").unwrap_or(count).parse().ok()
        };
        let is_other =
            |&(column, _): &(usize, &String)| column != self.name && Some(column) != self.count;
        let others: Vec<&str> = cells
            .iter()
            .enumerate()
            .filter(is_other)
            .map(|(_, cell)| cell.as_str())
            .collect();
        Some(Row {
            name: cells
                .get(self.name)
                .filter(|name| !name.is_empty())?
                .clone(),
            copies: self.count.map_or(Some(1), copies),
            rest: others.join(" "),
            is_aside: self
                .headings
                .iter()
                .zip(&cells)
                .any(|(heading, cell)| sets_aside(heading, cell)),
        })
    }
}

fn sets_aside(heading: &str, cell: &str) -> bool {
    let cell = normalize(cell);
    let is_flag =
        SIDE_FLAGS.contains(&heading) && ["true", "yes", "y", "x", "1"].contains(&cell.as_str());
    is_flag || (BOARDS.contains(&heading) && cell.split(',').any(|word| is_side_word(word.trim())))
}

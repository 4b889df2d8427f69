//! What is amiss in a card set, and where.

use crate::{load::excerpt, printable};
use std::{collections::HashMap, fmt, rc::Rc};

/// So many problems of one kind are given in full.
const SHOWN_OF_A_KIND: usize = 5;
/// So many runs of rows are listed for the rest.
const MOST_RUNS: usize = 30;

/// Something amiss in a card set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, if the set came from one.
    pub file: Option<String>,
    /// The sheet, if the file is a workbook that has several.
    pub sheet: Option<String>,
    /// The row as a spreadsheet numbers it, or in TOML and JSON the line.
    pub row: usize,
    /// What is wrong.
    pub message: String,
    /// How much it matters.
    pub severity: Severity,
}

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The set can be used.
    Warning,
    /// It cannot, until this is put right.
    Error,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self
            .file
            .as_ref()
            .map_or(String::new(), |file| format!("{file}: "));
        let sheet = self.sheet.as_ref().map_or(String::new(), |sheet| {
            format!("sheet `{}`, ", excerpt(sheet))
        });
        let (unit, row) = (self.unit(), self.row);
        f.write_str(&printable(&format!(
            "{file}{sheet}{unit} {row}: {}",
            self.message
        )))
    }
}

impl Problem {
    fn unit(&self) -> &'static str {
        let file = self.file.as_deref().unwrap_or("").to_lowercase();
        if file.ends_with(".toml") || file.ends_with(".json") {
            "line"
        } else {
            "row"
        }
    }

    /// Its words without the names and numbers, which like problems share.
    fn kind(&self) -> String {
        let unquoted = self.message.split('`').step_by(2).flat_map(str::chars);
        unquoted.filter(|c| !c.is_ascii_digit()).collect()
    }
}

/// The table that rows are in.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Place {
    pub file: Option<Rc<str>>,
    pub sheet: Option<Rc<str>>,
}

impl Place {
    pub fn problem(&self, row: usize, message: String, severity: Severity) -> Problem {
        Problem {
            file: self.file.as_deref().map(String::from),
            sheet: self.sheet.as_deref().map(String::from),
            row,
            message,
            severity,
        }
    }

    /// A row of this table, as it is spoken of in `other`.
    pub fn row_from(&self, row: usize, other: &Self) -> String {
        let table = match (&self.file, &self.sheet) {
            _ if self == other => None,
            (file, _) if *file != other.file => file.as_ref(),
            (_, sheet) => sheet.as_ref(),
        };
        table.map_or(format!("row {row}"), |table| {
            format!("row {row} of `{table}`")
        })
    }
}

/// The problems in order. Where a table has many like problems, one stands for all but the first few.
pub(super) fn summed_up(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort_by(|a, b| (&a.file, &a.sheet, a.row).cmp(&(&b.file, &b.sheet, b.row)));
    let (mut kept, mut kinds) = (Vec::new(), HashMap::<_, (usize, Vec<usize>)>::new());
    for problem in problems {
        let kind = (
            problem.file.clone(),
            problem.sheet.clone(),
            problem.severity,
            problem.kind(),
        );
        let (last_shown, rows) = kinds.entry(kind).or_default();
        rows.push(problem.row);
        if rows.len() > SHOWN_OF_A_KIND {
            continue;
        }
        *last_shown = kept.len();
        kept.push(problem);
    }
    for (last_shown, rows) in kinds.into_values() {
        if let Some(rest) = rows.get(SHOWN_OF_A_KIND..).filter(|rest| !rest.is_empty()) {
            let problem = &mut kept[last_shown];
            problem.message += &format!(
                " (and {} more like this, by {}: {})",
                rest.len(),
                problem.unit(),
                runs(rest)
            );
        }
    }
    kept
}

/// `3-7, 9, 12-13`.
fn runs(rows: &[usize]) -> String {
    let run = |run: &[usize]| match (run[0], run[run.len() - 1]) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let mut runs = rows.chunk_by(|a, b| b - a <= 1).map(run);
    let listed = Vec::from_iter(runs.by_ref().take(MOST_RUNS)).join(", ");
    listed + runs.next().map_or("", |_| " and on")
}

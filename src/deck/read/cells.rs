//! Cells that do not hold what the designer meant.

use super::{build::Cell, columns::Field};
use crate::load::excerpt;

/// What a workbook's cell is read as, if it is a formula and its result was not saved.
pub(super) const UNSAVED_FORMULA: &str = "#UNSAVED!";

const ERRORS: &str = "#REF! #DIV/0! #VALUE! #NAME? #NUM! #NULL! #N/A #SPILL! #CALC! #ERROR! #FIELD! #BLOCKED! #UNKNOWN! \
    #CONNECT! #BUSY! #DATA! #BEZUG! #WERT! #ZAHL! #NV #VALEUR! #NOM? #NOMBRE! #VALORE! #RIF! #VALOR! #N/D #¡REF! #¡DIV/0! \
    #¡VALOR! #¿NOMBRE?";
const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

impl Cell<'_> {
    /// Why the cell has no value, if a formula has failed to give it one.
    pub fn failure(&self) -> Option<String> {
        if !self.value.starts_with(['#', '=', 'E']) {
            return None;
        }
        let (heading, value) = (excerpt(self.heading), self.value);
        if value == UNSAVED_FORMULA || (self.is_number() && is_formula(value)) {
            return Some(format!(
                "the formula under `{heading}` has no saved result; recalculate the file in a spreadsheet program, and save it"
            ));
        }
        is_error(value).then(|| {
            format!("`{value}` under `{heading}` is a formula's error; mend the formula, or empty the cell")
        })
    }

    /// What to say of a picture that is placed in the cell itself, which Excel saves as an error.
    pub fn placed_picture(&self) -> Option<String> {
        (self.field == Some(Field::Picture) && self.value == "#VALUE!").then(|| {
            format!("the cell under `{}` holds a picture or a formula's error; save the picture as a file, and give that file's name", excerpt(self.heading))
        })
    }

    /// A spreadsheet makes a date of `1/2` or `3-4`, and a time of `1:2`, as it is typed.
    pub fn misplaced_date(&self) -> Option<String> {
        let is_misplaced = self.is_number() || self.field == Some(Field::Id);
        let is_made_up = is_date(self.value) || (self.is_number() && is_time(self.value));
        (is_misplaced && is_made_up).then(|| date_advice(self.heading, self.value))
    }

    fn is_number(&self) -> bool {
        use Field::{Attack, Cost, Defence, Owned};
        matches!(self.field, Some(Cost | Attack | Defence | Owned))
    }
}

pub(super) fn date_advice(heading: &str, date: &str) -> String {
    let (heading, date) = (excerpt(heading), excerpt(date));
    format!(
        "`{date}` under `{heading}` is a date or a time; set the column's format to text, and type it again"
    )
}

fn is_error(text: &str) -> bool {
    let is_numbered = text
        .strip_prefix("Err:")
        .is_some_and(|code| code.parse::<u16>().is_ok());
    is_numbered || (text.starts_with('#') && ERRORS.split(' ').any(|error| error == text))
}

/// `=3` and `="007"` are ways to write a number, and `=X` may be a game's own.
fn is_formula(text: &str) -> bool {
    text.strip_prefix('=').is_some_and(|rest| {
        let has_number = rest.contains(|c: char| c.is_ascii_digit());
        has_number && super::numbers::whole_number(rest).is_none()
    })
}

/// `2026-01-02`, `1/2/2026`, `02.01.2026` or `2-Jan`, perhaps with a time.
pub(super) fn is_date(text: &str) -> bool {
    let day = text.split([' ', 'T']).next().unwrap_or(text);
    let is_digits = |part: &str, most: usize| {
        (1..=most).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit())
    };
    let is_year = |part: &str| part.len() == 4 && is_digits(part, 4);
    let is_month = |part: &str| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(part));
    let mut parts = day.split(['-', '/', '.']);
    match [(); 4].map(|()| parts.next()) {
        [Some(a), Some(b), Some(c), None] if is_digits(b, 2) => {
            (is_year(a) && is_digits(c, 2)) || (is_digits(a, 2) && is_year(c))
        }
        [Some(a), Some(b), _, None] => {
            (is_digits(a, 2) && is_month(b)) || (is_month(a) && is_digits(b, 4))
        }
        _ => false,
    }
}

/// `1:02`, `26:00` or `1:02:00`.
fn is_time(text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    text.split_once(':').is_some_and(|(hours, rest)| {
        is_number(hours)
            && rest
                .split(':')
                .all(|part| part.len() == 2 && is_number(part))
    })
}

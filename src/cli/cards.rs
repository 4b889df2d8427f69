//! `felt320 cards`: checking a card set, and rendering it.

use super::{
    Context, Outcome,
    art::Pictures,
    note,
    outputs::refuse_to_replace,
    print, progress,
    sets::{Columns, parse_size},
    strips::Strips,
};
use crate::{
    deck::{FaceStyle, Faces, Problem, SetReader, Severity},
    prelude::*,
};
use serde_json::json;
use std::path::{Path, PathBuf};

const SHEET_PIXELS: usize = 120_000_000;
/// The room round each card on a sheet.
const GAP: i32 = 2;
/// Each face is drawn once, so few are worth keeping.
const CACHE_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  felt320 cards check my-cards.csv\n  felt320 cards sheet frontier --out frontier.png"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    columns: Columns,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List every problem in a set, with its row
    Check {
        /// A built-in set's name, or a CSV, TSV, xlsx, ods, JSON or TOML file
        set: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Render every card of a set on one sheet
    Sheet {
        /// A built-in set's name, or a CSV, TSV, xlsx, ods, JSON or TOML file
        set: PathBuf,
        /// The PNG to write
        #[arg(long, value_name = "FILE.png")]
        out: PathBuf,
        /// The size of each card; under 90 high it has no rules text [default: 94x132, or smaller for a huge set]
        #[arg(long, value_name = "WxH", value_parser = parse_size)]
        size: Option<Size>,
        #[command(flatten)]
        pictures: Pictures,
    },
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        match &self.command {
            Command::Check { set, json } => self.check(set, *json),
            Command::Sheet {
                set,
                out,
                size,
                pictures,
            } => {
                let inputs = [Some(&**set), pictures.art.path(), context.palette()];
                refuse_to_replace(&inputs, out)?;
                let faces = pictures.faces(&self.columns.load(set)?)?;
                write_sheet(&faces.with_budget(CACHE_BYTES), *size, out, context)
            }
        }
    }

    fn check(&self, path: &Path, json: bool) -> Outcome {
        let reader = SetReader::new().opening_pictures();
        let (set, problems, columns) = self.columns.report(path, reader)?.map_or_else(
            |set| (set, Vec::new(), Vec::new()),
            |report| (report.set, report.problems, report.columns),
        );
        let (errors, warnings): (Vec<Problem>, Vec<Problem>) = problems
            .iter()
            .cloned()
            .partition(|problem| problem.severity == Severity::Error);
        Faces::new(&set)?;
        if json {
            let words =
                |problems: &[Problem]| problems.iter().map(Problem::to_string).collect::<Vec<_>>();
            print(
                json!({"cards": set.cards().len(), "warnings": words(&warnings), "errors": words(&errors)}),
            )?;
        } else {
            if !columns.is_empty() {
                let each: Vec<_> = columns
                    .iter()
                    .map(|(field, heading)| format!("{field}={heading}"))
                    .collect();
                print(crate::printable(&format!("columns: {}", each.join(", "))))?;
            }
            problems.iter().try_for_each(|problem| {
                print(format!(
                    "{}: {problem}",
                    if problem.severity == Severity::Error {
                        "error"
                    } else {
                        "warning"
                    }
                ))
            })?;
            print(format!(
                "cards: {}, warnings: {}, errors: {}",
                set.cards().len(),
                warnings.len(),
                errors.len()
            ))?;
        }
        errors.first().map_or(Ok(()), |first| {
            Err(format!("the set cannot be used: {first}").into())
        })
    }
}

fn write_sheet(faces: &Faces, size: Option<Size>, out: &Path, context: &Context) -> Outcome {
    let cards = faces.set().cards();
    let count = cards.len() as i32;
    let columns = (count.isqrt() * 6 / 5).max(count.min(10));
    let rows = (count + columns - 1) / columns;
    let sheet = |card: Size| Size::new(columns * (card.w + GAP) + GAP, rows * (card.h + GAP) + GAP);
    let fits = |&card: &Size| {
        let sheet = sheet(card);
        sheet.area() <= SHEET_PIXELS && sheet.w.max(sheet.h) <= Canvas::MAX_SIDE
    };
    let usual = faces.native_size().unwrap_or(Size::new(94, 132));
    let sizes = size.map_or(vec![usual, Size::CARD, Size::new(21, 21)], |size| {
        vec![size]
    });
    let card = sizes
        .into_iter()
        .find(fits)
        .ok_or("the sheet would be past 120 million pixels; lower --size")?;
    let style = if card.h < 90 {
        FaceStyle::TILE
    } else {
        FaceStyle::FULL
    };
    let (bar, mut filter) = (progress(cards.len() as u64, "cards")?, context.filter()?);
    let strips = Strips {
        size: sheet(card),
        height: card.h + GAP,
        scale: 1,
        filter: filter.as_mut(),
    };
    strips.save(out, |row, canvas| {
        canvas.clear(Color::DUSK);
        let in_row = cards.chunks(columns as usize).nth(row).unwrap_or_default();
        for (def, column) in in_row.iter().zip(0..) {
            let at = (
                GAP + column * (card.w + GAP),
                GAP + row as i32 * (card.h + GAP),
            );
            canvas.draw(&faces.face(def, card, style), at);
            bar.inc(1);
        }
        Ok(())
    })?;
    drop(bar);
    note(format!("wrote {count} cards to {}", out.display()));
    Ok(())
}

//! `felt320 cards`: checking a card set, and rendering it.

use super::{
    Context, Outcome, note,
    outputs::refuse_to_replace,
    print,
    sets::{Columns, Pictures, parse_size},
};
use felt320::{
    deck::{FaceStyle, Problem, Severity},
    prelude::*,
};
use serde_json::json;
use std::path::{Path, PathBuf};

const SHEET_PIXELS: usize = 120_000_000;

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
        /// A built-in set's name, or a CSV, TSV or TOML file
        set: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Render every card of a set on one sheet
    Sheet {
        /// A built-in set's name, or a CSV, TSV or TOML file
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
                let inputs = [Some(&**set), pictures.art.as_deref(), context.palette()];
                refuse_to_replace(&inputs, out)?;
                let set = self.columns.load(set)?;
                let (faces, count) = (pictures.faces(&set)?, set.cards().len() as i32);
                let grid = |card: Size| {
                    let columns = (count.isqrt() * 6 / 5).max(count.min(10));
                    (
                        card,
                        columns,
                        Size::new(
                            columns * (card.w + 2) + 2,
                            (count + columns - 1) / columns * (card.h + 2) + 2,
                        ),
                    )
                };
                let sizes = size.map_or(
                    vec![
                        faces.native_size().unwrap_or(Size::new(94, 132)),
                        Size::CARD,
                        Size::new(21, 21),
                    ],
                    |size| vec![size],
                );
                let fits = |&(.., sheet): &(Size, i32, Size)| {
                    sheet.area() <= SHEET_PIXELS && sheet.w.max(sheet.h) <= Canvas::MAX_SIDE
                };
                let (card, columns, sheet) = sizes
                    .into_iter()
                    .map(grid)
                    .find(fits)
                    .ok_or("the sheet would be past 120 million pixels; lower --size")?;
                let mut canvas = Canvas::new(sheet);
                canvas.clear(Color::DUSK);
                for (def, i) in set.cards().iter().zip(0..) {
                    let face = faces.face(
                        def,
                        card,
                        if card.h < 90 {
                            FaceStyle::TILE
                        } else {
                            FaceStyle::FULL
                        },
                    );
                    canvas.draw(
                        &face,
                        (
                            2 + i % columns * (card.w + 2),
                            2 + i / columns * (card.h + 2),
                        ),
                    );
                }
                context
                    .filter()?
                    .iter_mut()
                    .for_each(|filter| filter.apply(&mut canvas));
                canvas.to_sprite().save(out)?;
                note(format!("wrote {count} cards to {}", out.display()));
                Ok(())
            }
        }
    }

    fn check(&self, path: &Path, json: bool) -> Outcome {
        let (set, problems, columns) = self.columns.report(path)?.map_or_else(
            |set| (set, Vec::new(), Vec::new()),
            |report| (report.set, report.problems, report.columns),
        );
        let (errors, warnings): (Vec<Problem>, Vec<Problem>) = problems
            .iter()
            .cloned()
            .partition(|problem| problem.severity == Severity::Error);
        felt320::deck::Faces::new(&set)?;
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
                print(felt320::printable(&format!("columns: {}", each.join(", "))))?;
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

//! `felt320 spreads`: screenshots of the spread.

use super::{
    Context, Outcome, art::Pictures, measure::Measure, note, outputs::refuse_to_replace, print,
    progress, strips::Strips,
};
use crate::{
    gfx::{ArtUse, PaletteFilter},
    layout::{Overflow, Spread, SpreadParams},
    prelude::*,
    text::Align,
};
use serde_json::json;
use std::{ops::RangeInclusive, path::PathBuf};

const SHEET: &str = "sheet.png";
/// The room for each picture and its caption on the sheet, and the sheet's margin.
const CELL: Size = Size::new(324, 216);
const MARGIN: i32 = 4;
const MOST_CARDS: usize = 1000;
/// The sheet gives up `--scale` rather than grow past this many pixels.
const SHEET_PIXELS: usize = 90_000_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum OverflowName {
    Scroll,
    Squeeze,
    Rows,
    Stack,
}

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:\n  felt320 spreads --scale 3\n  felt320 spreads --cards 7 --max-gap 30 --json\n  felt320 spreads --measure"
)]
pub struct Args {
    /// A size of hand, or an inclusive range of them, from 0 to 1000
    #[arg(long, default_value = "1..20", value_name = "N|A..B", value_parser = parse_range)]
    cards: RangeInclusive<usize>,
    /// The folder to write to
    #[arg(long, default_value = "spreads", value_name = "DIR")]
    out: PathBuf,
    /// Enlarge each pixel this many times
    #[arg(long, default_value_t = 1, value_name = "K", value_parser = clap::value_parser!(i32).range(1..=16))]
    scale: i32,
    #[command(flatten)]
    pictures: Pictures,
    /// Print each hand's numbers as JSON
    #[arg(long)]
    json: bool,
    /// Write nothing, but find the narrowest strip that shows every corner index, and how many cards then fit
    #[arg(long)]
    measure: bool,
    /// The widest that a hand may be
    #[arg(long, value_name = "MW", default_value_t = SpreadParams::default().max_width)]
    max_width: i32,
    /// The smallest step from one card's left edge to the next
    #[arg(long, value_name = "SG", default_value_t = SpreadParams::default().min_gap)]
    min_gap: i32,
    /// The largest step
    #[arg(long, value_name = "LG", default_value_t = SpreadParams::default().max_gap)]
    max_gap: i32,
    /// The width of a card, to which the art is scaled [default: the art's, which is 47]
    #[arg(long, value_name = "CW")]
    card_width: Option<i32>,
    /// The cards' top edge
    #[arg(long, value_name = "Y", default_value_t = SpreadParams::default().y)]
    y: i32,
    /// What a hand does past its capacity
    #[arg(long, default_value = "scroll")]
    overflow: OverflowName,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (from, to) = text
        .split_once("..=")
        .or(text.split_once(".."))
        .unwrap_or((text, text));
    match (from.trim().parse(), to.trim().parse()) {
        (Ok(_), Ok(to)) if to > MOST_CARDS => {
            Err(format!("a hand holds at most {MOST_CARDS} cards"))
        }
        (Ok(from), Ok(to)) if from <= to => Ok(from..=to),
        (Ok(_), Ok(_)) => Err("the range runs backwards".into()),
        _ => Err("expected a number such as 7, or a range such as 1..20".into()),
    }
}

/// The nth card of a hand, and its face's name.
#[derive(Clone)]
struct Held(usize, String);

impl Card for Held {
    fn key(&self) -> u64 {
        self.0 as u64
    }

    fn name(&self) -> &str {
        &self.1
    }
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let art = self.pictures.art.atlas(ArtUse::Faces)?;
        let art = faces(art.as_ref().unwrap_or(art::last_card()));
        let native = art.card_size();
        let Self {
            max_width,
            min_gap,
            max_gap,
            y,
            ..
        } = self;
        let is_too_wide = native.w > max_width && self.pictures.art.path().is_some();
        let usual = if is_too_wide {
            Size::CARD
        } else {
            art.table_size()
        };
        let card_width = self.card_width.unwrap_or(usual.w);
        if self.card_width.is_none() && card_width != native.w {
            note(format!(
                "the art is {native}, so it is scaled to {card_width} wide; --card-width sets another width"
            ));
        }
        let overflow = [
            Overflow::Scroll,
            Overflow::Squeeze,
            Overflow::Rows,
            Overflow::Stack,
        ][self.overflow as usize];
        let spread = Spread::new(SpreadParams {
            max_width,
            min_gap,
            max_gap,
            card_width,
            y,
        })?
        .overflow(overflow);
        let size = Size::new(
            card_width,
            ((native.h * card_width + native.w / 2) / native.w).max(1),
        );
        if size.w.max(size.h) > 1024 {
            return Err(format!(
                "a {size} card is past the limit of 1024 pixels a side; lower --card-width"
            )
            .into());
        }
        if self.measure {
            let measure = Measure::of(&art, size).map_err(|cause| {
                format!("{cause}. Leave out --measure, and choose --min-gap from the pictures")
            })?;
            return self.report_measure(&measure, spread);
        }
        let inputs = [self.pictures.art.path(), context.palette()];
        let pictures = self.cards.clone().map(|cards| self.picture_path(cards));
        for output in pictures.chain([self.out.join(SHEET)]) {
            refuse_to_replace(&inputs, &output)?;
        }
        let filter = self.pictures.filter();
        let faces = art
            .iter()
            .map(|(name, face)| (name, face.scaled_as_card(size, filter)))
            .collect();
        self.write_all(&faces, spread, context.filter()?)
    }

    fn picture_path(&self, cards: usize) -> PathBuf {
        self.out.join(format!("spread-{cards:02}.png"))
    }

    fn write_all(
        &self,
        faces: &Atlas,
        spread: Spread,
        mut filter: Option<PaletteFilter>,
    ) -> Outcome {
        std::fs::create_dir_all(&self.out)
            .map_err(|error| format!("{}: {error}", self.out.display()))?;
        let hands: Vec<usize> = self.cards.clone().collect();
        let bar = progress(2 * hands.len() as u64, "pictures")?;
        for &cards in &hands {
            let strips = Strips {
                size: Size::SCREEN,
                height: Size::SCREEN.h,
                scale: self.scale,
                filter: filter.as_mut(),
            };
            strips.save(&self.picture_path(cards), |_, canvas| {
                draw_hand(canvas, faces, spread, cards);
                Ok(())
            })?;
            bar.inc(1);
        }
        self.write_sheet(&hands, filter.as_mut(), |canvas, cards| {
            draw_hand(canvas, faces, spread, cards);
            draw_caption(canvas, spread, cards);
            bar.inc(1);
        })?;
        drop(bar);
        let (count, out) = (hands.len(), self.out.display());
        note(format!(
            "wrote {count} spread{} and {SHEET} to {out}",
            if count == 1 { "" } else { "s" }
        ));
        if !self.json {
            return Ok(());
        }
        let numbers = |&cards: &usize| {
            let m = spread.measure(cards);
            json!({"cards": cards, "gap": m.gap, "width": m.width, "x": m.x, "y": m.y})
        };
        print(json!(hands.iter().map(numbers).collect::<Vec<_>>()))
    }

    /// Writes the sheet, on which `draw` fills each hand's cell.
    fn write_sheet(
        &self,
        hands: &[usize],
        filter: Option<&mut PaletteFilter>,
        draw: impl Fn(&mut Canvas<'_>, usize),
    ) -> Outcome {
        let columns = hands.len().isqrt().max(hands.len().min(2));
        let rows = hands.len().div_ceil(columns);
        let size = Size::new(
            columns as i32 * CELL.w + MARGIN,
            rows as i32 * CELL.h + MARGIN,
        );
        let fits = |&scale: &i32| {
            size.area() * (scale * scale) as usize <= SHEET_PIXELS
                && size.w.max(size.h) * scale <= Canvas::MAX_SIDE
        };
        let scale = (1..=self.scale).rfind(fits).unwrap_or(1);
        Strips {
            size,
            height: CELL.h,
            scale,
            filter,
        }
        .save(&self.out.join(SHEET), |row, canvas| {
            canvas.clear(Color::INK);
            for (&cards, column) in hands
                .chunks(columns)
                .nth(row)
                .unwrap_or_default()
                .iter()
                .zip(0..)
            {
                let corner = (MARGIN + column * CELL.w, MARGIN + row as i32 * CELL.h);
                draw(&mut canvas.offset(corner), cards);
            }
            Ok(())
        })
    }

    fn report_measure(&self, measure: &Measure<'_>, spread: Spread) -> Outcome {
        let &Measure {
            strip,
            rows,
            widest,
            found,
            ref missed,
        } = measure;
        let all = found + missed.len();
        let capacity = Spread::new(SpreadParams {
            min_gap: strip,
            max_gap: strip,
            ..spread.params()
        })?
        .capacity();
        if measure.is_of_few() {
            note(format!(
                "note: few faces were measured, only {found}; the rest of a deck may need a wider strip"
            ));
        }
        if !missed.is_empty() {
            let names = crate::printable(&crate::gfx::listed(missed));
            note(format!(
                "note: no index was found on these, so look at them yourself: {names}"
            ));
        }
        if self.json {
            return print(
                json!({"strip": strip, "capacity": capacity, "rows": rows, "widest": widest, "faces": found}),
            );
        }
        print(format!(
            "narrowest strip: {strip} px (the widest index is on {})",
            crate::printable(widest)
        ))?;
        print(format!(
            "cards that fit: {capacity} in {} px",
            self.max_width
        ))?;
        print(format!(
            "rows needed: {rows}; an index was found on {found} of {all} faces"
        ))
    }
}

/// A deck without its back, unless that is all it has.
fn faces(deck: &Atlas) -> Atlas {
    let faces = deck
        .iter()
        .filter(|(name, _)| *name != "back" || deck.iter().len() == 1);
    faces
        .take(MOST_CARDS)
        .map(|(name, face)| (name, face.clone()))
        .collect()
}

fn draw_caption(canvas: &mut Canvas<'_>, spread: Spread, cards: usize) {
    let m = spread.measure(cards);
    let line = Rect::new(0, Size::SCREEN.h, Size::SCREEN.w, 14).inset_xy(6, 0);
    canvas.text_in(
        &format!("N = {cards}"),
        line,
        Style::title().color(Color::GOLD),
    );
    let numbers = format!("gap {}   width {}   x {}   y {}", m.gap, m.width, m.x, m.y);
    canvas.text_in(&numbers, line, Style::body().align(Align::Right));
}

/// The bare table with a sorted hand of `cards` at rest. Each hand is the one before and one card more.
fn draw_hand(canvas: &mut Canvas<'_>, faces: &Atlas, spread: Spread, cards: usize) {
    let mut deck: Vec<(usize, &str)> = faces.iter().map(|(name, _)| name).enumerate().collect();
    Rng::new(3).shuffle(&mut deck);
    let mut hand: Vec<_> = deck.into_iter().cycle().take(cards).collect();
    hand.sort_unstable();
    let mut table = Table::<Held>::new(faces.clone());
    let zone = table.add(Zone::new(spread));
    table.show(
        zone,
        hand.into_iter()
            .enumerate()
            .map(|(i, (_, name))| Held(i, name.into())),
    );
    let mut screen = Canvas::default();
    screen.draw(art::felt(), Point::ZERO);
    table.draw(&mut screen);
    canvas.draw(&screen.to_sprite(), Point::ZERO);
}

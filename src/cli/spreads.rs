//! `felt320 spreads`: screenshots of the spread.

use super::{
    Context, Outcome, measure::corner_index, note, outputs::refuse_to_replace, print,
    sets::Pictures,
};
use felt320::{
    gfx::{Filter, PaletteFilter},
    layout::{Overflow, Spread, SpreadParams},
    prelude::*,
    text::Align,
};
use serde_json::json;
use std::{ops::RangeInclusive, path::PathBuf};

const SHEET: &str = "sheet.png";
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
        let art = self
            .pictures
            .atlas()?
            .unwrap_or_else(|| art::last_card().clone());
        let native = art.card_size();
        let Self {
            max_width,
            min_gap,
            max_gap,
            y,
            ..
        } = self;
        // Art that was made for print is brought down to the table's scale.
        let card_width = self.card_width.unwrap_or(
            if native.w > max_width.min(160) && self.pictures.art.is_some() {
                Size::CARD.w
            } else {
                native.w
            },
        );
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
        let faces = faces(&art, size, self.pictures.filter());
        if self.measure {
            self.report_measure(&faces, spread)
        } else {
            let inputs = [self.pictures.art.as_deref(), context.palette()];
            let pictures = self.cards.clone().map(|cards| self.picture_path(cards));
            for output in pictures.chain([self.out.join(SHEET)]) {
                refuse_to_replace(&inputs, &output)?;
            }
            self.write_all(&faces, spread, context.filter()?)
        }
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
        let count = self.cards.clone().count() as i32;
        let columns = (count.isqrt()).max(count.min(2));
        let cell = Size::new(324, 216);
        let mut sheet = Canvas::new((
            columns * cell.w + 4,
            (count + columns - 1) / columns * cell.h + 4,
        ));
        sheet.clear(Color::INK);
        let mut numbers = Vec::new();
        for (cards, i) in self.cards.clone().zip(0..) {
            let mut picture = screenshot(faces, spread, cards);
            filter
                .iter_mut()
                .for_each(|filter| filter.apply(&mut picture));
            let picture = picture.to_sprite();
            picture
                .enlarged(self.scale)
                .save(self.picture_path(cards))?;

            let m = spread.measure(cards);
            let mut cell = Rect::new(
                4 + i % columns * cell.w,
                4 + i / columns * cell.h,
                320,
                cell.h - 2,
            );
            sheet.draw(&picture, cell.cut_top(200).corner());
            let cell = cell.inset_xy(6, 0);
            sheet.text_in(
                &format!("N = {cards}"),
                cell,
                Style::title().color(Color::GOLD),
            );
            sheet.text_in(
                &format!("gap {}   width {}   x {}   y {}", m.gap, m.width, m.x, m.y),
                cell,
                Style::body().align(Align::Right),
            );
            numbers
                .push(json!({"cards": cards, "gap": m.gap, "width": m.width, "x": m.x, "y": m.y}));
        }
        filter
            .iter_mut()
            .for_each(|filter| filter.apply(&mut sheet));
        let size = sheet.size();
        let fits = |&scale: &i32| {
            size.area() * (scale * scale) as usize <= SHEET_PIXELS
                && size.w.max(size.h) * scale <= Canvas::MAX_SIDE
        };
        sheet
            .to_sprite()
            .enlarged((1..=self.scale).rfind(fits).unwrap_or(1))
            .save(self.out.join(SHEET))?;
        note(format!(
            "wrote {count} spread{} and {SHEET} to {}",
            if count == 1 { "" } else { "s" },
            self.out.display()
        ));
        if self.json {
            print(json!(numbers))
        } else {
            Ok(())
        }
    }

    fn report_measure(&self, faces: &Atlas, spread: Spread) -> Outcome {
        let indices: Vec<(&str, Rect)> = faces
            .iter()
            .filter_map(|(name, face)| Some((name, corner_index(face)?)))
            .collect();
        let (widest, index) = indices
            .iter()
            .rev()
            .max_by_key(|(_, index)| index.right())
            .ok_or("no face has marks in its top left corner")?;
        let (strip, rows) = (
            index.right(),
            indices
                .iter()
                .map(|(_, index)| index.bottom())
                .max()
                .unwrap_or(0),
        );
        let capacity = Spread::new(SpreadParams {
            min_gap: strip,
            max_gap: strip,
            ..spread.params()
        })?
        .capacity();
        let (found, all) = (indices.len(), faces.iter().len());
        if self.json {
            return print(
                json!({"strip": strip, "capacity": capacity, "rows": rows, "widest": widest, "faces": found}),
            );
        }
        print(format!(
            "narrowest strip: {strip} px (the widest index is on {})",
            felt320::printable(widest)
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

/// The card-sized sprites that are no back, at `size`.
fn faces(art: &Atlas, size: Size, filter: Filter) -> Atlas {
    let native = art.card_size();
    // Scans differ by a pixel or two, and are still cards; a logo or a table is not.
    let near = |side: i32, usual: i32| (side - usual).abs() * 8 <= usual;
    let cards = || {
        art.iter().filter(|(_, sprite)| {
            near(sprite.size().w, native.w) && near(sprite.size().h, native.h)
        })
    };
    let is_face = |name: &str| {
        !name
            .to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .any(|word| matches!(word, "back" | "cardback" | "empty" | "blank"))
    };
    let any_face = cards().any(|(name, _)| is_face(name));
    cards()
        .filter(|(name, _)| is_face(name) || !any_face)
        .take(MOST_CARDS)
        .map(|(name, sprite)| (name, sprite.scaled(size, filter)))
        .collect()
}

/// The bare table with a sorted hand of `cards` at rest. Each hand is the one before and one card more.
fn screenshot(faces: &Atlas, spread: Spread, cards: usize) -> Canvas<'static> {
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
    let mut canvas = Canvas::default();
    canvas.draw(art::felt(), Point::ZERO);
    table.draw(&mut canvas);
    canvas
}

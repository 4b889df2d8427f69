//! A face's layers: frame, picture, name, cost, attack and defence, and rules text.

use super::{FaceStyle, Faces, NameSize};
use crate::{
    Canvas, Color, Rect, Size, Sprite,
    deck::{CardDef, Stat},
    gfx::{Edges, Path},
    text::{Align, Figure, Font, Numbers, Style, Typeface, escape},
};

/// The body face at 8, 16, 24 and 32 pixels, and ready-made numbers in each.
pub(super) struct Composer {
    fonts: [Font; 4],
    numbers: [Option<Numbers>; 4],
}

impl Default for Composer {
    fn default() -> Self {
        Self {
            fonts: [8, 16, 24, 32].map(|size| Typeface::body().at(size, Edges::Crisp)),
            numbers: Default::default(),
        }
    }
}

impl Composer {
    pub fn compose(
        &mut self,
        faces: &Faces,
        card: &CardDef,
        size: Size,
        style: FaceStyle,
    ) -> Sprite {
        let mut canvas = Canvas::new(size);
        let (whole, color) = (canvas.rect(), faces.color(card));
        // Everything is measured in the stroke of the largest font that suits the card's width.
        let unit = (whole.w.min(whole.h) / if style.text { 75 } else { 42 }).clamp(1, 4);
        let rim = if whole.w.min(whole.h) >= 44 { unit } else { 0 };
        rounded(&mut canvas, whole, rim + 1, Color::INK);
        rounded(&mut canvas, whole.inset(rim), 1, color);
        let mut inside = whole.inset(rim + (unit + 1) / 2);

        if style.name != NameSize::Hidden && inside.h >= 18 {
            let field = inside.cut_top(7 * unit + i32::from(style.text) * 2 * unit);
            canvas.fill(field, color);
            canvas.fill(field, Color::INK.with_alpha(175));
            let largest = (unit - i32::from(style.name == NameSize::Small)).max(1);
            // A tall card is for a hand, where only its left side shows.
            let align = if !style.text && whole.h * 2 > whole.w * 3 {
                Align::Left
            } else {
                Align::Center
            };
            let field = field.inset_xy((unit - 1).max(rim), 0);
            canvas.text_in(
                &card.name,
                field,
                self.name_style(&card.name, field.w, largest as usize)
                    .align(align),
            );
        }
        let mut picture = inside;
        if style.text {
            self.rules(&mut canvas, card, &mut picture, unit, color);
        }
        canvas.fill(picture, Color::INK);
        canvas.draw(&faces.picture(card, picture.size()), picture.corner());

        let roomy = !style.text && whole.w.min(whole.h) >= 54;
        let unit = (unit - i32::from(unit > 2)).max(1 + i32::from(roomy));
        if let Some(cost) = card.cost.as_ref().filter(|_| style.cost) {
            let energy = faces
                .set()
                .faction_of(card)
                .and_then(|faction| faction.energy)
                .filter(|_| picture.w >= 22);
            let icon = energy.map(|energy| faces.energy_icon(energy).enlarged(unit));
            self.plate(&mut canvas, &[cost], icon.as_ref(), unit, |size| {
                Rect::at(picture.corner(), size)
            });
        }
        let stats: Vec<&Stat> = card
            .attack
            .iter()
            .chain(&card.defence)
            .filter(|_| style.stats)
            .collect();
        let marker = [("sword", &card.defence), ("shield", &card.attack)]
            .into_iter()
            .find(|(_, other)| other.is_none());
        let icon = marker.map(|(name, _)| crate::art::ui()[name].enlarged(unit));
        self.plate(&mut canvas, &stats, icon.as_ref(), unit, |size| {
            Rect::at((picture.right() - size.w, picture.bottom() - size.h), size)
        });
        canvas.to_sprite()
    }

    /// Small capitals from two sizes where there are two that pair well, going down a size if the
    /// name is too long. At the smallest, ordinary lower case is narrower and easier to read.
    fn name_style(&self, name: &str, width: i32, largest: usize) -> Style<'_> {
        let at = |step: usize| match step {
            0 => Style::new(&self.fonts[0]),
            _ => Style::new(&self.fonts[step]).small_caps(&self.fonts[(step - 1).max(1)]),
        };
        let smallest = largest / 3;
        // Before the tiny font, 16 pixels in lower case, which is narrower than capitals.
        let steps = |step: usize| {
            std::iter::once(at(step)).chain((step == 1).then(|| Style::new(&self.fonts[1])))
        };
        let style = (smallest..largest)
            .rev()
            .flat_map(steps)
            .reduce(|style, smaller| style.or_smaller(smaller, name, width));
        style.unwrap_or(at(0))
    }

    /// Takes room for the kind and the rules text from the bottom of `picture`. The picture stays
    /// square if a font above the tiniest lets it, and gives up no more than half its height.
    fn rules(
        &self,
        canvas: &mut Canvas<'_>,
        card: &CardDef,
        picture: &mut Rect,
        unit: i32,
        color: Color,
    ) {
        let groups = card
            .abilities
            .chunk_by(|a, b| a.group == b.group)
            .map(|group| {
                let texts: Vec<String> = group
                    .iter()
                    .map(|ability| escape(ability.text.trim_end_matches('.')))
                    .collect();
                format!(
                    "{{gold}}{}{{/}} {}.",
                    group[0].group.name(),
                    texts.join(". ")
                )
            });
        let text: Vec<String> = groups
            .chain([escape(&card.text)])
            .filter(|line| !line.is_empty())
            .collect();
        let (text, pad, whole) = (text.join("\n"), 2 * unit + 1, *picture);
        let fonts = &self.fonts[(unit as usize - 1) / 2..(unit as usize).min(3)];
        let needs = |font: &Font| {
            Style::new(font).rich().height(&text, whole.w - 2 * pad) + 9 * unit + 2 * pad
        };
        let fitting = |room: i32| fonts.iter().rev().find(|font| needs(font) <= room);
        let readable = fitting(whole.h - whole.w).filter(|font| font.size() > 8);
        let font = readable
            .or_else(|| fitting(whole.h - whole.w / 2))
            .unwrap_or(&fonts[0]);
        let mut area = picture.cut_bottom(
            needs(font)
                .min(whole.h - whole.w / 2)
                .max(whole.h - whole.w),
        );

        let line = area.cut_top(9 * unit);
        canvas.fill(line, color);
        canvas.fill(line, Color::INK.with_alpha(120));
        canvas.fill(area, Color::NIGHT);
        let kind = [
            &card.faction,
            if card.subtype.is_empty() {
                &card.kind
            } else {
                &card.subtype
            },
        ];
        let kind: Vec<&str> = kind
            .into_iter()
            .map(String::as_str)
            .filter(|word| !word.is_empty())
            .collect();
        canvas.text_in(
            &kind.join(" "),
            line.inset_xy(pad, 0),
            Style::new(&fonts[fonts.len() - 1]).centered(),
        );
        canvas.paragraph(&text, area.inset(pad), Style::new(font).rich());
    }

    /// Numbers with "/" between and an icon after, on a dark plate that `place` positions.
    fn plate(
        &mut self,
        canvas: &mut Canvas<'_>,
        stats: &[&Stat],
        icon: Option<&Sprite>,
        unit: i32,
        place: impl Fn(Size) -> Rect,
    ) {
        if stats.is_empty() {
            return;
        }
        let style = Style::new(&self.fonts[unit as usize - 1]).color(Color::WHITE);
        let numbers = self.numbers[unit as usize - 1].get_or_insert_with(|| Numbers::new(style));
        let all_numbers: Option<Vec<i32>> = stats.iter().map(|stat| stat.number()).collect();
        let pieces = all_numbers
            .iter()
            .flatten()
            .flat_map(|&number| [Figure::Slash, Figure::Number(number)])
            .skip(1);
        let pieces: Vec<Figure<'_>> = pieces.chain(icon.map(Figure::Icon)).collect();
        let words = if all_numbers.is_some() {
            String::new()
        } else {
            stats
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("/")
        };
        let lead = if words.is_empty() {
            0
        } else {
            style.width(&words).min(canvas.size().w * 2 / 3) + i32::from(icon.is_some()) * unit
        };
        let plate = place(Size::new(
            lead + numbers.width(&pieces) + 2 * unit,
            7 * unit + i32::from(icon.is_some()) * unit,
        ));
        canvas.fill(plate, Color::INK);
        canvas.text_in(
            &words,
            Rect::new(plate.x + unit, plate.y + unit, lead, 5 * unit),
            style,
        );
        numbers.draw(canvas, &pieces, plate.corner() + (unit + lead, unit));
    }
}

fn rounded(canvas: &mut Canvas<'_>, rect: Rect, radius: i32, color: Color) {
    let [left, top, right, bottom] =
        [rect.x, rect.y, rect.right(), rect.bottom()].map(|side| side as f32);
    let cut = radius as f32 + 0.4;
    let path = Path::polygon([
        (left + cut, top),
        (right - cut, top),
        (right, top + cut),
        (right, bottom - cut),
        (right - cut, bottom),
        (left + cut, bottom),
        (left, bottom - cut),
        (left, top + cut),
    ]);
    canvas.fill_path(&path, color, Edges::Crisp);
}

//! A player's plate: portrait, name and count, and the remark beside it.

use super::{
    looks::{Mood, portrait},
    reactions::Reaction,
    seating::Chair,
};
use crate::{
    games::uno::{Phase, Round, Seat},
    prelude::*,
    text::Align,
};

pub struct Plate<'a> {
    pub seat: Seat,
    pub name: &'a str,
    pub chair: Chair,
    pub cards: usize,
    /// Only the viewer's shows.
    pub score: Option<u32>,
    pub reaction: Option<&'a Reaction>,
}

impl Plate<'_> {
    pub fn draw_remark(&self, canvas: &mut Canvas<'_>) {
        if let Some(Reaction { remark, .. }) = self.reaction.filter(|r| !r.remark.is_empty()) {
            let style = Style::body().color(Color::INK).centered();
            let bubble = self.chair.bubble(Size::new(style.width(remark) + 8, 11));
            canvas.draw_frame(&art::ui()["tooltip"], bubble);
            canvas.text_in(remark, bubble, style);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &Round) {
        let Self {
            seat,
            chair,
            cards: count,
            score,
            reaction,
            ..
        } = *self;
        let on_turn = round.phase() != Phase::Reactions && round.to_act() == Some(seat);
        let is_last = count == 1 && round.hand(seat).len() == 1;
        let mood = match (round.winner(), reaction) {
            (Some((winner, _)), _) if winner == seat => Mood::Happy,
            (Some(_), _) => Mood::Upset,
            (None, Some(reaction)) => reaction.mood,
            (None, None) if on_turn => Mood::Think,
            (None, None) => Mood::Calm,
        };
        canvas.draw_frame(
            &art::ui()[if on_turn { "tooltip" } else { "panel" }],
            chair.plate,
        );
        canvas.draw(portrait(seat, mood), chair.portrait().corner());
        if let Some(stamp) = reaction.and_then(|reaction| reaction.stamp) {
            canvas.draw_centered(&art::cast()[stamp], chair.portrait().center() + (-6, 6));
        }
        if is_last && !on_turn {
            canvas.rounded_outline(chair.plate, Color::ROSE);
            canvas.rounded_outline(chair.plate.inset(-1), Color::RED);
        }
        if on_turn {
            canvas.rounded_outline(chair.plate.inset(-1), Color::GOLD);
        }
        // The plate of whoever is to play is light where the rest are dark, which needs no colour vision.
        let (plain, alarm) = if on_turn {
            (Color::INK, Color::RED)
        } else {
            (Color::CREAM, Color::ROSE)
        };
        let (details, count_color) = (chair.details(), if is_last { alarm } else { plain });
        let small = Style::body().color(plain);
        canvas.text(self.name, details.corner(), small);
        match (score, chair.edge) {
            (Some(score), _) => {
                canvas.text(
                    &format!("{{:card}} {count}"),
                    details.corner() + (0, 8),
                    small.color(count_color).rich(),
                );
                canvas.text(
                    &format!("{{:star}}{score}"),
                    details.corner() + (0, 16),
                    small.rich(),
                );
            }
            (None, Some(_)) => {
                canvas.draw(&art::ui()["card"], details.corner() + (0, 11));
                canvas.text(
                    &count.to_string(),
                    details.corner() + (8, 11),
                    Style::title().color(count_color),
                );
            }
            (None, None) => {
                canvas.text(
                    &count.to_string(),
                    (details.right(), details.y),
                    small.color(count_color).align(Align::Right),
                );
            }
        }
    }
}

//! A player's plate: portrait, name and count, and the remark beside it.

use super::reactions::Reaction;
use crate::{
    games::uno::{Phase, Round, Seat},
    kit::{Chair, Looks, Mood},
    prelude::*,
    text::Align,
};

pub struct Plate<'a> {
    pub seat: Seat,
    /// Their place in the cast.
    pub portrait: Seat,
    pub name: &'a str,
    pub looks: &'a Looks,
    pub chair: Chair,
    pub cards: usize,
    /// Only the viewer's shows.
    pub score: Option<i32>,
    pub reaction: Option<&'a Reaction>,
}

impl Plate<'_> {
    pub fn draw_remark(&self, canvas: &mut Canvas<'_>) {
        if let Some(Reaction { remark, .. }) = self.reaction.filter(|r| !r.remark.is_empty()) {
            let theme = &self.looks.theme;
            let style = theme.style().color(Color::INK).centered();
            let bubble = self.chair.bubble(Size::new(style.width(remark) + 8, 11));
            theme.draw_frame(canvas, "tooltip", bubble);
            canvas.text_in(remark, bubble, style);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &Round) {
        let theme = &self.looks.theme;
        let plate = self.chair.plate;
        let is_on_turn = round.phase() != Phase::Reactions && round.to_act() == Some(self.seat);
        let has_last_card = self.cards == 1 && round.hand(self.seat).len() == 1;
        theme.draw_frame(canvas, if is_on_turn { "tooltip" } else { "panel" }, plate);
        let face = self.chair.portrait();
        let mood = self.mood(round, is_on_turn);
        canvas.draw(self.looks.cast.portrait(self.portrait, mood), face.corner());
        if let Some(stamp) = self.reaction.and_then(|reaction| reaction.stamp) {
            canvas.draw_centered(&art::cast()[stamp], face.center() + (-6, 6));
        }
        if is_on_turn {
            canvas.rounded_outline(plate.inset(-1), theme.accent);
        } else if has_last_card {
            canvas.rounded_outline(plate, Color::ROSE);
            canvas.rounded_outline(plate.inset(-1), Color::RED);
        }
        // The plate of whoever is to play is light where the rest are dark, which needs no colour vision.
        let (plain, alarm) = if is_on_turn {
            (Color::INK, Color::RED)
        } else {
            (theme.text, Color::ROSE)
        };
        self.draw_details(canvas, plain, if has_last_card { alarm } else { plain });
    }

    fn mood(&self, round: &Round, is_on_turn: bool) -> Mood {
        match (round.winner(), self.reaction) {
            (Some((winner, _)), _) if winner == self.seat => Mood::Happy,
            (Some(_), _) => Mood::Upset,
            (None, Some(reaction)) => reaction.mood,
            (None, None) if is_on_turn => Mood::Thinking,
            (None, None) => Mood::Calm,
        }
    }

    fn draw_details(&self, canvas: &mut Canvas<'_>, color: Color, count_color: Color) {
        let theme = &self.looks.theme;
        let details = self.chair.details();
        let corner = details.corner();
        let small = theme.style().color(color);
        let count = self.cards.to_string();
        let mut name = Rect::at(corner, (details.w + 1, theme.font.cap_height()));
        if let Some(score) = self.score {
            let cards = format!("{{:card}} {count}");
            canvas.text(&cards, corner + (0, 8), theme.rich().color(count_color));
            let score = format!("{{:star}}{score}");
            canvas.text(&score, corner + (0, 16), theme.rich().color(color));
        } else if self.chair.edge.is_some() {
            canvas.draw(&theme.sprites["card"], corner + (0, 11));
            let large = Style::new(&theme.title_font).color(count_color);
            canvas.text(&count, corner + (8, 11), large);
        } else {
            let style = small.color(count_color).align(Align::Right);
            canvas.text(&count, (details.right(), details.y), style);
            name.cut_right(style.width(&count) + 1);
        }
        canvas.text_in(self.name, name, small);
    }
}

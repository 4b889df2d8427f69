//! What shows over any game's table: remarks, who is away, and trouble with the line.

use super::{
    Online,
    room::{RoomScreen, Say, draw_trouble},
};
use crate::{
    app::Stage,
    kit::Chair,
    net::{Presence, Room},
    prelude::*,
    rules::{Rules, Seat},
    ui::Theme,
};

/// Where watchers' remarks go, and the word that one is watching.
const GALLERY: Point = Point::new(160, 164);

impl<R: Rules> Online<R> {
    /// Draws remarks and warnings over a table whose seats are in their [`Chair`]s, with the player's
    /// own at the bottom. Given a place, it adds the button for reactions.
    pub fn draw_over_table<S: 'static>(
        &self,
        frame: &mut Frame<'_>,
        stage: &mut Stage<S>,
        say: Option<Rect>,
    ) {
        let (room, own) = {
            let client = self.client();
            (client.room().cloned(), client.seat())
        };
        if let Some(room) = room {
            self.draw_seats(&mut frame.canvas, stage.ui.theme(), &room, own);
            self.draw_gallery(&mut frame.canvas, stage.ui.theme(), &room, own);
        }
        draw_trouble(&mut frame.canvas, stage.ui.theme(), self);
        if let Some(rect) = say.filter(|_| !frame.is_covered()) {
            if stage.ui.button(
                &mut frame.canvas,
                rect,
                Label::new("Say").shortcut(Key::Char('y')),
            ) {
                stage.push(Say(self.clone()));
            }
            stage.ui.tooltip("A word to the others (Y)");
        }
    }

    /// Shows the room over the table: its link, who is there, and the way out.
    pub fn open_room<S: 'static>(&self, stage: &mut Stage<S>) {
        stage.push(RoomScreen::new(self.clone(), None));
    }

    fn draw_seats(&self, canvas: &mut Canvas<'_>, theme: &Theme, room: &Room, own: Option<Seat>) {
        let Some(seating) = &room.seating else { return };
        let seats = seating.players.len();
        for (chair, steps) in Chair::around_table(seats).into_iter().zip(0..) {
            let player = seating
                .players
                .get(own.unwrap_or(Seat(0)).after(steps, seats).index());
            let Some(player) = player else { continue };
            let member = player.member.and_then(|id| room.member(id));
            let word = match member.map(|member| member.presence) {
                Some(Presence::Here) => None,
                Some(Presence::Lost) => Some("lost"),
                Some(_) => Some("away"),
                None => player.has_left.then_some("left"),
            };
            if let Some(word) = word {
                let face = chair.portrait();
                canvas.fill(face, Color::INK.with_alpha(130));
                canvas.text_in(word, face, theme.style().outline(Color::INK).centered());
            }
            if let Some(said) = member.and_then(|member| self.remark_of(member.id)) {
                draw_bubble(canvas, theme, said, |size| chair.bubble(size));
            }
        }
    }

    fn draw_gallery(&self, canvas: &mut Canvas<'_>, theme: &Theme, room: &Room, own: Option<Seat>) {
        let mut watchers = room
            .members
            .iter()
            .filter(|member| room.seat_of(member.id).is_none());
        let remark = watchers
            .find_map(|member| Some(format!("{}: {}", member.name, self.remark_of(member.id)?)));
        let watching = own.is_none().then(|| "You are watching".to_owned());
        if let Some(words) = remark.or(watching) {
            draw_bubble(canvas, theme, &words, |size| Rect::around(GALLERY, size));
        }
    }
}

fn draw_bubble(canvas: &mut Canvas<'_>, theme: &Theme, words: &str, place: impl Fn(Size) -> Rect) {
    let style = theme.style().color(Color::INK).centered();
    let bubble = place(Size::new(style.width(words) + 8, 11));
    theme.draw_frame(canvas, "tooltip", bubble);
    canvas.text_in(words, bubble, style);
}

//! The popup that shows one card at full size with all its text, beside the rest of its pile.

use super::{ReadyTable, sentences::card_title, words::pile_title};
use crate::{
    kit::{Chair, Situation},
    prelude::*,
    rules::{Hideable, Name, Rules, Seen, SeenPile, View},
    sort::sort_by_key,
    table::Art,
    text::escape,
    ui::ListState,
};

const POPUP: Rect = Rect::new(8, 3, 304, 194);
/// The room for the card.
const LARGEST: Size = Size::new(112, 164);
const ROW: i32 = 13;
const LIST_HEIGHT: i32 = 52;
const LINE: i32 = 9;
const THUMBS_A_ROW: usize = 12;
/// A longer pile is listed by name, which scrolls.
const MOST_THUMBS: usize = 72;

pub(super) struct Inspector {
    pile: Name,
    /// Which of the pile's faces is shown, from the top.
    list: ListState,
    /// Of a long text, and the token of the card that it is for.
    page: (u64, usize),
}

/// The piles that have a card face up.
pub(super) fn open_piles<R: Rules>(view: &View<R>) -> impl Iterator<Item = &SeenPile<R::Card>> {
    let piles = view.piles().iter();
    piles.filter(|pile| pile.cards.iter().any(Card::face_up))
}

fn faces_in<R: Rules>(view: &View<R>, pile: Name) -> Vec<Seen<R::Card>> {
    let mut faces: Vec<_> = view
        .pile(pile)
        .iter()
        .rev()
        .copied()
        .filter(Card::face_up)
        .collect();
    if pile.kind == "hand" {
        sort_by_key(&mut faces, |seen| seen.card);
    }
    faces
}

impl Inspector {
    /// One that opens on the card with `token`, or else on the top of its pile, if that has a face to show.
    pub fn new<R: Rules>(view: &View<R>, pile: Name, token: Option<u64>) -> Option<Self> {
        let faces = faces_in(view, pile);
        let mut list = ListState::default();
        list.select(
            faces
                .iter()
                .position(|seen| Some(seen.token) == token)
                .unwrap_or(0),
        );
        (!faces.is_empty()).then_some(Self {
            pile,
            list,
            page: (0, 0),
        })
    }

    /// Returns false once it is closed, or its pile has gone.
    pub fn show<R: Rules>(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        design: &ReadyTable<R>,
        now: &Situation<'_, R>,
    ) -> bool {
        let view = now.view();
        let Some(mut area) = ui.popup(canvas, POPUP, "A closer look") else {
            return false;
        };
        let picture = area.cut_left(LARGEST.w);
        area.cut_left(6);
        let titled = |pile: &SeenPile<R::Card>| {
            let title = pile_title(pile.name, view, now.names());
            (pile.name, escape(&format!("{title}: {}", pile.cards.len())))
        };
        let piles: Vec<_> = open_piles(view).map(titled).collect();
        if ui.choice(
            canvas,
            area.cut_top(ROW),
            Label::new("").id("Pile"),
            &piles,
            &mut self.pile,
        ) {
            self.list.select(0);
        }
        area.cut_top(3);
        let faces = faces_in(view, self.pile);
        let has_text = faces
            .iter()
            .any(|seen| seen.card.is_some_and(|card| !card.text().is_empty()));
        if has_text || faces.len() > MOST_THUMBS {
            self.list_by_name(canvas, ui, area.cut_top(LIST_HEIGHT), &faces);
        } else {
            self.list_by_corner(canvas, ui, &mut area, design, &faces);
        }
        let Some(seen) = faces.get(self.list.selected()).or(faces.last()) else {
            return false;
        };
        draw_large(canvas, picture, design, seen);
        area.cut_top(3);
        let [more, close] = area.cut_bottom(ROW).columns(4);
        if let Some(card) = seen.card {
            let marks = design.marks_in_words(view.state(), card).join(", ");
            let text = format!("{}\n{marks}", card.text());
            canvas.text_in(
                &card_title(card.name()),
                area.cut_top(LINE + 1),
                ui.theme().style().color(ui.theme().accent),
            );
            if self.write_page(canvas, ui, area, seen.token, text.trim())
                && ui.button(canvas, more, "More")
            {
                self.page.1 += 1;
            }
        }
        !ui.button(canvas, close, "Close")
    }

    fn list_by_name<C: Card>(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        area: Rect,
        faces: &[Seen<C>],
    ) {
        let theme = ui.theme().clone();
        ui.list(
            canvas,
            area,
            &mut self.list,
            faces.len(),
            |canvas, place, row| {
                canvas.text_in(&card_title(faces[place].name()), row, theme.style());
            },
        );
        ui.focus_by_default();
    }

    /// Cuts rows of the cards' corners from the top of `area`. Pointing at one shows it.
    fn list_by_corner<R: Rules>(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        area: &mut Rect,
        design: &ReadyTable<R>,
        faces: &[Seen<R::Card>],
    ) {
        let (size, shown) = (Chair::SMALL_CARD, self.list.selected());
        for (faces, first) in faces.chunks(THUMBS_A_ROW).zip((0..).step_by(THUMBS_A_ROW)) {
            let row = area.cut_top(size.h + 2);
            for (seen, place) in faces.iter().zip(first..) {
                let rect = Rect::around(row.column(place - first, THUMBS_A_ROW, 0).center(), size);
                let id = seen.token.to_string();
                let paint = |canvas: &mut Canvas<'_>, _| {
                    canvas.draw(&design.art.face(seen, size), rect.corner())
                };
                if ui.custom(canvas, rect, Label::new(seen.name()).id(&id), paint)
                    || ui.is_pointed_at()
                {
                    self.list.select(place);
                }
                if place == shown {
                    ui.focus_by_default();
                    canvas.rounded_outline(rect.inset(-1), ui.theme().accent);
                }
            }
        }
    }

    /// Writes as much of a card's text as fits in `area`, and returns whether there is more than that.
    fn write_page(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &Ui,
        mut area: Rect,
        token: u64,
        text: &str,
    ) -> bool {
        if self.page.0 != token {
            self.page = (token, 0);
        }
        let style = ui.theme().style();
        let lines: Vec<&str> = style.wrap(text, area.w).collect();
        let pages: Vec<&[&str]> = lines.chunks((area.h / LINE).max(1) as usize).collect();
        for line in pages
            .get(self.page.1 % pages.len().max(1))
            .copied()
            .unwrap_or_default()
        {
            canvas.text_in(line, area.cut_top(LINE), style);
        }
        pages.len() > 1
    }
}

/// Draws a card as many whole times its size as fits.
fn draw_large<R: Rules>(
    canvas: &mut Canvas<'_>,
    room: Rect,
    design: &ReadyTable<R>,
    seen: &Seen<R::Card>,
) {
    let size = design.art.size();
    let times = (LARGEST.w / size.w.max(1))
        .min(LARGEST.h / size.h.max(1))
        .max(1);
    let rect = Rect::around(room.center(), (size.w * times, size.h * times));
    canvas.draw_stretched(&design.art.face(seen, rect.size()), rect);
}

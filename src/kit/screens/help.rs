//! How to play.

use super::widgets::{GAP, LINE, ROW, centered, faint, grand};
use crate::{
    app::{Platform, Scene, Stage},
    kit::{Context, HelpFor, HelpPage, context::Shell},
    prelude::*,
    rules::Rules,
    ui::Theme,
};

const POPUP: Size = Size::new(296, 152);
/// The popup's frame, title and buttons.
const SURROUND: Size = Size::new(16, 50);
const MARGIN: i32 = 6;
const PICTURES_WIDTH: i32 = 92;
/// From one picture to the next.
const FAN_STEP: Point = Point::new(18, 6);

#[derive(Default)]
pub(in crate::kit) struct Help {
    page: usize,
}

impl<R: Rules> Scene<Context<R>> for Help {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if self.show(frame, &mut stage.ui, &stage.state.shell) {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl Help {
    /// Returns whether the player is done.
    fn show(&mut self, frame: &mut Frame<'_>, ui: &mut Ui, shell: &Shell) -> bool {
        let pages = pages(frame, shell);
        let (canvas, theme) = (&mut frame.canvas, &shell.looks.theme);
        let Some(page) = pages.get(self.page) else {
            return true;
        };
        let heights = pages.iter().map(|page| height_of(page, theme));
        let popup = centered(POPUP.w, heights.fold(POPUP.h, i32::max));
        // The popup has no title of its own, so that the focus stays put from page to page.
        let Some(mut area) = ui.popup(canvas, popup, "") else {
            return true;
        };
        canvas.text_in(&page.title, area.cut_top(LINE), grand(theme));
        area.cut_top(LINE);
        let [close, number, back, on] = area.cut_bottom(ROW).columns(GAP);
        draw_pictures(canvas, area.cut_left(indent_of(page)), &page.pictures);
        canvas.paragraph(&page.text, area, theme.rich());
        let place = format!("{} / {}", self.page + 1, pages.len());
        canvas.text_in(&place, number, faint(theme).centered());

        let is_last = self.page + 1 == pages.len();
        let next = Label::new(if is_last { "Done" } else { "Next" });
        let goes_on = ui.button(canvas, on, next.shortcut(Key::Right));
        let previous = Label::new("Previous").enabled(self.page > 0);
        if ui.button(canvas, back, previous.shortcut(Key::Left)) {
            self.page -= 1;
        } else if goes_on && !is_last {
            self.page += 1;
        }
        ui.button(canvas, close, "Close") || (goes_on && is_last)
    }
}

fn pages(frame: &Frame<'_>, shell: &Shell) -> Vec<HelpPage> {
    let reader = HelpFor {
        is_touch: frame.input.is_touch(),
        is_in_browser: frame.platform() == Platform::Browser,
        offers: shell.offers,
    };
    let mut pages = shell.about.rules_pages(reader);
    let controls = shell.about.controls.iter();
    pages.extend(controls.map(|text| HelpPage::new("Controls", text(reader))));
    pages
}

fn indent_of(page: &HelpPage) -> i32 {
    if page.pictures.is_empty() {
        MARGIN
    } else {
        PICTURES_WIDTH
    }
}

fn height_of(page: &HelpPage, theme: &Theme) -> i32 {
    let width = POPUP.w - SURROUND.w - indent_of(page);
    SURROUND.h + theme.rich().height(&page.text, width)
}

fn draw_pictures(canvas: &mut Canvas<'_>, area: Rect, pictures: &[Sprite]) {
    let fanned = FAN_STEP.x * (pictures.len() as i32 - 1);
    for (picture, place) in pictures.iter().zip(0..) {
        let left = (area.w - MARGIN - picture.size().w - fanned) / 2;
        canvas.draw(picture, area.corner() + (left, 2) + FAN_STEP * place);
    }
}

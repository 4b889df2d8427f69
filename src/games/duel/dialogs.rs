//! What can come up over the duel: the rules and the log, two questions, and the result.

use super::{
    Action, Side,
    board::ME,
    narrate::{Line, Tone},
};
use crate::{prelude::*, ui::ListState};

const BUTTON_HEIGHT: i32 = 15;
const GAP: i32 = 4;

const RULES: &str = "Bring the enemy base to 0. Your base makes one energy a turn, and generators make more. \
Energy is kept from turn to turn. A green cost is a discount.\n\
When you end your turn, each ship strikes the slot opposite, or the base if that is empty. Damage stays.";
const WITH_POINTER: &str = "Click a card and then a slot, or drag it. Click a glowing card to activate it. \
Point at any card to read it.";
const WITH_FINGER: &str = "Tap a card to read it. Tap it again and then a slot to play it, or pull it there. \
Tap a glowing card to activate it, or hold it to read it.";
const ABILITIES: &str = "{gold}Entry{/} happens once, as the card is played.\n\
{gold}Automatic{/} happens as each of its owner's turns begins.\n\
{gold}Activated{/} happens when you choose it and pay, once a turn.\n\
{gold}Passive{/} always holds, for the ship itself.\n\
{gold}Exit{/} happens as the card is destroyed.\n\
{gold}Aura{/} holds for the rest of its side while the card is in play.\n\n\
{sky}Armour{/} blocks damage, {sky}thorns{/} strike back, {sky}splash{/} hits neighbours, {sky}pierce{/} carries on to the base, \
{sky}stealth{/} ignores blockers, {sky}leech{/} heals 1. A {sky}frozen{/} ship misses one strike.\n\n\
{sky}Heal{/} mends your base and {sky}repair{/} your ships. {sky}Salvage{/} takes a ship from your scrapyard, \
{sky}launch{/} makes 1/1 drones, and {sky}drain{/} takes the enemy's energy. \
The {sky}strongest{/} ship has most attack, and the {sky}weakest{/} least defence left.";

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Rules,
    Abilities,
    Log,
}

pub enum Dialog {
    Menu(Menu),
    Leave,
    /// Asks before `action` is spent for nothing.
    Waste {
        action: Action,
        question: String,
    },
    Over {
        winner: Side,
    },
}

/// What the player chose in a dialog.
pub enum Choice {
    Close,
    Open(Dialog),
    Act(Action),
    Options,
    PlayAgain,
    Leave,
}

/// What the dialogs tell of.
pub struct Facts<'a> {
    /// Both sides' skills, as markup.
    pub skills: &'a str,
    pub log: &'a [Line],
    pub is_over: bool,
    pub is_saved: bool,
}

impl Dialog {
    pub fn menu(page: Page) -> Self {
        let mut list = ListState::default();
        list.select(usize::MAX);
        Self::Menu(Menu { page, list })
    }

    pub fn frame(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        facts: &Facts<'_>,
    ) -> Option<Choice> {
        let canvas = &mut frame.canvas;
        match self {
            Self::Menu(menu) => menu.frame(frame, ui, facts),
            Self::Leave => {
                let question = "This duel is not saved, so you cannot come back to it.";
                let answers = [(Choice::Leave, "Give up"), (Choice::Close, "Stay")];
                ui.question(canvas, "Leave the duel?", question, answers)
            }
            Self::Waste { action, question } => {
                let answers = [
                    (Choice::Act(*action), "Spend it"),
                    (Choice::Close, "Keep it"),
                ];
                ui.question(canvas, "No target", question, answers)
            }
            Self::Over { winner } => {
                let title = if *winner == ME { "Victory!" } else { "Defeat" };
                // There is nothing behind it to go back to, so it cannot be dismissed.
                let mut area = ui.popup(canvas, Rect::new(65, 22, 190, 46), title)?;
                let buttons = [
                    (Choice::PlayAgain, "Play again"),
                    (Choice::Open(Self::menu(Page::Log)), "Log"),
                    (Choice::Leave, "Leave"),
                ];
                ui.buttons(canvas, area.cut_bottom(BUTTON_HEIGHT), buttons)
            }
        }
    }
}

pub struct Menu {
    page: Page,
    list: ListState,
}

impl Menu {
    fn frame(&mut self, frame: &mut Frame<'_>, ui: &mut Ui, facts: &Facts<'_>) -> Option<Choice> {
        let canvas = &mut frame.canvas;
        let Some(mut area) = ui.popup(canvas, Rect::new(12, 4, 296, 192), "The duel") else {
            return Some(Choice::Close);
        };
        let (back, leave) = if facts.is_over {
            ("Back", Choice::Leave)
        } else if facts.is_saved {
            ("Resume", Choice::Leave)
        } else {
            ("Resume", Choice::Open(Dialog::Leave))
        };
        let buttons = [
            (Choice::Close, back),
            (Choice::Options, "Options"),
            (leave, "Leave"),
        ];
        let pressed = ui.buttons(canvas, area.cut_bottom(BUTTON_HEIGHT), buttons);
        area.cut_bottom(GAP);
        self.tabs(canvas, ui, area.cut_top(BUTTON_HEIGHT));
        area.cut_top(GAP);
        let style = Style::body().rich();
        match self.page {
            Page::Rules => {
                let how = if frame.input.is_touch() {
                    WITH_FINGER
                } else {
                    WITH_POINTER
                };
                canvas.paragraph(&format!("{RULES}\n{how}\n\n{}", facts.skills), area, style);
            }
            Page::Abilities => canvas.paragraph(ABILITIES, area, style),
            Page::Log => self.log(canvas, ui, area, facts.log),
        }
        pressed
    }

    fn tabs(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, mut row: Rect) {
        let width = row.w / 3;
        let pages = [
            (Page::Rules, "Rules"),
            (Page::Abilities, "Abilities"),
            (Page::Log, "Log"),
        ];
        for (page, name) in pages {
            let rect = row.cut_left(width).inset_xy(1, 0);
            let (frame, color) = if page == self.page {
                ("panel-lit", Color::GOLD)
            } else {
                ("panel", Color::MIST)
            };
            let paint = |canvas: &mut Canvas<'_>, _lit| {
                canvas.draw_frame(&art::ui()[frame], rect);
                canvas.text_in(name, rect, Style::body().color(color).centered());
            };
            if ui.custom(canvas, rect, name, paint) {
                self.page = page;
            }
        }
    }

    fn log(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, area: Rect, log: &[Line]) {
        ui.list(
            canvas,
            area,
            &mut self.list,
            log.len(),
            |canvas, i, mut row| {
                let color = match log[i].tone {
                    Tone::Heading => Color::GOLD,
                    Tone::Plain => Color::CREAM,
                    Tone::Routine => Color::MIST,
                };
                if log[i].tone != Tone::Heading {
                    row.cut_left(GAP);
                }
                canvas.text_in(&log[i].text, row, Style::body().color(color));
            },
        );
        ui.focus_by_default();
    }
}

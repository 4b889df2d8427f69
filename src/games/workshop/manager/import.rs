//! The dialog that imports a deckstring or a deck list, and mends the lines that are wrong.

use super::{
    listing::Listing,
    naming::{Naming, Outcome},
};
use crate::{
    app::{Platform, Request},
    deck::{CardSet, Deck, Shelf},
    games::workshop::{
        shared::Stage,
        widgets::{self, NameField, Remark},
    },
    prelude::*,
    text::escape,
    ui::ListState,
};

const NAME: &str = "Imported";
const LONGEST_LINE: usize = 500;

#[derive(Clone, Copy)]
enum Mend {
    AsTyped,
    AsSuggested,
    LeaveOut,
    LeaveAllOut,
}

pub struct Importer {
    naming: Naming,
    /// The deckstring, as typed or as the list comes to.
    code: String,
    /// Whether `listing` is what was typed as a code, which is then mended where it was typed.
    is_typed: bool,
    listing: Listing,
    list: ListState,
    /// The number of the line that is being mended, and its text so far.
    mending: Option<(usize, String)>,
}

impl Importer {
    pub fn new(stage: &Stage) -> Self {
        Self {
            naming: Naming::new(NameField::new(&free_name(NAME, stage)), None),
            code: String::new(),
            is_typed: true,
            listing: Listing::default(),
            list: ListState::default(),
            mending: None,
        }
    }

    /// Whether pasted text is a new deck, rather than a name or a mended line.
    pub fn is_new_deck(&self, text: &str, set: &CardSet) -> bool {
        let pasted = Listing::new(text, set);
        if self.naming.is_asking() {
            false
        } else if pasted.line_count() > 1 || Deck::from_code(text, set).is_ok() {
            true
        } else if self.mending.is_some() {
            self.listing.line_count() == 1
        } else {
            // One card's name is more likely meant for the deck.
            self.listing.deck().is_none() || pasted.deck().is_some_and(|deck| deck.size() > 1)
        }
    }

    /// Takes a deckstring or a list, from the `file` if it has one. The keys go to the name.
    pub fn take(&mut self, text: &str, file: Option<&str>, stage: &Stage) {
        let name = match file {
            Some(file) => free_name(&stem(file), stage),
            None => self.naming.field.text.clone(),
        };
        self.naming = Naming::new(NameField::selected(&name), None);
        self.listing = Listing::new(text, &stage.state.set());
        self.is_typed = false;
        self.follow_listing(&stage.state.set());
    }

    fn follow_listing(&mut self, set: &CardSet) {
        self.code = self
            .listing
            .deck()
            .map_or(String::new(), |deck| deck.to_code(set));
        self.list = ListState::default();
        self.mending = None;
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) -> Option<Outcome> {
        if self.naming.is_asking() {
            return self
                .naming
                .ask(self.listing.deck()?, &mut frame.canvas, stage);
        }
        let set = stage.state.set();
        let ui = &mut stage.ui;
        let Some(mut area) = widgets::popup(ui, &mut frame.canvas, (296, 172), "Import a deck")
        else {
            return Some(Outcome::Cancelled);
        };
        let [source, name] = [(); 2].map(|()| widgets::top_row(ui, &mut area));
        let mut entered = self.source_row(frame, ui, source, &set);
        entered |= self.naming.field.frame(ui, &mut frame.canvas, name);
        let is_ready = self.listing.deck().is_some() && self.naming.field.name().is_some();
        let buttons = [
            (true, Label::new("OK").enabled(is_ready)),
            (false, Label::new("Cancel")),
        ];
        let pressed = ui.buttons(
            &mut frame.canvas,
            widgets::bottom_row(ui, &mut area),
            buttons,
        );
        let mend = self.mending_rows(&mut frame.canvas, ui, &mut area);

        let hint = [Remark::hint(hint(frame))];
        let remarks = Some(self.listing.remarks()).filter(|remarks| !remarks.is_empty());
        let selected = widgets::remarks(
            ui,
            &mut frame.canvas,
            area,
            &mut self.list,
            remarks.unwrap_or(&hint),
        );
        match mend {
            Some(mend) => self.mend(mend, &set),
            None => self.select_bad_line(selected),
        }
        if pressed.or(entered.then_some(true))? {
            self.naming.store(self.listing.deck()?, stage)
        } else {
            Some(Outcome::Cancelled)
        }
    }

    /// The code's field, and the buttons that fetch a deck. Returns whether Enter was pressed.
    fn source_row(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        mut row: Rect,
        set: &CardSet,
    ) -> bool {
        let unit = ui.theme().scale;
        let mut cut_button = |width: i32| {
            let rect = row.cut_right(width * unit);
            row.cut_right(2 * unit);
            rect
        };
        let open = (frame.platform() == Platform::Browser).then(|| cut_button(48));
        let paste = cut_button(40);
        let before = self.code.clone();
        let entered = ui.text_field(
            &mut frame.canvas,
            row,
            "Deckstring",
            &mut self.code,
            Deck::MAX_CODE,
        );
        if ui.button(&mut frame.canvas, paste, "Paste") {
            frame.request(Request::Paste);
        }
        if open.is_some_and(|rect| ui.button(&mut frame.canvas, rect, "Open file")) {
            frame.request(Request::OpenFile);
        }
        if self.code != before {
            self.is_typed = true;
            self.listing = match self.code.trim() {
                "" => Listing::default(),
                code => Listing::new(code, set),
            };
        }
        entered
    }

    fn select_bad_line(&mut self, remark: usize) {
        let bad = self.listing.bad_line(remark).filter(|_| !self.is_typed);
        if bad.as_ref().map(|bad| bad.number) != self.mending.as_ref().map(|(number, _)| *number) {
            self.mending = bad.map(|bad| (bad.number, bad.text.to_owned()));
        }
    }

    /// The selected bad line in a field, over the other things that can be done about it.
    fn mending_rows(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        area: &mut Rect,
    ) -> Option<Mend> {
        let (number, text) = self.mending.as_mut()?;
        let unit = ui.theme().scale;
        let suggestion = self.listing.suggestion(*number);
        let take = suggestion.map_or("No suggestion".into(), |mended| {
            format!("Use {}", escape(&mended.name))
        });
        // Each line has buttons of its own, so that a double click mends only one.
        let ids = ["use", "leave"].map(|verb| format!("{verb} {number}"));
        let buttons = [
            (
                Mend::AsSuggested,
                Label::new(&take).id(&ids[0]).enabled(suggestion.is_some()),
            ),
            (Mend::LeaveOut, Label::new("Leave it out").id(&ids[1])),
            (Mend::LeaveAllOut, Label::new("Leave all out")),
        ];
        let pressed = ui.buttons(canvas, widgets::bottom_row(ui, area), buttons);
        let mut row = area.cut_bottom(widgets::ROW * unit);
        area.cut_bottom(widgets::GAP * unit);
        canvas.text_in(
            &format!("Line {number}"),
            row.cut_left(38 * unit),
            ui.theme().style(),
        );
        let button = row.cut_right(40 * unit);
        row.cut_right(2 * unit);
        let mut typed = ui.text_field(canvas, row, "The line", text, LONGEST_LINE);
        typed |= ui.button(canvas, button, "Mend");
        pressed.or(typed.then_some(Mend::AsTyped))
    }

    fn mend(&mut self, mend: Mend, set: &CardSet) {
        let Some((number, typed)) = self.mending.take() else {
            return;
        };
        match mend {
            Mend::AsTyped => self.listing.replace_line(number, typed, set),
            Mend::AsSuggested => {
                let mended = self
                    .listing
                    .suggestion(number)
                    .map(|mended| mended.text.clone());
                self.listing
                    .replace_line(number, mended.unwrap_or(typed), set);
            }
            Mend::LeaveOut => self.listing.leave_out(number, set),
            Mend::LeaveAllOut => self.listing.drop_bad_lines(set),
        }
        self.follow_listing(set);
        self.select_bad_line(0);
        if self.mending.is_none() {
            self.naming.field = NameField::selected(&self.naming.field.text);
        }
    }
}

fn hint(frame: &Frame<'_>) -> &'static str {
    match (frame.input.is_touch(), frame.platform()) {
        (true, Platform::Browser) => {
            "Paste a deckstring, a deck list or a backup, open its file, or type a code."
        }
        (true, _) => "Paste a deckstring, a deck list or a backup, or type a code.",
        (false, _) => {
            "Paste a deckstring, a deck list or a backup with Ctrl+V, drop its file here, or type a code."
        }
    }
}

/// If the store cannot say which names are free, storing the deck will say why.
fn free_name(name: &str, stage: &Stage) -> String {
    stage
        .state
        .shelf()
        .free_name(name)
        .unwrap_or_else(|_| name.into())
}

/// A file's name without its ending, as a deck's name.
fn stem(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let name: String = crate::printable(stem.trim())
        .chars()
        .take(Shelf::MAX_NAME)
        .collect();
    if name.is_empty() { NAME.into() } else { name }
}

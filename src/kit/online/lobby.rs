//! The way into a room: a name, a portrait, and a code or a link.

use super::{
    Online,
    handle::Venue,
    room::{RoomScreen, TableOpener},
};
use crate::{
    app::{Scene, Stage},
    kit::{Cast, Mood, screens::warn_of_missing_letters},
    net::{Address, Client, Keyring, LONGEST_NAME, Networked, PORTRAITS, Status, tidy_code},
    prelude::*,
    rules::{Facts, Rules, Seat},
    store::Store,
};
use serde_json::Value;
use std::rc::Rc;

const POPUP: Rect = Rect::new(16, 14, 288, 172);
const ROW: i32 = 15;
const LONGEST_LINK: usize = 300;
const LONGEST_CODE: usize = 8;
/// Where `serve` listens unless it is told otherwise.
const OWN_MACHINE: &str = "127.0.0.1:3200";

/// A room to go straight to, or a server to open one on.
#[derive(Clone)]
pub struct Invitation {
    address: Address,
    name: Option<String>,
    announce: Option<fn(&str)>,
}

impl Invitation {
    /// With a `name`, the player is asked nothing on the way in.
    pub fn new(address: Address, name: Option<String>) -> Self {
        Self {
            address,
            name,
            announce: None,
        }
    }

    /// In a browser, the room that the page's own address names.
    pub fn of_page() -> Option<Self> {
        let address = Address::of_page().filter(|address| address.room().is_some())?;
        Some(Self::new(address, None))
    }

    /// Has `announce` called with the room's link, once the player is in it.
    pub fn announced_by(self, announce: fn(&str)) -> Self {
        Self {
            announce: Some(announce),
            ..self
        }
    }
}

/// The scene that takes a player into a room, for a game with a table of its own. A game on the kit
/// has it already.
pub struct Lobby<R: Rules, S> {
    facts: Facts,
    store: Rc<dyn Store>,
    venue: Venue,
    open_table: TableOpener<R, S>,
    /// The server that a bare code is for.
    server: Address,
    name: String,
    portrait: Option<u8>,
    /// The code or the link, as it is typed.
    place: String,
    connects_at_once: bool,
    announce: Option<fn(&str)>,
    online: Option<Online<R>>,
    trouble: String,
}

impl<R: Networked, S: 'static> Lobby<R, S> {
    /// A lobby that keeps the player's name and seats in `store`, and offers the portraits of `cast`.
    /// When a match begins, `open_table` pushes the scene that shows it, which pops itself once that
    /// match [has ended](Online::has_ended).
    pub fn new(
        store: Rc<dyn Store>,
        cast: &Cast,
        backdrop: &Sprite,
        open_table: fn(Online<R>, &mut Stage<S>),
    ) -> Self {
        Self::for_game(Facts::of::<R>(), store, cast, backdrop, open_table)
    }

    pub(in crate::kit) fn for_game(
        facts: Facts,
        store: Rc<dyn Store>,
        cast: &Cast,
        backdrop: &Sprite,
        open_table: fn(Online<R>, &mut Stage<S>),
    ) -> Self {
        let kept = Keyring::new(store.clone(), facts.name).read();
        let last_server = kept.server.and_then(|server| server.parse().ok());
        let server = Address::of_page().or(last_server);
        Self {
            facts,
            store,
            venue: Venue {
                cast: cast.clone(),
                backdrop: backdrop.clone(),
                options: None,
            },
            open_table,
            server: server
                .unwrap_or_else(|| OWN_MACHINE.parse().expect("it is an address"))
                .with_room(None),
            name: kept.name,
            portrait: kept.portrait.filter(|&portrait| portrait < PORTRAITS),
            place: String::new(),
            connects_at_once: false,
            announce: None,
            online: None,
            trouble: String::new(),
        }
    }

    /// Lets the owner change the game's options: `edit` puts its widgets in a rectangle of that `height`.
    pub fn with_options(
        mut self,
        height: i32,
        edit: impl Fn(&mut Ui, &mut Canvas<'_>, Rect, &mut Value) + 'static,
    ) -> Self {
        self.venue.options = Some((height, Rc::new(edit)));
        self
    }

    /// Follows an invitation.
    pub fn invited(mut self, invitation: Invitation) -> Self {
        let Invitation {
            address,
            name,
            announce,
        } = invitation;
        self.connects_at_once = name.is_some() || Client::<R>::was_in(&address);
        self.place = address.room().unwrap_or_default().into();
        self.server = address.with_room(None);
        self.name = name.unwrap_or(self.name);
        self.announce = announce;
        self
    }

    /// Where what has been typed leads: a code, a link, or a sentence with a link in it.
    fn destination(&self) -> Result<Address, String> {
        let code = tidy_code(&self.place);
        let bare = self.place.trim_matches(|c: char| !c.is_alphanumeric());
        let is_code_letter = |c: char| c.is_ascii_alphanumeric() || !c.is_alphanumeric();
        if code.len() <= LONGEST_CODE
            && !bare.contains(['.', ':', '/'])
            && bare.chars().all(is_code_letter)
        {
            return Ok(self.server.with_room(Some(&code)));
        }
        let mut words = self.place.split_whitespace();
        let link = words
            .find(|word| word.contains("://"))
            .unwrap_or(&self.place);
        let link = link.trim_start_matches(['<', '(', '"']);
        link.parse::<Address>().map_err(|error| error.to_string())
    }

    fn connect(&mut self, frame: &Frame<'_>) {
        self.trouble.clear();
        match self.destination() {
            Ok(address) => {
                let store = self.store.clone();
                let client = Client::connect_for(
                    self.facts.clone(),
                    &address,
                    self.name.trim(),
                    self.portrait,
                    store,
                    frame.waker(),
                );
                self.online = Some(Online::new(client, self.venue.clone()));
            }
            Err(why) => self.trouble = why,
        }
    }

    fn go_in(&mut self, online: Online<R>, stage: &mut Stage<S>) {
        let address = online.client().address().clone();
        self.server = address.with_room(None);
        self.place = address.room().unwrap_or_default().into();
        Keyring::new(self.store.clone(), self.facts.name).change(|kept| {
            kept.name = self.name.trim().into();
            kept.portrait = self.portrait;
            kept.server = Some(self.server.to_string());
        });
        if let Some(announce) = self.announce {
            announce(&online.client().link());
        }
        stage.push(RoomScreen::new(online, Some(self.open_table)));
    }

    fn portraits(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, row: Rect) {
        for seat in Seat::all(PORTRAITS.into()) {
            let rect = Rect::around(
                row.column(seat.index(), PORTRAITS.into(), 0).center(),
                (26, 26),
            );
            let is_chosen = self.portrait == Some(seat.0);
            let accent = ui.theme().accent;
            let paint = |canvas: &mut Canvas<'_>, is_lit: bool| {
                let mood = if is_chosen || is_lit {
                    Mood::Happy
                } else {
                    Mood::Calm
                };
                if is_chosen {
                    canvas.fill(rect, accent);
                }
                canvas.draw_centered(self.venue.cast.portrait(seat, mood), rect.center());
            };
            if ui.custom(canvas, rect, Cast::usual_name(seat), paint) {
                self.portrait = Some(seat.0);
            }
        }
    }

    fn advice(&self) -> String {
        let server = self.server.origin();
        if Address::of_page().is_some() {
            "With no code, you open a room, and get a link to send.".into()
        } else {
            format!(
                "With no code, you open a room on {server}. Someone must be running the game's serve command."
            )
        }
    }
}

impl<R: Networked, S: 'static> Scene<S> for Lobby<R, S> {
    fn update(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        if std::mem::take(&mut self.connects_at_once) {
            self.connect(frame);
        }
        let Some(online) = self.online.clone() else {
            return;
        };
        online.follow(frame, stage);
        let status = online.client().status().clone();
        let is_in = online.client().room().is_some();
        if let Status::Ended(why) = status {
            self.trouble = why;
            self.online = None;
        } else if status == Status::Left {
            stage.pop();
        } else if is_in {
            self.go_in(online, stage);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        let (ui, canvas) = (&mut stage.ui, &mut frame.canvas);
        canvas.draw(&self.venue.backdrop, Point::ZERO);
        ui.modal("lobby");
        let mut area = ui.theme().popup(canvas, POPUP, "With friends");
        let mut row = |height: i32| area.cut_top(height + 4).cut_top(height);
        let mut is_entered =
            ui.text_field(canvas, row(ROW), "Your name", &mut self.name, LONGEST_NAME);
        self.portraits(canvas, ui, row(26));
        is_entered |= ui.text_field(
            canvas,
            row(ROW),
            "A room's code, or a link",
            &mut self.place,
            LONGEST_LINK,
        );
        let buttons = area.cut_bottom(ROW + 2);
        let opens = self
            .destination()
            .is_ok_and(|address| address.room().is_none());
        let joins = !opens;
        let style = ui.theme().style().centered();
        if !self.trouble.is_empty() {
            canvas.paragraph(&self.trouble, area.inset(2), style.color(Color::ROSE));
        } else if !joins {
            canvas.paragraph(&self.advice(), area.inset(2), style.color(ui.theme().faint));
        }
        warn_of_missing_letters(canvas, ui.theme(), &self.name);
        let text = match (&self.online, joins) {
            (Some(_), _) => "Connecting…",
            (None, true) => "Join",
            (None, false) => "Open a room",
        };
        let go = Label::new(text)
            .id("go")
            .urgent()
            .enabled(self.online.is_none());
        let goes = ui.buttons(canvas, buttons, [(false, Label::new("Back")), (true, go)]);
        if goes == Some(false) || ui.is_dismissed() {
            stage.pop();
        } else if (goes.is_some() || is_entered) && self.online.is_none() {
            self.connect(frame);
        }
    }
}

//! The room: its link, who is in it, and the owner's buttons.

use super::{Online, plan::PlanEditor, qr};
use crate::{
    app::{self, Question, Scene, Stage},
    input::InputEvent,
    kit::{Mood, names::emblem},
    net::{Member, OPENER, Presence, REACTIONS, Request, Room},
    prelude::*,
    rules::{Rules, Seat, Teams},
    text::escape,
    ui::Theme,
};

const PANEL: Rect = Rect::new(2, 2, 316, 196);
const TITLE: Rect = Rect::new(9, 8, 104, 12);
const CODE: Rect = Rect::new(9, 22, 104, 104);
const LINK: Rect = Rect::new(9, 130, 104, 24);
const COPY: Rect = Rect::new(9, 156, 104, 15);
const SUMMARY: Rect = Rect::new(119, 9, 193, 17);
const TILES: Rect = Rect::new(119, 26, 193, 128);
const SEAT_BUTTONS: Rect = Rect::new(119, 156, 193, 15);
const BUTTONS: Rect = Rect::new(9, 176, 303, 16);
const TROUBLE: Point = Point::new(160, 8);
const TILES_A_PAGE: usize = 10;

/// Pushes the game's own table.
pub(super) type TableOpener<R, S> = fn(Online<R>, &mut Stage<S>);

#[derive(Clone)]
enum Press {
    Send(Request),
    /// Send it, once this question has been answered with this word.
    Ask(Request, String, &'static str),
    Copy,
    Rules,
    Say,
    NextPage,
    Back,
}

/// A member, or a bot in a seat that nobody has.
struct Tile<'a> {
    name: &'a str,
    portrait: Option<u8>,
    member: Option<&'a Member>,
    has_seat: bool,
    /// In a game with partners, the number of the seat's team.
    team: Option<usize>,
}

impl<'a> Tile<'a> {
    fn of(member: &'a Member, has_seat: bool) -> Self {
        Self {
            name: &member.name,
            portrait: Some(member.portrait),
            member: Some(member),
            has_seat,
            team: None,
        }
    }
}

pub(super) struct RoomScreen<R: Rules, S> {
    online: Online<R>,
    /// Unless the screen lies over a table already.
    open_table: Option<TableOpener<R, S>>,
    /// The link that was last shown, and its QR code.
    link: String,
    code: Option<Sprite>,
    page: usize,
    /// The match that was on when it opened.
    number: Option<u64>,
}

impl<R: Rules, S: 'static> Scene<S> for RoomScreen<R, S> {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        if let Some(Some(request)) = stage.result::<Option<Request>>() {
            self.online.client().send(&request);
        }
    }

    fn update(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        self.online.follow(frame, stage);
        let number = self.online.client().latest().map(|update| update.number);
        let has_table_gone = self.open_table.is_none() && number != self.number;
        if self.online.is_out() || has_table_gone {
            stage.pop();
        } else if let Some(open_table) = self.open_table.filter(|_| number.is_some()) {
            open_table(self.online.clone(), stage);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        self.online.follow(frame, stage);
        for event in frame.input.events() {
            match event {
                InputEvent::Copied => stage.notify("The link is on the clipboard"),
                InputEvent::CopyFailed => stage.notify("The link could not be copied"),
                _ => {}
            }
        }
        let Some(room) = self.online.client().room().cloned() else {
            return;
        };
        let (ui, canvas) = (&mut stage.ui, &mut frame.canvas);
        canvas.draw(&self.online.venue.backdrop, Point::ZERO);
        ui.modal("room");
        ui.theme().draw_frame(canvas, "popup", PANEL);
        let style = ui.theme().style().color(ui.theme().faint);
        canvas.paragraph(&room.summary(&self.online.client().facts), SUMMARY, style);
        let presses = [
            self.main_buttons(canvas, ui, &room),
            self.invitation(canvas, ui),
            self.tiles(canvas, ui, &room),
            self.seat_buttons(canvas, ui, &room),
            (ui.is_dismissed() && self.open_table.is_none()).then_some(Press::Back),
        ];
        draw_trouble(canvas, ui.theme(), &self.online);
        if let Some(press) = presses.into_iter().flatten().next() {
            self.answer(press, &room, frame, stage);
        }
    }

    fn is_overlay(&self) -> bool {
        self.open_table.is_none()
    }
}

impl<R: Rules, S: 'static> RoomScreen<R, S> {
    pub fn new(online: Online<R>, open_table: Option<TableOpener<R, S>>) -> Self {
        let number = online.client().latest().map(|update| update.number);
        Self {
            online,
            open_table,
            link: String::new(),
            code: None,
            page: 0,
            number,
        }
    }

    fn answer(&mut self, press: Press, room: &Room, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        match press {
            Press::Send(request) => self.online.client().send(&request),
            Press::Ask(request, question, word) => {
                let text = match request {
                    Request::Stop => "Everyone goes back to the room.",
                    Request::Remove { .. } => {
                        "The room gets a new link, so that they cannot come back."
                    }
                    _ if room.is_playing() => "A bot takes your seat.",
                    _ => "The link lets you in again, while anyone is left in the room.",
                };
                stage.push(Question::new(
                    question,
                    text,
                    [(Some(request), word), (None, "Cancel")],
                ));
            }
            Press::Copy => frame.request(app::Request::Copy(self.online.client().link())),
            Press::Rules => stage.push(PlanEditor::new(self.online.clone(), room)),
            Press::Say => stage.push(Say(self.online.clone())),
            Press::NextPage => self.page += 1,
            Press::Back => stage.pop(),
        }
    }

    fn invitation(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Option<Press> {
        let (client, theme) = (self.online.client(), ui.theme());
        if self.link != client.link() {
            self.link = client.link();
            self.code = qr::picture(&self.link, CODE.w);
        }
        let large = Style::new(&theme.title_font).color(theme.accent).centered();
        canvas.text_in(client.address().room().unwrap_or_default(), TITLE, large);
        if let Some(code) = &self.code {
            canvas.draw(code, CODE.corner());
        }
        canvas.paragraph(
            &self.link.replace("/?", "/ ?"),
            LINK,
            theme.style().centered(),
        );
        let label = Label::new("Copy the link").shortcut(Key::Ctrl('c'));
        ui.button(canvas, COPY, label).then_some(Press::Copy)
    }

    fn tiles(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, room: &Room) -> Option<Press> {
        let tiles = tiles_of(room);
        self.page %= tiles.len().div_ceil(TILES_A_PAGE).max(1);
        let own = self.online.client().member();
        let mut pressed = None;
        for (tile, i) in tiles
            .iter()
            .skip(self.page * TILES_A_PAGE)
            .take(TILES_A_PAGE)
            .zip(0..)
        {
            let rect = TILES.column(i % 2, 2, 3).row(i / 2, TILES_A_PAGE / 2, 2);
            let removable = tile.member.filter(|member| {
                own == Some(room.owner) && ![room.owner, OPENER].contains(&member.id)
            });
            if let Some(member) = removable {
                let name = escape(tile.name);
                if ui.custom(canvas, rect, Label::new(&name), |_, _| {}) {
                    let request = Request::Remove { member: member.id };
                    pressed = Some(Press::Ask(
                        request,
                        format!("Remove {}?", member.name),
                        "Remove",
                    ));
                }
                ui.tooltip("Remove from the room");
            }
            self.draw_tile(canvas, ui.theme(), rect, tile, room);
        }
        pressed
    }

    fn draw_tile(
        &self,
        canvas: &mut Canvas<'_>,
        theme: &Theme,
        mut rect: Rect,
        tile: &Tile<'_>,
        room: &Room,
    ) {
        let id = tile.member.map(|member| member.id);
        let remark = id.and_then(|id| self.online.remark_of(id));
        let face = rect.cut_left(27);
        match tile.portrait {
            Some(portrait) => {
                let mood = remark.map_or(Mood::Calm, |_| Mood::Happy);
                canvas.draw(
                    self.online.venue.cast.portrait(Seat(portrait), mood),
                    face.corner(),
                );
            }
            None => theme.draw_frame(canvas, "field", Rect::at(face.corner(), (24, 24))),
        }
        if let Some(team) = tile.team {
            canvas.draw_centered(
                &theme.sprites[emblem(team)],
                rect.cut_right(9).cut_top(14).center(),
            );
        }
        let is_own = id.is_some() && id == self.online.client().member();
        let color = if is_own { theme.accent } else { theme.text };
        canvas.text_in(tile.name, rect.cut_top(14), theme.style().color(color));
        let status = match tile.member {
            None => "a bot",
            Some(member) if member.presence == Presence::Lost => "reconnecting",
            Some(member) if member.presence != Presence::Here => "away",
            Some(member) if member.ready => "{:check} ready",
            Some(member) if member.id == room.owner => "{:crown} owner",
            Some(_) if !tile.has_seat => "watching",
            Some(_) => "",
        };
        let style = theme
            .rich()
            .color(remark.map_or(theme.faint, |_| Color::LIME));
        canvas.text_in(remark.unwrap_or(status), rect.cut_top(7), style);
    }

    fn seat_buttons(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, room: &Room) -> Option<Press> {
        let mut buttons = Vec::new();
        let is_planning = self.online.client().is_owner() && !room.is_playing();
        let allowed = self.online.client().facts.seats.clone();
        if is_planning && allowed.start() < allowed.end() {
            let people = room.present().count();
            for (seats, text) in [
                (room.plan.seats + 1, "Add a bot"),
                (room.plan.seats - 1, "Drop a bot"),
            ] {
                let mut plan = room.plan.clone();
                plan.seats = seats;
                let is_possible =
                    allowed.contains(&seats) && (seats >= people || seats > room.plan.seats);
                buttons.push((
                    Press::Send(Request::Plan { plan }),
                    Label::new(text).enabled(is_possible),
                ));
            }
        }
        if is_planning {
            buttons.push((Press::Rules, Label::new("Rules")));
        }
        if tiles_of(room).len() > TILES_A_PAGE {
            buttons.push((Press::NextPage, Label::new("More")));
        }
        ui.buttons(canvas, SEAT_BUTTONS, buttons)
    }

    /// The last is the default.
    fn main_buttons(&self, canvas: &mut Canvas<'_>, ui: &mut Ui, room: &Room) -> Option<Press> {
        let leave = Press::Ask(Request::Leave, "Leave the room?".into(), "Leave");
        let mut buttons = vec![
            (leave, Label::new("Leave")),
            (Press::Say, Label::new("Say").shortcut(Key::Char('y'))),
        ];
        let is_owner = self.online.client().is_owner();
        if is_owner && room.is_playing() {
            let stop = Press::Ask(Request::Stop, "End the match?".into(), "End it");
            buttons.push((stop, Label::new("End the match")));
        }
        if self.open_table.is_none() {
            buttons.push((Press::Back, Label::new("Back to the table")));
        }
        if is_owner && !room.is_playing() {
            buttons.push((Press::Send(Request::Start), Label::new("Start").urgent()));
        } else if self.open_table.is_some() {
            buttons.push((Press::Say, Label::new("The owner starts").enabled(false)));
        }
        let pressed = ui.buttons(canvas, BUTTONS, buttons);
        ui.focus_by_default();
        pressed
    }
}

/// Those who have a seat or would get one, then the bots, and then the rest.
fn tiles_of(room: &Room) -> Vec<Tile<'_>> {
    let bot = |name, portrait| Tile {
        name,
        portrait,
        member: None,
        has_seat: true,
        team: None,
    };
    let mut tiles = Vec::new();
    if let Some(seating) = room.seating.as_ref().filter(|_| room.is_playing()) {
        for player in &seating.players {
            tiles.push(match player.member.and_then(|id| room.member(id)) {
                Some(member) => Tile::of(member, true),
                None => bot(player.name.as_str(), Some(player.portrait)),
            });
        }
    } else {
        for member in room.next_seating() {
            tiles.push(member.map_or(bot("Open seat", None), |member| Tile::of(member, true)));
        }
    }
    let teams = Teams::new(tiles.len(), room.teams.unwrap_or(0));
    for (seat, tile) in Seat::all(tiles.len()).zip(&mut tiles) {
        tile.team = teams.has_partners().then(|| teams.of(seat));
    }
    let seated: Vec<u32> = tiles
        .iter()
        .filter_map(|tile| Some(tile.member?.id))
        .collect();
    let rest = room
        .members
        .iter()
        .filter(|member| !seated.contains(&member.id));
    tiles.extend(rest.map(|member| Tile::of(member, false)));
    tiles
}

pub(super) fn draw_trouble<R: Rules>(canvas: &mut Canvas<'_>, theme: &Theme, online: &Online<R>) {
    if let Some(words) = online.trouble() {
        let style = theme.style().centered();
        let plate = Rect::around(TROUBLE, ((style.width(&words) + 12).min(316), 15));
        theme.draw_frame(canvas, "button-hot", plate);
        canvas.text_in(&words, plate.inset_xy(3, 0), style);
    }
}

/// The reactions, to choose one from.
pub(super) struct Say<R: Rules>(pub Online<R>);

impl<R: Rules, S: 'static> Scene<S> for Say<R> {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        let (ui, canvas) = (&mut stage.ui, &mut frame.canvas);
        let Some(area) = ui.popup(canvas, Rect::around((160, 90), (180, 90)), "Say") else {
            return stage.pop();
        };
        let mut chosen = None;
        for (reaction, &said) in REACTIONS.iter().enumerate() {
            let rect =
                area.column(reaction % 2, 2, 4)
                    .row(reaction / 2, REACTIONS.len().div_ceil(2), 4);
            if ui.button(canvas, rect, said) {
                chosen = Some(reaction);
            }
        }
        if let Some(reaction) = chosen {
            self.0.client().send(&Request::React { reaction });
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

//! The duel's table: it shows the board as the playback has it, and turns clicks into actions.

use super::{
    Action, Duel, Kind, Piece, Side, Slot,
    board::{Board, ME, Shown, slot_rect},
    hud,
    playback::{Playback, Showing},
};
use crate::{
    deck::{CardDef, CardId, Faces},
    input::InputEvent,
    kit::{Change, ChangeKind, Intent, Part, Situation, TableScene},
    prelude::*,
};

const END_TURN: Rect = Rect::new(260, 135, 58, 19);
const LOG: Rect = Rect::new(48, 137, 31, 17);
const MENU: Rect = Rect::new(280, 72, 39, 14);

const REPLAY_ROW: Rect = Rect::new(2, 157, 316, 13);

type Asked = Option<Intent<Action>>;

/// An action that would spend an ability for nothing, while the person is asked about it.
struct Waste {
    action: Action,
    question: String,
}

pub struct DuelTable {
    faces: Faces,
    playback: Playback,
    board: Board,
    portrait: Sprite,
    /// The card that is waiting for a slot.
    chosen: Option<Piece>,
    /// The card that a finger has asked to read, until the next touch.
    reading: Option<Shown>,
    /// Whether the last press was the second half of a double click.
    is_double_click: bool,
    waste: Option<Waste>,
}

/// The picture that stands for a side's base.
pub fn base_picture(faces: &Faces, size: Size) -> Sprite {
    faces.picture(&CardDef::new(CardId::MAX, "base"), size)
}

impl TableScene<Duel> for DuelTable {
    fn show(&mut self, change: &Change<Duel>, _now: &Situation<'_, Duel>, _frame: &mut Frame<'_>) {
        self.chosen = None;
        match change.kind {
            ChangeKind::Step => self.playback.show(change),
            _ => self.playback = Playback::new(&change.view, self.faces.set()),
        }
    }

    fn update(&mut self, now: &Situation<'_, Duel>, frame: &mut Frame<'_>) -> Asked {
        if self.waste.is_none() {
            let speed = frame.preferences().speed.factor();
            self.playback.advance(frame.dt.mul_f32(speed));
        }
        let events = frame.input.events();
        if events
            .iter()
            .any(|event| matches!(event, InputEvent::Pressed(_) | InputEvent::KeyDown(_)))
        {
            self.is_double_click = events.contains(&InputEvent::Again);
        }
        let by_key =
            Intent::from_keys(frame.input).filter(|_| self.board.table.carried().is_none());
        let (legal, play_on) = (self.legal(now), self.board.play_on());
        let event = frame.update_table(&mut self.board.table, |drop| {
            play_on(drop.card.piece, drop.to).is_some_and(|action| legal.contains(&action))
        });
        match by_key {
            // Escape first puts back a ship that is waiting for its slot.
            Some(intent) => Some(intent).filter(|_| self.chosen.take().is_none()),
            None => self.handle(event?, now, frame),
        }
    }

    fn draw(&mut self, now: &Situation<'_, Duel>, frame: &mut Frame<'_>, ui: &mut Ui) -> Asked {
        let is_press = |event: &InputEvent| matches!(event, InputEvent::Pressed(_));
        if frame.input.events().iter().any(is_press) || !frame.input.is_touch() {
            self.reading = None;
        }
        let pressed = self.draw_board(now, frame, ui);
        for sound in self.playback.take_sounds() {
            frame.play(sound);
        }
        let is_waiting = now.is_covered() || self.waste.is_some();
        frame.keep_pace(Pace::busy_if(!self.playback.is_finished() && !is_waiting));
        pressed.or(self.ask_about_waste(&mut frame.canvas, ui))
    }

    fn is_still(&self) -> bool {
        self.playback.is_finished()
    }

    fn is_ready(&self) -> bool {
        self.playback.is_ready()
    }

    fn is_asking(&self) -> bool {
        self.waste.is_some()
    }

    fn replay_row(&self) -> Option<Rect> {
        Some(REPLAY_ROW)
    }
}

/// What the person does.
impl DuelTable {
    pub fn new(faces: &Faces, now: &Situation<'_, Duel>) -> Self {
        let mut board = Board::new(now.view().state(), faces);
        board.show(now.view());
        Self {
            portrait: base_picture(faces, Size::new(39, 23)),
            faces: faces.clone(),
            playback: Playback::new(now.view(), faces.set()),
            board,
            chosen: None,
            reading: None,
            is_double_click: false,
            waste: None,
        }
    }

    /// What the person may do, once the board has caught up.
    fn legal(&self, now: &Situation<'_, Duel>) -> Vec<Action> {
        if self.playback.has_caught_up() {
            now.legal()
        } else {
            Vec::new()
        }
    }

    fn handle(
        &mut self,
        event: Event<Shown>,
        now: &Situation<'_, Duel>,
        frame: &mut Frame<'_>,
    ) -> Asked {
        let (duel, legal) = (now.view().state(), self.legal(now));
        let play_on = self.board.play_on();
        let is_touch = frame.input.is_touch();
        match event {
            Event::Inspected { card, .. } if is_touch => self.reading = Some(card),
            Event::Clicked { card, zone, .. } if zone != self.board.mine().hand => {
                let action = self.board.mine().slot_of(zone).map(Action::Activate);
                if is_touch && action.is_none_or(|action| !legal.contains(&action)) {
                    self.reading = Some(card);
                } else if !legal.is_empty() {
                    return self.attempt(action?, Some(&card), duel, frame);
                }
            }
            _ if legal.is_empty() => {}
            Event::Clicked { card, .. } => return self.pick(&card, duel, frame),
            Event::Dropped(drop) | Event::Refused(drop) => {
                return self.attempt(
                    play_on(drop.card.piece, drop.to)?,
                    Some(&drop.card),
                    duel,
                    frame,
                );
            }
            Event::SlotClicked { zone, .. } => {
                return self.attempt(play_on(self.chosen?, zone)?, None, duel, frame);
            }
            _ => {}
        }
        None
    }

    /// Plays a card of the hand. Only a ship's slot matters, so only a ship waits for one.
    fn pick(&mut self, card: &Shown, duel: &Duel, frame: &mut Frame<'_>) -> Asked {
        let kind = duel.kind(card.piece);
        let play = |slot| Action::Play(card.piece, slot);
        let free = Slot::row(kind).find(|&slot| duel.check(play(Some(slot))).is_ok());
        if kind != Kind::Ship || free.is_none() {
            return self.attempt(play(free), Some(card), duel, frame);
        }
        let puts_back = self.chosen == Some(card.piece) && !self.is_double_click;
        self.chosen = (!puts_back).then_some(card.piece);
        self.playback.set_caption("Your turn");
        None
    }

    /// Asks for the person's action, unless it is refused or needs a second thought.
    fn attempt(
        &mut self,
        action: Action,
        card: Option<&Shown>,
        duel: &Duel,
        frame: &mut Frame<'_>,
    ) -> Asked {
        self.chosen = None;
        if let Err(refusal) = duel.check(action) {
            self.playback.set_caption(refusal.to_string());
            frame.play(Sound::refuse());
            self.board.table.shake(card?);
        } else if let Some((ability, card)) = duel.wasted_ability(action).zip(card) {
            let question = format!("{}: \"{ability}\" would do nothing now.", card.card.name);
            self.waste = Some(Waste { action, question });
        } else {
            return Some(Intent::Act(ME.into(), vec![action]));
        }
        None
    }

    fn ask_about_waste(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> Asked {
        let answers = [(true, "Spend it"), (false, "Keep it")];
        let spends = ui.question(canvas, "No target", &self.waste.as_ref()?.question, answers)?;
        let action = self.waste.take()?.action;
        spends.then(|| Intent::Act(ME.into(), vec![action]))
    }
}

/// What is drawn.
impl DuelTable {
    fn draw_board(
        &mut self,
        now: &Situation<'_, Duel>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Asked {
        let legal = self.legal(now);
        self.board.show(self.playback.view());
        self.mark_cards(&legal);
        let canvas = &mut frame.canvas;
        canvas.draw(&now.looks().backdrop, Point::ZERO);
        hud::bases(
            canvas,
            ui,
            self.playback.state(),
            &self.faces,
            &self.portrait,
        );
        for action in &legal {
            if let Action::Play(piece, Some(slot)) = *action
                && Some(piece) == self.chosen
            {
                canvas.rounded_outline(slot_rect(ME, slot), Color::LIME);
            }
        }
        let preview = self.preview();
        let caption = self.caption(now, frame.input.is_touch());
        hud::caption(canvas, &caption, preview.as_ref().map(|&(_, rect)| rect));
        let pressed = (!now.is_replay()).then(|| buttons(canvas, ui, &legal));

        frame.draw_table(&mut self.board.table);
        let canvas = &mut frame.canvas;
        match self.playback.current() {
            Some((Showing::Bolt, events, percent)) => hud::beams(canvas, events, percent),
            Some((Showing::Result, events, percent)) => hud::changes(canvas, events, percent / 10),
            _ => {}
        }
        if let Some((card, rect)) = preview {
            hud::preview(canvas, &self.faces, &card, rect);
        }
        pressed.flatten()
    }

    fn caption(&self, now: &Situation<'_, Duel>, is_touch: bool) -> String {
        if let Some(piece) = self.chosen {
            return format!(
                "Choose a slot for {}",
                self.playback.state().card(piece).name
            );
        }
        let opening = match is_touch {
            _ if now.offered().is_empty() => "",
            true => "Your turn. Play cards, then end it. The menu has the rules",
            false => "Your turn. Play cards, then end it. F1 for the rules",
        };
        self.playback.caption().unwrap_or(opening).into()
    }

    /// Raises what can be played, dims what cannot, and lights what can be activated.
    fn mark_cards(&mut self, legal: &[Action]) {
        let hand = self.board.mine().hand;
        let is_playable = |card: Piece| {
            let plays =
                |action: &Action| matches!(action, Action::Play(piece, _) if *piece == card);
            legal.iter().any(plays)
        };
        let is_ready = |card: Piece| {
            let mut board = self.playback.state().board(ME);
            board.any(|(slot, piece)| piece == card && legal.contains(&Action::Activate(slot)))
        };
        self.board.table.set_looks(|card, zone| {
            if self.chosen == Some(card.piece) {
                Look::RAISED.glowing(Color::GOLD)
            } else if is_playable(card.piece) {
                Look::RAISED
            } else if zone == hand && !legal.is_empty() {
                Look::DIMMED
            } else if is_ready(card.piece) {
                Look::PLAIN.glowing(Color::LIME)
            } else {
                Look::PLAIN
            }
        });
    }

    /// The card to read, and where: the one that the enemy is about to use, or else the one that
    /// is pointed at. It keeps off the slots that something is happening to.
    fn preview(&self) -> Option<(Shown, Rect)> {
        let announced = match self.playback.current() {
            Some((Showing::Card(piece), ..)) => Some(self.board.shown(piece)),
            _ => None,
        };
        let hovered = self.board.table.hovered().map(|(card, _)| card);
        let pointed_at = self
            .reading
            .as_ref()
            .or(hovered.filter(|_| self.chosen.is_none()));
        let card = announced.as_ref().or(pointed_at)?;

        let state = self.playback.state();
        let covers = |rect: Rect, side, slot| !rect.intersection(slot_rect(side, slot)).is_empty();
        let affected = |rect: Rect| {
            let slots = self.playback.affected();
            slots
                .filter(|&(side, slot)| covers(rect, side, slot))
                .count()
        };
        let hidden = |rect: Rect| {
            Side::BOTH.into_iter().flat_map(move |side| {
                let board = state.board(side);
                board.filter(move |&(slot, _)| covers(rect, side, slot))
            })
        };
        let [left, right] = hud::PREVIEWS;
        let rect = [right, left].into_iter().min_by_key(|&rect| {
            let hides_itself = hidden(rect).any(|(_, piece)| piece == card.piece);
            (affected(rect), hides_itself, hidden(rect).count())
        })?;
        // The enemy's card is gone before it takes effect, so it may go up wherever it must.
        (announced.is_some() || affected(rect) == 0).then(|| (card.clone(), rect))
    }
}

fn buttons(canvas: &mut Canvas<'_>, ui: &mut Ui, legal: &[Action]) -> Asked {
    let mut end = Label::new("End turn")
        .enabled(!legal.is_empty())
        .shortcut(Key::Char('e'));
    if legal == [Action::EndTurn] {
        end = end.urgent();
    }
    let buttons = [
        (END_TURN, end, Intent::Act(ME.into(), vec![Action::EndTurn])),
        (MENU, Label::new("{:menu}"), Intent::Open(Part::Pause)),
        (
            LOG,
            Label::new("Log").shortcut(Key::Char('l')),
            Intent::Open(Part::Moves),
        ),
    ];
    let mut pressed = None;
    for (rect, label, intent) in buttons {
        if ui.button(canvas, rect, label) {
            pressed = Some(intent);
        }
    }
    pressed
}

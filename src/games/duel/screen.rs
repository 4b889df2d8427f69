//! The duel as an app: the person's clicks, the bot's pace, and the end.

use super::{
    Action, Duel, Event as Happened, Kind, Piece, SetupError, Side, Slot,
    board::{Board, ME, Shown, slot_rect},
    bot_action, hud,
};
use crate::{
    deck::{CardDef, CardId, Deck, Faces},
    prelude::*,
    text::escape,
};
use std::time::Duration;

const STRIKE_MS: i32 = 420;
const AFTERMATH_MS: i32 = 900;
const RULES: &str = "Bring the enemy base to 0. Your base makes one energy a turn, and generators make more. \
Click a card and then a slot, or drag it. When you end your turn, each ship strikes the slot opposite, or the base if that is empty.\n\
{gold}Armour{/} blocks damage, {gold}thorns{/} strike back, {gold}splash{/} hits neighbours, {gold}pierce{/} carries on to the base, \
{gold}stealth{/} ignores blockers, {gold}leech{/} heals 1. A frozen ship misses one strike.";

/// A duel between the person at the screen, who goes first, and the bot.
pub struct DuelScreen {
    faces: Faces,
    decks: [Deck; 2],
    seeds: Rng,
    duel: Duel,
    /// The state before the strikes, which shows while their bolts fly.
    before: Option<Duel>,
    events: Vec<Happened>,
    since: Duration,
    board: Board,
    portrait: Sprite,
    ui: Ui,
    /// The card that is waiting for a slot.
    chosen: Option<Piece>,
    caption: String,
    paused: bool,
}

impl DuelScreen {
    /// A duel of `mine` against `theirs`, both from the set of `faces`.
    pub fn new(faces: &Faces, mine: &Deck, theirs: &Deck, seed: u64) -> Result<Self, SetupError> {
        let duel = Duel::new(faces.set(), [mine, theirs], seed)?;
        let mut board = Board::new(&duel, faces);
        board.show(&duel);
        Ok(Self {
            portrait: faces.picture(&CardDef::new(CardId::MAX, "base"), (39, 23)),
            faces: faces.clone(),
            decks: [mine.clone(), theirs.clone()],
            seeds: Rng::new(seed),
            duel,
            before: None,
            events: Vec::new(),
            since: Duration::MAX,
            board,
            ui: Ui::new(),
            chosen: None,
            caption: "Your turn. Play cards, then end it. Esc for the rules".into(),
            paused: false,
        })
    }

    /// The state of play.
    pub fn duel(&self) -> &Duel {
        &self.duel
    }

    fn since_ms(&self) -> i32 {
        self.since.as_millis().min(60_000) as i32
    }

    fn is_my_move(&self) -> bool {
        self.duel.active() == ME && self.before.is_none() && self.duel.winner().is_none()
    }

    fn act(&mut self, action: Action, frame: &mut Frame<'_>) -> bool {
        let (before, who) = (
            self.duel.clone(),
            if self.duel.active() == ME {
                "You"
            } else {
                "The enemy"
            },
        );
        self.chosen = None;
        self.events = match self.duel.apply(action) {
            Ok(events) => events.to_vec(),
            Err(refusal) => {
                self.caption = refusal.to_string();
                frame.play(Sound::refuse().with_volume(0.5));
                return false;
            }
        };
        self.caption = match (action, self.events.first()) {
            (Action::Activate(_), Some(&Happened::Used { piece, .. })) => {
                format!("{who} used {}", self.duel.card(piece).name)
            }
            (Action::Play(piece, _), _) => format!("{who} played {}", self.duel.card(piece).name),
            _ if self.duel.active() == ME => "Your turn".into(),
            _ => "The enemy's turn".into(),
        };
        self.before = self
            .events
            .iter()
            .any(|event| matches!(event, Happened::Struck { .. }))
            .then_some(before);
        self.since = Duration::ZERO;
        frame.play(
            if self.before.is_some() {
                Sound::draw()
            } else {
                Sound::play()
            }
            .with_volume(0.5),
        );
        if let Some(winner) = self.duel.winner() {
            frame.play(
                if winner == ME {
                    Sound::win()
                } else {
                    Sound::lose()
                }
                .with_volume(0.5),
            );
        }
        true
    }

    /// The action that dropping `piece` on `zone` stands for.
    fn drop_action(
        sides: &super::board::Zones,
        field: ZoneId,
        piece: Piece,
        zone: ZoneId,
    ) -> Option<Action> {
        let slot = sides.slot_of(zone);
        (slot.is_some() || zone == field).then_some(Action::Play(piece, slot))
    }

    fn handle(&mut self, event: Event<Shown>, frame: &mut Frame<'_>) {
        let (mine, field) = (self.board.mine(), self.board.field);
        let (action, card) = match event {
            Event::Dropped(drop) | Event::Refused(drop) => (
                Self::drop_action(mine, field, drop.card.piece, drop.to),
                Some(drop.card),
            ),
            Event::SlotClicked { zone, .. } => (
                self.chosen
                    .and_then(|piece| Self::drop_action(mine, field, piece, zone)),
                None,
            ),
            Event::Clicked { card, zone, .. } if zone != mine.hand => {
                (mine.slot_of(zone).map(Action::Activate), Some(card))
            }
            Event::Clicked { card, .. } => {
                let free = Slot::row(self.duel.kind(card.piece)).find(|&slot| {
                    self.duel
                        .check(Action::Play(card.piece, Some(slot)))
                        .is_ok()
                });
                // Only a ship's slot matters, so only a ship asks for one.
                if self.duel.kind(card.piece) == Kind::Ship && free.is_some() {
                    self.chosen = Some(card.piece).filter(|&piece| self.chosen != Some(piece));
                    self.caption = if self.chosen.is_some() {
                        format!("Choose a slot for {}", card.card.name)
                    } else {
                        "Your turn".into()
                    };
                    return;
                }
                (Some(Action::Play(card.piece, free)), Some(card))
            }
            _ => (None, None),
        };
        if action.is_some_and(|action| !self.act(action, frame)) {
            card.iter().for_each(|card| self.board.table.shake(card));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (duel, my_move, ms) = (
            self.before.as_ref().unwrap_or(&self.duel),
            self.is_my_move(),
            self.since_ms(),
        );
        self.board.show(duel);
        let (legal, hand) = (
            if my_move { duel.legal() } else { Vec::new() },
            self.board.mine().hand,
        );
        let ready = |piece: Piece| {
            duel.board(ME)
                .any(|(slot, held)| held == piece && legal.contains(&Action::Activate(slot)))
        };
        self.board.table.set_looks(|card, zone| {
            match legal
                .iter()
                .any(|action| matches!(action, Action::Play(piece, _) if *piece == card.piece))
            {
                true if self.chosen == Some(card.piece) => Look::RAISED.glowing(Color::GOLD),
                true => Look::RAISED,
                false if zone == hand && my_move => Look::DIMMED,
                false if ready(card.piece) => Look::PLAIN.glowing(Color::LIME),
                false => Look::PLAIN,
            }
        });
        canvas.draw(&art::frontier()["space"], Point::ZERO);
        hud::bases(
            canvas,
            &mut self.ui,
            duel,
            &self.decks,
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
        let (preview, mut line) = (self.preview(duel), Rect::new(48, 73, 229, 12));
        match preview {
            Some((_, rect)) if rect.x < 160 => _ = line.cut_left(rect.right() + 3 - line.x),
            Some((_, rect)) => _ = line.cut_right(line.right() + 2 - rect.x),
            None => {}
        }
        let style = Style::body()
            .color(Color::GOLD)
            .outline(Color::INK)
            .centered();
        let height = style.height(&self.caption, line.w).min(14);
        canvas.paragraph(
            &self.caption,
            Rect::around(line.center(), (line.w, height)),
            style,
        );
        self.board.table.draw(canvas);
        match self.before {
            Some(_) => hud::beams(canvas, &self.events, ms * 100 / STRIKE_MS),
            None if ms < AFTERMATH_MS => hud::changes(canvas, &self.events, ms / 100),
            None => {}
        }
        if let Some((card, rect)) = preview {
            hud::preview(canvas, &self.faces, &card.card, rect);
        }
    }

    /// The card to read, and where: the enemy's until it acts again, or else the one that is pointed at.
    fn preview(&self, duel: &Duel) -> Option<(Shown, Rect)> {
        let (card, avoid) = match (self.events.first(), self.board.table.hovered()) {
            (Some(&Happened::Used { side, piece }), _) if side != ME => {
                let slot = duel.board(side).find(|&(_, held)| held == piece);
                (
                    self.board.shown(piece),
                    slot.map(|(slot, _)| slot_rect(side, slot)),
                )
            }
            _ if self.chosen.is_some() => return None,
            (_, Some((card, zone))) if zone == self.board.mine().hand => (card.clone(), None),
            (_, hovered) => (
                hovered?.0.clone(),
                self.board
                    .table
                    .place_of(hovered?.0)
                    .map(|place| place.rect),
            ),
        };
        // With nothing to keep clear of, it goes where it hides fewer pieces.
        let hides = |rect: Rect| {
            let pieces = Side::BOTH
                .into_iter()
                .flat_map(|side| duel.board(side).map(move |(slot, _)| slot_rect(side, slot)));
            pieces.filter(|piece| rect.contains(piece.center())).count()
        };
        let [left, right] = hud::PREVIEWS;
        let goes_left =
            avoid.map_or_else(|| hides(left) < hides(right), |rect| rect.center().x >= 160);
        Some((card, if goes_left { left } else { right }))
    }

    /// The rules, and both sides' skills.
    fn help(&self) -> String {
        let skills = |deck| escape(&hud::skills(deck, self.faces.set()));
        let [mine, theirs] = self.decks.each_ref().map(skills);
        format!(
            "{RULES}\n\n{{gold}}Your skills{{/}}\n{mine}\n{{gold}}The enemy's skills{{/}}\n{theirs}"
        )
    }

    /// The pause menu or the result. Returns whether to leave.
    fn popup(&mut self, canvas: &mut Canvas<'_>) -> bool {
        let over = self
            .duel
            .winner()
            .filter(|_| self.before.is_none() && self.since_ms() >= AFTERMATH_MS);
        let (title, rect) = match over {
            Some(winner) => (
                if winner == ME { "Victory!" } else { "Defeat" },
                Rect::new(85, 56, 150, 46),
            ),
            None if self.paused => ("The duel", Rect::new(16, 8, 288, 184)),
            None => return false,
        };
        let Some(mut area) = self.ui.popup(canvas, rect, title) else {
            self.paused = false;
            return false;
        };
        let mut buttons = area.cut_bottom(13);
        if over.is_none() {
            canvas.paragraph(&self.help(), area, Style::body().rich());
        }
        if self.ui.button(
            canvas,
            buttons.cut_left(buttons.w / 2 - 2),
            if over.is_some() {
                "Play again"
            } else {
                "Resume"
            },
        ) {
            self.paused = false;
            if let Some(Ok(again)) = over.map(|_| {
                Self::new(
                    &self.faces,
                    &self.decks[0],
                    &self.decks[1],
                    self.seeds.next_u64(),
                )
            }) {
                *self = again;
            }
        }
        self.ui
            .button(canvas, buttons.cut_right(buttons.w - 4), "Leave")
    }
}

impl App for DuelScreen {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self.since = self.since.saturating_add(frame.dt);
        if self.before.is_some() && self.since_ms() >= STRIKE_MS {
            (self.before, self.since) = (None, Duration::ZERO);
        }
        let (my_move, field) = (self.is_my_move(), self.board.field);
        let input = self.ui.begin(frame.input, frame.dt);
        if input.key_pressed(Key::Escape) && self.board.table.carried().is_none() {
            self.paused = self.chosen.take().is_none();
        }
        let Board { table, sides, .. } = &mut self.board;
        let allowed = |drop: &Move<Shown>| {
            my_move
                && Self::drop_action(&sides[ME as usize], field, drop.card.piece, drop.to)
                    .is_some_and(|action| self.duel.check(action).is_ok())
        };
        let event = table.update(input, frame.dt, allowed);
        let bot_waits = self.duel.active() != ME && self.duel.winner().is_none() && !self.paused;
        match event {
            Some(event) if my_move => self.handle(event, frame),
            _ if bot_waits && self.before.is_none() && self.since_ms() >= AFTERMATH_MS + 200 => {
                _ = self.act(bot_action(&self.duel), frame)
            }
            _ => {}
        }

        self.draw(&mut frame.canvas);
        let end = Label::new("End turn")
            .enabled(my_move)
            .shortcut(Key::Char('e'));
        let end = if my_move && self.duel.legal().len() == 1 {
            end.urgent()
        } else {
            end
        };
        if self
            .ui
            .button(&mut frame.canvas, Rect::new(262, 138, 56, 15), end)
        {
            self.act(Action::EndTurn, frame);
        }
        self.paused |= self
            .ui
            .button(&mut frame.canvas, Rect::new(296, 155, 22, 13), "{:menu}");
        let leaves = self.popup(&mut frame.canvas);
        self.ui.end(&mut frame.canvas);
        let busy = bot_waits || self.before.is_some() || self.since_ms() < AFTERMATH_MS;
        if leaves {
            Pace::Quit
        } else {
            self.board.table.pace() | self.ui.pace() | Pace::busy_if(busy)
        }
    }
}

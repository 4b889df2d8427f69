//! The duel as a scene: the person's clicks, the bot's pace, and the end.

use super::{
    Action, Decks, Duel, Kind, Piece, Side, Slot,
    board::{Board, ME, Shown, slot_rect},
    bot::{CAPTAIN, bot_named},
    dialogs::{Choice, Dialog, Facts, Page},
    hud,
    playback::{Playback, Showing},
    saved,
};
use crate::{
    app::{Options, Question, Scene, Stage},
    deck::{CardDef, CardId, Faces},
    input::InputEvent,
    kit::{Library, Shelved},
    prelude::*,
    rules::{Bots, Match, Setup, View},
    text::escape,
};

const END_TURN: Rect = Rect::new(260, 135, 58, 19);
const LOG: Rect = Rect::new(48, 137, 31, 17);
const MENU: Rect = Rect::new(280, 72, 39, 14);

/// Whether the stage's saves last.
pub struct IsSaved(pub bool);

/// What to do with a duel that was left unfinished.
#[derive(Clone)]
enum Unfinished {
    Resume(Shelved),
    GiveUp(Shelved),
}

pub struct Battle {
    faces: Faces,
    /// Only to act in and to save. All that is drawn comes from the person's view.
    game: Match<Duel>,
    view: View<Duel>,
    bots: Bots<Duel>,
    /// Its place in the saves, from the first move on, and the revision that is there.
    library: Option<Library>,
    saved_revision: u64,
    has_looked_for_unfinished: bool,
    playback: Playback,
    board: Board,
    portrait: Sprite,
    /// The card that is waiting for a slot.
    chosen: Option<Piece>,
    /// The card that a finger has asked to read, until the next touch.
    reading: Option<Shown>,
    /// Whether the last press was the second half of a double click.
    is_double_click: bool,
    dialog: Option<Dialog>,
}

impl Battle {
    pub fn new(faces: &Faces, decks: Decks, seed: u64) -> Self {
        let game = Match::new(Setup::new(2, seed, decks)).expect("a duel is for two");
        let view = game.view(Some(ME.into()));
        let mut board = Board::new(view.state(), faces);
        board.show(&view);
        Self {
            portrait: faces.picture(&CardDef::new(CardId::MAX, "base"), (39, 23)),
            faces: faces.clone(),
            playback: Playback::new(&view, faces.set()),
            game,
            view,
            bots: Bots::new([None, bot_named(CAPTAIN, seed)]),
            library: None,
            saved_revision: 0,
            has_looked_for_unfinished: false,
            board,
            chosen: None,
            reading: None,
            is_double_click: false,
            dialog: None,
        }
    }

    /// Another with the same faces, which asks about no unfinished duel.
    fn successor(&self, decks: &Decks, seed: u64) -> Self {
        Self {
            has_looked_for_unfinished: true,
            ..Self::new(&self.faces, decks.clone(), seed)
        }
    }

    /// Plays a saved duel through, so that its log is whole, and takes this one's place.
    fn resume(&self, shelved: &Shelved, stage: &mut Stage<IsSaved>) {
        let opened = Library::resume::<Duel>(&mut stage.saves, &shelved.name)
            .and_then(|(library, now)| Ok((library, saved::open(&now, self.faces.set())?)));
        let (library, game) = match opened {
            Ok(opened) => opened,
            Err(error) => {
                return stage.notify(format!("Cannot open {}", error.in_file(&shelved.name)));
            }
        };
        let mut battle = self.successor(&game.setup().options, game.setup().seed);
        for &(_, action) in game.log().into_iter().flatten().flatten() {
            battle.act(action);
        }
        battle.playback.skip();
        battle.board.show(&battle.view);
        battle.board.table.skip();
        battle.saved_revision = battle.game.revision();
        battle.library = Some(library);
        stage.replace(battle);
    }

    fn save(&mut self, stage: &mut Stage<IsSaved>) {
        let revision = self.game.revision();
        if stage.state.0 && std::mem::replace(&mut self.saved_revision, revision) != revision {
            let saves = &mut stage.saves;
            let library = self
                .library
                .get_or_insert_with(|| Library::begin::<Duel>(saves));
            saved::save(&self.game, self.faces.set(), library, saves);
        }
    }

    pub fn whole_duel(&self) -> &Duel {
        self.game.state()
    }

    /// The duel as the person knows it.
    fn duel(&self) -> &Duel {
        self.view.state()
    }

    fn is_bots_move(&self) -> bool {
        self.duel().active() != ME && self.duel().winner().is_none()
    }

    fn is_my_move(&self) -> bool {
        self.duel().active() == ME
            && self.duel().winner().is_none()
            && self.playback.has_caught_up()
    }

    /// Carries out the person's action, unless it is refused or needs a second thought.
    fn attempt(&mut self, action: Action, card: Option<&Shown>, frame: &mut Frame<'_>) {
        self.chosen = None;
        if let Err(refusal) = self.duel().check(action) {
            self.playback.set_caption(refusal.to_string());
            frame.play(Sound::refuse());
            if let Some(card) = card {
                self.board.table.shake(card);
            }
        } else if let Some((ability, card)) = self.duel().wasted_ability(action).zip(card) {
            let question = format!("{}: \"{ability}\" would do nothing now.", card.card.name);
            self.dialog = Some(Dialog::Waste { action, question });
        } else {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        self.chosen = None;
        let me = Some(ME.into());
        match self.game.apply(self.duel().active().into(), action) {
            Ok(steps) => {
                let before = std::mem::replace(&mut self.view, self.game.view(me));
                let steps = steps.iter().map(|step| step.view(me)).collect();
                self.playback.show(before, action, steps);
            }
            Err(refusal) => self.playback.set_caption(refusal.to_string()),
        }
    }

    fn handle(&mut self, event: Event<Shown>, frame: &mut Frame<'_>) {
        let play_on = self.board.play_on();
        let is_touch = frame.input.is_touch();
        match event {
            Event::Inspected { card, .. } if is_touch => self.reading = Some(card),
            Event::Clicked { card, zone, .. } if zone != self.board.mine().hand => {
                let action = self.board.mine().slot_of(zone).map(Action::Activate);
                let action = action.filter(|_| self.is_my_move());
                if is_touch && action.is_none_or(|action| self.duel().check(action).is_err()) {
                    self.reading = Some(card);
                } else if let Some(action) = action {
                    self.attempt(action, Some(&card), frame);
                }
            }
            _ if !self.is_my_move() => {}
            Event::Clicked { card, .. } => self.pick(&card, frame),
            Event::Dropped(drop) | Event::Refused(drop) => {
                if let Some(action) = play_on(drop.card.piece, drop.to) {
                    self.attempt(action, Some(&drop.card), frame);
                }
            }
            Event::SlotClicked { zone, .. } => {
                if let Some(action) = self.chosen.and_then(|piece| play_on(piece, zone)) {
                    self.attempt(action, None, frame);
                }
            }
            _ => {}
        }
    }

    /// Plays a card of the hand. Only a ship's slot matters, so only a ship waits for one.
    fn pick(&mut self, card: &Shown, frame: &mut Frame<'_>) {
        let kind = self.duel().kind(card.piece);
        let play = |slot| Action::Play(card.piece, slot);
        let free = Slot::row(kind).find(|&slot| self.duel().check(play(Some(slot))).is_ok());
        if kind == Kind::Ship && free.is_some() {
            let puts_back = self.chosen == Some(card.piece) && !self.is_double_click;
            self.chosen = (!puts_back).then_some(card.piece);
            self.playback.set_caption("Your turn");
        } else {
            self.attempt(play(free), Some(card), frame);
        }
    }

    fn caption(&self, is_touch: bool) -> String {
        if let Some(piece) = self.chosen {
            return format!("Choose a slot for {}", self.duel().card(piece).name);
        }
        let opening = if is_touch {
            "Your turn. Play cards, then end it. The menu has the rules"
        } else {
            "Your turn. Play cards, then end it. Esc for the rules"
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
            let mut board = self.view.state().board(ME);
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

    fn draw_board(&mut self, frame: &mut Frame<'_>, ui: &mut Ui) {
        let legal = if self.is_my_move() {
            self.duel().legal()
        } else {
            Vec::new()
        };
        self.board.show(self.playback.view());
        self.mark_cards(&legal);
        let canvas = &mut frame.canvas;
        canvas.draw(&art::frontier()["space"], Point::ZERO);
        let state = self.playback.state();
        hud::bases(
            canvas,
            ui,
            state,
            &self.game.setup().options.decks,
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
        let caption = self.caption(frame.input.is_touch());
        hud::caption(canvas, &caption, preview.as_ref().map(|&(_, rect)| rect));
        self.buttons(canvas, ui, &legal);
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
    }

    fn buttons(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, legal: &[Action]) {
        let mut end = Label::new("End turn")
            .enabled(!legal.is_empty())
            .shortcut(Key::Char('e'));
        if legal == [Action::EndTurn] {
            end = end.urgent();
        }
        if ui.button(canvas, END_TURN, end) {
            self.act(Action::EndTurn);
        }
        if ui.button(canvas, MENU, "{:menu}") {
            self.dialog = Some(Dialog::menu(Page::Rules));
        }
        if ui.button(canvas, LOG, Label::new("Log").shortcut(Key::Char('l'))) {
            self.dialog = Some(Dialog::menu(Page::Log));
        }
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

    /// Both sides' skills, as markup.
    fn skills(&self) -> String {
        let skills = |deck| escape(&hud::skills(deck, self.faces.set()));
        let [mine, theirs] = self.game.setup().options.decks.each_ref().map(skills);
        format!("{{gold}}Your skills{{/}}\n{mine}\n{{gold}}The enemy's skills{{/}}\n{theirs}")
    }

    fn run_dialog(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<IsSaved>) {
        if self.dialog.is_none() && self.playback.is_finished() {
            self.dialog = self.duel().winner().map(|winner| Dialog::Over { winner });
        }
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let facts = Facts {
            skills: &self.skills(),
            log: self.playback.log(),
            is_over: self.duel().winner().is_some(),
            is_saved: stage.state.0,
        };
        match dialog.frame(frame, &mut stage.ui, &facts) {
            None => self.dialog = Some(dialog),
            Some(Choice::Close) => {}
            Some(Choice::Open(other)) => self.dialog = Some(other),
            Some(Choice::Act(action)) => self.act(action),
            Some(Choice::Options) => {
                self.dialog = Some(dialog);
                stage.push(Options::new());
            }
            Some(Choice::PlayAgain) => {
                let setup = self.game.setup();
                stage.replace(self.successor(&setup.options, Rng::new(setup.seed).next_u64()));
            }
            Some(Choice::Leave) => stage.pop(),
        }
    }
}

impl Scene<IsSaved> for Battle {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<IsSaved>) {
        match stage.result() {
            Some(Unfinished::Resume(shelved)) => self.resume(&shelved, stage),
            Some(Unfinished::GiveUp(shelved)) => stage.saves.delete(&shelved.name),
            None => {}
        }
        if !std::mem::replace(&mut self.has_looked_for_unfinished, true)
            && let Some(shelved) = saved::unfinished(self.faces.set(), &mut stage.saves)
        {
            let answers = [
                (Unfinished::GiveUp(shelved.clone()), "Give it up"),
                (Unfinished::Resume(shelved), "Go on with it"),
            ];
            let text = "You left a duel unfinished. Go on with it, or give it up for a new one?";
            stage.push(Question::new("A duel is waiting", text, answers));
        }
    }

    fn update(&mut self, frame: &mut Frame<'_>, _stage: &mut Stage<IsSaved>) {
        let is_paused = self.dialog.is_some();
        if !is_paused {
            let speed = frame.preferences().speed.factor();
            self.playback.advance(frame.dt.mul_f32(speed));
        }
        let acts =
            |event: &InputEvent| matches!(event, InputEvent::Pressed(_) | InputEvent::KeyDown(_));
        if frame.input.events().iter().any(acts) {
            self.is_double_click = frame.input.events().contains(&InputEvent::Again);
        }
        let my_move = self.is_my_move();
        let escapes = frame.input.fresh_keys().any(|key| key == Key::Escape)
            && self.board.table.carried().is_none();
        let play_on = self.board.play_on();
        let event = frame.update_table(&mut self.board.table, |drop| {
            let action = play_on(drop.card.piece, drop.to);
            my_move && action.is_some_and(|action| self.view.state().check(action).is_ok())
        });
        if escapes && self.chosen.take().is_none() {
            self.dialog = Some(Dialog::menu(Page::Rules));
        }
        if let Some(event) = event {
            self.handle(event, frame);
        }
        if !is_paused
            && self.playback.is_finished()
            && let Some((_, action)) = self.bots.think(&self.game)
        {
            self.act(action);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<IsSaved>) {
        let events = frame.input.events();
        let is_press = |event: &InputEvent| matches!(event, InputEvent::Pressed(_));
        if events.iter().any(is_press) || !frame.input.is_touch() {
            self.reading = None;
        }
        self.draw_board(frame, &mut stage.ui);
        if !frame.is_covered() {
            self.run_dialog(frame, stage);
        }
        self.save(stage);
        for sound in self.playback.take_sounds() {
            frame.play(sound);
        }
        let has_more = self.is_bots_move() || !self.playback.is_finished();
        frame.keep_pace(Pace::busy_if(has_more && self.dialog.is_none()));
    }
}

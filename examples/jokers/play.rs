//! A round at the table.

use super::{
    ending::Ending,
    joker::{self, Joker},
    menus::{Pause, ToTitle},
    poker::{self, Hand},
    run::{MOST_JOKERS, Run},
    shop::Shop,
};
use felt320::game_prelude::*;
use std::time::Duration;

const BOARD: Rect = Rect::new(2, 2, 78, 82);
const BUTTONS: Rect = Rect::new(2, 87, 78, 50);
const JOKERS: Rect = Rect::new(84, 4, 234, 55);

mixed_cards! {
    enum Piece { Card(PlayingCard), Joker(Unique<Joker>) }
}

pub struct Play {
    table: Table<Piece>,
    zones: [ZoneId; 4],
    /// The cards that are being scored, and how many of them and of the jokers have been.
    played: Vec<PlayingCard>,
    counted: usize,
    chips: u32,
    mult: u32,
    score: CountUp,
}

impl Play {
    pub fn new() -> Self {
        let mut table = Table::new(joker::atlas());
        let zones = [
            Zone::pile((330, 140)).face_down(),
            Zone::row(Rect::new(2, 143, 316, 55)).selectable(5),
            Zone::row(Rect::new(84, 66, 234, 55)).inert(),
            Zone::row(JOKERS).lift(2),
        ];
        Self {
            zones: zones.map(|zone| table.add(zone.drag(Drag::Never))),
            table,
            played: Vec::new(),
            counted: 0,
            chips: 0,
            mult: 0,
            score: CountUp::default(),
        }
    }

    /// Adds the next card's or joker's share, or else the whole hand to the score.
    fn count_next(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let run = &mut stage.state;
        let hand = poker::rate(&self.played);
        let of_card = |&card| (Piece::from(card), (poker::chips_of(card), 0));
        let of_joker = |&joker: &Unique<Joker>| (joker.into(), joker.bonus(&hand));
        let cards = hand.scoring.iter().map(of_card);
        let shares = cards.chain(run.jokers.iter().map(of_joker));
        let next = shares.filter(|share| share.1 != (0, 0)).nth(self.counted);
        let Some((piece, (chips, mult))) = next else {
            run.add_hand(self.chips * self.mult);
            run.replace(&std::mem::take(&mut self.played));
            if run.score >= run.goal() {
                run.gold += 4 + run.plays;
                stage.effects.burst(Burst::confetti((200, 200)));
            }
            stage.effects.shake(self.mult.min(24) as i32 / 4);
            return self.table.hold(Duration::from_millis(1200));
        };
        self.counted += 1;
        self.chips += chips;
        self.mult += mult;
        let color = if mult > 0 { Color::ROSE } else { Color::SKY };
        if let Some(place) = self.table.place_of(&piece) {
            let text = format!("+{}", chips + mult);
            stage.effects.float(text, place.rect.center(), color);
        }
        self.table.pop(&piece);
        self.table.hold(Duration::from_millis(300));
        frame.play(Sound::coin().with_pitch(0.7 + 0.08 * self.counted as f32));
    }

    fn chosen(&self, run: &Run) -> Vec<PlayingCard> {
        let is_chosen = |card: &PlayingCard| self.table.is_selected(&Piece::from(*card));
        run.hand.iter().copied().filter(is_chosen).collect()
    }

    /// Of the `cards` that make `hand`, lights those that score and dims the rest.
    fn mark_cards(&mut self, cards: &[PlayingCard], hand: &Hand) {
        self.table.set_looks(|piece, _| match piece {
            Piece::Card(card) if hand.scoring.contains(card) => Look::PLAIN.glowing(Color::LIME),
            Piece::Card(card) if cards.contains(card) => Look::DIMMED,
            _ => Look::PLAIN,
        });
    }

    fn draw_board(&mut self, frame: &mut Frame, ui: &mut Ui, run: &Run, hand_name: &str) {
        let score = self.score.follow(run.score, frame.clock);
        let canvas = &mut frame.canvas;
        ui.panel(canvas, BOARD);
        let mut area = BOARD.inset(4);
        let small = Style::body().rich().centered();
        canvas.text_in(
            &format!("Round {}, ${}", run.round, run.gold),
            area.cut_top(9),
            small,
        );
        let large = Style::title().color(Color::GOLD).centered();
        canvas.text_in(&score.to_string(), area.cut_top(15), large);
        ui.bar(
            canvas,
            area.cut_top(5),
            score as i32,
            run.goal() as i32,
            Color::GOLD,
        );
        canvas.text_in(
            &format!("{{mist}}of {}", run.goal()),
            area.cut_top(12),
            small,
        );

        canvas.text_in(hand_name, area.cut_top(16), small);
        let [chips, mult] = area.cut_bottom(15).columns(10);
        for (rect, figure, color) in [
            (chips, self.chips, Color::BLUE),
            (mult, self.mult, Color::RED),
        ] {
            canvas.fill(rect.inset(1), color);
            canvas.rounded_outline(rect, Color::INK);
            canvas.text_in(
                &figure.to_string(),
                rect,
                small.color(Color::WHITE).shadow(Color::INK),
            );
        }
        canvas.text_in("x", chips.union(mult), small);
    }

    fn buttons(&mut self, canvas: &mut Canvas, stage: &mut Stage<Run>) {
        let Stage { state: run, ui, .. } = stage;
        let chosen = self.chosen(run);
        let may_act =
            !chosen.is_empty() && self.played.is_empty() && run.plays > 0 && run.score < run.goal();
        let [play, discard, menu] = BUTTONS.rows(4);
        let label = format!("Play ({})", run.plays);
        if ui.button(canvas, play, Label::new(&label).urgent().enabled(may_act)) {
            self.played = chosen.clone();
            self.counted = 0;
            self.table.clear_selection();
        }
        let label = format!("Discard ({})", run.discards);
        if ui.button(
            canvas,
            discard,
            Label::new(&label).enabled(may_act && run.discards > 0),
        ) {
            run.discards -= 1;
            run.replace(&chosen);
            run.save(&mut stage.saves);
        }
        if ui.button(canvas, menu, Label::new("Menu").shortcut(Key::Escape)) {
            stage.push(Pause);
        }
    }
}

impl Scene<Run> for Play {
    fn enter(&mut self, _frame: &mut Frame, stage: &mut Stage<Run>) {
        if let Some(ToTitle) = stage.result() {
            stage.pop();
        }
    }

    fn update(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        frame.update_table(&mut self.table, |_| false);
        if self.table.is_moving() {
            return;
        }
        if !self.played.is_empty() {
            self.count_next(frame, stage);
            stage.state.save(&mut stage.saves);
        } else if stage.state.score >= stage.state.goal() {
            stage.push(Shop::new());
        } else if stage.state.plays == 0 {
            frame.play(Sound::lose());
            let ending = Ending::new(stage);
            stage.replace(ending);
        }
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        let Stage { state: run, ui, .. } = stage;
        let [deck, hand, played, jokers] = self.zones;
        let held = run.hand.iter().filter(|card| !self.played.contains(card));
        self.table.show_kind(deck, &run.deck);
        self.table.show_kind(hand, held);
        self.table.show_kind(played, &self.played);
        self.table.show_kind(jokers, &run.jokers);

        let is_scoring = !self.played.is_empty();
        let cards = if is_scoring {
            self.played.clone()
        } else {
            self.chosen(run)
        };
        let rated = poker::rate(&cards);
        if cards.is_empty() {
            (self.chips, self.mult) = (0, 0);
        } else if !is_scoring {
            (self.chips, self.mult) = (rated.chips, rated.mult);
        }
        self.mark_cards(&cards, &rated);

        frame.canvas.draw(art::felt(), (0, 0));
        frame
            .canvas
            .fill(JOKERS.inset(-1), Color::INK.with_alpha(50));
        if run.jokers.is_empty() {
            let words = format!("Up to {MOST_JOKERS} jokers go here");
            frame
                .canvas
                .text_in(&words, JOKERS, Style::body().color(Color::MIST).centered());
        }
        self.draw_board(
            frame,
            ui,
            run,
            if cards.is_empty() {
                "Pick up to five"
            } else {
                rated.name
            },
        );
        frame.draw_table(&mut self.table);
        ui.card_tooltip(&frame.canvas, &self.table, |piece| match piece {
            Piece::Joker(joker) => Some(joker.text()),
            Piece::Card(_) => None,
        });
        self.buttons(&mut frame.canvas, stage);
    }
}

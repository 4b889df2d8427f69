//! A round at the table.

use super::{joker, joker::Joker, poker, run::Run, shop::Shop};
use felt320::game_prelude::*;
use std::time::Duration;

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
            Zone::row(Rect::new(84, 4, 234, 55)).lift(2),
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
            run.score += self.chips * self.mult;
            run.plays -= 1;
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
}

impl Scene<Run> for Play {
    fn update(&mut self, frame: &mut Frame, stage: &mut Stage<Run>) {
        frame.update_table(&mut self.table, |_| false);
        if self.table.is_moving() {
            return;
        }
        if !self.played.is_empty() {
            self.count_next(frame, stage);
            stage.saves.save("run", 1, &stage.state);
        } else if stage.state.score >= stage.state.goal() {
            stage.push(Shop::new());
        } else if stage.state.plays == 0 {
            stage.saves.delete("run");
            stage.notify(format!("Out of hands in round {}", stage.state.round));
            stage.pop();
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

        let chosen = self.chosen(run);
        let is_scoring = !self.played.is_empty();
        let rated = poker::rate(if is_scoring { &self.played } else { &chosen });
        if !is_scoring {
            (self.chips, self.mult) = (rated.chips, rated.mult);
        }
        let score = self.score.follow(run.score, frame.clock);
        let canvas = &mut frame.canvas;
        canvas.draw(art::felt(), (0, 0));
        ui.panel(canvas, Rect::new(2, 2, 78, 74));
        let large = Style::title().color(Color::GOLD).centered();
        canvas.text(&score.to_string(), (41, 19), large);
        let (round, goal, gold) = (run.round, run.goal(), run.gold);
        let (name, chips, mult) = (rated.name, self.chips, self.mult);
        let text = format!(
            "Round {round}, ${gold}\n\n\nof {goal}\n\n{name}\n{{sky}}{chips}{{/}} x {{rose}}{mult}"
        );
        canvas.paragraph(
            &text,
            Rect::new(4, 8, 74, 76),
            Style::body().rich().centered(),
        );

        let may_act = !chosen.is_empty() && !is_scoring && run.plays > 0 && run.score < goal;
        let [play, discard, options] = Rect::new(2, 79, 78, 48).rows(3);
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
            stage.saves.save("run", 1, run);
        }
        frame.draw_table(&mut self.table);
        ui.card_tooltip(&frame.canvas, &self.table, |piece| match piece {
            Piece::Joker(joker) => Some(joker.text()),
            Piece::Card(_) => None,
        });
        let label = Label::new("Options").shortcut(Key::Escape);
        if ui.button(&mut frame.canvas, options, label) {
            stage.push(Options::new());
        }
    }
}

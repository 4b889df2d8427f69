//! A steady frame allocates nothing. This needs a test program of its own, since it
//! replaces the allocator.

use felt320::{game_prelude::*, input::InputEvent};
use std::time::Duration;

#[test]
fn a_steady_frame_of_the_table_allocates_nothing() {
    let (mut table, mut canvas, mut input) =
        (Table::new(art::standard()), Canvas::default(), Input::new());
    for zone in [
        Zone::hand().reorderable(),
        Zone::pile((9, 9)),
        Zone::fan((160, 90)),
        Zone::cascade((270, 9)),
    ] {
        table.add(zone);
    }
    let deck = PlayingCard::deck();
    let zones = [0..30, 30..40, 40..46, 46..52].map(|range| deck[range].to_vec());
    let mut frames = |count: i32| {
        for i in 0..count {
            input.push(InputEvent::PointerMoved(Point::new(i * 7 % 320, 185)));
            table.update(&input, Duration::from_millis(16), |_| true);
            input.end_frame();
            table.show_all(&zones);
            canvas.draw(art::felt(), (0, 0));
            table.draw(&mut canvas);
        }
    };
    assert!(allocation_counter::measure(|| frames(3)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| frames(200)).count_total, 0);
}

struct Game {
    table: Table<PlayingCard>,
    hand: ZoneId,
    cards: Vec<PlayingCard>,
    music: Sound,
}

impl Scene for Game {
    fn update(&mut self, frame: &mut Frame, _stage: &mut Stage) {
        frame.update_table(&mut self.table, |_| true);
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage) {
        frame.play_music(&self.music);
        frame.canvas.draw(art::felt(), (0, 0));
        self.table.show(self.hand, &self.cards);
        frame.draw_table(&mut self.table);
        let row = Rect::new(9, 9, 200, 13);
        stage
            .ui
            .buttons(&mut frame.canvas, row, ["Play", "Discard"]);
        stage
            .ui
            .card_tooltip(&frame.canvas, &self.table, |_| Some("A card"));
    }
}

#[test]
fn a_steady_frame_of_scenes_with_effects_and_music_allocates_nothing() {
    let mut table = Table::new(art::standard());
    let game = Game {
        hand: table.add(Zone::hand()),
        table,
        cards: PlayingCard::deck()[..20].to_vec(),
        music: Sound::coin(),
    };
    let mut scenes = Scenes::new((), game);
    let stage = scenes.stage_mut();
    stage.notify("A notice");
    stage
        .effects
        .burst(Burst::confetti((160, 200)).life(Duration::from_secs(9)));
    let mut runner = host::Runner::new(scenes);
    let mut mixer = felt320::sound::Mixer::new(48_000);
    mixer.play_music(&Sound::coin(), Duration::ZERO);
    let mut frames = |count: i32| {
        for i in 0..count {
            runner.push(InputEvent::PointerMoved(Point::new(30 + i % 200, 185)));
            runner.step(Duration::from_millis(16));
            mixer.fill(&mut [0.0; 1600]);
        }
    };
    assert!(allocation_counter::measure(|| frames(30)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| frames(200)).count_total, 0);
}

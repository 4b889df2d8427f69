//! Last Card inside another game: its own cast and table, and gold for the winner.

use felt320::{game_prelude::*, games::uno::*};

const STAKE: u32 = 10;

struct Inn {
    gold: u32,
    art: Sprite,
    seed: u64,
}

fn hall(frame: &mut Frame, stage: &mut Stage<Inn>) {
    let outcome = stage.result::<Outcome>();
    let inn = &mut stage.state;
    if let Some(outcome) = outcome.filter(|outcome| outcome.won) {
        inn.gold += STAKE * outcome.scores.len() as u32;
        stage.effects.burst(Burst::sparks((160, 70)));
        frame.play(Sound::coin());
    }
    frame.canvas.draw(&inn.art, (0, 0));
    let style = Style::title().color(Color::GOLD).outline(Color::INK);
    let purse = format!("{} gold", inn.gold);
    frame.canvas.text(&purse, (160, 66), style.centered());
    let label = Label::new("Play a round for 10").enabled(inn.gold >= STAKE);
    let menu = Rect::new(110, 90, 100, 17);
    if stage.ui.menu(&mut frame.canvas, menu, [label]).is_some() {
        inn.gold -= STAKE;
        inn.seed += 1;
        let game = round(&inn.art, inn.seed);
        stage.push_app(game);
    }
}

fn round(picture: &Sprite, seed: u64) -> LastCard {
    let face = |i| picture.cropped(Rect::new(24 * i, 200, 24, 24));
    let names = ["Rover", "Greta", "Odo", "Brann"].into_iter().zip(0..);
    let setup = Setup::new(4, seed).expect("four may play");
    LastCard::mini_game(Match::new(&setup, 1, Level::Easy).with_target(0))
        .with_cast(names.map(|(name, i)| Character::new(name, &face(i))))
        .with_backdrop(&picture.cropped(Size::SCREEN.into()))
}

pub fn game(seed: u64) -> impl App {
    let art = Sprite::from_png(include_bytes!("tavern.png")).expect("it is a PNG");
    let inn = Inn {
        gold: 50,
        art,
        seed,
    };
    Scenes::new(inn, hall).with_transition(Transition::Fade)
}

fn main() -> Result<(), WindowError> {
    Window::new("The Tavern").run(game(host::random_seed()))
}

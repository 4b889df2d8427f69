//! Dungeon: a deck-builder for one. Its cards and its foes are the rows of `cards.csv`, so
//! `simulate --seats greedy --rounds 2000` shows at once what a change there does.

pub mod rules;

use felt320::{
    kit::{Character, Mood, prelude::*},
    layout::Row,
};
use rules::{CARDS, Dungeon, FLOORS, FULL_LIFE, Intent, REST};

const CARD: Size = Size::new(47, 58);
const HALL: Rect = Rect::new(60, 30, 200, 58);
const HAND: Rect = Rect::new(52, 140, 216, 58);

const HELP: &str = "Fight your way down six floors, and slay the dragon.\n\nEach turn you draw five cards and have 3 {:bolt} to play them with. Choose an attack, and then its target. {:shield} blocks harm until your next turn.\n\nOver each foe is what it will do when you end your turn: {:sword} hit you, {:shield} guard itself, {:card} put wounds in your deck, or {:up} grow stronger.\n\nAfter each fight, add a card to your deck, or rest to heal.";

fn badges(state: &Dungeon, card: SetCard) -> Vec<Badge> {
    let Some((foe, intent)) = state.foe(card).zip(state.intent(card)) else {
        return Vec::new();
    };
    let (text, meaning) = match intent {
        Intent::Hit(harm) => (format!("{{:sword}} {harm}"), format!("will hit for {harm}")),
        Intent::Guard(block) => (
            format!("{{:shield}} {block}"),
            format!("will guard for {block}"),
        ),
        Intent::Curse(wounds) => (
            format!("{{:card}} {wounds}"),
            format!("will add {wounds} to your wounds"),
        ),
        Intent::Rage(more) => (
            format!("{{:up}} {more}"),
            format!("will grow {more} stronger"),
        ),
        Intent::Stunned => ("Stunned".into(), "stunned".into()),
    };
    let counter = |amount: i32, icon: &str, what: &str| {
        Badge::new(format!("{icon}{amount}")).meaning(format!("{amount} {what}"))
    };
    let mut badges = vec![
        counter(foe.life.max(0), "{:heart} ", "life")
            .color(Color::NIGHT)
            .at(Corner::BottomRight),
        Badge::new(text)
            .meaning(meaning)
            .color(Color::DUSK)
            .at(Corner::Above),
    ];
    if foe.block > 0 {
        badges.push(
            counter(foe.block, "{:shield} ", "block")
                .color(Color::BLUE)
                .at(Corner::BottomLeft),
        );
    }
    if foe.poison > 0 {
        badges.push(
            counter(foe.poison, "", "poison")
                .color(Color::GREEN)
                .at(Corner::BottomLeft),
        );
    }
    badges
}

fn prompt(state: &Dungeon, seat: Seat) -> String {
    let mut legal = Vec::new();
    state.legal(seat, &mut legal);
    match legal.first().map(|act| act.verb) {
        Some("enter") => "The dungeon waits".into(),
        Some("take") => format!("Take a card, or rest for {{:heart}} {REST}"),
        Some("play") => format!("{{gold}}{}{{/}} {{:bolt}} to spend", state.energy),
        _ => "Nothing left to play".into(),
    }
}

/// Writes how many cards the deck and the discards have, over each.
fn count_piles(canvas: &mut Canvas, view: &View<Dungeon>, places: &Places<Dungeon>) {
    let style = Style::body().outline(Color::INK).centered();
    for pile in ["deck", "discards"] {
        if let Some(rect) = places.of_pile(pile) {
            let text = format!("{pile} {}", view.pile(pile).len());
            canvas.text(&text, (rect.center().x, HAND.bottom() - 9), style);
        }
    }
}

/// Answers a cue by floating its amount, as `pattern` has it.
fn figure(pattern: &'static str, color: Color, sound: fn() -> Sound) -> impl Fn(&mut Flourish) {
    move |show| {
        show.float(pattern.replace('#', &show.amount.to_string()), color);
        show.play(sound());
    }
}

pub fn game() -> Game<Dungeon> {
    let sheet = |_: &str| Sprite::from_png(include_bytes!("pictures.png"));
    let pictures =
        Atlas::from_manifest(include_str!("manifest.toml"), sheet).expect("the art is sound");
    let hero = Character::new("Wren", &pictures["hero-calm"])
        .with_mood(Mood::Happy, &pictures["hero-happy"])
        .with_mood(Mood::Upset, &pictures["hero-upset"]);
    let in_the_hall = || Zone::new(Row::new(HALL).gap(14)).drag(Drag::Never).lift(2);
    Game::<Dungeon>::new("Dungeon", CARDS.art_with(&pictures, CARD))
        .with_backdrop(&pictures["hall"])
        .with_cast([hero])
        .with_pile("deck", |_| Zone::pile((2, HAND.y)).drag(Drag::Never))
        .with_pile("discards", |_| Zone::pile((271, HAND.y)).drag(Drag::Never))
        .with_pile("foes", move |_| in_the_hall())
        .with_pile("rewards", move |_| in_the_hall())
        .with_pile("hand", |_| {
            Zone::new(Row::new(HAND).gap(1)).lift(8).pop_out()
        })
        .with_tools(Rect::new(256, 3, 62, 14))
        .with_badges(badges)
        .with_sideways(|state, card| state.intent(card) == Some(Intent::Stunned))
        .with_over_painter(count_piles)
        .with_prompt(prompt)
        .with_status(|state| {
            format!(
                "Floor {} of {}",
                (state.cleared + 1).min(FLOORS.len()),
                FLOORS.len()
            )
        })
        .with_note(|state, _| {
            let Dungeon {
                life,
                block,
                energy,
                ..
            } = state;
            format!("{{:heart}} {life}/{FULL_LIFE}\n{{:bolt}} {energy}  {{:shield}} {block}")
        })
        .with_cue(
            "hit",
            figure("-#", Color::WHITE, || Sound::play().with_pitch(0.6)),
        )
        .with_cue("hit", |show| show.shake_card())
        .with_cue("poison", figure("-#", Color::LIME, Sound::tick))
        .with_cue("block", figure("+# {:shield}", Color::SKY, Sound::tick))
        .with_cue("heal", figure("+# {:heart}", Color::LIME, Sound::coin))
        .with_cue("foe moves", |show| show.pop_card())
        .with_cue("slain", |show| show.sparks(Color::ROSE))
        .with_cue("hurt", |show| match show.amount {
            0 => show.float("Blocked", Color::SKY),
            harm => {
                show.float(format!("-{harm}"), Color::ROSE);
                show.shake(1 + harm / 5);
                show.play(Sound::refuse());
            }
        })
        .with_score_row("Floors cleared", |state, _| state.cleared)
        .with_score_row("Life left", |state, _| state.life)
        .with_score_row("Cards in your deck", |state, _| state.cards_owned())
        .with_help(HELP)
}

fn main() -> std::process::ExitCode {
    game().run()
}

#[test]
fn the_rules_hold() {
    Checker::<Dungeon>::default().matches(8).run().unwrap();
}

//! How a host dresses a game.

use crate::{
    app::Speed,
    kit::{Cast, Character, Game, Mood, Names, Offers},
    prelude::*,
    rules::Rules,
    table::Colors,
    text::Font,
    ui::{Scheme, Theme},
};

/// The theme's sprites that art can replace. Others, such as `star`, could be the name of a card or a character.
const FRAMES: [&str; 12] = [
    "panel",
    "panel-lit",
    "popup",
    "tooltip",
    "field",
    "focus",
    "thumb",
    "button",
    "button-hover",
    "button-down",
    "button-off",
    "button-hot",
];

#[derive(Clone)]
pub(crate) struct Dress {
    /// Any of: faces and `back`, a `backdrop`, the [`FRAMES`], and portraits such as `Greta` and `Greta-upset`.
    pub art: Atlas,
    pub scheme: Option<Scheme>,
    pub marks: Colors,
    pub font: Option<Font>,
    pub title_font: Option<Font>,
    pub speed: Speed,
    pub offers: Offers,
    /// Whether the host's picture shows in place of the felt.
    pub is_see_through: bool,
}

impl Default for Dress {
    fn default() -> Self {
        Self {
            art: Atlas::new(),
            scheme: None,
            marks: Colors::default(),
            font: None,
            title_font: None,
            speed: Speed::Normal,
            offers: Offers::MINI_GAME,
            is_see_through: false,
        }
    }
}

impl Dress {
    /// Gives `game` all but the cards' art, which each game takes in its own way.
    pub(super) fn put_on<R: Rules>(&self, mut game: Game<R>, names: &Names) -> Game<R> {
        game.looks.marks = self.marks;
        game.looks.cast = self.cast(&game.looks.cast, names);
        if let Some(backdrop) = self.art.get("backdrop") {
            game = game.with_backdrop(backdrop);
        } else if self.is_see_through {
            game = game.with_backdrop(&Canvas::default().to_sprite());
        }
        game.with_theme(self.theme()).with_offers(self.offers)
    }

    fn theme(&self) -> Theme {
        let mut theme = self
            .scheme
            .into_iter()
            .fold(Theme::default(), Theme::with_scheme);
        for name in FRAMES {
            if let Some(own) = self.art.get(name) {
                theme.sprites.insert(name, own.clone());
            }
        }
        if let Some(font) = &self.font {
            theme.font = font.clone();
        }
        if let Some(font) = self.title_font.as_ref().or(self.font.as_ref()) {
            theme.title_font = font.clone();
        }
        theme
    }

    /// The `usual` cast, with the portraits that the art has for these `names`.
    fn cast(&self, usual: &Cast, names: &Names) -> Cast {
        let picture = |name: &str| {
            let mut pictures = self.art.iter();
            let found = pictures.find(|(own, _)| own.to_lowercase() == name.to_lowercase());
            found.map(|(_, sprite)| sprite)
        };
        let character = |seat| {
            let name = names.name(seat);
            let in_mood = |mood: Mood| picture(&format!("{name}-{}", mood.name()));
            let calm = in_mood(Mood::Calm).or(picture(name));
            let face = |mood| in_mood(mood).or(calm).unwrap_or(usual.portrait(seat, mood));
            let moods = [Mood::Thinking, Mood::Happy, Mood::Upset].into_iter();
            moods.fold(Character::new(name, face(Mood::Calm)), |character, mood| {
                character.with_mood(mood, face(mood))
            })
        };
        names.seats().map(character).collect()
    }
}

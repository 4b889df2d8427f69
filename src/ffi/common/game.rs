//! Any game, in the caller's loop.

use super::{
    Hands, Mistake,
    origin::{Origin, Rulebook, Wanted},
    palette_for,
    save::Save,
};
use crate::{
    games::uno,
    input::Poller,
    kit::{
        Game,
        hosted::{Beginning, Dress, Hosted, MoveText, Plan, Swapper},
    },
    prelude::*,
    rules::Rules,
    sound::Mixer,
};
use std::time::Duration;

pub struct HostGame {
    pub table: Box<dyn Hosted>,
    origin: Origin,
    rulebook: Rulebook,
    dress: Dress,
    poller: Poller,
}

impl HostGame {
    pub fn new(wanted: &Wanted, plan: &Plan, dress: Dress) -> Result<Self, Mistake> {
        let (origin, rulebook) = wanted.find()?;
        Self::begin(origin, rulebook, &Beginning::New(plan), dress)
    }

    /// Goes on with a saved match, by the rules that it names unless others are `wanted`.
    pub fn load(bytes: &[u8], wanted: Option<&Wanted>, dress: Dress) -> Result<Self, Mistake> {
        let save = Save::read(bytes)?;
        let (origin, rulebook) = match wanted {
            Some(wanted) => wanted.find()?,
            None => (save.game.clone(), save.game.open()?),
        };
        Self::begin(origin, rulebook, &Beginning::Saved(&save.table), dress)
    }

    fn begin(
        origin: Origin,
        rulebook: Rulebook,
        beginning: &Beginning<'_>,
        dress: Dress,
    ) -> Result<Self, Mistake> {
        let table = match &rulebook {
            Rulebook::LastCard => host(
                uno::game_with_art(&dress.art),
                uno::hosting::swap,
                |_, action| uno::hosting::move_text(action),
                beginning,
                &dress,
            ),
            #[cfg(feature = "script")]
            Rulebook::Script(script) => host(
                script.game_with_art(&dress.art),
                |setup, keys| setup.swaps.push(keys),
                crate::rules::offers::exact_text::<crate::script::Scripted>,
                beginning,
                &dress,
            ),
        };
        let game = Self {
            table: table?,
            origin,
            rulebook,
            dress,
            poller: Poller::new(),
        };
        game.check_script().map(|()| game)
    }

    /// Plays one frame. With no mixer it offers no control for sound.
    pub fn update(
        &mut self,
        hands: &Hands,
        dt: Duration,
        has_mixer: bool,
    ) -> Result<Sounds, Mistake> {
        self.check_script()?;
        let events = hands.events(&mut self.poller, dt).collect();
        let sounds = Sounds(self.table.step(events, dt, has_mixer));
        self.check_script().map(|()| sounds)
    }

    pub fn act(&mut self, text: &str) -> Result<(), Mistake> {
        let acted = self.table.act(text);
        self.check_script()?;
        acted.map_err(Mistake::Invalid)
    }

    pub fn save(&self) -> Vec<u8> {
        Save::new(self.origin.clone(), self.table.save()).to_bytes()
    }

    /// At most `count` colours that suit all of it.
    pub fn palette(&self, count: usize) -> Vec<Color> {
        let cards = match &self.rulebook {
            Rulebook::LastCard => {
                let own = art::as_last_card(&self.dress.art);
                let usual = art::last_card().iter();
                usual
                    .map(|(name, face)| own.get(name).unwrap_or(face).clone())
                    .collect::<Vec<_>>()
            }
            #[cfg(feature = "script")]
            Rulebook::Script(script) => script.card_pictures(&self.dress.art),
        };
        palette_for(
            cards.iter().chain(&self.table.scenery()),
            self.dress.marks,
            count,
        )
    }

    /// Gives the error that a script has stopped at, if it has.
    fn check_script(&self) -> Result<(), Mistake> {
        match &self.rulebook {
            Rulebook::LastCard => Ok(()),
            #[cfg(feature = "script")]
            Rulebook::Script(script) => script
                .failure()
                .map_or(Ok(()), |error| Err(error.clone().into())),
        }
    }
}

/// What one frame has to play. They are handed over afterwards, so that an audio thread never waits for a frame.
pub struct Sounds(Vec<crate::app::Request>);

impl Sounds {
    pub fn send_to(self, mixer: &mut Mixer) {
        for request in self.0 {
            request.send_to(mixer);
        }
    }
}

fn host<R: Rules>(
    game: Game<R>,
    swap: Swapper<R>,
    move_text: MoveText<R>,
    beginning: &Beginning<'_>,
    dress: &Dress,
) -> Result<Box<dyn Hosted>, Mistake> {
    let full = match beginning {
        Beginning::New(plan) => game.planned(plan, swap).map_err(Mistake::Invalid)?,
        Beginning::Saved(saved) => game.read_saved(saved)?,
    };
    game.hosted(full, beginning, dress, move_text)
        .map_err(Mistake::Invalid)
}

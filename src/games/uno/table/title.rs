//! The title's picture: the logo, over bots that play on and on in silence.

use super::{CardArt, tableau::Tableau};
use crate::{
    games::uno::{Level, Match, Round, Seat, Setup, bot_named, format::Events},
    kit::{Format, Looks, Names},
    prelude::*,
    rules::{Bots, View},
};

const BOTS: usize = 3;

pub struct TitlePicture {
    cards: CardArt,
    seed: u64,
    /// It is dealt when the title first shows.
    round: Option<Exhibition>,
    tableau: Option<Tableau>,
}

/// One round among bots.
struct Exhibition {
    game: Match,
    names: Names,
    bots: Bots<Round>,
    view: View<Round>,
    /// How many of the view's events have been shown.
    shown: usize,
}

impl Exhibition {
    fn new(seed: u64) -> Self {
        let game = Match::new(
            &Setup::new(BOTS, seed).expect("three may play"),
            0,
            Level::Normal,
        );
        let seeds = Events.bot_seeds(&game.full).into_iter();
        Self {
            names: Names::new(&game.full.players),
            bots: Bots::new(seeds.map(|seed| bot_named(Level::Normal.name(), seed))),
            view: game.full.game.view(None),
            shown: 0,
            game,
        }
    }

    /// Makes the next move, or deals again.
    fn advance(&mut self) {
        match self.bots.think(&self.game.full.game) {
            Some((seat, action)) => {
                let _ = self.game.apply(seat, action);
                self.view = self.game.full.game.view(None);
            }
            None => *self = Self::new(self.game.round().setup().seed().wrapping_add(1)),
        }
    }
}

impl TitlePicture {
    pub fn new(cards: &CardArt, seed: u64) -> Self {
        Self {
            cards: cards.clone(),
            seed,
            round: None,
            tableau: None,
        }
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, looks: &Looks) {
        let round = self.round.get_or_insert_with(|| Exhibition::new(self.seed));
        let tableau = self
            .tableau
            .get_or_insert_with(|| Tableau::new(&self.cards, BOTS, Seat(0)));
        let preferences = frame.preferences();
        tableau.dress(preferences, None);
        if !tableau.table.is_moving() && !preferences.reduced_motion {
            round.advance();
        }
        let events = round.view.state().events();
        let shown = std::mem::replace(&mut round.shown, events.len());
        tableau.announce(&round.view, &round.names, &events[shown..]);
        tableau.take_sounds();
        tableau.update(&Input::new(), frame.dt, |_| false);

        let is_covered = frame.is_covered();
        let canvas = &mut frame.canvas;
        tableau.draw(canvas, looks, round.view.state(), &round.names, None);
        canvas.fill(canvas.rect(), Color::INK.with_alpha(70));
        if !is_covered {
            canvas.draw_centered(&art::cast()["logo"], (160, 29));
        }
        frame.keep_pace(tableau.pace() | Pace::busy_if(!preferences.reduced_motion));
    }
}

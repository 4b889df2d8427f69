//! A match that is held here: its bots, its races and its place in the saves.

use super::{
    Countdown, Design, FullMatch,
    change::{Unshown, queue_steps},
};
use crate::{
    kit::{
        Names,
        saves::{Archive, Slot, Summary},
    },
    rules::{Bot, Bots, Hint, Race, Refusal, Rules, Seat, View, built_in_bot},
};
use std::{
    collections::VecDeque,
    rc::Rc,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

/// A match that is played to its end unwatched gets this many actions at a time.
const MOST_UNWATCHED: usize = 20_000;

/// What a match is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::kit) enum Awaited {
    /// For what has happened to be shown.
    Showing,
    /// For the next round: this one is over.
    NextRound,
    /// For the people at the screen, who are in a race.
    Race,
    Person(Seat),
    Bot,
    /// For a server, or for the next move of a replay.
    Elsewhere,
}

pub(in crate::kit) struct LocalMatch<R: Rules> {
    pub full: FullMatch<R>,
    pub(super) unshown: VecDeque<Unshown<R>>,
    /// Where it is saved. A match among bots alone is not.
    pub slot: Option<Slot>,
    design: Rc<Design<R>>,
    people: Vec<Seat>,
    bots: Bots<R>,
    /// The bot that gives hints in a game for one, which keeps to its line from one to the next.
    adviser: Option<SharedBot<R>>,
    is_unsaved: bool,
    /// How long the people have had, in the race that is on.
    race_time: Duration,
    /// Who was quickest in that race, and is now choosing their move.
    claimant: Option<Seat>,
}

impl<R: Rules> LocalMatch<R> {
    pub fn new(design: &Rc<Design<R>>, full: FullMatch<R>) -> Result<Self, Refusal> {
        Ok(Self {
            bots: seat_bots(design, &full)?,
            people: Names::new(&full.players).people().collect(),
            adviser: (design.bots)(&design.adviser, full.game.setup().seed)
                .map(|bot| SharedBot(Arc::new(bot.into()))),
            unshown: VecDeque::new(),
            slot: None,
            design: design.clone(),
            is_unsaved: false,
            race_time: Duration::ZERO,
            claimant: None,
            full,
        })
    }

    /// All that the people may do now.
    pub fn offered(&self) -> Vec<(Seat, R::Action)> {
        let offers = |&seat: &Seat| {
            let legal = self.full.game.legal(seat).into_iter();
            legal.map(move |action| (seat, action))
        };
        self.people.iter().flat_map(offers).collect()
    }

    /// What it waits for, given what is `offered`. People go before bots, and `viewer` before other people.
    pub fn awaited(&self, offered: &[(Seat, R::Action)], viewer: Option<Seat>) -> Awaited {
        if let Some(claimant) = self.claimant {
            return Awaited::Person(claimant);
        }
        if let Some(race) = self.race_of_people(offered) {
            // On a shared screen everyone is asked, since asking only some would tell their cards.
            let has_choice = |(_, action): &(Seat, R::Action)| *action != race.pass;
            let is_asked = self.people.len() > 1 || offered.iter().any(has_choice);
            let is_open = is_asked && !race.length.is_zero();
            return if is_open { Awaited::Race } else { Awaited::Bot };
        }
        let must_act = |person: &Seat| {
            let mut own = offered.iter().filter(|(seat, _)| seat == person);
            own.any(|(_, action)| !R::is_aside(action))
        };
        let first = viewer.into_iter().chain(self.full.game.state().to_act());
        let mut in_order = first.chain(self.people.iter().copied());
        in_order
            .find(must_act)
            .map_or(Awaited::Bot, Awaited::Person)
    }

    pub fn act(&mut self, seat: Seat, action: R::Action) -> Result<(), Refusal> {
        let is_pass = self.is_pass(&action);
        let steps = self.full.game.apply(seat, action.clone())?;
        queue_steps(&mut self.unshown, Some((seat, action)), steps);
        self.claimant = None;
        if !is_pass || self.race().is_none() {
            self.race_time = Duration::ZERO;
            self.is_unsaved = true;
        }
        Ok(())
    }

    /// Lets the bot that is to act think. It makes its move once it has one and the table `is_still`.
    /// Passing in a race shows nothing, and so never waits.
    pub fn move_bot(&mut self, is_still: bool) -> Result<(), Refusal> {
        if self.pass_for_people() {
            return Ok(());
        }
        match self.bots.think(&self.full.game) {
            Some((seat, action)) if is_still || self.is_pass(&action) => {
                let refused = |why| format!("A bot's `{action}` was refused: {why}").into();
                self.act(seat, action.clone()).map_err(refused)
            }
            None if self.full.game.to_act().is_none() => {
                Err("Nobody can act, and the round is not over".into())
            }
            _ => Ok(()),
        }
    }

    pub fn deal_next(&mut self) {
        if self.full.game.deal_next() {
            self.unshown.push_back(Unshown::Deal);
            self.is_unsaved = true;
        }
    }

    /// Takes back the last move of `seat`, and returns whether it did.
    pub fn undo(&mut self, seat: Seat) -> bool {
        if !self.full.game.undo(seat) {
            return false;
        }
        self.unshown.clear();
        self.is_unsaved = true;
        self.race_time = Duration::ZERO;
        // No bot should go on with a thought about what has been undone.
        if let Ok(bots) = seat_bots(&self.design, &self.full) {
            self.bots = bots;
        }
        true
    }

    /// Asks what `seat` should do after the actions that it has `chosen`, if those leave it more to do.
    pub fn hint(&self, seat: Seat, chosen: &[R::Action]) -> Option<Hint<R>> {
        let mut ahead = self.full.game.clone();
        for action in chosen {
            ahead.apply(seat, action.clone()).ok()?;
        }
        ahead.legal(seat).first()?;
        let adviser = match &self.adviser {
            Some(adviser) if ahead.setup().seats == 1 => {
                let mut adviser = SharedBot(adviser.0.clone());
                let round = ahead.rounds().len() - 1;
                let mut past = ahead.at_deal_of(round);
                for (seat, action) in ahead.moves_of(round) {
                    adviser.recall(&past.view(Some(*seat)));
                    past.apply(*seat, action.clone()).ok()?;
                }
                Box::new(adviser)
            }
            _ => (self.design.bots)(&self.design.adviser, ahead.setup().seed)?,
        };
        Some(Hint::new(adviser, ahead.view(Some(seat))))
    }

    /// Plays on with quick bots in every seat, and shows none of it.
    pub fn play_to_the_end(&mut self) {
        let game = &mut self.full.game;
        let Some(mut bot) = built_in_bot::<R>("greedy", game.setup().seed) else {
            return;
        };
        for _ in 0..MOST_UNWATCHED {
            let goes_on = match game.to_act() {
                Some(seat) => game.apply(seat, bot.decide(&game.view(Some(seat)))).is_ok(),
                None => game.deal_next(),
            };
            if !goes_on {
                break;
            }
        }
        self.unshown.clear();
        self.is_unsaved = true;
    }

    /// Saves the match if it has changed.
    pub fn save(&mut self, archive: &mut Archive) {
        if let Some(slot) = &self.slot
            && std::mem::take(&mut self.is_unsaved)
        {
            let format = &*self.design.format;
            let summary = Summary::of(&self.full, format);
            archive.save(slot, &format.write(&self.full), &summary);
        }
    }

    /// Gives it a place in the saves, unless only bots play.
    pub fn store_as_new(&mut self, archive: &mut Archive) {
        if !self.people.is_empty() {
            self.slot = Some(archive.begin(self.full.game.setup().seed));
            self.is_unsaved = true;
            self.save(archive);
        }
    }
}

/// Races, which work as they do in a room: people get the race's length, and then the bots may act.
impl<R: Rules> LocalMatch<R> {
    pub fn race(&self) -> Option<Race<R::Action>> {
        self.full.game.state().race()
    }

    pub fn is_pass(&self, action: &R::Action) -> bool {
        self.race().is_some_and(|race| race.pass == *action)
    }

    pub fn is_claimed(&self) -> bool {
        self.claimant.is_some()
    }

    /// The race that is on, if a person has yet to answer in it.
    fn race_of_people(&self, offered: &[(Seat, R::Action)]) -> Option<Race<R::Action>> {
        let race = self.race()?;
        let is_in_it = offered.iter().any(|(_, action)| *action == race.pass);
        is_in_it.then_some(race)
    }

    pub fn countdown(&self) -> Option<Countdown> {
        let length = self.race()?.length;
        Some(Countdown {
            left: length.saturating_sub(self.race_time),
            length,
        })
    }

    /// Lets the people's time run, and passes for them when it is up.
    pub fn run_race(&mut self, dt: Duration) {
        self.race_time += dt;
        if self.countdown().is_some_and(|clock| clock.left.is_zero()) {
            self.pass_for_people();
        }
    }

    pub fn claim(&mut self, seat: Seat) {
        let is_racing = self.race().is_some() && !self.full.game.legal(seat).is_empty();
        self.claimant = Some(seat).filter(|_| is_racing && self.people.contains(&seat));
    }

    /// Passes for each person who has yet to answer in a race, and returns whether there was one.
    pub fn pass_for_people(&mut self) -> bool {
        let mut has_passed = false;
        for seat in self.people.clone() {
            if let Some(race) = self.race()
                && self.full.game.legal(seat).contains(&race.pass)
            {
                has_passed |= self.act(seat, race.pass).is_ok();
            }
        }
        has_passed
    }
}

/// A bot that outlives each hint that it is lent to.
struct SharedBot<R: Rules>(Arc<Mutex<Box<dyn Bot<R>>>>);

impl<R: Rules> Bot<R> for SharedBot<R> {
    fn think(&mut self, view: &View<R>) -> Option<R::Action> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .think(view)
    }

    fn recall(&mut self, earlier: &View<R>) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .recall(earlier);
    }
}

fn seat_bots<R: Rules>(design: &Design<R>, full: &FullMatch<R>) -> Result<Bots<R>, Refusal> {
    let mut bots = Vec::new();
    for (player, seed) in full.players.iter().zip(design.format.bot_seeds(full)) {
        let make = |name: &str| {
            let unknown = || format!("`{}` is not a bot of this game", crate::printable(name));
            (design.bots)(name, seed).ok_or_else(unknown)
        };
        bots.push(player.bot.as_deref().map(make).transpose()?);
    }
    Ok(Bots::new(bots))
}

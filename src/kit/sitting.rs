//! A match with its players, its bots and its save. The window and the terminal share it.

use super::{
    Library, Playable, Settings, Shelved, Standings, design::Design, library::MatchResult,
    words::Names,
};
use crate::{
    Frame, LoadError, Rng,
    app::Request,
    rules::{Bots, Hint, Match, Player, Record, Refusal, Seat, Setup, Step, built_in_bot},
    store::Saves,
};
use std::{collections::VecDeque, rc::Rc};

const SETTINGS_VERSION: u32 = 1;

/// One thing to show.
pub(super) struct Beat<R: Playable> {
    /// The action that it is the first step of, if it is.
    pub moved: Option<(Seat, R::Action)>,
    pub step: Step<R>,
}

impl<R: Playable> Beat<R> {
    pub fn of(moved: (Seat, R::Action), steps: Vec<Step<R>>) -> impl Iterator<Item = Self> {
        let mut moved = Some(moved);
        steps.into_iter().map(move |step| Self {
            moved: moved.take(),
            step,
        })
    }

    /// What `viewer` is told of it.
    pub fn sentences(&self, names: &Names, viewer: Option<Seat>) -> Vec<String> {
        let report =
            |(seat, act): &(Seat, R::Action)| names.report(*seat, act, &self.step.view(viewer));
        let lines = self.step.lines().iter().map(|line| names.sentence(line));
        self.moved.iter().map(report).chain(lines).collect()
    }
}

pub(super) struct Sitting<R: Playable> {
    pub game: Match<R>,
    pub players: Vec<Player>,
    pub names: Names,
    /// What has happened and has yet to be shown.
    pub beats: VecDeque<Beat<R>>,
    design: Rc<Design<R>>,
    bots: Bots<R>,
    /// Its place in the saves, from a person's first move on.
    library: Option<Library>,
    saved_revision: u64,
}

impl<R: Playable> Sitting<R> {
    pub fn deal(
        design: &Rc<Design<R>>,
        (setup, players): (Setup<R::Options>, Vec<Player>),
    ) -> Result<Self, Refusal> {
        Self::new(design, Match::new(setup)?, players)
    }

    pub fn resume(
        design: &Rc<Design<R>>,
        shelved: &Shelved,
        saves: &mut Saves,
    ) -> Result<Self, LoadError> {
        let (library, shelved) = Library::resume::<R>(saves, &shelved.name)?;
        let record = shelved.record::<R, R::Options>()?;
        let named = |error: LoadError| error.in_file(&shelved.name);
        let game = record.replay(record.options.clone()).map_err(named)?;
        let sitting = Self::new(design, game, record.players);
        Ok(Self {
            library: Some(library),
            ..sitting.map_err(|why| named(LoadError::invalid(why)))?
        })
    }

    fn new(design: &Rc<Design<R>>, game: Match<R>, players: Vec<Player>) -> Result<Self, Refusal> {
        Ok(Self {
            bots: seat_bots(design, &game, &players)?,
            names: Names::new(&players),
            beats: VecDeque::new(),
            design: design.clone(),
            library: None,
            saved_revision: game.revision(),
            game,
            players,
        })
    }

    /// The same players and options, with `seed`.
    pub fn rematch(&self, seed: u64) -> Result<Self, Refusal> {
        let mut setup = self.game.setup().clone();
        setup.seed = seed;
        Self::deal(&self.design, (setup, self.players.clone()))
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        let is_person = |seat: &Seat| self.players[seat.index()].bot.is_none();
        Seat::all(self.players.len()).filter(is_person)
    }

    pub fn is_shared(&self) -> bool {
        self.people().count() > 1
    }

    /// A person who can act: `preferred` if they can. People go before bots.
    pub fn awaited(&self, preferred: Option<Seat>) -> Option<Seat> {
        let in_order = preferred
            .into_iter()
            .chain(self.game.to_act())
            .chain(self.people());
        let mut people = in_order.filter(|&seat| self.people().any(|person| person == seat));
        people.find(|&seat| !self.game.legal(seat).is_empty())
    }

    pub fn act(&mut self, seat: Seat, act: R::Action) -> Result<(), Refusal> {
        let steps = self.game.apply(seat, act)?;
        self.beats.extend(Beat::of((seat, act), steps));
        Ok(())
    }

    /// Gives the bot that is to act one slice of thought.
    pub fn think(&mut self) -> Option<(Seat, R::Action)> {
        self.bots.think(&self.game)
    }

    /// Asks what `seat` should do after the acts that it has `chosen`, if those leave it more to do.
    pub fn hint(&self, seat: Seat, chosen: &[R::Action]) -> Option<Hint<R>> {
        let mut ahead = self.game.clone();
        for &act in chosen {
            ahead.apply(seat, act).ok()?;
        }
        let next = ahead.legal(seat);
        let is_more_of_same = |act: &R::Action| chosen.iter().all(|one| one.verb == act.verb);
        next.first().filter(|act| is_more_of_same(act))?;
        let seed = self.game.setup().seed;
        let adviser =
            (self.design.bots)("search", seed).or_else(|| built_in_bot("search", seed))?;
        Some(Hint::new(adviser, ahead.view(Some(seat))))
    }

    /// Takes back the last move of the only person, and returns whether it did.
    pub fn undo(&mut self) -> bool {
        let is_undone = self
            .names
            .only_person
            .is_some_and(|seat| self.game.undo(seat));
        if is_undone {
            self.beats.clear();
            // None of them should go on with a thought about what has been undone.
            if let Ok(bots) = seat_bots(&self.design, &self.game, &self.players) {
                self.bots = bots;
            }
        }
        is_undone
    }

    pub fn standings(&self) -> Standings {
        Standings::of(&self.game, &self.players)
    }

    pub fn record(&self) -> Option<Record<R::Options>> {
        Record::of(&self.game, &self.players, self.game.setup().options.clone())
    }

    /// Hands the player the match as a file.
    pub fn export(&self, frame: &mut Frame<'_>) {
        if let Some(Ok(json)) = self.record().map(|record| record.to_json()) {
            frame.request(Request::Export {
                name: format!("{}.replay", R::NAME),
                bytes: json.into_bytes(),
            });
        }
    }

    /// How many of the latest acts of `seat` have `verb`.
    pub fn done_in_a_row(&self, seat: Option<Seat>, verb: &str) -> usize {
        let moves = self.game.log().and_then(<[_]>::last).into_iter().flatten();
        let own = moves.rev().filter(|(mover, _)| Some(*mover) == seat);
        own.take_while(|(_, act)| act.verb == verb).count()
    }

    /// Saves the match if it has changed, unless no person has played in it yet.
    pub fn save(&mut self, saves: &mut Saves) {
        if std::mem::replace(&mut self.saved_revision, self.game.revision()) == self.game.revision()
        {
            return;
        }
        let mut movers = self.game.log().into_iter().flatten().flatten();
        if self.library.is_none() && movers.any(|(seat, _)| self.players[*seat].bot.is_none()) {
            self.library = Some(Library::begin::<R>(saves));
        }
        let Some((library, record)) = self.library.as_ref().zip(self.record()) else {
            return;
        };
        let standings = self.standings();
        let is_over = standings.winners.is_some();
        library.save(saves, &record, self.summary(&standings), is_over);
        let result = is_over.then(|| self.result(&standings));
        library.set_result(saves, result.as_ref());
    }

    fn summary(&self, standings: &Standings) -> String {
        let moves = self.game.log().into_iter().flatten().flatten().count();
        let state = match &standings.winners {
            Some(winners) => self.names.verdict(winners, "match"),
            None if standings.target > 0 => format!("round {}", standings.round + 1),
            None => format!("{moves} moves"),
        };
        if self.design.deals.is_some() {
            format!("Deal {}: {state}", standings.seed)
        } else {
            format!("{} players: {state}", self.players.len())
        }
    }

    fn result(&self, standings: &Standings) -> MatchResult {
        let bot = self.players.iter().find_map(|player| player.bot.clone());
        let person = self.people().next();
        MatchResult {
            against: bot.filter(|_| !self.is_shared()).unwrap_or_default(),
            is_won: standings.won,
            score: person.map_or(0, |seat| standings.totals[seat]),
        }
    }
}

fn seat_bots<R: Playable>(
    design: &Design<R>,
    game: &Match<R>,
    players: &[Player],
) -> Result<Bots<R>, Refusal> {
    let mut seeds = Rng::stream(game.setup().seed, u64::MAX);
    let mut bots = Vec::new();
    for player in players {
        let seed = seeds.next_u64();
        let make = |name: &str| {
            let unknown = || format!("`{}` is not a bot of this game", crate::printable(name));
            (design.bots)(name, seed).ok_or_else(unknown)
        };
        bots.push(player.bot.as_deref().map(make).transpose()?);
    }
    Ok(Bots::new(bots))
}

fn settings_name<R: Playable>() -> String {
    format!("{}-settings", R::NAME)
}

/// The saved settings, as far as they still suit the game.
pub(super) fn load_settings<R: Playable>(
    design: &Design<R>,
    saves: &mut Saves,
) -> Settings<R::Options> {
    let saved: Option<Settings<R::Options>> = saves.get(&settings_name::<R>(), SETTINGS_VERSION);
    let suits = |settings: &Settings<R::Options>| {
        R::SEATS.contains(&settings.seats) && (design.bots)(&settings.bot, 0).is_some()
    };
    saved
        .filter(suits)
        .unwrap_or_else(|| Settings::usual(design))
}

pub(super) fn save_settings<R: Playable>(settings: &Settings<R::Options>, saves: &mut Saves) {
    saves.save(&settings_name::<R>(), SETTINGS_VERSION, settings);
}

//! A match as its host runs it: frame by frame, with no type of rules in sight.

use super::{Dress, Log, MatchEvent, plan::give_names};
use crate::{
    LoadError,
    app::{Request, Scenes},
    host::Runner,
    input::InputEvent,
    kit::{
        Context, FullMatch, Game, Mood, Names, Wish,
        game::running::scenes,
        matches::LiveMatch,
        screens::{Director, Play, Scores, Start},
    },
    load::excerpt,
    prelude::*,
    rules::{Rules, Seat, offers},
    store::Saves,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::time::Duration;

const PLAYER: Seat = Seat(0);
/// The move that leaves the scores between two rounds.
const NEXT_ROUND: &str = "next round";
/// The move that closes something which holds play up, such as a menu or the hand that a challenge shows.
const CONTINUE: &str = "continue";

/// All of a match that a save holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTable {
    /// As the game's own [`Format`](crate::kit::Format) writes it.
    #[serde(rename = "match")]
    record: Value,
    /// Whole, where a record would cut them.
    names: Vec<String>,
    /// The keys of the player's cards, if they have arranged them.
    arranged: Vec<u64>,
    log: Log,
}

/// What a hosted game begins with.
pub(crate) enum Beginning<'a> {
    New(&'a super::Plan),
    Saved(&'a SavedTable),
}

/// How a match stands, as far as it has been shown.
pub(crate) struct Standing {
    /// From 1.
    pub round: usize,
    /// Nobody has it between rounds, or in a race.
    pub turn: Option<Seat>,
    pub scores: Vec<i32>,
    pub hand_sizes: Vec<usize>,
}

/// The end of a match.
pub(crate) struct Ending {
    pub won: bool,
    /// The player, if they are among several. A game for one may have none.
    pub winner: Option<Seat>,
    /// The winner's total, or else the player's.
    pub points: i32,
    pub scores: Vec<i32>,
}

pub(crate) trait Hosted {
    /// Plays one frame. It returns the sounds to play, which a host `has_speaker` for or not.
    fn step(&mut self, events: Vec<InputEvent>, dt: Duration, has_speaker: bool) -> Vec<Request>;

    /// The latest frame, or once the game has closed, its last.
    fn picture(&self) -> &Canvas<'static>;

    /// The backdrop, the frames and the portraits.
    fn scenery(&self) -> Vec<Sprite>;

    fn has_closed(&self) -> bool;

    fn standing(&self) -> Standing;

    fn ending(&self) -> Option<Ending>;

    /// Takes the oldest event that the host has yet to hear of.
    fn next_event(&mut self) -> Option<MatchEvent>;

    /// The player's moves now, as text.
    fn legal(&self) -> Vec<String>;

    /// Makes one of those moves.
    fn act(&mut self, text: &str) -> Result<(), String>;

    fn save(&self) -> SavedTable;
}

/// One of the legal actions as a host is told it.
pub(crate) type MoveText<R> = fn(&[<R as Rules>::Action], &<R as Rules>::Action) -> String;

struct Running<R: Rules> {
    move_text: MoveText<R>,
    runner: Runner<Scenes<Context<R>>>,
    picture: Canvas<'static>,
    has_closed: bool,
}

impl<R: Rules> Game<R> {
    pub(crate) fn read_saved(&self, saved: &SavedTable) -> Result<FullMatch<R>, LoadError> {
        let mut full = self.format.read(saved.record.to_string().as_bytes())?;
        give_names(&mut full.players, &saved.names).map_err(LoadError::invalid)?;
        let people = full.players.iter().filter(|player| player.bot.is_none());
        if people.count() != 1 || full.players[PLAYER].bot.is_some() {
            return Err(LoadError::invalid(
                "its match is not that of one person in the first seat",
            ));
        }
        Ok(full)
    }

    /// Brings `full` to the table, and draws its first frame.
    pub(crate) fn hosted(
        self,
        full: FullMatch<R>,
        beginning: &Beginning<'_>,
        dress: &Dress,
        move_text: MoveText<R>,
    ) -> Result<Box<dyn Hosted>, String> {
        let game = dress.put_on(self, &Names::new(&full.players));
        let mut context = game.into_context(&mut Saves::in_memory(), 0);
        let mut live = LiveMatch::unsaved(&context.design, full).map_err(|why| why.to_string())?;
        let mut log = Log::default();
        if let Beginning::Saved(saved) = beginning {
            live.arrangements
                .set(live.view.round(), PLAYER, saved.arranged.clone());
            log = saved.log.clone();
            if log.has_dealt(live.view.round()) {
                live.skip_deal();
            }
        }
        context.shell.log = Some(log);

        let director = Director::new(Start::Live(live.into()), false);
        let mut runner = Runner::new(scenes(context, director)).without_window();
        if dress.is_see_through {
            runner = runner.see_through();
        }
        runner.context_mut().preferences.speed = dress.speed;
        let mut running = Running {
            move_text,
            runner,
            picture: Canvas::default(),
            has_closed: false,
        };
        running.draw_frame(Duration::ZERO);
        Ok(Box::new(running))
    }
}

impl<R: Rules> Running<R> {
    fn context(&self) -> &Context<R> {
        &self.runner.app().stage().state
    }

    fn live(&self) -> &LiveMatch<R> {
        let live = self.context().at_table.as_ref();
        live.expect("a game with no title keeps its match")
    }

    fn draw_frame(&mut self, dt: Duration) {
        self.has_closed = self.has_closed || self.runner.step(dt) == Pace::Quit;
        if !self.has_closed {
            self.picture
                .bytes_mut()
                .copy_from_slice(self.runner.canvas().bytes());
        }
    }

    fn actions(&self) -> Vec<R::Action> {
        let offered = self
            .live()
            .offered
            .iter()
            .filter(|_| self.runner.app().top::<Play<R>>().is_some());
        offered.map(|(_, action)| action.clone()).collect()
    }

    /// Whether nothing will happen until the player has closed something other than the scores.
    fn is_held_up(&self) -> bool {
        let scenes = self.runner.app();
        match scenes.top::<Play<R>>() {
            Some(play) => play.is_asking() && self.actions().is_empty(),
            None => !self.has_closed && scenes.top::<Scores>().is_none(),
        }
    }

    /// What would leave the scores, if they are up and another round follows.
    fn way_on(&self) -> Option<Wish> {
        self.runner.app().top::<Scores>()?;
        self.context().standings.way_on()
    }
}

impl<R: Rules> Hosted for Running<R> {
    fn step(&mut self, events: Vec<InputEvent>, dt: Duration, has_speaker: bool) -> Vec<Request> {
        self.runner.context_mut().has_speaker = has_speaker;
        if !self.has_closed {
            events.into_iter().for_each(|event| self.runner.push(event));
        }
        self.draw_frame(dt);
        self.runner.take_requests()
    }

    fn picture(&self) -> &Canvas<'static> {
        &self.picture
    }

    fn scenery(&self) -> Vec<Sprite> {
        let shell = &self.context().shell;
        let frames = shell
            .looks
            .theme
            .sprites
            .iter()
            .filter(|(name, _)| *name != "felt");
        let seats = self
            .live()
            .names
            .seats()
            .filter(|_| shell.offers.plates || shell.offers.scores);
        let portraits = seats.map(|seat| shell.looks.cast.portrait(seat, Mood::Calm));
        let all = frames
            .map(|(_, sprite)| sprite)
            .chain(portraits)
            .chain([&shell.looks.backdrop]);
        all.cloned().collect()
    }

    fn has_closed(&self) -> bool {
        self.has_closed
    }

    fn standing(&self) -> Standing {
        let LiveMatch { view, names, .. } = self.live();
        let hand_size = |seat: Seat| view.pile(("hand", seat.index())).len();
        let is_anyones_turn = view.outcome().is_none() && view.state().race().is_none();
        let turn = view.state().to_act().or(view.waiting().first().copied());
        Standing {
            round: view.round() + 1,
            turn: turn.filter(|_| is_anyones_turn),
            scores: view.totals().to_vec(),
            hand_sizes: names.seats().map(hand_size).collect(),
        }
    }

    fn ending(&self) -> Option<Ending> {
        let context = self.context();
        let scores = context.ending()?.totals().to_vec();
        let winner = context.standings.winners.as_ref()?.first().copied();
        Some(Ending {
            won: context.standings.won,
            winner,
            points: scores[winner.unwrap_or(PLAYER)],
            scores,
        })
    }

    fn next_event(&mut self) -> Option<MatchEvent> {
        let shell = &mut self.runner.app_mut().stage_mut().state.shell;
        shell.log.as_mut()?.events.pop_front()
    }

    fn legal(&self) -> Vec<String> {
        if self.way_on().is_some() {
            return vec![NEXT_ROUND.into()];
        }
        if self.is_held_up() {
            return vec![CONTINUE.into()];
        }
        let (actions, without_twins) = (self.actions(), self.live().view.choices());
        let mut texts = Vec::new();
        for action in actions.iter().filter(|one| without_twins.contains(one)) {
            let text = (self.move_text)(&actions, action);
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        texts
    }

    fn act(&mut self, text: &str) -> Result<(), String> {
        let way_on = self.way_on().filter(|_| text == NEXT_ROUND);
        let actions = self.actions();
        let is_meant = |action: &&R::Action| (self.move_text)(&actions, action) == text;
        let action = offers::find::<R>(&actions, text).or(actions.iter().find(is_meant).cloned());
        match (way_on, action) {
            (Some(wish), _) => self.runner.app_mut().stage_mut().pop_with(wish),
            (None, Some(action)) => {
                let live = self.runner.app_mut().stage_mut().state.at_table.as_mut();
                let acted = live.map(|live| live.act_at_screen(PLAYER, vec![action]));
                acted.transpose().map_err(|why| why.to_string())?;
            }
            (None, None) if text == CONTINUE && self.is_held_up() => {
                self.runner.push(InputEvent::KeyDown(Key::Escape));
                self.runner.push(InputEvent::KeyUp(Key::Escape));
            }
            (None, None) => {
                let (text, legal) = (excerpt(text), self.legal().join(", "));
                return Err(match legal.is_empty() {
                    true => format!("`{text}` cannot be done: the player has no move now"),
                    false => format!("`{text}` is not a legal move; there are {legal}"),
                });
            }
        }
        self.draw_frame(Duration::ZERO);
        Ok(())
    }

    fn save(&self) -> SavedTable {
        let (context, live) = (self.context(), self.live());
        let full = live.full_match().expect("it is held here");
        let record = serde_json::from_str(&context.design.format.write(full));
        let round = full.game.rounds().len() - 1;
        SavedTable {
            record: record.expect("a format writes JSON"),
            names: full
                .players
                .iter()
                .map(|player| player.name.clone())
                .collect(),
            arranged: live.arrangements.of(round, Some(PLAYER)).to_vec(),
            log: context
                .shell
                .log
                .as_ref()
                .map(Log::for_saving)
                .unwrap_or_default(),
        }
    }
}

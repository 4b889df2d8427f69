//! A match as far as it has been shown, through one pair of eyes. The window and the terminal share it.

use super::{
    Awaited, Change, ChangeKind, Design, FullMatch,
    change::{FullStep, Unshown, arrivals},
    local::LocalMatch,
    remote::RemoteMatch,
    rerun::Rerun,
};
use crate::{
    Canvas, Rect,
    kit::{
        Names, Standings,
        saves::{Archive, Arrangements, Slot},
    },
    net::{Client, Moved},
    rules::{Facts, Hint, Match, Refusal, Rules, Seat, View},
    ui::Ui,
};
use std::{cell::RefCell, rc::Rc, time::Duration};

/// The clock of a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Countdown {
    /// What is left.
    pub left: Duration,
    /// What there was.
    pub length: Duration,
}

impl Countdown {
    /// Draws it as a bar under a prompt's `plate`.
    pub fn draw_under(self, plate: Rect, canvas: &mut Canvas<'_>, ui: &mut Ui) {
        let bar = Rect::new(plate.x + 2, plate.bottom(), plate.w - 4, 4);
        let [left, length] = [self.left, self.length].map(|time| time.as_millis() as i32);
        ui.bar(canvas, bar, left, length, ui.theme().accent);
    }
}

/// Who holds the match.
pub(in crate::kit) enum Holder<R: Rules> {
    Here(Box<LocalMatch<R>>),
    Server(Box<RemoteMatch<R>>),
    Record(Box<Rerun<R>>),
}

pub(in crate::kit) struct LiveMatch<R: Rules> {
    pub holder: Holder<R>,
    pub names: Names,
    /// The view that was last shown.
    pub view: View<R>,
    /// The seat at the bottom of the screen.
    pub bottom: Seat,
    /// Whether every hand is face up, as a replay may have it.
    pub shows_hands: bool,
    /// What has happened in this round, as markup.
    pub moves: Vec<String>,
    /// The tokens of cards that have come into a seat's hand since its last move.
    pub arrivals: Vec<(Seat, u64)>,
    /// All that the people may do now. It is empty while anything has yet to be shown.
    pub offered: Vec<(Seat, R::Action)>,
    pub countdown: Option<Countdown>,
    pub arrangements: Arrangements,
    /// The view that `moves` were last told from. On a shared screen they stay behind for the next
    /// person, so it is a bystander's.
    heard: View<R>,
    is_low_good: bool,
    design: Rc<Design<R>>,
}

/// Ways to come by one.
impl<R: Rules> LiveMatch<R> {
    /// A match that is held here, and is new to the saves.
    pub fn begin(
        design: &Rc<Design<R>>,
        full: FullMatch<R>,
        archive: &mut Archive,
    ) -> Result<Self, Refusal> {
        let mut local = LocalMatch::new(design, full)?;
        local.store_as_new(archive);
        Ok(Self::here(design, local))
    }

    /// A match that is held here, and is saved in `slot`.
    pub fn resume(design: &Rc<Design<R>>, full: FullMatch<R>, slot: Slot) -> Result<Self, Refusal> {
        let mut local = LocalMatch::new(design, full)?;
        local.slot = Some(slot);
        Ok(Self::here(design, local))
    }

    /// A match that is held here, and that a host saves.
    #[cfg(feature = "hosting")]
    pub fn unsaved(design: &Rc<Design<R>>, full: FullMatch<R>) -> Result<Self, Refusal> {
        Ok(Self::here(design, LocalMatch::new(design, full)?))
    }

    /// Leaves out the showing of a deal that has been seen before.
    #[cfg(feature = "hosting")]
    pub fn skip_deal(&mut self) {
        if let Holder::Here(local) = &mut self.holder {
            local.unshown.retain(|next| !matches!(next, Unshown::Deal));
        }
        self.renew_offers();
    }

    /// The match that `client` is in, if it is in one.
    pub fn in_room(design: &Rc<Design<R>>, client: &Rc<RefCell<Client<R>>>) -> Option<Self> {
        let (remote, view) = RemoteMatch::new(client)?;
        let names = Names::in_room(&remote.seating, view.seat());
        Some(Self::new(
            design,
            Holder::Server(remote.into()),
            names,
            view,
        ))
    }

    /// A recorded match, from the deal of `round`.
    pub fn rerun(design: &Rc<Design<R>>, full: FullMatch<R>, round: usize) -> Self {
        let names = Names::new(&full.players);
        let rerun = Rerun::new(full, design.format.clone(), round);
        let view = rerun.game.view(names.you());
        Self::new(design, Holder::Record(rerun.into()), names, view)
    }

    fn here(design: &Rc<Design<R>>, mut local: LocalMatch<R>) -> Self {
        let names = Names::new(&local.full.players);
        let game = &local.full.game;
        let view = game.view(names.you());
        let is_low_good = game.rounds()[0]
            .outcome()
            .is_some_and(|end| end.is_low_good);
        let mut past = Self::rerun(design, local.full.clone(), view.round());
        if !past.has_moves_to_rerun() {
            local.unshown.push_back(Unshown::Deal);
        }
        while past.next_change().is_some() || (past.has_moves_to_rerun() && past.rerun_on()) {}
        let mut live = Self::new(design, Holder::Here(local.into()), names, view);
        (live.moves, live.arrivals) = (past.moves, past.arrivals);
        live.is_low_good = is_low_good;
        live
    }

    fn new(design: &Rc<Design<R>>, holder: Holder<R>, names: Names, view: View<R>) -> Self {
        let names = names.in_teams(view.teams());
        let bottom = names.people().next().unwrap_or(Seat(0));
        let mut live = Self {
            bottom,
            holder,
            names,
            heard: view.clone(),
            view,
            shows_hands: false,
            moves: Vec::new(),
            arrivals: Vec::new(),
            offered: Vec::new(),
            countdown: None,
            arrangements: Arrangements::default(),
            is_low_good: false,
            design: design.clone(),
        };
        live.renew_offers();
        live
    }

    /// Takes a replay one action on, unless something has yet to be shown. Returns false at its end.
    pub fn rerun_on(&mut self) -> bool {
        let Holder::Record(rerun) = &mut self.holder else {
            return false;
        };
        if rerun.unshown.is_empty() {
            rerun.advance();
        }
        !rerun.unshown.is_empty()
    }

    fn has_moves_to_rerun(&self) -> bool {
        matches!(&self.holder, Holder::Record(rerun) if rerun.has_moves_left())
    }
}

/// What is shown.
impl<R: Rules> LiveMatch<R> {
    pub fn facts(&self) -> &Facts {
        &self.design.facts
    }

    pub fn viewer(&self) -> Option<Seat> {
        self.view.seat()
    }

    /// A name that it has again after a reload, unless it is not kept.
    pub fn lasting_name(&self) -> Option<String> {
        match &self.holder {
            Holder::Here(local) => Some(local.slot.as_ref()?.name.clone()),
            Holder::Server(remote) => remote.lasting_name(),
            Holder::Record(_) => None,
        }
    }

    fn target(&self) -> i32 {
        match &self.holder {
            Holder::Server(remote) => remote.seating.target,
            _ => self.game().map_or(0, |game| game.setup().target),
        }
    }

    /// Whether the match is of more than one round, as far as can be told yet.
    pub fn has_rounds(&self) -> bool {
        let facts = self.facts();
        self.target() > 0 || (facts.rounds > 1 && facts.target == 0) || self.view.round() > 0
    }

    pub fn has_unshown(&self) -> bool {
        match &self.holder {
            Holder::Here(local) => !local.unshown.is_empty(),
            Holder::Server(remote) => remote.has_unshown(),
            Holder::Record(rerun) => !rerun.unshown.is_empty(),
        }
    }

    /// Whether the next change should not wait for the table. Here an action is made only when it can
    /// be shown, so its first step never waits.
    pub fn is_urgent(&self) -> bool {
        let next = match &self.holder {
            Holder::Here(local) => local.unshown.front(),
            Holder::Server(remote) => return remote.is_urgent(),
            Holder::Record(rerun) => rerun.unshown.front(),
        };
        next.is_some_and(|next| !matches!(next, Unshown::Step(step) if step.action.is_none()))
    }

    /// Takes the oldest thing that has yet to be shown, and adds its words to the moves.
    pub fn next_change(&mut self) -> Option<Change<R>> {
        let next = match &mut self.holder {
            Holder::Here(local) => local.unshown.pop_front()?,
            Holder::Record(rerun) => rerun.unshown.pop_front()?,
            Holder::Server(remote) => {
                let change = remote.next_change(&self.view)?;
                self.hear(&change);
                return Some(self.adopt(change));
            }
        };
        let listener = self.names.you();
        let (heard, seen) = match next {
            Unshown::Deal => {
                // Everyone has read the scores, so on a shared screen the new hand waits for its owner.
                let is_passed_on = self.full_match().is_some() && self.names.is_shared();
                let viewer = self.viewer().filter(|_| !is_passed_on);
                let [heard, seen] = [self.game()?.view(listener), self.view_of(viewer)?];
                [heard, seen]
                    .map(|view| Change::fresh(ChangeKind::Deal, view))
                    .into()
            }
            Unshown::Step(step) => {
                let seen = if self.shows_hands {
                    step.step.view_with_open_hands(self.viewer())
                } else {
                    step.step.view(self.viewer())
                };
                let heard = self.change_of(&step, &self.heard, step.step.view(listener));
                (heard, self.change_of(&step, &self.view, seen))
            }
        };
        self.hear(&heard);
        Some(self.adopt(seen))
    }

    /// Shows the match as it stands to `viewer`, or with `None` to everyone. A room's view is the server's.
    pub fn look(&mut self, viewer: Option<Seat>) -> Change<R> {
        let view = self.view_of(viewer).unwrap_or_else(|| self.view.clone());
        self.adopt(Change::fresh(ChangeKind::Look, view))
    }

    /// Whether `seat` sees anything that the others must not.
    pub fn has_secrets(&self, seat: Seat) -> bool {
        let differs = |game: &Match<R>| game.view(Some(seat)).piles() != game.view(None).piles();
        self.game().is_some_and(differs)
    }

    fn game(&self) -> Option<&Match<R>> {
        match &self.holder {
            Holder::Here(local) => Some(&local.full.game),
            Holder::Record(rerun) => Some(&rerun.game),
            Holder::Server(_) => None,
        }
    }

    /// The match as it stands through the eyes of `viewer`, unless a server holds it.
    pub fn view_of(&self, viewer: Option<Seat>) -> Option<View<R>> {
        let game = self.game()?;
        Some(if self.shows_hands {
            game.view_with_open_hands(viewer)
        } else {
            game.view(viewer)
        })
    }

    fn change_of(&self, full: &FullStep<R>, before: &View<R>, view: View<R>) -> Change<R> {
        let moved = |&(seat, ref action): &(Seat, R::Action)| Moved {
            seat,
            action: if view.seat() == Some(seat) {
                Some(action.to_string())
            } else {
                (self.design.tell)(seat, action, &view)
            },
        };
        Change {
            kind: ChangeKind::Step,
            before: Some(before.clone()),
            moved: full.action.as_ref().map(moved),
            lines: full.step.lines().to_vec(),
            cues: full.step.cues().to_vec(),
            is_last: full.is_last,
            view,
        }
    }

    fn hear(&mut self, change: &Change<R>) {
        if change.kind != ChangeKind::Step {
            self.moves.clear();
        }
        self.moves
            .extend(self.design.words.tell(change, &self.names));
        self.heard = change.view.clone();
    }

    fn adopt(&mut self, change: Change<R>) -> Change<R> {
        match change.kind {
            ChangeKind::Deal => self.arrivals.clear(),
            ChangeKind::Step => {
                let mover = change.moved.as_ref().map(|moved| moved.seat);
                self.arrivals.retain(|&(seat, _)| Some(seat) != mover);
                self.arrivals.extend(arrivals(&self.view, &change.view));
            }
            ChangeKind::Look => {}
        }
        self.view = change.view.clone();
        if let Some(outcome) = self.view.outcome() {
            self.is_low_good = outcome.is_low_good;
        }
        self.renew_offers();
        change
    }

    pub fn standings(&self) -> Standings {
        let view = &self.view;
        let mut standings = Standings {
            totals: view.totals().to_vec(),
            round: view.round(),
            target: self.target(),
            most_rounds: self.facts().rounds,
            has_rounds: self.has_rounds(),
            outcome: view.outcome().cloned(),
            out: Seat::all(view.seats())
                .filter(|&seat| view.state().is_out(seat))
                .collect(),
            bonuses: view.bonuses().to_vec(),
            can_undo: self.can_undo(),
            names: self.names.clone(),
            is_low_good: self.is_low_good,
            sheet: self.design.words.sheet(view, &self.names),
            ..Standings::default()
        };
        if let Some(game) = self.game() {
            standings.seed = game.setup().seed;
            standings.winners = game.winners();
        }
        match &self.holder {
            Holder::Here(local) => {
                standings.has_begun = self.design.format.has_person_moved(&local.full);
            }
            Holder::Server(remote) => {
                standings.winners = remote.seating.winners.clone();
                standings.is_online = true;
                standings.is_ready = remote.is_ready();
            }
            Holder::Record(_) => {}
        }
        standings.winners.take_if(|_| view.outcome().is_none());
        standings.has_rounds |= view.outcome().is_some() && standings.winners.is_none();
        let mut winners = standings.winners.iter().flatten();
        standings.won = winners.any(|&seat| self.names.is_person(seat));
        standings
    }
}

/// What is done.
impl<R: Rules> LiveMatch<R> {
    pub fn local(&mut self) -> Option<&mut LocalMatch<R>> {
        match &mut self.holder {
            Holder::Here(local) => Some(local),
            _ => None,
        }
    }

    pub fn full_match(&self) -> Option<&FullMatch<R>> {
        match &self.holder {
            Holder::Here(local) => Some(&local.full),
            _ => None,
        }
    }

    pub fn awaited(&self) -> Awaited {
        match &self.holder {
            _ if self.has_unshown() => Awaited::Showing,
            _ if self.view.outcome().is_some() => Awaited::NextRound,
            Holder::Here(local) => local.awaited(&self.offered, self.viewer()),
            _ => Awaited::Elsewhere,
        }
    }

    /// Takes up what a server has sent, and reads its clock at `now`.
    pub fn follow_server(&mut self, now: Duration) {
        if let Holder::Server(remote) = &mut self.holder {
            remote.catch_up();
            self.countdown = remote.countdown(&self.view, now);
            self.renew_offers();
        }
    }

    /// Whether the match is on a server, and is no longer there.
    pub fn has_ended(&self) -> bool {
        matches!(&self.holder, Holder::Server(remote) if remote.has_ended())
    }

    pub fn act(&mut self, seat: Seat, actions: Vec<R::Action>) -> Result<(), Refusal> {
        let mut done = Ok(());
        match &mut self.holder {
            _ if !self.names.is_person(seat) => done = Err("It is not your turn".into()),
            Holder::Here(local) => {
                done = actions
                    .into_iter()
                    .try_for_each(|action| local.act(seat, action));
            }
            Holder::Server(remote) => remote.act(actions, &self.view),
            Holder::Record(_) => {}
        }
        self.renew_offers();
        done
    }

    /// Acts for someone at a screen, where a race's clock and its pass are everyone's.
    pub fn act_at_screen(&mut self, seat: Seat, actions: Vec<R::Action>) -> Result<(), Refusal> {
        let is_pass =
            |local: &mut LocalMatch<R>| matches!(&actions[..], [only] if local.is_pass(only));
        if self.local().is_some_and(is_pass) {
            self.change_here(LocalMatch::pass_for_people);
            return Ok(());
        }
        self.act(seat, actions)
    }

    /// Changes a match that is held here.
    pub fn change_here<T>(&mut self, change: impl FnOnce(&mut LocalMatch<R>) -> T) -> Option<T> {
        let local = self.local()?;
        let before = (local.full.game.revision(), local.is_claimed());
        let result = change(local);
        if before == (local.full.game.revision(), local.is_claimed()) {
            self.renew_countdown();
        } else {
            self.renew_offers();
        }
        Some(result)
    }

    /// Deals the next round, or tells the server that the player is ready for it.
    pub fn go_on(&mut self) {
        match &self.holder {
            Holder::Server(remote) => remote.get_ready(),
            _ => _ = self.change_here(LocalMatch::deal_next),
        }
    }

    pub fn can_undo(&self) -> bool {
        let both = self.full_match().zip(self.names.you());
        both.is_some_and(|(full, seat)| full.game.can_undo(seat))
    }

    /// Takes back the last move of the only person, if it can be.
    pub fn undo(&mut self) -> Option<Change<R>> {
        let seat = self.names.you()?;
        self.local()?.undo(seat).then_some(())?;
        self.moves.push("The move was taken back".into());
        let change = self.look(Some(seat));
        self.heard = change.view.clone();
        Some(change)
    }

    /// Lets the bots finish a match that the people are out of.
    pub fn play_to_the_end(&mut self) -> Option<Change<R>> {
        self.local()?.play_to_the_end();
        self.moves.clear();
        let change = self.look(self.names.you());
        self.heard = change.view.clone();
        Some(change)
    }

    /// Asks what the viewer should do after the actions that they have `chosen`.
    pub fn hint(&self, chosen: &[R::Action]) -> Option<Hint<R>> {
        match &self.holder {
            Holder::Here(local) => local.hint(self.viewer()?, chosen),
            _ => None,
        }
    }

    /// The text of the viewer's actions in this round.
    pub fn own_actions(&self) -> Vec<String> {
        if let Holder::Server(remote) = &self.holder {
            return remote.own_actions.clone();
        }
        let moves = self
            .game()
            .map(|game| game.moves_of(game.rounds().len() - 1));
        let moves = moves.unwrap_or_default().iter();
        let own = moves.filter(|(seat, _)| Some(*seat) == self.viewer());
        own.map(|(_, action)| action.to_string()).collect()
    }

    fn renew_offers(&mut self) {
        self.offered = match (&self.holder, self.viewer()) {
            _ if self.has_unshown() => Vec::new(),
            (Holder::Here(local), _) => local.offered(),
            (Holder::Server(remote), Some(seat)) if remote.may_act() => {
                let legal = self.view.legal().into_iter();
                legal.map(|action| (seat, action)).collect()
            }
            _ => Vec::new(),
        };
        self.renew_countdown();
    }

    fn renew_countdown(&mut self) {
        self.countdown = match &self.holder {
            _ if self.offered.is_empty() => None,
            Holder::Here(local) => local
                .countdown()
                .filter(|_| self.awaited() == Awaited::Race),
            _ => self.countdown,
        };
    }
}

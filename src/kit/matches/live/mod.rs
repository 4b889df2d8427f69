//! A match as far as it has been shown, through one pair of eyes. The window and the terminal share it.

mod acting;
mod showing;

use super::{
    Design, FullMatch, change::Unshown, local::LocalMatch, remote::RemoteMatch, rerun::Rerun,
};
use crate::{
    Canvas, Rect,
    kit::{
        Names,
        saves::{Archive, Arrangements, Slot},
    },
    net::Client,
    rules::{Refusal, Rules, Seat, View},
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

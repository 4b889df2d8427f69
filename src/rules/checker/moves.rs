//! The checks of one move: what is refused, where the cards go, and what the bots choose.

use super::{
    Checked, Checker, FaultKind, Play, ensure,
    secrecy::{check_legal_is_known, check_secrecy, swap_hidden},
};
use crate::{
    Rng,
    rules::{Bot, Match, Rules, Seat, Step, definition::visit, offers},
    table::Card,
};
use std::collections::BTreeMap;

/// How many actions from earlier are tried at each move, and kept to be.
const STRAYS: usize = 4;
const MOST_REMEMBERED: usize = 512;
/// The bots' fairness is tried at one move in this many.
const BOT_INTERVAL: usize = 16;

impl<R: Rules> Checker<R> {
    /// Carries out an action, with every check.
    pub(super) fn check_move(&self, play: &mut Play<R>, seat: Seat, action: &R::Action) -> Checked {
        let offered = play.offers();
        let Play {
            game,
            rng,
            remembered,
            ..
        } = play;
        let seats = game.setup().seats;
        (self.inspect)(&game.view(Some(seat)));
        for (_, offer) in &offered {
            remembered.push(offers::at_random::<R>(offer.clone(), rng));
        }
        rng.shuffle(remembered);
        remembered.truncate(MOST_REMEMBERED);
        for stray in remembered.iter().take(STRAYS) {
            self.check_stray(game, Seat(rng.below(seats) as u8), stray)?;
        }
        if let Some((other_seat, other)) = rng.pick(&offered) {
            let other = offers::at_random::<R>(other.clone(), rng);
            apply_and_count_cards(&mut game.clone(), *other_seat, &other)?;
        }
        check_legal_is_known(game, seat, rng)?;
        if let Some(first) = game.to_act().filter(|_| rng.below(BOT_INTERVAL) == 0) {
            self.check_bots(game, first, rng)?;
        }

        let before = game.clone();
        let steps = apply_and_count_cards(game, seat, action)?;
        // Scoring may look at any card.
        if (self.may_tell)(action) || game.outcome().is_some() {
            return Ok(());
        }
        let viewer = Seat::all(seats).nth(rng.below(seats + 1));
        check_secrecy(before, &steps, (seat, action), viewer, self.is_same, rng)
    }

    /// An action that is not listed must be refused, with nothing changed.
    fn check_stray(&self, game: &Match<R>, seat: Seat, action: &R::Action) -> Checked {
        if offers::includes::<R>(&game.legal(seat), action) {
            return Ok(());
        }
        let mut trial = game.clone();
        let number = seat.0;
        if trial.apply(seat, action.clone()).is_ok() {
            let cause = format!("`{action}` is not listed for seat {number}, but is carried out");
            return Err((FaultKind::UnlistedAccepted, cause));
        }
        let cause = format!("`{action}` is refused for seat {number}, but changes the state");
        let is_unchanged = (self.is_same)(trial.state(), game.state());
        ensure(is_unchanged, FaultKind::RefusalChangedState, cause)
    }

    fn check_bots(&self, game: &Match<R>, seat: Seat, rng: &mut Rng) -> Checked {
        let view = game.view(Some(seat));
        let seed = rng.next_u64();
        let mut other = game.clone();
        swap_hidden(&mut other, Some(seat), |_| true, rng);
        for name in &self.bots {
            let bot = || -> Checked<Box<dyn Bot<R>>> {
                let missing = (FaultKind::BadSetup, format!("there is no bot `{name}`"));
                (self.maker)(name, seed).ok_or(missing)
            };
            let choice = bot()?.decide(&view);
            let is_legal = offers::includes::<R>(&game.legal(seat), &choice);
            let cause = format!("the bot {name} chose `{choice}`, which is not legal");
            ensure(is_legal, FaultKind::BotUnfair, cause)?;
            for state in [game.state(), other.state()] {
                let quick = bot()?.shortcut(state, seat, view.round(), view.moves());
                let cause = format!("the choice of the bot {name} depends on a hidden card");
                let is_same = quick.is_none_or(|quick| quick == choice);
                ensure(is_same, FaultKind::BotUnfair, cause)?;
            }
        }
        Ok(())
    }
}

/// Each card of the latest round, by its key, with how many places it is in.
fn count_cards<R: Rules>(game: &mut Match<R>) -> BTreeMap<u64, (R::Card, usize)> {
    let mut counts = BTreeMap::new();
    visit(game.parts_mut().0, |_, cards| {
        for card in cards {
            counts.entry(card.key()).or_insert((*card, 0)).1 += 1;
        }
    });
    counts
}

pub(super) fn check_deal<R: Rules>(game: &mut Match<R>) -> Checked {
    let Some((card, count)) = count_cards(game)
        .into_values()
        .find(|(_, count)| *count > 1)
    else {
        return Ok(());
    };
    let name = card.name();
    let cause =
        format!("{name} is dealt to {count} places. Each copy of a card needs a key of its own");
    Err((FaultKind::CardLost, cause))
}

/// Carries out a listed action. No card may come or go by it, unless the rules say so.
pub(super) fn apply_and_count_cards<R: Rules>(
    game: &mut Match<R>,
    seat: Seat,
    action: &R::Action,
) -> Checked<Vec<Step<R>>> {
    let before = count_cards(game);
    let steps = game.apply(seat, action.clone()).map_err(|why| {
        let cause = format!(
            "`{action}` is listed for seat {}, but is refused: {why}",
            seat.0
        );
        (FaultKind::LegalRefused, cause)
    })?;
    let after = count_cards(game);
    let referee = game.parts_mut().1;
    for (key, (card, _)) in before.iter().chain(&after) {
        let times = |keys: &[u64]| keys.iter().filter(|own| *own == key).count();
        let had = usize::from(before.contains_key(key)) + times(&referee.created);
        let count = after.get(key).map_or(0, |(_, count)| *count);
        let (kind, trouble) = match (had.saturating_sub(times(&referee.destroyed)), count) {
            (0, 0) | (1, 1) => continue,
            (_, 2..) => (FaultKind::CardLost, format!("is in {count} places")),
            (2.., _) => (FaultKind::CardLost, "is made, but a card with its key is there already".into()),
            (_, 0) => (
                FaultKind::CardLost,
                "is in 0 places. Put it in a pile, or if the action does away with it, say so with `turn.destroy`".into(),
            ),
            _ if had > 0 => (FaultKind::CardLost, "is destroyed, but is still in a pile".into()),
            _ => (
                FaultKind::CardUnlisted,
                "has come from no pile. List its pile in `piles`, or if the action makes it, say so with `turn.create`".into(),
            ),
        };
        return Err((kind, format!("after `{action}`, {} {trouble}", card.name())));
    }
    if referee
        .created
        .iter()
        .any(|key| !after.contains_key(key) && !referee.destroyed.contains(key))
    {
        return Err((
            FaultKind::CardLost,
            format!("`{action}` makes a card, and puts it in no pile"),
        ));
    }
    Ok(steps)
}

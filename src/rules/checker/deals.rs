//! What a deal gives away before anyone has moved, found by comparing many deals.

use super::{Checked, Effort, FaultKind, Trouble, ensure, name_of, remedy};
use crate::{
    Rng,
    rules::{
        Hideable, Match, Name, Rules, Seat, Setup, View,
        definition::visit,
        referee::{Past, deal_afresh, deal_by},
    },
    table::Card,
};
use std::collections::{BTreeMap, BTreeSet};

/// How many of the deals are compared as whole states, which is slower.
const COMPARED: usize = 200;
/// Two cards in a shuffled pile lie in the same order as they last did half of the time. A pile is
/// taken for sorted past this share, if that is also this many standard deviations from a half.
const SORTED_SHARE: f64 = 0.68;
const SORTED_DEVIATIONS: f64 = 5.0;
/// How many of a pile's cards are compared.
const LONGEST_PILE: usize = 30;
/// One number that comes out differently moves this many cards of a shuffle at most.
const MOST_MOVED: usize = 3;

/// What a game has said that its rules allow.
#[derive(Clone, Copy, Default)]
pub(super) struct Waivers {
    pub deal_tells: bool,
    pub open_chance: bool,
}

/// A round as it was dealt, with each card of its piles.
struct Dealt<R: Rules> {
    state: R,
    places: Vec<Place<R::Card>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Place<C> {
    pile: Name,
    card: C,
    /// Whether it is hidden from a bystander.
    is_hidden: bool,
}

impl<R: Rules> Dealt<R> {
    fn new(mut state: R) -> Self {
        let mut places = Vec::new();
        visit(&mut state, |pile, cards| {
            places.extend(cards.iter().enumerate().map(|(index, &card)| Place {
                pile: pile.name,
                card,
                is_hidden: pile.watchers(index, cards.len()) != u16::MAX,
            }));
        });
        Self { state, places }
    }

    /// Which cards are in the round, wherever they lie.
    fn cards(&self) -> Vec<u64> {
        let mut keys: Vec<u64> = self.places.iter().map(|place| place.card.key()).collect();
        keys.sort_unstable();
        keys
    }

    /// What a bystander is sent of it besides the cards in its piles.
    fn rest(&self) -> R {
        let mut state = self.state.clone();
        visit(&mut state, |_, cards| cards.fill(R::Card::HIDDEN));
        state.conceal(None);
        state
    }
}

/// Deals the first round of `setup` with many seeds. An error comes with the seed that shows it.
pub(super) fn check<R: Rules>(
    setup: &Setup<R::Options>,
    waivers: Waivers,
    is_same: fn(&R, &R) -> bool,
) -> Result<(), (u64, Trouble)> {
    let bad_setup = |why: String| (setup.seed, (FaultKind::BadSetup, why));
    setup
        .check::<R>()
        .map_err(|why| bad_setup(why.to_string()))?;
    let with_seed = |seed| Setup {
        seed,
        ..setup.clone()
    };
    let deal = |seed| deal_afresh::<R>(with_seed(seed).chance_for(0), &with_seed(seed), 0).0;
    let deals: Vec<Dealt<R>> = (1..=Effort::of::<R>().deals)
        .map(|seed| Dealt::new(deal(seed)))
        .collect();
    let at_first = |trouble| (1, trouble);
    // A state that is compared by identity differs even from the same deal made again.
    let can_compare = is_same(&deals[0].state, &deal(1));
    let compared = &deals[..if can_compare { COMPARED } else { 0 }];
    if !waivers.open_chance {
        check_all_are_listed(&deals).map_err(at_first)?;
        check_rest_repeats(compared, is_same).map_err(at_first)?;
    }
    if !waivers.deal_tells {
        check_none_is_sorted(&deals).map_err(at_first)?;
        for (seed, dealt) in (1..).zip(compared) {
            check_views(&with_seed(seed), dealt, is_same).map_err(|trouble| (seed, trouble))?;
        }
    }
    Ok(())
}

/// Deals the round after the latest of `game`, which is over, in many ways, if it carries anything on.
pub(super) fn check_next<R: Rules>(
    game: &Match<R>,
    waivers: Waivers,
    is_same: fn(&R, &R) -> bool,
) -> Checked {
    let deal = |last, seed| {
        let past = Past {
            last,
            totals: game.totals(),
        };
        deal_by::<R>(Rng::new(seed), game.setup(), game.rounds().len(), past).0
    };
    let last = Some(game.state());
    if waivers.deal_tells || is_same(&deal(last, 1), &deal(None, 1)) {
        return Ok(());
    }
    let deals: Vec<Dealt<R>> = (1..=Effort::of::<R>().deals)
        .map(|seed| Dealt::new(deal(last, seed)))
        .collect();
    check_none_is_sorted(&deals)?;
    match waivers.open_chance {
        true => Ok(()),
        false => check_all_are_listed(&deals),
    }
}

/// A card that one deal hides must be in some pile in every deal. Otherwise it is in a field that all
/// can see, or else it was dropped, and then the list of unseen cards tells which cards were dealt.
fn check_all_are_listed<R: Rules>(deals: &[Dealt<R>]) -> Checked {
    let name_of = |place: &Place<R::Card>| place.card.name().to_owned();
    let places = deals.iter().flat_map(|dealt| &dealt.places);
    let hidden: BTreeSet<String> = places
        .filter(|place| place.is_hidden)
        .map(name_of)
        .collect();
    let listed: BTreeSet<String> = deals[0].places.iter().map(name_of).collect();
    let Some(card) = hidden.difference(&listed).next() else {
        return Ok(());
    };
    let remedy = remedy::<R>(
        "List every card in `piles`, the ones left over with `Sight::Nobody`; or if all may know which are left out, add `.allowing_open_chance()`",
        "Keep the cards that are left over in a pile of the state, with `at = false`; or if all may know which are left out, set `game.open_chance = true`",
    );
    let cause = format!(
        "{card} is in no pile, though other deals have it, so every seat can tell that it was not dealt. {remedy}"
    );
    Err((FaultKind::CardUnlisted, cause))
}

/// Every seat sees from which place in a pile a card is played, so a sorted pile tells its other cards.
fn check_none_is_sorted<R: Rules>(deals: &[Dealt<R>]) -> Checked {
    let mut piles: Vec<Name> = deals[0].places.iter().map(|place| place.pile).collect();
    piles.dedup();
    for pile in piles {
        let hidden_in = |dealt: &Dealt<R>| {
            let places = dealt
                .places
                .iter()
                .filter(|place| place.pile == pile && place.is_hidden);
            places.map(|place| place.card.key()).collect()
        };
        let versions: Vec<Vec<u64>> = deals.iter().map(hidden_in).collect();
        let cause = format!(
            "the hidden pile {pile} is dealt sorted, so the place that a card is played from tells the rest. Leave it as dealt: the table sorts hands"
        );
        ensure(!is_sorted(&versions), FaultKind::ViewLeaks, cause)?;
    }
    Ok(())
}

/// Whether a pile's cards keep one order among themselves in all of its `versions`. Two cards count only
/// if the places that they can lie in overlap: a card that is always last, or a deck that is stacked in
/// tiers, has an order that everyone knows.
fn is_sorted(versions: &[Vec<u64>]) -> bool {
    // The first and the last place that each card has had.
    let mut spans: BTreeMap<u64, (usize, usize)> = BTreeMap::new();
    for (index, &card) in versions
        .iter()
        .flat_map(|version| version.iter().enumerate())
    {
        let (first, last) = spans.entry(card).or_insert((index, index));
        (*first, *last) = (index.min(*first), index.max(*last));
    }
    let overlap = |a: u64, b: u64| spans[&a].0 <= spans[&b].1 && spans[&b].0 <= spans[&a].1;
    let mut last_order = BTreeMap::new();
    let (mut meetings, mut repeats) = (0.0_f64, 0.0);
    for version in versions {
        let version = &version[..version.len().min(LONGEST_PILE)];
        for (index, &first) in version.iter().enumerate() {
            for &second in version[index + 1..]
                .iter()
                .filter(|&&second| overlap(first, second))
            {
                let pair = (first.min(second), first.max(second));
                if let Some(was_rising) = last_order.insert(pair, first < second) {
                    meetings += 1.0;
                    repeats += f64::from(was_rising == (first < second));
                }
            }
        }
    }
    let by_chance = (meetings + SORTED_DEVIATIONS * meetings.sqrt()) / 2.0;
    repeats > by_chance.max(SORTED_SHARE * meetings)
}

/// Deals again with one number of the shuffle changed, which moves two or three cards. A seat that sees
/// none of them must see no difference, unless the rules have another seat begin.
fn check_views<R: Rules>(
    setup: &Setup<R::Options>,
    dealt: &Dealt<R>,
    is_same: fn(&R, &R) -> bool,
) -> Checked {
    let altered = Rng::new(setup.seed).below(dealt.places.len());
    let other = Dealt::<R>::new(deal_afresh(setup.chance_for(0).altering(altered), setup, 0).0);
    let pairs = dealt.places.iter().zip(&other.places);
    let moved = pairs.filter(|(ours, theirs)| ours != theirs).count();
    if !(1..=MOST_MOVED).contains(&moved) || dealt.cards() != other.cards() {
        return Ok(());
    }
    for viewer in Seat::all(setup.seats).map(Some).chain([None]) {
        let [ours, theirs] =
            [dealt, &other].map(|one| View::of(one.state.clone(), viewer, setup.seats));
        let must_be_same = ours.piles() == theirs.piles() && ours.waiting() == theirs.waiting();
        let (who, remedy) = (
            name_of::<R>(viewer),
            remedy::<R>("add `.allowing_deal()`", "set `game.deal_tells = true`"),
        );
        let cause = format!(
            "what {who} sees of the deal depends on a card hidden from it. If the rules tell that, {remedy}"
        );
        ensure(
            !must_be_same || ours.is_same(&theirs, is_same),
            FaultKind::ViewLeaks,
            cause,
        )?;
    }
    Ok(())
}

/// Outside its piles a state has only a few values, such as the trump suit, so among many deals some
/// agree. If none do, it holds a whole shuffle or what makes one.
fn check_rest_repeats<R: Rules>(deals: &[Dealt<R>], is_same: fn(&R, &R) -> bool) -> Checked {
    let rests: Vec<R> = deals.iter().map(Dealt::rest).collect();
    let repeats = (0..rests.len()).any(|index| {
        rests[..index]
            .iter()
            .any(|rest| is_same(rest, &rests[index]))
    });
    let remedy = remedy::<R>(
        "List the cards in `piles`, or wipe the field in `conceal`; or if all may know it, add `.allowing_open_chance()`",
        "Wipe the field in game.conceal; or if all may know it, set `game.open_chance = true`",
    );
    let cause = format!(
        "outside its piles, the state is different in every deal: it holds shuffled cards, the seed or a generator, which every seat is sent. {remedy}"
    );
    ensure(repeats || rests.is_empty(), FaultKind::CardUnlisted, cause)
}

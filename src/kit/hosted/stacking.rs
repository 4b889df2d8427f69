//! Stacking a first deal. Cards change places in the shuffle and the game deals again, so all that follows from a
//! deal, such as who leads, is as the rules have it.

use crate::{
    load::excerpt,
    rules::{Match, Name, Rules, Setup},
    table::Card,
};

const MOST_CARDS: usize = 200;
/// One swap may move other cards, as when the first card turned makes a player draw. Each card gets this many.
const SWAPS_A_CARD: usize = 4;

/// Makes the cards with two keys change places in the first deal.
pub(crate) type Swapper<R> = fn(&mut Setup<<R as Rules>::Options>, [u64; 2]);

/// A card that is wanted in a pile, `depth` cards from the top.
struct Wanted<'a> {
    pile: &'a str,
    depth: usize,
    card: &'a str,
}

/// A first deal, with each pile's cards from the top.
struct Dealt<C>(Vec<(Name, Vec<C>)>);

/// `setup`, changed so that each of `piles` is dealt those cards on top.
pub(super) fn stack<R: Rules>(
    mut setup: Setup<R::Options>,
    piles: &[(String, Vec<String>)],
    swap: Swapper<R>,
) -> Result<Setup<R::Options>, String> {
    let mut wanted = Vec::new();
    for (pile, cards) in piles {
        wanted.extend(
            cards
                .iter()
                .enumerate()
                .map(|(depth, card)| Wanted { pile, depth, card }),
        );
    }
    if wanted.len() > MOST_CARDS {
        return Err(format!("a deal can name at most {MOST_CARDS} cards"));
    }
    let Some(mut latest) = wanted.first() else {
        return Ok(setup);
    };
    // A script that has failed deals nothing, and its own error is the one to give.
    let Some(mut dealt) = Dealt::of::<R>(&setup) else {
        return Ok(setup);
    };
    dealt.check(&wanted)?;
    for _ in 0..=SWAPS_A_CARD * wanted.len() {
        let Some(missing) = wanted.iter().find(|one| dealt.holder_of(one).is_none()) else {
            return Ok(setup);
        };
        latest = missing;
        let placed: Vec<_> = wanted
            .iter()
            .filter_map(|one| dealt.holder_of(one))
            .collect();
        let spares = dealt
            .cards()
            .filter(|card| card.name() == missing.card && !placed.contains(card));
        let try_swap = |spare: R::Card| {
            let mut tried = setup.clone();
            swap(&mut tried, [dealt.at(missing)?.key(), spare.key()]);
            let again = Dealt::of::<R>(&tried)?;
            again.holder_of(missing).map(|_| (tried, again))
        };
        let swapped = Vec::from_iter(spares).into_iter().find_map(try_swap);
        (setup, dealt) = swapped.ok_or_else(|| cannot_put(missing))?;
    }
    Err(cannot_put(latest))
}

fn cannot_put(Wanted { pile, card, .. }: &Wanted<'_>) -> String {
    format!(
        "the game's own way of dealing cannot put `{card}` there in `{pile}`: it never deals that card to that place"
    )
}

impl<C: Card + Copy> Dealt<C> {
    fn of<R: Rules<Card = C>>(setup: &Setup<R::Options>) -> Option<Self> {
        let mut state = Match::<R>::new(setup.clone()).ok()?.state().clone();
        let mut piles = Vec::new();
        crate::rules::each_pile(&mut state, |name, cards| {
            piles.push((name, cards.iter().rev().copied().collect()));
        });
        state.failure().is_none().then_some(Self(piles))
    }

    fn cards(&self) -> impl Iterator<Item = C> {
        self.0.iter().flat_map(|(_, cards)| cards).copied()
    }

    fn pile(&self, name: &str) -> Option<&[C]> {
        let found = self.0.iter().find(|(own, _)| own.to_string() == name);
        found.map(|(_, cards)| cards.as_slice())
    }

    /// The card that lies in the place of `wanted`.
    fn at(&self, wanted: &Wanted<'_>) -> Option<C> {
        self.pile(wanted.pile)?.get(wanted.depth).copied()
    }

    /// That card, if it is the right one.
    fn holder_of(&self, wanted: &Wanted<'_>) -> Option<C> {
        self.at(wanted).filter(|card| card.name() == wanted.card)
    }

    /// Refuses piles, places and cards that the game does not have.
    fn check(&self, wanted: &[Wanted<'_>]) -> Result<(), String> {
        for &Wanted { pile, depth, card } in wanted {
            let Some(cards) = self.pile(pile) else {
                let dealt = self.0.iter().filter(|(_, cards)| !cards.is_empty());
                let known = Vec::from_iter(dealt.map(|(name, _)| name.to_string())).join(", ");
                return Err(format!(
                    "the deal has no pile `{}`; it fills {known}",
                    excerpt(pile)
                ));
            };
            if depth >= cards.len() {
                let count = cards.len();
                return Err(format!(
                    "the deal puts {count} cards in `{pile}`, and more are named"
                ));
            }
            let named = wanted.iter().filter(|other| other.card == card).count();
            match self.cards().filter(|own| own.name() == card).count() {
                0 => {
                    let (card, example) = (excerpt(card), cards[depth].name());
                    return Err(format!(
                        "the game has no card `{card}`; its names are like `{example}`"
                    ));
                }
                copies if copies < named => {
                    return Err(format!(
                        "`{card}` is named {named} times, and the game has {copies}"
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

//! FreeCell, with Microsoft's numbered deals: try `--seed 617`.

use felt320::{kit::prelude::*, layout::Cascade};

/// A game ends here at the latest, so that bots cannot shuffle cards about for ever.
const MOST_MOVES: usize = 999;
/// Where each kind of pile starts in the list, in the order that a click tries them.
const KINDS: [(&str, usize, usize); 3] = [("home", 0, 4), ("column", 4, 8), ("cell", 12, 4)];

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct FreeCell {
    /// Four homes, eight columns and four cells.
    piles: Vec<Vec<PlayingCard>>,
    moves: usize,
}

fn name(pile: usize) -> Name {
    let (kind, start, _) = KINDS[(pile + 4) / 8];
    (kind, pile - start).into()
}

fn stacks(under: &PlayingCard, over: &PlayingCard) -> bool {
    under.rank == over.rank + 1 && under.suit.is_red() != over.suit.is_red()
}

impl FreeCell {
    /// Whether the cards from `index` on in pile `from` may go to pile `to`.
    fn check(&self, (from, index): (usize, usize), to: usize) -> Result<(), Refusal> {
        let (run, target) = (&self.piles[from][index..], &self.piles[to]);
        require(from >= 4 && from != to, "That card stays where it is")?;
        require(run.is_sorted_by(stacks), "Only a run moves together")?;
        let fits = match to {
            0..4 => to == run[0].suit as usize && target.len() + 1 == usize::from(run[0].rank),
            4..12 => target.last().is_none_or(|top| stacks(top, &run[0])),
            _ => target.is_empty() && from < 12,
        };
        require(fits, "It does not go there")?;
        let free =
            |range: std::ops::Range<usize>| range.filter(|&i| i != to && self.piles[i].is_empty());
        let room = (1 + free(12..16).count()) << free(4..12).count();
        let most = if name(to).kind == "column" { room } else { 1 };
        require(run.len() <= most, "There is no room to move so many")
    }

    fn cards_home(&self) -> i32 {
        self.piles[..4].iter().map(Vec::len).sum::<usize>() as i32
    }

    /// Sends a card home if nothing could still need to lie on it.
    fn send_one_home(&mut self) -> Option<()> {
        let is_spare = |card: &PlayingCard| {
            let mut others = Suit::ALL
                .into_iter()
                .filter(|suit| suit.is_red() != card.suit.is_red());
            let next = |suit: Suit| self.piles[suit as usize].len() as u8 + 1;
            next(card.suit) == card.rank
                && (card.rank <= 2 || others.all(|suit| next(suit) >= card.rank))
        };
        let from = (4..16).find(|&i| self.piles[i].last().is_some_and(is_spare))?;
        let card = self.piles[from].pop()?;
        self.piles[card.suit as usize].push(card);
        Some(())
    }
}

impl Rules for FreeCell {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "freecell";
    const SEATS: std::ops::RangeInclusive<usize> = 1..=1;
    const UNDO: bool = true;

    fn deal(deal: &mut Deal<()>) -> Self {
        let mut deck = PlayingCard::deck();
        deck.sort_by_key(|card| card.rank);
        let mut piles = vec![Vec::new(); 16];
        let mut number = (deal.seed as u32).wrapping_add(deal.round as u32);
        for place in 0..52 {
            number = number.wrapping_mul(214_013).wrapping_add(2_531_011);
            let chosen = (number >> 16 & 0x7fff) as usize % deck.len();
            piles[4 + place % 8].push(deck.swap_remove(chosen));
        }
        Self { piles, moves: 0 }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        for (pile, cards) in self.piles.iter_mut().enumerate() {
            piles.one(name(pile), Sight::Everyone, cards);
        }
    }

    fn legal(&self, _seat: Seat, out: &mut Vec<Self::Action>) {
        for (from, cards) in self.piles.iter().enumerate().skip(4) {
            let run = cards.chunk_by(stacks).last().unwrap_or(&[]);
            for (&card, index) in run.iter().zip(cards.len() - run.len()..) {
                let targets = (0..16).filter(|&to| self.check((from, index), to).is_ok());
                out.extend(targets.map(|to| Act::with("move", card).to(name(to))));
            }
        }
    }

    fn apply(&mut self, _: Seat, act: Self::Action, turn: &mut Turn<Self>) -> Result<(), Refusal> {
        let index_in = |from: usize| {
            self.piles[from]
                .iter()
                .position(|&card| Some(card) == act.card)
        };
        let found = (0..16).find_map(|from| Some((from, index_in(from)?)));
        let to = (0..16).find(|&to| Some(name(to)) == act.target);
        let ((from, index), to) = found.zip(to).ok_or("That card has nowhere to go")?;
        self.check((from, index), to)?;
        let run = self.piles[from].split_off(index);
        self.piles[to].extend(run);
        self.moves += 1;
        let moved = turn.is_watched().then(|| self.clone());
        while self.send_one_home().is_some() {}
        moved
            .filter(|moved| moved != self)
            .inspect(|moved| turn.pause(moved));
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let home = self.cards_home();
        let mut legal = Vec::new();
        self.legal(Seat(0), &mut legal);
        (legal.is_empty() || self.moves >= MOST_MOVES).then(|| Outcome::solo(home == 52, home))
    }

    /// Cards at home are good. Cards in cells are bad, and so are those that lie on a lower one.
    fn estimate(&self, _seat: Seat) -> f64 {
        let is_in_the_way = |pile: &[PlayingCard], at: usize| {
            pile[..at].iter().any(|under| under.rank < pile[at].rank)
        };
        let in_the_way = |pile: &Vec<PlayingCard>| {
            (0..pile.len())
                .filter(|&at| is_in_the_way(pile, at))
                .count()
        };
        let in_cells: usize = self.piles[12..].iter().map(Vec::len).sum();
        let buried: usize = self.piles[4..12].iter().map(in_the_way).sum();
        f64::from(self.cards_home()) - buried as f64 - in_cells as f64 / 2.0
    }
}

const HELP: &str = "Build each suit at {gold}home{/}, top right, from the ace up.\n\nColumns build down in alternating colours, and any card can go to an empty one. Each {gold}cell{/}, top left, holds one card.\n\nA run moves together if the free cells and columns give it room. A click sends a card to the first place that takes it; drag to choose. Cards go home by themselves once nothing needs them.";

pub fn game() -> Game<FreeCell> {
    let column = |x| Zone::new(Cascade::new((x, 53)).steps(11, 0).reach(134)).slot();
    Game::<FreeCell>::new("FreeCell", art::narrow())
        .with_pile("cell", |spot| Zone::pile((1 + 36 * spot.number, 2)))
        .with_pile("home", |spot| Zone::pile((176 + 36 * spot.number, 2)))
        .with_pile("column", move |spot| {
            column(6 + 39 * spot.number).drag(Drag::Run).lift(0)
        })
        .with_tools(Rect::new(146, 2, 28, 47))
        .with_numbered_deals(32_000)
        .with_help(HELP)
}

fn main() -> std::process::ExitCode {
    game().run()
}

#[test]
fn the_rules_hold() {
    Checker::<FreeCell>::default().matches(4).run().unwrap();
}

//! Gin Rummy, for two: meld your hand, knock, and hope not to be undercut.

pub mod melds;

use felt320::{kit::prelude::*, layout::Row};
use melds::{Bits, best_lay_offs, best_melds, bit, bits, deadwood, extended, paired, points};

const MOST_TO_KNOCK: i32 = 10;
/// For gin, and for an undercut.
const BONUS: i32 = 25;
const GAME_BONUS: i32 = 100;
/// For each round that was won, at the end of the match.
const BOX_BONUS: i32 = 25;
/// A round is void once the stock is down to this.
const WALL: usize = 2;

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
enum Phase {
    /// The first upcard may be taken. This many have passed it.
    Offer(u8),
    /// Both have passed it, so the stock it is.
    FirstDraw,
    Draw,
    /// An upcard that was just taken cannot go back.
    Discard {
        taken: Option<PlayingCard>,
    },
    Over,
}

/// The hands as they were laid down after a knock.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Showdown {
    knocker: Seat,
    /// By seat.
    melds: Vec<Vec<Bits>>,
    laid_off: Bits,
}

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Gin {
    hands: Vec<Vec<PlayingCard>>,
    stock: Vec<PlayingCard>,
    discards: Vec<PlayingCard>,
    /// The seat that did not deal.
    eldest: Seat,
    player: Seat,
    phase: Phase,
    showdown: Option<Showdown>,
    /// The cards that have been taken from the discards, and how many each seat has drawn unseen.
    taken: Bits,
    draws: Vec<usize>,
    /// How many earlier rounds each seat has won.
    old_boxes: Vec<i32>,
}

fn other(seat: Seat) -> Seat {
    seat.after(1, 2)
}

impl Gin {
    fn knock(&mut self, knocker: Seat, turn: &mut Turn<Self>) {
        let defender = other(knocker);
        let mut showdown = Showdown {
            knocker,
            melds: self
                .hands
                .iter()
                .map(|hand| best_melds(bits(hand)))
                .collect(),
            laid_off: 0,
        };
        let is_gin = deadwood(bits(&self.hands[knocker])) == 0;
        if !is_gin {
            showdown.laid_off =
                best_lay_offs(bits(&self.hands[defender]), &showdown.melds[knocker]);
        }
        if showdown.laid_off != 0 {
            self.showdown = Some(Showdown {
                laid_off: 0,
                ..showdown.clone()
            });
            turn.cue("knock", knocker, 0);
            turn.pause(self);
            let laid =
                self.hands[defender].extract_if(.., |card| bit(*card) & showdown.laid_off != 0);
            let laid: Vec<PlayingCard> = laid.collect();
            turn.tell(
                defender,
                format_args!("laid off {} points", points(showdown.laid_off)),
            );
            self.hands[knocker].extend(laid);
            showdown.melds[knocker] = extended(&showdown.melds[knocker], showdown.laid_off);
            showdown.melds[defender] = best_melds(bits(&self.hands[defender]));
        }
        self.showdown = Some(showdown);
        self.phase = Phase::Over;
        match self.result() {
            Some((winner, _, BONUS)) if is_gin => turn.cue("gin", winner, BONUS),
            Some((winner, _, BONUS)) => turn.cue("undercut", winner, BONUS),
            _ => {}
        }
    }

    /// A seat's deadwood: as its melds were laid down, or else at their best.
    fn deadwood_of(&self, seat: Seat) -> i32 {
        let hand = bits(&self.hands[seat]);
        match &self.showdown {
            Some(showdown) => points(hand ^ showdown.melds[seat].iter().sum::<Bits>()),
            None => deadwood(hand),
        }
    }

    /// After a knock: the winner, the difference in deadwood, and the bonus.
    fn result(&self) -> Option<(Seat, i32, i32)> {
        let knocker = self.showdown.as_ref()?.knocker;
        let [own, theirs] = [knocker, other(knocker)].map(|seat| self.deadwood_of(seat));
        Some(match theirs - own {
            lead if own == 0 => (knocker, lead, BONUS),
            lead @ 1.. => (knocker, lead, 0),
            lead => (other(knocker), -lead, BONUS),
        })
    }

    /// How many rounds `seat` has won, this one included.
    fn boxes(&self, seat: Seat) -> i32 {
        self.old_boxes[seat] + i32::from(self.result().is_some_and(|(winner, ..)| winner == seat))
    }
}

impl Rules for Gin {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "gin-rummy";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=2;
    const TARGET: i32 = 100;

    fn deal(deal: &mut Deal<()>) -> Self {
        let mut stock = deal.shuffled(PlayingCard::deck());
        Self {
            hands: deal.hands(&mut stock, 10),
            discards: stock.pop().into_iter().collect(),
            stock,
            eldest: Seat(0),
            player: Seat(0),
            phase: Phase::Offer(0),
            showdown: None,
            taken: 0,
            draws: vec![0; 2],
            old_boxes: vec![0; 2],
        }
    }

    /// The winner deals, and after a void round the same dealer does.
    fn deal_next(&self, deal: &mut Deal<()>) -> Self {
        let eldest = self
            .result()
            .map_or(self.eldest, |(winner, ..)| other(winner));
        Self {
            eldest,
            player: eldest,
            old_boxes: Seat::all(2).map(|seat| self.boxes(seat)).collect(),
            ..Self::deal(deal)
        }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        let is_open = self.showdown.is_some() || self.phase == Phase::Over;
        piles.each(
            "hand",
            if is_open {
                Sight::Everyone
            } else {
                Sight::Owner
            },
            &mut self.hands,
        );
        piles.one("stock", Sight::Nobody, &mut self.stock);
        piles.one("discards", Sight::Everyone, &mut self.discards);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        let (draw, take) = (
            Act::new("draw").to("stock"),
            Act::new("take").to("discards"),
        );
        match self.phase {
            _ if seat != self.player => {}
            Phase::Offer(_) => out.extend([Act::new("pass"), take]),
            Phase::FirstDraw => out.push(draw),
            Phase::Draw => out.extend([draw, take]),
            Phase::Discard { taken } => {
                let hand = bits(&self.hands[seat]);
                // Throwing a card takes ten points off at most.
                let may_knock = deadwood(hand) <= MOST_TO_KNOCK + 10;
                for &card in self.hands[seat].iter().filter(|&&card| Some(card) != taken) {
                    out.push(Act::with("discard", card).to("discards"));
                    if may_knock && deadwood(hand ^ bit(card)) <= MOST_TO_KNOCK {
                        out.push(Act::with("knock", card).to("discards"));
                    }
                }
            }
            Phase::Over => {}
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        let why = match self.phase {
            Phase::Discard { taken } if taken == act.card => {
                "You cannot throw back the card you took"
            }
            Phase::Discard { .. } => "Discard a card from your hand",
            Phase::Offer(_) => "Take the upcard, or pass",
            _ => "Draw a card first",
        };
        require(self.allows(seat, &act), why)?;
        if let Some(card) = act.card {
            self.hands[seat].retain(|&own| own != card);
            self.discards.push(card);
        }
        match (act.verb, self.phase) {
            ("pass", Phase::Offer(0)) => (self.phase, self.player) = (Phase::Offer(1), other(seat)),
            ("pass", _) => (self.phase, self.player) = (Phase::FirstDraw, other(seat)),
            ("draw", _) => {
                self.hands[seat].extend(self.stock.pop());
                self.draws[seat] += 1;
                self.phase = Phase::Discard { taken: None };
            }
            ("take", _) => {
                let taken = self.discards.pop();
                self.hands[seat].extend(taken);
                self.taken |= taken.map_or(0, bit);
                self.phase = Phase::Discard { taken };
            }
            ("knock", _) => self.knock(seat, turn),
            _ if self.stock.len() <= WALL => {
                turn.tell(None, "The stock has run out");
                self.phase = Phase::Over;
            }
            _ => (self.phase, self.player) = (Phase::Draw, other(seat)),
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over).then(|| match self.result() {
            Some((winner, lead, bonus)) => Outcome::won_by(winner, lead + bonus, 2),
            None => Outcome::drawn(2),
        })
    }

    fn ending(&self, so_far: &MatchSoFar) -> Option<Ending> {
        let winner = Seat::all(2).find(|seat| so_far.totals[seat.index()] >= so_far.target)?;
        let to_winner =
            |points| Seat::all(2).map(move |seat| if seat == winner { points } else { 0 });
        let ending = Ending::won_by([winner])
            .with_bonus("Game", to_winner(GAME_BONUS))
            .with_bonus(
                "Boxes",
                Seat::all(2).map(|seat| BOX_BONUS * self.boxes(seat)),
            );
        Some(match self.boxes(other(winner)) {
            0 => ending.with_bonus("Shutout", to_winner(GAME_BONUS)),
            _ => ending,
        })
    }

    fn to_act(&self) -> Option<Seat> {
        (self.phase != Phase::Over).then_some(self.player)
    }

    /// A guessed hand is as poor as one just dealt, but the real one has been improved with every draw.
    fn imagine(&mut self, viewer: Option<Seat>, rng: &mut Rng) {
        let Some(rival) = viewer.map(other).filter(|_| self.showdown.is_none()) else {
            return;
        };
        for _ in 0..self.draws[rival] {
            let (hand, drawn) = (&mut self.hands[rival], rng.below(self.stock.len()));
            let with_drawn = bits(hand) | bit(self.stock[drawn]);
            let now = deadwood(bits(hand));
            let unseen = hand.iter_mut().filter(|card| bit(**card) & self.taken == 0);
            let swaps = unseen.map(|card| (deadwood(with_drawn ^ bit(*card)), card));
            // With a hand to knock on, they would have.
            let best = swaps.min_by_key(|(left, _)| *left);
            if let Some((_, card)) =
                best.filter(|(left, _)| (MOST_TO_KNOCK + 1..now).contains(left))
            {
                std::mem::swap(card, &mut self.stock[drawn]);
            }
        }
    }

    /// Knock when you can, take an upcard that melds, and throw the dearest card that has no partner.
    fn appeal(&self, seat: Seat, act: &Self::Action) -> i32 {
        let hand = bits(&self.hands[seat]);
        match (act.verb, act.card, self.discards.last()) {
            ("knock", Some(card), _) => 100 - deadwood(hand ^ bit(card)),
            (_, Some(card), _) => {
                let kept = hand ^ bit(card);
                -2 * deadwood(kept) - points(kept ^ paired(kept))
            }
            ("take", _, Some(&upcard)) if deadwood(hand | bit(upcard)) <= deadwood(hand) => 1,
            ("take", ..) => -1,
            _ => 0,
        }
    }
}

const HELP: &str = "Make your ten cards into {gold}melds{/}: three or four of a rank, or three or more in a row of one suit, aces low. The rest is {gold}deadwood{/}: aces 1, courts 10, and others their rank.\n\nEach turn draw from the stock or take the top discard, and then discard. With 10 or less left you may {gold}knock{/} as you do, and score the difference, once the other has laid off cards on your melds.\n\nNo deadwood is {gold}gin{/}: 25 more, and no laying off. If the other has no more than you, they score the difference and 25.\n\nFirst to 100 gets 100 more, or 200 if the other won no round. Each round won is then worth 25.";

fn prompt(state: &Gin, seat: Seat) -> String {
    let mut legal = Vec::new();
    state.legal(seat, &mut legal);
    match state.phase {
        Phase::Offer(_) => "Take the upcard, or pass",
        Phase::FirstDraw => "Draw from the stock",
        Phase::Draw => "Draw, or take the discard",
        _ if legal.iter().any(|act| act.verb == "knock") => "Discard, or {gold}knock{/}",
        _ => "Discard",
    }
    .into()
}

/// Each meld, and then the deadwood from low to high.
fn groups(state: &Gin, seat: Seat, hand: &[PlayingCard]) -> Vec<Vec<PlayingCard>> {
    let melds = match &state.showdown {
        Some(showdown) => showdown.melds[seat].clone(),
        None => best_melds(bits(hand)),
    };
    let cards_of = |meld: Bits| {
        hand.iter()
            .copied()
            .filter(|&card| bit(card) & meld != 0)
            .collect()
    };
    melds.into_iter().map(cards_of).collect()
}

/// A seat knows only its own deadwood, until the showdown.
fn note(state: &Gin, seat: Seat) -> String {
    match state.hands[seat].contains(&PlayingCard::HIDDEN) {
        true => String::new(),
        false => format!("Dead {}", state.deadwood_of(seat)),
    }
}

fn cheer(word: &'static str) -> impl Fn(&mut Flourish) {
    move |show| {
        show.float(format!("{word} +{}", show.amount), Color::GOLD);
        show.sparks(Color::GOLD);
        show.play(Sound::call());
    }
}

pub fn game() -> Game<Gin> {
    // At the showdown the other hand is laid down in full, and the piles make way.
    let pile = |state: &Gin, x| {
        state
            .showdown
            .is_none()
            .then(|| Zone::pile((x, 64)).drag(Drag::Never))
    };
    let laid_down = || Zone::new(Row::new(Rect::new(14, 2, 292, 55))).inert();
    Game::<Gin>::new("Gin Rummy", art::standard())
        .with_pile_by_state("stock", move |_, state| pile(state, 114))
        .with_pile_by_state("discards", move |_, state| pile(state, 165))
        .with_pile_by_state("hand", move |spot, state| {
            (state.showdown.is_some() && spot.from_bottom == 1).then(laid_down)
        })
        .with_sorting(|card| 4 * i32::from(card.rank) + card.suit as i32)
        .with_grouping(groups)
        .with_badges(|state, card| {
            let is_laid_off = state
                .showdown
                .as_ref()
                .is_some_and(|shown| shown.laid_off & bit(card) != 0);
            let badge = Badge::new("+")
                .at(Corner::BottomLeft)
                .color(Color::BLUE)
                .meaning("laid off");
            Vec::from_iter(is_laid_off.then_some(badge))
        })
        .with_wording("discard", "{card}")
        .with_wording("knock", "with {card}")
        .with_prompt(prompt)
        .with_note(note)
        .with_status(|state| match state.phase {
            Phase::Over => String::new(),
            _ => format!("{} left to draw", state.stock.len().saturating_sub(WALL)),
        })
        .with_cue("knock", |show| show.shake(2))
        .with_cue("gin", cheer("Gin!"))
        .with_cue("undercut", cheer("Undercut!"))
        .with_score_row("Deadwood", Gin::deadwood_of)
        .with_score_row("Gin or undercut", |state, seat| match state.result() {
            Some((winner, _, BONUS)) if winner == seat => format!("+{BONUS}"),
            _ => String::new(),
        })
        .with_help(HELP)
}

fn main() -> std::process::ExitCode {
    game().run()
}

#[test]
fn the_rules_hold() {
    Checker::<Gin>::default().matches(4).run().unwrap();
}

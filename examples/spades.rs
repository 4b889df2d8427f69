//! Spades, for two teams: bid your tricks, dare a nil, and mind the bags.

use felt320::{kit::prelude::*, layout::Pile};

const SEATS: usize = 4;
const TRICKS: i32 = 13;
const NIL: i32 = 100;
/// This many overtricks cost a team the penalty.
const FULL_BAGS: i32 = 10;
const BAG_PENALTY: i32 = 100;
/// A team that sinks this far has lost.
const FLOOR: i32 = -200;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Spades {
    hands: Vec<Vec<PlayingCard>>,
    /// The card that each seat has played to this trick.
    trick: [Option<PlayingCard>; SEATS],
    won: Vec<Vec<PlayingCard>>,
    /// A bid of 0 is nil.
    bids: [Option<i32>; SEATS],
    /// The seat that bids and leads first.
    eldest: Seat,
    player: Seat,
    led: Option<Suit>,
    is_broken: bool,
    /// Each team's overtricks from earlier rounds.
    old_bags: [i32; 2],
    /// The suits that each seat has shown it lacks.
    lacks: [[bool; 4]; SEATS],
}

fn height(card: PlayingCard) -> i32 {
    (i32::from(card.rank) + 11) % 13
}

fn partner(seat: Seat) -> Seat {
    seat.after(2, SEATS)
}

/// Play.
impl Spades {
    fn is_bidding(&self) -> bool {
        self.bids.contains(&None)
    }

    fn is_over(&self) -> bool {
        self.won.iter().map(Vec::len).sum::<usize>() == 52
    }

    /// Why `seat` may not play `card`, if it may not.
    fn check(&self, seat: Seat, card: PlayingCard) -> Result<(), Refusal> {
        let holds = |test: &dyn Fn(Suit) -> bool| self.hands[seat].iter().any(|own| test(own.suit));
        match self.led {
            Some(led) => require(
                card.suit == led || !holds(&|suit| suit == led),
                "Follow suit",
            ),
            None if card.suit != Suit::Spades || self.is_broken => Ok(()),
            None => require(
                !holds(&|suit| suit != Suit::Spades),
                "Spades are not broken yet",
            ),
        }
    }

    /// How a card ranks in this trick. One that neither follows nor trumps has no power.
    fn power(&self, card: PlayingCard) -> i32 {
        match card.suit {
            Suit::Spades => 40 + height(card),
            suit if self.led.is_none_or(|led| led == suit) => 20 + height(card),
            _ => 0,
        }
    }

    /// The seat that is winning the trick, and its card's power.
    fn winning(&self) -> Option<(Seat, i32)> {
        let played =
            Seat::all(SEATS).filter_map(|seat| Some((seat, self.power(self.trick[seat.index()]?))));
        played.max_by_key(|&(_, power)| power)
    }

    fn play(&mut self, seat: Seat, card: PlayingCard, turn: &mut Turn<Self>) {
        self.hands[seat].retain(|&own| own != card);
        self.trick[seat.index()] = Some(card);
        self.is_broken |= card.suit == Suit::Spades;
        let led = *self.led.get_or_insert(card.suit);
        self.lacks[seat.index()][led as usize] |= card.suit != led;
        if self.trick.contains(&None) {
            return;
        }
        let (winner, _) = self.winning().expect("the trick is full");
        if self.bid(winner) == 0 && self.tricks(winner) == 0 {
            turn.tell(winner, "took the trick, and lost the nil");
            turn.cue("nil lost", winner, NIL);
        } else {
            turn.tell(winner, "took the trick");
        }
        turn.pause(self);
        self.won[winner].extend(self.trick.iter_mut().filter_map(Option::take));
        (self.player, self.led) = (winner, None);
    }
}

/// Scoring. All but a seat's own bid and tricks are of its team.
impl Spades {
    fn bid(&self, seat: Seat) -> i32 {
        self.bids[seat.index()].unwrap_or(0)
    }

    fn tricks(&self, seat: Seat) -> i32 {
        (self.won[seat].len() / SEATS) as i32
    }

    fn contract(&self, seat: Seat) -> i32 {
        self.bid(seat) + self.bid(partner(seat))
    }

    /// The tricks above the contract, or if negative, short of it.
    fn over(&self, seat: Seat) -> i32 {
        self.tricks(seat) + self.tricks(partner(seat)) - self.contract(seat)
    }

    /// The bags, before any penalty takes ten away.
    fn bags(&self, seat: Seat) -> i32 {
        self.old_bags[seat.index() % 2] + self.over(seat).max(0)
    }

    fn contract_points(&self, seat: Seat) -> i32 {
        match self.over(seat) {
            ..0 => -10 * self.contract(seat),
            over => 10 * self.contract(seat) + over,
        }
    }

    fn nil_points(&self, seat: Seat) -> i32 {
        let nils = [seat, partner(seat)]
            .into_iter()
            .filter(|&one| self.bid(one) == 0);
        nils.map(|one| if self.tricks(one) == 0 { NIL } else { -NIL })
            .sum()
    }

    fn bag_points(&self, seat: Seat) -> i32 {
        -BAG_PENALTY * (self.bags(seat) / FULL_BAGS)
    }
}

/// Rules of thumb.
impl Spades {
    /// How many tricks a hand is good for, in tenths: its guarded honours, its long spades and its short suits.
    fn strength(hand: &[PlayingCard]) -> i32 {
        let length = |suit| hand.iter().filter(|card| card.suit == suit).count() as i32;
        let honour = |card: &PlayingCard| match (12 - height(*card), card.suit) {
            (above @ 0..=2, Suit::Spades) if length(Suit::Spades) > above => 10,
            (above @ 0..=2, suit) if length(suit) > above && length(suit) + above < 7 => {
                10 - 3 * above
            }
            _ => 0,
        };
        let side_suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts];
        let gaps: i32 = side_suits
            .map(|suit| (2 - length(suit)).max(0))
            .iter()
            .sum();
        let spades = length(Suit::Spades);
        hand.iter().map(honour).sum::<i32>() + 9 * (spades - 3).max(0) + 6 * gaps.min(spades / 2)
    }

    fn appeal_of_bid(&self, seat: Seat, bid: i32) -> i32 {
        let strength = Self::strength(&self.hands[seat]);
        let is_safe = strength < 5 && self.bids[partner(seat).index()] != Some(0);
        match bid {
            0 if is_safe => 1,
            0 => -strength - 15,
            _ => -(10 * bid - strength - 2).abs(),
        }
    }

    /// Win cheaply while tricks are wanted, and otherwise shed the highest card that loses.
    fn appeal_of_card(&self, seat: Seat, card: PlayingCard) -> i32 {
        let is_nil = |seat| self.bid(seat) == 0 && self.tricks(seat) == 0;
        let rival = seat.after(1, SEATS);
        let wants_tricks = !is_nil(seat)
            && (self.over(seat) < 0 || is_nil(partner(seat)) || self.over(rival) < -2);
        let dearness = height(card) + if card.suit == Suit::Spades { 13 } else { 0 };
        let Some((leader, power)) = self.winning() else {
            return if wants_tricks && height(card) >= 11 {
                30 + height(card)
            } else {
                -dearness
            };
        };
        let wins = self.power(card) > power;
        let is_last = self.trick[rival.index()].is_some();
        let is_safe_with_partner =
            leader == partner(seat) && !is_nil(leader) && (is_last || power % 20 >= 10);
        match (
            wins,
            wants_tricks && !is_safe_with_partner && !(leader != partner(seat) && is_nil(leader)),
        ) {
            (true, true) if is_last || Some(card.suit) != self.led => 60 - dearness,
            (true, true) if height(card) >= 10 => 30 + height(card),
            (_, true) => -dearness,
            (false, false) if wants_tricks => 30 - dearness,
            (false, false) => 30 + dearness,
            (true, false) => -dearness,
        }
    }
}

impl Rules for Spades {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = ();
    const NAME: &str = "spades";
    const SEATS: std::ops::RangeInclusive<usize> = SEATS..=SEATS;
    const TARGET: i32 = 500;

    fn teams(_seats: usize, _options: &()) -> usize {
        2
    }

    fn deal(deal: &mut Deal<()>) -> Self {
        let mut deck = deal.shuffled(PlayingCard::deck());
        Self {
            hands: deal.hands(&mut deck, TRICKS as usize),
            trick: [None; SEATS],
            won: vec![Vec::new(); SEATS],
            bids: [None; SEATS],
            eldest: Seat(0),
            player: Seat(0),
            led: None,
            is_broken: false,
            old_bags: [0; 2],
            lacks: [[false; 4]; SEATS],
        }
    }

    fn deal_next(&self, deal: &mut Deal<()>) -> Self {
        let eldest = self.eldest.after(1, SEATS);
        Self {
            eldest,
            player: eldest,
            old_bags: [Seat(0), Seat(1)].map(|seat| self.bags(seat) % FULL_BAGS),
            ..Self::deal(deal)
        }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        piles.each("hand", Sight::Owner, &mut self.hands);
        piles.each("won", Sight::Nobody, &mut self.won);
        for (seat, card) in self.trick.iter_mut().enumerate() {
            piles.one(("trick", seat), Sight::Everyone, card.as_mut_slice());
        }
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        if seat != self.player {
            return;
        }
        if self.is_bidding() {
            let most = (TRICKS - self.bid(partner(seat))) as usize;
            out.push(Act::new("bid").to("nil"));
            out.extend((1..=most).map(|tricks| Act::new("bid").to(tricks)));
        } else {
            let playable = self.hands[seat]
                .iter()
                .filter(|&&card| self.check(seat, card).is_ok());
            out.extend(playable.map(|&card| Act::with("play", card)));
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        require(seat == self.player, "It is not your turn")?;
        if self.is_bidding() {
            require(self.allows(seat, &act), "Make your bid first")?;
            self.bids[seat.index()] = act.target.map(|bid| bid.number() as i32);
            self.player = seat.after(1, SEATS);
            return Ok(());
        }
        let held = act.card.filter(|card| self.hands[seat].contains(card));
        let card = held.ok_or("Play a card from your hand")?;
        self.check(seat, card)?;
        self.player = seat.after(1, SEATS);
        self.play(seat, card, turn);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let score =
            |seat| self.contract_points(seat) + self.nil_points(seat) + self.bag_points(seat);
        self.is_over()
            .then(|| Outcome::highest(Seat::all(SEATS).map(score).collect()))
    }

    /// Level teams play on.
    fn ending(&self, so_far: &MatchSoFar) -> Option<Ending> {
        let has_sunk = so_far.totals.iter().any(|&total| total <= FLOOR);
        let is_level = so_far.totals[0] == so_far.totals[1];
        ((so_far.is_at_usual_end || has_sunk) && !is_level).then(Ending::by_totals)
    }

    fn to_act(&self) -> Option<Seat> {
        (!self.is_over()).then_some(self.player)
    }

    fn could_hold(&self, seat: Seat, card: PlayingCard) -> bool {
        !self.lacks[seat.index()][card.suit as usize]
    }

    fn appeal(&self, seat: Seat, act: &Self::Action) -> i32 {
        match (act.card, act.target) {
            (Some(card), _) => self.appeal_of_card(seat, card),
            (None, bid) => self.appeal_of_bid(seat, bid.map_or(0, Name::number) as i32),
        }
    }

    /// Each bag is most of a tenth of a penalty to come.
    fn carried_worth(&self, seat: Seat) -> f64 {
        f64::from(-7 * (self.bags(seat) % FULL_BAGS))
    }
}

const HELP: &str = "You and the player opposite are a team. Each bids the tricks that they will take, and your two bids are your {gold}contract{/}.\n\nFollow suit if you can. {gold}Spades{/} are trumps, and cannot be led until one has been played.\n\nMake the contract for 10 a trick, or lose as much. Each trick over is 1 point and a {gold}bag{/}, and ten bags cost 100. A bid of {gold}nil{/} wins 100 if you take no trick, and loses 100 if you do.\n\nThe first team to 500 wins, and one at -200 has lost.";

fn prompt(state: &Spades, seat: Seat) -> String {
    match state.led {
        _ if state.is_bidding() => "How many tricks will you take?".into(),
        Some(led) if state.hands[seat].iter().any(|card| card.suit == led) => {
            format!("Follow {}", led.name())
        }
        Some(led) => format!("You have no {}: play any card", led.name()),
        None => "Your lead".into(),
    }
}

fn note(state: &Spades, seat: Seat) -> String {
    match (state.bids[seat.index()], state.tricks(seat)) {
        (None, _) => String::new(),
        (Some(0), 0) => "Nil".into(),
        (Some(0), _) => "Nil lost".into(),
        (Some(bid), _) if state.is_bidding() => format!("Bid {bid}"),
        (Some(bid), tricks) => format!("{tricks} of {bid}"),
    }
}

fn status(state: &Spades) -> String {
    let [blue, red] = [Seat(0), Seat(1)].map(|seat| state.bags(seat));
    let spades = if state.is_broken {
        "Spades broken"
    } else {
        "Spades not broken"
    };
    format!("Bags {{:suit-blue}} {blue}  {{:suit-red}} {red}\n{spades}")
}

/// Nothing for 0, so that a row with no points is left out.
fn signed(points: i32) -> String {
    if points == 0 {
        String::new()
    } else {
        format!("{points:+}")
    }
}

pub fn game() -> Game<Spades> {
    Game::<Spades>::new("Spades", art::standard())
        .with_pile("trick", |spot| Zone::new(Pile::new(spot.front)).inert())
        .with_sorting(|card| [20, 0, 40, 60][card.suit as usize] + height(*card))
        .with_prompt(prompt)
        .with_note(note)
        .with_status(status)
        .with_cue("nil lost", |show| {
            show.float(format!("-{}", show.amount), Color::ROSE);
            show.shake(2);
            show.play(Sound::lose());
        })
        .with_score_row("Tricks", |state, seat| {
            format!(
                "{} of {}",
                state.contract(seat) + state.over(seat),
                state.contract(seat)
            )
        })
        .with_score_row("Contract", |state, seat| {
            signed(state.contract_points(seat))
        })
        .with_score_row("Nil", |state, seat| signed(state.nil_points(seat)))
        .with_score_row("Bags", Spades::bags)
        .with_score_row("Ten bags", |state, seat| signed(state.bag_points(seat)))
        .with_help(HELP)
}

fn main() -> std::process::ExitCode {
    game().run()
}

#[test]
fn the_rules_hold() {
    Checker::<Spades>::default().matches(4).run().unwrap();
}

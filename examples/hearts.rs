//! Hearts, for four: pass three, avoid hearts and the queen of spades, or take them all.

use felt320::kit::prelude::*;

const SEATS: usize = 4;
const ALL_POINTS: i32 = 26;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variant {
    no_passing: bool,
}

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Hearts {
    hands: Vec<Vec<PlayingCard>>,
    passed: Vec<Vec<PlayingCard>>,
    /// The card that each seat has played to this trick.
    trick: [Option<PlayingCard>; SEATS],
    won: Vec<Vec<PlayingCard>>,
    /// How many seats to the left the cards go; 0 once they have gone.
    pass: usize,
    player: Seat,
    /// The seat that is winning the trick, and with what.
    best: Option<(Seat, PlayingCard)>,
    tricks: usize,
    is_broken: bool,
    points: [i32; SEATS],
    /// The suits that each seat has shown it lacks.
    lacks: [[bool; 4]; SEATS],
}

fn height(card: &PlayingCard) -> i32 {
    (i32::from(card.rank) + 11) % 13
}

fn points(card: &PlayingCard) -> i32 {
    match (card.suit, card.rank) {
        (Suit::Hearts, _) => 1,
        (Suit::Spades, PlayingCard::QUEEN) => 13,
        _ => 0,
    }
}

fn two_of_clubs() -> PlayingCard {
    PlayingCard::new(Suit::Clubs, 2)
}

/// What limits the cards that a seat may play.
#[derive(Clone, Copy)]
enum Limit {
    Follow(Suit),
    TwoOfClubs,
    NoPoints,
    NoHearts,
    Nothing,
}

impl Limit {
    fn allows(self, card: &PlayingCard) -> bool {
        match self {
            Self::Follow(suit) => card.suit == suit,
            Self::TwoOfClubs => *card == two_of_clubs(),
            Self::NoPoints => points(card) == 0,
            Self::NoHearts => card.suit != Suit::Hearts,
            Self::Nothing => true,
        }
    }

    fn reason(self) -> &'static str {
        match self {
            Self::TwoOfClubs => "The two of clubs leads",
            Self::NoPoints => "No points on the first trick",
            Self::NoHearts => "Hearts are not broken yet",
            _ => "Follow suit",
        }
    }
}

impl Hearts {
    fn limit(&self, hand: &[PlayingCard]) -> Limit {
        let can_keep = |limit: Limit| hand.iter().any(|card| limit.allows(card));
        match (self.best, self.tricks) {
            (Some((_, best)), _) if can_keep(Limit::Follow(best.suit)) => Limit::Follow(best.suit),
            (Some(_), 0) if can_keep(Limit::NoPoints) => Limit::NoPoints,
            (None, 0) => Limit::TwoOfClubs,
            (None, _) if !self.is_broken && can_keep(Limit::NoHearts) => Limit::NoHearts,
            _ => Limit::Nothing,
        }
    }

    fn finish_passing(&mut self) {
        for giver in Seat::all(SEATS) {
            self.hands[giver.after(self.pass, SEATS)].append(&mut self.passed[giver]);
        }
        self.pass = 0;
        let leads = |seat: &Seat| self.hands[*seat].contains(&two_of_clubs());
        self.player = Seat::all(SEATS).find(leads).unwrap_or(Seat(0));
    }

    fn play(&mut self, seat: Seat, card: PlayingCard, turn: &mut Turn<Self>) {
        self.trick[seat.index()] = Some(card);
        self.is_broken |= points(&card) > 0;
        let best = self.best.get_or_insert((seat, card));
        if card.suit != best.1.suit {
            self.lacks[seat.index()][best.1.suit as usize] = true;
        } else if height(&card) > height(&best.1) {
            *best = (seat, card);
        }
        let winner = best.0;
        self.player = seat.after(1, SEATS);
        if self.trick[self.player.index()].is_none() {
            return;
        }
        match self.trick.iter().flatten().map(points).sum() {
            0 => turn.tell(winner, "took the trick"),
            taken => {
                turn.tell(winner, format_args!("took the trick: {taken} against"));
                self.points[winner.index()] += taken;
            }
        }
        turn.pause(self);
        self.won[winner].extend(self.trick.iter_mut().filter_map(Option::take));
        self.player = winner;
        self.best = None;
        self.tricks += 1;
        if self.tricks == 13 && self.points.contains(&ALL_POINTS) {
            turn.tell(None, "All 26 in one hand: the moon is shot!");
        }
    }
}

impl Rules for Hearts {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = Variant;
    const NAME: &str = "hearts";
    const SEATS: std::ops::RangeInclusive<usize> = SEATS..=SEATS;
    const TARGET: i32 = 100;

    fn deal(deal: &mut Deal<Variant>) -> Self {
        let mut deck = deal.shuffled(PlayingCard::deck());
        let passes = [1, 3, 2, 0].map(|pass| if deal.options.no_passing { 0 } else { pass });
        let mut round = Self {
            hands: deal.hands(&mut deck, 13),
            passed: vec![Vec::new(); SEATS],
            trick: [None; SEATS],
            won: vec![Vec::new(); SEATS],
            pass: passes[deal.round % 4],
            player: Seat(0),
            best: None,
            tricks: 0,
            is_broken: false,
            points: [0; SEATS],
            lacks: [[false; 4]; SEATS],
        };
        if round.pass == 0 {
            round.finish_passing();
        }
        round
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        piles.each("hand", Sight::Owner, &mut self.hands);
        piles.each("passed", Sight::Owner, &mut self.passed);
        for (seat, card) in self.trick.iter_mut().enumerate() {
            piles.one(("trick", seat), Sight::Everyone, card.as_mut_slice());
        }
        piles.each("won", Sight::Nobody, &mut self.won);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        let hand = &self.hands[seat];
        if self.pass > 0 && self.passed[seat].len() < 3 {
            out.extend(hand.iter().map(|&card| Act::with("pass", card)));
        } else if self.pass == 0 && seat == self.player {
            let limit = self.limit(hand);
            let playable = hand.iter().filter(|card| limit.allows(card));
            out.extend(playable.map(|&card| Act::with("play", card)));
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        let place = self.hands[seat]
            .iter()
            .position(|&card| Some(card) == act.card);
        let place = place.ok_or("That card is not in your hand")?;
        if self.pass > 0 {
            require(act.verb == "pass", "Pass three cards first")?;
            require(self.passed[seat].len() < 3, "You have passed three")?;
            self.passed[seat].push(self.hands[seat].remove(place));
            if self.passed.iter().all(|cards| cards.len() == 3) {
                turn.pause(self);
                self.finish_passing();
                turn.reveal(&two_of_clubs());
            }
            return Ok(());
        }
        require(
            act.verb == "play" && seat == self.player,
            "It is not your turn",
        )?;
        let limit = self.limit(&self.hands[seat]);
        require(limit.allows(&self.hands[seat][place]), limit.reason())?;
        let card = self.hands[seat].remove(place);
        self.play(seat, card, turn);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_moon = self.points.contains(&ALL_POINTS);
        let score = |taken| if is_moon { ALL_POINTS - taken } else { taken };
        (self.tricks == 13).then(|| Outcome::lowest(self.points.map(score).into()))
    }

    fn to_act(&self) -> Option<Seat> {
        (self.pass == 0 && self.tricks < 13).then_some(self.player)
    }

    fn could_hold(&self, seat: Seat, card: PlayingCard) -> bool {
        !self.lacks[seat.index()][card.suit as usize]
    }

    /// Lead low from short suits, spend high cards while that is safe, then duck, and shed danger.
    fn appeal(&self, seat: Seat, act: &Self::Action) -> i32 {
        let Some(card) = &act.card else { return 0 };
        let suit = self.hands[seat].iter().filter(|own| own.suit == card.suit);
        let is_high_spade = card.suit == Suit::Spades && height(card) >= 10;
        let danger = height(card) + points(card) + 8 * i32::from(is_high_spade);
        let is_last = self.trick[seat.after(1, SEATS).index()].is_some();
        let is_early = self.tricks < 6 && card.suit != Suit::Spades;
        match self.best.map(|(_, best)| best) {
            None if self.pass == 0 => -danger - 6 * suit.count() as i32,
            Some(_) if self.tricks == 0 => danger,
            Some(best) if best.suit == card.suit && height(card) < height(&best) => 50 + danger,
            Some(best) if best.suit == card.suit && !is_last && !is_early => -danger,
            Some(best) if best.suit == card.suit => height(card) - 2 * points(card),
            _ => danger + 8 * points(card).min(1) - 3 * suit.count() as i32,
        }
    }
}

const HELP: &str = "Take as few points as you can. Each {rose}heart{/} is 1, and the {gold}queen of spades{/} is 13. Take all 26, and the others get 26 each.\n\nFirst pass three cards: left, then right, then across, then not at all.\n\nThe two of clubs leads. Follow suit if you can; the highest of the suit led takes the trick and leads next. No points on the first trick, and no leading hearts until a point has been played.\n\nWhen someone reaches 100, the lowest score wins.";

fn prompt(state: &Hearts, seat: Seat) -> String {
    match (state.pass, state.best.map(|(_, card)| card.suit)) {
        (1, _) => "Choose three to pass left".into(),
        (2, _) => "Choose three to pass across".into(),
        (3, _) => "Choose three to pass right".into(),
        (_, Some(led)) if state.hands[seat].iter().any(|card| card.suit == led) => {
            format!("Follow {}", led.name())
        }
        (_, Some(led)) => format!("You have no {}: shed a card", led.name()),
        (_, None) => "Your lead".into(),
    }
}

pub fn game() -> Game<Hearts> {
    let in_front = |corner| Zone::new(felt320::layout::Pile::new(corner)).inert();
    Game::<Hearts>::new("Hearts", art::standard())
        .with_pile("passed", move |spot| in_front(spot.front).face_down())
        .with_pile("trick", move |spot| in_front(spot.front))
        .with_selection("pass", 3)
        .with_sorting(|card| [0, 20, 60, 40][card.suit as usize] + height(card))
        .with_prompt(prompt)
        .with_note(|state, seat| format!("{{:heart}} {}", state.points[seat.index()]))
        .with_option(|ui, canvas, rect, variant| {
            ui.toggle(canvas, rect, "No passing", &mut variant.no_passing);
        })
        .with_help(HELP)
}

fn main() -> std::process::ExitCode {
    game().run()
}

#[test]
fn the_rules_hold() {
    Checker::<Hearts>::default().matches(4).run().unwrap();
}

//! The rules: six floors of fights, with a reward between each and the next.

use felt320::kit::prelude::*;
use std::sync::LazyLock;

pub static CARDS: LazyLock<Cards> =
    LazyLock::new(|| Cards::read(include_bytes!("cards.csv")).expect("cards.csv is a card set"));

pub const FULL_LIFE: i32 = 40;
pub const REST: i32 = 10;
const ENERGY: i32 = 3;
const HAND: usize = 5;
const LARGEST_HAND: usize = 9;
const REWARDS: usize = 3;
/// Each floor has one of two bands of foes.
pub const FLOORS: [[&[&str]; 2]; 6] = [
    [&["Rat", "Rat"], &["Rat", "Bat"]],
    [&["Bat", "Slime"], &["Rat", "Goblin"]],
    [&["Goblin", "Goblin"], &["Skeleton", "Bat"]],
    [&["Spider", "Skeleton"], &["Slime", "Goblin", "Rat"]],
    [&["Ogre"], &["Spider", "Spider", "Bat"]],
    [&["Dragon"], &["Dragon"]],
];

/// What a foe means to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Hit(i32),
    Guard(i32),
    /// Add this many wounds to the discards.
    Curse(i32),
    /// Hit this much harder from now on.
    Rage(i32),
    Stunned,
}

/// How a foe is faring.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Foe {
    pub life: i32,
    pub block: i32,
    pub poison: i32,
    rage: i32,
    is_stunned: bool,
    /// How many of its moves it has been through.
    step: usize,
}

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Dungeon {
    pub deck: Vec<SetCard>,
    hand: Vec<SetCard>,
    pub discards: Vec<SetCard>,
    /// The cards that are used once a fight, and have been.
    spent: Vec<SetCard>,
    /// Each foe's card, and in the same order, how it is faring.
    band: Vec<SetCard>,
    foes: Vec<Foe>,
    pub rewards: Vec<SetCard>,
    pub life: i32,
    pub block: i32,
    pub energy: i32,
    /// How many floors have been cleared.
    pub cleared: usize,
    /// How many cards have been made, which numbers the next.
    made: u16,
}

/// What can be told of it.
impl Dungeon {
    pub fn foe(&self, card: SetCard) -> Option<&Foe> {
        Some(&self.foes[self.band.iter().position(|&one| one == card)?])
    }

    /// A foe goes round the moves in its card's cell, such as `hit 5; guard 5`.
    pub fn intent(&self, card: SetCard) -> Option<Intent> {
        let foe = self.foe(card)?;
        let mut moves = card.cell("moves").split("; ").cycle();
        let (verb, amount) = moves.nth(foe.step)?.split_once(' ')?;
        let amount: i32 = amount.parse().ok()?;
        Some(match verb {
            _ if foe.is_stunned => Intent::Stunned,
            "guard" => Intent::Guard(amount),
            "curse" => Intent::Curse(amount),
            "rage" => Intent::Rage(amount),
            _ => Intent::Hit(amount + foe.rage),
        })
    }

    pub fn cards_owned(&self) -> usize {
        self.deck.len() + self.hand.len() + self.discards.len() + self.spent.len()
    }

    fn threat_of(&self, card: SetCard) -> i32 {
        match self.intent(card) {
            Some(Intent::Hit(damage)) => damage,
            _ => 0,
        }
    }

    fn score(&self) -> i32 {
        10 * self.cleared as i32 + self.life
    }
}

/// What happens in it.
impl Dungeon {
    fn make(&mut self, card: SetCard, turn: &mut Turn<Self>) -> SetCard {
        self.made += 1;
        // The first deck has the low numbers.
        let copy = card.copy(100 + self.made);
        turn.create(&copy);
        copy
    }

    fn make_named(&mut self, name: &str, turn: &mut Turn<Self>) -> SetCard {
        self.make(CARDS.find(name).expect("it is in cards.csv"), turn)
    }

    fn draw(&mut self, count: usize, turn: &mut Turn<Self>) {
        for _ in 0..count.min(LARGEST_HAND - self.hand.len()) {
            if self.deck.is_empty() {
                self.deck.append(&mut self.discards);
                turn.shuffle(&mut self.deck);
            }
            self.hand.extend(self.deck.pop());
        }
    }

    fn begin_turn(&mut self, turn: &mut Turn<Self>) {
        (self.energy, self.block) = (ENERGY, 0);
        self.draw(HAND, turn);
    }

    fn enter_floor(&mut self, turn: &mut Turn<Self>) {
        for name in FLOORS[self.cleared][turn.rng().below(2)] {
            let card = self.make_named(name, turn);
            self.foes.push(Foe {
                life: card.number("vigour"),
                // Foes of a kind are out of step with each other.
                step: self.band.iter().filter(|one| one.name() == *name).count(),
                ..Foe::default()
            });
            self.band.push(card);
        }
        turn.shuffle(&mut self.deck);
        self.begin_turn(turn);
    }

    fn play(&mut self, card: SetCard, target: Option<SetCard>, turn: &mut Turn<Self>) {
        self.hand.retain(|&own| own != card);
        self.energy += card.number("charge") - card.number("cost");
        self.block += card.number("block");
        if card.number("block") > 0 {
            turn.cue("block", Seat(0), card.number("block"));
        }
        self.heal(card.number("heal"), turn);
        for (victim, foe) in self.band.iter().zip(&mut self.foes) {
            if card.number("all") == 0 && target != Some(*victim) {
                continue;
            }
            for _ in (0..card.number("hits").max(1)).filter(|_| card.number("damage") > 0) {
                let harm = absorb(&mut foe.block, card.number("damage"));
                foe.life -= harm;
                turn.cue("hit", victim, harm);
            }
            foe.poison += card.number("poison");
            foe.is_stunned |= card.number("stun") > 0;
        }
        self.draw(card.number("draw") as usize, turn);
        let pile = if card.number("once") > 0 {
            &mut self.spent
        } else {
            &mut self.discards
        };
        pile.push(card);
        self.bury_the_dead(turn);
    }

    fn heal(&mut self, most: i32, turn: &mut Turn<Self>) {
        let healed = most.min(FULL_LIFE - self.life);
        if healed > 0 {
            self.life += healed;
            turn.cue("heal", Seat(0), healed);
        }
    }

    /// Takes away each foe that has no life left, and ends the fight with the last.
    fn bury_the_dead(&mut self, turn: &mut Turn<Self>) {
        while let Some(place) = self.foes.iter().position(|foe| foe.life <= 0) {
            turn.pause(self);
            self.foes.remove(place);
            let card = self.band.remove(place);
            turn.cue("slain", &card, 0);
            turn.destroy(&card);
            if self.band.is_empty() {
                self.win_fight(turn);
            }
        }
    }

    fn win_fight(&mut self, turn: &mut Turn<Self>) {
        (self.cleared, self.block) = (self.cleared + 1, 0);
        for pile in [&mut self.hand, &mut self.discards, &mut self.spent] {
            self.deck.append(pile);
        }
        turn.shuffle(&mut self.deck);
        for wound in self.deck.extract_if(.., |card| card.kind() == "Curse") {
            turn.destroy(&wound);
        }
        if self.cleared < FLOORS.len() {
            let mut prizes: Vec<SetCard> = CARDS
                .each()
                .filter(|card| card.number("worth") > 0)
                .collect();
            turn.rng().shuffle(&mut prizes);
            self.rewards = prizes[..REWARDS]
                .iter()
                .map(|&card| self.make(card, turn))
                .collect();
        }
    }

    fn end_turn(&mut self, turn: &mut Turn<Self>) {
        self.discards.append(&mut self.hand);
        for (card, foe) in self.band.iter().zip(&mut self.foes) {
            foe.block = 0;
            if foe.poison > 0 {
                turn.cue("poison", card, foe.poison);
                (foe.life, foe.poison) = (foe.life - foe.poison, foe.poison - 1);
            }
        }
        self.bury_the_dead(turn);
        for place in 0..self.band.len() {
            turn.pause(self);
            self.let_foe_move(place, turn);
            if self.life == 0 {
                return;
            }
        }
        if !self.band.is_empty() {
            turn.pause(self);
            self.begin_turn(turn);
        }
    }

    fn let_foe_move(&mut self, place: usize, turn: &mut Turn<Self>) {
        let card = self.band[place];
        let name = card.name();
        turn.cue("foe moves", &card, 0);
        match self.intent(card) {
            Some(Intent::Hit(damage)) => {
                let harm = absorb(&mut self.block, damage);
                self.life = (self.life - harm).max(0);
                turn.cue("hurt", Seat(0), harm);
                match harm {
                    0 => turn.tell(Seat(0), format_args!("blocked {name}")),
                    _ => turn.tell(None, format_args!("{name} hit you for {harm}")),
                }
            }
            Some(Intent::Guard(block)) => {
                self.foes[place].block += block;
                turn.tell(None, format_args!("{name} guarded for {block}"));
            }
            Some(Intent::Rage(more)) => {
                self.foes[place].rage += more;
                turn.tell(None, format_args!("{name} will now hit {more} harder"));
            }
            Some(Intent::Curse(wounds)) => {
                for _ in 0..wounds {
                    let wound = self.make_named("Wound", turn);
                    self.discards.push(wound);
                }
                turn.tell(None, format_args!("{name} wounded your deck"));
            }
            Some(Intent::Stunned) | None => turn.tell(None, format_args!("{name} was stunned")),
        }
        let foe = &mut self.foes[place];
        (foe.step, foe.is_stunned) = (foe.step + 1, false);
    }

    /// Takes one of the rewards, or else rests, and goes down.
    fn go_down(&mut self, prize: Option<SetCard>, turn: &mut Turn<Self>) {
        for card in self.rewards.drain(..).filter(|&card| Some(card) != prize) {
            turn.destroy(&card);
        }
        match prize {
            Some(card) => self.deck.push(card),
            None => self.heal(REST, turn),
        }
        turn.pause(self);
        self.enter_floor(turn);
    }
}

/// Takes what it can of `damage` from `block`, and returns the rest.
fn absorb(block: &mut i32, damage: i32) -> i32 {
    let blocked = damage.min(*block);
    *block -= blocked;
    damage - blocked
}

impl Rules for Dungeon {
    type Card = SetCard;
    type Action = Act<SetCard>;
    type Options = ();
    const NAME: &str = "dungeon";
    const SEATS: std::ops::RangeInclusive<usize> = 1..=1;

    fn deal(deal: &mut Deal<()>) -> Self {
        Self {
            deck: deal.shuffled(CARDS.deck()),
            life: FULL_LIFE,
            ..Self::default()
        }
    }

    fn piles(&mut self, piles: &mut Piles<SetCard>) {
        piles.one("deck", Sight::Nobody, &mut self.deck);
        piles.one("discards", Sight::Everyone, &mut self.discards);
        piles.one("spent", Sight::Everyone, &mut self.spent);
        piles.one("foes", Sight::Everyone, &mut self.band);
        piles.one("rewards", Sight::Everyone, &mut self.rewards);
        piles.one(("hand", 0), Sight::Owner, &mut self.hand);
    }

    fn legal(&self, _seat: Seat, out: &mut Vec<Self::Action>) {
        if !self.rewards.is_empty() {
            out.extend(self.rewards.iter().map(|&card| Act::with("take", card)));
            return out.push(Act::new("rest"));
        }
        if self.band.is_empty() {
            return out.push(Act::new("enter"));
        }
        let can_pay =
            |card: &&SetCard| card.kind() != "Curse" && card.number("cost") <= self.energy;
        for &card in self.hand.iter().filter(can_pay) {
            let act = Act::with("play", card);
            if card.kind() == "Attack" && card.number("all") == 0 {
                out.extend(self.band.iter().map(|&foe| act.at(foe)));
            } else {
                out.push(act);
            }
        }
        out.push(Act::new("end-turn"));
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        let why = match act.card {
            Some(card) if card.kind() == "Curse" => "A wound cannot be played",
            Some(card) if card.number("cost") > self.energy => "You have too little energy",
            _ => "You cannot do that now",
        };
        require(self.allows(seat, &act), why)?;
        match (act.verb, act.card) {
            ("play", Some(card)) => self.play(card, act.target_card, turn),
            ("enter", _) => self.enter_floor(turn),
            ("end-turn", _) => self.end_turn(turn),
            (_, prize) => self.go_down(prize, turn),
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_won = self.cleared == FLOORS.len();
        (is_won || self.life == 0).then(|| Outcome::solo(is_won, self.score()))
    }

    /// Two rats may have different wounds.
    fn are_twins(&self, one: SetCard, other: SetCard) -> bool {
        self.foe(one) == self.foe(other)
    }

    /// Get the most for the energy: kill what can be killed, and block what is coming.
    fn appeal(&self, _seat: Seat, act: &Self::Action) -> i32 {
        let card = match (act.verb, act.card) {
            ("play", Some(card)) => card,
            (_, Some(prize)) => return prize.number("worth"),
            ("rest", _) if self.life <= FULL_LIFE / 2 => return 10,
            _ => return 0,
        };
        let mut gain = 4 * card.number("draw") + 6 * card.number("charge");
        gain += card.number("heal").min(FULL_LIFE - self.life);
        let threat: i32 = self.band.iter().map(|&foe| self.threat_of(foe)).sum();
        gain += card.number("block").min(threat - self.block).max(0) * 3 / 2;
        for (&victim, foe) in self.band.iter().zip(&self.foes) {
            if card.number("all") > 0 || act.target_card == Some(victim) {
                let harm = (card.number("damage") * card.number("hits").max(1) - foe.block).max(0);
                let is_stopped = harm >= foe.life || card.number("stun") > 0;
                gain += harm
                    + 2 * card.number("poison")
                    + i32::from(is_stopped) * (4 + self.threat_of(victim));
            }
        }
        let weakness = act
            .target_card
            .and_then(|foe| self.foe(foe))
            .map_or(0, |foe| foe.life);
        (200 * gain / (2 * card.number("cost")).max(1) - weakness).max(1)
    }

    fn estimate(&self, _seat: Seat) -> f64 {
        self.score().into()
    }
}

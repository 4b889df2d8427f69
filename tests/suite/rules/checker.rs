//! The checker, against rules that are broken on purpose, and against our own games.

use felt320::{
    deck::CardSet,
    games::{duel, uno},
    kit::prelude::*,
    rules::{Bot, Fault, FaultKind},
};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    Nothing,
    LosesACard,
    CopiesACard,
    RefusesWhatItLists,
    TakesWhatItDoesNotList,
    CountsRefusals,
    ShowsTheNextCard,
    TellsTheNextCard,
    OffersByTheNextCard,
    NeverEnds,
    Stalls,
    NeverScores,
    ListsNoStock,
    DropsTheRest,
    HasASecondDeck,
    KeepsTheSeed,
    SortsHands,
    SortsHandsBySuit,
    SortsLaterHands,
    DealsOneCardThatAllKnow,
    ShowsTheNextCardOnline,
    DealsWithTheNextCard,
    ConjuresACard,
    MakesACardAndSaysSo,
    DestroysACardAndSaysSo,
    DestroysACardAndKeepsIt,
    CuesTheNextCard,
    Panics,
    SeldomScores,
    LeavesAPartnerOut,
}

/// Each in turn plays any card and draws one, for six turns. The flaw strikes on the fourth.
#[derive(Clone, PartialEq)]
struct Toy {
    flaw: Flaw,
    hands: Vec<Vec<PlayingCard>>,
    stock: Vec<PlayingCard>,
    played: Vec<PlayingCard>,
    turns: usize,
    note: u8,
    seed: u64,
    spare: Vec<PlayingCard>,
}

impl Toy {
    fn strikes(&self, flaw: Flaw) -> bool {
        self.flaw == flaw && self.turns == 3
    }
}

impl Rules for Toy {
    type Card = PlayingCard;
    type Action = Act<PlayingCard>;
    type Options = Flaw;
    const NAME: &str = "toy";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=2;
    const TARGET: i32 = 2;

    fn deal(deal: &mut Deal<Flaw>) -> Self {
        let mut stock = deal.shuffled(PlayingCard::deck());
        let mut toy = Self {
            flaw: *deal.options,
            hands: deal.hands(&mut stock, 3),
            stock,
            played: Vec::new(),
            turns: 0,
            note: 0,
            seed: 0,
            spare: Vec::new(),
        };
        match toy.flaw {
            Flaw::DropsTheRest => toy.stock.truncate(10),
            Flaw::HasASecondDeck => toy.spare = deal.shuffled(PlayingCard::deck()),
            Flaw::KeepsTheSeed => toy.seed = deal.seed,
            Flaw::SortsHands => toy.hands.iter_mut().for_each(|hand| hand.sort()),
            Flaw::SortsHandsBySuit => toy.hands[0].sort_by_key(|card| card.suit as u8),
            Flaw::DealsOneCardThatAllKnow => {
                toy.hands[0].push(PlayingCard::new(Suit::Clubs, PlayingCard::JOKER))
            }
            Flaw::ShowsTheNextCardOnline if deal.is_online => toy.flaw = Flaw::ShowsTheNextCard,
            Flaw::DealsWithTheNextCard => toy.note = toy.stock[45].rank,
            _ => {}
        }
        toy
    }

    fn deal_next(&self, deal: &mut Deal<Flaw>) -> Self {
        let mut toy = Self::deal(deal);
        if toy.flaw == Flaw::SortsLaterHands {
            toy.hands[1].sort();
        }
        toy
    }

    fn teams(seats: usize, flaw: &Flaw) -> usize {
        if *flaw == Flaw::LeavesAPartnerOut {
            1
        } else {
            seats
        }
    }

    fn piles(&mut self, piles: &mut Piles<PlayingCard>) {
        piles.each("hand", Sight::Owner, &mut self.hands);
        if self.flaw != Flaw::ListsNoStock {
            piles.one("stock", Sight::Nobody, &mut self.stock);
        }
        piles.one("played", Sight::Everyone, &mut self.played);
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        if seat.index() != self.turns % 2 || self.strikes(Flaw::Stalls) {
            return;
        }
        out.extend(self.hands[seat].iter().map(|&card| Act::with("play", card)));
        if self.strikes(Flaw::OffersByTheNextCard) && self.stock[0].suit.is_red() {
            out.pop();
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        let is_held = self.hands[seat].iter().any(|&card| Some(card) == act.card);
        let is_lax = is_held && self.strikes(Flaw::TakesWhatItDoesNotList);
        if !self.allows(seat, &act) && !is_lax {
            self.note += u8::from(self.strikes(Flaw::CountsRefusals));
            return Err("No".into());
        }
        require(!self.strikes(Flaw::RefusesWhatItLists), "Not today")?;
        if self.strikes(Flaw::NeverEnds) {
            return Ok(());
        }
        if !self.strikes(Flaw::CopiesACard) {
            self.hands[seat].retain(|&card| Some(card) != act.card);
        }
        assert!(!self.strikes(Flaw::Panics));
        if self.strikes(Flaw::DestroysACardAndSaysSo) || self.strikes(Flaw::DestroysACardAndKeepsIt)
        {
            turn.destroy(&act.card.unwrap());
        }
        if !self.strikes(Flaw::LosesACard) && !self.strikes(Flaw::DestroysACardAndSaysSo) {
            self.played.extend(act.card);
        }
        self.hands[seat].extend(self.stock.pop());
        if self.strikes(Flaw::ShowsTheNextCard) {
            self.note = self.stock[0].rank;
        }
        if self.strikes(Flaw::TellsTheNextCard) {
            turn.tell(None, self.stock[0].rank);
        }
        if self.strikes(Flaw::CuesTheNextCard) {
            turn.cue("next", &self.stock[0], 0);
        }
        let joker = PlayingCard::new(Suit::Clubs, PlayingCard::JOKER);
        if self.strikes(Flaw::MakesACardAndSaysSo) {
            turn.create(&joker);
        }
        if self.strikes(Flaw::ConjuresACard) || self.strikes(Flaw::MakesACardAndSaysSo) {
            self.played.push(joker);
        }
        self.turns += 1;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let points = match self.flaw {
            Flaw::NeverScores => 0,
            Flaw::SeldomScores => -i32::from(self.stock[0].rank == 1),
            _ => 1,
        };
        (self.turns == 6).then(|| Outcome::won_by(Seat(0), points, 2))
    }
}

#[test]
fn sound_rules_pass() {
    Checker::<Toy>::new(Flaw::Nothing).run().unwrap();
    Checker::<Toy>::new(Flaw::SeldomScores)
        .matches(2)
        .run()
        .unwrap();
    // Which card has gone shows in those that are left unseen.
    Checker::<Toy>::new(Flaw::DestroysACardAndSaysSo)
        .allowing(|_| true)
        .run()
        .unwrap();
    Checker::<Toy>::new(Flaw::DealsOneCardThatAllKnow)
        .run()
        .unwrap();
    Checker::<Toy>::new(Flaw::DropsTheRest)
        .allowing_open_chance()
        .run()
        .unwrap();
    Checker::<Toy>::new(Flaw::MakesACardAndSaysSo)
        .run()
        .unwrap();
    Checker::<Toy>::new(Flaw::DealsWithTheNextCard)
        .allowing_deal()
        .run()
        .unwrap();
}

#[test]
fn what_a_deal_gives_away_is_found_before_any_move() {
    use {FaultKind::*, Flaw::*};
    for (flaw, kind, words) in [
        (ListsNoStock, CardUnlisted, "is in no pile"),
        (DropsTheRest, CardUnlisted, "is in no pile"),
        (HasASecondDeck, CardUnlisted, "outside its piles"),
        (KeepsTheSeed, CardUnlisted, "outside its piles"),
        (SortsHands, ViewLeaks, "hand-0 is dealt sorted"),
        (SortsHandsBySuit, ViewLeaks, "hand-0 is dealt sorted"),
        (DealsWithTheNextCard, ViewLeaks, "sees of the deal"),
    ] {
        let fault = Checker::<Toy>::new(flaw).run().unwrap_err();
        assert_eq!((fault.kind, fault.moves), (kind, 0), "{fault}");
        assert!(fault.cause.contains(words), "{fault}");
    }
}

#[test]
fn each_flaw_is_found_at_its_move() {
    use {FaultKind::*, Flaw::*};
    for (flaw, kind, words) in [
        (LosesACard, CardLost, "is in 0 places"),
        (CopiesACard, CardLost, "is in 2 places"),
        (ConjuresACard, CardUnlisted, "has come from no pile"),
        (RefusesWhatItLists, LegalRefused, "Not today"),
        (TakesWhatItDoesNotList, UnlistedAccepted, "is not listed"),
        (CountsRefusals, RefusalChangedState, "changes the state"),
        (ShowsTheNextCard, ViewLeaks, "sees after `play"),
        (ShowsTheNextCardOnline, ViewLeaks, "sees after `play"),
        (TellsTheNextCard, ViewLeaks, "sees after `play"),
        (OffersByTheNextCard, ViewLeaks, "may do depends"),
        (
            DestroysACardAndKeepsIt,
            CardLost,
            "is destroyed, but is still in a pile",
        ),
        (CuesTheNextCard, ViewLeaks, "sees after `play"),
        (Stalls, NoEnd, "nobody can act"),
    ] {
        let fault: Fault = Checker::<Toy>::new(flaw).run().unwrap_err();
        assert_eq!((fault.kind, fault.moves), (kind, 3), "{fault}");
        let start = format!(
            "seed {}, 2 seats, round {}, move 4: ",
            fault.seed,
            fault.round + 1
        );
        assert!(
            fault.to_string().starts_with(&start) && fault.cause.contains(words),
            "{fault}"
        );
    }
}

#[test]
fn a_deal_that_carries_on_is_checked_too() {
    let fault = Checker::<Toy>::new(Flaw::SortsLaterHands)
        .run()
        .unwrap_err();
    assert!(fault.cause.contains("hand-1 is dealt sorted"), "{fault}");
}

#[test]
fn a_panic_in_the_rules_is_a_fault() {
    let fault = Checker::<Toy>::new(Flaw::Panics).run().unwrap_err();
    assert_eq!(fault.kind, FaultKind::Panicked, "{fault}");
}

#[test]
fn a_round_or_a_match_that_does_not_end_is_found() {
    for (flaw, words) in [
        (Flaw::NeverEnds, "the round"),
        (Flaw::NeverScores, "the match"),
    ] {
        let checker = Checker::<Toy>::new(flaw).with_bots(|_, _| None, &[]);
        let fault = checker.run().unwrap_err();
        assert_eq!((fault.kind, fault.seed), (FaultKind::NoEnd, 1));
        assert!(fault.cause.starts_with(words), "{fault}");
    }
}

#[test]
fn partners_who_do_not_score_alike_are_found() {
    let fault = Checker::<Toy>::new(Flaw::LeavesAPartnerOut)
        .run()
        .unwrap_err();
    assert_eq!(fault.kind, FaultKind::SeatsDisagree, "{fault}");
}

#[test]
fn a_bot_that_peeks_is_found() {
    struct Peeker;
    impl Bot<Toy> for Peeker {
        fn think(&mut self, view: &View<Toy>) -> Option<Act<PlayingCard>> {
            self.shortcut(view.state(), view.seat()?, 0, 0)
        }

        fn shortcut(
            &mut self,
            toy: &Toy,
            seat: Seat,
            _: usize,
            _: usize,
        ) -> Option<Act<PlayingCard>> {
            Some(Act::with(
                "play",
                toy.hands[seat][usize::from(toy.stock[0].rank) % 3],
            ))
        }
    }
    let checker =
        Checker::<Toy>::new(Flaw::Nothing).with_bots(|_, _| Some(Box::new(Peeker)), &["peeker"]);
    assert_eq!(checker.run().unwrap_err().kind, FaultKind::BotUnfair);
}

#[test]
fn last_card_passes_with_and_without_house_rules() {
    let all: uno::Rules = uno::HouseRule::ALL.iter().copied().collect();
    for (players, rules) in [
        (2, uno::Rules::default()),
        (3, all.without(uno::HouseRule::DrawToMatch)),
    ] {
        let setup = uno::Setup::new(players, 0).unwrap().with_rules(rules);
        // A drawn card that fits keeps the turn, through a call too, and a challenge has a verdict.
        let tells = |action: &uno::Action| {
            matches!(
                action,
                uno::Action::Draw | uno::Action::Call | uno::Action::Challenge
            )
        };
        Checker::<uno::Round>::new(setup)
            .seats(players)
            .target(0)
            .with_bots(uno::bot_named, &["random", "easy", "normal"])
            .allowing(tells)
            .matches(2)
            .run()
            .unwrap();
    }
}

#[test]
fn the_duel_passes() {
    let set = CardSet::frontier();
    let decks = duel::Decks::new(&set, [0, 3].map(|i| &set.starters()[i].deck)).unwrap();
    Checker::<duel::Duel>::new(decks)
        .with_bots(duel::bot_named, &["captain", "random"])
        // A neutral card is paid for with the energy that the rest of the hand needs least.
        .allowing(|action| *action != duel::Action::EndTurn)
        .matches(6)
        .run()
        .unwrap();
}

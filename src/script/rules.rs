//! A script as [`Rules`].

use super::{
    ScriptOptions, Scripted,
    data::Data,
    description::RuleHooks,
    fields::Hook,
    lua::Argument,
    results::{RaceTerms, read_ending},
};
use crate::{
    Rng,
    kit::SetCard,
    rules::{
        Act, Deal, Ending, Facts, MatchSoFar, Outcome, Piles, Race, Refusal, Rules, Seat, Turn,
        offers,
    },
};
use serde_json::{Value, json};

/// An appeal may have a fraction. This many parts of it count.
const PARTS_OF_APPEAL: f64 = 1000.0;

impl Scripted {
    fn hooks(&self) -> &RuleHooks {
        &self.script.loaded().description.rules
    }

    fn number(&self, hook: Option<&Hook>, arguments: &[Argument<'_>]) -> f64 {
        self.ask::<Option<f64>>(hook, arguments)
            .flatten()
            .unwrap_or(0.0)
    }

    /// The script's words on why `seat` may not use the card of `act`, or else the usual ones.
    fn reason_against(&self, seat: Seat, act: &Act<SetCard>) -> Refusal {
        let is_in_play = |&card: &SetCard| self.data().cards().any(|own| own == card);
        let card = act
            .card
            .filter(is_in_play)
            .filter(|_| !self.offers(seat).is_empty());
        let own = card.and_then(|card| {
            self.recall::<Option<String>>(self.hooks().refusal.as_ref(), Some(seat), Some(card))?
        });
        own.map_or("You cannot do that now".into(), |words| {
            crate::printable(&words).into()
        })
    }
}

impl Rules for Scripted {
    type Card = SetCard;
    type Action = Act<SetCard>;
    type Options = ScriptOptions;
    const NAME: &str = "script";
    const SEATS: std::ops::RangeInclusive<usize> = 1..=Seat::MOST;
    const IS_SCRIPT: bool = true;

    fn facts(options: &ScriptOptions) -> Facts {
        options.script.loaded().facts.clone()
    }

    fn failure(&self) -> Option<Refusal> {
        self.error().map(|error| error.to_string().into())
    }

    fn deal(deal: &mut Deal<'_, ScriptOptions>) -> Self {
        Self::dealt(None, deal)
    }

    fn deal_next(&self, deal: &mut Deal<'_, ScriptOptions>) -> Self {
        Self::dealt(Some(self), deal)
    }

    fn piles(&mut self, piles: &mut Piles<'_, SetCard>) {
        let data = self.data();
        let last_pack = data
            .piles
            .iter()
            .map(|pile| pile.info.fields.pack)
            .max()
            .unwrap_or(0);
        let (mut changed, mut cards) = (None::<Data>, Vec::new());
        for pack in 0..=last_pack {
            for (place, pile) in data
                .piles
                .iter()
                .enumerate()
                .filter(|(_, pile)| pile.info.fields.pack == pack)
            {
                cards.clone_from(&pile.cards);
                piles.one(pile.info.name, pile.info.fields.seen_by, &mut cards);
                if cards != pile.cards {
                    changed.get_or_insert_with(|| data.clone()).piles[place]
                        .cards
                        .clone_from(&cards);
                }
            }
            piles.next_pack();
        }
        changed.into_iter().for_each(|data| self.set_data(data));
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Self::Action>) {
        out.extend_from_slice(self.offers(seat));
    }

    fn apply(
        &mut self,
        seat: Seat,
        act: Self::Action,
        turn: &mut Turn<Self>,
    ) -> Result<(), Refusal> {
        let script = self.script.clone();
        let verb = script
            .loaded()
            .description
            .verbs
            .iter()
            .find(|verb| verb.word == act.verb);
        let Some(verb) = verb.filter(|_| offers::includes::<Self>(self.offers(seat), &act)) else {
            return Err(self
                .failure()
                .unwrap_or_else(|| self.reason_against(seat, &act)));
        };
        self.make_move(&verb.hook, seat, &act, turn)
            .map_err(|error| error.to_string().into())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.standing.outcome.clone()
    }

    fn ending(&self, so_far: &MatchSoFar<'_>) -> Option<Ending> {
        let Some(hook) = &self.hooks().ending else {
            return so_far.is_at_usual_end.then(Ending::by_totals);
        };
        let told = json!({
            "totals": so_far.totals, "opening_totals": so_far.opening_totals, "rounds": so_far.rounds, "target": so_far.target,
            "is_at_usual_end": so_far.is_at_usual_end,
        });
        // A script that has failed is dealt no more rounds.
        let answer = self
            .ask::<Option<Value>>(Some(hook), &[Argument::Data(&told)])
            .unwrap_or(Some(true.into()))?;
        let ending = read_ending(&answer, "game.ending's result", self.seats);
        Some(
            ending
                .map_err(|mistake| self.fail_in(hook, mistake.cause))
                .unwrap_or_default(),
        )
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.recall(self.hooks().is_out.as_ref(), Some(seat), None) == Some(true)
    }

    fn teams(seats: usize, options: &ScriptOptions) -> usize {
        let teams = options.script.loaded().description.teams;
        teams
            .filter(|&teams| seats.is_multiple_of(teams))
            .unwrap_or(seats)
    }

    fn opening_total(options: &ScriptOptions) -> i32 {
        options.script.loaded().description.opening_total
    }

    /// A card that the state says anything of is like no other.
    fn are_twins(&self, one: SetCard, other: SetCard) -> bool {
        !self.data().mentions(one) && !self.data().mentions(other)
    }

    fn to_act(&self) -> Option<Seat> {
        self.standing
            .turn
            .filter(|&seat| !self.offers(seat).iter().all(Self::is_aside))
    }

    fn conceal(&mut self, viewer: Option<Seat>) {
        let script = self.script.clone();
        if let Some(hook) = &script.loaded().description.rules.conceal {
            self.conceal_by(hook, viewer);
        }
    }

    fn imagine(&mut self, viewer: Option<Seat>, rng: &mut Rng) {
        let script = self.script.clone();
        self.imagine_by(
            script.loaded().description.rules.imagine.as_ref(),
            viewer,
            rng,
        );
    }

    fn is_secret(act: &Self::Action) -> bool {
        act.manner.is_secret
    }

    fn is_aside(act: &Self::Action) -> bool {
        act.manner.is_aside
    }

    fn race(&self) -> Option<Race<Self::Action>> {
        let hook = self
            .hooks()
            .race
            .as_ref()
            .filter(|_| self.standing.outcome.is_none())?;
        let terms = self.recall::<Option<RaceTerms>>(Some(hook), None, None)??;
        let verbs = &self.script.loaded().description.verbs;
        let Some(verb) = verbs.iter().find(|verb| verb.word == terms.pass) else {
            self.fail_in(
                hook,
                format!(
                    "game.race names \"{0}\", but there is no function game.on.{0}",
                    terms.pass
                ),
            );
            return None;
        };
        let race = Race::new(
            terms.length,
            Act {
                manner: verb.style.manner,
                ..Act::new(verb.word)
            },
        );
        Some(if terms.is_secret { race.secret() } else { race })
    }

    fn could_hold(&self, seat: Seat, card: SetCard) -> bool {
        self.recall(self.hooks().could_hold.as_ref(), Some(seat), Some(card)) != Some(false)
    }

    fn appeal(&self, seat: Seat, act: &Self::Action) -> i32 {
        let appeal = self.number(
            self.hooks().appeal.as_ref(),
            &[Argument::Seat(Some(seat)), Argument::Act(act)],
        );
        (appeal * PARTS_OF_APPEAL) as i32
    }

    fn estimate(&self, seat: Seat) -> f64 {
        self.number(
            self.hooks().estimate.as_ref(),
            &[Argument::Seat(Some(seat))],
        )
    }

    fn carried_worth(&self, seat: Seat) -> f64 {
        self.number(
            self.hooks().carried_worth.as_ref(),
            &[Argument::Seat(Some(seat))],
        )
    }
}

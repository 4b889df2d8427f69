//! Reading a typed line in a game on the ready table.

use super::{
    Acting,
    inspector::open_piles,
    sentences::card_title,
    words::{ActWords, pile_named, pile_title, pile_words},
};
use crate::{
    kit::{Names, Reply, words::read_listed},
    rules::{Act, Amounts, Hideable, View},
    table::Card,
};

impl<R: Acting> ActWords<R> {
    pub(super) fn read_typed(&self, line: &str, view: &View<R>, names: &Names) -> Reply<R::Action> {
        let read = self.read_move(line, view, names);
        if let Some(what) = line
            .strip_prefix("look")
            .filter(|rest| rest.is_empty() || rest.starts_with(' '))
            && !matches!(read, Some(Reply::Do(_)))
        {
            return Reply::Say(self.look(what.trim(), view, names));
        }
        if let Some(reply) = self.read_with_amount(line, view, names) {
            return reply;
        }
        match read.as_ref().and_then(offer_in::<R>) {
            Some((_, amounts)) => Reply::Ask(format!("How much? {}", range_words(amounts))),
            None => read.unwrap_or_else(|| {
                let why = reason_against(line, view);
                Reply::Say(why.unwrap_or("That is no move of yours; type moves".into()))
            }),
        }
    }

    fn read_move(&self, line: &str, view: &View<R>, names: &Names) -> Option<Reply<R::Action>> {
        let is_its_text = |act: &R::Action| act.to_string().to_lowercase() == line;
        if let Some(act) = view.legal().into_iter().find(is_its_text) {
            return Some(Reply::Do(vec![act]));
        }
        // A pile's name in the rules, such as `cell-0`, means that pile, though it is spoken of as cell 1.
        let as_spoken = |word: &str| match pile_named(word, view) {
            Some(name) => pile_words(name, view, names).to_lowercase(),
            None => word.into(),
        };
        let spoken: Vec<String> = line.split(' ').map(as_spoken).collect();
        read_listed(self, &spoken.join(" "), view, names)
    }

    /// Reads a line that names an act with a range, and then a number.
    fn read_with_amount(
        &self,
        line: &str,
        view: &View<R>,
        names: &Names,
    ) -> Option<Reply<R::Action>> {
        let (rest, last) = line.rsplit_once(' ')?;
        let amount: i64 = last.parse().ok()?;
        let (offer, amounts) = offer_in::<R>(&self.read_move(rest, view, names)?)?;
        Some(
            match i32::try_from(amount)
                .ok()
                .filter(|&amount| amounts.contains(amount))
            {
                Some(amount) => Reply::Do(vec![offer.of(amount)]),
                None => Reply::Say(format!(
                    "That is not an amount you can give. {}",
                    range_words(amounts)
                )),
            },
        )
    }

    /// All of the pile or the card that `what` names, or else what there is to look at.
    fn look(&self, what: &str, view: &View<R>, names: &Names) -> String {
        let is_meant = |title: String| {
            !what.is_empty()
                && title
                    .to_lowercase()
                    .ends_with(what.trim_start_matches("the "))
        };
        let piles = || open_piles(view);
        let pile = piles().find(|pile| {
            is_meant(pile_title(pile.name, view, names)) || is_meant(pile.name.to_string())
        });
        if let Some(line) = pile.and_then(|pile| self.0.pile_line(pile, view, names)) {
            return line;
        }
        let faces = piles()
            .flat_map(|pile| &pile.cards)
            .filter(|seen| seen.face_up());
        let named = faces
            .filter_map(|seen| seen.card)
            .filter(|card| is_meant(card_title(card.name())) || is_meant(card.name().into()));
        let Some(card) = named.min_by_key(|card| card.name().len()) else {
            let titles: Vec<String> = piles()
                .map(|pile| pile_title(pile.name, view, names))
                .collect();
            if titles.is_empty() {
                return "No card is face up yet".into();
            }
            return format!(
                "Type look with the name of a card that you can see, or of a pile: {}",
                titles.join(", ")
            );
        };
        let marks = self.0.marks_in_words(view.state(), card).join(", ");
        format!("{}\n{}\n{marks}", card_title(card.name()), card.text())
    }
}

/// The act with a range that `reply` would do.
fn offer_in<R: Acting>(reply: &Reply<R::Action>) -> Option<(R::Action, Amounts)> {
    match reply {
        Reply::Do(acts) => Some((*acts.first()?, acts.first()?.open_amounts()?)),
        _ => None,
    }
}

fn range_words(Amounts { least, most, step }: Amounts) -> String {
    match step.get() {
        1 => format!("It is from {least} to {most}"),
        _ => format!("It is from {least} to {most}, in steps of {step}"),
    }
}

/// Why the card that `line` names cannot be used as it says.
fn reason_against<R: Acting>(line: &str, view: &View<R>) -> Option<String> {
    let is_named = |name: &str| format!(" {line} ").contains(&format!(" {} ", name.to_lowercase()));
    let cards = view.piles().iter().flat_map(|pile| &pile.cards);
    let is_spoken = |name: &str| {
        is_named(&card_title(name)) || is_named(&card_title(name).replace(" of ", " "))
    };
    let card = cards
        .filter_map(|seen| seen.card)
        .find(|card| is_named(card.name()) || is_spoken(card.name()))?;
    let legal = view.legal();
    let verbs = legal
        .iter()
        .filter(|act| act.card.is_some())
        .map(|act| act.verb);
    let verb = verbs
        .clone()
        .find(|verb| is_named(verb))
        .or(verbs.clone().next());
    let mut act = Act::with(verb.unwrap_or("play"), card);
    let mut piles = view.piles().iter().map(|pile| pile.name);
    act.target = piles.find(|name| is_named(&name.to_string()));
    view.refusal(&act).map(|why| why.to_string())
}

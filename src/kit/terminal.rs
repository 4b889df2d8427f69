//! Any game in plain lines of text, for a screen reader or a script.

use super::{Playable, design::Design, sitting::Sitting, words::Names};
use crate::{
    input::{Typed, TypedLines},
    printable,
    rules::{Act, Match, Seat, SeenPile, View},
    store::Saves,
    table::Card,
};
use std::io::{self, Write};

const HELP: &str = "Type a move's number, or enough of its words to tell it from the rest. Also: table, moves, hint, undo, score, rules, help, quit.";
/// Enough blank lines to scroll a hand off a tall terminal.
const CURTAIN: usize = 150;

pub(super) struct Terminal<'a, R: Playable> {
    pub design: &'a Design<R>,
    pub sitting: Sitting<R>,
    pub saves: &'a mut Saves,
    pub input: TypedLines<'a>,
    pub output: &'a mut dyn Write,
    /// Whose cards may be spoken of.
    pub viewer: Option<Seat>,
}

#[derive(PartialEq)]
enum Flow {
    GoOn,
    Stop,
}

impl<R: Playable> Terminal<'_, R> {
    /// Plays until the match ends, the player quits or the input does.
    pub fn run(mut self) -> io::Result<()> {
        let setup = self.sitting.game.setup();
        let (title, seed) = (&self.design.title, setup.seed);
        self.say(&format!("{title}, seed {seed}. Type help for help."))?;
        let played = (|| {
            while self.step()? == Flow::GoOn {}
            Ok(())
        })();
        self.sitting.save(self.saves);
        if let Err(error) = self.saves.flush() {
            self.say(&format!("Not saved: {error}"))?;
        }
        played.and_then(|()| self.tell_notices())
    }

    fn step(&mut self) -> io::Result<Flow> {
        while let Some(beat) = self.sitting.beats.pop_front() {
            let names = &self.sitting.names;
            for sentence in beat.sentences(names, names.only_person) {
                self.say(&sentence)?;
            }
        }
        self.sitting.save(self.saves);
        self.tell_notices()?;
        if self.sitting.game.outcome().is_some() {
            return self.end_round();
        }
        if let Some(person) = self.sitting.awaited(self.viewer) {
            return self.take_turn(person);
        }
        if self.sitting.game.to_act().is_none() {
            return Err(io::Error::other(
                "nobody can act, and the round is not over",
            ));
        }
        if let Some((seat, act)) = self.sitting.think() {
            self.sitting.act(seat, act).map_err(io::Error::other)?;
        }
        Ok(Flow::GoOn)
    }

    fn end_round(&mut self) -> io::Result<Flow> {
        for line in ending(&self.sitting.game, &self.sitting.names) {
            self.say(&line)?;
        }
        let is_watched = self.sitting.people().next().is_none();
        if self.sitting.game.winners().is_some()
            || (!is_watched && self.ask("Press Enter for the next round.")?.is_none())
        {
            return Ok(Flow::Stop);
        }
        self.sitting.game.deal_next();
        self.viewer = self.sitting.names.only_person;
        Ok(Flow::GoOn)
    }

    fn take_turn(&mut self, seat: Seat) -> io::Result<Flow> {
        if self.viewer.replace(seat) != Some(seat) {
            write!(self.output, "{}", "\n".repeat(CURTAIN))?;
            let name = self.sitting.names.of(seat);
            if self
                .ask(&format!("Pass to {name}, then press Enter."))?
                .is_none()
            {
                return Ok(Flow::Stop);
            }
        }
        let view = self.sitting.game.view(Some(seat));
        let legal = view.legal();
        self.say_table(&view)?;
        self.say(&numbered(&legal))?;
        while let Some(line) = self.ask("Your move?")? {
            match line.as_str() {
                "" | "help" | "?" => self.say(HELP)?,
                "table" | "hand" => self.say_table(&view)?,
                "moves" => self.say(&numbered(&legal))?,
                "score" | "scores" => {
                    self.say(&scores(self.sitting.game.totals(), &self.sitting.names))?
                }
                "rules" => self.say(&without_markup(&self.design.help.join(" ")))?,
                "hint" => self.say_hint(seat)?,
                "undo" if self.sitting.undo() => return Ok(Flow::GoOn),
                "undo" => self.say("There is no move that can be taken back.")?,
                _ => {
                    let done = find(&line, &view)
                        .and_then(|act| self.sitting.act(seat, act).map_err(|why| why.to_string()));
                    match done {
                        Ok(()) => return Ok(Flow::GoOn),
                        Err(why) => self.say(&format!("{why}."))?,
                    }
                }
            }
        }
        Ok(Flow::Stop)
    }

    fn say_table(&mut self, view: &View<R>) -> io::Result<()> {
        let lines = table_lines(self.design, view, &self.sitting.names);
        lines.iter().try_for_each(|line| self.say(line))
    }

    fn say_hint(&mut self, seat: Seat) -> io::Result<()> {
        let Some(mut hint) = self.sitting.hint(seat, &[]) else {
            return Ok(());
        };
        while !hint.think() {}
        hint.action()
            .map_or(Ok(()), |act| self.say(&format!("Hint: {act}")))
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{}", printable(line))
    }

    fn tell_notices(&mut self) -> io::Result<()> {
        while let Some(notice) = self.saves.take_notice() {
            self.say(&notice)?;
        }
        Ok(())
    }

    /// The answer, unless the player has left.
    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        loop {
            // The wait may be long, or end in a kill. A failure becomes a notice.
            if !self.input.has_line_ready() && self.saves.flush().is_err() {
                self.tell_notices()?;
            }
            self.say(question)?;
            self.output.flush()?;
            match self.input.read()? {
                Typed::End => return Ok(None),
                Typed::Text(line) if matches!(line.as_str(), "quit" | "q" | "exit") => {
                    return Ok(None);
                }
                Typed::Text(line) => return Ok(Some(line)),
                Typed::TooLong => {
                    let limit = TypedLines::LONGEST;
                    self.say(&format!("That line is past the limit of {limit} bytes."))?;
                }
            }
        }
    }
}

/// Writes out all that happened in a match, as a bystander saw it.
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
pub(super) fn narrate<R: Playable>(
    mut rerun: super::replay::Rerun<R>,
    output: &mut dyn Write,
) -> io::Result<()> {
    use super::replay::Next;
    loop {
        let mut lines = Vec::new();
        match rerun.next() {
            Next::Action(beats) => {
                lines.extend(
                    beats
                        .iter()
                        .flat_map(|beat| beat.sentences(&rerun.names, None)),
                );
                lines.extend(ending(&rerun.game, &rerun.names));
            }
            Next::Deal => lines.push(format!("Round {}.", rerun.game.rounds().len())),
            Next::End => return Ok(()),
        }
        for line in lines {
            writeln!(output, "{}", printable(&line))?;
        }
    }
}

/// Who won and the scores, if the round is over.
fn ending<R: Playable>(game: &Match<R>, names: &Names) -> Vec<String> {
    let Some(outcome) = game.outcome() else {
        return Vec::new();
    };
    let verdict = match game.winners() {
        Some(winners) => names.verdict(&winners, "match"),
        None => names.verdict(&outcome.winners, "round"),
    };
    vec![verdict, scores(game.totals(), names)]
}

/// The piles that are on the table, and the game's prompt.
pub(super) fn table_lines<R: Playable>(
    design: &Design<R>,
    view: &View<R>,
    names: &Names,
) -> Vec<String> {
    let is_on_table = |pile: &&SeenPile<R::Card>| {
        let is_placed = design
            .places
            .iter()
            .any(|(kind, _)| *kind == pile.name.kind);
        is_placed || pile.name.kind == "hand"
    };
    let piles = view.piles().iter().filter(is_on_table);
    let prompt = design.prompt.as_ref().zip(view.seat());
    let prompt = prompt.map(|(prompt, seat)| without_markup(&prompt(view.state(), seat)));
    piles
        .filter_map(|pile| pile_line(pile, names))
        .chain(prompt)
        .collect()
}

pub(super) fn scores(totals: &[i32], names: &Names) -> String {
    let total = |(name, total): (&String, &i32)| format!("{name} {total}");
    let totals: Vec<String> = names.labels.iter().zip(totals).map(total).collect();
    format!("Scores: {}.", totals.join(", "))
}

fn pile_line<C: Card + Ord>(pile: &SeenPile<C>, names: &Names) -> Option<String> {
    let owner = pile.name.seat().filter(|_| pile.name.kind == "hand");
    let name = owner.map_or(pile.name.to_string(), |seat| {
        format!("Hand of {}", names.of(seat))
    });
    let shown = pile.cards.iter().filter(|seen| seen.face_up());
    let mut cards: Vec<&C> = shown.filter_map(|seen| seen.card.as_ref()).collect();
    if owner.is_some() {
        cards.sort();
    }
    let hidden = pile.cards.len() - cards.len();
    let hidden = (hidden > 0).then(|| format!("{hidden} face down"));
    let cards = cards.iter().map(|card| card.name().to_owned());
    let words: Vec<String> = hidden.into_iter().chain(cards).collect();
    let name = name.replace("Hand of You", "Your hand");
    (!words.is_empty()).then(|| format!("{name}: {}", words.join(" ")))
}

pub(super) fn numbered<C: Card>(legal: &[Act<C>]) -> String {
    let entry = |(act, number): (&Act<C>, usize)| format!("{number}: {act}");
    let entries: Vec<String> = legal.iter().zip(1..).map(entry).collect();
    format!("Moves. {}", entries.join(", "))
}

/// The legal act that `line` means, or else why there is none.
pub(super) fn find<R: Playable>(line: &str, view: &View<R>) -> Result<R::Action, String> {
    let legal = view.legal();
    let text = |act: &R::Action| act.to_string().to_lowercase();
    let by_number = line
        .parse::<usize>()
        .ok()
        .and_then(|number| legal.get(number.checked_sub(1)?));
    if let Some(act) = legal.iter().find(|act| text(act) == line).or(by_number) {
        return Ok(*act);
    }
    let words = |text: &str| -> Vec<String> {
        let words = text
            .split([' ', '-', ','])
            .filter(|word| !matches!(*word, "" | "of" | "to"));
        words.map(String::from).collect()
    };
    let typed = words(line);
    let fits = |act: &&R::Action| {
        let mut own = words(&text(act));
        typed.iter().all(|word| {
            own.iter()
                .position(|one| one == word)
                .map(|at| own.remove(at))
                .is_some()
        })
    };
    let fitting: Vec<String> = legal.iter().filter(fits).map(text).collect();
    match (legal.iter().find(fits), fitting.len()) {
        (Some(act), 1) => Ok(*act),
        (Some(_), _) => Err(format!("That could be {}", fitting.join(", or "))),
        (None, _) => {
            Err(reason_against(line, view).unwrap_or("That is no move of yours; type moves".into()))
        }
    }
}

/// Why the card that `line` names cannot be used as it says.
fn reason_against<R: Playable>(line: &str, view: &View<R>) -> Option<String> {
    let is_named = |name: &str| line.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    let cards = view.piles().iter().flat_map(|pile| &pile.cards);
    let card = cards
        .filter_map(|seen| seen.card)
        .find(|card| is_named(card.name()))?;
    let legal = view.legal();
    let with_card = legal.iter().find(|act| act.card.is_some());
    let mut act = Act::with(with_card.map_or("play", |act| act.verb), card);
    let mut piles = view.piles().iter().map(|pile| pile.name);
    act.target = piles.find(|name| is_named(&name.to_string()));
    view.refusal(&act).map(|why| why.to_string())
}

pub(super) fn without_markup(text: &str) -> String {
    let mut parts = text.split('{');
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    std::iter::once(first).chain(rest).collect()
}

//! What `simulate` reports, in words or as JSON.

use crate::{
    printable,
    rules::{Balance, Seat, Tally, Teams, wilson},
    text::percent,
};
use serde_json::{Value, json};
use std::io::{self, Write};

pub(super) struct Report<'a> {
    pub tally: Tally,
    /// How many rounds were played, or else how many matches.
    pub games: u64,
    pub is_of_matches: bool,
    /// As `--seats` has them.
    pub bots: &'a [&'a str],
    pub teams: Teams,
    /// The number that the rules know the first seat by.
    pub first_seat: usize,
    pub seed: u64,
    pub seconds: f64,
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// "52.1% (50.0% to 54.2%)".
fn share_with_interval(wins: u64, games: u64) -> String {
    let [low, high] = wilson(wins, games.max(1)).map(|end| percent(end, 1));
    format!("{} ({low} to {high})", percent(ratio(wins, games), 1))
}

impl Report<'_> {
    pub fn to_json(&self) -> Value {
        let (tally, balance) = (&self.tally, &self.tally.balance);
        let seat_intervals = balance
            .seat_wins
            .iter()
            .map(|&wins| wilson(wins, self.games));
        let cards = balance.cards.iter().map(|((verb, card), counts)| {
            json!({
                "verb": verb, "card": card, "offered": counts.offered, "taken": counts.taken,
                "wins": counts.taken_wins, "wins_when_left": counts.offered_wins - counts.taken_wins,
            })
        });
        let mut result = json!({
            "rounds": balance.rounds, "seconds": self.seconds, "wins": tally.wins(), "scores": tally.scores(),
            "score_margins": tally.score_margins(), "intervals": tally.win_intervals(),
            "seats": self.bots, "seed": self.seed,
            "teams": Vec::from_iter(Seat::all(self.bots.len()).map(|seat| self.teams.of(seat))),
            "seat_wins": balance.seat_wins, "seat_intervals": Vec::from_iter(seat_intervals),
            "first_mover_share": ratio(balance.first_mover_wins, balance.studied),
            "length": {"mean": ratio(balance.actions, balance.rounds), "least": balance.shortest, "most": balance.longest},
            "choices": {"mean": ratio(balance.choices, balance.decisions), "forced": ratio(balance.forced, balance.decisions)},
            "cards": Vec::from_iter(cards),
        });
        if self.is_of_matches {
            result["matches"] = self.games.into();
        }
        result
    }

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let (unit, units) = if self.is_of_matches {
            ("match", "matches")
        } else {
            ("round", "rounds")
        };
        writeln!(
            output,
            "{} {units} in {:.2} s, seed {}",
            self.games, self.seconds, self.seed
        )?;
        let (wins, intervals) = (self.tally.wins(), self.tally.win_intervals());
        let (scores, margins) = (self.tally.scores(), self.tally.score_margins());
        let team = |first| {
            Vec::from_iter(self.teams.with(first).map(|seat| self.bots[seat.index()])).join(" & ")
        };
        let teams: Vec<String> = Seat::all(self.teams.count()).map(team).collect();
        let width = teams.iter().map(String::len).max().unwrap_or(0);
        for (place, team) in teams.iter().enumerate() {
            let share = percent(ratio(wins[place], self.games), 1);
            let [low, high] = intervals[place].map(|end| percent(end, 1));
            let (wins, score, margin) = (wins[place], scores[place], margins[place]);
            writeln!(
                output,
                "{team:<width$} {wins:>9} wins  {share:>6}  (95% interval {low} to {high})  {score:.2} ± {margin:.2} a {unit}"
            )?;
        }
        writeln!(output)?;
        self.write_balance(output)?;
        write_cards(&self.tally.balance, output)
    }

    fn write_balance(&self, output: &mut dyn Write) -> io::Result<()> {
        let balance = &self.tally.balance;
        if self.teams.count() > 1 {
            for (&wins, seat) in balance.seat_wins.iter().zip(self.first_seat..) {
                writeln!(
                    output,
                    "Seat {seat} wins {}",
                    share_with_interval(wins, self.games)
                )?;
            }
            let first = share_with_interval(balance.first_mover_wins, balance.studied);
            writeln!(output, "The first to move wins {first}")?;
        }
        if self.is_of_matches {
            writeln!(
                output,
                "A match has {:.1} rounds",
                ratio(balance.rounds, self.games)
            )?;
        }
        let Balance {
            shortest, longest, ..
        } = balance;
        let mean = ratio(balance.actions, balance.rounds);
        writeln!(
            output,
            "A round has {mean:.1} moves, from {shortest} to {longest}"
        )?;
        let choices = ratio(balance.choices, balance.decisions);
        let forced = percent(ratio(balance.forced, balance.decisions), 0);
        writeln!(
            output,
            "A turn has {choices:.1} real choices, and {forced} of turns have only one"
        )
    }
}

/// For each verb, its cards from the most winning down.
fn write_cards(balance: &Balance, output: &mut dyn Write) -> io::Result<()> {
    if balance.cards.is_empty() {
        return Ok(());
    }
    let mut rows: Vec<_> = balance.cards.iter().collect();
    rows.sort_by_key(|((verb, _), counts)| {
        (
            *verb,
            -(1e6 * ratio(counts.taken_wins, counts.taken)) as i64,
        )
    });
    let label = |(verb, card): &(&str, String)| printable(&format!("{verb} {card}"));
    let width = rows
        .iter()
        .map(|(card, _)| label(card).chars().count())
        .max()
        .unwrap_or(0);
    let share = |part, whole| {
        if whole == 0 {
            "-".into()
        } else {
            percent(ratio(part, whole), 0)
        }
    };
    writeln!(
        output,
        "\n{:<width$}  offered  taken  wins if taken  wins if left",
        ""
    )?;
    for (card, counts) in rows {
        let taken = share(counts.taken, counts.offered);
        let wins = share(counts.taken_wins, counts.taken);
        let others = share(
            counts.offered_wins - counts.taken_wins,
            counts.offered - counts.taken,
        );
        writeln!(
            output,
            "{:<width$}  {:>7}  {taken:>5}  {wins:>13}  {others:>12}",
            label(card),
            counts.offered
        )?;
    }
    Ok(())
}

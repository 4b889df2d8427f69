//! What text play writes.

use crate::{
    kit::{Change, ChangeKind, Context, Standings, about::About, matches::LiveMatch},
    printable,
    rules::Rules,
    text::{spelled_out, without_markup},
};
use std::io::{self, Write};

/// Enough blank lines to scroll a hand off a tall terminal.
const CURTAIN: usize = 150;

pub(super) struct Output<'a>(&'a mut dyn Write);

impl<'a> Output<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self(output)
    }

    /// Writes each line of `words`, with a full stop unless it has an ending.
    pub fn say(&mut self, words: &str) -> io::Result<()> {
        for line in words.lines().filter(|line| !line.is_empty()) {
            let stop = if line.ends_with(['!', '.', '?']) {
                ""
            } else {
                "."
            };
            writeln!(self.0, "{}{stop}", printable(line))?;
        }
        Ok(())
    }

    /// Writes one line as it is, such as a link.
    #[cfg(not(target_family = "wasm"))]
    pub fn quote(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.0, "{}", printable(line))
    }

    pub fn say_markup(&mut self, sentences: &[String]) -> io::Result<()> {
        sentences
            .iter()
            .try_for_each(|line| self.say(&without_markup(line)))
    }

    pub fn draw_curtain(&mut self) -> io::Result<()> {
        write!(self.0, "{}", "\n".repeat(CURTAIN))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    /// Tells a change that `live` has just taken, and the scores if it ended the round.
    pub fn tell<R: Rules>(
        &mut self,
        change: &Change<R>,
        live: &LiveMatch<R>,
        context: &Context<R>,
    ) -> io::Result<()> {
        let about = &context.shell.about;
        let standings = || live.standings();
        if change.kind != ChangeKind::Step
            && (about.facts.target > 0 || live.has_rounds() || standings().is_online)
        {
            let is_watching = standings().is_online && change.view.seat().is_none();
            let watching = if is_watching { " You are watching" } else { "" };
            self.say(&format!("Round {}.{watching}", change.view.round() + 1))?;
        }
        if change.kind == ChangeKind::Deal
            && change.view.round() == 0
            && live.names.teams.has_partners()
        {
            let teams = live
                .names
                .sides()
                .map(|seat| standings().side_in_words(seat));
            self.say(&format!(
                "The teams are: {}",
                Vec::from_iter(teams).join("; ")
            ))?;
        }
        if change.kind != ChangeKind::Look {
            self.say_markup(&context.design.words.tell(change, &live.names))?;
        }
        if change.view.outcome().is_some() && change.is_last {
            self.say_showdown(change, live, context)?;
            self.say_scores(&standings(), about)?;
        }
        Ok(())
    }

    /// Tells the table as a round with a score sheet has left it.
    fn say_showdown<R: Rules>(
        &mut self,
        change: &Change<R>,
        live: &LiveMatch<R>,
        context: &Context<R>,
    ) -> io::Result<()> {
        let words = &context.design.words;
        if words.sheet(&change.view, &live.names).rows.is_empty() {
            return Ok(());
        }
        // A shared screen is read by all.
        let shared = live.view_of(None).filter(|_| live.names.is_shared());
        let view = shared.as_ref().unwrap_or(&change.view);
        self.say(&words.table(view, &live.names).join("\n"))
    }

    /// The totals, and who has won the match if it is over.
    pub fn say_scores(&mut self, standings: &Standings, about: &About) -> io::Result<()> {
        let names = &standings.names;
        for row in standings.sheet_rows() {
            let cells = names
                .sides()
                .zip(&row.cells)
                .filter(|(_, cell)| !cell.is_empty());
            let cells = cells.map(|(seat, cell)| {
                format!("{} {}", standings.side_in_words(seat), spelled_out(cell))
            });
            self.say(&format!(
                "{}: {}",
                spelled_out(&row.name),
                Vec::from_iter(cells).join("; ")
            ))?;
        }
        let scores = about
            .has_points
            .then(|| format!("Scores: {}.", standings.in_words()));
        let parts = match &standings.winners {
            Some(winners) if standings.totals.len() == 1 => {
                self.say(&names.verdict(winners, "match"))?;
                [scores, None]
            }
            Some(winners) => [
                scores,
                Some(format!("{} won the match!", names.list(winners))),
            ],
            None => [scores, None],
        };
        self.say(&Vec::from_iter(parts.into_iter().flatten()).join(" "))
    }
}

//! `felt320 simulate`: many rounds among bots, on every core.

use super::{Outcome, uno::Deal};
use crate::{
    OutputFile,
    games::uno::{Event, Level, Round, bot_named},
    kit::commands::SimulateFlags,
    rules::{LogEntry, Simulation},
};
use serde_json::{Value, json};

const LOG_VERSION: u32 = 1;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  felt320 simulate --rounds 2000 --seats hard,random --seed 1")]
pub struct Args {
    /// Two to ten levels, from random, easy, normal and hard; they change seats every round
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B")]
    seats: Vec<Level>,
    #[command(flatten)]
    deal: Deal,
    #[command(flatten)]
    flags: SimulateFlags,
}

impl Args {
    pub fn run(self) -> Outcome {
        let setup = self.deal.setup(self.seats.len())?;
        let levels: Vec<&str> = self.seats.iter().map(|level| level.name()).collect();
        let simulation = Simulation::<Round>::new(&levels, setup.seed(), setup.clone())
            .with_bots(bot_named)
            .with_first_rounds()
            .with_log_format(log_lines);
        let mut output = OutputFile::stdout();
        self.flags
            .run(simulation, &levels, setup.seed(), &mut output)?;
        Ok(output.finish()?)
    }
}

/// The lines that `docs/last-card.md` describes.
fn log_lines(round: u64, entry: LogEntry<'_, Round>) -> Vec<Value> {
    let line = |kind: &str, parts: &[Value]| {
        let start = json!({"type": kind, "round": round});
        let objects = [&start]
            .into_iter()
            .chain(parts)
            .filter_map(Value::as_object);
        Value::Object(
            objects
                .flatten()
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect(),
        )
    };
    let (first, events): (Value, &[Event]) = match entry {
        LogEntry::Deal {
            state,
            entrants,
            bots,
            ..
        } => {
            let rules = state.setup().rules();
            let deal = json!({
                "version": LOG_VERSION,
                "rules": rules.iter().map(|rule| rule.name()).collect::<Vec<_>>(),
                "entrants": entrants,
                "seats": bots,
                "dealer": state.dealer(),
                "pile": state.pile().iter().rev().collect::<Vec<_>>(),
            });
            (line("deal", &[deal]), state.events())
        }
        LogEntry::Action {
            seat,
            action,
            before,
            after,
            ..
        } => {
            let action = line("action", &[json!({"seat": seat}), json!(action)]);
            (action, &after.events()[before.events().len()..])
        }
        _ => return Vec::new(),
    };
    let events = events.iter().map(|event| line("event", &[json!(event)]));
    [first].into_iter().chain(events).collect()
}

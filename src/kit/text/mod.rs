//! Any game in plain lines, with no colour, no cursor movement and no timers: for a terminal, a screen
//! reader or a script. One loop plays a match that is here or in a room.

mod keyboard;
mod lines;
mod output;
#[cfg(not(target_family = "wasm"))]
mod room;
#[cfg(not(target_family = "wasm"))]
mod room_commands;
mod terminal;

use super::{Context, FullMatch, matches::LiveMatch};
use crate::rules::Rules;
use keyboard::Keyboard;
use lines::TypedLines;
use output::Output;
use std::io::{self, BufRead, Write};
use terminal::Terminal;

/// Plays the `given` match, or else one with the settings' seed, or else the latest unfinished one.
pub(super) fn play_here<R: Rules>(
    mut context: Context<R>,
    given: Option<FullMatch<R>>,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> io::Result<()> {
    let archive = &mut context.shell.archive;
    let resumes = given.is_none() && context.settings.seed.is_none();
    let names = resumes.then(|| archive.names()).flatten();
    let unfinished = archive.match_to_continue(&names.unwrap_or_default());
    let live = match (given, unfinished) {
        (Some(full), _) => context.begin(full).map_err(io::Error::other)?,
        (None, Some(saved)) => context.resume(&saved).map_err(io::Error::other)?,
        (None, None) => context.deal().map_err(io::Error::other)?,
    };
    context.at_table = Some(live);
    Terminal::new(context, Output::new(output)).run(Keyboard::Own(TypedLines::new(input)))
}

/// Writes out all that happened in a match, as a bystander saw it.
pub(super) fn narrate<R: Rules>(
    context: &Context<R>,
    full: FullMatch<R>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut output = Output::new(output);
    let mut live = LiveMatch::rerun(&context.design, full, 0);
    live.look(None);
    while live.rerun_on() {
        while let Some(change) = live.next_change() {
            output.tell(&change, &live, context)?;
        }
    }
    if live.view.outcome().is_none() {
        output.say_scores(&live.standings(), &context.shell.about)?;
    }
    Ok(())
}

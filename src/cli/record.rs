//! `felt320 record`: a GIF of a round among bots, or of a replay.

use super::{Context, Outcome, art::Art, note, outputs::refuse_to_replace, progress, replay};
use crate::{
    App, Frame, Pace,
    games::uno::{self, Level, Match, Setup},
    gfx::ArtUse,
    host::{Tester, random_seed},
};
use std::{path::PathBuf, time::Duration};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  felt320 record --seed 7 --seconds 20 --out round.gif")]
pub struct Args {
    /// Record a round among four bots, dealt from this seed [default: a random one]
    #[arg(long, value_name = "S", conflicts_with = "replay")]
    seed: Option<u64>,
    /// Record this replay file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Stop after this much play
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u16).range(1..=3600))]
    seconds: u16,
    /// The GIF to write
    #[arg(long, value_name = "FILE.gif")]
    out: PathBuf,
    #[command(flatten)]
    art: Art,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        refuse_to_replace(
            &[self.replay.as_deref(), self.art.path(), context.palette()],
            &self.out,
        )?;
        let game = match &self.replay {
            Some(file) => replay::load(file)?,
            None => round_among_bots(self.seed.unwrap_or_else(random_seed))?,
        };
        let art = self.art.atlas(ArtUse::LastCard)?.unwrap_or_default();
        let mut replay = uno::game_with_art(&art).recording(game.into());
        let mut filter = context.filter()?;
        let mut viewer = Tester::new(|frame: &mut Frame<'_>| {
            let pace = replay.frame(frame);
            filter
                .iter_mut()
                .for_each(|filter| filter.apply(&mut frame.canvas));
            pace
        });
        viewer.record();
        let seconds = progress(self.seconds.into(), "seconds at most")?
            .wrap_iter(0..self.seconds)
            .take_while(|_| viewer.advance(Duration::from_secs(1)).pace() == Pace::Busy)
            .count();
        crate::write_file(&self.out, &viewer.take_gif())?;
        let cut = if viewer.pace() == Pace::Busy {
            "; there is more, which --seconds would take in"
        } else {
            ""
        };
        note(format!(
            "wrote {seconds} seconds to {}{cut}",
            self.out.display()
        ));
        Ok(())
    }
}

fn round_among_bots(seed: u64) -> Outcome<Match> {
    let (mut game, mut bot) = (
        Match::new(&Setup::new(4, seed)?, 0, Level::Normal),
        Level::Normal.bot(seed),
    );
    while let Some(seat) = game.round().to_act() {
        game.apply(seat, bot.decide(&game.round().view(seat)))?;
    }
    Ok(game)
}

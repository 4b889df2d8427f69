//! The whole game in plain lines, with no colour, no cursor movement and no timers.

use super::{
    Action, Match, Phase, Seat,
    report::{self, HELP, scores},
    saves::Saves,
    session::Session,
    typed::{Unclear, parse},
    words,
};
use crate::{
    input::{Typed, TypedLines},
    store::Store,
};
use std::{
    io::{self, BufRead, Write},
    rc::Rc,
    time::Duration,
};

/// Enough blank lines to scroll a hand off a tall terminal.
const CURTAIN: usize = 150;
/// Moves that come closer together than this are a script's, which need not wait for the disk.
const SCRIPT_PACE: Duration = Duration::from_millis(250);

/// Plays a match in text, saving it to `store` as it goes. With no `game`, it resumes the
/// latest one in progress, or starts one as the settings have it. A match among bots alone plays
/// one round. It stops at `quit` or the end of `input`.
pub fn play_in_text(
    game: Option<Match>,
    store: Rc<dyn Store>,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut saves = Saves::new(store);
    let resumed = || {
        let names = saves.names()?;
        let saved = saves.match_to_continue(&names)?;
        Some(saves.resume(&saved))
    };
    let session = match (game.is_none().then(resumed).flatten(), game) {
        (Some(saved), _) => Session::new(saved),
        (None, Some(game)) if game.humans().next().is_none() => Session::unnamed(game),
        (None, game) => {
            let game = game.unwrap_or_else(|| {
                let settings = saves.settings().unwrap_or_default();
                settings.new_match(crate::host::random_seed())
            });
            Session::new(saves.begin(game))
        }
    };
    let viewer = session
        .game()
        .humans()
        .next()
        .filter(|_| session.game().humans().count() == 1);
    let mut terminal = Terminal {
        session,
        saves,
        input: TypedLines::new(input),
        output,
        viewer,
        recent: Vec::new(),
        has_drawn_curtain: false,
        last_asked: None,
    };
    let played = terminal.run();
    terminal.save();
    played?;
    terminal.saves.finish();
    terminal.tell_notices()
}

/// Writes out all that happened in a match, as a bystander saw it.
pub fn narrate(game: &Match, output: &mut dyn Write) -> io::Result<()> {
    for (round, number) in game.rounds().iter().zip(1..) {
        writeln!(output, "Round {number}.")?;
        words::tell(game, round.events(), None)
            .iter()
            .try_for_each(|line| say(output, line))?;
    }
    say(output, &scores(game))
}

fn say(output: &mut dyn Write, words: &str) -> io::Result<()> {
    writeln!(output, "{}", report::sentence(words))
}

struct Terminal<'a> {
    session: Session,
    saves: Saves,
    input: TypedLines<'a>,
    output: &'a mut dyn Write,
    /// Whose cards may be spoken of.
    viewer: Option<Seat>,
    /// What has happened since a person last moved, to tell whoever is handed the screen.
    recent: Vec<String>,
    /// Whether that has scrolled out of sight.
    has_drawn_curtain: bool,
    /// When the game last waited for input.
    last_asked: Option<Duration>,
}

/// The player has left.
struct Left;

impl Terminal<'_> {
    fn run(&mut self) -> io::Result<()> {
        let watching = self.session.game().humans().next().is_none();
        let (players, round) = (
            self.session.game().players().len(),
            self.session.game().rounds().len(),
        );
        self.say(&format!(
            "Last Card: {players} players, round {round}{}",
            if watching { "" } else { ". Type help for help" }
        ))?;
        loop {
            self.report()?;
            let Some(seat) = self.session.round().to_act() else {
                self.say(&scores(self.session.game()))?;
                if self.session.game().is_shared() {
                    // Everybody reads the scores, so the next hand waits for its owner.
                    self.viewer = None;
                }
                if watching
                    || self.session.game().winner().is_some()
                    || self.ask("Press Enter for the next round")?.is_err()
                {
                    return Ok(());
                }
                self.session.deal_next();
                self.say(&format!("Round {}", self.session.game().rounds().len()))?;
                continue;
            };
            if self.is_jump_open() {
                if self.offer_jump()?.is_err() {
                    return Ok(());
                }
                continue;
            }
            // People get their chance to react before any bot does.
            let reacting = self
                .session
                .game()
                .humans()
                .find(|&human| self.session.can_react(human));
            let forced = match self.session.round().legal(seat)[..] {
                [only @ (Action::Decline | Action::Accept)] => Some((seat, only)),
                _ => None,
            };
            let human = reacting
                .or(Some(seat)
                    .filter(|&seat| self.session.game().is_human(seat) && forced.is_none()));
            if let Some(human) = human {
                if self.take_turn(human)?.is_err() {
                    return Ok(());
                }
            } else if let Some((seat, action)) = forced.or_else(|| self.session.think()) {
                self.session.act(seat, action).map_err(io::Error::other)?;
            }
        }
    }

    fn say(&mut self, sentence: &str) -> io::Result<()> {
        say(self.output, sentence)
    }

    fn save(&mut self) {
        if std::mem::take(&mut self.session.unsaved) && !self.session.saved.name.is_empty() {
            self.saves.save(&self.session.saved);
        }
    }

    fn tell_notices(&mut self) -> io::Result<()> {
        while let Some(notice) = self.saves.take_notice() {
            self.say(&crate::printable(&notice))?;
        }
        Ok(())
    }

    fn report(&mut self) -> io::Result<()> {
        // A save that would only replace a waiting one is left until the game waits or ends.
        if !self.saves.is_pending() {
            self.save();
        }
        let news = self.session.news();
        self.recent
            .extend(words::tell(self.session.game(), &news, None));
        for line in words::tell(self.session.game(), &news, self.viewer) {
            self.say(&line)?;
        }
        self.tell_notices()
    }

    /// Saves, since the wait may be long or end in a kill, and tells a person how that went.
    fn prepare_to_wait(&mut self) -> io::Result<()> {
        self.save();
        let now = crate::host::unix_time();
        let pause = now.zip(self.last_asked);
        if pause.is_none_or(|(now, last)| now.abs_diff(last) >= SCRIPT_PACE) {
            self.saves.settle();
        }
        self.last_asked = crate::host::unix_time();
        self.tell_notices()
    }

    fn ask(&mut self, question: &str) -> io::Result<Result<String, Left>> {
        loop {
            if !self.input.has_line_ready() {
                self.prepare_to_wait()?;
            }
            self.say(question)?;
            self.output.flush()?;
            match self.input.read()? {
                Typed::End => return Ok(Err(Left)),
                Typed::Text(line) if matches!(line.as_str(), "quit" | "q" | "exit") => {
                    return Ok(Err(Left));
                }
                Typed::Text(line) => return Ok(Ok(line)),
                Typed::TooLong => self.say(&format!(
                    "That line is too long, and is ignored: the limit is {} bytes",
                    TypedLines::LONGEST
                ))?,
            }
        }
    }

    /// Scrolls the hand that was last shown, if one was, off the terminal.
    fn hide_hand(&mut self) -> io::Result<()> {
        if self.viewer.take().is_some() {
            self.has_drawn_curtain = true;
            write!(self.output, "{}", "\n".repeat(CURTAIN))?;
        }
        Ok(())
    }

    /// Whether people who share the screen have yet to say if one of them jumps in.
    fn is_jump_open(&self) -> bool {
        let (game, round) = (self.session.game(), self.session.round());
        let is_undecided = |seat| round.check(seat, Action::Decline).is_ok();
        game.is_shared()
            && round.exposed().is_none()
            && round.is_twin_unseen()
            && game.humans().any(is_undecided)
    }

    /// Asks everyone at once, since handing the screen to whoever holds the twin would give it away.
    fn offer_jump(&mut self) -> io::Result<Result<(), Left>> {
        self.hide_hand()?;
        let top = self.session.round().top();
        let question = format!("Does anyone hold the other {top}? Type jump, or press Enter");
        let Ok(answer) = self.ask(&question)? else {
            return Ok(Err(Left));
        };
        let people: Vec<Seat> = self.session.game().humans().collect();
        let jumper = people.iter().find(|&&seat| self.session.can_react(seat));
        match jumper.filter(|_| answer.starts_with('j')) {
            Some(&seat) => return self.jump_in(seat),
            None if answer.starts_with('j') => self.say("Nobody here holds its twin")?,
            None => {}
        }
        for seat in people {
            let _ = self.session.act(seat, Action::Decline);
        }
        Ok(Ok(()))
    }

    /// Plays the twin that `seat` holds, once it is known whom a 7 swaps with.
    fn jump_in(&mut self, seat: Seat) -> io::Result<Result<(), Left>> {
        let card = self.session.round().top().name();
        let mut line = card.to_owned();
        loop {
            let question = match parse(self.session.game(), seat, &line) {
                Ok(action) => {
                    self.session.act(seat, action).map_err(io::Error::other)?;
                    return Ok(Ok(()));
                }
                Err(Unclear::Needs(question)) => question,
                Err(Unclear::Wrong(why)) => return Err(io::Error::other(why)),
            };
            let name = self.session.game().name(seat);
            match self.ask(&format!("{name} jumps in. {question}"))? {
                Ok(answer) => line = format!("{card} {answer}"),
                Err(Left) => return Ok(Err(Left)),
            }
        }
    }

    fn take_turn(&mut self, seat: Seat) -> io::Result<Result<(), Left>> {
        if self.viewer != Some(seat) {
            self.hide_hand()?;
            if self
                .ask(&format!(
                    "Pass to {}, then press Enter",
                    self.session.game().name(seat)
                ))?
                .is_err()
            {
                return Ok(Err(Left));
            }
            self.viewer = Some(seat);
            if std::mem::take(&mut self.has_drawn_curtain) {
                self.recent
                    .iter()
                    .try_for_each(|line| say(self.output, line))?;
            }
        }
        self.recent.clear();
        if self.session.round().phase() != Phase::Reactions
            || self.session.round().view(seat).playable().next().is_some()
        {
            self.say(&report::table(self.session.game()))?;
            self.say(&report::hand(self.session.game(), seat))?;
        }
        loop {
            let Ok(mut line) = self.ask(&report::question(self.session.game(), seat))? else {
                return Ok(Err(Left));
            };
            let reply = match line.as_str() {
                "help" | "?" => HELP.into(),
                "hand" => report::hand(self.session.game(), seat),
                "table" => report::table(self.session.game()),
                "score" | "scores" => scores(self.session.game()),
                "hint" => {
                    let mut hint = self.session.hint(seat);
                    while !hint.think() {}
                    let advice = |&action| words::advice(self.session.game(), action);
                    format!("Hint: {}", hint.action().map(advice).unwrap_or_default())
                }
                _ => loop {
                    match parse(self.session.game(), seat, &line) {
                        Ok(action) => {
                            if line.contains('!')
                                && self.session.round().check(seat, action).is_ok()
                            {
                                // With more than two cards the call is refused, which is no reason not to play.
                                let _ = self.session.act(seat, Action::Call);
                            }
                            match self.session.act(seat, action) {
                                Ok(()) => return Ok(Ok(())),
                                Err(refusal) => break refusal.to_string(),
                            }
                        }
                        Err(Unclear::Needs(question)) => match self.ask(question)? {
                            Ok(answer) if answer.is_empty() => {
                                break "The card stays in your hand".into();
                            }
                            Ok(answer) => line = format!("{line} {answer}"),
                            Err(Left) => return Ok(Err(Left)),
                        },
                        Err(Unclear::Wrong(why)) => break why,
                    }
                },
            };
            self.say(&reply)?;
        }
    }
}

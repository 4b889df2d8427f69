//! A game's own words: what has happened, and how its moves are typed.

use super::{
    Change, Names, Sheet,
    move_list::{fitting_moves, numbered},
};
use crate::rules::{Rules, View};

/// What a game makes of a typed line.
#[non_exhaustive]
pub enum Reply<A> {
    /// Do these, one after another.
    Do(Vec<A>),
    /// Ask this, and read the line again with the answer added to it.
    Ask(String),
    /// Only say this.
    Say(String),
}

/// A game's words, for captions, the list of moves and text play. Each method is given one seat's
/// view, so none can give a card away.
pub trait Words<R: Rules> {
    /// A sentence for each thing that happened in `change`, as markup. A change with no
    /// [`before`](Change::before) may be told from the start of the round.
    fn tell(&self, change: &Change<R>, names: &Names) -> Vec<String>;

    /// The same things in parts, for a host in another language. The deal and the end of a round are told already.
    #[cfg(feature = "hosting")]
    #[doc(hidden)]
    fn events(&self, _change: &Change<R>, _names: &Names) -> Vec<super::hosted::MatchEvent> {
        Vec::new()
    }

    /// The table in lines of plain text.
    fn table(&self, view: &View<R>, names: &Names) -> Vec<String>;

    /// An action as advice: "play the ace of hearts".
    fn action(&self, action: &R::Action, _view: &View<R>, _names: &Names) -> String {
        action.to_string()
    }

    /// What the game adds to the scores.
    fn sheet(&self, _view: &View<R>, _names: &Names) -> Sheet {
        Sheet::default()
    }

    /// What text play shows before it asks for a move.
    fn briefing(&self, view: &View<R>, names: &Names) -> Vec<String> {
        let mut lines = self.table(view, names);
        lines.push(numbered(&spoken_moves(self, view, names)));
        lines
    }

    /// How text play asks for a move. With a bystander's view it asks all who share the screen, at once,
    /// in a [secret](crate::rules::Race::secret) race.
    fn question(&self, view: &View<R>, _names: &Names) -> String {
        match view.seat() {
            Some(_) => "Your move?".into(),
            None => "Is anyone quick enough? Type the move, or press Enter".into(),
        }
    }

    /// Reads a typed line, which is trimmed and in lower case. The seat may have nothing to do.
    fn read(&self, line: &str, view: &View<R>, names: &Names) -> Reply<R::Action> {
        let unknown = || Reply::Say("That is no move of yours; type moves".into());
        read_listed(self, line, view, names).unwrap_or_else(unknown)
    }

    /// How moves are typed, for `help`.
    fn typing_help(&self) -> &str {
        "Type a move's number, or enough of its words to tell it from the rest. Type moves to list them."
    }

    /// Whether text play makes `action` unasked when there is no other, in a match that is not online.
    fn is_formality(&self, _action: &R::Action) -> bool {
        false
    }
}

/// Reads `line` as one of the legal moves, by its text, its number or some of its words. There is no
/// reply if it fits none.
pub(super) fn read_listed<R: Rules>(
    words: &(impl Words<R> + ?Sized),
    line: &str,
    view: &View<R>,
    names: &Names,
) -> Option<Reply<R::Action>> {
    let legal = view.choices();
    let spoken = spoken_moves(words, view, names);
    let say = |text: String| Some(Reply::Say(text));
    match line {
        "hand" => return say(words.table(view, names).join("\n")),
        _ if legal.is_empty() => return say("It is not your turn".into()),
        "" | "moves" => return say(numbered(&spoken)),
        _ => {}
    }
    let is_its_text = |action: &R::Action| action.to_string().to_lowercase() == line;
    let fitting = match legal.iter().position(is_its_text) {
        Some(place) => vec![place],
        None => fitting_moves(line, &spoken),
    };
    match *fitting {
        [] => None,
        [only] => Some(Reply::Do(vec![legal[only].clone()])),
        _ => {
            let options: Vec<&str> = fitting.iter().map(|&at| spoken[at].as_str()).collect();
            say(format!("That could be {}", options.join(", or ")))
        }
    }
}

fn spoken_moves<R: Rules>(
    words: &(impl Words<R> + ?Sized),
    view: &View<R>,
    names: &Names,
) -> Vec<String> {
    let speak = |action| words.action(action, view, names);
    view.choices().iter().map(speak).collect()
}

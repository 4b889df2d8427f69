//! What a table and the shell say to each other: a change goes in, and an intent comes out.

use super::{
    Change, Countdown, Looks, Names, Offers, Part, Settings,
    matches::{Holder, LiveMatch},
};
use crate::{
    input::InputEvent,
    prelude::*,
    rules::{Hint, Rules, Seat, View},
};

/// A game's own table. The shell holds the match, here or on a server, and has every other screen.
/// The table shows one seat's view and says what the player wants; it changes nothing itself.
pub trait TableScene<R: Rules> {
    /// Shows a deal, a step of an action, or the same moment through other eyes. `now` has its view already.
    fn show(&mut self, change: &Change<R>, now: &Situation<'_, R>, frame: &mut Frame<'_>);

    /// Moves the table on, and reads the keys and what is done to the cards.
    fn update(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<R::Action>>;

    /// Draws the table and, unless it [is covered](Situation::is_covered), its buttons.
    fn draw(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>>;

    /// Whether all that it was shown has been seen. Bots, hand-overs and the scores wait for that.
    fn is_still(&self) -> bool;

    /// Whether it can take the next step of an action. A person's own move never waits.
    fn is_ready(&self) -> bool {
        self.is_still()
    }

    /// Whether it has a question open. A match that is not online waits for the answer.
    fn is_asking(&self) -> bool {
        false
    }

    /// Where the button for a word to friends goes, while there is room for it.
    fn place_to_say(&self) -> Option<Rect> {
        Some(Rect::new(256, 144, 36, 14))
    }

    /// A row for a replay's buttons, if they cannot stand on both sides of the hand.
    fn replay_row(&self) -> Option<Rect> {
        None
    }

    /// What the cards of a showdown cover. A score sheet keeps as clear of them as it can.
    fn showdown(&self) -> Vec<Rect> {
        Vec::new()
    }
}

/// What the player asks for at the table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intent<A> {
    /// The person in this seat does these, one after another. A race's pass counts for all at the screen.
    Act(Seat, Vec<A>),
    /// The person in this seat has been quickest in a race on a shared screen, and gets to choose a move.
    Claim(Seat),
    /// A hint for what to do after these actions, which have been chosen and not yet made.
    Hint(Vec<A>),
    /// Take the hint away.
    DropHint,
    /// Keep the viewer's hand in the order of these cards' keys; with none, forget its order. Nobody else is told.
    Arrange(Vec<u64>),
    /// Take back the last move.
    Undo,
    /// Open one of the shell's screens.
    Open(Part),
}

impl<A> Intent<A> {
    /// The keys that mean the same at every table: Escape pauses, F1 opens the help, and Ctrl+Z undoes.
    pub fn from_keys(input: &Input) -> Option<Self> {
        if input.key_pressed(Key::Ctrl('z')) {
            return Some(Self::Undo);
        }
        input.fresh_keys().find_map(|key| match key {
            Key::Escape => Some(Self::Open(Part::Pause)),
            Key::F(1) => Some(Self::Open(Part::Help)),
            _ => None,
        })
    }
}

/// A hint, from the asking on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice<A> {
    /// The bot has yet to decide.
    Thinking,
    /// It would do this.
    Do(A),
}

/// The match as the people at the screen may know it.
pub struct Situation<'a, R: Rules> {
    pub(super) live: &'a LiveMatch<R>,
    pub(super) looks: &'a Looks,
    pub(super) settings: &'a Settings,
    pub(super) offers: Offers,
    pub(super) hint: Option<&'a Hint<R>>,
    pub(super) is_covered: bool,
}

impl<'a, R: Rules> Situation<'a, R> {
    /// The view to show. It is a bystander's while a shared screen waits for the next person.
    pub fn view(&self) -> &'a View<R> {
        &self.live.view
    }

    /// The seat at the bottom of the screen.
    pub fn bottom(&self) -> Seat {
        self.live.bottom
    }

    /// What each seat is called.
    pub fn names(&self) -> &'a Names {
        &self.live.names
    }

    /// How the game is dressed.
    pub fn looks(&self) -> &'a Looks {
        self.looks
    }

    /// All that the people at the screen may do now, each action with its seat. Of a seat whose hand is
    /// hidden, show nothing that would tell a card.
    pub fn offered(&self) -> &'a [(Seat, R::Action)] {
        &self.live.offered
    }

    /// Those of the offered actions that are the viewer's.
    pub fn legal(&self) -> Vec<R::Action> {
        let viewer = self.view().seat();
        let own = self
            .offered()
            .iter()
            .filter(|(seat, _)| Some(*seat) == viewer);
        own.map(|(_, action)| action.clone()).collect()
    }

    /// The order that the viewer has [arranged](Intent::Arrange) their hand in during this round, if they have.
    pub fn arrangement(&self) -> &'a [u64] {
        self.live
            .arrangements
            .of(self.view().round(), self.view().seat())
    }

    /// The time that people have left in a [race](Rules::race), while they are asked.
    pub fn race(&self) -> Option<Countdown> {
        self.live.countdown
    }

    /// What has happened in this round, in the game's [words](super::Words::tell).
    pub fn moves(&self) -> &'a [String] {
        &self.live.moves
    }

    /// The hint that was asked for, until the match moves on.
    pub fn hint(&self) -> Option<Advice<R::Action>> {
        self.hint
            .map(|_| self.hinted().map_or(Advice::Thinking, Advice::Do))
    }

    /// The hint's action, once it has come.
    pub fn hinted(&self) -> Option<R::Action> {
        self.hint?.action().cloned()
    }

    /// Whether to show a button for hints.
    pub fn offers_hint(&self) -> bool {
        self.offers.hint && matches!(self.live.holder, Holder::Here(_))
    }

    /// The parts that the game has, such as a button to pause.
    pub fn offers(&self) -> Offers {
        self.offers
    }

    /// Whether [`Intent::Undo`] would do anything.
    pub fn can_undo(&self) -> bool {
        self.live.can_undo()
    }

    /// What the player has chosen for one of the game's [preferences](super::Game::with_preference).
    pub fn preference(&self, key: &str) -> Option<&'a str> {
        self.settings.preferences.get(key).map(String::as_str)
    }

    /// Whether the match is with friends, and so waits for nobody.
    pub fn is_online(&self) -> bool {
        matches!(self.live.holder, Holder::Server(_))
    }

    /// Whether the match is only being watched, so that the table needs no buttons.
    pub fn is_replay(&self) -> bool {
        matches!(self.live.holder, Holder::Record(_))
    }

    /// Whether one of the shell's popups lies over the table.
    pub fn is_covered(&self) -> bool {
        self.is_covered
    }
}

/// `input` without the presses that skip a deal while it `is_dealing`, and without Enter if that
/// `is_enter_taken` by the prompt. What is left is for a [`Table`].
pub fn input_for_cards(input: &Input, is_dealing: bool, is_enter_taken: bool) -> Input {
    let mut rest = Input::new();
    for event in input.events() {
        match event {
            InputEvent::Pressed(_) | InputEvent::KeyDown(Key::Enter | Key::Space) if is_dealing => {
            }
            InputEvent::KeyDown(Key::Enter) if is_enter_taken => {}
            _ => rest.push(event.clone()),
        }
    }
    rest
}

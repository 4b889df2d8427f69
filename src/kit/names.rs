//! What each seat is called.

use super::Cast;
use crate::{
    net::Seating,
    rules::{Player, Seat, Teams},
    sort::sort_by_key,
};

/// What each seat of a match is called, and which of them are people at this screen. The only such
/// person is "You". Names are plain text, so [escape](crate::text::escape) them in markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    seats: Vec<Sitter>,
    pub(super) teams: Teams,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Sitter {
    /// Empty for the seat's usual name.
    given_name: String,
    /// Their place in the cast.
    portrait: Seat,
    is_person: bool,
}

impl Names {
    /// The names of `players`, by seat.
    pub fn new(players: &[Player]) -> Self {
        let sitter = |(portrait, player): (Seat, &Player)| Sitter {
            given_name: player.name.clone(),
            portrait,
            is_person: player.bot.is_none(),
        };
        Self {
            seats: Seat::all(players.len()).zip(players).map(sitter).collect(),
            teams: Teams::new(players.len(), 0),
        }
    }

    /// The players of a match in a room. Only the one in `own_seat` is at this screen.
    pub(super) fn in_room(seating: &Seating, own_seat: Option<Seat>) -> Self {
        let seats = Seat::all(seating.players.len()).zip(&seating.players);
        let sitters = seats.map(|(seat, player)| Sitter {
            given_name: player.name.clone(),
            portrait: Seat(player.portrait),
            is_person: Some(seat) == own_seat,
        });
        Self {
            seats: sitters.collect(),
            teams: Teams::new(seating.players.len(), 0),
        }
    }

    pub(super) fn in_teams(self, teams: Teams) -> Self {
        Self { teams, ..self }
    }

    /// The first seat of each team. Without partners that is every seat.
    pub(super) fn sides(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.teams.count())
    }

    /// Whether the team of `seat` has a person at this screen.
    pub(super) fn is_ours(&self, seat: Seat) -> bool {
        self.teams.with(seat).any(|seat| self.is_person(seat))
    }

    /// Whether there are people at this screen who play against each other.
    pub(super) fn has_rivals(&self) -> bool {
        self.sides().filter(|&side| self.is_ours(side)).count() > 1
    }

    /// The team of `seat` in a list: "You & Owl", or with no partner, its [label](Self::label).
    pub(super) fn side_label(&self, seat: Seat) -> String {
        let mut team: Vec<Seat> = self.teams.with(seat).collect();
        sort_by_key(&mut team, |&seat| Some(seat) != self.you());
        Vec::from_iter(team.into_iter().map(|seat| self.label(seat))).join(" & ")
    }

    /// Every seat.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.seats.len())
    }

    /// Whether `seat` is a person at this screen.
    pub fn is_person(&self, seat: Seat) -> bool {
        self.sitter(seat).is_some_and(|sitter| sitter.is_person)
    }

    /// The people at this screen.
    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| self.is_person(seat))
    }

    /// Whether several people share the screen.
    pub fn is_shared(&self) -> bool {
        self.people().count() > 1
    }

    /// The only person at the screen, if there is just one.
    pub fn you(&self) -> Option<Seat> {
        self.people().next().filter(|_| !self.is_shared())
    }

    /// The player's own name, which is never "You".
    pub fn name(&self, seat: Seat) -> &str {
        self.given_name(seat).unwrap_or(Cast::usual_name(seat))
    }

    /// The player at the start of a sentence: "You", or their name.
    pub fn subject(&self, seat: Seat) -> &str {
        if self.you() == Some(seat) {
            "You"
        } else {
            self.name(seat)
        }
    }

    /// The player after a verb: "you", or their name.
    pub fn object(&self, seat: Seat) -> &str {
        if self.you() == Some(seat) {
            "you"
        } else {
            self.name(seat)
        }
    }

    /// The player on a plate or in a list: the name that they gave, or else as in a sentence.
    pub fn label(&self, seat: Seat) -> &str {
        self.given_name(seat).unwrap_or(self.subject(seat))
    }

    /// The player's place in the [`Cast`].
    pub fn portrait(&self, seat: Seat) -> Seat {
        self.sitter(seat).map_or(seat, |sitter| sitter.portrait)
    }

    /// "Fox", "Fox and Owl", or "3 players".
    pub(super) fn list(&self, seats: &[Seat]) -> String {
        match *seats {
            [] => "Nobody".into(),
            [only] => self.subject(only).into(),
            [first, second] if Some(second) == self.you() => {
                format!("You and {}", self.name(first))
            }
            [first, second] => format!("{} and {}", self.subject(first), self.object(second)),
            [first, ..] if self.is_one_team(seats) => self.side_label(first),
            _ => format!("{} players", seats.len()),
        }
    }

    /// A headline: "Fox wins the round!"
    pub(super) fn verdict(&self, winners: &[Seat], prize: &str) -> String {
        let who = self.list(winners);
        match *winners {
            [] => "Game over".into(),
            [_] if self.seats.len() == 1 => "You win!".into(),
            [only] if Some(only) != self.you() => format!("{who} wins the {prize}!"),
            [_, _] if self.seats.len() == 2 && self.teams.count() == 2 => {
                format!("The {prize} is drawn")
            }
            [_] | [_, _] => format!("{who} win the {prize}!"),
            _ if self.is_one_team(winners) => format!("{who} win the {prize}!"),
            _ if winners.len() == self.seats.len() => format!("The {prize} is drawn"),
            _ => format!("{who} share the {prize}"),
        }
    }

    fn is_one_team(&self, seats: &[Seat]) -> bool {
        seats
            .iter()
            .all(|&seat| self.teams.of(seat) == self.teams.of(seats[0]))
    }

    fn sitter(&self, seat: Seat) -> Option<&Sitter> {
        self.seats.get(seat.index())
    }

    fn given_name(&self, seat: Seat) -> Option<&str> {
        let name = self.sitter(seat)?.given_name.as_str();
        Some(name).filter(|name| !name.is_empty())
    }
}

/// The name of the icon that marks a team. They differ in shape as well as in colour.
pub(super) fn emblem(team: usize) -> &'static str {
    ["suit-blue", "suit-red", "suit-green", "suit-yellow", "star"][team % 5]
}

mod commands;
mod games;
mod limits;
mod manual;
mod mistakes;
mod page;
mod rooms;

use crate::Sandbox;
use felt320::{
    Rng,
    rules::{Match, Seat, Setup},
    script::{Script, Scripted},
};

/// Two players, three cards each, and the first to go out wins. Its last line is 15.
const SMALL: &str = r#"local game = felt.game { name = "Small", seats = 2 }
function game.deal(state, deal)
  state.stock = felt.pile { cards = felt.shuffled(felt.deck()) }
  state.hands = felt.hands(state.stock, deal.seats, 3)
  state.discards = felt.pile { seen_by = "everyone" }
  state.turn = 1
end
function game.moves(state, seat, offer)
  for _, card in ipairs(state.hands[seat]) do offer("play", card) end
end
function game.on.play(state, seat, card)
  state.hands[seat]:move(card, state.discards) --[[MOVE]]
  state.turn = felt.next(seat)
end
function game.outcome(state) if #state.hands[1] == 0 then return { winner = 1 } end end
"#;

/// [`SMALL`], with `code` run on line 12 in each move.
fn with_move(code: &str) -> String {
    SMALL.replace("--[[MOVE]]", &format!("; {code}"))
}

fn deal(script: &Script, seats: usize, seed: u64) -> Match<Scripted> {
    Match::new(Setup::new(seats, seed, script.options())).unwrap()
}

/// Makes random moves until the round is over, or the script has failed.
fn play_out(game: &mut Match<Scripted>, rng: &mut Rng) {
    for _ in 0..2000 {
        let mut seats = Seat::all(game.setup().seats);
        let Some(seat) = seats.find(|&seat| !game.legal(seat).is_empty()) else {
            return;
        };
        let action = *rng.pick(&game.legal(seat)).unwrap();
        if game.apply(seat, action).is_err() {
            return;
        }
    }
}

/// The error that reading `text` and playing a round of it meets.
fn error_in(text: &str) -> Option<String> {
    let script = match Script::new("game.lua", text) {
        Ok(script) => script,
        Err(error) => return Some(error.to_string()),
    };
    let mut game = Match::new(Setup::new(2, 1, script.options())).ok()?;
    play_out(&mut game, &mut Rng::new(1));
    script.failure().map(ToString::to_string)
}

#[track_caller]
fn fails_at(text: &str, line: usize, words: &str) {
    let error = error_in(text).unwrap_or_default();
    let place = format!("game.lua:{line}: ");
    assert!(
        error.starts_with(&place) && error.contains(words),
        "wanted {place}{words}, and got: {error}"
    );
}

impl Sandbox {
    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }
}

//! Klondike, drawing one card, with undo. Drag cards, or click one to send it where it fits.

use felt320::{host::random_seed, prelude::*, standard::PlayingCard, table::Touch};

/// A list of cards for each zone.
pub type Piles = Vec<Vec<PlayingCard>>;

#[derive(Clone, Copy)]
pub struct Zones {
    pub stock: ZoneId,
    pub waste: ZoneId,
    pub foundations: [ZoneId; 4],
    pub columns: [ZoneId; 7],
}

impl Zones {
    /// Whether `card`, with `count - 1` cards on it, may go to `to`.
    fn accepts(&self, piles: &Piles, card: PlayingCard, count: usize, to: ZoneId) -> bool {
        let top = piles[to].last();
        if self.foundations.contains(&to) {
            let follows = |top: &PlayingCard| top.suit == card.suit && top.rank + 1 == card.rank;
            return count == 1 && top.map_or(card.rank == PlayingCard::ACE, follows);
        }
        let goes_on = |top: &PlayingCard| {
            top.suit.is_red() != card.suit.is_red() && top.rank == card.rank + 1
        };
        self.columns.contains(&to) && top.map_or(card.rank == PlayingCard::KING, goes_on)
    }
}

pub struct Klondike {
    table: Table<PlayingCard>,
    ui: Ui,
    rng: Rng,
    pub zones: Zones,
    pub piles: Piles,
    history: Vec<Piles>,
}

impl Klondike {
    pub fn new(seed: u64) -> Self {
        let mut table = Table::new(art::standard());
        table.set_touch(Touch::TAP.without_inspecting());
        let x = |column: usize| 4 + 45 * column as i32;
        let stock = Zone::pile((x(0), 19)).face_down().drag(Drag::Never);
        let zones = Zones {
            stock: table.add(stock.named("stock")),
            waste: table.add(Zone::pile((x(1), 19)).named("waste")),
            foundations: [3, 4, 5, 6]
                .map(|i| table.add(Zone::pile((x(i), 19)).named("foundation"))),
            columns: std::array::from_fn(|i| table.add(Zone::cascade((x(i), 77)))),
        };
        let mut game = Self {
            table,
            ui: Ui::new(),
            rng: Rng::new(seed),
            zones,
            piles: Vec::new(),
            history: Vec::new(),
        };
        game.deal();
        game
    }

    fn deal(&mut self) {
        let mut deck = PlayingCard::shuffled(self.rng.next_u64());
        self.piles = vec![Vec::new(); 13];
        for (i, column) in self.zones.columns.into_iter().enumerate() {
            let cards = deck.drain(..=i).enumerate();
            self.piles[column] = cards.map(|(row, card)| card.facing(row == i)).collect();
        }
        self.piles[self.zones.stock] = deck;
        self.history.clear();
        self.table.deal_from(self.zones.stock);
    }

    /// Moves the cards from `index` up, and turns over what that uncovers.
    fn shift(&mut self, from: ZoneId, index: usize, to: ZoneId) {
        self.history.push(self.piles.clone());
        let run = self.piles[from].split_off(index);
        self.piles[to].extend(run);
        if let Some(top) = self.piles[from].last_mut() {
            top.face_up = true;
        }
    }

    /// Sends a card to the first of `targets` that takes it.
    fn send(&mut self, from: ZoneId, index: usize, targets: &[ZoneId]) -> bool {
        let (card, count) = (self.piles[from][index], self.piles[from].len() - index);
        let fits =
            |to: &&ZoneId| card.face_up && self.zones.accepts(&self.piles, card, count, **to);
        let target = targets.iter().find(fits);
        target.inspect(|&&to| self.shift(from, index, to)).is_some()
    }

    fn handle(&mut self, event: Event<PlayingCard>) -> Option<Sound> {
        let Zones { stock, waste, .. } = self.zones;
        match event {
            Event::Dropped(drop) => self.shift(drop.from, drop.from_index, drop.to),
            Event::Clicked { zone, index, .. } if zone == stock => self.shift(stock, index, waste),
            Event::Clicked {
                card, zone, index, ..
            } => {
                let targets = [&self.zones.foundations[..], &self.zones.columns].concat();
                if !self.send(zone, index, &targets) {
                    self.table.shake(&card);
                    return Some(Sound::refuse());
                }
            }
            Event::SlotClicked { zone, .. } if zone == stock && !self.piles[waste].is_empty() => {
                self.shift(waste, 0, stock);
                self.piles[stock].reverse();
                return Some(Sound::shuffle());
            }
            _ => return None,
        }
        Some(if self.is_won() {
            Sound::win()
        } else {
            Sound::play()
        })
    }

    /// Once every card is face up in the columns, plays the next one home, as part of the last move.
    fn finish(&mut self) -> Option<Sound> {
        let Zones {
            stock,
            waste,
            foundations,
            columns,
        } = self.zones;
        let hidden = self.piles.iter().flatten().any(|card| !card.face_up);
        if hidden || !self.piles[stock].is_empty() || !self.piles[waste].is_empty() {
            return None;
        }
        columns.into_iter().find(|&column| {
            let top = self.piles[column].len().checked_sub(1);
            top.is_some_and(|index| self.send(column, index, &foundations))
        })?;
        self.history.pop();
        Some(if self.is_won() {
            Sound::win()
        } else {
            Sound::play()
        })
    }

    fn is_won(&self) -> bool {
        let full = |&zone: &ZoneId| self.piles[zone].len() == 13;
        self.zones.foundations.iter().all(full)
    }

    fn buttons(&mut self, canvas: &mut Canvas) {
        let undo = Label::new("Undo").shortcut(Key::Char('u'));
        let undo = undo.enabled(!self.history.is_empty());
        if self.ui.button(canvas, Rect::new(4, 1, 41, 13), undo) {
            self.piles = self.history.pop().unwrap_or_default();
        }
        let moves = format!("Moves {}", self.history.len());
        self.ui.label(canvas, Rect::new(260, 1, 55, 13), &moves);
        let mut new = Rect::new(49, 1, 41, 13);
        if self.is_won() && !self.table.is_moving() {
            let popup = self
                .ui
                .popup(canvas, Rect::new(100, 96, 120, 45), "You win!");
            new = popup.unwrap_or(new);
        }
        if self.ui.button(canvas, new, "New deal") {
            self.deal();
        }
    }
}

impl App for Klondike {
    fn frame(&mut self, frame: &mut Frame) -> Pace {
        let input = self.ui.begin(frame.input, frame.dt);
        let rule = |m: &Move<_>| self.zones.accepts(&self.piles, m.card, m.count, m.to);
        let sound = match self.table.update(input, frame.dt, rule) {
            Some(event) => self.handle(event),
            None if self.table.is_moving() => None,
            None => self.finish(),
        };
        sound.into_iter().for_each(|sound| frame.play(sound));
        frame.canvas.draw(art::felt(), (0, 0));
        self.table.show_all(&self.piles);
        self.table.draw(&mut frame.canvas);
        self.buttons(&mut frame.canvas);
        self.ui.end(&mut frame.canvas);
        self.table.pace() | self.ui.pace()
    }
}

fn main() -> Result<(), WindowError> {
    Window::new("Klondike").run(Klondike::new(random_seed()))
}

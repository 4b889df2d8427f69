//! The duel's words, as the shell asks for them: its log, and the board in text.

use super::{
    Action, Duel, Kind, Piece, Side, Slot,
    board::ME,
    hud,
    narrate::{Line, Narrator, Tone, news},
};
use crate::{
    deck::CardSet,
    kit::{Change, ChangeKind, Names, Sheet, Words},
    rules::View,
    text::{counted, escape},
};

pub struct DuelWords {
    pub set: CardSet,
}

impl Words<Duel> for DuelWords {
    fn tell(&self, change: &Change<Duel>, _names: &Names) -> Vec<String> {
        let narrator = Narrator {
            duel: change.view.state(),
            set: &self.set,
        };
        let marked = |line: Line| match line.tone {
            Tone::Heading => format!("{{gold}}{}", escape(&line.text)),
            Tone::Plain => escape(&line.text),
            Tone::Routine => format!("{{mist}}{}", escape(&line.text)),
        };
        let opening = (change.kind == ChangeKind::Deal).then(|| "{gold}The opening".to_owned());
        let lines = narrator.lines(news(change)).into_iter().map(marked);
        opening.into_iter().chain(lines).collect()
    }

    fn table(&self, view: &View<Duel>, _names: &Names) -> Vec<String> {
        let duel = view.state();
        let mut lines = Vec::new();
        for (side, whose) in [(ME.other(), "The enemy's"), (ME, "Your")] {
            lines.push(format!("{whose} base: {}", self.base(duel, side)));
            let in_play = |(slot, piece)| {
                format!(
                    "  {}: {}",
                    slot_words(slot),
                    in_play(duel, side, slot, piece)
                )
            };
            lines.extend(duel.board(side).map(in_play));
        }
        lines.push("Your hand holds these".into());
        let in_hand = |&piece: &Piece| format!("  {}", in_hand(duel, piece));
        lines.extend(duel.hand(ME).iter().map(in_hand));
        lines
    }

    fn action(&self, action: &Action, view: &View<Duel>, _names: &Names) -> String {
        let duel = view.state();
        let name = |piece| &duel.card(piece).name;
        match *action {
            Action::Play(piece, Some(slot)) => {
                format!("play {} in {}", name(piece), slot_words(slot))
            }
            Action::Play(piece, None) => format!("play {}", name(piece)),
            Action::Activate(slot) => {
                let piece = duel.board(ME).find(|&(own, _)| own == slot);
                let name = piece.map_or("it", |(_, piece)| name(piece));
                format!("activate {name} in {}", slot_words(slot))
            }
            Action::EndTurn => "end turn".into(),
        }
    }

    /// Each card is listed once, since a ship has a move for every free slot.
    fn briefing(&self, view: &View<Duel>, names: &Names) -> Vec<String> {
        let duel = view.state();
        let mut choices: Vec<String> = Vec::new();
        for action in view.legal() {
            let choice = match action {
                Action::Play(piece, Some(_)) => format!("play {} in a slot", duel.card(piece).name),
                _ => self.action(&action, view, names),
            };
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        let mut lines = self.table(view, names);
        lines.push(format!("You can {}", choices.join(", or ")));
        lines
    }

    fn sheet(&self, view: &View<Duel>, _names: &Names) -> Sheet {
        let duel = view.state();
        let [mine, theirs] = Side::BOTH.map(|side| escape(&hud::skills(duel, side, &self.set)));
        let skills = format!(
            "{{gold}}Your skills{{/}}\n{mine}\n\n{{gold}}The enemy's skills{{/}}\n{theirs}"
        );
        let health = Side::BOTH.map(|side| duel.health(side).max(0).to_string());
        Sheet::default()
            .with_variant(skills)
            .with_column("base", health)
    }

    fn typing_help(&self) -> &str {
        "Type a card's name, and for a ship or a structure its slot: wasp 4. Type end to end your turn, or moves to list them all."
    }
}

impl DuelWords {
    fn base(&self, duel: &Duel, side: Side) -> String {
        let player = duel.player(side);
        let stocks = self.set.energies().iter().zip(duel.energy(side));
        let stocks = stocks.filter(|&(_, &stock)| stock > 0);
        let mut energy: Vec<String> = stocks
            .map(|(name, stock)| format!("{stock} {name}"))
            .collect();
        if energy.is_empty() {
            energy.push(format!("{} energy", duel.energy(side).iter().sum::<i32>()));
        }
        let (hand, deck) = (counted(player.hand.len(), "card"), player.deck.len());
        format!(
            "{} health, {}, {hand} in hand and {deck} in the deck",
            player.health,
            energy.join(", ")
        )
    }
}

/// "ship slot 4": people count from 1.
fn slot_words(slot: Slot) -> String {
    let row = if slot.kind() == Kind::Ship {
        "ship"
    } else {
        "structure"
    };
    format!("{row} slot {}", slot.column() + 1)
}

fn in_play(duel: &Duel, side: Side, slot: Slot, piece: Piece) -> String {
    let stats = duel.attack(side, slot).zip(duel.defence(side, slot));
    let stats = stats.filter(|_| slot.kind() == Kind::Ship);
    let stats = stats.map_or(String::new(), |(attack, defence)| {
        format!(" {attack}/{defence}")
    });
    format!("{}{stats}{}", duel.card(piece).name, abilities(duel, piece))
}

fn in_hand(duel: &Duel, piece: Piece) -> String {
    let card = duel.card(piece);
    let stats = card.attack.as_ref().zip(card.defence.as_ref());
    let stats = stats.map_or(String::new(), |(attack, defence)| {
        format!(" {attack}/{defence}")
    });
    format!(
        "{}{stats}, costs {}{}",
        card.name,
        duel.cost(ME, piece),
        abilities(duel, piece)
    )
}

/// ". Entry: Draw 1", for each ability of a card.
fn abilities(duel: &Duel, piece: Piece) -> String {
    let abilities = duel.card(piece).abilities.iter();
    abilities
        .map(|ability| format!(". {}: {}", ability.group.name(), ability.text))
        .collect()
}

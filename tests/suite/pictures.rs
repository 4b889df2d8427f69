//! The main screens and the twenty spreads, pixel for pixel against `tests/reference`.
//! `FELT320_BLESS=1 cargo test --test suite pictures` renews them. Look at what it writes.

use crate::Sandbox;
use felt320::{
    App, Sprite,
    deck::{CardSet, Faces},
    games::{
        duel::DuelScreen,
        uno::{self, LastCard, Level, Match, Setup},
        workshop::Workshop,
    },
    host::Tester,
    input::{InputEvent, Key},
    store::MemoryStore,
};
use std::{path::Path, rc::Rc, time::Duration};

/// The pictures of one test, so that a failure names all that differ.
#[derive(Default)]
struct Album {
    differing: Vec<String>,
}

impl Album {
    fn compare(&mut self, name: &str, picture: &Sprite) {
        let file = format!("{name}.png");
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference");
        if Sprite::load(folder.join(&file)).is_ok_and(|reference| reference == *picture) {
            return;
        }
        if std::env::var_os("FELT320_BLESS").is_some() {
            picture.save(folder.join(&file)).unwrap();
            return;
        }
        let seen = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file);
        picture.save(&seen).unwrap();
        self.differing.push(seen.display().to_string());
    }

    fn screen(&mut self, name: &str, screen: &mut Tester<impl App>) {
        screen.send([InputEvent::PointerLeft]);
        self.compare(name, &screen.advance(Duration::from_millis(200)).snapshot());
    }

    #[track_caller]
    fn check(self) {
        assert!(
            self.differing.is_empty(),
            "these differ from their references: {:#?}",
            self.differing
        );
    }
}

fn deal(players: usize, humans: usize) -> Match {
    Match::new(&Setup::new(players, 3).unwrap(), humans, Level::Normal)
}

fn seated(game: Match) -> Tester<LastCard> {
    let mut screen = Tester::new(LastCard::playing(game));
    screen.settle();
    screen
}

#[test]
fn the_twenty_spreads() {
    let mut album = Album::default();
    let sandbox = Sandbox::new();
    sandbox.ok("spreads");
    for count in 1..=20 {
        let name = format!("spread-{count:02}");
        let picture = Sprite::load(sandbox.path(&format!("spreads/{name}.png"))).unwrap();
        album.compare(&name, &picture);
    }
    album.check();
}

#[test]
fn the_menus_of_last_card() {
    let mut album = Album::default();
    let mut screen = Tester::new(LastCard::new(3));
    album.screen("title", screen.advance(Duration::from_secs(4)));
    for (button, name) in [
        ("Set up", "set-up"),
        ("Options", "options"),
        ("How to play", "help"),
        ("Statistics", "statistics"),
    ] {
        album.screen(name, screen.click(button));
        screen.press(Key::Escape);
    }
    album.check();
}

#[test]
fn the_table_of_last_card() {
    let mut album = Album::default();
    for players in [2, 4, 10] {
        album.screen(&format!("table-{players}"), &mut seated(deal(players, 1)));
    }
    album.screen("paused", seated(deal(4, 1)).press(Key::Escape));
    album.screen("hand-over", &mut seated(deal(2, 2)));

    let mut finished = deal(4, 1);
    let mut bot = Level::Normal.bot(1);
    while let Some(seat) = finished.round().to_act() {
        let action = bot.decide(&finished.round().view(seat));
        finished.apply(seat, action).unwrap();
    }
    album.screen("scores", &mut seated(finished.clone()));
    let mut replay = Tester::new(uno::game().replay(finished.into()));
    album.screen("replay", replay.advance(Duration::from_secs(8)));
    album.check();
}

#[test]
fn the_workshop_and_the_duel() {
    let mut album = Album::default();
    let set = CardSet::frontier();
    let faces = Faces::new(&set).unwrap();
    let mut workshop = Tester::new(Workshop::new(faces.clone(), Rc::new(MemoryStore::new())));
    album.screen("manager", workshop.settle());
    album.screen("editor", workshop.press(Key::Char('e')).settle());

    let decks = set.starters();
    let duel = DuelScreen::new(&faces, &decks[0].deck, &decks[1].deck, 2).unwrap();
    album.screen("duel", Tester::new(duel).settle());
    album.check();
}

#[test]
fn the_whole_games() {
    use crate::examples::whole_games::{KINGS, lucky_jokers, starter, tavern};
    let mut album = Album::default();
    let mut jokers = lucky_jokers();
    album.screen("jokers-title", jokers.settle());
    jokers.click("Continue").settle();
    for king in KINGS {
        jokers.click(king);
    }
    album.screen("jokers-hand", jokers.settle());
    album.screen(
        "jokers-scoring",
        jokers
            .click("Play (4)")
            .advance(Duration::from_millis(1100)),
    );
    album.screen("jokers-shop", jokers.settle().click_at((125, 55)).settle());
    album.screen("jokers-help", jokers.click("Menu").click("How to play"));

    let mut inn = Tester::new(tavern::game(1));
    album.screen("tavern", inn.click("Play a round for 10").settle());

    let mut saves = felt320::store::Saves::in_memory();
    saves.save("game", 1, &starter::rules::Golf::deal(1));
    let mut golf = Tester::new(starter::game(saves));
    album.screen("starter-title", golf.settle());
    album.screen("starter", golf.click("Continue").settle());
    album.check();
}

#[test]
fn names_of_the_players_own() {
    let mut album = Album::default();
    let names = ["Alexandra", "Bo", "Maximiliane", "Wren"];
    album.screen("names-table", &mut seated(deal(4, 1).with_names(names)));
    let mut screen = Tester::new(LastCard::new(3));
    screen
        .click("Set up")
        .press(Key::Down)
        .press(Key::Right)
        .press(Key::Right);
    album.screen("names", screen.click("Names").type_text("Alexandra"));
    album.check();
}

#[test]
fn the_games_on_the_kit() {
    use crate::{
        crazy_eights, freecell, hearts,
        kit::table::{dealt, faces},
    };
    let mut album = Album::default();
    let mut title = Tester::new(hearts::game().app(felt320::store::Saves::in_memory(), 1));
    album.screen("kit-title", &mut title);
    album.screen("kit-set-up", title.click("Set up"));
    album.screen("kit-help", title.click("Back").click("How to play"));

    let mut screen = dealt(hearts::game(), 5);
    for card in faces(&mut screen).iter().skip(8).take(3) {
        screen.click(card).settle();
    }
    album.screen("hearts-pass", &mut screen);
    album.screen("hearts", screen.click("Pass").settle());
    album.screen("kit-paused", screen.press(Key::Escape));
    screen.press(Key::Escape);
    for _ in 0..13 {
        screen
            .press(Key::Char('h'))
            .settle()
            .press(Key::Enter)
            .settle();
    }
    album.screen("kit-scores", &mut screen);

    album.screen("crazy-eights", &mut dealt(crazy_eights::game(), 3));
    let crowd = crazy_eights::game().with_settings(|settings| settings.seats = 7);
    album.screen("crazy-eights-7", &mut dealt(crowd, 3));
    album.screen(
        "freecell",
        dealt(freecell::game(), 617).click("diamonds-jack").settle(),
    );
    album.check();
}

#[test]
fn bids_showdowns_targets_and_chips() {
    use crate::{
        dungeon, gin_rummy,
        kit::table::{dealt, follow_hint},
        spades,
        support::stakes,
    };
    let mut album = Album::default();
    album.screen("spades-bid", &mut dealt(spades::game(), 3));

    let mut gin = dealt(gin_rummy::game(), 3);
    for _ in 0..60 {
        if !gin.sees("Next round") {
            follow_hint(&mut gin);
        }
    }
    album.screen("gin-showdown", &mut gin);

    let mut dungeon = dealt(dungeon::game(), 3);
    dungeon.click("Enter").settle().click("Strike").settle();
    album.screen("dungeon-aim", dungeon.move_to((132, 60)).settle());
    album.screen(
        "dungeon-look",
        dungeon
            .press(Key::Escape)
            .settle()
            .press(Key::Char('l'))
            .settle(),
    );

    let mut crowd = dealt(
        stakes::game().with_settings(|settings| settings.seats = 6),
        1,
    );
    album.screen("chips", crowd.click("Pay").settle().click("Owl").settle());
    album.check();
}

#[test]
fn the_games_in_lua() {
    let mut album = Album::default();
    for name in ["blackjack", "go-fish", "bazaar"] {
        let game = felt320::script::Script::built_in(name).unwrap().game();
        let game = game.with_settings(|settings| settings.seed = Some(1));
        let mut screen = Tester::new(game.app(felt320::store::Saves::in_memory(), 1));
        if screen.settle().sees("Bet 10") {
            screen.click("Bet 10");
        }
        album.screen(&format!("lua-{name}"), screen.settle());
    }
    album.check();
}

//! Every parser, fed seeded mutations of sound input. Whatever it accepts is then used.

use crate::{Sandbox, effort, fixture};
use felt320::{
    Atlas, Rng, Sprite,
    deck::{CardSet, Deck, FaceStyle, Faces, Import, Query, SetReader, Shelf},
    games::uno::{self, LastCard, Level, Match, Setup},
    gfx::Palette,
    host::Tester,
    store::MemoryStore,
    text::Style,
};
use std::{fs, io::Read, rc::Rc, time::Duration};

const PIECES: [&str; 30] = [
    "0",
    "1",
    "-1",
    "9",
    "255",
    "65535",
    "2147483647",
    "-2147483648",
    "4294967295",
    "99999999999999999999",
    "\"",
    "'",
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    " ",
    "[",
    "]",
    "{",
    "}",
    "(#",
    ")",
    "x",
    "=",
    "é",
    "日",
    "\u{feff}",
    "null",
];

fn mutated(sound: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=rng.below(3) {
        let at = rng.below(bytes.len() + 1);
        let end = (at + rng.below(24)).min(bytes.len());
        let piece = PIECES[rng.below(PIECES.len())].bytes();
        let number = bytes[at..]
            .iter()
            .position(u8::is_ascii_digit)
            .map(|skip| at + skip);
        match (rng.below(8), number) {
            (0, _) => drop(bytes.drain(at..end)),
            (1, _) => bytes.truncate(at),
            (2, _) => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            (3, _) => drop(bytes.splice(at..(at + 1).min(end), [rng.below(256) as u8])),
            (4..7, Some(at)) => drop(bytes.splice(at..=at, PIECES[rng.below(10)].bytes())),
            _ => drop(bytes.splice(at..at, piece)),
        }
    }
    bytes
}

/// Runs `parse`, which says whether it accepted its input, and checks that both outcomes occur.
fn fuzz(sound: impl AsRef<[u8]>, cases: usize, mut parse: impl FnMut(&[u8]) -> bool) {
    assert!(parse(sound.as_ref()));
    let (mut rng, cases) = (Rng::new(7), cases * effort());
    let accepted = (0..cases).filter(|_| {
        let input = mutated(sound.as_ref(), &mut rng);
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| parse(&input)));
        outcome.unwrap_or_else(|_| panic!("on {:?}", String::from_utf8_lossy(&input)))
    });
    assert!((1..cases).contains(&accepted.count()));
}

#[test]
fn deckstrings() {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let set = CardSet::frontier();
    let code = set.starters()[0].deck.to_code(&set);
    // Trying every checksum gets each mutation past that and into the decoder.
    fuzz(&code[..code.len() - 2], 60, |body| {
        let body = String::from_utf8_lossy(body);
        let mut codes = (0..4096).map(|n| {
            format!(
                "{body}{}{}",
                ALPHABET[n / 64] as char,
                ALPHABET[n % 64] as char
            )
        });
        codes.any(|code| {
            Deck::from_code(&code, &set).is_ok_and(|deck| deck.to_code(&set) == code.trim())
        })
    });
}

#[test]
fn deck_lists_and_backups() {
    let set = CardSet::frontier();
    let list = "Energy: Ember\nSkill: Aces\n4x Cinder (A) 1 *F*\nDrake x2\n2 [B] Old Ark\nShips (3)\nSB: 1 Mule\n3 Gone (#77)\n";
    fuzz(list, 3000, |bytes| {
        Import::read(bytes, &set)
            .and_then(Import::into_deck)
            .inspect(|deck| drop((deck.to_list(&set), deck.faults(&set))))
            .is_ok()
    });
    fuzz(
        fs::read(fixture("v1-backup.json")).unwrap(),
        2000,
        |bytes| {
            let shelf = Shelf::new(Rc::new(MemoryStore::new()), set.clone());
            shelf.restore(bytes).is_ok()
                && shelf.list().is_ok()
                && shelf.restore(&shelf.backup(None).unwrap()) == Ok(0)
        },
    );
}

fn uses(set: CardSet) -> bool {
    let faces = Faces::new(&set).unwrap();
    faces.warm(set.cards(), (47, 73), FaceStyle::FULL);
    set.starters()
        .iter()
        .for_each(|felt320::deck::Starter { deck, .. }| {
            drop((deck.faults(&set), deck.count_by_kind(&set)))
        });
    true
}

#[test]
fn card_sets() {
    let table = "id,name,cost,attack,qty,entry,text\n1,Arc,X,2,3,Draw 1,\"a, \"\"b\"\"\nc\"\n2,Bolt,1,,1,,\n";
    fuzz(table, 1500, |bytes| {
        SetReader::new()
            .read_table(bytes)
            .and_then(|report| report.into_set())
            .is_ok_and(uses)
    });
    let own = "ids = { factions = 2, stride = 100, kinds = { Ship = [1, 50], Port = [51, 99] }, upgrades = 1, upgrade_step = 1000 }";
    let toml = fs::read_to_string(fixture("v1-set.toml"))
        .unwrap()
        .replace("ids = \"99\"", own);
    let cards = fs::read(fixture("v1-cards.csv")).unwrap();
    fuzz(toml, 2000, |bytes| {
        SetReader::new()
            .read_toml(bytes, |_| Ok(cards.clone()))
            .and_then(|report| report.into_set())
            .is_ok_and(uses)
    });
}

#[test]
fn manifests_and_sheets() {
    let sandbox = Sandbox::new();
    fs::copy(fixture("v1-art.png"), sandbox.path("a.png")).unwrap();
    let frame = r#""frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "rotated": true, "trimmed": true, "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 4, "h": 4}"#;
    for (file, sound) in [
        ("a.toml", "[[sheet]]\nimage = 'a.png'\ncell = [2, 2]\ngap = 1\nmargin = 1\nnames = ['a', 'b']\nsprites = { c = [0, 0, 1, 1] }".into()),
        ("a.toml", "[[sheet]]\nimage = 'a.png'\ncell = [2, 2]\ngap = 0\nmargin = 0".into()),
        ("a.atlas", "a.png\nsize:4,4\nb\nindex:1\nbounds:0,0,2,2\noffsets:1,1,4,4\nrotate:90".into()),
        ("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><g id='a' opacity='.5'><path d='M1 1h5v5z'/></g><use href='#a' x='2'/></svg>".into()),
        ("a.json", format!(r#"{{"frames": [{{{frame}}}]}}"#)),
        ("a.xml", r#"<TextureAtlas><SubTexture name="a" x="0" y="0" width="2" height="2" frameX="-1" frameY="0" frameWidth="4" frameHeight="4"/></TextureAtlas>"#.into()),
    ] {
        fuzz(sound, 800, |bytes| fs::write(sandbox.path(file), bytes).is_ok() && Atlas::load(sandbox.path(file)).is_ok());
    }
    fuzz(crate::gfx::aseprite::sample(), 800, |bytes| {
        fs::write(sandbox.path("a.ase"), bytes).unwrap();
        let read = Atlas::load(sandbox.path("a.ase"));
        // That is what is said where the decoder has panicked.
        assert!(!matches!(&read, Err(error) if error.to_string().contains("cannot be drawn")));
        read.is_ok()
    });
    fuzz(fs::read(fixture("v1-art.png")).unwrap(), 2000, |bytes| {
        Sprite::from_png(bytes).is_ok()
    });
}

#[test]
fn palettes_searches_and_markup() {
    for sound in [
        "GIMP Palette\nName: A\n1 2 3 a\n4 5 6\n",
        "JASC-PAL\n0100\n2\n1 2 3\n4 5 6\n",
        "#ff8800\nff001122\n",
    ] {
        fuzz(sound, 2000, |bytes| {
            Palette::from_bytes(bytes)
                .map(felt320::gfx::PaletteFilter::new)
                .is_ok()
        });
    }
    let set = CardSet::frontier();
    fuzz(
        "kind:ship cost<=3 -\"draw 2\" name=é {gold}{:star}{{",
        3000,
        |bytes| {
            let text = String::from_utf8_lossy(bytes);
            assert!(Style::body().rich().wrap(&text, 9).count() <= text.len() + 1);
            text.parse::<Query>()
                .inspect(|query| _ = query.matches(&set.cards()[1]))
                .is_ok()
        },
    );
}

#[test]
fn replays() {
    let (mut game, mut bot) = (
        Match::new(&Setup::new(3, 1).unwrap(), 1, Level::Easy),
        Level::Easy.bot(1),
    );
    for _ in 0..40 {
        let seat = game.round().to_act().unwrap();
        game.apply(seat, bot.decide(&game.round().view(seat)))
            .unwrap();
    }
    let mut json = String::new();
    flate2::read::GzDecoder::new(&game.to_replay()[..])
        .read_to_string(&mut json)
        .unwrap();
    let mut plays_on = |bytes: &[u8]| {
        let Ok(mut game) = Match::from_replay(bytes) else {
            return false;
        };
        Tester::new(uno::game().replay(game.clone().into()))
            .advance(Duration::from_secs(40))
            .snapshot();
        Tester::new(LastCard::playing(game.clone()))
            .advance(Duration::from_secs(2))
            .snapshot();
        uno::game()
            .narrate(game.clone().into(), &mut std::io::sink())
            .unwrap();
        while let Some(seat) = game.round().to_act() {
            game.apply(seat, bot.decide(&game.round().view(seat)))
                .unwrap();
        }
        true
    };
    fuzz(&json, 500, &mut plays_on);
    // Changes to bytes rarely leave sound JSON, so whole events are dropped, repeated and swapped too.
    let (sound, mut rng) = (
        serde_json::from_str::<serde_json::Value>(&json).unwrap(),
        Rng::new(1),
    );
    for _ in 0..100 * effort() {
        let mut file = sound.clone();
        let events = file["rounds"][0].as_array_mut().unwrap();
        let (a, b) = (rng.below(events.len()), rng.below(events.len()));
        match rng.below(3) {
            0 => drop(events.remove(a)),
            1 => events.push(events[a].clone()),
            _ => events.truncate(a.max(b)),
        }
        plays_on(file.to_string().as_bytes());
    }
}

//! The editor's view options, which are kept from one visit to the next.

use crate::{
    deck::NameSize,
    store::{Change, Saver},
};
use serde::{Deserialize, Serialize};

const KIND: &str = "workshop/view";
const VERSION: &str = "1";

/// How many tiles a panel shows.
#[derive(Clone, Copy, PartialEq)]
pub struct Tiles {
    pub rows: i32,
    pub columns: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Cost,
    Subtype,
    Name,
}

pub const TILES: [(Tiles, &str); 3] = [
    (
        Tiles {
            rows: 2,
            columns: 7,
        },
        "2 by 7",
    ),
    (
        Tiles {
            rows: 3,
            columns: 10,
        },
        "3 by 10",
    ),
    (
        Tiles {
            rows: 4,
            columns: 14,
        },
        "4 by 14",
    ),
];
pub const SORTS: [(Sort, &str); 3] = [
    (Sort::Cost, "Cost"),
    (Sort::Subtype, "Subtype"),
    (Sort::Name, "Name"),
];
pub const NAMES: [(NameSize, &str); 3] = [
    (NameSize::Large, "Large"),
    (NameSize::Small, "Small"),
    (NameSize::Hidden, "Off"),
];

#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub tiles: Tiles,
    pub sort: Sort,
    pub names: NameSize,
    pub stacks: bool,
    pub numbers: bool,
}

/// An option is stored as its words, so those stay as they are. What is not stored takes the first.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    tiles: Option<String>,
    sort: Option<String>,
    names: Option<String>,
    stacks: Option<bool>,
    numbers: Option<bool>,
}

impl View {
    pub fn load(saver: &mut Saver) -> Self {
        Self::parse(saver.get(KIND, VERSION).ok().flatten().as_deref())
    }

    /// If the change that was `refused` was to the view, makes it again on top of the other
    /// window's, and returns the view that has both.
    pub fn catch_up(refused: &Change, saver: &mut Saver) -> Option<Self> {
        fn merged<T: PartialEq>(before: T, ours: T, theirs: T) -> T {
            if ours == before { theirs } else { ours }
        }
        if refused.kind != KIND {
            return None;
        }
        let before = Self::parse(refused.must_hold.as_deref());
        let ours = Self::parse(refused.value.as_deref());
        let theirs = Self::parse(saver.get(KIND, VERSION).ok()?.as_deref());
        let view = Self {
            tiles: merged(before.tiles, ours.tiles, theirs.tiles),
            sort: merged(before.sort, ours.sort, theirs.sort),
            names: merged(before.names, ours.names, theirs.names),
            stacks: merged(before.stacks, ours.stacks, theirs.stacks),
            numbers: merged(before.numbers, ours.numbers, theirs.numbers),
        };
        view.save(saver);
        Some(view)
    }

    fn parse(text: Option<&str>) -> Self {
        fn option<T: Copy>(options: &[(T, &str)], stored: Option<String>) -> T {
            let found = options
                .iter()
                .find(|(_, words)| stored.as_deref() == Some(words));
            found.unwrap_or(&options[0]).0
        }
        let stored: Stored = serde_json::from_str(text.unwrap_or("")).unwrap_or_default();
        Self {
            tiles: option(&TILES, stored.tiles),
            sort: option(&SORTS, stored.sort),
            names: option(&NAMES, stored.names),
            stacks: stored.stacks.unwrap_or(true),
            numbers: stored.numbers.unwrap_or(true),
        }
    }

    pub fn save(self, saver: &mut Saver) {
        fn words<T: PartialEq>(options: &[(T, &str)], chosen: T) -> Option<String> {
            Some(options.iter().find(|(value, _)| *value == chosen)?.1.into())
        }
        let stored = Stored {
            tiles: words(&TILES, self.tiles),
            sort: words(&SORTS, self.sort),
            names: words(&NAMES, self.names),
            stacks: Some(self.stacks),
            numbers: Some(self.numbers),
        };
        saver.put(
            KIND,
            VERSION,
            serde_json::to_string(&stored).unwrap_or_default(),
        );
    }
}

//! All that a script says of its game: the table that it gives to `felt.game`, as it has left it.

use super::{
    error::Mistake,
    fields::{Fields, Hook, Named, OneOrMore, Read, Shape, one_of, wrong},
    pictures::Picture,
    words::{kept, suggestion},
};
use crate::{
    Color, Point, Rect, Size,
    rules::{Manner, Seat},
};
use serde_json::Value;
use std::ops::RangeInclusive;

const MOST_OPTIONS: usize = 4;
const MOST_CUES: usize = 64;

pub(super) struct Description {
    pub title: String,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `felt320 web` reads it")
    )]
    pub id: Option<String>,
    pub version: u32,
    pub seats: RangeInclusive<usize>,
    pub target: i32,
    pub rounds: usize,
    pub can_undo: bool,
    pub teams: Option<usize>,
    pub opening_total: i32,
    pub options: Vec<Choice>,
    pub verbs: Vec<Verb>,
    pub rules: RuleHooks,
    pub deal_tells: bool,
    pub open_chance: bool,
    pub cards: Option<Value>,
    pub art: Option<String>,
    pub card_size: Option<Size>,
    pub back: Option<Picture>,
    pub looks: Looks,
}

pub(super) struct RuleHooks {
    pub deal: Hook,
    pub moves: Hook,
    pub outcome: Hook,
    pub ending: Option<Hook>,
    pub is_out: Option<Hook>,
    pub refusal: Option<Hook>,
    pub race: Option<Hook>,
    pub conceal: Option<Hook>,
    pub imagine: Option<Hook>,
    pub appeal: Option<Hook>,
    pub could_hold: Option<Hook>,
    pub estimate: Option<Hook>,
    pub carried_worth: Option<Hook>,
}

pub(super) struct Looks {
    pub help: Vec<String>,
    pub backdrop: Option<Picture>,
    pub cast: Vec<Actor>,
    pub pictures: Named<Picture>,
    pub cues: Named<CueAnswer>,
    pub score_rows: Vec<ScoreRow>,
    pub status_at: Option<Point>,
    pub tools_at: Option<Rect>,
    pub prompt: Option<Hook>,
    pub note: Option<Hook>,
    pub status: Option<Hook>,
    pub sort: Option<Hook>,
    pub group: Option<Hook>,
    pub badges: Option<Hook>,
    pub sideways: Option<Hook>,
    pub chips: Option<Hook>,
    pub draw: Option<Hook>,
    pub draw_over: Option<Hook>,
}

impl Shape for Description {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let mut game = Fields::of(value, place, "{ name = \"My Game\" }")?;
        let (title, on, styles) = (
            game.get::<String>("name")?,
            game.or_default("on")?,
            game.or_default("verbs")?,
        );
        let needed = [game.get("deal")?, game.get("moves")?, game.get("outcome")?];
        // The functions that cannot be left out are filled in once a slip in their names has been ruled out.
        let missing = || Hook {
            index: 0,
            line: 0,
            name: String::new(),
        };
        let mut description = Self {
            title: String::new(),
            id: game.get("id")?,
            version: game.within("version", 1..=1_000_000)?.unwrap_or(1) as u32,
            seats: game.get::<Seats>("seats")?.map_or(2..=2, |seats| seats.0),
            target: game.within("target", 0..=10_000)?.unwrap_or(0),
            rounds: game.within("rounds", 0..=10_000)?.unwrap_or(0) as usize,
            can_undo: game.or_default("undo")?,
            teams: game.within("teams", 1..=5)?.map(|count| count as usize),
            opening_total: game.or_default("opening_total")?,
            options: game.or_default("options")?,
            verbs: Verb::all(on, styles)?,
            rules: RuleHooks {
                deal: missing(),
                moves: missing(),
                outcome: missing(),
                ending: game.get("ending")?,
                is_out: game.get("is_out")?,
                refusal: game.get("refusal")?,
                race: game.get("race")?,
                conceal: game.get("conceal")?,
                imagine: game.get("imagine")?,
                appeal: game.get("appeal")?,
                could_hold: game.get("could_hold")?,
                estimate: game.get("estimate")?,
                carried_worth: game.get("carried_worth")?,
            },
            deal_tells: game.or_default("deal_tells")?,
            open_chance: game.or_default("open_chance")?,
            cards: game.get("cards")?,
            art: game.get("art")?,
            card_size: game.get("card_size")?,
            back: game.get("back")?,
            looks: Looks::take(&mut game)?,
        };
        game.finish()?;
        let title = game.needed(
            title.filter(|title| !title.trim().is_empty()),
            "a name, as in felt.game { name = \"My Game\" }",
        )?;
        description.title = crate::load::excerpt(&crate::printable(title.trim()));
        let [deal, moves, outcome] = needed;
        description.rules.deal = game.needed(
            deal,
            "function game.deal(state, deal), which sets a round up",
        )?;
        description.rules.moves = game.needed(
            moves,
            "function game.moves(state, seat, offer), which offers a seat its moves",
        )?;
        description.rules.outcome = game.needed(
            outcome,
            "function game.outcome(state), which says when a round is over",
        )?;
        if description.options.len() > MOST_OPTIONS {
            return Err(Mistake::at(
                "game.options",
                format_args!("has more than the {MOST_OPTIONS} that fit in the set-up"),
            ));
        }
        Ok(description)
    }
}

impl Looks {
    fn take(game: &mut Fields<'_>) -> Read<Self> {
        let looks = Self {
            help: game
                .get::<OneOrMore<String>>("help")?
                .map_or_else(Vec::new, |pages| pages.0),
            backdrop: game.get("backdrop")?,
            cast: game.or_default("cast")?,
            pictures: game.or_default("pictures")?,
            cues: game.or_default("cues")?,
            score_rows: game.or_default("score_rows")?,
            status_at: game.get("status_at")?,
            tools_at: game.get("tools_at")?,
            prompt: game.get("prompt")?,
            note: game.get("note")?,
            status: game.get("status")?,
            sort: game.get("sort")?,
            group: game.get("group")?,
            badges: game.get("badges")?,
            sideways: game.get("sideways")?,
            chips: game.get("chips")?,
            draw: game.get("draw")?,
            draw_over: game.get("draw_over")?,
        };
        match looks.cues.0.len() {
            ..=MOST_CUES => Ok(looks),
            _ => Err(Mistake::at(
                "game.cues",
                format_args!("has more than {MOST_CUES}"),
            )),
        }
    }
}

struct Seats(RangeInclusive<usize>);

impl Shape for Seats {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let counts = OneOrMore::<Seat>::read(value, place).map(|counts| counts.0);
        match *counts.unwrap_or_default() {
            [only] => Ok(Self(only.index() + 1..=only.index() + 1)),
            [fewest, most] if fewest <= most => Ok(Self(fewest.index() + 1..=most.index() + 1)),
            _ => wrong(
                value,
                place,
                "a number from 1 to 10, or the fewest and the most, such as { 2, 4 }",
            ),
        }
    }
}

/// One of the game's options, which the set-up offers.
#[derive(Clone)]
pub(super) struct Choice {
    pub name: String,
    pub label: String,
    /// The usual one is first.
    pub values: Vec<Value>,
}

impl Shape for Choice {
    fn read(value: &Value, place: &str) -> Read<Self> {
        const EXAMPLE: &str = "{ name = \"hand_size\", label = \"Cards each\", values = { 5, 7 } }";
        let mut fields = Fields::of(value, place, EXAMPLE)?;
        let (name, label) = (fields.get::<String>("name")?, fields.get("label")?);
        let values: Vec<Value> = fields
            .get("values")?
            .unwrap_or(vec![false.into(), true.into()]);
        fields.finish()?;
        let name = fields.needed(name, &format!("a name, as in {EXAMPLE}"))?;
        if values.is_empty()
            || values
                .iter()
                .any(|value| value.is_array() || value.is_object())
        {
            return wrong(
                &value["values"],
                &format!("{place}.values"),
                "a list of numbers or words",
            );
        }
        let label = label.unwrap_or_else(|| crate::text::capitalised(&name.replace('_', " ")));
        Ok(Self {
            name,
            label,
            values,
        })
    }
}

pub(super) struct Verb {
    pub word: &'static str,
    /// The function in `game.on`.
    pub hook: Hook,
    pub style: VerbStyle,
}

/// What `game.verbs` says of a verb.
#[derive(Clone, Default)]
pub(super) struct VerbStyle {
    pub manner: Manner,
    pub past: Option<String>,
    pub wording: Option<String>,
    /// How many of its cards are chosen and then sent together.
    pub select: Option<i32>,
}

impl Verb {
    fn all(on: Named<Hook>, mut styles: Named<VerbStyle>) -> Read<Vec<Self>> {
        let mut verbs = Vec::new();
        for (word, hook) in on.0 {
            let style = styles.0.extract_if(.., |(own, _)| *own == word).next();
            if word.contains(char::is_whitespace) {
                return Err(Mistake::at(
                    &hook.name,
                    "has a space in its name. Write _ for it",
                ));
            }
            verbs.push(Self {
                word: kept(&word).map_err(|why| Mistake::at(&hook.name, why))?,
                hook,
                style: style.map(|(_, style)| style).unwrap_or_default(),
            });
        }
        let Some((word, _)) = styles.0.first() else {
            return Ok(verbs);
        };
        let advice = suggestion(word, verbs.iter().map(|verb| verb.word));
        Err(Mistake::at(
            &format!("game.verbs.{word}"),
            format_args!("has no function game.on.{word}{advice}"),
        ))
    }
}

impl Shape for VerbStyle {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let mut fields = Fields::of(value, place, "{ past = \"slew\" }")?;
        let style = Self {
            manner: Manner {
                is_secret: fields.or_default("secret")?,
                is_aside: fields.or_default("aside")?,
                may_tell: fields.or_default("tells")?,
            },
            past: fields.get("past")?,
            wording: fields.get("wording")?,
            select: fields.within("select", 1..=50)?,
        };
        fields.finish().map(|()| style)
    }
}

/// Someone of the game's own at the table.
pub(super) struct Actor {
    pub name: String,
    pub picture: Picture,
}

impl Shape for Actor {
    fn read(value: &Value, place: &str) -> Read<Self> {
        const EXAMPLE: &str = "{ name = \"Greta\", picture = \"greta.png\" }";
        let mut fields = Fields::of(value, place, EXAMPLE)?;
        let (name, picture) = (fields.get("name")?, fields.get("picture")?);
        fields.finish()?;
        let (name, picture) = fields.needed(
            Option::zip(name, picture),
            &format!("a name and a picture, as in {EXAMPLE}"),
        )?;
        Ok(Self { name, picture })
    }
}

pub(super) struct ScoreRow {
    pub name: String,
    pub cell: Hook,
}

impl Shape for ScoreRow {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match value.as_array().map(Vec::as_slice) {
            Some([name, cell]) => Ok(Self {
                name: String::read(name, &format!("{place}[1]"))?,
                cell: Hook::read(cell, &format!("{place}[2]"))?,
            }),
            _ => wrong(
                value,
                place,
                "a name and a function, as in { \"Tricks\", function(state, seat) … end }",
            ),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum CardMotion {
    Shake,
    Pop,
}

/// How the table answers a cue.
#[derive(Clone)]
pub(super) struct CueAnswer {
    /// With `#` for the cue's amount.
    pub text: Option<String>,
    pub color: Color,
    pub sparks: Option<Color>,
    pub shake: Option<i32>,
    pub card: Option<CardMotion>,
    /// The name of a stock sound or of a file.
    pub sound: Option<String>,
}

impl Shape for CardMotion {
    fn read(value: &Value, place: &str) -> Read<Self> {
        one_of(value, place, &[("shake", Self::Shake), ("pop", Self::Pop)])
    }
}

impl Shape for CueAnswer {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let mut fields = Fields::of(value, place, "{ text = \"+#\", sound = \"coin\" }")?;
        let answer = Self {
            text: fields.get("text")?,
            color: fields.get("color")?.unwrap_or(Color::GOLD),
            sparks: fields.get("sparks")?,
            shake: fields.within("shake", 1..=8)?,
            card: fields.get("card")?,
            sound: fields.get("sound")?,
        };
        fields.finish().map(|()| answer)
    }
}

//! [`Game`]: what a game says about its table, and the ways to run it.

use super::{
    Character, Context, Invitation, Library, Part, Playable, Settings, Spot, Standings, Wish,
    context::Opener,
    design::{Design, Pictures},
    menus::{Help, Pause, SetUp},
    play::Play,
    replay::Replay,
    scores::Scores,
    sitting::{Sitting, load_settings},
    terminal::Terminal,
    title::{Title, resume},
    visit::lobby,
};
use crate::{
    LoadError,
    app::{Scene, Scenes, Stage},
    effects::Transition,
    gfx::Filter,
    input::TypedLines,
    prelude::*,
    rules::{BotMaker, Record, Seat, View, built_in_bot},
    store::Saves,
    table::Art,
    ui::Theme,
};
use std::{
    collections::HashMap,
    io::{self, BufRead, Write},
    rc::Rc,
};

const TOOLS: Rect = Rect::new(256, 144, 62, 14);
const LEVELS: [(&str, &str); 4] = [
    ("random", "Random"),
    ("search:1", "Easy"),
    ("search:10", "Normal"),
    ("search", "Hard"),
];

/// A change to the settings, for one run.
type Adjustment<O> = Box<dyn FnOnce(&mut Settings<O>)>;

/// Rules with their table. Piles named `hand` lie before their seats by themselves; give the
/// others a place with [`with_pile`](Self::with_pile), or they stay off the screen.
pub struct Game<R: Playable> {
    pub(super) design: Design<R>,
    parts: HashMap<Part, Opener<R>>,
    adjustments: Vec<Adjustment<R::Options>>,
    invitation: Option<Invitation>,
}

/// How it looks and plays.
impl<R: Playable> Game<R> {
    /// A game called `title`, with `art` for its cards.
    pub fn new(title: impl Into<String>, art: impl Art<R::Card> + 'static) -> Self {
        let design = Design {
            title: title.into(),
            help: Vec::new(),
            art: Pictures::new(art),
            backdrop: art::felt().clone(),
            cast: Default::default(),
            theme: Theme::default(),
            places: Vec::new(),
            painter: None,
            prompt: None,
            note: None,
            sorting: None,
            selection: None,
            tools: TOOLS,
            option_rows: Vec::new(),
            bots: built_in_bot,
            levels: LEVELS
                .map(|(name, label)| (name.into(), label.into()))
                .into(),
            deals: None,
        };
        let game = Self {
            design,
            parts: HashMap::new(),
            adjustments: Vec::new(),
            invitation: Invitation::of_page(),
        };
        game.with_scene(Part::Title, Title::new)
            .with_scene(Part::SetUp, |_| SetUp::default())
            .with_scene(Part::Help, |_| Help::default())
            .with_scene(Part::Pause, |_| Pause)
            .with_scene(Part::Scores, |_| Scores::new())
    }

    /// Gives each pile of a `kind` its zone. Later kinds are drawn over earlier ones.
    pub fn with_pile(mut self, kind: &'static str, zone: impl Fn(Spot) -> Zone + 'static) -> Self {
        self.design.places.retain(|(other, _)| *other != kind);
        self.design.places.push((kind, Box::new(zone)));
        self
    }

    /// Adds a page, of about twelve lines of markup, to "How to play".
    pub fn with_help(mut self, page: impl Into<String>) -> Self {
        self.design.help.push(page.into());
        self
    }

    /// Words the line that tells a seat what to do, as markup. The state is that seat's view of it.
    pub fn with_prompt(mut self, words: impl Fn(&R, Seat) -> String + 'static) -> Self {
        self.design.prompt = Some(Box::new(words));
        self
    }

    /// Puts a short note on each seat's plate, in place of its count of cards.
    pub fn with_note(mut self, words: impl Fn(&R, Seat) -> String + 'static) -> Self {
        self.design.note = Some(Box::new(words));
        self
    }

    /// Sorts a hand by `key`, and not by the cards' own order.
    pub fn with_sorting(mut self, key: fn(&R::Card) -> i32) -> Self {
        self.design.sorting = Some(key);
        self
    }

    /// Lets the player choose `count` cards for `verb`, and send them with one button.
    pub fn with_selection(mut self, verb: &'static str, count: usize) -> Self {
        self.design.selection = Some((verb, count.max(1)));
        self
    }

    /// Moves the buttons for hint, undo and pause. In a tall `area` they make a column.
    pub fn with_tools(mut self, area: Rect) -> Self {
        self.design.tools = area;
        self
    }

    /// Says that a seed is a deal's number, from 1 to `deals`, which the player sees and can choose.
    pub fn with_numbered_deals(mut self, deals: u64) -> Self {
        self.design.deals = Some(deals);
        self
    }

    /// Adds a row to the set-up, which puts a widget for the game's options in the rectangle given.
    pub fn with_option(
        mut self,
        row: impl Fn(&mut Ui, &mut Canvas<'_>, Rect, &mut R::Options) + 'static,
    ) -> Self {
        self.design.option_rows.push(Box::new(row));
        self
    }

    /// Has the game's own bots. `levels` has the name and the label of each that the set-up
    /// offers, weakest first.
    pub fn with_bots(mut self, maker: BotMaker<R>, levels: &[(&str, &str)]) -> Self {
        self.design.bots = maker;
        self.design.levels = levels
            .iter()
            .map(|&(name, label)| (name.into(), label.into()))
            .collect();
        self
    }

    /// Seats your own characters, from the first seat on. That is the player's own.
    pub fn with_cast(mut self, cast: impl IntoIterator<Item = Character>) -> Self {
        self.design.cast = cast.into_iter().collect();
        self
    }

    /// Plays on `backdrop`, scaled to 320x200, in place of the felt.
    pub fn with_backdrop(mut self, backdrop: &Sprite) -> Self {
        self.design.backdrop = backdrop.scaled(Size::SCREEN, Filter::Area);
        self
    }

    /// Draws over the backdrop and under the cards, in every frame: the trump suit, say.
    pub fn with_painter(mut self, paint: impl Fn(&mut Canvas<'_>, &View<R>) + 'static) -> Self {
        self.design.painter = Some(Box::new(paint));
        self
    }

    /// Dresses the buttons, plates and popups. The layout is for a theme of scale 1.
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.design.theme = theme;
        self
    }

    /// Puts a scene of the game's own in the place of one of the kit's. It reads and changes the
    /// [`Context`], and goes with a [`Wish`] as its result.
    pub fn with_scene<T: Scene<Context<R>>>(
        mut self,
        part: Part,
        make: impl Fn(&Context<R>) -> T + 'static,
    ) -> Self {
        let open = move |stage: &mut Stage<Context<R>>| stage.push(make(&stage.state));
        self.parts.insert(part, Rc::new(open));
        self
    }

    /// Has the [whole game](Self::app) begin on the way into a room. A page does so by its own address.
    pub fn with_invitation(mut self, invitation: Invitation) -> Self {
        self.invitation = Some(invitation);
        self
    }

    /// Changes the settings that it starts with, saved ones included.
    pub fn with_settings(
        mut self,
        adjust: impl FnOnce(&mut Settings<R::Options>) + 'static,
    ) -> Self {
        self.adjustments.push(Box::new(adjust));
        self
    }
}

/// The ways to run it. Its random deals follow from `seed`.
impl<R: Playable> Game<R> {
    /// The whole game, at its title screen; or at the table, if the settings have a seed.
    pub fn app(mut self, mut saves: Saves, seed: u64) -> Scenes<Context<R>> {
        let invitation = self.invitation.take();
        let context = self.into_context(&mut saves, seed, true);
        let deals_at_once = context.settings.seed.is_some();
        scenes(
            context,
            Director {
                deals_at_once,
                invitation,
            },
        )
        .with_saves(saves)
    }

    /// One match for a host game, with the host's preferences, and no title or saves. A host that
    /// runs it with [`push_app`](Stage::push_app) gets the [`Standings`] as the result.
    pub fn mini_game(self, seed: u64) -> Scenes<Context<R>> {
        let context = self.into_context(&mut Saves::in_memory(), seed, false);
        scenes(
            context,
            Director {
                deals_at_once: true,
                invitation: None,
            },
        )
    }

    /// A replay file, to be watched.
    pub fn replay(self, file: &[u8]) -> Result<Scenes<Context<R>>, LoadError> {
        let context = self.into_context(&mut Saves::in_memory(), 0, false);
        let replay = Replay::new(&context.design, &Record::from_json::<R>(file)?)?;
        Ok(scenes(context, replay))
    }

    /// Plays in lines of text: the latest unfinished match, unless there is none or the settings
    /// have a seed. It stops at `quit` or the end of `input`.
    pub fn play_in_text(
        self,
        mut saves: Saves,
        seed: u64,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let mut context = self.into_context(&mut saves, seed, false);
        let design = &context.design;
        let saved = Library::list::<R>(&mut saves);
        let unfinished = saved.iter().find(|shelved| !shelved.is_over);
        let unfinished = unfinished.filter(|_| context.settings.seed.is_none());
        let resumed = unfinished.map(|shelved| Sitting::resume(design, shelved, &mut saves));
        if let Some(Err(error)) = &resumed {
            writeln!(output, "Cannot open {error}")?;
        }
        let sitting = match resumed {
            Some(Ok(sitting)) => sitting,
            _ => {
                let next = context.settings.next_match(design, &mut context.seeds);
                Sitting::deal(design, next).map_err(io::Error::other)?
            }
        };
        let terminal = Terminal {
            design,
            viewer: sitting.names.only_person,
            sitting,
            saves: &mut saves,
            input: TypedLines::new(input),
            output,
        };
        terminal.run()
    }

    fn into_context(self, saves: &mut Saves, seed: u64, has_title: bool) -> Context<R> {
        let mut settings = load_settings(&self.design, saves);
        for adjust in self.adjustments {
            adjust(&mut settings);
        }
        Context {
            settings,
            standings: Standings::default(),
            design: Rc::new(self.design),
            parts: self.parts,
            has_title,
            seeds: Rng::new(seed),
            moves: Vec::new(),
            online: None,
        }
    }
}

/// In a page there is no command line.
#[cfg(all(feature = "kit", target_family = "wasm"))]
impl<R: Playable> Game<R> {
    /// Hands the game to the page.
    pub fn run(self) -> std::process::ExitCode {
        let window = Window::new(&self.design.title);
        let app = self.app(crate::host::open_saves(R::NAME), crate::host::random_seed());
        window
            .run(app)
            .map_or(std::process::ExitCode::FAILURE, |()| {
                std::process::ExitCode::SUCCESS
            })
    }
}

fn scenes<R: Playable>(context: Context<R>, first: impl Scene<Context<R>>) -> Scenes<Context<R>> {
    let theme = context.design.theme.clone();
    Scenes::new(context, first)
        .with_theme(theme)
        .with_transition(Transition::Dissolve)
}

/// The scene beneath all the others, which is never seen. It goes between the title and the table.
struct Director {
    deals_at_once: bool,
    invitation: Option<Invitation>,
}

impl<R: Playable> Scene<Context<R>> for Director {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(invitation) = self.invitation.take() {
            return stage.push(lobby(stage).invited(invitation));
        }
        let first = std::mem::take(&mut self.deals_at_once).then_some(Wish::NewMatch);
        let play = match first.or_else(|| stage.result()) {
            Some(Wish::NewMatch) => deal(stage),
            Some(Wish::Continue) => {
                let saved = Library::list::<R>(&mut stage.saves);
                let mut unfinished = saved.iter().filter(|shelved| !shelved.is_over);
                unfinished.find_map(|shelved| resume(shelved, stage))
            }
            Some(Wish::Friends) => return stage.push(lobby(stage)),
            Some(Wish::Leave) => return stage.pop(),
            _ => None,
        };
        match play {
            Some(play) => stage.push(play),
            None if stage.state.has_title => Context::open(stage, Part::Title),
            None => stage.pop_with(stage.state.standings.clone()),
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        frame.canvas.draw(&stage.state.design.backdrop, Point::ZERO);
    }
}

fn deal<R: Playable>(stage: &mut Stage<Context<R>>) -> Option<Play<R>> {
    let context = &mut stage.state;
    let next = context
        .settings
        .next_match(&context.design, &mut context.seeds);
    match Sitting::deal(&context.design, next) {
        Ok(sitting) => Some(Play::new(sitting, context)),
        Err(why) => {
            stage.notify(why.to_string());
            None
        }
    }
}

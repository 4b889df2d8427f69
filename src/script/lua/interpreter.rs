//! Lua with limits: calling a function, and learning on which of the script's lines it stopped.

use crate::script::error::RAN_TOO_LONG;
use omnilua::{
    Function, Lua, LuaError, LuaRuntime, Sandbox, SandboxConfig, Table, TripReason, Value, Variadic,
};
use std::{cell::Cell, rc::Rc, time::Duration};

/// The limits on one call of one of a script's functions.
const MOST_STEPS: u64 = 5_000_000;
const MOST_MEMORY: usize = 32 << 20;
/// One step can join two hundred texts before memory is next looked at, so each is kept short.
const LONGEST_TEXT: usize = 64 << 10;
/// Work on long texts counts as few steps, so there is a limit on time as well.
const MOST_TIME: Duration = Duration::from_secs(3);
/// A text can double in three steps, so memory is looked at often.
const STEPS_A_LOOK: u32 = 12;
/// The clock is read at one such look in this many. In a page that is slow.
const LOOKS_A_READING: u32 = if cfg!(target_family = "wasm") {
    128
} else {
    24
};
/// Lua allows 200 calls through native code, one inside another. It is told that it has used this many, so
/// that the rest fit in a small stack.
const NESTING_USED: u32 = 100;
/// How far down the stack the script's own line is looked for.
const DEEPEST_FRAME: i64 = 40;
/// What the script is called in Lua's own messages.
const CHUNK: &str = "script";

/// Why a call stopped.
pub(super) struct Stop {
    pub line: Option<usize>,
    pub cause: String,
}

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

impl From<omnilua::Error> for Stop {
    fn from(error: omnilua::Error) -> Self {
        read_message(&error.to_string(), None)
    }
}

/// An error that a native function raises in the script.
pub(super) fn raise(cause: impl std::fmt::Display) -> omnilua::Error {
    LuaError::runtime(format_args!("{cause}")).into()
}

/// What is known of the call that is under way.
#[derive(Default)]
struct Watch {
    looks: Cell<u32>,
    began: Cell<Option<Duration>>,
    is_late: Cell<bool>,
    has_long_text: Cell<bool>,
    /// The script's line at the latest error.
    line: Cell<Option<usize>>,
}

impl Watch {
    /// Whether the call has had its time. A short one never reads the clock.
    fn look(&self) -> bool {
        self.looks.set(self.looks.get().wrapping_add(1));
        if self.looks.get().is_multiple_of(LOOKS_A_READING)
            && let Some(now) = crate::host::unix_time()
        {
            let began = self.began.get().unwrap_or(now);
            self.began.set(Some(began));
            self.is_late.set(now.saturating_sub(began) > MOST_TIME);
        }
        self.is_late.get()
    }
}

pub(super) struct Interpreter {
    pub lua: Lua,
    sandbox: Sandbox,
    watch: Rc<Watch>,
    xpcall: Function,
    find_line: Function,
    get_info: Function,
    get_local: Function,
}

/// Makes the interpreter set up whatever it keeps for each thread.
pub(super) fn warm_up() {
    drop(Lua::try_new());
}

impl Interpreter {
    pub fn new() -> Result<Self, Stop> {
        let watch = Rc::new(Watch::default());
        let mut runtime = LuaRuntime::new()?;
        runtime.state_mut().n_ccalls += NESTING_USED;
        let hooked = watch.clone();
        runtime.state_mut().hook = Some(Box::new(move |state, _| {
            let registers = state.ci_base(state.current_ci_idx()).0..state.top_idx().0;
            let is_long = |place: u32| {
                state
                    .get_at(place)
                    .as_string()
                    .is_some_and(|text| text.len() > LONGEST_TEXT)
            };
            hooked
                .has_long_text
                .set(hooked.has_long_text.get() || registers.into_iter().any(is_long));
            if hooked.look() || hooked.has_long_text.get() {
                state.global().sandbox.instr_remaining.set(0);
            }
        }));
        let lua = runtime.into_lua();
        // In this mode each collection is a whole one. In the other, what is put in an old table from Rust
        // is freed while it is still in use.
        lua.load("collectgarbage('incremental')").exec()?;
        let sandbox = lua.install_sandbox(SandboxConfig {
            instruction_limit: Some(MOST_STEPS),
            memory_limit_bytes: Some(MOST_MEMORY),
            check_interval: STEPS_A_LOOK,
            // The prelude removes them, once it has what it needs.
            remove_globals: Vec::new(),
        })?;
        let get_info: Function = lua.globals().get::<_, Table>("debug")?.get("getinfo")?;
        // This is native, since no Lua runs once a limit has been reached. It finds `getinfo` by name, since any
        // handle that it held would keep the interpreter for ever.
        lua.set_named_registry_value("getinfo", &get_info)?;
        let noting = watch.clone();
        let find_line = lua.create_function(move |lua, message: Value| {
            let get_info = lua.named_registry_value("getinfo")?;
            noting.line.set(script_line(&get_info));
            Ok(message)
        })?;
        Ok(Self {
            xpcall: lua.globals().get("xpcall")?,
            get_local: lua.globals().get::<_, Table>("debug")?.get("getlocal")?,
            lua,
            sandbox,
            watch,
            find_line,
            get_info,
        })
    }

    /// Compiles a script.
    pub fn compile(&self, text: &str) -> Result<Function, Stop> {
        // Lua would take text that begins so for compiled code, which it trusts.
        if text.starts_with('\u{1b}') {
            return Err("this is compiled Lua, and only source is run"
                .to_owned()
                .into());
        }
        let compile = |text: &str| {
            self.lua
                .load(text)
                .set_name(format!("={CHUNK}"))
                .into_function()
                .map_err(Stop::from)
        };
        compile(text).map_err(|stop| {
            // A few of the parser's errors have no line. Theirs is the first with which the text gives that error.
            let ends: Vec<usize> = text.match_indices('\n').map(|(end, _)| end).collect();
            let lacks_it =
                |&end: &usize| !compile(&text[..end]).is_err_and(|other| other.cause == stop.cause);
            Stop {
                line: stop
                    .line
                    .or_else(|| Some(ends.partition_point(lacks_it) + 1)),
                cause: stop.cause,
            }
        })
    }

    /// Calls `function` under the limits, and returns its first result.
    pub fn call(&self, function: &Function, arguments: Vec<Value>) -> Result<Value, Stop> {
        self.sandbox.reset();
        self.watch.looks.set(0);
        self.watch.began.set(None);
        self.watch.is_late.set(false);
        self.watch.has_long_text.set(false);
        self.watch.line.set(None);
        let result = self.xpcall.call::<_, (bool, Value)>((
            function,
            &self.find_line,
            Variadic::from(arguments),
        ));
        let cause = match (result, self.sandbox.tripped()) {
            (Ok((true, value)), None) => return Ok(value),
            (_, Some(TripReason::Memory)) => format!(
                "this needs more than {} MB, which is the limit",
                MOST_MEMORY >> 20
            ),
            (_, Some(_)) if self.watch.has_long_text.get() => format!(
                "a text is longer than {} KB, which is the limit",
                LONGEST_TEXT >> 10
            ),
            (_, Some(_)) if self.watch.is_late.get() => format!(
                "{RAN_TOO_LONG} {} seconds, which is the limit",
                MOST_TIME.as_secs()
            ),
            (_, Some(_)) => format!(
                "{RAN_TOO_LONG} {} million steps, which is the limit. Does a loop never end?",
                MOST_STEPS / 1_000_000
            ),
            (Ok((_, Value::String(message))), _) => {
                String::from_utf8_lossy(&message.as_bytes()?).into()
            }
            (Ok(_), _) => "the script raised an error that is not text".into(),
            (Err(error), _) => error.to_string(),
        };
        self.sandbox.reset();
        Err(read_message(&cause, self.watch.line.get()))
    }

    /// The name of a function's parameter, by its place from 1.
    pub fn parameter_of(&self, function: &Function, place: i64) -> Option<String> {
        self.get_local.call((function, place)).ok()?
    }

    /// One of the figures that Lua keeps of a function, such as `linedefined`.
    pub fn figure_of(&self, function: &Function, figure: &str) -> usize {
        let info = self.get_info.call::<_, Table>((function, "Su"));
        info.and_then(|info| info.get::<_, i64>(figure))
            .map_or(0, |figure| figure.max(0) as usize)
    }
}

/// The line of the innermost of the script's own functions that is running.
fn script_line(get_info: &Function) -> Option<usize> {
    let frames = (0..DEEPEST_FRAME)
        .map_while(|level| get_info.call::<_, Option<Table>>((level, "Sl")).ok()?);
    let mut own = frames.filter(|info| {
        info.get::<_, String>("short_src")
            .is_ok_and(|name| name == CHUNK)
    });
    own.next()?.get("currentline").ok()
}

/// Takes the place off the front of one of Lua's messages, and adds a word on the usual slips.
fn read_message(message: &str, line: Option<usize>) -> Stop {
    let mut parts = message.splitn(3, ':');
    let (line, cause) = match (parts.next(), parts.next().map(str::parse), parts.next()) {
        (Some(CHUNK), Some(Ok(own)), Some(cause)) => (Some(own), cause.trim_start()),
        (Some("felt"), Some(Ok(_)), Some(cause)) => (line, cause.trim_start()),
        _ => (line, message),
    };
    let advice = [
        ("near '!'", "For \"is not\", Lua has ~="),
        ("syntax error near '+'", "Lua has no +=; write x = x + 1"),
        ("syntax error near '-'", "Lua has no -=; write x = x - 1"),
        ("'then' expected near '='", "To compare, write =="),
        ("near '&'", "Lua writes && as and"),
        ("near '|'", "Lua writes || as or"),
        (
            "near '<\\",
            "Outside a text or a comment there are only plain letters, and quotes are straight",
        ),
        ("near '//'", "A comment begins with --"),
        (
            "'}' expected",
            "Is a comma missing at the end of the line before?",
        ),
        (
            "'end' expected",
            "Each function, if and for needs its own end, and \"else if\" is elseif",
        ),
        (
            "attempt to call a pile value",
            "To go through a pile, write: for _, card in ipairs(pile) do",
        ),
        (
            "attempt to call a table value",
            "To go through a list, write: for _, item in ipairs(list) do",
        ),
        (
            "nil value (field '?')",
            "Nothing is at that place in the list. Lists and seats count from 1, and felt.next(seat) goes round the table",
        ),
        (
            "function arguments expected",
            "A method needs brackets, as in pile:top()",
        ),
        (
            "attempt to add a 'string'",
            "To join text, write .. and not +",
        ),
        ("stack overflow", "Does a function call itself without end?"),
    ];
    let cause = match advice.iter().find(|(sign, _)| cause.contains(sign)) {
        Some((_, advice)) => format!("{cause}. {advice}"),
        None if cause == "attempt to index a nil value" => format!(
            "{cause}. A pile that is empty has no top, and find gives nil if it finds nothing"
        ),
        None => cause.into(),
    };
    Stop { line, cause }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interpreter_that_is_dropped_is_freed() {
        let watch = Interpreter::new().map(|interpreter| Rc::downgrade(&interpreter.watch));
        assert!(watch.is_ok_and(|watch| watch.upgrade().is_none()));
    }
}

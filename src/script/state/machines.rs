//! The interpreters of one thread: one for each script that it has lately run.

use super::{Contents, Scripted};
use crate::script::{Script, ScriptError, loaded::Loaded, lua::Machine};
use std::{
    cell::{Cell, RefCell},
    sync::{Arc, Weak},
};

const MOST_KEPT: usize = 4;

thread_local! {
    /// The latest is last.
    static BENCHES: RefCell<Vec<Bench>> = {
        Machine::prepare_thread();
        RefCell::default()
    };
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
}

/// Does `work`, in which an error stays with its own state: reading a match from before the script was changed, say.
pub(in crate::script) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let was_quiet = IS_QUIET.replace(true);
    let result = work();
    IS_QUIET.set(was_quiet);
    result
}

pub(super) fn is_quiet() -> bool {
    IS_QUIET.get()
}

/// An interpreter, and which state is in it.
pub(super) struct Bench {
    pub machine: Machine,
    loaded: Weak<Loaded>,
    held: Weak<Contents>,
    /// Whether that state has been shown only to functions that are known to leave it alone.
    is_trusted: bool,
}

impl Bench {
    fn new(loaded: &Arc<Loaded>) -> Result<Self, ScriptError> {
        let mut machine = Machine::open(&loaded.source, false)?.0;
        machine.prepare(&loaded.description, &loaded.deck)?;
        Ok(Self {
            machine,
            loaded: Arc::downgrade(loaded),
            held: Weak::new(),
            is_trusted: false,
        })
    }

    /// Does `work` with this thread's interpreter for `script`. One that has met an error is not used again.
    pub fn with<T>(
        script: &Script,
        work: impl FnOnce(&mut Self) -> Result<T, ScriptError>,
    ) -> Result<T, ScriptError> {
        BENCHES.with_borrow_mut(|benches| {
            let is_its_own = |bench: &Self| bench.loaded.as_ptr() == Arc::as_ptr(script.loaded());
            if !benches.last().is_some_and(is_its_own) {
                benches.retain(|bench| bench.loaded.strong_count() > 0);
                let bench = match benches.iter().position(is_its_own) {
                    Some(place) => benches.remove(place),
                    None => Self::new(script.loaded())?,
                };
                benches.drain(..benches.len().saturating_sub(MOST_KEPT - 1));
                benches.push(bench);
            }
            let last = benches.len() - 1;
            work(&mut benches[last]).inspect_err(|_| benches.truncate(last))
        })
    }

    /// Does `work` that counts, and leaves no state in the interpreter. Unless it has run too long, a failure is
    /// tried once more in a new one, so that nothing which happened earlier on this thread can be the cause.
    pub fn carefully<T>(
        script: &Script,
        may_print: bool,
        work: impl Fn(&mut Machine) -> Result<T, ScriptError>,
    ) -> Result<T, ScriptError> {
        let attempt = |may_print| {
            Self::with(script, |bench| {
                bench.put_away(script);
                bench.held = Weak::new();
                bench.machine.let_print(may_print);
                let worked = work(&mut bench.machine);
                bench.machine.let_print(false);
                worked
            })
        };
        match attempt(may_print && !is_quiet()) {
            Err(error) if !error.has_run_too_long() => attempt(false),
            result => result,
        }
    }

    /// Makes data of the state that is in it, if that is still wanted and has none.
    pub fn put_away(&mut self, script: &Script) {
        let Some(contents) = self
            .held
            .upgrade()
            .filter(|contents| contents.data.get().is_none())
        else {
            return;
        };
        match self
            .machine
            .save(&script.loaded().description.rules.moves, &[])
        {
            Ok(data) => _ = contents.data.set(data),
            Err(error) => _ = contents.failure.set(error),
        }
    }

    /// Puts `state` in it, for a function that `is_trusted` or not to leave it alone.
    pub fn hold(&mut self, state: &Scripted, is_trusted: bool) -> Result<(), ScriptError> {
        let is_held = self.held.as_ptr() == Arc::as_ptr(&state.contents);
        let data = state.contents.data.get();
        if is_held && (data.is_none() || self.is_trusted || !is_trusted) {
            self.is_trusted &= is_trusted;
            return Ok(());
        }
        self.put_away(&state.script);
        let lost = || {
            state
                .script
                .loaded()
                .source
                .error(1, "a state that a bot imagined is no longer there")
        };
        self.machine.load(data.ok_or_else(lost)?, state.seats)?;
        (self.held, self.is_trusted) = (Arc::downgrade(&state.contents), is_trusted);
        Ok(())
    }

    /// Says that the state in it has been changed, and is now `contents`.
    pub fn now_holds(&mut self, contents: &Arc<Contents>) {
        (self.held, self.is_trusted) = (Arc::downgrade(contents), true);
    }
}

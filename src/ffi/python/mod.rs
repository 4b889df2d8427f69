//! The Python module. Its manual is the stub, `felt320/__init__.pyi`.

mod art;
mod buffer;
mod error;
mod following;
mod game;
mod input;
mod look;
mod objects;
mod sound;
mod spread;
mod surface;
mod table;
mod thread;
mod values;
mod zone;

use pyo3::prelude::*;

// Buffers are written in place, which only the interpreter's lock keeps other threads from.
#[pymodule(gil_used = true)]
mod _felt320 {
    #[pymodule_export]
    use super::{
        art::Art,
        error::{LoadError, ScriptError},
        following::{GameEvent, Outcome},
        game::Game,
        input::Input,
        look::{Badge, Font, Look},
        objects::Event,
        sound::{Mixer, Sound},
        spread::{Spread, spread},
        surface::{Surface, text_width},
        table::Table,
        zone::Zone,
    };
}

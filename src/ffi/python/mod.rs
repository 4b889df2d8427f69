//! The Python module. Its manual is the stub, `felt320/__init__.pyi`.

mod art;
mod buffer;
mod error;
mod game;
mod input;
mod sound;
mod spread;
mod surface;
mod table;
mod zone;

use pyo3::prelude::*;

#[pymodule]
mod _felt320 {
    #[pymodule_export]
    use super::{
        art::Art,
        error::LoadError,
        game::{LastCard, Outcome},
        input::Input,
        sound::{Mixer, Sound},
        spread::{Spread, spread},
        surface::{Surface, text_width},
        table::{Event, Table},
        zone::Zone,
    };
}

//! The C library. `cbindgen` makes `felt320.h` from these files, comments included.
//!
//! Every function is `unsafe` for one reason: it trusts that a pointer which is not null is what
//! the header says it is. Each hands that trust to the helpers in `pointers`.

mod art;
mod cards;
mod colors;
mod error;
mod following;
mod font;
mod game;
mod input;
mod pointers;
mod setup;
mod sound;
mod spread;
mod surface;
mod table;
mod zone;

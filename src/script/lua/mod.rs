//! The interpreter. Nothing outside this folder knows which one it is.

mod card_tables;
mod interpreter;
mod loading;
mod machine;
mod natives;
mod offering;
mod saving;
mod world;

pub(super) use machine::{Argument, Machine, Standing};
pub(super) use world::Happening;

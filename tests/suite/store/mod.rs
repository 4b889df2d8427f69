//! Tests of `store`.

pub mod damage;
pub mod records;
pub mod saver;
pub mod saves;

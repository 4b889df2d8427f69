//! What a game keeps in a store: its settings, its matches and their results.

mod archive;
mod arrangements;
mod conflicts;
mod format;
mod release_2;
mod saved;
mod settings;
mod summary;
mod tally;

pub(super) use archive::{Archive, FINISHED_KEPT};
pub(super) use arrangements::Arrangements;
pub use format::{Format, Records};
pub(super) use release_2::read_old_settings;
pub(super) use saved::{SavedMatch, Slot};
pub(super) use summary::{Reader, Summary};
pub(super) use tally::Tally;

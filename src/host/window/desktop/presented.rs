//! What both back ends say of a frame.

/// What became of a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presented {
    Done,
    /// The GPU had no room for it, as can happen during a resize.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    TryAgain,
}

//! Whether another frame is needed.

/// What a game, a table or a UI wants next. `a | b` is the more pressing of the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Pace {
    /// Nothing moves: the host may sleep until there is input.
    #[default]
    Idle,
    /// Something moves or a timer runs: another frame, please.
    Busy,
    /// The game is over and the host should stop.
    Quit,
}

impl Pace {
    /// [`Busy`](Self::Busy) if `busy`, or else [`Idle`](Self::Idle).
    pub fn busy_if(busy: bool) -> Self {
        if busy { Self::Busy } else { Self::Idle }
    }
}

impl std::ops::BitOr for Pace {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.max(other)
    }
}

//! What the two engines have in common.

use super::{Budget, Limit, Snapshot};

/// Takes cells, advances them in a form of its own, and gives them back.
///
/// Each method that has a [`Budget`] returns soon after that is spent, and goes on from there when it is called again.
/// However small the budget, each call gets somewhere. After an error, only [`export`](Self::export) may be called,
/// and only if the cells were loaded.
pub(super) trait Stepper {
    /// Forgets its cells, and makes these the ones to [`load`](Self::load).
    fn start(&mut self, cells: &Snapshot, generation: u64);

    /// Tells whether the cells are all in.
    fn load(&mut self, budget: Budget) -> Result<bool, Limit>;

    /// The last generation that is complete.
    fn generation(&self) -> u64;

    /// Works towards `target`, which is not before [`generation`](Self::generation).
    fn advance(&mut self, target: u64, budget: Budget) -> Result<(), Limit>;

    /// The cells at [`generation`](Self::generation). Once begun, it is finished before the next advance.
    fn export(&mut self, budget: Budget) -> Option<Snapshot>;

    /// About how many bytes it takes.
    fn memory(&self) -> u64;
}

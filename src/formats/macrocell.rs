//! The tree of a macrocell file. Its header (`[M2]`, `#R`, `#G`, comments) is read and written by the caller.
//!
//! To be written:
//! ```text
//! /// `lines` are numbered from 1, trimmed, and neither blank nor comments. `alive` tells what a state of a
//! /// many-state leaf (`1 a b c d`, as in LifeHistory) means: `None` if the rule has no such state.
//! /// Errors are `ReadError::at(line, cause)`, or `ReadError::new(cause)` where there is no line.
//! pub(super) fn read<'a>(
//!     lines: impl Iterator<Item = (usize, &'a [u8])>,
//!     alive: impl Fn(u32) -> Option<bool>,
//!     max_memory: u64,
//! ) -> Result<Snapshot, ReadError>
//!
//! pub(super) fn write(cells: &Snapshot, out: &mut dyn Write) -> io::Result<()>
//! ```

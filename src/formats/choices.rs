//! What a caller may choose about a file that can be read in more than one way, and what such a file gives.

use super::{Opened, Picture};

/// Answers to what a grid, a list of pairs or a picture leaves open. A choice that does not apply to a file is ignored.
///
/// ```
/// use lifeboat::formats::{self, Choices, ReadOptions};
///
/// let (board, options) = (b"oXo\nooX\nXXX", ReadOptions::default());
/// let error = formats::read_with(board, &options, &Choices::default()).unwrap_err();
/// assert_eq!(error.readings()[0].label, "`X` taken as alive");
///
/// let mut choices = Choices::default();
/// choices.alive = Some("X".into());
/// assert_eq!(formats::read_with(board, &options, &choices)?.opened.pattern.cells.population(), 5);
/// # Ok::<(), formats::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// The symbol that marks a live cell in a grid, such as `#` or `true`. For a picture, `dark` or `light`.
    pub alive: Option<String>,
    /// Which number of a pair comes first.
    pub order: Option<PairOrder>,
    /// The brightness, from 0 to 255, from which a picture's cell counts as light.
    pub threshold: Option<u8>,
    /// The side of a picture's cells, in pixels.
    pub pixels_per_cell: Option<u32>,
    /// Which of the [`readings`](super::ReadError::readings) that the other choices leave to take, counted from 1.
    pub reading: Option<usize>,
}

/// The order of the two numbers that name a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairOrder {
    /// x, then y, as in Life 1.06.
    ColumnFirst,
    /// The row, then the column.
    RowFirst,
}

/// One way to read a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// A few words that tell it from the others.
    pub label: String,
    /// The choices with which [`read_with`](super::read_with) gives this reading.
    pub choices: Choices,
    /// The pattern that it gives.
    pub opened: Opened,
}

/// What [`read_with`](super::read_with) found in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The pattern.
    pub opened: Opened,
    /// Less likely readings, such as a list of pairs with rows and columns swapped.
    pub others: Vec<Reading>,
    /// The picture, if the cells came from one by a threshold.
    pub picture: Option<Picture>,
}

impl From<Opened> for Found {
    fn from(opened: Opened) -> Self {
        Self { opened, others: Vec::new(), picture: None }
    }
}

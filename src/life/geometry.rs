//! Places on the plane: cells, rectangles, and the eight ways to turn or flip them. x grows to the right, y downwards.

/// No coordinate is further from zero than this.
pub const COORDINATE_LIMIT: i64 = 1 << 62;

/// The last generation that a universe can reach.
pub const GENERATION_LIMIT: u64 = 1 << 63;

/// The place of one cell. Cells sort in reading order: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row; larger is lower.
    pub y: i64,
    /// The column; larger is further right.
    pub x: i64,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` below. It saturates, so the result may lie outside [`Rect::PLANE`].
    pub const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

/// A rectangle of cells, at least one cell wide and high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// Every cell that can be alive: both coordinates lie strictly between -2^62 and 2^62, so that turning or
    /// flipping a pattern about the origin never takes it out.
    pub const PLANE: Self = Self::spanning(
        Cell::new(1 - COORDINATE_LIMIT, 1 - COORDINATE_LIMIT),
        Cell::new(COORDINATE_LIMIT - 1, COORDINATE_LIMIT - 1),
    );

    /// The rectangle whose top left cell is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest rectangle that holds both cells.
    pub const fn spanning(a: Cell, b: Cell) -> Self {
        Self {
            x: if a.x < b.x { a.x } else { b.x },
            y: if a.y < b.y { a.y } else { b.y },
            width: a.x.abs_diff(b.x).saturating_add(1),
            height: a.y.abs_diff(b.y).saturating_add(1),
        }
    }

    /// The smallest rectangle that holds all the cells, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Self::spanning(cell, cell)).reduce(Self::union)
    }

    /// The last column inside.
    pub const fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width.saturating_sub(1))
    }

    /// The last row inside.
    pub const fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height.saturating_sub(1))
    }

    /// The first cell in reading order.
    pub const fn top_left(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// The last cell in reading order.
    pub const fn bottom_right(self) -> Cell {
        Cell::new(self.right(), self.bottom())
    }

    /// The middle cell; of two middle columns or rows, the later.
    pub const fn centre(self) -> Cell {
        self.top_left().offset((self.width / 2) as i64, (self.height / 2) as i64)
    }

    /// The number of cells inside.
    pub const fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    /// Whether the cell is inside.
    pub const fn contains(self, cell: Cell) -> bool {
        self.x <= cell.x && cell.x <= self.right() && self.y <= cell.y && cell.y <= self.bottom()
    }

    /// Whether all of `other` is inside.
    pub const fn covers(self, other: Self) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    /// The cells in both rectangles, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let first = Cell::new(self.x.max(other.x), self.y.max(other.y));
        let last = Cell::new(self.right().min(other.right()), self.bottom().min(other.bottom()));
        (first.x <= last.x && first.y <= last.y).then(|| Self::spanning(first, last))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::spanning(
            Cell::new(self.x.min(other.x), self.y.min(other.y)),
            Cell::new(self.right().max(other.right()), self.bottom().max(other.bottom())),
        )
    }

    /// The same rectangle with `margin` more cells on every side.
    pub const fn grown(self, margin: i64) -> Self {
        Self::spanning(self.top_left().offset(-margin, -margin), self.bottom_right().offset(margin, margin))
    }

    /// The same rectangle, `dx` to the right and `dy` below.
    pub const fn translated(self, dx: i64, dy: i64) -> Self {
        Self::spanning(self.top_left().offset(dx, dy), self.bottom_right().offset(dx, dy))
    }

    /// Every cell inside, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..=self.bottom()).flat_map(move |y| (self.x..=self.right()).map(move |x| Cell::new(x, y)))
    }
}

/// One of the eight ways to turn or flip the plane about the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// No change.
    Identity,
    /// A quarter turn clockwise, as seen on the screen.
    Clockwise,
    /// A half turn.
    HalfTurn,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// A flip in the diagonal that runs down to the right.
    Transpose,
    /// A flip in the diagonal that runs up to the right.
    AntiTranspose,
}

impl Orientation {
    /// All eight, the four turns first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Clockwise,
        Self::HalfTurn,
        Self::Anticlockwise,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where the cell goes.
    pub const fn apply(self, Cell { x, y }: Cell) -> Cell {
        match self {
            Self::Identity => Cell::new(x, y),
            Self::Clockwise => Cell::new(-y, x),
            Self::HalfTurn => Cell::new(-x, -y),
            Self::Anticlockwise => Cell::new(y, -x),
            Self::FlipX => Cell::new(-x, y),
            Self::FlipY => Cell::new(x, -y),
            Self::Transpose => Cell::new(y, x),
            Self::AntiTranspose => Cell::new(-y, -x),
        }
    }
}

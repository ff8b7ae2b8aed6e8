//! A puzzle's board, drawn as text with one character a cell:
//!
//! ```text
//!                        dead  alive
//! fixed                   .     O
//! the player's            _     o
//! ... and to be changed   +     -      (the stored solution)
//! marked                  x     X
//! ```

use crate::life::{Cell, Rect, Snapshot};

const LONGEST_SIDE: usize = 256;
const KNOWN: &str = ".O*_o+-xX";

pub(super) struct Map {
    squares: Vec<(Cell, char)>,
    /// It is centred on the origin, as a bounded world is.
    pub area: Rect,
}

impl Map {
    /// Reads the drawing, or gives the index of the line at fault and the cause. Spaces count for nothing, and so
    /// rows may be indented or spread out.
    pub fn read(drawing: &str) -> Result<Self, (usize, String)> {
        let squares_of = |line: &str| line.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
        let rows: Vec<_> = drawing.lines().map(squares_of).enumerate().filter(|(_, row)| !row.is_empty()).collect();
        for (count, (line, row)) in rows.iter().enumerate() {
            if let Some(stranger) = row.iter().find(|&&square| !KNOWN.contains(square)) {
                return Err((
                    *line,
                    format!("a board is drawn with . O _ o + - x X, and {stranger:?} is none of them"),
                ));
            }
            if count >= LONGEST_SIDE || row.len() > LONGEST_SIDE {
                return Err((*line, format!("a board can be at most {LONGEST_SIDE} cells wide and high")));
            }
        }
        let width = rows.iter().map(|(_, row)| row.len()).max().ok_or((0, "the board is empty".into()))? as i64;
        let height = rows.len() as i64;
        let area = Rect::new(-width / 2, -height / 2, width as u64, height as u64);
        let squares = (area.y..).zip(rows).flat_map(|(y, (_, row))| (area.x..).map(move |x| Cell::new(x, y)).zip(row));
        Ok(Self { squares: squares.collect(), area })
    }

    pub fn live(&self) -> Snapshot {
        self.drawn_as("O*o-X")
    }

    pub fn paintable(&self) -> Snapshot {
        self.drawn_as("_o+-")
    }

    pub fn solution(&self) -> Snapshot {
        self.drawn_as("+-")
    }

    pub fn marked(&self) -> Snapshot {
        self.drawn_as("xX")
    }

    fn drawn_as(&self, characters: &str) -> Snapshot {
        self.squares.iter().filter(|(_, square)| characters.contains(*square)).map(|&(cell, _)| cell).collect()
    }
}

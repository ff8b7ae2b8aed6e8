//! Apgcodes: the names that Catagolue gives objects, the same in every phase, place and orientation.
//!
//! A shape is cut into strips five rows high, and each column of a strip is one digit, its top cell the lowest bit:
//!
//! ```text
//! O O .      1 1 0
//! O . O      2 0 2      3 5 2
//! . O .      0 4 0
//! ```
//!
//! `z` ends a strip, and `w`, `x` and `y` shorten runs of zeros. Of all phases and orientations the shortest text wins,
//! then the first in the alphabet: the boat above is `xs5_253`.

use super::symmetry::RuleSymmetry;
use crate::analysis::cells::{relative_to, step};
use crate::job::JobContext;
use crate::life::{Cell, Rect, Rule};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: i64 = 5;
/// `y0` stands for four zeros, and `yz` for this many.
const LONGEST_GAP: usize = 39;

/// Anything wider, higher, fuller or slower is oversized, and named by its class alone, as in `ov_p30`.
const LARGEST_SIDE: u64 = 1_000;
pub(crate) const MOST_CELLS: usize = 5_000;
const MOST_CELLS_IN_ALL_PHASES: u64 = 1_000_000;

/// The apgcode of a still life.
pub(crate) fn of_still_life(cells: &[Cell], symmetries: &[RuleSymmetry]) -> String {
    label(best_text(cells, symmetries), cells.len() as u128, 1, false)
}

/// The apgcode of cells, in reading order, that come back after `period` generations.
pub(crate) async fn of_cycle(
    cells: &[Cell],
    period: u64,
    moves: bool,
    rule: &Rule,
    symmetries: &[RuleSymmetry],
    context: &JobContext,
) -> String {
    let mut texts = Vec::new();
    if period.saturating_mul(cells.len() as u64) <= MOST_CELLS_IN_ALL_PHASES {
        let mut phase = cells.to_vec();
        for _ in 0..period {
            texts.extend(best_text(&phase, symmetries));
            phase = step(&phase, rule);
            context.tick(phase.len() * symmetries.len()).await;
        }
    }
    label(best(texts), cells.len() as u128, period, moves)
}

/// Puts the class in front of a shape's text, or names the class alone if there is no text.
pub(crate) fn label(text: Option<String>, population: u128, period: u64, moves: bool) -> String {
    let class = match (moves, period) {
        (true, _) => format!("q{period}"),
        (false, 1) => format!("s{population}"),
        (false, _) => format!("p{period}"),
    };
    text.map_or_else(|| format!("ov_{class}"), |text| format!("x{class}_{text}"))
}

fn best(texts: impl IntoIterator<Item = String>) -> Option<String> {
    texts.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// A text that is the same for these cells in any place and orientation; none if they are oversized.
pub(crate) fn best_text(cells: &[Cell], symmetries: &[RuleSymmetry]) -> Option<String> {
    // A shape this large is oversized under every symmetry, and applying one could overflow its coordinates.
    let bounds = Rect::around(cells.iter().copied())?;
    if bounds.width.max(bounds.height) > 4 * LARGEST_SIDE || cells.len() > MOST_CELLS {
        return None;
    }
    best(symmetries.iter().filter_map(|&symmetry| text(cells, symmetry)))
}

fn text(cells: &[Cell], symmetry: RuleSymmetry) -> Option<String> {
    let cells = || relative_to(cells[0], cells).map(|cell| symmetry.apply(cell));
    let bounds = Rect::around(cells())?;
    if bounds.width.max(bounds.height) > LARGEST_SIDE {
        return None;
    }
    let width = bounds.width as usize;
    let mut columns = vec![0_u8; width * bounds.height.div_ceil(STRIP_HEIGHT as u64) as usize];
    for cell in cells() {
        let (x, y) = (cell.x - bounds.x, cell.y - bounds.y);
        columns[(y / STRIP_HEIGHT) as usize * width + x as usize] |= 1 << (y % STRIP_HEIGHT);
    }
    Some(columns.chunks(width).map(strip_text).collect::<Vec<_>>().join("z"))
}

fn strip_text(columns: &[u8]) -> String {
    let mut text = String::new();
    for piece in columns.split_inclusive(|&column| column != 0) {
        let [zeros @ .., column @ (1..)] = piece else { break };
        for gap in zeros.chunks(LONGEST_GAP) {
            match gap.len() {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                length => text.extend(['y', DIGITS[length - 4].into()]),
            }
        }
        text.push(DIGITS[usize::from(*column)].into());
    }
    text
}

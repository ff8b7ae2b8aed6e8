//! Small patterns as lists of cells in reading order, which suits following one object for a few generations.

use crate::job::JobContext;
use crate::life::{Cell, Rule, Snapshot};

/// The bit of a neighbourhood that holds the cell itself.
pub(crate) const CENTRE: u16 = 1 << 4;

/// The bit that the cell at (`dx`, `dy`) from the centre has in a neighbourhood.
pub(crate) const fn bit(dx: i64, dy: i64) -> u16 {
    1 << (4 - 3 * dy - dx)
}

/// The nine places of a neighbourhood, as steps from its centre, in reading order.
pub(crate) fn around() -> impl Iterator<Item = (i64, i64)> {
    (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)))
}

/// The live cells of a snapshot, in reading order. The caller has checked that they are few enough to list.
pub(crate) async fn list(snapshot: Snapshot, context: &JobContext) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (start, length) in snapshot.runs() {
        cells.extend((0..length as i64).map(|dx| start.offset(dx, 0)));
        context.tick(length as usize).await;
    }
    cells
}

/// The cells, moved so that `origin` becomes (0, 0).
pub(crate) fn relative_to(origin: Cell, cells: &[Cell]) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |cell| Cell::new(cell.x - origin.x, cell.y - origin.y))
}

/// Calls `visit`, in reading order, with each place that has a live cell in its neighbourhood, and that neighbourhood.
pub(crate) fn for_each_neighbourhood(cells: &[Cell], mut visit: impl FnMut(Cell, u16)) {
    /// Moving one column to the right keeps these bits of a neighbourhood, each one place higher.
    const KEPT: u16 = 0b011_011_011;
    let row = |y: i64| &cells[cells.partition_point(|cell| cell.y < y)..cells.partition_point(|cell| cell.y <= y)];
    let mut y = i64::MIN + 1;
    while let Some(next) = cells.get(cells.partition_point(|cell| cell.y < y - 1)) {
        y = y.max(next.y - 1);
        let mut rows = [row(y - 1), row(y), row(y + 1)];
        while let Some(mut column) = rows.iter().filter_map(|row| Some(row.first()?.x)).min() {
            let mut window = 0;
            loop {
                window = (window & KEPT) << 1;
                for (dy, row) in (-1..).zip(&mut rows) {
                    if row.first().is_some_and(|cell| cell.x == column) {
                        window |= bit(1, dy);
                        *row = &row[1..];
                    }
                }
                if window == 0 {
                    break;
                }
                visit(Cell::new(column - 1, y), window);
                column += 1;
            }
        }
        y += 1;
    }
}

/// The next generation, on the unbounded plane.
pub(crate) fn step(cells: &[Cell], rule: &Rule) -> Vec<Cell> {
    let mut next = Vec::with_capacity(cells.len() + cells.len() / 2);
    for_each_neighbourhood(cells, |cell, neighbourhood| {
        if rule.next(neighbourhood) {
            next.push(cell);
        }
    });
    next
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::{Rect, Topology, reference};

    #[test]
    fn lists_step_as_the_reference_does() {
        for (seed, rule) in (0..).zip(["B3/S23", "B1/S0", "B2/S34H", "B13/S012V", "B2-a/S12", "B3678/S34678"]) {
            let rule: Rule = rule.parse().unwrap();
            let soup = Snapshot::random(Rect::new(-9, -9, 20, 20), 0.1 + 0.05 * seed as f64, seed, u64::MAX).unwrap();
            let mut expected: BTreeSet<Cell> = soup.cells().collect();
            let mut cells: Vec<Cell> = expected.iter().copied().collect();
            for _ in 0..8 {
                expected = reference::step(&expected, &rule, &Topology::UNBOUNDED);
                cells = step(&cells, &rule);
                assert!(cells.iter().eq(&expected), "{rule}");
            }
        }
    }
}

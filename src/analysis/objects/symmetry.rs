//! The turns and flips that do not change what a rule does: up to 8 on squares, and up to 12 on hexagons.
//!
//! A hexagonal grid is stored sheared onto the square one, so a turn by 60 degrees is no turn of the squares. It is
//! still a linear map of the cells, as every symmetry is. So all small linear maps are tried against the rule's table.

use crate::analysis::cells::{CENTRE, around, bit};
use crate::life::{Cell, Rule};

/// No linear map with a larger coefficient than this takes two crossing directions of a neighbourhood to two others.
const LARGEST_COEFFICIENT: i64 = 2;

/// A one-to-one linear map of the cells, given by where it takes a step to the right and a step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSymmetry {
    right: Cell,
    down: Cell,
}

impl RuleSymmetry {
    /// Every symmetry of the rule.
    pub fn all_of(rule: &Rule) -> Vec<Self> {
        let range = || -LARGEST_COEFFICIENT..=LARGEST_COEFFICIENT;
        let steps = || range().flat_map(move |y| range().map(move |x| Cell::new(x, y)));
        let maps = steps().flat_map(|right| steps().map(move |down| Self { right, down }));
        let neighbours = neighbours_that_matter(rule);
        maps.filter(|map| cross(map.right, map.down).abs() == 1 && map.keeps(rule, &neighbours)).collect()
    }

    pub fn apply(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x * self.right.x + y * self.down.x, x * self.right.y + y * self.down.y)
    }

    /// Whether this is one of the square's eight turns and flips.
    pub fn is_of_square(self) -> bool {
        [self.right, self.down].iter().all(|step| step.x.abs() + step.y.abs() == 1)
    }

    /// Whether this map takes the neighbours to each other, and every neighbourhood to one with the same next state.
    fn keeps(self, rule: &Rule, neighbours: &[Cell]) -> bool {
        let mapped = |neighbourhood: u16| {
            let live = neighbours.iter().filter(|&&place| neighbourhood & bit_of(place) != 0);
            live.fold(neighbourhood & CENTRE, |bits, &place| bits | bit_of(self.apply(place)))
        };
        neighbours.iter().all(|&place| neighbours.contains(&self.apply(place)))
            && (0..512).all(|neighbourhood| rule.next(neighbourhood) == rule.next(mapped(neighbourhood)))
    }
}

/// The neighbours whose state can change a cell's next state. If those lie on one line, the rule has endless
/// symmetries, and its whole neighbourhood is given instead.
fn neighbours_that_matter(rule: &Rule) -> Vec<Cell> {
    let places = around().map(|(dx, dy)| Cell::new(dx, dy));
    let all: Vec<Cell> = places.filter(|&place| rule.neighbours() & bit_of(place) != 0).collect();
    let matters = |place: &Cell| (0..512).any(|bits| rule.next(bits) != rule.next(bits ^ bit_of(*place)));
    let used: Vec<Cell> = all.iter().copied().filter(matters).collect();
    if used.iter().all(|&place| cross(used[0], place) == 0) { all } else { used }
}

fn bit_of(place: Cell) -> u16 {
    bit(place.x, place.y)
}

/// The signed area of the parallelogram that two steps span.
fn cross(a: Cell, b: Cell) -> i64 {
    a.x * b.y - a.y * b.x
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::cells::step;
    use crate::life::{Rect, Snapshot};

    #[test]
    fn a_rule_has_the_symmetries_of_its_grid_and_each_commutes_with_a_step() {
        let soup = Snapshot::random(Rect::new(0, 0, 24, 24), 0.4, 1, u64::MAX).unwrap();
        let mut soup: Vec<Cell> = soup.cells().collect();
        soup.sort();
        for (rule, count) in
            [("B3/S23", 8), ("B2-a/S12", 8), ("B13/S012V", 8), ("B/S1H", 12), ("B2/S34H", 12), ("B/S012345678", 8)]
        {
            let rule: Rule = rule.parse().unwrap();
            let symmetries = RuleSymmetry::all_of(&rule);
            assert_eq!(symmetries.len(), count, "{rule}");
            for symmetry in symmetries {
                let mapped = |cells: &[Cell]| {
                    let mut cells: Vec<Cell> = cells.iter().map(|&cell| symmetry.apply(cell)).collect();
                    cells.sort();
                    cells
                };
                assert_eq!(step(&mapped(&soup), &rule), mapped(&step(&soup, &rule)), "{rule}, {symmetry:?}");
            }
        }
    }
}

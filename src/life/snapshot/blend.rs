//! Set operations on snapshots.

use rustc_hash::FxHashMap;

use super::Snapshot;
use super::node::{BLOCK_LEVEL, Tree, address, branch, leaf, quarters, rows};
use crate::life::Rect;

/// What happens to the cells that a pattern is pasted onto.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// They come to life.
    Or,
    /// They change state.
    Xor,
    /// They die.
    Erase,
}

impl Blend {
    /// Blends 64 cells at once.
    pub(crate) fn apply(self, old: u64, new: u64) -> u64 {
        match self {
            Self::Or => old | new,
            Self::Xor => old ^ new,
            Self::Erase => old & !new,
        }
    }
}

impl Snapshot {
    /// These cells with `other` blended in.
    pub fn blended(&self, other: &Self, blend: Blend) -> Self {
        self.combined(other, |old, new| blend.apply(old, new))
    }

    /// Only the cells inside `area`.
    pub fn cropped(&self, area: Rect) -> Self {
        match self.bounds() {
            Some(bounds) if !area.covers(bounds) => self.combined(&self.mask(area), |cells, inside| cells & inside),
            _ => self.clone(),
        }
    }

    /// Only the cells outside `area`.
    pub fn without(&self, area: Rect) -> Self {
        self.blended(&self.mask(area), Blend::Erase)
    }

    /// The part of `area` that could hold any of these cells, filled.
    fn mask(&self, area: Rect) -> Self {
        let root = Rect::new(self.corner(), self.corner(), 1 << self.level, 1 << self.level);
        root.intersection(area).map(Self::filled).unwrap_or_default()
    }

    fn combined(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let level = self.level.max(other.level);
        let mut combiner = Combiner { operation, known: FxHashMap::default() };
        Self::from_root(combiner.combine(&self.root_at(level), &other.root_at(level), level), level)
    }
}

/// Applies a bitwise operation, which must leave two dead cells dead, to each pair of nodes once.
struct Combiner<F> {
    operation: F,
    known: FxHashMap<(usize, usize), Tree>,
}

impl<F: Fn(u64, u64) -> u64> Combiner<F> {
    fn combine(&mut self, a: &Tree, b: &Tree, level: u32) -> Tree {
        if let Some(tree) = self.shortcut(a, b, level) {
            return tree;
        }
        let key = (address(a), address(b));
        if let Some(tree) = self.known.get(&key) {
            return tree.clone();
        }
        let tree = if level == BLOCK_LEVEL {
            let (a, b) = (rows(a), rows(b));
            leaf(Box::new(std::array::from_fn(|y| (self.operation)(a[y], b[y]))))
        } else {
            branch(level, std::array::from_fn(|i| self.combine(&quarters(a)[i], &quarters(b)[i], level - 1)))
        };
        self.known.insert(key, tree.clone());
        tree
    }

    /// The result, if an empty or a full square determines it.
    fn shortcut(&self, a: &Tree, b: &Tree, level: u32) -> Option<Tree> {
        let lives = |a, b| (self.operation)(a, b) == 1;
        match (a, b) {
            (_, None) => Some(a.clone().filter(|_| lives(1, 0))),
            (None, _) => Some(b.clone().filter(|_| lives(0, 1))),
            (_, Some(node)) if node.population == 1 << (2 * level) => match (lives(0, 1), lives(1, 1)) {
                (false, false) => Some(None),
                (false, true) => Some(a.clone()),
                (true, true) => Some(b.clone()),
                (true, false) => None,
            },
            _ => None,
        }
    }
}

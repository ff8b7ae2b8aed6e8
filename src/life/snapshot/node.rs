//! The quadtree under a snapshot. A node of level `n` is a square of side 2^n and holds no position, so one node
//! can occur in many places.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// The level of a leaf.
pub(crate) const BLOCK_LEVEL: u32 = 6;
/// The side of a leaf.
pub(crate) const BLOCK_SIDE: usize = 1 << BLOCK_LEVEL;
/// The bytes that a branch takes, with its reference counts and the allocator's overhead.
pub(crate) const BRANCH_BYTES: usize = size_of::<Node>() + 32;
/// The bytes that a leaf takes.
pub(crate) const LEAF_BYTES: usize = BRANCH_BYTES + size_of::<Block>() + 16;

/// The cells of a leaf: column `x` of row `y` is bit `x` of word `y`.
pub(crate) type Block = [u64; BLOCK_SIDE];

/// A square of cells; `None` if all are dead.
pub(crate) type Tree = Option<Arc<Node>>;

/// A square with at least one live cell.
pub(crate) struct Node {
    pub population: u128,
    /// The number of leaves below, counting a shared leaf once for each place where it occurs. The count saturates.
    pub blocks: u64,
    pub extent: Extent,
    pub content: Content,
}

pub(crate) enum Content {
    Leaf(Box<Block>),
    /// North-west, north-east, south-west, south-east.
    Branch([Tree; 4]),
}

/// The outermost columns and rows with a live cell, counted from a square's top left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub left: u64,
    pub top: u64,
    pub right: u64,
    pub bottom: u64,
}

impl Extent {
    /// Where the live cells of some rows are, if there are any.
    pub fn of(rows: &Block) -> Option<Self> {
        let top = rows.iter().position(|&row| row != 0)? as u64;
        let bottom = rows.iter().rposition(|&row| row != 0)? as u64;
        let columns = rows.iter().fold(0, |all, row| all | row);
        Some(Self { left: columns.trailing_zeros().into(), top, right: columns.ilog2().into(), bottom })
    }

    fn moved(self, (dx, dy): (u64, u64)) -> Self {
        Self { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// Where quarter `index` of a square of this level starts, from the square's top left.
pub(crate) fn quarter_offset(index: usize, level: u32) -> (u64, u64) {
    ((index as u64 & 1) << (level - 1), (index as u64 >> 1) << (level - 1))
}

/// The number of live cells in some rows.
pub(crate) fn count_cells(rows: &Block) -> u64 {
    rows.iter().map(|row| u64::from(row.count_ones())).sum()
}

pub(crate) fn leaf(rows: Box<Block>) -> Tree {
    let extent = Extent::of(&rows)?;
    Some(Arc::new(Node { population: count_cells(&rows).into(), blocks: 1, extent, content: Content::Leaf(rows) }))
}

/// The square of this level, at most 64, that is made of four quarters.
pub(crate) fn branch(level: u32, quarters: [Tree; 4]) -> Tree {
    let live = || quarters.iter().enumerate().filter_map(|(index, tree)| Some((index, tree.as_deref()?)));
    let extent = live().map(|(index, node)| node.extent.moved(quarter_offset(index, level))).reduce(Extent::union)?;
    let population = live().map(|(_, node)| node.population).fold(0, u128::saturating_add);
    let blocks = live().map(|(_, node)| node.blocks).fold(0, u64::saturating_add);
    Some(Arc::new(Node { population, blocks, extent, content: Content::Branch(quarters) }))
}

/// The quarters of a square above the leaves.
pub(crate) fn quarters(tree: &Tree) -> &[Tree; 4] {
    static EMPTY: [Tree; 4] = [None, None, None, None];
    match tree.as_deref().map(|node| &node.content) {
        Some(Content::Branch(quarters)) => quarters,
        _ => &EMPTY,
    }
}

/// The rows of a square at the level of the leaves.
pub(crate) fn rows(tree: &Tree) -> &Block {
    match tree.as_deref().map(|node| &node.content) {
        Some(Content::Leaf(rows)) => rows,
        _ => &[0; BLOCK_SIDE],
    }
}

/// A key for memo tables. It is unique to a node until that node is freed.
pub(crate) fn address(tree: &Tree) -> usize {
    tree.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
}

/// Makes nodes, and returns an existing node if it has the same cells.
#[derive(Default)]
pub(crate) struct NodeInterner {
    leaves: FxHashMap<u64, Tree>,
    branches: FxHashMap<[usize; 4], Tree>,
}

impl NodeInterner {
    pub fn leaf(&mut self, cells: &Block) -> Tree {
        let make = || leaf(Box::new(*cells));
        let known = self.leaves.entry(FxBuildHasher.hash_one(cells)).or_insert_with(make);
        if rows(known) == cells { known.clone() } else { make() }
    }

    pub fn branch(&mut self, level: u32, quarters: [Tree; 4]) -> Tree {
        self.branches.entry(quarters.each_ref().map(address)).or_insert_with(|| branch(level, quarters)).clone()
    }
}

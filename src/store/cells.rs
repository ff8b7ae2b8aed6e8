//! Snapshots as bytes, node by node, so that saving costs by a pattern's structure and never by its area. Snapshots
//! that are written together share their common nodes.
//!
//! ```text
//! leaf    6      a u64 whose bit y says that row y has cells, then a u64 for each such row
//! branch  7..63  its four quarters, as u32s: 0 for an empty one, else the number of an earlier node, from 1
//! root    0      one u32, as above; it ends a snapshot
//! ```
//!
//! The first byte of a node is its level. Numbers are little-endian.

use std::io::{self, Read, Write};

use rustc_hash::FxHashMap;

use super::Unreadable;
use crate::life::snapshot::node::{
    BLOCK_LEVEL, BLOCK_SIDE, BRANCH_BYTES, Content, LEAF_BYTES, Tree, address, branch, leaf,
};
use crate::life::snapshot::{LOWEST_ROOT, ones};
use crate::life::{COORDINATE_LIMIT, Rect, Snapshot};

const ROOT_MARK: u32 = 0;
const HIGHEST_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 1;

pub(super) fn write(snapshots: &[&Snapshot], out: &mut impl Write) -> io::Result<()> {
    let mut writer = Writer { out, numbers: FxHashMap::default() };
    for snapshot in snapshots {
        let root = writer.node(&snapshot.root_at(snapshot.level()), snapshot.level())?;
        writer.record(ROOT_MARK, &[root])?;
    }
    Ok(())
}

struct Writer<'a, W> {
    out: &'a mut W,
    /// The number of each node written, by its address.
    numbers: FxHashMap<usize, u32>,
}

impl<W: Write> Writer<'_, W> {
    /// Writes what is new in the tree, and returns its number.
    fn node(&mut self, tree: &Tree, level: u32) -> io::Result<u32> {
        let Some(node) = tree else { return Ok(0) };
        if let Some(&number) = self.numbers.get(&address(tree)) {
            return Ok(number);
        }
        match &node.content {
            Content::Leaf(rows) => {
                let filled = rows.iter().rev().fold(0, |filled, &row| filled << 1 | u64::from(row != 0));
                self.record(level, &[])?;
                self.out.write_all(&filled.to_le_bytes())?;
                ones(filled).try_for_each(|y| self.out.write_all(&rows[y].to_le_bytes()))?;
            }
            Content::Branch(quarters) => {
                let mut numbers = [0; 4];
                for (number, quarter) in numbers.iter_mut().zip(quarters) {
                    *number = self.node(quarter, level - 1)?;
                }
                self.record(level, &numbers)?;
            }
        }
        let number = u32::try_from(self.numbers.len() + 1).map_err(|_| io::ErrorKind::FileTooLarge)?;
        self.numbers.insert(address(tree), number);
        Ok(number)
    }

    fn record(&mut self, level: u32, numbers: &[u32]) -> io::Result<()> {
        self.out.write_all(&[level as u8])?;
        numbers.iter().try_for_each(|number| self.out.write_all(&number.to_le_bytes()))
    }
}

/// Reads snapshots one after another.
pub(super) struct Reader<R> {
    source: R,
    /// Each node read, with its level.
    nodes: Vec<(u32, Tree)>,
    memory_left: u64,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, max_memory: u64) -> Self {
        Self { source, nodes: Vec::new(), memory_left: max_memory }
    }

    pub fn snapshot(&mut self) -> Result<Snapshot, Unreadable> {
        loop {
            let level = u32::from(u8::from_le_bytes(self.bytes()?));
            let (tree, cost) = match level {
                ROOT_MARK => return self.root(),
                BLOCK_LEVEL => (self.leaf()?, LEAF_BYTES),
                LOWEST_ROOT..=HIGHEST_LEVEL => (self.branch(level)?, BRANCH_BYTES),
                _ => return Err(Unreadable::Damaged),
            };
            self.memory_left = self.memory_left.checked_sub(cost as u64).ok_or(Unreadable::TooLarge)?;
            self.nodes.push((level, tree));
        }
    }

    fn leaf(&mut self) -> Result<Tree, Unreadable> {
        let mut rows = Box::new([0; BLOCK_SIDE]);
        for y in ones(u64::from_le_bytes(self.bytes()?)) {
            rows[y] = u64::from_le_bytes(self.bytes()?);
        }
        Ok(leaf(rows))
    }

    fn branch(&mut self, level: u32) -> Result<Tree, Unreadable> {
        let mut quarter = || match self.earlier()? {
            Some((found, _)) if found != level - 1 => Err(Unreadable::Damaged),
            earlier => Ok(earlier.and_then(|(_, tree)| tree)),
        };
        Ok(branch(level, [quarter()?, quarter()?, quarter()?, quarter()?]))
    }

    fn root(&mut self) -> Result<Snapshot, Unreadable> {
        let (level, tree) = self.earlier()?.unwrap_or((LOWEST_ROOT, None));
        let snapshot = (level >= LOWEST_ROOT).then(|| Snapshot::from_root(tree, level));
        let on_plane = |snapshot: &Snapshot| snapshot.bounds().is_none_or(|bounds| Rect::PLANE.covers(bounds));
        snapshot.filter(on_plane).ok_or(Unreadable::Damaged)
    }

    /// The node whose number comes next, unless that is 0.
    fn earlier(&mut self) -> Result<Option<(u32, Tree)>, Unreadable> {
        let index = (u32::from_le_bytes(self.bytes()?) as usize).checked_sub(1);
        index.map(|index| self.nodes.get(index).cloned().ok_or(Unreadable::Damaged)).transpose()
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Unreadable> {
        let mut bytes = [0; N];
        self.source.read_exact(&mut bytes).map_err(|_| Unreadable::Damaged)?;
        Ok(bytes)
    }
}

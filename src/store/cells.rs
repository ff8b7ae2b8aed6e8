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

use super::Unreadable;
use crate::life::{BLOCK_LEVEL, BLOCK_SIDE, Block, Cell, Snapshot, SquareBuilder, SquareVisitor, ones, visit_squares};

const ROOT_MARK: u32 = 0;

pub(super) fn write(snapshots: &[&Snapshot], out: &mut impl Write) -> io::Result<()> {
    visit_squares(snapshots, &mut Writer { out, nodes: 0 })
}

struct Writer<'a, W> {
    out: &'a mut W,
    /// How many nodes have been written.
    nodes: usize,
}

impl<W: Write> SquareVisitor for Writer<'_, W> {
    fn block(&mut self, rows: &Block) -> io::Result<usize> {
        let filled = rows.iter().rev().fold(0, |filled, &row| filled << 1 | u64::from(row != 0));
        self.record(BLOCK_LEVEL, &[])?;
        self.out.write_all(&filled.to_le_bytes())?;
        ones(filled).try_for_each(|y| self.out.write_all(&rows[y].to_le_bytes()))?;
        self.nodes += 1;
        Ok(self.nodes)
    }

    fn square(&mut self, level: u32, quarters: [usize; 4]) -> io::Result<usize> {
        self.record(level, &quarters)?;
        self.nodes += 1;
        Ok(self.nodes)
    }

    fn root(&mut self, number: usize) -> io::Result<()> {
        self.record(ROOT_MARK, &[number])
    }
}

impl<W: Write> Writer<'_, W> {
    fn record(&mut self, level: u32, numbers: &[usize]) -> io::Result<()> {
        self.out.write_all(&[level as u8])?;
        numbers.iter().try_for_each(|&number| {
            let number = u32::try_from(number).map_err(|_| io::ErrorKind::FileTooLarge)?;
            self.out.write_all(&number.to_le_bytes())
        })
    }
}

/// Reads snapshots one after another.
pub(super) struct Reader<R> {
    source: R,
    squares: SquareBuilder,
    max_memory: u64,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, max_memory: u64) -> Self {
        Self { source, squares: SquareBuilder::default(), max_memory }
    }

    pub fn snapshot(&mut self) -> Result<Snapshot, Unreadable> {
        loop {
            match u32::from(u8::from_le_bytes(self.bytes()?)) {
                ROOT_MARK => return self.root(),
                BLOCK_LEVEL => self.leaf()?,
                level => self.branch(level)?,
            }
            if self.squares.memory() > self.max_memory {
                return Err(Unreadable::TooLarge);
            }
        }
    }

    fn leaf(&mut self) -> Result<(), Unreadable> {
        let mut rows = Box::new([0; BLOCK_SIDE]);
        for y in ones(u64::from_le_bytes(self.bytes()?)) {
            rows[y] = u64::from_le_bytes(self.bytes()?);
        }
        self.squares.block(rows);
        Ok(())
    }

    fn branch(&mut self, level: u32) -> Result<(), Unreadable> {
        let quarters = [self.number()?, self.number()?, self.number()?, self.number()?];
        self.squares.square(level, quarters).map(drop).ok_or(Unreadable::Damaged)
    }

    fn root(&mut self) -> Result<Snapshot, Unreadable> {
        let number = self.number()?;
        if number != 0 && self.squares.level(number).is_none_or(|level| level == BLOCK_LEVEL) {
            return Err(Unreadable::Damaged);
        }
        self.squares.snapshot(number, Cell::new(0, 0)).map_err(|_| Unreadable::Damaged)
    }

    fn number(&mut self) -> Result<usize, Unreadable> {
        Ok(u32::from_le_bytes(self.bytes()?) as usize)
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Unreadable> {
        let mut bytes = [0; N];
        self.source.read_exact(&mut bytes).map_err(|_| Unreadable::Damaged)?;
        Ok(bytes)
    }
}

//! Which tiles there are, and where.

use rustc_hash::FxHashMap;

use super::changes::ChangeLog;
use super::tile::{Position, Rows};
use crate::life::engines::raw::Slab;
use crate::life::{Limit, Rect, ones};

/// The tile that stands for every missing one. It is always empty.
pub(super) const MISSING: usize = 0;
/// The bytes that a tile takes, with its links and its entry in the map.
pub(super) const TILE_BYTES: u64 = 2 * size_of::<Rows>() as u64 + 120;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Unused,
    Inner,
    /// Its window reaches past the edge of the world.
    Edge,
}

/// Tiles by number. Each knows its neighbours' numbers, so stepping needs no look-ups.
pub(super) struct TileMap {
    /// The cells of the last complete generation.
    pub front: Slab<Rows>,
    /// The cells of the step before, which the next step overwrites.
    pub back: Slab<Rows>,
    pub links: Vec<[u32; 8]>,
    pub positions: Vec<Position>,
    pub kinds: Vec<Kind>,
    pub log: ChangeLog,
    pub world: Rect,
    numbers: FxHashMap<Position, u32>,
    unused: Vec<u32>,
    pub most_tiles: u64,
}

impl TileMap {
    pub fn new(world: Rect, max_memory: u64) -> Self {
        let (links, positions, kinds, log, numbers, unused) = Default::default();
        let most_tiles = (max_memory / TILE_BYTES).min(u32::MAX.into());
        let (front, back) = (Slab::new(), Slab::new());
        let mut map = Self { front, back, links, positions, kinds, log, world, numbers, unused, most_tiles };
        map.append();
        map
    }

    /// One more than the highest number.
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn find(&self, position: Position) -> Option<usize> {
        self.numbers.get(&position).map(|&tile| tile as usize)
    }

    /// The tile at `position`. An empty one is added if there is none.
    pub fn find_or_add(&mut self, position: Position) -> Result<usize, Limit> {
        if let Some(tile) = self.find(position) {
            return Ok(tile);
        }
        let tile = match self.unused.pop() {
            Some(tile) => tile as usize,
            None if self.len() as u64 >= self.most_tiles => return Err(Limit::Memory),
            None => self.append(),
        };
        self.numbers.insert(position, tile as u32);
        self.positions[tile] = position;
        self.kinds[tile] = if self.world.covers(position.window()) { Kind::Inner } else { Kind::Edge };
        self.links[tile] =
            std::array::from_fn(|direction| self.find(position.towards(direction)).unwrap_or(MISSING) as u32);
        self.relink_neighbours(tile, tile);
        Ok(tile)
    }

    /// Forgets a tile that is empty, front and back.
    pub fn remove(&mut self, tile: usize) {
        self.relink_neighbours(tile, MISSING);
        self.numbers.remove(&self.positions[tile]);
        self.kinds[tile] = Kind::Unused;
        self.unused.push(tile as u32);
    }

    fn relink_neighbours(&mut self, tile: usize, number: usize) {
        for (direction, neighbour) in self.links[tile].into_iter().enumerate() {
            if neighbour as usize != MISSING {
                self.links[neighbour as usize][7 - direction] = number as u32;
            }
        }
    }

    fn append(&mut self) -> usize {
        self.front.push(Rows::EMPTY);
        self.back.push(Rows::EMPTY);
        self.links.push([MISSING as u32; 8]);
        self.positions.push(Position::default());
        self.kinds.push(Kind::Unused);
        self.log.add_tile();
        self.len() - 1
    }
}

/// A set of tiles, one bit each.
#[derive(Default)]
pub(super) struct TileSet(pub Vec<u64>);

impl TileSet {
    /// Makes room for the tiles below this number.
    pub fn fit(&mut self, tiles: usize) {
        self.0.resize(self.0.len().max(tiles.div_ceil(64)), 0);
    }

    pub fn insert(&mut self, tile: usize) {
        self.fit(tile + 1);
        self.0[tile / 64] |= 1 << (tile % 64);
    }

    pub fn contains(&self, tile: usize) -> bool {
        self.0.get(tile / 64).is_some_and(|word| word >> (tile % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| ones(bits).map(move |bit| word * 64 + bit))
    }

    pub fn len(&self) -> usize {
        self.0.iter().filter(|word| **word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// Moves the tiles of `other` here.
    pub fn take_from(&mut self, other: &mut Self) {
        self.fit(other.0.len() * 64);
        self.0.iter_mut().zip(&mut other.0).for_each(|(word, more)| *word |= std::mem::take(more));
    }
}

//! A numbered collection that holds each distinct item once.

use bytemuck::Pod;

use crate::life::raw::{Slab, prefetch};

const FEWEST_SLOTS: usize = 1 << 10;

pub(super) trait Item: Pod {
    fn hash(&self) -> u64;
    /// Whether the two stand for the same cells.
    fn same(&self, other: &Self) -> bool;
}

/// Item 0 is all zeros, and is never looked up.
pub(super) struct Table<T> {
    pub items: Slab<T>,
    /// Open addressing, at most half full. The low bits of a slot are an item's number; the rest are bits of its hash,
    /// so that a search reads hardly any item but the right one.
    slots: Slab<u32>,
}

impl<T: Item> Table<T> {
    pub fn new() -> Self {
        let mut table = Self { items: Slab::new(), slots: Slab::new() };
        table.items.push(T::zeroed());
        table.reindex();
        table
    }

    /// The most bytes that it can take with the items that it has.
    pub fn memory(&self) -> u64 {
        (self.items.len() * (size_of::<T>() + 4 * size_of::<u32>())) as u64
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn first_slot(&self, hash: u64) -> usize {
        ((hash >> 32) as u32 & self.mask()) as usize
    }

    /// Starts fetching the slot that a search for this hash begins at.
    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(&self.slots[self.first_slot(hash)]);
    }

    /// The number of the item, which is added if it is new.
    #[inline(always)]
    pub fn intern(&mut self, item: &T, hash: u64) -> u32 {
        let (mask, mut place) = (self.mask(), self.first_slot(hash));
        let tag = hash as u32 & !mask;
        while self.slots[place] != 0 {
            let number = self.slots[place] ^ tag;
            if number <= mask && self.items[number as usize].same(item) {
                return number;
            }
            place = (place + 1) & mask as usize;
        }
        let number = self.items.len() as u32;
        self.slots[place] = tag | number;
        self.items.push(*item);
        if self.items.len() * 2 > self.slots.len() {
            self.reindex();
        }
        number
    }

    /// Makes the slots anew, for the items that there are now.
    #[cold]
    pub fn reindex(&mut self) {
        /// How many items' slots are on their way from memory at once.
        const AHEAD: usize = 32;
        self.slots = Slab::new();
        self.slots.extend_to((self.items.len() * 2 + 1).next_power_of_two().max(FEWEST_SLOTS), 0);
        let (mask, mut hashes) = (self.mask(), [0; AHEAD]);
        for first in (1..self.items.len()).step_by(AHEAD) {
            for (hash, item) in hashes.iter_mut().zip(&self.items[first..]) {
                *hash = item.hash();
                self.prefetch_slot(*hash);
            }
            for (number, hash) in (first..self.items.len()).zip(hashes) {
                let mut place = self.first_slot(hash);
                while self.slots[place] != 0 {
                    place = (place + 1) & mask as usize;
                }
                self.slots[place] = hash as u32 & !mask | number as u32;
            }
        }
    }
}

/// Mixes two words, so that each bit of the result depends on most bits of both.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ 0x9E37_79B9_7F4A_7C15);
    product as u64 ^ (product >> 64) as u64
}

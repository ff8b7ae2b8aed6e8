//! Moves cells between the store and a snapshot's tree, each distinct square once and within a budget.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::recursion::Interruption;
use super::store::{EMPTY, Id, LOWEST_NODE, Store};
use crate::life::Budget;
use crate::life::snapshot::node::{self, Content, Tree};

/// How many squares are converted between looks at the clock.
const BATCH: usize = 256;

/// The ids of the snapshot's nodes that have been imported, by address.
#[derive(Default)]
pub(super) struct Import(FxHashMap<usize, Id>);

impl Import {
    pub fn add(&mut self, tree: &Tree, store: &mut Store, max_memory: u64, budget: Budget) -> Result<Id, Interruption> {
        let Some(square) = tree else { return Ok(EMPTY) };
        if let Some(&id) = self.0.get(&node::address(tree)) {
            return Ok(id);
        }
        let mut quarters = [EMPTY; 4];
        match &square.content {
            Content::Leaf(block) => quarters = Leaf::quarters_of(block).map(|leaf| store.add_leaf(&leaf)),
            Content::Branch(parts) => {
                for (id, part) in quarters.iter_mut().zip(parts) {
                    *id = self.add(part, store, max_memory, budget)?;
                }
            }
        }
        let id = store.join(quarters);
        self.0.insert(node::address(tree), id);
        match self.0.len().is_multiple_of(BATCH) {
            true if store.memory() > max_memory => Err(Interruption::Memory),
            true if budget.is_spent() => Err(Interruption::Time),
            _ => Ok(id),
        }
    }
}

/// The trees of the store's nodes that have been exported.
#[derive(Default)]
pub(super) struct Export(FxHashMap<Id, Tree>);

impl Export {
    /// `None` if the budget was spent first.
    pub fn tree(&mut self, id: Id, level: u32, store: &Store, budget: Budget) -> Option<Tree> {
        if id == EMPTY {
            return Some(None);
        }
        if let Some(tree) = self.0.get(&id) {
            return Some(tree.clone());
        }
        let quarters = store.quarters(id);
        let tree = if level == LOWEST_NODE {
            node::leaf(Box::new(Leaf::block_of(quarters.map(|leaf| store.leaf(leaf)))))
        } else {
            let mut part = |index: usize| self.tree(quarters[index], level - 1, store, budget);
            node::branch(level, [part(0)?, part(1)?, part(2)?, part(3)?])
        };
        self.0.insert(id, tree.clone());
        (!self.0.len().is_multiple_of(BATCH) || !budget.is_spent()).then_some(tree)
    }
}

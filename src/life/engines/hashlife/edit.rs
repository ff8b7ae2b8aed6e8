//! Changes cells in place, making new nodes only on the paths to the changed blocks.

use super::leaf::Leaf;
use super::store::{Id, Store};
use crate::life::Blend;
use crate::life::snapshot::node::{Content, Tree};

impl Store {
    /// The square with the cells of a tree of the same level blended in.
    pub fn blend(&mut self, square: Id, cells: &Tree, blend: Blend) -> Id {
        let Some(node) = cells else { return square };
        let old = self.quarters(square);
        let new = match &node.content {
            Content::Leaf(rows) => {
                let block = Leaf::block_of(old.map(|leaf| self.leaf(leaf)));
                let blended = std::array::from_fn(|y| blend.apply(block[y], rows[y]));
                Leaf::quarters_of(&blended).map(|leaf| self.add_leaf(&leaf))
            }
            Content::Branch(parts) => std::array::from_fn(|i| self.blend(old[i], &parts[i], blend)),
        };
        self.join(new)
    }
}

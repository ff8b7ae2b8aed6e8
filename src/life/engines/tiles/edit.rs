//! Changes cells in place, and wakes only the tiles that the change affects.

use super::blocks::pieces;
use super::tile::{Affected, Rows};
use super::{Progress, Tiles, edges};
use crate::life::{Blend, Limit, Rect, Snapshot};

impl Tiles {
    /// Blends the cells into the front. An error leaves all cells as they were.
    pub(super) fn blend(&mut self, cells: &Snapshot, blend: Blend) -> Result<(), Limit> {
        let mut edits = Vec::new();
        for (position, rows) in cells.blocks_in(Rect::PLANE).flat_map(|(corner, block)| pieces(corner, block)) {
            let tile =
                if blend == Blend::Erase { self.map.find(position) } else { Some(self.map.find_or_add(position)?) };
            edits.extend(tile.map(|tile| (tile, rows)));
        }
        for (tile, rows) in &mut edits {
            // `rows` becomes the cells that have changed.
            for (old, row) in self.map.front[*tile].0.iter_mut().zip(&mut rows.0) {
                *row = *old ^ blend.apply(*old, *row);
                *old ^= *row;
            }
        }
        self.longest_stride = edges::depth(&self.topology);
        // A step that is under way has overwritten part of the back, so all tiles must start afresh. They also do so
        // if there is no memory for a neighbour, and the next step then reports that.
        if !matches!(self.progress, Progress::Visiting(0)) || self.wake_edited(&edits).is_err() {
            self.set_stride(self.stride);
        }
        Ok(())
    }

    /// Adds the tiles that these changes affect to the step that is about to begin.
    fn wake_edited(&mut self, changes: &[(usize, Rows)]) -> Result<(), Limit> {
        for (tile, changed) in changes {
            self.wake(*tile, Affected::by(changed))?;
            self.update_ghosts(*tile)?;
            self.edited.insert(*tile);
        }
        self.awake.take_from(&mut self.woken);
        self.awake_count = self.awake.len();
        Ok(())
    }
}

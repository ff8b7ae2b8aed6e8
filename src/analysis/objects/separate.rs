//! Separates a board into objects.
//!
//! The cells are first gathered into clusters, each of which is run alone. A cluster that does not repeat may be a
//! piece of something larger, as half a pentadecathlon is, so it is tried again with ever more distant neighbours.
//! Clusters that repeat but come within range of each other are run together, to see whether they really keep apart.

use super::groups::Groups;
use super::object::{Object, RANGE};
use super::pairs;
use super::recognise::{Effort, Recogniser};
use crate::job::JobContext;
use crate::life::{Cell, Rect};

/// A spaceship that meets another object within this many generations may be part of an oscillator, such as a glider
/// loop. The two are then run together.
const LONGEST_LOOP: f64 = 2_000.0;

struct Cluster {
    /// In reading order, and not empty.
    cells: Vec<Cell>,
    /// None if the cells do not repeat.
    objects: Option<Vec<Object>>,
}

/// The clusters of a board, which are merged until they are objects.
pub(crate) struct Separation<'a> {
    clusters: Vec<Cluster>,
    generation: u64,
    recogniser: &'a Recogniser,
    effort: Effort,
    context: &'a JobContext,
}

impl<'a> Separation<'a> {
    /// Looks for objects in the cells, which are in reading order.
    pub async fn new(
        cells: &[Cell],
        generation: u64,
        recogniser: &'a Recogniser,
        effort: Effort,
        context: &'a JobContext,
    ) -> Self {
        let mut clusters = Vec::new();
        for cells in clusters_of(cells, context).await {
            clusters.push(Cluster { objects: recogniser.objects(&cells, generation, effort, context).await, cells });
        }
        let mut separation = Self { clusters, generation, recogniser, effort, context };
        separation.gather_pieces().await;
        separation
    }

    /// The objects that are there now, whatever is about to happen to them.
    pub async fn present_objects(mut self) -> Vec<Object> {
        let pairs = self.pairs_in_range().await;
        self.merge(pairs).await;
        self.into_objects()
    }

    /// The objects, if every cell belongs to one and they can never affect each other again.
    pub async fn final_objects(mut self) -> Option<Vec<Object>> {
        while self.all_repeat() {
            let mut pairs = self.pairs_in_range().await;
            pairs.extend(self.pairs_on_collision_course().await?);
            if pairs.is_empty() {
                return Some(self.into_objects());
            }
            let clusters = self.clusters.len();
            for failed in self.merge(pairs).await {
                self.clusters[failed].objects = None;
            }
            if self.effort != Effort::QUICK {
                self.gather_pieces().await;
            }
            if self.clusters.len() == clusters {
                break;
            }
        }
        None
    }

    fn all_repeat(&self) -> bool {
        self.clusters.iter().all(|cluster| cluster.objects.is_some())
    }

    fn into_objects(self) -> Vec<Object> {
        self.clusters.into_iter().filter_map(|cluster| cluster.objects).flatten().collect()
    }

    /// Every object, with the number of its cluster.
    fn objects(&self) -> Vec<(usize, &Object)> {
        let clusters = self.clusters.iter().enumerate();
        clusters
            .flat_map(|(number, cluster)| cluster.objects.iter().flatten().map(move |object| (number, object)))
            .collect()
    }

    /// Tries the clusters that do not repeat with each other, then with any neighbour, at distances that double.
    async fn gather_pieces(&mut self) {
        let mut distance = 2 * RANGE;
        while distance <= self.effort.distance {
            for needed in [2, 1] {
                if self.all_repeat() {
                    return;
                }
                let bounds = self.clusters.iter().filter_map(|cluster| Rect::around(cluster.cells.iter().copied()));
                let is_piece = |cluster: usize| u8::from(self.clusters[cluster].objects.is_none());
                let wanted = |a, b| is_piece(a) + is_piece(b) >= needed;
                let pairs = pairs::near(bounds.collect(), distance, wanted, self.context).await;
                self.merge(pairs).await;
            }
            distance *= 2;
        }
    }

    /// The pairs of clusters with objects that move at one velocity within range of each other.
    async fn pairs_in_range(&self) -> Vec<(usize, usize)> {
        let objects = self.objects();
        let reaches = objects.iter().map(|(_, object)| object.reach_at(self.generation)).collect();
        let wanted =
            |a: usize, b: usize| objects[a].0 != objects[b].0 && objects[a].1.velocity() == objects[b].1.velocity();
        let pairs = pairs::near(reaches, RANGE, wanted, self.context).await;
        pairs.into_iter().map(|(a, b)| (objects[a].0, objects[b].0)).collect()
    }

    /// The pairs of clusters of which one has a spaceship heading for the other. None if a collision is coming that
    /// this effort does not follow.
    async fn pairs_on_collision_course(&self) -> Option<Vec<(usize, usize)>> {
        let (clusters, objects): (Vec<usize>, Vec<&Object>) = self.objects().into_iter().unzip();
        let refuse = |wait| self.effort == Effort::QUICK || wait > LONGEST_LOOP;
        let pairs = pairs::converging(&objects, |a, b| clusters[a] != clusters[b], refuse, self.context).await?;
        Some(pairs.into_iter().map(|(a, b)| (clusters[a], clusters[b])).collect())
    }

    /// Makes one cluster of each group of paired clusters that repeats as a whole. Gives the new numbers of the
    /// clusters in the groups that do not repeat.
    async fn merge(&mut self, pairs: Vec<(usize, usize)>) -> Vec<usize> {
        let mut groups = Groups::new(self.clusters.len());
        for (a, b) in pairs {
            groups.join(a, b);
        }
        let mut failed = Vec::new();
        for group in groups.partition(std::mem::take(&mut self.clusters)) {
            if group.len() > 1 {
                if let Some(whole) = self.merged(&group).await {
                    self.clusters.push(whole);
                    continue;
                }
                failed.extend(self.clusters.len()..self.clusters.len() + group.len());
            }
            self.clusters.extend(group);
        }
        failed
    }

    async fn merged(&self, group: &[Cluster]) -> Option<Cluster> {
        let mut cells: Vec<Cell> = group.iter().flat_map(|cluster| &cluster.cells).copied().collect();
        cells.sort_unstable();
        let objects = self.recogniser.objects(&cells, self.generation, self.effort, self.context).await?;
        Some(Cluster { cells, objects: Some(objects) })
    }
}

/// Gathers cells that are within range of each other, directly or through others.
async fn clusters_of(cells: &[Cell], context: &JobContext) -> Vec<Vec<Cell>> {
    let mut groups = Groups::new(cells.len());
    // For this row and the two above it, the first cell that is not too far to the left.
    let mut cursors = [0; RANGE as usize + 1];
    for (index, cell) in cells.iter().enumerate() {
        for (up, cursor) in (0..).zip(&mut cursors) {
            while cells[*cursor] < cell.offset(-RANGE, -up) {
                *cursor += 1;
            }
            for other in (*cursor..index).take_while(|&other| cells[other] <= cell.offset(RANGE, -up)) {
                groups.join(index, other);
            }
        }
        context.tick(1).await;
    }
    groups.partition(cells.iter().copied())
}

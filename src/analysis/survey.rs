//! The objects on a board as it is now, settled or not, also where they straddle the joined edges of a world.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::list;
use super::echoes::{behind, echoes};
use super::ending::Moment;
use super::object::Object;
use super::recognise::{Effort, Recogniser};
use super::separate::Separation;
use crate::job::{Job, JobContext};
use crate::life::{Snapshot, Topology};

/// What could be made out on a board.
#[derive(Clone, Debug, Default)]
pub struct FoundObjects {
    pub objects: Vec<Object>,
    /// How many live cells belong to none of them.
    pub other_cells: u128,
}

/// The objects gathered by apgcode, the most common first.
pub fn by_kind(objects: &[Object]) -> Vec<Vec<&Object>> {
    let mut kinds = FxHashMap::<&str, Vec<&Object>>::default();
    for object in objects {
        kinds.entry(object.apgcode()).or_default().push(object);
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(|kind| (std::cmp::Reverse(kind.len()), kind[0].apgcode()));
    kinds
}

/// Finds the objects among the cells, which are those of `generation` and few enough to list.
pub fn find_objects(
    board: Snapshot,
    generation: u64,
    topology: Topology,
    recogniser: &Recogniser,
) -> Job<FoundObjects> {
    let (moment, recogniser) = (Moment { generation, board }, recogniser.clone());
    Job::new(move |context| async move { take(&moment, topology, &recogniser, Effort::QUICK, &context).await })
}

pub(super) async fn take(
    &Moment { ref board, generation }: &Moment,
    topology: Topology,
    recogniser: &Recogniser,
    effort: Effort,
    context: &JobContext,
) -> FoundObjects {
    let mut cells = list(board.clone(), context).await;
    if topology.has_joined_edges() {
        cells.extend(echoes(&cells, topology));
        cells.sort();
    }
    let separation = Separation::new(&cells, generation, recogniser, effort, context).await;
    let mut survey = FoundObjects { objects: Vec::new(), other_cells: board.population() };
    let (area, mut counted) = (topology.area(), FxHashSet::default());
    for object in separation.present_objects().await {
        // An object across an edge shows on both sides, and one beyond an edge is only an echo.
        let inside = object.cells_at(generation).filter(|&cell| area.contains(cell)).count();
        let straddles = inside < object.cells_at(generation).len();
        let first = || object.cells_at(generation).filter_map(|cell| behind(cell, topology)).min();
        survey.other_cells -= inside as u128;
        if inside > 0 && (!straddles || counted.insert(first())) {
            survey.objects.push(object);
        }
        context.tick(inside).await;
    }
    survey
}

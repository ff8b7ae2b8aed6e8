//! The objects on a board as it is now, settled or not, also where they straddle the joined edges of a world.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::list;
use super::ending::Moment;
use super::object::Object;
use super::recognise::{Effort, Recogniser};
use super::separate::Separation;
use super::task::{Pace, Task};
use crate::life::{Cell, Snapshot, Topology};

/// How far beyond a joined edge the cells of the other side are laid out.
const MARGIN: u64 = 32;

/// What could be made out on a board.
#[derive(Clone, Debug, Default)]
pub struct Survey {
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
pub fn survey(board: Snapshot, generation: u64, topology: Topology, recogniser: &Recogniser) -> Task<Survey> {
    let (moment, recogniser) = (Moment { generation, board }, recogniser.clone());
    Task::new(move |pace| async move { take(&moment, topology, &recogniser, Effort::QUICK, &pace).await })
}

pub(super) async fn take(
    &Moment { ref board, generation }: &Moment,
    topology: Topology,
    recogniser: &Recogniser,
    effort: Effort,
    pace: &Pace,
) -> Survey {
    let mut cells = list(board.clone(), pace).await;
    if topology.has_joined_edges() {
        cells.extend(echoes(&cells, topology));
        cells.sort();
    }
    let separation = Separation::new(&cells, generation, recogniser, effort, pace).await;
    let mut survey = Survey { objects: Vec::new(), other_cells: board.population() };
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
        pace.tick(inside).await;
    }
    survey
}

/// The places in the margin round the world that show a live cell of the other side.
fn echoes(cells: &[Cell], topology: Topology) -> Vec<Cell> {
    let mut echoes = Vec::new();
    for &cell in cells {
        let across = || echo(cell, Axis::X, topology);
        echoes.extend(across().chain([cell]).flat_map(|cell| echo(cell, Axis::Y, topology)).chain(across()));
    }
    echoes.sort_unstable();
    echoes.dedup();
    echoes.retain(|&echo| behind(echo, topology).is_some_and(|cell| cells.binary_search(&cell).is_ok()));
    echoes
}

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    /// The cell with this axis's coordinate as its `x`. Doing it twice gives the cell back.
    fn first(self, cell: Cell) -> Cell {
        match self {
            Self::X => cell,
            Self::Y => Cell::new(cell.y, cell.x),
        }
    }

    /// The world's first and last cell, with this axis as `x`.
    fn corners(self, topology: Topology) -> (Cell, Cell) {
        (self.first(topology.area().top_left()), self.first(topology.area().bottom_right()))
    }

    /// Carries a cell one world along this axis, forwards or back, twisting or shifting it as the joined edges do.
    fn carry(self, cell: Cell, forwards: bool, topology: Topology) -> Option<Cell> {
        let ((first, last), cell) = (self.corners(topology), self.first(cell));
        let (exit, entry) = if forwards { (first.x - 1, last.x) } else { (last.x + 1, first.x) };
        let row = cell.y.clamp(first.y, last.y);
        let arrival = self.first(topology.source(self.first(Cell::new(exit, row)))?);
        // The edges of a sphere are joined to their neighbours, not to those opposite, and are left as they are.
        (arrival.x == entry).then(|| self.first(Cell::new(cell.x - exit + entry, arrival.y + (cell.y - row))))
    }
}

/// Where a cell near an edge shows beyond the opposite edge.
fn echo(cell: Cell, axis: Axis, topology: Topology) -> impl Iterator<Item = Cell> {
    let ((first, last), along) = (axis.corners(topology), axis.first(cell).x);
    let ways = [(true, first.x), (false, last.x)].into_iter().filter(move |(_, edge)| along.abs_diff(*edge) < MARGIN);
    ways.filter_map(move |(forwards, _)| axis.carry(cell, forwards, topology))
}

/// The cell inside the world that a place in or near it shows.
fn behind(place: Cell, topology: Topology) -> Option<Cell> {
    [Axis::Y, Axis::X].into_iter().try_fold(place, |cell, axis| {
        let ((first, last), along) = (axis.corners(topology), axis.first(cell).x);
        if (first.x..=last.x).contains(&along) { Some(cell) } else { axis.carry(cell, along < first.x, topology) }
    })
}

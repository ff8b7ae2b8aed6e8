//! A board that runs: cells, a rule, a world and a generation.

use std::fmt;

use super::cycle::CycleFinder;
use super::engines::Driver;
use super::{
    Bitmap, Blend, Budget, Cell, Engine, GENERATION_LIMIT, Limit, Options, Rect, Rule, Snapshot, Topology, View,
};

/// Cells that evolve under a [`Rule`] in a [`Topology`].
///
/// Reads always see one whole generation, however [`advance`](Self::advance) was interrupted, and an edit drops the
/// step that was under way.
pub struct Universe {
    pub(super) driver: Driver,
    /// It is used only in bounded worlds, where HashLife cannot run.
    pub(super) cycle: CycleFinder,
}

impl Universe {
    /// An empty universe at generation 0, with the default [`Options`].
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self::with_options(rule, topology, Options::default())
    }

    /// An empty universe at generation 0.
    pub fn with_options(rule: Rule, topology: Topology, options: Options) -> Self {
        Self { driver: Driver::new(rule, topology, options), cycle: CycleFinder::new() }
    }

    /// The rule that it runs.
    pub fn rule(&self) -> Rule {
        self.driver.rule()
    }

    /// The world that it runs in.
    pub fn topology(&self) -> Topology {
        self.driver.topology()
    }

    /// How it uses the machine.
    pub fn options(&self) -> Options {
        self.driver.options()
    }

    /// The generation that reads show.
    pub fn generation(&self) -> u64 {
        self.driver.generation()
    }

    /// About how many bytes it takes.
    pub fn memory(&self) -> u64 {
        self.driver.memory() + self.cycle.memory()
    }

    /// The engine at work; never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.driver.engine()
    }

    /// Whether the cell is alive.
    pub fn get(&self, cell: Cell) -> bool {
        self.driver.cells().get(cell)
    }

    /// Sets one cell. A cell outside the world is ignored.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Limit> {
        self.paste(&Snapshot::from_iter([cell]), if alive { Blend::Or } else { Blend::Erase })
    }

    /// Blends in those of the cells that lie in the world. A small edit costs by its own size, not by the board's.
    pub fn paste(&mut self, cells: &Snapshot, blend: Blend) -> Result<(), Limit> {
        self.cycle = CycleFinder::new();
        self.driver.edit(&cells.cropped(self.topology().area()), blend)
    }

    /// The cells of a rectangle, which must be small enough to hold at one bit a cell.
    pub fn read(&self, area: Rect) -> Bitmap {
        self.driver.cells().read(area)
    }

    /// See [`Snapshot::density`].
    pub fn density(&self, view: &View) -> Vec<u8> {
        self.driver.cells().density(view)
    }

    /// The smallest rectangle that holds every live cell, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.driver.cells().bounds()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.driver.population()
    }

    /// A copy of the cells.
    pub fn snapshot(&self) -> Snapshot {
        self.driver.cells().clone()
    }

    /// Replaces all cells by those of `cells` that lie in the world, and sets the generation.
    pub fn restore(&mut self, cells: &Snapshot, generation: u64) -> Result<(), Limit> {
        if generation > GENERATION_LIMIT {
            return Err(Limit::Generation);
        }
        self.cycle = CycleFinder::new();
        self.driver.restore(cells.cropped(self.topology().area()), generation)
    }

    /// Runs towards generation `target`, and returns whether it is there. If the budget is spent first, the next call
    /// carries on. At a [`Limit`] it stays at the last generation that it could complete.
    ///
    /// A bounded world whose cells have fallen into a cycle skips whole periods.
    pub fn advance(&mut self, target: u64, budget: Budget) -> Result<bool, Limit> {
        if target > GENERATION_LIMIT {
            return Err(Limit::Generation);
        }
        if self.topology().is_unbounded() {
            self.driver.advance(target, budget)
        } else {
            self.cycle.advance(&mut self.driver, target, budget)
        }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule())
            .field("topology", &self.topology())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}

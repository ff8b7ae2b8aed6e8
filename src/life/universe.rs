//! A board that runs: cells, a rule, a world and a generation.

use super::{
    Bitmap, Blend, Budget, Cell, Engine, GENERATION_LIMIT, Limit, Options, Rect, Rule, Snapshot, Topology, View,
};

/// Cells that evolve under a [`Rule`] in a [`Topology`].
pub struct Universe {
    rule: Rule,
    topology: Topology,
    options: Options,
    generation: u64,
    cells: Snapshot,
}

impl Universe {
    /// An empty universe at generation 0, with the default [`Options`].
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self::with_options(rule, topology, Options::default())
    }

    /// An empty universe at generation 0.
    pub fn with_options(rule: Rule, topology: Topology, options: Options) -> Self {
        Self { rule, topology, options, generation: 0, cells: Snapshot::default() }
    }

    /// The rule that it runs.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The world that it runs in.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// How it uses the machine.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The generation that reads show.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// About how many bytes it takes.
    pub fn memory(&self) -> usize {
        self.cells.memory()
    }

    /// The engine at work; never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        Engine::Tiles
    }

    /// Whether the cell is alive.
    pub fn get(&self, cell: Cell) -> bool {
        self.cells.get(cell)
    }

    /// Sets one cell. A cell outside the world is ignored.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Limit> {
        self.paste(&Snapshot::from_iter([cell]), if alive { Blend::Or } else { Blend::Erase })
    }

    /// Blends in those of the cells that lie in the world.
    pub fn paste(&mut self, cells: &Snapshot, blend: Blend) -> Result<(), Limit> {
        self.cells = self.cells.blended(&cells.cropped(self.topology.area()), blend);
        Ok(())
    }

    /// The cells of a rectangle, which must be small enough to hold at one bit a cell.
    pub fn read(&self, area: Rect) -> Bitmap {
        self.cells.read(area)
    }

    /// See [`Snapshot::density`].
    pub fn density(&self, view: &View) -> Vec<u8> {
        self.cells.density(view)
    }

    /// The smallest rectangle that holds every live cell, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// A copy of the cells.
    pub fn snapshot(&self) -> Snapshot {
        self.cells.clone()
    }

    /// Replaces all cells by those of `cells` that lie in the world, and sets the generation.
    pub fn restore(&mut self, cells: &Snapshot, generation: u64) -> Result<(), Limit> {
        (self.cells, self.generation) = (cells.cropped(self.topology.area()), generation);
        Ok(())
    }

    /// Runs towards generation `target`, and tells whether it is there.
    pub fn advance(&mut self, target: u64, budget: Budget) -> Result<bool, Limit> {
        if target > GENERATION_LIMIT {
            return Err(Limit::Generation);
        }
        while self.generation < target {
            let cells = self.cells.cells().collect();
            self.cells = super::reference::step(&cells, &self.rule, &self.topology).into_iter().collect();
            self.generation += 1;
            if budget.is_spent() {
                break;
            }
        }
        Ok(self.generation >= target)
    }
}

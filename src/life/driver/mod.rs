//! Runs the engines for a universe, and keeps the last whole generation ready to be read.
//!
//! ```text
//! edit --> Stale --> Loading --> Running <--> Showing --> the cells that reads see
//!            ^                      |
//!            +-- another engine ----+
//! ```
//!
//! Each phase can stop when its budget is spent, so no size of pattern makes a caller wait.

mod referee;

use std::sync::OnceLock;
use std::time::Duration;

use web_time::Instant;

use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::raw::Width;
use super::snapshot::Bin;
use super::stepper::Stepper;
use super::tiles::Tiles;
use super::{Budget, Engine, Limit, Options, Rule, Snapshot, Topology};
use referee::{Referee, Standing, other};

/// For each millisecond of a budget, so many tiles may be left for a read to turn into a snapshot, if one ever does.
const TILES_READ_LATER: usize = 256;
/// A generation on the way to the target is shown once running has taken this many times as long as showing did. A
/// caller with short budgets is drawing frames, and gets the first figure; the second is for all others.
const WORK_PER_SHOWING: [u32; 2] = [4, 32];
const FRAME: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Stale,
    Loading,
    Running,
    Showing,
}

pub(super) struct Driver {
    pub rule: Rule,
    pub topology: Topology,
    pub options: Options,
    width: Width,
    /// What reads see. If `cells` is not set, they are those of the tiles.
    generation: u64,
    cells: OnceLock<Snapshot>,
    engine: Engine,
    phase: Phase,
    tiles: Option<Tiles>,
    tree: Option<HashLife>,
    /// Whether HashLife is only waiting for a trial of tiles to end, and can go on from where it is.
    tree_waits: bool,
    /// `None` until the first run, and wherever there is no choice of engine.
    referee: Option<Referee>,
    /// Whether the other engine has run out of memory on these cells.
    is_last_resort: bool,
    /// The time spent running since cells were last shown, and the time that showing them took.
    unshown: Duration,
    showing: Duration,
    bin: Bin,
}

impl Driver {
    pub fn new(rule: Rule, topology: Topology, options: Options, width: Width) -> Self {
        let wants_tree = options.engine == Engine::HashLife && topology.is_unbounded();
        Self {
            rule,
            topology,
            options,
            width,
            generation: 0,
            cells: Snapshot::default().into(),
            engine: if wants_tree { Engine::HashLife } else { Engine::Tiles },
            phase: Phase::Stale,
            tiles: None,
            tree: None,
            tree_waits: false,
            referee: None,
            is_last_resort: false,
            unshown: Duration::ZERO,
            showing: Duration::ZERO,
            bin: Bin::default(),
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    pub fn cells(&self) -> &Snapshot {
        self.cells.get_or_init(|| self.tiles.as_ref().map(Tiles::snapshot).unwrap_or_default())
    }

    pub fn population(&self) -> u128 {
        match (self.cells.get(), &self.tiles) {
            (None, Some(tiles)) => tiles.population().into(),
            _ => self.cells().population(),
        }
    }

    pub fn memory(&self) -> u64 {
        let shown = self.cells.get().map_or(0, Snapshot::memory) as u64;
        shown + self.tiles.as_ref().map_or(0, Tiles::memory) + self.tree_memory()
    }

    fn tree_memory(&self) -> u64 {
        self.tree.as_ref().map_or(0, HashLife::memory)
    }

    /// Replaces the cells, and drops any step under way.
    pub fn set(&mut self, cells: Snapshot, generation: u64) {
        // What was measured still holds after an edit, but not for another board.
        if generation != self.generation || generation == 0 || self.is_last_resort {
            self.referee = None;
        }
        (self.cells, self.generation) = (cells.into(), generation);
        (self.phase, self.tree_waits, self.is_last_resort) = (Phase::Stale, false, false);
    }

    pub fn advance(&mut self, target: u64, budget: Budget) -> Result<bool, Limit> {
        let few_tiles = budget.batch(TILES_READ_LATER);
        let patience = WORK_PER_SHOWING[usize::from(budget.lasts(FRAME))];
        if self.generation < target && self.is_past(target) {
            (self.phase, self.tree_waits) = (Phase::Stale, false);
        }
        while self.generation < target {
            self.bin.empty(budget);
            if let Err(limit) = self.work(target, budget, few_tiles) {
                self.fall_back(limit)?;
            }
            if self.phase == Phase::Running && self.unshown >= self.showing * patience && !self.is_trying_tiles() {
                // Under a long budget, only the last generation reached will ever be seen.
                if patience == WORK_PER_SHOWING[0] || !budget.lasts(self.showing * 2) {
                    self.begin_showing();
                }
            }
            if budget.is_spent() {
                break;
            }
        }
        Ok(self.generation >= target)
    }

    /// Whether an engine has run beyond the target without showing it.
    fn is_past(&mut self, target: u64) -> bool {
        let waiting = self.tree.as_ref().filter(|_| self.tree_waits).map(HashLife::generation);
        waiting > Some(target) || self.phase != Phase::Stale && self.stepper().generation() > target
    }

    fn stepper(&mut self) -> &mut dyn Stepper {
        let (kernel, Options { threads, max_memory, .. }) = (|| Kernel::new(self.rule, self.width), self.options);
        // Each leaves room for the snapshots that it takes and gives.
        match self.engine {
            Engine::HashLife => self.tree.get_or_insert_with(|| HashLife::new(kernel(), max_memory / 8 * 7)),
            _ => self.tiles.get_or_insert_with(|| Tiles::new(kernel(), self.topology, threads, max_memory / 3 * 2)),
        }
    }

    fn has_choice(&self) -> bool {
        self.options.engine == Engine::Auto && self.topology.is_unbounded() && !self.is_last_resort
    }

    fn is_trying_tiles(&self) -> bool {
        self.engine == Engine::Tiles && self.referee.as_ref().is_some_and(Referee::is_trial)
    }

    /// Does a piece of the present phase.
    fn work(&mut self, target: u64, budget: Budget, few_tiles: usize) -> Result<(), Limit> {
        if self.phase == Phase::Stale {
            self.start();
        }
        let (began, phase, before) = (Instant::now(), self.phase, self.stepper().generation());
        let slice = self.referee.as_ref().map_or(budget, |referee| budget.at_most(referee.slice()));
        match phase {
            Phase::Running => self.stepper().advance(target, slice)?,
            Phase::Showing => self.show(budget),
            _ if self.stepper().load(slice)? => self.phase = Phase::Running,
            _ => {}
        }
        let (time, reached) = (began.elapsed(), self.stepper().generation());
        *if phase == Phase::Showing { &mut self.showing } else { &mut self.unshown } += time;
        if let Some(referee) = &mut self.referee {
            referee.note((phase != Phase::Loading).then_some(reached - before), time);
        }
        // A trial of tiles shows nothing on its way, unless reads already go to the tiles.
        let is_seen = reached == target || !self.is_trying_tiles() || self.cells.get().is_none();
        if phase == Phase::Running && reached > self.generation && is_seen {
            self.offer(reached, target, few_tiles);
        }
        if self.phase != Phase::Showing {
            self.consult(target - reached);
        }
        Ok(())
    }

    fn start(&mut self) {
        let (cells, generation) = (self.cells().clone(), self.generation);
        if self.has_choice() && self.referee.is_none() {
            self.engine = Referee::opening(&cells);
            self.referee = Some(Referee::new(self.engine));
        }
        if self.engine == Engine::HashLife {
            self.tiles = None;
        }
        self.stepper().start(&cells, generation);
        self.phase = Phase::Loading;
    }

    /// Makes a new generation readable, where that is free or needed.
    fn offer(&mut self, reached: u64, target: u64, few_tiles: usize) {
        if self.engine == Engine::Tiles && self.tiles.as_ref().is_some_and(|tiles| tiles.len() <= few_tiles) {
            self.bin.throw(self.cells.take());
            (self.generation, self.unshown, self.tree_waits) = (reached, Duration::ZERO, false);
        } else if self.cells.get().is_none() {
            self.begin_showing();
            self.show(Budget::UNLIMITED);
        } else if reached == target {
            self.begin_showing();
        }
    }

    /// Tells whether there was anything new to show.
    fn begin_showing(&mut self) -> bool {
        let is_ahead = self.stepper().generation() > self.generation;
        if is_ahead {
            (self.phase, self.showing) = (Phase::Showing, Duration::ZERO);
        }
        is_ahead
    }

    fn show(&mut self, budget: Budget) {
        if let Some(cells) = self.stepper().export(budget) {
            self.bin.throw(std::mem::replace(&mut self.cells, cells.into()).into_inner());
            self.generation = self.stepper().generation();
            (self.phase, self.unshown, self.tree_waits) = (Phase::Running, Duration::ZERO, false);
        }
    }

    /// Begins and ends trials, and changes engine, as the referee says.
    fn consult(&mut self, remaining: u64) {
        let Some(mut referee) = self.referee.take() else { return };
        let blocks = self.tiles.as_ref().map_or_else(|| self.cells().block_count(), Tiles::block_count);
        let sparseness = self.tiles.as_ref().map_or(0.0, Tiles::sparseness);
        let standing = Standing { remaining, blocks, sparseness, tree_memory: self.tree_memory() };
        referee.judge(&standing);
        let trial = referee.trial_due(&standing).filter(|_| self.phase == Phase::Running);
        if self.tree_waits && referee.engine() == Engine::HashLife {
            (self.engine, self.phase, self.tiles, self.tree_waits) = (Engine::HashLife, Phase::Running, None, false);
        } else if referee.engine() != self.engine {
            if !self.begin_showing() {
                (self.engine, self.phase) = (referee.engine(), Phase::Stale);
            }
        } else if let Some(seconds) = trial.filter(|_| !self.begin_showing()) {
            self.hand_over(&mut referee, seconds);
        } else if self.engine == Engine::Tiles && !referee.is_trial() && self.phase == Phase::Running {
            let has_room = standing.tree_memory < self.options.max_memory / 4;
            self.tree_waits = false;
            self.tree.take_if(|_| !has_room || !referee.is_worth_keeping(&standing));
        }
        self.referee = Some(referee);
    }

    /// Gives the other engine a trial of so many seconds.
    fn hand_over(&mut self, referee: &mut Referee, seconds: f64) {
        referee.begin_trial(seconds);
        (self.tree_waits, self.engine, self.phase) = (self.engine == Engine::HashLife, referee.engine(), Phase::Stale);
    }

    /// Keeps the engine's last good state. If it ran out of memory, the other engine may have a go.
    fn fall_back(&mut self, limit: Limit) -> Result<(), Limit> {
        if self.begin_showing() {
            self.show(Budget::UNLIMITED);
        }
        self.cells();
        let may_switch = limit == Limit::Memory && self.has_choice();
        (self.phase, self.tiles, self.tree, self.tree_waits, self.referee) = (Phase::Stale, None, None, false, None);
        if !may_switch {
            return Err(limit);
        }
        (self.engine, self.is_last_resort) = (other(self.engine), true);
        Ok(())
    }
}

#[cfg(test)]
impl Driver {
    /// Begins with a trial of tiles that never ends.
    pub fn try_tiles_for_good(&mut self) {
        self.referee.insert(Referee::new(Engine::HashLife)).begin_trial(1e9);
    }

    /// Hands over to the other engine in mid-run, as a trial does.
    pub fn begin_trial(&mut self, seconds: f64) {
        if self.phase == Phase::Running && self.stepper().generation() == self.generation {
            let Some(mut referee) = self.referee.take_if(|referee| !referee.is_trial()) else { return };
            self.hand_over(&mut referee, seconds);
            self.referee = Some(referee);
        }
    }
}

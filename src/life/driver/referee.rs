//! Decides which engine runs, by their measured progress.
//!
//! One engine leads. Now and then the other gets a trial from the same cells, and takes over if it proves faster.
//! Trials are paid for by a small share of the time spent or, for HashLife, of the time that tiles would still need.

use std::time::Duration;

use crate::life::{Engine, Snapshot};

/// Trials may take this share of the time.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// Spaceships in empty space keep tiles busy and cost HashLife nothing. Where they are this much of the work, a trial
/// is likely to win, and may take the larger share.
const SPARSE: f64 = 0.7;
const SPARSE_SHARE: f64 = 1.0 / 4.0;
/// A soup calms down, so tiles need less time than they seem to at first. So many seconds of it earn only one trial.
const DOUBTFUL_NEED: f64 = 3.0;
/// HashLife is slow until it has learnt a pattern. Where tiles have far to go it may have this many times their
/// seconds, up to [`MOST_HOPE`], to do that in.
const HOPE: f64 = 4.0;
const MOST_HOPE: f64 = 1.0;
/// The bytes that a trial may fill if tiles would soon be done anyway.
const TRIAL_MEMORY: f64 = 20e6;
const SHORTEST_TRIAL: f64 = 0.002;
/// Roughly, for each of a snapshot's blocks: the seconds to hand it from one engine to the other, the seconds of a
/// generation on tiles if all are awake, and the bytes of its tiles. They only tell whether a trial is worth making.
const BLOCK_HANDOVER: f64 = 2e-6;
const BLOCK_GENERATION: f64 = 2e-8;
const BLOCK_BYTES: f64 = 1600.0;
/// Tiles that sleep are seldom more than this many times faster than that.
const MOST_GAIN_FROM_SLEEP: f64 = 30.0;
/// Tiles must be this many times faster to take over, since HashLife tends to speed up.
const TILES_MARGIN: f64 = 1.5;

/// Generations a second, with the latest counting most.
#[derive(Clone, Copy, Default)]
struct Speed {
    generations: f64,
    seconds: f64,
    /// The seconds spent on a step that is not finished.
    pending: f64,
}

impl Speed {
    fn note(&mut self, generations: u64, seconds: f64) {
        self.pending += seconds;
        if generations > 0 {
            self.generations = self.generations / 2.0 + generations as f64;
            self.seconds = self.seconds / 2.0 + std::mem::take(&mut self.pending);
        }
    }

    fn rate(self) -> f64 {
        self.generations / (self.seconds + self.pending / 2.0).max(1e-9)
    }
}

/// How things stand.
pub(super) struct Standing {
    /// The generations still to go.
    pub remaining: u64,
    /// About how many blocks the cells fill.
    pub blocks: u64,
    /// See [`Tiles::sparseness`](crate::life::tiles::Tiles::sparseness).
    pub sparseness: f64,
    /// The bytes that HashLife holds.
    pub tree_memory: u64,
}

pub(super) struct Referee {
    leader: Engine,
    /// During a trial, the seconds that it may take.
    trial: Option<f64>,
    tiles: Speed,
    tree: Speed,
    /// Seconds: in all, since the last trial began or ended, in trials that HashLife lost, and in the last of those.
    total: f64,
    turn: f64,
    lost: f64,
    last_lost: f64,
    /// How many times slower HashLife may be at the end of its trial, and still take over.
    head_start: f64,
    has_been_sparse: bool,
}

impl Referee {
    pub fn new(leader: Engine) -> Self {
        let (tiles, tree) = Default::default();
        Self {
            leader,
            trial: None,
            tiles,
            tree,
            total: 0.0,
            turn: 0.0,
            lost: 0.0,
            last_lost: 0.0,
            head_start: 1.0,
            has_been_sparse: false,
        }
    }

    /// The engine to begin with: tiles, unless the cells are many and mostly copies of each other.
    pub fn opening(cells: &Snapshot) -> Engine {
        let blocks = cells.block_count();
        let repeats = blocks > 4096 && blocks as f64 * BLOCK_BYTES > 16.0 * cells.memory() as f64;
        if repeats { Engine::HashLife } else { Engine::Tiles }
    }

    /// The engine whose turn it is.
    pub fn engine(&self) -> Engine {
        if self.trial.is_some() { other(self.leader) } else { self.leader }
    }

    pub fn is_trial(&self) -> bool {
        self.trial.is_some()
    }

    /// How long to work before asking again.
    pub fn slice(&self) -> Duration {
        Duration::from_secs_f64(self.trial.map_or(self.total / 16.0, |trial| trial / 6.0).max(SHORTEST_TRIAL / 4.0))
    }

    /// Notes time that the engine spent: on these many generations or, if `None`, on loading.
    pub fn note(&mut self, generations: Option<u64>, time: Duration) {
        let seconds = time.as_secs_f64();
        (self.total, self.turn) = (self.total + seconds, self.turn + seconds);
        let speed = if self.engine() == Engine::Tiles { &mut self.tiles } else { &mut self.tree };
        generations.into_iter().for_each(|generations| speed.note(generations, seconds));
    }

    /// The seconds that the engine which is not leading should be tried for now, if any.
    pub fn trial_due(&self, standing: &Standing) -> Option<f64> {
        let blocks = standing.blocks as f64;
        let shortest = SHORTEST_TRIAL + 4.0 * blocks * BLOCK_HANDOVER;
        if self.trial.is_some() {
            None
        } else if self.leader == Engine::Tiles {
            let need = self.tiles_need(standing);
            let stake = match standing.sparseness {
                SPARSE.. => need * SPARSE_SHARE,
                _ => (need * TRIAL_SHARE).min(shortest).max((need - DOUBTFUL_NEED) * TRIAL_SHARE),
            };
            let hope = stake.min(HOPE * (self.total - self.lost)).min(MOST_HOPE);
            let share = if standing.sparseness >= SPARSE { SPARSE_SHARE / 2.0 } else { TRIAL_SHARE };
            let credit = hope.max(self.total * share) - self.lost;
            (self.tiles.rate() > 0.0 && credit >= shortest.max(self.last_lost)).then_some(credit)
        } else {
            let could_win = self.tree.rate() * blocks * BLOCK_GENERATION < MOST_GAIN_FROM_SLEEP;
            let fits = blocks * BLOCK_BYTES < TRIAL_MEMORY + standing.tree_memory as f64;
            let is_earned = self.turn * TRIAL_SHARE >= shortest && self.turn >= self.total / 4.0;
            (could_win && fits && is_earned).then_some(shortest)
        }
    }

    pub fn begin_trial(&mut self, seconds: f64) {
        (self.trial, self.turn) = (Some(seconds), 0.0);
        *if self.leader == Engine::Tiles { &mut self.tree } else { &mut self.tiles } = Speed::default();
    }

    /// Ends a trial that has had its time or its memory.
    pub fn judge(&mut self, standing: &Standing) {
        let Some(seconds) = self.trial else {
            let is_sparse = standing.sparseness >= SPARSE;
            // Trials that were lost in the chaos say nothing of the spaceships that it has left.
            if is_sparse && !self.has_been_sparse {
                (self.lost, self.last_lost, self.has_been_sparse) = (0.0, 0.0, true);
            }
            self.head_start = if is_sparse { TILES_MARGIN } else { 1.0 };
            return;
        };
        let is_full = self.leader == Engine::Tiles && !self.is_worth_keeping(standing);
        if self.turn < seconds && !is_full {
            return;
        }
        if self.leader == Engine::HashLife {
            if self.tiles.rate() > TILES_MARGIN * self.tree.rate() {
                self.leader = Engine::Tiles;
            }
        } else if self.tree.rate() * self.head_start > self.tiles.rate() {
            self.leader = Engine::HashLife;
        } else {
            (self.lost, self.last_lost) = (self.lost + self.turn, seconds);
        }
        (self.trial, self.turn) = (None, 0.0);
    }

    /// Whether what HashLife has learnt is worth its memory while tiles lead.
    pub fn is_worth_keeping(&self, standing: &Standing) -> bool {
        (standing.tree_memory as f64) < TRIAL_MEMORY * (1.0 + self.tiles_need(standing)).sqrt()
    }

    /// The seconds that tiles would take to finish.
    fn tiles_need(&self, standing: &Standing) -> f64 {
        standing.remaining as f64 / self.tiles.rate().max(1e-9)
    }
}

pub(super) fn other(engine: Engine) -> Engine {
    if engine == Engine::Tiles { Engine::HashLife } else { Engine::Tiles }
}

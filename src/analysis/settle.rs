//! Runs a pattern until it has settled, and finds the generation at which it did.
//!
//! A board has settled when it repeats as a whole, or is made of objects that can never meet again, escaping
//! spaceships among them. Both are proved; the population curve only says when a proof is worth trying.

use super::cells::list;
use super::ending::{Cycle, Ending, Limits, Moment, Unsettled};
use super::object::Object;
use super::recognise::{Effort, Recogniser};
use super::separate::Separation;
use super::trend::{STRIDE, Trend};
use crate::job::JobContext;
use crate::life::{Limit, Options, Rect, Snapshot, Topology, Universe};

/// The generation at which the population curve is first searched for a cycle.
const FIRST_REVIEW: u64 = 20 * STRIDE;

/// Until this generation, waiting is cheaper than trying hard to separate a board.
const PATIENCE: u64 = 2_000;

/// Growth is believed once a glider could have crossed the start four times: an eater might have been waiting.
const GENERATIONS_PER_CELL_OF_SIZE: u64 = 16;

/// Follows one pattern after another under one rule, in one world.
pub(super) struct Settler {
    pub universe: Universe,
    pub recogniser: Recogniser,
    pub context: JobContext,
    limits: Limits,
}

/// What is known of a pattern that has not settled yet. Times are counted from its start.
#[derive(Default)]
struct Watch {
    age: u64,
    /// The longer side of the start.
    size: u64,
    /// The populations of all generations so far, added up.
    work: u128,
    trend: Trend,
    mark: Option<Mark>,
    /// When the board may next be separated into objects.
    next_try: u64,
    /// When the curve is next searched for a cycle.
    next_review: u64,
}

/// An earlier board that later ones are compared with.
struct Mark {
    board: Snapshot,
    population: u128,
    bounds: Option<Rect>,
    generation: u64,
}

impl Mark {
    fn of(universe: &Universe) -> Self {
        let (population, bounds) = (universe.population(), universe.bounds());
        Self { board: universe.snapshot(), population, bounds, generation: universe.generation() }
    }

    /// How far the marked board has moved, if the universe holds it again. In a bounded world it must not move.
    fn shift_to(&self, universe: &Universe) -> Option<(i64, i64)> {
        if universe.population() != self.population {
            return None;
        }
        let (before, now) = self.bounds.zip(universe.bounds())?;
        let (dx, dy) = (now.x - before.x, now.y - before.y);
        let fits = before.translated(dx, dy) == now && (universe.topology().is_unbounded() || before == now);
        (fits && self.board.translated(dx, dy).ok()? == universe.snapshot()).then_some((dx, dy))
    }
}

impl Settler {
    pub fn new(recogniser: Recogniser, topology: Topology, limits: Limits, context: JobContext) -> Self {
        // Steps of a few generations give HashLife nothing to gain, and searches bring their own threads.
        let options = Options::stepwise();
        Self { universe: Universe::with_options(recogniser.rule, topology, options), recogniser, context, limits }
    }

    /// Runs the pattern, and leaves the universe some way past the point where it settled.
    pub async fn run(&mut self, start: &Moment) -> Result<Ending, Unsettled> {
        let population = start.board.population();
        if population > self.limits.largest_start {
            return Err(Unsettled::TooLarge { population });
        }
        self.universe.restore(&start.board, start.generation)?;
        let most_cells = self.limits.population.max(2 * population);
        let size = start.board.bounds().map_or(0, |bounds| bounds.width.max(bounds.height));
        let mut watch = Watch { size, next_review: FIRST_REVIEW, ..Watch::default() };
        loop {
            let (generation, population) = (self.universe.generation(), self.universe.population());
            watch.trend.push(population);
            watch.work += population * u128::from(STRIDE);
            let last = watch.age >= self.limits.generations || population > most_cells || watch.work > self.limits.work;
            if last {
                watch.next_review = 0;
            }
            if let Some(ending) = self.look(&mut watch, population).await? {
                return Ok(ending);
            }
            if last {
                let is_free = self.universe.topology().is_unbounded();
                return Err(match is_free && (population > most_cells || watch.trend.is_climbing()) {
                    true => Unsettled::Growing { generation, population },
                    false => Unsettled::Restless { generation },
                });
            }
            watch.age += STRIDE;
            self.context.run(&mut self.universe, generation + STRIDE).await?;
        }
    }

    /// The ending, if the board can be shown to be in it now.
    async fn look(&mut self, watch: &mut Watch, population: u128) -> Result<Option<Ending>, Unsettled> {
        if population == 0 {
            return Ok(Some(Ending::Objects(Vec::new())));
        }
        if let Some(mark) = watch.mark.as_ref().filter(|mark| mark.shift_to(&self.universe).is_some()) {
            return Ok(Some(Ending::Cycle(self.shortest_cycle(mark).await?)));
        }
        let effort = if watch.age >= watch.next_review && self.review(watch)? {
            effort_at(watch.age)
        } else if watch.age >= watch.next_try && watch.trend.is_level() {
            Effort::QUICK
        } else {
            return Ok(None);
        };
        watch.next_try = watch.age + (watch.age / 8).max(4 * STRIDE);
        Ok(self.final_objects(effort).await.map(Ending::Objects))
    }

    /// Searches the population curve for a cycle, and says whether there is one that gains nothing.
    fn review(&self, watch: &mut Watch) -> Result<bool, Unsettled> {
        watch.next_review = watch.age + watch.age / 4;
        let has_had_time = watch.age / GENERATIONS_PER_CELL_OF_SIZE >= watch.size;
        match watch.trend.cycle() {
            Some((_, 0)) => {
                // A mark that is kept twice as long each time ends up inside any cycle, for a whole lap of it.
                watch.mark.take_if(|mark| self.universe.generation() - mark.generation >= watch.age / 2);
                watch.mark.get_or_insert_with(|| Mark::of(&self.universe));
                Ok(true)
            }
            Some((generations, cells @ 1..)) if has_had_time && self.universe.topology().is_unbounded() => {
                Err(Unsettled::Steady { cells: cells as u64, generations })
            }
            _ => Ok(false),
        }
    }

    /// Finds by bisection the first generation of the ending that [`Self::run`] has just given for this start.
    pub async fn onset(&mut self, start: &Moment, ending: &Ending) -> Result<Moment, Limit> {
        let (mut unsettled, mut settled) = (start.clone(), Moment::now(&self.universe));
        self.universe.restore(&start.board, start.generation)?;
        if self.has_reached(ending).await? {
            return Ok(unsettled);
        }
        while unsettled.generation + 1 < settled.generation {
            self.universe.restore(&unsettled.board, unsettled.generation)?;
            self.context.run(&mut self.universe, unsettled.generation.midpoint(settled.generation)).await?;
            let tried = Moment::now(&self.universe);
            *if self.has_reached(ending).await? { &mut settled } else { &mut unsettled } = tried;
        }
        Ok(settled)
    }

    /// Whether the universe is in the ending already. It may be advanced to find out.
    async fn has_reached(&mut self, ending: &Ending) -> Result<bool, Limit> {
        let generation = self.universe.generation();
        match ending {
            Ending::Cycle(cycle) => {
                let mark = Mark::of(&self.universe);
                self.context.run(&mut self.universe, generation + cycle.period).await?;
                Ok(mark.shift_to(&self.universe).is_some())
            }
            Ending::Objects(objects) => {
                let mut population = 0;
                for object in objects {
                    if !object.is_in(&self.universe) {
                        return Ok(false);
                    }
                    let cells = object.cells_at(generation).len();
                    population += cells as u128;
                    self.context.tick(cells).await;
                }
                Ok(population == self.universe.population())
            }
        }
    }

    /// The universe holds the marked board again; this runs on until it next does.
    async fn shortest_cycle(&mut self, mark: &Mark) -> Result<Cycle, Limit> {
        let (from, again) = (self.universe.generation(), Mark::of(&self.universe));
        let mut period = 0;
        loop {
            period += 1;
            if (from - mark.generation).is_multiple_of(period) {
                self.context.run(&mut self.universe, from + period).await?;
                if let Some(shift) = again.shift_to(&self.universe) {
                    return Ok(Cycle { period, shift });
                }
            }
        }
    }

    async fn final_objects(&self, effort: Effort) -> Option<Vec<Object>> {
        // Near the edges of a world, objects do not behave as they would alone.
        if !self.universe.topology().is_unbounded() {
            return None;
        }
        let cells = list(self.universe.snapshot(), &self.context).await;
        let separation = Separation::new(&cells, self.universe.generation(), &self.recogniser, effort, &self.context);
        separation.await.final_objects().await
    }
}

/// The longer a board has kept us waiting, the more a try at separating it may cost.
fn effort_at(age: u64) -> Effort {
    if age < PATIENCE {
        return Effort::QUICK;
    }
    Effort { cells: age.saturating_mul(16).min(Effort::UTMOST.cells as u64) as usize, ..Effort::UTMOST }
}

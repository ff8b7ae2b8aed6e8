//! The soup search: runs random 16 by 16 patterns until they settle, and tallies what they leave.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256StarStar};

use super::census::remains;
use super::ending::{Ending, Limits, Moment, Unsettled};
use super::findings::Findings;
use super::object::Object;
use super::recognise::Recogniser;
use super::settle::Settler;
use super::task::{Task, lock};
use crate::formats::{About, Pattern};
use crate::life::{Bitmap, Cell, Rule, Snapshot, Topology};

const SIDE: usize = 16;

/// Generous for Life, and soon reached in a rule where soups explode.
const LIMITS: Limits =
    Limits { generations: 100_000, work: 200_000_000, population: 20_000, largest_start: (SIDE * SIDE) as u128 };

/// Names one soup. Its cells depend on these two numbers and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Soup {
    pub seed: u64,
    pub number: u64,
}

impl Soup {
    /// The soup as a pattern to open or save.
    pub fn pattern(self, rule: Rule) -> Pattern {
        let about = About { name: Some(self.to_string()), ..About::default() };
        Pattern { cells: self.cells(), rule, about, ..Pattern::default() }
    }

    /// Sixteen rows of sixteen cells from (0, 0), each alive with even odds.
    fn cells(self) -> Snapshot {
        // Scrambling the seed first keeps the soups of neighbouring seeds unrelated.
        let stream = SplitMix64::seed_from_u64(self.seed).next_u64();
        let mut random = Xoshiro256StarStar::seed_from_u64(stream ^ self.number);
        let mut bitmap = Bitmap::new(SIDE, SIDE);
        for y in 0..SIDE as i64 {
            bitmap.merge(0, y, random.next_u64());
        }
        Snapshot::from_bitmap(Cell::new(0, 0), &bitmap)
    }
}

impl fmt::Display for Soup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Soup {} of seed {}", self.number, self.seed)
    }
}

/// A search in progress. Any number of workers may share it; the findings do not depend on which ran which soup.
#[derive(Clone)]
pub struct Search {
    rule: Rule,
    seed: u64,
    shared: Arc<Mutex<Shared>>,
}

struct Shared {
    waiting: Range<u64>,
    findings: Findings,
}

impl Search {
    pub fn new(rule: Rule, seed: u64, numbers: Range<u64>) -> Self {
        Self { rule, seed, shared: Arc::new(Mutex::new(Shared { waiting: numbers, findings: Findings::new(rule) })) }
    }

    /// Work that takes soups one by one until none is left.
    pub fn worker(&self) -> Task<()> {
        let search = self.clone();
        Task::new(move |pace| async move {
            let mut settler = Settler::new(Recogniser::new(search.rule), Topology::UNBOUNDED, LIMITS, pace);
            while let Some((soup, record)) = search.next_soup() {
                let outcome = examine(&mut settler, soup, record).await;
                let findings = &mut lock(&search.shared).findings;
                match outcome {
                    Ok((objects, lifespan)) => findings.add_settled(soup, &objects, lifespan),
                    Err(_) => findings.add_unsettled(soup),
                }
            }
        })
    }

    /// Hands out no more soups. Workers finish those in hand, so that the soups searched have no gaps.
    pub fn stop(&self) {
        lock(&self.shared).waiting = 0..0;
    }

    /// Looks at what has been found so far.
    pub fn with_findings<T>(&self, look: impl FnOnce(&Findings) -> T) -> T {
        look(&lock(&self.shared).findings)
    }

    /// The next soup, and the lifespan that it needs to be among the longest.
    fn next_soup(&self) -> Option<(Soup, u64)> {
        let mut shared = lock(&self.shared);
        Some((Soup { seed: self.seed, number: shared.waiting.next()? }, shared.findings.lifespan_to_match()))
    }
}

/// What a soup leaves. Finding its exact lifespan means running it again, so that is done only if it may reach `record`.
async fn examine(settler: &mut Settler, soup: Soup, record: u64) -> Result<(Vec<Object>, Option<u64>), Unsettled> {
    let start = Moment { generation: 0, board: soup.cells() };
    let ending = settler.run(&start).await?;
    match ending {
        Ending::Objects(objects) if settler.universe.generation() < record => Ok((objects, None)),
        ending => {
            let onset = settler.onset(&start, &ending).await?;
            Ok((remains(settler, ending, &onset).await.objects, Some(onset.generation)))
        }
    }
}

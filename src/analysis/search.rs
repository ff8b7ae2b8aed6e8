//! The soup search: runs random 16 by 16 patterns until they settle, and tallies what they leave.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::census::remains;
use super::ending::{Ending, Limits, Moment, Unsettled};
use super::findings::Findings;
use super::object::Object;
use super::recognise::Recogniser;
use super::settle::Settler;
use super::soup::{SIDE, Soup};
use crate::job::Job;
use crate::life::{Rule, Topology};
use crate::locks::lock;

/// Generous for Life, and soon reached in a rule where soups explode.
const LIMITS: Limits =
    Limits { generations: 100_000, work: 200_000_000, population: 20_000, largest_start: (SIDE * SIDE) as u128 };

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
    pub fn worker(&self) -> Job<()> {
        let search = self.clone();
        Job::new(move |context| async move {
            let mut settler = Settler::new(Recogniser::new(search.rule), Topology::UNBOUNDED, LIMITS, context);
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

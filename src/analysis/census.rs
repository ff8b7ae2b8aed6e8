//! Runs a pattern until it settles, and counts what is left.

use super::ending::{Ending, Limits, Moment, Unsettled};
use super::object::Object;
use super::recognise::{Effort, Recogniser};
use super::settle::Settler;
use super::survey::{self, FoundObjects};
use crate::formats::Pattern;
use crate::job::Job;

/// The objects of a board.
#[derive(Clone, Debug)]
pub struct Census {
    /// For a board that has settled, the first generation from which nothing new happens.
    pub generation: u64,
    /// The population then.
    pub population: u128,
    pub objects: Vec<Object>,
    /// Live cells in no object, such as those that lean on the edge of a bounded world.
    pub other_cells: u128,
}

impl Census {
    fn of(moment: &Moment, FoundObjects { objects, other_cells }: FoundObjects) -> Self {
        Self { generation: moment.generation, population: moment.board.population(), objects, other_cells }
    }

    /// Each apgcode with its number of objects, the most common first.
    pub fn counts(&self) -> Vec<(&str, u64)> {
        survey::by_kind(&self.objects).into_iter().map(|kind| (kind[0].apgcode(), kind.len() as u64)).collect()
    }
}

/// Takes the census of what the cells become.
pub fn census(pattern: &Pattern, limits: Limits) -> Job<Result<Census, Unsettled>> {
    let (start, rule, topology) = (Moment::of(pattern), pattern.rule, pattern.topology);
    Job::new(move |context| async move {
        let mut settler = Settler::new(Recogniser::new(rule), topology, limits, context);
        let ending = settler.run(&start).await?;
        let onset = settler.onset(&start, &ending).await?;
        Ok(Census::of(&onset, remains(&settler, ending, &onset).await))
    })
}

/// The objects of an ending.
pub(super) async fn remains(settler: &Settler, ending: Ending, onset: &Moment) -> FoundObjects {
    match ending {
        Ending::Objects(objects) => FoundObjects { objects, other_cells: 0 },
        Ending::Cycle(_) => {
            let topology = settler.universe.topology();
            survey::take(onset, topology, &settler.recogniser, Effort::UTMOST, &settler.context).await
        }
    }
}

/// Takes the census of the pattern as it is, settled or not.
pub fn census_now(pattern: &Pattern, limits: Limits) -> Job<Result<Census, Unsettled>> {
    let (now, rule, topology) = (Moment::of(pattern), pattern.rule, pattern.topology);
    Job::new(move |context| async move {
        let population = now.board.population();
        if population > limits.largest_start {
            return Err(Unsettled::TooLarge { population });
        }
        let survey = survey::take(&now, topology, &Recogniser::new(rule), Effort::THOROUGH, &context).await;
        Ok(Census::of(&now, survey))
    })
}

//! Says what patterns are, and finds new ones: fates, objects, apgcodes, censuses, soup searches and still lifes.
//!
//! Whatever can take long is a [`Task`], which the commands run to its end and the game runs a slice at a time.

mod apgcode;
mod cells;
mod census;
mod echoes;
mod ending;
mod fate;
mod findings;
mod groups;
mod identify;
mod names;
mod object;
mod recognise;
pub mod repeat;
mod search;
mod separate;
mod series;
mod settle;
mod soup;
mod split;
mod still_lifes;
mod survey;
mod task;
mod trend;

pub use census::{Census, census, census_now};
pub use ending::{Limits, Unsettled};
pub use fate::{Fate, Surroundings, Verdict, neighbours, surroundings};
pub use findings::{Find, Findings, FindingsError, Lifespan, SoupRange};
pub use identify::{Identity, Kind, identify};
pub use names::{name_of, title_of};
pub use object::Object;
pub use recognise::Recogniser;
pub use search::Search;
pub use series::{Record, Series, write_csv};
pub use soup::Soup;
pub use still_lifes::StillLifes;
pub use survey::{Survey, by_kind, survey};
pub use task::Task;

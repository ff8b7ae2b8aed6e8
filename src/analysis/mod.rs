//! Says what patterns are, and finds new ones: fates, objects, apgcodes, censuses, soup searches and still lifes.
//!
//! Whatever can take long is a [`Job`](crate::job::Job), which the commands run to its end and the game runs a slice at a time.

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
mod repeat;
mod search;
mod separate;
mod series;
mod settle;
mod soup;
mod split;
mod still_lifes;
mod survey;
mod trend;

pub use census::{Census, census, census_now};
pub use ending::{Limits, Unsettled};
pub use fate::{Cause, Fate, Surroundings, neighbours, surroundings};
pub use findings::{Find, Findings, FindingsError, Lifespan, SoupRange};
pub use identify::{Identity, PatternKind, identify};
pub use names::{name_of, title_of};
pub use object::Object;
pub use recognise::Recogniser;
pub use repeat::{RepeatSearch, Verdict};
pub use search::Search;
pub use series::{Record, Series, write_csv};
pub use soup::Soup;
pub use still_lifes::{StillLifes, TooManyCells};
pub use survey::{FoundObjects, by_kind, find_objects};

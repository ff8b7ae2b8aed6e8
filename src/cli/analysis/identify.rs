//! `lifeboat identify`: says what a pattern is.

use std::io::{self, Write};

use super::GenerationLimit;
use crate::analysis::{Identity, PatternKind, identify};
use crate::cli::source::Source;
use crate::cli::{Failure, print_json};
use crate::life::Options;

const EXAMPLES: &str = "Examples:
  lifeboat identify glider
  lifeboat identify mystery.rle --json
  lifeboat soup --size 8x8 --seed 3 | lifeboat identify -";

/// Say what a pattern is: a still life, an oscillator, a spaceship, or what becomes of it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    limit: GenerationLimit,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    kind: PatternKind,
    period: Option<u64>,
    dx: i64,
    dy: i64,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    generation: u64,
    population: u128,
    description: String,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let pattern = args.source.open(Options::default().max_memory)?;
    let identity = args.limit.follow(&pattern, identify);
    let (apgcode, name, description) = (identity.apgcode.as_deref(), identity.name, identity.describe());
    if args.json {
        let Identity { kind, period, dx, dy, generation, population, .. } = identity;
        return print_json(&Report { kind, period, dx, dy, apgcode, name, generation, population, description });
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{description}")?;
    for (heading, value) in [("name", name), ("apgcode", apgcode)] {
        value.iter().try_for_each(|value| writeln!(out, "{heading:9}{value}"))?;
    }
    Ok(())
}

//! `lifeboat enumerate`: finds every object of a kind and size.

use std::io::{self, BufWriter, Write};

use crate::analysis::{StillLifes, name_of};
use crate::cli::progress::Bar;
use crate::cli::{Failure, print_json};
use crate::count::{self, counted};
use crate::life::Rule;

const EXAMPLES: &str = "Examples:
  lifeboat enumerate still-lifes --cells 8
  lifeboat enumerate still-lifes --cells 14 --json";

/// Find every strict still life of a given size in Conway's Life, up to rotation and reflection
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// What to find
    #[arg(value_enum)]
    kind: ObjectKind,
    /// How many live cells each has; every one more takes about three times as long
    #[arg(long, value_name = "N", value_parser = count::parse)]
    cells: u64,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ObjectKind {
    /// Patterns that never change, and have no parts that are stable apart
    StillLifes,
}

pub(crate) fn run(Args { kind: ObjectKind::StillLifes, cells, json }: Args) -> Result<(), Failure> {
    let search = StillLifes::new(usize::try_from(cells).unwrap_or(usize::MAX))
        .map_err(|_| Failure::new(format!("--cells {cells} is too many: the most is {}", StillLifes::MOST_CELLS)))?;
    Bar::follow_share(search.job());
    search.with_found(|found| report(found, cells, json))
}

fn report(found: &[String], cells: u64, json: bool) -> Result<(), Failure> {
    if json {
        return print_json(&serde_json::json!({ "cells": cells, "count": found.len(), "apgcodes": found }));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{} of {}", counted(found.len() as u128, "still life"), counted(cells.into(), "cell"))?;
    let width = found.iter().map(String::len).max().unwrap_or(0);
    for apgcode in found {
        match name_of(apgcode, &Rule::LIFE) {
            Some(name) => writeln!(out, "{apgcode:width$}  {name}")?,
            None => writeln!(out, "{apgcode}")?,
        }
    }
    Ok(out.flush()?)
}

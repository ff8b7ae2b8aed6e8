//! The commands that analyse and search, and what they share: `--max-generations` and the table of objects.

pub mod census;
pub mod enumerate;
pub mod identify;
pub mod search;

use std::io::{self, Write};

use crate::analysis::{Limits, title_of};
use crate::cli::progress::Bar;
use crate::count::{self, grouped};
use crate::formats::Pattern;
use crate::job::Job;
use crate::life::Rule;

#[derive(clap::Args)]
struct GenerationLimit {
    /// Give up if it has not settled after this many [default: 200000, fewer for a large pattern]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    max_generations: Option<u64>,
}

impl GenerationLimit {
    /// Runs an analysis of the pattern to its end, with a progress bar.
    fn follow<T>(&self, pattern: &Pattern, analyse: impl FnOnce(&Pattern, Limits) -> Job<T>) -> T {
        let usual = Limits::default();
        let limits = self.max_generations.map_or(usual, |generations| Limits { generations, work: u128::MAX, ..usual });
        let bar = Bar::new(limits.generations, "generations at most");
        bar.follow(analyse(pattern, limits), |progress| progress.generation().saturating_sub(pattern.generation))
    }
}

/// Writes a row for each apgcode, with its count, its name and any remark.
fn write_table<'a>(
    out: &mut impl Write,
    rule: &Rule,
    rows: impl IntoIterator<Item = (&'a str, u64, String)>,
) -> io::Result<()> {
    let cells =
        |(apgcode, count, remark): (_, u64, _)| (grouped(count.into()), title_of(apgcode, rule), remark, apgcode);
    let rows: Vec<(String, String, String, &str)> = rows.into_iter().map(cells).collect();
    let widths = rows.iter().map(|row| [&row.0, &row.1, &row.2].map(|text| text.chars().count()));
    let [counts, titles, remarks] = widths.fold([0; 3], |a, b| std::array::from_fn(|column| a[column].max(b[column])));
    let remarks = if remarks == 0 { 0 } else { remarks + 2 };
    for (count, title, remark, apgcode) in rows {
        writeln!(out, "{count:>counts$}  {title:titles$}  {remark:remarks$}{apgcode}")?;
    }
    Ok(())
}

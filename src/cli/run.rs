//! `lifeboat run`: advances a pattern without a window, then reports, converts or saves it.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use super::progress::{Progress, catch_interrupt, exit_interrupted, interrupted, tell};
use super::source::Source;
use super::{Failure, print_json};
use crate::analysis::repeat::{RepeatSearch, Verdict};
use crate::count::{self, grouped};
use crate::disk::{self, Stoppable};
use crate::formats::{self, About, Format, Pattern};
use crate::life::{Budget, Engine, Limit, Options, Rect, Universe};

/// How far `--until-stable` looks unless `-g` says otherwise.
const STABLE_WITHIN: u64 = 100_000;
/// How long the engine works between looks at Ctrl+C and the progress bar.
const SLICE: Duration = Duration::from_millis(100);
const MOST_THREADS: i64 = 1024;

const EXAMPLES: &str = "Examples:
  lifeboat run acorn -g 5206                    a summary of generation 5,206
  lifeboat run gun.rle -g 2^40 -o later.mc      jump far ahead, and save
  lifeboat run old.lif --to rle                 convert, and print
  lifeboat run diehard --until-stable --csv     the population, generation by generation";

/// Advance a pattern without a window, or convert it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    source: Source,
    /// How many generations to advance: 1000, 1e6, 2^20 [default: 0, or 100000 with --until-stable]
    #[arg(short, long, value_name = "N", value_parser = count::parse, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Stop early at the first board that repeats an earlier one
    #[arg(long)]
    until_stable: bool,
    /// How to compute; the result is the same
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// The most memory to use: 512M, 4G [default: half the machine's]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    max_memory: Option<u64>,
    /// Save the result; the name gives the format (.rle, .cells, .lif, .mc, each also with .gz)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to save in; without -o, print the pattern in place of the summary
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    to: Option<FormatName>,
    /// Print a generation,population row for every generation
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Tiles,
    Hashlife,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// Run-length encoding
    Rle,
    /// Plaintext
    Cells,
    /// Life 1.05
    #[value(alias = "lif105")]
    Lif,
    /// Life 1.06
    Lif106,
    /// Macrocell
    Mc,
}

impl Args {
    fn options(&self) -> Options {
        let usual = Options::default();
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
        };
        let threads = self.threads.map_or(usual.threads, usize::from);
        Options { engine, threads, max_memory: self.max_memory.unwrap_or(usual.max_memory) }
    }

    fn format(&self) -> Option<Format> {
        self.to.map(|name| match name {
            FormatName::Rle => Format::Rle,
            FormatName::Cells => Format::Cells,
            FormatName::Lif => Format::Life105,
            FormatName::Lif106 => Format::Life106,
            FormatName::Mc => Format::Macrocell,
        })
    }

    fn prints_pattern(&self) -> bool {
        self.output.as_ref().map_or(self.to.is_some(), |path| path.as_os_str() == "-")
    }
}

/// Reads a number of bytes, with K, M, G or T for powers of 1,024.
fn memory(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let power = "KMGT".chars().position(|unit| text.ends_with(unit)).map_or(0, |index| index as i32 + 1);
    let number: Option<f64> = text[..text.len() - usize::from(power > 0)].trim().parse().ok();
    let bytes = number.map(|number| number * 1024_f64.powi(power)).filter(|&bytes| bytes >= f64::from(1 << 20));
    bytes.map(|bytes| bytes as u64).ok_or_else(|| "give a size of at least 1M, such as 512M or 4G".into())
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    if args.prints_pattern() && (args.json || args.csv) {
        let message = "the pattern cannot share standard output with --json or --csv; save it with -o FILE\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    if let Some(path) = args.output.as_deref().filter(|_| !args.prints_pattern()) {
        check_output(path, args.format())?;
    }
    let options = args.options();
    let start = args.source.open(options.max_memory)?;
    let mut universe = start.universe(options)?;
    let mut steps = args.generations.unwrap_or(if args.until_stable { STABLE_WITHIN } else { 0 });
    start.generation.checked_add(steps).ok_or(Limit::Generation)?;

    catch_interrupt();
    let mut verdict = None;
    if args.until_stable {
        let found = find_repeat(&start, steps, &args)?;
        steps = found.first_repeat().map_or(steps, |generation| steps.min(generation - start.generation));
        verdict = Some(found);
    }
    let (target, about) = (start.generation + steps, start.about);
    drop(start.cells);
    let advanced = if args.csv { print_rows(&mut universe, target) } else { advance(&mut universe, target) };
    if interrupted() {
        give_up(&universe, &args);
    }
    advanced?;
    deliver(&universe, about, &args)?;
    report(&universe, verdict, &args)
}

/// Finds now what would otherwise lose the result of a long run.
fn check_output(path: &Path, format: Option<Format>) -> Result<(), Failure> {
    let name = path.to_string_lossy().to_lowercase();
    if format.is_none() && [".png", ".gif", ".svg"].iter().any(|picture| name.ends_with(picture)) {
        return Err(Failure::new("run saves .rle, .cells, .lif or .mc; for a picture, use lifeboat render"));
    }
    disk::check_place(path).map_err(|error| Failure::new(format!("{} cannot be saved: {error}", path.display())))
}

fn stopped_at(generation: u64, limit: Limit) -> Failure {
    Failure::new(format!("stopped at generation {}: {limit}", grouped(generation.into())))
}

fn find_repeat(start: &Pattern, steps: u64, args: &Args) -> Result<Verdict, Failure> {
    let mut search = RepeatSearch::new(start, steps, args.options())?;
    let progress = Progress::new(steps, "generations");
    while !interrupted() {
        match search.resume(Budget::time(SLICE)) {
            Ok(Some(verdict)) => return Ok(verdict),
            Ok(None) => progress.set(search.universe().generation() - start.generation),
            Err(limit) => return Err(stopped_at(search.universe().generation(), limit)),
        }
    }
    drop(progress);
    give_up(search.universe(), args)
}

fn advance(universe: &mut Universe, target: u64) -> Result<(), Failure> {
    let first = universe.generation();
    let progress = Progress::new(target - first, "generations");
    while !interrupted() && !advance_slice(universe, target)? {
        progress.set(universe.generation() - first);
    }
    Ok(())
}

fn advance_slice(universe: &mut Universe, target: u64) -> Result<bool, Failure> {
    universe.advance(target, Budget::time(SLICE)).map_err(|limit| stopped_at(universe.generation(), limit))
}

fn print_rows(universe: &mut Universe, target: u64) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let first = universe.generation();
    // On a terminal the rows show the progress, and a bar would get in among them.
    let progress = (!io::IsTerminal::is_terminal(&io::stdout())).then(|| Progress::new(target - first, "generations"));
    let mut next_flush = Budget::time(SLICE);
    writeln!(out, "generation,population")?;
    for generation in first..=target {
        while !interrupted() && !advance_slice(universe, generation)? {}
        if universe.generation() < generation {
            break;
        }
        writeln!(out, "{generation},{}", universe.population())?;
        if next_flush.is_spent() {
            out.flush()?;
            progress.iter().for_each(|progress| progress.set(generation - first));
            next_flush = Budget::time(SLICE);
        }
    }
    Ok(out.flush()?)
}

/// Reports how far the run got before Ctrl+C, and ends the process.
fn give_up(universe: &Universe, args: &Args) -> ! {
    let unsaved = args.output.as_ref().map(|path| format!("; {} was not written", path.display()));
    tell(format_args!("lifeboat: interrupted at generation {}{}", universe.generation(), unsaved.unwrap_or_default()));
    // Whoever pressed Ctrl+C may have ended the reader of our output too.
    let _ = report(universe, None, args);
    exit_interrupted()
}

/// Prints or saves the pattern, if that was asked for.
fn deliver(universe: &Universe, about: About, args: &Args) -> Result<(), Failure> {
    let Some(format) = args.format().or(args.output.as_deref().map(disk::format_for)) else { return Ok(()) };
    let pattern = Pattern::of(universe, about);
    let delivered = match args.output.as_deref().filter(|_| !args.prints_pattern()) {
        Some(path) => disk::save_pattern_unless(interrupted, path, &pattern, Some(format)).map_err(Failure::new),
        None => {
            let mut out = Stoppable { out: io::stdout().lock(), stop: interrupted };
            formats::write(&pattern, format, &mut out).map_err(Failure::from)
        }
    };
    if delivered.is_err() && interrupted() {
        give_up(universe, args);
    }
    delivered?;
    if let Some(loss) = format.leaves_out(&pattern).filter(|_| !args.prints_pattern()) {
        tell(format_args!("lifeboat: note: {loss}"));
    }
    Ok(())
}

#[derive(serde::Serialize)]
struct Summary {
    generation: u64,
    population: u128,
    rule: String,
    bounds: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
}

fn report(universe: &Universe, verdict: Option<Verdict>, args: &Args) -> Result<(), Failure> {
    if args.csv || args.prints_pattern() {
        verdict.into_iter().for_each(tell);
        return Ok(());
    }
    let rule = format!("{}{}", universe.rule(), universe.topology());
    let (generation, population, bounds) = (universe.generation(), universe.population(), universe.bounds());
    if args.json {
        return print_json(&Summary { generation, population, rule, bounds, verdict });
    }
    let name = universe.rule().name().map(|name| format!(" ({name})")).unwrap_or_default();
    let place = |Rect { x, y, width, height }| format!("{width} × {height}, top left at ({x}, {y})");
    let mut out = io::stdout().lock();
    writeln!(out, "generation  {}\npopulation  {}", grouped(generation.into()), grouped(population))?;
    writeln!(out, "rule        {rule}{name}\nbounds      {}", bounds.map_or("none".into(), place))?;
    Ok(verdict.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))?)
}

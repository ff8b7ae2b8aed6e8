//! Reads a puzzle's TOML file, and checks that it can be played.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Spanned;

use super::map::Map;
use super::{Goal, Puzzle};
use crate::catalog;
use crate::count::grouped;
use crate::formats::{About, Pattern, decode_text};
use crate::life::{Cell, Rule, Topology, parse_rule};

const VERSION: i64 = 1;
pub const LARGEST_FILE: usize = 1 << 20;
const MOST_GENERATIONS: u64 = 10_000;
const MOST_CELLS: u64 = 1_000_000;

/// Why a file is no puzzle. It displays as `line 3: cause`; put the file's name in front.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PuzzleError {
    line: Option<usize>,
    cause: String,
}

impl Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: ")).and_then(|()| f.write_str(&self.cause))
    }
}

/// Read first and alone, since a later version may have keys that this one does not know.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    title: String,
    intro: Option<String>,
    task: String,
    #[serde(default)]
    hints: Vec<String>,
    afterword: Option<String>,
    budget: Spanned<i64>,
    goal: Spanned<GoalName>,
    generations: Option<Spanned<i64>>,
    period: Option<Spanned<i64>>,
    population: Option<Spanned<i64>>,
    pattern: Option<Spanned<String>>,
    rule: Option<Spanned<String>>,
    board: Spanned<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum GoalName {
    Still,
    Oscillator,
    Spaceship,
    Empty,
    Hit,
    Keep,
    Fill,
    Clear,
    Outlive,
    Reach,
    Become,
}

/// Whether the bytes are meant as a puzzle and not as a pattern. They may still have faults.
pub fn is_puzzle(bytes: &[u8]) -> bool {
    crate::formats::is_puzzle(&decode_text(&bytes[..bytes.len().min(LARGEST_FILE)]))
}

/// Reads a puzzle, in any of the encodings and line ends that editors save.
pub fn read(bytes: &[u8]) -> Result<Puzzle, PuzzleError> {
    if bytes.len() > LARGEST_FILE {
        return Err(PuzzleError { line: None, cause: "a puzzle's file can be at most 1 MiB".into() });
    }
    let text = decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
    let source = Source(text.trim_end_matches(['\0', '\u{1A}']));
    match source.parse::<Header>()?.version {
        None => Err(PuzzleError { line: None, cause: format!("a puzzle starts with the line: version = {VERSION}") }),
        Some(version) if *version.get_ref() != VERSION => {
            let cause = format!("this Lifeboat reads puzzles of version {VERSION}, and this is version {version}");
            Err(source.fault(&version, cause))
        }
        Some(_) => source.puzzle(source.parse()?),
    }
}

/// The file's text, in which faults are placed.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn fault<T>(&self, value: &Spanned<T>, cause: impl Display) -> PuzzleError {
        PuzzleError { line: Some(self.line_at(value.span().start)), cause: cause.to_string() }
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, PuzzleError> {
        toml::from_str(self.0).map_err(|error| {
            // A missing key is on no line.
            let span = error.span().filter(|_| !error.message().starts_with("missing field"));
            PuzzleError { line: span.map(|span| self.line_at(span.start)), cause: prose(error.message()) }
        })
    }

    fn number(&self, value: &Spanned<i64>, key: &str, range: RangeInclusive<u64>) -> Result<u64, PuzzleError> {
        let cause = || format!("{key} must be from {} to {}", range.start(), grouped((*range.end()).into()));
        let number = u64::try_from(*value.get_ref()).ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.fault(value, cause()))
    }

    fn puzzle(&self, mut file: File) -> Result<Puzzle, PuzzleError> {
        let map = self.map(&file.board)?;
        let (rule, topology) = self.world(file.rule.as_ref())?;
        let budget = self.number(&file.budget, "budget", 1..=MOST_CELLS)? as u32;
        let goal = self.goal(&mut file)?;
        let about = About { name: Some(prose(&file.title)), ..About::default() };
        let mut puzzle = Puzzle {
            id: String::new(),
            title: prose(&file.title),
            intro: file.intro.as_deref().map(prose),
            task: prose(&file.task),
            hints: file.hints.iter().map(|hint| prose(hint)).collect(),
            afterword: file.afterword.as_deref().map(prose),
            budget,
            goal,
            start: Pattern { cells: map.live(), rule, topology, generation: 0, about },
            paintable: map.paintable(),
            marked: map.marked(),
            solution: map.solution(),
            area: map.area,
        };
        puzzle.id = fingerprint(&puzzle);
        why_unplayable(&puzzle).map_or(Ok(puzzle), |cause| Err(self.fault(&file.board, cause)))
    }

    fn map(&self, board: &Spanned<String>) -> Result<Map, PuzzleError> {
        Map::read(board.get_ref()).map_err(|(index, cause)| {
            // Counted from the end, because TOML drops a line break that follows the opening quotes.
            let (first, last) = (self.line_at(board.span().start), self.line_at(board.span().end - 1));
            let below = board.get_ref().matches('\n').count().saturating_sub(index);
            PuzzleError { line: Some(last.saturating_sub(below).max(first)), cause }
        })
    }

    fn world(&self, rule: Option<&Spanned<String>>) -> Result<(Rule, Topology), PuzzleError> {
        let parsed =
            rule.map(|rule| parse_rule(rule.get_ref()).map_err(|error| self.fault(rule, error))).transpose()?;
        Ok(parsed.map_or_else(Default::default, |(rule, world)| (rule, world.unwrap_or_default())))
    }

    /// Takes from the file the keys that its goal needs. One that is left over is a mistake.
    fn goal(&self, file: &mut File) -> Result<Goal, PuzzleError> {
        let missing = |key: &str| self.fault(&file.goal, format!("this goal needs a line with {key} = ..."));
        let take =
            |value: &mut Option<_>, key, range| self.number(&value.take().ok_or_else(|| missing(key))?, key, range);
        let mut time = || take(&mut file.generations, "generations", 1..=MOST_GENERATIONS);
        let goal = match file.goal.get_ref() {
            GoalName::Still => Goal::Still,
            GoalName::Oscillator => {
                Goal::Oscillator { period: take(&mut file.period, "period", 2..=MOST_GENERATIONS)? }
            }
            GoalName::Spaceship => Goal::Spaceship { within: time()? },
            GoalName::Empty => Goal::Empty { within: time()? },
            GoalName::Hit => Goal::Hit { within: time()? },
            GoalName::Keep => Goal::Keep { until: time()? },
            GoalName::Fill => Goal::Fill { at: time()? },
            GoalName::Clear => Goal::Clear { at: time()? },
            GoalName::Outlive => Goal::Outlive { generations: time()? },
            GoalName::Reach => {
                Goal::Reach { within: time()?, population: take(&mut file.population, "population", 1..=MOST_CELLS)? }
            }
            GoalName::Become => Goal::Become {
                within: time()?,
                id: self.entry(&file.pattern.take().ok_or_else(|| missing("pattern"))?)?,
            },
        };
        let spare = [&file.generations, &file.period, &file.population].into_iter().flatten().map(Spanned::span);
        let spare = spare.chain(file.pattern.as_ref().map(Spanned::span)).next().map(|span| Spanned::new(span, ()));
        spare.map_or(Ok(goal), |key| Err(self.fault(&key, "this line means nothing to the goal; remove it")))
    }

    fn entry(&self, name: &Spanned<String>) -> Result<&'static str, PuzzleError> {
        catalog::find(name.get_ref()).map(|entry| entry.id).ok_or_else(|| {
            let hint = catalog::suggest(name.get_ref()).map(|entry| format!("; did you mean \"{}\"?", entry.id));
            self.fault(name, format!("no built-in pattern has this name{}", hint.unwrap_or_default()))
        })
    }
}

fn why_unplayable(puzzle: &Puzzle) -> Option<&'static str> {
    let faults = [
        (puzzle.paintable.is_empty(), "the player can change nothing; draw their squares as _ or o"),
        (puzzle.goal.needs_marks() && puzzle.marked.is_empty(), "this goal needs marked cells; draw them as x or X"),
        (puzzle.par() > puzzle.budget, "the solution (+ and -) changes more cells than the budget allows"),
        (!puzzle.start.topology.area().covers(puzzle.area), "the board is larger than the rule's world"),
    ];
    faults.into_iter().find_map(|(is_so, cause)| is_so.then_some(cause))
}

/// An id that stays the same when the wording changes, and changes when a score would no longer be fair.
fn fingerprint(puzzle: &Puzzle) -> String {
    let mut sum = flate2::Crc::new();
    sum.update(format!("{} {} {}", puzzle.goal.key(), puzzle.budget, puzzle.start.rule_text()).as_bytes());
    for cells in [&puzzle.start.cells, &puzzle.paintable, &puzzle.marked] {
        cells.runs().for_each(|(Cell { x, y }, length)| sum.update(format!("{x},{y},{length} ").as_bytes()));
        sum.update(b"/");
    }
    format!("file-{:08x}", sum.sum())
}

/// Text to be wrapped on the screen: an empty line parts paragraphs, and any other white space is one space.
fn prose(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let words = |paragraph: &str| paragraph.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    text.split("\n\n").map(words).filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
}

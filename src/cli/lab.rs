//! `lifeboat lab`: the classroom lab in the terminal. Boards go to standard output, and questions to standard error.

use std::io::{self, BufWriter, Bytes, IsTerminal, Read, StdinLock, Write};

use super::Failure;
use super::progress::tell;
use crate::analysis::Verdict;
use crate::count;
use crate::formats::{decode_text, is_blank, quoted};
use crate::life::Snapshot;
use crate::play::lab::{LabRun, TypedCells, World, write_introduction};

/// The most bytes in a line of input.
const LONGEST_LINE: usize = 16 << 20;

const EXAMPLES: &str = "Examples:
  lifeboat lab                                        type cells, then step through the boards
  echo 10 10  10 11  10 12 | lifeboat lab --steps 10  find out whether a pattern becomes stable
  lifeboat lab --steps 10 < cells.txt > boards.txt    keep a transcript";

/// Do the classroom lab in the terminal: type live cells, then watch their generations
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The world's height
    #[arg(long, default_value_t = World::CLASSROOM.rows, value_parser = side, allow_negative_numbers = true)]
    rows: u32,
    /// The world's width
    #[arg(long, default_value_t = World::CLASSROOM.columns, value_parser = side, allow_negative_numbers = true)]
    cols: u32,
    /// Do not ask after each board: go on until one repeats an earlier one, or N steps are done
    #[arg(long, value_name = "N", value_parser = count::parse, allow_negative_numbers = true)]
    steps: Option<u64>,
}

fn side(text: &str) -> Result<u32, String> {
    let side = count::parse(text).ok().filter(|side| (1..=World::LONGEST_SIDE.into()).contains(side));
    side.map(|side| side as u32).ok_or_else(|| format!("give a number from 1 to {}", World::LONGEST_SIDE))
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let world = World { rows: args.rows, columns: args.cols };
    let (mut answers, mut out) = (Answers::new(), BufWriter::new(io::stdout().lock()));
    write_introduction(&world.pattern(Snapshot::default()), &mut out)?;
    out.flush()?;
    let mut run = LabRun::new(world.pattern(ask_for_cells(world, &mut answers)?))?;
    match args.steps {
        Some(steps) => drop(run.run(steps, &mut out)?),
        None => step_on_request(&mut run, &mut answers, &mut out)?,
    }
    Ok(out.flush()?)
}

fn ask_for_cells(world: World, answers: &mut Answers) -> Result<Snapshot, Failure> {
    tell(format_args!("\nType each live cell as {}, such as: 1 1", world.ranges()));
    let mut typed = TypedCells::new(world);
    while !typed.is_finished() {
        let question = match typed.lone_row() {
            Some(row) => format!("Column for row {row}: "),
            None => "Row and column (-1 to finish): ".into(),
        };
        match answers.ask(&question)? {
            Some(line) => typed.add_line(&line).into_iter().for_each(tell),
            None => typed.finish().into_iter().for_each(tell),
        }
    }
    Ok(typed.cells())
}

fn step_on_request(run: &mut LabRun, answers: &mut Answers, out: &mut impl Write) -> Result<(), Failure> {
    let mut has_verdict = false;
    loop {
        run.write_board(out)?;
        if !has_verdict && !matches!(run.verdict(), Verdict::NotStable { .. }) {
            has_verdict = true;
            writeln!(out, "{}", run.verdict())?;
        }
        out.flush()?;
        if !wants_more(answers)? {
            return Ok(());
        }
        run.step()?;
    }
}

fn wants_more(answers: &mut Answers) -> Result<bool, Failure> {
    while let Some(answer) = answers.ask("Show the next generation? [Y/n] ")? {
        match answer.trim_matches(is_blank).to_lowercase().as_str() {
            "" | "y" | "yes" => return Ok(true),
            "n" | "no" | "d" | "done" | "q" | "quit" => break,
            _ => tell(format_args!("{} is not an answer: Y or Enter goes on, and N ends.", quoted(&answer))),
        }
    }
    Ok(false)
}

/// The lines of standard input, typed by a person or read from a file saved on any system.
struct Answers {
    input: Bytes<StdinLock<'static>>,
    /// Whether the last line ended in a carriage return, so that a line feed now is part of the same break.
    after_return: bool,
    has_ended: bool,
}

impl Answers {
    fn new() -> Self {
        Self { input: io::stdin().lock().bytes(), after_return: false, has_ended: false }
    }

    /// The answer, or `None` from the end of the input on.
    fn ask(&mut self, question: &str) -> Result<Option<String>, Failure> {
        if self.has_ended {
            return Ok(None);
        }
        let _ = write!(io::stderr(), "{question}");
        let answer = self.read_line()?;
        // Only a terminal shows the Enter that ends the question's line.
        if self.has_ended || !io::stdin().is_terminal() {
            tell("");
        }
        Ok(answer)
    }

    fn read_line(&mut self) -> Result<Option<String>, Failure> {
        let mut line = Vec::new();
        for _ in 0..LONGEST_LINE {
            let Some(byte) = self.input.next().transpose()? else {
                self.has_ended = true;
                return Ok((!line.is_empty()).then(|| decode_text(&line).into_owned()));
            };
            // Without its zero bytes and its mark, the UTF-16 that Windows PowerShell saves is plain text.
            if matches!(byte, 0 | 0xFE | 0xFF) {
                continue;
            }
            match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => return Ok(Some(decode_text(&line).into_owned())),
                _ => line.push(byte),
            }
        }
        Err(Failure::new("standard input has a line of over 16 MiB, so it is not a list of cells"))
    }
}

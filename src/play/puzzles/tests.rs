//! Every lesson and puzzle is played; each goal is won and lost; and damaged files are refused without a panic.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::life::{Budget, Cell, Options, Snapshot};

const SAMPLE: &str = "version = 1
title = \"Café\"
task = \"Mend it.\"
budget = 2
goal = \"still\"
board = '''
.Oo_
.O+_
'''
";

/// In slices with no time at all, as a slow machine would.
fn outcome(puzzle: &Puzzle, board: Snapshot) -> Outcome {
    let mut job = judge(puzzle, board, Options::default());
    std::iter::repeat_with(|| job.advance(Budget::time(Duration::ZERO))).flatten().next().unwrap().unwrap()
}

fn built_in() -> impl Iterator<Item = &'static Puzzle> {
    lessons().iter().chain(puzzles())
}

#[test]
fn each_stored_solution_wins_and_doing_nothing_does_not() {
    assert!(lessons().len() >= 7 && puzzles().len() >= 15);
    for puzzle in built_in() {
        assert_eq!(puzzle.cost(&puzzle.solved()).map(|cost| puzzle.stars(cost)), Ok(3), "{}", puzzle.id);
        assert_eq!(outcome(puzzle, puzzle.solved()).failure, None, "{}", puzzle.id);
        assert!(!outcome(puzzle, puzzle.start.cells.clone()).is_win(), "{}", puzzle.id);
        assert!(!puzzle.hints.is_empty() && puzzle.afterword.is_some(), "{}", puzzle.id);
    }
    assert_eq!(built_in().map(|puzzle| &puzzle.id).collect::<BTreeSet<_>>().len(), built_in().count());
}

#[test]
fn the_first_three_puzzles_take_one_click_among_a_dozen_squares() {
    for puzzle in &puzzles()[..3] {
        assert!(puzzle.par() == 1 && puzzle.paintable.population() <= 12, "{}", puzzle.id);
    }
}

#[test]
fn each_goal_is_won_and_lost_at_the_right_generation() {
    let (glider, block, blinker, r) = (".O._\n..O\nOOO", "OO_\nOO", "OOO_", ".OO_\nOO\n.O");
    let glider_and = |mark: &str| format!("{glider}\n.{mark}");
    for (goal, board, generation, is_win) in [
        ("'still'", block, 1, true),
        ("'still'", blinker, 1, false),
        ("'still'", "_", 1, false),
        ("'oscillator'\nperiod = 2", blinker, 2, true),
        ("'oscillator'\nperiod = 2", block, 1, false),
        ("'oscillator'\nperiod = 4", blinker, 2, false),
        ("'oscillator'\nperiod = 4", glider, 4, false),
        ("'spaceship'\ngenerations = 9", glider, 4, true),
        ("'spaceship'\ngenerations = 9", block, 1, false),
        ("'empty'\ngenerations = 2", "O.._\n.O\n..O", 2, true),
        ("'empty'\ngenerations = 1", "O.._\n.O\n..O", 1, false),
        ("'empty'\ngenerations = 99", blinker, 2, false),
        ("'hit'\ngenerations = 9", &glider_and("x"), 1, true),
        ("'hit'\ngenerations = 9", &glider_and("......x"), 9, false),
        ("'hit'\ngenerations = 9", "XX_\nXX", 1, false),
        ("'keep'\ngenerations = 9", &glider_and("......x"), 9, true),
        ("'keep'\ngenerations = 9", &glider_and("x"), 1, false),
        ("'fill'\ngenerations = 2", "XXX_", 2, true),
        ("'fill'\ngenerations = 3", "XXX_", 3, false),
        ("'clear'\ngenerations = 3", "XOX_", 3, true),
        ("'clear'\ngenerations = 3", "XXX_", 3, false),
        ("'outlive'\ngenerations = 1102", r, 1102, true),
        ("'outlive'\ngenerations = 1103", r, 1103, false),
        ("'outlive'\ngenerations = 5", glider, 0, false),
        ("'reach'\ngenerations = 9\npopulation = 9", r, 3, true),
        ("'reach'\ngenerations = 9\npopulation = 6", glider, 9, false),
        ("'become'\ngenerations = 9\npattern = 'Beehive'", "O_\nO\nO\nO", 2, true),
        ("'become'\ngenerations = 9\npattern = 'Beehive'", block, 1, false),
    ] {
        let file = format!("version = 1\ntitle = ''\ntask = ''\nbudget = 1\ngoal = {goal}\nboard = '''{board}'''");
        let puzzle = read(file.as_bytes()).unwrap();
        let outcome = outcome(&puzzle, puzzle.start.cells.clone());
        assert_eq!((outcome.generation, outcome.is_win()), (generation, is_win), "{goal}\n{board}");
    }
}

#[test]
fn a_stroke_is_trimmed_to_the_area_and_the_budget() {
    let puzzle = read(SAMPLE.as_bytes()).unwrap();
    let [outside, a, b, c, own] = [(-2, 0), (0, 0), (1, 0), (1, -1), (0, -1)].map(|(x, y)| Cell::new(x, y));
    let start = &puzzle.start.cells;
    assert_eq!(puzzle.trim(start, vec![outside, a, b, c], true), Ok(vec![a, b]));
    assert_eq!(puzzle.trim(start, vec![outside], true), Err(Refusal::OutsideArea));
    let spent = puzzle.changes(&Snapshot::from_iter([a, b]));
    assert_eq!(puzzle.trim(&spent, vec![own], false), Err(Refusal::OverBudget(2)));
    assert_eq!(puzzle.trim(&spent, vec![a, own], false), Ok(vec![a, own]));
    assert_eq!(puzzle.cost(&Snapshot::default()), Err(Refusal::OutsideArea));
}

#[test]
fn stars_fall_from_par_to_the_budget() {
    let puzzle = Puzzle { budget: 5, ..read(SAMPLE.as_bytes()).unwrap() };
    assert_eq!([1, 2, 3, 4, 5].map(|cost| puzzle.stars(cost)), [3, 2, 2, 1, 1]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = format!("# Zoë's\n{SAMPLE}").replace('é', "\\u00E9").chars().map(|c| c as u8).collect();
    let texts = [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " \n\n\t"),
        SAMPLE.replace(' ', "\u{A0}"),
        SAMPLE.replace(".O+_", ". * + _"),
        format!("\u{FEFF}# A remark\n{SAMPLE}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert!(is_puzzle(&bytes));
        assert_eq!(read(&bytes), read(SAMPLE.as_bytes()), "{}", String::from_utf8_lossy(&bytes));
    }
    assert!(!is_puzzle(b"board = [[0, 1], [1, 1]]\nboard = step(board)\n"), "a program is no puzzle");
    assert!(crate::catalog::patterns().iter().all(|entry| !is_puzzle(entry.text().as_bytes())));
}

#[test]
fn a_score_is_kept_through_new_wording_but_not_through_a_new_board() {
    let id = |from, to| read(SAMPLE.replace(from, to).as_bytes()).unwrap().id;
    // Saved scores are filed under this, so it must not change from one release to the next.
    assert_eq!(id("Mend", "Fix"), "file-fa321f12");
    assert_ne!(id(".Oo_", ".Oo."), id("Mend", "Fix"));
}

#[test]
fn goals_keep_the_spelling_that_scores_are_filed_under() {
    use super::Goal::*;
    for (goal, key) in [
        (Oscillator { period: 2 }, "Oscillator { period: 2 }"),
        (Spaceship { within: 4 }, "Spaceship { within: 4 }"),
        (Empty { within: 4 }, "Empty { within: 4 }"),
        (Hit { within: 4 }, "Hit { within: 4 }"),
        (Keep { until: 4 }, "Keep { until: 4 }"),
        (Fill { at: 4 }, "Fill { at: 4 }"),
        (Clear { at: 4 }, "Clear { at: 4 }"),
        (Outlive { generations: 4 }, "Outlive { generations: 4 }"),
        (Reach { population: 9, within: 4 }, "Reach { population: 9, within: 4 }"),
        (Become { id: "glider", within: 4 }, "Become { id: \"glider\", within: 4 }"),
    ] {
        assert_eq!(goal.key(), key);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let wide = "_".repeat(257);
    for (from, to, message) in [
        ("version = 1\n", "", "a puzzle starts with the line: version = 1"),
        ("version = 1", "version = 2\nmusic = true", "line 1: this Lifeboat reads puzzles of version 1"),
        ("task = \"Mend it.\"\n", "", "missing field `task`"),
        ("\"Mend it.\"", "\"Mend it.", "line 3: "),
        ("budget = 2", "budgit = 2", "line 4: unknown field `budgit`"),
        ("budget = 2", "budget = -2", "line 4: budget must be from 1 to 1,000,000"),
        ("\"still\"", "\"stable\"", "line 5: unknown variant `stable`, expected one of `still`"),
        ("\"still\"", "'empty'", "line 5: this goal needs a line with generations"),
        ("\"still\"", "'empty'\ngenerations = 10001", "line 6: generations must be from 1 to 10,000"),
        ("\"still\"", "'still'\nperiod = 3", "line 6: this line means nothing to the goal"),
        ("\"still\"", "'hit'\ngenerations = 5", "line 7: this goal needs marked cells"),
        ("\"still\"", "'become'\ngenerations = 5\npattern = 'blok'", "line 7: no built-in pattern has this name; did"),
        ("\"still\"", "'still'\nrule = 'B9'", "line 6: "),
        ("\"still\"", "'still'\nrule = 'B3/S23:T3,3'", "line 7: the board is larger than the rule's world"),
        (".O+_", ".0+_", "line 8: a board is drawn with . O _ o + - x X, and '0' is none"),
        (".Oo_", &wide, "line 7: a board can be at most 256 cells"),
        (".O+_", "++++", "line 6: the solution (+ and -) changes more cells"),
        (".Oo_\n.O+_", "OO", "line 6: the player can change nothing"),
    ] {
        let error = read(SAMPLE.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

/// Bits of syntax, which take a damaged file further than random bytes do.
const SCRAPS: [&str; 16] = [
    "\n",
    "\"",
    "'''",
    "\\n",
    "=",
    "[",
    "0",
    "-",
    "9999",
    "9223372036854775807",
    "é",
    "_x",
    "+",
    "\nperiod = 3\n",
    "\nrule = 'B2/S:T40,40'\n",
    "\ngoal = 'keep'\n",
];

fn damage(bytes: &mut Vec<u8>, (kind, at, other, byte): (u8, Index, Index, u8)) {
    let at = at.index(bytes.len() + 1);
    let end = at + other.index((bytes.len() - at).min(40) + 1);
    match kind {
        0 => drop(bytes.drain(at..end)),
        1 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        2 => drop(bytes.splice(at..at, other.get(&SCRAPS).bytes())),
        3 => bytes.truncate(at),
        _ => drop(bytes.splice(at..end.min(at + 1), [byte])),
    }
}

proptest! {
    // The number of cases comes from PROPTEST_CASES, if that is set.
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_played(
        file: Index,
        blows in prop::collection::vec((0..6_u8, any::<Index>(), any::<Index>(), any::<u8>()), 1..4),
    ) {
        let files: Vec<_> = LESSON_FILES.files().chain(PUZZLE_FILES.files()).collect();
        let mut bytes = file.get(&files).contents().to_vec();
        blows.into_iter().for_each(|blow| damage(&mut bytes, blow));
        is_puzzle(&bytes);
        match read(&bytes) {
            Ok(puzzle) => {
                prop_assert!(puzzle.cost(&puzzle.solved()).is_ok());
                let mut job = judge(&puzzle, puzzle.solved(), Options::default());
                let outcome = (0..20).find_map(|_| job.advance(Budget::time(Duration::ZERO))).map(Result::unwrap);
                prop_assert!(outcome.is_none_or(|outcome| outcome.generation <= puzzle.goal.deadline()));
            }
            Err(error) => prop_assert!(error.to_string().len() > "line 1: ".len()),
        }
    }
}

//! `lifeboat lab`, held against a plain grid of rows and columns.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};

use crate::support::{command, lifeboat};

/// Live cells by row and column.
type Board = BTreeSet<(i32, i32)>;

const CLASSROOM: (i32, i32) = (20, 80);
const BLINKER: [(i32, i32); 3] = [(10, 10), (10, 11), (10, 12)];
const BOAT: [(i32, i32); 5] = [(10, 10), (11, 10), (10, 11), (12, 11), (11, 12)];
const GLIDER: [(i32, i32); 5] = [(10, 10), (10, 11), (10, 12), (11, 10), (12, 11)];
const R_PENTOMINO: [(i32, i32); 5] = [(10, 11), (10, 12), (11, 10), (11, 11), (12, 11)];

fn next(board: &Board, (rows, columns): (i32, i32)) -> Board {
    let places = (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column)));
    let lives = |&(row, column): &(i32, i32)| {
        let in_square: usize =
            (row - 1..=row + 1).map(|row| board.range((row, column - 1)..=(row, column + 1)).count()).sum();
        in_square == 3 || in_square == 4 && board.contains(&(row, column))
    };
    places.filter(lives).collect()
}

fn typed(cells: &[(i32, i32)]) -> String {
    cells.iter().map(|(row, column)| format!("{row} {column}\n")).collect::<String>() + "-1\n"
}

/// The boards of a transcript, after checking their headings and their shape.
fn boards(transcript: &str, (rows, columns): (i32, i32)) -> Vec<Board> {
    let (mut lines, mut boards) = (transcript.lines().peekable(), Vec::new());
    while let Some(heading) = lines.find(|line| line.starts_with("Generation")) {
        let mut board = Board::new();
        for row in 1..=rows {
            let line = lines.next().unwrap();
            assert!(line.len() == columns as usize && line.chars().all(|c| c == '*' || c == ' '), "{line:?}");
            board.extend(line.match_indices('*').map(|(index, _)| (row, index as i32 + 1)));
        }
        assert_eq!(heading, format!("Generation {} (population {})", boards.len(), board.len()));
        assert!(lines.peek().is_none_or(|line| !line.starts_with(['*', ' '])));
        boards.push(board);
    }
    boards
}

/// Checks that `--steps` prints the right boards and stops at the first repeat. Returns the verdict.
#[track_caller]
fn verdict(cells: &[(i32, i32)], size: (i32, i32), steps: usize) -> String {
    let mut expected = vec![Board::from_iter(cells.iter().copied())];
    while let Some((last, earlier)) = expected.split_last().filter(|(last, earlier)| !earlier.contains(last)) {
        if earlier.len() == steps {
            break;
        }
        expected.push(next(last, size));
    }
    let [rows, columns, steps] = [size.0.to_string(), size.1.to_string(), steps.to_string()];
    let transcript = lifeboat(&["lab", "--rows", &rows, "--cols", &columns, "--steps", &steps], typed(cells)).text();
    assert_eq!(boards(&transcript, size), expected);
    transcript.lines().last().unwrap().to_owned()
}

/// The first board for some input, and what was said on standard error.
fn entered(input: impl AsRef<[u8]>) -> (Board, String) {
    let outcome = lifeboat(&["lab", "--steps", "0"], input);
    let said = outcome.stderr.clone();
    (boards(&outcome.text(), CLASSROOM).remove(0), said)
}

#[test]
fn the_four_exercises_get_their_verdicts() {
    assert_eq!(verdict(&BLINKER, CLASSROOM, 10), "The pattern repeats with period 2, from generation 0.");
    assert_eq!(verdict(&BOAT, CLASSROOM, 10), "The pattern is stable: nothing changes from generation 0 on.");
    assert_eq!(verdict(&GLIDER, CLASSROOM, 10), "The pattern is not stable within 10 steps.");
    assert_eq!(verdict(&R_PENTOMINO, CLASSROOM, 10), "The pattern is not stable within 10 steps.");
}

#[test]
fn a_verdict_needs_the_repeat_within_the_steps() {
    assert_eq!(verdict(&BLINKER, CLASSROOM, 1), "The pattern is not stable within 1 step.");
    assert_eq!(verdict(&BLINKER, CLASSROOM, 2), "The pattern repeats with period 2, from generation 0.");
    let row_of_ten: Vec<_> = (30..40).map(|column| (10, column)).collect();
    assert_eq!(verdict(&row_of_ten, CLASSROOM, 16), "The pattern is not stable within 16 steps.");
    assert_eq!(verdict(&row_of_ten, CLASSROOM, 17), "The pattern repeats with period 15, from generation 2.");
}

#[test]
fn a_pattern_has_died_as_soon_as_its_board_is_empty() {
    for steps in [1, 10] {
        assert_eq!(verdict(&[(5, 5)], CLASSROOM, steps), "The pattern has died: no cell is alive from generation 1.");
    }
    assert_eq!(verdict(&[], CLASSROOM, 0), "The pattern has died: no cell is alive from generation 0.");
}

#[test]
fn the_border_is_dead_along_every_edge_and_in_every_corner() {
    let along_edges = [
        [(1, 40), (1, 41), (1, 42)],
        [(20, 5), (20, 6), (20, 7)],
        [(9, 1), (10, 1), (11, 1)],
        [(9, 80), (10, 80), (11, 80)],
    ];
    assert!(verdict(along_edges.as_flattened(), CLASSROOM, 10).contains("died"));
    let in_corners = [
        [(1, 1), (1, 2), (2, 1)],
        [(1, 80), (1, 79), (2, 80)],
        [(20, 1), (20, 2), (19, 1)],
        [(20, 80), (20, 79), (19, 80)],
    ];
    assert!(verdict(in_corners.as_flattened(), CLASSROOM, 10).contains("stable: nothing changes from generation 1"));
    assert!(verdict(&GLIDER, CLASSROOM, 100).contains("is stable"), "a glider ends as a block in the corner");
    for (rows, columns) in [CLASSROOM, (7, 5), (1, 1), (1, 9), (2, 65)] {
        let places = (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column)));
        let frame: Vec<_> =
            places.filter(|&(row, column)| [1, rows].contains(&row) || [1, columns].contains(&column)).collect();
        verdict(&frame, (rows, columns), 40);
    }
}

#[test]
fn cells_can_be_typed_in_any_usual_way() {
    let utf16: Vec<u8> = "\u{feff}10 10\r\n10 11\r\n10 12\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "10,10\n10, 11\n10 ,12\n-1\n",
        "(10, 10) (10,11), (10 12)\n-1 -1\n",
        "10\t10\r\n\r\n  10\t11 \r\n10\t12\r\n-1\r\n",
        "10 10\r10 11\r10 12\r",
        "10 10 10 11 10 12 -1 5\n7 7\n",
        "\u{feff}10 10\n10 11\n10 11\n010 +12",
        "10\n10\n10\n11\n10 12\n(−1, 0)\n3 3\n",
    ];
    for input in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let (board, said) = entered(input);
        assert_eq!(board, BLINKER.into(), "{input:?}");
        assert!(!said.contains("A cell is"), "{said}");
    }
}

#[test]
fn a_mistake_gets_the_valid_range_and_costs_no_other_cell() {
    for (mistake, named) in [
        ("0 5", "Row 0, column 5 is outside"),
        ("21 5", "Row 21, column 5 is outside"),
        ("5 0", "Row 5, column 0 is outside"),
        ("5 81", "Row 5, column 81 is outside"),
        ("5 -1", "Row 5, column -1 is outside"),
        ("-2 5", "Row -2, column 5 is outside"),
        ("99999999999999999999999 5", "is outside"),
        ("ten 5 6 7", "\"ten\" is not a whole number, so the rest of its line was skipped"),
        ("5 five", "\"five\" is not a whole number"),
        ("5.5 6", "\"5.5\" is not a whole number"),
        ("5", "Row 5 came without a column"),
    ] {
        let (board, said) = entered(format!("10 10\n{mistake}\n10 11\n10 12\n-1\n"));
        assert_eq!(board, BLINKER.into(), "{mistake}");
        let (_, after) = said.split_once(named).unwrap_or_else(|| panic!("{mistake} gave {said}"));
        assert!(after.contains("a row from 1 to 20 and a column from 1 to 80") && after.contains("Row and column"));
    }
    assert!(entered("10 10 7\n-1\n").1.contains("Row 7 came without a column"));
}

#[test]
fn it_goes_on_for_as_long_as_it_is_asked_to() {
    for (answers, count) in
        [("", 1), ("N\ny\n", 1), ("Y\ny\n\nD\ny\n", 4), ("\r\n yes \r\nq\r\ny\r\n", 3), ("what\ny\nn\n", 2)]
    {
        let outcome = lifeboat(&["lab"], typed(&GLIDER) + answers);
        assert!(outcome.stderr.contains("[Y/n]") && !outcome.stdout.contains("[Y/n]"));
        let expected = std::iter::successors(Some(Board::from(GLIDER)), |board| Some(next(board, CLASSROOM)));
        assert_eq!(boards(&outcome.text(), CLASSROOM), expected.take(count).collect::<Vec<_>>(), "{answers:?}");
    }
}

#[test]
fn the_verdict_comes_once_under_the_board_that_shows_it() {
    let transcript = lifeboat(&["lab"], typed(&BLINKER) + "y\ny\ny\ny\n").text();
    let said: Vec<&str> =
        transcript.lines().filter(|line| line.starts_with("Gen") || line.starts_with("The pattern")).collect();
    assert_eq!((said.len(), said[3]), (6, "The pattern repeats with period 2, from generation 0."));
}

#[test]
fn a_board_is_shown_before_the_answer_is_awaited() {
    let mut lab = command(&["lab"]).spawn().unwrap();
    lab.stdin.as_mut().unwrap().write_all(typed(&BOAT).as_bytes()).unwrap();
    let mut lines = BufReader::new(lab.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == "Generation 0 (population 5)"));
    assert!(lab.wait().unwrap().success());
}

#[test]
fn a_transcript_opens_as_a_pattern_in_the_same_world() {
    let transcript = lifeboat(&["lab", "--steps", "3"], typed(&GLIDER)).text();
    let summary = lifeboat(&["run", "-", "--json"], transcript).json();
    assert_eq!(summary["rule"], "B3/S23:P80,20");
    assert_eq!(summary["bounds"], serde_json::json!({"x": -31, "y": -1, "width": 3, "height": 3}));
}

#[test]
fn a_world_without_cells_is_bad_usage() {
    for arguments in [["lab", "--rows", "0"], ["lab", "--cols", "-3"], ["lab", "--steps", "ten"]] {
        assert_eq!(lifeboat(&arguments, "").code, Some(2), "{arguments:?}");
    }
}

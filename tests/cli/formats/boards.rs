//! Boards as people's own programs print and store them. Each is read right or refused with the cause.

use lifeboat::formats::{self, Choices, PairOrder, ReadOptions};
use lifeboat::life::{Cell, Rect, Snapshot};
use proptest::prelude::*;
use proptest::sample::select;

use super::{at_origin, read, runs_after, seeded};
use crate::support::lifeboat;

/// Unlike a glider, it has no symmetry that would hide a swap of rows and columns.
const BOARD: [&str; 5] = ["......", ".OO...", "..O.O.", ".OOO..", "......"];

fn cells_of(rows: &[&str]) -> Snapshot {
    let row = |(row, y): (&&str, i64)| row.match_indices('O').map(|(x, _)| Cell::new(x as i64, y)).collect::<Vec<_>>();
    at_origin(&rows.iter().zip(0..).flat_map(row).collect())
}

/// [`BOARD`] in these symbols, with `between` between cells, and each row in place of the `{}` of `row`. A `{n}` there
/// is the row's number.
fn drawn(live: &str, dead: &str, between: &str, row: &str) -> String {
    let cells = |row: &str| row.chars().map(|c| if c == 'O' { live } else { dead }).collect::<Vec<_>>().join(between);
    BOARD.iter().zip(0..).map(|(line, n)| row.replace("{n}", &n.to_string()).replace("{}", &cells(line))).collect()
}

fn lines(live: &str, dead: &str, between: &str) -> String {
    drawn(live, dead, between, "{}\n")
}

/// The live cells of [`BOARD`], each in place of the `{x}` and `{y}` of `pair`.
fn listed(pair: &str) -> String {
    let cells = BOARD.iter().enumerate().flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x, y)));
    cells.map(|(x, y)| pair.replace("{x}", &x.to_string()).replace("{y}", &y.to_string())).collect()
}

/// Checks all the texts before it fails, and names each that is wrong.
#[track_caller]
fn assert_all_are_the_board(texts: impl IntoIterator<Item = String>) {
    let fault = |text: String| match formats::read(text.as_bytes(), &ReadOptions::default()) {
        Ok(opened) if at_origin(&opened.pattern.cells) == cells_of(&BOARD) => None,
        Ok(opened) => Some(format!("{text}\ngave {:?}\n\n", opened.pattern.cells)),
        Err(error) => Some(format!("{text}\ngave {error}\n\n")),
    };
    let faults: String = texts.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}

/// Grids and lists in each of the ways in which they are found. The damage tests start from these too.
pub fn samples() -> Vec<String> {
    vec![
        format!("Generation 0\n5 6\n{}", lines("#", ".", "")),
        format!("+------+\n{}+------+\n", drawn("█", " ", "", "|{}|\n")),
        format!(",0,1,2,3,4,5\n{}", drawn("1", "0", ",", "{n},{}\n")),
        format!("int[][] board = {{\n{}}};\n", drawn("true", "false", ", ", "  {{}}, // row {n}\n")),
        format!("{{\"rule\": \"B3/S23\", \"rows\": [{}]}}", drawn("*", "-", "", "\"{}\", ")),
        format!("{{\"width\": 6, \"cells\": [{}]}}", drawn("1", "0", ",", "{},")),
        format!("row,col\n{}-1,-1\n", listed("{y},{x}\n")),
        format!("[{}]", listed("{\"x\": {x}, \"y\": {y}}, ")),
        "! dblife\n2O\n.O.O\n3O\n".into(),
    ]
}

#[test]
fn small_boards_give_these_cells() {
    const GLIDER: &str = "bo$2bo$3o!";
    for (input, runs) in [
        ("##..\n##..\n....", "2o$2o!"),
        ("##\n##", "2o$2o!"),
        ("██\n██", "2o$2o!"),
        ("1 1\n1 1", "2o$2o!"),
        ("2 2\n11\n11", "2o$2o!"),
        ("[[1,1],[1,1]]", "2o$2o!"),
        ("0 0\n0 1\n1 0\n1 1", "2o$2o!"),
        ("! block\n2O\n2O", "2o$2o!"),
        ("-O-\n--O\nOOO", GLIDER),
        ("_*_\n__*\n***", GLIDER),
        ("bob\nbbo\nooo", GLIDER),
        ("bob\nbbo\nooo!", GLIDER),
        ("x = 3, y = 3\nbob\nbbo\nooo", GLIDER),
        ("x = 3, y = 3\n.O.\n..O\nOOO", GLIDER),
        ("x = 3, y = 3\nbo\n2bo\n3o!", GLIDER),
        ("! glider\n.O\n2.O\n3O", GLIDER),
        ("3 3\n.O.\n..O\nOOO", GLIDER),
        ("3 3\n010001111", GLIDER),
        (".#\n..#\n###", GLIDER),
        (" #\n  #\n###", GLIDER),
        ("#\n# Glider\n#\n.#.\n..#\n###", GLIDER),
        (" ▀▄\n▀▀▀", GLIDER),
        ("[0 1 0; 0 0 1; 1 1 1]", GLIDER),
        (".O./..O/OOO", GLIDER),
        ("> .O.\n> ..O\n> OOO", GLIDER),
        (".!.\n..!\n!!!", GLIDER),
        ("`#`\n``#\n###", GLIDER),
        ("0,1,0;\n0,0,1;\n1,1,1;", GLIDER),
        ("0:\n.#.\n..#\n###", GLIDER),
        ("1\n3 3\n010\n001\n111", GLIDER),
        ("*  \n\n***", "o2$3o!"),
        ("#Life 1.06\nrow,col\n0,1\n1,2\n2,0\n2,1\n2,2", GLIDER),
        ("row,col\n0,1\n1,2\n2,0\n2,1\n2,2", GLIDER),
        ("1 0\n2 1\n0 2\n1 2\n2 2\n-1 -1", GLIDER),
        ("0 -1\n-1 0\n-1 -1", "2o$o!"),
        ("...\n###\n...", "3o!"),
        ("000\n111\n000", "3o!"),
        ("###", "3o!"),
        ("0,0,0\n0,0,0", "!"),
        ("---\n---\n---", "!"),
    ] {
        assert_eq!(runs_after(input, "0"), runs, "{input}");
    }
}

#[test]
fn a_grid_is_read_in_any_two_symbols_and_with_any_separator() {
    let marks = "#. #- x- @_ *. *- O- O_ X_ X0 *0 10 0. 1. +- ob █░ █· ■□ ●○ 🟩⬛ 🟥⬜ 🦠. A. TF AD #~ %. $.";
    let marks = marks.split(' ').map(|pair| pair.split_at(pair.chars().next().unwrap().len_utf8()));
    let words =
        [("true", "false"), ("True", "False"), ("TRUE", "FALSE"), ("alive", "dead"), ("1.0", "0.0"), ("1", "-1")];
    let separators = [" ", "  ", ",", ", ", ";", "\t", "|", " | "];
    assert_all_are_the_board(
        marks.clone().chain([("◼\u{fe0f}", "◻\u{fe0f}")]).map(|(live, dead)| lines(live, dead, "")),
    );
    assert_all_are_the_board(
        marks.chain(words).flat_map(|(live, dead)| separators.map(|between| lines(live, dead, between))),
    );
    assert_all_are_the_board(["*", "#", "X", "o", "@", "█", "1", "0", "■"].map(|live| lines(live, " ", "")));
    assert_all_are_the_board(
        [",", ";", "\t"].into_iter().flat_map(|between| ["x", "1"].map(|live| lines(live, "", between))),
    );
    let wide = [("██", "  "), ("██", "░░"), ("[]", "  "), ("[]", ". "), ("[X]", "[ ]"), ("🟩", "  "), (" * ", " . ")];
    assert_all_are_the_board(wide.map(|(live, dead)| lines(live, dead, "")));
}

#[test]
fn a_grid_is_read_with_whatever_is_printed_round_it() {
    let grids =
        [lines("#", ".", ""), lines("*", " ", ""), lines("1", "0", ""), lines("1", "0", " "), lines("O", "-", "")];
    let round = [
        "5 6\n{}",
        "6x5\n{}",
        "5\n6\n{}",
        "5,6\n\n{}",
        "5 6 100\n{}",
        "rows = 5\ncols = 6\n{}",
        "x = 6, y = 5\n{}",
        "Generation 1:\n5 6\n{}",
        "Generation 0 (population 7)\n{}",
        "=== Generation 10 ===\n{}Population: 7\n",
        "# My board\n# by Zoë\n{}",
        "// start\n{}",
        "! comment\n{}",
        "==========\n{}==========\n",
        "\x1b[H\x1b[2J{}",
        "Welcome to the Game of Life!\nHow many rows? 5\nHow many columns? 6\n\n{}\nPress Enter to go on\n",
        "Here is mine:\n\n```\n{}```\n\nIs it right?",
        "board = \"\"\"\n{}\"\"\"\n",
    ];
    assert_all_are_the_board(grids.iter().flat_map(|grid| round.map(|text| text.replace("{}", grid))));
    assert_all_are_the_board([
        format!("10\n10\n{}", drawn("1", "0", "", "{}0000\n") + &"0000000000\n".repeat(5)),
        format!("+------+\n{}+------+\n", drawn("*", " ", "", "|{}|\n")),
        format!("--------\n{}--------\n", drawn("O", "-", "", "|{}|\n")),
        format!("╔══════╗\n{}╚══════╝\n", drawn("■", " ", "", "║{}║\n")),
        format!("########\n{}########\n", drawn("*", " ", "", "#{}#\n")),
        format!("########\n{}########\n", drawn("O", ".", "", "#{}#\n")),
        format!("+---+---+\n{}", drawn("X", " ", " | ", "| {} |\n+---+---+\n")),
        format!("|a|b|c|d|e|f|\n|---|---|---|---|---|---|\n{}", drawn("1", "0", "|", "|{}|\n")),
        format!("  0 1 2 3 4 5\n{}", drawn("*", ".", " ", "{n} {}\n")),
        format!("  012345\n{}", drawn("*", " ", "", "{n}|{}|\n")),
        format!("  012345\n{}", drawn("*", " ", "", "{n} {}\n")),
        drawn("1", "0", " ", "Row {n}: {}\n"),
        drawn("1", "0", ",", "{},\n"),
        drawn("1", "0", " ", "{}\n\n"),
        drawn("#", ".", "", "{}\n\n"),
        drawn("\"1\"", "\"0\"", ",", "{}\n"),
        format!("A,B,C,D,E,F\n{},,,,,\n", lines("1", "0", ",")),
        format!("sep=;\nc1;c2;c3;c4;c5;c6\n{}", lines("1", "0", ";")),
        lines("1E+00", "0E+00", ","),
        lines("1,00", "0,00", ";"),
        lines("1.000000000000000000e+00", "0.000000000000000000e+00", " "),
    ]);
}

#[test]
fn an_array_is_read_from_json_and_from_source_code() {
    let program = |array: String| {
        format!(
            "import sys\nx = 0\ny = 0\nSTEPS = [(-1,-1),(-1,0),(-1,1),(0,-1),(0,1),(1,-1),(1,0),(1,1)]\n{array}\n\
             def step(board):\n    new = copy(board)\n    for r in range(0, 5):\n        for c in range(0, 6):\n\
             \x20           new[r][c] = rule(board, r, c)\n    return new\nboard = step(board)\nprint(board)\n"
        )
    };
    let arrays = [
        format!("[{}]", drawn("1", "0", ",", "[{}],")),
        format!("[\n{}]", drawn("true", "false", ",\n    ", "  [\n    {}\n  ],\n")),
        format!("{{\"size\": [6, 5], \"name\": \"mine\", \"grid\": [{}]}}", drawn("1", "0", ", ", "[{}], ")),
        format!("[{}]", drawn("1.", "0.", " ", "[{}]\n ")),
        format!("[{}]", drawn(" True", "False", " ", "[{}]\n ")),
        format!("[{}]", drawn("'*'", "' '", " ", "[{}]\n ")),
        drawn("#", ".", ", ", "[{}]\n"),
        format!("board = np.array([\n{}], dtype=int)", drawn("1", "0", ", ", "    [{}],  # row {n} (top)\n")),
        format!("char g[5][6] = {{\n{}}};", drawn("'X'", "' '", ", ", "  {{}}, /* {n} */\n")),
        format!("int g[30] = {{\n{}}};", drawn("1", "0", ", ", "  {},\n")),
        format!("let g = vec![{}];", drawn("Cell::Alive", "Cell::Dead", ", ", "vec![{}],\n")),
        drawn("1", "0", ", ", "grid[{n}] = new int[] {{}};\n"),
        format!("val g = arrayOf({})", drawn("1", "0", ", ", "intArrayOf({}),\n")),
        format!("const rows = [\n{}];", drawn("#", ".", "", "  '{}',\n")),
        format!("String[] rows = {{{}}};", drawn("*", " ", "", "\"{}\", ")),
        format!("String s = {} \"\";", drawn("O", ".", "", "\"{}\\n\" +\n")),
        format!("s = \"{}\"", drawn("O", ".", "", "{}\\n")),
        drawn("*", ".", "", "System.out.println(\"{}\");\n"),
        format!("s = '''\n{}'''", lines("#", ".", "")),
        format!("cells = {{{}}}", listed("({x}, {y}), ")),
        format!("var start = List.of({});", listed("new Point({x}, {y}), ")),
        listed("grid[{x}][{y}] = 1;\n"),
        listed("board.setAlive({x}, {y});\n"),
    ];
    assert_all_are_the_board(arrays.clone().into_iter().chain(arrays.map(program)).chain(samples()));
}

#[test]
fn a_list_of_pairs_is_read_in_the_order_that_it_names() {
    let plain = [
        "{x} {y}\n",
        "{x},{y}\n",
        "{x};{y}\n",
        "({x}, {y})\n",
        "({x},{y}) ",
        "{x},{y} ",
        "[{x}, {y}],\n",
        "{x}.0 {y}.0\n",
    ];
    let named = ["x={x}, y={y}\n", "row {y} col {x}\n", "{\"y\": {y}, \"x\": {x}}\n", "Cell(row={y}, col={x}), "];
    assert_all_are_the_board(plain.into_iter().chain(named).map(listed));
    let all_cells = (0..30).map(|at| format!("{},{},{}\n", at / 6, at % 6, &BOARD[at / 6][at % 6..][..1] == "O"));
    assert_all_are_the_board([
        format!("x,y\n{}", listed("{x},{y}\n")),
        format!("x,y\n{}", listed("{x}E+00,0.{y}00e+01\n")),
        format!("Y\tX\n{}", listed("{y}\t{x}\n")),
        format!("\"Row\",\"Column\"\n{}", listed("\"{y}\",\"{x}\"\n")),
        format!("# live cells: row col\n{}", listed("{y} {x}\n")),
        format!("Live cells (row, column):\n{}", listed("({y}, {x}) ")),
        format!("id,row,col\n{}", listed("9,{y},{x}\n")),
        format!("20 20\nrow col\n{}", listed("{y} {x}\n")),
        format!("row,col,alive\n{}", all_cells.collect::<String>()),
        format!("generation,x,y\n{}1,7,7\n", listed("0,{x},{y}\n")),
        format!("7\n{}", listed("{x} {y}\n")),
        format!("20 20\n7\n{}", listed("{x} {y}\n")),
        format!("20 20\n{}", listed("{x},{y}\n")),
        format!("{}-1 -1\n", listed("{x} {y}\n")),
        format!("{}-1\n", listed("{x} {y}\n")),
        format!("{{\"rows\": 20, \"size\": [20, 20], \"alive\": [{}]}}", listed("[{x}, {y}], ")),
        format!("[{}]", listed("\"{x},{y}\", ")),
    ]);
}

#[test]
fn of_several_boards_the_first_is_read_with_a_warning() {
    let grids =
        [lines("#", ".", ""), lines("O", ".", ""), lines("O", "-", ""), lines("1", "0", ","), lines("*", " ", "")];
    let twice = ["{}\n{}", "Generation 0\n{}Generation 1\n{}", "!Name: a\n{}!Name: b\n{}", "{}------------\n{}"];
    let mut texts: Vec<String> = grids.iter().flat_map(|grid| twice.map(|text| text.replace("{}", grid))).collect();
    texts.extend([
        format!("!Name: a\n{}!Name: b\nOO\nOO\n", grids[1].trim_end()),
        format!("[[{0}], [{0}]]", drawn("1", "0", ",", "[{}],")),
        format!("Generation 0:\n{}Generation 1:\n9 9\n", listed("{x} {y}\n")),
        format!("{0}\n{0}9 9\n", listed("{x} {y}\n")),
        format!("#Life 1.06\n{}#Life 1.06\n9 9\n", listed("{x} {y}\n")),
        format!("#Life 1.05\n{}#Life 1.05\n#P 9 9\n*\n", lines("*", ".", "")),
        format!("One:\n```\n{}```\nTwo:\n```\n3o!\n```\n", grids[1]),
    ]);
    assert_all_are_the_board(texts.clone());
    for text in texts {
        let opened = read(&text);
        assert!(opened.lossy && opened.notes.iter().any(|note| note.contains("only the first")), "{text}");
    }
}

#[test]
fn the_reading_is_said() {
    assert!(lifeboat(&["run", "-"], "##..\n##..\n....").stderr.contains("`#` taken as alive"));
    assert!(lifeboat(&["run", "-"], "1 0\n2 1\n-1 -1").stderr.contains("the end of the list"));
    assert!(lifeboat(&["run", "-"], "1 0\n2 1\n").stderr.contains("add --order row-col"));
    assert!(lifeboat(&["run", "-"], "5 5\n.#.\n..#\n###").stderr.contains("given as 5 by 5, but the grid has 3 rows"));
    let summary = lifeboat(&["run", "-", "--json"], "{\"rule\": \"B36/S23\", \"cells\": [[1, 2], [2, 2]]}").json();
    assert_eq!(summary["rule"], "B36/S23");
}

#[test]
fn where_the_reading_cannot_be_told_each_is_offered_with_its_flag() {
    for (input, flags, runs) in [
        ("oXo\nooX\nXXX", ["--alive", "X"], "bo$2bo$3o!"),
        ("oXo\nooX\nXXX", ["--alive", "o"], "obo$2o!"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", ["--alive", "⬛"], "bo$2bo$3o!"),
        ("  *\n    *\n* * *", ["--reading", "1"], "bo$2bo$3o!"),
        ("  *\n    *\n* * *", ["--reading", "2"], "2bo$4bo$obobo!"),
        (".O.\n\n..O\n\nOOO", ["--reading", "1"], "bo$2bo$3o!"),
        ("9 9\n1 0\n2 1\n0 2\n1 2\n2 2", ["--reading", "1"], "bo$2bo$3o!"),
        ("[0,1,0,0,0,1,1,1,1]", ["--reading", "1"], "bo$2bo$3o!"),
        ("[[0,1],[1,1]]", ["--alive", "1"], "bo$2o!"),
        ("[[0,1],[1,1]]", ["--order", "x-y"], "2o!"),
    ] {
        let message = lifeboat(&["run", "-"], input).error().replace('"', "");
        assert!(message.contains(&flags.join(" ")), "{message}");
        let text = lifeboat(&[&["run", "-", "--to", "rle"], &flags[..]].concat(), input).text();
        assert_eq!(text.lines().last(), Some(runs), "{input}");

        let error = formats::read(input.as_bytes(), &ReadOptions::default()).unwrap_err();
        assert_eq!(error.readings().len(), 2, "{input}");
        for reading in error.readings() {
            let again = formats::read_with(input.as_bytes(), &ReadOptions::default(), &reading.choices).unwrap();
            assert_eq!(again.opened.pattern, reading.opened.pattern, "{}", reading.label);
            assert!(!reading.label.is_empty() && reading.opened.lossy);
        }
    }
}

#[test]
fn every_command_that_takes_a_pattern_takes_the_flags() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("a.svg");
    for command in [&["identify", "-"][..], &["census", "-"], &["render", "-", "-o", picture.to_str().unwrap()]] {
        assert!(lifeboat(command, "oXo\nooX\nXXX").error().contains("--alive X"));
        lifeboat(&[command, &["--alive", "X"]].concat(), "oXo\nooX\nXXX").text();
    }
    assert!(lifeboat(&["run", "-", "--alive", "Y"], "oXo\nooX\nXXX").error().contains("drawn in `o` and `X`"));
}

#[test]
fn a_list_without_a_header_offers_the_other_order() {
    let found =
        formats::read_with(listed("{y} {x}\n").as_bytes(), &ReadOptions::default(), &Choices::default()).unwrap();
    assert_eq!(found.others[0].choices.order, Some(PairOrder::RowFirst));
    assert_eq!(at_origin(&found.others[0].opened.pattern.cells), cells_of(&BOARD));
}

#[test]
fn a_board_with_a_slip_is_refused_with_line_and_cause() {
    for (input, line, cause) in [
        ("0 1 0\n0 2 1\n1 1 1", 2, "'2' is a third symbol in a grid of `0` and `1`"),
        ("0 2 2\n0 0 1\n1 1 1", 1, "third symbol"),
        (".#..\n..#.\n###.\n..?.", 4, "'?'"),
        ("0,1,0\n0,,1\n1,1,1", 2, "a cell is empty"),
        ("0 1 0\n0 1\n1 1 1", 2, "this row has 2 cells, and the first has 3"),
        ("True False\nTrue Flase\nFalse True", 2, "'Flase'"),
        ("[[0,1,0],\n[0,0,1],\n[1,7,1]]", 3, "'7'"),
        ("start: .#.\n..#\n###", 1, "third symbol"),
        ("#N/A,1,0\n0,0,1\n1,1,1", 1, "'#N/A'"),
        ("row,col\nNaN,1\n1,2\n2,2", 2, "two whole numbers"),
        ("row,col\n#DIV/0!,1\n1,2\n2,2", 2, "two whole numbers"),
        ("1 2\n2 2\nnan 2", 3, "two whole numbers"),
        ("1 2\n2 2\n3\n4 2", 3, "two whole numbers"),
        ("1 2\n2 2\n3.5 2", 3, "two whole numbers"),
        ("[(1, 2), (2, 2),\n(3, 2), (4, 2, 1)]", 2, "two whole numbers"),
        ("\x1b[32m█\x1b[31m█\n██", 1, "colour codes"),
        (" *\n\t*\n***", 2, "tab"),
    ] {
        let error = formats::read(input.as_bytes(), &ReadOptions::default()).expect_err(input);
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{input:?} gave {error}");
    }
}

#[test]
fn prose_and_source_code_without_a_board_are_refused() {
    let texts = [
        "Chapter 1\n\nIt was dark.\n\n* * *\n\nThen it was light.\n",
        "Life\n====\n\nNotes\n-----\n\n- one\n- two\n",
        "Hello\n...\nbye",
        "Dear Ann,\nsee you on 12 5 at 10:30.\nlove\nbob\n",
        "WOW!\nWhat a game.",
        "Use `*` for a live cell.\n`*` is a star.\n",
        "year,sales\n2020,15\n2021,40\n2022,31\n",
        "name,age,height\nAnn,12,150\nBob,13,160\n",
        "10:30\n11:45\n",
        "x = 5\n",
        "x = 0\ny = 0\nwhile x != 3:\n    x += 1\n",
        "/*\n *\n * Life\n *\n */\nint main() {\n    if (1) {\n        f(1, 2);\n    }\n}\n",
        "##########\n#        #\n#  Life  #\n#        #\n##########\nimport os\nprint(os.name)\n",
        "int dx[] = {-1, 0, 1};\nint dy[] = {1, 1, 0};\n",
        "STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]\n",
        "kernel = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])\n",
        "identity = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]\n",
        "moveTo(10, 20);\nlineTo(30, 40);\nlineTo(50, 20);\n",
        "{\"name\": \"life\", \"version\": [1, 0], \"tags\": [\"aa\", \"bb\"]}",
        "if version <= (3, 2):\n    old()\nelif version == (3, 3):\n    new()\nelif version == (3, 4):\n    newer()\n",
        "[{\"seed\": 7, \"number\": 5}, {\"seed\": 7, \"number\": 6}, {\"seed\": 7, \"number\": 7}]",
        "An RLE file ends in\n`!`, and a row in a dollar.\n",
        "#!/bin/sh\necho $HOME\n$EDITOR\n",
        include_str!("../../../LICENSE-MIT"),
        include_str!("../../../LICENSE-APACHE"),
        include_str!("../../../Cargo.toml"),
        include_str!("../../../src/count.rs"),
        include_str!("../../../src/life/geometry.rs"),
    ];
    let is_read = |text: &&str| {
        formats::read(text.as_bytes(), &ReadOptions::default())
            .map_or_else(|error| !error.readings().is_empty(), |_| true)
    };
    assert_eq!(texts.into_iter().filter(is_read).collect::<Vec<_>>(), [""; 0]);
}

proptest! {
    #![proptest_config(seeded())]

    /// Where a board is ambiguous, the right reading must be among those offered.
    #[test]
    fn a_random_board_is_never_misread(
        (width, height, density, seed) in (3..14_u64, 3..14_u64, select(&[0.1, 0.3, 0.5, 0.9][..]), any::<u64>()),
        (live, dead) in select(&[("#", "."), ("O", "."), ("x", "-"), ("1", "0"), ("X", "o"), ("@", "_"), ("o", "b"), ("■", "□")][..]),
        between in select(&["", " ", ",", "\t"][..]),
        (above, row, below) in select(&[("", "{}\n", ""), ("{size}\n", "{}\n", ""), ("Board:\n", "  {}\r\n", "Done"), ("", "|{}|\n", ""), ("rows = [", "\"{}\",\n", "]")][..]),
    ) {
        let cells = Snapshot::random(Rect::new(0, 0, width, height), density, seed, u64::MAX).unwrap();
        prop_assume!(cells.population() > 1 && cells.population() < u128::from(width * height));
        let line = |y| (0..width as i64).map(|x| if cells.get(Cell::new(x, y)) { live } else { dead }).collect::<Vec<_>>().join(between);
        let rows: String = (0..height as i64).map(|y| row.replace("{}", &line(y))).collect();
        let text = format!("{}{rows}{below}", above.replace("{size}", &format!("{height} {width}")));
        match formats::read(text.as_bytes(), &ReadOptions::default()) {
            Ok(opened) => prop_assert_eq!(opened.pattern.cells, cells, "{}", text),
            Err(error) => prop_assert!(error.readings().iter().any(|reading| reading.opened.pattern.cells == cells), "{}\n{}", text, error),
        }
    }
}

#[test]
fn a_title_names_a_list_and_its_header_does_not() {
    let name = |text: &str| formats::read(text.as_bytes(), &ReadOptions::default()).unwrap().pattern.about.name;
    assert_eq!([name("row,col\n0,1\n1,2\n2,2"), name("Mine\nrow,col\n0,1\n1,2\n2,2")], [None, Some("Mine".into())]);
}

//! How long editing and the timeline take on large boards: `cargo bench --no-default-features --bench editing`.

use std::time::{Duration, Instant};

use lifeboat::editing::{Document, Edit, RegionEdit};
use lifeboat::formats::{self, Format, Pattern};
use lifeboat::life::{Budget, Cell, Options, Orientation, Rect, Snapshot};

/// What the game gives the simulation in one frame.
const FRAME: Duration = Duration::from_millis(8);

fn main() {
    println!("{:<64}{:>12}{:>12}", "", "median ms", "worst ms");
    step_back();
    million_cells();
    wide_selection();
    large_running_board();
    long_jump();
    bookkeeping();
}

fn soup(side: u64) -> Pattern {
    let cells = Snapshot::random(Rect::new(0, 0, side, side), 0.5, 1, u64::MAX).expect("the soup fits");
    Pattern { cells, ..Pattern::default() }
}

fn board(pattern: Pattern) -> Document {
    Document::new(pattern, Options::default()).expect("the pattern fits")
}

/// Goes to `generation` frame by frame, as the game does.
fn play_to(board: &mut Document, generation: u64) {
    while !board.go_to(generation, Budget::time(FRAME)).expect("no limit is near") {}
}

fn edit(board: &mut Document, edit: Edit) {
    board.apply(edit).expect("the edit is allowed");
}

fn time(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

fn report(name: &str, repeats: u64, mut work: impl FnMut(u64)) {
    let mut times: Vec<f64> = (0..repeats).map(|round| time(|| work(round))).collect();
    times.sort_by(f64::total_cmp);
    println!("{name:<64}{:>12.2}{:>12.2}", times[times.len() / 2], times[times.len() - 1]);
}

fn step_back() {
    let mut board = board(soup(1024));
    play_to(&mut board, 10_000);
    report("1024² soup: one step back from generation 10,000, 200 times", 200, |round| {
        play_to(&mut board, 9_999 - round);
    });
    report("1024² soup: scrub to anywhere before", 100, |round| play_to(&mut board, round * 7_919 % 10_000));
}

fn million_cells() {
    let mut board = board(soup(1415));
    assert!(board.universe().population() >= 1_000_000 - 5_000);
    let mut area = Rect::new(0, 0, 1, 1);
    report("a million live cells: select all", 10, |_| area = board.universe().bounds().expect("there are cells"));
    report("a million live cells: copy as RLE", 10, |_| {
        let whole = board.pattern();
        let selected = Pattern { cells: whole.cells.cropped(area), ..whole };
        std::hint::black_box(formats::to_text(&selected, Format::Rle, usize::MAX).expect("RLE holds any soup"));
    });
    let turn = RegionEdit::Orient(Orientation::Clockwise);
    report("a million live cells: rotate", 10, |_| edit(&mut board, Edit::Region(area, turn)));
    report("a million live cells: undo", 10, |_| _ = board.undo().expect("the step fits"));
}

fn wide_selection() {
    let far = 1_000_000_000_000;
    let cells = (0..=1000).map(|index| Cell::new(index * (far / 1000), index % 7)).collect();
    let mut board = board(Pattern { cells, ..Pattern::default() });
    report("10^12 cells wide: select all and flip", 10, |_| {
        let area = board.universe().bounds().expect("there are cells");
        edit(&mut board, Edit::Region(area, RegionEdit::Orient(Orientation::FlipY)));
    });
}

fn large_running_board() {
    let mut board = board(soup(4096));
    let frame = |board: &mut Document| board.go_to(1 << 20, Budget::time(FRAME)).map(drop).expect("no limit is near");
    report("4096² soup: a frame with 8 ms of running", 300, |_| frame(&mut board));
    report("4096² soup: the same while painting", 300, |round| {
        let cells = (0..8).map(|row| Cell::new(round as i64, row)).collect();
        board.add(Edit::Paint { cells, alive: true }).expect("the edit fits");
        frame(&mut board);
    });
}

fn long_jump() {
    let mut board = board(soup(64));
    play_to(&mut board, 1 << 40);
    report("64² soup: one step back from generation 2^40, 20 times", 20, |round| {
        play_to(&mut board, (1 << 40) - 1 - round);
    });
}

/// The same run with and without a timeline.
fn bookkeeping() {
    println!("\n{:<52}{:>12}{:>12}{:>12}", "", "bare ms", "board ms", "past MB");
    for (side, generations) in [(1024, 10_000), (4096, 1_000), (256, 1_000_000)] {
        let mut universe = soup(side).universe(Options::default()).expect("the soup fits");
        let bare = time(|| while !universe.advance(generations, Budget::time(FRAME)).expect("no limit is near") {});
        let mut board = board(soup(side));
        let kept = time(|| play_to(&mut board, generations));
        let name = format!("{side}² soup to generation {generations}");
        println!("{name:<52}{bare:>12.0}{kept:>12.0}{:>12.1}", board.past_memory() as f64 / 1e6);
    }
}

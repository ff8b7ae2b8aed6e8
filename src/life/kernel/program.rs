//! Runs a rule's circuit on a window, each gate on all 4,096 cells before the next.

#![allow(clippy::needless_range_loop, reason = "a vector's index also gives its place in the sheets")]

use bytemuck::{Pod, Zeroable};

use super::synthesis::{ALIVE, CENTRE, COUNT, Circuit, DEAD, INPUTS};
use super::window::{Counter, Total, Window};
use crate::life::raw::Lanes;
use crate::life::raw::gates::SELECT;

/// A sheet holds one signal for a whole window, with a margin for one more vector before and after. The rows above and
/// below are then the same sheet, read from a vector earlier or later.
const MARGIN: usize = 8;
const SHEET: usize = MARGIN + 64 + MARGIN;
/// The first sheets hold the cells to the east, the cells themselves and those to the west; then come the inputs from
/// [`COUNT`] on, and then the gates' results.
const CELL_SHEETS: usize = 3;
const INPUT_SHEETS: usize = CELL_SHEETS + INPUTS - COUNT;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; 8]);

/// The sheets of one thread.
#[derive(Default)]
pub(crate) struct Workspace(Vec<CacheLine>);

/// Where a signal is: a sheet's first word, and how many rows down to look.
#[derive(Clone, Copy)]
struct Place {
    start: u32,
    down: i32,
}

impl Place {
    const fn sheet(index: usize) -> Self {
        Self { start: (index * SHEET + MARGIN) as u32, down: 0 }
    }

    const fn input(signal: usize) -> Self {
        match signal {
            ..COUNT => Self { down: 1 - signal as i32 / 3, ..Self::sheet(signal % 3) },
            _ => Self::sheet(CELL_SHEETS + signal - COUNT),
        }
    }

    #[inline(always)]
    fn offset<V: Lanes>(self) -> usize {
        self.start.wrapping_add_signed(self.down * V::COUNT as i32) as usize
    }

    #[inline(always)]
    fn words<V: Lanes>(self, sheets: &[u64]) -> &[u64] {
        &sheets[self.offset::<V>()..self.offset::<V>() + 64]
    }

    #[inline(always)]
    fn write<V: Lanes, const N: usize>(self, vectors: &[V; N], sheets: &mut [u64]) {
        let words = &mut sheets[self.offset::<V>()..self.offset::<V>() + 64];
        for i in 0..N {
            vectors[i].store(&mut words[i * V::COUNT..]);
        }
    }
}

/// A gate. Its result stays in registers for the next one.
struct Instruction {
    question: Place,
    /// `None` for the result of the gate before.
    yes: Option<Place>,
    no: Option<Place>,
    /// Where to keep the result, if a later gate needs it too.
    keep: Option<Place>,
}

pub(super) struct Program {
    instructions: Vec<Instruction>,
    sheets: usize,
    reads_neighbours: bool,
    counts: bool,
}

impl Program {
    /// Gives each gate that needs one a sheet whose signal is needed no more.
    pub fn new(circuit: &Circuit) -> Self {
        let mut gates = circuit.gates.clone();
        if gates.is_empty() || circuit.output != INPUTS + gates.len() - 1 {
            gates.push([ALIVE, circuit.output, DEAD]);
        }
        let last_use = |signal: usize| gates.iter().rposition(|gate| gate.contains(&signal));
        let mut places: Vec<Option<Place>> = (0..INPUTS).map(|signal| Some(Place::input(signal))).collect();
        // For each sheet after the inputs, the last gate that reads it.
        let mut leases: Vec<usize> = Vec::new();
        let mut instructions = Vec::new();
        for (index, &[question, yes, no]) in gates.iter().enumerate() {
            let keep = last_use(INPUTS + index).filter(|&last| last > index + 1).map(|last| {
                let sheet = leases.iter().position(|&until| until <= index).unwrap_or(leases.len());
                leases.resize(leases.len().max(sheet + 1), 0);
                leases[sheet] = last;
                Place::sheet(INPUT_SHEETS + sheet)
            });
            let operand = |signal: usize| places[signal].filter(|_| index == 0 || signal + 1 != INPUTS + index);
            instructions.push(Instruction {
                question: Place::input(question),
                yes: operand(yes),
                no: operand(no),
                keep,
            });
            places.push(keep);
        }
        let reads_neighbours = circuit.reads(|signal| signal < COUNT && signal != CENTRE);
        Self { instructions, sheets: INPUT_SHEETS + leases.len(), reads_neighbours, counts: circuit.counts() }
    }

    pub fn workspace(&self) -> Workspace {
        let mut lines = vec![CacheLine([0; 8]); self.sheets * SHEET / 8];
        bytemuck::cast_slice_mut(&mut lines)[Place::input(ALIVE).start as usize..][..64].fill(u64::MAX);
        Workspace(lines)
    }

    /// One generation.
    #[inline(always)]
    pub fn step<V: Lanes, const N: usize>(&self, window: &mut Window<V, N>, space: &mut Workspace) {
        let sheets: &mut [u64] = bytemuck::cast_slice_mut(&mut space.0);
        if self.reads_neighbours {
            write_neighbours(window, sheets);
        } else {
            Place::input(CENTRE).write(&window.0, sheets);
        }
        if self.counts {
            write_counts(window, sheets);
        }
        for instruction in &self.instructions {
            instruction.execute(&mut window.0, sheets);
        }
    }
}

impl Instruction {
    #[inline(always)]
    fn execute<V: Lanes, const N: usize>(&self, result: &mut [V; N], sheets: &mut [u64]) {
        #[inline(always)]
        fn at<V: Lanes>(words: &[u64], i: usize) -> V {
            V::load(&words[i * V::COUNT..])
        }
        let question = self.question.words::<V>(sheets);
        match (self.yes, self.no) {
            (None, None) => {}
            (None, Some(no)) => {
                let no = no.words::<V>(sheets);
                for i in 0..N {
                    result[i] = V::gate::<SELECT>(at(question, i), result[i], at(no, i));
                }
            }
            (Some(yes), None) => {
                let yes = yes.words::<V>(sheets);
                for i in 0..N {
                    result[i] = V::gate::<SELECT>(at(question, i), at(yes, i), result[i]);
                }
            }
            (Some(yes), Some(no)) => {
                let (yes, no) = (yes.words::<V>(sheets), no.words::<V>(sheets));
                for i in 0..N {
                    result[i] = V::gate::<SELECT>(at(question, i), at(yes, i), at(no, i));
                }
            }
        }
        if let Some(place) = self.keep {
            place.write(result, sheets);
        }
    }
}

#[inline(always)]
fn write_neighbours<V: Lanes, const N: usize>(window: &Window<V, N>, sheets: &mut [u64]) {
    #[inline(always)]
    fn write<V: Lanes>(cells: V, at: usize, sheets: &mut [u64]) {
        cells.shr(1).store(&mut sheets[at..]);
        cells.store(&mut sheets[SHEET + at..]);
        cells.shl(1).store(&mut sheets[2 * SHEET + at..]);
    }
    let sheets = &mut sheets[..CELL_SHEETS * SHEET];
    write(window.0[N - 1].lane_before(), MARGIN - V::COUNT, sheets);
    for i in 0..N {
        write(window.0[i], MARGIN + i * V::COUNT, sheets);
    }
    write(window.0[0].lane_after(), MARGIN + 64, sheets);
}

#[inline(always)]
fn write_counts<V: Lanes, const N: usize>(window: &Window<V, N>, sheets: &mut [u64]) {
    let sheets = &mut sheets[Place::input(COUNT).start as usize..][..4 * SHEET];
    let mut counter = Counter::new(window);
    for i in 0..N {
        let Total { one, twos: [two, other_two], four } = counter.total(window, i);
        let (other_four, at) = (two.and(other_two), i * V::COUNT);
        one.store(&mut sheets[at..]);
        two.xor(other_two).store(&mut sheets[SHEET + at..]);
        four.xor(other_four).store(&mut sheets[2 * SHEET + at..]);
        four.and(other_four).store(&mut sheets[3 * SHEET + at..]);
    }
}

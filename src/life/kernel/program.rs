//! Runs a rule's circuit on a window, each gate on eight vectors before the next.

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

/// Where a signal's first word is.
#[derive(Clone, Copy)]
struct Place(u32);

impl Place {
    const fn sheet(index: usize) -> Self {
        Self((index * SHEET + MARGIN) as u32)
    }

    /// With so many `lanes` to a vector, the next row is that many words on.
    const fn input(signal: usize, lanes: usize) -> Self {
        match signal {
            ..COUNT => Self(Self::sheet(signal % 3).0 + lanes as u32 - (signal / 3 * lanes) as u32),
            _ => Self::sheet(CELL_SHEETS + signal - COUNT),
        }
    }

    #[inline(always)]
    fn span<V: Lanes, const N: usize>(self, first: usize) -> std::ops::Range<usize> {
        let start = (self.0 + (first * V::COUNT) as u32) as usize;
        start..start + N * V::COUNT
    }

    /// `N` vectors of the signal, from vector `first` on.
    #[inline(always)]
    fn read<V: Lanes, const N: usize>(self, first: usize, sheets: &[u64]) -> [V; N] {
        let (words, mut vectors) = (&sheets[self.span::<V, N>(first)], [V::splat(0); N]);
        for i in 0..N {
            vectors[i] = V::load(&words[i * V::COUNT..]);
        }
        vectors
    }

    #[inline(always)]
    fn write<V: Lanes, const N: usize>(self, first: usize, vectors: &[V; N], sheets: &mut [u64]) {
        let words = &mut sheets[self.span::<V, N>(first)];
        for i in 0..N {
            vectors[i].store(&mut words[i * V::COUNT..]);
        }
    }
}

/// What to do with the signal in hand, which stays in registers from one instruction to the next.
#[derive(Clone, Copy)]
enum Instruction {
    Take(Place),
    /// Stores it for a later gate.
    Keep(Place),
    And(Place),
    AndNot(Place),
    Or(Place),
    OrNot(Place),
    /// Where the first is set it stays, and elsewhere the second takes its place.
    StayIf(Place, Place),
    /// Where the first is set the second takes its place.
    StayUnless(Place, Place),
}

pub(super) struct Program {
    instructions: Vec<Instruction>,
    sheets: usize,
    reads_neighbours: bool,
    counts: bool,
}

impl Program {
    /// Gives each gate that needs one a sheet whose signal is needed no more.
    pub fn new(circuit: &Circuit, lanes: usize) -> Self {
        let mut gates = circuit.gates.clone();
        if gates.is_empty() || circuit.output != INPUTS + gates.len() - 1 {
            gates.push([ALIVE, circuit.output, DEAD]);
        }
        let last_use = |signal: usize| gates.iter().rposition(|gate| gate.contains(&signal));
        let mut places: Vec<Option<Place>> = (0..INPUTS).map(|signal| Some(Place::input(signal, lanes))).collect();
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
            let is_in_hand = |signal: usize| index > 0 && signal + 1 == INPUTS + index;
            let holds_yes = is_in_hand(yes) || !is_in_hand(no) && ![DEAD, ALIVE].contains(&yes);
            let (held, other) = if holds_yes { (yes, no) } else { (no, yes) };
            let place = |signal: usize| places[signal].expect("a signal that is needed later is kept");
            instructions.extend((!is_in_hand(held)).then(|| Instruction::Take(place(held))));
            instructions.push(match (holds_yes, other) {
                (true, DEAD) => Instruction::And(place(question)),
                (true, ALIVE) => Instruction::OrNot(place(question)),
                (true, _) => Instruction::StayIf(place(question), place(other)),
                (false, DEAD) => Instruction::AndNot(place(question)),
                (false, ALIVE) => Instruction::Or(place(question)),
                (false, _) => Instruction::StayUnless(place(question), place(other)),
            });
            instructions.extend(keep.map(Instruction::Keep));
            places.push(keep);
        }

        let reads_neighbours = circuit.reads(|signal| signal < COUNT && signal != CENTRE);
        Self { instructions, sheets: INPUT_SHEETS + leases.len(), reads_neighbours, counts: circuit.counts() }
    }

    pub fn workspace(&self) -> Workspace {
        let mut lines = vec![CacheLine([0; 8]); self.sheets * SHEET / 8];
        bytemuck::cast_slice_mut(&mut lines)[Place::input(ALIVE, 0).0 as usize..][..64].fill(u64::MAX);
        Workspace(lines)
    }

    /// One generation.
    #[inline(always)]
    pub fn step<V: Lanes, const N: usize>(&self, window: &mut Window<V, N>, space: &mut Workspace) {
        let sheets: &mut [u64] = bytemuck::cast_slice_mut(&mut space.0);
        if self.reads_neighbours {
            write_neighbours(window, sheets);
        } else {
            Place::input(CENTRE, V::COUNT).write(0, &window.0, sheets);
        }
        if self.counts {
            write_counts(window, sheets);
        }
        match N {
            2 => self.run::<V, 2>(&mut window.0, sheets),
            4 => self.run::<V, 4>(&mut window.0, sheets),
            6 | 12 => self.run::<V, 6>(&mut window.0, sheets),
            _ => self.run::<V, 8>(&mut window.0, sheets),
        }
    }

    /// Runs all instructions on `N` vectors at a time.
    #[inline(always)]
    fn run<V: Lanes, const N: usize>(&self, results: &mut [V], sheets: &mut [u64]) {
        for (part, results) in results.chunks_exact_mut(N).enumerate() {
            let (first, mut held) = (part * N, [V::splat(0); N]);
            macro_rules! each {
                ($($place:ident),+ => |$held:ident| $next:expr) => {{
                    $(let $place = $place.read::<V, N>(first, sheets);)+
                    for i in 0..N {
                        let ($held, $($place),+) = (held[i], $($place[i]),+);
                        held[i] = $next;
                    }
                }};
            }
            for &instruction in &self.instructions {
                match instruction {
                    Instruction::Take(a) => held = a.read(first, sheets),
                    Instruction::Keep(a) => a.write(first, &held, sheets),
                    Instruction::And(a) => each!(a => |x| x.and(a)),
                    Instruction::AndNot(a) => each!(a => |x| x.without(a)),
                    Instruction::Or(a) => each!(a => |x| x.or(a)),
                    Instruction::OrNot(a) => each!(a => |x| x.or(a.xor(V::splat(u64::MAX)))),
                    Instruction::StayIf(a, b) => each!(a, b => |x| V::gate::<SELECT>(a, x, b)),
                    Instruction::StayUnless(a, b) => each!(a, b => |x| V::gate::<SELECT>(a, b, x)),
                }
            }
            results.copy_from_slice(&held);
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
    write(window.0[0].lane_after(), MARGIN + N * V::COUNT, sheets);
}

#[inline(always)]
fn write_counts<V: Lanes, const N: usize>(window: &Window<V, N>, sheets: &mut [u64]) {
    let sheets = &mut sheets[Place::input(COUNT, V::COUNT).0 as usize..][..4 * SHEET];
    let mut counter = Counter::new(window);
    unrolled!(for pair in N / 2 => {
        write_count(counter.total(window, 2 * pair % N), 2 * pair % N * V::COUNT, sheets);
        write_count(counter.total(window, (2 * pair + 1) % N), (2 * pair + 1) % N * V::COUNT, sheets);
    });
}

#[inline(always)]
fn write_count<V: Lanes>(Total { one, twos: [two, other_two], four }: Total<V>, at: usize, sheets: &mut [u64]) {
    let other_four = two.and(other_two);
    one.store(&mut sheets[at..]);
    two.xor(other_two).store(&mut sheets[SHEET + at..]);
    four.xor(other_four).store(&mut sheets[2 * SHEET + at..]);
    four.and(other_four).store(&mut sheets[3 * SHEET + at..]);
}

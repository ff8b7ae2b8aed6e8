//! Finds a short circuit for any rule.
//!
//! The circuit is a decision diagram: each gate picks one of two earlier signals by a third. It may look at the nine
//! cells and at the bits of their count, so a rule that is nearly totalistic costs little more than one that is.

use crate::life::Rule;

/// The signals that exist before any gate. First come the nine cells, numbered as the bits of [`Rule::next`].
pub(super) const CENTRE: usize = 4;
/// The four bits of the number of live cells among the nine, lowest first.
pub(super) const COUNT: usize = 9;
pub(super) const DEAD: usize = 13;
pub(super) const ALIVE: usize = 14;
pub(super) const INPUTS: usize = 15;

/// How long to look for a better order of selectors, in comparisons of signals.
const EFFORT: usize = 600_000;
/// The cost of counting the nine cells, where a gate costs 2, or 1 if it picks a constant.
const COUNTING_COST: usize = 10;

/// Gate `i` gives signal `INPUTS + i`.
pub(super) struct Circuit {
    /// Each is a selector, the signal to pass on where the selector is set, and the signal to pass on elsewhere.
    pub gates: Vec<[usize; 3]>,
    pub output: usize,
}

impl Circuit {
    pub fn reads(&self, signal: impl Fn(usize) -> bool) -> bool {
        self.gates.iter().flatten().chain([&self.output]).any(|&used| signal(used))
    }

    pub fn counts(&self) -> bool {
        self.reads(|signal| (COUNT..DEAD).contains(&signal))
    }

    fn cost(&self) -> usize {
        let cost =
            |&[_, yes, no]: &[usize; 3]| if [yes, no].iter().any(|part| [DEAD, ALIVE].contains(part)) { 1 } else { 2 };
        self.gates.iter().map(cost).sum::<usize>() + usize::from(self.counts()) * COUNTING_COST
    }
}

/// The shortest circuit that a bounded search finds. The same rule always gives the same one.
pub(super) fn circuit(rule: &Rule) -> Circuit {
    let input = |signal: usize| match signal {
        ..COUNT => Cases::such_that(|case| case >> signal & 1 == 1),
        COUNT..DEAD => Cases::such_that(|case| case.count_ones() >> (signal - COUNT) & 1 == 1),
        _ => Cases::such_that(|_| signal == ALIVE),
    };
    let inputs: Vec<Cases> = (0..INPUTS).map(input).collect();
    let goal =
        Goal { alive: Cases::such_that(|case| rule.next(case)), dead: Cases::such_that(|case| !rule.next(case)) };
    let ring = [7, 5, 1, 3, 8, 6, 0, 2];
    let by_count = [&[COUNT + 3, COUNT + 2, COUNT + 1, COUNT, CENTRE], &ring[..]].concat();
    let by_cells = [&ring[..], &[CENTRE]].concat();
    let [first, second] = [by_count, by_cells].map(|order| improve(order, &inputs, goal));
    if first.cost() <= second.cost() { first } else { second }
}

/// Moves one selector at a time to another place in the order, for as long as that helps.
fn improve(mut order: Vec<usize>, inputs: &[Cases], goal: Goal) -> Circuit {
    let mut effort = 0;
    let mut build = |order: &[usize]| {
        let mut builder = Builder { signals: inputs.to_vec(), gates: Vec::new(), effort: 0 };
        let output = builder.signal(goal, order);
        effort += builder.effort;
        (Circuit { gates: builder.gates, output }, effort < EFFORT / 2)
    };
    let (mut best, _) = build(&order);
    let places = order.len();
    for (from, to) in (1..places).flat_map(|distance| (0..places).map(move |from| (from, (from + distance) % places))) {
        let mut other = order.clone();
        let selector = other.remove(from);
        other.insert(to, selector);
        let (circuit, may_go_on) = build(&other);
        if circuit.cost() < best.cost() {
            (best, order) = (circuit, other);
        }
        if !may_go_on {
            break;
        }
    }
    best
}

/// A set of the 512 neighbourhoods.
#[derive(Clone, Copy)]
struct Cases([u64; 8]);

impl Cases {
    fn such_that(test: impl Fn(u16) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).map(|bit| u64::from(test(word as u16 * 64 + bit)) << bit).sum()))
    }

    fn select(self, yes: Self, no: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & yes.0[i] | !self.0[i] & no.0[i]))
    }

    fn is_empty(self) -> bool {
        self.0 == [0; 8]
    }
}

/// Where a signal must be set and where clear. In the other cases it may be either.
#[derive(Clone, Copy)]
struct Goal {
    alive: Cases,
    dead: Cases,
}

impl Goal {
    fn is_met_by(&self, signal: &Cases) -> bool {
        (0..8).all(|i| self.alive.0[i] & !signal.0[i] | self.dead.0[i] & signal.0[i] == 0)
    }

    /// The part of the goal where the selector is set, and the part where it is clear.
    fn split(self, selector: Cases) -> [Self; 2] {
        let none = Cases([0; 8]);
        [
            Self { alive: selector.select(self.alive, none), dead: selector.select(self.dead, none) },
            Self { alive: selector.select(none, self.alive), dead: selector.select(none, self.dead) },
        ]
    }
}

struct Builder {
    signals: Vec<Cases>,
    gates: Vec<[usize; 3]>,
    effort: usize,
}

impl Builder {
    /// A signal that meets the goal, splitting on the `selectors` in order if no existing signal or single gate does.
    fn signal(&mut self, goal: Goal, selectors: &[usize]) -> usize {
        if let Some(known) = self.find(goal) {
            return known;
        }
        for selector in 0..DEAD {
            let [yes, no] = goal.split(self.signals[selector]);
            if let Some(gate) = self.find(yes).and_then(|yes| Some([selector, yes, self.find(no)?])) {
                return self.add(gate);
            }
        }
        let is_open = |part: &Goal| !part.alive.is_empty() || !part.dead.is_empty();
        let place = selectors.iter().position(|&selector| goal.split(self.signals[selector]).iter().all(is_open));
        let place = place.expect("the nine cells tell any two cases apart");
        let [yes, no] = goal.split(self.signals[selectors[place]]);
        let (yes, no) = (self.signal(yes, &selectors[place + 1..]), self.signal(no, &selectors[place + 1..]));
        if yes == no { yes } else { self.add([selectors[place], yes, no]) }
    }

    fn find(&mut self, goal: Goal) -> Option<usize> {
        self.effort += self.signals.len();
        self.signals.iter().rposition(|signal| goal.is_met_by(signal))
    }

    fn add(&mut self, gate @ [selector, yes, no]: [usize; 3]) -> usize {
        self.signals.push(self.signals[selector].select(self.signals[yes], self.signals[no]));
        self.gates.push(gate);
        self.signals.len() - 1
    }
}

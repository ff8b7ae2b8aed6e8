//! What happens to one cell in the next generation, and why, in words that are right for any rule.

use super::cells::{CENTRE, around, bit};
use crate::life::{Cell, Rule, Universe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Born,
    Survives,
    /// It has fewer neighbours than any cell that survives.
    Lonely,
    /// It has more neighbours than any cell that survives.
    Overcrowded,
    /// It dies for neither of those reasons.
    Dies,
    StaysDead,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Born => "Is born",
            Self::Survives => "Survives",
            Self::Lonely => "Dies of loneliness",
            Self::Overcrowded => "Dies of overcrowding",
            Self::Dies => "Dies",
            Self::StaysDead => "Stays dead",
        }
    }
}

/// A cell's next step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fate {
    pub verdict: Verdict,
    /// The live neighbours that the rule counts.
    pub neighbours: u32,
    /// Such as "1 neighbour; it needs 2 or 3".
    pub reason: String,
}

impl Fate {
    /// The fate of the middle cell of a neighbourhood.
    pub fn of(neighbourhood: u16, rule: &Rule) -> Self {
        let centre = neighbourhood & CENTRE;
        let count = |neighbourhood: u16| (neighbourhood & rule.neighbours() & !CENTRE).count_ones();
        let neighbours = count(neighbourhood);
        // The counts with which a cell like this one is alive next, or dead next, in at least one arrangement.
        let counts = |alive: bool| -> Vec<u32> {
            let alike = (0..512).filter(|&other| other & CENTRE == centre && rule.next(other) == alive);
            let set = alike.fold(0, |set, other| set | 1 << count(other));
            (0..=8).filter(|count| set >> count & 1 == 1).collect()
        };
        let (living, dying) = (counts(true), counts(false));
        let verdict = match (centre != 0, rule.next(neighbourhood)) {
            (false, true) => Verdict::Born,
            (false, false) => Verdict::StaysDead,
            (true, true) => Verdict::Survives,
            (true, false) if living.first().is_some_and(|&least| neighbours < least) => Verdict::Lonely,
            (true, false) if living.last().is_some_and(|&most| neighbours > most) => Verdict::Overcrowded,
            (true, false) => Verdict::Dies,
        };
        let has = format!("{neighbours} neighbour{}", if neighbours == 1 { "" } else { "s" });
        let reason = if living.contains(&neighbours) && dying.contains(&neighbours) {
            format!(
                "{has}, in {} arrangement for this rule",
                if rule.next(neighbourhood) { "the right" } else { "the wrong" }
            )
        } else if living.is_empty() {
            format!("{has}; in this rule no cell {}", if centre == 0 { "is born" } else { "survives" })
        } else {
            format!("{has}; {} needs {}", if centre == 0 { "a birth" } else { "it" }, any_of(&living))
        };
        Self { verdict, neighbours, reason }
    }
}

/// The neighbourhood of a cell inside the world, as [`Rule::next`] takes it, seen across the world's edges.
pub fn neighbourhood(universe: &Universe, cell: Cell) -> u16 {
    let topology = universe.topology();
    let shown = |place| if topology.area().contains(place) { Some(place) } else { topology.source(place) };
    let live = around().filter(|&(dx, dy)| shown(cell.offset(dx, dy)).is_some_and(|place| universe.get(place)));
    live.map(|(dx, dy)| bit(dx, dy)).sum()
}

/// "3", "2 or 3", "3, 6 or 8".
fn any_of(counts: &[u32]) -> String {
    let words: Vec<String> = counts.iter().map(u32::to_string).collect();
    match &words[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_follow_the_rule() {
        for (rule, neighbourhood, words) in [
            ("B3/S23", 0b100_010_000, "Dies of loneliness: 1 neighbour; it needs 2 or 3"),
            ("B3/S23", 0b111_110_000, "Dies of overcrowding: 4 neighbours; it needs 2 or 3"),
            ("B3/S23", 0b101_010_000, "Survives: 2 neighbours; it needs 2 or 3"),
            ("B3/S23", 0b111_000_000, "Is born: 3 neighbours; a birth needs 3"),
            ("B36/S23", 0b111_100_000, "Stays dead: 4 neighbours; a birth needs 3 or 6"),
            ("B36/S125", 0b111_010_000, "Dies: 3 neighbours; it needs 1, 2 or 5"),
            ("B2/S", 0b101_010_000, "Dies: 2 neighbours; in this rule no cell survives"),
            ("B2-a/S12", 0b110_000_000, "Stays dead: 2 neighbours, in the wrong arrangement for this rule"),
            ("B2/S2V", 0b111_010_101, "Dies of loneliness: 1 neighbour; it needs 2"),
        ] {
            let fate = Fate::of(neighbourhood, &rule.parse().unwrap());
            assert_eq!(format!("{}: {}", fate.verdict.words(), fate.reason), words);
        }
    }
}

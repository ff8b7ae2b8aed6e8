//! A rule's one canonical spelling.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{CASES, CENTRE, HEXAGONAL, MOORE, Rule, VON_NEUMANN, hensel, map_cases};
use crate::life::Orientation;

/// Writes the plainest notation that can hold the rule: counts, then Hensel's letters, then `MAP`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.counts.is_none() && !(self.neighbours == MOORE && self.is_isotropic()) {
            return f.pad(&self.as_map());
        }
        let suffix = match self.neighbours {
            HEXAGONAL => "H",
            VON_NEUMANN => "V",
            _ => "",
        };
        f.pad(&format!("B{}/S{}{suffix}", self.conditions(0), self.conditions(CENTRE)))
    }
}

impl Rule {
    /// Whether the rule gives the same result for a neighbourhood however that is turned or flipped.
    fn is_isotropic(&self) -> bool {
        let keeps =
            |orientation| (0..CASES).all(|case| self.next(case) == self.next(hensel::oriented(case, orientation)));
        match self.counts {
            Some(_) if self.neighbours != HEXAGONAL => true,
            _ => keeps(Orientation::Clockwise) && keeps(Orientation::FlipX),
        }
    }

    /// What follows the B (for a `centre` of 0) or the S.
    fn conditions(&self, centre: u16) -> String {
        let condition = |count: u32| match self.counts {
            Some((birth, survival)) => {
                let counts = if centre == 0 { birth } else { survival };
                (counts >> count & 1 == 1).then(|| count.to_string())
            }
            None => self.lettered(centre, count),
        };
        (0..=8).filter_map(condition).collect()
    }

    /// A count with the letters that give a live cell, or with those that do not if that is shorter.
    fn lettered(&self, centre: u16, count: u32) -> Option<String> {
        let cases = (0..CASES).filter(|case| case & CENTRE == centre && (case & MOORE).count_ones() == count);
        let live: String = cases.filter(|&case| self.next(case)).map(hensel::letter).collect();
        let (with, without): (String, String) =
            hensel::letters(count).chars().partition(|&letter| live.contains(letter));
        (!live.is_empty()).then(|| match without.len() {
            0 => count.to_string(),
            left_out if left_out + 1 < with.len() => format!("{count}-{without}"),
            _ => format!("{count}{with}"),
        })
    }

    fn as_map(&self) -> String {
        let cases: Vec<u16> = map_cases(self.neighbours).collect();
        let byte = |cases: &[u16]| cases.iter().fold(0, |byte, &case| byte << 1 | u8::from(self.next(case)));
        format!("MAP{}", STANDARD_NO_PAD.encode(cases.chunks(8).map(byte).collect::<Vec<u8>>()))
    }
}

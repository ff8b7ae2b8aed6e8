//! Splits a cycle into the parts that do the same apart as together: a bi-block into two blocks, a pulsar not at all.
//!
//! A cell belongs with the cells that it was born from. Parts that never share a birth may still need each other,
//! where one keeps a cell dead that the other alone would bring to life.

use super::cells::{CENTRE, around, bit, for_each_neighbourhood};
use super::groups::Groups;
use crate::job::JobContext;
use crate::life::{Cell, Rule};

/// With more parts than this in doubt, not every way of dividing them is tried, and they stay together.
const MOST_PARTS_TRIED: usize = 12;

/// A place that is dead in the next generation: each live cell around it, by number, with its bit there.
type Gap = Vec<(usize, u16)>;

/// The cells of the first phase, part by part. After the last phase comes the first again, perhaps moved.
pub(super) async fn split(phases: &[Vec<Cell>], rule: &Rule, context: &JobContext) -> Vec<Vec<Cell>> {
    // Every cell of every phase has a number; those of the first phase come first.
    let mut groups = Groups::new(phases.iter().map(Vec::len).sum());
    let mut gaps: Vec<Gap> = Vec::new();
    let mut first = 0;
    for (time, phase) in phases.iter().enumerate() {
        let mut child = if time + 1 < phases.len() { first + phase.len() } else { 0 };
        for_each_neighbourhood(phase, |place, neighbourhood| {
            let counted = neighbourhood & (rule.neighbours() | CENTRE);
            let near = around()
                .filter(|&(dx, dy)| counted & bit(dx, dy) != 0)
                .filter_map(|(dx, dy)| Some((first + phase.binary_search(&place.offset(dx, dy)).ok()?, bit(dx, dy))));
            if rule.next(neighbourhood) {
                for (parent, _) in near {
                    groups.join(child, parent);
                }
                child += 1;
            } else if counted.count_ones() > 1 {
                gaps.push(near.collect());
            }
        });
        first += phase.len();
        context.tick(phase.len() * 8).await;
    }
    join_needy_pairs(&mut groups, &mut gaps, rule, context).await;
    join_the_inseparable(&mut groups, &gaps, rule);
    groups.deal(phases[0].iter().copied())
}

/// The parts around a gap, each with the neighbourhood that it would make alone.
fn shares(gap: &Gap, groups: &mut Groups) -> Gap {
    let mut shares = Gap::new();
    for &(cell, bit) in gap {
        let part = groups.first(cell);
        match shares.iter_mut().find(|share| share.0 == part) {
            Some(share) => share.1 |= bit,
            None => shares.push((part, bit)),
        }
    }
    shares
}

/// Joins two parts wherever they alone surround a gap that one of them would fill. Leaves the gaps between parts.
async fn join_needy_pairs(groups: &mut Groups, gaps: &mut Vec<Gap>, rule: &Rule, context: &JobContext) {
    let mut joined = true;
    while std::mem::take(&mut joined) {
        for gap in gaps.iter_mut() {
            *gap = shares(gap, groups);
            if let [(a, one), (b, other)] = gap[..]
                && (rule.next(one) || rule.next(other))
            {
                joined |= groups.join(a, b);
            }
            context.tick(1).await;
        }
        gaps.retain(|gap| gap.len() > 1);
    }
}

/// Settles the rare gaps where a part needs one of several others, by trying every way to divide the parts.
fn join_the_inseparable(groups: &mut Groups, gaps: &[Gap], rule: &Rule) {
    let mut parts: Vec<usize> = gaps.iter().flatten().map(|share| share.0).collect();
    parts.sort_unstable();
    parts.dedup();
    let mut undivided = vec![parts];
    while let Some(parts) = undivided.pop() {
        let stands = |parts: &[usize]| {
            let alone = |gap: &Gap| gap.iter().filter(|share| parts.contains(&share.0)).map(|share| share.1).sum();
            !gaps.iter().any(|gap| rule.next(alone(gap)))
        };
        let needy = |&(part, alone): &(usize, u16)| rule.next(alone) && parts.binary_search(&part).is_ok();
        if !gaps.iter().flatten().any(needy) {
            continue;
        }
        let choices = if parts.len() <= MOST_PARTS_TRIED { 1_u32 << (parts.len() - 1) } else { 0 };
        let side = |choice: u32| (0..).zip(&parts).filter(|(i, _)| choice >> i & 1 == 1).map(|(_, &p)| p).collect();
        let mut divisions = (1..choices).map(|choice| -> [Vec<usize>; 2] { [side(choice), side(!choice)] });
        match divisions.find(|sides| sides.iter().all(|side| stands(side))) {
            Some(sides) => undivided.extend(sides),
            None => parts.iter().for_each(|&part| _ = groups.join(parts[0], part)),
        }
    }
}

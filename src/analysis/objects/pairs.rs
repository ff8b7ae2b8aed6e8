//! Finds the pairs of objects that are near each other or heading for each other, without trying every pair.

use std::collections::BTreeMap;

use super::object::{Object, RANGE};
use crate::job::JobContext;
use crate::life::Rect;

/// A [`Tree`] does not divide this many boxes or fewer.
const LEAF_SIZE: usize = 8;

/// The wanted pairs of rectangles, by number, that are at most `distance` apart.
pub async fn near(
    rects: Vec<Rect>,
    distance: i64,
    wanted: impl Fn(usize, usize) -> bool,
    context: &JobContext,
) -> Vec<(usize, usize)> {
    let tree = Tree::new(rects.iter().map(|&rect| Extent::of(rect)).zip(0..).collect());
    let mut pairs = Vec::new();
    for (a, rect) in rects.into_iter().enumerate() {
        let near = tree.overlapping(Extent::of(rect.grown(distance)));
        pairs.extend(near.filter(|&b| a < b && wanted(a, b)).map(|b| (a, b)));
        context.tick(LEAF_SIZE).await;
    }
    pairs
}

/// The wanted pairs of objects, by number, that have different velocities and will come within range. None if `refuse`
/// is true of the generations that any such pair takes to meet.
///
/// Objects are sorted by velocity. Seen from one such class, all the objects of another move the same way, so each
/// can meet only what lies ahead of it in its own lane.
pub async fn converging(
    objects: &[&Object],
    wanted: impl Fn(usize, usize) -> bool,
    refuse: impl Fn(f64) -> bool,
    context: &JobContext,
) -> Option<Vec<(usize, usize)>> {
    let mut classes = BTreeMap::<_, Vec<usize>>::new();
    for (number, object) in objects.iter().enumerate() {
        classes.entry(object.velocity().map(f64::to_bits)).or_default().push(number);
    }
    let classes: Vec<Vec<usize>> = classes.into_values().collect();
    let mut pairs = Vec::new();
    for (index, movers) in classes.iter().enumerate() {
        for targets in &classes[..index] {
            let course = Course::between(objects[movers[0]], objects[targets[0]]);
            let lanes = targets.iter().map(|&b| (course.lane_up_to(objects[b].first_reach().grown(RANGE)), b));
            let tree = Tree::new(lanes.collect());
            for &a in movers {
                for b in tree.overlapping(course.extent_of(objects[a].first_reach())).filter(|&b| wanted(a, b)) {
                    match objects[a].meets(objects[b]) {
                        Some(wait) if refuse(wait) => return None,
                        Some(_) => pairs.push((a, b)),
                        None => {}
                    }
                }
                context.tick(LEAF_SIZE).await;
            }
        }
    }
    Some(pairs)
}

/// The direction in which one object moves, as seen from another.
struct Course {
    dx: i128,
    dy: i128,
}

impl Course {
    fn between(mover: &Object, target: &Object) -> Self {
        let gain = |own: i64, other: i64| {
            i128::from(own) * i128::from(target.period()) - i128::from(other) * i128::from(mover.period())
        };
        Self { dx: gain(mover.shift().0, target.shift().0), dy: gain(mover.shift().1, target.shift().1) }
    }

    /// The box round a rectangle, on axes that run along the course and across it.
    fn extent_of(&self, rect: Rect) -> Extent {
        let corners =
            [(rect.x, rect.y), (rect.right(), rect.y), (rect.x, rect.bottom()), (rect.right(), rect.bottom())];
        let turned = corners.map(|(x, y)| {
            let (x, y) = (i128::from(x), i128::from(y));
            let point = [x * self.dx + y * self.dy, x * self.dy - y * self.dx];
            Extent { low: point, high: point }
        });
        turned.into_iter().fold(turned[0], Extent::union)
    }

    /// The places from which this course leads to the rectangle, on the same axes.
    fn lane_up_to(&self, rect: Rect) -> Extent {
        let Extent { low: [_, side], high } = self.extent_of(rect);
        Extent { low: [i128::MIN, side], high }
    }
}

/// A box on two axes, with both ends included.
#[derive(Clone, Copy)]
struct Extent {
    low: [i128; 2],
    high: [i128; 2],
}

impl Extent {
    fn of(rect: Rect) -> Self {
        Self { low: [rect.x.into(), rect.y.into()], high: [rect.right().into(), rect.bottom().into()] }
    }

    fn union(self, other: Self) -> Self {
        let low = [0, 1].map(|axis| self.low[axis].min(other.low[axis]));
        Self { low, high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])) }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }
}

/// Numbered boxes, halved again and again so that a search can skip each half that it misses (a bounding-volume tree).
enum Tree {
    Leaf(Vec<(Extent, usize)>),
    /// A box that holds both halves, and the halves.
    Branch(Extent, Box<[Tree; 2]>),
}

impl Tree {
    fn new(mut boxes: Vec<(Extent, usize)>) -> Self {
        if boxes.len() <= LEAF_SIZE {
            return Self::Leaf(boxes);
        }
        let whole = boxes.iter().fold(boxes[0].0, |whole, (extent, _)| whole.union(*extent));
        // The cut is across the axis on which the boxes' low ends differ most.
        let spread = |axis: usize| boxes.iter().map(|(extent, _)| extent.low[axis].abs_diff(whole.low[axis])).max();
        let (axis, middle) = (usize::from(spread(1) > spread(0)), boxes.len() / 2);
        boxes.select_nth_unstable_by_key(middle, |(extent, _)| extent.low[axis]);
        let upper = boxes.split_off(middle);
        boxes.shrink_to_fit();
        Self::Branch(whole, Box::new([Self::new(boxes), Self::new(upper)]))
    }

    /// The numbers of the boxes that overlap this one.
    fn overlapping(&self, sought: Extent) -> impl Iterator<Item = usize> {
        let mut waiting = vec![self];
        let leaves = std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    Self::Leaf(boxes) => return Some(boxes),
                    Self::Branch(whole, halves) if whole.overlaps(&sought) => waiting.extend(halves.iter()),
                    Self::Branch(..) => {}
                }
            }
        });
        leaves.flatten().filter(move |(extent, _)| extent.overlaps(&sought)).map(|&(_, number)| number)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::analysis::census_now;
    use crate::catalog;
    use crate::formats::Pattern;
    use crate::job::ScopedJob;
    use crate::life::{Cell, Orientation, Snapshot};

    /// Ships and still objects, each in every orientation, at random places that may overlap.
    fn scattered(seed: u64) -> Vec<Object> {
        let mut kinds = Vec::new();
        for id in ["glider", "block", "lightweight-spaceship", "pentadecathlon", "loafer"] {
            let pattern = catalog::find(id).unwrap().pattern();
            for orientation in Orientation::ALL {
                let turned = Pattern { cells: pattern.cells.oriented(orientation), ..pattern.clone() };
                kinds.extend(census_now(&turned, Default::default()).finish().unwrap().objects);
            }
        }
        let places = Snapshot::random(Rect::new(-200, -200, 400, 400), 0.002, seed, u64::MAX).unwrap();
        let place = |(origin, kind): (Cell, &Object)| Object { origin, ..kind.clone() };
        places.cells().zip(kinds.iter().cycle()).map(place).collect()
    }

    #[test]
    fn the_pairs_are_those_that_trying_every_pair_finds() {
        for seed in 0..4 {
            let objects = scattered(seed);
            let objects: &[&Object] = &objects.iter().collect::<Vec<_>>();
            let every_pair = || (0..objects.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let sorted = |pairs: Vec<(usize, usize)>| pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();

            let rects: Vec<Rect> = objects.iter().map(|object| object.first_reach()).collect();
            let is_near = |&(a, b): &(usize, usize)| rects[a].grown(5).intersection(rects[b]).is_some();
            let expected: BTreeSet<_> = every_pair().filter(is_near).collect();
            let job = ScopedJob::new(|context| async move { near(rects, 5, |_, _| true, &context).await });
            assert!(expected.len() > 50 && expected == sorted(job.finish()), "seed {seed}");

            let will_meet = |&(a, b): &(usize, usize)| {
                objects[a].velocity() != objects[b].velocity() && objects[a].meets(objects[b]).is_some()
            };
            let expected: BTreeSet<_> = every_pair().filter(will_meet).collect();
            let job =
                ScopedJob::new(|context| async move { converging(objects, |_, _| true, |_| false, &context).await });
            assert!(expected.len() > 500 && expected == sorted(job.finish().unwrap()), "seed {seed}");
        }
    }
}

//! Items numbered from zero that are joined into groups, two at a time (union-find).

pub(crate) struct Groups {
    /// Each item points to an earlier one of its group; the first points to itself.
    parents: Vec<usize>,
}

impl Groups {
    /// Every item in a group of its own.
    pub fn new(items: usize) -> Self {
        Self { parents: (0..items).collect() }
    }

    /// The first item of this item's group.
    pub fn first(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    /// Puts two items in one group, and says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.first(a), self.first(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Sorts the values into their groups, taking the first value as item 0. Groups and values keep their order.
    pub fn partition<T>(&mut self, values: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups = Vec::new();
        let mut places = Vec::with_capacity(self.parents.len());
        for (item, value) in values.into_iter().enumerate() {
            let place = places.get(self.first(item)).copied().unwrap_or_else(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            places.push(place);
            groups[place].push(value);
        }
        groups
    }
}

//! The four patterns that a class starts with.

use super::{Place, World};
use crate::formats::Pattern;

pub struct Exercise {
    pub name: &'static str,
    /// Each live cell's row and column.
    places: &'static [(i64, i64)],
}

pub const EXERCISES: [Exercise; 4] = [
    Exercise { name: "Blinker", places: &[(10, 10), (10, 11), (10, 12)] },
    Exercise { name: "Boat", places: &[(10, 10), (11, 10), (10, 11), (12, 11), (11, 12)] },
    Exercise { name: "Glider", places: &[(10, 10), (10, 11), (10, 12), (11, 10), (12, 11)] },
    Exercise { name: "R-pentomino", places: &[(10, 11), (10, 12), (11, 10), (11, 11), (12, 11)] },
];

impl Exercise {
    /// The exercise in the classroom's world.
    pub fn pattern(&self) -> Pattern {
        let cells = self.places.iter().filter_map(|&(row, column)| World::CLASSROOM.cell(Place { row, column }));
        let mut pattern = World::CLASSROOM.pattern(cells.collect());
        pattern.about.name = Some(self.name.into());
        pattern
    }

    /// Its cells as a student would type them.
    pub fn typed(&self) -> String {
        self.places.iter().map(|(row, column)| format!("({row},{column})")).collect::<Vec<_>>().join(" ")
    }
}

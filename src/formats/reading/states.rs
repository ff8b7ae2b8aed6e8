//! Rules that are a two-state rule with markings on top: LifeHistory, LifeSuper and their relatives.

/// Which cell states a file may use. In all of them, the odd states are the live ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    Two,
    History,
    Super,
}

impl States {
    /// The dead state that keeps its neighbours from living.
    pub const BOUNDARY: u32 = 6;

    /// The states of a rule, given without its world, and the two-state rule underneath.
    pub fn of(rule: &str) -> (Self, &str) {
        let rule = rule.trim();
        let stem = |suffix: &str| {
            let (stem, end) = rule.split_at_checked(rule.len().checked_sub(suffix.len())?)?;
            (end.eq_ignore_ascii_case(suffix) && !stem.is_empty()).then_some(stem)
        };
        match (stem("History"), stem("Super")) {
            (Some(stem), _) => (Self::History, stem),
            (_, Some(stem)) => (Self::Super, stem),
            _ if rule.eq_ignore_ascii_case("HistoricalLife") => (Self::History, "Life"),
            _ => (Self::Two, rule),
        }
    }

    /// Whether a cell in this state is alive, or `None` if there is no such state.
    pub fn is_alive(self, state: u32) -> Option<bool> {
        let count = match self {
            Self::Two => 2,
            Self::History => 7,
            Self::Super => 26,
        };
        (state < count).then_some(state % 2 == 1)
    }
}

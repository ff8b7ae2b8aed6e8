//! Rules that are known by name.

use std::sync::LazyLock;

use super::Rule;

/// A well-known rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// What people call it.
    pub name: &'static str,
    /// Its canonical spelling.
    pub rule: &'static str,
    /// One line on how it behaves.
    pub about: &'static str,
}

const fn preset(name: &'static str, rule: &'static str, about: &'static str) -> Preset {
    Preset { name, rule, about }
}

const PRESETS: [Preset; 24] = [
    preset("Life", "B3/S23", "Conway's rule, poised between dying out and exploding."),
    preset("HighLife", "B36/S23", "Close to Life, with a small pattern that copies itself."),
    preset("Day & Night", "B3678/S34678", "Holes in a live sea act just as live cells do in the dark."),
    preset("Seeds", "B2/S", "No cell survives, yet nearly everything explodes."),
    preset("Maze", "B3/S12345", "Grows into winding corridors that stay."),
    preset("Mazectric", "B3/S1234", "A maze with longer, straighter corridors."),
    preset("Life without Death", "B3/S012345678", "Nothing dies; ink blots put out ladders."),
    preset("2x2", "B36/S125", "Patterns built of 2 by 2 blocks stay built of them."),
    preset("34 Life", "B34/S34", "Many small oscillators; large soups boil for ever."),
    preset("Morley", "B368/S245", "Settles quickly, and leaves slow spaceships."),
    preset("Diamoeba", "B35678/S5678", "Solid diamonds with restless edges."),
    preset("Replicator", "B1357/S1357", "Every pattern turns into copies of itself."),
    preset("Fredkin", "B1357/S02468", "Every pattern turns into nine copies of itself."),
    preset("Anneal", "B4678/S35678", "A vote among neighbours melts noise into smooth blobs."),
    preset("Coral", "B3/S45678", "Creeps outwards like a reef."),
    preset("Amoeba", "B357/S1358", "Seething blobs that barely hold their size."),
    preset("Long Life", "B345/S5", "Small patterns oscillate with very long periods."),
    preset("Serviettes", "B234/S", "A block unfolds into lace."),
    preset("Gnarl", "B1/S1", "One cell grows into a knotted square."),
    preset("DryLife", "B37/S23", "Close to Life, but large soups slowly spread."),
    preset("Pedestrian Life", "B38/S23", "Close to Life, with guns that arise by themselves."),
    preset("Just Friends", "B2-a/S12", "Two neighbours give a birth, unless they are side by side."),
    preset("tlife", "B3/S2-i34q", "Close to Life, but the T-tetromino flies."),
    preset("LeapLife", "B2n3/S23-q", "Close to Life, with a small spaceship that moves like a knight."),
];

/// Other names in use, each with the preset's own.
const ALIASES: [(&str, &str); 7] = [
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Conway's Game of Life", "Life"),
    ("Move", "Morley"),
    ("Persian Rug", "Serviettes"),
    ("Flakes", "Life without Death"),
    ("3-4 Life", "34 Life"),
];

impl Rule {
    /// The rules that can be given by name, Life first.
    pub fn presets() -> &'static [Preset] {
        &PRESETS
    }

    /// What people call this rule, if it is one of the [`presets`](Self::presets).
    pub fn name(&self) -> Option<&'static str> {
        static RULES: LazyLock<[Option<Rule>; PRESETS.len()]> =
            LazyLock::new(|| PRESETS.map(|preset| preset.rule.parse().ok()));
        RULES.iter().position(|rule| rule.as_ref() == Some(self)).map(|index| PRESETS[index].name)
    }
}

/// The preset with this name, whatever its case, spaces and punctuation.
pub(super) fn find(name: &str) -> Option<&'static Preset> {
    let wanted = plain(name);
    let alias = ALIASES.iter().find(|(alias, _)| plain(alias) == wanted);
    PRESETS.iter().find(|preset| alias.map_or_else(|| plain(preset.name) == wanted, |(_, name)| preset.name == *name))
}

/// The name of the preset that differs from this name by a few typos, if there is one.
pub(super) fn nearest(name: &str) -> Option<&'static str> {
    const MOST_TYPOS: usize = 2;
    let wanted = plain(name);
    let typos = PRESETS.iter().map(|preset| (strsim::damerau_levenshtein(&plain(preset.name), &wanted), preset.name));
    typos.min().filter(|&(typos, _)| typos <= MOST_TYPOS.min(wanted.len() / 3)).map(|(_, name)| name)
}

fn plain(name: &str) -> String {
    let mut name = name.to_lowercase().replace('&', "and");
    name.retain(|c| c.is_alphanumeric() || c == '/');
    name
}

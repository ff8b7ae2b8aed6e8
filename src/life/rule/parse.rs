//! Reads a rule in any usual spelling, and says what is wrong with one that cannot be run.

use std::str::FromStr;

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

use super::{CASES, CENTRE, HEXAGONAL, MOORE, Rule, VON_NEUMANN, hensel, map_cases, names};
use crate::life::Topology;

/// No rule that can be run is spelled with more characters than this.
const LONGEST: usize = 400;

const GENERATIONS: &str = "Generations rules, which have more than two states,";

/// Why a rule or a world cannot be used. It displays as a sentence that quotes the whole text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule \"{text}\": {cause}")]
pub struct RuleError {
    text: String,
    cause: String,
}

impl RuleError {
    pub(crate) fn new(text: &str, cause: impl Into<String>) -> Self {
        let printable = text.trim().chars().filter(|c| !c.is_control());
        Self { text: printable.take(LONGEST).collect(), cause: cause.into() }
    }

    /// What is wrong, without the quoted text.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Reads a rule and, if a colon follows it, a world: `B3/S23`, `HighLife`, `23/3:T80,20`.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>), RuleError> {
    let (rule, world) = text.split_once(':').map_or((text, None), |(rule, world)| (rule, Some(world)));
    let rule = read(rule.trim()).map_err(|cause| RuleError::new(text, cause))?;
    let topology = world.map(str::parse).transpose().map_err(|error: RuleError| RuleError::new(text, error.cause))?;
    Ok((rule, topology))
}

/// Reads a rule alone; [`parse_rule`] also takes a world.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match parse_rule(text)? {
            (rule, None) => Ok(rule),
            _ => Err(RuleError::new(text, "a world cannot be given here; leave out the colon and what follows")),
        }
    }
}

fn read(text: &str) -> Result<Rule, String> {
    if text.is_empty() {
        return Err("it is empty; Life is B3/S23".into());
    }
    if text.len() > LONGEST {
        return Err("it is too long to be a rule".into());
    }
    let rule = match text.split_at_checked(3) {
        Some((start, encoded)) if start.eq_ignore_ascii_case("MAP") => read_map(encoded.trim())?,
        _ => read_words(names::find(text).map_or(text, |preset| preset.rule))?,
    };
    if rule.next(0) {
        return Err("B0 rules, where a cell is born with no neighbours, are not supported".into());
    }
    Ok(rule)
}

fn read_map(encoded: &str) -> Result<Rule, String> {
    const BASE64: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));
    let is_whole = |map: &str| matches!(map.trim_end_matches('=').len(), 86 | 22 | 6);
    let has_states =
        encoded.rsplit_once('/').is_some_and(|(map, states)| is_whole(map) && states.parse::<u32>().is_ok());
    if has_states && !is_whole(encoded) {
        return Err(format!("{GENERATIONS} are not supported"));
    }
    let encoded = encoded.trim_end_matches('=');
    let neighbours = match encoded.len() {
        86 => MOORE,
        22 => HEXAGONAL,
        6 => VON_NEUMANN,
        length => return Err(format!("MAP is followed by 86, 22 or 6 characters, not {length}")),
    };
    let bytes = BASE64.decode(encoded).map_err(|_| "MAP is followed by letters, digits, + and / only")?;
    let mut live = [false; CASES as usize];
    for (index, case) in map_cases(neighbours).enumerate() {
        live[usize::from(case)] = bytes[index / 8] << (index % 8) & 0x80 != 0;
    }
    Ok(Rule::tabulated(neighbours, |case| live[usize::from(case)]))
}

/// Reads counts, with or without Hensel's letters.
fn read_words(text: &str) -> Result<Rule, String> {
    let text: String = text.to_lowercase().split_whitespace().collect();
    if let Some(family) = other_family(&text) {
        return Err(family);
    }
    let (text, neighbours) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, HEXAGONAL),
        (_, Some(rest)) => (rest, VON_NEUMANN),
        _ => (text.as_str(), MOORE),
    };
    let (birth, survival) = halves(text)?;
    let (birth, survival) = (conditions(birth, neighbours)?, conditions(survival, neighbours)?);
    Ok(Rule::tabulated(neighbours, |case| {
        let conditions = if case & CENTRE == 0 { &birth } else { &survival };
        conditions[(case & neighbours).count_ones() as usize].as_ref().is_some_and(|letters| letters.allow(case))
    }))
}

/// The error message for a rule of a family that is not supported, if the text is one.
fn other_family(text: &str) -> Option<String> {
    let numbered = |letter| text.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(char::is_numeric));
    let listed = text.split(',').count() == 5 && text.chars().all(|c| c.is_ascii_digit() || c == ',');
    let states = text.split('/').nth(2).map(|states| states.trim_matches(['c', 'g', 'h', 'v']));
    let after_mark = text.trim_start_matches(['b', 's']);
    let suffix = text.trim_start_matches(|c: char| c.is_ascii_digit() || "bsxyz/".contains(c));
    let is_triangular = text.contains('/') && matches!(suffix, "l" | "le" | "lv" | "li" | "lo" | "lb" | "lr");
    let family = if numbered('r') && text.contains(',') || listed {
        "Larger than Life rules, which look beyond the nearest neighbours,"
    } else if states.is_some_and(|states| states.parse::<u32>().is_ok()) || numbered('g') {
        GENERATIONS
    } else if is_triangular {
        "rules on a grid of triangles, which end in L,"
    } else if numbered('w') {
        "Wolfram's one-dimensional rules"
    } else if after_mark.starts_with(char::is_alphabetic) && !text.contains('/') {
        let hint = names::nearest(text).map(|name| format!("; did you mean {name}?")).unwrap_or_default();
        return Some(format!(
            "no built-in rule has this name, and rule tables with more states are not supported{hint}"
        ));
    } else {
        return None;
    };
    Some(format!("{family} are not supported"))
}

/// The birth half and the survival half of a rule. Where neither B nor S marks them, survival comes first.
fn halves(text: &str) -> Result<(&str, &str), String> {
    let second_mark = text.char_indices().skip(1).find(|(_, c)| matches!(c, 'b' | 's'));
    let (first, second) = match (text.split_once(['/', '_']), second_mark) {
        (Some(halves), _) => halves,
        (None, Some((index, _))) => text.split_at(index),
        (None, None) if text.starts_with(['b', 's']) => (text, ""),
        (None, None) => return Err("it needs a B, an S or a slash, as in B3/S23".into()),
    };
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// The letters after one count: `2ac` has two wanted ones, `2-ac` two unwanted, and a plain `2` none.
#[derive(Default)]
struct Letters {
    wanted: String,
    unwanted: String,
}

impl Letters {
    fn allow(&self, case: u16) -> bool {
        let letter = hensel::letter(case);
        (self.wanted.is_empty() || self.wanted.contains(letter)) && !self.unwanted.contains(letter)
    }
}

/// For each number of neighbours that `text` lists, its letters.
fn conditions(mut text: &str, neighbours: u16) -> Result<[Option<Letters>; 9], String> {
    let mut conditions: [Option<Letters>; 9] = Default::default();
    let most = neighbours.count_ones();
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or_else(|| misplaced(digit, "a number of neighbours"))?;
        if count > most {
            return Err(format!("a cell has only {most} neighbours, so {count} cannot be"));
        }
        let (word, rest) = text[1..].split_at(text[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(text.len() - 1));
        let letters = word.strip_prefix('-').unwrap_or(word);
        check_letters(letters, count, neighbours)?;
        let known = conditions[count as usize].get_or_insert_default();
        if word.starts_with('-') { &mut known.unwanted } else { &mut known.wanted }.push_str(letters);
        text = rest;
    }
    Ok(conditions)
}

fn check_letters(letters: &str, count: u32, neighbours: u16) -> Result<(), String> {
    let allowed = if neighbours == MOORE { hensel::letters(count) } else { String::new() };
    match letters.chars().find(|&letter| !allowed.contains(letter)) {
        None => Ok(()),
        Some(_) if neighbours != MOORE => Err("H and V rules take numbers only, without letters".into()),
        Some(wrong) if allowed.is_empty() => Err(misplaced(wrong, "a number of neighbours")),
        Some(wrong) => Err(misplaced(wrong, &format!("a number or one of {count}'s letters ({allowed})"))),
    }
}

fn misplaced(found: char, expected: &str) -> String {
    match found {
        '/' | '_' => "it has more than one slash".into(),
        'b' | 's' => "it needs one B and one S, as in B3/S23".into(),
        'h' | 'v' => format!("{} goes at the very end", found.to_ascii_uppercase()),
        _ => format!("{found:?} stands where {expected} should"),
    }
}

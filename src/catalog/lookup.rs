//! Ways to find an entry: by name, by a name nearly right, by words, and by apgcode.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Entry, patterns};
use crate::life::Rule;

/// The entry with this id or name, whatever its case, spaces and punctuation.
pub fn find(name: &str) -> Option<&'static Entry> {
    // `glider.rle` and `./glider` are the names of files, and must match no entry.
    let is_path = name.contains('\\') || name.starts_with(['.', '/']) || name.ends_with(['.', '/']);
    let wanted = Some(plain(name)).filter(|_| !is_path)?;
    patterns().iter().find(|entry| entry.names().any(|name| plain(name) == wanted))
}

/// The entry that was probably meant: one whose name is a few typos away, or else starts with this text.
pub fn suggest(name: &str) -> Option<&'static Entry> {
    const MOST_SLIPS: usize = 3;
    const SHORTEST_START: usize = 3;
    let wanted = plain(name);
    let names = || patterns().iter().flat_map(|entry| entry.names().map(move |name| (plain(name), entry)));
    let slips = names()
        .filter(|(name, _)| name.len().abs_diff(wanted.len()) <= MOST_SLIPS)
        .map(|(name, entry)| (strsim::damerau_levenshtein(&name, &wanted), entry));
    let nearest = slips.min_by_key(|&(slips, _)| slips).filter(|&(slips, _)| slips <= MOST_SLIPS.min(wanted.len() / 3));
    let longer = || names().find(|(name, _)| wanted.len() >= SHORTEST_START && name.starts_with(&wanted));
    nearest.map(|(_, entry)| entry).or_else(|| Some(longer()?.1))
}

/// The entries in which every word of the query is found, the best first: the one of that name, those with the words
/// in their names, then those with the words in their kind, and last those that only mention them.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let named = find(query).map(|entry| entry.id);
    let rank = |entry: &Entry| {
        let names = entry.names().collect::<Vec<_>>().join(" ");
        let (discoverer, apgcode) = (entry.discoverer.unwrap_or(""), entry.apgcode.unwrap_or(""));
        let facts = format!("{names} {} {} {discoverer}", entry.category.label(), entry.claim);
        let exact = named == Some(entry.id) || !apgcode.is_empty() && apgcode == query.trim();
        let mentions = format!("{facts} {}", entry.sentence);
        [exact, matches(query, &names), matches(query, &facts), matches(query, &mentions)].iter().position(|&hit| hit)
    };
    let mut found: Vec<_> = patterns().iter().filter_map(|entry| Some((rank(entry)?, entry))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, entry)| entry).collect()
}

/// Whether each word of the query is part of a word of the text. A number must match whole: 3 is not in 30.
pub fn matches(query: &str, text: &str) -> bool {
    let words = |text: &str| -> Vec<String> { text.split([' ', '\t', '-', '_']).map(plain).collect() };
    let known = words(text);
    words(query).iter().filter(|wanted| !wanted.is_empty()).all(|wanted| {
        let ends_in_a_number = wanted.ends_with(|c: char| c.is_ascii_digit());
        known.iter().any(|word| if ends_in_a_number { word == wanted } else { word.contains(wanted) })
    })
}

/// The entry for an object that has this apgcode under this rule, or failing that under Conway's.
pub fn by_apgcode(code: &str, rule: &Rule) -> Option<&'static Entry> {
    type Index = FxHashMap<&'static str, Vec<(Rule, &'static Entry)>>;
    static INDEX: LazyLock<Index> = LazyLock::new(|| {
        let mut index = Index::default();
        for (code, entry) in patterns().iter().filter_map(|entry| Some((entry.apgcode?, entry))) {
            index.entry(code).or_default().push((entry.pattern().rule, entry));
        }
        index
    });
    // An apgcode fixes the cells and the period, so Conway's name suits the same code under any other rule.
    let under = |rule: &Rule| INDEX.get(code)?.iter().find(|(own, _)| own == rule).map(|&(_, entry)| entry);
    under(rule).or_else(|| under(&Rule::LIFE))
}

fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

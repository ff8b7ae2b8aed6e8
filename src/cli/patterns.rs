//! `lifeboat patterns`: lists the built-in patterns.

use std::io::{self, BufWriter, Write};

use super::{Failure, print_json};
use crate::catalog::{self, Category, Entry};

/// With no more results than this, each gets its sentence too.
const FEW: usize = 5;

const EXAMPLES: &str = "Examples:
  lifeboat patterns             all of them, by category
  lifeboat patterns gun         search names, categories, discoverers and descriptions
  lifeboat patterns period 3    every word must be found";

/// List the built-in patterns
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Words to search for
    query: Vec<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Listed {
    id: &'static str,
    name: &'static str,
    category: &'static str,
    summary: String,
    description: &'static str,
    discoverer: Option<&'static str>,
    rule: String,
    apgcode: Option<&'static str>,
}

impl From<&'static Entry> for Listed {
    fn from(entry: &'static Entry) -> Self {
        let &Entry { id, name, discoverer, apgcode, .. } = entry;
        let (summary, rule) = (entry.claim.to_string(), entry.pattern().rule_text());
        Self {
            id,
            name,
            category: entry.category.id(),
            summary,
            description: &entry.sentence,
            discoverer,
            rule,
            apgcode,
        }
    }
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let query = args.query.join(" ");
    let found = catalog::search(&query);
    if args.json {
        return print_json(&found.into_iter().map(Listed::from).collect::<Vec<_>>());
    }
    if found.is_empty() {
        let hint = catalog::suggest(&query).map(|entry| format!("; did you mean \"{}\"?", entry.id));
        return Err(Failure::new(format!("no built-in pattern matches \"{query}\"{}", hint.unwrap_or_default())));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if query.trim().is_empty() {
        for category in Category::ALL {
            writeln!(out, "{}", category.label())?;
            list(found.iter().filter(|entry| entry.category == category), "  ", false, &mut out)?;
        }
    } else {
        list(&found, "", found.len() <= FEW, &mut out)?;
    }
    Ok(out.flush()?)
}

fn list<'a>(
    entries: impl IntoIterator<Item = &'a &'static Entry>,
    indent: &str,
    in_full: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let width = catalog::patterns().iter().map(|entry| entry.id.len()).max().unwrap_or(0);
    for entry in entries {
        writeln!(out, "{indent}{:width$}  {:width$}  {}", entry.id, entry.name, entry.claim)?;
        if in_full {
            let credit = entry.discoverer.map(|who| format!(" ({who})")).unwrap_or_default();
            writeln!(out, "    {}{credit}", entry.sentence)?;
        }
    }
    Ok(())
}

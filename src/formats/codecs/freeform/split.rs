//! The ways in which a row is divided into cells.

use super::symbols::BLANK;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    /// Fields with this character between them. An empty field is a blank cell.
    Fields(char),
    /// Words with any white space between them.
    Words,
    /// A cell for each character. A space is a blank cell.
    Characters,
}

impl Split {
    /// All of them, in the order of preference.
    pub const ALL: [Self; 7] = [
        Self::Fields(','),
        Self::Fields(';'),
        Self::Fields('|'),
        Self::Fields('│'),
        Self::Fields('\t'),
        Self::Words,
        Self::Characters,
    ];

    /// The row's cells up to its last that is not blank.
    pub fn cells<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let row = row.trim_end_matches(|c: char| {
            c.is_whitespace() || self == Self::Fields(c) || c == ';' && self == Self::Fields(',')
        });
        match self {
            _ if row.is_empty() => Box::new(std::iter::empty()),
            Self::Fields(separator) => Box::new(row.split(separator).map(plain_field)),
            // An array of quoted characters may hold `' '`, which has a space in it.
            Self::Words if row.contains("' '") && row.trim_start().starts_with('\'') => {
                Box::new(row.split('\'').skip(1).step_by(2).map(str::trim))
            }
            Self::Words => Box::new(row.split_whitespace().map(plain_field)),
            Self::Characters => {
                Box::new(row.split_inclusive(|_| true).map(|cell| if cell.trim().is_empty() { BLANK } else { cell }))
            }
        }
    }

    /// The row's cells from its first that is not blank to its last.
    pub fn trimmed(self, row: &str) -> impl Iterator<Item = &str> {
        self.cells(row).skip_while(|&cell| cell == BLANK)
    }
}

/// A field without its quotes, and with any spelling of 0 and 1 made plain: `"1"`, `1.`, `1.0` and `1.000e+00` are `1`.
fn plain_field(field: &str) -> &str {
    let field = field.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote));
    let field = unquoted.map_or(field, str::trim);
    // A decimal comma needs two zeros after it, since `1,0` is more likely two cells.
    let number = field.strip_suffix(",00").map_or_else(|| whole_decimal(field), |whole| whole.parse().ok());
    match number {
        Some(0) => "0",
        Some(1) => "1",
        _ => field,
    }
}

/// A whole number that is written with a decimal point or an exponent, as in `12.`, `12.0f` and `1.2e+01`.
pub(super) fn whole_decimal(word: &str) -> Option<i64> {
    /// Past this, an `f64` does not hold every whole number.
    const LARGEST: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let is_decimal =
        word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) && word.contains(['.', 'e', 'E']);
    let number: f64 = Some(word.trim_end_matches('f')).filter(|_| is_decimal)?.parse().ok()?;
    (number.fract() == 0.0 && number.abs() < LARGEST).then_some(number as i64)
}

//! Writes RLE, with Golly's `#CXRLE` line where the position or the generation needs it.

use std::io::{self, Write};

use crate::formats::Pattern;
use crate::life::{Cell, Rect};

/// The longest line of runs, by custom.
const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let bounds = pattern.cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    if bounds.top_left() != Cell::default() || pattern.generation != 0 || !pattern.topology.is_unbounded() {
        let generation = if pattern.generation == 0 { String::new() } else { format!(" Gen={}", pattern.generation) };
        writeln!(out, "#CXRLE Pos={},{}{generation}", bounds.x, bounds.y)?;
    }
    pattern.about.write(["#N", "#O", "#C"], out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, pattern.rule_text())?;

    let mut lines = Wrapper { out, column: 0 };
    let mut cursor = bounds.top_left();
    for (start, length) in pattern.cells.runs() {
        if start.y != cursor.y {
            lines.run(start.y.abs_diff(cursor.y), b'$')?;
            cursor.x = bounds.x;
        }
        lines.run(start.x.abs_diff(cursor.x), b'b')?;
        lines.run(length, b'o')?;
        cursor = Cell::new(start.x.saturating_add_unsigned(length), start.y);
    }
    lines.run(1, b'!')?;
    writeln!(out)
}

/// Writes runs, and breaks lines between them.
struct Wrapper<'a, W> {
    out: &'a mut W,
    column: usize,
}

impl<W: Write> Wrapper<'_, W> {
    fn run(&mut self, length: u64, tag: u8) -> io::Result<()> {
        let digits = match length {
            0 => return Ok(()),
            1 => 0,
            _ => length.ilog10() as usize + 1,
        };
        if self.column + digits >= LINE_LENGTH {
            self.column = 0;
            writeln!(self.out)?;
        }
        self.column += digits + 1;
        match digits {
            0 => self.out.write_all(&[tag]),
            1 => self.out.write_all(&[b'0' + length as u8, tag]),
            _ => write!(self.out, "{length}{}", char::from(tag)),
        }
    }
}

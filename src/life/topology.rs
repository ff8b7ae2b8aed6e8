//! The shape of the world: its size, and how its edges are joined. Spelled and placed as in Golly.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Rect, RuleError};

/// How a world's edges are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Surface {
    /// Not at all: everything outside is dead.
    #[default]
    Plane,
    /// Each to the opposite one.
    Torus,
    /// Each to the opposite one, with top and bottom reversed.
    KleinTopBottom,
    /// Each to the opposite one, with left and right reversed.
    KleinLeftRight,
    /// Each to the opposite one, all reversed.
    CrossSurface,
    /// Top to left, and bottom to right.
    Sphere,
}

/// A world: unbounded, or a rectangle around the origin with a [`Surface`].
///
/// It is written as the suffix of a rule: `:P80,20`, `:T30+5,20`, `:K40*,20`, `:C30,20`, `:S30`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    surface: Surface,
    /// Zero where there is no bound.
    width: u32,
    height: u32,
    /// How far sideways a cell moves as it crosses the top or bottom, and how far down as it crosses a side.
    shift: (i32, i32),
}

impl Topology {
    /// The plane without edges.
    pub const UNBOUNDED: Self = Self::plane(0, 0);

    /// The longest that a bounded side can be.
    pub const LONGEST_SIDE: u32 = 2_000_000_000;

    /// A rectangle inside a dead border. A side of 0 is unbounded; a side is cut to [`Self::LONGEST_SIDE`].
    pub const fn plane(width: u32, height: u32) -> Self {
        const fn cut(side: u32) -> u32 {
            if side > Topology::LONGEST_SIDE { Topology::LONGEST_SIDE } else { side }
        }
        Self { surface: Surface::Plane, width: cut(width), height: cut(height), shift: (0, 0) }
    }

    /// Any world, or the reason why it cannot exist. See [`size`](Self::size) and [`shift`](Self::shift).
    pub fn new(surface: Surface, (width, height): (u32, u32), shift: (i32, i32)) -> Result<Self, RuleError> {
        let asked = Self { surface, width, height, shift };
        if let Some(cause) = asked.problem() {
            return Err(RuleError::new(&asked.to_string(), cause));
        }
        // On twisted edges only a shift's oddness could matter; Golly takes any shift of an even side to be 1.
        let reduced = |shift: i32, side: u32| match surface {
            _ if shift == 0 || shift % side as i32 == 0 => 0,
            Surface::Torus => shift % side as i32,
            _ => i32::from(side.is_multiple_of(2)),
        };
        let shift = (reduced(shift.0, width), reduced(shift.1, height));
        Ok(if asked.is_unbounded() { Self::UNBOUNDED } else { Self { shift, ..asked } })
    }

    fn problem(&self) -> Option<&'static str> {
        let endless = self.width == 0 || self.height == 0;
        let (across, down) = (self.shift.0 != 0, self.shift.1 != 0);
        Some(match self.surface {
            _ if self.width.max(self.height) > Self::LONGEST_SIDE => "a world's side is at most 2,000,000,000 cells",
            Surface::Plane | Surface::CrossSurface | Surface::Sphere if across || down => {
                "only a torus or a Klein bottle can have a shift"
            }
            Surface::Torus if across && down => "only one pair of edges can have a shift",
            Surface::Torus if endless && (across || down) => "an endless tube cannot have a shift",
            Surface::Plane | Surface::Torus => return None,
            _ if endless => "only a plane or a torus can have an endless side (0)",
            Surface::KleinTopBottom if down => "a Klein bottle's shift goes on its twisted edges",
            Surface::KleinLeftRight if across => "a Klein bottle's shift goes on its twisted edges",
            Surface::Sphere if self.width != self.height => "a sphere is as wide as it is high",
            _ => return None,
        })
    }

    /// How the edges are joined.
    pub const fn surface(&self) -> Surface {
        self.surface
    }

    /// The width and height, with 0 for a side without end.
    pub const fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The shift along the top and bottom edges, and along the left and right ones.
    pub const fn shift(&self) -> (i32, i32) {
        self.shift
    }

    /// The cells that can be alive. A side without end reaches as far as [`Rect::PLANE`].
    pub const fn area(&self) -> Rect {
        const fn span(side: u32) -> (i64, u64) {
            if side == 0 { (Rect::PLANE.x, Rect::PLANE.width) } else { (-(side as i64 / 2), side as u64) }
        }
        let ((x, width), (y, height)) = (span(self.width), span(self.height));
        Rect::new(x, y, width, height)
    }

    /// Whether the world has no edge at all.
    pub const fn is_unbounded(&self) -> bool {
        self.width == 0 && self.height == 0
    }

    /// Whether what leaves by an edge comes back by another.
    pub const fn has_joined_edges(&self) -> bool {
        !matches!(self.surface, Surface::Plane)
    }

    /// For a cell in the ring just outside [`area`](Self::area): the cell inside whose state it shows, or `None` if
    /// it is always dead.
    pub fn source(&self, outside: Cell) -> Option<Cell> {
        let area = self.area();
        // -1 before the first column or row, 1 after the last, 0 between.
        let past_x = i64::from(outside.x > area.right()) - i64::from(outside.x < area.x);
        let past_y = i64::from(outside.y > area.bottom()) - i64::from(outside.y < area.y);
        if past_x != 0 && self.width == 0 || past_y != 0 && self.height == 0 {
            return None;
        }
        let (width, height) = (area.width as i64, area.height as i64);
        let (x, y) = (outside.x - area.x, outside.y - area.y);
        let (across, down) = (i64::from(self.shift.0), i64::from(self.shift.1));
        let (x, y) = match self.surface {
            Surface::Plane => return None,
            Surface::Torus => (x + past_y * across, y + past_x * down),
            Surface::KleinTopBottom if past_y != 0 => (-1 - x - across, y),
            Surface::KleinLeftRight if past_x != 0 => (x, -1 - y - down),
            Surface::KleinTopBottom | Surface::KleinLeftRight => (x, y),
            Surface::CrossSurface | Surface::Sphere if past_x != 0 && past_y != 0 => (x - past_x, y - past_y),
            Surface::CrossSurface if past_y != 0 => (-1 - x, y),
            Surface::CrossSurface => (x, -1 - y),
            Surface::Sphere => (y - past_y, x - past_x),
        };
        Some(area.top_left().offset(x.rem_euclid(width), y.rem_euclid(height)))
    }

    /// A torus acts as a plane that is tiled with copies of it. These are the offsets of the copies up to two places
    /// away in each direction, with (0, 0) among them.
    pub(super) fn copy_offsets(&self) -> impl Iterator<Item = (i64, i64)> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (across, down) = (i64::from(self.shift.0), i64::from(self.shift.1));
        let copies = |side: i64| if side == 0 { 0..=0 } else { -2..=2 };
        copies(width).flat_map(move |i| copies(height).map(move |j| (i * width - j * across, j * height - i * down)))
    }

    /// A few words for people: "Unbounded", "Torus 80 × 20".
    pub fn describe(&self) -> String {
        let name = match self.surface {
            _ if self.is_unbounded() => return "Unbounded".into(),
            Surface::Plane => "Plane",
            Surface::Torus if self.width == 0 || self.height == 0 => "Tube",
            Surface::Torus => "Torus",
            Surface::KleinTopBottom | Surface::KleinLeftRight => "Klein bottle",
            Surface::CrossSurface => "Cross-surface",
            Surface::Sphere => "Sphere",
        };
        let side = |side: u32| if side == 0 { "∞".into() } else { side.to_string() };
        format!("{name} {} × {}", side(self.width), side(self.height))
    }
}

/// Writes the suffix with its colon, or nothing for the unbounded plane.
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (letter, twists) = match self.surface {
            _ if self.is_unbounded() => return Ok(()),
            Surface::Sphere => return write!(f, ":S{}", self.width),
            Surface::Plane => ('P', ("", "")),
            Surface::Torus => ('T', ("", "")),
            Surface::KleinTopBottom => ('K', ("*", "")),
            Surface::KleinLeftRight => ('K', ("", "*")),
            Surface::CrossSurface => ('C', ("", "")),
        };
        let shift = |shift: i32| if shift == 0 { String::new() } else { format!("{shift:+}") };
        let (across, down) = (shift(self.shift.0), shift(self.shift.1));
        write!(f, ":{letter}{}{}{across},{}{}{down}", self.width, twists.0, self.height, twists.1)
    }
}

/// Reads the suffix, with or without its colon.
impl FromStr for Topology {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let fail = |cause| RuleError::new(text, cause);
        let suffix: String = text.trim().trim_start_matches(':').split_whitespace().collect();
        let mut rest = suffix.chars();
        let Some(letter) = rest.next() else { return Ok(Self::UNBOUNDED) };
        let (first, second) = rest.as_str().split_once(',').unwrap_or((rest.as_str(), ""));
        let side =
            |text| Side::read(text).ok_or_else(|| fail("a world is a letter, a width and a height, as in :T80,20"));
        let across = side(first)?;
        let down = if second.is_empty() { Side { length: across.length, ..Side::default() } } else { side(second)? };
        let surface = match (letter.to_ascii_uppercase(), across.twisted, down.twisted) {
            ('K', true, true) => {
                return Err(fail("a Klein bottle has one twist (*); with two it is a cross-surface, :C"));
            }
            ('K', true, false) => Surface::KleinTopBottom,
            ('K', false, _) => Surface::KleinLeftRight,
            ('P', false, false) => Surface::Plane,
            ('T', false, false) => Surface::Torus,
            ('C', false, false) => Surface::CrossSurface,
            ('S', false, false) => Surface::Sphere,
            ('P' | 'T' | 'C' | 'S', ..) => return Err(fail("only a Klein bottle can have a twist (*)")),
            _ => {
                return Err(fail(
                    "a world is :P (plane), :T (torus), :K (Klein bottle), :C (cross-surface) or :S (sphere)",
                ));
            }
        };
        Self::new(surface, (across.length, down.length), (across.shift, down.shift))
            .map_err(|error| RuleError::new(text, error.cause()))
    }
}

/// One side of a suffix, such as `40*+1`.
#[derive(Default)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i32,
}

impl Side {
    fn read(text: &str) -> Option<Self> {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        Some(Self {
            length: if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u32::MAX) },
            twisted: rest.starts_with('*'),
            shift: if shift.is_empty() { 0 } else { shift.parse().ok().filter(|_| shift.starts_with(['+', '-']))? },
        })
    }
}

//! Squares as shapes, for print and for drawing programs.

use super::canvas::ROUNDING;
use super::{Canvas, Palette, Rgb};

/// `squares` are the densities of the canvas's view.
pub(super) fn draw(canvas: &Canvas, palette: &Palette, grid: bool, squares: &[u8], title: &str) -> String {
    let (width, height) = canvas.size();
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        ),
        format!("<title>{}</title>", escaped(title)),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, colour(palette.board)),
    ];
    if grid && canvas.has_room_for_grid() {
        lines.push(format!(r#"<path fill="none" stroke="{}" d="{}"/>"#, colour(palette.grid), grid_path(canvas)));
    }
    lines.push(format!(r#"<g fill="{}">"#, colour(palette.young)));
    for (y, row) in (0..).zip(squares.chunks(canvas.view.width as usize)) {
        if row.iter().any(|&density| density > 0) {
            lines.push(if canvas.gap() > 0 { rounded_row(canvas, y, row) } else { plain_row(canvas, y, row) });
        }
    }
    lines.push("</g>\n</svg>\n".into());
    lines.join("\n")
}

fn grid_path(canvas: &Canvas) -> String {
    let (width, height) = canvas.size();
    let places = |count: u32| (0..count).map(|line| f64::from(line * canvas.side) + f64::from(canvas.gap()) / 2.0);
    let upright = places(canvas.view.width).map(|x| format!("M{x} 0v{height}"));
    upright.chain(places(canvas.view.height).map(|y| format!("M0 {y}h{width}"))).collect()
}

fn rounded_row(canvas: &Canvas, y: u32, row: &[u8]) -> String {
    let (side, gap) = (canvas.side, canvas.gap());
    let (top, size, radius) = (y * side + gap, side - gap, side as f32 * ROUNDING);
    let square =
        |x: u32| format!(r#"<rect x="{}" y="{top}" width="{size}" height="{size}" rx="{radius:.1}"/>"#, x * side + gap);
    (0..).zip(row).filter(|(_, density)| **density > 0).map(|(x, _)| square(x)).collect()
}

/// One path for the row, with a box for each run of live squares.
fn plain_row(canvas: &Canvas, y: u32, row: &[u8]) -> String {
    let (side, mut left, mut path) = (canvas.side, 0, String::new());
    for run in row.chunk_by(|a, b| (*a > 0) == (*b > 0)) {
        let length = run.len() as u32 * side;
        if run[0] > 0 {
            path += &format!("M{left} {}h{length}v{side}h-{length}z", y * side);
        }
        left += length;
    }
    format!(r#"<path d="{path}"/>"#)
}

fn colour([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The text with nothing in it that XML would act on or refuse.
fn escaped(text: &str) -> String {
    let allowed: String = text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{FFFE}' | '\u{FFFF}')).collect();
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

//! Pictures become the cells that they show.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use lifeboat::formats::{self, Choices, Found, ReadOptions, Shade};
use lifeboat::life::{Cell, Snapshot};

use super::{at_origin, read};
use crate::support::lifeboat;

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const GLIDER: &str = "bo$2bo$3o!";

/// How a program draws its board.
#[derive(Clone, Copy, Debug)]
struct Style {
    side: f32,
    live: [u8; 4],
    dead: [u8; 4],
    lines: Option<[u8; 4]>,
    /// Pixels of white page round the board.
    margin: u32,
}

const PLAIN: Style = Style { side: 10.0, live: BLACK, dead: WHITE, lines: None, margin: 0 };

/// The cells with two dead ones round them.
fn draw(cells: &Snapshot, style: Style, format: ImageFormat) -> Vec<u8> {
    let area = cells.bounds().unwrap().grown(2);
    let length = |cells: u64| (cells as f32 * style.side).ceil() as u32 + u32::from(style.lines.is_some());
    let (width, height) = (length(area.width), length(area.height));
    let index = |pixel: i64| (pixel as f32 / style.side).floor() as i64;
    let image = RgbaImage::from_fn(width + 2 * style.margin, height + 2 * style.margin, |x, y| {
        let (x, y) = (i64::from(x) - i64::from(style.margin), i64::from(y) - i64::from(style.margin));
        Rgba(match style.lines {
            _ if !(0..width.into()).contains(&x) || !(0..height.into()).contains(&y) => WHITE,
            Some(line) if index(x) != index(x - 1) || index(y) != index(y - 1) => line,
            _ if cells.get(Cell::new(area.x + index(x), area.y + index(y))) => style.live,
            _ => style.dead,
        })
    });
    let (mut bytes, image) = (Cursor::new(Vec::new()), image::DynamicImage::from(image));
    let image = if format == ImageFormat::Jpeg { image.to_rgb8().into() } else { image };
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A small picture in each format, for the damage tests.
pub fn samples() -> Vec<Vec<u8>> {
    let formats = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Jpeg];
    let drawn = formats.map(|format| draw(&read(GLIDER).pattern.cells, Style { side: 4.0, ..PLAIN }, format));
    drawn.into_iter().chain([b"P1\n3 3\n010\n001\n111\n".to_vec(), b"P4 3 3\n\x40\x20\xe0".to_vec()]).collect()
}

fn find(bytes: &[u8]) -> Found {
    formats::read_with(bytes, &ReadOptions::default(), &Choices::default()).unwrap()
}

fn rendered(arguments: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    lifeboat(&[&["render", "-o", path.to_str().unwrap()], arguments].concat(), "").text();
    std::fs::read(path).unwrap()
}

/// The same pixels in a PNG that has no text chunk.
fn without_text(png: &[u8]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::load_from_memory(png).unwrap().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn the_netpbm_formats_have_a_pixel_for_each_cell() {
    for bytes in [
        &b"P1\n# a glider\n3 3\n0 1 0\n0 0 1\n1 1 1\n"[..],
        b"P1\r\n3 3\r\n010\r\n001\r\n111",
        b"P4\n3 3\n\x40\x20\xe0",
        b"P2 5 5 9  0 0 0 0 0  0 0 9 0 0  0 0 0 9 0  0 9 9 9 0  0 0 0 0 0",
    ] {
        assert_eq!(lifeboat(&["run", "-", "--to", "rle"], bytes).text().lines().last(), Some(GLIDER));
    }
    assert!(lifeboat(&["run", "-"], "P1\n3 3\n0 1 0\n0 0").error().contains("PBM picture is cut off"));
}

#[test]
fn lifeboats_own_png_opens_exactly() {
    let flags = ["gosper-glider-gun", "-g", "100", "--rule", "B38/S23:T90,70"];
    let expected = read(lifeboat(&[&["run", "--to", "rle"], &flags[..]].concat(), "").text()).pattern;
    let found = find(&rendered(&flags));
    assert_eq!(found.opened.pattern, expected);
    assert!(found.opened.lossy && found.opened.format.is_none() && found.picture.is_none());
}

#[test]
fn a_png_that_lifeboat_drew_without_the_pattern_gives_its_cells() {
    for name in ["block", "blinker", "glider", "gosper-glider-gun"] {
        let cells = at_origin(&read(lifeboat(&["run", name, "--to", "rle"], "").text()).pattern.cells);
        for size in ["1", "2", "3", "4", "5", "6", "12", "25"] {
            for flags in [&[][..], &["--no-grid"], &["--theme", "light"]] {
                let png = without_text(&rendered(&[&[name, "--cell-size", size], flags].concat()));
                assert_eq!(at_origin(&read(png).pattern.cells), cells, "{name} {size} {flags:?}");
            }
        }
    }
}

#[test]
fn other_programs_pictures_give_their_cells() {
    const GREY: [u8; 4] = [190, 190, 190, 255];
    let styles = [
        PLAIN,
        Style { side: 1.0, ..PLAIN },
        Style { side: 7.4, ..PLAIN },
        Style { live: [0, 255, 0, 255], dead: BLACK, ..PLAIN },
        Style { dead: [0; 4], ..PLAIN },
        Style { live: WHITE, dead: [0; 4], ..PLAIN },
        Style { lines: Some(GREY), ..PLAIN },
        Style { lines: Some(BLACK), margin: 13, ..PLAIN },
        Style { side: 12.5, lines: Some(GREY), margin: 7, ..PLAIN },
        Style { live: [253, 231, 36, 255], dead: [68, 1, 84, 255], margin: 25, ..PLAIN },
    ];
    for runs in [GLIDER, "2o$2o!", "3o!", "2o9bo$2o10bo$10b3o4$3b3o!"] {
        let cells = read(runs).pattern.cells;
        // A lone square on a board on a page has nothing that shows the size of a cell.
        for style in styles.into_iter().filter(|style| runs != "2o$2o!" || style.margin == 0 || style.lines.is_some()) {
            assert_eq!(
                at_origin(&read(draw(&cells, style, ImageFormat::Png)).pattern.cells),
                cells,
                "{runs} {style:?}"
            );
        }
        for format in [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
            let bytes = draw(&cells, Style { lines: Some(GREY), ..PLAIN }, format);
            assert_eq!(at_origin(&read(bytes).pattern.cells), cells, "{runs} {format:?}");
        }
    }
}

#[test]
fn the_threshold_and_the_live_shade_can_be_moved() {
    let ramp = "P2 5 1 255  0 60 120 180 240";
    let picture = find(ramp.as_bytes()).picture.unwrap();
    let population = |threshold, alive| picture.read(threshold, alive).unwrap().pattern.cells.population();
    assert_eq!([0, 1, 61, 180, 181, 255].map(|threshold| population(threshold, Shade::Dark)), [0, 1, 2, 3, 4, 5]);
    assert_eq!(population(61, Shade::Light), 3);
    assert_eq!(picture.read(picture.threshold(), picture.alive()).unwrap(), read(ramp));

    let summary = |flags: &[&str]| lifeboat(&[&["run", "-", "--json"], flags].concat(), ramp).json();
    assert_eq!(summary(&["--threshold", "200", "--alive", "light"])["population"], 1);
    assert_eq!(summary(&["--threshold", "200", "--alive", "dark", "--pixels-per-cell", "2"])["population"], 2);
}

#[test]
fn a_picture_is_held_to_the_memory_cap() {
    assert!(lifeboat(&["run", "-"], "P4 60000 60000\n").error().contains("memory limit"));
    let large = [&b"P4 800 800\n"[..], &[0; 80_000]].concat();
    assert!(lifeboat(&["run", "-", "--max-memory", "1M"], &large).error().contains("memory limit"));
    assert_eq!(lifeboat(&["run", "-", "--max-memory", "16M", "--json"], &large).json()["population"], 0);
}

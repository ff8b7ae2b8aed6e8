//! From a picture's bytes to the brightness of its pixels, or to the pattern that Lifeboat stored in it.

use std::io::Cursor;

use image::{ImageError, ImageFormat, ImageReader};

use crate::formats::{Choices, LARGEST_FILE, ReadError};
use crate::life::Rect;

/// The keyword of the PNG text chunk that holds the pattern.
const PATTERN_KEYWORD: &str = "Lifeboat pattern";
/// The most memory that a pixel takes while it is decoded and turned into a cell.
const BYTES_A_PIXEL: u64 = 14;

/// A rectangle of brightnesses from 0 to 255, row by row. It is never empty.
#[derive(Debug)]
pub(super) struct Levels {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
}

impl Levels {
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.values[y * self.width + x]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.values.chunks(self.width)
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.width as u64, self.height as u64)
    }

    pub fn cropped(&self, area: Rect) -> Self {
        let values = area.cells().map(|cell| self.at(cell.x as usize, cell.y as usize)).collect();
        Self { width: area.width as usize, height: area.height as usize, values }
    }
}

pub(super) struct Decoded {
    pub pixels: Levels,
    /// For each brightness, how far from grey its pixels are on average.
    pub colourfulness: [u8; 256],
    /// Whether it is a PBM file, in which black is the ink by definition.
    pub is_bitmap: bool,
}

pub fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

/// The signatures of BMP, GIF and PBM are plain letters that a title may start with too, so more of them is checked.
fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [0xFF, 0xD8, 0xFF, ..] => Some(ImageFormat::Jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some(ImageFormat::Bmp),
        [b'P', b'1'..=b'6', rest @ ..] if rest.first().is_some_and(u8::is_ascii_whitespace) => {
            let next = rest.trim_ascii_start().first();
            next.is_some_and(|&byte| byte == b'#' || byte.is_ascii_digit()).then_some(ImageFormat::Pnm)
        }
        _ => None,
    }
}

/// The pattern's text in a PNG that Lifeboat drew, unless the choices ask for the pixels.
pub fn embedded_pattern(bytes: &[u8], max_memory: u64, choices: &Choices) -> Option<String> {
    if choices.threshold.is_some() || choices.pixels_per_cell.is_some() || choices.alive.is_some() {
        return None;
    }
    let limit = usize::try_from(max_memory.min(LARGEST_FILE)).unwrap_or(usize::MAX);
    let mut reader =
        png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: limit }).read_info().ok()?;
    // A text chunk may also follow the pixels.
    reader.finish().ok()?;
    let info = reader.info();
    if let Some(mut chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == PATTERN_KEYWORD).cloned() {
        return chunk.decompress_text_with_limit(limit).and_then(|()| chunk.get_text()).ok();
    }
    let mut chunk = info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == PATTERN_KEYWORD)?.clone();
    chunk.decompress_text_with_limit(limit).and_then(|()| chunk.get_text()).ok()
}

pub(super) fn decode(bytes: &[u8], max_memory: u64) -> Result<Decoded, ReadError> {
    let format = format_of(bytes).ok_or_else(|| ReadError::new("this is not a picture"))?;
    let name = match (format, bytes[1]) {
        (ImageFormat::Pnm, b'1' | b'4') => "PBM".into(),
        (ImageFormat::Pnm, b'2' | b'5') => "PGM".into(),
        (ImageFormat::Pnm, _) => "PPM".into(),
        _ => format!("{format:?}").to_uppercase(),
    };
    let max_memory = max_memory.min(LARGEST_FILE);
    let too_large = || ReadError::new(format!("this {name} picture needs more than the memory limit allows"));
    let explain = |error: ImageError| match error {
        ImageError::Limits(_) => too_large(),
        _ => ReadError::new(format!(
            "this {name} picture is cut off or damaged ({})",
            error.to_string().replace(char::is_control, " ").trim()
        )),
    };
    let reader = || {
        let (mut reader, mut limits) =
            (ImageReader::with_format(Cursor::new(bytes), format), image::Limits::no_limits());
        limits.max_alloc = Some(max_memory);
        reader.limits(limits);
        reader
    };
    let (width, height) = reader().into_dimensions().map_err(explain)?;
    if width == 0 || height == 0 {
        return Err(ReadError::new(format!("this {name} picture has no pixels")));
    } else if (u64::from(width) * u64::from(height)).saturating_mul(BYTES_A_PIXEL) > max_memory {
        return Err(too_large());
    }
    let image = reader().decode().map_err(explain)?.into_rgba8();
    let (values, colourfulness) = brightness(image.as_raw().as_chunks().0);
    let pixels = Levels { width: image.width() as usize, height: image.height() as usize, values };
    Ok(Decoded { pixels, colourfulness, is_bitmap: name == "PBM" })
}

/// The brightness of each pixel, and the colourfulness of each brightness. What is transparent is laid over white, or
/// over black if the rest is light.
fn brightness(pixels: &[[u8; 4]]) -> (Vec<u8>, [u8; 256]) {
    let luma =
        |&[red, green, blue, _]: &[u8; 4]| (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8;
    let lightness: i64 = pixels.iter().map(|pixel| (i64::from(luma(pixel)) - 128) * i64::from(pixel[3])).sum();
    let backdrop = if lightness > 0 { 0 } else { 255 };
    let mut sums = [(0_u64, 0_u64); 256];
    let level = |pixel @ &[red, green, blue, alpha]: &[u8; 4]| {
        let level = (luma(pixel) * u32::from(alpha) + backdrop * u32::from(255 - alpha)) / 255;
        let (sum, count) = &mut sums[level as usize];
        (*sum, *count) = (*sum + u64::from(red.max(green).max(blue) - red.min(green).min(blue)), *count + 1);
        level as u8
    };
    let values = pixels.iter().map(level).collect();
    (values, sums.map(|(sum, count)| (sum / count.max(1)) as u8))
}

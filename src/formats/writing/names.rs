//! Which format a file's name asks for.

use crate::formats::{Format, NameError};

/// Endings that belong to other kinds of file, and what each kind is called.
const OTHER_KINDS: [(&str, &str); 9] = [
    ("a picture", "png gif svg jpg jpeg bmp pbm pgm ppm pnm webp tif tiff ico heic avif"),
    ("an archive", "zip tar tgz 7z rar bz2 xz zst jar"),
    ("a document", "pdf doc docx odt rtf ppt pptx odp html htm md tex"),
    ("a table", "csv tsv xls xlsx ods"),
    ("a data file", "json toml xml yaml yml npy"),
    ("a program", "py js ts java c h cpp cs rs go rb lua sh bat exe wasm"),
    ("a recording", "mp3 mp4 wav ogg mov avi mkv webm"),
    ("an MCell file", "mcl"),
    ("a rule table", "rule"),
];

impl Format {
    /// The format that a file's name asks for, whether or not `.gz` follows.
    pub fn for_file_name(name: &str) -> Option<Self> {
        match ending(name)?.as_str() {
            "life" => Some(Self::Life105),
            ending => Self::ALL.into_iter().find(|format| format.extension() == ending),
        }
    }

    /// Whether a file is named as a pattern: in a format that can be written, or as MCell, which is only read.
    pub(crate) fn is_pattern_name(name: &str) -> bool {
        Self::for_file_name(name).is_some() || name.to_ascii_lowercase().ends_with(".mcl")
    }

    /// The format in which to save under this name: the one that it asks for, or else RLE. A name whose ending
    /// belongs to another kind of file, such as `.png`, is refused.
    pub fn for_saving(name: &str) -> Result<Self, NameError> {
        let ending = ending(name).unwrap_or_default();
        match OTHER_KINDS.iter().find(|(_, endings)| endings.split(' ').any(|other| other == ending)) {
            Some(&(kind, _)) => Err(NameError { ending, kind }),
            None => Ok(Self::for_file_name(name).unwrap_or_default()),
        }
    }
}

impl NameError {
    /// Whether the name is that of a picture.
    pub fn is_picture(&self) -> bool {
        self.kind == OTHER_KINDS[0].0
    }
}

/// What follows the name's last dot, in lower case, not counting `.gz`.
fn ending(name: &str) -> Option<String> {
    let name = name.trim_end().to_ascii_lowercase();
    Some(name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1.to_owned())
}

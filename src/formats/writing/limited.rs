//! The limit on the size of what is written.

use std::io::{self, Write};

/// Passes on a limited number of bytes, then fails.
pub struct LimitedWriter<'a> {
    out: &'a mut dyn Write,
    room: Option<u64>,
}

impl<'a> LimitedWriter<'a> {
    pub fn new(out: &'a mut dyn Write, max_bytes: u64) -> Self {
        Self { out, room: Some(max_bytes) }
    }

    pub fn is_full(&self) -> bool {
        self.room.is_none()
    }
}

impl Write for LimitedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.and_then(|room| room.checked_sub(bytes.len() as u64));
        if self.is_full() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

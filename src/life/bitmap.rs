//! A small, dense rectangle of cells, one bit each: how cells are read and written in bulk.

/// Rows of bits. Column `x` of a row is bit `x % 64` of its word `x / 64`; bits past the width are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitmap {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// A bitmap with every cell dead.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, words: vec![0; width.div_ceil(64) * height] }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the cell is alive. Cells outside are dead.
    pub fn get(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && self.row(y)[x / 64] >> (x % 64) & 1 == 1
    }

    /// Sets one cell. Cells outside are ignored.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        if x < self.width && y < self.height {
            let word = &mut self.row_mut(y)[x / 64];
            *word = *word & !(1 << (x % 64)) | u64::from(alive) << (x % 64);
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Brings to life the cells of `bits`, whose bit 0 goes to column `x` of row `y`. What falls outside is ignored.
    #[inline]
    pub(crate) fn merge(&mut self, x: i64, y: i64, bits: u64) {
        if y < 0 || y >= self.height as i64 || x <= -64 || x >= self.width as i64 {
            return;
        }
        let (x, mut bits) = if x < 0 { (0, bits >> -x) } else { (x as usize, bits) };
        if self.width - x < 64 {
            bits &= (1 << (self.width - x)) - 1;
        }
        let row = self.row_mut(y as usize);
        let spread = u128::from(bits) << (x % 64);
        row[x / 64] |= spread as u64;
        if let Some(next) = row.get_mut(x / 64 + 1) {
            *next |= (spread >> 64) as u64;
        }
    }

    /// The words of row `y`, which must be inside.
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    /// The same, to change. The caller keeps the bits past the width zero.
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[y * stride..][..stride]
    }

    fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }
}

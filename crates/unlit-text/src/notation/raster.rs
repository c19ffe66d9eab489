//! The bytes of a P4 bitmap, whose first pixel is the highest bit.

/// Reverses the bits within each byte, in steps that vectorise.
#[inline(always)]
pub(crate) fn mirror_bytes(word: u64) -> u64 {
    let swap = |word: u64, by: u32, mask: u64| (word & mask) << by | word >> by & mask;
    swap(swap(swap(word, 1, 0x5555_5555_5555_5555), 2, 0x3333_3333_3333_3333), 4, 0x0F0F_0F0F_0F0F_0F0F)
}

/// Moves several narrow rows at once between a raster, where each is padded to whole bytes, and a board.
///
/// A word of the raster holds up to eight rows. Pairs of rows are slid together, then pairs of pairs, and then
/// the two halves. With three columns, and a dot for padding:
///
/// ```text
/// aaa.....bbb.....ccc.....ddd.....  →  aaabbb..........cccddd..........  →  aaabbbcccddd
/// ```
pub(crate) struct NarrowRows {
    /// The bytes and the cells of the rows that move together.
    pub bytes: usize,
    pub cells: usize,
    /// The cells of the first row of each pair, those of the second while apart, and how far that slides.
    steps: [(u64, u64, u32); 3],
}

impl NarrowRows {
    /// `None` if a row fills a word.
    pub fn new(columns: usize) -> Option<Self> {
        let stride = columns.div_ceil(8);
        let rows = (columns < 64).then(|| 1 << (8 / stride).ilog2())?;
        let steps = [1, 2, 4].map(|joined: usize| {
            let (filled, lane) = (joined.min(rows) * columns, joined * 8 * stride);
            let run = u64::MAX >> (64 - filled);
            if joined >= rows {
                return (run, 0, 0);
            }
            let first = (0..rows / joined / 2).fold(0, |mask, pair| mask | run << (2 * pair * lane));
            (first, first << lane, (lane - filled) as u32)
        });
        Some(Self { bytes: rows * stride, cells: rows * columns, steps })
    }

    /// The cells of the rows at the start of these bytes.
    #[inline(always)]
    pub fn squeeze(&self, bytes: [u8; 8]) -> u64 {
        let word = mirror_bytes(u64::from_le_bytes(bytes));
        self.steps.iter().fold(word, |word, &(first, second, gap)| word & first | (word & second) >> gap)
    }

    /// The reverse of [`squeeze`](Self::squeeze). Bits beyond the cells are ignored.
    #[inline(always)]
    pub fn spread(&self, cells: u64) -> [u8; 8] {
        let word =
            self.steps.iter().rfold(cells, |word, &(first, second, gap)| word & first | word << gap & second);
        mirror_bytes(word).to_le_bytes()
    }
}

//! A matrix that stores only what is not zero.

/// A value, which is not 0, and its column.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub column: u32,
    pub value: u8,
}

impl Entry {
    pub fn new(column: usize, value: u8) -> Self {
        Self { column: column as u32, value }
    }

    pub fn column(self) -> usize {
        self.column as usize
    }
}

/// Rows of entries, stored end to end. No row has a column twice.
#[derive(Clone, Debug)]
pub(crate) struct Sparse {
    columns: usize,
    starts: Vec<usize>,
    entries: Vec<Entry>,
}

impl Sparse {
    /// A matrix with no rows yet.
    pub fn new(columns: usize) -> Self {
        Self { columns, starts: vec![0], entries: Vec::new() }
    }

    /// Adds a row, leaving out its zeros.
    pub fn push(&mut self, row: impl IntoIterator<Item = Entry>) {
        self.entries.extend(row.into_iter().filter(|entry| entry.value != 0));
        self.starts.push(self.entries.len());
    }

    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Entry] {
        &self.entries[self.starts[row]..self.starts[row + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Entry]> {
        (0..self.rows()).map(|row| self.row(row))
    }

    /// The transpose, whose rows are in order of column.
    pub fn transpose(&self) -> Self {
        let mut starts = vec![0; self.columns + 1];
        self.entries.iter().for_each(|entry| starts[entry.column()] += 1);
        (1..starts.len()).for_each(|column| starts[column] += starts[column - 1]);
        let mut entries = vec![Entry::default(); self.entries.len()];
        for row in (0..self.rows()).rev() {
            for entry in self.row(row) {
                starts[entry.column()] -= 1;
                entries[starts[entry.column()]] = Entry::new(row, entry.value);
            }
        }
        Self { columns: self.rows(), starts, entries }
    }

    /// About the most bytes held while factoring a matrix of this size, not counting its dense core.
    pub fn working_bytes(rows_and_columns: u64, entries: u64) -> u64 {
        (80 * rows_and_columns).saturating_add(entries.saturating_mul(4 * size_of::<Entry>() as u64))
    }
}

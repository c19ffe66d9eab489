//! Linear algebra on vectors of up to 128 bits.

/// The span of some vectors, with the independent ones among them as its basis.
#[derive(Default)]
pub(super) struct Span {
    basis: Vec<u128>,
    /// Vectors whose top bits differ and are clear in all later ones, each with its sum in the basis.
    reduced: Vec<(u128, u128)>,
}

impl Span {
    pub fn rank(&self) -> usize {
        self.basis.len()
    }

    pub fn basis(&self) -> &[u128] {
        &self.basis
    }

    /// Adds a vector, and returns its index in the basis if it was independent.
    pub fn insert(&mut self, vector: u128) -> Option<usize> {
        let (rest, sum) = self.reduce(vector);
        if rest == 0 {
            return None;
        }
        let index = self.rank();
        self.reduced.push((rest, sum | 1 << index));
        self.basis.push(vector);
        Some(index)
    }

    /// Which basis vectors sum to a vector of the span.
    pub fn express(&self, vector: u128) -> u128 {
        self.reduce(vector).1
    }

    /// The product of `z` with each basis vector.
    pub fn assignment(&self, z: u128) -> u128 {
        self.basis.iter().rfold(0, |bits, vector| bits << 1 | u128::from((vector & z).count_ones() % 2))
    }

    /// What is left of a vector outside the span, and which basis vectors were taken from it.
    fn reduce(&self, vector: u128) -> (u128, u128) {
        let (mut rest, mut sum) = (vector, 0);
        for &(reduced, its_sum) in &self.reduced {
            // The rest shrinks exactly when it has this vector's top bit.
            if rest ^ reduced < rest {
                rest ^= reduced;
                sum ^= its_sum;
            }
        }
        (rest, sum)
    }
}

/// A linear map, applied a byte at a time from tables.
pub(super) struct LinearMap(Vec<[u128; 256]>);

impl LinearMap {
    /// The map that sends bit `i` to `images[i]`.
    pub fn new(images: &[u128]) -> Self {
        let table = |images: &[u128]| {
            let mut table = [0; 256];
            for byte in 1usize..1 << images.len() {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
            table
        };
        Self(images.chunks(8).map(table).collect())
    }

    #[inline]
    pub fn apply(&self, bits: u64) -> u128 {
        self.0.iter().zip(bits.to_le_bytes()).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}

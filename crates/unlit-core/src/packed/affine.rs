//! Functions of a word in which each bit makes its own difference, whatever the others are.

/// A value that can be added to another modulo 2, bit by bit.
pub trait Xor: Copy {
    fn xor(self, other: Self) -> Self;
}

impl Xor for u32 {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
}

impl Xor for u64 {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
}

impl<const N: usize> Xor for [u8; N] {
    #[inline(always)]
    fn xor(mut self, other: Self) -> Self {
        for at in 0..N {
            self[at] ^= other[at];
        }
        self
    }
}

/// An affine function of 32 bits, as a table for each byte.
#[derive(Debug)]
pub struct Affine<T>(Box<[[T; 256]; 4]>);

impl<T: Xor> Affine<T> {
    /// Learns `function` from its values at 0 and at each single bit.
    pub fn new(mut function: impl FnMut(u32) -> T) -> Self {
        let base = function(0);
        let mut tables = Box::new([[base.xor(base); 256]; 4]);
        tables[0][0] = base;
        for bit in 0..32 {
            let (table, half) = (&mut tables[bit / 8], 1 << (bit % 8));
            let difference = function(1 << bit).xor(base);
            (0..half).for_each(|low| table[half + low] = table[low].xor(difference));
        }
        Self(tables)
    }

    #[inline(always)]
    pub fn get(&self, word: u32) -> T {
        let entry = |byte: usize| self.0[byte][usize::from(word.to_le_bytes()[byte])];
        entry(0).xor(entry(1)).xor(entry(2)).xor(entry(3))
    }
}

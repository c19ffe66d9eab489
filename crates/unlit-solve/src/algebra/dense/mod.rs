//! Elimination on full matrices, in place: one kernel for bits and one for bytes.

mod binary;
mod modular;

pub(super) use binary::BitStrip;
pub(super) use modular::ByteStrip;

use super::modulus::Modulus;
use super::{Entry, System};
use unlit_core::Limit;
use unlit_core::control::Control;

/// As many neighbouring entries of a row as fill a cache line.
pub(super) trait Strip: Copy {
    const WIDTH: usize;
    const ZERO: Self;
    /// About how many entries the kernel updates in a processor cycle.
    const SPEED: u64;

    /// Sets an entry that was 0 to a value that is not.
    fn set(&mut self, lane: usize, value: u8);

    /// This plus a multiple of `strips[term.column]` for each term.
    fn plus(self, terms: &[Entry], strips: &[Self], modulus: Modulus) -> Self;

    /// Factors the matrix whose first `WIDTH` columns are `strips[0]`, row by row, and so on.
    fn factor(
        strips: Vec<Vec<Self>>,
        size: [usize; 2],
        modulus: Modulus,
        control: &Control,
    ) -> Result<Box<dyn System>, Limit>;
}

/// The share of an elimination's work that is done once it has this many pivots.
fn work_done(pivots: usize, most: usize) -> f64 {
    1.0 - (1.0 - pivots as f64 / most.max(1) as f64).powi(3)
}

#[cfg(test)]
mod tests {
    use std::io::{IsTerminal, Read, stdin};
    use std::time::Instant;

    use super::*;
    use unlit_core::packed::ones;

    /// The kernel is private, so the benchmarks time it through here. Standard input is a square matrix of
    /// words in reading order; without any, it makes a small one.
    #[test]
    #[ignore = "the benchmarks run it"]
    fn time_binary_elimination() {
        let mut bytes = Vec::new();
        if stdin().is_terminal() || stdin().read_to_end(&mut bytes).unwrap() == 0 {
            bytes = vec![0; 1024 * 1024 / 8];
            fastrand::Rng::with_seed(11).fill(&mut bytes);
        }
        let side = (8 * bytes.len()).isqrt();
        let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let entries = words.enumerate().flat_map(|(i, word)| ones(word).map(move |bit| 64 * i + bit));
        let mut strips = vec![vec![BitStrip::ZERO; side]; side.div_ceil(BitStrip::WIDTH)];
        let entries = entries.map(|at| (at / side, at % side));
        entries.clone().for_each(|(row, at)| strips[at / BitStrip::WIDTH][row].set(at % BitStrip::WIDTH, 1));

        let (control, started) = (unlit_core::testing::control(), Instant::now());
        let system = BitStrip::factor(strips, [side; 2], Modulus::parts_of(2)[0], &control).unwrap();
        println!("\nrank {} in {} ns", side - system.kernel_orders().len(), started.elapsed().as_nanos());

        let times = |x: &[u8]| {
            let mut product = vec![0; side];
            entries.clone().for_each(|(row, column)| product[row] ^= x[column]);
            product
        };
        let target = times(&vec![1; side]);
        assert_eq!(times(&system.solve(target.clone()).unwrap()), target);
    }
}

//! The tests' oracle, the textbook method: diagonalise the whole matrix modulo each prime power.

use num_integer::gcd;

use unlit_core::Goal;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::testing::definition;

type Matrix = Vec<Vec<u32>>;

pub(super) struct Plain {
    states: u32,
    buttons: usize,
    parts: Vec<Diagonal>,
}

/// `left * A * transpose(right)` is zero but for `diagonal`, modulo a prime power.
struct Diagonal {
    modulus: u32,
    left: Matrix,
    right: Matrix,
    /// Divisors of the modulus.
    diagonal: Vec<u32>,
}

impl Plain {
    pub fn new(puzzle: &Puzzle) -> Self {
        let presses: Vec<_> =
            definition::presses(&puzzle.rules, &puzzle.shape).into_iter().flatten().collect();
        let (cells, buttons, states) = (puzzle.cells(), presses.len(), u32::from(puzzle.states()));
        let row = |cell: usize| {
            presses.iter().map(|press| press.amounts[cell].rem_euclid(states.into()) as u32).collect()
        };
        let mut matrix: Matrix = (0..cells).map(row).collect();
        // Each freedom of the goal acts as one more button.
        let free: Vec<_> = (0..cells).filter(|&cell| puzzle.wanted(cell).is_none()).collect();
        for (cell, row) in matrix.iter_mut().enumerate() {
            row.extend(free.iter().map(|&free| u32::from(free == cell)));
            row.extend((puzzle.rules.goal == Goal::Same).then_some(1));
        }
        let is_part = |&q: &u32| states % q == 0 && gcd(q, states / q) == 1;
        let moduli = (2..=states).filter(is_part).filter(|&q| !(2..q).any(|r| q % r == 0 && is_part(&r)));
        Self { states, buttons, parts: moduli.map(|modulus| Diagonal::new(&matrix, modulus)).collect() }
    }

    /// They have a count for each button that is not locked.
    pub fn quiet_patterns(&self) -> Vec<(Digits, u8)> {
        self.parts.iter().flat_map(|part| self.annihilated(part, &part.right, self.buttons)).collect()
    }

    pub fn witnesses(&self) -> Vec<(Digits, u8)> {
        self.parts.iter().flat_map(|part| self.annihilated(part, &part.left, part.left.len())).collect()
    }

    /// The multiples of `vectors` that the diagonal sends to zero, with their orders.
    fn annihilated(&self, part: &Diagonal, vectors: &Matrix, len: usize) -> Vec<(Digits, u8)> {
        let orders = part.diagonal.iter().copied().chain(std::iter::repeat(part.modulus));
        let scaled = |(vector, order): (&Vec<u32>, u32)| {
            (
                vector[..len].iter().map(|x| (x * (self.states / order) % self.states) as u8).collect(),
                order as u8,
            )
        };
        vectors.iter().zip(orders).filter(|&(_, order)| order > 1).map(scaled).collect()
    }
}

impl Diagonal {
    fn new(matrix: &Matrix, modulus: u32) -> Self {
        let mut a: Matrix = matrix.iter().map(|row| row.iter().map(|x| x % modulus).collect()).collect();
        let (rows, columns) = (a.len(), a[0].len());
        let identity = |n| (0..n).map(|i| (0..n).map(|j| u32::from(i == j)).collect()).collect::<Matrix>();
        let (mut left, mut right, mut diagonal) = (identity(rows), identity(columns), Vec::new());
        for at in 0..rows.min(columns) {
            // The entry with the fewest factors of the prime divides all the others.
            let places = (at..rows).flat_map(|i| (at..columns).map(move |j| (i, j)));
            let mut divisors = (1..modulus).filter(|divisor| modulus.is_multiple_of(*divisor));
            let find =
                |d| Some((d, places.clone().find(|&(i, j)| a[i][j] != 0 && gcd(a[i][j], modulus) == d)?));
            let Some((divisor, (i, j))) = divisors.find_map(find) else { break };
            a.swap(at, i);
            left.swap(at, i);
            a.iter_mut().for_each(|row| row.swap(at, j));
            right.swap(at, j);
            let unit = (1..modulus).find(|u| u * a[at][at] % modulus == divisor).expect("a unit times it");
            a[at].iter_mut().chain(&mut left[at]).for_each(|x| *x = *x * unit % modulus);
            let (pivot, pivot_left, pivot_right) = (a[at].clone(), left[at].clone(), right[at].clone());
            for i in at + 1..rows {
                let factor = modulus - a[i][at] / divisor;
                add(&mut a[i], &pivot, factor, modulus);
                add(&mut left[i], &pivot_left, factor, modulus);
            }
            for j in at + 1..columns {
                add(&mut right[j], &pivot_right, modulus - pivot[j] / divisor, modulus);
            }
            diagonal.push(divisor);
        }
        Self { modulus, left, right, diagonal }
    }
}

fn add(to: &mut [u32], from: &[u32], factor: u32, modulus: u32) {
    if !factor.is_multiple_of(modulus) {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = (*to + from * factor) % modulus);
    }
}

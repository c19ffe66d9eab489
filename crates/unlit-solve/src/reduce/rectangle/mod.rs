//! The plus on a two-state rectangle, in time linear in the cells.
//!
//! Read cell `j` of a row as the Fibonacci polynomial `F(j + 1)`. Modulo `across = F(width + 1)`, multiplying
//! by `x` then replaces each cell with its two neighbours, so a row of presses changes its own row by
//! `x + 1`. Chased to the bottom, presses `top` change the last row by `down * top`, where `down` is
//! `F(height + 1)` at `x + 1`. So a board is one equation: `down * top = leftover` modulo `across`.

mod chase;
mod locked;
mod nullity;

pub(super) use locked::LockedRectangle;
pub(crate) use nullity::nullity;

use super::method::{Method, Reduced};
use crate::algebra::fibonacci::{self, At};
use crate::algebra::{Poly, Ring};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};
use unlit_core::model::Puzzle;
use unlit_core::packed::{Bits, Digits};

/// How many rows' worth of polynomials are held at once, at most.
const WORKING_ROWS: u64 = 8;

pub(super) struct Rectangle {
    width: usize,
    height: usize,
    /// Whether the goal is `same`. Every cell can be flipped at once (Sutner's theorem), so this adds one quiet
    /// pattern and leaves the witnesses alone.
    may_invert: bool,
    across: Poly,
    /// Reduced modulo `across`, but never to zero.
    down: Poly,
    /// `factor * across = gcd` modulo `down`.
    gcd: Poly,
    factor: Poly,
    /// Multiplying a quiet pattern's top row by this turns the pattern through 180 degrees.
    half_turn: Poly,
}

impl Rectangle {
    /// Locks are set aside.
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        // One column is stored just as one row is, and a row is chased 64 cells at a time.
        let (height, width) = match (puzzle.shape.rows(), puzzle.shape.columns()) {
            (cells, 1) => (1, cells),
            size => size,
        };
        control.afford(Bytes((height as u64 + WORKING_ROWS) * width as u64 / 8))?;
        let ring = Ring::new(control.simd());
        let [_, across] = fibonacci::pair(ring, width, At::X, None);
        let [flip, down] = fibonacci::pair(ring, height, At::XPlusOne, Some(&across));
        let down = if down == Poly::ZERO { across.clone() } else { down };
        // On a wide board, doubling again with a small modulus is far quicker than a long division.
        let [mirror, reduced] = fibonacci::pair(ring, width, At::X, Some(&down));
        let (gcd, factor) = ring.bezout(reduced, down.clone());
        let half_turn = ring.mul(&ring.rem(mirror, &gcd), &ring.rem(flip, &gcd));
        let may_invert = puzzle.is_goal_same();
        Ok(Self { width, height, may_invert, across, down, gcd, factor, half_turn })
    }

    fn cells(&self) -> usize {
        self.width * self.height
    }

    fn nullity(&self) -> usize {
        self.gcd.degree().unwrap_or(0)
    }

    fn afford(&self, boards: usize, control: &Control) -> Result<(), Limit> {
        let rows = (boards as u64 * self.height as u64).saturating_add(WORKING_ROWS);
        control.afford(Bytes(rows.saturating_mul(self.width as u64) / 8))
    }

    /// The quiet pattern whose top row is `multiple * across / gcd`, chased on a dark board.
    fn quiet_pattern(&self, multiple: Poly, mut dark: Bits, control: &Control) -> Result<Digits, Limit> {
        let ring = Ring::new(control.simd());
        let top = ring.mul(&ring.rem(multiple, &self.gcd), &ring.div_rem(self.across.clone(), &self.gcd).0);
        chase::press(&mut dark, fibonacci::terms(ring, top, self.width), control)?;
        Ok(dark.into())
    }

    /// Explains a leftover that has this `residue`, of this degree, modulo the gcd.
    fn refute(
        &self,
        residue: Poly,
        degree: usize,
        mut spare: Bits,
        control: &Control,
    ) -> Result<Reduced, Limit> {
        self.afford(2, control)?;
        // The top coefficient of a product of rows, modulo `across`, is the weight of one under the other's
        // mirror image. This multiple makes it 1, so its pattern is a witness once turned half round.
        let multiple = Poly::power(self.nullity() - 1 - degree);
        let ring = Ring::new(control.simd());
        let turned = ring.mul(&multiple, &self.half_turn);
        spare.words_mut().fill(0);
        let witness = self.quiet_pattern(turned, spare, control)?;
        let (mut repair, last_row) = (Bits::zeros(self.cells()), self.cells() - self.width);
        repair.write_run(last_row, degree + 1, fibonacci::terms(ring, residue, degree + 1).words());
        Ok(Reduced::Unsolvable { witness, repair: repair.into() })
    }
}

impl Method for Rectangle {
    fn solve(&self, gap: Digits, control: &Control) -> Result<Reduced, Limit> {
        control.begin("chasing the lights");
        let (ring, mut lights) = (Ring::new(control.simd()), gap.into_bits());
        let leftover = fibonacci::sum(ring, chase::leftover(&mut lights, self.width, control)?);
        let (quotient, residue) = ring.div_rem(ring.rem_of_long(&leftover, &self.down), &self.gcd);
        if let Some(degree) = residue.degree() {
            return self.refute(residue, degree, lights, control);
        }
        // Adding this many times `across` makes the leftover a true multiple of `down`. No step multiplies two
        // polynomials as long as a row unless the board is at least as tall as it is wide.
        let times = ring.rem(ring.mul(&quotient, &self.factor), &self.down);
        let top = ring.div_rem(ring.mul_add(&times, &self.across, leftover), &self.down).0;
        chase::press(&mut lights, fibonacci::terms(ring, top, self.width), control)?;
        Ok(Reduced::Solvable(lights.into()))
    }

    fn quiet_orders(&self) -> Vec<u8> {
        vec![2; self.nullity() + usize::from(self.may_invert)]
    }

    fn quiet_patterns(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        self.afford(self.quiet_orders().len(), control)?;
        let mut patterns = self.witnesses(control)?;
        if self.may_invert {
            let mut all_on = Bits::zeros(self.cells());
            all_on.invert();
            match self.solve(all_on.into(), control)? {
                Reduced::Solvable(presses) => patterns.push(presses),
                Reduced::Unsolvable { .. } => unreachable!("by Sutner's theorem"),
            }
        }
        Ok(patterns)
    }

    fn witness_orders(&self) -> Vec<u8> {
        vec![2; self.nullity()]
    }

    /// The matrix is symmetric, so its quiet patterns are its witnesses.
    fn witnesses(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        self.afford(self.nullity(), control)?;
        let pattern = |exponent| {
            control.check()?;
            self.quiet_pattern(Poly::power(exponent), Bits::zeros(self.cells()), control)
        };
        (0..self.nullity()).map(pattern).collect()
    }
}

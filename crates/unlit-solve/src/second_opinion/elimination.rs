//! Textbook elimination modulo any number, to find all changes to the unknowns that no cell notices.
//!
//! A pivot may have no inverse, so rows are combined by Euclid's algorithm. Modulo 4, the row `2x + y = 0` leaves
//! two values for `x`, but only if `y` is even. Twice that row says just that, so such a multiple of each pivot
//! row joins the rows below it. Back-substitution then never fails.

use num_integer::gcd;

use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::equations::Equations;

/// An equation with 0 on its right. It keeps only its band, from its first coefficient that is not 0.
#[derive(Clone, Default)]
struct Row {
    first: usize,
    coefficients: Vec<u8>,
}

impl Row {
    fn from_terms(terms: &[(usize, u8)]) -> Self {
        let (Some(&(first, _)), Some(&(last, _))) = (terms.first(), terms.last()) else {
            return Self::default();
        };
        let mut coefficients = vec![0; last + 1 - first];
        terms.iter().for_each(|&(unknown, amount)| coefficients[unknown - first] = amount);
        Self { first, coefficients }
    }

    fn lead(&self) -> u8 {
        self.coefficients.first().copied().unwrap_or(0)
    }

    /// Adds a multiple of a row that starts in the same column.
    fn add(&mut self, other: &Self, times: u8, modulus: u8) {
        self.coefficients.resize(self.coefficients.len().max(other.coefficients.len()), 0);
        add_multiple(&mut self.coefficients, &other.coefficients, times, modulus);
    }

    /// Puts the row with those that start in its column, unless nothing is left of it.
    fn file(mut self, waiting: &mut [Vec<Row>]) {
        if let Some(zeros) = self.coefficients.iter().position(|&coefficient| coefficient != 0) {
            self.coefficients.drain(..zeros);
            self.first += zeros;
            waiting[self.first].push(self);
        }
    }
}

/// Measured on one core, for each coefficient.
fn addition_work(modulus: u8) -> Work {
    Work::nanos(if modulus == 2 { 0.1 } else { 2.0 })
}

pub(super) fn add_multiple(sum: &mut [u8], other: &[u8], times: u8, modulus: u8) {
    let pairs = sum.iter_mut().zip(other);
    match modulus {
        2 => pairs.for_each(|(sum, other)| *sum ^= other & times),
        _ => pairs.for_each(|(sum, &other)| {
            *sum = ((u16::from(*sum) + u16::from(other) * u16::from(times)) % u16::from(modulus)) as u8;
        }),
    }
}

/// A row for each unknown, which starts in its column, or is empty.
pub(super) struct Echelon {
    modulus: u8,
    pivots: Vec<Row>,
}

impl Echelon {
    /// It does not start if it is likely to take more than `budget`.
    pub fn new(equations: &Equations, budget: Work, control: &Control) -> Result<Self, Limit> {
        let (modulus, mut pace, mut held) = (equations.modulus, control.pace(), 0);
        let mut waiting = vec![Vec::new(); equations.unknowns.len()];
        let rows = equations.rows();
        let bands = || rows.iter().filter_map(|terms| Some(terms.last()?.0 + 1 - terms.first()?.0));
        // A pivot is added to about half of the rows in its band.
        let additions: f64 = bands().map(|band| band as f64 * band.min(rows.len()) as f64 / 2.0).sum();
        if addition_work(modulus) * additions > budget {
            return Err(Limit::Time);
        }
        control.afford(Bytes::of::<u8>(bands().sum()))?;
        rows.iter().for_each(|terms| Row::from_terms(terms).file(&mut waiting));
        let mut pivots = Vec::new();
        for column in 0..waiting.len() {
            let mut rows = std::mem::take(&mut waiting[column]);
            // The shortest row widens the others least.
            rows.sort_by_key(|row| row.coefficients.len());
            let mut rows = rows.into_iter();
            let mut pivot = rows.next().unwrap_or_default();
            for mut row in rows {
                while row.lead() != 0 {
                    if row.lead() < pivot.lead() {
                        std::mem::swap(&mut row, &mut pivot);
                    }
                    row.add(&pivot, modulus - row.lead() / pivot.lead(), modulus);
                }
                pace.spend(addition_work(modulus).times(row.coefficients.len()))?;
                row.file(&mut waiting);
            }
            let mut multiple = Row { first: column, coefficients: Vec::new() };
            multiple.add(&pivot, (modulus / gcd(pivot.lead(), modulus)) % modulus, modulus);
            multiple.file(&mut waiting);
            held += pivot.coefficients.len();
            control.afford(Bytes::of::<u8>(held))?;
            pivots.push(pivot);
        }
        Ok(Self { modulus, pivots })
    }

    /// Each unknown that has a choice once those after it are fixed, with its number of values.
    pub fn choices(&self) -> impl Iterator<Item = (usize, u8)> {
        let values = self.pivots.iter().map(|pivot| gcd(pivot.lead(), self.modulus));
        values.enumerate().filter(|&(_, values)| values > 1)
    }

    /// The change that takes an unknown to its next value, and leaves those after it alone.
    pub fn change(&self, unknown: usize, values: u8) -> Vec<u8> {
        let modulus = u64::from(self.modulus);
        let mut change = vec![0; self.pivots.len()];
        change[unknown] = self.modulus / values;
        for (column, pivot) in self.pivots[..unknown].iter().enumerate().rev() {
            let terms = pivot.coefficients.iter().zip(&change[column..]);
            let rest: u64 =
                terms.map(|(&coefficient, &value)| u64::from(coefficient) * u64::from(value)).sum();
            let fits =
                |&value: &u8| (rest + u64::from(pivot.lead()) * u64::from(value)).is_multiple_of(modulus);
            change[column] = (0..self.modulus).find(fits).expect("the pivot's multiple holds already");
        }
        change
    }
}

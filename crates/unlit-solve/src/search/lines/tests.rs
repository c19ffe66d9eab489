//! The search of lines against trying every count of every line.

use fastrand::Rng;

use super::*;
use unlit_core::packed::Digits;
use unlit_core::testing::controls;

/// Any cost for each crossing and each two counts.
struct RandomCosts {
    row_radices: Vec<u8>,
    columns: usize,
    column_radix: u8,
    seed: u64,
}

impl RandomCosts {
    fn cost(&self, row: usize, column: usize, row_count: u8, column_count: u8) -> u64 {
        let key =
            u64::from_le_bytes([row as u8, column as u8, row_count, column_count, self.seed as u8, 0, 0, 0]);
        // Rows differ in weight, so that their shares do.
        Rng::with_seed(key).u64(..=1 + row as u64 % 3 * (self.seed % 4))
    }

    fn with_best_columns(&self, rows: &[u8]) -> u64 {
        let column_cost =
            |column, count| (0..rows.len()).map(|row| self.cost(row, column, rows[row], count)).sum::<u64>();
        let best = |column| (0..self.column_radix).map(|count| column_cost(column, count)).min().unwrap();
        self.seed % 3 + (0..self.columns).map(best).sum::<u64>()
    }

    fn par(&self, rows: &[u8]) -> u64 {
        match self.row_radices.get(rows.len()) {
            Some(&radix) => (0..radix).map(|count| self.par(&[rows, &[count]].concat())).min().unwrap(),
            None => self.with_best_columns(rows),
        }
    }
}

impl LineProblem for RandomCosts {
    fn cases(&self) -> u64 {
        1
    }

    fn costs(&self, _: u64, control: &Control) -> Result<LineCosts, Limit> {
        let mut costs = LineCosts::new(self.row_radices.clone(), self.columns, self.column_radix, control)?;
        costs.fixed = self.seed % 3;
        for row in 0..self.row_radices.len() {
            for column in 0..self.columns {
                costs.charge(row, column, |a, b| self.cost(row, column, a, b));
            }
        }
        Ok(costs)
    }

    fn settle(&self, _: u64, leaf: &Leaf, findings: &mut Findings, _: &mut Pace) -> Result<(), Limit> {
        findings.offer(leaf.cost, || Digits::from(leaf.rows.to_vec()));
        Ok(())
    }
}

#[test]
fn every_ceiling_is_answered_rightly_on_every_simd_level() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let row_radices = (0..rng.usize(1..8)).map(|_| rng.u8(1..4)).collect();
        let problem =
            RandomCosts { row_radices, columns: rng.usize(1..20), column_radix: rng.u8(1..4), seed };
        let par = problem.par(&[]);
        for control in controls() {
            for ceiling in [par / 2, par, par + 1, 2 * par + 9] {
                let findings = search_below(&problem, ceiling, &control);
                assert_eq!(findings.bound(), Some(ceiling.min(par)), "seed {seed}");
                let cost = findings.word.map(|rows| problem.with_best_columns(&rows.into_bytes()));
                assert_eq!(cost, (par < ceiling).then_some(par), "seed {seed}");
            }
            let sample = explore(&problem, u64::MAX, Work::micros(20.0), seed, &control);
            assert_eq!(sample.bound(), None);
            assert_eq!(problem.with_best_columns(&sample.word.unwrap().into_bytes()), sample.ceiling);
        }
    }
}

//! Sparse systems modulo a prime power, by substitution.
//!
//! An equation with one unknown left gives that unknown. When there is none, some unknowns become symbols and
//! the peeling goes on. The equations that gave nothing, written in the symbols alone, are the dense core.
//! Only units are divided by, so the core has the same kernel and cokernel as the whole.

mod schedule;

use std::ops::Range;

use fearless_simd::dispatch;
pub(super) use schedule::Schedule;

use super::dense::{BitStrip, ByteStrip, Strip};
use super::modulus::Modulus;
use super::{Conflict, Entry, Sparse, System};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};

const STEPS_PER_CHECK: usize = 1 << 14;

pub(super) struct Peeled {
    program: Program,
    core: Box<dyn System>,
}

/// The equations as straight-line code. A step's value is its terms, plus its seeds, plus its scale times its
/// equation's target. That is its unknown, or, if it has none, by how much the equation misses.
struct Program {
    modulus: Modulus,
    unknowns: usize,
    /// Early pivots, checks, blank equations and late pivots.
    steps: Vec<Step>,
    checks: Range<usize>,
    blank: Range<usize>,
    /// For each step, its multiples of earlier steps.
    terms: Sparse,
    /// The core's unknowns, and then the idle ones.
    symbols: Vec<u32>,
    core_symbols: usize,
    /// For each symbol, its multiples in steps.
    seeds: Sparse,
}

struct Step {
    equation: u32,
    unknown: Option<u32>,
    scale: u8,
}

impl Schedule {
    /// About how many processor cycles it will take to make and factor the core.
    pub fn core_work(&self, modulus: Modulus) -> u64 {
        let (width, speed) = match modulus.value {
            2 => (BitStrip::WIDTH as u64, BitStrip::SPEED),
            _ => (ByteStrip::WIDTH as u64, ByteStrip::SPEED),
        };
        let [rows, columns] = [self.checks.len() as u64, self.symbols.len() as u64];
        let each_strip = 3 * self.terms + 100 * rows;
        let depth = (rows.min(columns) / 3).min(self.band as u64 + width);
        each_strip
            .saturating_mul(columns.div_ceil(width))
            .saturating_add((rows * columns / speed).saturating_mul(depth))
    }
}

impl Peeled {
    pub fn new(
        matrix: &Sparse,
        schedule: Schedule,
        modulus: Modulus,
        control: &Control,
    ) -> Result<Self, Limit> {
        let program = Program::new(matrix, schedule, modulus, control)?;
        let core = match modulus.value {
            2 => program.core::<BitStrip>(control)?,
            _ => program.core::<ByteStrip>(control)?,
        };
        Ok(Self { program, core })
    }
}

impl Program {
    fn new(matrix: &Sparse, schedule: Schedule, modulus: Modulus, control: &Control) -> Result<Self, Limit> {
        #[derive(Clone, Copy)]
        enum Source {
            Pending,
            Symbol(u32),
            Step(u32),
        }
        let Schedule { mut symbols, early, checks, blank, idle, late, .. } = schedule;
        let (core_symbols, checks_end) = (symbols.len(), early.len() + checks.len());
        symbols.extend(idle);
        let mut sources = vec![Source::Pending; matrix.columns()];
        (0..).zip(&symbols).for_each(|(symbol, &unknown)| sources[unknown as usize] = Source::Symbol(symbol));

        let pivot = |&(equation, unknown): &(u32, u32)| (equation, Some(unknown));
        let others = checks.iter().chain(&blank).map(|&equation| (equation, None));
        let (mut steps, mut terms, mut seeds) =
            (Vec::new(), Sparse::new(matrix.rows()), Sparse::new(symbols.len()));
        for (equation, unknown) in early.iter().map(pivot).chain(others).chain(late.iter().map(pivot)) {
            let row = matrix.row(equation as usize);
            let own = row.iter().find(|entry| Some(entry.column) == unknown);
            let scale = own.map_or(1, |entry| modulus.inverse(entry.value));
            let moved = row
                .iter()
                .map(|entry| (sources[entry.column()], modulus.mul(modulus.neg(scale), entry.value)));
            terms.push(moved.clone().filter_map(|(source, value)| match source {
                Source::Step(column) => Some(Entry { column, value }),
                _ => None,
            }));
            seeds.push(moved.filter_map(|(source, value)| match source {
                Source::Symbol(column) => Some(Entry { column, value }),
                _ => None,
            }));
            unknown.inspect(|&unknown| sources[unknown as usize] = Source::Step(steps.len() as u32));
            steps.push(Step { equation, unknown, scale });
            if steps.len().is_multiple_of(STEPS_PER_CHECK) {
                control.check()?;
            }
        }
        let (checks, blank) = (early.len()..checks_end, checks_end..checks_end + blank.len());
        let (unknowns, seeds) = (matrix.columns(), seeds.transpose());
        Ok(Self { modulus, unknowns, steps, checks, blank, terms, symbols, core_symbols, seeds })
    }

    /// How each symbol moves each check, found by running the program on a strip of symbols at once.
    fn core<S: Strip>(&self, control: &Control) -> Result<Box<dyn System>, Limit> {
        let size = [self.checks.len(), self.core_symbols];
        let count = self.core_symbols.div_ceil(S::WIDTH);
        // Bytes are copied from strips to rows.
        let copies = if self.modulus.value == 2 { 1 } else { 2 };
        let sparse =
            Sparse::working_bytes((self.steps.len() + self.unknowns) as u64, self.terms.entries() as u64);
        control.afford(Bytes(sparse + copies * count as u64 * size[0] as u64 * size_of::<S>() as u64))?;

        let (mut strips, mut values) = (Vec::new(), Vec::new());
        for first in (0..self.core_symbols).step_by(S::WIDTH) {
            values.clear();
            values.resize(self.checks.end, S::ZERO);
            let mut first_seeded = values.len();
            for symbol in first..self.core_symbols.min(first + S::WIDTH) {
                let seeds = self.seeds.row(symbol).iter().take_while(|seed| seed.column() < self.checks.end);
                for seed in seeds {
                    values[seed.column()].set(symbol - first, seed.value);
                    first_seeded = first_seeded.min(seed.column());
                }
            }
            for start in (first_seeded..values.len()).step_by(STEPS_PER_CHECK) {
                control.check()?;
                dispatch!(control.simd(), _ => for step in start..values.len().min(start + STEPS_PER_CHECK) {
                    values[step] = values[step].plus(self.terms.row(step), &values, self.modulus);
                });
            }
            strips.push(values[self.checks.clone()].to_vec());
        }
        drop(values);
        S::factor(strips, size, self.modulus, control)
    }

    /// The value of each step. Where `target` or `symbols` is short, the rest is 0.
    fn run(&self, target: &[u8], symbols: &[u8]) -> Vec<u8> {
        let scaled = |step: &Step| {
            u64::from(step.scale) * u64::from(*target.get(step.equation as usize).unwrap_or(&0))
        };
        let mut sums: Vec<_> = self.steps.iter().map(scaled).collect();
        for (seeds, &value) in self.seeds.iter().zip(symbols).filter(|&(_, &value)| value != 0) {
            seeds.iter().for_each(|seed| sums[seed.column()] += u64::from(seed.value) * u64::from(value));
        }
        let mut values: Vec<u8> = Vec::with_capacity(sums.len());
        for (terms, sum) in self.terms.iter().zip(sums) {
            let terms = terms.iter().map(|term| u64::from(term.value) * u64::from(values[term.column()]));
            values.push(self.modulus.reduce_wide(sum + terms.sum::<u64>()));
        }
        values
    }

    fn unknowns(&self, target: &[u8], symbols: &[u8]) -> Vec<u8> {
        let mut x = vec![0; self.unknowns];
        self.symbols.iter().zip(symbols).for_each(|(&unknown, &value)| x[unknown as usize] = value);
        for (step, value) in self.steps.iter().zip(self.run(target, symbols)) {
            step.unknown.inspect(|&unknown| x[unknown as usize] = value);
        }
        x
    }

    /// The program run backwards: turns weights on the checks and blank equations into weights on the target.
    fn trace(&self, on_checks: &[u8]) -> Vec<u8> {
        let (mut on_steps, mut weights) =
            ([&vec![0; self.checks.start], on_checks].concat(), vec![0; self.steps.len()]);
        while let Some(weight) = on_steps.pop() {
            let at = on_steps.len();
            weights[self.steps[at].equation as usize] = self.modulus.mul(weight, self.steps[at].scale);
            for term in self.terms.row(at) {
                on_steps[term.column()] = self.modulus.mul_add(on_steps[term.column()], weight, term.value);
            }
        }
        weights
    }
}

impl System for Peeled {
    fn solve(&self, target: Vec<u8>) -> Result<Vec<u8>, Conflict> {
        let Program { checks, blank, modulus, steps, .. } = &self.program;
        let negated =
            |values: Vec<u8>| values.into_iter().map(|value| modulus.neg(value)).collect::<Vec<_>>();
        let misses = self.program.run(&target, &[]);
        let on_blank = &misses[blank.clone()];
        // The symbols must cancel the misses, so they are the negative of what would cause them.
        let (index, on_checks) = match (
            self.core.solve(misses[checks.clone()].to_vec()),
            on_blank.iter().position(|&miss| miss != 0),
        ) {
            (Ok(cause), None) => return Ok(self.program.unknowns(&target, &negated(cause))),
            (Ok(_), Some(at)) => (self.core.cokernel_orders().len() + at, vec![0; checks.len()]),
            (Err(Conflict { index, excess }), _) => (index, excess),
        };
        let mut excess = vec![0; target.len()];
        for (step, &value) in steps[checks.start..].iter().zip(on_checks.iter().chain(on_blank)) {
            excess[step.equation as usize] = value;
        }
        Err(Conflict { index, excess })
    }

    fn kernel_orders(&self) -> Vec<u8> {
        let idle = self.program.symbols.len() - self.program.core_symbols;
        [self.core.kernel_orders(), vec![self.program.modulus.value; idle]].concat()
    }

    fn kernel(&self, index: usize) -> Vec<u8> {
        let symbols = match index.checked_sub(self.core.kernel_orders().len()) {
            None => self.core.kernel(index),
            Some(idle) => unit_vector(self.program.core_symbols + idle),
        };
        self.program.unknowns(&[], &symbols)
    }

    fn cokernel_orders(&self) -> Vec<u8> {
        [self.core.cokernel_orders(), vec![self.program.modulus.value; self.program.blank.len()]].concat()
    }

    fn cokernel(&self, index: usize) -> Vec<u8> {
        self.program.trace(&match index.checked_sub(self.core.cokernel_orders().len()) {
            None => self.core.cokernel(index),
            Some(blank) => unit_vector(self.program.checks.len() + blank),
        })
    }
}

/// Zeros up to a 1 at this index.
fn unit_vector(index: usize) -> Vec<u8> {
    (0..=index).map(|at| u8::from(at == index)).collect()
}

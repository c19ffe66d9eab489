//! Many boards of one shape, from flat arrays to flat arrays.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::{DialAnswers, DialKernel, Kernel, Plan, Solver};
use unlit_core::control::Control;
use unlit_core::packed::load_window;
use unlit_core::{Answer, Board, Error, Limits, Progress, Rules, Shape, Status, parallel};

/// The answers to many boards, an entry or a row for each in their order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// How each board came out.
    pub statuses: Vec<Status>,
    /// The cost of each solution, or `u64::MAX` where there is none.
    pub costs: Vec<u64>,
    /// A row for each board: how often each button is pressed, up to 255. Where order matters, the order of
    /// play needs [`Solver::solve`].
    pub press_counts: Vec<u8>,
    /// A row for each board: how often each cell is held. Empty if the rules have no holds.
    pub hold_counts: Vec<u8>,
    /// A row for each board: how often each button is pressed backwards. Empty unless buttons go both ways.
    pub reverse_counts: Vec<u8>,
}

impl Solver {
    /// Solves boards of one shape on all threads, with the answers that each would get alone.
    ///
    /// `states` has the cells of one board after another, in reading order, and an error counts cells from
    /// its start. The limits hold for each board; when the progress hook stops the work, the boards that
    /// are left are [`Status::Unknown`].
    ///
    /// ```
    /// # mod unlit { pub use {unlit_core::*, unlit_solve::*}; }
    /// use unlit::{Limits, Rules, Shape, Solver, Status};
    ///
    /// let solver = Solver::new(&Rules::default())?;
    /// let answers = solver.solve_many(&Shape::rectangle(1, 2), &[1, 1, 0, 1], &Limits::default())?;
    /// assert_eq!(answers.statuses, [Status::Optimal, Status::Unsolvable]);
    /// assert_eq!(answers.costs, [1, u64::MAX]);
    /// assert_eq!(answers.press_counts, [1, 0, 0, 0]);
    /// # Ok::<(), unlit::Error>(())
    /// ```
    pub fn solve_many(&self, shape: &Shape, states: &[u8], limits: &Limits) -> Result<Answers, Error> {
        let plan = self.plan(shape)?;
        if self.rules.has_large_counts() {
            return Err(Error::Unsupported { job: "solving in bulk", what: "counts that outgrow a byte" });
        }
        let (cells, buttons) = (shape.cells(), plan.puzzle.buttons());
        if !states.len().is_multiple_of(cells) {
            return Err(Error::CellCount { expected: cells, found: states.len() % cells });
        }
        let boards = states.len() / cells;
        let mut answers = Answers {
            statuses: vec![Status::Unknown; boards],
            costs: vec![0; boards],
            press_counts: vec![0; boards * buttons],
            hold_counts: vec![0; self.rules.hold_cost.map_or(0, |_| states.len())],
            reverse_counts: vec![0; if self.rules.both_ways { boards * buttons } else { 0 }],
        };
        let mut untimed = *limits;
        untimed.time = None;
        let whole = Control::new(&untimed);
        let (kernel, dial_kernel) = (plan.kernel(), plan.dial_kernel());
        let is_quick = kernel.is_some() || dial_kernel.is_some();
        let per_task = if is_quick { 64 * Kernel::BLOCK } else { boards.div_ceil(1024).max(1) };
        let work = |rows: Rows| {
            rows.admit(&self.rules, cells)?;
            match (whole.check(), kernel, dial_kernel) {
                (Ok(()), Some(kernel), _) => rows.fill_from_kernel(kernel, limits.simd),
                (Ok(()), _, Some(kernel)) => rows.fill_from_dial_kernel(kernel, limits.simd),
                _ => rows.fill_one_by_one(&plan, limits, &whole)?,
            }
            Ok(())
        };
        let mut tasks = Rows::of(states, &mut answers).split(per_task);
        // The first task goes alone, so that the others find the work on the rules done.
        tasks.next().map_or(Ok(()), work)?;
        parallel::map(tasks, work).into_iter().collect::<Result<(), Error>>()?;
        Ok(answers)
    }
}

/// Some of the boards, and the room for their answers.
struct Rows<'a> {
    /// How many cells the boards before these have.
    cells_before: usize,
    states: &'a [u8],
    statuses: &'a mut [Status],
    costs: &'a mut [u64],
    presses: &'a mut [u8],
    holds: &'a mut [u8],
    reverses: &'a mut [u8],
}

impl<'a> Rows<'a> {
    fn of(states: &'a [u8], answers: &'a mut Answers) -> Self {
        let Answers { statuses, costs, press_counts: presses, hold_counts: holds, reverse_counts: reverses } =
            answers;
        Self { cells_before: 0, states, statuses, costs, presses, holds, reverses }
    }

    fn split(mut self, most: usize) -> impl Iterator<Item = Self> {
        let boards = self.costs.len().max(1);
        let [cells, buttons, holds, reverses] =
            [self.states, self.presses, self.holds, self.reverses].map(|flat| flat.len() / boards);
        std::iter::from_fn(move || {
            let count = Some(most.min(self.costs.len())).filter(|&count| count > 0)?;
            let cells_before = self.cells_before;
            self.cells_before += count * cells;
            Some(Self {
                cells_before,
                states: self.states.split_off(..count * cells)?,
                statuses: self.statuses.split_off_mut(..count)?,
                costs: self.costs.split_off_mut(..count)?,
                presses: self.presses.split_off_mut(..count * buttons)?,
                holds: self.holds.split_off_mut(..count * holds)?,
                reverses: self.reverses.split_off_mut(..count * reverses)?,
            })
        })
    }

    fn admit(&self, rules: &Rules, cells: usize) -> Result<(), Error> {
        // Unlike a search that can stop early, the maximum is taken a vector at a time.
        let highest = self.states.iter().fold(0, |highest, &state| state.max(highest));
        if u32::from(highest) < rules.states() && rules.are_cells_alike() {
            return Ok(());
        }
        self.states.iter().enumerate().try_for_each(|(at, &state)| match rules.states_of(at % cells) {
            states if u32::from(state) < states => Ok(()),
            states => {
                Err(Error::BoardState { cell: self.cells_before + at + 1, state: state.into(), states })
            }
        })
    }

    fn fill_one_by_one(self, plan: &Plan, limits: &Limits, whole: &Control) -> Result<(), Error> {
        let relay = |_: &Progress| whole.check().map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let limits = limits.with_progress(&relay).with_any_repair().without_ties();
        for row in self.split(1) {
            let board = Board::new(plan.puzzle.shape.clone(), row.states.iter().copied())?;
            let answer = match whole.check() {
                Ok(()) => plan.solve(board, &Control::new(&limits))?,
                Err(limit) => Answer::Unknown(limit),
            };
            row.statuses[0] = answer.status();
            row.costs[0] = answer.solution().map_or(u64::MAX, |solution| solution.cost());
            if let Some(solution) = answer.solution() {
                tally(solution.presses(), row.presses);
                tally(solution.holds(), row.holds);
                tally(solution.reverses(), row.reverses);
            }
        }
        Ok(())
    }

    fn fill_from_dial_kernel(self, kernel: &DialKernel, level: Level) {
        let Self { states, statuses, costs, presses, reverses, .. } = self;
        kernel.solve_all(level, states, DialAnswers { costs, presses, reverses });
        for (status, &cost) in statuses.iter_mut().zip(&*costs) {
            *status = if cost == u64::MAX { Status::Unsolvable } else { Status::Optimal };
        }
    }

    fn fill_from_kernel(self, kernel: &Kernel, level: Level) {
        let mut words = [0; Kernel::BLOCK];
        for mut block in self.split(Kernel::BLOCK) {
            let words = &mut words[..block.costs.len()];
            dispatch!(level, simd => pack(simd, block.states, words));
            kernel.solve_all(level, words);
            dispatch!(level, simd => block.record(simd, kernel, words));
        }
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, kernel: &Kernel, answers: &mut [u64]) {
        for ((answer, status), cost) in answers.iter_mut().zip(&mut *self.statuses).zip(&mut *self.costs) {
            (*answer, *status, *cost) = match kernel.cost(*answer) {
                Some(cost) => (*answer, Status::Optimal, cost),
                None => (0, Status::Unsolvable, u64::MAX),
            };
        }
        unpack(simd, answers, self.presses);
        if !self.holds.is_empty() {
            answers.iter_mut().for_each(|answer| *answer = kernel.holds_in(*answer));
            unpack(simd, answers, self.holds);
        }
    }
}

fn tally(numbers: impl Iterator<Item = usize>, counts: &mut [u8]) {
    numbers.for_each(|number| counts[number - 1] = counts[number - 1].saturating_add(1));
}

/// Turns rows of 0 and 1 into a word each.
#[inline(always)]
fn pack<S: Simd>(simd: S, rows: &[u8], words: &mut [u64]) {
    let width = rows.len() / words.len();
    for (at, word) in words.iter_mut().enumerate() {
        let bytes = load_window(simd, &rows[at * width..]);
        *word = bytes.simd_eq(1).to_bitmask() & u64::MAX >> (64 - width);
    }
}

/// Turns each word into a row of 0 and 1. What spills past a row is overwritten by the next.
#[inline(always)]
fn unpack<S: Simd>(simd: S, words: &[u64], rows: &mut [u8]) {
    let width = rows.len() / words.len();
    for (at, &word) in words.iter().enumerate() {
        let bytes = mask8x64::from_bitmask(simd, word).select(u8x64::splat(simd, 1), u8x64::splat(simd, 0));
        let rest = &mut rows[at * width..];
        match rest.first_chunk_mut() {
            Some(room) => bytes.store_array(room),
            None => rest[..width].copy_from_slice(&bytes.as_slice()[..width]),
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use unlit_core::Rules;
    use unlit_core::testing::{random_board, random_rules_of_any_kind, scrambled_board, simd_levels};

    fn assert_same_as_alone(rules: &Rules, boards: &[Board]) {
        let (solver, shape) = (Solver::new(rules).unwrap(), rules.shape().unwrap());
        let states: Vec<_> = boards.iter().flat_map(|board| board.digits().iter()).collect();
        let alone: Vec<_> = boards.iter().map(|board| solver.solve(board).unwrap()).collect();
        let numbers = |flat: &[u8], at: usize| {
            let width = flat.len() / boards.len();
            unlit_core::packed::Digits::from(flat[at * width..][..width].to_vec())
                .numbers()
                .collect::<Vec<_>>()
        };
        for simd in simd_levels() {
            let mut limits = Limits::default();
            limits.simd = simd;
            let many = solver.solve_many(shape, &states, &limits).unwrap();
            for (at, answer) in alone.iter().enumerate() {
                assert_eq!(many.statuses[at], answer.status());
                let found = (many.costs[at], numbers(&many.press_counts, at), numbers(&many.hold_counts, at));
                let mut wanted = match answer.solution() {
                    Some(it) => (it.cost(), it.presses().collect(), it.holds().collect()),
                    None => (u64::MAX, vec![], vec![]),
                };
                wanted.1.sort_unstable();
                let reverses = answer.solution().into_iter().flat_map(|it| it.reverses());
                assert_eq!(numbers(&many.reverse_counts, at), Vec::from_iter(reverses));
                assert_eq!(found, wanted, "{} under {rules:?}", boards[at]);
            }
        }
    }

    #[test]
    fn any_rules_give_the_answers_that_boards_get_alone() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..100 {
            let rules = random_rules_of_any_kind(&mut rng, 1 << 9);
            let boards: Vec<_> = (0..9).map(|_| random_board(&mut rng, &rules)).collect();
            assert_same_as_alone(&rules, &boards);
        }
    }

    #[test]
    fn long_batches_keep_their_order() {
        let mut rng = Rng::with_seed(2);
        for (rules, count) in [(Rules::grid(3, 3).with_hold_cost(2), 33_000), (Rules::grid(8, 8), 300)] {
            let boards: Vec<_> = (0..count).map(|_| scrambled_board(&mut rng, &rules)).collect();
            assert_same_as_alone(&rules, &boards);
        }
    }

    #[test]
    fn bad_states_are_refused() {
        let solver = Solver::new(&Rules::default()).unwrap();
        let solve = |states: &[u8]| solver.solve_many(&Shape::rectangle(1, 2), states, &Limits::default());
        let mut states = vec![0; 100_000];
        (states[70_000], states[99_999]) = (2, 3);
        assert_eq!(solve(&states), Err(Error::BoardState { cell: 70_001, state: 2, states: 2 }));
        assert_eq!(solve(&[0; 3]), Err(Error::CellCount { expected: 2, found: 1 }));
        assert_eq!(solve(&[]).unwrap().costs, [0u64; 0]);
    }

    #[test]
    fn the_hook_can_stop_a_batch() {
        let stop = |_: &Progress| ControlFlow::Break(());
        let solver = Solver::new(&Rules::default()).unwrap();
        let limits = Limits::default().with_progress(&stop);
        let answers = solver.solve_many(&Shape::rectangle(1, 1), &[1], &limits).unwrap();
        assert_eq!((answers.statuses, answers.costs), (vec![Status::Unknown], vec![u64::MAX]));
    }
}

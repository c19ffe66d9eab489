//! A run of boards to their answers.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::phrases::Phrases;
use super::{Page, Pages, Run};
use crate::batch::is_final;
use crate::batch::round::Round;
use crate::packed::Bits;
use crate::solver::{Kernel, Plan};
use crate::write::{Output, json_line};
use crate::{Limits, Solver};

/// Keeps its tables and pages from one run to the next.
#[derive(Default)]
pub(crate) struct Answering {
    /// The plan of the last run, and the phrases for it if the output has any.
    last: Option<(Arc<Plan>, Option<Phrases>)>,
    pages: Pages,
}

impl Answering {
    /// Answers the first boards of a run, if it can. With no output it adds up their costs.
    pub fn answer(&mut self, run: &Run, solver: &Solver, limits: &Limits, output: Option<Output>) -> &[Page] {
        let Ok(plan) = solver.plan(&run.layout.shape) else { return &[] };
        let Some(kernel) = plan.kernel() else { return &[] };
        self.last.take_if(|(last, _)| !Arc::ptr_eq(last, &plan));
        let (_, phrases) = self.last.get_or_insert_with(|| {
            (Arc::clone(&plan), output.and_then(|output| phrases(&plan, kernel, output, limits)))
        });
        if output.is_some() && phrases.is_none() {
            return &[];
        }
        Round::run(limits, |round| {
            let scribe = Scribe { solver, plan: &plan, kernel, phrases: phrases.as_ref(), round };
            self.pages.fill(run.passages().collect(), |passage, page| {
                let stride = run.layout.read(limits.simd, passage, |boards| scribe.answer(boards, page));
                page.stride = stride;
                stride.boards == passage.boards as u64
            })
        })
    }
}

/// Some rules add keys to every line of JSON, which one sample brings to light.
fn phrases(plan: &Plan, kernel: &Kernel, output: Output, limits: &Limits) -> Option<Phrases> {
    let phrases = Phrases::new(kernel, output)?;
    if output != Output::Json {
        return Some(phrases);
    }
    let solved = kernel.solve(limits.simd, &plan.puzzle.board(plan.puzzle.goal_states()))?;
    let mut page = Page::default();
    phrases.print(kernel, &[0], &mut page);
    (page.text() == json_line(&plan.puzzle.rules, &solved.into())).then_some(phrases)
}

/// What the threads of one round share.
struct Scribe<'a> {
    solver: &'a Solver,
    plan: &'a Plan,
    kernel: &'a Kernel,
    phrases: Option<&'a Phrases>,
    round: &'a Round<'a>,
}

impl Scribe<'_> {
    /// Answers a block of boards, and returns how many.
    fn answer(&self, boards: &[u64], page: &mut Page) -> usize {
        let (kernel, simd) = (self.kernel, self.round.limits.simd);
        let mut answers = [0; Kernel::BLOCK];
        let answers = &mut answers[..boards.len()];
        answers.copy_from_slice(boards);
        kernel.solve_all(simd, answers);
        let Some(phrases) = self.phrases else {
            for &answer in &*answers {
                let cost = kernel.cost(answer);
                page.cost += cost.unwrap_or(0);
                page.unsolvable += u64::from(cost.is_none());
            }
            return boards.len();
        };
        let mut done = 0;
        loop {
            done += dispatch!(simd, _ => phrases.print(kernel, &answers[done..], page));
            if done == boards.len() || self.explain(boards[done], page).is_none() {
                return done;
            }
            done += 1;
        }
    }

    /// Writes the witness and the repair of an unsolvable board, if the round has time for them.
    fn explain(&self, board: u64, page: &mut Page) -> Option<()> {
        let Self { solver, plan: Plan { puzzle, .. }, round, .. } = self;
        if round.is_over() {
            return None;
        }
        let board = puzzle.board(Bits::from_words(vec![board], puzzle.cells()).into());
        let answer =
            solver.solve_within(board, &round.limits).ok().filter(|it| is_final(it, &round.limits))?;
        page.push(&json_line(&puzzle.rules, &answer));
        page.unsolvable += 1;
        Some(())
    }
}

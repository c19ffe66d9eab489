//! A run of boards to their answers.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::counts::CountPhrases;
use super::phrases::Phrases;
use super::{Page, Pages, Passage, Run};
use crate::batch::is_final;
use crate::batch::round::Round;
use unlit_core::model::{Presses, Pricing};
use unlit_core::packed::{Bits, Digits};
use unlit_core::{Limits, Solution};
use unlit_solve::Solver;
use unlit_solve::solver::{DialAnswers, DialKernel, Kernel, Plan};
use unlit_text::read::Stride;
use unlit_text::write::{Output, json_line};

/// The JSON for a solved board, where the rules add no keys to those that the phrases have.
const PLAIN_JSON: &[u8] =
    b"{\"status\":\"optimal\",\"cost\":0,\"lower_bound\":0,\"presses\":[],\"holds\":[]}\n";

/// Keeps its tables and pages from one run to the next.
#[derive(Default)]
pub(crate) struct Answering {
    /// The plan of the last run, and how to write its answers if they can be written in bulk.
    last: Option<(Arc<Plan>, Option<Wording>)>,
    pages: Pages,
}

enum Wording {
    /// The costs are only added up.
    Sum,
    Lights(Phrases),
    Dials(CountPhrases),
}

impl Answering {
    /// Answers the first boards of a run, if it can. With no output it adds up their costs.
    pub fn answer(&mut self, run: &Run, solver: &Solver, limits: &Limits, output: Option<Output>) -> &[Page] {
        // Only JSON repeats the names.
        if run.layout.has_names() && output == Some(Output::Json) {
            return &[];
        }
        let Ok(plan) = solver.plan(&run.layout.shape) else { return &[] };
        self.last.take_if(|(last, _)| !Arc::ptr_eq(last, &plan));
        let (_, wording) = self.last.get_or_insert_with(|| (Arc::clone(&plan), Wording::new(&plan, output)));
        let Some(wording) = wording.as_ref() else { return &[] };
        let passages: Vec<_> = run.passages().collect();
        Round::run(limits, passages.len(), |round| {
            let scribe =
                Scribe { run, solver, plan: &plan, wording, is_json: output == Some(Output::Json), round };
            self.pages.fill(passages, |passage, page| {
                page.stride = scribe.answer(passage, page);
                page.stride.boards == passage.boards as u64
            })
        })
    }
}

impl Wording {
    fn new(plan: &Plan, output: Option<Output>) -> Option<Self> {
        let puzzle = &plan.puzzle;
        let no_moves = Solution::new(0, 0, Presses::Counts(Digits::default()), Digits::default());
        if output == Some(Output::Json)
            && json_line(&puzzle.rules, &puzzle.shape, &no_moves.into()) != PLAIN_JSON
        {
            return None;
        }
        let has_dials = puzzle.class.pricing == Pricing::OneWay && plan.dial_kernel().is_some();
        match (plan.kernel(), output) {
            (None, _) if !has_dials => None,
            (_, None) => Some(Self::Sum),
            (Some(kernel), Some(output)) => Phrases::new(kernel, output).map(Self::Lights),
            (None, Some(output)) => {
                CountPhrases::new(puzzle.buttons(), puzzle.states(), output).map(Self::Dials)
            }
        }
    }
}

/// What the threads of one round share.
struct Scribe<'a> {
    run: &'a Run<'a>,
    solver: &'a Solver,
    plan: &'a Plan,
    wording: &'a Wording,
    is_json: bool,
    round: &'a Round<'a>,
}

impl Scribe<'_> {
    fn answer(&self, passage: Passage, page: &mut Page) -> Stride {
        match (self.plan.kernel(), self.plan.dial_kernel()) {
            (Some(kernel), _) => self.answer_lights(kernel, passage, page),
            (None, Some(kernel)) => self.answer_dials(kernel, passage, page),
            (None, None) => Stride::default(),
        }
    }

    fn answer_lights(&self, kernel: &Kernel, passage: Passage, page: &mut Page) -> Stride {
        let (simd, mut answers) = (self.round.limits.simd, [0; Kernel::BLOCK]);
        self.run.layout.read_lights(simd, passage, |boards| {
            let answers = &mut answers[..boards.len()];
            answers.copy_from_slice(boards);
            kernel.solve_all(simd, answers);
            let Wording::Lights(phrases) = self.wording else {
                answers.iter().for_each(|&answer| page.add_up(kernel.cost(answer)));
                return boards.len();
            };
            let mut done = 0;
            loop {
                done += dispatch!(simd, _ => phrases.print(kernel, &answers[done..], page));
                let Some(&board) = boards.get(done) else { return done };
                if !self.refuse(Bits::from_words(vec![board], self.plan.puzzle.cells()).into(), page) {
                    return done;
                }
                done += 1;
            }
        })
    }

    fn answer_dials(&self, kernel: &DialKernel, passage: Passage, page: &mut Page) -> Stride {
        let (simd, cells, buttons) =
            (self.round.limits.simd, self.plan.puzzle.cells(), self.plan.puzzle.buttons());
        let (mut costs, mut presses) = ([0; Kernel::BLOCK], vec![0; Kernel::BLOCK * buttons]);
        self.run.layout.read_digits(simd, passage, |states| {
            let boards = states.len() / cells;
            let (costs, presses) = (&mut costs[..boards], &mut presses[..boards * buttons]);
            kernel.solve_all(simd, states, DialAnswers { costs, presses, reverses: &mut [] });
            for (index, (&cost, counts)) in costs.iter().zip(presses.chunks_exact(buttons)).enumerate() {
                match (self.wording, (cost != u64::MAX).then_some(cost)) {
                    (Wording::Dials(phrases), Some(cost)) => phrases.print(cost, counts, page),
                    (Wording::Dials(_), None) => {
                        if !self.refuse(states[index * cells..][..cells].iter().copied().collect(), page) {
                            return index;
                        }
                    }
                    (_, cost) => page.add_up(cost),
                }
            }
            boards
        })
    }

    /// Writes the line for an unsolvable board, and says whether it did. JSON needs the solver's witness and repair,
    /// for which the round may have no time.
    fn refuse(&self, states: Digits, page: &mut Page) -> bool {
        let Self { solver, plan: Plan { puzzle, .. }, round, .. } = self;
        if !self.is_json {
            page.push(b"unsolvable\n");
        } else if !round.is_over()
            && let Ok(answer) = solver.solve_within(puzzle.board(states), &round.limits)
            && is_final(&answer, &round.limits)
        {
            page.push(&json_line(&puzzle.rules, &puzzle.shape, &answer));
        } else {
            return false;
        }
        page.unsolvable += 1;
        true
    }
}

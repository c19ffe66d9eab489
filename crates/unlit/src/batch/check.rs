//! The job that judges anyone's answers.

use std::io::{BufReader, Write};

use super::boards::Boards;
use super::express::{Judging, Run};
use super::queue::Queue;
use super::{Arriving, Attempt, Batch, BatchError, Job, Listener, Tally};
use crate::judge::{Judge, Mistake, Ruling, Verdict};
use unlit_core::Limits;
use unlit_solve::Solver;
use unlit_text::notation::{Entry, Format, ReadError};
use unlit_text::read::{AnswerForm, AnswerReader, Stride};
use unlit_text::record::Claim;
use unlit_text::settings::Options;

pub(super) const MISSING: Ruling =
    Ruling { verdict: Verdict::Wrong(Mistake::Missing), rests_on_solver: false };

/// Writes a line such as `board 2: right` for each board.
pub struct Check<'a, W> {
    out: W,
    choose: &'a (dyn Fn(Format) -> Judge + Sync),
    pub(super) judge: Judge,
    form: AnswerForm,
    judging: Judging,
    verdicts: u64,
    on_solver: u64,
    tally: Tally,
}

impl<'a, W: Write> Check<'a, W> {
    /// `choose` gives the judge for the format of the boards.
    pub fn new(out: W, choose: &'a (dyn Fn(Format) -> Judge + Sync)) -> Self {
        let (judge, form, judging, tally) = Default::default();
        Self { out, choose, judge, form, judging, verdicts: 0, on_solver: 0, tally }
    }

    /// Takes answers in this form.
    #[must_use]
    pub fn with_form(self, form: AnswerForm) -> Self {
        Self { form, ..self }
    }

    /// How the answers so far came out.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// How many verdicts there were, and how many of them rest on the solver alone.
    pub fn verdicts_on_solver(&self) -> (u64, u64) {
        (self.verdicts, self.on_solver)
    }

    fn write(&mut self, verdict: &Verdict) -> Result<(), BatchError> {
        self.verdicts += 1;
        match verdict {
            Verdict::Right => {}
            Verdict::Wrong(_) => self.tally.negative += 1,
            Verdict::Undecided => self.tally.unknown += 1,
        }
        Ok(self.out.write_all(format!("board {}: {verdict}\n", self.verdicts).as_bytes())?)
    }

    /// Takes the boards of a run for as long as `answers` has a right one for each. Returns how far it got in both.
    fn express_with(
        &mut self,
        run: &Run,
        answers: &[u8],
        solver: &Solver,
        limits: &Limits,
    ) -> Result<[Stride; 2], BatchError> {
        let (mut boards, mut lines) = (Stride::default(), Stride::default());
        for page in self.judging.judge(run, answers, self.verdicts + 1, &self.judge, solver, limits) {
            self.out.write_all(page.text())?;
            self.verdicts += page.stride.boards;
            (boards, lines) = (boards + page.stride, lines + page.answers);
        }
        Ok([boards, lines])
    }
}

impl<W: Write + Sync> Job for Check<'_, W> {
    type Extra = Option<Claim>;
    type Outcome = Ruling;

    fn begin(&mut self, format: Format) {
        self.judge = (self.choose)(format);
    }

    fn work(
        &self,
        entry: Entry,
        claim: &Option<Claim>,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Attempt<Ruling>, BatchError> {
        let ruling = match claim {
            Some(claim) => self.judge.ruling(solver, &entry.board, claim, limits)?,
            None => MISSING,
        };
        let may_be_confirmed = self.judge.demands_par && ruling.rests_on_solver;
        Ok(Attempt { is_final: !may_change(&ruling.verdict) && !may_be_confirmed, outcome: ruling })
    }

    fn report(&mut self, ruling: Ruling, _: Listener) -> Result<(), BatchError> {
        self.on_solver += u64::from(ruling.rests_on_solver);
        self.write(&ruling.verdict)
    }
}

impl Batch<'_> {
    /// Judges the answer to each board. An answer too few or too many is wrong.
    pub fn check<W: Write + Sync>(
        &mut self,
        job: &mut Check<W>,
        boards: impl Arriving,
        answers: impl Arriving,
        options: &Options,
        listener: Listener,
    ) -> Result<(), BatchError> {
        let form = job.form;
        Queue::serve(self, job, listener, |queue| {
            let mut boards = Boards::new(boards, options, queue)?;
            let mut claims =
                AnswerReader::new(BufReader::with_capacity(0, queue.tap(answers))).with_form(form);
            while let Some(entry) = boards.next(&mut |run| {
                queue.express(run, |job, run, solver, limits| {
                    let Some(answers) = claims.ahead() else { return Ok(Stride::default()) };
                    let [boards, lines] = job.express_with(run, answers, solver, limits)?;
                    claims.advance(lines);
                    Ok(boards)
                })
            })? {
                let claim = claims.next_for(Some(&entry)).map_err(BatchError::Answers)?;
                queue.push_entry(entry, claim)?;
            }
            reject_extra(queue, claims)
        })
    }

    /// Judges the answer to one board that comes from no text.
    pub fn check_entry<W: Write + Sync>(
        &mut self,
        job: &mut Check<W>,
        entry: Entry,
        answers: impl Arriving,
        listener: Listener,
    ) -> Result<(), BatchError> {
        let form = job.form;
        Queue::serve(self, job, listener, |queue| {
            let mut claims =
                AnswerReader::new(BufReader::with_capacity(0, queue.tap(answers))).with_form(form);
            let claim = claims.next_for(Some(&entry)).map_err(BatchError::Answers)?;
            queue.push_entry(entry, claim)?;
            reject_extra(queue, claims)
        })
    }
}

/// Whether a full search could give another verdict, or let the mistake quote a better solution.
pub(super) fn may_change(verdict: &Verdict) -> bool {
    use Mistake::{FalseBound, NotOptimal, NotPar, RepairNotSmallest};

    matches!(
        verdict,
        Verdict::Undecided
            | Verdict::Wrong(
                NotOptimal { .. } | NotPar { .. } | FalseBound { .. } | RepairNotSmallest { .. }
            )
    )
}

fn reject_extra<W: Write + Sync>(
    queue: &Queue<Check<W>>,
    mut claims: impl Iterator<Item = Result<Claim, ReadError>>,
) -> Result<(), BatchError> {
    claims.try_for_each(|claim| {
        claim.map_err(BatchError::Answers)?;
        queue.in_turn(|job| job.write(&Verdict::Wrong(Mistake::Extra)))
    })
}

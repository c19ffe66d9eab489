//! The same batches where the cells are counters.
//!
//! It takes longer to put a contest's machine together than to solve it, so the queue holds [`Kit`]s, and that too
//! is done on all threads.

use std::io::{BufReader, Write};
use std::sync::Arc;

use super::check::{MISSING, may_change, reject_extra};
use super::queue::Queue;
use super::{Arriving, Attempt, Batch, BatchError, Check, Event, Item, Job, Listener, Remark, Solve, Total};
use crate::counters::judge::{Claim, claims, ruling};
use crate::counters::kit::{Blueprint, Kit, Parts};
use crate::counters::write::{caption, write_answer};
use crate::counters::{Answer, Machine, Reader};
use crate::judge::Ruling;
use unlit_core::Limits;
use unlit_text::notation::Format;
use unlit_text::settings::Options;
use unlit_text::write::Printed;

impl Item for Kit {
    type Shared = Blueprint;

    /// A line has fewer cells than bytes.
    fn cells(&self) -> usize {
        match &self.parts {
            Parts::Line(text) => text.len(),
            Parts::Start(values) => values.len(),
        }
    }
}

impl Batch<'_> {
    /// Does the job for every machine of an input.
    pub fn run_machines<J: Job<Kit, Extra = ()>>(
        &mut self,
        job: &mut J,
        input: impl Arriving,
        options: &Options,
        listener: Listener,
    ) -> Result<(), BatchError> {
        Queue::serve(self, job, listener, |queue| fill(queue, input, options, || Ok(())))
    }

    /// Judges the answer to each machine. An answer too few or too many is wrong.
    pub fn check_machines<W: Write + Sync>(
        &mut self,
        job: &mut Check<W>,
        machines: impl Arriving,
        answers: impl Arriving,
        options: &Options,
        listener: Listener,
    ) -> Result<(), BatchError> {
        Queue::<_, Kit>::serve(self, job, listener, |queue| {
            let mut claims = claims(BufReader::with_capacity(0, queue.tap(answers)));
            fill(queue, machines, options, || claims.next().transpose().map_err(BatchError::Answers))?;
            reject_extra(queue, claims)
        })
    }
}

fn fill<J: Job<Kit>>(
    queue: &Queue<J, Kit>,
    input: impl Arriving,
    options: &Options,
    mut extra: impl FnMut() -> Result<J::Extra, BatchError>,
) -> Result<(), BatchError> {
    let input = BufReader::with_capacity(0, queue.tap(input));
    let mut reader = Reader::new(input, options).map_err(BatchError::Boards)?;
    queue.begin(reader.format())?;
    queue.note(
        reader
            .drain_notes()
            .iter()
            .map(|note| unlit_text::Diagnostic::new(unlit_text::Kind::Note, note))
            .collect(),
    )?;
    while let Some(kit) = reader.next_kit().map_err(BatchError::Boards)? {
        queue.push(kit, extra()?, Arc::clone(reader.blueprint()))?;
    }
    Ok(())
}

/// A machine's answer, and the line on which the machine starts.
pub struct Counted {
    line: u64,
    answer: Answer,
}

impl Counted {
    fn attempt(
        kit: Kit,
        blueprint: &Blueprint,
        limits: &Limits,
    ) -> Result<Attempt<(Self, Machine)>, BatchError> {
        let line = kit.line();
        let machine = blueprint.assemble(kit).map_err(BatchError::Boards)?;
        let answer = machine.solve_within(limits)?;
        Ok(Attempt { is_final: answer.limit().is_none(), outcome: (Self { line, answer }, machine) })
    }

    fn remark(&self, shows_proof: bool, listener: Listener) {
        let remark = match &self.answer {
            Answer::Unknown(limit) => Remark::Unknown(*limit),
            Answer::Feasible(_) if !shows_proof => Remark::Unproven(caption(&self.answer)),
            _ => return,
        };
        listener(Event::Remark(self.line, remark));
    }
}

impl<W: Write + Sync> Job<Kit> for Solve<'_, W> {
    type Extra = ();
    type Outcome = (Counted, Vec<u8>);

    fn begin(&mut self, format: Format) {
        <Self as Job>::begin(self, format);
    }

    fn work(
        &self,
        kit: Kit,
        (): &(),
        blueprint: &Blueprint,
        limits: &Limits,
    ) -> Result<Attempt<Self::Outcome>, BatchError> {
        let Attempt { outcome: (counted, machine), is_final } = Counted::attempt(kit, blueprint, limits)?;
        let mut text = Vec::new();
        write_answer(&mut text, self.writer.output(), &machine, &counted.answer)?;
        Ok(Attempt { outcome: (counted, text), is_final })
    }

    fn report(&mut self, (counted, text): Self::Outcome, listener: Listener) -> Result<(), BatchError> {
        self.writer.append(Printed::from(text))?;
        self.tally.count(counted.answer.status());
        counted.remark(!self.writer.printer.is_bare(), listener);
        Ok(())
    }
}

impl Job<Kit> for Total {
    type Extra = ();
    type Outcome = Counted;

    fn work(
        &self,
        kit: Kit,
        (): &(),
        blueprint: &Blueprint,
        limits: &Limits,
    ) -> Result<Attempt<Counted>, BatchError> {
        Ok(Counted::attempt(kit, blueprint, limits)?.map(|(counted, _)| counted))
    }

    fn report(&mut self, counted: Counted, listener: Listener) -> Result<(), BatchError> {
        self.add(counted.answer.status(), counted.answer.solution().map_or(0, |solution| solution.cost()));
        counted.remark(false, listener);
        Ok(())
    }
}

impl<W: Write + Sync> Job<Kit> for Check<'_, W> {
    type Extra = Option<Claim>;
    type Outcome = Ruling;

    fn begin(&mut self, format: Format) {
        <Self as Job>::begin(self, format);
    }

    fn work(
        &self,
        kit: Kit,
        claim: &Option<Claim>,
        blueprint: &Blueprint,
        limits: &Limits,
    ) -> Result<Attempt<Ruling>, BatchError> {
        let machine = blueprint.assemble(kit).map_err(BatchError::Boards)?;
        let ruling =
            claim.as_ref().map_or(Ok(MISSING), |claim| ruling(self.judge, &machine, claim, limits))?;
        Ok(Attempt { is_final: !may_change(&ruling.verdict), outcome: ruling })
    }

    fn report(&mut self, ruling: Ruling, listener: Listener) -> Result<(), BatchError> {
        <Self as Job>::report(self, ruling, listener)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use unlit_text::write::{Output, Printer};

    /// Enough for the threads to start. Some have no solution, and the last has a fault.
    fn machines() -> String {
        let mut rng = fastrand::Rng::with_seed(1);
        let machine =
            |_| format!("[...] (0) (0,1) (1,2) (0,2) {{{},{},{}}}\n", rng.u8(..), rng.u8(..), rng.u8(..));
        (0..600).map(machine).collect::<String>() + "[..] (0) (2) {1,1}\n[.] (0) {1}\n"
    }

    fn plain_answers(text: &str) -> (Vec<Answer>, String) {
        let mut read: Vec<_> = Reader::new(text.as_bytes(), &Options::default()).unwrap().collect();
        let error = read.pop().unwrap().unwrap_err().to_string();
        (read.into_iter().map(|machine| machine.unwrap().solve().unwrap()).collect(), error)
    }

    #[test]
    fn answers_and_the_fault_come_in_the_order_of_a_plain_loop() {
        let (text, choose) = (machines(), |format| Printer::new(Output::Moves, format));
        let (answers, error) = plain_answers(&text);
        let mut job = Solve::new(Vec::new(), &choose);
        let ran = Batch::new(Limits::default()).run_machines(
            &mut job,
            text.as_bytes(),
            &Options::default(),
            &|_| {},
        );
        assert_eq!(ran.unwrap_err().to_string(), error);
        let unsolvable = answers.iter().filter(|&answer| *answer == Answer::Unsolvable).count();
        assert!(unsolvable > 0 && job.tally().negative == unsolvable as u64);
        let written = String::from_utf8(job.finish().unwrap()).unwrap();
        assert!(written.lines().eq(answers.iter().map(Answer::to_string)));
    }

    #[test]
    fn each_machine_is_judged_by_its_own_answer() {
        let (text, choose) = (machines(), |_| crate::judge::Judge::default().with_optimal());
        let (answers, _) = plain_answers(&text);
        let mut lines: Vec<_> = answers.iter().map(Answer::to_string).collect();
        lines[500] = "unknown".to_owned();
        let (mut out, lines) = (Vec::new(), lines.join("\n"));
        let mut job = Check::new(&mut out, &choose);
        let options = Options::default();
        let checked = Batch::new(Limits::default()).check_machines(
            &mut job,
            text.as_bytes(),
            lines.as_bytes(),
            &options,
            &|_| {},
        );
        assert!(matches!(checked, Err(BatchError::Boards(_))));
        let verdicts = String::from_utf8(out).unwrap();
        assert!(
            verdicts.lines().map(|line| line.ends_with(": right")).eq((0..600).map(|index| index != 500))
        );
    }
}

//! Chooses the methods for one component, from estimates of their work.
//!
//! The search goes in rounds of growing effort. A round shares its effort between finding light words and raising
//! the bound, which settles light cosets early. Once the effort reaches a small share of what the quickest proof
//! should take, that proof runs. A proof of 64 ms, for example, starts in the round whose effort is 1 ms.
//!
//! More is never worse. The plan does not look at the time limit, so a longer limit only carries the same steps
//! further. More memory only adds methods, and one is used only if it is estimated to be the quickest. A method
//! that is refused its memory, by the limit or by the system, gives way to the next.

use super::component::{Component, Form};
use super::decode::{Decoder, Origin};
use super::disjoint::DisjointSets;
use super::fold::{self, Fold};
use super::job::Job;
use super::lines::Lines;
use super::meet::Meeting;
use super::transform::{self, Transform};
use super::tuning;
use super::walk::Walk;
use crate::search::Best;
use crate::search::lines::{self, Findings, LineProblem};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

/// A way to finish the search with a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    Walk,
    Transform,
    Fold,
    Classes,
    Lines,
    Table,
    Meeting,
    DisjointSets,
}

/// What the search of one coset carries from round to round.
pub(super) struct Planner<'a> {
    component: &'a Component,
    /// The costs of any two words of a coset are known to differ by a multiple of this.
    pub period: u64,
    decoder: Decoder,
    disjoint_sets: DisjointSets,
    meeting: Meeting,
    /// How often lines have been explored. It seeds the next time.
    explorations: u64,
    /// The proofs that were started and could not be finished.
    abandoned: Vec<Proof>,
}

impl<'a> Planner<'a> {
    pub fn new(component: &'a Component) -> Self {
        Self {
            component,
            period: 1,
            decoder: Decoder::default(),
            disjoint_sets: DisjointSets::default(),
            meeting: Meeting::default(),
            explorations: 0,
            abandoned: Vec::new(),
        }
    }

    /// Runs one round of about `effort`, or a proof that is due and should take at most `longest`.
    pub fn round(&mut self, effort: Work, longest: Work, job: &mut Job) -> Result<(), Limit> {
        let due = (effort / tuning::WARM_UP).min(longest);
        while let Some(proof) = self.quickest(due, job.best, job.control)? {
            unless_memory(self.prove(proof, job))?;
            if job.best.is_proven() {
                return Ok(());
            }
            self.abandoned.push(proof);
        }
        self.warm_up(effort, job)
    }

    /// The proof with the least estimate, if that is at most `within`.
    fn quickest(&self, mut within: Work, best: &Best, control: &Control) -> Result<Option<Proof>, Limit> {
        use Proof::*;
        let mut quickest = None;
        for proof in [Walk, Transform, Fold, Classes, Table, Lines, Meeting, DisjointSets] {
            if self.abandoned.contains(&proof) {
                continue;
            }
            let estimate = unless_memory(self.estimate(proof, within, best, control))?.flatten();
            if let Some(work) = estimate.filter(|&work| work <= within) {
                quickest = Some(proof);
                within = work;
            }
        }
        Ok(quickest)
    }

    /// The work of a proof, if it applies. One that is sure to pass `within` need not be estimated.
    fn estimate(
        &self,
        proof: Proof,
        within: Work,
        best: &Best,
        control: &Control,
    ) -> Result<Option<Work>, Limit> {
        let component = self.component;
        let space = &component.space;
        let (mut rank, mut words) = (component.basis_size.rows, component.basis_size.words);
        let has_basis = component.has(Form::Basis);
        if has_basis && space.has_free_coordinates() {
            let basis = component.basis(control)?;
            (rank, words) = (basis.rows.len(), basis.size());
        }
        Ok(match proof {
            Proof::Walk if has_basis => Some(space.step_work() * words),
            Proof::Transform if has_basis && space.modulus == 2 && rank <= transform::MAX_RANK => {
                Some(Transform::work(rank, space.len, space.total_cost()))
            }
            Proof::Fold if has_basis && space.modulus > 2 && best.cost <= fold::MOST_COST => {
                let work = Some(Fold::work(space, rank, words)).filter(|&work| work <= within);
                work.map(|work| control.afford(Fold::bytes(space, rank)).map(|()| work)).transpose()?
            }
            Proof::Classes if has_basis && within >= tuning::CLASSES_SETUP => {
                component.classes(control)?.map(|classes| classes.work())
            }
            Proof::Lines => match self.lines(within * tuning::WARM_UP, control)? {
                Some(found) => {
                    let coset = found.coset(space, component.basis(control)?, &best.word);
                    Some(lines::work_below(&coset, best.cost, control)?)
                }
                None => None,
            },
            Proof::Table => {
                let Some((work, bytes)) = component.table_needs(control)? else { return Ok(None) };
                control.afford(bytes.times(component.siblings))?;
                Some(if work <= tuning::QUICK_TABLE { work / tuning::BOARDS_PER_QUICK_TABLE } else { work })
            }
            Proof::Meeting if within >= tuning::WORTH_ESTIMATING => {
                self.meeting.work_left(best.cost.saturating_sub(self.period), control)
            }
            Proof::DisjointSets if within >= tuning::WORTH_ESTIMATING => {
                self.disjoint_sets.work_left(best.cost, self.period, within)
            }
            _ => None,
        })
    }

    /// Runs a proof, which must apply to this component.
    pub fn prove(&mut self, proof: Proof, job: &mut Job) -> Result<(), Limit> {
        let (component, control) = (self.component, job.control);
        let space = &component.space;
        match proof {
            Proof::Walk => {
                control.begin("walk over all solutions");
                let unseen = Walk::all(space, component.basis(control)?).improve(job)?;
                job.searched_below(unseen);
            }
            Proof::Transform => {
                control.begin("transform over all solutions");
                let rows = &component.basis(control)?.rows;
                let (word, finished) = Transform::lightest(space, rows, job.best.word.clone(), control);
                job.offer(space.weigh(&word), word);
                finished?;
                job.searched_all();
            }
            Proof::Fold => {
                control.begin("folding over all solutions");
                Fold::new(space, &component.basis(control)?.rows, control)?.search(job)?;
                job.searched_all();
            }
            Proof::Classes => {
                let classes = component.classes(control)?.expect("the proof applies");
                classes.search(classes.first_capacity(), space, component.basis(control)?, job)?;
            }
            Proof::Lines => {
                control.begin("rows and columns");
                let found = component.lines(control)?.expect("the proof applies");
                let start = job.best.word.clone();
                let coset = found.coset(space, component.basis(control)?, &start);
                absorb(lines::search_below(&coset, job.best.cost, control), job)?;
            }
            Proof::Table => {
                control.begin("table of all board states");
                let syndromes = component.syndromes(control)?;
                let target = syndromes.of(component.checks(control)?, &job.best.word);
                let word = component.table(control)?.lightest(space, syndromes, target);
                job.offer(space.weigh(&word), word);
                job.searched_all();
            }
            Proof::Meeting => {
                control.begin("meeting in the middle");
                self.meet(Work::UNLIMITED, job)?;
            }
            Proof::DisjointSets => {
                control.begin("information sets");
                self.disjoint_sets.advance(space, component.basis(control)?, Work::UNLIMITED, job)?;
            }
        }
        Ok(())
    }

    /// Shares `effort` among the methods that can stop and go on.
    fn warm_up(&mut self, effort: Work, job: &mut Job) -> Result<(), Limit> {
        let (component, control) = (self.component, job.control);
        let space = &component.space;
        if let Some(grid) =
            unless_memory(self.lines(effort, control))?.flatten().filter(|lines| lines.is_grid())
        {
            let start = job.best.word.clone();
            let coset = grid.coset(space, component.basis(control)?, &start);
            if unless_memory(self.warm_up_on_lines(&coset, effort, job))?.is_some() {
                return Ok(());
            }
        }
        control.begin("information sets");
        let prefers_checks =
            component.has(Form::Checks) && Origin::suits_checks(space, component.checks_size.rows);
        let basis = if prefers_checks { None } else { unless_memory(component.basis(control))? };
        let origin = match basis {
            Some(basis) => Origin::Basis(basis, component.places.as_deref()),
            None => Origin::Checks(component.checks(control)?),
        };
        self.decoder.advance(space, origin, effort, job)?;
        if component.has_syndromes() && component.checks_size.words < component.basis_size.words {
            unless_memory(self.meet(effort, job))?;
        }
        if let Some(basis) = basis {
            self.period = basis.period(space);
            self.disjoint_sets.advance(space, basis, effort * tuning::BOUND_SHARE, job)?;
        }
        Ok(())
    }

    fn warm_up_on_lines(
        &mut self,
        coset: &dyn LineProblem,
        effort: Work,
        job: &mut Job,
    ) -> Result<(), Limit> {
        let control = job.control;
        control.begin("rows and columns");
        self.explorations += 1;
        absorb(lines::explore(coset, job.best.cost, effort, self.explorations, control), job)?;
        match lines::highest_ceiling(
            coset,
            job.best.bound,
            job.best.cost,
            effort * tuning::BOUND_SHARE,
            control,
        )? {
            Some(ceiling) => absorb(lines::search_below(coset, ceiling, control), job),
            None => Ok(()),
        }
    }

    /// The component's lines, once `effort` is enough to look for them.
    fn lines(&self, effort: Work, control: &Control) -> Result<Option<&'a Lines>, Limit> {
        if effort < Lines::finding_work(&self.component.space, self.component.basis_size.rows) {
            return Ok(None);
        }
        self.component.lines(control)
    }

    fn meet(&mut self, effort: Work, job: &mut Job) -> Result<(), Limit> {
        let syndromes = self.component.syndromes(job.control)?;
        let target = syndromes.of(self.component.checks(job.control)?, &job.best.word);
        self.meeting.advance(&self.component.space, syndromes, target, effort, job)
    }
}

fn absorb(findings: Findings, job: &mut Job) -> Result<(), Limit> {
    let bound = findings.bound();
    if let Some(word) = findings.word {
        job.offer(findings.ceiling, word);
    }
    if let Some(bound) = bound {
        job.raise_bound(bound);
    }
    findings.stopped.map_or(Ok(()), Err)
}

/// A lack of memory ends only the method that met it.
fn unless_memory<T>(result: Result<T, Limit>) -> Result<Option<T>, Limit> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Limit::Memory { .. }) => Ok(None),
        Err(limit) => Err(limit),
    }
}

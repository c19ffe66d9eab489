//! The planner: chooses the methods for one independent part of a code, from estimates of their work.
//!
//! The search goes in rounds of growing effort. A round shares its effort between finding light words and
//! raising the bound, which settles light cosets early. Once the rounds have cost a small share of the quickest
//! exact method, that method runs.

use std::sync::OnceLock;

use super::best::Job;
use super::bound::Bound;
use super::classes::{Classes, Place};
use super::decode::{Decoder, Source};
use super::echelon::Echelon;
use super::meet::Meet;
use super::space::Space;
use super::syndromes::Syndromes;
use super::table::Table;
use super::transform::{self, Transform};
use super::walk::Walk;
use crate::Limit;
use crate::control::{Control, kept};

/// An exact method runs once a round's effort reaches this share of its work.
const WARM_UP: f64 = 1.0 / 64.0;
/// Under a time limit, a method estimated at this many times the limit is still tried: threads may be many.
const OPTIMISM: f64 = 8.0;
/// A table that builds within this many nanoseconds is expected to serve this many boards.
const QUICK_TABLE: (f64, f64) = (3e8, 300.0);
/// The most coordinates for which one description of a code is turned into the other.
const MAX_DUAL_LEN: usize = 4096;

/// A code that does not split further, described by its basis, its checks or both.
pub(super) struct Part {
    pub space: Space,
    places: Option<Vec<Place>>,
    /// The rows and the number of words, of the code and of its dual. For the form that was not given,
    /// the rows are an estimate.
    sizes: [(usize, f64); 2],
    basis: OnceLock<Echelon>,
    checks: OnceLock<Echelon>,
    syndromes: OnceLock<Syndromes>,
    table: OnceLock<Table>,
    classes: OnceLock<Option<Classes>>,
    given: Form,
    /// How many parts the code has. Each may keep a table, so they share the memory.
    siblings: usize,
}

/// What the rows that describe a code are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// They span it.
    Basis,
    /// Its words are those that they all weigh at zero.
    Checks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exact {
    Walk,
    Transform,
    Classes,
    Table,
}

/// What the search of one coset carries from round to round.
#[derive(Default)]
pub(super) struct Rounds {
    decoder: Decoder,
    bound: Bound,
    meet: Meet,
    /// Exact methods that ran out of memory.
    failed: Vec<Exact>,
}

impl Part {
    pub fn new(
        space: Space,
        given: Form,
        rows: Echelon,
        places: Option<Vec<Place>>,
        siblings: usize,
    ) -> Self {
        let units = rows.rows.iter().filter(|row| row.step == 1).count();
        let log_size: f64 = rows.rows.iter().map(|row| f64::from(row.radix).log2()).sum();
        let dual_size = (space.len as f64 * f64::from(space.modulus).log2() - log_size).exp2().round();
        let mut sizes = [(rows.rows.len(), rows.size()), (space.len - units, dual_size)];
        let (mut basis, mut checks) = (OnceLock::from(rows), OnceLock::new());
        if given == Form::Checks {
            sizes.reverse();
            std::mem::swap(&mut basis, &mut checks);
        }
        let (syndromes, table, classes) = Default::default();
        Self { space, places, sizes, basis, checks, syndromes, table, classes, given, siblings }
    }

    /// Runs one round of about `effort` nanoseconds.
    pub fn round(&self, rounds: &mut Rounds, effort: f64, job: &mut Job) -> Result<(), Limit> {
        let time = job.control.limits.time.map_or(f64::INFINITY, |time| time.as_nanos() as f64);
        if let Some((method, work)) = self.quickest(&rounds.failed, job.control)?
            && work <= OPTIMISM * time
            && work.min(time) * WARM_UP <= effort
        {
            return match self.run(method, job) {
                Err(Limit::Memory { .. }) => {
                    rounds.failed.push(method);
                    Ok(())
                }
                finished => finished,
            };
        }
        let (space, control, [(_, words), (checks, syndromes)]) = (&self.space, job.control, self.sizes);
        control.begin("information sets");
        let source = if self.has(Form::Checks) && Source::suits_checks(space, checks) {
            Source::Checks(self.checks(control)?)
        } else {
            Source::Basis(self.basis(control)?, self.places.as_deref())
        };
        rounds.decoder.advance(space, source, effort, job)?;
        if self.has_syndromes()
            && syndromes < words
            && let Ok(group) = self.syndromes(control)
        {
            rounds.meet.advance(
                space,
                group,
                group.of(self.checks(control)?, &job.best.word),
                effort,
                job,
            )?;
        }
        if let Source::Basis(basis, _) = source {
            rounds.bound.advance(space, basis, effort / 2.0, job)?;
        }
        Ok(())
    }

    /// The exact method with the least estimated work in nanoseconds.
    fn quickest(&self, failed: &[Exact], control: &Control) -> Result<Option<(Exact, f64)>, Limit> {
        let (space, [(mut rank, mut words), (_, syndromes)]) = (&self.space, self.sizes);
        let mut methods = Vec::new();
        if self.has(Form::Basis) {
            if space.has_free_coordinates() {
                let basis = self.basis(control)?;
                (rank, words) = (basis.rows.len(), basis.size());
            }
            methods.push((Exact::Walk, words * space.step_work()));
            if space.modulus == 2 && rank <= transform::MAX_RANK {
                methods.push((Exact::Transform, Transform::work(rank, space.len, space.total_cost())));
            }
            // Measuring the classes takes a moment, which only a long search can win back.
            if words > 1e6 {
                methods.extend(self.classes(control)?.map(|classes| (Exact::Classes, classes.work())));
            }
        }
        if let Some(work) = Table::work(space, syndromes)
            && self.has_syndromes()
            && control
                .afford((Table::BYTES_PER_STATE * syndromes as u64).saturating_mul(self.siblings as u64))
                .is_ok()
        {
            let (quick, boards) = QUICK_TABLE;
            methods.push((Exact::Table, if work <= quick { work / boards } else { work }));
        }
        Ok(methods
            .into_iter()
            .filter(|(method, _)| !failed.contains(method))
            .min_by(|a, b| a.1.total_cmp(&b.1)))
    }

    /// Runs an exact method, which must apply to this part.
    pub fn run(&self, method: Exact, job: &mut Job) -> Result<(), Limit> {
        let (space, control) = (&self.space, job.control);
        match method {
            Exact::Walk => {
                control.begin("walk over all solutions");
                job.absorb(Walk::all(space, self.basis(control)?).run(
                    &job.best.word,
                    1,
                    job.best.cost,
                    control,
                ))?;
            }
            Exact::Transform => {
                control.begin("transform over all solutions");
                let rows = &self.basis(control)?.rows;
                let (word, finished) = Transform::lightest(space, rows, job.best.word.clone(), control);
                job.offer(space.weigh(&word), word);
                finished?;
            }
            Exact::Classes => {
                let classes = self.classes(control)?.expect("the method was offered");
                classes.search(space, self.basis(control)?, job)?;
            }
            Exact::Table => {
                control.begin("table of all board states");
                let group = self.syndromes(control)?;
                let table = kept(&self.table, || Table::new(group, control))?;
                let word = table.lightest(space, group, group.of(self.checks(control)?, &job.best.word));
                job.offer(space.weigh(&word), word);
            }
        }
        job.prove(u64::MAX);
        Ok(())
    }

    fn has(&self, form: Form) -> bool {
        self.given == form || self.space.len <= MAX_DUAL_LEN
    }

    fn has_syndromes(&self) -> bool {
        self.has(Form::Checks) && Syndromes::fit(self.space.modulus, self.sizes[1].0)
    }

    pub fn basis(&self, control: &Control) -> Result<&Echelon, Limit> {
        kept(&self.basis, || Ok(self.dual_of(self.checks(control)?, control)?.without_free_rows(&self.space)))
    }

    pub fn checks(&self, control: &Control) -> Result<&Echelon, Limit> {
        kept(&self.checks, || self.dual_of(self.basis(control)?, control))
    }

    fn dual_of(&self, rows: &Echelon, control: &Control) -> Result<Echelon, Limit> {
        let words = Echelon::dual(&self.space, &rows.words(), control)?;
        Echelon::new(&self.space, words, self.space.free_last((0..self.space.len).rev()), control)
    }

    pub fn syndromes(&self, control: &Control) -> Result<&Syndromes, Limit> {
        kept(&self.syndromes, || Syndromes::new(&self.space, self.checks(control)?, control))
    }

    pub fn classes(&self, control: &Control) -> Result<Option<&Classes>, Limit> {
        let measure = || match &self.places {
            Some(places) if self.space.modulus == 2 && self.sizes[0].0 <= super::columns::MAX_RANK => {
                Classes::new(&self.space, self.basis(control)?, places, control)
            }
            _ => Ok(None),
        };
        kept(&self.classes, measure).map(Option::as_ref)
    }
}

//! The jobs on rules and on sets of levels: generating, analysing and auditing.

use unlit_core::{Answer, Limits, Rules};
use unlit_solve::analyze::{Analysis, Distribution, QuietPattern};
use unlit_solve::generate::{Level, Levels, Request};
use unlit_text::format::{Diagnostic, Entry, Kind};
use unlit_text::notation::StateNames;
use unlit_text::record;

use super::{Error, Session, rows};
use crate::pack::{Audit, Pack};

/// What to find out about rules, beyond their algebra.
#[derive(Clone, Copy, Debug, Default)]
pub struct Questions {
    pub distribution: bool,
    pub quiet_patterns: bool,
}

/// All that was asked about some rules.
#[derive(Debug)]
pub struct Facts {
    pub rules: Rules,
    /// In a sweep over graphs, the text of this one.
    pub graph: Option<String>,
    pub names: Option<StateNames>,
    pub analysis: Analysis,
    pub quiet_patterns: Option<Vec<QuietPattern>>,
    pub distribution: Option<Distribution>,
}

impl Session {
    /// Boards, each made when it is asked for.
    pub fn generate<'a>(&self, request: &Request, limits: &Limits<'a>) -> Result<Levels<'a>, Error> {
        let digits = self.options.states_of(vec![0.into(), 1.into()]);
        if self.options.state_names().is_none() && digits.is_ok_and(|states| states != [0, 1]) {
            let why = "the options on and off are for reading, so these boards would be read as others";
            let why =
                Diagnostic::new(Kind::Options, why).with_fix("boards in which 0 is on", "symbols", "1,0");
            return Err(Error::Refused(why.into()));
        }
        Ok(self.shaped_solver()?.generate(request, limits)?)
    }

    /// A level in the user's own symbols.
    pub fn record(&self, level: &Level) -> record::Level {
        record::Level { board: rows(level.board(), self.options.state_names()), par: level.par() }
    }

    /// A level that was read, in a form that [`take`](Self::take) reads with no options.
    pub fn pack_level(level: &Entry) -> record::PackLevel {
        crate::pack::on_its_own(level)
    }

    /// A level with its rules, which have its shape.
    pub fn level_entry(&self, level: &Level) -> Result<Entry, Error> {
        let mut entry = self.entry(level.board().clone())?;
        entry.rules = Rules::clone(&entry.rules).with_shape(level.board().shape().clone()).into();
        Ok(entry)
    }

    /// Adds a level to a pack with its solution, and says whether that is proven cheapest or proven not to exist.
    pub fn add_to_pack(&self, pack: &mut Pack, level: &Level, limits: &Limits) -> Result<bool, Error> {
        // A proof that has once been out of reach is not tried again.
        let limits = if level.par().is_some() { *limits } else { limits.with_any_solution() };
        let entry = self.level_entry(level)?;
        let answer = self.solve(&entry, &limits)?;
        pack.add_solved(entry, &answer);
        Ok(matches!(answer, Answer::Optimal(_) | Answer::Unsolvable(_)))
    }

    /// The facts of the rules, on their default shape if they have none.
    pub fn analyze(&self, asked: Questions, limits: &Limits) -> Result<Facts, Error> {
        let solver = self.shaped_solver()?;
        let analysis = solver.analyze(limits)?;
        Ok(Facts {
            rules: solver.rules().clone(),
            graph: None,
            names: self.options.state_names().cloned(),
            quiet_patterns: asked.quiet_patterns.then(|| analysis.quiet_patterns(limits)).transpose()?,
            distribution: asked.distribution.then(|| analysis.distribution(limits)).transpose()?,
            analysis,
        })
    }

    /// Adds the next level to an audit.
    pub fn audit(&self, audit: &mut Audit, level: &Entry, limits: &Limits) -> Result<(), Error> {
        Ok(audit.add(level, &*self.solver(&level.rules)?, limits)?)
    }
}

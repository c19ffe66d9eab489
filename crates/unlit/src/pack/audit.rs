//! Whether a pack of levels is fit to ship.

use std::fmt;

use unlit_core::verify::Replay;
use unlit_core::{Answer, Error, Limits};
use unlit_solve::Solver;
use unlit_solve::analyze::{Label, Summary};
use unlit_text::notation::Entry;

/// What is wrong with the levels of a pack.
///
/// ```
/// use unlit::format::{Options, Reader};
/// use unlit::pack::Audit;
/// use unlit::{Limits, Solver};
///
/// let pack = r#"{"version": 1, "levels": [{"name": "Dawn", "board": ["11", "10"], "par": 2}]}"#;
/// let mut audit = Audit::default();
/// for level in Reader::new(pack.as_bytes(), &Options::default())? {
///     let level = level?;
///     audit.add(&level, &Solver::new(&level.rules)?, &Limits::default())?;
/// }
/// let (level, flaw) = &audit.flaws()[0];
/// assert_eq!(format!("{level} {flaw}"), "board 1 (Dawn) states a par of 2, but its par is 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Audit {
    demands_one_solution: bool,
    summary: Summary,
    flaws: Vec<(Label, Flaw)>,
}

/// Something wrong with a level. It is displayed as the rest of a sentence about that level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's line explains its fields")]
pub enum Flaw {
    /// It has no solution.
    Unsolvable,
    /// The par that it states is not between the least and the most that par can be.
    #[non_exhaustive]
    WrongPar { stated: u64, least: u64, most: u64 },
    /// The solution that it states fails, or costs more than par.
    #[non_exhaustive]
    WrongSolution { why: String },
    /// It is an earlier level again, perhaps turned or flipped.
    #[non_exhaustive]
    Repeats { first: Label },
    /// It has more than one cheapest solution.
    SeveralSolutions,
    /// A limit left some question about it open.
    Undecided,
}

impl Flaw {
    /// One word or two, joined by a hyphen, for programs.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
            Self::WrongPar { .. } => "wrong-par",
            Self::WrongSolution { .. } => "wrong-solution",
            Self::Repeats { .. } => "repeats",
            Self::SeveralSolutions => "several-solutions",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable => f.write_str("has no solution"),
            Self::WrongPar { stated, least, most } if least == most => {
                write!(f, "states a par of {stated}, but its par is {least}")
            }
            Self::WrongPar { stated, least, most } => {
                write!(f, "states a par of {stated}, but its par is from {least} to {most}")
            }
            Self::WrongSolution { why } => write!(f, "states a wrong solution: {why}"),
            Self::Repeats { first } => write!(f, "repeats {first}"),
            Self::SeveralSolutions => f.write_str("has more than one cheapest solution"),
            Self::Undecided => f.write_str("could not be settled within the limits"),
        }
    }
}

/// All that can be said of a level without looking at the others.
#[derive(Debug)]
pub struct Findings {
    answer: Answer,
    pub(super) flaws: Vec<Flaw>,
}

impl Audit {
    /// Also demands that each level has exactly one cheapest solution.
    #[must_use]
    pub fn with_one_solution(self) -> Self {
        Self { demands_one_solution: true, ..self }
    }

    /// Looks at the next level, with a solver for its rules.
    pub fn add(&mut self, level: &Entry, solver: &Solver, limits: &Limits) -> Result<(), Error> {
        let findings = self.examine(level, solver, limits)?;
        self.record(level, findings)
    }

    /// The pars of the levels.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Each flaw with its level, in the pack's order.
    pub fn flaws(&self) -> &[(Label, Flaw)] {
        &self.flaws
    }

    pub(super) fn examine(&self, level: &Entry, solver: &Solver, limits: &Limits) -> Result<Findings, Error> {
        let limits = if self.demands_one_solution { limits.for_par().with_ties(0) } else { limits.for_par() };
        let answer = solver.solve_within(level.board.clone(), &limits)?;
        let mut flaws = Vec::new();
        if let Some(best) = answer.solution() {
            let (least, most) = (best.lower_bound(), best.cost());
            if let Some(stated) = level.par.filter(|stated| !(least..=most).contains(stated)) {
                flaws.push(Flaw::WrongPar { stated, least, most });
            }
            flaws.extend(solution_fault(level, most)?.map(|why| Flaw::WrongSolution { why }));
        }
        match &answer {
            Answer::Optimal(best) => match best.ties() {
                Some(ties) if ties.count().to_u64() != Some(1) => flaws.push(Flaw::SeveralSolutions),
                Some(ties) if ties.limit().is_some() => flaws.push(Flaw::Undecided),
                _ => {}
            },
            Answer::Unsolvable(_) => flaws.push(Flaw::Unsolvable),
            Answer::Feasible(_) | Answer::Unknown(_) => flaws.push(Flaw::Undecided),
        }
        Ok(Findings { answer, flaws })
    }

    pub(super) fn record(
        &mut self,
        level: &Entry,
        Findings { answer, mut flaws }: Findings,
    ) -> Result<(), Error> {
        let known = self.summary.duplicates().len();
        self.summary.add(&level.rules, &level.board, level.name.as_deref(), &answer)?;
        if let Some((_, first)) = self.summary.duplicates().get(known) {
            flaws.push(Flaw::Repeats { first: first.clone() });
        }
        let label = Label::new(self.summary.boards(), level.name.as_deref());
        self.flaws.extend(flaws.into_iter().map(|flaw| (label.clone(), flaw)));
        Ok(())
    }
}

/// What is wrong with the solution that a level states, if one that costs `best` is known.
fn solution_fault(level: &Entry, best: u64) -> Result<Option<String>, Error> {
    let Some(moves) = &level.solution else {
        let is_stated =
            level.level_keys.iter().flat_map(|keys| keys.iter()).any(|(key, _)| key == "\"solution\"");
        return Ok(is_stated.then(|| "it is neither a list of buttons nor a grid of presses".to_owned()));
    };
    let mut replay = Replay::new(&level.rules, level.board.clone())?;
    Ok(match replay.play_all(moves.iter().copied()).and_then(|()| replay.finish()) {
        Err(fault) => Some(fault.to_string()),
        Ok(cost) => (cost > best).then(|| format!("it costs {cost}, and {best} is enough")),
    })
}

//! What a designer wants to know about a pack of levels.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::fmt;

use rustc_hash::FxHashMap;

use crate::symmetry::{Motion, images};
use unlit_core::model::Puzzle;
use unlit_core::packed::Values;
use unlit_core::words::plain;
use unlit_core::{Answer, Board, Error, Rules, Shape};

/// The pars of a pack of levels, and which of them are unsolvable or repeat another.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_solve::*}; }
/// use unlit::{Board, Rules, Shape, Solver, analyze::Summary};
///
/// let solver = Solver::new(&Rules::default())?;
/// let mut summary = Summary::default();
/// for states in [[1, 1, 1, 0], [0, 1, 1, 1]] {
///     let board = Board::new(Shape::rectangle(2, 2), states)?;
///     summary.add(solver.rules(), &board, None, &solver.solve(&board)?)?;
/// }
/// assert_eq!(summary.pars().collect::<Vec<_>>(), [(1, 2)]);
/// assert_eq!(summary.duplicates()[0].1.to_string(), "board 1");
/// # Ok::<(), unlit::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Summary {
    boards: u64,
    pars: BTreeMap<u64, u64>,
    unsolvable: Vec<Label>,
    unproven: Vec<Label>,
    duplicates: Vec<(Label, Label)>,
    families: FxHashMap<Shape, Vec<Family>>,
}

/// A board of a pack. It is displayed as `board 7`, or with a name as `board 7 (Snake)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    number: u64,
    name: Option<Box<str>>,
}

/// The boards of one shape under one set of rules, by their least image.
#[derive(Debug)]
struct Family {
    rules: Rules,
    motions: Vec<Motion>,
    firsts: FxHashMap<Values, Label>,
}

impl Summary {
    /// Records the next board of the pack, with the answer of solving it under `rules`.
    pub fn add(
        &mut self,
        rules: &Rules,
        board: &Board,
        name: Option<&str>,
        answer: &Answer,
    ) -> Result<(), Error> {
        let families = self.families.entry(board.shape().clone()).or_default();
        let known = families.iter().rposition(|family| family.rules == *rules);
        if known.is_none() {
            let motions = Motion::symmetries(&Puzzle::for_board(rules, board)?);
            families.push(Family { rules: rules.clone(), motions, firsts: FxHashMap::default() });
        }
        let index = known.unwrap_or(families.len() - 1);
        let family = &mut families[index];

        self.boards += 1;
        let label = Label::new(self.boards, name);
        match answer {
            Answer::Optimal(solution) => *self.pars.entry(solution.cost()).or_default() += 1,
            Answer::Unsolvable(_) => self.unsolvable.push(label.clone()),
            Answer::Feasible(_) | Answer::Unknown(_) => self.unproven.push(label.clone()),
        }
        match family.firsts.entry(images(board.values(), &family.motions).swap_remove(0)) {
            Entry::Occupied(first) => self.duplicates.push((label, first.get().clone())),
            Entry::Vacant(slot) => drop(slot.insert(label)),
        }
        Ok(())
    }

    /// The number of boards.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// Each proven par, ascending, with the number of boards that have it.
    pub fn pars(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        self.pars.iter().map(|(&par, &boards)| (par, boards))
    }

    /// The boards that have no solution.
    pub fn unsolvable(&self) -> &[Label] {
        &self.unsolvable
    }

    /// The boards whose par a limit left unproven.
    pub fn unproven(&self) -> &[Label] {
        &self.unproven
    }

    /// Each board that repeats an earlier one of its shape, with the first such. Rotations and reflections
    /// count if the rules respect them.
    pub fn duplicates(&self) -> &[(Label, Label)] {
        &self.duplicates
    }
}

impl Label {
    pub fn new(number: u64, name: Option<&str>) -> Self {
        Self { number, name: name.map(Box::from) }
    }

    /// Its place in the pack, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "board {}", self.number)?;
        self.name.as_ref().map_or(Ok(()), |name| write!(f, " ({})", plain(name)))
    }
}

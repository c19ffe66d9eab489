//! The one object between a front end and the library: typed values in, plain records out.
//!
//! The command, Python and JavaScript each make a [`Session`] from their options, and beyond that only convert
//! values and do input and output. Limits come with each call, since their progress hook borrows from the caller.

mod design;
mod error;
mod play;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use unlit_core::{Board, Rules, Shape};
use unlit_solve::Solver;
use unlit_solve::solver::Solvers;
use unlit_text::format::{Diagnostic, Entry, Format, Options, ReadError, Reader};
use unlit_text::notation::StateNames;

pub use self::design::{Facts, Questions};
pub use self::error::Error;
pub use self::play::Demands;
pub use self::sweep::{Variant, sweep};

/// Options that make sense together, and the solvers for their rules. Threads may share it.
#[derive(Debug)]
pub struct Session {
    options: Options,
    /// The rules for the latest board that came from no text. The next is likely to have its shape.
    fitted: Mutex<Option<(Shape, Arc<Rules>)>>,
    solvers: Mutex<Solvers>,
}

/// All the boards of an input.
#[derive(Debug)]
pub struct Boards {
    pub entries: Vec<Entry>,
    pub format: Format,
    pub notes: Vec<Diagnostic>,
}

impl Session {
    /// A session, unless the options make no sense together.
    pub fn new(options: Options) -> Result<Self, ReadError> {
        options.rules()?;
        Ok(Self { options, fitted: Mutex::default(), solvers: Mutex::default() })
    }

    /// A session with other options, which takes over the work that this one has done if its rules are the same.
    pub fn with_options(self, options: Options) -> Result<Self, ReadError> {
        Ok(Self { solvers: self.solvers, ..Self::new(options)? })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Every board in a text.
    pub fn read(&self, text: &[u8]) -> Result<Boards, ReadError> {
        let mut reader = Reader::new(text, &self.options)?;
        let entries = reader.by_ref().collect::<Result<_, _>>()?;
        Ok(Boards { entries, format: reader.format(), notes: reader.take_notes() })
    }

    /// Every board in a program's own value: a text, rows of cells, or levels.
    pub fn take(&self, boards: &Value) -> Result<Boards, ReadError> {
        match boards {
            Value::String(text) => self.read(text.as_bytes()),
            // Levels are a format of JSON, whose own keys are kept as text.
            levels if levels.is_object() || levels[0].is_object() => self.read(levels.to_string().as_bytes()),
            rows => {
                let (entries, notes) = (self.options.boards_in(rows)?, self.options.notes().to_vec());
                Ok(Boards { entries, format: Format::Json, notes })
            }
        }
    }

    /// A board that came from no text, with its rules.
    pub fn entry(&self, board: Board) -> Result<Entry, Error> {
        let rules = self.rules_for(board.shape())?;
        let mut entry = Entry::new(board, Rules::clone(&rules)).map_err(Error::in_input)?;
        // Rules that are shared find their solver without being compared.
        entry.rules = rules;
        entry.names = self.options.state_names().cloned();
        Ok(entry)
    }

    /// The rules for boards of this shape. A wiring or a graph may leave its number of cells to the board.
    pub fn rules_for(&self, shape: &Shape) -> Result<Arc<Rules>, Error> {
        let mut fitted = lock(&self.fitted);
        if let Some((_, rules)) = fitted.as_ref().filter(|(known, _)| known == shape) {
            return Ok(Arc::clone(rules));
        }
        let rules = Arc::new(self.options.rules_for(shape).map_err(ReadError::of_input)?);
        *fitted = Some((shape.clone(), Arc::clone(&rules)));
        Ok(rules)
    }

    /// The solver for these rules, which are those of an entry.
    pub fn solver(&self, rules: &Arc<Rules>) -> Result<Arc<Solver>, Error> {
        Ok(Arc::clone(lock(&self.solvers).get(rules)?))
    }

    /// The solver for a job that has no board to give the rules a shape.
    pub fn shaped_solver(&self) -> Result<Arc<Solver>, Error> {
        self.solver(&Arc::new(self.options.shaped_rules()?))
    }
}

impl Boards {
    /// The board, if there is just one.
    pub fn only(&mut self) -> Result<Entry, Error> {
        match self.entries.len() {
            1 => Ok(self.entries.remove(0)),
            found => Err(Error::in_input(format!("expected one board, found {found}"))),
        }
    }
}

/// The rows of a board: each cell's state or its name, and `null` for a hole.
pub fn rows(board: &Board, names: Option<&StateNames>) -> Vec<Vec<Value>> {
    let cell = |state: u32| names.map_or(state.into(), |names| names.all()[state as usize].as_str().into());
    board.rows().map(|row| row.map(|place| place.map_or(Value::Null, cell)).collect()).collect()
}

/// Each value behind these locks is whole at all times, so a panic elsewhere does it no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! What every format needs while it reads: the rules, the symbols, and the count of boards.

use std::sync::{Arc, Mutex, PoisonError};

use crate::notation::error::counted;
use crate::notation::layout::Expected;
use crate::notation::source::{Input, Mark};
use crate::notation::symbols::Symbols;
use crate::notation::{Entry, Style, interpret};
use crate::settings::{Draft, Layer, Options};
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::model::Puzzle;
use unlit_core::{Board, Goal, Rules, Shape};

/// What the options come to, over any rules that the input itself has given.
pub(super) struct Setup {
    pub layers: Vec<Layer>,
    pub rules: Arc<Rules>,
    pub symbols: Symbols,
    /// The shape that every board must have, whether the rules or their goal say so.
    pub shape: Option<Shape>,
    /// The options, if their rules must be finished for each shape.
    unfinished: Option<Draft>,
    /// The last shape for which they were.
    finished: Mutex<Option<(Shape, Arc<Rules>)>>,
}

/// A count of boards above them.
#[derive(Clone)]
pub(super) struct Promise {
    /// With those before it, if it counts the boards of a later example.
    pub boards: u64,
    pub mark: Mark,
}

#[derive(Clone)]
pub(super) struct Context {
    pub options: Arc<Options>,
    pub setup: Arc<Setup>,
    /// The setup's symbols, with what the boards so far have taught.
    pub symbols: Symbols,
    pub notes: Vec<Diagnostic>,
    /// How many boards have been read, and how many the input said it has.
    pub boards: u64,
    pub promise: Option<Promise>,
    /// Whether any table has had labels on its columns.
    pub had_labels: bool,
    /// The start of the board that is being read.
    pub mark: Mark,
    /// The last rules and shape, which are known to fit each other.
    checked: Option<(Arc<Rules>, Shape)>,
}

impl Setup {
    pub fn new(draft: Draft, layers: Vec<Layer>) -> Self {
        let goal = match draft.rules.goal() {
            Goal::Drawn(goal) => Some(goal.shape()),
            _ => None,
        };
        let is_telling =
            |goal: &&Shape| goal.cells() > 1 && super::whole_rows::folded(goal, &draft.rules).is_none();
        Self {
            layers,
            rules: Arc::new(draft.rules.clone()),
            symbols: draft.symbols(draft.rules.states()),
            shape: draft
                .rules
                .shape()
                .or(draft.rules.cell_states().map(Board::shape))
                .or(goal.filter(is_telling))
                .cloned(),
            unfinished: draft.depends_on_board().then_some(draft),
            finished: Mutex::default(),
        }
    }

    /// What the grammar may assume of a board, whose own text may have stated a size.
    pub fn expected<'s>(&self, symbols: &'s Symbols, size: Option<(usize, usize)>) -> Expected<'s> {
        let size = size.or(self.shape.as_ref().map(|shape| (shape.rows(), shape.columns())));
        Expected { symbols, size, is_ragged: self.is_ragged(), is_unlabelled: false }
    }

    pub fn is_ragged(&self) -> bool {
        interpret::is_ragged(&self.rules)
    }

    pub fn is_as_wide_as(&self, width: usize) -> bool {
        self.shape.as_ref().is_some_and(|shape| shape.columns() == width)
    }

    fn rules_for(&self, shape: &Shape) -> Result<Arc<Rules>, ReadError> {
        let Some(draft) = &self.unfinished else { return Ok(Arc::clone(&self.rules)) };
        let mut finished = self.finished.lock().unwrap_or_else(PoisonError::into_inner);
        let last = match finished.take().filter(|(last, _)| last == shape) {
            Some(last) => last,
            None => (shape.clone(), Arc::new(draft.for_board(shape)?.rules)),
        };
        Ok(Arc::clone(&finished.insert(last).1))
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished.is_none()
    }
}

impl Context {
    pub fn new(options: &Options, draft: Draft) -> Self {
        let notes = draft.notes.clone();
        let setup = Arc::new(Setup::new(draft, Vec::new()));
        let (boards, promise, mark, checked) = Default::default();
        Self {
            options: options.clone().into(),
            symbols: setup.symbols.clone(),
            setup,
            notes,
            boards,
            promise,
            had_labels: false,
            mark,
            checked,
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.setup.rules
    }

    pub fn note(&mut self, text: impl std::fmt::Display) {
        self.notes.push(Diagnostic::new(Kind::Note, text));
    }

    /// Marks the start of a board at the next byte.
    pub fn start(&mut self, input: &mut Input) -> Result<(), ReadError> {
        input.mark(&mut self.mark);
        self.check_room()
    }

    /// Refuses a board beyond the number announced.
    pub fn check_room(&self) -> Result<(), ReadError> {
        let Some(Promise { boards, mark }) =
            self.promise.as_ref().filter(|promise| promise.boards <= self.boards)
        else {
            return Ok(());
        };
        let (line, announced, next) = (mark.line, counted(*boards, "board"), boards + 1);
        let why = format!(
            "expected the end of the input, as line {line} announces {announced}, but board {next} starts here"
        );
        Err(self.mark.error(why))
    }

    /// Refuses fewer boards than were announced.
    pub fn check_count(&self) -> Result<(), ReadError> {
        match &self.promise {
            Some(Promise { boards, mark }) if *boards != self.boards => {
                let (promised, found) = (counted(*boards, "board"), self.boards);
                Err(mark.error(format!("this line announces {promised}, but the input has {found}")))
            }
            _ => Ok(()),
        }
    }

    /// The entry for the board that started at the mark, under rules of its `own`.
    pub fn entry_under(&mut self, board: Board, own: Rules) -> Result<Entry, ReadError> {
        let last = self.checked.as_ref().map(|(rules, _)| rules).filter(|&rules| **rules == own);
        let rules = last.map_or_else(|| Arc::new(own), Arc::clone);
        self.checked_entry(board, rules, None)
    }

    /// The entry for the board that started at the mark, under the input's setup or another.
    pub fn entry(&mut self, board: Board, other: Option<&Setup>) -> Result<Entry, ReadError> {
        let setup = other.unwrap_or(&self.setup);
        let rules = setup.rules_for(board.shape()).map_err(|error| self.mark.claim(error))?;
        self.checked_entry(board, rules, other)
    }

    pub fn checked_entry(
        &mut self,
        board: Board,
        rules: Arc<Rules>,
        other: Option<&Setup>,
    ) -> Result<Entry, ReadError> {
        if !self
            .checked
            .as_ref()
            .is_some_and(|(last, shape)| Arc::ptr_eq(last, &rules) && shape == board.shape())
        {
            Puzzle::new(&rules, board.shape()).map_err(|error| self.mark.error(error))?;
            self.checked = Some((Arc::clone(&rules), board.shape().clone()));
        }
        let (name, par, solution, level_keys, pack_keys) = Default::default();
        let (names, line, style) =
            (other.unwrap_or(&self.setup).symbols.names.clone(), self.mark.line, Style::default());
        self.boards += 1;
        Ok(Entry { board, rules, name, par, solution, level_keys, pack_keys, names, line, style })
    }
}

//! What the parsers of all formats share while they read.

use std::sync::Arc;

use crate::model::Puzzle;
use crate::notation::error::counted;
use crate::notation::rows::Rows;
use crate::notation::source::{Input, Mark, Promise};
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::{Entry, Notes, ReadError, Style};
use crate::settings::Draft;
use crate::{Board, Rules, Shape};

/// What every format's parser works with.
#[derive(Clone)]
pub(super) struct Context {
    /// The rules that the options give.
    pub rules: Arc<Rules>,
    pub symbols: Symbols,
    pub notes: Notes,
    /// The start of the board that is being read.
    pub mark: Mark,
    /// The row that is being read.
    pub cells: Vec<Cell>,
    /// The last rules and shape, which are known to fit each other.
    checked: Option<(Arc<Rules>, Shape)>,
    /// The options, if their rules must be finished for each shape.
    pub unfinished: Option<Arc<Draft>>,
}

impl Context {
    pub fn new(rules: Rules, symbols: Symbols) -> Self {
        let (notes, mark, cells) = Default::default();
        Self { rules: Arc::new(rules), symbols, notes, mark, cells, checked: None, unfinished: None }
    }

    /// Marks the start of a board, which must be within the number announced.
    pub fn start(&mut self, input: &mut Input) -> Result<(), ReadError> {
        input.mark(&mut self.mark);
        match &input.promise {
            Some(Promise { boards, place }) if *boards == input.boards => Err(self.mark.error(format!(
                "expected the end of the input, as line {} announces {}, but board {} starts here",
                place.line,
                counted(*boards, "board"),
                boards + 1
            ))),
            _ => Ok(()),
        }
    }

    /// Adds [`cells`](Self::cells) to a board.
    pub fn push_row(&self, rows: &mut Rows) -> Result<(), String> {
        rows.admit(self.cells.len(), &self.rules, false)?;
        rows.push(&self.cells)
    }

    /// The board that started at the mark.
    pub fn finish(&mut self, rows: Rows) -> Result<Entry, ReadError> {
        let style = rows.style(&self.symbols);
        let board = rows.into_board().map_err(|error| self.mark.error(error))?;
        Ok(Entry { style, ..self.entry(board, None)? })
    }

    /// Checks the board that started at the mark against the options' rules, or its `own`.
    pub fn entry(&mut self, board: Board, own: Option<Rules>) -> Result<Entry, ReadError> {
        let last = self.checked.as_ref();
        let rules = match (own, last, &self.unfinished) {
            (Some(own), Some((rules, _)), _) if own == **rules => rules.clone(),
            (Some(own), ..) => Arc::new(own),
            (None, _, None) => self.rules.clone(),
            (None, Some((rules, shape)), Some(_)) if shape == board.shape() => rules.clone(),
            (None, _, Some(draft)) => {
                let draft = draft.for_board(board.shape()).map_err(|error| self.mark.error(error))?;
                self.notes.extend(draft.notes);
                Arc::new(draft.rules)
            }
        };
        if !last.is_some_and(|(last, shape)| Arc::ptr_eq(last, &rules) && shape == board.shape()) {
            Puzzle::new(&rules, board.shape()).map_err(|error| self.mark.error(error))?;
            self.checked = Some((rules.clone(), board.shape().clone()));
        }
        Ok(Entry { board, rules, name: None, line: self.mark.line, style: Style::default() })
    }
}

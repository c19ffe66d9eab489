//! What the parsers of all formats share while they read.

use std::collections::VecDeque;
use std::sync::Arc;

use super::piece::{FLAT, Piece, expects_rows, flat_note};
use crate::notation::source::{Input, Mark};
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::{Entry, Note, Notes, ReadError, Style};
use crate::settings::Draft;
use unlit_core::model::Puzzle;
use unlit_core::{Board, Rules, Shape};

/// What every format's parser works with.
#[derive(Clone)]
pub(super) struct Context {
    /// The rules that the options give.
    pub rules: Arc<Rules>,
    pub symbols: Symbols,
    pub notes: Notes,
    /// A note on a line of text, which waits until it is clear that the line is no error.
    pub held_back: Option<Note>,
    /// Boards that were read together with an earlier one, and wait their turn.
    pub queue: VecDeque<Entry>,
    /// How many matrices were read whole.
    pub matrices: u64,
    /// The rows and columns of the last board.
    pub previous: Option<(usize, usize)>,
    /// What a hold costs in TopCoder's literal, unless the options have spoken of holds.
    pub implied_hold_cost: Option<u32>,
    /// The par that the board being read states for itself.
    pub stated_par: Option<u64>,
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
        Self {
            rules: Arc::new(rules),
            symbols,
            notes: Notes::default(),
            held_back: None,
            queue: VecDeque::new(),
            matrices: 0,
            previous: None,
            implied_hold_cost: None,
            stated_par: None,
            mark: Mark::default(),
            cells: Vec::new(),
            checked: None,
            unfinished: None,
        }
    }

    /// Reads the next boards by other options, as each level of a pack may have its own.
    pub fn follow(&mut self, draft: &Arc<Draft>) {
        self.symbols = draft.symbols(draft.rules.states());
        if *self.rules != draft.rules {
            self.rules = Arc::new(draft.rules.clone());
            self.checked = None;
        }
        self.notes.extend(draft.notes.iter().cloned());
        self.unfinished = draft.depends_on_board().then(|| Arc::clone(draft));
    }

    /// Marks the start of a board, which must be within the number announced.
    pub fn start(&mut self, input: &mut Input) -> Result<(), ReadError> {
        input.mark(&mut self.mark);
        input.excess(0).map_or(Ok(()), |why| Err(self.mark.error(why)))
    }

    /// Adds [`cells`](Self::cells) to a board. `blame` places a mistake on that row.
    #[inline]
    pub fn push_row(&self, piece: &mut Piece, blame: impl Fn(String) -> ReadError) -> Result<(), ReadError> {
        piece.push(&self.cells, &self.rules, self.symbols.spelling, blame)
    }

    /// The board that started at the mark.
    pub fn finish(&mut self, piece: Piece) -> Result<Entry, ReadError> {
        let style = piece.rows.style(&self.symbols);
        let board = piece.into_board(&self.rules, |error| self.mark.error(error))?;
        let entry = Entry { style, ..self.entry(board, None)? };
        let shape = entry.board.shape();
        self.previous = Some((shape.rows(), shape.columns()));
        if shape.rows().min(shape.columns()) == 1 && expects_rows(&self.rules) && !self.notes.has(FLAT) {
            self.notes.extend(flat_note(shape, &self.rules, entry.line, self.symbols.spelling));
        }
        Ok(entry)
    }

    /// Gives a board the holds that TopCoder's literal implies.
    pub fn with_holds(&mut self, entry: Entry) -> Result<Entry, ReadError> {
        let Some(cost) = self.implied_hold_cost else { return Ok(entry) };
        self.note_holds(entry.line);
        let rules = Rules::clone(&entry.rules).with_hold_cost(cost);
        Ok(Entry { style: entry.style, ..self.entry(entry.board, Some(rules))? })
    }

    /// Says that the braces on this line bring holds, if they do.
    pub fn note_holds(&mut self, line: u64) {
        if let Some(cost) = self.implied_hold_cost {
            let option = self.symbols.spelling.set("hold-cost", "none");
            let text = format!(
                "line {line} is TopCoder's literal, so a cell can also be changed alone at a cost of {cost}; {option} forbids that"
            );
            self.notes.add(Note::new("implied holds", text).advising("hold-cost", "none"));
        }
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
        Ok(Entry {
            board,
            rules,
            name: None,
            par: self.stated_par.take(),
            solution: None,
            level_keys: None,
            pack_keys: None,
            names: self.symbols.names.clone(),
            line: self.mark.line,
            style: Style::default(),
        })
    }
}

//! Boards in brackets, as programs print them and as source code and papers write them.
//!
//! No language is parsed. The text is cut into a few kinds of token and nested by its brackets, and that tree is
//! searched for lists of things that look like cells. Whatever else stands around them is passed over, but
//! nothing among them is.

mod folding;
mod lexer;
mod list;
mod operations;
mod search;
mod tree;
mod value;

use self::lexer::{Kind, Lexer};
use self::search::Search;
pub(crate) use self::value::Matrix;
use super::{Alphabet, Fault, table};
use crate::notation::MAX_DEPTH;
use crate::notation::line::offset_in;

/// The boards in a text. Brackets that do not match are a fault only if there are any.
pub(crate) fn find<'a>(text: &'a str, alphabet: &dyn Alphabet) -> Result<Vec<Matrix<'a>>, Fault<'a>> {
    let (root, fault) = tree::parse(text, alphabet);
    match (Search { alphabet }.text(&root), fault) {
        (Ok(boards), _) if boards.is_empty() => Ok(boards),
        (_, Some(fault)) => Err(fault),
        (found, None) => {
            let mut boards = found?;
            boards.iter_mut().for_each(|board| table::strip_labels(&mut board.rows, alphabet));
            Ok(boards)
        }
    }
}

/// Whether a line has a bracket, without which it starts no matrix.
pub(crate) fn may_start(line: &str) -> bool {
    line.contains(['[', '(', '{', '［']) || line.contains(r"\begin")
}

/// Where a matrix ends, decided a line at a time so that no more is read than it needs.
pub(crate) struct Extent<'a> {
    alphabet: &'a dyn Alphabet,
    /// Whether it ends with its first closed bracket, as an item of a longer list does.
    is_item: bool,
    depth: usize,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Start,
    Open,
    /// The last line was one row in brackets, and the next may be another.
    AfterRow,
    Complete,
}

impl<'a> Extent<'a> {
    pub fn new(alphabet: &'a dyn Alphabet, is_item: bool) -> Self {
        Self { alphabet, is_item, depth: 0, state: State::Start }
    }

    pub fn is_complete(&self) -> bool {
        self.state == State::Complete
    }

    /// How many bytes of the next line belong to the matrix, if any do.
    pub fn take(&mut self, line: &str) -> Option<usize> {
        if self.state == State::AfterRow
            && !line.trim_start_matches([' ', '\t', '-', '*', ',']).starts_with(['[', '(', '{'])
        {
            return None;
        }
        let (was_closed, mut is_one_row, mut last) = (self.depth == 0, true, None);
        let mut is_set_off = true;
        for token in Lexer::new(line, self.alphabet) {
            match token.kind {
                Kind::Open => self.depth += 1,
                Kind::Close => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if self.is_item && token.kind == Kind::Close && self.depth == 0 {
                self.state = State::Complete;
                return Some(offset_in(line, token.text) + token.text.len());
            }
            is_one_row &= self.depth < 2 && (token.kind != Kind::RowEnd || self.depth == 0);
            // A record is no row, and nor is a bracket in a name or a sentence, unless the line assigns it.
            is_one_row &= token.kind != Kind::Assign || self.depth == 0;
            is_set_off = token.kind == Kind::Assign
                || is_set_off
                    && (self.depth > 0 || token.kind != Kind::Word || matches!(token.text, "-" | "*"));
            last = Some(token);
        }
        // A bracket that is left open in the middle of a sentence starts no matrix.
        let is_prose = last.is_some_and(|last| {
            last.kind == Kind::Word
                && !self.alphabet.resembles_cell(last.text)
                && !self.alphabet.is_joined(last.text)
        });
        let is_closed_row = was_closed
            && is_set_off
            && is_one_row
            && last.is_some_and(|last| matches!(last.kind, Kind::Close | Kind::Comma | Kind::RowEnd));
        self.state = match self.state {
            State::Start if self.depth > 0 && is_prose => return None,
            State::AfterRow if !is_one_row => return None,
            _ if self.depth > MAX_DEPTH => State::Complete,
            _ if self.depth > 0 => State::Open,
            _ if is_closed_row => State::AfterRow,
            _ => State::Complete,
        };
        Some(line.len())
    }
}

//! The grammar of rows: where the cells of a board are in a text, whatever they stand for.
//!
//! People set a board out in one of two ways, and each has one grammar that serves every language and program:
//!
//! | | Rows are marked by | For example |
//! | --- | --- | --- |
//! | [`matrix`] | Brackets | `A = [1 0; 0 1]`, `array([[1, 0], [0, 1]])`, LaTeX |
//! | [`table`] | Lines | CSV, Markdown, box drawings, what pandas or R print |
//!
//! Both give rows of tokens, which are slices of the text, so that each can be blamed. A blank cell is an empty
//! token. What a token stands for is decided later, on the whole board.

pub(crate) mod matrix;
mod passage;
pub mod row;
pub(crate) mod table;
pub mod token;

pub use passage::{MAX_PASSAGE, Passage};

use self::token::{is_one_symbol, number, symbols};

/// All that the grammar needs to know about the meaning of tokens.
pub trait Alphabet {
    /// Whether a token is a cell or a hole.
    fn is_cell(&self, token: &str) -> bool;

    /// Whether a token spells out state 0.
    fn is_off(&self, token: &str) -> bool;

    /// Whether a cell may take several characters, so that cells cannot be joined as in `110`.
    fn is_wide(&self) -> bool;

    /// Whether a token was probably meant as a cell, though it may be a wrong one.
    fn resembles_cell(&self, token: &str) -> bool {
        token.is_empty()
            || self.is_cell(token)
            || is_one_symbol(token::bare(token))
            || number(token.trim_start_matches('-')).is_some()
    }

    /// Whether a word is several cells with nothing between them, at most a few of them wrong.
    fn is_joined(&self, word: &str) -> bool {
        let cells = || symbols(word).map(|symbol| self.is_cell(symbol));
        !self.is_wide() && !self.is_cell(word) && !is_one_symbol(word) && is_mostly(cells())
    }
}

/// The tokens of a board, row by row.
pub(crate) type Tokens<'a> = Vec<Vec<&'a str>>;

/// A mistake, or a doubt, about a slice of the text.
#[derive(Debug)]
pub struct Fault<'a> {
    pub at: &'a str,
    pub message: String,
}

impl<'a> Fault<'a> {
    pub fn new(at: &'a str, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }
}

/// The rows of a text that is one board and nothing else, in any notation.
pub fn rows<'a>(text: &'a str, alphabet: &dyn Alphabet) -> Result<Tokens<'a>, Fault<'a>> {
    let mut boards = matrix::find(text, alphabet)?.into_iter().map(|matrix| matrix.rows);
    match (boards.next(), boards.next()) {
        (Some(rows), None) => Ok(rows),
        (_, Some(other)) => Err(Fault::new(other[0][0], "expected one board, but another starts here")),
        (None, None) => {
            let table = table::parse(text, alphabet, None);
            match table.doubts.into_iter().next() {
                Some((_, doubt)) => Err(Fault::new(
                    doubt.at,
                    "this has two readings; write each row in full, with / between rows",
                )),
                None if table.rows.is_empty() || table.rows.iter().any(Vec::is_empty) => {
                    Err(Fault::new(text, "expected rows of cells"))
                }
                None => Ok(table.rows),
            }
        }
    }
}

/// Whether more than half are true.
fn is_mostly(tests: impl IntoIterator<Item = bool>) -> bool {
    tests.into_iter().map(|is_true| if is_true { 1 } else { -1 }).sum::<i64>() > 0
}

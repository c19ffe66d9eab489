//! What a group in brackets turns out to hold.

use super::folding::transposed;
use super::list::List;
use super::tree::Group;
use crate::notation::layout::Tokens;

/// A board that was found. It has a row, and each row has a token.
pub(crate) struct Matrix<'a> {
    pub rows: Tokens<'a>,
    /// Its variable, or the name in its record.
    pub name: Option<&'a str>,
    /// The par in its record.
    pub par: Option<u64>,
    /// The keys of the records around it that hold no board. Only the first board in a record has them.
    pub other_keys: Vec<&'a str>,
}

impl<'a> Matrix<'a> {
    pub fn new(rows: Tokens<'a>) -> Self {
        Self { rows, name: None, par: None, other_keys: Vec::new() }
    }
}

pub(super) enum Value<'t, 'a> {
    Nothing,
    /// With the group that holds it.
    List(List<'a>, &'t Group<'a>),
    Boards(Vec<Matrix<'a>>),
}

/// A value in a group, and the name that it is given there.
pub(super) struct Member<'t, 'a> {
    pub key: &'a str,
    /// Its bracket, or its string.
    pub at: &'a str,
    pub value: Value<'t, 'a>,
}

impl<'a> Member<'_, 'a> {
    pub fn list(&self) -> Option<&List<'a>> {
        match &self.value {
            Value::List(list, _) => Some(list),
            _ => None,
        }
    }
}

impl Value<'_, '_> {
    pub fn transposed(self) -> Self {
        match self {
            Self::List(list, group) if list.lines.len() > 1 => {
                Self::List(List { lines: transposed(list.lines), ..list }, group)
            }
            Self::Boards(boards) => Self::Boards(
                boards.into_iter().map(|board| Matrix { rows: transposed(board.rows), ..board }).collect(),
            ),
            value => value,
        }
    }
}

//! Finds the boards in a tree of brackets, from the inside out.
//!
//! A group without groups is a list. A list of lists is a board, and a list of boards is those boards. Any other
//! group, such as a call or a record, is the one thing in it that could be a board.

use std::collections::HashSet;

use super::folding::fold;
use super::lexer::{Kind, Token};
use super::list::{self, Content, List};
use super::operations::{self, is_transposed};
use super::tree::{Group, Item};
use super::value::{Matrix, Member, Value};
use crate::notation::error::quote;
use crate::notation::layout::token::is_digits;
use crate::notation::layout::{Alphabet, Fault, Tokens, is_mostly};

/// Keys whose values have the form of a board, but are none.
const OTHER_KEYS: [&str; 17] = [
    "answer", "buttons", "dim", "edges", "goal", "graph", "holds", "mask", "moves", "pattern", "presses",
    "rules", "shape", "size", "solution", "target", "wiring",
];

/// The fewest cells that make a lone list a board, where words stand around it.
const LEAST_IN_TEXT: usize = 3;

/// The most groups beside a list whose size is looked for among them.
const MAX_NEIGHBOURS: usize = 16;

pub(super) struct Search<'b> {
    pub alphabet: &'b dyn Alphabet,
}

type Found<'a, T> = Result<T, Fault<'a>>;

impl Search<'_> {
    /// The boards of a whole text.
    pub fn text<'a>(&self, root: &Group<'a>) -> Found<'a, Vec<Matrix<'a>>> {
        let members = self.members(root, false)?;
        let is_bullet = |token: Token| {
            !matches!(token.kind, Kind::Word | Kind::Quoted | Kind::Assign)
                || matches!(token.text, "-" | "*" | "'")
        };
        let is_bare = root.tokens().all(is_bullet) && root.groups().all(|group| group.callee.is_empty());
        let lists = || members.iter().filter_map(Member::list);
        let are_rows = lists().count() > 1
            && lists().count() == root.groups().count()
            && lists().all(|list| !list.is_board());
        if are_rows
            && (is_bare
                || !members[0].key.is_empty()
                    && members.iter().skip(1).all(|member| member.key.is_empty())
                    && root.tokens().skip(2).all(is_bullet))
        {
            let rows: Tokens = lists().map(|list| list.tokens().collect()).collect();
            // `[X][ ]` is a row of boxes, and `[1]` above `[0]` a column of them.
            let is_board = rows.iter().any(|row| row.len() > 1) && self.resemble_cells(&rows);
            return Ok(Vec::from_iter(is_board.then(|| Matrix::new(rows))));
        }
        let has_boards = members.iter().any(|member| matches!(member.value, Value::Boards(_)));
        let mut boards = Vec::new();
        for Member { key, value, .. } in members {
            let mut found = match value {
                Value::Boards(boards) => boards,
                Value::List(list, group) if !has_boards || list.is_board() => {
                    let is_set_off = is_bare
                        || !OTHER_KEYS.contains(&key.to_lowercase().as_str())
                            && (!key.is_empty() || group.open != "(" || !group.callee.is_empty());
                    match self.folded(list, group, root) {
                        Value::Boards(boards) => boards,
                        Value::List(list, _) if is_set_off && self.is_lone_board(&list, is_bare) => {
                            vec![Matrix::new(list.lines)]
                        }
                        _ => continue,
                    }
                }
                _ => continue,
            };
            if let [board] = &mut found[..]
                && !key.is_empty()
            {
                board.name.get_or_insert(key);
            }
            boards.append(&mut found);
        }
        Ok(boards)
    }

    fn is_lone_board(&self, list: &List, is_bare: bool) -> bool {
        let count = list.tokens().count();
        let has_rows = list.lines.len() > 1 && count > list.lines.len();
        // `[101]` numbers a level.
        let is_number = list.is_joined && count < 9 && list.lines.len() == 1 && list.tokens().all(is_digits);
        match list.tokens().all(|token| self.alphabet.is_cell(token)) {
            _ if is_number => false,
            true => count >= LEAST_IN_TEXT || is_bare && count > 1 && list.lines.len() == 1,
            false => {
                (has_rows || count >= 9 || is_bare && count > LEAST_IN_TEXT)
                    && self.resemble_cells(&list.lines)
            }
        }
    }

    fn value<'t, 'a>(&self, group: &'t Group<'a>) -> Found<'a, Value<'t, 'a>> {
        let is_record = group.tokens().any(|token| token.kind == Kind::Assign);
        let is_call =
            !group.callee.is_empty() && (group.open == "(" || group.callee.starts_with(char::is_uppercase));
        if !is_record && group.groups().next().is_none() {
            return Ok(match list::read(group, self.alphabet) {
                Content::List(list) if list.lines.is_empty() => Value::Nothing,
                Content::List(list) => Value::List(list, group),
                Content::Rows(rows) => Value::Boards(vec![Matrix::new(rows)]),
                Content::Boards(boards) => Value::Boards(boards.into_iter().map(Matrix::new).collect()),
            });
        }
        let members = self.members(group, is_record)?;
        let arguments = || members.iter().filter(|member| member.key.is_empty());
        let lengths = || arguments().filter_map(Member::list).map(|list| list.tokens().count());
        let first_length = lengths().next();
        let are_rows = lengths().count() > 1
            && lengths().count() == arguments().count()
            && (lengths().all(|length| Some(length) == first_length) || lengths().count() > 2);
        match is_record && !is_call
            || is_call && !are_rows
            || group.open == "(" && members.len() == 1
            || group.open.starts_with('\\')
        {
            true => self.choose(members, group),
            false => self.join(
                members.into_iter().filter(|member| member.key.is_empty()).collect(),
                group,
                is_call,
            ),
        }
    }

    /// The groups in a group that hold anything, and with `has_strings` the strings that draw a board.
    fn members<'t, 'a>(&self, group: &'t Group<'a>, has_strings: bool) -> Found<'a, Vec<Member<'t, 'a>>> {
        let (mut members, mut key, mut word) = (Vec::new(), "", "");
        for (index, item) in group.items.iter().enumerate() {
            let (at, mut value) = match item {
                Item::Group(inner) => (inner.open, self.value(inner)?),
                &Item::Token(Token { kind, text }) => {
                    let is_value = kind == Kind::Quoted && has_strings && !key.is_empty() && key != "name";
                    match kind {
                        Kind::Assign if !word.is_empty() => key = std::mem::take(&mut word),
                        Kind::Word | Kind::Quoted => word = text,
                        Kind::Comma | Kind::RowEnd => (key, word) = ("", ""),
                        _ => {}
                    }
                    match is_value && text.len() > LEAST_IN_TEXT && list::is_drawing(text, self.alphabet) {
                        true => (
                            text,
                            Value::List(
                                List {
                                    lines: list::string(text, self.alphabet),
                                    is_marked: true,
                                    is_joined: false,
                                },
                                group,
                            ),
                        ),
                        false => continue,
                    }
                }
            };
            if let Item::Group(inner) = item {
                word = if inner.callee.is_empty() { word } else { inner.callee };
                let (before, after) = (&group.items[..index], &group.items[index + 1..]);
                if matches!(&value, Value::Boards(_))
                    || matches!(&value, Value::List(list, _) if list.is_board())
                {
                    operations::check(before, inner, after)?;
                }
                if is_transposed(inner, after) {
                    value = value.transposed();
                }
            }
            if !matches!(value, Value::Nothing) {
                members.push(Member { key, at, value });
            }
        }
        Ok(members)
    }

    /// A list of rows, or of boards. Nothing in it that could be cells is passed over.
    fn join<'t, 'a>(
        &self,
        members: Vec<Member<'t, 'a>>,
        group: &Group<'a>,
        is_call: bool,
    ) -> Found<'a, Value<'t, 'a>> {
        let mut words =
            group.tokens().filter(|token| matches!(token.kind, Kind::Word | Kind::Quoted) && !is_call);
        let mut found = members.iter().map(|member| member.at.as_ptr()).peekable();
        let mut others = group.groups().filter(|inner| found.next_if_eq(&inner.open.as_ptr()).is_none());
        let unlike =
            others.find(|inner| !is_call && members.first().is_some_and(|first| first.at == inner.open));
        let unlike =
            unlike.map(|inner| Fault::new(inner.open, "expected cells here, like the others in this list"));
        let has_boards = members.iter().any(|member| member.list().is_none_or(List::is_board));
        if !has_boards {
            let rows: Tokens =
                members.iter().filter_map(Member::list).map(|list| list.tokens().collect()).collect();
            if !self.resemble_cells(&rows) {
                return Ok(Value::Nothing);
            }
            unlike.map_or(Ok(()), Err)?;
            // A `#` before every row quotes a program's output, or is Lisp's vector.
            let hashes = || group.tokens().filter(|token| token.text == "#");
            if let Some(hash) = hashes().next().filter(|_| hashes().count() + 1 < rows.len()) {
                return Err(Fault::new(hash.text, "this row may be commented out; remove it, or the #"));
            }
            return match words.find(|word| !matches!(word.text, "new" | "@" | "#" | "'" | "list")) {
                Some(word) if word.text == "..." => {
                    Err(Fault::new(word.text, "rows are left out here; print the whole matrix"))
                }
                Some(word) => Err(Fault::new(
                    word.text,
                    format!("expected a row in brackets, found {}", quote(word.text)),
                )),
                None => Ok(Value::Boards(vec![Matrix::new(rows)])),
            };
        }
        unlike.map_or(Ok(()), Err)?;
        let mut boards = Vec::new();
        for Member { at, value, .. } in members {
            match value {
                Value::Boards(mut more) => boards.append(&mut more),
                Value::List(list, _) if list.is_board() => boards.push(Matrix::new(list.lines)),
                _ => {
                    return Err(Fault::new(
                        at,
                        "expected a board like the others in this list, but this is one row",
                    ));
                }
            }
        }
        if let ([board], Some(word)) = (&mut boards[..], words.find(|word| word.kind == Kind::Quoted)) {
            board.name.get_or_insert(word.text);
        }
        Ok(Value::Boards(boards))
    }

    /// The one member of a call or a record that could be a board.
    fn choose<'t, 'a>(
        &self,
        mut members: Vec<Member<'t, 'a>>,
        group: &'t Group<'a>,
    ) -> Found<'a, Value<'t, 'a>> {
        members.retain(|member| !OTHER_KEYS.contains(&member.key.to_lowercase().as_str()));
        let best = members.iter().map(|member| self.rank(member)).max();
        members.retain(|member| Some(self.rank(member)) == best);
        let stem = |member: &Member<'t, 'a>| {
            member.key.trim_end_matches(|character: char| character.is_ascii_digit())
        };
        let are_numbered =
            members.iter().all(|member| stem(member) == stem(&members[0]) && stem(member) != member.key);
        if let [first, second, ..] = &members[..]
            && !are_numbered
        {
            if best.is_some_and(|rank| !rank.has_rows && !rank.is_valid) {
                return Ok(Value::Nothing);
            }
            let both = match (first.key, second.key) {
                ("", _) | (_, "") => "this and what is before it".to_owned(),
                (one, other) => format!("{} and {}", quote(one), quote(other)),
            };
            return Err(Fault::new(
                second.at,
                format!("{both} could each be the board; keep one, or give it the key \"board\""),
            ));
        }
        let is_alone = members.len() == 1;
        let board_keys: HashSet<_> = members.iter().map(|member| member.key).collect();
        let mut boards = Vec::new();
        for Member { key, value, .. } in members {
            let value = match value {
                Value::List(list, holder) => self.folded(list, holder, group),
                value => value,
            };
            let mut found = match value {
                Value::Boards(found) => found,
                Value::List(list, _) if !key.is_empty() && self.is_lone_board(&list, false) => {
                    vec![Matrix::new(list.lines)]
                }
                value if is_alone && key.is_empty() => return Ok(value),
                _ => continue,
            };
            if let [board] = &mut found[..] {
                if is_alone {
                    board.name = board.name.or(group.value_of("name", Kind::Quoted));
                    board.par = board.par.or_else(|| group.value_of("par", Kind::Word)?.parse().ok());
                } else {
                    board.name.get_or_insert(key);
                }
            }
            boards.append(&mut found);
        }
        if let Some(first) = boards.first_mut().filter(|_| group.callee.is_empty()) {
            first.other_keys.extend(group.keys().filter(|key| !board_keys.contains(key)));
        }
        Ok(if boards.is_empty() { Value::Nothing } else { Value::Boards(boards) })
    }

    /// A list as a board, if its own lines or the code around it give it rows.
    fn folded<'t, 'a>(&self, list: List<'a>, holder: &'t Group<'a>, around: &Group) -> Value<'t, 'a> {
        let cells: Vec<_> = list.tokens().collect();
        let has_own_rows = list.is_marked && list.is_board();
        if cells.len() <= LEAST_IN_TEXT || !self.resemble_cells(&list.lines) {
            return Value::List(list, holder);
        }
        // Among many lists, the numbers around one say nothing about it.
        let is_alone = around.groups().nth(MAX_NEIGHBOURS).is_none();
        match (!has_own_rows && is_alone).then(|| fold(&cells, holder, around)).flatten() {
            Some(rows) => Value::Boards(vec![Matrix::new(rows)]),
            None if has_own_rows => Value::Boards(vec![Matrix::new(list.lines)]),
            None => Value::List(list, holder),
        }
    }

    fn rank(&self, member: &Member) -> Rank {
        let are_cells = |rows: &Tokens| {
            rows.iter().flatten().all(|token| token.is_empty() || self.alphabet.is_cell(token))
        };
        let (has_rows, is_valid) = match &member.value {
            Value::Boards(boards) => (true, boards.iter().all(|board| are_cells(&board.rows))),
            Value::List(list, _) => (list.is_board(), are_cells(&list.lines)),
            Value::Nothing => (false, false),
        };
        // The `(3, 3)` of `reshape` is no rival to the cells.
        let is_long = member.list().is_none_or(|list| list.tokens().count() >= LEAST_IN_TEXT);
        Rank { is_named: member.key == "board", has_rows, is_long, is_valid }
    }

    fn resemble_cells(&self, rows: &Tokens) -> bool {
        is_mostly(rows.iter().flatten().map(|token| self.alphabet.resembles_cell(token)))
    }
}

/// How likely a member is to be the board. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_named: bool,
    has_rows: bool,
    is_long: bool,
    is_valid: bool,
}

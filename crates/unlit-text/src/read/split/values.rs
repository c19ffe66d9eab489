//! Blocks that are values of JSON. They need not end with a line, and a list of them is read an item at a time.

use super::heading::Heading;
use super::{Body, Notation, Splitter};
use crate::ReadError;
use crate::notation::layout::row;
use crate::notation::source::{Input, Mark};
use crate::notation::symbols::Symbols;
use crate::notation::tokens::{solid_from, string_end, value_end};
use crate::read::context::Context;
use crate::read::detect::is_topcoder;
use crate::read::quick::Plain;

/// Whether code is TopCoder's literal: bare braces around strings in double quotes.
pub(super) fn is_literal(code: &str) -> bool {
    let first = code.trim_start().strip_prefix('{').and_then(|inside| inside.trim_start().strip_prefix('"'));
    first
        .and_then(|first| first.split_once('"'))
        .is_some_and(|(_, after)| !after.trim_start().starts_with(':'))
}

impl Splitter {
    /// Reads the next block if it is an object, an item of a list of boards, or a plain list of rows.
    pub(super) fn value(
        &mut self,
        input: &mut Input,
        context: &Context,
        heading: &mut Heading,
    ) -> Result<Option<(Notation, Body, Mark)>, ReadError> {
        if std::mem::take(&mut self.is_after_value) {
            self.pass_value_end(input)?;
        }
        let mut at = input.run_from(0, |byte| byte == b' ' || byte == b'\t')?;
        let open = input.byte_at(at)?;
        if !self.is_in_list {
            if !matches!(open, Some(b'[' | b'{')) || self.prose.is_in_output {
                return Ok(None);
            }
            if is_list_of_boards(input, at, &context.symbols)? {
                input.consume(at + 1);
                input.skip_space()?;
                (self.is_in_list, at) = (true, 0);
            }
        }
        let is_brace = input.byte_at(at)? == Some(b'{');
        let notation = if is_brace && is_topcoder(input, at)? { Notation::Literal } else { Notation::Code };
        let first = solid_from(input, at + 1)?;
        let is_object = is_brace && notation == Notation::Code && input.byte_at(first)? == Some(b'"');
        if is_object || self.is_in_list || matches!(input.byte_at(first)?, Some(b'"' | b'[')) {
            input.consume(std::mem::take(&mut at));
        }
        let mark = input.here();
        let body = match self.plain_value(input, at, is_object, context, heading)? {
            Some(body) => body,
            None if is_object || self.is_in_list => {
                let (end, mut passage) = (value_end(input, 0)?, input.passage());
                passage.text = String::from_utf8_lossy(&input.buffered()[..end]).into_owned().into();
                input.consume_text(end);
                Body::Text(passage)
            }
            None => return Ok(None),
        };
        self.is_after_value = true;
        Ok(Some((notation, body, mark)))
    }

    /// Consumes the comma or the bracket after a value.
    fn pass_value_end(&mut self, input: &mut Input) -> Result<(), ReadError> {
        while self.is_in_list {
            match input.skip_space()? {
                Some(b',') => input.consume(1),
                Some(b'/' | b'#') => input.skip_line()?,
                Some(b']') => {
                    input.consume(1);
                    self.is_in_list = false;
                    if !is_end_of_value(input, 0)? {
                        return Err(input.expected("the end of the line, as code is not run"));
                    }
                }
                Some(_) => return Ok(()),
                None => return Err(input.expected("',' or ']'")),
            }
        }
        let end = input.run_from(0, |byte| b" \t,;".contains(&byte))?;
        input.consume(end);
        match input.byte_at(0)? {
            Some(b'\n' | b'\r') => input.skip_line(),
            Some(b']' | b'}') => Err(input.error(0, "this bracket closes nothing")),
            _ => Ok(()),
        }
    }

    /// Reads a plain list of rows, alone or in an object as they are written here: `{"name":…,"board":…,"par":…}`.
    fn plain_value(
        &self,
        input: &mut Input,
        mut at: usize,
        is_object: bool,
        context: &Context,
        heading: &mut Heading,
    ) -> Result<Option<Body>, ReadError> {
        let (Some(mut plain), mut name, mut par) = (Plain::new(context), None, None) else { return Ok(None) };
        if is_object {
            if let Some(start) =
                after_key(input, at, b'{', "\"name\"")?.filter(|&start| input.buffered()[start] == b'"')
            {
                let end = string_end(input, start)?;
                name = serde_json::from_slice::<String>(&input.buffered()[start..end]).ok();
                at = end;
            }
            let Some(start) = after_key(input, at, if name.is_some() { b',' } else { b'{' }, "\"board\"")?
            else {
                return Ok(None);
            };
            at = start;
        }
        let is_list = input.byte_at(at)? == Some(b'[') || !is_object;
        let mut end = if is_list { plain.list(input, at)? } else { None };
        if let (Some(after), true) = (&mut end, is_object) {
            if let Some(start) = after_key(input, *after, b',', "\"par\"")? {
                let stop = input.run_from(start, |byte| byte.is_ascii_digit())?;
                par = serde_json::from_slice(&input.buffered()[start..stop]).ok();
                *after = if par.is_some() { stop } else { start };
            }
            let close = solid_from(input, *after)?;
            end = (input.byte_at(close)? == Some(b'}')).then_some(close + 1);
        }
        let Some(end) =
            end.filter(|&end| is_object || self.is_in_list || is_end_of_value(input, end).unwrap_or(false))
        else {
            return match plain.is_committed {
                true => Err(input.error(
                    0,
                    "from here on, this board is too large for anything but plain, equally long rows",
                )),
                false => Ok(None),
            };
        };
        let (board, style) = plain.finish().map_err(|error| input.error(0, error))?;
        input.consume_text(end);
        heading.own_name = name;
        Ok(Some(Body::Plain(board, style, par)))
    }
}

/// The offset of the value after `mark` and this key, if they are next from `at`.
fn after_key(input: &mut Input, at: usize, mark: u8, key: &str) -> Result<Option<usize>, ReadError> {
    let mut at = at;
    for part in [&[mark], key.as_bytes(), b":"] {
        at = solid_from(input, at)?;
        if !input.has_at(at, part)? {
            return Ok(None);
        }
        at += part.len();
    }
    let value = solid_from(input, at)?;
    Ok(input.byte_at(value)?.map(|_| value))
}

/// Whether nothing follows a value but another one, so that no code can change it.
fn is_end_of_value(input: &mut Input, end: usize) -> Result<bool, ReadError> {
    let next = input.run_from(end, |byte| b" \t,;".contains(&byte))?;
    Ok(match input.byte_at(next)? {
        None | Some(b'\n' | b'\r') => true,
        Some(b'[' | b'{') => matches!(input.byte_at(next + 1)?, Some(b'[' | b'{' | b'"' | b'\n' | b'\r')),
        Some(_) => false,
    })
}

/// Tells `[{"`, `[[[` and `[["01"` from the `[[0` and `[["0"` that start one board.
fn is_list_of_boards(input: &mut Input, at: usize, symbols: &Symbols) -> Result<bool, ReadError> {
    let second = solid_from(input, at + 1)?;
    if input.byte_at(at)? != Some(b'[') || !matches!(input.byte_at(second)?, Some(b'[' | b'{')) {
        return Ok(false);
    }
    let third = solid_from(input, second + 1)?;
    Ok(match (input.byte_at(second)?, input.byte_at(third)?) {
        (Some(b'{'), Some(b'"')) | (Some(b'['), Some(b'[')) => true,
        (Some(b'['), Some(b'"')) => {
            let end = string_end(input, third)?;
            serde_json::from_slice::<String>(&input.buffered()[third..end])
                .is_ok_and(|text| row::cells(&text, symbols).len() > 1)
        }
        _ => false,
    })
}

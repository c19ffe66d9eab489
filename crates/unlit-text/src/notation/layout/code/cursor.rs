//! The words, strings and comments of code in any usual language.

use crate::notation::layout::{Fault, Parsed};
use crate::notation::line::{FENCE, is_blank};

/// What opens and closes a comment or a string that may go on for several lines.
const COMMENTS: [(&str, &str); 2] = [("/*", "*/"), ("(* ", "*)")];
const LONG_QUOTES: [&str; 3] = ["\"\"\"", "'''", "`"];

/// What Python, IPython and Sage print before the later lines of a statement.
const CONTINUATIONS: [&str; 3] = ["...: ", "....: ", "... "];

/// The text that is still to be parsed.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest }
    }

    pub fn advance(&mut self, bytes: usize) -> &'a str {
        let passed;
        (passed, self.rest) = self.rest.split_at(bytes);
        passed
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|character| !is_part(character)).unwrap_or(self.rest.len()))
    }

    /// Skips spaces within the line.
    pub fn skip_blanks(&mut self) {
        self.take_while(|character| is_blank(character) && character != '\n');
    }

    /// Takes this mark if it is next in the line.
    pub fn take(&mut self, mark: &str) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    /// Skips spaces, line breaks and comments, and says whether a line has ended.
    pub fn skip_space(&mut self) -> bool {
        let mut has_ended = false;
        loop {
            self.skip_blanks();
            if self.rest.starts_with('\n') {
                has_ended = true;
                self.advance(1);
                self.skip_blanks();
                let prompt = CONTINUATIONS.iter().find_map(|prompt| self.rest.strip_prefix(prompt));
                let is_code = |rest: &&str| !rest.trim_start_matches(' ').starts_with(['\n', '.']);
                self.rest = prompt.filter(is_code).unwrap_or(self.rest);
            } else if !self.skip_comment() {
                return has_ended;
            }
        }
    }

    pub fn is_at_end(mut self) -> bool {
        self.skip_space();
        self.rest.is_empty()
    }

    /// Skips a comment, but not the line break after it.
    pub fn skip_comment(&mut self) -> bool {
        let is_comment = match self.rest.as_bytes() {
            [b'/', b'/', ..] | [b'%', ..] | [b'`', b'`', b'`', ..] => true,
            [b'-', b'-', b' ', next, ..] => next.is_ascii_alphabetic() && !b"Xx".contains(next),
            // Before another cell or the end of a list, `#` is a cell.
            [b'#', ..] => {
                let next = self.rest[1..].trim_start_matches(' ');
                !next.starts_with(['#', '.', '-', '_', '~', ',', ';', ']', '}', ')', '\n'])
                    && !self.rest.starts_with("#(")
            }
            [b'/' | b'(', b'*', ..] => {
                let after =
                    |(open, close): &(&str, &str)| Some(self.rest.strip_prefix(open)?.split_once(close)?.1);
                return COMMENTS.iter().find_map(after).map(|rest| self.rest = rest).is_some();
            }
            _ => false,
        };
        if is_comment {
            self.take_while(|character| character != '\n');
        }
        is_comment
    }

    /// Takes a name, with any modules before it.
    pub fn name(&mut self) -> &'a str {
        self.skip_blanks();
        self.take_while(|character| character.is_alphanumeric() || character == '_')
    }

    /// Takes all up to the next space, bracket, separator or quote.
    pub fn word(&mut self) -> &'a str {
        self.take_while(|character| !is_blank(character) && !"[]{}(),;|\"'=@，".contains(character))
    }

    /// Takes a string with its quotes, if one is next.
    pub fn string(&mut self) -> Parsed<'a, Option<&'a str>> {
        if !self.rest.starts_with(['"', '\'', '`']) || self.rest.starts_with(FENCE) {
            return Ok(None);
        }
        let length = match LONG_QUOTES.iter().find(|quote| self.rest.starts_with(**quote)) {
            Some(quote) => self.rest[quote.len()..].find(quote).map(|inside| inside + 2 * quote.len()),
            None => {
                let (quote, mut is_escaped) = (self.rest.as_bytes()[0], false);
                let end = self.rest.bytes().skip(1).take_while(|&byte| byte != b'\n').position(|byte| {
                    let is_end = byte == quote && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    is_end
                });
                end.map(|inside| inside + 2)
            }
        };
        let length = length.ok_or_else(|| Fault::new(self.rest, "expected a quote to close this string"))?;
        Ok(Some(self.advance(length)))
    }
}

/// What the lines of a statement have left open so far.
#[derive(Default)]
pub(crate) struct Nesting {
    brackets: usize,
    /// What closes the comment or the string in which the last line ended.
    awaited: Option<&'static str>,
}

impl Nesting {
    pub fn is_open(&self) -> bool {
        self.brackets > 0 || self.awaited.is_some()
    }

    pub fn add_line(&mut self, line: &str) {
        let mut cursor = Cursor::new(line);
        loop {
            if let Some(close) = self.awaited {
                let Some((_, rest)) = cursor.rest.split_once(close) else { return };
                (cursor.rest, self.awaited) = (rest, None);
            }
            let passed = cursor.take_while(|mark| !"[]{}()\"'`/%#-".contains(mark));
            let before =
                passed.chars().next_back().or(line[..line.len() - cursor.rest.len()].chars().next_back());
            let Some(mark) = cursor.rest.chars().next() else { return };
            let quotes = LONG_QUOTES.map(|quote| (quote, quote));
            let is_transpose =
                mark == '\'' && before.is_some_and(|last| last.is_alphanumeric() || "]).'".contains(last));
            if cursor.skip_comment() {
                continue;
            }
            if let Some((open, close)) =
                COMMENTS.into_iter().chain(quotes).find(|pair| cursor.rest.starts_with(pair.0))
            {
                cursor.advance(open.len());
                self.awaited = Some(close);
            } else if is_transpose || cursor.rest.starts_with("'(") || !matches!(cursor.string(), Ok(Some(_)))
            {
                self.brackets += usize::from("[{(".contains(mark));
                self.brackets = self.brackets.saturating_sub("]})".contains(mark).into());
                cursor.advance(1);
            }
        }
    }
}

//! From tokens to lists.

use super::lexer::{Token, token, unquote};
use super::list::{Gap, List, Name, Word};
use super::text::Text;
use crate::notation::line::{Line, is_blank, is_fence};
use crate::notation::{MAX_DEPTH, ReadError};

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

impl<'a> Text<'a> {
    /// Hands each list to `take`. `trim` cuts from a line what is no part of any list, such as a comment.
    pub fn read_lists(
        self,
        trim: impl Fn(&'a str) -> Result<&'a str, ReadError>,
        take: impl FnMut(&List<'a>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut parser = Parser {
            text: self,
            take,
            list: List::default(),
            open: Vec::new(),
            last: Token::Stop,
            depth_of_name: 0,
            gap: Gap::Nothing,
        };
        for line in self.lines() {
            if let Some(damage) = Line::new(0, line).damage() {
                return Err(self.line_of(line).damage().unwrap_or(damage));
            }
            let content = line.trim_matches(is_blank);
            if content.is_empty() || is_fence(content) {
                parser.end_list()?;
                parser.list.paragraph += 1;
            } else {
                parser.read_line(trim(content.trim_matches('`'))?)?;
            }
        }
        parser.finish()
    }
}

struct Parser<'a, F> {
    text: Text<'a>,
    take: F,
    /// The list that is being read. A name waits here until its words come.
    list: List<'a>,
    /// The brackets that are not yet closed.
    open: Vec<&'a str>,
    /// The last token but spaces and commas.
    last: Token,
    /// How many brackets were open around the last name.
    depth_of_name: usize,
    gap: Gap,
}

impl<'a, F: FnMut(&List<'a>) -> Result<(), ReadError>> Parser<'a, F> {
    fn read_line(&mut self, mut rest: &'a str) -> Result<(), ReadError> {
        while !rest.is_empty() {
            let (kind, length) = token(rest);
            let (text, after) = rest.split_at(length);
            self.read_token(kind, text)?;
            rest = after;
        }
        // Inside brackets, a line that ends in a comma goes on below.
        if self.open.is_empty() || !matches!(self.gap, Gap::TightComma | Gap::Comma) {
            if !self.list.words.is_empty() {
                self.drop_name_of_whole();
            }
            self.end_list()?;
            self.list.follows_stop = false;
        }
        self.read_token(Token::Space, rest)
    }

    fn read_token(&mut self, kind: Token, text: &'a str) -> Result<(), ReadError> {
        match kind {
            Token::Space | Token::Comma => {
                self.gap = match (self.gap, kind) {
                    (Gap::Nothing | Gap::Space, Token::Space) => Gap::Space,
                    (Gap::Nothing, _) => Gap::TightComma,
                    _ => Gap::Comma,
                };
                return Ok(());
            }
            Token::Word => {
                let gap = if self.list.words.is_empty() { Gap::Nothing } else { self.gap };
                self.list.words.push(Word { text: unquote(text), gap });
            }
            Token::Mark => self.name_next_list(text)?,
            Token::Open => self.open_bracket(text)?,
            Token::Close => self.close_bracket(text)?,
            Token::Stop => {
                self.drop_name_of_whole();
                self.list.has_stop = true;
                self.end_list()?;
                self.list.follows_stop = true;
            }
        }
        self.last = kind;
        self.gap = Gap::Nothing;
        Ok(())
    }

    /// The name is all the words before the mark, or only the last if the others belong to an earlier name.
    fn name_next_list(&mut self, mark: &'a str) -> Result<(), ReadError> {
        let Some(last) = self.list.words.pop() else {
            // As in "lever 1 toggles: 2, 3".
            let has_name = self.last == Token::Mark;
            return if has_name { Ok(()) } else { Err(self.text.error(mark, "expected a name before this")) };
        };
        let is_on_its_line = |name: Name| !self.text.span(name.text, last.text).contains(['\n', '\r']);
        let mut name = last.text;
        match (self.list.name, self.list.words.first()) {
            (Some(earlier), Some(_)) if is_on_its_line(earlier) => self.end_list()?,
            (Some(earlier), _) if self.open.is_empty() => return Err(self.nothing_after(earlier)),
            (_, Some(first)) => name = self.text.span(first.text, last.text),
            (_, None) => {}
        }
        if !self.list.words.is_empty() && name.contains(',') {
            return Err(self.text.error(name, "expected a name, but this has commas; put it in quotes"));
        }
        self.list.words.clear();
        let is_arrow = mark.ends_with('>') || !mark.is_ascii();
        self.list.name = Some(Name { text: name, is_arrow });
        self.depth_of_name = self.open.len();
        Ok(())
    }

    fn open_bracket(&mut self, bracket: &'a str) -> Result<(), ReadError> {
        if self.last == Token::Word && self.gap == Gap::Nothing {
            // As in `left(1, 2)`, and `edges = array([[1, 2]])`, which has a name already.
            match (self.list.name, self.list.words.len()) {
                (Some(_), 1) if self.open.is_empty() => self.list.words.clear(),
                _ => self.name_next_list(bracket)?,
            }
        } else if self.last == Token::Open {
            // That named the whole, not its first list.
            self.list.name = None;
        }
        self.end_list()?;
        self.open.push(bracket);
        match self.open.len() > MAX_DEPTH {
            true => Err(self.text.error(bracket, format!("brackets may be nested at most {MAX_DEPTH} deep"))),
            false => Ok(()),
        }
    }

    fn close_bracket(&mut self, bracket: &'a str) -> Result<(), ReadError> {
        let is_partner =
            |open: &&str| BRACKETS.iter().any(|&(l, r)| open.starts_with(l) && bracket.starts_with(r));
        if !self.open.last().is_some_and(is_partner) {
            return Err(self.text.error(bracket, format!("this {bracket} closes no bracket of its kind")));
        }
        match self.last {
            Token::Open => self.hand_over()?,
            Token::Close => self.list.paragraph += 1,
            _ => self.end_list()?,
        }
        self.open.pop();
        Ok(())
    }

    /// In `A = [0 1; 1 0]`, the first list ends before its bracket does, so the name was not its own.
    fn drop_name_of_whole(&mut self) {
        self.list.name.take_if(|_| self.depth_of_name < self.open.len());
    }

    fn end_list(&mut self) -> Result<(), ReadError> {
        if !self.list.words.is_empty() {
            self.hand_over()?;
        }
        self.list.has_stop = false;
        Ok(())
    }

    fn hand_over(&mut self) -> Result<(), ReadError> {
        self.list.depth = self.open.len();
        (self.take)(&self.list)?;
        self.list.words.clear();
        self.list.name = None;
        self.list.follows_stop = false;
        Ok(())
    }

    fn finish(mut self) -> Result<(), ReadError> {
        if let Some(bracket) = self.open.last() {
            return Err(self.text.error(bracket, format!("this {bracket} is never closed")));
        }
        self.end_list()?;
        self.list.name.map_or(Ok(()), |name| Err(self.nothing_after(name)))
    }

    fn nothing_after(&self, name: Name) -> ReadError {
        self.text.error(name.text, "nothing follows this name; write - if that is meant")
    }
}

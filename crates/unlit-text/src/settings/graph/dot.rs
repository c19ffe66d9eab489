//! Graphviz's DOT language. Of its attributes, only an edge's `dir` has an effect.

use super::value::Graph;
use super::vertices::Edges;
use crate::notation::line::is_blank;
use crate::settings::lists::{Cursor, Parsed, Text, fault, is_comment};

/// A text is DOT if it opens with `graph {` or `digraph {`, perhaps with `strict` and a name.
pub(super) fn read(text: Text<'_>) -> Option<Parsed<'_, Graph>> {
    let mut parser = Parser { rest: Cursor(text.body()), edges: Edges::default(), link: "--" };
    parser.keyword("strict");
    let direction = if parser.keyword("digraph") {
        parser.link = "->";
        Direction::Forward
    } else {
        parser.keyword("graph").then_some(Direction::Both)?
    };
    (parser.eat("{") || parser.id().is_ok() && parser.eat("{")).then(|| {
        parser.edges.vertices = parser.statements(direction, 0)?;
        parser.skip_blanks();
        if parser.rest.0.is_empty() {
            parser.edges.into_graph()
        } else {
            Err(parser.rest.expected("the end of the graph"))
        }
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Back,
    Both,
}

struct Parser<'a> {
    rest: Cursor<'a>,
    edges: Edges<'a>,
    /// What joins vertices in this kind of graph.
    link: &'static str,
}

impl<'a> Parser<'a> {
    /// Reads up to a closing brace, and gives the vertices that were named. Edges go in `direction` by default.
    fn statements(&mut self, mut direction: Direction, depth: usize) -> Parsed<'a, Vec<&'a str>> {
        let (depth, mut vertices) = (self.rest.deeper(depth)?, Vec::new());
        while !self.eat("}") {
            if self.keyword("edge") {
                direction = self.attributes(direction)?;
            } else if self.keyword("node") || self.keyword("graph") {
                self.attributes(direction)?;
            } else if !self.eat(";") && !self.setting()? {
                vertices.extend(self.chain(direction, depth)?);
            }
        }
        vertices.sort_unstable();
        vertices.dedup();
        Ok(vertices)
    }

    /// Consumes a statement such as `rankdir=LR`, if one comes next.
    fn setting(&mut self) -> Parsed<'a, bool> {
        let start = self.rest;
        if self.id().is_ok() && self.eat("=") {
            return self.id().map(|_| true);
        }
        self.rest = start;
        Ok(false)
    }

    /// Reads `a`, or `a -- b -- {c d}`, with its attributes, and gives its vertices.
    fn chain(&mut self, direction: Direction, depth: usize) -> Parsed<'a, Vec<&'a str>> {
        let mut ends = vec![self.end(direction, depth)?];
        while self.eat(self.link) {
            ends.push(self.end(direction, depth)?);
        }
        let direction = self.attributes(direction)?;
        for pair in ends.windows(2) {
            let (from, to) =
                if direction == Direction::Back { (&pair[1], &pair[0]) } else { (&pair[0], &pair[1]) };
            self.edges.add_all(from, to, direction != Direction::Both)?;
        }
        Ok(ends.concat())
    }

    /// The vertices of a subgraph, or of a list such as `a, b:port`.
    fn end(&mut self, direction: Direction, depth: usize) -> Parsed<'a, Vec<&'a str>> {
        if self.keyword("subgraph") {
            if !self.eat("{") {
                self.id()?;
                self.expect("{")?;
            }
            return self.statements(direction, depth);
        }
        if self.eat("{") {
            return self.statements(direction, depth);
        }
        let mut vertices = Vec::new();
        while vertices.is_empty() || self.eat(",") {
            if self.eat("<") {
                return Err(self.rest.expected("a name for a vertex, and no HTML"));
            }
            vertices.push(self.id()?);
            while self.eat(":") {
                self.id()?;
            }
        }
        Ok(vertices)
    }

    /// Reads any lists such as `[color=red, dir=both]`, and gives the direction after them.
    fn attributes(&mut self, mut direction: Direction) -> Parsed<'a, Direction> {
        while self.eat("[") {
            while !self.eat("]") {
                let key = self.id()?;
                self.expect("=")?;
                direction = match (key, self.id()?) {
                    ("dir", "forward") => Direction::Forward,
                    ("dir", "back") => Direction::Back,
                    ("dir", "both" | "none") => Direction::Both,
                    ("style", "invis") => {
                        let why = "what is invisible could be only for the layout; remove it, or its style";
                        return Err(fault(key, why).with_two_readings());
                    }
                    _ => direction,
                };
                _ = self.eat(",") || self.eat(";");
            }
        }
        Ok(direction)
    }

    /// A word, a number, text in quotes, or HTML in angle brackets.
    fn id(&mut self) -> Parsed<'a, &'a str> {
        self.skip_blanks();
        let rest = self.rest.0;
        if rest.starts_with('"') {
            return self.rest.quoted();
        }
        let length = if rest.starts_with('<') {
            let mut depth = 0;
            let closes = |symbol| {
                depth += isize::from(symbol == '<') - isize::from(symbol == '>');
                depth == 0
            };
            rest.find(closes).map_or(0, |at| at + 1)
        } else if rest.starts_with(is_letter) {
            rest.len() - rest.trim_start_matches(is_in_word).len()
        } else {
            let digits = rest.strip_prefix('-').unwrap_or(rest);
            let after = digits.trim_start_matches(|next: char| next.is_ascii_digit() || next == '.');
            if !digits[..digits.len() - after.len()].contains(char::is_numeric)
                || after.starts_with(is_letter)
            {
                0
            } else {
                rest.len() - after.len()
            }
        };
        // Graphviz would take `a-1` for `a` and `-1`, which nobody means.
        let after = &rest[length..];
        match length > 0 && (!after.starts_with(['-', '.']) || after.starts_with(self.link)) {
            true => Ok(self.rest.take(length)),
            false => Err(self.rest.expected(&format!("a name or {}, as in Graphviz", self.link))),
        }
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        self.skip_blanks();
        let mut after = self.rest;
        let is_next = after.take_while(is_in_word).eq_ignore_ascii_case(keyword);
        if is_next {
            self.rest = after;
        }
        is_next
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.skip_blanks();
        self.rest.eat(sign)
    }

    fn expect(&mut self, sign: &str) -> Parsed<'a, ()> {
        if self.eat(sign) { Ok(()) } else { Err(self.rest.expected(sign)) }
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest.take_while(is_blank);
            if self.rest.eat("//") || is_comment(self.rest.0) {
                self.rest.take_line();
            } else if self.rest.eat("/*") {
                self.rest.take(self.rest.0.find("*/").map_or(self.rest.0.len(), |at| at + 2));
            } else {
                return;
            }
        }
    }
}

fn is_letter(symbol: char) -> bool {
    symbol.is_ascii_alphabetic() || symbol == '_' || !symbol.is_ascii() && symbol.is_alphanumeric()
}

fn is_in_word(symbol: char) -> bool {
    is_letter(symbol) || symbol.is_ascii_digit()
}

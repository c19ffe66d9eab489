//! From lines to tokens, in which a pair of brackets and all that it holds is one token.

use super::text::{Cursor, Parsed, fault};
use crate::notation::line::is_blank;

/// What may follow a name. Longer marks come first.
const MARKS: [&str; 11] = ["-->", "->", "=>", ":=", ":", "=", "→", "⇒", "⟶", "↦", "➔"];

/// Words that do a mark's job in a wiring, as in "lever 1 toggles lamps 2 and 3".
const VERBS: [&str; 6] = ["toggles", "flips", "changes", "controls", "affects", "switches"];

/// These join two vertices. They are a part of a word, though they contain a mark.
const DOUBLE_ARROWS: [&str; 3] = ["<-->", "<->", "<=>"];

/// Calls that give just what is in their brackets. A module may stand before one, as in `np.array`.
const WRAPPERS: [&str; 17] = [
    "array",
    "asarray",
    "matrix",
    "list",
    "tuple",
    "set",
    "frozenset",
    "dict",
    "c",
    "vec!",
    "Graph",
    "EdgeView",
    "EdgeDataView",
    "Edge",
    "UndirectedEdge",
    "int64",
    "float64",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Wiring,
    Graph,
}

/// What stands before a token, from the tightest to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    /// A comma with no space on either side.
    TightComma,
    Space,
    Comma,
    Tab,
    /// A semicolon or a bar.
    Stop,
    /// A line break inside brackets, with no comma beside it.
    Line,
}

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// Without its quotes.
    pub text: &'a str,
    pub gap: Gap,
}

/// The loosest gap between these words.
pub fn loosest(words: &[Word]) -> Gap {
    words.iter().skip(1).map(|word| word.gap).max().unwrap_or(Gap::Nothing)
}

/// The runs of words between gaps of this kind or looser ones.
pub fn split<'w, 'a>(words: &'w [Word<'a>], gap: Gap) -> impl Iterator<Item = &'w [Word<'a>]> + Clone {
    words.chunk_by(move |_, next| next.gap < gap)
}

pub(super) struct Token<'a> {
    /// Of a group, its opening bracket.
    pub text: &'a str,
    pub gap: Gap,
    pub kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    Word,
    Mark,
    Group(Box<[Token<'a>]>),
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::Mark)
    }
}

pub(super) struct Lexer<'a, Lines> {
    pub subject: Subject,
    pub lines: Lines,
    /// The rest of the current line.
    pub rest: Cursor<'a>,
}

impl<'a, Lines: Iterator<Item = &'a str>> Lexer<'a, Lines> {
    /// The tokens of the next line, and of as many more as its brackets take.
    pub fn next_statement(&mut self) -> Option<Parsed<'a, Vec<Token<'a>>>> {
        self.rest = Cursor(self.lines.next()?);
        Some(self.tokens(None, 0))
    }

    /// The tokens up to the partner of the bracket `open`, or else to the end of the line.
    fn tokens(&mut self, open: Option<&'a str>, depth: usize) -> Parsed<'a, Vec<Token<'a>>> {
        let mut tokens = Vec::new();
        loop {
            let before = self.rest.0;
            let (gap, has_empty_item) = self.gap(open.is_some());
            match (self.rest.0.chars().next(), open) {
                (None, None) => return Ok(tokens),
                (None, Some(open)) => return Err(fault(open, format!("this {open} is never closed"))),
                (Some(')'), Some("(")) | (Some(']'), Some("[")) | (Some('}'), Some("{")) => {
                    self.rest.take(1);
                    return Ok(tokens);
                }
                (Some(close @ (')' | ']' | '}')), _) => {
                    return Err(fault(self.rest.0, format!("this {close} closes no bracket of its kind")));
                }
                _ if has_empty_item && !tokens.is_empty() => {
                    return Err(fault(before, "expected an item between two commas, found nothing"));
                }
                _ => {}
            }
            let (text, kind) = self.token(depth)?;
            let token = Token { text, gap, kind };
            if !(self.subject == Subject::Graph && is_edge_data(&tokens, &token)) {
                tokens.push(token);
            }
        }
    }

    /// Consumes separators and comments, and says whether two commas were among them.
    fn gap(&mut self, is_in_brackets: bool) -> (Gap, bool) {
        let (mut gap, mut commas, mut has_break) = (Gap::Nothing, 0, false);
        loop {
            for separator in self.rest.take_while(|next| gap_of(next).is_some()).chars().filter_map(gap_of) {
                commas += usize::from(separator == Gap::TightComma);
                gap = gap.max(separator);
            }
            if !self.rest.0.is_empty() && !self.is_at_comment() {
                break;
            }
            self.rest.take(self.rest.0.len());
            let Some(line) = is_in_brackets.then(|| self.lines.next()).flatten() else { break };
            (self.rest, has_break) = (Cursor(line), true);
        }
        let gap = match gap {
            Gap::Space | Gap::Tab if commas > 0 => Gap::Comma,
            Gap::TightComma if has_break => Gap::Comma,
            _ if has_break => Gap::Line,
            gap => gap,
        };
        (gap, commas > 1 && gap < Gap::Stop)
    }

    /// In a wiring, `#` is also a symbol of drawings, so a word must follow it.
    fn is_at_comment(&self) -> bool {
        match self.subject {
            Subject::Graph => is_comment(self.rest.0),
            Subject::Wiring => (self.rest.0.strip_prefix("# ")).is_some_and(|rest| {
                rest.starts_with(|next: char| next.is_alphabetic() && !"Xx".contains(next))
            }),
        }
    }

    fn token(&mut self, depth: usize) -> Parsed<'a, (&'a str, Kind<'a>)> {
        if self.rest.0.starts_with(['"', '\'']) {
            return Ok((self.rest.quoted()?, Kind::Word));
        }
        if let Some(mark) = prefix_among(&MARKS, self.rest.0) {
            return Ok((self.rest.take(mark.len()), Kind::Mark));
        }
        let word = self.rest.take(word_length(self.rest.0));
        if self.subject == Subject::Wiring && VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word)) {
            return Ok((word, Kind::Mark));
        }
        if self.rest.0.starts_with('=') && word.ends_with(['!', '+', '-', '*', '/', '%', '^', '&']) {
            return Err(fault(word, "expected a list, but this is an operator"));
        }
        if !self.rest.0.starts_with(['(', '[', '{']) {
            return match word.is_empty() {
                true => Err(self.rest.expected("a number or a name")),
                false => Ok((word, Kind::Word)),
            };
        }
        let function = word.rsplit('.').next().unwrap_or(word);
        if !word.is_empty() && !WRAPPERS.contains(&function) {
            return Err(fault(word, format!("{word:.40} is no known call; after a name, write a colon")));
        }
        let (depth, open) = (self.rest.deeper(depth)?, self.rest.take(1));
        let mut inside = self.tokens(Some(open), depth)?;
        if let [.., Token { text: "dtype", .. }, Token { text: "=", .. }, _] = inside[..] {
            inside.truncate(inside.len() - 3);
        }
        // A call adds no level to a list or to one of NumPy's numbers.
        Ok(match &inside[..] {
            [only] if !word.is_empty() && (!only.is_word() || function.ends_with("64")) => {
                let only = inside.remove(0);
                (only.text, only.kind)
            }
            _ => (open, Kind::Group(inside.into())),
        })
    }
}

/// Whether a comment of a graph starts here. A spreadsheet's `#N/A` or `#REF!` stands in place of a vertex.
pub fn is_comment(rest: &str) -> bool {
    let Some(rest) = rest.strip_prefix('#') else { return false };
    let after = rest.trim_start_matches(|next: char| next.is_ascii_uppercase() || "/0".contains(next));
    !rest.starts_with("N/A") && (after.len() == rest.len() || !after.starts_with(['!', '?']))
}

/// NetworkX puts a dictionary after the ends of an edge, as in `0 1 {'weight': 3}`.
fn is_edge_data(before: &[Token], token: &Token) -> bool {
    let Kind::Group(inside) = &token.kind else { return false };
    let follows_ends = matches!(before, [.., from, to] if from.is_word() && to.is_word());
    token.text == "{" && follows_ends && (inside.is_empty() || inside.get(1).is_some_and(Token::is_mark))
}

fn gap_of(character: char) -> Option<Gap> {
    match character {
        ',' | '，' | '、' => Some(Gap::TightComma),
        ';' | '|' => Some(Gap::Stop),
        '\t' => Some(Gap::Tab),
        _ => is_blank(character).then_some(Gap::Space),
    }
}

fn prefix_among(signs: &[&'static str], rest: &str) -> Option<&'static str> {
    signs.iter().copied().find(|sign| rest.starts_with(sign))
}

fn word_length(text: &str) -> usize {
    let mut length = 0;
    while let Some(next) = text[length..].chars().next() {
        let rest = &text[length..];
        length += match next {
            _ if next.is_ascii_alphanumeric() => 1,
            _ if gap_of(next).is_some() || prefix_among(&MARKS, rest).is_some() => break,
            '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' => match prefix_among(&DOUBLE_ARROWS, rest) {
                Some(arrow) => arrow.len(),
                None => break,
            },
            _ => next.len_utf8(),
        };
    }
    length
}

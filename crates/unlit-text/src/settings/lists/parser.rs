//! From tokens to lists.
//!
//! ```text
//! line   = words | clause (";" clause)*
//! clause = words | group+ | (name mark (words | group)?)+
//! group  = "[" words "]" | "[" line+ "]"
//! ```
//!
//! Only a group of words has a name of its own. One before a group of lists declares the whole, as in `A = [[1, 2]]`.

use super::lexer::{Gap, Kind, Lexer, Subject, Token, Word};
use super::text::{Cursor, Parsed, Text, expected, fault};

/// Words that stand together. Those of a line with no name and no brackets are one list.
#[derive(Clone, Debug, Default)]
pub struct List<'a> {
    pub name: Option<&'a str>,
    /// Whether an arrow follows the name.
    pub has_arrow: bool,
    pub words: Vec<Word<'a>>,
    /// Where it starts, for blame.
    pub at: &'a str,
    /// How many brackets are open around it.
    pub depth: usize,
    /// Counts the lines before it, where those that share brackets are one.
    pub line: usize,
    /// Counts the blank lines and the lists of lists that start before it.
    pub block: usize,
}

/// Hands each list of these `lines` of `text` to `take`.
pub fn read<'a>(
    text: Text<'a>,
    subject: Subject,
    lines: impl Iterator<Item = &'a str> + Clone,
    take: impl FnMut(List<'a>) -> Parsed<'a, ()>,
) -> Parsed<'a, ()> {
    let mut lexer = Lexer { subject, lines: without_bullets(lines), rest: Cursor("") };
    let mut parser = Parser { text, take, line: 0, block: 0, is_declared: false };
    while let Some(tokens) = lexer.next_statement().transpose()? {
        match tokens.first() {
            None => parser.block += 1,
            Some(first) if parser.is_declared => {
                return Err(expected("the end after a declaration", first.text));
            }
            Some(_) => parser.lines(&tokens, 0)?,
        }
        parser.line += 1;
    }
    Ok(())
}

/// If the lines are a list in prose, each starts with a bullet, or with its number as in `2.` or `2)`.
fn without_bullets<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> impl Iterator<Item = &'a str> {
    let item = |line: &'a str, number: usize| {
        let (bullet, rest) = line.split_once([' ', '\t'])?;
        let is_number = bullet.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse() == Ok(number));
        // A row of a drawing may start with a dash too.
        let is_sign =
            matches!(bullet, "-" | "*" | "•") && !rest.chars().all(|symbol| "Xx#*-. ".contains(symbol));
        (is_number || is_sign).then_some(rest)
    };
    let filled = lines.clone().filter(|line| !line.is_empty());
    let is_list = filled.clone().nth(1).is_some() && filled.zip(1..).all(|(line, n)| item(line, n).is_some());
    lines.map(move |line| line.split_once([' ', '\t']).filter(|_| is_list).map_or(line, |(_, rest)| rest))
}

struct Parser<'a, F> {
    text: Text<'a>,
    take: F,
    line: usize,
    block: usize,
    is_declared: bool,
}

/// A name and its mark.
type Label<'a> = Option<(&'a str, &'a str)>;

fn split<'t, 'a>(tokens: &'t [Token<'a>], gap: Gap) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(move |last, next| next.gap < gap || last.is_mark())
}

impl<'a, F: FnMut(List<'a>) -> Parsed<'a, ()>> Parser<'a, F> {
    fn lines(&mut self, tokens: &[Token<'a>], depth: usize) -> Parsed<'a, ()> {
        for line in split(tokens, Gap::Line) {
            match line.iter().all(Token::is_word) {
                true => self.emit(None, line, line[0].text, depth)?,
                false => split(line, Gap::Stop).try_for_each(|clause| self.clause(clause, depth))?,
            }
        }
        Ok(())
    }

    /// The first name is all the words before its mark. A later one is one word, since cells stand before it.
    fn clause(&mut self, tokens: &[Token<'a>], depth: usize) -> Parsed<'a, ()> {
        let Some(first_mark) = tokens.iter().position(Token::is_mark) else {
            return match tokens.iter().all(Token::is_word) {
                true => self.emit(None, tokens, tokens[0].text, depth),
                false => tokens.iter().try_for_each(|token| self.group(None, token, depth)),
            };
        };
        if depth > 1 {
            return Err(fault(tokens[0].text, "expected a plain list, not a dictionary"));
        }
        let (mut name, mut rest) = tokens.split_at(first_mark);
        while let [mark, after @ ..] = rest {
            if mark.text != tokens[first_mark].text {
                return Err(fault(mark.text, "expected a semicolon before the name of another list"));
            }
            // As in "lever 1 toggles: 2, 3".
            let after =
                &after[usize::from(after.first().is_some_and(|next| next.text == ":" && next.is_mark()))..];
            let next_mark = after.iter().position(Token::is_mark);
            let (value, next) = after.split_at(next_mark.map_or(after.len(), |at| at.saturating_sub(1)));
            let label = Some((self.name(name, mark)?, mark.text));
            match (value, next) {
                ([group], _) if !group.is_word() => self.group(label, group, depth)?,
                ([], [next, ..]) => return Err(fault(next.text, "expected a list before the next name")),
                _ => self.emit(label, value, mark.text, depth)?,
            }
            (name, rest) = next.split_at(next.len().min(1));
        }
        Ok(())
    }

    fn name(&self, words: &[Token<'a>], mark: &Token<'a>) -> Parsed<'a, &'a str> {
        let ([first, ..], [.., last]) = (words, words) else {
            return Err(fault(mark.text, "expected a name before this"));
        };
        match words.iter().all(Token::is_word) && words[1..].iter().all(|word| word.gap == Gap::Space) {
            true => Ok(self.text.span(first.text, last.text)),
            false => Err(fault(first.text, "expected a name, and no list or coordinates; put it in quotes")),
        }
    }

    fn group(&mut self, label: Label<'a>, token: &Token<'a>, depth: usize) -> Parsed<'a, ()> {
        let Kind::Group(inside) = &token.kind else { return Err(expected("a list in brackets", token.text)) };
        // NumPy wraps a long row, so only in the outermost brackets does a line break end a list.
        let is_in_list = |token: &Token| token.gap < Gap::Stop || token.gap == Gap::Line && depth > 0;
        if inside.iter().all(Token::is_word) && inside.iter().skip(1).all(is_in_list) {
            return self.emit(label, inside, token.text, depth + 1);
        }
        if label.is_some() && depth > 0 {
            return Err(fault(token.text, "expected a plain list, with no dictionary or coordinates in it"));
        }
        self.is_declared |= label.is_some();
        self.block += 1;
        self.lines(inside, depth + 1)
    }

    fn emit(&mut self, label: Label<'a>, tokens: &[Token<'a>], at: &'a str, depth: usize) -> Parsed<'a, ()> {
        let word = |token: &Token<'a>| match token.gap {
            _ if !token.is_word() => Err(expected("a number or a name", token.text)),
            Gap::Line => Ok(Word { text: token.text, gap: Gap::Space }),
            gap => Ok(Word { text: token.text, gap }),
        };
        (self.take)(List {
            name: label.map(|(name, _)| name),
            has_arrow: label.is_some_and(|(_, mark)| mark.ends_with('>') || !mark.is_ascii()),
            words: tokens.iter().map(word).collect::<Result<_, _>>()?,
            at: label.map_or(at, |(name, _)| name),
            depth,
            line: self.line,
            block: self.block,
        })
    }
}

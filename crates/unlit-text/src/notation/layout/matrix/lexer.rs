//! The few kinds of token that all languages write matrices with.

use crate::notation::layout::Alphabet;
use crate::notation::layout::row::is_separator;
use crate::notation::line::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Any bracket, or LaTeX's `\begin{…}`.
    Open,
    Close,
    Word,
    /// What is between quotes.
    Quoted,
    /// `=`, `:`, `<-` and the like.
    Assign,
    Comma,
    /// LaTeX's `&`, beside which a cell may be blank.
    Ampersand,
    /// `;`, `\\` and the like.
    RowEnd,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

/// Marks and what they are, longest first. Those without a kind mean nothing here.
const MARKS: [(&str, Option<Kind>); 25] = [
    ("<-", Some(Kind::Assign)),
    ("->", Some(Kind::Assign)),
    ("=>", Some(Kind::Assign)),
    ("\"\"\"", None),
    ("'''", None),
    ("=", Some(Kind::Assign)),
    (":", Some(Kind::Assign)),
    (",", Some(Kind::Comma)),
    ("，", Some(Kind::Comma)),
    ("&", Some(Kind::Ampersand)),
    (";", Some(Kind::RowEnd)),
    ("|", Some(Kind::RowEnd)),
    ("\n", Some(Kind::LineEnd)),
    ("[", Some(Kind::Open)),
    ("(", Some(Kind::Open)),
    ("{", Some(Kind::Open)),
    ("［", Some(Kind::Open)),
    ("]", Some(Kind::Close)),
    (")", Some(Kind::Close)),
    ("}", Some(Kind::Close)),
    ("］", Some(Kind::Close)),
    ("$", None),
    ("`", None),
    ("\r", None),
    ("\u{200B}", None),
];

/// Commands of LaTeX that only draw or space.
const LAYOUT_COMMANDS: [&str; 12] = [
    "left",
    "right",
    "hline",
    "toprule",
    "midrule",
    "bottomrule",
    "quad",
    "qquad",
    "displaystyle",
    "big",
    "Big",
    "centering",
];

/// The tokens of a text, without its comments.
pub(super) struct Lexer<'a, 'b> {
    rest: &'a str,
    alphabet: &'b dyn Alphabet,
    /// What came just before, with no space after it. After a closing bracket, `'` opens no string.
    previous: Option<Kind>,
}

impl<'a, 'b> Lexer<'a, 'b> {
    pub fn new(text: &'a str, alphabet: &'b dyn Alphabet) -> Self {
        Self { rest: text, alphabet, previous: None }
    }

    /// The kind and the length of what comes next.
    fn measure(&self, first: char) -> (Option<Kind>, usize) {
        let rest = self.rest;
        let line_end = || rest.find('\n').unwrap_or(rest.len());
        match first {
            _ if is_blank(first) && first != '\n' => (None, first.len_utf8()),
            ':' if is_frown(rest) => (None, 2),
            // Mathematica applies a function with `//`.
            '/' if rest.starts_with("//") && rest[2..].trim_start_matches(' ').starts_with("Transpose") => {
                (None, 2)
            }
            '/' if rest.starts_with("//") => (None, line_end()),
            '/' if rest.starts_with("/*") && !self.is_row_of_stars() => (None, comment_end(rest, "*/")),
            '(' if self.is_starred_comment() => (None, comment_end(rest, "*)")),
            '/' => (Some(Kind::RowEnd), 1),
            '#' | '%' if self.is_comment() => (None, line_end()),
            '\\' if !rest.starts_with(r"\\") => self.command(),
            '\\' => (
                Some(Kind::RowEnd),
                2 + rest[2..].strip_prefix('[').and_then(length_end).map_or(0, |end| end + 1),
            ),
            '\'' if self.previous == Some(Kind::Close) => (Some(Kind::Word), 1),
            _ => match self.mark(rest) {
                Some((mark, kind)) => (kind, mark.len()),
                None => string_end(rest, first)
                    .map_or_else(|| (Some(Kind::Word), self.word_end()), |end| (Some(Kind::Quoted), end)),
            },
        }
    }

    fn word_end(&self) -> usize {
        let ends_word = |&(at, character): &(usize, char)| {
            is_blank(character)
                || matches!(character, '\\' | '/' | '"')
                || self.mark(&self.rest[at..]).is_some()
        };
        self.rest.char_indices().skip(1).find(ends_word).map_or(self.rest.len(), |(at, _)| at)
    }

    /// The mark that `text` starts with, unless the user has made it a symbol.
    fn mark(&self, text: &str) -> Option<(&'static str, Option<Kind>)> {
        if text.starts_with(|first: char| first.is_ascii_alphanumeric()) {
            return None;
        }
        let mark = MARKS.into_iter().find(|(mark, _)| text.starts_with(mark))?;
        (mark.1.is_none() && mark.0.len() > 1 || !self.alphabet.is_cell(mark.0)).then_some(mark)
    }

    /// Whether `/*` ends one row and starts the next, as in `*-*/*--`.
    fn is_row_of_stars(&self) -> bool {
        let row = self.rest[1..].split(['/', ']', ')', '}', '\n']).next().unwrap_or_default();
        self.previous == Some(Kind::Word)
            && row
                .chars()
                .all(|symbol| is_separator(symbol) || self.alphabet.is_cell(symbol.encode_utf8(&mut [0; 4])))
    }

    /// `(*` is also a bracket and a cell, so only a brace or a word after it makes it a comment.
    fn is_starred_comment(&self) -> bool {
        let inside = self.rest.strip_prefix("(*").map(|inside| inside.trim_start_matches(' '));
        inside.is_some_and(|inside| inside.starts_with(['{', '[']) || self.starts_with_word(inside))
    }

    fn starts_with_word(&self, text: &str) -> bool {
        let word = &text[..text.find(|character: char| !character.is_alphabetic()).unwrap_or(text.len())];
        word.len() > 1 && !self.alphabet.is_cell(word) && !self.alphabet.is_joined(word)
    }

    /// `#` is also a cell, so only a word after it makes it a comment.
    fn is_comment(&self) -> bool {
        let after = self.rest[1..].trim_start_matches(' ');
        self.starts_with_word(after)
            || !self.alphabet.is_cell(&self.rest[..1]) && !after.starts_with([',', ']', '%'])
    }

    fn command(&self) -> (Option<Kind>, usize) {
        let rest = self.rest;
        let end =
            1 + rest[1..].find(|character: char| !character.is_ascii_alphabetic()).unwrap_or(rest.len() - 1);
        let argument_end = |at: usize| at + braces_end(&rest[at..]).unwrap_or(0);
        match &rest[1..end] {
            "begin" => {
                let name_end = argument_end(end);
                let has_columns =
                    rest[..name_end].ends_with("array}") || rest[..name_end].ends_with("tabular}");
                (Some(Kind::Open), if has_columns { argument_end(name_end) } else { name_end })
            }
            "end" => (Some(Kind::Close), argument_end(end)),
            "cr" => (Some(Kind::RowEnd), end),
            "cline" | "color" | "cellcolor" | "textcolor" => (None, argument_end(end)),
            "left" | "right" if rest[end..].starts_with(['.', '|']) => (None, end + 1),
            name if LAYOUT_COMMANDS.contains(&name) => (None, end),
            "" if rest[1..].starts_with(['[', ']', '(', ')', ',', ';', ':', '!']) => (None, 2),
            "" => (None, 1),
            _ => (Some(Kind::Word), end),
        }
    }
}

impl<'a> Iterator for Lexer<'a, '_> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (kind, length) = self.measure(self.rest.chars().next()?);
            let text;
            (text, self.rest) = self.rest.split_at(length);
            self.previous = kind;
            match kind {
                Some(Kind::Quoted) => {
                    let mut inside = text.chars();
                    inside.next();
                    inside.next_back();
                    return Some(Token { kind: Kind::Quoted, text: inside.as_str() });
                }
                Some(kind) => return Some(Token { kind, text }),
                None => {}
            }
        }
    }
}

/// The length of a comment that has two characters before it and `close` after it, or else ends with its line.
fn comment_end(text: &str, close: &str) -> usize {
    let end = |(at, character): (usize, char)| match character {
        '\n' => Some(at),
        _ => text[at..].starts_with(close).then_some(at + close.len()),
    };
    text.char_indices().skip(2).find_map(end).unwrap_or(text.len())
}

/// Whether `:(` comes next as a face, and opens no bracket.
fn is_frown(text: &str) -> bool {
    text.strip_prefix(":(").is_some_and(|after| after.is_empty() || after.starts_with(char::is_whitespace))
}

/// The length of a string that closes on its own line.
fn string_end(text: &str, open: char) -> Option<usize> {
    let close = match open {
        '“' => '”',
        '‘' => '’',
        '"' | '\'' => open,
        _ => return None,
    };
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            _ if character == close => return Some(at + close.len_utf8()),
            _ if character == open || character == '\n' => break,
            '\\' => drop(characters.next()),
            _ => {}
        }
    }
    None
}

/// The length of a short argument of LaTeX, such as `{array}` or `{*{3}{c}}`.
fn braces_end(text: &str) -> Option<usize> {
    const LONGEST: usize = 200;
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate().take(LONGEST) {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(at + 1),
            _ if depth == 0 || byte == b'\n' => break,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The length of `2pt]`, the extra space after a row in LaTeX.
fn length_end(text: &str) -> Option<usize> {
    let unit =
        text.trim_start_matches(|character: char| character.is_ascii_digit() || "-.".contains(character));
    let after = ["pt]", "em]", "ex]", "mm]", "cm]"].into_iter().find_map(|end| unit.strip_prefix(end))?;
    Some(text.len() - after.len())
}

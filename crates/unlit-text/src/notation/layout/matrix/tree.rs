//! Tokens nested by their brackets.

use super::lexer::{Kind, Lexer, Token};
use crate::notation::MAX_DEPTH;
use crate::notation::layout::{Alphabet, Fault};

pub(super) enum Item<'a> {
    Token(Token<'a>),
    Group(Box<Group<'a>>),
}

/// A pair of brackets, or the whole text.
#[derive(Default)]
pub(super) struct Group<'a> {
    /// The word that touches its bracket, as in `array(` or `vec![`.
    pub callee: &'a str,
    pub open: &'a str,
    pub items: Vec<Item<'a>>,
}

/// The tree of a text. A bracket that does not match is a fault, and is then passed over or closed.
pub(super) fn parse<'a>(text: &'a str, alphabet: &dyn Alphabet) -> (Group<'a>, Option<Fault<'a>>) {
    let (mut outer, mut group, mut fault) = (Vec::new(), Group::default(), None);
    for token in Lexer::new(text, alphabet) {
        match token.kind {
            Kind::Open if outer.len() == MAX_DEPTH => {
                fault.get_or_insert(Fault::new(
                    token.text,
                    format!("brackets may be nested at most {MAX_DEPTH} deep"),
                ));
                break;
            }
            Kind::Open => {
                let callee = group.take_callee(token.text, alphabet);
                outer.push(std::mem::replace(
                    &mut group,
                    Group { callee, open: token.text, items: Vec::new() },
                ));
            }
            Kind::Close => match outer.pop() {
                Some(parent) => {
                    if token.text != group.closer() && fault.is_none() {
                        fault = Some(Fault::new(
                            token.text,
                            format!("expected {}, found {}", group.closer(), token.text),
                        ));
                    }
                    group = group.close_in(parent);
                }
                // An item of a list is numbered `1)`.
                None if token.text == ")" => drop(group.items.pop_if(|item| matches!(item, Item::Token(_)))),
                None if fault.is_none() => {
                    fault = Some(Fault::new(token.text, format!("this {} closes nothing", token.text)))
                }
                None => {}
            },
            _ => group.items.push(Item::Token(token)),
        }
    }
    while let Some(parent) = outer.pop() {
        if fault.is_none() {
            fault = Some(Fault::new(
                group.open,
                format!("this bracket never closes; expected {} after the last row", group.closer()),
            ));
        }
        group = group.close_in(parent);
    }
    (group, fault)
}

impl<'a> Group<'a> {
    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.items.iter().filter_map(|item| match item {
            Item::Token(token) => Some(*token),
            Item::Group(_) => None,
        })
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group<'a>> + Clone {
        self.items.iter().filter_map(|item| match item {
            Item::Token(_) => None,
            Item::Group(group) => Some(&**group),
        })
    }

    /// The keys, if it is a record.
    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.items.windows(2).filter_map(|pair| match pair {
            [Item::Token(key), Item::Token(Token { kind: Kind::Assign, .. })] => Some(key.text),
            _ => None,
        })
    }

    /// The token of this kind that a record has under a key.
    pub fn value_of(&self, key: &str, kind: Kind) -> Option<&'a str> {
        self.items.windows(3).find_map(|run| match run {
            [Item::Token(name), Item::Token(Token { kind: Kind::Assign, .. }), Item::Token(value)] => {
                (name.text == key && value.kind == kind).then_some(value.text)
            }
            _ => None,
        })
    }

    /// The last part of the callee: `array` of `np.array`.
    pub fn function(&self) -> &'a str {
        self.callee.rsplit('.').next().unwrap_or_default()
    }

    pub fn is_latex(&self) -> bool {
        self.open.starts_with('\\') || self.callee.starts_with('\\')
    }

    fn closer(&self) -> String {
        match self.open {
            "[" => "]".to_owned(),
            "(" => ")".to_owned(),
            "{" => "}".to_owned(),
            "［" => "］".to_owned(),
            begin => begin.split_inclusive('}').next().unwrap_or(begin).replacen("begin", "end", 1),
        }
    }

    fn take_callee(&mut self, open: &str, alphabet: &dyn Alphabet) -> &'a str {
        // The `[]` of `new int[]{1, 0}` belongs to the type.
        while open == "{"
            && matches!(self.items.last(), Some(Item::Group(size)) if size.open == "[" && size.items.len() < 2)
        {
            self.items.pop();
        }
        match self.items.last() {
            Some(&Item::Token(Token { kind: Kind::Word, text }))
                if text.as_bytes().as_ptr_range().end == open.as_ptr() && !alphabet.is_cell(text) =>
            {
                self.items.pop();
                text
            }
            _ => "",
        }
    }

    /// Adds it to its parent. LaTeX's `\mathbf{1}` and `{1}` only dress one cell.
    fn close_in(self, mut parent: Self) -> Self {
        let is_dress = self.open == "{" && (self.is_latex() || parent.is_latex());
        match self.items[..] {
            [Item::Token(token)] if is_dress => parent.items.push(Item::Token(token)),
            _ => parent.items.push(Item::Group(Box::new(self))),
        }
        parent
    }
}

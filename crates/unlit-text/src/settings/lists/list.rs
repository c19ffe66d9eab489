//! A list of words, and what stood around them.

/// Words that stand together.
#[derive(Clone, Debug, Default)]
pub(in crate::settings) struct List<'a> {
    pub name: Option<Name<'a>>,
    pub words: Vec<Word<'a>>,
    /// How many brackets are open around it.
    pub depth: usize,
    /// Whether a semicolon or a bar stands just before it, and just after it.
    pub follows_stop: bool,
    pub has_stop: bool,
    /// Counts the blank lines, and the brackets that close a list of lists, before it.
    pub paragraph: usize,
}

impl List<'_> {
    /// Whether a name, brackets or a semicolon show where the list starts or ends.
    pub fn is_set_off(&self) -> bool {
        self.name.is_some() || self.depth > 0 || self.follows_stop || self.has_stop
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::settings) struct Name<'a> {
    pub text: &'a str,
    pub is_arrow: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::settings) struct Word<'a> {
    pub text: &'a str,
    pub gap: Gap,
}

/// What stands before a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::settings) enum Gap {
    Nothing,
    Space,
    /// A comma with no space on either side.
    TightComma,
    Comma,
}

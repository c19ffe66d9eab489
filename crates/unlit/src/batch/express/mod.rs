//! The tuned path from clean ECU or TopCoder text to `moves` or `cost` lines.
//!
//! It takes only whole, clean boards that the [`Reader`] has already buffered. So it never waits for input and
//! has no errors of its own: all that is odd, late or wrong is left where the careful reader will find it.

mod layout;
mod printer;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::fmt;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use self::layout::{Layout, alphabet};
use self::printer::{Page, Printer};
use crate::format::{Output, Reader};
use crate::model::Puzzle;
use crate::notation::source::Input;
use crate::solver::Kernel;
use crate::{Rules, Shape, parallel};

/// How many boards a thread answers at a time. It is odd so that reads keep changing their alignment: AMD
/// processors copy four times slower at a few alignments, and a power of two could stay on one of them.
const PAGE: usize = 4095;

/// The most pages in one round. Their text and their answers should stay in the last cache.
const MAX_PAGES: usize = 32;

/// Answers clean ECU and TopCoder text in bulk, on all threads.
///
/// It writes exactly what reading, solving and writing each board would, some hundred times faster. Call
/// [`answer`](Self::answer) after each board that the reader yields.
///
/// ```
/// use unlit::format::{Express, Options, Output, Reader};
///
/// let text = "{\"1100\", \"1000\", \"0000\", \"0001\"}\n".repeat(4);
/// let mut reader = Reader::new(text.as_bytes(), &Options::default())?;
/// let mut express = Express::new(&reader, Output::Cost).unwrap();
/// let _first = reader.next().unwrap()?;
/// let mut out = Vec::new();
/// assert_eq!(express.answer(&mut reader, &mut out)?.boards, 3);
/// assert_eq!(out, b"3\n3\n3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Not part of the API: it serves Unlit's own front ends.
#[doc(hidden)]
pub struct Express {
    rules: Arc<Rules>,
    side: usize,
    with_moves: bool,
    layouts: Vec<Layout>,
    /// Made when the first clean board comes, so that a lone board does not wait for them.
    tools: OnceCell<Option<Tools>>,
    /// A round fills these. Their number doubles while the text is clean and drops to one when it is not,
    /// which bounds the work that is thrown away.
    pages: Vec<Page>,
    simd: Level,
}

struct Tools {
    kernel: Kernel,
    printer: Printer,
}

/// How many boards [`Express::answer`] took.
///
/// Not part of the API: it serves Unlit's own front ends.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All of them.
    pub boards: u64,
    /// Those with no solution. The others got their cheapest.
    pub unsolvable: u64,
}

impl Express {
    /// The tuned path for this reader, if its format, its symbols and the output allow one.
    pub fn new<R: BufRead>(reader: &Reader<R>, output: Output) -> Option<Self> {
        let (side, [off, on]) = alphabet(reader.format())?;
        let usual = [(off, 0), (on, 1), (on.to_ascii_uppercase(), 1)];
        let is_usual = usual.into_iter().all(|(symbol, state)| reader.means(symbol.into(), state));
        (is_usual && matches!(output, Output::Moves | Output::Cost)).then(|| Self {
            rules: Arc::clone(reader.rules()),
            side,
            with_moves: output == Output::Moves,
            layouts: Layout::all(reader.format()),
            tools: OnceCell::new(),
            pages: vec![Page::default()],
            simd: Level::new(),
        })
    }

    /// Answers the clean boards that come next, as far as they have been read, and moves the reader past them.
    /// That takes a few milliseconds at most. It takes nothing from a reader that it was not made for.
    pub fn answer<R: BufRead>(&mut self, reader: &mut Reader<R>, mut out: impl Write) -> io::Result<Tally> {
        let mut tally = Tally::default();
        if Arc::ptr_eq(&self.rules, reader.rules()) && reader.is_between_boards() {
            while self.round(&mut reader.source, &mut out, &mut tally)? {}
        }
        Ok(tally)
    }

    /// Answers some boards of one layout, and says whether there were any.
    fn round(&mut self, input: &mut Input, out: &mut dyn Write, tally: &mut Tally) -> io::Result<bool> {
        let (simd, text) = (self.simd, input.buffered());
        let owed = input.promise.as_ref().map_or(u64::MAX, |promise| promise.boards - input.boards);
        let is_next = |layout: &&Layout| {
            owed > 0
                && text.len() >= layout.len
                && dispatch!(simd, simd => layout.parse(simd, text, &mut [0])) == 1
        };
        let Some(layout) = self.layouts.iter().find(is_next) else { return Ok(false) };
        let tools = self.tools.get_or_init(|| Tools::new(&self.rules, self.side, self.with_moves));
        let Some(tools) = tools else { return Ok(false) };

        let records = owed.min((text.len() / layout.len) as u64) as usize;
        let tasks = text[..records * layout.len].chunks(PAGE * layout.len).zip(&mut self.pages);
        let clean = parallel::map(tasks, |(text, page)| tools.fill(simd, layout, text, page));
        let dirty = clean.iter().position(|&is_clean| !is_clean);
        let mut boards = 0;
        for page in &self.pages[..dirty.map_or(clean.len(), |at| at + 1)] {
            out.write_all(page.text())?;
            boards += page.lines;
            tally.unsolvable += page.unsolvable;
        }
        input.consume_lines(boards * layout.len - layout.tail, boards as u64 * layout.lines);
        input.consume(layout.tail);
        input.boards += boards as u64;
        tally.boards += boards as u64;

        match dirty {
            Some(_) => self.pages.truncate(1),
            None if records > PAGE / 4 => {
                self.pages.resize_with(MAX_PAGES.min(2 * self.pages.len()), Page::default);
                input.reserve(self.pages.len() * PAGE * layout.len);
            }
            None => {}
        }
        Ok(true)
    }
}

impl fmt::Debug for Express {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Express").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Tools {
    fn new(rules: &Rules, side: usize, with_moves: bool) -> Option<Self> {
        let kernel = Kernel::new(&Puzzle::new(rules, &Shape::rectangle(side, side)).ok()?)?;
        Some(Self { printer: Printer::new(&kernel, with_moves)?, kernel })
    }

    /// Answers records on a fresh page until one is not clean, and says whether all were.
    fn fill(&self, simd: Level, layout: &Layout, text: &[u8], page: &mut Page) -> bool {
        page.clear();
        let mut words = [0; Kernel::BLOCK];
        text.chunks(Kernel::BLOCK * layout.len).all(|text| {
            let words = &mut words[..text.len() / layout.len];
            let clean = dispatch!(simd, simd => layout.parse(simd, text, words));
            self.kernel.solve_all(simd, &mut words[..clean]);
            dispatch!(simd, _ => self.printer.print(&self.kernel, &words[..clean], page));
            clean == words.len()
        })
    }
}

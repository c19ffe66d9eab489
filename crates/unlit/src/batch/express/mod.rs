//! Small boards in bulk, from text to text, with no allocation for any one of them.
//!
//! A program that prints many boards prints them all alike. So once the reader has read one, its text is a [`Layout`]
//! against which the next are matched a vector at a time. A kernel solves them by the block, and their
//! lines are pasted together from tables.
//!
//! This route has no errors of its own. It stops at the first thing that is odd, late or wrong, and leaves that to
//! the reader, the solver and the writer, whose results it must otherwise match byte for byte.

mod answering;
mod counts;
mod judging;
mod layout;
mod names;
mod phrases;
mod window;

use std::sync::Arc;

pub(super) use self::answering::Answering;
pub(super) use self::judging::Judging;
pub(super) use self::layout::Layout;
use unlit_core::{Rules, parallel};
use unlit_text::read::Stride;

/// How many boards a thread answers at a time.
const PAGE: usize = 4095;

/// What a page grows by beyond its need, so that it does not grow with every line.
const SPARE: usize = 4 << 10;

/// Text that may go on with boards of one layout.
pub struct Run<'a> {
    pub(super) rules: &'a Arc<Rules>,
    layout: &'a Layout,
    text: &'a [u8],
    /// The most boards that may be taken.
    most: usize,
}

/// The part of a run for one page.
#[derive(Clone, Copy)]
struct Passage<'a> {
    /// From its first board to the end of the run.
    text: &'a [u8],
    boards: usize,
}

impl<'a> Run<'a> {
    /// A run, unless the text is too short for one.
    pub(super) fn new(layout: &'a Layout, rules: &'a Arc<Rules>, text: &'a [u8], owed: u64) -> Option<Self> {
        let most = usize::try_from(owed).unwrap_or(usize::MAX);
        (most > 0 && layout.measure(text, 2).0 == 2).then_some(Self { rules, layout, text, most })
    }

    fn passages(&self) -> impl Iterator<Item = Passage<'a>> + use<'a> {
        let Self { layout, mut text, mut most, .. } = *self;
        std::iter::from_fn(move || {
            let (boards, bytes) = layout.measure(text, PAGE.min(most));
            let passage = Passage { text, boards };
            (text, most) = (&text[bytes..], most - boards);
            (boards > 0).then_some(passage)
        })
    }
}

/// The lines that a thread wrote for a passage, with room after them.
#[derive(Default)]
pub(super) struct Page {
    bytes: Vec<u8>,
    len: usize,
    /// How far it got in the boards, and in the answers that it checked.
    pub stride: Stride,
    pub answers: Stride,
    pub unsolvable: u64,
    /// The sum of the costs, if they were not written.
    pub cost: u64,
}

impl Page {
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    fn add_up(&mut self, cost: Option<u64>) {
        self.cost += cost.unwrap_or(0);
        self.unsolvable += u64::from(cost.is_none());
    }

    /// At least this many bytes after the text.
    #[inline(always)]
    fn room(&mut self, bytes: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + bytes {
            self.bytes.resize(self.len + bytes + SPARE, 0);
        }
        &mut self.bytes[self.len..]
    }

    #[inline(always)]
    fn push(&mut self, text: &[u8]) {
        self.room(text.len())[..text.len()].copy_from_slice(text);
        self.len += text.len();
    }
}

/// Pages that are used again and again.
#[derive(Default)]
struct Pages(Vec<Page>);

impl Pages {
    /// Fills a page for each task on all threads. `fill` says whether it got through, and the pages after the first
    /// that did not are left out.
    fn fill<T: Send>(&mut self, tasks: Vec<T>, fill: impl Fn(T, &mut Page) -> bool + Sync + Send) -> &[Page] {
        self.0.resize_with(self.0.len().max(tasks.len()), Page::default);
        let are_whole = parallel::map(tasks.into_iter().zip(&mut self.0), |(task, page)| {
            *page = Page { bytes: std::mem::take(&mut page.bytes), ..Page::default() };
            fill(task, page)
        });
        &self.0[..are_whole.iter().position(|&is_whole| !is_whole).map_or(are_whole.len(), |last| last + 1)]
    }
}

/// How many pieces that end with the byte `end` are in `text`, up to `most`, and the bytes that they take.
fn measure_by(end: u8, text: &[u8], most: usize) -> (usize, usize) {
    // Counting a stretch is many times faster than finding each end in it.
    const STRETCH: usize = 2 << 10;
    let (mut pieces, mut start) = (0, 0);
    for stretch in text.chunks(STRETCH) {
        let count = memchr::memchr_iter(end, stretch).count();
        if pieces + count >= most {
            let last = memchr::memchr_iter(end, stretch).take(most - pieces).last();
            return (most, last.map_or(0, |last| start + last + 1));
        }
        (pieces, start) = (pieces + count, start + stretch.len());
    }
    (pieces, memchr::memrchr(end, text).map_or(0, |last| last + 1))
}

//! The boards of one input, read by the quickest means that the text allows.
//!
//! The [`Reader`] takes a board at a time, and is the only one to wait for input or to find fault with it. Between
//! two of its boards, there are two shortcuts through the text that it has buffered. If that text repeats the
//! layout of the last board, the job is offered it as a [`Run`]. Otherwise all threads read a chunk of it each.

use std::collections::VecDeque;
use std::io::BufReader;
use std::sync::Arc;

use super::express::{Layout, Run};
use super::queue::{Queue, Tap};
use super::{Arriving, BatchError, Job};
use unlit_core::parallel;
use unlit_text::notation::Entry;
use unlit_text::read::{Reader, Stride};
use unlit_text::settings::Options;

/// The text that a thread reads at a time: a few hundred small boards.
const CHUNK: usize = 16 << 10;

/// The most chunks in a round. Their boards take ten times the room of their text.
const MOST_CHUNKS: usize = 32;

/// The text that a shortcut may take on at first, and at most. The latter should stay in the last cache. It is also
/// the size of a read, and is far from a power of two so that reads keep changing their alignment: AMD processors
/// copy four times slower at a few alignments.
const LEAST_REACH: usize = 2 * CHUNK;
const MOST_REACH: usize = 3_931_200;

/// The most boards between two tries of the shortcuts.
const LONGEST_PAUSE: u32 = 1 << 10;

pub(super) struct Boards<'t, 'q, 'a, J: Job, R> {
    reader: Reader<BufReader<Tap<'t, 'q, 'a, R, J>>>,
    queue: &'t Queue<'q, 'a, J>,
    /// Makes what comes with each board, unless that has to be read. Chunks of boards then go straight to the queue.
    extra: Option<fn() -> J::Extra>,
    /// Otherwise, the boards that the threads have read.
    ready: VecDeque<Entry>,
    /// How the last board was written.
    layout: Option<Layout>,
    /// It doubles while the text is clean and halves when it is not, which bounds the work thrown away.
    reach: usize,
    /// The boards to read before the next try, and that number after the next failure.
    pause: u32,
    next_pause: u32,
}

type Express<'e> = &'e mut dyn FnMut(&Run) -> Result<Stride, BatchError>;

impl<'t, 'q, 'a, J: Job, R: Arriving> Boards<'t, 'q, 'a, J, R> {
    pub fn new(input: R, options: &Options, queue: &'t Queue<'q, 'a, J>) -> Result<Self, BatchError> {
        // The reader has a buffer of its own.
        let input = BufReader::with_capacity(0, queue.tap(input));
        let reader = Reader::new(input, options).map_err(BatchError::Boards)?;
        queue.begin(reader.format())?;
        // The first board shows no layout, as it may stand below a count or inside a bracket.
        let pause = 2;
        Ok(Self {
            reader,
            queue,
            extra: None,
            ready: VecDeque::new(),
            layout: None,
            reach: LEAST_REACH,
            pause,
            next_pause: 1,
        })
    }

    pub fn with_extra(self, extra: fn() -> J::Extra) -> Self {
        Self { extra: Some(extra), ..self }
    }

    /// The next board that neither `express` nor the queue takes.
    pub fn next(&mut self, express: Express) -> Result<Option<Entry>, BatchError> {
        if self.pause == 0 && self.ready.is_empty() {
            let has_gained = self.offer_runs(express)? || self.read_chunks()?;
            // A shortcut may end at something odd, so the board after that is the next sample.
            self.next_pause = if has_gained { 2 } else { LONGEST_PAUSE.min(2 * self.next_pause) };
            self.pause = self.next_pause;
        }
        match self.ready.pop_front() {
            Some(entry) => Ok(Some(entry)),
            None => self.read_one(),
        }
    }

    fn read_one(&mut self) -> Result<Option<Entry>, BatchError> {
        self.pause -= 1;
        let arrived = self.queue.arrived();
        let ahead = self.reader.ahead().filter(|_| self.pause == 0).map(|ahead| ahead.text);
        let before = ahead.map(|text| (text.len(), text[..text.len().min(Layout::LONGEST)].to_vec()));
        let entry = self.reader.next().transpose();
        let notes = self.reader.take_notes();
        let is_refilled = arrived != self.queue.arrived();
        let is_plain = notes.is_empty() && !is_refilled;
        // A board that lay across two reads is no sample, so the next one is.
        self.pause = self.pause.max(is_refilled.into());
        if !notes.is_empty() {
            self.queue.note(notes)?;
        }
        let entry = entry.map_err(BatchError::Boards)?;
        self.layout = None;
        if let (Some(entry), Some((buffered, sample)), true) = (&entry, before, is_plain)
            && let Some(after) = self.reader.ahead()
            && let Some(record) = sample.get(..buffered - after.text.len())
            && Arc::ptr_eq(&entry.rules, self.reader.rules())
        {
            self.layout = Layout::learn(record, entry, &self.reader);
        }
        Ok(entry)
    }

    fn offer_runs(&mut self, express: Express) -> Result<bool, BatchError> {
        let Some(layout) = self.layout.take() else { return Ok(false) };
        let mut has_gained = false;
        while let Some(ahead) = self.reader.ahead() {
            let text = &ahead.text[..ahead.text.len().min(self.reach)];
            let Some(run) = Run::new(&layout, self.reader.rules(), text, ahead.owed) else { break };
            let (stride, offered) = (express(&run)?, text.len());
            if stride.boards == 0 {
                break;
            }
            has_gained = true;
            self.advance(stride, offered - stride.bytes < CHUNK);
        }
        Ok(has_gained)
    }

    fn read_chunks(&mut self) -> Result<bool, BatchError> {
        let Some(ahead) = self.reader.ahead().filter(|ahead| ahead.text.len() >= LEAST_REACH) else {
            return Ok(false);
        };
        let chunks = Vec::from_iter(ahead.chunks(CHUNK).take(MOST_CHUNKS.min(self.reach / CHUNK)));
        let offered = chunks.len();
        let (stride, clean) = match self.extra {
            Some(extra) => {
                let (stride, slots) = clean_start(self.queue.read(chunks, extra), ahead.owed);
                let clean = slots.len();
                self.queue.finish(slots.into_iter().flatten())?;
                (stride, clean)
            }
            None => {
                let (stride, entries) =
                    clean_start(parallel::map(chunks, |chunk| chunk.read(Some)), ahead.owed);
                let clean = entries.len();
                self.ready.extend(entries.into_iter().flatten());
                (stride, clean)
            }
        };
        self.advance(stride, clean == offered);
        Ok(stride.boards > 0)
    }

    fn advance(&mut self, stride: Stride, is_clean: bool) {
        self.reader.advance(stride);
        if !is_clean {
            self.reach = LEAST_REACH.max(self.reach / 2);
        } else if 2 * stride.bytes > self.reach {
            self.reach = MOST_REACH.min(2 * self.reach);
            self.reader.reserve(self.reach);
        }
    }
}

/// How far the chunks reach before one is not clean or has more boards than are owed, and what each of those gave.
fn clean_start<T>(chunks: Vec<Option<(Stride, T)>>, owed: u64) -> (Stride, Vec<T>) {
    let mut stride = Stride::default();
    let take = |chunk: Option<(Stride, T)>| {
        let (more, boards) = chunk.filter(|(more, _)| stride.boards + more.boards <= owed)?;
        stride = stride + more;
        Some(boards)
    };
    let taken = chunks.into_iter().map_while(take).collect();
    (stride, taken)
}

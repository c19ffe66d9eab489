//! Plain rows and plain JSON, read in one pass over their bytes.
//!
//! Nearly all large inputs are written so. What is read here, the whole grammar would read in the same way, and at the
//! first thing that is not plain it is left to the grammar. Only a board too large to keep as text is past that return.

use super::context::Context;
use crate::ReadError;
use crate::notation::Style;
use crate::notation::line::is_blank;
use crate::notation::rows::Rows;
use crate::notation::source::{Input, Span};
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::tokens::solid_from;
use unlit_core::{Board, Shape};

/// The text of a board that is kept in case it turns out not to be plain.
const MOST_KEPT: usize = 1 << 20;

/// The rows of a board so far, in one symbol for each state.
pub(super) struct Plain<'c> {
    symbols: &'c Symbols,
    /// The rules' shape, if its rows differ in length.
    ragged: Option<&'c Shape>,
    rows: Rows,
    cells: Vec<Cell>,
    /// The symbols that the board has used, and those for off and on.
    used: [Cell; 128],
    signs: [Option<u8>; 2],
    /// Whether its text is gone.
    pub is_committed: bool,
}

/// The lines of plain rows that were read, of which at least the last is not consumed.
pub(super) struct Lines {
    pub last: Span,
    pub next: Option<Span>,
    pub is_slashed: bool,
}

impl<'c> Plain<'c> {
    /// `None` while boards may still change what the symbols mean.
    pub fn new(context: &'c Context) -> Option<Self> {
        let ragged = context.setup.shape.as_ref().filter(|shape| shape.short_row().is_some());
        let (rows, cells, signs, is_committed) = Default::default();
        let (symbols, used) = (&context.symbols, [Cell::UNKNOWN; 128]);
        #[cfg(test)]
        if IS_DISABLED.get() {
            return None;
        }
        (!symbols.is_awaiting()).then_some(Self { symbols, ragged, rows, cells, used, signs, is_committed })
    }

    pub fn finish(self) -> Result<(Board, Style), unlit_core::Error> {
        let [off, on] = self.signs.map(|sign| sign.map(char::from));
        Ok((self.rows.into_board()?, self.symbols.style(on, off)))
    }

    pub fn height(&self) -> usize {
        self.rows.count
    }

    /// Reads lines of rows from the next one on, until `is_enough` holds for their number and width.
    pub fn lines(
        &mut self,
        input: &mut Input,
        mut span: Span,
        is_enough: impl Fn(usize, usize) -> bool,
    ) -> Result<Option<Lines>, ReadError> {
        let (indent, first) = line_at(input, span);
        let gap = gap_of(first);
        if let Some(rows) = memchr::memchr(b'/', first).map(|_| first.strip_suffix(b"/").unwrap_or(first)) {
            let is_plain = rows.split(|&byte| byte == b'/').all(|row| self.push(row, b""));
            return Ok(is_plain.then_some(Lines { last: span, next: None, is_slashed: true }));
        }
        // A first row that counts may be labels, and so may a first column.
        if !self.push(first, gap)
            || !gap.is_empty()
                && self.cells.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) == 1)
                && self.cells.len() > 1
                && self.symbols.modulus() > 2
        {
            return Ok(None);
        }
        let (mut corner, mut is_counting) = (self.cells[0], !gap.is_empty());
        let next = loop {
            if is_enough(self.rows.count, self.rows.width) {
                break None;
            }
            let Some(mut next) = input.line_after(span)? else { break None };
            let (its_indent, line) = line_at(input, next);
            if its_indent != indent && self.ragged.is_none() || !self.push(line, gap) {
                break Some(next);
            }
            is_counting &= corner.0.abs_diff(self.cells[0].0) == 1
                && (self.rows.count == 2 || self.cells[0] > Cell::ON || corner > Cell::ON);
            corner = self.cells[0];
            if span.next > MOST_KEPT {
                input.pass_through(span);
                next = input.peek_line()?.unwrap_or(next);
                self.is_committed = true;
            }
            span = next;
        };
        let is_labelled = is_counting && self.rows.count > 1 || !gap.is_empty() && self.rows.width == 2;
        Ok((self.is_committed || !is_labelled).then_some(Lines { last: span, next, is_slashed: false }))
    }

    /// Reads a list of strings or of lists of numbers, whose bracket is at `at`, and gives the offset after it.
    pub fn list(&mut self, input: &mut Input, mut at: usize) -> Result<Option<usize>, ReadError> {
        let close = if input.byte_at(at)? == Some(b'{') { b'}' } else { b']' };
        let mut kind = None;
        loop {
            at = solid_from(input, at + 1)?;
            let end = match input.byte_at(at)?.filter(|&open| *kind.get_or_insert(open) == open) {
                Some(b'"') => input.find(at + 1, [b'"', b'\n'])?,
                Some(b'[') if close == b']' => input.find(at + 1, [b']', b'['])?,
                _ => return Ok(None),
            };
            let is_plain = match input.buffered().get(at..=end) {
                Some([b'"', row @ .., b'"']) => !row.contains(&b'\\') && row.len() > 1 && self.push(row, b""),
                Some([b'[', row @ .., b']']) => row.contains(&b',') && self.push_numbers(row),
                _ => false,
            };
            at = solid_from(input, end + 1)?;
            match input.byte_at(at)? {
                Some(byte) if is_plain && byte == close => return Ok(Some(at + 1)),
                Some(b',') if is_plain => {}
                _ => return Ok(None),
            }
            if at > MOST_KEPT {
                input.consume_text(std::mem::take(&mut at));
                self.is_committed = true;
            }
        }
    }

    /// Adds a row whose cells have `gap` between them, and says whether it is plain.
    #[inline]
    fn push(&mut self, row: &[u8], gap: &[u8]) -> bool {
        let step = gap.len() + 1;
        let is_even = || {
            (row.len() + gap.len()).is_multiple_of(step)
                && row.chunks(step).all(|pair| pair.len() == 1 || pair[1..] == *gap)
        };
        match gap {
            [] if self.symbols.is_wide || !row.is_ascii() => false,
            [] => self.read(row.iter().copied()) && self.add(),
            _ if row.is_ascii() && is_even() => self.read(row.iter().copied().step_by(step)) && self.add(),
            [mark, ..] => self.symbols.is_wide && self.read_numbers(row, *mark) && self.add(),
        }
    }

    fn push_numbers(&mut self, row: &[u8]) -> bool {
        self.read_numbers(row, b',') && self.add()
    }

    #[inline]
    fn read(&mut self, bytes: impl Iterator<Item = u8> + Clone) -> bool {
        self.cells.clear();
        self.cells.extend(bytes.clone().map(|byte| self.used[usize::from(byte & 0x7F)]));
        if self.cells.iter().fold(Cell::OFF, |most, &cell| most.max(cell)).is_known() {
            return true;
        }
        // A row that is refused must leave no symbol behind.
        let signs = self.signs;
        self.cells.clear();
        for byte in bytes {
            let cell = self.admit(byte);
            self.cells.push(cell);
        }
        let is_plain = self.cells.iter().all(|cell| cell.is_known());
        self.signs = if is_plain { self.signs } else { signs };
        is_plain
    }

    fn read_numbers(&mut self, row: &[u8], mark: u8) -> bool {
        self.cells.clear();
        for number in row.split(|&byte| byte == mark).map(<[u8]>::trim_ascii) {
            let cell = match number {
                &[digit @ b'0'..=b'9'] => self.admit(digit),
                [b'1'..=b'9', ..] if number.iter().all(u8::is_ascii_digit) => {
                    str::from_utf8(number).map_or(Cell::UNKNOWN, |number| self.symbols.of(number))
                }
                _ => Cell::UNKNOWN,
            };
            if !cell.is_known() {
                return false;
            }
            self.cells.push(cell);
        }
        true
    }

    /// The cell of a symbol, unless the board already has another for its state.
    #[inline]
    fn admit(&mut self, byte: u8) -> Cell {
        let cell = self.symbols.of_byte(byte);
        let sign = self.signs.get_mut(cell.0 as usize).map(|sign| sign.get_or_insert(byte));
        if sign.is_some_and(|sign| !sign.eq_ignore_ascii_case(&byte)) {
            return Cell::UNKNOWN;
        }
        self.used[usize::from(byte & 0x7F)] = cell;
        cell
    }

    fn add(&mut self) -> bool {
        let Rows { count, width, .. } = self.rows;
        let wanted = match self.ragged {
            Some(shape) => shape.row_len(count % shape.rows()),
            None if count == 0 => self.cells.len(),
            None => width,
        };
        wanted > 0 && self.cells.len() == wanted && self.rows.push(&self.cells).is_ok()
    }
}

/// The indentation of a line, and the rest of it without spaces at its end.
fn line_at<'i>(input: &'i Input, span: Span) -> (usize, &'i [u8]) {
    let line = &input.buffered()[span.start..span.end];
    let indent = line.iter().take_while(|&&byte| byte == b' ').count();
    let end = line.iter().rposition(|&byte| byte != b' ').map_or(indent, |last| last + 1);
    (indent, &line[indent..end])
}

/// What stands between the first two cells of a row.
fn gap_of(row: &[u8]) -> &'static [u8] {
    const GAPS: [&[u8]; 5] = [b", ", b",", b" ", b"\t", b";"];
    // A row of a million joined cells is not searched.
    let at = row.iter().take(12).position(|&byte| is_blank(byte.into()) || byte == b',' || byte == b';');
    at.and_then(|at| GAPS.into_iter().find(|gap| row[at..].starts_with(gap))).unwrap_or_default()
}

#[cfg(test)]
thread_local!(static IS_DISABLED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// Runs a test of the grammar alone.
#[cfg(test)]
pub(super) fn disabled<T>(run: impl FnOnce() -> T) -> T {
    IS_DISABLED.set(true);
    let result = run();
    IS_DISABLED.set(false);
    result
}

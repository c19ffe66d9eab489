//! The outputs that take one line a board. A line may hold millions of numbers, so it goes out in pieces.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;
use unlit_core::model::Presses;
use unlit_core::words::printable;
use unlit_core::{Answer, Rules, Shape};

use crate::record::Record;

/// How much of a long line is gathered for one write.
const PIECE: usize = 1 << 16;

/// Room for the line of a small board, so that it need not grow.
const USUAL: usize = 256;

/// The JSON for a board that has no name.
pub fn json_line(rules: &Rules, shape: &Shape, answer: &Answer) -> Vec<u8> {
    let mut line = Vec::new();
    Line::new(&mut line).json(rules, shape, None, answer).expect("writing to a vector cannot fail");
    line
}

/// A line on its way to `out`. A short line is a single write.
pub(super) struct Line<'a> {
    pending: Vec<u8>,
    out: &'a mut dyn Write,
}

impl<'a> Line<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { pending: Vec::with_capacity(USUAL), out }
    }

    pub fn cost(mut self, answer: &Answer) -> io::Result<()> {
        self.cost_or_status(answer);
        self.end()
    }

    pub fn moves(mut self, answer: &Answer) -> io::Result<()> {
        self.cost_or_status(answer);
        match answer.solution().map(|solution| (solution, &solution.presses)) {
            Some((_, Presses::Runs(runs))) => runs.iter().try_for_each(|run| write!(self, " {run}"))?,
            Some((solution, Presses::Counts(counts))) => {
                self.numbers(b" ", counts.numbers())?;
                self.numbers(b" r", solution.reverses.numbers())?;
                self.numbers(b" h", solution.holds.numbers())?;
            }
            None => {}
        }
        self.end()
    }

    pub fn json(
        mut self,
        rules: &Rules,
        shape: &Shape,
        name: Option<&str>,
        answer: &Answer,
    ) -> io::Result<()> {
        let record = Record::new(rules, shape, name, answer);
        record.serialize(&mut serde_json::Serializer::with_formatter(&mut self, SafeToPrint))?;
        self.end()
    }

    fn cost_or_status(&mut self, answer: &Answer) {
        match answer.solution() {
            Some(solution) => self.number(solution.cost()),
            None => self.pending.extend(answer.status().name().bytes()),
        }
    }

    fn numbers<const N: usize>(
        &mut self,
        prefix: &[u8; N],
        mut numbers: impl Iterator<Item = usize>,
    ) -> io::Result<()> {
        numbers.try_for_each(|number| {
            self.pending.extend_from_slice(prefix);
            self.number(number as u64);
            if self.pending.len() < PIECE { Ok(()) } else { self.send() }
        })
    }

    #[inline]
    fn number(&mut self, number: u64) {
        self.pending.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    fn end(mut self) -> io::Result<()> {
        self.pending.push(b'\n');
        self.send()
    }

    fn send(&mut self) -> io::Result<()> {
        let sent = self.out.write_all(&self.pending);
        self.pending.clear();
        sent
    }
}

impl Write for Line<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() >= PIECE {
            self.send()?;
        }
        self.pending.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send()
    }
}

/// Escapes all that would command a terminal, which is more than JSON demands.
struct SafeToPrint;

impl Formatter for SafeToPrint {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match printable(character) == character {
            true => write!(out, "{character}"),
            false => write!(out, "\\u{:04x}", u32::from(character)),
        })
    }
}

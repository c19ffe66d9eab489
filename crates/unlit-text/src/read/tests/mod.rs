//! Tests of the readers and writers, through the public interface.

mod answers;
mod contest;
mod files;
mod flip;
mod mixes;
mod packs;
mod pbm;
mod streams;

use std::io::{self, BufReader, Read};

use crate::format::{BoardWriter, Diagnostic, Entry, Format, Options, ReadError, Reader, WriteError};
use unlit_core::{Board, Rules};

/// Options typed as `name=value name=value`.
fn options(text: &str) -> Options {
    let mut options = Options::default();
    for (name, value) in text.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        options.set(name, value).unwrap();
    }
    options
}

/// A pipe that gives a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

#[derive(Debug, Default)]
struct Reading {
    format: Option<Format>,
    entries: Vec<Entry>,
    notes: Vec<Diagnostic>,
    error: Option<ReadError>,
}

impl Reading {
    fn of(input: impl Read, options: &Options) -> Self {
        let mut reader = match Reader::new(BufReader::new(input), options) {
            Ok(reader) => reader,
            Err(error) => return Self { error: Some(error), ..Self::default() },
        };
        let (entries, errors): (Vec<_>, Vec<_>) = reader.by_ref().partition(Result::is_ok);
        assert!(errors.len() <= 1);
        Self {
            format: Some(reader.format()),
            entries: entries.into_iter().flatten().collect(),
            notes: reader.take_notes(),
            error: errors.into_iter().find_map(Result::err),
        }
    }

    fn boards(&self) -> String {
        self.entries.iter().map(|entry| entry.board.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The boards, unless the input is refused.
    fn outcome(&self) -> Option<String> {
        self.error.is_none().then(|| self.boards())
    }
}

fn read(input: impl AsRef<[u8]>, settings: &str) -> Reading {
    Reading::of(input.as_ref(), &options(settings))
}

/// Asserts that an input is these boards.
#[track_caller]
fn reads(input: impl AsRef<[u8]>, settings: &str, boards: &str) {
    let (reading, text) = (read(&input, settings), String::from_utf8_lossy(input.as_ref()));
    assert_eq!(reading.outcome().as_deref(), Some(boards), "{:?} in {text:?}", reading.error);
}

/// Asserts that an input is refused at a line and column with these words.
#[track_caller]
fn refused(input: impl AsRef<[u8]>, settings: &str, place: (u64, u64), words: &str) {
    let (reading, text) = (read(&input, settings), String::from_utf8_lossy(input.as_ref()));
    let Some(error) = &reading.error else { panic!("{text:?} is read as {}", reading.boards()) };
    assert!(error.message().contains(words), "{error}");
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some(place), "{error}");
}

fn written(format: Format, rules: &Rules, boards: &[Board]) -> Result<Vec<u8>, WriteError> {
    let mut bytes = Vec::new();
    let mut writer = BoardWriter::new(&mut bytes, format, rules, boards.len() as u64)?;
    boards.iter().try_for_each(|board| writer.write(board, Some(7)))?;
    Ok(bytes)
}

//! Tests of the readers and writers, through the public interface.

mod answers;
mod contest;
mod doubts;
mod flip;
mod grid;
mod json;
mod mixes;
mod notations;
mod packs;
mod pbm;
mod streams;

use std::io::{self, BufReader, Read};

use crate::format::{BoardWriter, Entry, Format, Options, ReadError, Reader, WriteError};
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
        self.0.read(&mut buffer[..self.1])
    }
}

#[derive(Debug, Default)]
struct Reading {
    format: Option<Format>,
    entries: Vec<Entry>,
    notes: Vec<String>,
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
}

/// Reads an input whole, and checks that it makes no difference to get it a byte at a time.
#[track_caller]
fn read_with(input: impl AsRef<[u8]>, options: &Options) -> Reading {
    let (whole, slow) =
        (Reading::of(input.as_ref(), options), Reading::of(Trickle(input.as_ref(), 1), options));
    let summary = |reading: &Reading| {
        let lines: Vec<_> = reading.entries.iter().map(|entry| entry.line).collect();
        let place = reading.error.as_ref().map(|error| error.place().map(ToString::to_string));
        (reading.boards(), lines, reading.notes.clone(), place)
    };
    assert_eq!(summary(&whole), summary(&slow));
    whole
}

#[track_caller]
fn read(input: impl AsRef<[u8]>, settings: &str) -> Reading {
    read_with(input, &options(settings))
}

/// Asserts that an input is these boards, and returns the notes.
#[track_caller]
fn reads(input: impl AsRef<[u8]>, settings: &str, boards: &str) -> String {
    let reading = read(&input, settings);
    assert!(reading.error.is_none(), "{:?} in {:?}", reading.error, String::from_utf8_lossy(input.as_ref()));
    assert_eq!(reading.boards(), boards, "{:?}", String::from_utf8_lossy(input.as_ref()));
    reading.notes.join("; ")
}

/// Asserts that an input is refused at a line and column with these words, and returns the boards before that.
#[track_caller]
fn refused(input: impl AsRef<[u8]>, settings: &str, place: (u64, u64), words: &str) -> String {
    let reading = read(&input, settings);
    let text = String::from_utf8_lossy(input.as_ref());
    let Some(error) = &reading.error else { panic!("{text:?} is read as {}", reading.boards()) };
    assert!(error.message().contains(words), "{error}");
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some(place), "{error}");
    reading.boards()
}

fn written(format: Format, rules: &Rules, boards: &[Board]) -> Result<Vec<u8>, WriteError> {
    let mut bytes = Vec::new();
    let mut writer = BoardWriter::new(&mut bytes, format, rules, boards.len() as u64)?;
    boards.iter().try_for_each(|board| writer.write(board, Some(7)))?;
    Ok(bytes)
}

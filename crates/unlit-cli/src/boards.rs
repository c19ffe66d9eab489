//! Boards from an input.

use std::io::BufReader;

use unlit::format::{Entry, Options, Reader};

use crate::console::{Input, note};
use crate::failure::Failure;

/// The boards of one input. The reader's notes go to the user, and its errors get the input's name.
pub struct Boards {
    pub name: String,
    pub reader: Reader<BufReader<Input>>,
}

impl Boards {
    pub fn new(input: Input, options: &Options) -> Result<Self, Failure> {
        let name = input.name.clone();
        let reader =
            Reader::new(input.buffered(), options).map_err(|error| Failure::reading(&name, error))?;
        Ok(Self { name, reader })
    }

    pub fn read(&mut self) -> Result<Option<Entry>, Failure> {
        let entry = self.reader.next().transpose();
        for text in self.reader.take_notes() {
            note(format_args!("{}: {text}", self.name));
        }
        entry.map_err(|error| Failure::reading(&self.name, error))
    }
}

//! Boards from pictures.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use unlit::format;
use unlit_picture::{Error, Options, Picture, Point, Reading};

use crate::answer::Solved;
use crate::engine::Engine;
use crate::entry::Entry;
use crate::errors::{bad_input, bad_rules};

/// A file's bytes, or a width, a height and three or four bytes for each pixel.
#[derive(FromPyObject)]
pub enum Source {
    File(PyBackedBytes),
    Pixels(u32, u32, PyBackedBytes),
}

impl Source {
    fn picture(&self) -> Result<Picture<'_>, Error> {
        match *self {
            Self::File(ref file) => Picture::decode(file),
            Self::Pixels(width, height, ref bytes) if bytes.len() / 4 == width as usize * height as usize => {
                Picture::from_rgba(width, height, bytes)
            }
            Self::Pixels(width, height, ref bytes) => Picture::from_rgb(width, height, &bytes[..]),
        }
    }
}

/// What was seen in a picture. Python's `Reading` shows its parts.
#[pyclass(frozen, module = "unlit._native")]
pub struct Seen {
    source: Source,
    reading: Reading,
}

#[pymethods]
impl Seen {
    #[new]
    fn new(
        py: Python,
        engine: &Engine,
        source: Source,
        invert: bool,
        looks: Option<Vec<u8>>,
        corners: Option<[(f32, f32); 4]>,
    ) -> PyResult<Self> {
        let mut options = Options::for_rules(&engine.0.options().rules().map_err(bad_rules)?);
        (options.invert, options.looks) = (invert, looks);
        options.corners = corners.map(|corners| corners.map(|(x, y)| Point { x, y }));
        let reading = py.detach(|| source.picture()?.read(&options)).map_err(|error| match error {
            Error::WrongLooks { .. } | Error::CornerOutside { .. } | Error::CornersOutOfOrder => {
                bad_rules(error)
            }
            _ => bad_input(error),
        })?;
        Ok(Self { source, reading })
    }

    /// The board, under the engine's rules.
    fn entry(&self, py: Python, engine: &Engine) -> PyResult<Entry> {
        let rules = engine.0.options().rules().map_err(bad_rules)?;
        engine.entry(py, self.reading.board(&rules).map_err(bad_input)?)
    }

    fn centres(&self) -> Vec<(f32, f32)> {
        self.reading.cells().map(|cell| (cell.centre.x, cell.centre.y)).collect()
    }

    fn confidences(&self) -> Vec<f32> {
        self.reading.cells().map(|cell| cell.confidence).collect()
    }

    fn doubts(&self) -> Vec<String> {
        self.reading.doubts().iter().map(|&doubt| self.reading.explain(doubt)).collect()
    }

    fn __str__(&self) -> String {
        self.reading.to_string()
    }

    fn to_png(&self, py: Python, solved: &Solved) -> PyResult<Vec<u8>> {
        let solution =
            solved.answer.solution().ok_or_else(|| bad_input("the answer has no solution to mark"))?;
        let format::Entry { rules, board, .. } = &solved.entry.get().inner;
        if self.reading.board(rules).map_err(bad_input)?.shape() != board.shape() {
            return Err(bad_input("the answer is for a board of another shape"));
        }
        py.detach(|| self.source.picture()?.marked(&self.reading, rules, solution)?.to_png())
            .map_err(bad_input)
    }
}

#[pyfunction]
pub fn is_picture(start: &[u8]) -> bool {
    Picture::is_recognised(start)
}

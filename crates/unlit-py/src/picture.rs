//! Boards from pictures.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use unlit::format::{self, Format, ReadError};
use unlit_picture::{Error, Looks, Options, Picture, Point, Reading};

use crate::answer::Solved;
use crate::engine::Engine;
use crate::entry::Entry;
use crate::errors::{bad_input, bad_rules, raised};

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
        looks: Option<Vec<String>>,
        corners: Option<Vec<(f32, f32)>>,
    ) -> PyResult<Self> {
        let mut options = Options::for_session(&engine.0).map_err(raised)?;
        (options.invert, options.looks) = (invert, looks.as_deref().map(Looks::from_words));
        if let Some(corners) = corners {
            let places: Vec<Point> = corners.into_iter().map(|(x, y)| Point { x, y }).collect();
            let wrong = || bad_rules("corners must be four pairs of x and y, or two for the ends of a row");
            options.corners = Some(Options::corners_from(&places).ok_or_else(wrong)?);
        }
        let reading = py.detach(|| source.picture()?.read(&options));
        let reading = reading.map_err(|error| raised(ReadError::from(error)))?;
        Ok(Self { source, reading })
    }

    /// The board, under the engine's rules.
    fn entry(&self, py: Python, engine: &Engine) -> PyResult<Entry> {
        let inner = self.reading.entry(&engine.0).map_err(raised)?;
        engine.warn_of_options(py)?;
        Ok(Entry { inner, format: Format::Json })
    }

    /// Raises the doubts, if there are any.
    fn demand_sure(&self, board: &str) -> PyResult<()> {
        let Some(mut questions) = self.reading.questions() else { return Ok(()) };
        questions.message = format!(
            "the picture was read as {board}, but {}; check what `read_picture` gives and pass that as the board",
            questions.message
        );
        Err(raised(ReadError::from(questions)))
    }

    fn looks(&self) -> Vec<(&str, Option<u8>)> {
        self.reading.looks().iter().map(|look| (look.colour.as_str(), look.state)).collect()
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

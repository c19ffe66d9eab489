//! The board that was read.

use std::fmt;

use crate::geometry::Point;
use crate::options::Tiling;

/// The confidence of a cell that is twice as far from any other look as from its own.
pub(crate) const SURE_CONFIDENCE: f32 = 0.5;
/// The most doubtful cells that a note names.
const MOST_NAMED: usize = 12;

/// One cell of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Its row, counted from 1.
    pub row: usize,
    /// Its place in its row, counted from 1, holes included.
    pub column: usize,
    /// Where it is in the picture.
    pub centre: Point,
    /// The radius of a circle that just fits in it, in pixels.
    pub radius: f32,
    /// Which of the board's looks it has, whatever the options' `looks` and `invert`. Of two states, 0 seems dark
    /// and 1 lit. Of more, the looks count from the darkest.
    pub look: u8,
    /// Its state.
    pub state: u8,
    /// From 0 if it is as like another look as its own, to 1 if it is just like its own.
    pub confidence: f32,
}

impl Cell {
    /// Whether a person should check it.
    pub fn is_doubtful(&self) -> bool {
        self.confidence < SURE_CONFIDENCE
    }
}

/// One of the ways that the cells look.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// What messages call it, such as `purple` or `dark-grey`. No other look of the board has this name.
    pub colour: String,
    /// The state that it stands for, or `None` if it marks gaps.
    pub state: Option<u8>,
    /// The number of places that have it.
    pub cells: usize,
}

/// Something about a reading that a person should check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// What was read may be no board, or not the only one.
    Board,
    /// The board may have more or fewer cells.
    Size,
    /// The cells have more looks than the rules have states.
    States,
    /// The looks may stand for other states: lit and dark may be the other way round.
    Looks,
    /// Some cells are [doubtful](Cell::is_doubtful).
    Cells,
}

/// A board as a picture shows it. It displays as what was read, such as `a board of 5x5 with 9 lit (purple)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(crate) tiling: Tiling,
    pub(crate) rows: Vec<Vec<Option<Cell>>>,
    pub(crate) corners: [Point; 4],
    pub(crate) states: u8,
    pub(crate) is_in_columns: bool,
    pub(crate) looks: Vec<Look>,
    pub(crate) doubts: Vec<Doubt>,
}

impl Reading {
    /// How the cells lie.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The rows, centred on each other, with `None` for a hole. Hexagons that stand in columns are read a column
    /// a row, from the left, and each from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Option<Cell>]> {
        self.rows.iter().map(Vec::as_slice)
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.rows.iter().flatten().flatten()
    }

    /// The number of states: that of the options, or else as many as the picture shows.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// The looks, in the order of [`Cell::look`].
    pub fn looks(&self) -> &[Look] {
        &self.looks
    }

    /// The centres of the corner cells, as [`Options::corners`](crate::Options::corners) takes them.
    pub fn corners(&self) -> [Point; 4] {
        self.corners
    }

    /// What a person should check, the gravest first.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// A doubt in words, which begin with `unsure`.
    pub fn explain(&self, doubt: Doubt) -> String {
        let colours = self.looks.iter().map(|look| look.colour.as_str()).collect::<Vec<_>>().join(", ");
        match doubt {
            Doubt::Board => "unsure that this is the board".to_owned(),
            Doubt::Size => "unsure where the board ends, or where it has gaps".to_owned(),
            Doubt::States if self.looks.len() <= 2 => {
                "unsure of the states, as the cells have more shades than two".to_owned()
            }
            Doubt::States => {
                format!("unsure of the states, as the cells have {} looks: {colours}", self.looks.len())
            }
            Doubt::Looks if self.looks.len() == 1 => {
                format!("unsure of the state, as all the cells are {colours}")
            }
            Doubt::Looks if self.states == 2 => "unsure which cells are the lit ones".to_owned(),
            Doubt::Looks => "unsure which look is which state".to_owned(),
            Doubt::Cells => {
                let mut names: Vec<String> =
                    self.cells().filter(|cell| cell.is_doubtful()).map(name).collect();
                if names.len() > MOST_NAMED {
                    let unnamed = names.split_off(MOST_NAMED);
                    names.push(format!("and {} more", unnamed.len()));
                }
                format!("unsure of {}", names.join(", "))
            }
        }
    }
}

fn name(cell: &Cell) -> String {
    format!("row {} column {}", cell.row, cell.column)
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tiling {
            Tiling::Square => write!(f, "a board of {}x{}", self.rows.len(), self.rows[0].len())?,
            Tiling::Hexagonal => write!(f, "a board of {} hexagons", self.cells().count())?,
        }
        if self.is_in_columns {
            write!(f, ", a column a row,")?;
        }
        let colour = |state| Some(&self.looks.iter().find(|look| look.state == Some(state))?.colour);
        if self.states == 2 {
            write!(f, " with {} lit", self.cells().filter(|cell| cell.state == 1).count())?;
            colour(1).map_or(Ok(()), |colour| write!(f, " ({colour})"))?;
        } else {
            let states = (0..self.states).filter_map(|state| Some(format!("{state} ({})", colour(state)?)));
            write!(f, " with the states {}", states.collect::<Vec<_>>().join(", "))?;
        }
        match self.rows.iter().flatten().filter(|place| place.is_none()).count() {
            0 => Ok(()),
            1 => write!(f, " and 1 gap"),
            gaps => write!(f, " and {gaps} gaps"),
        }
    }
}

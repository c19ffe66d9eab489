//! Boards and shapes as a program writes them in a string, which is also how they are displayed.

use std::str::FromStr;

use super::{Board, Error, Shape};

/// Reads rows separated by `/`, `|` or line breaks, in any states and of any lengths. A cell is a digit, one of
/// `Xx#*■●` for 1, one of `-._□○` for 0, or `~` for a hole. If there is a comma anywhere, commas and spaces part
/// the cells, and numbers may have several digits. `format::Reader` reads boards in all other notations.
///
/// ```
/// # use unlit_core as unlit;
/// let board: unlit::Board = "XX-/X~-".parse()?;
/// assert_eq!(board.to_string(), "110/1~0");
/// assert_eq!(",,\n1,1,0\n1,~,0\n".parse::<unlit::Board>()?, board);
/// # Ok::<(), unlit::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let has_commas = text.contains(',');
        let row = |row: &str| -> Result<Vec<_>, Error> {
            let words = row.split(|mark: char| mark == ',' || mark.is_whitespace());
            let cells = words.flat_map(|word| word.split_inclusive(move |_| !has_commas));
            cells.map(state).collect()
        };
        let mut rows = text.split(['/', '|', '\n']).map(row).collect::<Result<Vec<_>, _>>()?;
        rows.retain(|row| !row.is_empty());
        let shape = Shape::from_rows(rows.iter().map(|row| row.iter().map(Option::is_some)));
        Self::new(shape, rows.into_iter().flatten().flatten())
    }
}

/// The state of a cell, or `None` for a hole.
fn state(cell: &str) -> Result<Option<u32>, Error> {
    match cell {
        "~" => Ok(None),
        "X" | "x" | "#" | "*" | "■" | "●" => Ok(Some(1)),
        "-" | "." | "_" | "□" | "○" => Ok(Some(0)),
        _ => cell.parse().map(Some).map_err(|_| Error::NoState { text: cell.to_owned() }),
    }
}

/// Reads a size such as `5x5`, rows first, or a drawing of any [`Board`] of the shape.
///
/// ```
/// # use unlit_core as unlit;
/// assert_eq!("2x3".parse::<unlit::Shape>()?, "000/000".parse()?);
/// # Ok::<(), unlit::Error>(())
/// ```
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_size(text).unwrap_or_else(|| Ok(text.parse::<Board>()?.shape().clone()))
    }
}

impl Shape {
    /// The rectangle that `text` stands for, if it has the form of a size.
    #[doc(hidden)]
    pub fn from_size(text: &str) -> Option<Result<Self, Error>> {
        let (rows, columns) = text.split_once(['x', 'X', '×'])?;
        let sides = [rows.trim(), columns.trim()];
        let is_number = |side: &&str| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
        sides.iter().all(is_number).then(|| match sides.map(str::parse) {
            [Ok(rows), Ok(columns)] => {
                let shape = Self::rectangle(rows, columns);
                shape.validate().map(|()| shape)
            }
            _ => Err(Error::TooManyCells { size: sides.join("x") }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_reads_back_as_it_is_displayed() {
        for text in ["110/1~0", "0,360/1000000000,~", "12,/7,", "4/5"] {
            let board: Board = text.parse().unwrap();
            assert_eq!(board.to_string().parse(), Ok(board));
        }
        assert!("0,360".parse::<Board>().unwrap().states().eq([0, 360]));
        for text in ["1,-1", "1,5000000000", "1q"] {
            assert!(matches!(text.parse::<Board>(), Err(Error::NoState { .. })), "{text}");
        }
    }
}

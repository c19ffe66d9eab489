//! Special cells, drawn with a letter each.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, Button, Controls, Ends, Error, Pattern, Puzzle, Rules, Shape, States};

/// The most changes, over all buttons, that tiles with a pattern or a cost of their own may come to.
const MAX_CHANGES: usize = 1 << 25;

/// A drawing of the board in which a letter stands for a special cell, and a legend for the letters.
///
/// ```
/// # use unlit_core as unlit;
/// use unlit::{Pattern, Rules, Tile, Tiles};
///
/// let legend = [('R', Tile::default().with_pattern(Pattern::RowColumn)), ('T', Tile::default().with_states(3))];
/// let rules = Rules::default().with_tiles(Tiles::new(["..R", "T.~"], legend)?);
/// assert_eq!((rules.shape().unwrap().cells(), rules.states()), (5, 3));
/// # Ok::<(), unlit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    shape: Shape,
    /// One for each cell.
    letters: Vec<char>,
    in_use: BTreeSet<char>,
    legend: BTreeMap<char, Tile>,
}

/// How a special cell differs from an ordinary one. The default does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// What its button changes.
    pub pattern: Option<Pattern>,
    /// How many states it has.
    pub states: Option<u32>,
    /// What a press of its button costs.
    pub cost: Option<u32>,
    /// Whether its button cannot be pressed.
    pub is_locked: bool,
}

impl Tile {
    /// Gives its button this pattern.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Gives it so many states.
    #[must_use]
    pub fn with_states(self, states: u32) -> Self {
        Self { states: Some(states), ..self }
    }

    /// Gives its button this cost.
    #[must_use]
    pub fn with_cost(self, cost: u32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Sets whether its button is locked.
    #[must_use]
    pub fn with_locked(self, is_locked: bool) -> Self {
        Self { is_locked, ..self }
    }
}

impl Tiles {
    /// Rows with `.` for an ordinary cell, `~` for a hole and a letter of the legend for a special cell. Spaces
    /// are skipped.
    pub fn new(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        legend: impl IntoIterator<Item = (char, Tile)>,
    ) -> Result<Self, Error> {
        let marks = |row: &str| Vec::from_iter(row.chars().filter(|mark| !mark.is_whitespace()));
        let rows: Vec<_> = rows.into_iter().map(|row| marks(row.as_ref())).collect();
        let shape = Shape::from_rows(rows.iter().map(|row| row.iter().map(|&mark| mark != '~')));
        let letters: Vec<_> = rows.into_iter().flatten().filter(|&mark| mark != '~').collect();
        let (in_use, legend) = (BTreeSet::from_iter(letters.iter().copied()), BTreeMap::from_iter(legend));
        shape.validate()?;
        if let Some(&mark) = legend.keys().find(|mark| !mark.is_alphabetic()) {
            return Err(Error::LegendKey { mark });
        }
        match in_use.iter().find(|&mark| *mark != '.' && !legend.contains_key(mark)) {
            Some(&mark) => Err(Error::UnknownTile { mark }),
            None => Ok(Self { shape, letters, in_use, legend }),
        }
    }

    /// The outline of the drawing.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The drawing, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = String> {
        let mark = |place: Option<usize>| place.map_or('~', |cell| self.letters[cell - 1]);
        (0..self.shape.rows()).map(move |row| self.shape.row(row).map(mark).collect())
    }

    /// The letters, ascending, and what each stands for.
    pub fn legend(&self) -> impl ExactSizeIterator<Item = (char, &Tile)> {
        self.legend.iter().map(|(&letter, tile)| (letter, tile))
    }

    /// What the cell with this index is, if it is special.
    #[doc(hidden)]
    pub fn at(&self, cell: usize) -> Option<&Tile> {
        self.legend.get(self.letters.get(cell)?)
    }

    pub(super) fn in_use(&self) -> impl Iterator<Item = &Tile> + Clone {
        self.in_use.iter().filter_map(|letter| self.legend.get(letter))
    }

    /// Whether no cell is left with the rules' own number of states.
    pub(super) fn give_all_states(&self) -> bool {
        self.in_use.iter().all(|letter| self.legend.get(letter).is_some_and(|tile| tile.states.is_some()))
    }
}

impl Rules {
    /// The same puzzle stated without tiles, as a [`Puzzle`] holds it, so that no method can overlook them.
    pub(super) fn without_tiles(&self) -> Result<Self, Error> {
        let mut plain = Self { tiles: None, ..self.clone() };
        let Some(tiles) = &self.tiles else { return Ok(plain) };
        let (shape, cells) = (&tiles.shape, 0..tiles.shape.cells());
        if let Some(board) = self.shape.as_ref().filter(|&board| board != shape) {
            return Err(Error::DrawnShape { what: "tiles", drawn: shape.clone(), board: board.clone() });
        }
        if tiles.in_use().any(|tile| tile.states.is_some()) {
            if !matches!(self.states, States::All(_)) {
                return Err(Error::Conflict {
                    what: "a tile with its own states cannot be used with counters, or with states for each cell",
                });
            }
            plain.states =
                States::each(Board::new(shape.clone(), cells.clone().map(|at| self.states_of(at)))?);
        }
        let has_own_buttons = tiles.in_use().any(|tile| tile.pattern.is_some() || tile.cost.is_some());
        let mut locked =
            Vec::from_iter(cells.filter(|&cell| tiles.at(cell).is_some_and(|tile| tile.is_locked)));
        if (has_own_buttons || !locked.is_empty()) && !self.buttons_sit_on(shape) {
            return Err(Error::ButtonsOffCells { what: "a tile with a pattern, a cost or a lock" });
        }
        if has_own_buttons {
            plain =
                plain.with_wiring(self.wire_tiles(tiles, &mut locked)?).with_fit(false).with_no_self(false);
        }
        let locked = locked.into_iter().map(|button| button + 1).chain(self.locked.iter().copied());
        Ok(plain.with_shape(shape.clone()).with_locked(locked))
    }

    /// Lists the button of each cell, and adds to `locked` the index of each that does not fit.
    fn wire_tiles(&self, tiles: &Tiles, locked: &mut Vec<usize>) -> Result<Vec<Button>, Error> {
        let everywhere = |controls: Controls| {
            let fit = self.fit && matches!(&controls, Controls::Pattern(pattern) if pattern.can_overhang());
            // Where cells stop, any amount is valid. The finished rules check the amounts.
            let rules = Self {
                controls,
                fit,
                wrap: self.wrap,
                no_self: self.no_self,
                ends: Ends::Stop,
                ..Self::default()
            };
            Puzzle::new(&rules, &tiles.shape)
        };
        let (usual, mut special) = (everywhere(self.controls.clone())?, BTreeMap::new());
        for (letter, pattern) in
            tiles.legend().filter_map(|(letter, tile)| Some((letter, tile.pattern.clone()?)))
        {
            if pattern == Pattern::Lines {
                return Err(Error::ButtonsOffCells { what: "a tile's pattern" });
            }
            special.insert(letter, everywhere(Controls::Pattern(pattern))?);
        }
        let (mut buttons, mut changes, mut total) = (Vec::new(), Vec::new(), 0);
        for (cell, letter) in tiles.letters.iter().enumerate() {
            let puzzle = special.get(letter).unwrap_or(&usual);
            puzzle.changes(cell, &mut changes);
            total += changes.len();
            if total > MAX_CHANGES {
                return Err(Error::Conflict {
                    what: "the board is too large for tiles with their own buttons",
                });
            }
            locked.extend(puzzle.is_locked(cell).then_some(cell));
            let wired = self.wiring().map(|buttons| &buttons[cell]);
            buttons.push(Button {
                changes: changes.iter().map(|change| (change.cell + 1, change.amount)).collect(),
                name: wired.and_then(|button| button.name.clone()),
                cost: tiles.at(cell).and_then(|tile| tile.cost).or(wired.and_then(Button::cost)),
            });
        }
        Ok(buttons)
    }
}

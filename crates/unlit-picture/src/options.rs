//! What the caller knows about the board.

use crate::geometry::Point;

/// How cells lie beside each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiling {
    /// In rows and columns.
    Square,
    /// As in a honeycomb.
    Hexagonal,
}

/// Which look is which state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Looks {
    /// The [colour](crate::Look::colour) of each state, from state 0. A look that is left out is a gap.
    Colours(Vec<String>),
    /// The state of each [look](crate::Cell::look).
    States(Vec<u8>),
}

impl Looks {
    /// States if all the words are numbers, and otherwise colours.
    pub fn from_words(words: &[impl AsRef<str>]) -> Self {
        let words = words.iter().map(|word| word.as_ref().trim());
        match words.clone().map(str::parse).collect() {
            Ok(states) => Self::States(states),
            Err(_) => Self::Colours(words.map(str::to_owned).collect()),
        }
    }
}

/// How a game draws its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Custom {
    /// Each is brighter than the last.
    Brightness,
    /// In these colours. [`UNLIT`] stands for whichever is left over.
    Colours(&'static [&'static str]),
}

pub(crate) const UNLIT: &str = "unlit";

/// The named games that know which look is which state.
pub(crate) const CUSTOMS: [(&str, Custom); 3] = [
    ("2000", Custom::Colours(&[UNLIT, "red", "green"])),
    ("alien-tiles", Custom::Colours(&["red", "green", "blue", "purple"])),
    ("arrow-expert", Custom::Brightness),
];

/// What is known about the board before it is read. The default is any board.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How many states a cell can have. By default, the picture says.
    pub states: Option<u8>,
    /// The tiling, if it is known.
    pub tiling: Option<Tiling>,
    /// The shape that is expected, as centred rows of cells (`true`) and holes. The lattice that is found is
    /// extended or trimmed to it, with a doubt if the picture plainly shows another shape.
    pub shape: Option<Vec<Vec<bool>>>,
    /// The centres of the corner cells, clockwise from the top left. On a hexagon these are the ends of its first
    /// and last rows, or columns. On a lone row they are its ends: first, last, last, first.
    /// With a `shape` as well, nothing is searched for.
    pub corners: Option<[Point; 4]>,
    /// Which look is which state. By default, look 0 is state 0 and so on.
    pub looks: Option<Looks>,
    /// Whether to reverse the states, which swaps lit and dark. It applies after `looks`.
    pub invert: bool,
    /// What a named game knows about its looks. Unlike `looks`, it counts only where it fits the picture.
    pub(crate) custom: Option<Custom>,
}

impl Options {
    /// Adds what the game with this name knows about its looks, if anything.
    #[must_use]
    pub fn with_game(self, name: &str) -> Self {
        Self { custom: CUSTOMS.into_iter().find(|(game, _)| *game == name).map(|(_, custom)| custom), ..self }
    }

    pub(crate) fn allows(&self, tiling: Tiling) -> bool {
        self.tiling.is_none_or(|known| known == tiling)
    }

    /// Takes the centres of four corner cells, or of the two ends of a lone row. Any other number gives none.
    pub fn corners_from(places: &[Point]) -> Option<[Point; 4]> {
        match *places {
            [first, last] => Some([first, last, last, first]),
            _ => places.try_into().ok(),
        }
    }

    /// The number of states that is given, or that the looks are listed for, or else two.
    pub(crate) fn expected_states(&self) -> u8 {
        let listed = match &self.looks {
            Some(Looks::Colours(colours)) => colours.len(),
            Some(Looks::States(states)) => states.len(),
            None => 2,
        };
        self.states.unwrap_or(listed.clamp(2, u8::MAX.into()) as u8)
    }

    /// The expected numbers of columns and rows.
    pub(crate) fn size(&self) -> Option<[usize; 2]> {
        let shape = self.shape.as_ref()?;
        Some([shape.iter().map(Vec::len).max()?, shape.len()])
    }
}

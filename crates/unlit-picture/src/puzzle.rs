//! Between pictures and the model of the crate `unlit`.

use unlit::format::{Entry, ReadError};
use unlit::session::{self, Session};
use unlit::{Board, Game, Pattern, Rules, Shape};

use crate::error::Error;
use crate::lattice::MAX_SIDE;
use crate::options::{CUSTOMS, Options, Tiling};
use crate::reading::Reading;

impl Options {
    /// What a session's options say about the board. Where they do not give the number of states, the picture will.
    pub fn for_session(session: &Session) -> Result<Self, ReadError> {
        let (given, rules) = (session.options(), session.options().rules()?);
        let mut options = Self::for_rules(&rules);
        if !["states", "game", "symbols", "on", "off"].iter().any(|name| given.says(name)) {
            options.states = options.states.filter(|&states| states != 2);
        }
        let is_played = |name: &str| {
            let game = name.parse::<Game>().map(|game| game.rules());
            given.says("game")
                && game.is_ok_and(|game| (game.states(), game.pattern()) == (rules.states(), rules.pattern()))
        };
        options.custom = CUSTOMS.into_iter().find(|(name, _)| is_played(name)).map(|(_, custom)| custom);
        Ok(options)
    }

    /// What these rules say about the board: its states, and perhaps its shape and tiling.
    pub fn for_rules(rules: &Rules) -> Self {
        let could_be_seen =
            |shape: &&Shape| shape.columns() >= 2 && shape.rows().max(shape.columns()) <= MAX_SIDE as usize;
        let places = |shape: &Shape| {
            (0..shape.rows()).map(|row| shape.row(row).map(|cell| cell.is_some()).collect()).collect()
        };
        Self {
            states: Some(rules.states().try_into().unwrap_or(u8::MAX)),
            // Other patterns leave the tiling open, so that hexagons are refused and not read as slanted squares.
            tiling: (rules.pattern() == Some(&Pattern::Hex)).then_some(Tiling::Hexagonal),
            // The one row of a wiring or a graph only counts its cells.
            shape: rules
                .shape()
                .filter(could_be_seen)
                .filter(|shape| rules.pattern().is_some() || shape.rows() > 1)
                .map(places),
            ..Self::default()
        }
    }
}

impl Reading {
    /// The board with its rules: the session's, but with as many states as were read.
    pub fn entry(&self, session: &Session) -> Result<Entry, session::Error> {
        let rules = session.options().rules()?;
        let board = self.board(&rules).map_err(|error| ReadError::from(self.with_games(error.into())))?;
        if u32::from(self.states) <= rules.states() {
            return session.entry(board);
        }
        let mut options = session.options().clone();
        options.set("states", &self.states.to_string())?;
        Session::new(options)?.entry(board)
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::from_rows(self.rows().map(|row| row.iter().map(Option::is_some)))
    }

    /// The board, if it has the tiling and the shape that the rules call for.
    pub fn board(&self, rules: &Rules) -> Result<Board, Error> {
        if self.tiling == Tiling::Hexagonal && rules.pattern().is_some_and(|pattern| *pattern != Pattern::Hex)
        {
            return Err(Error::UnexpectedHexagons);
        }
        let found = self.shape();
        let shape = match rules.shape() {
            None => found,
            // A wiring or a graph goes by the cells' numbers, wherever they are.
            Some(shape) if *shape == found || rules.pattern().is_none() && shape.cells() == found.cells() => {
                shape.clone()
            }
            Some(shape) => {
                return Err(Error::UnexpectedShape { found: found.to_string(), expected: shape.to_string() });
            }
        };
        Ok(Board::new(shape, self.cells().map(|cell| cell.state)).expect("each cell has a state"))
    }
}

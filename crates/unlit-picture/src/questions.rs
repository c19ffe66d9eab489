//! Doubts and errors as diagnostics, each with the options that settle it.

use unlit::format::{Diagnostic, Kind, ReadError};
use unlit::{Game, Pattern};

use crate::error::Error;
use crate::options::Tiling;
use crate::reading::{Doubt, Reading};

impl Reading {
    /// The doubts, as the reason to give no answer. A sure reading has none.
    pub fn questions(&self) -> Option<Diagnostic> {
        let doubts: Vec<String> = self.doubts.iter().map(|&doubt| self.explain(doubt)).collect();
        let mut questions = Diagnostic::new(Kind::TwoReadings, doubts.join("; "));
        let has = |doubt| self.doubts.contains(&doubt);
        if has(Doubt::Size) {
            questions = questions.with_open_fix("a size that you know", "size");
            questions = questions.with_open_fix("a shape with gaps", "shape");
        }
        if has(Doubt::Board) || has(Doubt::Size) {
            questions = questions.with_open_fix("a board that you point out", "corners");
        }
        if has(Doubt::States) {
            questions = self.with_games(questions);
        }
        if has(Doubt::States) || has(Doubt::Looks) {
            questions = self.with_orders(questions);
        }
        (!doubts.is_empty()).then_some(questions)
    }

    /// Adds the likely values of `looks`.
    fn with_orders(&self, mut questions: Diagnostic) -> Diagnostic {
        let mut looks: Vec<_> = self.looks.iter().collect();
        looks.sort_by_key(|look| look.state.unwrap_or(u8::MAX));
        let colours: Vec<&str> = looks.iter().map(|look| look.colour.as_str()).collect();
        let states = looks.iter().filter(|look| look.state.is_some()).count();
        match colours[..] {
            [only] if self.states == 2 => questions.with_fix("all dark", "looks", only).with_fix(
                "all lit",
                "looks",
                format!("none,{only}"),
            ),
            [dark, lit] if self.states == 2 => questions
                .with_fix(format!("{lit} as lit"), "looks", format!("{dark},{lit}"))
                .with_fix(format!("{dark} as lit"), "looks", format!("{lit},{dark}")),
            _ => {
                if states < colours.len() {
                    let gaps = format!("gaps where it is {}", colours[states..].join(" or "));
                    questions = questions.with_fix(gaps, "looks", colours[..states].join(","));
                }
                questions.with_fix("states in that order, or in any other", "looks", colours.join(","))
            }
        }
    }

    /// Adds the named games of hexagons, or of more than two states, that have such a board.
    pub(crate) fn with_games(&self, diagnostic: Diagnostic) -> Diagnostic {
        let (shape, is_hexagonal) = (self.shape(), self.tiling == Tiling::Hexagonal);
        let fits = |game: &&Game| {
            let rules = game.rules();
            rules.shape() == Some(&shape)
                && rules.states() == u32::from(self.states)
                && (rules.pattern() == Some(&Pattern::Hex)) == is_hexagonal
                && (is_hexagonal || self.states > 2)
        };
        let games = Game::all().iter().filter(fits);
        games.fold(diagnostic, |diagnostic, game| {
            diagnostic.with_fix("the game that fits", "game", game.name())
        })
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        let said = |kind| Self::new(kind, &error);
        match error {
            Error::NoBoard => {
                Self::new(Kind::Mistake, format!("{error}; if there is one, crop the picture to it"))
                    .with_open_fix("a board that you point out", "corners")
            }
            Error::UnexpectedHexagons => said(Kind::Mistake).with_fix("hexagons", "pattern", "hex"),
            Error::UnexpectedShape { .. } => {
                said(Kind::Mistake).with_open_fix("a board that you point out", "corners")
            }
            Error::WrongLooks { .. }
            | Error::UnknownLook { .. }
            | Error::CornerOutside { .. }
            | Error::CornersOutOfOrder => said(Kind::Options),
            _ => said(Kind::Mistake),
        }
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Diagnostic::from(error).into()
    }
}

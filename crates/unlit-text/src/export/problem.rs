//! What the models share: a board's equations, and the comments that say what each variable means.

use crate::notation::error::printable;
use crate::write::WriteError;
use unlit_core::control::Bytes;
use unlit_core::equations::{Equations, Role};
use unlit_core::model::{Play, Puzzle};
use unlit_core::{Board, Rules};

/// The most memory for a model's equations: about 4,000x4,000 cells. No other solver gets that far.
const MAX_SIZE: Bytes = Bytes(4 << 30);

/// A board whose par is the least cost of solving some equations.
pub(super) struct Problem {
    pub puzzle: Puzzle,
    pub equations: Equations,
    pub rows: Vec<Row>,
}

/// The equation of a cell that the goal constrains.
pub(super) struct Row {
    /// From 1.
    pub cell: usize,
    /// Indices of unknowns, with their amounts.
    pub terms: Vec<(usize, u8)>,
    pub gap: u8,
}

impl Problem {
    pub fn new(rules: &Rules, board: &Board) -> Result<Self, WriteError> {
        let puzzle = Puzzle::for_board(rules, board).map_err(|error| WriteError::Unfit(error.to_string()))?;
        let refusal = match puzzle.class.play {
            Play::Presses | Play::Holds(_) | Play::Fewest => None,
            Play::Ordered => Some("a model only counts presses, so it cannot hold an order rule"),
            Play::Mechanism => {
                Some("a model only counts presses, so it cannot hold rules in which order matters")
            }
            Play::Counts => Some("a model needs one number of states for all cells, of at most 255"),
        };
        if let Some(why) = refusal {
            return Err(WriteError::Unfit(why.to_owned()));
        }
        if Equations::size(&puzzle) > MAX_SIZE {
            return Err(WriteError::Unfit(format!("the model of this {} board is too large", puzzle.shape)));
        }
        let (equations, gap) = (Equations::of(&puzzle), puzzle.gap(board.clone()));
        let constrained =
            equations.rows().into_iter().enumerate().filter(|&(cell, _)| puzzle.wanted(cell).is_some());
        let rows =
            constrained.map(|(cell, terms)| Row { cell: cell + 1, terms, gap: gap.get(cell) }).collect();
        Ok(Self { puzzle, equations, rows })
    }

    pub fn title(&self) -> String {
        let (shape, states) = (self.puzzle.shape.to_string(), self.puzzle.states());
        format!("A board of {shape} with {states} states, written by Unlit. The least objective is its par.")
    }

    pub fn meaning(&self, role: Role) -> String {
        match role {
            Role::Press(button) => format!("presses of {}", button_label(&self.puzzle, button)),
            Role::Hold(cell) if self.puzzle.class.play == Play::Fewest => {
                format!("light {} stays on", cell + 1)
            }
            Role::Hold(cell) => format!("holds of cell {}", cell + 1),
            Role::CommonState => "the state in which all cells end".to_owned(),
        }
    }
}

/// `button 7`, with its name or its place if it has one. It is safe inside a comment.
pub(super) fn button_label(puzzle: &Puzzle, button: usize) -> String {
    let name = puzzle.rules.wiring().and_then(|buttons| buttons[button].name());
    match (name, puzzle.place_of_button(button)) {
        (Some(name), _) => {
            format!("button {} ({})", button + 1, name.chars().take(80).map(printable).collect::<String>())
        }
        (_, Some((row, column))) => format!("button {} (row {}, column {})", button + 1, row + 1, column + 1),
        _ => format!("button {}", button + 1),
    }
}

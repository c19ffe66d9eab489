//! What a search is asked, and the form of its answer.

use super::best::Best;
use super::code::Code;
use super::network::{shifted, shifts};
use crate::reduce::Reduction;
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;

/// Something that depends on the rules alone. It is made when a method first needs it, and kept for later boards.
pub(crate) type Lazy<'a, T> = &'a dyn Fn() -> Result<&'a T, Limit>;

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub question: Question<'a>,
    /// The words that lead from one answer to the others.
    pub code: Lazy<'a, Code>,
    /// How many rows describe that code.
    pub code_rows: usize,
    pub control: &'a Control<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    /// Which presses solve the board most cheaply? Its answers have no holds.
    CheapestPresses,
    /// Which fewest holds make the board solvable? Its answers have no presses.
    SmallestRepair,
    /// Which presses and holds together are cheapest?
    CheapestMoves(WithHolds<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct WithHolds<'a> {
    pub gap: &'a Digits,
    pub hold_cost: u64,
    pub reduction: Lazy<'a, Reduction>,
    /// Whether the code has so few cosets, or such structure, that no other method could add to its search.
    pub is_code_enough: bool,
}

impl<'a> Problem<'a> {
    /// Whether the search of the code is the only method that is wanted.
    pub fn is_code_enough(&self) -> bool {
        matches!(self.question, Question::CheapestMoves(holds) if holds.is_code_enough)
    }

    /// Whether a pattern says what the buttons do, and not a list.
    pub fn has_pattern(&self) -> bool {
        self.puzzle.rules.pattern().is_some()
    }

    /// What the methods for holds need, unless there is no work for them.
    pub fn holds(&self) -> Option<WithHolds<'a>> {
        match self.question {
            Question::CheapestMoves(holds) if !holds.is_code_enough => Some(holds),
            _ => None,
        }
    }

    /// The moves that a word of the code stands for.
    pub fn moves_of(&self, word: Digits) -> Moves {
        let buttons = self.puzzle.buttons();
        match self.question {
            Question::CheapestPresses => Moves { presses: word, holds: Digits::default() },
            Question::SmallestRepair => Moves { presses: Digits::default(), holds: word },
            Question::CheapestMoves(_) => Moves {
                presses: word.iter().take(buttons).collect(),
                holds: word.iter().skip(buttons).collect(),
            },
        }
    }
}

/// How often each button is pressed and each cell is held. A part that the question does not ask for is empty.
#[derive(Clone)]
pub(crate) struct Moves {
    pub presses: Digits,
    pub holds: Digits,
}

impl Moves {
    /// The presses and then the holds, as a word of the code.
    pub fn word(&self) -> Digits {
        match (self.presses.len(), self.holds.len()) {
            (_, 0) => self.presses.clone(),
            (0, _) => self.holds.clone(),
            _ => self.presses.iter().chain(self.holds.iter()).collect(),
        }
    }

    /// The answer that holds every wrong cell, and a bound from it: a move mends no more cells than it reaches.
    pub fn by_holding(puzzle: &Puzzle, gap: &Digits, hold_cost: u64) -> Best<Self> {
        let states = usize::from(puzzle.states());
        let cells_by_gap = histogram(gap, states);
        let gap_after = |gap: usize, shift: u8| (gap + usize::from(shift)) % states;
        let holds =
            |shift| (0..states).map(|gap| cells_by_gap[gap] * gap_after(gap, shift) as u64).sum::<u64>();
        let wrong_cells = |shift| -> u64 {
            (0..states).filter(|&gap| gap_after(gap, shift) != 0).map(|gap| cells_by_gap[gap]).sum()
        };
        let shift = shifts(puzzle).min_by_key(|&shift| holds(shift)).unwrap_or(0);
        let word = Self { presses: Digits::zeros(puzzle.buttons()), holds: shifted(puzzle, gap, shift) };

        let wrong = shifts(puzzle).map(wrong_cells).min().unwrap_or(0);
        let reach = puzzle.most_effects().max(1) as u64;
        let by_presses = (wrong * u64::from(puzzle.least_press_cost())).div_ceil(reach);
        Best { word, cost: hold_cost * holds(shift), bound: by_presses.min(wrong * hold_cost) }
    }
}

/// How many cells have each gap.
fn histogram(gap: &Digits, states: usize) -> Vec<u64> {
    let mut cells = vec![0; states];
    match gap {
        Digits::Bits(bits) => cells[1] = bits.count_ones(),
        Digits::Bytes(_) => gap.nonzero().for_each(|(_, gap)| cells[usize::from(gap)] += 1),
    }
    cells[0] = gap.len() as u64 - cells.iter().sum::<u64>();
    cells
}

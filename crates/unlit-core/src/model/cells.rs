//! What states the cells have, and what happens at the first and the last.

use std::sync::Arc;

use super::{Board, MAX_COUNT, Rules};

/// How many states the cells have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum States {
    /// So many each.
    All(u32),
    /// A number for each cell, and those numbers ascending and without repeats.
    Each { numbers: Arc<Board>, distinct: Arc<[u32]> },
    /// They count up without end. Boards and goals go up to a billion.
    Counters,
}

impl States {
    pub fn each(numbers: Board) -> Self {
        let mut distinct = Vec::from_iter(numbers.states());
        distinct.sort_unstable();
        distinct.dedup();
        Self::Each { numbers: numbers.into(), distinct: distinct.into() }
    }
}

/// What happens to a cell that a move would take past its first or last state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ends {
    /// It comes round, as a dial does.
    #[default]
    Wrap,
    /// The move is not allowed.
    Stop,
    /// It stays at its end.
    Clamp,
}

impl Ends {
    /// The state of a cell that has so many states once an amount is added, unless that is not allowed.
    #[inline]
    pub fn add(self, state: u32, amount: i64, states: u32) -> Option<u32> {
        let (sum, states) = (amount.saturating_add(state.into()), i64::from(states));
        match self {
            _ if (0..states).contains(&sum) => Some(sum as u32),
            Self::Wrap => Some(sum.rem_euclid(states) as u32),
            Self::Stop => None,
            Self::Clamp => Some(sum.clamp(0, states - 1) as u32),
        }
    }
}

impl Rules {
    /// How many states a cell has, or where cells differ, the most that any has. A counter has 1,000,000,001.
    pub fn states(&self) -> u32 {
        match (&self.states, &self.tiles) {
            (&States::All(states), None) => states,
            _ => self.numbers_of_states().max().unwrap_or(0),
        }
    }

    /// How many states the cell with this index has.
    #[doc(hidden)]
    #[inline]
    pub fn states_of(&self, cell: usize) -> u32 {
        let own = self.tiles.as_ref().and_then(|tiles| tiles.at(cell)?.states);
        own.unwrap_or_else(|| match &self.states {
            States::All(states) => *states,
            States::Each { numbers, .. } => numbers.values().get(cell),
            States::Counters => MAX_COUNT + 1,
        })
    }

    /// The number of states of each cell, if the rules [list them](Self::with_cell_states).
    pub fn cell_states(&self) -> Option<&Board> {
        match &self.states {
            States::Each { numbers, .. } => Some(numbers),
            States::All(_) | States::Counters => None,
        }
    }

    /// Whether the cells are [counters](Self::with_counters).
    pub fn has_counters(&self) -> bool {
        self.states == States::Counters
    }

    /// Whether all cells have the same number of states.
    #[doc(hidden)]
    pub fn are_cells_alike(&self) -> bool {
        let most = self.states();
        self.numbers_of_states().all(|states| states == most)
    }

    /// The least common multiple of the cells' numbers of states, if it is at most 255. The sum of a
    /// [witness](crate::Obstacle::witness) is taken modulo this.
    pub fn modulus(&self) -> Option<u8> {
        self.numbers_of_states().try_fold(1, |multiple: u8, states| {
            let states = u8::try_from(states).ok()?;
            (multiple..=u8::MAX).step_by(multiple.into()).find(|common| common.is_multiple_of(states))
        })
    }

    /// Whether a button may be pressed more than 255 times, so that answers give [counts](crate::Run).
    pub fn has_large_counts(&self) -> bool {
        match self.ends {
            Ends::Wrap => self.modulus().is_none(),
            Ends::Stop | Ends::Clamp => self.states() > 255,
        }
    }

    /// Each number of states that some cell has, perhaps with repeats.
    pub(super) fn numbers_of_states(&self) -> impl Iterator<Item = u32> + Clone {
        let usual: &[u32] = match &self.states {
            _ if self.tiles.as_ref().is_some_and(|tiles| tiles.give_all_states()) => &[],
            States::All(states) => std::slice::from_ref(states),
            States::Each { distinct, .. } => distinct,
            States::Counters => &[MAX_COUNT + 1],
        };
        let special = self.tiles.iter().flat_map(|tiles| tiles.in_use().filter_map(|tile| tile.states));
        usual.iter().copied().chain(special)
    }
}

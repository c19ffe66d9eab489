//! A button that is wired by hand.

/// A button and the cells that it changes.
///
/// ```
/// # use unlit_core as unlit;
/// let lever = unlit::Button::new([1, 3]).with_name("left lever").with_cost(5);
/// let dial = unlit::Button::with_amounts([(1, 1), (2, 3)]); // adds 3 to cell 2
/// # assert_eq!((lever.name(), dial.name()), (Some("left lever"), None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// Cell numbers with their amounts.
    #[doc(hidden)]
    pub changes: Vec<(usize, i32)>,
    #[doc(hidden)]
    pub name: Option<String>,
    #[doc(hidden)]
    pub cost: Option<u32>,
}

impl Button {
    /// A button that adds 1 to each of these cells, numbered from 1. A cell listed twice changes once.
    pub fn new(cells: impl IntoIterator<Item = usize>) -> Self {
        Self::with_amounts(cells.into_iter().map(|cell| (cell, 1)))
    }

    /// A button that adds its own amount to each cell: `(cell, amount)`. An amount may be negative.
    pub fn with_amounts(changes: impl IntoIterator<Item = (usize, impl Into<i32>)>) -> Self {
        let mut changes: Vec<_> = changes.into_iter().map(|(cell, amount)| (cell, amount.into())).collect();
        changes.sort_unstable();
        changes.dedup();
        Self { changes, name: None, cost: None }
    }

    /// Names the button in drawings and JSON.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Gives the button a cost of its own, in place of the rules' press cost.
    #[must_use]
    pub fn with_cost(self, cost: u32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Each cell that it changes, ascending, with the amount that a press adds.
    pub fn amounts(&self) -> impl ExactSizeIterator<Item = (usize, i32)> + Clone {
        self.changes.iter().copied()
    }

    /// The button's own cost, if it has one.
    pub fn cost(&self) -> Option<u32> {
        self.cost
    }

    /// The button's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

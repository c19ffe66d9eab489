//! The rules of a puzzle.

use std::sync::Arc;

use super::{Button, Error, Goal, MAX_COST, Pattern, Shape, Wrap};

/// What cells exist, what each button changes, what a move costs and what the goal is.
///
/// The default is plain Lights Out on a board of any size. Rules are checked when they are used, so
/// their parts can be set in any order.
///
/// ```
/// use unlit::{Goal, Pattern, Rules, Wrap};
///
/// let rules = Rules::grid(6, 6).with_pattern(Pattern::King).with_wrap(Wrap::Both).with_goal(Goal::Same);
/// assert_eq!(rules.states(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) shape: Option<Shape>,
    pub(crate) controls: Controls,
    pub(crate) wrap: Wrap,
    pub(crate) states: u8,
    pub(crate) goal: Goal,
    pub(crate) press_cost: u32,
    pub(crate) hold_cost: Option<u32>,
    pub(crate) order: Order,
}

/// The three ways to say what the buttons do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Controls {
    Pattern(Pattern),
    Wiring(Arc<[Button]>),
    /// Edges between cell numbers.
    Graph(Arc<[(usize, usize)]>),
}

/// Which buttons may be pressed next. A button is lit when its cell is in any state but 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Any button at any time.
    #[default]
    Any,
    /// Only lit buttons.
    LitOnly,
    /// A lit button first, then a dark one, and so on.
    Alternate,
}

impl Order {
    /// Whether a button that is `lit` or dark may be pressed after `presses` others.
    pub(crate) fn allows(self, lit: bool, presses: usize) -> bool {
        match self {
            Self::Any => true,
            Self::LitOnly => lit,
            Self::Alternate => lit == presses.is_multiple_of(2),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            shape: None,
            controls: Controls::Pattern(Pattern::Plus),
            wrap: Wrap::None,
            states: 2,
            goal: Goal::Off,
            press_cost: 1,
            hold_cost: None,
            order: Order::Any,
        }
    }
}

impl Rules {
    /// Plain Lights Out on a rectangle.
    pub fn grid(rows: usize, columns: usize) -> Self {
        Self::default().with_shape(Shape::rectangle(rows, columns))
    }

    /// Demands this shape of every board.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Puts a button with this pattern on every cell, in place of any wiring or graph.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { controls: Controls::Pattern(pattern), ..self }
    }

    /// Lists the buttons, in place of any pattern or graph. If there are as many as cells, button *i* sits
    /// on cell *i*.
    #[must_use]
    pub fn with_wiring(self, buttons: impl IntoIterator<Item = Button>) -> Self {
        Self { controls: Controls::Wiring(buttons.into_iter().collect()), ..self }
    }

    /// Joins cells, numbered from 1, by edges: a press changes a cell and its neighbours.
    #[must_use]
    pub fn with_graph(self, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { controls: Controls::Graph(edges.into_iter().collect()), ..self }
    }

    /// Lets a pattern continue over the edges.
    #[must_use]
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Sets how many states a cell cycles through, from 2 to 255.
    #[must_use]
    pub fn with_states(self, states: u8) -> Self {
        Self { states, ..self }
    }

    /// Sets what counts as solved.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the cost of a press, from 0 to 1,000,000.
    #[must_use]
    pub fn with_press_cost(self, press_cost: u32) -> Self {
        Self { press_cost, ..self }
    }

    /// Allows holds, which change one cell alone, at a cost from 0 to 1,000,000.
    #[must_use]
    pub fn with_hold_cost(self, hold_cost: u32) -> Self {
        Self { hold_cost: Some(hold_cost), ..self }
    }

    /// Forbids holds, as the default rules do.
    #[must_use]
    pub fn without_holds(self) -> Self {
        Self { hold_cost: None, ..self }
    }

    /// Restricts which button may be pressed next.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// The shape that boards must have, if there is one.
    pub fn shape(&self) -> Option<&Shape> {
        self.shape.as_ref()
    }

    /// The pattern of a press, unless the rules have wiring or a graph.
    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.controls {
            Controls::Pattern(pattern) => Some(pattern),
            _ => None,
        }
    }

    /// The buttons, if the rules list them.
    pub fn wiring(&self) -> Option<&[Button]> {
        match &self.controls {
            Controls::Wiring(buttons) => Some(buttons),
            _ => None,
        }
    }

    /// How many buttons a board of this shape has. If they are as many as its cells, each sits on its cell.
    pub fn buttons(&self, shape: &Shape) -> usize {
        self.wiring().map_or(shape.cells(), <[_]>::len)
    }

    /// Which edges meet.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// How many states a cell cycles through.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// What counts as solved.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The cost of pressing a button that has no cost of its own.
    pub fn press_cost(&self) -> u32 {
        self.press_cost
    }

    /// The cost of a hold, if holds are allowed.
    pub fn hold_cost(&self) -> Option<u32> {
        self.hold_cost
    }

    /// Which buttons may be pressed next.
    pub fn order(&self) -> Order {
        self.order
    }

    /// Checks all that can be checked without a board.
    pub fn validate(&self) -> Result<(), Error> {
        self.validate_parts()?;
        self.shape.as_ref().map_or(Ok(()), |shape| self.validate_on(shape))
    }

    pub(super) fn validate_parts(&self) -> Result<(), Error> {
        let states = self.states;
        let buttons = self.wiring().unwrap_or_default();
        let costs = buttons.iter().filter_map(|button| button.cost).chain(self.hold_cost);
        if states < 2 {
            return Err(Error::TooFewStates { states });
        }
        if let Some(cost) = costs.chain([self.press_cost]).find(|&cost| cost > MAX_COST) {
            return Err(Error::CostTooHigh { cost });
        }
        if self.order != Order::Any && self.hold_cost.is_some() {
            return Err(Error::OrderWithHolds);
        }
        if self.pattern() == Some(&Pattern::Hex) && self.wrap != Wrap::None {
            return Err(Error::HexWithWrap);
        }
        for (button, Button { changes, .. }) in (1..).zip(buttons) {
            if let Some(&(cell, amount)) = changes.iter().find(|&&(_, amount)| amount >= states) {
                return Err(Error::AmountTooHigh { button, cell, amount, states });
            }
            if let Some(pair) = changes.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                return Err(Error::TwoAmounts { button, cell: pair[0].0 });
            }
        }
        if let Goal::Drawn(drawing) = &self.goal {
            if drawing.states.len() != drawing.shape.cells() {
                return Err(Error::CellCount {
                    expected: drawing.shape.cells(),
                    found: drawing.states.len(),
                });
            }
            if let Some(&state) = drawing.states.iter().flatten().find(|&&state| state >= states) {
                return Err(Error::GoalState { state, states });
            }
        }
        self.pattern().map_or(Ok(()), Pattern::validate)
    }

    pub(super) fn validate_on(&self, shape: &Shape) -> Result<(), Error> {
        shape.validate()?;
        if let Some(expected) = self.shape.as_ref().filter(|&expected| expected != shape) {
            return Err(Error::WrongShape { expected: expected.clone(), found: shape.clone() });
        }
        if let Goal::Drawn(drawing) = &self.goal
            && drawing.shape != *shape
        {
            return Err(Error::GoalShape { goal: drawing.shape.clone(), board: shape.clone() });
        }
        let cells = shape.cells();
        let is_missing = |cell: &usize| !(1..=cells).contains(cell);
        let fault = match &self.controls {
            Controls::Pattern(Pattern::Hex) => (1..shape.rows())
                .find(|&row| shape.row_len(row).abs_diff(shape.row_len(row - 1)) != 1)
                .map(|row| Error::HexRows { row: row + 1 }),
            Controls::Pattern(_) => shape.short_row().map(|row| Error::ShortRow { row: row + 1 }),
            Controls::Graph(edges) => (edges.iter().flat_map(|&(a, b)| [a, b]).find(is_missing))
                .map(|vertex| Error::GraphVertex { vertex, cells }),
            Controls::Wiring(buttons) if self.order != Order::Any && buttons.len() != cells => {
                Some(Error::OrderWithoutCells { buttons: buttons.len(), cells })
            }
            Controls::Wiring(buttons) => (1..).zip(buttons.iter()).find_map(|(button, wired)| {
                let cell = wired.changes.iter().map(|&(cell, _)| cell).find(is_missing)?;
                Some(Error::WiringCell { button, cell, cells })
            }),
        };
        fault.map_or(Ok(()), Err)
    }
}

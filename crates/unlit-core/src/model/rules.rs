//! The rules of a puzzle.

use std::sync::Arc;

use super::{Board, Button, Ends, Goal, Pattern, Shape, States, Tiles, Wrap};

/// What cells exist, what each button changes, what a move costs and what the goal is.
///
/// The default is plain Lights Out on a board of any size. Rules are checked when they are used, so
/// their parts can be set in any order.
///
/// ```
/// # use unlit_core as unlit;
/// use unlit::{Goal, Pattern, Rules, Wrap};
///
/// let rules = Rules::grid(6, 6).with_pattern(Pattern::King).with_wrap(Wrap::Both).with_goal(Goal::Same);
/// assert_eq!(rules.states(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    #[doc(hidden)]
    pub shape: Option<Shape>,
    #[doc(hidden)]
    pub controls: Controls,
    #[doc(hidden)]
    pub wrap: Wrap,
    #[doc(hidden)]
    pub states: States,
    #[doc(hidden)]
    pub ends: Ends,
    #[doc(hidden)]
    pub down: bool,
    #[doc(hidden)]
    pub goal: Goal,
    #[doc(hidden)]
    pub press_cost: u32,
    #[doc(hidden)]
    pub hold_cost: Option<u32>,
    #[doc(hidden)]
    pub order: Order,
    /// Button numbers, ascending and distinct.
    #[doc(hidden)]
    pub locked: Arc<[usize]>,
    #[doc(hidden)]
    pub fit: bool,
    #[doc(hidden)]
    pub no_self: bool,
    #[doc(hidden)]
    pub both_ways: bool,
    /// Whether wired buttons sit on the cells, if that is stated.
    #[doc(hidden)]
    pub on_cells: Option<bool>,
    /// The next press of a walk is on a cell that these controls reach.
    #[doc(hidden)]
    pub walk: Option<Controls>,
    /// Where a walk may begin, ascending and distinct; anywhere if empty.
    #[doc(hidden)]
    pub start: Arc<[usize]>,
    #[doc(hidden)]
    pub tiles: Option<Arc<Tiles>>,
}

/// The three ways to say what the buttons do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Controls {
    Pattern(Pattern),
    Wiring(Arc<[Button]>),
    /// Edges between cell numbers.
    Graph(Arc<[(usize, usize)]>),
}

/// Which buttons may be pressed next. A button is lit when its cell is in any state but 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub fn allows(self, lit: bool, presses: usize) -> bool {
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
            states: States::All(2),
            ends: Ends::Wrap,
            down: false,
            goal: Goal::Off,
            press_cost: 1,
            hold_cost: None,
            order: Order::Any,
            locked: Arc::default(),
            fit: false,
            no_self: false,
            both_ways: false,
            on_cells: None,
            walk: None,
            start: Arc::default(),
            tiles: None,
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

    /// Gives the buttons this pattern, in place of any wiring or graph.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { controls: Controls::Pattern(pattern), on_cells: None, ..self }
    }

    /// Lists the buttons, in place of any pattern or graph. If there are as many as cells, button *i* sits
    /// on cell *i*, unless the rules [say otherwise](Self::with_buttons_on_cells).
    #[must_use]
    pub fn with_wiring(self, buttons: impl IntoIterator<Item = Button>) -> Self {
        Self { controls: Controls::Wiring(buttons.into_iter().collect()), ..self }
    }

    /// States whether wired buttons sit on the cells, button *i* on cell *i*, or stand apart as levers do.
    #[must_use]
    pub fn with_buttons_on_cells(self, on_cells: bool) -> Self {
        Self { on_cells: Some(on_cells), ..self }
    }

    /// Joins cells, numbered from 1, by edges: a press changes a cell and its neighbours.
    #[must_use]
    pub fn with_graph(self, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { controls: Controls::Graph(edges.into_iter().collect()), on_cells: None, ..self }
    }

    /// Lets a pattern continue over the edges.
    #[must_use]
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Sets how many states every cell has, from 2 to a billion.
    #[must_use]
    pub fn with_states(self, states: impl TryInto<u32>) -> Self {
        Self { states: States::All(states.try_into().unwrap_or(u32::MAX)), ..self }
    }

    /// Gives each cell its own number of states, written as a board. One row may stand for a board of any shape.
    #[must_use]
    pub fn with_cell_states(self, numbers: Board) -> Self {
        Self { states: States::each(numbers), ..self }
    }

    /// Makes the cells counters, which only count up and have no last state.
    #[must_use]
    pub fn with_counters(self) -> Self {
        Self { states: States::Counters, ..self }
    }

    /// Sets what happens to a cell that a move would take past its first or last state.
    #[must_use]
    pub fn with_ends(self, ends: Ends) -> Self {
        Self { ends, ..self }
    }

    /// Sets whether a press takes its amounts off. A hold still adds 1.
    #[must_use]
    pub fn with_down(self, down: bool) -> Self {
        Self { down, ..self }
    }

    /// Makes the presses a walk: each but the first is on another cell that this pattern reaches from the one before.
    #[must_use]
    pub fn with_walk(self, pattern: Pattern) -> Self {
        Self { walk: Some(Controls::Pattern(pattern)), ..self }
    }

    /// Makes the presses a walk along these edges between cells, numbered from 1.
    #[must_use]
    pub fn with_walk_along(self, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { walk: Some(Controls::Graph(edges.into_iter().collect())), ..self }
    }

    /// Lists the buttons, numbered from 1, on which a walk may begin. With none, it begins anywhere.
    #[must_use]
    pub fn with_start(self, buttons: impl IntoIterator<Item = usize>) -> Self {
        Self { start: ascending(buttons), ..self }
    }

    /// Makes some cells special, and demands the tiles' shape of every board.
    #[must_use]
    pub fn with_tiles(self, tiles: Tiles) -> Self {
        Self { shape: Some(tiles.shape().clone()), tiles: Some(tiles.into()), ..self }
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

    /// Locks these buttons, numbered from 1, in place of any that were locked. They cannot be pressed, but
    /// they keep their numbers, and their cells still change and may be held.
    #[must_use]
    pub fn with_locked(self, buttons: impl IntoIterator<Item = usize>) -> Self {
        Self { locked: ascending(buttons), ..self }
    }

    /// Sets whether a press must lie wholly on the board, which locks the other buttons. A drawn pattern may
    /// then have even sides.
    #[must_use]
    pub fn with_fit(self, fit: bool) -> Self {
        Self { fit, ..self }
    }

    /// Sets whether a press leaves its own cell alone.
    #[must_use]
    pub fn with_no_self(self, no_self: bool) -> Self {
        Self { no_self, ..self }
    }

    /// Sets whether a button can also be pressed backwards, at the same cost.
    #[must_use]
    pub fn with_both_ways(self, both_ways: bool) -> Self {
        Self { both_ways, ..self }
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

    /// How many buttons a board of this shape has, locked ones included.
    pub fn buttons(&self, shape: &Shape) -> usize {
        match &self.controls {
            Controls::Wiring(buttons) => buttons.len(),
            Controls::Pattern(Pattern::Lines) => shape.rows().saturating_add(shape.columns()),
            Controls::Pattern(_) | Controls::Graph(_) => shape.cells(),
        }
    }

    /// Whether button *i* sits on cell *i* of a board of this shape.
    pub fn buttons_sit_on(&self, shape: &Shape) -> bool {
        match &self.controls {
            Controls::Wiring(buttons) => buttons.len() == shape.cells() && self.on_cells != Some(false),
            Controls::Pattern(pattern) => *pattern != Pattern::Lines,
            Controls::Graph(_) => true,
        }
    }

    /// What the rules [state](Self::with_buttons_on_cells) about wired buttons, if anything.
    pub fn buttons_on_cells(&self) -> Option<bool> {
        self.wiring().and(self.on_cells)
    }

    /// Which edges meet.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// What happens at a cell's first and last state.
    pub fn ends(&self) -> Ends {
        self.ends
    }

    /// Whether a press takes its amounts off.
    pub fn down(&self) -> bool {
        self.down
    }

    /// Whether the presses are a walk.
    pub fn has_walk(&self) -> bool {
        self.walk.is_some()
    }

    /// Whether presses or a walk take the cells for hexagons.
    #[doc(hidden)]
    pub fn is_hexagonal(&self) -> bool {
        [Some(&self.controls), self.walk.as_ref()].contains(&Some(&Controls::Pattern(Pattern::Hex)))
    }

    /// The buttons on which a walk may begin, ascending. With none, it begins anywhere.
    pub fn start(&self) -> &[usize] {
        &self.start
    }

    /// The special cells, if there are any.
    pub fn tiles(&self) -> Option<&Tiles> {
        self.tiles.as_deref()
    }

    /// Whether the order of the moves matters: under an order rule, in a walk, or where cells do not come round.
    pub fn is_ordered(&self) -> bool {
        self.order != Order::Any || self.ends != Ends::Wrap || self.walk.is_some()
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

    /// The buttons that are locked by number, ascending. [Fit](Self::fit) and tiles may lock more.
    pub fn locked(&self) -> &[usize] {
        &self.locked
    }

    /// Whether a press must lie wholly on the board.
    pub fn fit(&self) -> bool {
        self.fit
    }

    /// Whether a press leaves its own cell alone.
    pub fn no_self(&self) -> bool {
        self.no_self
    }

    /// Whether a button can also be pressed backwards.
    pub fn both_ways(&self) -> bool {
        self.both_ways
    }
}

fn ascending(numbers: impl IntoIterator<Item = usize>) -> Arc<[usize]> {
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_unstable();
    numbers.dedup();
    numbers.into()
}

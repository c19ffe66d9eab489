//! Changes to a puzzle. Each gives a new one, and keeps as much of the old as still makes sense.

use unlit::format::Options;
use unlit::{Board, Button, Goal, GoalDrawing, Pattern, Rules, Shape, Wrap};
use wasm_bindgen::prelude::*;

use crate::Puzzle;
use crate::js::Result;
use crate::puzzle::{admit, is_hex, outline};

/// Listing the buttons takes time that grows with the square of the cells.
const MAX_WIRED_CELLS: usize = 900;

#[wasm_bindgen]
impl Puzzle {
    /// Sets these cells to a state.
    pub fn paint(&self, cells: &[usize], state: u8) -> Result<Puzzle> {
        Self::new(&self.rules, Board::new(self.board.shape().clone(), painted(self.lights(), cells, state))?)
    }

    /// Sets the goal of these cells to a state, or with -1 frees them.
    #[wasm_bindgen(js_name = paintGoal)]
    pub fn paint_goal(&self, cells: &[usize], state: i16) -> Result<Puzzle> {
        let wanted = painted(self.wanted(), cells, u8::try_from(state).ok());
        self.under(
            self.rules.clone().with_goal(Goal::Drawn(GoalDrawing::new(self.board.shape().clone(), wanted))),
        )
    }

    /// Makes cells or holes of these places, which are indices into the layout.
    pub fn carve(&self, places: &[usize], is_cell: bool) -> Result<Puzzle> {
        let (shape, mut next) = (self.board.shape(), 0..);
        let row = |row| -> Vec<_> {
            let exists =
                |(cell, at): (Option<_>, _)| if places.contains(&at) { is_cell } else { cell.is_some() };
            shape.row(row).zip(&mut next).map(exists).collect()
        };
        self.moved_to(Shape::from_rows((0..shape.rows()).map(row)), self.rules.clone())
    }

    /// Sets an option by its long name.
    pub fn set(&self, name: &str, value: &str) -> Result<Puzzle> {
        let mut alone = Options::default();
        alone.set(name, value)?;
        let (rules, shape) = (self.rules.clone(), self.board.shape());
        match name {
            "game" => {
                let rules = alone.rules()?;
                self.under(rules.clone())
                    .ok()
                    .filter(|kept| kept.rules == rules)
                    .map_or(Self::dark(rules), Ok)
            }
            "size" => {
                let size: Shape = value.parse()?;
                admit(&size)?;
                self.moved_to(outline(&rules, size.rows(), size.columns()), rules)
            }
            "states" => self.moved_to(shape.clone(), rules.with_states(alone.rules()?.states())),
            "pattern" => self.with_pattern(alone.rules()?.pattern().cloned().unwrap_or_default()),
            _ => {
                let mut options = Options::from(rules);
                options.set(name, value)?;
                self.under(options.rules()?)
            }
        }
    }

    /// Connects a button to these cells, or disconnects it from them.
    pub fn wire(&self, button: usize, cells: &[usize], is_connected: bool) -> Result<Puzzle> {
        let mut reach = self.reach(button)?;
        reach.retain(|cell| !cells.contains(cell));
        reach.extend(cells.iter().filter(|_| is_connected));
        let mut buttons = self.listed_buttons()?;
        buttons[button - 1] = Button::new(reach);
        self.under(self.rules.clone().with_wiring(buttons))
    }

    /// Keeps the first `kept` buttons, and adds unconnected ones until there are `count`.
    #[wasm_bindgen(js_name = withButtons)]
    pub fn with_buttons(&self, kept: usize, count: usize) -> Result<Puzzle> {
        let mut buttons = self.listed_buttons()?;
        buttons.truncate(kept);
        buttons.resize(count, Button::new(Vec::new()));
        self.under(self.rules.clone().with_wiring(buttons))
    }
}

impl Puzzle {
    fn under(&self, rules: Rules) -> Result<Self> {
        Self::new(&rules, self.board.clone())
    }

    fn listed_buttons(&self) -> Result<Vec<Button>> {
        admit_wiring(self.board.shape())?;
        match self.rules.wiring() {
            Some(buttons) => Ok(buttons.to_vec()),
            None => (1..=self.buttons()).map(|button| self.reach(button).map(Button::new)).collect(),
        }
    }

    /// Hexagons need rows that differ by one and other patterns need equal rows, so the shape may change.
    fn with_pattern(&self, pattern: Pattern) -> Result<Self> {
        let mut rules = self.rules.clone().with_pattern(pattern);
        if is_hex(&rules) {
            rules = rules.with_wrap(Wrap::None);
        }
        let shape = self.board.shape();
        self.under(rules.clone())
            .or_else(|_| self.moved_to(outline(&rules, shape.rows(), shape.columns()), rules))
    }

    /// Carries lights, goal and wiring over to another shape or number of states, place by place.
    fn moved_to(&self, shape: Shape, mut rules: Rules) -> Result<Self> {
        let (old, highest) = (self.board.shape(), rules.states() - 1);
        let sources = matching_cells(&shape, old);
        if matches!(rules.goal(), Goal::Drawn(_)) {
            let wanted = self.wanted();
            let goal =
                sources.iter().map(|cell| cell.map_or(Some(0), |cell| Some(wanted[cell - 1]?.min(highest))));
            rules = rules.with_goal(Goal::Drawn(GoalDrawing::new(shape.clone(), goal)));
        }
        if rules.pattern().is_none() && shape != *old {
            admit_wiring(old).and(admit_wiring(&shape))?;
            let targets = matching_cells(old, &shape);
            let carried = |&button: &Option<usize>| {
                let reach = button.map_or(Ok(Vec::new()), |button| self.reach(button))?;
                Ok(Button::new(reach.into_iter().filter_map(|cell| targets[cell - 1]).collect::<Vec<_>>()))
            };
            let loose: Vec<_> = (1..=self.buttons()).map(Some).collect();
            let buttons = if self.has_loose_buttons() { &loose } else { &sources };
            rules = rules.with_wiring(buttons.iter().map(carried).collect::<Result<Vec<_>>>()?);
        }
        let lights = self.lights();
        let lights = sources.iter().map(|cell| cell.map_or(0, |cell| lights[cell - 1].min(highest)));
        Self::new(&rules, Board::new(shape, lights.collect::<Vec<_>>())?)
    }
}

fn admit_wiring(shape: &Shape) -> Result<()> {
    match shape.cells() {
        ..=MAX_WIRED_CELLS => Ok(()),
        _ => Err(format!("wiring can be changed by hand on up to {MAX_WIRED_CELLS} cells").into()),
    }
}

/// For each cell of `shape`, the cell of `other` in the same row and column.
fn matching_cells(shape: &Shape, other: &Shape) -> Vec<Option<usize>> {
    let places =
        (0..shape.rows()).flat_map(|row| shape.row(row).zip(other.row(row).chain(std::iter::repeat(None))));
    places.filter_map(|(cell, there)| cell.map(|_| there)).collect()
}

fn painted<T: Copy>(mut states: Vec<T>, cells: &[usize], state: T) -> Vec<T> {
    for cell in cells {
        if let Some(slot) = states.get_mut(cell.wrapping_sub(1)) {
            *slot = state;
        }
    }
    states
}

//! Which shapes and rules make sense, alone and on a shape.

use std::collections::HashMap;

use super::{
    Button, Controls, Ends, Error, Goal, MAX_CELLS, MAX_COST, MAX_COUNT, Order, Pattern, Rules, Shape, Wrap,
};

impl Shape {
    pub fn validate(&self) -> Result<(), Error> {
        match self.cells() {
            0 => Err(Error::NoCells),
            1..=MAX_CELLS => Ok(()),
            _ => Err(Error::TooManyCells { size: self.to_string() }),
        }
    }
}

impl Rules {
    /// Checks all that can be checked without a board.
    pub fn validate(&self) -> Result<(), Error> {
        if self.tiles.is_some() {
            return self.without_tiles()?.validate();
        }
        self.validate_parts()?;
        if let Some(walk) = self.walk_rules() {
            walk.validate()?;
        }
        self.shape.as_ref().map_or(Ok(()), |shape| self.validate_on(shape))
    }

    /// Rules whose presses reach the cells to which a walk may step.
    pub(super) fn walk_rules(&self) -> Option<Self> {
        let (controls, shape) = (self.walk.clone()?, self.shape.clone());
        // Where cells stop, any amount is valid.
        Some(Self { controls, shape, wrap: self.wrap, ends: Ends::Stop, ..Self::default() })
    }

    /// Checks rules that have no tiles.
    pub(super) fn validate_parts(&self) -> Result<(), Error> {
        let buttons = self.wiring().unwrap_or_default();
        let costs = buttons.iter().filter_map(|button| button.cost).chain(self.hold_cost);
        let is_amiss = |states: &u32| !(2..=MAX_COUNT).contains(states) && !self.has_counters();
        if let Some(states) = self.numbers_of_states().find(is_amiss) {
            return Err(Error::NumberOfStates { states });
        }
        if let Some(cost) = costs.chain([self.press_cost]).find(|&cost| cost > MAX_COST) {
            return Err(Error::CostTooHigh { cost });
        }
        self.validate_counters()?;
        self.validate_combination()?;
        self.validate_amounts()?;
        self.validate_goal()?;
        self.pattern().map_or(Ok(()), |pattern| pattern.validate(self.fit))
    }

    fn validate_amounts(&self) -> Result<(), Error> {
        let states = (self.ends == Ends::Wrap && !self.has_counters()).then(|| self.states());
        let is_too_high = |amount: i32| amount.unsigned_abs() >= states.unwrap_or(MAX_COUNT + 1);
        if let Some(Pattern::Amounts(drawing)) = self.pattern()
            && let Some(&amount) = drawing.amounts().iter().find(|&&amount| is_too_high(amount))
        {
            return Err(Error::PatternAmount { amount, states });
        }
        for (button, Button { changes, .. }) in (1..).zip(self.wiring().unwrap_or_default()) {
            for &(cell, amount) in changes {
                if is_too_high(amount) {
                    return Err(Error::AmountTooHigh { button, cell, amount, states });
                } else if amount < 0 && self.has_counters() {
                    return Err(Error::CountsDown { button, cell, amount });
                }
            }
            if let Some(pair) = changes.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                return Err(Error::TwoAmounts { button, cell: pair[0].0 });
            }
        }
        Ok(())
    }

    fn validate_goal(&self) -> Result<(), Error> {
        let check = |state: u32, states: u32| match self.has_counters() {
            _ if state < states => Ok(()),
            true => Err(Error::CounterTooHigh { value: state }),
            false => Err(Error::GoalState { state, states }),
        };
        match &self.goal {
            Goal::Off | Goal::On | Goal::Same | Goal::Fewest => Ok(()),
            Goal::All(state) => self.numbers_of_states().try_for_each(|states| check(*state, states)),
            Goal::Drawn(drawing) if drawing.states.len() != drawing.shape.cells() => {
                Err(Error::CellCount { expected: drawing.shape.cells(), found: drawing.states.len() })
            }
            Goal::Drawn(drawing) => {
                self.validate_states_on(&drawing.shape)?;
                let mut wanted = drawing.states.iter().enumerate();
                wanted.try_for_each(|(cell, state)| check(state.unwrap_or(0), self.states_of(cell)))
            }
        }
    }

    fn validate_states_on(&self, shape: &Shape) -> Result<(), Error> {
        match self.cell_states().map(|numbers| numbers.shape()).filter(|drawn| !drawn.depicts(shape)) {
            Some(drawn) => {
                Err(Error::DrawnShape { what: "states", drawn: drawn.clone(), board: shape.clone() })
            }
            None => Ok(()),
        }
    }

    /// Refuses the rules that have no meaning for counters.
    fn validate_counters(&self) -> Result<(), Error> {
        if !self.has_counters() {
            return Ok(());
        }
        let takes_off =
            matches!(self.pattern(), Some(Pattern::Amounts(it)) if it.amounts().iter().any(|&by| by < 0));
        let refusals = [
            (matches!(self.goal, Goal::Same | Goal::Fewest), "that goal: theirs is a number for each cell"),
            (self.hold_cost.is_some(), "holds: give each cell a button of its own instead"),
            (self.both_ways, "both-ways: they only count up"),
            (self.down || takes_off, "presses that take off: they only count up"),
            (self.ends != Ends::Wrap, "ends: they have no last state"),
            (self.order != Order::Any, "an order rule: they are neither lit nor dark"),
            (self.walk.is_some(), "a walk: give the cells a number of states and end stops instead"),
        ];
        refusals
            .iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |&(_, what)| Err(Error::CountersWith { what }))
    }

    /// Refuses options that make sense apart but not together.
    fn validate_combination(&self) -> Result<(), Error> {
        let (is_ordered, is_fewest) = (self.order != Order::Any, self.goal == Goal::Fewest);
        let is_apart = self.pattern() == Some(&Pattern::Lines) || self.buttons_on_cells() == Some(false);
        let can_overhang = self.pattern().is_some_and(Pattern::can_overhang);
        let has_costs = || {
            let buttons = self.wiring().unwrap_or_default();
            self.press_cost > 1 || buttons.iter().any(|button| button.cost.is_some())
        };
        Err(if is_ordered && self.hold_cost.is_some() {
            Error::OrderWithHolds
        } else if is_ordered && self.both_ways {
            Error::OrderWithReverses
        } else if is_ordered && is_apart {
            Error::ButtonsOffCells { what: "an order rule" }
        } else if self.walk.is_some() && is_apart || self.walk == Some(Controls::Pattern(Pattern::Lines)) {
            Error::ButtonsOffCells { what: "a walk" }
        } else if self.walk.is_none() && !self.start.is_empty() {
            Error::Conflict { what: "a start needs a walk: it says where the walk's first press may be" }
        } else if self.no_self && is_apart {
            Error::ButtonsOffCells { what: "no-self" }
        } else if self.pattern() == Some(&Pattern::Hex) && self.wrap != Wrap::None {
            Error::HexWithWrap
        } else if self.fit && !can_overhang {
            Error::NothingToFit
        } else if is_fewest && self.states() != 2 {
            Error::FewestWith { what: "more than two states" }
        } else if is_fewest && self.hold_cost.is_some() {
            Error::FewestWith { what: "holds" }
        } else if is_fewest && is_ordered {
            Error::FewestWith { what: "an order rule" }
        } else if is_fewest && self.is_ordered() {
            Error::FewestWith { what: "a walk, or cells that do not come round" }
        } else if is_fewest && has_costs() {
            Error::FewestWith { what: "a cost for presses" }
        } else {
            return Ok(());
        })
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
        self.validate_states_on(shape)?;
        let (cells, buttons) = (shape.cells(), self.buttons(shape));
        let is_missing = |cell: &usize| !(1..=cells).contains(cell);
        let fault = match &self.controls {
            Controls::Pattern(Pattern::Hex) => (1..shape.rows())
                .find(|&row| shape.row_len(row).abs_diff(shape.row_len(row - 1)) != 1)
                .map(|row| Error::HexRows { row: row + 1 }),
            Controls::Pattern(pattern) if pattern.is_point() => None,
            Controls::Pattern(pattern) => {
                let short_row = shape.short_row().map(|row| Error::ShortRow { row: row + 1 });
                short_row.or_else(|| self.overlap(pattern, shape))
            }
            Controls::Graph(edges) => (edges.iter().flat_map(|&(a, b)| [a, b]).find(is_missing))
                .map(|vertex| Error::GraphVertex { vertex, cells }),
            Controls::Wiring(_) if buttons != cells && self.order != Order::Any => {
                Some(Error::OrderWithoutCells { buttons, cells })
            }
            Controls::Wiring(_) if buttons != cells && self.on_cells == Some(true) => {
                Some(Error::ButtonCount { buttons, cells })
            }
            Controls::Wiring(_) if buttons != cells && self.walk.is_some() => {
                Some(Error::ButtonsOffCells { what: "a walk" })
            }
            Controls::Wiring(_) if buttons != cells && self.no_self => {
                Some(Error::ButtonsOffCells { what: "no-self" })
            }
            Controls::Wiring(buttons) => (1..).zip(buttons.iter()).find_map(|(button, wired)| {
                let cell = wired.changes.iter().map(|&(cell, _)| cell).find(is_missing)?;
                Some(Error::WiringCell { button, cell, cells })
            }),
        };
        let stray = |listed: &[usize]| listed.iter().copied().find(|button| !(1..=buttons).contains(button));
        let stray_lock = stray(&self.locked).map(|button| Error::LockedButton { button, buttons });
        let stray_start = stray(&self.start).map(|button| Error::StartButton { button, buttons });
        fault.or(stray_lock).or(stray_start).map_or(Ok(()), Err)
    }

    /// A cell that a pattern reaches twice, round the edges, changes once. With two amounts, that says nothing.
    fn overlap(&self, pattern: &Pattern, shape: &Shape) -> Option<Error> {
        let Pattern::Amounts(_) = pattern else { return None };
        let around =
            |by: isize, side: usize, wraps: bool| if wraps { by.rem_euclid(side as isize) } else { by };
        let mut amount_at = HashMap::new();
        let mut steps = pattern.steps().into_iter().zip(pattern.step_amounts());
        let is_twice = steps.any(|((down, right), amount)| {
            let down = around(down, shape.rows(), self.wrap.is_vertical());
            let right = around(right, shape.columns(), self.wrap.is_horizontal());
            *amount_at.entry((down, right)).or_insert(amount) != amount
        });
        let what = "the pattern wraps onto itself, and so has two different amounts for one cell";
        is_twice.then_some(Error::Conflict { what })
    }
}

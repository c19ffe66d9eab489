//! Which shapes and rules make sense, alone and on a shape.

use super::{Button, Controls, Error, Goal, MAX_CELLS, MAX_COST, Order, Pattern, Rules, Shape, Wrap};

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
        self.validate_combination()?;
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
        self.pattern().map_or(Ok(()), |pattern| pattern.validate(self.fit))
    }

    /// Refuses options that make sense apart but not together.
    fn validate_combination(&self) -> Result<(), Error> {
        let (is_ordered, is_fewest) = (self.order != Order::Any, self.goal == Goal::Fewest);
        let is_apart = self.pattern() == Some(&Pattern::Lines) || self.buttons_on_cells() == Some(false);
        let can_overhang = !matches!(self.pattern(), None | Some(Pattern::RowColumn | Pattern::Lines));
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
        } else if self.no_self && is_apart {
            Error::ButtonsOffCells { what: "no-self" }
        } else if self.pattern() == Some(&Pattern::Hex) && self.wrap != Wrap::None {
            Error::HexWithWrap
        } else if self.fit && !can_overhang {
            Error::NothingToFit
        } else if is_fewest && self.states != 2 {
            Error::FewestWith { what: "more than two states" }
        } else if is_fewest && self.hold_cost.is_some() {
            Error::FewestWith { what: "holds" }
        } else if is_fewest && is_ordered {
            Error::FewestWith { what: "an order rule" }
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
        let (cells, buttons) = (shape.cells(), self.buttons(shape));
        let is_missing = |cell: &usize| !(1..=cells).contains(cell);
        let fault = match &self.controls {
            Controls::Pattern(Pattern::Hex) => (1..shape.rows())
                .find(|&row| shape.row_len(row).abs_diff(shape.row_len(row - 1)) != 1)
                .map(|row| Error::HexRows { row: row + 1 }),
            Controls::Pattern(_) => shape.short_row().map(|row| Error::ShortRow { row: row + 1 }),
            Controls::Graph(edges) => (edges.iter().flat_map(|&(a, b)| [a, b]).find(is_missing))
                .map(|vertex| Error::GraphVertex { vertex, cells }),
            Controls::Wiring(_) if buttons != cells && self.order != Order::Any => {
                Some(Error::OrderWithoutCells { buttons, cells })
            }
            Controls::Wiring(_) if buttons != cells && self.on_cells == Some(true) => {
                Some(Error::ButtonCount { buttons, cells })
            }
            Controls::Wiring(_) if buttons != cells && self.no_self => {
                Some(Error::ButtonsOffCells { what: "no-self" })
            }
            Controls::Wiring(buttons) => (1..).zip(buttons.iter()).find_map(|(button, wired)| {
                let cell = wired.changes.iter().map(|&(cell, _)| cell).find(is_missing)?;
                Some(Error::WiringCell { button, cell, cells })
            }),
        };
        let stray_lock = self.locked.iter().find(|button| !(1..=buttons).contains(button));
        fault.or(stray_lock.map(|&button| Error::LockedButton { button, buttons })).map_or(Ok(()), Err)
    }
}

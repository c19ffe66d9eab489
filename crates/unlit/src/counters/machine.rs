//! Counters, their goal and their buttons.

use unlit_core::model::{Controls, MAX_COUNT, Puzzle};
use unlit_core::verify::Fault;
use unlit_core::{Error, Goal, Order, Rules, Shape};
use unlit_text::notation::MAX_LINKS;

/// Cells that count up, the value that each must reach, and the buttons that raise them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    pub(super) shape: Shape,
    pub(super) start: Vec<u32>,
    pub(super) goal: Vec<Option<u32>>,
    pub(super) buttons: Vec<Button>,
    are_buttons_on_cells: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Button {
    /// Cell numbers, ascending, each with an amount that is not 0.
    pub changes: Vec<(usize, u32)>,
    pub cost: u32,
    pub name: Option<String>,
    pub is_locked: bool,
}

impl Machine {
    /// A machine with the buttons and costs of `rules`, and a start and a goal for each cell in reading order.
    /// A goal of `None` is any value. The cells have the rules' shape, or else stand in one row.
    ///
    /// A button may add any amount. The rules must leave the states and the goal as they are by default, and
    /// have no holds, order rule or reverses.
    pub fn new(
        rules: &Rules,
        start: impl IntoIterator<Item = u32>,
        goal: impl IntoIterator<Item = Option<u32>>,
    ) -> Result<Self, Error> {
        let start = Vec::from_iter(start);
        let shape = rules.shape().cloned().unwrap_or(Shape::rectangle(1, start.len()));
        Self::assemble(rules, shape, start, goal.into_iter().collect())
    }

    /// As [`new`](Self::new), for a board of this shape.
    pub(super) fn assemble(
        rules: &Rules,
        shape: Shape,
        start: Vec<u32>,
        goal: Vec<Option<u32>>,
    ) -> Result<Self, Error> {
        check_rules(rules)?;
        if let Some(found) = [start.len(), goal.len()].into_iter().find(|&found| found != shape.cells()) {
            return Err(Error::CellCount { expected: shape.cells(), found });
        }
        if let Some(&value) = start.iter().chain(goal.iter().flatten()).find(|&&value| value > MAX_COUNT) {
            return Err(Error::CounterTooHigh { value });
        }
        let puzzle = Puzzle::new(&with_unit_amounts(rules), &shape)?;
        if rules.pattern().is_some() && puzzle.buttons().saturating_mul(puzzle.most_effects()) > MAX_LINKS {
            return Err(Error::MachineTooLarge);
        }
        let buttons = list_buttons(&puzzle, rules);
        let machine =
            Self { are_buttons_on_cells: rules.buttons_sit_on(&shape), shape, start, goal, buttons };
        machine.most_cost().map(|_| machine).ok_or(Error::MachineTooLarge)
    }

    /// The outline of the cells.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Whether button *i* sits on cell *i*.
    pub fn buttons_sit_on_cells(&self) -> bool {
        self.are_buttons_on_cells
    }

    /// The value at which each cell starts, in reading order.
    pub fn start(&self) -> &[u32] {
        &self.start
    }

    /// The value that each cell must reach; `None` is any.
    pub fn goal(&self) -> &[Option<u32>] {
        &self.goal
    }

    /// The value of each cell after so many presses of each button.
    pub(super) fn after(&self, counts: &[u32]) -> Vec<u128> {
        let mut values: Vec<u128> = self.start.iter().map(|&value| value.into()).collect();
        for (button, &times) in self.buttons.iter().zip(counts).filter(|&(_, &times)| times > 0) {
            for &(cell, amount) in &button.changes {
                values[cell - 1] += u128::from(u64::from(amount) * u64::from(times));
            }
        }
        values
    }

    /// Checks that so many presses of each button take every cell to its goal.
    pub(super) fn check_goal(&self, counts: &[u32]) -> Result<(), Fault> {
        for (cell, (value, goal)) in (1..).zip(self.after(counts).into_iter().zip(&self.goal)) {
            if let Some(wanted) = goal.filter(|&wanted| value != wanted.into()) {
                return Err(Fault::WrongCounter {
                    cell,
                    value: value.try_into().unwrap_or(u32::MAX),
                    wanted,
                });
            }
        }
        Ok(())
    }

    /// What so many presses of each button cost. Only presses that no cell needs can make it saturate.
    pub(super) fn cost_of(&self, counts: &[u32]) -> u64 {
        let costs =
            self.buttons.iter().zip(counts).map(|(button, &times)| u64::from(button.cost) * u64::from(times));
        costs.fold(0, u64::saturating_add)
    }

    pub(super) fn cells(&self) -> usize {
        self.start.len()
    }

    /// How far the cell with this index is below its goal, if it has one.
    pub(super) fn lack(&self, cell: usize) -> Option<i64> {
        Some(i64::from(self.goal[cell]?) - i64::from(self.start[cell]))
    }

    /// No solution that the search looks at costs more, since each press brings a cell nearer to its goal.
    fn most_cost(&self) -> Option<u64> {
        let lack: u64 = (0..self.cells()).filter_map(|cell| u64::try_from(self.lack(cell)?).ok()).sum();
        lack.checked_mul(self.buttons.iter().map(|button| button.cost.into()).max().unwrap_or(0))
    }
}

/// Refuses the rules that have no meaning for counters. Each part is named, so that no new one is ignored.
pub(super) fn check_rules(rules: &Rules) -> Result<(), Error> {
    let Rules {
        shape: _,
        controls: _,
        wrap: _,
        press_cost: _,
        locked: _,
        fit: _,
        no_self: _,
        on_cells: _,
        both_ways,
        states,
        goal,
        hold_cost,
        order,
        ends: _,
        down: _,
        walk,
        start: _,
        tiles,
    } = rules;
    let refusals = [
        (
            rules.is_ordered() && *order == Order::Any || rules.down() || walk.is_some() || tiles.is_some(),
            "these rules",
        ),
        (*states != unlit_core::model::States::All(2), "a number of states: they count up and never wrap"),
        (*goal != Goal::Off, "a goal of states: their goal is a number for each cell"),
        (hold_cost.is_some(), "holds: give each cell a button of its own instead"),
        (*both_ways, "both-ways: they only count up"),
        (*order != Order::Any, "an order rule: they are neither lit nor dark"),
    ];
    refusals
        .iter()
        .find(|(applies, _)| *applies)
        .map_or(Ok(()), |&(_, what)| Err(Error::CountersWith { what }))
}

/// The rules with every amount made 1, so that they are valid with two states.
fn with_unit_amounts(rules: &Rules) -> Rules {
    let mut rules = rules.clone();
    if let Controls::Wiring(buttons) = &mut rules.controls
        && buttons.iter().flat_map(|button| &button.changes).any(|&(_, amount)| amount > 1)
    {
        let changes = std::sync::Arc::make_mut(buttons).iter_mut().flat_map(|button| &mut button.changes);
        changes.for_each(|(_, amount)| *amount = (*amount).min(1));
    }
    rules
}

/// The puzzle says which cells a press changes, and the wiring of `rules` by how much.
fn list_buttons(puzzle: &Puzzle, rules: &Rules) -> Vec<Button> {
    let mut effects = Vec::new();
    let list = |index: usize| {
        let wired = rules.wiring().map(|buttons| &buttons[index]);
        let amount = |cell: usize| {
            let Some(unlit_core::Button { changes, .. }) = wired else { return 1 };
            changes[changes.partition_point(|&(changed, _)| changed < cell)].1 as u32
        };
        puzzle.effects(index, &mut effects);
        Button {
            changes: effects.iter().map(|effect| (effect.cell + 1, amount(effect.cell + 1))).collect(),
            cost: puzzle.press_cost(index),
            name: wired.and_then(|button| button.name.clone()),
            is_locked: puzzle.is_locked(index),
        }
    };
    (0..puzzle.buttons()).map(list).collect()
}

//! A puzzle as a list of moves, each with a condition and an effect.

use super::tuning::{LISTING_WORK, STEP_BYTES};
use unlit_core::control::{Bytes, Control};
use unlit_core::model::{Change, Pricing, Puzzle};
use unlit_core::{Ends, Limit, Move, Order, Run};

/// The cells, the goal and the moves of any puzzle. A board is the state of each cell, and a *position* is a board
/// and a [`Turn`].
#[derive(Clone, Debug)]
pub(crate) struct Mechanism {
    /// How many states each cell has.
    pub sizes: Vec<u32>,
    /// The state in which each cell must end, or if the goal is `same`, nothing.
    pub goal: Vec<Option<u32>>,
    pub is_goal_same: bool,
    pub ends: Ends,
    pub order: Order,
    /// The presses of the buttons that are not locked, then any reverses in the same order, and then any holds.
    pub steps: Vec<Step>,
    /// For each place at which a walk can stand, the steps that may follow. Without a walk there is only place 0.
    pub exits: Vec<Vec<u32>>,
    pub first_turn: Turn,
}

/// One move.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub name: Move,
    pub cost: u32,
    pub changes: Vec<Change>,
}

/// What the moves so far mean for the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn {
    /// The number of the button on which a walk stands, or 0 before it begins.
    pub place: u32,
    /// Whether a dark button is next under [`Order::Alternate`].
    pub is_dark: bool,
}

impl Step {
    /// The index of the button, unless this is a hold.
    #[inline]
    pub fn button(&self) -> Option<usize> {
        match self.name {
            Move::Press(button) | Move::Reverse(button) => Some(button - 1),
            Move::Hold(_) => None,
        }
    }

    pub fn is_reverse(&self) -> bool {
        matches!(self.name, Move::Reverse(_))
    }
}

impl Mechanism {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        let (rules, cells) = (&puzzle.rules, 0..puzzle.cells());
        let steps = steps(puzzle, control)?;
        let is_goal_same = puzzle.is_goal_same();
        Ok(Self {
            sizes: cells.clone().map(|cell| rules.states_of(cell)).collect(),
            goal: cells.map(|cell| rules.goal.state_of(cell).filter(|_| !is_goal_same)).collect(),
            is_goal_same,
            ends: rules.ends,
            order: rules.order,
            exits: exits(puzzle, &steps, control)?,
            steps,
            first_turn: Turn {
                place: puzzle.last_press.map_or(0, |button| button as u32 + 1),
                is_dark: puzzle.first_turn == 1,
            },
        })
    }

    pub fn cells(&self) -> usize {
        self.sizes.len()
    }

    pub fn has_walk(&self) -> bool {
        self.exits.len() > 1
    }

    /// The highest state in which all cells can be alike.
    pub fn highest_common_state(&self) -> u32 {
        self.sizes.iter().min().map_or(0, |size| size - 1)
    }

    /// The step that undoes a press, where buttons go both ways.
    pub fn reverse_of(&self, press: usize) -> Option<usize> {
        let presses = self.steps.partition_point(|step| matches!(step.name, Move::Press(_)));
        Some(presses + press)
            .filter(|&at| press < presses && self.steps.get(at).is_some_and(Step::is_reverse))
    }

    #[inline]
    pub fn is_solved(&self, board: &[u32]) -> bool {
        match self.is_goal_same {
            true => board.iter().all(|&state| state == board[0]),
            false => board.iter().zip(&self.goal).all(|(&state, goal)| goal.is_none_or(|goal| goal == state)),
        }
    }

    /// The steps that a walk allows on a turn. The board may still forbid them.
    #[inline]
    pub fn exits(&self, turn: Turn) -> impl Iterator<Item = usize> {
        self.exits[turn.place as usize].iter().map(|&step| step as usize)
    }

    #[inline]
    pub fn turn_after(&self, turn: Turn, step: usize) -> Turn {
        self.steps[step].button().map_or(turn, |button| Turn {
            place: if self.has_walk() { button as u32 + 1 } else { 0 },
            is_dark: self.order == Order::Alternate && !turn.is_dark,
        })
    }

    /// Whether the order rule and the ends allow a step.
    #[inline]
    pub fn allows(&self, board: &[u32], turn: Turn, step: usize) -> bool {
        let is_in_order = |button: usize| self.order.allows(board[button] != 0, turn.is_dark.into());
        (self.order == Order::Any || self.steps[step].button().is_none_or(is_in_order))
            && (self.ends != Ends::Stop
                || self.steps[step].changes.iter().all(|at| self.after(board, at, 1).is_some()))
    }

    /// How often in a row the ends allow a step.
    #[inline]
    pub fn room(&self, board: &[u32], step: usize) -> u64 {
        let room = |&Change { cell, amount }: &Change| {
            let states = if amount > 0 { self.sizes[cell] - 1 - board[cell] } else { board[cell] };
            if amount.unsigned_abs() == 1 { states } else { states / amount.unsigned_abs() }
        };
        let stops = self.steps[step].changes.iter().filter(|_| self.ends == Ends::Stop);
        stops.map(room).min().map_or(u64::MAX, u64::from)
    }

    /// Makes a step so many times. The ends allow that, and unless they wrap, the times fit 32 bits.
    #[inline]
    pub fn play(&self, board: &mut [u32], step: usize, times: u64) {
        for change in &self.steps[step].changes {
            board[change.cell] = self.after(board, change, times).expect("the ends allow it");
        }
    }

    #[inline]
    pub fn after(&self, board: &[u32], &Change { cell, amount }: &Change, times: u64) -> Option<u32> {
        self.ends.add(board[cell], i64::from(amount).saturating_mul(times as i64), self.sizes[cell])
    }

    /// The states from which a change leads to `state`. Only a cell that is clamped can have several.
    #[inline]
    pub fn before(&self, state: u32, &Change { cell, amount }: &Change) -> std::ops::Range<u32> {
        let size = self.sizes[cell];
        let exact = i64::from(state) - i64::from(amount);
        let (first, last) = match self.ends {
            Ends::Wrap if !(0..size.into()).contains(&exact) => {
                let earlier = exact.rem_euclid(size.into());
                (earlier, earlier)
            }
            Ends::Clamp if amount > 0 && state == size - 1 => (exact, state.into()),
            Ends::Clamp if amount < 0 && state == 0 => (0, exact),
            _ => (exact, exact),
        };
        first.clamp(0, size.into()) as u32..(last + 1).clamp(0, size.into()) as u32
    }

    /// The cost of some steps, each made so many times, and their moves.
    pub fn runs(&self, steps: impl IntoIterator<Item = (usize, u64)>) -> (u64, Vec<Run>) {
        let mut cost = 0u64;
        let run = |(step, times): (usize, u64)| {
            cost = cost.saturating_add(times.saturating_mul(self.steps[step].cost.into()));
            Run { step: self.steps[step].name, times }
        };
        let runs = steps.into_iter().filter(|&(_, times)| times > 0).map(run).collect();
        (cost, runs)
    }
}

fn steps(puzzle: &Puzzle, control: &Control) -> Result<Vec<Step>, Limit> {
    let is_two_way = puzzle.class.pricing == Pricing::TwoWay;
    let press_bytes = STEP_BYTES + Bytes::of::<Change>(puzzle.most_effects());
    control.afford(
        press_bytes.times(puzzle.buttons()).times(1 + usize::from(is_two_way))
            + STEP_BYTES.times(puzzle.cells()),
    )?;
    let (mut steps, mut changes, mut pace) =
        (Vec::with_capacity(puzzle.buttons()), Vec::new(), control.pace());
    for button in (0..puzzle.buttons()).filter(|&button| !puzzle.is_locked(button)) {
        puzzle.changes(button, &mut changes);
        pace.spend(LISTING_WORK.times(changes.len()))?;
        steps.push(Step {
            name: Move::Press(button + 1),
            cost: puzzle.press_cost(button),
            changes: changes.clone(),
        });
    }
    for press in 0..if is_two_way { steps.len() } else { 0 } {
        let (Step { cost, changes, .. }, button) = (&steps[press], steps[press].button().unwrap_or(0));
        let changes = changes.iter().map(|&change| Change { amount: -change.amount, ..change }).collect();
        steps.push(Step { name: Move::Reverse(button + 1), cost: *cost, changes });
    }
    if let Some(cost) = puzzle.hold_cost() {
        let hold =
            |cell| Step { name: Move::Hold(cell + 1), cost, changes: vec![Change { cell, amount: 1 }] };
        steps.extend((0..puzzle.cells()).map(hold));
    }
    Ok(steps)
}

fn exits(puzzle: &Puzzle, steps: &[Step], control: &Control) -> Result<Vec<Vec<u32>>, Limit> {
    let all = 0..steps.len() as u32;
    if !puzzle.rules.has_walk() {
        return Ok(vec![all.collect()]);
    }
    let (mut steps_of, mut holds) = (vec![Vec::new(); puzzle.buttons()], Vec::new());
    for (index, step) in all.clone().zip(steps) {
        step.button().map_or(&mut holds, |button| &mut steps_of[button]).push(index);
    }
    let (mut exits, mut listed, mut pace) = (Vec::new(), 0, control.pace());
    for last in std::iter::once(None).chain((0..puzzle.buttons()).map(Some)) {
        let next: Vec<_> = match puzzle.next_steps(last) {
            Some(buttons) => {
                buttons.iter().flat_map(|&button| &steps_of[button]).chain(&holds).copied().collect()
            }
            None => all.clone().collect(),
        };
        listed += next.len();
        control.afford(Bytes::of::<u32>(listed))?;
        pace.spend(LISTING_WORK.times(next.len()))?;
        exits.push(next);
    }
    Ok(exits)
}

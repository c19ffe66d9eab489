//! Some of the cells, as a chain of steps between numbered states.
//!
//! A state has a digit for each slot: what the presses so far have added to the open cell in that slot.

use super::order::Order;
use super::problem::{Link, Problem};
use crate::Limit;
use crate::control::Control;

pub(super) struct Strip {
    /// The number of states.
    pub size: usize,
    /// A step for each button that reaches the strip.
    pub steps: Vec<Step>,
}

/// What one button does to one strip.
pub(super) struct Step {
    pub turn: usize,
    pub states: u8,
    /// Cells that close come first, as their slots may pass to cells that open.
    touches: Vec<Touch>,
    /// The amount and gap of each cell that no other button reaches, and that so needs no slot.
    alone: Vec<(u8, u8)>,
    masks: Masks,
}

struct Touch {
    /// The value of a 1 in the cell's slot.
    stride: usize,
    amount: u8,
    /// The cell's gap, if this is its last button.
    closing: Option<u8>,
}

/// The touches as bits, for two states.
#[derive(Default)]
struct Masks {
    closing: usize,
    gap: usize,
    flipped: usize,
}

impl Strip {
    /// The widths of the strips that [`cut`](Self::cut) would make.
    pub fn widths(
        problem: &Problem,
        order: &Order,
        count: usize,
        control: &Control,
    ) -> Result<Vec<u32>, Limit> {
        Ok(order.slots(problem, count, strip_of(order, count), control)?.1)
    }

    /// Divides the cells among `count` strips of neighbouring lanes. Their sizes must fit a `usize`.
    pub fn cut(
        problem: &Problem,
        order: &Order,
        gap: &[u8],
        count: usize,
        control: &Control,
    ) -> Result<Vec<Self>, Limit> {
        let (states, strip_of) = (problem.states, strip_of(order, count));
        let (slots, widths) = order.slots(problem, count, &strip_of, control)?;
        let power = |exponent| usize::from(states).pow(exponent);
        let empty = |width| Self { size: power(width), steps: Vec::new() };
        let mut strips: Vec<_> = widths.into_iter().map(empty).collect();
        let mut pace = control.pace();
        for (turn, &button) in order.buttons.iter().enumerate() {
            pace.spend(problem.effort_of(button))?;
            for &Link { to, amount } in &problem.cells_of[button] {
                let cell = to as usize;
                let (steps, (first, last)) = (&mut strips[strip_of(cell)].steps, order.spans[cell]);
                let mut step = steps.pop_if(|step| step.turn == turn).unwrap_or(Step::new(turn, states));
                if first == last {
                    step.alone.push((amount, gap[cell]));
                } else {
                    let closing = (last as usize == turn).then_some(gap[cell]);
                    step.add(Touch { stride: power(slots[cell]), amount, closing });
                }
                steps.push(step);
            }
        }
        Ok(strips)
    }
}

fn strip_of(order: &Order, count: usize) -> impl Fn(usize) -> usize {
    let lanes = order.lane_count() as u64;
    move |cell| ((2 * u64::from(order.lanes[cell]) + 1) * count as u64 / (2 * lanes)) as usize
}

impl Step {
    fn new(turn: usize, states: u8) -> Self {
        Self { turn, states, touches: Vec::new(), alone: Vec::new(), masks: Masks::default() }
    }

    fn add(&mut self, touch: Touch) {
        if let Some(gap) = touch.closing {
            self.masks.closing |= touch.stride;
            self.masks.gap |= if gap == 0 { 0 } else { touch.stride };
            self.touches.insert(0, touch);
        } else {
            self.masks.flipped |= touch.stride;
            self.touches.push(touch);
        }
    }

    /// The state after pressing so many times, and the holds that the cells leaving their slots need.
    #[inline(always)]
    pub fn apply(&self, state: usize, times: u8) -> (usize, u32) {
        if self.states > 2 {
            return self.apply_by_digit(state, times);
        }
        let (Masks { closing, gap, flipped }, pressed) = (&self.masks, usize::from(times).wrapping_neg());
        (state & !closing ^ flipped & pressed, ((state ^ gap ^ pressed) & closing).count_ones())
    }

    fn apply_by_digit(&self, mut state: usize, times: u8) -> (usize, u32) {
        let (states, mut holds) = (u32::from(self.states), 0);
        for &Touch { stride, amount, closing } in &self.touches {
            let digit = state / stride % states as usize;
            let sum = (digit as u32 + u32::from(times) * u32::from(amount)) % states;
            state -= digit * stride;
            match closing.map(u32::from) {
                Some(gap) => holds += if gap < sum { gap + states - sum } else { gap - sum },
                None => state += sum as usize * stride,
            }
        }
        (state, holds)
    }

    /// The cost that does not depend on the state: of the presses, and of holds on cells without a slot.
    pub fn price(&self, times: u8, press: i64, hold: i64) -> i64 {
        let (times, states) = (i64::from(times), i64::from(self.states));
        let holds =
            |&(amount, gap): &(u8, u8)| (i64::from(gap) - times * i64::from(amount)).rem_euclid(states);
        press * times + hold * self.alone.iter().map(holds).sum::<i64>()
    }

    /// How many cells the button reaches here.
    pub fn reach(&self) -> usize {
        self.touches.len() + self.alone.len()
    }

    /// The bits of a state's number that the step may read or change.
    pub fn bits_used(&self) -> usize {
        if self.states == 2 { self.masks.closing | self.masks.flipped } else { usize::MAX }
    }
}

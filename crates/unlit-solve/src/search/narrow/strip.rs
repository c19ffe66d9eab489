//! Some of the cells, as a chain of transitions between numbered states.
//!
//! A state has a digit for each slot: what the presses so far have added to the open cell in that slot. Take
//! three lights in a row, all lit, where a press changes a light and its neighbours:
//!
//! | Turn | Opens | Closes | State before | After a press | After none |
//! | --- | --- | --- | --- | --- | --- |
//! | Button 1 | Lights 1, 2 | | `00` | `11` | `00` |
//! | Button 2 | Light 3, in 1's slot | Light 1 | `11` | `10` and a hold | `01` |

use super::elimination::{EliminationOrder, Span};
use crate::search::network::{Link, Network};
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::model::Pricing;

/// The most states of a strip whose cells have more than two.
pub(super) const MOST_DIGIT_STATES: u64 = 1 << 32;

pub(super) struct Strip {
    /// The number of states.
    pub size: usize,
    /// One for each button that reaches the strip.
    pub transitions: Vec<Transition>,
}

/// What a press and a hold cost at one transition, in the units of its table.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub press: i64,
    pub hold: i64,
}

/// What one button does to one strip.
pub(super) struct Transition {
    pub turn: usize,
    pub states: u8,
    pricing: Pricing,
    /// Cells that close come first, as their slots may pass to cells that open.
    touches: Vec<Touch>,
    lone_cells: Vec<LoneCell>,
    masks: Masks,
}

/// What a button does to an open cell.
struct Touch {
    /// The value of a 1 in the cell's slot.
    stride: usize,
    /// 2^64 over the value of a 1 in the next slot, rounded up.
    reciprocal: u64,
    amount: u8,
    /// The cell's gap, if this is its last button.
    closing: Option<u8>,
}

/// A cell that no other button reaches, and that so needs no slot.
struct LoneCell {
    amount: u8,
    gap: u8,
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
        network: &Network,
        order: &EliminationOrder,
        count: usize,
        control: &Control,
    ) -> Result<Vec<u32>, Limit> {
        Ok(order.slots(network, count, strip_of(order, count), control)?.widths)
    }

    /// Divides the cells among `count` strips of neighbouring lanes. Their sizes must fit a `usize`.
    pub fn cut(
        network: &Network,
        order: &EliminationOrder,
        gap: &[u8],
        count: usize,
        control: &Control,
    ) -> Result<Vec<Self>, Limit> {
        let strip_of = strip_of(order, count);
        let slots = order.slots(network, count, &strip_of, control)?;
        let power = |exponent| usize::from(network.states).pow(exponent);
        let empty = |&width| Self { size: power(width), transitions: Vec::new() };
        let mut strips: Vec<_> = slots.widths.iter().map(empty).collect();
        let mut pace = control.pace();
        for (turn, &button) in order.buttons.iter().enumerate() {
            pace.spend(network.work_of(button))?;
            for &Link { to, amount } in &network.cells_of[button] {
                let cell = to as usize;
                let transition = strips[strip_of(cell)].transition_at(turn, network);
                let Span { first, last } = order.spans[cell];
                if first == last {
                    transition.lone_cells.push(LoneCell { amount, gap: gap[cell] });
                } else {
                    let closing = (last as usize == turn).then_some(gap[cell]);
                    let stride = power(slots.of_cell[cell]);
                    let reciprocal = u64::MAX / (stride as u64 * u64::from(network.states)) + 1;
                    transition.add(Touch { stride, reciprocal, amount, closing });
                }
            }
        }
        Ok(strips)
    }

    /// The transition of the latest turn, which is begun if it is new.
    fn transition_at(&mut self, turn: usize, network: &Network) -> &mut Transition {
        if self.transitions.last().is_none_or(|last| last.turn != turn) {
            self.transitions.push(Transition {
                turn,
                states: network.states,
                pricing: network.pricing,
                touches: Vec::new(),
                lone_cells: Vec::new(),
                masks: Masks::default(),
            });
        }
        self.transitions.last_mut().expect("there is one now")
    }

    /// The entries in the tables of all its turns.
    pub fn entries(&self) -> usize {
        self.size.saturating_mul(self.transitions.len())
    }
}

/// The strip in which the middle of a cell's lane lies.
fn strip_of(order: &EliminationOrder, count: usize) -> impl Fn(usize) -> usize {
    let lanes = order.lane_count() as u64;
    move |cell| ((2 * u64::from(order.lanes[cell]) + 1) * count as u64 / (2 * lanes)) as usize
}

/// Where some presses of a button lead.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub state: usize,
    /// The holds that the cells which leave their slots need.
    pub holds: u32,
}

impl Transition {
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

    #[inline(always)]
    pub fn apply(&self, state: usize, times: u8) -> Arrival {
        if self.states > 2 {
            return self.apply_by_digit(state, times);
        }
        let Masks { closing, gap, flipped } = self.masks;
        let all_if_pressed = usize::from(times).wrapping_neg();
        let left_wrong = (state ^ gap ^ all_if_pressed) & closing;
        Arrival { state: (state & !closing) ^ (flipped & all_if_pressed), holds: left_wrong.count_ones() }
    }

    /// Division would take most of a beam's time. Times the reciprocal, the state's higher digits overflow and leave
    /// a fraction whose first digit is the one wanted. That is exact up to [`MOST_DIGIT_STATES`].
    #[inline(always)]
    fn apply_by_digit(&self, mut state: usize, times: u8) -> Arrival {
        let states = u32::from(self.states);
        let mut holds = 0;
        for &Touch { stride, reciprocal, amount, closing } in &self.touches {
            let fraction = (state as u64).wrapping_mul(reciprocal);
            let digit = ((u128::from(fraction) * u128::from(states)) >> u64::BITS) as usize;
            let added =
                if amount == 1 { times.into() } else { u32::from(times) * u32::from(amount) % states };
            let sum = digit as u32 + added;
            let sum = if sum < states { sum } else { sum - states };
            state -= digit * stride;
            match closing.map(u32::from) {
                Some(gap) => holds += if gap < sum { gap + states - sum } else { gap - sum },
                None => state += sum as usize * stride,
            }
        }
        Arrival { state, holds }
    }

    /// The cost that does not depend on the state: of the presses, and of holds on cells without a slot.
    pub fn fixed_cost(&self, times: u8, prices: Prices) -> i64 {
        let moves = i64::from(self.moves_for(times));
        let times = i64::from(times);
        let holds = |cell: &LoneCell| {
            (i64::from(cell.gap) - times * i64::from(cell.amount)).rem_euclid(self.states.into())
        };
        prices.press * moves + prices.hold * self.lone_cells.iter().map(holds).sum::<i64>()
    }

    /// How many presses are paid for when the button advances by `times`.
    pub fn moves_for(&self, times: u8) -> u8 {
        self.pricing.moves_for(times, self.states)
    }

    /// How many cells the button reaches here.
    pub fn reach(&self) -> usize {
        self.touches.len() + self.lone_cells.len()
    }

    /// The bits of a state's number that the transition may read or change.
    pub fn bits_used(&self) -> usize {
        if self.states == 2 { self.masks.closing | self.masks.flipped } else { usize::MAX }
    }
}

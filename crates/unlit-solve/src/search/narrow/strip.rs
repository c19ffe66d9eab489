//! Some of the cells, as a chain of transitions between numbered states.
//!
//! A state has a digit for each slot: what the presses so far have added to the open cell in that slot. Take
//! three lights in a row, all lit, where a press changes a light and its neighbours:
//!
//! | Turn | Opens | Closes | State before | After a press | After none |
//! | --- | --- | --- | --- | --- | --- |
//! | Button 1 | Lights 1, 2 | | `00` | `11` | `00` |
//! | Button 2 | Light 3, in 1's slot | Light 1 | `11` | `10` and a hold | `01` |

use crate::search::network::Network;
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
    /// The windows to the previous and to the next strip that the button reaches.
    pub windows: [Option<Window>; 2],
}

/// What one strip sees of a window: the open cells that it shares with its neighbour, before the turn.
pub(super) struct Window {
    /// Windows are numbered by their turns, and both strips have the same number.
    pub number: usize,
    /// The value of a 1 in the slot of each cell. Both strips list the cells in the same order.
    pub strides: Vec<usize>,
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
    /// How many parts of each hold this strip pays, up to two.
    weight: u8,
}

/// A cell that no other button reaches, and that so needs no slot.
struct LoneCell {
    amount: u8,
    gap: u8,
    weight: u8,
}

/// The touches as bits, for two states.
#[derive(Default)]
struct Masks {
    closing: usize,
    /// The closing cells with a weight of at least 1, and of 2.
    paid: usize,
    doubled: usize,
    gap: usize,
    flipped: usize,
}

impl Strip {
    /// Adds the transition of a turn, which as yet reaches no cell.
    pub fn begin(&mut self, turn: usize, network: &Network) {
        self.transitions.push(Transition {
            turn,
            states: network.states,
            pricing: network.pricing,
            touches: Vec::new(),
            lone_cells: Vec::new(),
            masks: Masks::default(),
            windows: [None, None],
        });
    }

    /// The entries in the tables of all its turns.
    pub fn entries(&self) -> usize {
        self.size.saturating_mul(self.transitions.len())
    }
}

/// Where some presses of a button lead.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub state: usize,
    /// The holds that the cells which leave their slots need.
    pub holds: u32,
}

impl Transition {
    /// Notes that the button adds `amount` to the open cell whose digit is worth `stride`. `closing` is that cell's
    /// gap if this is its last button, and each of its holds counts `weight` times.
    pub fn add_open_cell(&mut self, stride: usize, amount: u8, closing: Option<u8>, weight: u8) {
        let reciprocal = u64::MAX / (stride as u64 * u64::from(self.states)) + 1;
        let touch = Touch { stride, reciprocal, amount, closing, weight };
        if let Some(gap) = closing {
            self.masks.closing |= stride;
            self.masks.paid |= if weight > 0 { stride } else { 0 };
            self.masks.doubled |= if weight == 2 { stride } else { 0 };
            self.masks.gap |= if gap == 0 { 0 } else { stride };
            self.touches.insert(0, touch);
        } else {
            self.masks.flipped |= stride;
            self.touches.push(touch);
        }
    }

    pub fn add_lone_cell(&mut self, amount: u8, gap: u8, weight: u8) {
        self.lone_cells.push(LoneCell { amount, gap, weight });
    }

    #[inline(always)]
    pub fn apply(&self, state: usize, times: u8) -> Arrival {
        if self.states > 2 {
            return self.apply_by_digit(state, times);
        }
        let Masks { closing, paid, doubled, gap, flipped } = self.masks;
        let all_if_pressed = usize::from(times).wrapping_neg();
        let left_wrong = (state ^ gap ^ all_if_pressed) & paid;
        Arrival {
            state: (state & !closing) ^ (flipped & all_if_pressed),
            holds: left_wrong.count_ones() + (left_wrong & doubled).count_ones(),
        }
    }

    /// Division would take most of a beam's time. Times the reciprocal, the state's higher digits overflow and leave
    /// a fraction whose first digit is the one wanted. That is exact up to [`MOST_DIGIT_STATES`].
    #[inline(always)]
    fn apply_by_digit(&self, mut state: usize, times: u8) -> Arrival {
        let states = u32::from(self.states);
        let mut holds = 0;
        for &Touch { stride, reciprocal, amount, closing, weight } in &self.touches {
            let fraction = (state as u64).wrapping_mul(reciprocal);
            let digit = ((u128::from(fraction) * u128::from(states)) >> u64::BITS) as usize;
            let added =
                if amount == 1 { times.into() } else { u32::from(times) * u32::from(amount) % states };
            let sum = digit as u32 + added;
            let sum = if sum < states { sum } else { sum - states };
            state -= digit * stride;
            match closing.map(u32::from) {
                Some(gap) => {
                    holds += u32::from(weight) * if gap < sum { gap + states - sum } else { gap - sum }
                }
                None => state += sum as usize * stride,
            }
        }
        Arrival { state, holds }
    }

    /// The cost that does not depend on the state: of the presses, and of holds on cells without a slot.
    pub fn fixed_cost(&self, times: u8, prices: Prices) -> i64 {
        let moves = i64::from(self.pricing.moves_for(times, self.states));
        let times = i64::from(times);
        let holds = |cell: &LoneCell| {
            (i64::from(cell.gap) - times * i64::from(cell.amount)).rem_euclid(self.states.into())
                * i64::from(cell.weight)
        };
        prices.press * moves + prices.hold * self.lone_cells.iter().map(holds).sum::<i64>()
    }

    /// The fixed cost of each number of presses less the least of them, and that least.
    pub fn fixed_costs_above_least(&self, prices: Prices) -> (impl Iterator<Item = i64>, i64) {
        let costs = (0..self.states).map(move |times| self.fixed_cost(times, prices));
        let least = costs.clone().min().unwrap_or(0);
        (costs.map(move |cost| cost - least), least)
    }

    /// How many cells the button reaches here, each counted by its weight.
    pub fn reach(&self) -> i64 {
        let weights = self.touches.iter().map(|touch| touch.weight);
        weights.chain(self.lone_cells.iter().map(|cell| cell.weight)).map(i64::from).sum()
    }

    pub fn has_window(&self) -> bool {
        self.windows.iter().any(Option::is_some)
    }

    /// The bits of a state's number that the transition may read or change.
    pub fn bits_used(&self) -> usize {
        if self.states == 2 { self.masks.closing | self.masks.flipped } else { usize::MAX }
    }
}

//! Presses and holds together as one linear code, for wiring so tangled that no order of its buttons is narrow.
//!
//! A press, and the holds that undo it, change nothing. With two states and a button on cells 1 and 3, that is
//! the word "press 1, hold 1, hold 3". Any two answers differ by a sum of such words, so the cheapest answer is
//! the lightest word in a coset of the code that they span.

use crate::search::code::{Best, Code, Coordinates};
use crate::search::narrow::{Incumbent, Network};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::model::Pricing;
use unlit_core::packed::Digits;

/// The presses and holds, in that order, that together change nothing.
pub(super) struct MoveCode(Code);

impl MoveCode {
    pub fn new(network: &Network, control: &Control) -> Result<Self, Limit> {
        let (buttons, modulus) = (network.buttons(), network.states);
        let len = buttons + network.cells();
        let undone_press = |button| {
            let mut word = Digits::zeros(len);
            word.set(button, 1);
            for link in &network.cells_of[button] {
                word.set(buttons + link.to as usize, modulus - link.amount);
            }
            word
        };
        let holds = std::iter::repeat_n(&network.costs.hold, network.cells());
        let costs = network.costs.presses.iter().chain(holds).map(|&cost| cost as u32).collect();
        let two_way = if network.pricing == Pricing::TwoWay { buttons } else { 0 };
        let coordinates = Coordinates { modulus, len, costs: Some(costs), unit: 1, two_way, shape: None };
        Code::spanned_by(coordinates, (0..buttons).map(undone_press).collect(), control).map(Self)
    }

    /// Searches for about `work`, in rounds of which the last takes half.
    pub fn improve(&self, network: &Network, incumbent: &mut Incumbent, work: Work, control: &Control) {
        let word = incumbent.presses.iter().copied().chain(incumbent.holds(network)).collect();
        let start = Best { word, cost: incumbent.cost, bound: incumbent.bound };
        let Best { word, bound, .. } = self.0.lightest(start, work / 2.0, control, &|_, _| {});
        incumbent.offer(network, word.iter().take(network.buttons()).collect());
        incumbent.raise(network, bound);
    }
}

//! One board, posed on a [`Network`].

use super::best::Best;
use super::network::Network;

/// One gap to close, with the cheapest presses found for it.
///
/// The cost is always counted from the presses, and the bound always comes from a method's own tables. Neither
/// is ever set from the other, so a method that errs shows as a bound that misses the cost.
pub(crate) struct Instance {
    pub gap: Vec<u8>,
    pub best: Best<Vec<u8>>,
}

impl Instance {
    pub fn new(network: &Network, gap: Vec<u8>, presses: Vec<u8>) -> Self {
        Self { best: Best { cost: network.cost(&gap, &presses), bound: 0, word: presses }, gap }
    }

    /// Takes these presses if they are cheaper.
    pub fn offer(&mut self, network: &Network, presses: Vec<u8>) {
        self.best.offer(network.cost(&self.gap, &presses), || presses);
    }

    /// Notes that nothing costs less than `bound`, and so nothing less than the next cost that moves can have.
    pub fn raise(&mut self, network: &Network, bound: u64) {
        self.best.raise_bound(bound.next_multiple_of(network.costs.grain));
    }

    /// Notes that nothing costs less than `bound / scale`.
    pub fn raise_scaled(&mut self, network: &Network, bound: i64, scale: u64) {
        self.raise(network, (bound.max(0) as u64).div_ceil(scale));
    }

    /// How often each cell must be held after the best presses.
    pub fn holds(&self, network: &Network) -> impl Iterator<Item = u8> {
        (0..network.cells()).map(|cell| network.holds_on(cell, &self.gap, &self.best.word))
    }
}

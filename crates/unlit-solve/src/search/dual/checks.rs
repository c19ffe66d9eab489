//! Equations that every solution meets. Moves are numbered with the buttons first, and then the holds.

use crate::search::links::{Link, Links};
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::Control;

/// A sum of multiples of cells, as what each move adds to it, in the order of the moves.
pub(crate) type Check = Vec<Link>;

/// A check for each cell, and then the cuts.
pub(super) struct Checks<'a> {
    pub network: &'a Network,
    pub moves_of: Links,
    pub checks_of: Links,
    /// What the moves of each must add up to.
    pub gaps: Vec<u8>,
}

/// How many links there are with these cuts.
pub(super) fn links(network: &Network, cuts: &[Check]) -> usize {
    network.links() + network.cells() + cuts.iter().map(Vec::len).sum::<usize>()
}

impl<'a> Checks<'a> {
    pub fn new(network: &'a Network, cuts: &[Check], gap: &[u8], control: &Control) -> Result<Self, Limit> {
        let (buttons, links) = (network.buttons(), links(network, cuts));
        control.afford(super::shares::bytes(network, links))?;
        let mut moves_of = Links::with_room(links, control)?;
        for cell in 0..network.cells() {
            let hold = Link { to: (buttons + cell) as u32, amount: 1 };
            moves_of.push(network.buttons_of[cell].iter().copied().chain([hold]));
        }
        let mut gaps = gap.to_vec();
        for cut in cuts {
            moves_of.push(cut.iter().copied());
            // A hold adds 1 to its own cell alone, so its amount tells how often that cell is in the sum.
            let of_cell = |link: &Link| {
                Some(usize::from(link.amount) * usize::from(gap[(link.to as usize).checked_sub(buttons)?]))
            };
            gaps.push((cut.iter().filter_map(of_cell).sum::<usize>() % usize::from(network.states)) as u8);
        }
        let checks_of = moves_of.reversed(buttons + network.cells(), control)?;
        Ok(Self { network, moves_of, checks_of, gaps })
    }

    pub fn moves(&self) -> usize {
        self.checks_of.lists()
    }

    /// The least cost of making a move so many times.
    pub fn price(&self, number: usize, times: u8) -> u64 {
        match number < self.network.buttons() {
            true => self.network.price(number, times),
            false => self.network.costs.hold * u64::from(times),
        }
    }
}

//! What a method may spend in one round.

use super::layer::Node;
use super::tuning::CHILD_WORK;
use crate::search::network::Network;
use unlit_core::control::{Bytes, Work};

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub work: Work,
    pub memory: Bytes,
}

impl Budget {
    /// Whether a beam with more work would be no wider, for want of memory.
    pub fn is_memory_bound(self, network: &Network) -> bool {
        let nodes_in_time = self.work / CHILD_WORK.times(network.buttons() + 1);
        nodes_in_time > self.memory / Bytes::of::<Node>(1)
    }
}

//! Finds where a cluster hangs together by one pair of presses, by Tarjan's depth-first search.
//!
//! ```text
//! 1 1 . 1 1
//! 1 a b 1 1     The link from a to b is a bridge, and so is the next.
//! ```

use super::clusters::{Cluster, Pending};

/// Two neighbours with one press left each, such that nothing else joins their sides of the cluster.
#[derive(Clone, Copy)]
pub(super) struct Bridge {
    /// The end on the smaller side.
    pub near: usize,
    pub far: usize,
}

/// The bridge that divides a cluster most evenly, if it has any.
pub(super) fn most_even_bridge(pending: &Pending, cluster: &Cluster) -> Option<Bridge> {
    let arrivals = vec![0; cluster.buttons.len()];
    let mut search = DepthFirst { pending, buttons: &cluster.buttons, arrivals, visited: 0, best: None };
    search.visit(0, None);
    search.best.map(|(_, bridge)| bridge)
}

struct DepthFirst<'a> {
    pending: &'a Pending<'a>,
    buttons: &'a [usize],
    /// When each of `buttons` was first visited, counted from 1.
    arrivals: Vec<usize>,
    visited: usize,
    /// A bridge, after the number of buttons on its smaller side.
    best: Option<(usize, Bridge)>,
}

impl DepthFirst<'_> {
    /// Visits all that is new from `buttons[at]`, and returns the earliest arrival that any of it has a link to.
    fn visit(&mut self, at: usize, parent: Option<usize>) -> usize {
        let Self { pending, buttons, .. } = *self;
        let button = buttons[at];
        self.visited += 1;
        self.arrivals[at] = self.visited;
        let mut earliest = self.visited;
        for &neighbour in pending.neighbours[button].iter().filter(|&&other| Some(other) != parent) {
            let Ok(next) = buttons.binary_search(&neighbour) else { continue };
            if self.arrivals[next] > 0 {
                earliest = earliest.min(self.arrivals[next]);
                continue;
            }
            let visited_before = self.visited;
            let earliest_beyond = self.visit(next, Some(button));
            earliest = earliest.min(earliest_beyond);
            if earliest_beyond > self.arrivals[at]
                && pending.left[button] == 1
                && pending.left[neighbour] == 1
            {
                let beyond = self.visited - visited_before;
                self.offer(beyond, Bridge { near: neighbour, far: button });
                self.offer(buttons.len() - beyond, Bridge { near: button, far: neighbour });
            }
        }
        earliest
    }

    fn offer(&mut self, near_side: usize, bridge: Bridge) {
        if 2 * near_side <= self.buttons.len() && self.best.is_none_or(|(best, _)| near_side > best) {
            self.best = Some((near_side, bridge));
        }
    }
}

//! How a board is cut into strips.
//!
//! Each strip is a run of neighbouring lanes, and may share some with the next. Three strips of ten lanes that
//! overlap by two have the lanes 0 to 3, 2 to 6, and 5 to 9.

use super::elimination::{EliminationOrder, Slots, Span};
use super::strip::{Strip, Window};
use crate::search::links::Link;
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::Control;

/// Names one transition of one strip.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub strip: usize,
    pub at: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub count: usize,
    /// The lanes that two neighbouring strips share. It is at most two thirds of a strip's.
    pub overlap: usize,
}

impl Cut {
    /// One strip with every cell.
    pub const WHOLE: Self = Self { count: 1, overlap: 0 };

    /// How many borders there are between strips. Where the lanes form a ring, the last strip borders the first.
    pub fn seams(self, order: &EliminationOrder) -> usize {
        if order.is_ring && self.count > 1 { self.count } else { self.count - 1 }
    }

    /// The lanes of all strips together, which counts shared ones again.
    pub fn lanes(self, order: &EliminationOrder) -> usize {
        order.lane_count + self.overlap * self.seams(order)
    }

    /// Whether no lane lies in more than three strips, or twice in one.
    pub fn is_valid(self, order: &EliminationOrder) -> bool {
        let lanes = self.lanes(order);
        3 * self.overlap * self.count <= 2 * lanes
            && lanes.div_ceil(self.count) <= order.lane_count
            && (self.count > 1 || self.overlap == 0)
    }

    /// Into how many equal parts the cost of a hold is split, so that two strips can share it.
    pub fn hold_parts(self) -> u8 {
        if self.overlap == 0 { 1 } else { 2 }
    }

    /// The strips that each lane lies in.
    fn strips_by_lane(self, order: &EliminationOrder) -> Vec<Vec<usize>> {
        let mut strips = vec![Vec::new(); order.lane_count];
        for strip in 0..self.count {
            let edge = |number: usize| self.lanes(order) * number / self.count - self.overlap * strip;
            for lane in edge(strip)..edge(strip + 1) {
                strips[lane % order.lane_count].push(strip);
            }
        }
        strips
    }

    /// The most cells that are open at once in each strip.
    pub fn widths(
        self,
        network: &Network,
        order: &EliminationOrder,
        control: &Control,
    ) -> Result<Vec<u32>, Limit> {
        let by_lane = self.strips_by_lane(order);
        Ok(order.slots(network, self.count, |cell| &by_lane[order.lanes[cell] as usize], control)?.widths)
    }

    /// The strips, whose sizes must fit a `usize`, and for each turn where its button reaches them. There is a window
    /// between each of those stops and the next.
    pub(super) fn strips(
        self,
        network: &Network,
        order: &EliminationOrder,
        gap: &[u8],
        control: &Control,
    ) -> Result<(Vec<Strip>, Vec<Vec<Stop>>), Limit> {
        let by_lane = self.strips_by_lane(order);
        let strips_of = |cell: usize| &by_lane[order.lanes[cell] as usize][..];
        let Slots { of_cell: slots, widths } = order.slots(network, self.count, strips_of, control)?;
        let power = |exponent| usize::from(network.states).pow(exponent);
        let stride =
            |cell: usize, strip| power(slots[cell][strips_of(cell).partition_point(|&it| it < strip)]);
        let empty = |&width| Strip { size: power(width), transitions: Vec::new() };
        let mut strips: Vec<_> = widths.iter().map(empty).collect();
        // The open cells that each strip shares with another.
        let mut shared = vec![Vec::new(); self.count];
        let (mut all_stops, mut windows, mut pace) = (Vec::new(), 0, control.pace());
        for (turn, &button) in order.buttons.iter().enumerate() {
            pace.spend(network.work_of(button))?;
            let reached = in_a_row(network.cells_of.ends(button).flat_map(strips_of).copied().collect());
            let stops: Vec<_> = reached
                .into_iter()
                .map(|strip| Stop { strip, at: strips[strip].transitions.len() })
                .collect();
            stops.iter().for_each(|stop| strips[stop.strip].begin(turn, network));
            for pair in stops.windows(2) {
                let in_both =
                    shared[pair[0].strip].iter().filter(|&&cell| strips_of(cell).contains(&pair[1].strip));
                for (&Stop { strip, at }, side) in pair.iter().zip([1, 0]) {
                    let strides = in_both.clone().map(|&cell| stride(cell, strip)).collect();
                    strips[strip].transitions[at].windows[side] = Some(Window { number: windows, strides });
                }
                windows += 1;
            }
            for &Link { to, amount } in &network.cells_of[button] {
                let (cell, Span { first, last }) = (to as usize, order.spans[to as usize]);
                let (is_closing, is_shared) = (last as usize == turn, strips_of(cell).len() > 1);
                // Of three strips, the middle one knows most about the cell.
                let payers = match strips_of(cell) {
                    three @ [_, _, _] => &in_a_row(three.to_vec())[1..2],
                    fewer => fewer,
                };
                for &strip in strips_of(cell) {
                    let weight =
                        if payers.contains(&strip) { self.hold_parts() / payers.len() as u8 } else { 0 };
                    let transition = strips[strip].transitions.last_mut().expect("it has just begun");
                    if first == last {
                        transition.add_lone_cell(amount, gap[cell], weight);
                        continue;
                    }
                    transition.add_open_cell(
                        stride(cell, strip),
                        amount,
                        is_closing.then_some(gap[cell]),
                        weight,
                    );
                    if is_shared && first as usize == turn {
                        shared[strip].push(cell);
                    } else if is_shared && is_closing {
                        shared[strip].retain(|&open| open != cell);
                    }
                }
            }
            all_stops.push(stops);
        }
        Ok((strips, all_stops))
    }
}

/// Sorts the numbers of strips so that neighbours are next to each other, even across the ends of a ring.
fn in_a_row(mut strips: Vec<usize>) -> Vec<usize> {
    strips.sort_unstable();
    strips.dedup();
    let before_gap = strips.windows(2).position(|pair| pair[1] > pair[0] + 1);
    strips.rotate_left(before_gap.map_or(0, |at| at + 1));
    strips
}

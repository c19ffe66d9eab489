//! One transition of a strip with prices on its windows, over a whole table.
//!
//! An *edge* is a state and a number of presses. Its cost is that of the presses, the holds, and the pattern in each of
//! two windows. As in the [`kernel`](super::kernel), the lowest digits of a state are its lane in a *tile*, and the
//! highest are its *block*. A press changes each digit on its own, so what it does to a state is the sum of what it does
//! to the lane, to the tile's place in its block, and to the block. Each tile leads to one whole tile.
//!
//! Tables here have a vector for each tile. A cost that is too large becomes the highest, so it stays a lower bound, and
//! so do the lanes that a tile leaves over.

use fearless_simd::{Level, Simd, SimdBase, SimdInt, dispatch, u16x16};

use super::kernel::{Saturating, tile_states};
use super::lanes::{Blend, Gathering, LANES, LaneMap, Lanes};
use super::strip::Transition;

/// What the parts of an edge cost.
pub(super) struct EdgeCosts {
    /// By the number of presses.
    pub presses: Vec<u16>,
    pub hold: u16,
    /// For each side, by the number of presses and then the window's digits. A side without a window has none.
    pub windows: [Vec<u16>; 2],
}

/// A transition, laid out in tiles.
pub(super) struct Tiles {
    /// The states in each.
    pub tile: usize,
    /// One for each number of presses.
    moves: Vec<Move>,
    windows: [WindowTiles; 2],
}

/// What one number of presses does.
struct Move {
    /// The holds that each lane needs.
    holds: Vec<u16>,
    places: Vec<Part>,
    blocks: Vec<Part>,
    /// Takes each lane from the one that it leads to.
    backward: LaneMap,
    /// Several lanes lead to one where a digit is forgotten. They are gathered, and then moved there.
    gathering: Gathering,
    forward: LaneMap,
}

/// What some digits of a state add to its edge.
#[derive(Clone, Copy)]
struct Part {
    /// To the number of the tile that it leads to.
    target: u32,
    holds: u16,
    /// To the number of its row in each window.
    rows: [u32; 2],
}

/// A window's patterns in *rows*, a vector for each number of presses and each value of its digits outside the lanes.
struct WindowTiles {
    /// The number of a pattern is the sum of one from each of these.
    of_row: Vec<u32>,
    of_lane: Vec<u32>,
    gathering: Gathering,
}

/// The costs of a transition as vectors.
struct Rows {
    /// For each number of presses, by the place of a tile in its block.
    places: Vec<Vec<Lanes>>,
    windows: [Vec<Lanes>; 2],
    hold: u16,
}

/// The edges from one tile under one number of presses.
struct Edges<S: Simd> {
    from: usize,
    to: usize,
    rows: [usize; 2],
    costs: u16x16<S>,
}

impl Tiles {
    /// The tiles of a table with `size` states.
    pub fn new(transition: &Transition, size: usize) -> Self {
        let states = usize::from(transition.states);
        let tile = tile_states(transition.states, size_of::<u16>()).min(size);
        let block = tile * states.pow((size / tile).ilog(states).div_ceil(2));
        let strides =
            transition.windows.each_ref().map(|window| window.as_ref().map_or(&[][..], |it| &it.strides));
        let row_strides =
            strides.map(|strides| Vec::from_iter(strides.iter().copied().filter(|&it| it >= tile)));
        let number = |strides: &[usize], state: usize, times: u8| {
            strides
                .iter()
                .rfold(times.into(), |number: usize, stride| number * states + state / stride % states)
                as u32
        };
        let one_move = |times: u8| {
            let origin = transition.apply(0, times);
            let arrivals =
                |step, end| (0..end).step_by(step).map(|state| (state, transition.apply(state, times)));
            let fewest = |step, end| arrivals(step, end).map(|(_, arrival)| arrival.holds).min().unwrap_or(0);
            // No part may be negative, so holds count from the fewest. The blocks have what that leaves out.
            let (lane_holds, place_holds) = (fewest(1, tile), fewest(tile, block));
            let places = arrivals(tile, block).map(|(state, arrival)| Part {
                target: (arrival.state % block / tile) as u32,
                holds: u16::capped((arrival.holds - place_holds).into()),
                rows: row_strides.each_ref().map(|strides| number(strides, state, 0)),
            });
            let blocks = arrivals(block, size).map(|(state, arrival)| Part {
                target: (arrival.state / block * block / tile) as u32,
                holds: u16::capped((arrival.holds + lane_holds + place_holds - 2 * origin.holds).into()),
                rows: row_strides.each_ref().map(|strides| number(strides, state, times)),
            });
            let targets: Vec<_> =
                arrivals(1, tile).map(|(_, arrival)| (arrival.state % tile) as u32).collect();
            Move {
                holds: arrivals(1, tile)
                    .map(|(_, arrival)| u16::capped((arrival.holds - lane_holds).into()))
                    .collect(),
                places: places.collect(),
                blocks: blocks.collect(),
                backward: LaneMap::new(|lane| targets.get(lane).map(|&target| target as usize)),
                gathering: Gathering::new(&targets),
                forward: LaneMap::new(|lane| targets.iter().position(|&target| target as usize == lane)),
            }
        };
        let window = |side: usize| {
            let mut row_states = vec![0];
            for stride in &row_strides[side] {
                row_states = (0..states)
                    .flat_map(|digit| row_states.iter().map(move |low| low + digit * stride))
                    .collect();
            }
            let of_row = |times| row_states.iter().map(move |&state| number(strides[side], state, times));
            let of_lane: Vec<_> = (0..tile).map(|lane| number(strides[side], lane, 0)).collect();
            let of_row = (0..transition.states).flat_map(of_row).collect();
            WindowTiles { of_row, gathering: Gathering::new(&of_lane), of_lane }
        };
        Self { tile, moves: (0..transition.states).map(one_move).collect(), windows: [0, 1].map(window) }
    }

    /// Sets each entry of `before` to the blend of all the ways on from its state.
    pub fn pull(&self, level: Level, blend: Blend, costs: &EdgeCosts, after: &[Lanes], before: &mut [Lanes]) {
        let rows = self.rows(costs);
        dispatch!(level, simd => for (times, &Move { backward, .. }) in self.moves.iter().enumerate() {
            self.for_edges(simd, times, &rows, #[inline(always)] |Edges { from, to, costs, .. }| {
                let ways = costs.saturating_add(backward.of(u16x16::load_array_ref(simd, &after[to])));
                if times == 0 { ways.store_array(&mut before[from]) } else { blend.merge(&mut before[from], ways) }
            });
        });
    }

    /// Sets each entry of `after` to the blend of all the ways to its state.
    pub fn push(&self, level: Level, blend: Blend, costs: &EdgeCosts, before: &[Lanes], after: &mut [Lanes]) {
        let rows = self.rows(costs);
        after.as_flattened_mut().fill(u16::MAX);
        dispatch!(level, simd => for (times, &Move { ref gathering, forward, .. }) in self.moves.iter().enumerate() {
            self.for_edges(simd, times, &rows, #[inline(always)] |Edges { from, to, costs, .. }| {
                let ways = costs.saturating_add(u16x16::load_array_ref(simd, &before[from]));
                blend.merge(&mut after[to], forward.of(gathering.of(blend, ways)));
            });
        });
    }

    /// For each window, the blend of the ways through the strip that show each pattern in it.
    pub fn marginals(
        &self,
        level: Level,
        blend: Blend,
        costs: &EdgeCosts,
        before: &[Lanes],
        after: &[Lanes],
    ) -> [Vec<u16>; 2] {
        let rows = self.rows(costs);
        let mut by_row = rows.windows.each_ref().map(|rows| vec![[u16::MAX; LANES]; rows.len()]);
        let mut marginals = costs.windows.each_ref().map(|patterns| vec![0; patterns.len()]);
        let has_window = costs.windows.each_ref().map(|patterns| !patterns.is_empty());
        dispatch!(level, simd => {
            let [first, second] = by_row.each_mut().map(Vec::as_mut_slice);
            for (times, &Move { backward, .. }) in self.moves.iter().enumerate() {
                self.for_edges(simd, times, &rows, #[inline(always)] |Edges { from, to, rows, costs }| {
                    let later = backward.of(u16x16::load_array_ref(simd, &after[to]));
                    let ways = costs.saturating_add(later).saturating_add(u16x16::load_array_ref(simd, &before[from]));
                    if has_window[0] {
                        blend.merge(&mut first[rows[0]], ways);
                    }
                    if has_window[1] {
                        blend.merge(&mut second[rows[1]], ways);
                    }
                });
            }
            for side in (0..2).filter(|&side| has_window[side]) {
                let WindowTiles { of_row, of_lane, gathering } = &self.windows[side];
                for (row, lanes) in of_row.iter().zip(&mut by_row[side]) {
                    gathering.of(blend, u16x16::load_array_ref(simd, lanes)).store_array(lanes);
                    // The first lane of each pattern has its blend, and so comes last.
                    for (lane, &cost) in of_lane.iter().zip(&*lanes).rev() {
                        marginals[side][(row + lane) as usize] = cost;
                    }
                }
            }
        });
        marginals
    }

    fn rows(&self, costs: &EdgeCosts) -> Rows {
        let of_holds = |holds: u16| holds.saturating_mul(costs.hold);
        let places = |(Move { holds, places, .. }, &presses): (&Move, &u16)| {
            let lanes: Lanes = std::array::from_fn(|lane| {
                holds.get(lane).map_or(u16::MAX, |&it| of_holds(it).plus(presses))
            });
            places.iter().map(|place| lanes.map(|cost| cost.plus(of_holds(place.holds)))).collect()
        };
        let window = |side: usize| {
            let (WindowTiles { of_row, of_lane, .. }, patterns) = (&self.windows[side], &costs.windows[side]);
            let mut rows = vec![[0; LANES]; of_row.len()];
            for (lanes, row) in rows.iter_mut().zip(of_row).filter(|_| !patterns.is_empty()) {
                lanes
                    .iter_mut()
                    .zip(of_lane)
                    .for_each(|(cost, lane)| *cost = patterns[(row + lane) as usize]);
            }
            rows
        };
        let places = self.moves.iter().zip(&costs.presses).map(places).collect();
        Rows { places, windows: [0, 1].map(window), hold: costs.hold }
    }

    #[inline(always)]
    fn for_edges<S: Simd>(&self, simd: S, times: usize, rows: &Rows, mut visit: impl FnMut(Edges<S>)) {
        let (places, of_places) = (&self.moves[times].places[..], &rows.places[times][..]);
        let [first, second] = rows.windows.each_ref().map(Vec::as_slice);
        for (number, &block) in self.moves[times].blocks.iter().enumerate() {
            let of_block = u16x16::splat(simd, block.holds.saturating_mul(rows.hold));
            for (from, (place, of_place)) in (number * places.len()..).zip(places.iter().zip(of_places)) {
                let rows =
                    [(block.rows[0] + place.rows[0]) as usize, (block.rows[1] + place.rows[1]) as usize];
                let costs = of_block
                    .saturating_add(u16x16::load_array_ref(simd, of_place))
                    .saturating_add(u16x16::load_array_ref(simd, &first[rows[0]]))
                    .saturating_add(u16x16::load_array_ref(simd, &second[rows[1]]));
                visit(Edges { from, to: (block.target + place.target) as usize, rows, costs });
            }
        }
    }
}

/// Moves all costs alike so that the least is `floor`, and returns what the least was.
pub(super) fn lower(level: Level, table: &mut [Lanes], floor: u16) -> u16 {
    dispatch!(level, simd => {
        let mut least = u16x16::splat(simd, u16::MAX);
        for lanes in &*table {
            least = least.min(u16x16::load_array_ref(simd, lanes));
        }
        let (least, floor) = (least.reduce_min(), u16x16::splat(simd, floor));
        for lanes in table {
            (u16x16::load_array_ref(simd, lanes) - least).saturating_add(floor).store_array(lanes);
        }
        least
    })
}

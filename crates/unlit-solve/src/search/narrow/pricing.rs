//! Tunes the prices on the windows between strips, so that the bound of the [relaxation](super::relaxation) is high.
//!
//! The bound is highest when neighbouring strips want the same patterns in their windows. Asking each for its one
//! cheapest way would say little and jump about. So all ways through a strip are [blended](Blend), and a pattern
//! that is cheaper in one strip than in the other becomes dearer there and cheaper in the other, until they agree. The
//! temperature falls from sweep to sweep, towards the true minimum.
//!
//! None of this can make a bound wrong, since any prices give a true one.

use super::cut::Stop;
use super::lanes::{Blend, LANES, Lanes};
use super::priced::{Tiles, lower};
use super::relaxation::Relaxation;
use super::tuning::{FIRST_TEMPERATURE, HIGHEST_PRICE, LAST_TEMPERATURE, POOR_PATTERN};
use unlit_core::Limit;
use unlit_core::control::Control;

/// The least cost in each table, which leaves room for blends to dip.
const FLOOR: u16 = 1 << 12;

/// Sweeps over the board so many times, forwards and backwards in turn.
pub(super) fn tune(relaxation: &mut Relaxation, sweeps: usize, control: &Control) -> Result<(), Limit> {
    control.leave_time_to_free(relaxation.table_bytes());
    let mut walks = relaxation.for_each_strip(relaxation.strips.iter().enumerate(), |(number, strip)| {
        let lay_out = |transition| control.check().map(|()| Tiles::new(transition, strip.size));
        let tiles = strip.transitions.iter().map(lay_out).collect::<Result<Vec<_>, _>>()?;
        let len = tiles.first().map_or(1, |tiles| strip.size / tiles.tile);
        let tables = (0..=tiles.len()).map(|_| control.filled([FLOOR; LANES], len));
        let mut tables = tables.collect::<Result<Vec<_>, _>>()?;
        // Every way starts in the empty state.
        tables[0].as_flattened_mut()[1..].fill(u16::MAX);
        Ok(Walk { strip: number, tables, tiles, steps: 0, marginals: None })
    })?;
    // The sweep before the first only fills the tables.
    for number in 0..=sweeps {
        let progress = number.saturating_sub(1) as f32 / sweeps.saturating_sub(1).max(1) as f32;
        let temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE).powf(progress);
        let blend = Blend::at(temperature * relaxation.units.scale as f32);
        Sweep { is_forward: number % 2 == 1, is_tuning: number > 0, blend }
            .run(relaxation, &mut walks, control)?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Sweep {
    is_forward: bool,
    is_tuning: bool,
    blend: Blend,
}

/// One strip's progress in a sweep.
struct Walk {
    strip: usize,
    /// A table between every two transitions. Those before the walk's place have the blend of the ways to
    /// each state, and those after it of the ways on from each state. So each sweep leaves what the next one needs.
    tables: Vec<Vec<Lanes>>,
    tiles: Vec<Tiles>,
    steps: usize,
    /// The costs of the patterns in its two windows, while it waits at a transition for its neighbours.
    marginals: Option<[Vec<u16>; 2]>,
}

impl Sweep {
    /// The strips walk side by side. Each goes on to its next window and waits there, and once all the strips that a
    /// button reaches have come to it, its prices move. Which thread walks which strip makes no difference.
    fn run(self, relaxation: &mut Relaxation, walks: &mut [Walk], control: &Control) -> Result<(), Limit> {
        walks.iter_mut().for_each(|walk| walk.steps = 0);
        let mut are_free = vec![true; walks.len()];
        while are_free.contains(&true) {
            let free = walks.iter_mut().zip(&are_free).filter_map(|(walk, &is_free)| is_free.then_some(walk));
            relaxation.for_each_strip(free, |walk| self.walk_on(walk, relaxation, control))?;
            are_free.fill(false);
            for walk in walks.iter() {
                let waits_at = |walk: &Walk| self.place(walk).filter(|_| !are_free[walk.strip]);
                let Some(at) = waits_at(walk) else { continue };
                let turn = relaxation.strips[walk.strip].transitions[at].turn;
                if relaxation.stops[turn].iter().all(|stop| waits_at(&walks[stop.strip]) == Some(stop.at)) {
                    move_prices(relaxation, turn, walks);
                    relaxation.stops[turn].iter().for_each(|stop| are_free[stop.strip] = true);
                }
            }
        }
        Ok(())
    }

    /// The transition that a walk is to cross next.
    fn place(self, walk: &Walk) -> Option<usize> {
        let left = (walk.tables.len() - 1).checked_sub(walk.steps + 1)?;
        Some(if self.is_forward { walk.steps } else { left })
    }

    /// Crosses transitions up to the next one whose prices are to move.
    fn walk_on(self, walk: &mut Walk, relaxation: &Relaxation, control: &Control) -> Result<(), Limit> {
        let (strip, level) = (&relaxation.strips[walk.strip], control.simd());
        while let Some(at) = self.place(walk) {
            control.check()?;
            let (tiles, (costs, _)) =
                (&walk.tiles[at], relaxation.edge_costs(Stop { strip: walk.strip, at }));
            let [before, after] = &mut walk.tables[at..=at + 1] else { unreachable!("the range has two") };
            if self.is_tuning && strip.transitions[at].has_window() && walk.marginals.take().is_none() {
                walk.marginals = Some(tiles.marginals(level, self.blend, &costs, before, after));
                return Ok(());
            }
            // The tables at the two ends never change.
            if self.is_forward && at + 1 < walk.tiles.len() {
                tiles.push(level, self.blend, &costs, before, after);
                lower(level, after, FLOOR);
            } else if !self.is_forward && at > 0 {
                tiles.pull(level, self.blend, &costs, after, before);
                lower(level, before, FLOOR);
            }
            walk.steps += 1;
        }
        Ok(())
    }
}

/// Moves the prices between each two strips that the button of a turn reaches, so that they meet half way.
fn move_prices(relaxation: &mut Relaxation, turn: usize, walks: &[Walk]) {
    let Relaxation { stops, strips, prices, units, .. } = relaxation;
    let (poor, highest) = (POOR_PATTERN * units.scale as u16, HIGHEST_PRICE * units.scale as i16);
    for pair in stops[turn].windows(2) {
        let (Some(window), Some([_, first]), Some([second, _])) = (
            &strips[pair[0].strip].transitions[pair[0].at].windows[1],
            &walks[pair[0].strip].marginals,
            &walks[pair[1].strip].marginals,
        ) else {
            unreachable!("both wait at the window between them")
        };
        let [first, second] = [first, second].map(|costs| {
            let least = costs.iter().copied().min().unwrap_or(0);
            costs.iter().map(move |cost| (cost - least).min(poor) as i16)
        });
        for (price, (first, second)) in prices[window.number].iter_mut().zip(first.zip(second)) {
            *price = (*price + (second - first) / 2).clamp(-highest, highest);
        }
    }
}

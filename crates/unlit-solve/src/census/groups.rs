//! Counts boards by par without visiting them.
//!
//! Buttons that tell the same quiet patterns apart form a group. All that matters about the presses in a
//! group is their profile: what they cost once each pattern is added. A large group has few profiles, so we
//! run through the combinations of profiles, each weighted by the number of ways to press it. That counts
//! every board once for each of its solutions.

use num_bigint::BigUint;
use num_traits::Zero;

use super::counts::Census;
use super::profiles::{fold, gather};
use super::quiet::QuietList;
use super::tally;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Puzzle;

/// Estimates: adding two counts, with a part for each of their words, and sorting one press of one pattern.
const ADDITION: Work = Work::nanos(4.0);
const ADDED_WORD: Work = Work::nanos(0.25);
const GROUPING: Work = Work::nanos(10.0);
/// Finding whether any quiet pattern presses a button.
const SORTING_WORK: Work = Work::nanos(20.0);

/// The census, if it should take at most `budget`.
pub(super) fn count(
    puzzle: &Puzzle,
    quiet: &QuietList,
    budget: Work,
    control: &Control,
) -> Result<Option<Census>, Limit> {
    let (mut fixed, mut shared, mut pace) = (Vec::new(), Vec::new(), control.pace());
    for button in (0..puzzle.buttons()).filter(|&button| !puzzle.is_locked(button)) {
        pace.spend(SORTING_WORK)?;
        let is_fixed = quiet.column(button).iter().all(|&times| times == 0);
        if is_fixed { fixed.push(button) } else { shared.push(button) }
    }
    let most = quiet.states - 1;
    let dearest = |buttons: &[usize]| buttons.iter().map(|&i| quiet.costs[i] * u32::from(most)).sum::<u32>();
    let pars = f64::from(dearest(&fixed) + dearest(&shared) + 1);
    let words = 1.0 + puzzle.buttons() as f64 * f64::from(quiet.states).log2() / 64.0;
    let spreading = (ADDITION + ADDED_WORD * words).times(fixed.len() * usize::from(most)) * pars;
    let grouping = GROUPING.times(shared.len() * quiet.len);
    if dearest(&shared) > u16::MAX.into() || spreading + grouping > budget {
        return Ok(None);
    }
    control.secure((Bytes::of::<BigUint>(1) + Bytes::of::<u64>(1) * words) * pars)?;
    control.begin("counting boards by groups of buttons");

    let mut groups = gather(quiet, &shared);
    for group in &mut groups {
        if !group.list_profiles(quiet, budget, control)? {
            return Ok(None);
        }
    }
    fold(&mut groups, quiet.len);
    let Some(tally) = tally::run(&mut groups, quiet.len, budget, control)? else { return Ok(None) };

    let mut counts = tally.ways;
    let mut presses = vec![puzzle.dearest_count(); puzzle.buttons()];
    for (group, profile) in groups.iter().zip(tally.hardest) {
        group.buttons.iter().zip(&group.profiles[profile].presses).for_each(|(&i, &n)| presses[i] = n);
    }
    let moves: Vec<_> = (1..quiet.states).map(|times| usize::from(quiet.moves(times, 0))).collect();
    for button in fixed {
        control.check()?;
        spread(&mut counts, quiet.costs[button] as usize, &moves);
    }
    let free = (0..puzzle.cells()).filter(|&cell| puzzle.wanted(cell).is_none()).count();
    let goals = BigUint::from(quiet.states).pow(free as u32 + u32::from(puzzle.is_goal_same()));
    let counts = (0..).zip(counts).filter(|(_, ways)| !ways.is_zero());
    Ok(Some(Census {
        counts: counts.map(|(par, ways)| (par * u64::from(quiet.unit), ways / quiet.len * &goals)).collect(),
        hardest: puzzle.board_solved_by(&presses.into_iter().collect()),
    }))
}

/// Allows for a button that no quiet pattern presses: each of its counts simply adds to par. `moves` has the
/// moves that each count but 0 takes.
fn spread(ways: &mut Vec<BigUint>, cost: usize, moves: &[usize]) {
    if cost == 0 {
        return ways.iter_mut().for_each(|ways| *ways *= moves.len() + 1);
    }
    ways.resize(ways.len() + cost * moves.iter().max().unwrap_or(&0), BigUint::ZERO);
    for par in (cost..ways.len()).rev() {
        let (below, above) = ways.split_at_mut(par);
        moves
            .iter()
            .filter_map(|moves| par.checked_sub(cost * moves))
            .for_each(|from| above[0] += &below[from]);
    }
}

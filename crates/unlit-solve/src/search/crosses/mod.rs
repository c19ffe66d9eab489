//! The cheapest solution with holds, where a press changes its whole row and column.
//!
//! Let `R` and `C` be the total presses in a cell's row and column. The presses add `R + C` to the cell, less its own
//! presses, which both totals count. So once every line's total is guessed, each cell knows what its own presses and
//! holds must come to, and can choose the cheaper way alone. That is a [search of lines](super::lines), and it gives
//! a lower bound. For each guess that the bound leaves open, [`mend`] then makes the presses add up to the totals.
//!
//! Take a lit 4x4 board, and guess the total 1 for all rows but the first, and for the first column alone. Only the
//! first row and column, without their corner, are then left lit. Three presses down that column give the totals,
//! and three holds clear the row.
//!
//! A guess also fixes, modulo the number of states, how many holds each line needs. Where holds are dear, the bound
//! charges for those too.

mod guess;
mod mend;
mod pairs;
mod programme;
#[cfg(test)]
mod tests;
mod totals;
mod tuning;

use guess::{Guesser, HALVES};
use mend::Mending;

use super::best::Best;
use super::lines::{self, Findings, Leaf, LineCosts, LineProblem};
use unlit_core::Limit;
use unlit_core::control::{Control, Pace, Work};
use unlit_core::model::{Puzzle, Reach};
use unlit_core::packed::Digits;

/// Whether every button, locks aside, changes just its cell's row and column by 1, however the rules came to say so.
pub(crate) fn applies(puzzle: &Puzzle) -> bool {
    let (shape, mut effects) = (&puzzle.shape, Vec::new());
    let is_cross = |button: usize| {
        puzzle.unlocked_effects(button, &mut effects);
        let (row, column) = shape.place_of(button);
        let is_in_line = |(other_row, other_column)| other_row == row || other_column == column;
        effects.len() == shape.rows() + shape.columns() - 1
            && effects.iter().all(|effect| effect.amount == 1 && is_in_line(shape.place_of(effect.cell)))
    };
    let fits = puzzle.cells() <= tuning::MOST_CELLS && shape.rows() + shape.columns() <= tuning::MOST_LINES;
    fits && shape.is_rectangle()
        && puzzle.buttons() == puzzle.cells()
        && (puzzle.class.reach == Reach::RowColumn || (0..puzzle.buttons()).all(is_cross))
}

/// Improves a word of presses and then holds, until it is proven, a limit is met, or this method can do no more.
pub(crate) fn improve(
    puzzle: &Puzzle,
    hold_cost: u64,
    gap: &Digits,
    best: &mut Best,
    control: &Control,
) -> Result<(), Limit> {
    let Some(mut crosses) = Crosses::new(puzzle, hold_cost, gap) else { return Ok(()) };
    control.begin("guessing the lines' totals");
    let mut effort = tuning::FIRST_EFFORT;
    for round in 0.. {
        absorb(lines::explore(&crosses, HALVES * best.cost, effort, round, control), best, control)?;
        if best.is_proven() {
            break;
        }
        if crosses.share_charges(HALVES * best.cost, control)? <= effort / tuning::WARM_UP {
            return finish(&crosses, best, control);
        }
        if let Some(ceiling) =
            lines::highest_ceiling(&crosses, HALVES * best.bound, HALVES * best.cost, effort, control)?
        {
            absorb(lines::search_below(&crosses, ceiling, control), best, control)?;
        }
        effort = effort * 2.0;
    }
    Ok(())
}

/// Mending may take far longer than the estimate allows for. So the ceiling goes three quarters of the way to the best
/// cost each time, and a search that is stopped keeps the last bound.
fn finish(crosses: &Crosses, best: &mut Best, control: &Control) -> Result<(), Limit> {
    let mut ceiling = best.bound;
    while ceiling < best.cost {
        ceiling += (3 * (best.cost - ceiling)).div_ceil(4);
        absorb(lines::search_below(crosses, HALVES * ceiling, control), best, control)?;
    }
    Ok(())
}

fn absorb(findings: Findings, best: &mut Best, control: &Control) -> Result<(), Limit> {
    if let Some(bound) = findings.bound() {
        best.bound = best.bound.max(bound.div_ceil(HALVES));
    }
    if let Some(word) = findings.word {
        best.word = word;
        best.cost = findings.ceiling / HALVES;
    }
    control.publish(Some(best.cost), best.bound);
    findings.stopped.map_or(Ok(()), Err)
}

/// A case is a solved board, and the total of all presses, which the rows' totals and the columns' must both come to.
struct Crosses<'a> {
    /// One for each solved board, free cells aside.
    guessers: Vec<Guesser<'a>>,
    states: u8,
    /// How much more a hold costs than the most that it can save in presses.
    surcharge: u64,
    /// The halves of the surcharge that are charged to the search's rows. Its columns take the rest.
    rows_share: u64,
}

impl<'a> Crosses<'a> {
    fn new(puzzle: &'a Puzzle, hold_cost: u64, gap: &Digits) -> Option<Self> {
        let prices = (0..puzzle.buttons())
            .flat_map(|button| (0..puzzle.states()).map(move |times| puzzle.price(button, times)));
        let dearest = prices.max().unwrap_or(0);
        let most = HALVES * (dearest + hold_cost * u64::from(puzzle.states())) * 2 * puzzle.cells() as u64;
        let goals = if puzzle.is_goal_same() { puzzle.states() } else { 1 };
        (most <= LineCosts::MOST_COST).then(|| Self {
            guessers: (0..goals)
                .map(|shift| Guesser::new(Mending::new(puzzle, hold_cost, gap, shift)))
                .collect(),
            states: puzzle.states(),
            surcharge: hold_cost.saturating_sub(dearest),
            rows_share: 1,
        })
    }

    fn case(&self, case: u64) -> (&Guesser<'a>, u8) {
        let states = u64::from(self.states);
        (&self.guessers[(case / states) as usize], (case % states) as u8)
    }

    /// Shares the surcharge in whichever way makes the search below `ceiling` quickest, and returns that estimate.
    fn share_charges(&mut self, ceiling: u64, control: &Control) -> Result<Work, Limit> {
        let mut quickest = (Work::UNLIMITED, self.rows_share);
        for share in 0..=if self.surcharge == 0 { 0 } else { HALVES } {
            self.rows_share = share;
            let work = lines::work_below(self, ceiling, control)?;
            if work < quickest.0 {
                quickest = (work, share);
            }
        }
        self.rows_share = quickest.1;
        Ok(quickest.0)
    }
}

impl LineProblem for Crosses<'_> {
    fn cases(&self) -> u64 {
        self.guessers.len() as u64 * u64::from(self.states)
    }

    /// One more row and one more column carry the charges that depend on a single line.
    fn costs(&self, case: u64, control: &Control) -> Result<LineCosts, Limit> {
        let (Guesser { mending, .. }, all) = self.case(case);
        let states = self.states;
        let [rows, columns] = mending.sides;
        let mut radices = vec![states; rows];
        radices.extend((self.surcharge > 0).then_some(1));
        let mut costs = LineCosts::new(radices, columns + 1, states, control)?;
        let hold_cost = mending.hold_cost - self.surcharge;
        for row in 0..rows {
            control.check()?;
            for column in 0..columns {
                let cell = mending.cell(row, rows + column);
                let least: Vec<_> =
                    (0..states).map(|added| mending.cheapest(cell, added, hold_cost).0).collect();
                costs.charge(row, column, |a, b| HALVES * least[usize::from(mending.sum(&[a, b]))]);
            }
        }
        if self.surcharge > 0 {
            let charge = |line, total, share| {
                share * self.surcharge * u64::from(mending.holds_needed(line, total, all))
            };
            for row in 0..rows {
                costs.charge(row, columns, |total, _| charge(row, total, self.rows_share));
            }
            for column in 0..columns {
                costs.charge(rows, column, |_, total| charge(rows + column, total, HALVES - self.rows_share));
            }
        }
        Ok(costs)
    }

    fn settle(&self, case: u64, leaf: &Leaf, findings: &mut Findings, pace: &mut Pace) -> Result<(), Limit> {
        let (guesser, all) = self.case(case);
        if guesser.mending.sum(leaf.rows) != all {
            return Ok(());
        }
        guesser.settle(leaf, findings, pace)
    }
}

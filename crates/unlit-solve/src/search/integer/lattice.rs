//! All the ways to reach the goal in whole numbers, if a button could also be pressed a negative number of
//! times.
//!
//! They form a lattice: one solution, plus any whole multiples of a few quiet patterns. Those multiples are
//! the lattice's *coordinates*. With buttons that add 2 and 3 to a counter that lacks 7, the presses are
//! `(2 + 3t, 1 - 2t)` for any whole `t`.

use super::forms::{CONSTANTS, COST, Forms};
use super::job::{Job, Stop};
use super::whole::Whole;

/// The cost, and then the presses of each button, as forms in the coordinates.
pub(super) struct Lattice<N> {
    pub forms: Forms<N>,
}

impl<N: Whole> Lattice<N> {
    /// The solutions that use only these buttons, or `None` if there are none.
    ///
    /// At first each button's presses are a coordinate, and a further row for each cell says by how much
    /// it overshoots its goal. Those rows are then made zero and dropped, one by one.
    pub fn new(buttons: &[usize], job: &mut Job) -> Result<Option<Self>, Stop> {
        let (programme, first_cell) = (job.programme, 1 + buttons.len());
        let mut forms = Forms::zeros(first_cell + programme.rows(), 1 + buttons.len(), job.control)?;
        programme.write_overshoots(buttons, &mut forms, first_cell);
        for button in forms.variables() {
            forms[button][button] = N::one();
        }
        let mut lattice = Self { forms };
        for row in (first_cell..lattice.forms.rows).rev() {
            if !lattice.make_zero(row, job)? {
                return Ok(None);
            }
            lattice.forms.rows = row;
        }
        Ok(Some(lattice))
    }

    pub fn dimension(&self) -> usize {
        self.forms.variables().len()
    }

    /// The costs of any two solutions differ by a multiple of this, which is at least 1.
    pub fn cost_step(&self) -> N {
        let steps = self.forms.variables().map(|column| &self.forms[column][COST]);
        steps.fold(N::zero(), |divisor, step| divisor.gcd(step)).max(N::one())
    }

    /// Keeps the points at which a row is zero, and says whether there are any.
    pub fn make_zero(&mut self, row: usize, job: &mut Job) -> Result<bool, Stop> {
        let Some(column) = self.isolate(row, job)? else { return Ok(self.forms[CONSTANTS][row].is_zero()) };
        let (multiple, rest) = self.forms[CONSTANTS][row].div_rem(&self.forms[column][row]);
        if !rest.is_zero() {
            return Ok(false);
        }
        self.forms.subtract(CONSTANTS, &multiple, column)?;
        self.forms.swap_remove(column);
        job.control.afford(self.forms.bytes(&multiple))?;
        Ok(true)
    }

    /// Changes the coordinates so that a row depends on at most one, and gives its column.
    ///
    /// This is Euclid's algorithm on whole columns. A coefficient of 1 or -1, which is usual, clears all the
    /// others at once. Until there is one, the largest is reduced by the second largest, as in Brun's
    /// algorithm: dividing by the smallest would take fewer steps, but square the other rows' entries.
    fn isolate(&mut self, row: usize, job: &mut Job) -> Result<Option<usize>, Stop> {
        let forms = &mut self.forms;
        loop {
            if let Some(unit) = forms.variables().find(|&column| forms[column][row].abs().is_one()) {
                let sign = forms[unit][row].clone();
                for column in forms.variables() {
                    if column != unit && !forms[column][row].is_zero() {
                        let factor = forms[column][row].clone() * sign.clone();
                        forms.subtract(column, &factor, unit)?;
                    }
                }
                job.spend(forms.rows * forms.columns, &forms[CONSTANTS][row])?;
                return Ok(Some(unit));
            }
            let largest_but = |skipped| {
                let others = forms.variables().filter(|&column| Some(column) != skipped);
                let others = others.filter(|&column| !forms[column][row].is_zero());
                others.max_by_key(|&column| forms[column][row].abs())
            };
            let Some(largest) = largest_but(None) else { return Ok(None) };
            let Some(second) = largest_but(Some(largest)) else { return Ok(Some(largest)) };
            let factor = forms[largest][row].clone() / forms[second][row].clone();
            forms.subtract(largest, &factor, second)?;
            job.spend(forms.rows + forms.columns, &forms[second][row])?;
        }
    }
}

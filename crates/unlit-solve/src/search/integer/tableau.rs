//! The cheapest solution if presses could be fractions, by the simplex method in exact arithmetic.
//!
//! Some variables have a column and stand at 0. The others have a row, which gives them in terms of the
//! first kind. All rows share one denominator, and a pivot divides exactly by the one before (Bareiss), so
//! the entries stay whole and no larger than the determinants of the puzzle itself.

use super::forms::{CONSTANTS, COST, Forms};
use super::job::{Job, Stop};
use super::lattice::Lattice;
use super::whole::{Overflow, Whole};

/// What a row or a column stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    /// The presses of the button at this place in the search's list. They are never negative.
    Presses(u32),
    /// What is left below the highest cost that is of interest. It is never negative.
    Budget,
    /// A coordinate of the lattice, or by how much a cell overshoots: a number of either sign.
    Free(u32),
    /// The column of constants, or the row that is minimised.
    Margin,
}

impl Variable {
    fn is_bounded(self) -> bool {
        matches!(self, Self::Presses(_) | Self::Budget)
    }
}

/// A button that the fractional optimum does not press.
pub(super) struct Spare<N> {
    /// Its place in the search's list.
    pub place: usize,
    /// No solution that presses it costs less than this.
    pub least_cost: N,
}

#[derive(Clone, Debug)]
pub(super) struct Tableau<N> {
    forms: Forms<N>,
    /// Always positive.
    denominator: N,
    /// The variable of each row, and after those, of each column.
    labels: Vec<Variable>,
}

impl<N: Whole> Tableau<N> {
    /// The optimum over the real points of a lattice's span, or `None` if each has a negative press.
    pub fn of_lattice(lattice: &Lattice<N>, job: &mut Job) -> Result<Option<Self>, Stop> {
        let forms = lattice.forms.compact();
        let mut tableau = Self::new(forms, Variable::Presses, Variable::Free);
        for column in tableau.forms.variables() {
            let entries = &tableau.forms[column];
            let rows = tableau.bounded_rows().filter(|&row| !entries[row].is_zero());
            let row = rows.min_by_key(|&row| entries[row].abs()).expect("a coordinate changes some press");
            tableau.pivot(row, column, job)?;
        }
        if !tableau.mend(|_, _| N::zero(), None, job)? {
            return Ok(None);
        }
        tableau.minimise(job)?;
        Ok(Some(tableau))
    }

    /// The optimum for these buttons, found with a row for each cell and none for each button.
    pub fn of_buttons(buttons: &[usize], job: &mut Job) -> Result<Option<Self>, Stop> {
        let mut forms = Forms::zeros(1 + job.programme.rows(), 1 + buttons.len(), job.control)?;
        job.programme.write_overshoots(buttons, &mut forms, 1);
        let mut tableau = Self::new(forms, Variable::Free, Variable::Presses);
        for cell in 0..job.programme.rows() as u32 {
            if !tableau.fix(Variable::Free(cell), &N::zero(), None, job)? {
                return Ok(None);
            }
        }
        Ok(Some(tableau))
    }

    fn new(forms: Forms<N>, row: fn(u32) -> Variable, column: fn(u32) -> Variable) -> Self {
        let mut labels = Vec::with_capacity(forms.rows + forms.columns);
        labels.push(Variable::Margin);
        labels.extend((0..forms.rows as u32 - 1).map(row));
        labels.push(Variable::Margin);
        labels.extend((0..forms.columns as u32 - 1).map(column));
        Self { forms, denominator: N::one(), labels }
    }

    /// The least whole number that is not below the cost.
    pub fn least_cost(&self) -> N {
        self.forms[CONSTANTS][COST].div_ceil(&self.denominator)
    }

    /// Whether the cost is above a ceiling.
    pub fn exceeds(&self, ceiling: Option<&N>) -> Result<bool, Overflow> {
        let Some(ceiling) = ceiling else { return Ok(false) };
        Ok(N::cross(&self.forms[CONSTANTS][COST], &N::one(), ceiling, &self.denominator)?.is_positive())
    }

    /// The buttons that the optimum has no use for, from the most promising to the least.
    pub fn spares(&self) -> Result<Vec<Spare<N>>, Overflow> {
        let mut columns: Vec<_> = self.forms.variables().collect();
        columns.sort_by_key(|&column| &self.forms[column][COST]);
        let mut spares = Vec::new();
        for column in columns {
            if let Variable::Presses(place) = self.column_label(column) {
                let cost = self.forms[CONSTANTS][COST].plus(&self.forms[column][COST])?;
                spares.push(Spare { place: place as usize, least_cost: cost.div_ceil(&self.denominator) });
            }
        }
        Ok(spares)
    }

    /// The whole numbers on either side of a row's value, the nearer one first.
    pub fn neighbours(&self, variable: Variable) -> Result<[N; 2], Overflow> {
        let (below, rest) = self.forms[CONSTANTS][self.row_of(variable)].div_mod_floor(&self.denominator);
        let above = below.plus(&N::one())?;
        Ok(if rest <= self.denominator.clone() - rest.clone() { [below, above] } else { [above, below] })
    }

    /// Whether every variable is a whole number.
    pub fn is_whole(&self) -> bool {
        self.denominator.is_one()
            || self.forms[CONSTANTS].iter().all(|value| value.is_multiple_of(&self.denominator))
    }

    /// The buttons that may be pressed at the optimum, each with its presses rounded down.
    pub fn presses(&self) -> impl Iterator<Item = (usize, N)> {
        self.labels.iter().zip(&self.forms[CONSTANTS]).filter_map(|(label, value)| match *label {
            Variable::Presses(button) => Some((button as usize, value.clone() / self.denominator.clone())),
            _ => None,
        })
    }

    /// Gives a free variable a value for good and finds the new optimum. It says whether there is one, at
    /// no more than the ceiling; if not, the tableau is of no further use.
    pub fn fix(
        &mut self,
        free: Variable,
        value: &N,
        ceiling: Option<&N>,
        job: &mut Job,
    ) -> Result<bool, Stop> {
        let row = self.row_of(free);
        self.forms[CONSTANTS][row].subtract_product(value, &self.denominator)?;
        let excess = &self.forms[CONSTANTS][row];
        let mut column = self.cheapest_column(row, excess.is_negative(), Self::price)?;
        if column.is_none() && excess.is_zero() {
            column = self.cheapest_column(row, true, Self::price)?;
        }
        let Some(column) = column else { return Ok(excess.is_zero()) };
        self.pivot(row, column, job)?;
        self.forms.swap_remove(column);
        self.labels.swap_remove(self.forms.rows + column);
        self.mend(Self::price, ceiling, job)
    }

    /// How often each of so many buttons can be pressed at most, at no more than the ceiling.
    pub fn most_presses(
        mut self,
        buttons: usize,
        ceiling: Option<&N>,
        job: &mut Job,
    ) -> Result<Vec<N>, Stop> {
        if let Some(ceiling) = ceiling {
            self.add_budget(ceiling, job)?;
        }
        let mut most = Vec::with_capacity(buttons);
        for presses in (0..buttons as u32).map(Variable::Presses) {
            let place = self.labels.iter().position(|&label| label == presses).expect("each has a place");
            for column in 0..self.forms.columns {
                self.forms[column][COST] = match place.checked_sub(self.forms.rows) {
                    None => -self.forms[column][place].clone(),
                    Some(own) if own == column => -self.denominator.clone(),
                    Some(_) => N::zero(),
                };
            }
            self.minimise(job)?;
            most.push(-self.least_cost());
        }
        Ok(most)
    }

    fn add_budget(&mut self, ceiling: &N, job: &Job) -> Result<(), Stop> {
        let budget = self.forms.rows;
        let mut forms = Forms::zeros(budget + 1, self.forms.columns, job.control)?;
        for column in 0..forms.columns {
            forms[column][..budget].clone_from_slice(&self.forms[column]);
            forms[column][budget] = -self.forms[column][COST].clone();
        }
        forms[CONSTANTS][budget].subtract_product(ceiling, &-self.denominator.clone())?;
        self.forms = forms;
        self.labels.insert(budget, Variable::Budget);
        Ok(())
    }

    /// The dual simplex method: raises negative presses to zero, each time at the least `price`. It says
    /// whether that can be done at no more than the ceiling.
    fn mend(
        &mut self,
        price: impl Fn(&Self, usize) -> N + Copy,
        ceiling: Option<&N>,
        job: &mut Job,
    ) -> Result<bool, Stop> {
        let mut pivots = 0;
        while !self.exceeds(ceiling)? {
            let values = &self.forms[CONSTANTS];
            let negative = self.bounded_rows().map(|row| (row, self.labels[row], &values[row]));
            let Some(row) = self.choose_negative(negative, pivots) else { return Ok(true) };
            let Some(column) = self.cheapest_column(row, true, price)? else { break };
            self.pivot(row, column, job)?;
            pivots += 1;
        }
        Ok(false)
    }

    /// The primal simplex method: lowers the cost for as long as it can, with no press becoming negative.
    fn minimise(&mut self, job: &mut Job) -> Result<(), Stop> {
        let mut pivots = 0;
        loop {
            let forms = &self.forms;
            let prices =
                forms.variables().map(|column| (column, self.column_label(column), &forms[column][COST]));
            let Some(column) = self.choose_negative(prices, pivots) else { return Ok(()) };
            let falling = self.bounded_rows().filter(|&row| forms[column][row].is_negative());
            let room =
                |row: usize| (row, self.labels[row], forms[CONSTANTS][row].clone(), forms[column][row].abs());
            let row = least_ratio(falling.map(room))?.expect("no button can be pressed for ever");
            self.pivot(row, column, job)?;
            pivots += 1;
        }
    }

    /// The place of one of the negative values. The most negative one is quickest, but can lead round in a
    /// circle; after many pivots it is the one with the least label, which cannot (Bland's rule).
    fn choose_negative<'a>(
        &self,
        values: impl Iterator<Item = (usize, Variable, &'a N)>,
        pivots: usize,
    ) -> Option<usize>
    where
        N: 'a,
    {
        let negative = values.filter(|(.., value)| value.is_negative());
        let chosen = match pivots < self.labels.len() {
            true => negative.min_by_key(|&(.., value)| value),
            false => negative.min_by_key(|&(_, label, _)| label),
        };
        chosen.map(|(place, ..)| place)
    }

    /// The column that raises a row, or lowers it, at the least price for each unit.
    fn cheapest_column(
        &self,
        row: usize,
        raises: bool,
        price: impl Fn(&Self, usize) -> N,
    ) -> Result<Option<usize>, Overflow> {
        let rate = |column: usize| &self.forms[column][row];
        let helps =
            |&column: &usize| if raises { rate(column).is_positive() } else { rate(column).is_negative() };
        let offer = |column| (column, self.column_label(column), price(self, column), rate(column).abs());
        least_ratio(self.forms.variables().filter(helps).map(offer))
    }

    fn price(&self, column: usize) -> N {
        self.forms[column][COST].clone()
    }

    /// Lets the variables of a row and a column change places.
    fn pivot(&mut self, row: usize, column: usize, job: &mut Job) -> Result<(), Stop> {
        // Turning the row round first keeps the new denominator positive.
        let sign = self.forms[column][row].signum();
        let pivot = self.forms[column][row].abs();
        for other in (0..self.forms.columns).filter(|&other| other != column) {
            let (entries, pivots) = self.forms.pair(other, column);
            let factor = entries[row].clone() * sign.clone();
            if factor.is_zero() && pivot == self.denominator {
                continue;
            }
            for (entry, beside) in entries.iter_mut().zip(&*pivots) {
                *entry = N::cross(entry, &pivot, beside, &factor)?;
            }
            if !self.denominator.is_one() {
                entries.iter_mut().for_each(|entry| *entry = entry.clone() / self.denominator.clone());
            }
            entries[row] = -factor;
            job.spend(self.forms.rows, &pivot)?;
        }
        self.forms[column][row] = std::mem::replace(&mut self.denominator, pivot);
        self.forms[column].iter_mut().for_each(|entry| *entry = entry.clone() * sign.clone());
        self.labels.swap(row, self.forms.rows + column);
        Ok(())
    }

    fn bounded_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.forms.rows).filter(|&row| self.labels[row].is_bounded())
    }

    fn row_of(&self, variable: Variable) -> usize {
        self.labels.iter().position(|&label| label == variable).expect("a free variable keeps its row")
    }

    fn column_label(&self, column: usize) -> Variable {
        self.labels[self.forms.rows + column]
    }
}

/// Of places that each have a label, a numerator and a positive denominator, the one with the least ratio.
/// Ties go to the least label.
fn least_ratio<N: Whole>(
    mut offers: impl Iterator<Item = (usize, Variable, N, N)>,
) -> Result<Option<usize>, Overflow> {
    let Some(mut least) = offers.next() else { return Ok(None) };
    for offer in offers {
        let difference = N::cross(&offer.2, &least.3, &least.2, &offer.3)?;
        if difference.is_negative() || (difference.is_zero() && offer.1 < least.1) {
            least = offer;
        }
    }
    Ok(Some(least.0))
}

impl Job<'_> {
    /// Takes the bound of a fractional optimum, unless it leaves some buttons out.
    pub fn bound_by<N: Whole>(&mut self, buttons: &[usize], optimum: &Tableau<N>) {
        if buttons.len() == self.programme.columns.len() {
            self.raise_bound(&optimum.least_cost());
        }
    }
}

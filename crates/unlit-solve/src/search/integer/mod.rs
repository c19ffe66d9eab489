//! The cheapest counts of moves, with order set aside: a small integer programme, solved exactly.
//!
//! `lattice` solves the [`Programme`]'s equations in whole numbers, which leaves a few coordinates free. `branch`
//! searches those for the cheapest point at which no count is negative, with bounds from `tableau` and
//! coordinates from `reshape`. `shortlist` keeps the coordinates few when the columns are many.

mod branch;
mod forms;
mod job;
mod lattice;
mod programme;
mod reshape;
mod shortlist;
mod tableau;
#[cfg(test)]
mod tests;
mod whole;

use num_bigint::BigInt;

use self::forms::{CONSTANTS, COST, Forms};
use self::job::{Job, Stop};
use self::lattice::Lattice;
pub(crate) use self::programme::Programme;
use self::whole::Whole;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

/// What a search found.
#[derive(Debug, Default)]
pub(crate) struct Found {
    /// Each step of the cheapest solution so far, and how often it is made.
    pub best: Option<Vec<(usize, u64)>>,
    /// No solution costs less. It is `u64::MAX` if there is none.
    pub bound: u64,
    /// Whether more work would tell no more.
    pub is_complete: bool,
    pub limit: Option<Limit>,
}

/// The solutions of a programme if its columns could be taken any whole number of times, even a negative one.
#[derive(Debug, PartialEq)]
pub(crate) enum Net {
    None,
    /// Each step, and how often it is made.
    One(Vec<(usize, i64)>),
    /// There are several, or the work did not suffice to tell.
    Open,
}

type Attempt<T> = fn(&mut Job) -> Result<T, Stop>;

impl Programme {
    /// Searches for about this much work.
    pub fn cheapest(&self, work: Work, control: &Control) -> Found {
        self.cheapest_by(&[search::<i64>, search::<i128>, search::<BigInt>], work, control)
    }

    pub fn net(&self, work: Work, control: &Control) -> Result<Net, Limit> {
        match Job::new(self, work, control).attempt(&[net::<i64>, net::<i128>, net::<BigInt>]) {
            Ok(net) => Ok(net),
            Err(Stop::Limit(limit @ (Limit::Time | Limit::Cancelled))) => Err(limit),
            Err(_) => Ok(Net::Open),
        }
    }

    fn cheapest_by(&self, attempts: &[Attempt<()>], work: Work, control: &Control) -> Found {
        let mut job = Job::new(self, work, control);
        let ending = job.attempt(attempts);
        let bound =
            if ending.is_ok() { job.best.as_ref().map_or(u64::MAX, |best| best.cost) } else { job.bound };
        Found {
            best: job.best.map(|best| self.steps.iter().copied().zip(best.counts).collect()),
            bound: bound.min(self.horizon.unwrap_or(u64::MAX)),
            is_complete: ending.is_ok(),
            limit: if let Err(Stop::Limit(limit)) = ending { Some(limit) } else { None },
        }
    }

    /// Writes, as forms in the counts of these columns, the cost and by how much each row overshoots its need.
    /// The rows begin at `first_row`.
    fn write_overshoots<N: Whole>(&self, columns: &[usize], forms: &mut Forms<N>, first_row: usize) {
        let whole = |number: i64| N::from_i64(number).expect("every width holds an i64");
        for (entry, &need) in forms[CONSTANTS][first_row..].iter_mut().zip(&self.needs) {
            *entry = whole(-need);
        }
        for (place, &column) in forms.variables().zip(columns) {
            let (entries, column) = (&mut forms[place], &self.columns[column]);
            entries[COST] = column.cost.into();
            column.entries.iter().for_each(|&(row, amount)| entries[first_row + row] = whole(amount));
        }
    }
}

impl Job<'_> {
    /// Makes each attempt until one does not overflow.
    fn attempt<T>(&mut self, attempts: &[Attempt<T>]) -> Result<T, Stop> {
        let mut endings = attempts.iter().map(|attempt| attempt(self));
        endings.find(|ending| !matches!(ending, Err(Stop::Overflow))).expect("the last cannot overflow")
    }
}

fn search<N: Whole>(job: &mut Job) -> Result<(), Stop> {
    let columns = Vec::from_iter(0..job.programme.columns.len());
    match columns.len() > job.programme.rows() + shortlist::FIRST_SPARES {
        true => shortlist::search::<N>(&columns, job),
        false => branch::search::<N>(&columns, job),
    }
}

fn net<N: Whole>(job: &mut Job) -> Result<Net, Stop> {
    let columns = Vec::from_iter(0..job.programme.columns.len());
    let Some(lattice) = Lattice::<N>::new(&columns, job)? else { return Ok(Net::None) };
    // Larger counts could overflow a cost, and nobody could play them.
    let count = |(&step, count): (&usize, &N)| Some((step, count.to_i32()?.into()));
    let counts = job.programme.steps.iter().zip(&lattice.forms[CONSTANTS][1..]).map(count);
    Ok(counts.collect::<Option<_>>().filter(|_| lattice.dimension() == 0).map_or(Net::Open, Net::One))
}

//! Joins two tables into one, keeping the cheapest pair of their entries for each of its own.
//!
//! The two must agree on how often a button is pressed, while what they have added to a cell adds up. So if both
//! have a digit for one cell with two states, the joined 0 is the cheaper of 0 with 0 and 1 with 1. A vertex that the
//! joined table lacks is eliminated: a button may then have any count, and a cell's sum must be its gap.

use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Pace, Work};

/// A cost in grains. `MAX` stands for any that is too large, and for what is impossible.
pub(super) type Cost = u32;

/// One pair of entries, and one value of one digit for an entry of the second table. Both are estimates.
const PAIR_WORK: Work = Work::nanos(1.5);
const DIGIT_WORK: Work = Work::nanos(15.0);

/// The work of joining tables with these vertices. `own` is the vertex whose own table the second is, if any.
pub(super) fn work(network: &Network, first: &[usize], second: &[usize], own: Option<usize>) -> Work {
    let is_button = |vertex: usize| vertex < network.buttons();
    let power = |digits: usize| f64::from(network.states).powi(digits as i32);
    let possible = power(if own.is_some_and(is_button) { 1 } else { second.len() });
    let is_settled = |&vertex: &usize| second.contains(&vertex) && (is_button(vertex) || own == Some(vertex));
    let partners = power(first.iter().filter(|vertex| !is_settled(vertex)).count());
    (PAIR_WORK * partners + DIGIT_WORK.times((first.len() + second.len()) * usize::from(network.states)))
        * possible
}

pub(super) struct Join {
    states: usize,
    digits: Vec<Digit>,
}

/// One vertex of either table.
struct Digit {
    /// What a 1 is worth in the first table, in the second and in the joined one, or 0 where there is no such digit.
    strides: [usize; 3],
    is_cell: bool,
    /// The gap of a cell that is eliminated.
    wanted: Option<usize>,
}

/// Parts of the numbers of an entry of the first table, and of the joined entry that it leads to.
type Offsets = Vec<(usize, usize)>;

impl Join {
    /// `scopes` has the vertices of the first table, the second and the joined one.
    pub fn new(network: &Network, scopes: [&[usize]; 3], gap: &[u8]) -> Self {
        let states = usize::from(network.states);
        let digit = |&vertex: &usize| {
            let place = |scope: &[usize]| scope.iter().position(|&own| own == vertex);
            let strides = scopes.map(|scope| place(scope).map_or(0, |digit| states.pow(digit as u32)));
            let cell = vertex.checked_sub(network.buttons());
            let wanted = cell.filter(|_| strides[2] == 0).map(|cell| gap[cell].into());
            Digit { strides, is_cell: cell.is_some(), wanted }
        };
        let only_second = scopes[1].iter().filter(|vertex| !scopes[0].contains(vertex));
        Self { states, digits: scopes[0].iter().chain(only_second).map(digit).collect() }
    }

    /// Lowers each entry of `joined` to the cost of the cheapest pair that leads to it.
    pub fn fill(
        &self,
        first: &[Cost],
        second: &[Cost],
        joined: &mut [Cost],
        pace: &mut Pace,
    ) -> Result<(), Limit> {
        self.for_each_pair(second, None, pace, |a, b, entry| {
            joined[entry] = joined[entry].min(first[a].saturating_add(second[b]));
        })
    }

    /// The cheapest pair that leads to one joined entry.
    pub fn trace(
        &self,
        first: &[Cost],
        second: &[Cost],
        entry: usize,
        pace: &mut Pace,
    ) -> Result<(usize, usize), Limit> {
        let mut best = (Cost::MAX, (0, 0));
        self.for_each_pair(second, Some(entry), pace, |a, b, _| {
            best = best.min((first[a].saturating_add(second[b]), (a, b)));
        })?;
        Ok(best.1)
    }

    /// Visits each pair of entries that go together, with the joined entry; or only the pairs that lead to `only`.
    fn for_each_pair(
        &self,
        second: &[Cost],
        only: Option<usize>,
        pace: &mut Pace,
        mut visit: impl FnMut(usize, usize, usize),
    ) -> Result<(), Limit> {
        // Each half of the digits is listed by itself, so that the lists stay short.
        let (low_digits, high_digits) = self.digits.split_at(self.digits.len() / 2);
        let (mut low, mut high) = (Offsets::new(), Offsets::new());
        for b in (0..second.len()).filter(|&b| second[b] < Cost::MAX) {
            self.list(low_digits, b, only, &mut low);
            self.list(high_digits, b, only, &mut high);
            pace.spend(DIGIT_WORK.times(self.digits.len() * self.states))?;
            for &(high_a, high_joined) in &high {
                pace.spend(PAIR_WORK.times(low.len()))?;
                for &(low_a, low_joined) in &low {
                    visit(high_a + low_a, b, high_joined + low_joined);
                }
            }
        }
        Ok(())
    }

    /// Lists every choice of these digits in the first table that goes with entry `b` of the second.
    fn list(&self, digits: &[Digit], b: usize, only: Option<usize>, offsets: &mut Offsets) {
        let states = self.states;
        let digit_of = |entry: usize, stride: usize| entry.checked_div(stride).map(|rest| rest % states);
        offsets.clear();
        offsets.push((0, 0));
        for &Digit { strides: [in_first, in_second, in_joined], is_cell, wanted } in digits {
            let given = digit_of(b, in_second);
            let choices = match given {
                _ if in_first == 0 => 0..1,
                Some(times) if !is_cell => times..times + 1,
                _ => 0..states,
            };
            let wanted = wanted.or(only.and_then(|entry| digit_of(entry, in_joined)));
            let known = offsets.len();
            for own in choices {
                let joined = if is_cell { (own + given.unwrap_or(0)) % states } else { given.unwrap_or(own) };
                if wanted.is_none_or(|wanted| wanted == joined) {
                    for at in 0..known {
                        offsets.push((offsets[at].0 + own * in_first, offsets[at].1 + joined * in_joined));
                    }
                }
            }
            offsets.drain(..known);
        }
    }
}

//! All the cheapest words as the paths through a layered graph.
//!
//! Each turn decides the digit at one coordinate. Two ways to the same state have the same futures, so only
//! the cheapest are kept, and the state's count is the sum of theirs. A graph of a thousand edges can so hold
//! 2^100 words, which are counted without being walked.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::tally::{Shortlist, Tally, Word};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// The work of making an edge, and of passing over one later.
const NEW_EDGE: Work = Work::nanos(30.0);
const OLD_EDGE: Work = Work::nanos(3.0);

/// A state with its place in a hash table, in the layers before and after a turn.
const STATE_BYTES: Bytes = Bytes(160);

/// All that the future needs to know of the digits so far, and what they cost.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub key: u128,
    pub cost: i64,
}

pub(crate) struct Trellis {
    turns: Vec<Turn>,
    /// The states after the last turn so far.
    states: Vec<State>,
    /// Where each key is among the states.
    places: FxHashMap<u128, u32>,
    edges: usize,
}

struct Turn {
    coordinate: usize,
    edges: Vec<Edge>,
    /// How many states there are after it.
    states: usize,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    digit: u8,
    /// Whether it lies on a path that the choices of a listing still allow.
    is_open: bool,
}

impl Trellis {
    pub fn new(start: State) -> Self {
        Self { turns: Vec::new(), states: vec![start], places: FxHashMap::default(), edges: 0 }
    }

    /// About the work that it has taken so far.
    pub fn work(&self) -> Work {
        NEW_EDGE.times(self.edges)
    }

    /// Tries each digit below `radix` at a coordinate. `child` gives the state that follows, unless no cheapest
    /// word goes that way.
    pub fn advance(
        &mut self,
        coordinate: usize,
        radix: u8,
        child: impl Fn(State, u8) -> Option<State>,
        control: &Control,
    ) -> Result<(), Limit> {
        let most = self.states.len().saturating_mul(radix.into());
        let kept = Bytes::of::<Edge>(self.edges) + Bytes::of::<Turn>(self.turns.len());
        control.afford(kept + STATE_BYTES.times(most))?;
        u32::try_from(most).map_err(|_| Limit::BEYOND_ANY_MEMORY)?;
        let (mut next, mut arrivals) = (Vec::<State>::new(), Vec::new());
        let mut pace = control.pace();
        self.places.clear();
        for (from, &state) in (0..).zip(&self.states) {
            pace.spend(NEW_EDGE.times(radix.into()))?;
            for digit in 0..radix {
                let Some(child) = child(state, digit) else { continue };
                let to = *self.places.entry(child.key).or_insert(next.len() as u32);
                match next.get_mut(to as usize) {
                    Some(known) => known.cost = known.cost.min(child.cost),
                    None => next.push(child),
                }
                arrivals.push((Edge { from, to, digit, is_open: true }, child.cost));
            }
        }
        let cheapest = arrivals.iter().filter(|(edge, cost)| *cost == next[edge.to as usize].cost);
        let mut edges: Vec<_> = cheapest.map(|&(edge, _)| edge).collect();
        edges.shrink_to_fit();
        self.edges += edges.len();
        self.turns.push(Turn { coordinate, edges, states: next.len() });
        self.states = next;
        control.check()
    }

    /// The words that lead to the state with the key `end`.
    pub fn tally(mut self, end: u128, listed: usize, control: &Control) -> Result<Tally, Limit> {
        // Going backwards, count the ways from each state to the end, and drop the edges that have none.
        let mut ways: Vec<_> = self.states.iter().map(|state| BigUint::from(state.key == end)).collect();
        let mut pace = control.pace();
        for turn in (0..self.turns.len()).rev() {
            let mut before = vec![BigUint::ZERO; self.states_before(turn)];
            let edges = &mut self.turns[turn].edges;
            pace.spend(NEW_EDGE.times(edges.len()))?;
            edges.retain(|edge| ways[edge.to as usize] != BigUint::ZERO);
            for edge in edges {
                before[edge.from as usize] += &ways[edge.to as usize];
            }
            ways = before;
        }
        let count = ways.swap_remove(0);
        let is_used = |turn: &&Turn| turn.edges.iter().any(|edge| edge.digit != 0);
        let support = self.turns.iter().filter(is_used).map(|turn| turn.coordinate).collect();
        let first = if count == BigUint::ZERO { Vec::new() } else { self.list(listed, control)? };
        Ok(Tally { count, first, support, limit: None })
    }

    /// The first words in the order of their coordinates, which need not be that of the turns.
    ///
    /// Each coordinate takes the least digit that an open edge has, which closes every path with another. The
    /// next word comes from undoing the latest choice that had an alternative.
    fn list(&mut self, listed: usize, control: &Control) -> Result<Vec<Word>, Limit> {
        let mut sequence: Vec<usize> = (0..self.turns.len()).collect();
        sequence.sort_by_key(|&turn| self.turns[turn].coordinate);
        let (mut words, mut found) = (Shortlist::new(listed), 0);
        let (mut choices, mut closed) = (Vec::<Choice>::new(), Vec::new());
        let (mut least, mut pace) = (0, control.pace());
        while found < listed {
            if let Some(&turn) = sequence.get(choices.len()) {
                let open = self.turns[turn].edges.iter().filter(|edge| edge.is_open);
                if let Some(digit) = open.map(|edge| edge.digit).filter(|&digit| digit >= least).min() {
                    choices.push(Choice { digit, closed_before: closed.len() });
                    pace.spend(OLD_EDGE.times(self.choose(turn, digit, &mut closed)))?;
                    least = 0;
                    continue;
                }
            } else {
                let coordinates = sequence.iter().map(|&turn| self.turns[turn].coordinate);
                words
                    .offer(Word::new(coordinates.zip(choices.iter().map(|choice| choice.digit))), control)?;
                pace.spend(OLD_EDGE.times(choices.len()))?;
                found += 1;
            }
            let Some(undone) = choices.pop() else { break };
            for (turn, edge) in closed.drain(undone.closed_before..) {
                self.turns[turn].edges[edge].is_open = true;
            }
            least = undone.digit + 1;
        }
        Ok(words.into_words())
    }

    /// Closes the edges of a turn that have another digit, and then all that this cuts off on either side.
    /// It adds them to `closed`, and says how many edges and states it looked at.
    fn choose(&mut self, chosen: usize, digit: u8, closed: &mut Vec<(usize, usize)>) -> usize {
        let mut looked_at = self.turns[chosen].edges.len();
        if !self.close(chosen, |edge| edge.digit != digit, closed) {
            return looked_at;
        }
        for turn in chosen + 1..self.turns.len() {
            let is_reached = self.ends(turn - 1, self.states_before(turn), |edge| edge.to);
            looked_at += is_reached.len();
            if !self.close(turn, |edge| !is_reached[edge.from as usize], closed) {
                break;
            }
        }
        for turn in (0..chosen).rev() {
            let leads_on = self.ends(turn + 1, self.turns[turn].states, |edge| edge.from);
            looked_at += leads_on.len();
            if !self.close(turn, |edge| !leads_on[edge.to as usize], closed) {
                break;
            }
        }
        looked_at
    }

    /// Closes the open edges of a turn that are `unwanted`, and says whether there were any.
    fn close(
        &mut self,
        turn: usize,
        unwanted: impl Fn(&Edge) -> bool,
        closed: &mut Vec<(usize, usize)>,
    ) -> bool {
        let before = closed.len();
        for (index, edge) in self.turns[turn].edges.iter_mut().enumerate() {
            if edge.is_open && unwanted(edge) {
                edge.is_open = false;
                closed.push((turn, index));
            }
        }
        closed.len() > before
    }

    /// For each of so many states, whether it is that `end` of an open edge of a turn.
    fn ends(&self, turn: usize, states: usize, end: impl Fn(&Edge) -> u32) -> Vec<bool> {
        let mut is_end = vec![false; states];
        for edge in self.turns[turn].edges.iter().filter(|edge| edge.is_open) {
            is_end[end(edge) as usize] = true;
        }
        is_end
    }

    fn states_before(&self, turn: usize) -> usize {
        turn.checked_sub(1).map_or(1, |earlier| self.turns[earlier].states)
    }
}

/// A digit that a listing has fixed.
struct Choice {
    digit: u8,
    /// How many edges were closed before it.
    closed_before: usize,
}

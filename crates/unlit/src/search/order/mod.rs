//! The cheapest solution when a rule says which button may be pressed next.
//!
//! Whatever their order, the presses add up to a solution of the free puzzle. So the free solutions guide an
//! A* search over boards, and the cheapest of them bounds it.

mod frontier;
mod lengths;
mod playable;

use frontier::{Frontier, Step};
use lengths::Lengths;
pub(crate) use playable::Playable;

use crate::control::Control;
use crate::model::{Effect, Presses, Puzzle};
use crate::packed::Digits;
use crate::{Board, Limit, Order, Solution};

/// Solutions of a board with the order rule set aside.
pub(crate) struct Solutions {
    /// At least one.
    pub listed: Vec<Digits>,
    /// What any other costs at least, if there are others.
    pub others: Option<u64>,
}

/// How a pass ranks the boards that it has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Counts the way ahead this many times over: quick to find a solution.
    Greedy(u64),
    /// By the least total cost through a listed solution: exact if all are listed.
    Guided,
    /// By cost so far: always exact, but only for few boards.
    Blind,
}

/// The cheapest playable solution, or `None` if it is proven that there is none. A limit is an error only
/// if it is met before any solution is found.
pub(crate) fn cheapest_order(
    puzzle: &Puzzle,
    board: &Board,
    solutions: &Solutions,
    control: &Control,
) -> Result<Option<Solution>, Limit> {
    let per_button = 64 + 16 * puzzle.most_effects() + 2 * solutions.listed.len();
    control.afford(puzzle.buttons() as u64 * per_button as u64)?;
    let mut effects = vec![Vec::new(); puzzle.buttons()];
    let mut pace = control.pace();
    for (button, effects) in effects.iter_mut().enumerate() {
        puzzle.effects(button, effects);
        pace.spend(50.0 * effects.len() as f64)?;
    }
    let start: Vec<u8> = board.states().collect();
    let costs: Vec<u64> = (0..puzzle.buttons()).map(|button| puzzle.press_cost(button).into()).collect();
    let (is_mutual, mut targets) = (lengths::is_mutual(puzzle, &effects), Vec::new());
    for presses in &solutions.listed {
        pace.spend(50.0 * start.len() as f64)?;
        let lengths = Lengths::of(puzzle, &effects, is_mutual, &start, presses);
        targets.extend(lengths.are_possible().then(|| (presses.iter().collect(), lengths)));
    }
    let least_cost = costs.iter().copied().min().unwrap_or(0);
    let mut search = Search { puzzle, effects, costs, least_cost, start, targets, best: None, bound: 0 };
    if puzzle.is_solved(&search.start) {
        return Ok(Some(solution(Vec::new(), 0, 0)));
    }
    let through_listed = search.remainders(&[]).into_iter().map(|rest| search.ahead(&rest, 0).0).min();
    let Some(bound) = through_listed.into_iter().chain(solutions.others).min() else { return Ok(None) };
    search.bound = bound;

    let passes = [Pass::Greedy(16), Pass::Greedy(3), Pass::Guided, Pass::Blind];
    let is_useful = |&pass: &Pass| through_listed.is_some() || pass == Pass::Blind;
    for pass in passes.into_iter().filter(is_useful) {
        let is_exact = pass == Pass::Blind || pass == Pass::Guided && solutions.others.is_none();
        match (search.run(pass, is_exact, control), &search.best) {
            (Ok(()), None) => return Ok(None),
            (Err(limit), None) => return Err(limit),
            (Ok(()), &Some((cost, _))) if cost > search.bound && !control.limits.any => {}
            _ => break,
        }
    }
    Ok(search.best.map(|(cost, buttons)| solution(buttons, cost, search.bound)))
}

fn solution(buttons: Vec<usize>, cost: u64, lower_bound: u64) -> Solution {
    Solution::new(cost, lower_bound, Presses::Sequence(buttons), Digits::default())
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    effects: Vec<Vec<Effect>>,
    costs: Vec<u64>,
    least_cost: u64,
    start: Vec<u8>,
    /// The free solutions that some number of presses could add up to.
    targets: Vec<(Vec<u8>, Lengths)>,
    best: Option<(u64, Vec<usize>)>,
    bound: u64,
}

/// The presses that a target still lacks.
#[derive(Clone, Copy)]
struct Remainder {
    cost: u64,
    presses: u64,
    lengths: Lengths,
}

impl Search<'_> {
    /// Runs until it finds a solution cheaper than the best, or no board is left that could lead to one.
    fn run(&mut self, pass: Pass, is_exact: bool, control: &Control) -> Result<(), Limit> {
        control.begin("search for a playable order");
        let (states, order) = (self.puzzle.states(), self.puzzle.rules.order);
        let ceiling = self.best.as_ref().map_or(u64::MAX, |&(cost, _)| cost);
        let mut frontier = Frontier::new(self.start.len());
        let (mut pace, mut position) = (control.pace(), self.start.clone());
        let mut next = Some(Step::FIRST);
        while let Some(step) = next {
            if is_exact && step.rank.0 > self.bound {
                self.bound = step.rank.0;
                control.publish(self.best.as_ref().map(|&(cost, _)| cost), self.bound);
            }
            let mut path = frontier.retrace(&step, &mut position);
            if let Some(&button) = path.last() {
                for &Effect { cell, amount } in &self.effects[button] {
                    position[cell] =
                        ((u16::from(position[cell]) + u16::from(amount)) % u16::from(states)) as u8;
                }
            }
            let cost = path.iter().map(|&button| self.costs[button]).sum();
            if self.puzzle.is_solved(&position) {
                control.publish(Some(cost), self.bound);
                self.best = Some((cost, std::mem::take(&mut path)));
                return Ok(());
            }
            pace.spend(200.0 + 10.0 * position.len() as f64)?;
            if let Some(node) =
                frontier.visit(&step, &position, order == Order::Alternate && path.len() % 2 == 1)
            {
                control.afford(frontier.bytes())?;
                pace.spend(10.0 * (position.len() * self.targets.len()) as f64)?;
                let (pressed, remainders) = (
                    self.counts(&path),
                    if pass == Pass::Blind { Vec::new() } else { self.remainders(&path) },
                );
                let turn = self.puzzle.first_turn + path.len();
                for button in (0..position.len()).filter(|&button| {
                    order.allows(position[button] != 0, turn) && !self.puzzle.is_locked(button)
                }) {
                    let price = self.costs[button];
                    let after = |(rest, (target, _)): (&Remainder, &(Vec<u8>, _))| {
                        // A press that is not lacking must be undone by going all the way round.
                        let change =
                            if target[button] == pressed[button] { i64::from(states) - 1 } else { -1 };
                        let cost = rest.cost.wrapping_add_signed(change * price as i64);
                        let rest =
                            Remainder { cost, presses: rest.presses.wrapping_add_signed(change), ..*rest };
                        self.ahead(&rest, path.len() as u64 + 1)
                    };
                    let (ahead, presses) =
                        remainders.iter().zip(&self.targets).map(after).min().unwrap_or((0, 0));
                    let weight = if let Pass::Greedy(weight) = pass { weight } else { 1 };
                    if cost + price + ahead < ceiling {
                        frontier.push(node, button, (cost + price + weight * ahead, presses as u32));
                    }
                }
            }
            next = frontier.pop();
        }
        if is_exact {
            self.bound = ceiling;
        }
        Ok(())
    }

    fn counts(&self, path: &[usize]) -> Vec<u8> {
        let mut pressed = vec![0; self.costs.len()];
        path.iter().for_each(|&button| pressed[button] = (pressed[button] + 1) % self.puzzle.states());
        pressed
    }

    fn remainders(&self, path: &[usize]) -> Vec<Remainder> {
        let (pressed, states) = (self.counts(path), self.puzzle.states());
        let remainder = |(target, lengths): &(Vec<u8>, Lengths)| {
            let mut rest = Remainder { cost: 0, presses: 0, lengths: *lengths };
            for ((&wanted, &made), cost) in target.iter().zip(&pressed).zip(&self.costs) {
                let lacking = u64::from(if wanted >= made { wanted - made } else { states - made + wanted });
                (rest.cost, rest.presses) = (rest.cost + lacking * cost, rest.presses + lacking);
            }
            rest
        };
        self.targets.iter().map(remainder).collect()
    }

    /// The least cost and number of presses still to come by way of one target, after `made` presses.
    fn ahead(&self, rest: &Remainder, made: u64) -> (u64, u64) {
        let extra = rest.lengths.extra(made + rest.presses);
        (rest.cost + extra * self.least_cost, rest.presses + extra)
    }
}

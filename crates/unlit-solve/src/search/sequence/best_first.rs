//! An A* search over boards, guided by the free solutions.
//!
//! Say that a free solution has 20 presses, and the way so far has made 5 of them and one other. Then 15 are
//! lacking, and the other must be undone, so with two states at least 16 presses lie ahead by way of that
//! solution. The least such count over all free solutions never overestimates.
//!
//! It goes in passes: two greedy ones for an answer, then exact ones.

use super::frontier::{Candidate, Frontier, Priority};
use super::game::Game;
use super::lengths::{Lengths, Target};
use super::standing::Standing;
use super::tuning::{BOARD_WORK, CAREFUL_WEIGHT, CELL_WORK, HASTY_WEIGHT};
use unlit_core::control::{Control, Work};
use unlit_core::{Limit, Order};

/// How a pass ranks the boards that it has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Counts the way ahead this many times over: quick to find a solution.
    Greedy(u64),
    /// By the least total cost through a target: exact if every free solution was listed.
    Guided,
    /// By cost so far: always exact, but only for few boards.
    Blind,
}

#[derive(PartialEq, Eq)]
pub(super) enum Outcome {
    /// The round's work is spent.
    Paused,
    /// The board is settled, or has no solution.
    Finished,
}

pub(super) struct BestFirst<'a> {
    game: &'a Game<'a>,
    targets: &'a [Target],
    is_list_whole: bool,
    control: &'a Control<'a>,
    /// The running pass, and then those to come.
    passes: &'static [Pass],
    frontier: Frontier,
}

/// The presses that a target still lacks.
#[derive(Clone, Copy)]
struct Remainder {
    cost: u64,
    presses: u64,
    lengths: Lengths,
}

impl<'a> BestFirst<'a> {
    pub fn new(game: &'a Game, targets: &'a [Target], is_list_whole: bool, control: &'a Control<'a>) -> Self {
        let passes: &[Pass] = match targets {
            [] => &[Pass::Blind],
            _ => &[Pass::Greedy(HASTY_WEIGHT), Pass::Greedy(CAREFUL_WEIGHT), Pass::Guided, Pass::Blind],
        };
        Self { game, targets, is_list_whole, control, passes, frontier: Frontier::new(game.start.len()) }
    }

    /// Goes on from where the last round paused.
    pub fn round(&mut self, mut work: Work, standing: &mut Standing) -> Result<Outcome, Limit> {
        let mut pace = self.control.pace();
        let each_board = BOARD_WORK + CELL_WORK.times(self.game.start.len() * (1 + self.targets.len()));
        while !standing.is_settled() {
            if work <= Work::ZERO {
                return Ok(Outcome::Paused);
            }
            work -= each_board;
            pace.spend(each_board)?;
            let is_exact =
                self.passes[0] == Pass::Blind || self.passes[0] == Pass::Guided && self.is_list_whole;
            // In an exact pass no estimate is too high, so one that reaches the cutoff ends all hope.
            let has_hope = |next: &Candidate| !is_exact || next.priority.estimate < standing.cutoff();
            match (self.frontier.pop().filter(has_hope), standing.cost()) {
                (Some(candidate), _) => {
                    if is_exact {
                        standing.raise(candidate.priority.estimate);
                    }
                    self.try_candidate(&candidate, standing)?;
                }
                // With no cost to beat, a pass leaves out no board that can be reached.
                (None, None) => break,
                (None, Some(cost)) if is_exact => standing.raise(cost),
                (None, Some(_)) => self.begin_next_pass(),
            }
        }
        Ok(Outcome::Finished)
    }

    /// The last pass is exact, so it settles the board and needs none after it.
    fn begin_next_pass(&mut self) {
        self.passes = &self.passes[1..];
        self.frontier = Frontier::new(self.game.start.len());
    }

    fn try_candidate(&mut self, candidate: &Candidate, standing: &mut Standing) -> Result<(), Limit> {
        let game = self.game;
        let path = self.frontier.path(candidate);
        let mut board = self.frontier.board_before(candidate).unwrap_or(&game.start).to_vec();
        if let Some(&button) = path.last() {
            game.press(&mut board, button, 1);
        }
        let cost = path.iter().map(|&button| game.costs[button]).sum();
        if game.puzzle.is_solved(&board) {
            standing.offer(cost, path);
            self.begin_next_pass();
            return Ok(());
        }
        self.frontier.reserve(self.control)?;
        let is_odd_turn = game.rule == Order::Alternate && path.len() % 2 == 1;
        if let Some(node) = self.frontier.visit(candidate, &board, is_odd_turn) {
            self.add_candidates(node, &board, &path, cost, standing.cutoff());
        }
        Ok(())
    }

    /// Queues each legal press that could lead to a cost below `cutoff`.
    fn add_candidates(&mut self, node: u32, board: &[u8], path: &[usize], cost: u64, cutoff: u64) {
        let game = self.game;
        let (weight, guides) = match self.passes[0] {
            Pass::Greedy(weight) => (weight, self.targets),
            Pass::Guided => (1, self.targets),
            Pass::Blind => (1, &[][..]),
        };
        let mut pressed = vec![0; game.costs.len()];
        for &button in path {
            pressed[button] = (pressed[button] + 1) % game.states;
        }
        let remainders: Vec<_> = guides.iter().map(|target| Remainder::new(game, target, &pressed)).collect();
        for &button in game.buttons.iter().filter(|&&button| game.allows(board[button], path.len())) {
            let by_way_of = |(remainder, target): (&Remainder, &Target)| {
                let is_lacking = target.presses[button] != pressed[button];
                remainder.after(game, button, is_lacking).least_ahead(game, path.len() as u64 + 1)
            };
            let (ahead, presses) = remainders.iter().zip(guides).map(by_way_of).min().unwrap_or((0, 0));
            let cost = cost + game.costs[button];
            if cost + ahead < cutoff {
                let priority = Priority { estimate: cost + weight * ahead, presses_ahead: presses as u32 };
                self.frontier.push(node, button, priority);
            }
        }
    }
}

impl Remainder {
    fn new(game: &Game, target: &Target, pressed: &[u8]) -> Self {
        let mut remainder = Self { cost: 0, presses: 0, lengths: target.lengths };
        for ((&wanted, &made), cost) in target.presses.iter().zip(pressed).zip(&game.costs) {
            let lacking = u64::from(if wanted >= made { wanted - made } else { game.states - made + wanted });
            remainder.cost += lacking * cost;
            remainder.presses += lacking;
        }
        remainder
    }

    /// A press that is not lacking must be undone by finishing its lap.
    fn after(self, game: &Game, button: usize, is_lacking: bool) -> Self {
        let change = if is_lacking { -1 } else { i64::from(game.states) - 1 };
        Self {
            cost: self.cost.wrapping_add_signed(change * game.costs[button] as i64),
            presses: self.presses.wrapping_add_signed(change),
            ..self
        }
    }

    /// The least cost and number of presses still to come, after `made` presses.
    fn least_ahead(self, game: &Game, made: u64) -> (u64, u64) {
        let extra = self.lengths.extra(made + self.presses);
        (self.cost + extra * game.least_cost, self.presses + extra)
    }
}

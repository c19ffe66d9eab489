//! Random moves on boards, for a search that can only ask the solver for par.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Dice;
use crate::symmetry::Motion;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::{Effect, Puzzle};
use unlit_core::packed::Digits;

/// The moves that can be made, and at no cost whatever the goal leaves open. With a motion, each comes with its
/// images, so that a symmetric board stays symmetric.
pub(super) struct Walk {
    states: u8,
    pub goal: Digits,
    pub costs: Vec<u32>,
    effects: Vec<Vec<Effect>>,
}

impl Walk {
    pub fn new(puzzle: &Puzzle, motion: Option<&Motion>, control: &Control) -> Result<Self, Limit> {
        let mut sample = Vec::new();
        if puzzle.buttons() > 0 {
            puzzle.effects(puzzle.buttons() / 2, &mut sample);
        }
        control.afford(Bytes(
            (puzzle.buttons() + puzzle.cells()) as u64 * (128 + 2 * size_of_val(&sample[..]) as u64),
        ))?;
        let cells = (0..puzzle.cells()).map(|cell| Effect { cell, amount: 1 });
        let is_open = |&(step, _): &(usize, _)| step >= puzzle.buttons() || !puzzle.is_locked(step);
        let mut moves: Vec<_> =
            puzzle.all_moves().into_iter().enumerate().filter(is_open).map(|(_, it)| it).collect();
        moves.extend(cells.clone().filter(|at| puzzle.wanted(at.cell).is_none()).map(|at| (0, vec![at])));
        moves.extend(puzzle.is_goal_same().then(|| (0, cells.collect())));
        if let Some(motion) = motion {
            let (mut seen, mut pace) = (FxHashSet::default(), control.pace());
            for (cost, effects) in std::mem::take(&mut moves) {
                pace.spend(Work::nanos(200.0 * (1 + effects.len()) as f64))?;
                let next = |image: &Vec<_>| Some(motion.effects(image)).filter(|next| *next != effects);
                let mut images: Vec<_> = std::iter::successors(Some(effects.clone()), next).collect();
                images.sort_unstable();
                let (cost, effects) = (cost * images.len() as u32, images.concat());
                if seen.insert((cost, effects.iter().map(|at| (at.cell, at.amount)).collect::<Vec<_>>())) {
                    moves.push((cost, effects));
                }
            }
        }
        let (costs, effects) = moves.into_iter().unzip();
        Ok(Self { states: puzzle.states(), goal: puzzle.goal_states(), costs, effects })
    }

    pub fn moves(&self) -> usize {
        self.costs.len()
    }

    /// The goal, with random moves undone that cost `par` or a little less.
    pub fn scramble(&self, par: u64, dice: &mut Dice, control: &Control) -> Result<Digits, Limit> {
        let mut board = self.goal.clone();
        let counts = dice.spend(&self.costs, self.states, par, control)?.into_iter().enumerate();
        counts.filter(|&(_, times)| times > 0).for_each(|(step, times)| self.undo(&mut board, step, times));
        Ok(board)
    }

    /// A board one move before or after this one.
    pub fn neighbour(&self, board: &Digits, dice: &mut Dice) -> Digits {
        let mut board = board.clone();
        if self.moves() > 0 {
            self.undo(&mut board, dice.index(self.moves()), [1, self.states - 1][dice.index(2)]);
        }
        board
    }

    /// Every board within `par` of a goal, order aside, unless there are more than `most`.
    pub fn within(&self, par: u64, most: usize, control: &Control) -> Result<Option<Vec<Digits>>, Limit> {
        let mut queue = BTreeMap::from([(0, vec![self.goal.clone()])]);
        let mut costs = FxHashMap::from_iter([(self.goal.clone(), 0)]);
        while let Some((cost, boards)) = queue.pop_first() {
            for board in boards {
                control.check()?;
                for (step, &price) in self.costs.iter().enumerate() {
                    let total = cost + u64::from(price);
                    if total <= par {
                        let mut before = board.clone();
                        self.undo(&mut before, step, 1);
                        if costs.get(&before).is_none_or(|&known| total < known) {
                            costs.insert(before.clone(), total);
                            queue.entry(total).or_default().push(before);
                        }
                    }
                    if costs.len() > most {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(costs.into_keys().collect()))
    }

    fn undo(&self, board: &mut Digits, step: usize, times: u8) {
        self.effects[step].iter().for_each(|effect| effect.undo(board, times, self.states));
    }
}

//! Presses that are chosen but not yet made, and the clusters that they fall into.
//!
//! Two buttons are *neighbours* if either changes the cell that the other sits on. Whether a press is legal
//! depends only on its own button's earlier presses and on its neighbours'. So presses that no chain of
//! neighbours joins can be scheduled apart: on a row, buttons 1, 2 and 5 make the clusters `{1, 2}` and `{5}`.

use std::ops::RangeInclusive;

use super::game::Game;
use super::lengths::{Target, lit_parity, quadratic_form};

/// Buttons with presses left, which are joined to each other and to no others.
pub(super) struct Cluster {
    /// Ascending.
    pub buttons: Vec<usize>,
    pub presses: usize,
}

/// All that the future of some presses depends on: each of their buttons, its presses left, and its state.
pub(super) type Signature = Box<[[u16; 3]]>;

pub(super) struct Pending<'a> {
    pub game: &'a Game<'a>,
    pub neighbours: Vec<Vec<usize>>,
    /// How often each button is still to be pressed.
    pub left: Vec<u16>,
    pub board: Vec<u8>,
    /// The state of each button's cell if it is the last of these presses to change that cell.
    before_last: Vec<u8>,
    /// All false between calls.
    is_taken: Vec<bool>,
    /// Where a cluster is gathered, so that its own list needs no room to spare.
    gathered: Vec<usize>,
}

impl<'a> Pending<'a> {
    /// No presses yet, on the starting board.
    pub fn new(game: &'a Game) -> Self {
        let cells = game.start.len();
        let mut neighbours = vec![Vec::new(); cells];
        for &button in &game.buttons {
            let others = game.effects[button].iter().map(|effect| effect.cell).filter(|&cell| cell != button);
            for other in others.filter(|&other| !game.puzzle.is_locked(other)) {
                neighbours[button].push(other);
                neighbours[other].push(button);
            }
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        let board = game.start.clone();
        Self {
            game,
            neighbours,
            left: vec![0; cells],
            board,
            before_last: Vec::new(),
            is_taken: vec![false; cells],
            gathered: Vec::new(),
        }
    }

    /// Makes the presses those of a target.
    pub fn aim_at(&mut self, target: &Target) {
        self.left = target.presses.iter().map(|&times| times.into()).collect();
        self.before_last.clone_from(&target.before_last);
    }

    pub fn press(&mut self, button: usize) {
        self.left[button] -= 1;
        self.game.press(&mut self.board, button, 1);
    }

    pub fn take_back(&mut self, button: usize) {
        self.left[button] += 1;
        self.game.press(&mut self.board, button, self.game.states - 1);
    }

    /// Leaves a press until after all others, as far as they can tell.
    pub fn postpone(&mut self, button: usize) {
        self.left[button] -= 1;
        self.game.press(&mut self.before_last, button, self.game.states - 1);
    }

    pub fn resume(&mut self, button: usize) {
        self.left[button] += 1;
        self.game.press(&mut self.before_last, button, 1);
    }

    pub fn is_lit(&self, button: usize) -> bool {
        self.board[button] != 0
    }

    /// The clusters among these buttons, smallest first. None may have a neighbour with presses outside them.
    pub fn split(&mut self, buttons: &[usize]) -> Vec<Cluster> {
        let mut clusters = Vec::new();
        for &seed in buttons {
            if self.left[seed] > 0 && !self.is_taken[seed] {
                clusters.push(self.cluster_of(seed));
            }
        }
        for &button in buttons {
            self.is_taken[button] = false;
        }
        clusters.sort_by_key(|cluster| cluster.presses);
        clusters
    }

    /// The cluster of one button, which has presses left.
    pub fn cluster_at(&mut self, button: usize) -> Cluster {
        let cluster = self.cluster_of(button);
        for &button in &cluster.buttons {
            self.is_taken[button] = false;
        }
        cluster
    }

    fn cluster_of(&mut self, seed: usize) -> Cluster {
        let buttons = &mut self.gathered;
        buttons.clear();
        buttons.push(seed);
        self.is_taken[seed] = true;
        let mut explored = 0;
        while let Some(&button) = buttons.get(explored) {
            explored += 1;
            for &neighbour in &self.neighbours[button] {
                if self.left[neighbour] > 0 && !self.is_taken[neighbour] {
                    self.is_taken[neighbour] = true;
                    buttons.push(neighbour);
                }
            }
        }
        buttons.sort_unstable();
        let presses = buttons.iter().map(|&button| usize::from(self.left[button])).sum();
        Cluster { presses, buttons: buttons.clone() }
    }

    pub fn signature(&self, buttons: &[usize]) -> Signature {
        let with_presses = buttons.iter().filter(|&&button| self.left[button] > 0);
        with_presses.map(|&button| [button as u16, self.left[button], self.board[button].into()]).collect()
    }

    /// Bounds on how many of a cluster's presses are lit, in any sequence: from its first press, its last, and the
    /// [invariant](super::lengths), which holds for each cluster on its own.
    pub fn lit_bounds(&self, cluster: &Cluster) -> RangeInclusive<usize> {
        let all = |states: &[u8], is_lit: bool| {
            cluster.buttons.iter().all(|&button| (states[button] != 0) == is_lit)
        };
        let is_forced = |is_lit| all(&self.board, is_lit) || all(&self.before_last, is_lit);
        let mut least = usize::from(is_forced(true));
        let mut most = cluster.presses - usize::from(is_forced(false));

        let is_odd = |button: usize| self.left[button] % 2 == 1;
        let odd_buttons = cluster.buttons.iter().copied().filter(|&button| is_odd(button));
        let form = quadratic_form(self.game, &self.board, odd_buttons, is_odd);
        if let Some(parity) = lit_parity(self.game, form, cluster.presses) {
            least += (least + parity) % 2;
            most -= (most + parity) % 2;
        }
        least..=most
    }
}

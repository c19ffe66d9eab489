//! Small square boards as words, their text, and a judge of the answers to them.

use std::collections::VecDeque;
use std::io::{self, Write};

use fastrand::Rng;

/// Plain Lights Out on a square, with the par of every board from a search that knows no algebra.
pub struct Square {
    pub side: usize,
    pub hold_cost: Option<u8>,
    pluses: Vec<u32>,
    pub pars: Vec<u8>,
}

impl Square {
    pub fn new(side: usize, hold_cost: Option<u8>) -> Self {
        let cells = 0..side * side;
        let near = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1;
        let plus = |button| cells.clone().filter(|&cell| near(button, cell)).map(|cell| 1 << cell).sum();
        let pluses: Vec<u32> = cells.clone().map(plus).collect();
        let holds = cells.clone().filter_map(|cell| Some((1 << cell, hold_cost?)));
        let moves: Vec<_> = pluses.iter().map(|&plus| (plus as usize, 1)).chain(holds).collect();
        let mut pars = vec![u8::MAX; 1 << cells.end];
        pars[0] = 0;
        let mut queue = VecDeque::from([0]);
        while let Some(board) = queue.pop_front() {
            for &(toggled, cost) in &moves {
                if pars[board] + cost < pars[board ^ toggled] {
                    pars[board ^ toggled] = pars[board] + cost;
                    queue.push_back(board ^ toggled);
                }
            }
        }
        Self { side, hold_cost, pluses, pars }
    }

    pub fn solvable_boards(&self, count: usize) -> Vec<u32> {
        let mut rng = Rng::with_seed(1);
        let boards = std::iter::repeat_with(|| rng.u32(..self.pars.len() as u32));
        boards.filter(|&board| self.pars[board as usize] != u8::MAX).take(count).collect()
    }

    pub fn accepts_moves(&self, boards: &[u32], text: &str) -> bool {
        each_line(boards, text, |board, line| {
            let mut numbers = line.split(' ').map(|number| number.parse::<usize>().ok());
            let (cost, par) = (numbers.next()??, usize::from(self.pars[board as usize]));
            let press = |(left, count), button: Option<usize>| {
                Some((left ^ self.pluses.get(button?.checked_sub(1)?)?, count + 1))
            };
            Some(cost == par && numbers.try_fold((board, 0), press)? == (0, par))
        })
    }

    pub fn accepts_costs(&self, boards: &[u32], text: &str) -> bool {
        each_line(boards, text, |board, line| Some(self.pars[board as usize] == line.parse::<u8>().ok()?))
    }
}

fn each_line(boards: &[u32], text: &str, is_right: impl Fn(u32, &str) -> Option<bool>) -> bool {
    text.lines().count() == boards.len()
        && boards.iter().zip(text.lines()).all(|(&board, line)| is_right(board, line) == Some(true))
}

pub fn row<const SIDE: usize>(board: u32, row: usize, symbols: &[u8; 2]) -> [u8; SIDE] {
    std::array::from_fn(|column| symbols[(board >> (SIDE * row + column) & 1) as usize])
}

pub fn write_ecu(out: &mut dyn Write, boards: &[u32], newline: &str, between: &str) -> io::Result<()> {
    write!(out, "{}{newline}", boards.len())?;
    for (index, &board) in boards.iter().enumerate() {
        out.write_all(if index > 0 { between.as_bytes() } else { b"" })?;
        for at in 0..5 {
            out.write_all(&row::<5>(board, at, b"-X"))?;
            out.write_all(newline.as_bytes())?;
        }
    }
    Ok(())
}

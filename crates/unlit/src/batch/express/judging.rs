//! A run of boards and their answers to verdicts. It knows only one, `right`, and stops where that is in doubt.
//!
//! As in the judge, moves are replayed by the rules alone, and the kernel is asked only about par and solvability.

use std::sync::Arc;

use super::{Page, Pages, Passage, Run, measure_by};
use crate::judge::Judge;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::verify::Replay;
use unlit_core::{Goal, Limits, Move};
use unlit_solve::Solver;
use unlit_solve::solver::{Kernel, Plan};
use unlit_text::read::Stride;

/// Moves are read with up to two digits.
const NUMBERS: usize = 100;

/// Keeps its tables and pages from one run to the next.
#[derive(Default)]
pub(crate) struct Judging {
    /// The plan of the last run, and the referee for it if its rules allow one.
    last: Option<(Arc<Plan>, Option<Referee>)>,
    pages: Pages,
}

impl Judging {
    /// Judges the first boards of a run, which starts with board `number`, by the lines of `answers`.
    pub fn judge(
        &mut self,
        run: &Run,
        mut answers: &[u8],
        mut number: u64,
        judge: &Judge,
        solver: &Solver,
        limits: &Limits,
    ) -> &[Page] {
        let Ok(plan) = solver.plan(&run.layout.shape) else { return &[] };
        let Some(kernel) = plan.kernel() else { return &[] };
        self.last.take_if(|(last, _)| !Arc::ptr_eq(last, &plan));
        let (_, referee) =
            self.last.get_or_insert_with(|| (Arc::clone(&plan), Referee::new(&plan.puzzle, judge)));
        let Some(referee) = referee.as_ref() else { return &[] };
        let mut tasks = Vec::new();
        for passage in run.passages() {
            let (lines, bytes) = measure_by(b'\n', answers, passage.boards);
            tasks.push((Passage { boards: lines, ..passage }, &answers[..bytes], number));
            (answers, number) = (&answers[bytes..], number + lines as u64);
            if lines < passage.boards {
                break;
            }
        }
        self.pages.fill(tasks, |(passage, answers, mut number), page| {
            let mut lines = Lines(answers);
            let stride = run.layout.read_lights(limits.simd, passage, |boards| {
                let mut best = [0; Kernel::BLOCK];
                best[..boards.len()].copy_from_slice(boards);
                kernel.solve_all(limits.simd, &mut best[..boards.len()]);
                for (index, (&board, &best)) in boards.iter().zip(&best).enumerate() {
                    let Some(rest) = referee.accept(lines, board, kernel.cost(best)) else { return index };
                    lines = rest;
                    page.push(b"board ");
                    page.push(itoa::Buffer::new().format(number).as_bytes());
                    page.push(b": right\n");
                    number += 1;
                }
                boards.len()
            });
            page.stride = stride;
            page.answers = Stride { bytes: answers.len() - lines.0.len(), lines: stride.boards, ..stride };
            stride.boards == passage.boards as u64
        })
    }
}

/// The rules of a small two-state puzzle, with a bit for each cell.
struct Referee {
    /// What each legal move does, by its number.
    presses: [Option<Play>; NUMBERS],
    holds: [Option<Play>; NUMBERS],
    /// The cells that the goal constrains, and the two ways in which they may end, which may be the same.
    constrained: u64,
    goals: [u64; 2],
    max_presses: usize,
}

/// What some moves do.
#[derive(Clone, Copy, Default)]
struct Play {
    toggled: u64,
    cost: u64,
    presses: usize,
}

impl Referee {
    fn new(puzzle: &Puzzle, judge: &Judge) -> Option<Self> {
        // The kernel is the solver, and par needs a second opinion.
        if judge.demands_par {
            return None;
        }
        let cells_where = |test: fn(Option<u8>) -> bool| {
            (0..puzzle.cells()).fold(0, |cells, cell| cells | u64::from(test(puzzle.wanted(cell))) << cell)
        };
        let (constrained, lit) =
            (cells_where(|wanted| wanted.is_some()), cells_where(|wanted| wanted == Some(1)));
        let goals = match puzzle.rules.goal() {
            Goal::Off | Goal::On | Goal::All(_) | Goal::Drawn(_) => [lit; 2],
            Goal::Same => [0, constrained],
            Goal::Fewest => return None,
        };
        let dark = Replay::new(&puzzle.rules, puzzle.board(Digits::zeros(puzzle.cells()))).ok()?;
        let play = |step: Move| {
            let mut replay = dark.clone();
            replay.play(step).ok()?;
            let toggled = replay.board().digits().to_bits().words()[0];
            Some(Play { toggled, cost: replay.cost(), presses: matches!(step, Move::Press(_)).into() })
        };
        Some(Self {
            presses: std::array::from_fn(|button| play(Move::Press(button))),
            holds: std::array::from_fn(|cell| play(Move::Hold(cell))),
            constrained,
            goals,
            max_presses: judge.max_presses.unwrap_or(usize::MAX),
        })
    }

    /// What follows the next line, if that is a right answer for a board with this par.
    #[inline(always)]
    fn accept<'a>(&self, mut line: Lines<'a>, board: u64, par: Option<u64>) -> Option<Lines<'a>> {
        let Some(par) = par else {
            line.expect(b"unsolvable")?;
            return line.end();
        };
        let mut play = Play::default();
        let is_json = line.take(br#"{"status":"optimal","cost":"#);
        let cost = line.number()?;
        if is_json {
            line.expect(br#","lower_bound":"#)?;
            line.number().filter(|&bound| bound <= cost)?;
            line.expect(br#","presses":["#)?;
            line.list(&self.presses, &mut play)?;
            line.expect(br#","holds":["#)?;
            line.list(&self.holds, &mut play)?;
            line.expect(b"}")?;
        } else {
            while line.take(b" ") {
                let moves = if line.take(b"h") { &self.holds } else { &self.presses };
                line.play(moves, &mut play)?;
            }
        }
        let is_right = self.goals.contains(&((board ^ play.toggled) & self.constrained))
            && play.cost == cost
            && play.presses <= self.max_presses
            && (cost == par || !is_json);
        line.end().filter(|_| is_right)
    }
}

/// Answers as we write them. Each method takes from the start.
#[derive(Clone, Copy)]
struct Lines<'a>(&'a [u8]);

impl Lines<'_> {
    #[inline(always)]
    fn expect<const N: usize>(&mut self, text: &[u8; N]) -> Option<()> {
        self.0 = self.0.strip_prefix(text)?;
        Some(())
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        self.expect(text).is_some()
    }

    #[inline(always)]
    fn end(mut self) -> Option<Self> {
        self.take(b"\r");
        self.expect(b"\n").map(|()| self)
    }

    /// Up to nine digits, with no 0 before others.
    #[inline(always)]
    fn number(&mut self) -> Option<u64> {
        if self.take(b"0") {
            return Some(0);
        }
        let digits;
        (digits, self.0) =
            self.0.split_at(self.0.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count());
        (!digits.is_empty())
            .then(|| digits.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0')))
    }

    /// A move of one or two digits.
    #[inline(always)]
    fn play(&mut self, moves: &[Option<Play>; NUMBERS], play: &mut Play) -> Option<()> {
        let (number, rest) = match self.0 {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => (10 * (tens - b'0') + (ones - b'0'), rest),
            [ones @ b'1'..=b'9', rest @ ..] => (ones - b'0', rest),
            _ => return None,
        };
        let step = moves[usize::from(number)].as_ref()?;
        self.0 = rest;
        *play = Play {
            toggled: play.toggled ^ step.toggled,
            cost: play.cost + step.cost,
            presses: play.presses + step.presses,
        };
        Some(())
    }

    /// The rest of a JSON array of moves.
    #[inline(always)]
    fn list(&mut self, moves: &[Option<Play>; NUMBERS], play: &mut Play) -> Option<()> {
        if self.take(b"]") {
            return Some(());
        }
        self.play(moves, play)?;
        while self.take(b",") {
            self.play(moves, play)?;
        }
        self.expect(b"]")
    }
}

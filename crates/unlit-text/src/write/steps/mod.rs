//! A solution as a person can follow it: the chase where the rules have one, and otherwise a move at a time.

mod chase;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use self::chase::{Chase, Cure, Table};
use super::drawing::NOTE_WIDTH;
use super::svg::Panel;
use super::words::{self, count, plain, wrap};
use super::{Caption, Figure, Sheet};
use unlit_core::model::{Pricing, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::verify::Replay;
use unlit_core::{Answer, Board, Goal, Move, Pattern, Run, Solution};

/// The most cells on a board whose steps are shown. Each of its moves may need a board of its own.
pub(super) const MAX_CELLS: usize = 625;

/// What to say and show, from the board as it is given to the goal.
pub(super) struct Steps<'a> {
    /// The board at the start. Those that follow are drawn like it.
    start: Figure<'a>,
    parts: Vec<Part>,
    game: Replay,
    stages: usize,
}

enum Part {
    /// A paragraph, and perhaps lines below it whose characters stand in columns.
    Remark { text: String, table: Vec<String> },
    /// What to do, its moves, and the board after them.
    Stage { text: String, moves: Vec<Run>, board: Board },
}

/// Which way to the goal is shown.
#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    /// The chase if the rules have one, since a player can use it again on any board.
    Easiest,
    /// The answer's own moves.
    AsAnswered,
}

impl<'a> Steps<'a> {
    /// The steps for the board of a figure, if its answer has a solution.
    pub fn new(start: Figure<'a>, answer: &Answer, way: Way) -> Option<Self> {
        let solution = answer.solution()?;
        let puzzle = Puzzle::for_board(start.rules, start.board).ok()?;
        let game = Replay::new(start.rules, start.board.clone()).ok()?;
        let mut steps = Self { start, parts: Vec::new(), game, stages: 0 };
        match (way, Chase::new(&puzzle)) {
            (Way::Easiest, Some(chase)) if solution.moves().next().is_some() => {
                steps.chase(&puzzle, &chase, solution)?
            }
            _ => {
                steps.follow(&puzzle, solution)?;
                steps.parts.push(Part::Remark { text: Caption::of(answer).to_string(), table: Vec::new() });
            }
        }
        Some(steps)
    }

    fn follow(&mut self, puzzle: &Puzzle, solution: &Solution) -> Option<()> {
        for run in words::joined(&Vec::from_iter(solution.runs())) {
            let repeats = if run.times > 1 { format!(" {} times", run.times) } else { String::new() };
            self.stage(format!("{}{repeats}", instruction(puzzle, run.step)), vec![run])?;
        }
        Some(())
    }

    fn chase(&mut self, puzzle: &Puzzle, chase: &Chase, solution: &Solution) -> Option<()> {
        let (first, faults) = chase.down(chase.faults(self.game.board()));
        if puzzle.class.pricing == Pricing::TwoWay {
            let text = "An r before a button's number means to press it backwards.".to_owned();
            self.parts.push(Part::Remark { text, table: Vec::new() });
        }
        let how = match (puzzle.states(), puzzle.rules.goal()) {
            (2, Goal::Off) => "under each light that is on",
            (2, Goal::On) => "under each light that is off",
            (2, _) => "under each light that is wrong",
            _ => "under each light until that light is right",
        };
        if !first.is_empty() {
            self.press(
                &format!("Chase the lights down: row by row, press the button {how}. That is"),
                first.clone(),
            )?;
        }
        if faults.iter().any(|&fault| fault != 0) {
            let reading = self.spell(&chase.last_row(&faults));
            let top = match chase.table() {
                Some(table) => {
                    self.explain(puzzle, chase, &table);
                    chase.look_up(&table, &faults)
                }
                // No chase presses the top row, so what a solution does there is a cure.
                None => advances(puzzle, solution.moves()).iter().take(puzzle.shape.columns()).collect(),
            };
            self.press(
                &format!("The last row reads \"{reading}\". In the top row, press"),
                chase.moves(&top),
            )?;
            let (second, _) = chase.down(chase.faults(self.game.board()));
            if !second.is_empty() {
                let again = if first.is_empty() { "" } else { " again" };
                self.press(&format!("Chase the lights down{again}:"), second)?;
            }
        }
        self.compare(puzzle, solution);
        Some(())
    }

    fn explain(&mut self, puzzle: &Puzzle, chase: &Chase, table: &Table) {
        let (advice, cures) = match (table, puzzle.states()) {
            (Table::List(cures), _) => {
                ("Look up the last row. Any row that is not here means that there is no solution.", cures)
            }
            (Table::Sums(cures), 2) => (
                "For each wrong light in the last row, take the line whose first 1 is there, if there is one. \
                 Make the presses of all those lines; two of one button cancel.",
                cures,
            ),
            (Table::Sums(cures), _) => (
                "For each wrong light in the last row, take the line whose first 1 is there, if there is one, \
                 once for each step that the light is past its goal. Make the presses of all those lines.",
                cures,
            ),
        };
        let row = |cure: &Cure| match table {
            Table::List(_) => self.spell(&chase.last_row(&cure.faults)),
            Table::Sums(_) => digits(&cure.faults, puzzle.rules.states()),
        };
        let lines = cures.iter().map(|cure| (row(cure), list(&chase.moves(&cure.presses))));
        let lines: Vec<_> =
            [("Last row".to_owned(), "Top row".to_owned())].into_iter().chain(lines).collect();
        let width = lines.iter().map(|(row, _)| row.chars().count()).max().unwrap_or(0);
        let table = lines.iter().map(|(row, top)| format!("{row:width$}  {top}")).collect();
        self.parts.push(Part::Remark { text: advice.to_owned(), table });
    }

    /// Sets the chase beside par.
    fn compare(&mut self, puzzle: &Puzzle, solution: &Solution) {
        let moves = self.parts.iter().flat_map(|part| match part {
            Part::Stage { moves, .. } => moves.as_slice(),
            Part::Remark { .. } => &[],
        });
        let (presses, net) =
            (moves.clone().count() as u64, puzzle.cost_of(&advances(puzzle, moves.map(|run| run.step))));
        let (cost, best) = (self.game.cost(), solution.cost());
        let mut text = format!("The chase takes {}", count(presses, "press", "presses"));
        if cost != presses {
            text += &format!(" and costs {cost}");
        }
        if net < cost {
            text += &format!(", or {net} without the presses that cancel");
        }
        let standard = if solution.lower_bound() == best { "Par is" } else { "The best found is" };
        self.parts.push(Part::Remark { text: format!("{text}. {standard} {best}."), table: Vec::new() });
    }

    /// A stage whose text ends with the list of its presses.
    fn press(&mut self, text: &str, moves: Vec<Move>) -> Option<()> {
        self.stage(format!("{text} {}", list(&moves)), moves.into_iter().map(Run::from).collect())
    }

    /// Plays some moves, unless the rules forbid them.
    fn stage(&mut self, text: String, moves: Vec<Run>) -> Option<()> {
        self.game.play_all(moves.iter().copied()).ok()?;
        self.stages += 1;
        let (text, board) = (format!("{}. {text}, which leaves:", self.stages), self.game.board().clone());
        self.parts.push(Part::Stage { text, moves, board });
        Some(())
    }

    /// A row in the symbols of the drawings.
    fn spell(&self, row: &[u8]) -> String {
        let (style, states) = (self.start.style, self.start.rules.states());
        if let Some(names) = self.start.names {
            let cells: Vec<_> = row.iter().filter_map(|&state| self.start.name(state.into())).collect();
            return cells.join(if names.are_wide() { " " } else { "" });
        }
        match states {
            2 => row.iter().map(|&state| if state == 0 { style.off } else { style.on }).collect(),
            _ => digits(row, states),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let prose = |text| wrap(text, NOTE_WIDTH).join("\n");
        write!(out, "{}", self.start)?;
        self.parts.iter().try_for_each(|part| match part {
            Part::Remark { text, table } => {
                writeln!(out, "\n{}", prose(text))?;
                table.iter().try_for_each(|line| writeln!(out, "  {line}"))
            }
            Part::Stage { text, moves, board } => {
                write!(out, "\n{}\n{}", prose(text), self.start.later(board, moves))
            }
        })
    }

    pub fn add_to(&self, sheet: &mut Sheet) {
        sheet.add(&self.start);
        for part in &self.parts {
            match part {
                Part::Remark { text, table } => sheet.place(Panel::of_text(text, table)),
                Part::Stage { text, moves, board } => {
                    sheet.add(&self.start.later(board, moves).with_title(text))
                }
            }
        }
    }
}

/// `Press 7 (row 2, column 2)`.
fn instruction(puzzle: &Puzzle, step: Move) -> String {
    let place = |cell: usize| {
        let (row, column) = puzzle.shape.place_of(cell - 1);
        format!("{cell} (row {}, column {})", row + 1, column + 1)
    };
    let button = |number: usize| match puzzle.rules.wiring().and_then(|buttons| buttons[number - 1].name()) {
        Some(name) => format!("{number} ({})", plain(name)),
        None if puzzle.buttons_sit_on_cells() => place(number),
        None if puzzle.rules.pattern() == Some(&Pattern::Lines) => match puzzle.shape.rows() {
            rows if number <= rows => format!("{number} (row {number})"),
            rows => format!("{number} (column {})", number - rows),
        },
        None => format!("button {number}"),
    };
    match step {
        Move::Press(number) => format!("Press {}", button(number)),
        Move::Reverse(number) => format!("Press {} backwards", button(number)),
        Move::Hold(cell) => format!("Hold {}", place(cell)),
    }
}

/// How far these moves advance each button.
fn advances(puzzle: &Puzzle, moves: impl Iterator<Item = Move>) -> Digits {
    let (mut counts, states) = (Digits::zeros(puzzle.buttons()), puzzle.states());
    for step in moves {
        match step {
            Move::Press(button) => counts.add(button - 1, 1, states),
            Move::Reverse(button) => counts.add(button - 1, states - 1, states),
            Move::Hold(_) => {}
        }
    }
    counts
}

/// `1 3×2 r4`.
fn list(moves: &[Move]) -> String {
    words::moves(&Vec::from_iter(moves.iter().copied().map(Run::from)))
}

fn digits(row: &[u8], states: u32) -> String {
    row.iter().map(u8::to_string).collect::<Vec<_>>().join(if states > 10 { " " } else { "" })
}

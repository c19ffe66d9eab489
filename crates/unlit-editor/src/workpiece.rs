//! A sketch in the middle of an edit, whose parts need not fit each other until it is finished.
//!
//! Cells are numbered in reading order, so a change of shape renumbers them, and with them the goal, the wires, the
//! locks and the like. What identifies a cell across the change is its row and column: all else is carried over by those.

use std::sync::Arc;

use super::form::buttons_of;
use super::sketch::{Refusal, Sketch, admit};
use unlit_core::model::{Controls, Puzzle, States};
use unlit_core::{Board, Button, Ends, Goal, GoalDrawing, Pattern, Rules, Shape, Tiles, Wrap};
use unlit_text::notation::error::counted;

pub(super) struct Workpiece {
    pub rules: Rules,
    pub shape: Shape,
    pub lights: Vec<u32>,
    pub labels: Vec<String>,
    pub losses: Vec<String>,
}

impl Workpiece {
    pub fn of(sketch: &Sketch) -> Self {
        Self {
            rules: Rules::clone(&sketch.rules),
            shape: sketch.board.shape().clone(),
            lights: sketch.board.states().collect(),
            labels: sketch.labels.clone(),
            losses: Vec::new(),
        }
    }

    pub fn finish(self) -> Result<(Sketch, Vec<String>), Refusal> {
        Ok((Sketch::new(self.rules, Board::new(self.shape, self.lights)?, self.labels)?, self.losses))
    }

    pub fn lose(&mut self, count: usize, noun: &str) {
        if count > 0 {
            self.losses.push(counted(count as u64, noun).to_string());
        }
    }

    /// Takes a rectangle, or for the hex pattern a hexagon, with the holes that lie within it.
    pub fn resize(&mut self, rows: usize, columns: usize) -> Result<(), Refusal> {
        admit(&Shape::rectangle(rows, columns))?;
        let (old, is_hex, middle) = (&self.shape, self.rules.is_hexagonal(), rows / 2);
        // A hexagon is widened if its first row would be empty.
        let length =
            |row: usize| if is_hex { columns.max(middle + 1) - row.abs_diff(middle) } else { columns };
        let is_cell = |row, column| column >= old.row_len(row) || old.cell_at(row, column).is_some();
        let shape =
            Shape::from_rows((0..rows).map(|row| (0..length(row)).map(move |column| is_cell(row, column))));
        let holes =
            |shape: &Shape| (0..shape.rows()).map(|row| shape.row_len(row)).sum::<usize>() - shape.cells();
        self.lose(holes(old) - holes(&shape), "hole");
        self.reshape(shape)
    }

    /// Moves to another shape. A new cell is dark, and wanted dark.
    pub fn reshape(&mut self, shape: Shape) -> Result<(), Refusal> {
        admit(&shape)?;
        shape.validate()?;
        let (sources, targets) = (matching_cells(&shape, &self.shape), matching_cells(&self.shape, &shape));
        let gone = || (0..targets.len()).filter(|&cell| targets[cell].is_none());

        self.lose(gone().filter(|&cell| self.lights[cell] > 0).count(), "lit cell");
        self.lights = sources.iter().map(|source| source.map_or(0, |cell| self.lights[cell])).collect();

        if let Goal::Drawn(GoalDrawing { states, .. }) = self.rules.goal.clone() {
            if gone().any(|cell| states[cell] != Some(0)) {
                self.losses.push("part of the goal".to_owned());
            }
            let wanted = sources.iter().map(|source| source.map_or(Some(0), |cell| states[cell]));
            self.rules.goal = Goal::Drawn(GoalDrawing::new(shape.clone(), wanted));
        }

        if let Some(numbers) = self.rules.cell_states().cloned() {
            let most = self.rules.states();
            let kept = sources.iter().map(|source| source.map_or(most, |cell| numbers.values().get(cell)));
            self.rules.states = States::each(Board::new(shape.clone(), kept)?);
        }
        if let Some(tiles) = self.rules.tiles.clone() {
            self.lose(gone().filter(|&cell| tiles.at(cell).is_some()).count(), "tile");
            self.rules.tiles = Some(moved_tiles(&tiles, &shape, &sources)?.into());
        }

        let has_levers = !self.rules.buttons_sit_on(&self.shape);
        let old = std::mem::replace(&mut self.shape, shape);
        self.rules.shape = Some(self.shape.clone());
        let cut = renumber_wires(&mut self.rules.controls, &targets);
        self.lose(cut, "wire");
        if let Some(walk) = &mut self.rules.walk {
            let cut = renumber_wires(walk, &targets) + reseat(walk, &sources);
            self.lose(cut, "step");
        }
        if !has_levers {
            let unseated = reseat(&mut self.rules.controls, &sources);
            self.lose(unseated, "button");
            self.renumber_buttons(|button| Some(targets[button - 1]? + 1));
        } else if let Some(levers) = self.rules.wiring() {
            self.set_buttons(levers.to_vec(), true);
        } else {
            let (rows, columns) = (self.shape.rows(), self.shape.columns());
            self.renumber_buttons(|line| match line.checked_sub(old.rows() + 1) {
                None => (line <= rows).then_some(line),
                Some(column) => (column < columns).then_some(rows + column + 1),
            });
        }
        Ok(())
    }

    /// Carries over the locks and the starts.
    fn renumber_buttons(&mut self, number: impl Fn(usize) -> Option<usize>) {
        let kept = |buttons: &[usize]| Vec::from_iter(buttons.iter().filter_map(|&button| number(button)));
        let (locked, start) = (kept(self.rules.locked()), kept(self.rules.start()));
        self.lose(self.rules.locked().len() - locked.len(), "lock");
        self.lose(self.rules.start().len() - start.len(), "start");
        self.rules = self.rules.clone().with_locked(locked).with_start(start);
    }

    pub fn set_cell_states(&mut self, mut numbers: Vec<u32>) -> Result<(), Refusal> {
        let cells = self.shape.cells();
        if numbers.len() > cells {
            return Err(Refusal::options(format!("there are {} numbers for {cells} cells", numbers.len())));
        }
        numbers.resize(cells, self.rules.states());
        match numbers.iter().all(|&states| states == numbers[0]) {
            true => self.set_states(States::All(numbers[0])),
            false => self.set_states(States::each(Board::new(self.shape.clone(), numbers)?)),
        }
    }

    /// Whatever is above a cell's last state comes down to it.
    pub fn set_states(&mut self, states: States) -> Result<(), Refusal> {
        Rules { states: states.clone(), ..Rules::default() }.validate()?;
        if self.rules.cell_states().is_some() && matches!(states, States::All(_)) {
            self.losses.push("the states of each cell".to_owned());
        }
        let before = self.rules.states();
        self.rules.states = states;
        let (states, each) =
            (self.rules.states(), (0..self.shape.cells()).map(|at| self.rules.states_of(at)));
        let (each, mut is_lossy) = (Vec::from_iter(each), false);
        let mut lower = |state: &mut u32, states: u32| {
            is_lossy |= *state >= states;
            *state = (*state).min(states - 1);
        };
        for (cell, &states) in each.iter().enumerate() {
            lower(&mut self.lights[cell], states);
            match &mut self.rules.goal {
                Goal::Drawn(drawing) => {
                    drawing.states[cell].iter_mut().for_each(|state| lower(state, states))
                }
                Goal::All(state) => lower(state, states),
                _ => {}
            }
        }
        if self.rules.goal == Goal::All(1) {
            self.rules.goal = Goal::On;
        }
        if let (Controls::Wiring(buttons), Ends::Wrap) = (&mut self.rules.controls, self.rules.ends) {
            for (_, amount) in Arc::make_mut(buttons).iter_mut().flat_map(|button| &mut button.changes) {
                let mut size = amount.unsigned_abs();
                lower(&mut size, states);
                *amount = amount.signum() * size as i32;
            }
        }
        if is_lossy {
            self.losses.push("the higher states".to_owned());
        }
        if !self.labels.is_empty() && states != before {
            let from_one = |states: u32| (1..=states).map(|number| number.to_string()).collect::<Vec<_>>();
            if self.labels == from_one(before) {
                self.labels = from_one(states);
            } else {
                self.labels.clear();
                self.losses.push("the names of the states".to_owned());
            }
        }
        Ok(())
    }

    /// Hexagons need rows that differ by one and other patterns need equal rows, so the shape may change too.
    pub fn set_pattern(&mut self, pattern: Pattern) -> Result<(), Refusal> {
        let had_levers = !self.rules.buttons_sit_on(&self.shape);
        match (self.rules.pattern(), &pattern) {
            (Some(old), new) if old == new => return Ok(()),
            (None, _) => self.losses.push("the wiring".to_owned()),
            (Some(old), new)
                if old.steps().len() > 1 && old.drawing().is_some() && new.drawing().is_none() =>
            {
                self.losses.push("the drawn pattern".to_owned())
            }
            _ => {}
        }
        if pattern == Pattern::Hex && std::mem::take(&mut self.rules.wrap) != Wrap::None {
            self.losses.push("the edges that meet".to_owned());
        }
        if had_levers || pattern == Pattern::Lines {
            self.renumber_buttons(|_| None);
        }
        let suits_shape = Puzzle::new(&Rules::default().with_pattern(pattern.clone()), &self.shape).is_ok();
        self.rules = self.rules.clone().with_pattern(pattern);
        if suits_shape { Ok(()) } else { self.resize(self.shape.rows(), self.shape.columns()) }
    }

    /// Lists the buttons, with all that tiles and the rules for whole patterns did to them.
    fn unpack_buttons(&mut self) -> Result<Vec<Button>, Refusal> {
        let puzzle = Puzzle::new(&self.rules, &self.shape)?;
        let buttons = buttons_of(&puzzle)?;
        let locked = (1..=buttons.len()).filter(|button| puzzle.is_locked(button - 1));
        if self.rules.tiles().is_some() {
            self.losses.push("the letters of the tiles".to_owned());
        }
        self.rules = puzzle.rules.clone().with_locked(locked).with_fit(false).with_no_self(false);
        Ok(buttons)
    }

    /// The rules state that buttons are levers only where that would not be guessed, which keeps links short.
    fn set_buttons(&mut self, buttons: Vec<Button>, are_levers: bool) {
        self.rules.on_cells = (are_levers && buttons.len() == self.shape.cells()).then_some(false);
        self.rules.controls = Controls::Wiring(buttons.into());
    }

    pub fn change_button(&mut self, button: usize, change: impl FnOnce(&mut Button)) -> Result<(), Refusal> {
        let are_levers = !self.rules.buttons_sit_on(&self.shape);
        let mut buttons = self.unpack_buttons()?;
        if let Some(button) = buttons.get_mut(button.wrapping_sub(1)) {
            change(button);
        }
        self.set_buttons(buttons, are_levers);
        Ok(())
    }

    /// Makes levers of the buttons with these numbers. A number beyond the last gives one without wires.
    pub fn keep_levers(&mut self, kept: Vec<usize>) -> Result<(), Refusal> {
        let (buttons, blank) = (self.unpack_buttons()?, Button::new([]));
        let is_lost = |&(number, button): &(usize, &Button)| !kept.contains(&number) && *button != blank;
        self.lose((1..).zip(&buttons).filter(is_lost).count(), "lever");
        self.renumber_buttons(|button| Some(kept.iter().position(|&number| number == button)? + 1));
        self.set_buttons(
            kept.iter().map(|number| buttons.get(number - 1).unwrap_or(&blank).clone()).collect(),
            true,
        );
        Ok(())
    }
}

/// Gives each cell the index in `targets`, and counts the wires to those that have none.
fn renumber_wires(controls: &mut Controls, targets: &[Option<usize>]) -> usize {
    let number = |cell: usize| Some(targets[cell - 1]? + 1);
    let wires = |controls: &Controls| match controls {
        Controls::Pattern(_) => 0,
        Controls::Wiring(buttons) => buttons.iter().map(|button| button.changes.len()).sum(),
        Controls::Graph(edges) => edges.len(),
    };
    let before = wires(controls);
    match controls {
        Controls::Pattern(_) => {}
        Controls::Wiring(buttons) => {
            for button in Arc::make_mut(buttons) {
                button.changes =
                    button.amounts().filter_map(|(cell, amount)| Some((number(cell)?, amount))).collect();
            }
        }
        Controls::Graph(edges) => {
            *edges = edges.iter().filter_map(|&(a, b)| number(a).zip(number(b))).collect()
        }
    }
    before - wires(controls)
}

/// Moves buttons that sit on cells along with them, and counts the wired ones whose cells are gone.
fn reseat(controls: &mut Controls, sources: &[Option<usize>]) -> usize {
    let Controls::Wiring(buttons) = controls else { return 0 };
    let blank = Button::new([]);
    let wired = |buttons: &[Button]| buttons.iter().filter(|&button| *button != blank).count();
    let before = wired(buttons);
    *buttons = sources.iter().map(|source| source.map_or(&blank, |cell| &buttons[cell]).clone()).collect();
    before - wired(buttons)
}

/// The tiles on another shape, whose new cells are ordinary.
fn moved_tiles(tiles: &Tiles, shape: &Shape, sources: &[Option<usize>]) -> Result<Tiles, Refusal> {
    let letters = Vec::from_iter(String::from_iter(tiles.rows()).chars().filter(|&mark| mark != '~'));
    let mark =
        |place: Option<usize>| place.map_or('~', |cell| sources[cell - 1].map_or('.', |old| letters[old]));
    let rows = (0..shape.rows()).map(|row| String::from_iter(shape.row(row).map(mark)));
    Ok(Tiles::new(
        Vec::from_iter(rows),
        Vec::from_iter(tiles.legend().map(|(letter, tile)| (letter, tile.clone()))),
    )?)
}

/// For each cell of `shape`, the index of the cell of `other` in the same row and column.
fn matching_cells(shape: &Shape, other: &Shape) -> Vec<Option<usize>> {
    (0..shape.cells())
        .map(|cell| shape.place_of(cell))
        .map(|(row, column)| other.cell_at(row, column))
        .collect()
}

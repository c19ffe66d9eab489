//! The changes that a user can make to a sketch.

use serde::Deserialize;

use super::sketch::{MAX_LEVERS, Refusal, Rows, Sketch, dark_board, direction, labels_of, shape_of, wanted};
use super::workpiece::Workpiece;
use unlit_core::model::{Controls, States};
use unlit_core::{Button, Ends, Game, Goal, GoalDrawing, Pattern, Shape};
use unlit_text::format::Options;

/// One change. Cells and buttons count from 1, and one that does not exist is passed over.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "a variant's line explains its fields")]
pub enum Edit {
    /// Puts these cells in a state, or in their last if they have too few.
    Lights { cells: Vec<usize>, state: u32 },
    /// Draws a state into the goal, or with none, frees these cells.
    Goal { cells: Vec<usize>, state: Option<u32> },
    /// Makes cells or holes of these places, which are indices into the [layout](Sketch::layout).
    Carve { places: Vec<usize>, is_cell: bool },
    /// Adds or removes rows at the bottom and columns on the right.
    Size { rows: usize, columns: usize },
    /// Sets the number of states.
    States(u32),
    /// Gives the first cells these numbers of states, and the others the most that any had.
    CellStates(Vec<u32>),
    /// Names the states, and so sets their number. No labels take the names away.
    Labels(Vec<String>),
    /// Takes the rules of a named game. The lights stay if they fit it.
    Game(String),
    /// Sets an option by its long name.
    Option { name: String, value: String },
    /// Draws the pattern's amounts, on a grid with odd sides.
    Stencil(Vec<Vec<i32>>),
    /// Sets what a button adds to these cells. An amount of 0 cuts the wires.
    Wire { button: usize, cells: Vec<usize>, amount: i32 },
    /// Wires a button to do what has happened to the lights since they were as `before`.
    Pull { button: usize, before: Vec<u32>, is_backwards: bool },
    /// Makes levers of the buttons, and adds or removes the last until there are so many.
    Levers(usize),
    /// Removes a button, and makes levers of the others.
    RemoveLever(usize),
    /// Names a button, or with no text takes its name away.
    Name { button: usize, name: String },
    /// Gives a button a cost of its own, or takes that away.
    Cost { button: usize, cost: Option<u32> },
    /// Locks or unlocks these buttons.
    Lock { buttons: Vec<usize>, is_locked: bool },
    /// Sets whether a walk may begin on these buttons.
    Start { buttons: Vec<usize>, is_start: bool },
    /// Changes each of these cells by itself, once for each mention.
    Repair(Vec<usize>),
    /// Puts another board in place, such as one from a picture.
    Board { rows: Rows, states: u32, is_hex: bool },
}

impl Sketch {
    /// The sketch after an edit, and a phrase such as `2 lit cells` for each thing that it could not keep.
    pub fn edit(&self, edit: Edit) -> Result<(Self, Vec<String>), Refusal> {
        let mut piece = Workpiece::of(self);
        let (states_of, sign) = (|cell| self.rules.states_of(cell), direction(&self.rules));
        match edit {
            Edit::Lights { cells, state } => {
                change(&mut piece.lights, &cells, |cell, _| state.min(states_of(cell) - 1))
            }
            Edit::Goal { cells, state } => {
                let mut goal = wanted(&piece.rules, &piece.shape);
                change(&mut goal, &cells, |cell, _| Some(state?.min(states_of(cell) - 1)));
                piece.rules.goal = Goal::Drawn(GoalDrawing::new(piece.shape.clone(), goal));
            }
            Edit::Carve { places, is_cell } => piece.reshape(carved(&piece.shape, &places, is_cell))?,
            Edit::Size { rows, columns } => piece.resize(rows, columns)?,
            Edit::States(states) => piece.set_states(States::All(states))?,
            Edit::CellStates(numbers) => piece.set_cell_states(numbers)?,
            Edit::Labels(labels) => {
                piece.labels.clear();
                if ![0, self.rules.states() as usize].contains(&labels.len()) {
                    piece.set_states(States::All(labels.len() as u32))?;
                }
                piece.labels = labels;
            }
            Edit::Game(name) => return self.as_game(name.parse()?),
            Edit::Option { name, value } => set_option(&mut piece, &name, &value)?,
            Edit::Stencil(rows) => piece.set_pattern(drawn_pattern(&rows)?)?,
            Edit::Wire { button, cells, amount } => piece.change_button(button, |wired| {
                let kept = wired.amounts().filter(|(cell, _)| !cells.contains(cell));
                let added = cells.iter().filter(|_| amount != 0).map(|&cell| (cell, sign * amount));
                wired.changes = Button::with_amounts(kept.chain(added)).changes;
            })?,
            Edit::Pull { button, before, is_backwards } => {
                let changes = self.changes_since(&before, if is_backwards { -sign } else { sign });
                piece.change_button(button, |wired| wired.changes = changes)?;
            }
            Edit::Levers(count) => piece.keep_levers((1..=count.min(MAX_LEVERS + 1)).collect())?,
            Edit::RemoveLever(gone) => {
                let buttons = 1..=piece.rules.buttons(&piece.shape);
                piece.keep_levers(buttons.filter(|&button| button != gone).collect())?;
            }
            Edit::Name { button, name } => piece
                .change_button(button, |wired| wired.name = Some(name).filter(|name| !name.is_empty()))?,
            Edit::Cost { button, cost } => piece.change_button(button, |wired| wired.cost = cost)?,
            Edit::Lock { buttons, is_locked } => {
                piece.rules = piece.rules.with_locked(chosen(self.rules.locked(), &buttons, is_locked))
            }
            Edit::Start { buttons, is_start } => {
                piece.rules = piece.rules.with_start(chosen(self.rules.start(), &buttons, is_start))
            }
            Edit::Repair(cells) => {
                change(&mut piece.lights, &cells, |cell, state| (state + 1) % states_of(cell))
            }
            Edit::Board { rows, states, is_hex } => replace_board(&mut piece, &rows, states, is_hex)?,
        }
        piece.finish()
    }

    /// How far each cell has moved, times `sign`. One that comes round is taken to have gone the shorter way.
    fn changes_since(&self, before: &[u32], sign: i32) -> Vec<(usize, i32)> {
        let moved = |(cell, (now, &then)): (usize, (u32, &u32))| {
            let (mut amount, states) = (sign * (now as i32 - then as i32), self.rules.states_of(cell) as i32);
            if self.rules.ends() == Ends::Wrap {
                amount = states / 2 - (states / 2 - amount).rem_euclid(states);
            }
            (amount != 0).then_some((cell + 1, amount))
        };
        self.board.states().zip(before).enumerate().filter_map(moved).collect()
    }

    fn as_game(&self, game: Game) -> Result<(Self, Vec<String>), Refusal> {
        let (rules, mut losses) = (game.rules(), Vec::new());
        if self.game().is_none() {
            losses.push("your own rules".to_owned());
        }
        let fits = rules.shape() == Some(self.board.shape())
            && self.board.states().all(|state| state < rules.states());
        if !fits && self.board.states().any(|state| state > 0) {
            losses.push("the lights".to_owned());
        }
        let board = if fits { self.board.clone() } else { dark_board(&rules)? };
        Ok((Self::new(rules, board, labels_of(game))?, losses))
    }
}

/// `next` hears the index and the state of each of these cells.
fn change<T: Copy>(states: &mut [T], cells: &[usize], next: impl Fn(usize, T) -> T) {
    for cell in cells.iter().map(|cell| cell.wrapping_sub(1)) {
        if let Some(state) = states.get_mut(cell) {
            *state = next(cell, *state);
        }
    }
}

/// A list with these buttons added, or taken out.
fn chosen(list: &[usize], buttons: &[usize], are_in: bool) -> Vec<usize> {
    let others = list.iter().filter(|button| !buttons.contains(button));
    others.chain(buttons.iter().filter(|_| are_in)).copied().collect()
}

fn carved(shape: &Shape, places: &[usize], is_cell: bool) -> Shape {
    let mut indices = 0..;
    let row = |row| -> Vec<bool> {
        let exists = |(cell, index): (Option<usize>, usize)| {
            if places.contains(&index) { is_cell } else { cell.is_some() }
        };
        shape.row(row).zip(&mut indices).map(exists).collect()
    };
    Shape::from_rows((0..shape.rows()).map(row))
}

fn set_option(piece: &mut Workpiece, name: &str, value: &str) -> Result<(), Refusal> {
    // Another pattern may need another shape, so it is read apart from the rules that it will join.
    let mut options = if name == "pattern" { Options::default() } else { Options::from(piece.rules.clone()) };
    options.set(name, value)?;
    let rules = options.rules()?;
    if let ("pattern", Some(pattern)) = (name, rules.pattern()) {
        return piece.set_pattern(pattern.clone());
    }
    if matches!(piece.rules.goal(), Goal::Drawn(_)) && rules.goal() != piece.rules.goal() {
        piece.losses.push("the drawn goal".to_owned());
    }
    let is_named = |walk: &Controls| matches!(walk, Controls::Pattern(steps) if steps.drawing().is_none());
    if rules.walk != piece.rules.walk && !piece.rules.walk.as_ref().is_none_or(is_named) {
        piece.losses.push("the steps of the walk".to_owned());
    }
    piece.lose(piece.rules.start().len().saturating_sub(rules.start().len()), "start");
    piece.rules = rules;
    Ok(())
}

/// The pattern without its blank margins. They go in pairs, so that the middle stays where it is.
fn drawn_pattern(mut rows: &[Vec<i32>]) -> Result<Pattern, Refusal> {
    while let [first, inner @ .., last] = rows
        && first.iter().chain(last).all(|&amount| amount == 0)
    {
        rows = inner;
    }
    let blank_ends = |row: &Vec<i32>| {
        let is_blank = |&inset: &usize| row[inset] == 0 && row[row.len() - 1 - inset] == 0;
        (0..row.len() / 2).take_while(is_blank).count()
    };
    let margin = rows.iter().map(blank_ends).min().unwrap_or(0);
    let trimmed = rows.iter().map(|row| &row[margin..row.len() - margin]);
    let shape = Shape::from_rows(trimmed.clone().map(|row| vec![true; row.len()]));
    Ok(Pattern::with_amounts(shape, trimmed.flatten().copied())?)
}

fn replace_board(piece: &mut Workpiece, rows: &Rows, states: u32, is_hex: bool) -> Result<(), Refusal> {
    let shape = shape_of(rows);
    piece.lights.fill(0);
    if shape != piece.shape {
        if is_hex != piece.rules.is_hexagonal() || piece.rules.pattern().is_none() {
            piece.set_pattern(if is_hex { Pattern::Hex } else { Pattern::Plus })?;
        }
        piece.reshape(shape)?;
    }
    piece.lights = rows.iter().flatten().flatten().copied().collect();
    piece.set_states(if states == piece.rules.states() {
        piece.rules.states.clone()
    } else {
        States::All(states)
    })
}

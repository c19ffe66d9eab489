//! The rules part by part, as a form shows them.

use serde::Serialize;

use super::sketch::{MAX_LEVERS, Refusal, Sketch, direction};
use unlit_core::model::{Controls, Puzzle};
use unlit_core::{Button, Ends, Goal, Pattern};
use unlit_text::settings::words::{ENDS, GOALS, ORDERS, PATTERNS, WRAPS, name_of};

/// A pattern is drawn on a grid that reaches at least this far from its middle, and on none beyond the most.
const STENCIL_REACH: (isize, isize) = (2, 4);

/// The value of each field of a form. Words are those of the options, or else `drawn` or `wired`. A goal may
/// also be a state's number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "most fields are the options of the same names")]
pub struct Form {
    pub game: Option<&'static str>,
    pub rows: usize,
    pub columns: usize,
    /// The most that any cell has.
    pub states: u32,
    /// Those of each cell, if they differ.
    pub cell_states: Vec<u32>,
    /// The letter of each cell, if there are tiles.
    pub tiles: String,
    pub labels: Vec<String>,
    pub pattern: &'static str,
    /// What a press adds around its own cell, where a small drawing can show that.
    pub stencil: Option<Vec<Vec<i32>>>,
    pub wrap: &'static str,
    pub goal: String,
    pub ends: &'static str,
    pub walk: &'static str,
    pub start: Vec<usize>,
    pub down: bool,
    pub order: &'static str,
    pub press_cost: u32,
    pub hold_cost: Option<u32>,
    pub fit: bool,
    pub no_self: bool,
    pub both_ways: bool,
    /// Whether the order of the moves matters.
    pub is_ordered: bool,
    /// Whether adding to a cell differs from taking off.
    pub has_direction: bool,
    pub buttons: usize,
    /// Whether the buttons stand beside the board, and not on its cells.
    pub has_levers: bool,
    /// The buttons that cannot be pressed, for any reason.
    pub locked: Vec<usize>,
    /// A clause for each way in which the rules differ from plain Lights Out.
    pub clauses: Vec<String>,
}

/// What one button does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lever {
    /// Its own name.
    pub name: Option<String>,
    /// Its own cost.
    pub cost: Option<u32>,
    /// Each cell that it changes, with the amount.
    pub changes: Vec<(usize, i32)>,
}

impl Sketch {
    /// The rules, part by part.
    pub fn form(&self) -> Form {
        let (rules, shape, puzzle) = (&self.rules, self.board.shape(), self.puzzle());
        let locked: Vec<_> = (1..=puzzle.buttons()).filter(|button| puzzle.is_locked(button - 1)).collect();
        Form {
            game: self.game().map(|game| game.name()),
            rows: shape.rows(),
            columns: shape.columns(),
            states: rules.states(),
            cell_states: match rules.are_cells_alike() {
                true => Vec::new(),
                false => (0..shape.cells()).map(|cell| rules.states_of(cell)).collect(),
            },
            tiles: rules
                .tiles()
                .map(|tiles| String::from_iter(tiles.rows()).replace('~', ""))
                .unwrap_or_default(),
            labels: self.labels.clone(),
            pattern: word_for(&rules.controls),
            stencil: rules.pattern().and_then(stencil),
            wrap: name_of(&WRAPS, &rules.wrap()).unwrap_or_default(),
            goal: match rules.goal() {
                Goal::All(state) => state.to_string(),
                goal => name_of(&GOALS, goal).unwrap_or("drawn").to_owned(),
            },
            ends: name_of(&ENDS, &rules.ends()).unwrap_or_default(),
            walk: rules.walk.as_ref().map_or("none", word_for),
            start: rules.start().to_vec(),
            down: rules.down(),
            order: name_of(&ORDERS, &rules.order()).unwrap_or_default(),
            press_cost: rules.press_cost(),
            hold_cost: rules.hold_cost(),
            fit: rules.fit(),
            no_self: rules.no_self(),
            both_ways: rules.both_ways(),
            is_ordered: rules.is_ordered(),
            has_direction: rules.states() > 2 || rules.ends() != Ends::Wrap,
            buttons: puzzle.buttons(),
            has_levers: !rules.buttons_sit_on(shape),
            locked,
            clauses: self.clauses(),
        }
    }

    /// Every button, unless there are too many to list. Where presses count down, the amounts show it.
    pub fn levers(&self) -> Result<Vec<Lever>, Refusal> {
        let sign = direction(&self.rules);
        let lever = |button: Button| Lever {
            changes: button.amounts().map(|(cell, amount)| (cell, sign * amount)).collect(),
            name: button.name,
            cost: button.cost,
        };
        Ok(buttons_of(&self.puzzle())?.into_iter().map(lever).collect())
    }
}

fn word_for(controls: &Controls) -> &'static str {
    match controls {
        Controls::Pattern(pattern) if amounts_of(pattern) == [1] => "1",
        Controls::Pattern(pattern) => name_of(&PATTERNS, pattern).unwrap_or("drawn"),
        Controls::Wiring(_) | Controls::Graph(_) => "wired",
    }
}

/// The buttons as a wiring that does just what they do. A locked one keeps its wires for when it is unlocked.
pub(super) fn buttons_of(puzzle: &Puzzle) -> Result<Vec<Button>, Refusal> {
    if puzzle.buttons() > MAX_LEVERS {
        return Err(Refusal::options(format!("at most {MAX_LEVERS} buttons can be wired by hand")));
    }
    let (rows, sign, mut changes) = (puzzle.shape.rows(), direction(&puzzle.rules), Vec::new());
    let button = |index: usize| {
        puzzle.changes(index, &mut changes);
        let bare = Button::with_amounts(changes.iter().map(|change| (change.cell + 1, sign * change.amount)));
        match &puzzle.rules.controls {
            Controls::Wiring(buttons) => Button { changes: bare.changes, ..buttons[index].clone() },
            Controls::Pattern(Pattern::Lines) if index < rows => bare.with_name(format!("row {}", index + 1)),
            Controls::Pattern(Pattern::Lines) => bare.with_name(format!("column {}", index - rows + 1)),
            _ => bare,
        }
    };
    Ok((0..puzzle.buttons()).map(button).collect())
}

/// The amounts in a pattern's drawing, in reading order. A named one has none.
pub(super) fn amounts_of(pattern: &Pattern) -> Vec<i32> {
    match pattern {
        Pattern::Drawn(marks) => marks.states().map(|mark| mark as i32).collect(),
        Pattern::Amounts(drawing) => drawing.amounts().to_vec(),
        _ => Vec::new(),
    }
}

fn stencil(pattern: &Pattern) -> Option<Vec<Vec<i32>>> {
    if matches!(pattern, Pattern::Hex | Pattern::RowColumn | Pattern::Lines) {
        return None;
    }
    let (steps, (least, most)) = (pattern.steps(), STENCIL_REACH);
    let reach = steps.iter().map(|(down, right)| down.abs().max(right.abs())).fold(least, isize::max);
    if reach > most {
        return None;
    }
    let side = 2 * reach as usize + 1;
    let (mut rows, mut amounts) = (vec![vec![0; side]; side], amounts_of(pattern).into_iter());
    for (down, right) in steps {
        rows[(reach + down) as usize][(reach + right) as usize] = amounts.find(|&by| by != 0).unwrap_or(1);
    }
    Some(rows)
}

//! A sketch as plain data. The solver takes this and not a link, so that it need not hold the reader of text.

use serde::{Deserialize, Serialize};
use unlit_core::model::{Controls, States};
use unlit_core::{Board, Button, Goal, GoalDrawing, Pattern, Rules, Shape};
use unlit_text::settings::words::{ENDS, GOALS, ORDERS, PATTERNS, WRAPS};

use super::form::amounts_of;
use super::sketch::{Refusal, Rows, Sketch, shape_of};

/// All that decides a sketch's answer, and none of its names. It is for passing between threads, and not for storing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Problem {
    rows: Rows,
    controls: Reach,
    walk: Option<Reach>,
    /// One number for all cells, or one for each.
    states: Vec<u32>,
    goal: Target,
    /// The wrap, the ends and the order, by their places in the lists of words.
    words: Vec<usize>,
    /// Down, fit, no-self and both-ways.
    switches: [bool; 4],
    press_cost: u32,
    hold_cost: Option<u32>,
    on_cells: Option<bool>,
    locked: Vec<usize>,
    start: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Reach {
    Named(usize),
    Drawn(usize, Vec<i32>),
    Wired(Vec<Vec<(usize, i32)>>, Vec<Option<u32>>),
    Graph(Vec<(usize, usize)>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Target {
    Named(usize),
    All(u32),
    Drawn(Vec<Option<u32>>),
}

impl From<&Sketch> for Problem {
    fn from(sketch: &Sketch) -> Self {
        // With no `..`, a new rule does not compile until it is carried.
        let Rules {
            controls,
            walk,
            states,
            goal,
            wrap,
            ends,
            order,
            down,
            fit,
            no_self,
            both_ways,
            press_cost,
            hold_cost,
            on_cells,
            locked,
            start,
            // The board has the shape, and a puzzle states its tiles in other terms.
            shape: _,
            tiles: _,
        } = sketch.puzzle().rules;
        Self {
            rows: sketch.rows(),
            controls: Reach::of(&controls),
            walk: walk.as_ref().map(Reach::of),
            states: match states {
                States::Each { numbers, .. } => numbers.states().collect(),
                _ => vec![sketch.rules.states()],
            },
            goal: match goal {
                Goal::All(state) => Target::All(state),
                Goal::Drawn(drawing) => Target::Drawn(drawing.states),
                named => Target::Named(place_in(&GOALS, &named)),
            },
            words: vec![place_in(&WRAPS, &wrap), place_in(&ENDS, &ends), place_in(&ORDERS, &order)],
            switches: [down, fit, no_self, both_ways],
            press_cost,
            hold_cost,
            on_cells,
            locked: locked.to_vec(),
            start: start.to_vec(),
        }
    }
}

impl TryFrom<Problem> for Sketch {
    type Error = Refusal;

    fn try_from(problem: Problem) -> Result<Self, Refusal> {
        let (shape, [down, fit, no_self, both_ways]) = (shape_of(&problem.rows), problem.switches);
        let rules = Rules {
            controls: problem.controls.controls()?,
            walk: problem.walk.map(Reach::controls).transpose()?,
            states: match problem.states[..] {
                [states] => States::All(states),
                _ => States::each(Board::new(shape.clone(), problem.states)?),
            },
            goal: match problem.goal {
                Target::Named(place) => GOALS[place].1.clone(),
                Target::All(state) => Goal::All(state),
                Target::Drawn(states) => Goal::Drawn(GoalDrawing::new(shape.clone(), states)),
            },
            wrap: WRAPS[problem.words[0]].1,
            ends: ENDS[problem.words[1]].1,
            order: ORDERS[problem.words[2]].1,
            down,
            fit,
            no_self,
            both_ways,
            press_cost: problem.press_cost,
            hold_cost: problem.hold_cost,
            on_cells: problem.on_cells,
            locked: problem.locked.into(),
            start: problem.start.into(),
            shape: None,
            tiles: None,
        };
        Self::new(rules, Board::new(shape, problem.rows.into_iter().flatten().flatten())?, Vec::new())
    }
}

impl Reach {
    fn of(controls: &Controls) -> Self {
        match controls {
            Controls::Pattern(pattern) => match pattern.drawing() {
                Some(shape) => Self::Drawn(shape.columns(), amounts_of(pattern)),
                None => Self::Named(place_in(&PATTERNS, pattern)),
            },
            Controls::Wiring(buttons) => Self::Wired(
                buttons.iter().map(|button| button.changes.clone()).collect(),
                buttons.iter().map(Button::cost).collect(),
            ),
            Controls::Graph(edges) => Self::Graph(edges.to_vec()),
        }
    }

    fn controls(self) -> Result<Controls, Refusal> {
        let button = |(changes, cost)| Button { changes, name: None, cost };
        Ok(match self {
            Self::Named(place) => Controls::Pattern(PATTERNS[place].1.clone()),
            Self::Drawn(columns, amounts) => {
                let shape = Shape::rectangle(amounts.len() / columns, columns);
                Controls::Pattern(Pattern::with_amounts(shape, amounts)?)
            }
            Self::Wired(changes, costs) => {
                Controls::Wiring(changes.into_iter().zip(costs).map(button).collect())
            }
            Self::Graph(edges) => Controls::Graph(edges.into()),
        })
    }
}

fn place_in<T: PartialEq>(words: &[(&str, T)], value: &T) -> usize {
    words.iter().position(|(_, choice)| choice == value).expect("it has a name")
}

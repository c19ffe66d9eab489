//! Rules with a board.

use std::sync::Arc;

use unlit_core::model::Puzzle;
use unlit_core::{Board, Game, Goal, Rules, Shape};
use unlit_text::format::Options;

/// Why something cannot be done, and the options that would settle that.
pub type Refusal = unlit_text::ReadError;

/// The states of a board, row by row. `None` is a hole.
pub type Rows = Vec<Vec<Option<u32>>>;

/// The most rows and columns, and the most states and levers, that a screen can usefully show.
const MAX_SIDE: usize = 200;
const MAX_STATES: u32 = 255;
pub(super) const MAX_LEVERS: usize = 1000;

/// Rules that have a shape, a board that fits them, and what the states are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Board,
    /// One for each state, or none. They change how a board looks, and never what it means.
    pub(super) labels: Vec<String>,
}

impl Sketch {
    pub(super) fn new(rules: Rules, board: Board, labels: Vec<String>) -> Result<Self, Refusal> {
        let shape = board.shape();
        admit(shape)?;
        let rules = rules.with_shape(shape.clone());
        let refuse = |why: String| Err(Refusal::options(why));
        if rules.states() > MAX_STATES {
            return refuse(format!(
                "this page shows no counters, and at most {MAX_STATES} states; the unlit command takes both"
            ));
        }
        Puzzle::for_board(&rules, &board)?;
        if !rules.buttons_sit_on(shape) && rules.buttons(shape) > MAX_LEVERS {
            return refuse(format!("this page shows at most {MAX_LEVERS} levers"));
        }
        if !labels.is_empty() && labels.len() != rules.states() as usize {
            return refuse(format!("there are {} states, but {} labels", rules.states(), labels.len()));
        }
        if let Some(twice) = (1..labels.len()).find(|&state| labels[..state].contains(&labels[state])) {
            return refuse(format!("two states are called {}", labels[twice]));
        }
        Ok(Self { rules: Arc::new(rules), board, labels })
    }

    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board, as [`Edit::Board`](crate::Edit::Board) takes it.
    pub fn rows(&self) -> Rows {
        self.board.rows().map(Iterator::collect).collect()
    }

    /// Whether the two differ in nothing but their lights.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        self.rules == other.rules && self.labels == other.labels
    }

    /// The state in which each cell must end, where the goal says.
    pub fn goal(&self) -> Vec<Option<u32>> {
        wanted(&self.rules, self.board.shape())
    }

    /// The named game that has these rules and looks like this.
    pub(super) fn game(&self) -> Option<Game> {
        Game::all()
            .iter()
            .copied()
            .find(|&game| game.rules() == *self.rules && labels_of(game) == self.labels)
    }

    pub(super) fn puzzle(&self) -> Puzzle {
        Puzzle::new(&self.rules, self.board.shape()).expect("a sketch is checked when it is made")
    }
}

pub(super) fn wanted(rules: &Rules, shape: &Shape) -> Vec<Option<u32>> {
    let state = |cell| rules.goal().state_of(cell).filter(|_| *rules.goal() != Goal::Same);
    (0..shape.cells()).map(state).collect()
}

/// What turns a button's stated amounts into what a press adds, and back.
pub(super) fn direction(rules: &Rules) -> i32 {
    if rules.down() { -1 } else { 1 }
}

/// The outline of some rows.
pub(super) fn shape_of(rows: &Rows) -> Shape {
    Shape::from_rows(rows.iter().map(|row| row.iter().map(Option::is_some)))
}

/// The names that the option `symbols` gives the states.
pub(super) fn symbols_of(options: &Options) -> Option<Vec<String>> {
    options.state_names().map(|names| names.all().to_vec())
}

/// How a game shows its states, in the order that presses go through them.
pub(super) fn labels_of(game: Game) -> Vec<String> {
    let labels: &[&str] = match game.name() {
        "2000" => &["off", "red", "green"],
        "alien-tiles" => &["red", "green", "blue", "purple"],
        "arrow-hard" => &["1", "2"],
        "arrow-expert" => &["1", "2", "3", "4", "5", "6"],
        _ => &[],
    };
    labels.iter().map(|&label| label.to_owned()).collect()
}

/// The dark board of rules that have a shape.
pub(super) fn dark_board(rules: &Rules) -> Result<Board, Refusal> {
    let shape = rules.shape().ok_or(unlit_core::Error::NoShape)?;
    admit(shape)?;
    Ok(Board::new(shape.clone(), vec![0; shape.cells()])?)
}

/// Refuses a shape that is too large, before anything is made for each of its cells.
pub(super) fn admit(shape: &Shape) -> Result<(), Refusal> {
    if shape.rows().max(shape.columns()) <= MAX_SIDE {
        return Ok(());
    }
    let limit = format!("{MAX_SIDE}x{MAX_SIDE}");
    Err(Refusal::options(format!(
        "{shape} is too large for this page, which shows up to {limit}; the unlit command takes any size"
    )))
}

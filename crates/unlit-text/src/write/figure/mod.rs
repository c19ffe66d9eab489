//! A board with marks on it and words around it: what a drawing and a picture both show.

mod marks;
mod notes;

use std::borrow::Cow;
use std::collections::BTreeMap;

use self::marks::Tally;
pub(super) use self::marks::{Mark, Marks};
use super::words::{self, Caption, plain};
use crate::notation::{StateNames, Style};
use unlit_core::model::Presses;
use unlit_core::packed::Digits;
use unlit_core::{Answer, Board, Obstacle, Rules, Run, Solution};

/// A board, ready to be shown. Its `Display` is a drawing in text, and a [`Sheet`](super::Sheet) makes it a
/// picture.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
/// use unlit::{Board, Rules, Shape, format::Figure};
///
/// let (rules, board) = (Rules::default(), Board::all_on(Shape::rectangle(1, 3))?);
/// let figure = Figure::new(&rules, &board).with_title("Level 1").with_presses([2]);
/// assert_eq!(figure.to_string(), "Level 1\n 1 [1] 1\n[ ] press: 2\n");
/// # Ok::<(), unlit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure<'a> {
    pub(super) rules: &'a Rules,
    pub(super) board: &'a Board,
    pub(super) style: Style,
    pub(super) names: Option<&'a StateNames>,
    pub(super) color: bool,
    title: Option<String>,
    answer: Option<&'a Answer>,
    /// How often each move is made, if the moves came as counts of a byte.
    presses: Cow<'a, Digits>,
    reverses: Cow<'a, Digits>,
    holds: Cow<'a, Digits>,
    /// The moves if they came as a list, and what they do at each button or cell, by its index.
    runs: &'a [Run],
    tallies: BTreeMap<usize, Tally>,
    /// What the weights of a witness are divided by.
    factor: u8,
    /// Whether it is a stage of a solution, whose heading says all that notes would.
    pub(super) is_stage: bool,
}

impl<'a> Figure<'a> {
    /// The board alone.
    pub fn new(rules: &'a Rules, board: &'a Board) -> Self {
        Self {
            rules,
            board,
            style: Style::default(),
            names: None,
            color: false,
            title: None,
            answer: None,
            presses: Cow::default(),
            reverses: Cow::default(),
            holds: Cow::default(),
            runs: &[],
            tallies: BTreeMap::new(),
            factor: 1,
            is_stage: false,
        }
    }

    /// Puts a line of text above the board.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(plain(title)), ..self }
    }

    /// Marks these buttons as pressed, each as often as it is listed. Buttons that do not exist are ignored.
    #[must_use]
    pub fn with_presses(self, buttons: impl IntoIterator<Item = usize>) -> Self {
        Self { presses: tally(buttons, self.buttons()), ..self }
    }

    /// Shows the solver's answer for this board: the moves, or the reason and the repair.
    #[must_use]
    pub fn with_answer(mut self, answer: &'a Answer) -> Self {
        match answer.solution().map(|solution| &solution.presses) {
            Some(Presses::Counts(counts)) => self.presses = Cow::Borrowed(counts),
            Some(Presses::Runs(runs)) => {
                (self.runs, self.tallies) = (runs, Tally::of(runs, self.rules.is_ordered()));
            }
            None => {}
        }
        if let Some(solution) = answer.solution() {
            (self.reverses, self.holds) = (Cow::Borrowed(&solution.reverses), Cow::Borrowed(&solution.holds));
        }
        self.answer = Some(answer);
        let witness = self.obstacle().and_then(|obstacle| obstacle.witness.as_ref());
        let witness = witness.zip(self.rules.modulus());
        Self {
            factor: witness.map_or(1, |(weights, modulus)| words::common_factor(weights, modulus)),
            ..self
        }
    }

    /// Draws a two-state board with these symbols, in place of 0 and 1.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Uses the user's names for the states.
    #[doc(hidden)]
    #[must_use]
    pub fn with_names(self, names: Option<&'a StateNames>) -> Self {
        Self { names, ..self }
    }

    /// Lets the drawing use a terminal's colours.
    #[must_use]
    pub fn with_color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// The board after these moves, drawn in the same way.
    pub(super) fn later(&self, board: &'a Board, runs: &[Run]) -> Self {
        Self { board, title: None, tallies: Tally::of(runs, false), is_stage: true, ..self.clone() }
    }

    /// The user's name for a state, if it has one.
    pub(super) fn name(&self, state: u32) -> Option<&str> {
        Some(self.names?.all().get(state as usize)?)
    }

    /// The lines above the board.
    pub(super) fn heading(&self) -> Vec<String> {
        let caption = self.answer.map(|answer| Caption::of(answer).to_string());
        self.title.clone().into_iter().chain(caption).collect()
    }

    /// The last line of a drawing with an answer.
    pub(super) fn footer(&self) -> Option<String> {
        (self.answer.is_some() && !self.is_stage).then(|| self.description())
    }

    /// Whether a mark on each pressed cell says all: no holds, reverses, repeats, order or lights left.
    pub(super) fn is_press_grid(&self) -> bool {
        let is_simple = |solution: &Solution| {
            self.runs.is_empty()
                && solution.holds().chain(solution.reverses()).chain(solution.left()).next().is_none()
        };
        self.solution().is_some_and(is_simple)
            && self.buttons_sit_on_cells()
            && self.presses.first_reaching(2).is_none()
    }

    fn buttons(&self) -> usize {
        self.rules.buttons(self.board.shape())
    }

    fn buttons_sit_on_cells(&self) -> bool {
        self.rules.buttons_sit_on(self.board.shape())
    }

    fn solution(&self) -> Option<&'a Solution> {
        self.answer?.solution()
    }

    fn obstacle(&self) -> Option<&'a Obstacle> {
        match self.answer? {
            Answer::Unsolvable(obstacle) => Some(obstacle),
            _ => None,
        }
    }
}

/// How often each number from 1 to `last` is listed.
fn tally<'a>(numbers: impl IntoIterator<Item = usize>, last: usize) -> Cow<'a, Digits> {
    let mut counts = Digits::zeros(last);
    for number in numbers.into_iter().filter(|number| (1..=last).contains(number)) {
        counts.set(number - 1, counts.get(number - 1).saturating_add(1));
    }
    Cow::Owned(counts)
}

//! A board with marks on it and words around it: what a drawing and a picture both show.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::words::{self, Caption, plain};
use crate::model::Presses;
use crate::notation::{StateNames, Style};
use crate::packed::Digits;
use crate::{Answer, Board, Button, Obstacle, Pattern, Rules, Solution};

/// Longer lists of moves are left out where the marks say it all.
const MOST_LISTED: usize = 40;

/// A cell that is pressed more often than this shows a count in place of its turns.
const MOST_TURNS: usize = 3;

/// A board, ready to be shown. Its `Display` is a drawing in text, and a [`Sheet`](super::Sheet) makes it a
/// picture.
///
/// ```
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
    /// How often each button is pressed, where order is free.
    presses: Cow<'a, Digits>,
    /// Where order matters, the turns on which each button is pressed.
    turns: BTreeMap<usize, Vec<usize>>,
    /// What the weights of a witness are divided by.
    factor: u8,
    /// Whether it is a stage of a solution, whose heading says all that notes would.
    pub(super) is_stage: bool,
}

/// What is marked on one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks<'a> {
    pub presses: usize,
    /// The turns of those presses, if order matters and there is room for them.
    pub turns: &'a [usize],
    pub reverses: u8,
    pub is_locked: bool,
    pub is_left: bool,
    pub holds: u8,
    pub weight: u8,
    pub repairs: u8,
}

/// A kind of mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Press,
    Hold,
    Weight,
    Repair,
    Lock,
    /// A light that is left on.
    Left,
}

/// A line below the board, and the mark that it explains.
pub(super) type Note = (Option<Mark>, String);

/// Makes a figure use the user's names for the states.
pub fn named_figure<'a>(figure: Figure<'a>, names: Option<&'a StateNames>) -> Figure<'a> {
    Figure { names, ..figure }
}

impl<'a> Figure<'a> {
    /// The board alone.
    pub fn new(rules: &'a Rules, board: &'a Board) -> Self {
        let (style, presses, turns) = Default::default();
        Self {
            rules,
            board,
            style,
            names: None,
            color: false,
            title: None,
            answer: None,
            presses,
            turns,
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
        let mut counts = Digits::zeros(self.buttons());
        for button in buttons.into_iter().filter(|button| (1..=self.buttons()).contains(button)) {
            counts.set(button - 1, counts.get(button - 1).saturating_add(1));
        }
        Self { presses: Cow::Owned(counts), ..self }
    }

    /// Shows the solver's answer for this board: the moves, or the reason and the repair.
    #[must_use]
    pub fn with_answer(mut self, answer: &'a Answer) -> Self {
        match answer.solution().map(|solution| &solution.presses) {
            Some(Presses::Counts(counts)) => self.presses = Cow::Borrowed(counts),
            Some(Presses::Sequence(buttons)) => {
                for (turn, &button) in (1..).zip(buttons) {
                    self.turns.entry(button).or_default().push(turn);
                }
            }
            None => {}
        }
        self.answer = Some(answer);
        let witness = self.obstacle().and_then(|obstacle| obstacle.witness.as_ref());
        Self {
            factor: witness.map_or(1, |weights| words::common_factor(weights, self.rules.states())),
            ..self
        }
    }

    /// Draws a two-state board with these symbols, in place of 0 and 1.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Lets the drawing use a terminal's colours.
    #[must_use]
    pub fn with_color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// The board after these presses, drawn in the same way.
    pub(super) fn later(&self, board: &'a Board, presses: &[usize]) -> Self {
        Self { board, title: None, is_stage: true, ..self.clone() }.with_presses(presses.iter().copied())
    }

    /// The user's name for a state, if it has one.
    pub(super) fn name(&self, state: u8) -> Option<&str> {
        Some(self.names?.all().get(usize::from(state))?)
    }

    /// The lines above the board.
    pub(super) fn heading(&self) -> Vec<String> {
        let caption = self.answer.map(|answer| Caption::of(answer).to_string());
        self.title.clone().into_iter().chain(caption).collect()
    }

    pub(super) fn marks(&self, cell: usize) -> Marks<'_> {
        let at = |digits: &Digits| if cell < digits.len() { digits.get(cell) } else { 0 };
        let mut marks = Marks::default();
        if self.buttons_sit_on_cells() {
            let turns = self.turns.get(&cell).map_or(&[][..], Vec::as_slice);
            marks.presses = turns.len().max(at(&self.presses).into());
            marks.turns = if turns.len() <= MOST_TURNS { turns } else { &[] };
            marks.reverses = self.solution().map_or(0, |solution| at(&solution.reverses));
            marks.is_locked = self.rules.locked().binary_search(&(cell + 1)).is_ok();
        }
        if let Some(solution) = self.solution() {
            marks.holds = at(&solution.holds);
            marks.is_left = at(&solution.left) > 0;
        }
        if let Some(obstacle) = self.obstacle() {
            marks.weight = obstacle.witness.as_ref().map_or(0, at) / self.factor;
            marks.repairs = at(&obstacle.repair);
        }
        marks
    }

    pub(super) fn notes(&self) -> Vec<Note> {
        if self.is_stage {
            return Vec::new();
        }
        let mut notes = self.press_notes();
        if let Some(obstacle) = self.obstacle() {
            let weights = obstacle.witness.as_ref().map(|_| Mark::Weight);
            notes.extend(words::suspicion(obstacle).map(|text| (None, text)));
            notes.push((weights, words::reason(self.rules, self.board, obstacle)));
            notes.push((Some(Mark::Repair), words::remedy(self.rules, obstacle)));
            notes.extend(obstacle.ties().map(|ties| (None, words::repairs(ties))));
        }
        if let Some(solution) = self.solution() {
            for (mark, verb, cells) in
                [(Mark::Hold, "hold", &solution.holds), (Mark::Left, "left on", &solution.left)]
            {
                notes.extend(listed(verb, cells.nonzero(), MOST_LISTED).map(|text| (Some(mark), text)));
            }
        }
        if let Some(ties) = self.solution().and_then(Solution::ties) {
            notes.push((None, format!("{}.", words::tie_count(ties, "cheapest solution"))));
        }
        let mark = self.buttons_sit_on_cells().then_some(Mark::Lock);
        let locked = self.rules.locked().iter().filter_map(|button| Some((button.checked_sub(1)?, 1)));
        notes.extend(listed("locked", locked, most_listed(mark)).map(|text| (mark, text)));
        notes
    }

    fn press_notes(&self) -> Vec<Note> {
        let mark = self.buttons_sit_on_cells().then_some(Mark::Press);
        let in_order = self.solution().filter(|_| !self.turns.is_empty());
        let list = match in_order {
            Some(solution) => {
                listed("press in this order", solution.presses().map(|button| (button - 1, 1)), usize::MAX)
            }
            None => listed("press", self.presses.nonzero(), most_listed(mark)),
        };
        let mut notes: Vec<_> = list.map(|text| (mark, text)).into_iter().collect();
        let reverses = self.solution().into_iter().flat_map(|solution| solution.reverses.nonzero());
        let verb = if mark.is_some() { "press backwards, where marked r" } else { "press backwards" };
        notes.extend(listed(verb, reverses.clone(), most_listed(mark)).map(|text| (mark, text)));

        let counted = self.presses.nonzero().chain(reverses).map(|(button, _)| button);
        let pressed = counted.chain(self.turns.keys().copied());
        if self.rules.pattern() == Some(&Pattern::Lines) && !notes.is_empty() {
            notes.push((None, describe_lines(pressed.clone(), self.board.shape().rows())));
        }
        let buttons = self.rules.wiring().unwrap_or_default();
        let wired = pressed.map_while(|index| Some((index + 1, buttons.get(index)?)));
        // A button needs a line to say which it is, unless it is nameless and its mark is on a light that it changes.
        let is_local = |number, button: &Button| button.amounts().any(|(cell, _)| cell == number);
        let unclear = wired.filter(|&(number, button)| {
            mark.is_none() || button.name().is_some() || !is_local(number, button)
        });
        notes.extend(unclear.map(|(number, button)| (None, describe(number, button))));
        notes
    }

    /// Whether a mark on each pressed cell says all: no holds, reverses, repeats, order or lights left.
    pub(super) fn is_press_grid(&self) -> bool {
        let is_simple = |solution: &Solution| {
            self.turns.is_empty()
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

impl Marks<'_> {
    pub fn is_pressed(&self) -> bool {
        self.presses > 0 || self.reverses > 0
    }

    /// What a press mark adds to its cell: `2,5` for turns, `×3` for repeats, and `r` for backwards.
    pub fn press_label(&self) -> String {
        match self.turns {
            [] if self.reverses > 0 => format!("r{}", times(self.reverses)),
            [] => times(self.presses),
            turns => turns.iter().map(usize::to_string).collect::<Vec<_>>().join(","),
        }
    }
}

/// `×3`, or nothing for once.
pub(super) fn times(count: impl Into<usize>) -> String {
    match count.into() {
        0 | 1 => String::new(),
        count => format!("×{count}"),
    }
}

/// `press: 1 7×2 25`, or the verb alone for more than `most` entries, or nothing for none.
fn listed(verb: &str, entries: impl Iterator<Item = (usize, u8)>, most: usize) -> Option<String> {
    let entry = |(index, count): (usize, u8)| format!("{}{}", index + 1, times(count));
    let entries: Vec<_> = entries.take(most.saturating_add(1)).map(entry).collect();
    let text = if entries.len() > most { verb.to_owned() } else { format!("{verb}: {}", entries.join(" ")) };
    (!entries.is_empty()).then_some(text)
}

/// A list may be left out only where a mark stands for it.
fn most_listed(mark: Option<Mark>) -> usize {
    mark.map_or(usize::MAX, |_| MOST_LISTED)
}

/// `that is, rows 1 and 3; column 2`.
fn describe_lines(buttons: impl Iterator<Item = usize>, rows: usize) -> String {
    let (mut across, mut down): (Vec<_>, Vec<_>) = buttons.partition(|&button| button < rows);
    down.iter_mut().for_each(|button| *button -= rows);
    let side = |(noun, lines): (&str, &mut Vec<usize>)| {
        lines.sort_unstable();
        let numbers = words::in_a_list(lines.iter().map(|line| (line + 1).to_string()));
        (!lines.is_empty()).then(|| format!("{noun}{} {numbers}", if lines.len() == 1 { "" } else { "s" }))
    };
    let sides = [("row", &mut across), ("column", &mut down)].into_iter().filter_map(side);
    format!("that is, {}", sides.collect::<Vec<_>>().join("; "))
}

fn describe(number: usize, button: &Button) -> String {
    if let Some(name) = button.name() {
        return format!("{number} is {}", plain(name));
    }
    let cells: Vec<_> = button.changes.iter().filter(|&&(_, amount)| amount != 0).collect();
    let lights = if cells.len() == 1 { "light" } else { "lights" };
    format!("{number} changes {lights} {}", words::in_a_list(cells.iter().map(|(cell, _)| cell.to_string())))
}

/// Breaks text between words into lines of at most `width` characters, unless a word is longer.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for word in text.split(' ') {
        let length = word.chars().count();
        match lines.last_mut() {
            Some(line) if used + length < width => {
                line.extend([" ", word]);
                used += 1 + length;
            }
            _ => {
                lines.push(word.to_owned());
                used = length;
            }
        }
    }
    lines
}

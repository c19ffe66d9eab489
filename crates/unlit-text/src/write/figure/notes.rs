//! The lines below a figure's board, which say what its marks mean.

use super::{Figure, Mark};
use crate::notation::StateNames;
use crate::write::words::{self, plain, times};
use unlit_core::{Button, Obstacle, Pattern, Solution};

/// Longer lists of moves are left out where the marks say it all.
const MOST_LISTED: usize = 40;

/// A line below the board, and the mark that it explains.
type Note = (Option<Mark>, String);

impl Figure<'_> {
    pub(in crate::write) fn notes(&self) -> Vec<Note> {
        if self.is_stage {
            return Vec::new();
        }
        let mut notes = self.press_notes();
        if !notes.is_empty() {
            notes.extend(self.button_notes().into_iter().map(|text| (None, text)));
        }
        if let Some(obstacle) = self.obstacle() {
            notes.extend(self.obstacle_notes(obstacle));
        }
        if let Some(solution) = self.solution() {
            notes.extend(cell_notes(solution));
            if let Some(ties) = solution.ties() {
                notes.push((None, format!("{}.", words::tie_count(ties, "cheapest solution"))));
            }
        }
        let mark = self.buttons_sit_on_cells().then_some(Mark::Lock);
        let locked = self.rules.locked().iter().filter_map(|button| Some((button.checked_sub(1)?, 1)));
        notes.extend(listed("locked", locked, most_listed(mark)).map(|text| (mark, text)));
        notes
    }

    /// The presses, and then the reverses.
    fn press_notes(&self) -> Vec<Note> {
        let mark = self.buttons_sit_on_cells().then_some(Mark::Press);
        let forwards = match self.solution().filter(|_| !self.turns.is_empty()) {
            Some(solution) => {
                listed("press in this order", solution.presses().map(|button| (button - 1, 1)), usize::MAX)
            }
            None => listed("press", self.presses.nonzero(), most_listed(mark)),
        };
        let verb = if mark.is_some() { "press backwards, where marked r" } else { "press backwards" };
        let backwards = listed(verb, self.reverses.nonzero(), most_listed(mark));
        [forwards, backwards].into_iter().flatten().map(|text| (mark, text)).collect()
    }

    /// Which the pressed buttons are, where their numbers and marks do not say.
    fn button_notes(&self) -> Vec<String> {
        let counted = self.presses.nonzero().chain(self.reverses.nonzero()).map(|(button, _)| button);
        let pressed = counted.chain(self.turns.keys().copied());
        if self.rules.pattern() == Some(&Pattern::Lines) {
            return vec![describe_lines(pressed, self.board.shape().rows())];
        }
        let (buttons, is_marked) = (self.rules.wiring().unwrap_or_default(), self.buttons_sit_on_cells());
        let is_clear = |number, button: &Button| {
            is_marked && button.name().is_none() && button.amounts().any(|(cell, _)| cell == number)
        };
        let wired = pressed.map_while(|index| Some((index + 1, buttons.get(index)?)));
        let unclear = wired.filter(|&(number, button)| !is_clear(number, button));
        unclear.map(|(number, button)| describe(number, button)).collect()
    }

    fn obstacle_notes(&self, obstacle: &Obstacle) -> Vec<Note> {
        let weights = obstacle.witness.as_ref().map(|_| Mark::Weight);
        let mut notes = Vec::from_iter(words::suspicion(obstacle).map(|text| (None, text)));
        notes.push((weights, words::reason(self.rules, self.board, obstacle)));
        if let (Some(_), Some([first, second, _, ..])) = (weights, self.names.map(StateNames::all)) {
            notes.push((None, format!("In that sum, {first} counts as 0, {second} as 1, and so on.")));
        }
        notes.push((Some(Mark::Repair), words::remedy(self.rules, obstacle)));
        notes.extend(obstacle.ties().map(|ties| (None, words::repairs(ties))));
        notes
    }
}

/// The cells that are held, and those that are left on.
fn cell_notes(solution: &Solution) -> impl Iterator<Item = Note> {
    let kinds = [(Mark::Hold, "hold", &solution.holds), (Mark::Left, "left on", &solution.left)];
    kinds
        .into_iter()
        .filter_map(|(mark, verb, cells)| Some((Some(mark), listed(verb, cells.nonzero(), MOST_LISTED)?)))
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

/// `3 is pump`, or `3 changes lights 1 and 2`.
fn describe(number: usize, button: &Button) -> String {
    if let Some(name) = button.name() {
        return format!("{number} is {}", plain(name));
    }
    let cells: Vec<_> = button.changes.iter().filter(|&&(_, amount)| amount != 0).collect();
    let lights = if cells.len() == 1 { "light" } else { "lights" };
    format!("{number} changes {lights} {}", words::in_a_list(cells.iter().map(|(cell, _)| cell.to_string())))
}

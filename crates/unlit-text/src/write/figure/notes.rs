//! The lines below a figure's board, which say what its marks mean.

use std::collections::BTreeSet;

use super::{Figure, Mark};
use crate::notation::StateNames;
use crate::write::words::{self, plain, times};
use unlit_core::packed::Digits;
use unlit_core::{Button, Move, Obstacle, Pattern, Solution};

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
            notes.extend(self.cell_notes(solution));
            if let Some(ties) = solution.ties() {
                notes.push((None, format!("{}.", words::tie_count(ties, "cheapest solution"))));
            }
        }
        let mark = self.buttons_sit_on_cells().then_some(Mark::Lock);
        let tiles = 0..self.rules.tiles().map_or(0, |tiles| tiles.shape().cells());
        let named = self.rules.locked().iter().filter_map(|button| button.checked_sub(1));
        let locked = BTreeSet::from_iter(tiles.filter(|&button| self.is_locked(button)).chain(named));
        let locked = locked.into_iter().map(|button| (button, 1));
        notes.extend(listed("locked", locked, most_listed(mark)).map(|text| (mark, text)));
        notes
    }

    /// The presses, and then the reverses.
    fn press_notes(&self) -> Vec<Note> {
        let mark = self.buttons_sit_on_cells().then_some(Mark::Press);
        if self.rules.is_ordered() && !self.runs.is_empty() {
            return vec![(mark, self.sequence())];
        }
        let forwards = listed("press", self.counts(Move::Press, &self.presses), most_listed(mark));
        let verb = if mark.is_some() { "press backwards, where marked r" } else { "press backwards" };
        let backwards = listed(verb, self.counts(Move::Reverse, &self.reverses), most_listed(mark));
        [forwards, backwards].into_iter().flatten().map(|text| (mark, text)).collect()
    }

    /// `press in this order: 2 5×3 1`.
    fn sequence(&self) -> String {
        let has = |kind: fn(&Move) -> bool| self.runs.iter().any(|run| kind(&run.step));
        let key =
            match (has(|step| matches!(step, Move::Reverse(_))), has(|step| matches!(step, Move::Hold(_)))) {
                (false, false) => "",
                (true, false) => ", r for backwards",
                (false, true) => ", h for a hold",
                (true, true) => ", r for backwards and h for a hold",
            };
        format!("press in this order{key}: {}", words::moves(self.runs))
    }

    /// The index and the count of each move of one kind, whether they came as `digits` or as a list.
    fn counts(&self, kind: fn(usize) -> Move, digits: &Digits) -> impl Iterator<Item = (usize, u64)> {
        let listed = self.tallies.iter().map(move |(&index, tally)| (index, tally.of_kind(kind(index))));
        let counted = digits.nonzero().map(|(index, times)| (index, times.into()));
        counted.chain(listed.filter(|&(_, times)| times > 0))
    }

    /// The cells that are held, and those that are left on.
    fn cell_notes(&self, solution: &Solution) -> impl Iterator<Item = Note> {
        let held = listed("hold", self.counts(Move::Hold, &self.holds), MOST_LISTED);
        let left = listed("left on", solution.left.nonzero().map(|(cell, _)| (cell, 1)), MOST_LISTED);
        [(Mark::Hold, held), (Mark::Left, left)]
            .into_iter()
            .filter_map(|(mark, text)| Some((Some(mark), text?)))
    }

    /// Which the pressed buttons are, where their numbers and marks do not say.
    fn button_notes(&self) -> Vec<String> {
        let counted = self.presses.nonzero().chain(self.reverses.nonzero()).map(|(button, _)| button);
        let pressed = counted.chain(
            self.tallies.iter().filter(|(_, it)| it.presses + it.reverses > 0).map(|(&button, _)| button),
        );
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
        notes.extend(
            (!obstacle.repair.is_empty()).then(|| (Some(Mark::Repair), words::remedy(self.rules, obstacle))),
        );
        notes.extend(obstacle.ties().map(|ties| (None, words::repairs(ties))));
        notes
    }
}

/// `press: 1 7×2 25`, or the verb alone for more than `most` entries, or nothing for none.
fn listed(verb: &str, entries: impl Iterator<Item = (usize, u64)>, most: usize) -> Option<String> {
    let entry = |(index, count): (usize, u64)| format!("{}{}", index + 1, times(count));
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

//! What one press does.

use super::{Controls, Effect, Locks, Pattern, Puzzle};

impl Puzzle {
    /// Whether a button cannot be pressed, because the rules name it or because its pattern does not fit.
    #[inline]
    pub fn is_locked(&self, button: usize) -> bool {
        self.class.locks != Locks::None
            && (self.rules.locked.binary_search(&(button + 1)).is_ok()
                || self.rules.fit && self.landings(button).any(|cell| cell.is_none()))
    }

    /// Whether button `i` sits on cell `i`.
    pub fn buttons_sit_on_cells(&self) -> bool {
        self.rules.buttons_sit_on(&self.shape)
    }

    /// The row and column of a button, if a pattern spreads from there.
    pub fn place_of_button(&self, button: usize) -> Option<(usize, usize)> {
        (self.rules.pattern().is_some() && self.buttons_sit_on_cells()).then(|| self.shape.place_of(button))
    }

    /// Whether it is known that button `a` changes cell `b` exactly when button `b` changes cell `a`.
    pub fn is_mutual(&self) -> bool {
        self.class.locks == Locks::None
            && match &self.rules.controls {
                Controls::Pattern(Pattern::Drawn(_) | Pattern::Lines) | Controls::Wiring(_) => false,
                Controls::Pattern(_) | Controls::Graph(_) => true,
            }
    }

    /// Replaces `effects` with what a press of `button` does, in order of cell. A locked button does nothing.
    pub fn effects(&self, button: usize, effects: &mut Vec<Effect>) {
        if self.is_locked(button) { effects.clear() } else { self.unlocked_effects(button, effects) }
    }

    /// Replaces `effects` with what `button` would do if it could be pressed, in order of cell.
    pub fn unlocked_effects(&self, button: usize, effects: &mut Vec<Effect>) {
        let shape = &self.shape;
        let once = |cell| Effect { cell, amount: 1 };
        let row_cells = |row| (0..shape.columns()).filter_map(move |column| shape.cell_at(row, column));
        let column_cells = |column| (0..shape.rows()).filter_map(move |row| shape.cell_at(row, column));
        effects.clear();
        match &self.rules.controls {
            Controls::Wiring(buttons) => {
                let changes = buttons[button].changes.iter().filter(|&&(_, amount)| amount != 0);
                effects.extend(changes.map(|&(cell, amount)| Effect { cell: cell - 1, amount }));
            }
            Controls::Graph(_) => {
                let first = self.arcs.partition_point(|&(from, _)| (from as usize) < button);
                let arcs = self.arcs[first..].iter().take_while(|&&(from, _)| from as usize == button);
                effects.extend(arcs.map(|&(_, to)| to as usize).chain([button]).map(once));
            }
            Controls::Pattern(Pattern::RowColumn) => {
                let (row, column) = shape.place_of(button);
                effects.extend(column_cells(column).chain(row_cells(row)).map(once));
            }
            Controls::Pattern(Pattern::Lines) => match button.checked_sub(shape.rows()) {
                None => effects.extend(row_cells(button).map(once)),
                Some(column) => effects.extend(column_cells(column).map(once)),
            },
            Controls::Pattern(_) => effects.extend(self.landings(button).flatten().map(once)),
        }
        if self.rules.no_self {
            effects.retain(|effect| effect.cell != button);
        }
        effects.sort_unstable();
        effects.dedup();
    }

    /// No press changes more cells than this.
    pub fn most_effects(&self) -> usize {
        match &self.rules.controls {
            Controls::Pattern(Pattern::RowColumn) => self.shape.rows() + self.shape.columns() - 1,
            Controls::Pattern(Pattern::Lines) => self.shape.rows().max(self.shape.columns()),
            Controls::Pattern(_) => self.steps.len(),
            Controls::Wiring(buttons) => buttons.iter().map(|button| button.changes.len()).max().unwrap_or(0),
            Controls::Graph(_) => {
                1 + self.arcs.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0)
            }
        }
    }

    /// Where each step of the pattern lands: on a cell, or else in a hole or off the board.
    #[inline]
    fn landings(&self, button: usize) -> impl Iterator<Item = Option<usize>> {
        let place = self.shape.place_of(button);
        let is_hex = matches!(self.rules.pattern(), Some(Pattern::Hex));
        self.steps
            .iter()
            .map(move |&step| if is_hex { self.hex_step(place, step) } else { self.step(place, step) })
    }

    #[inline]
    fn step(&self, (row, column): (usize, usize), (down, right): (isize, isize)) -> Option<usize> {
        let along = |at: usize, by: isize, side: usize, wraps: bool| match at.checked_add_signed(by) {
            Some(to) if to < side => Some(to),
            _ => wraps.then(|| (at as i64 + by as i64).rem_euclid(side as i64) as usize),
        };
        self.shape.cell_at(
            along(row, down, self.shape.rows(), self.rules.wrap.is_vertical())?,
            along(column, right, self.shape.columns(), self.rules.wrap.is_horizontal())?,
        )
    }

    /// Centred, a cell lies `2 * column - row length` half cells from the middle.
    fn hex_step(&self, (row, column): (usize, usize), (down, right): (isize, isize)) -> Option<usize> {
        let to_row = row.checked_add_signed(down)?;
        let widening = self.shape.row_len(to_row) as isize - self.shape.row_len(row) as isize;
        self.shape.cell_at(to_row, column.checked_add_signed((right + widening) / 2)?)
    }
}

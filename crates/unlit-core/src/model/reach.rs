//! What one press does.

use super::{Change, Controls, Effect, Locks, Pattern, Puzzle};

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
                Controls::Pattern(Pattern::Drawn(_) | Pattern::Amounts(_) | Pattern::Lines)
                | Controls::Wiring(_) => false,
                Controls::Pattern(_) | Controls::Graph(_) => true,
            }
    }

    /// Replaces `effects` with what a press of `button` does, in order of cell. A locked button does nothing.
    pub fn effects(&self, button: usize, effects: &mut Vec<Effect>) {
        if self.is_locked(button) { effects.clear() } else { self.unlocked_effects(button, effects) }
    }

    /// Replaces `effects` with what `button` would do if it could be pressed, in order of cell.
    pub fn unlocked_effects(&self, button: usize, effects: &mut Vec<Effect>) {
        let states = i32::from(self.states());
        self.list(button, effects, |cell, amount| {
            let amount = if amount < 0 { amount + states } else { amount };
            Effect { cell, amount: amount as u8 }
        });
    }

    /// The same under any rules, with each amount as it is stated, or its opposite if presses count down.
    pub fn changes(&self, button: usize, changes: &mut Vec<Change>) {
        self.list(button, changes, |cell, amount| Change { cell, amount });
    }

    /// The buttons on which a walk may go on after a press of `last`, or else begin, ascending. Some may be locked.
    /// It is `None` if any button will do.
    pub fn next_steps(&self, last: Option<usize>) -> Option<Vec<usize>> {
        let Some(last) = last else {
            let start = &self.rules.start;
            return (!start.is_empty()).then(|| start.iter().map(|button| button - 1).collect());
        };
        let mut steps = Vec::new();
        self.walk.as_ref()?.list(last, &mut steps, |cell, _| cell);
        steps.retain(|&cell| cell != last);
        Some(steps)
    }

    /// Replaces `items` with one for each cell that a press changes, made from the cell and the amount.
    #[inline]
    fn list<T: Ord>(&self, button: usize, items: &mut Vec<T>, any_item: impl Fn(usize, i32) -> T) {
        let (shape, sign) = (&self.shape, if self.rules.down { -1 } else { 1 });
        let item = |cell, amount: i32| {
            (!self.rules.no_self || cell != button).then(|| any_item(cell, sign * amount))
        };
        let once = |cell| item(cell, 1);
        let row_cells = |row| (0..shape.columns()).filter_map(move |column| shape.cell_at(row, column));
        let column_cells = |column| (0..shape.rows()).filter_map(move |row| shape.cell_at(row, column));
        items.clear();
        match &self.rules.controls {
            Controls::Wiring(buttons) => {
                let changes = buttons[button].changes.iter().filter(|&&(_, amount)| amount != 0);
                // A button lists its cells in order, and each once.
                return items.extend(changes.filter_map(|&(cell, amount)| item(cell - 1, amount)));
            }
            Controls::Graph(_) => {
                let first = self.arcs.partition_point(|&(from, _)| (from as usize) < button);
                let arcs = self.arcs[first..].iter().take_while(|&&(from, _)| from as usize == button);
                // A loop is an edge like any other, so `no_self` leaves it.
                items.extend(arcs.map(|&(_, to)| any_item(to as usize, sign)).chain(once(button)));
            }
            Controls::Pattern(Pattern::RowColumn) => {
                let (row, column) = shape.place_of(button);
                items.extend(column_cells(column).chain(row_cells(row)).filter_map(once));
            }
            Controls::Pattern(Pattern::Lines) => match button.checked_sub(shape.rows()) {
                None => items.extend(row_cells(button).filter_map(once)),
                Some(column) => items.extend(column_cells(column).filter_map(once)),
            },
            Controls::Pattern(_) => {
                let landings = self.landings(button).zip(&self.amounts);
                items.extend(landings.filter_map(|(cell, &amount)| item(cell?, amount)));
            }
        }
        items.sort_unstable();
        items.dedup();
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

//! Makes the kernel's tables from the rules.

use unlit_core::model::Puzzle;

/// The bytes in a vector.
pub(super) const LANES: usize = 64;

/// For each button and count, what the button costs once each of these patterns is added, in units.
pub(super) fn prices(puzzle: &Puzzle, group: &[Vec<u8>], unit: u64) -> Vec<[u8; LANES]> {
    let (states, mut prices) = (puzzle.states(), Vec::new());
    // Spare lanes repeat earlier ones, so they never come first.
    let lanes: [_; LANES] = std::array::from_fn(|lane| &group[lane % group.len()]);
    for button in 0..puzzle.buttons() {
        let by_count: Vec<_> =
            (0..states).chain(0..states).map(|count| (puzzle.price(button, count) / unit) as u8).collect();
        let added = lanes.map(|pattern| pattern[button]);
        prices.extend((0..states).map(|count| added.map(|more| by_count[usize::from(count + more)])));
    }
    prices
}

/// A row for each press, and for each freedom of the goal, which changes cells without a press.
pub(super) fn rows_of_moves(puzzle: &Puzzle, stride: usize) -> Vec<Vec<u8>> {
    let (cells, mut rows) = (puzzle.cells(), Vec::new());
    for (button, effects) in puzzle.all_effects().into_iter().enumerate() {
        let mut row = vec![0; stride];
        effects.iter().for_each(|effect| row[effect.cell] = effect.amount);
        row[cells + button] = 1;
        rows.extend((!puzzle.is_locked(button)).then_some(row));
    }
    for free in (0..cells).filter(|&cell| puzzle.wanted(cell).is_none()) {
        rows.push((0..stride).map(|at| u8::from(at == free)).collect());
    }
    rows.extend(puzzle.is_goal_same().then(|| (0..stride).map(|at| u8::from(at < cells)).collect()));
    rows
}

/// Returns the row that clears each amount from a cell, one after another. `rows` generate all that leaves the
/// earlier cells alone, and afterwards all that leaves this cell alone too.
pub(super) fn take_clearings(rows: &mut Vec<Vec<u8>>, cell: usize, states: u8, stride: usize) -> Vec<u8> {
    // Euclid's algorithm on whole rows leaves the pivot as the only one that changes the cell.
    let mut pivot = vec![0; stride];
    for row in rows.iter_mut() {
        while row[cell] != 0 {
            let quotient = pivot[cell] / row[cell];
            add_times(&mut pivot, row, states - quotient, states);
            std::mem::swap(&mut pivot, row);
        }
    }
    let (mut clearings, mut multiple) = (vec![0; usize::from(states) * stride], pivot.clone());
    while multiple[cell] != 0 {
        clearings[usize::from(states - multiple[cell]) * stride..][..stride].copy_from_slice(&multiple);
        add_times(&mut multiple, &pivot, 1, states);
    }
    // The first multiple of the pivot that leaves the cell alone may still change others.
    rows.push(multiple);
    rows.retain(|row| row.iter().any(|&digit| digit != 0));
    clearings
}

/// Every sum of the generators, the empty one first, unless there are more than `most`.
pub(super) fn span<'a>(
    generators: impl Iterator<Item = &'a [u8]>,
    len: usize,
    states: u8,
    most: usize,
) -> Option<Vec<Vec<u8>>> {
    let mut sums = vec![vec![0; len]];
    for generator in generators {
        // Each multiple of the generator that is new brings a shifted copy of all the earlier sums.
        let (earlier, mut multiple) = (sums.len(), generator.to_vec());
        while !sums[..earlier].contains(&multiple) {
            if sums.len() + earlier > most {
                return None;
            }
            let copy = sums.len();
            sums.extend_from_within(..earlier);
            sums[copy..].iter_mut().for_each(|sum| add_times(sum, &multiple, 1, states));
            add_times(&mut multiple, generator, 1, states);
        }
    }
    (sums.len() <= most).then_some(sums)
}

fn add_times(row: &mut [u8], other: &[u8], times: u8, states: u8) {
    for (digit, &other) in row.iter_mut().zip(other) {
        *digit = ((u16::from(*digit) + u16::from(times) * u16::from(other)) % u16::from(states)) as u8;
    }
}

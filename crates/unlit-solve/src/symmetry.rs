//! The rotations and reflections of a drawing, and which of them the rules respect.

use unlit_core::model::{Change, Class, Effect, Locks, Puzzle, Reach};
use unlit_core::packed::{Digits, Values};
use unlit_core::{Ends, Goal, Order, Pattern, Shape, Wrap};

/// A row, and half cells to the right of the middle: rows are centred on each other.
type Point = (i64, i64);

/// A rotation or reflection that maps a shape's cells onto themselves.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    shape: Shape,
    /// Twice the linear part, row by row.
    matrix: [Point; 2],
    /// Twice the translation that follows it.
    offset: Point,
}

impl Motion {
    /// The reflection that swaps left and right.
    pub fn mirror(shape: &Shape) -> Option<Self> {
        Self::fit(shape, [(2, 0), (0, -2)])
    }

    /// A half turn, or else a third of a turn.
    pub fn rotation(shape: &Shape) -> Option<Self> {
        Self::fit(shape, [(-2, 0), (0, -2)]).or_else(|| Self::fit(shape, [(-1, 1), (-3, -1)]))
    }

    /// The motions, other than the identity, that take every board to one with the same solutions, moved.
    pub fn symmetries(puzzle: &Puzzle) -> Vec<Self> {
        let shape = &puzzle.shape;
        let is_hexagonal =
            (1..shape.rows()).all(|row| (shape.row_len(row) + shape.row_len(row - 1)) % 2 == 1);
        // Twice the cosine and the sign of the sine of each turn; the square of a row's height in half cells.
        let (turns, aspect): (&[Point], _) = match is_hexagonal {
            true => (&[(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)], 3),
            false => (&[(2, 0), (0, 1), (-2, 0), (0, -1)], 4),
        };
        let matrices = [1, -1].into_iter().flat_map(|flip| {
            turns.iter().map(move |&(cos, sin)| [(cos, flip * sin), (-aspect * sin, flip * cos)])
        });
        let motions = matrices.skip(1).filter_map(|matrix| Self::fit(shape, matrix));
        let keeps_moves = |motion: &Self| motion.keeps_pattern(puzzle) || motion.keeps_buttons(puzzle);
        motions
            .filter(|motion| motion.keeps_cells(puzzle) && keeps_moves(motion) && motion.keeps_walk(puzzle))
            .collect()
    }

    /// Where a cell goes.
    pub fn cell(&self, cell: usize) -> usize {
        self.try_cell(cell).expect("a motion fits its shape")
    }

    /// Where a move's changes go, in order of cell.
    pub fn effects(&self, effects: &[Effect]) -> Vec<Effect> {
        let mut moved: Vec<_> = effects.iter().map(|&at| Effect { cell: self.cell(at.cell), ..at }).collect();
        moved.sort_unstable();
        moved
    }

    /// The moved board.
    pub fn states(&self, states: &Digits) -> Digits {
        let mut moved = Digits::zeros(states.len());
        states.nonzero().for_each(|(cell, state)| moved.set(self.cell(cell), state));
        moved
    }

    /// The same for states of any size.
    pub fn values(&self, states: &Values) -> Values {
        match states {
            Values::Small(digits) => self.states(digits).into(),
            Values::Large(values) => {
                let mut moved = states.clone();
                values.iter().enumerate().for_each(|(cell, &state)| moved.set(self.cell(cell), state));
                moved
            }
        }
    }

    /// The only translation that can fit takes the first of the images, in reading order, to the first cell.
    fn fit(shape: &Shape, matrix: [Point; 2]) -> Option<Self> {
        let mut motion = Self { shape: shape.clone(), matrix, offset: (0, 0) };
        let least = (0..shape.cells()).map(|cell| motion.doubled_image(cell)).min()?;
        let first = motion.point(0);
        motion.offset = (2 * first.0 - least.0, 2 * first.1 - least.1);
        (0..shape.cells()).all(|cell| motion.try_cell(cell).is_some()).then_some(motion)
    }

    fn point(&self, cell: usize) -> Point {
        let (row, column) = self.shape.place_of(cell);
        (row as i64, 2 * column as i64 - self.shape.row_len(row) as i64 + 1)
    }

    fn doubled_image(&self, cell: usize) -> Point {
        let (down, right) = self.doubled_step(self.point(cell));
        (down + self.offset.0, right + self.offset.1)
    }

    fn doubled_step(&self, (y, x): Point) -> Point {
        self.matrix.map(|(a, b)| a * y + b * x).into()
    }

    fn try_cell(&self, cell: usize) -> Option<usize> {
        let whole = |value: i64, by: i64| usize::try_from(value / by).ok().filter(|_| value % by == 0);
        let (y, x) = self.doubled_image(cell);
        let row = whole(y, 2)?;
        self.shape.cell_at(row, whole(x + 2 * (self.shape.row_len(row) as i64 - 1), 4)?)
    }

    /// Whether each cell goes to one with the same number of states and the same goal.
    fn keeps_cells(&self, Puzzle { rules, shape, .. }: &Puzzle) -> bool {
        let kind = |cell: usize| (rules.states_of(cell), rules.goal.state_of(cell));
        let are_alike = rules.are_cells_alike() && !matches!(rules.goal, Goal::Drawn(_));
        are_alike || (0..shape.cells()).all(|cell| kind(cell) == kind(self.cell(cell)))
    }

    fn keeps_walk(&self, puzzle: &Puzzle) -> bool {
        let keeps_steps = |last: Option<usize>| {
            let moved = puzzle.next_steps(last).map(|cells| {
                let mut moved = Vec::from_iter(cells.into_iter().map(|cell| self.cell(cell)));
                moved.sort_unstable();
                moved
            });
            moved == puzzle.next_steps(last.map(|cell| self.cell(cell)))
        };
        !puzzle.rules.has_walk() || (0..puzzle.cells()).map(Some).chain([None]).all(keeps_steps)
    }

    /// Whether the pattern and the wrap look the same when moved, which spares a look at every button.
    fn keeps_pattern(&self, puzzle: &Puzzle) -> bool {
        // Whether a press fits follows from the pattern and the shape, which the motion keeps.
        let Class {
            reach: Reach::Plus(_) | Reach::Stencil | Reach::RowColumn | Reach::Lines,
            locks: Locks::None | Locks::Overhanging,
            play: _,
            pricing: _,
            target: _,
        } = puzzle.class
        else {
            return false;
        };
        let Some(pattern) = puzzle.rules.pattern() else { return false };
        let keeps_axes = self.matrix[0].1 == 0;
        let keeps_wrap = match puzzle.rules.wrap {
            Wrap::None => true,
            Wrap::Both => keeps_axes || self.shape.rows() == self.shape.columns(),
            Wrap::Horizontal | Wrap::Vertical => keeps_axes,
        };
        let half_cells = if *pattern == Pattern::Hex { 1 } else { 2 };
        let steps = pattern.steps().into_iter().map(|(down, right)| (down as i64, half_cells * right as i64));
        let mut doubled: Vec<_> = steps.clone().map(|(y, x)| (2 * y, 2 * x)).collect();
        let mut moved: Vec<_> = steps.map(|step| self.doubled_step(step)).collect();
        doubled.sort_unstable();
        moved.sort_unstable();
        keeps_wrap && moved == doubled
    }

    /// Buttons may trade places freely, except that an order rule or a walk ties each to its cell.
    fn keeps_buttons(&self, puzzle: &Puzzle) -> bool {
        let rules = &puzzle.rules;
        let button = |button| {
            let mut changes = Vec::new();
            if !puzzle.is_locked(button) {
                puzzle.changes(button, &mut changes);
            }
            if rules.ends == Ends::Wrap {
                changes
                    .iter_mut()
                    .for_each(|at| at.amount = at.amount.rem_euclid(rules.states_of(at.cell) as i32));
            }
            (puzzle.is_locked(button), puzzle.press_cost(button), changes)
        };
        let moved = |(is_locked, cost, mut changes): (bool, u32, Vec<Change>)| {
            changes.iter_mut().for_each(|change| change.cell = self.cell(change.cell));
            changes.sort_unstable();
            (is_locked, cost, changes)
        };
        let buttons = 0..puzzle.buttons();
        if puzzle.buttons_sit_on_cells() && buttons.clone().all(|i| moved(button(i)) == button(self.cell(i)))
        {
            return true;
        }
        let sorted = |mut buttons: Vec<_>| {
            buttons.sort_unstable();
            buttons
        };
        puzzle.order() == Order::Any
            && !rules.has_walk()
            && sorted(buttons.clone().map(button).collect())
                == sorted(buttons.map(button).map(moved).collect())
    }
}

/// The different boards among `states` and its images under `motions`, the least in reading order first.
pub(crate) fn images(states: &Values, motions: &[Motion]) -> Vec<Values> {
    let mut images: Vec<_> = motions.iter().map(|motion| motion.values(states)).collect();
    images.push(states.clone());
    images.sort_unstable_by(|a, b| a.iter().cmp(b.iter()));
    images.dedup();
    images
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use unlit_core::testing::{plain_par, random_board, random_mechanism, random_rules_of_any_kind};
    use unlit_core::{Board, Game, Rules};

    fn symmetries(rules: &Rules) -> Vec<Motion> {
        Motion::symmetries(&Puzzle::new(rules, rules.shape().unwrap()).unwrap())
    }

    #[test]
    fn finds_the_symmetries_that_the_rules_have() {
        let game = |name: &str| name.parse::<Game>().unwrap().rules();
        let triangle = Shape::from_rows((1..=4).map(|len| vec![true; len]));
        let corner = Board::new(Shape::rectangle(3, 3), [0, 0, 0, 0, 1, 1, 0, 1, 0]).unwrap();
        for (rules, group) in [
            (game("classic"), 8),
            (game("merlin"), 8),
            (game("arrow-hard"), 12),
            (game("cube"), 2),
            (Rules::grid(3, 4), 4),
            (Rules::grid(4, 4).with_wrap(Wrap::Horizontal), 4),
            (Rules::grid(4, 4).with_pattern(Pattern::Drawn(corner)), 2),
            (Rules::default().with_shape(triangle).with_pattern(Pattern::Hex), 6),
        ] {
            assert_eq!(symmetries(&rules).len() + 1, group, "{rules:?}");
        }
    }

    #[test]
    fn a_motion_that_keeps_the_pattern_keeps_every_button() {
        let (mut rng, mut kept) = (Rng::with_seed(2), 0);
        for _ in 0..3000 {
            let rules = random_rules_of_any_kind(&mut rng, 1 << 30);
            let puzzle = Puzzle::new(&rules, rules.shape().unwrap()).unwrap();
            for motion in symmetries(&rules).into_iter().filter(|motion| motion.keeps_pattern(&puzzle)) {
                assert!(motion.keeps_buttons(&puzzle), "{motion:?} under {rules:?}");
                kept += 1;
            }
        }
        assert!(kept > 1000, "only {kept} motions kept the pattern");
    }

    #[test]
    fn a_symmetry_keeps_par() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..600 {
            let rules = random_mechanism(&mut rng, 256);
            let board = random_board(&mut rng, &rules);
            for image in images(board.values(), &symmetries(&rules)) {
                let image = Board::from_values(board.shape().clone(), image).unwrap();
                assert_eq!(plain_par(&rules, &image), plain_par(&rules, &board), "{board} under {rules:?}");
            }
        }
    }
}

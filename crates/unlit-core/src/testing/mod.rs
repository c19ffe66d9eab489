//! What tests share: seeded random puzzles, and a solver that knows no algebra.

pub mod definition;
mod mechanisms;
mod plain;

use fastrand::Rng;
use fearless_simd::Level;

pub use self::mechanisms::{random_mechanism, with_random_amounts};
pub use self::plain::{par_by_every_press, plain_par};
use crate::control::Control;
use crate::model::Puzzle;
use crate::verify::Replay;
use crate::*;

pub fn control() -> Control<'static> {
    Control::new(&Limits::default())
}

/// Every SIMD level that this machine runs, from the scalar one up.
pub fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels.push(best);
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// A control without limits for each of the [`simd_levels`].
pub fn controls() -> impl Iterator<Item = Control<'static>> {
    simd_levels().into_iter().map(|simd| {
        let mut limits = Limits::default();
        limits.simd = simd;
        Control::new(&limits)
    })
}

/// Valid rules that draw on every option, with a shape that has at most `max_boards` boards (16 or more).
pub fn random_rules(rng: &mut Rng, max_boards: u64) -> Rules {
    let choices = [2u8, 2, 2, 2, 3, 3, 4, 5, 6, 8, 9, 12];
    let states = choices[rng.usize(..choices.len())];
    let max_cells = max_boards.ilog(states.into()) as usize;
    loop {
        let rules = random_rules_with(rng, states, max_cells);
        if rules.validate().is_ok() {
            return rules;
        }
    }
}

/// [`random_rules`], with locks, lines, reverses and the like drawn as well.
pub fn random_rules_of_any_kind(rng: &mut Rng, max_boards: u64) -> Rules {
    let rules = random_rules(rng, max_boards);
    with_random_twists(rng, rules)
}

/// Adds to valid rules each of some further options, by chance and if it is valid with them.
pub fn with_random_twists(rng: &mut Rng, mut rules: Rules) -> Rules {
    type Twist = fn(&mut Rng, Rules) -> Rules;
    let twists: [(u8, Twist); 8] = [
        (8, |_, rules| rules.with_pattern(Pattern::Lines)),
        (8, |rng, rules| {
            let shape = Shape::rectangle(rng.usize(1..=2), rng.usize(1..=4));
            rules.with_pattern(Pattern::Drawn(random_board_on(rng, &shape, 2))).with_fit(true)
        }),
        (12, |_, rules| rules.with_fit(true)),
        (
            4,
            |rng, rules| {
                if rules.wiring().is_some() { rules.with_buttons_on_cells(rng.bool()) } else { rules }
            },
        ),
        (6, |_, rules| rules.with_no_self(true)),
        (3, |_, rules| rules.with_both_ways(true)),
        (4, |_, rules| rules.with_goal(Goal::Fewest)),
        (3, |rng, rules| {
            let buttons = 1..=rules.buttons(rules.shape().unwrap());
            rules.with_locked(buttons.filter(|_| rng.u8(..4) == 0))
        }),
    ];
    for (one_in, twist) in twists {
        if rng.u8(..one_in) == 0 {
            rules = Some(twist(rng, rules.clone())).filter(|rules| rules.validate().is_ok()).unwrap_or(rules);
        }
    }
    rules
}

fn random_rules_with(rng: &mut Rng, states: u8, max_cells: usize) -> Rules {
    let (kind, has_holes) = (rng.u8(..10), rng.u8(..4) == 0);
    let rows = rng.usize(1..=max_cells.isqrt() + 1).min(max_cells);
    let mut lengths = vec![rng.usize((max_cells / rows).div_ceil(2)..=max_cells / rows); rows];
    if kind == 0 {
        (1..rows).for_each(|row| lengths[row] = lengths[row - 1].saturating_sub(1) + 2 * rng.usize(..2));
    }
    let mut room = 0..max_cells;
    let mut is_cell = |_| !(has_holes && rng.u8(..5) == 0) && room.next().is_some();
    let shape = Shape::from_rows(lengths.iter().map(|&len| (0..len).map(&mut is_cell).collect::<Vec<_>>()));
    let cells = shape.cells().max(1);
    let mut rules = Rules::default().with_shape(shape.clone()).with_states(states);
    rules = match kind {
        0 => rules.with_pattern(Pattern::Hex),
        1 => rules.with_pattern(rng.choice([Pattern::Cross, Pattern::King, Pattern::Knight]).unwrap()),
        2 => rules.with_pattern(Pattern::RowColumn),
        3 => rules.with_pattern(Pattern::Drawn(random_board_on(rng, &Shape::rectangle(3, 3), 2))),
        4 => rules.with_graph((0..cells).map(|_| (rng.usize(1..=cells), rng.usize(1..=cells)))),
        5 | 6 => {
            let buttons = if rng.bool() { cells } else { rng.usize(..=2 * cells + 2) };
            rules.with_wiring((0..buttons).map(|_| {
                let amounts = (1..=cells).map(|cell| (cell, rng.u8(..states) * rng.u8(..2)));
                let button = Button::with_amounts(amounts);
                if kind == 6 { button.with_cost(rng.u32(..6)) } else { button }
            }))
        }
        _ => rules,
    };
    if rng.u8(..3) == 0 {
        rules = rules.with_wrap(rng.choice([Wrap::Horizontal, Wrap::Vertical, Wrap::Both]).unwrap());
    }
    rules = rules.with_goal(match rng.u8(..6) {
        0 => Goal::On,
        1 => Goal::Same,
        2 => Goal::Drawn(GoalDrawing::new(
            shape,
            (0..cells).map(|_| (rng.u8(..4) > 0).then(|| rng.u8(..states).into())),
        )),
        _ => Goal::Off,
    });
    if rng.u8(..4) == 0 {
        rules = rules.with_press_cost(rng.u32(..4));
    }
    match rng.u8(..8) {
        0 | 1 => rules.with_hold_cost(rng.u32(..5)),
        2 => rules.with_order(Order::LitOnly),
        3 => rules.with_order(Order::Alternate),
        _ => rules,
    }
}

pub fn random_board_on(rng: &mut Rng, shape: &Shape, states: u8) -> Board {
    Board::new(shape.clone(), (0..shape.cells()).map(|_| rng.u8(..states))).unwrap()
}

/// Any board for rules that have a shape.
pub fn random_board(rng: &mut Rng, rules: &Rules) -> Board {
    let shape = rules.shape().unwrap();
    let mut state = |states: u32| match u8::try_from(states) {
        Ok(states) => rng.u8(..states).into(),
        Err(_) => rng.u32(..states),
    };
    Board::new(shape.clone(), (0..shape.cells()).map(|cell| state(rules.states_of(cell)))).unwrap()
}

/// Every board, for rules that have a small shape.
pub fn all_boards(rules: &Rules) -> impl Iterator<Item = Board> {
    let shape = rules.shape().unwrap();
    let sizes = definition::states(rules, shape);
    (0..sizes.iter().product()).map(move |mut number: u32| {
        let digit = |size: &u32| {
            let state = number % size;
            number /= size;
            state
        };
        Board::new(shape.clone(), sizes.iter().map(digit)).unwrap()
    })
}

/// A board that presses can solve, order aside, for modular rules that have a shape.
pub fn scrambled_board(rng: &mut Rng, rules: &Rules) -> Board {
    let puzzle = Puzzle::new(rules, rules.shape().unwrap()).unwrap();
    let goal =
        Board::new(puzzle.shape.clone(), (0..puzzle.cells()).map(|cell| puzzle.wanted(cell).unwrap_or(0)));
    let mut replay = Replay::new(&rules.clone().with_order(Order::Any), goal.unwrap()).unwrap();
    for button in (1..=puzzle.buttons()).filter(|button| !puzzle.is_locked(button - 1)) {
        (0..rng.u8(..puzzle.states())).for_each(|_| replay.play(Move::Press(button)).unwrap());
    }
    replay.board().clone()
}

/// Replays an answer's moves or witness, and returns the cost of the moves.
#[track_caller]
pub fn replayed_cost(rules: &Rules, board: &Board, answer: &Answer) -> Option<u64> {
    let mut replay = Replay::new(rules, board.clone()).unwrap();
    if let Answer::Unsolvable(obstacle) = answer {
        match obstacle.witness() {
            Some(weights) => assert_eq!(replay.check_witness(weights), Ok(()), "{board} under {rules:?}"),
            None => assert!(
                rules.is_ordered()
                    || rules.modulus().is_none()
                    || !rules.are_cells_alike() && *rules.goal() == Goal::Same,
                "no witness for {board} under {rules:?}"
            ),
        }
        return None;
    }
    let solution = answer.solution().unwrap_or_else(|| panic!("{answer:?} for {board} under {rules:?}"));
    let cost = solution.runs().try_for_each(|step| replay.play(step)).and_then(|()| replay.finish());
    assert_eq!(cost, Ok(solution.cost()), "{board} under {rules:?}");
    Some(solution.cost())
}

/// A row without any places cannot be drawn.
pub fn can_be_typed(rules: &Rules) -> bool {
    rules.shape().is_none_or(|shape| (0..shape.rows()).all(|row| shape.row_len(row) > 0))
}

//! Random rules with amounts, tiles, states for each cell, end stops and walks.

use fastrand::Rng;

use super::{definition, random_board_on, random_rules_of_any_kind};
use crate::*;

type Twist = fn(&mut Rng, Rules) -> Rules;

/// Twists after which the puzzle is still modular, each with the odds against it.
const MODULAR: [(u8, Twist); 5] = [
    (4, |_, rules| rules.with_down(true)),
    (6, |rng, rules| {
        let pattern = with_amounts(rng, rules.states());
        rules.with_pattern(pattern)
    }),
    (2, |rng, rules| {
        let Some(buttons) = rules.wiring() else { return rules };
        let mut buttons = buttons.to_vec();
        let amounts = buttons.iter_mut().flat_map(|button| &mut button.changes);
        amounts.for_each(|(_, amount)| *amount *= if rng.u8(..3) == 0 { -1 } else { 1 });
        rules.with_wiring(buttons)
    }),
    (8, |rng, rules| {
        let state = rng.u32(..rules.states());
        if state > 1 { rules.with_goal(Goal::All(state)) } else { rules }
    }),
    (6, |rng, rules| with_tiles(rng, rules, None)),
];

const OTHERS: [(u8, Twist); 7] = [
    (3, |rng, rules| {
        let (shape, most) = (rules.shape().unwrap(), rules.states() + 3);
        let numbers = Board::new(shape.clone(), (0..shape.cells()).map(|_| rng.u32(2..=most))).unwrap();
        rules.with_cell_states(numbers)
    }),
    (6, |rng, rules| with_tiles(rng, rules, Some(3))),
    (3, |rng, rules| rules.with_ends(if rng.u8(..3) > 0 { Ends::Stop } else { Ends::Clamp })),
    (3, |rng, rules| {
        let pattern = any_pattern(rng, 2);
        if rng.bool() { rules.with_pattern(point()).with_walk(pattern) } else { rules.with_walk(pattern) }
    }),
    (12, |rng, rules| {
        let cells = rules.shape().unwrap().cells();
        rules.with_walk_along((0..2 * cells).map(|_| (rng.usize(1..=cells), rng.usize(1..=cells))))
    }),
    (2, |rng, rules| {
        let cells = 1..=rules.shape().unwrap().cells();
        rules.with_start(cells.filter(|_| rng.u8(..3) == 0))
    }),
    (3, |_, rules| rules.with_both_ways(true)),
];

/// Adds to valid modular rules some of the options that keep them so: amounts, counting down, and tiles.
pub fn with_random_amounts(rng: &mut Rng, rules: Rules) -> Rules {
    twisted(rng, rules, &MODULAR, u64::MAX)
}

/// Valid rules that draw on every option but counters. They have a shape, and at most `max_boards` boards.
pub fn random_mechanism(rng: &mut Rng, max_boards: u64) -> Rules {
    let most = (max_boards >> rng.u8(..6)).max(16);
    let rules = random_rules_of_any_kind(rng, most);
    let rules = with_random_amounts(rng, rules);
    twisted(rng, rules, &OTHERS, max_boards)
}

fn twisted(rng: &mut Rng, mut rules: Rules, twists: &[(u8, Twist)], max_boards: u64) -> Rules {
    let is_fit = |rules: &Rules| {
        let boards =
            |shape| definition::states(rules, shape).into_iter().map(u64::from).fold(1, u64::saturating_mul);
        rules.validate().is_ok() && boards(rules.shape().unwrap()) <= max_boards
    };
    for (one_in, twist) in twists {
        if rng.u8(..one_in) == 0 {
            rules = Some(twist(rng, rules.clone())).filter(is_fit).unwrap_or(rules);
        }
    }
    rules
}

fn point() -> Pattern {
    Pattern::Drawn("1".parse().unwrap())
}

fn with_amounts(rng: &mut Rng, states: u32) -> Pattern {
    let (shape, most) = (Shape::rectangle(1 + 2 * rng.usize(..2), 3), states.min(4) as i32 - 1);
    Pattern::with_amounts(shape.clone(), (0..shape.cells()).map(|_| rng.i32(-most..=most))).unwrap()
}

fn any_pattern(rng: &mut Rng, states: u32) -> Pattern {
    match rng.u8(..9) {
        0 => Pattern::Drawn(random_board_on(rng, &Shape::rectangle(3, 3), 2)),
        1 if states > 2 => with_amounts(rng, states),
        2 => Pattern::Cross,
        3 => Pattern::King,
        4 => Pattern::Knight,
        5 => Pattern::RowColumn,
        6 => Pattern::Hex,
        _ => Pattern::Plus,
    }
}

fn with_tiles(rng: &mut Rng, rules: Rules, states: Option<u32>) -> Rules {
    let plain = Tile::default;
    let legend = [
        ('P', plain().with_pattern(any_pattern(rng, rules.states()))),
        ('C', plain().with_cost(rng.u32(..4))),
        ('L', plain().with_locked(true)),
        ('S', states.map_or(plain().with_pattern(point()), |states| plain().with_states(states))),
    ];
    let (shape, marks) = (rules.shape().unwrap(), ['.', '.', 'S', 'S', 'P', 'L', 'C']);
    let kinds = rng.usize(3..=marks.len());
    let mut mark = |place: Option<usize>| place.map_or('~', |_| marks[rng.usize(..kinds)]);
    let rows: Vec<String> = (0..shape.rows()).map(|row| shape.row(row).map(&mut mark).collect()).collect();
    rules.with_tiles(Tiles::new(rows, legend).unwrap())
}

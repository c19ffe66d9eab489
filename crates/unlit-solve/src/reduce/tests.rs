//! Every method against the textbook one, and against the definitions where that is too slow.

use fastrand::Rng;

use super::plain::Plain;
use super::*;
use unlit_core::packed::Bits;
use unlit_core::testing::{control, controls, random_board, random_rules_of_any_kind, scrambled_board};
use unlit_core::verify::Replay;
use unlit_core::{Board, Button, Goal, GoalDrawing, Limits, Move, Order, Pattern, Rules, Shape, Wrap};

fn puzzle(rules: &Rules) -> Puzzle {
    Puzzle::new(rules, rules.shape().unwrap()).unwrap()
}

fn sorted(mut orders: Vec<u8>) -> Vec<u8> {
    orders.sort_unstable();
    orders
}

/// Replays the answer for a board, and returns the solution or the witness.
#[track_caller]
fn replay(rules: &Rules, reduction: &Reduction, board: Board, control: &Control) -> Result<Digits, Digits> {
    let puzzle = puzzle(rules);
    let solve = |board: &Board| reduction.solve(puzzle.gap(board.clone()), control).unwrap();
    let mut game = Replay::new(rules, board.clone()).unwrap();
    match solve(&board) {
        Reduced::Solvable(presses) => {
            assert_eq!((presses.len(), presses.first_reaching(puzzle.states())), (puzzle.buttons(), None));
            presses.numbers().for_each(|button| game.play(Move::Press(button)).unwrap());
            assert!(game.finish().is_ok(), "{board} under {rules:?}");
            Ok(presses)
        }
        Reduced::Unsolvable { witness, repair } => {
            assert_eq!(game.check_witness(witness.iter()), Ok(()), "{board} under {rules:?}");
            assert_eq!(repair.len(), puzzle.cells());
            let mut mended = board;
            repair.nonzero().for_each(|(cell, holds)| mended.digits_mut().add(cell, holds, puzzle.states()));
            assert!(matches!(solve(&mended), Reduced::Solvable(_)), "{mended} under {rules:?}");
            Err(witness)
        }
    }
}

/// Checks that the vectors have these orders and are independent: then the multiples of prime order have
/// full rank modulo each prime.
#[track_caller]
fn assert_independent(vectors: &[Digits], orders: &[u8], states: u8) {
    assert_eq!(vectors.len(), orders.len());
    let states = u32::from(states);
    let mut echelon: Vec<(u32, usize, Vec<u32>)> = Vec::new();
    for (vector, order) in vectors.iter().zip(orders.iter().map(|&order| u32::from(order))) {
        assert!(
            vector.iter().all(|digit| u32::from(digit) < states && u32::from(digit) * order % states == 0)
        );
        let prime = (2..=order).find(|prime| order % prime == 0).unwrap();
        let mut row: Vec<_> = vector.iter().map(|digit| u32::from(digit) * order / states % prime).collect();
        for (_, lead, earlier) in echelon.iter().filter(|(other, ..)| *other == prime) {
            let (scale, factor) = (earlier[*lead], prime - row[*lead]);
            row.iter_mut().zip(earlier).for_each(|(a, b)| *a = (*a * scale + b * factor) % prime);
        }
        echelon.push((prime, row.iter().position(|&digit| digit != 0).expect("independent"), row));
    }
}

/// Checks the quiet patterns and witnesses against their definitions, and returns them.
#[track_caller]
fn check_generators(puzzle: &Puzzle, reduction: &Reduction, control: &Control) -> [Vec<Digits>; 2] {
    let (patterns, witnesses) =
        (reduction.quiet_patterns(control).unwrap(), reduction.witnesses(control).unwrap());
    let (effects, states) = (puzzle.all_effects(), u64::from(puzzle.states()));
    let same = puzzle.rules.goal == Goal::Same;
    assert_independent(&patterns, &reduction.quiet_orders(), puzzle.states());
    assert_independent(&witnesses, &reduction.witness_orders(), puzzle.states());
    for pattern in &patterns {
        let mut change = vec![0; puzzle.cells()];
        for (button, times) in pattern.nonzero() {
            effects[button]
                .iter()
                .for_each(|effect| change[effect.cell] += u64::from(effect.amount) * u64::from(times));
        }
        let allowed = if same { change[0] % states } else { 0 };
        assert!(
            (0..puzzle.cells()).all(|cell| puzzle.wanted(cell).is_none() || change[cell] % states == allowed)
        );
    }
    for weights in &witnesses {
        let weigh = |effect: &unlit_core::model::Effect| {
            u64::from(weights.get(effect.cell)) * u64::from(effect.amount)
        };
        assert!(effects.iter().all(|effects| effects.iter().map(weigh).sum::<u64>() % states == 0));
        assert!(weights.nonzero().all(|(cell, _)| puzzle.wanted(cell).is_some()));
        assert!(!same || weights.sum() % states == 0);
    }
    [patterns, witnesses]
}

/// Checks all that can be checked without an oracle, and that every SIMD level gives the same results.
#[track_caller]
fn check(rules: &Rules, rng: &mut Rng) -> Reduction {
    let puzzle = puzzle(rules);
    let (solvable, any) = (scrambled_board(rng, rules), random_board(rng, rules));
    let results = |control: Control| {
        let reduction = Reduction::new(&puzzle, &control).unwrap();
        let solution = replay(rules, &reduction, solvable.clone(), &control).unwrap();
        (
            solution,
            replay(rules, &reduction, any.clone(), &control),
            check_generators(&puzzle, &reduction, &control),
        )
    };
    let results: Vec<_> = controls().map(results).collect();
    assert!(results.iter().all(|result| *result == results[0]), "{rules:?}");
    Reduction::new(&puzzle, &control()).unwrap()
}

/// [`check`], and that no quiet pattern or witness is missing.
#[track_caller]
fn check_against_plain(rules: &Rules, rng: &mut Rng) {
    let (reduction, plain) = (check(rules, rng), Plain::new(&puzzle(rules)));
    let orders =
        |generators: Vec<(Digits, u8)>| sorted(generators.into_iter().map(|(_, order)| order).collect());
    assert_eq!(sorted(reduction.quiet_orders()), orders(plain.quiet_patterns()), "{rules:?}");
    assert_eq!(sorted(reduction.witness_orders()), orders(plain.witnesses()), "{rules:?}");
}

fn rectangles(side: usize) -> impl Iterator<Item = Rules> {
    (1..=side).flat_map(move |rows| (1..=side).map(move |columns| Rules::grid(rows, columns)))
}

#[test]
fn random_rules_match_the_plain_method() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1500 {
        let max_boards = 1 << rng.u32(4..50);
        let rules = random_rules_of_any_kind(&mut rng, max_boards);
        let rules =
            unlit_core::testing::with_random_amounts(&mut rng, rules).without_holds().with_order(Order::Any);
        let rules = if rules.goal == Goal::Fewest { rules.with_goal(Goal::Off) } else { rules };
        check_against_plain(&rules, &mut rng);
    }
}

#[test]
fn locked_rectangles_match_the_plain_method() {
    let mut rng = Rng::with_seed(9);
    for rules in rectangles(9) {
        for pattern in [Pattern::Plus, Pattern::Lines, Pattern::RowColumn] {
            let states = if pattern == Pattern::Plus { 2 } else { rng.u8(2..=6) };
            let goal = rng.choice([Goal::Off, Goal::On, Goal::Same]).unwrap();
            let rules = rules.clone().with_pattern(pattern).with_states(states).with_goal(goal);
            let buttons = rules.buttons(rules.shape().unwrap());
            let locked: Vec<_> = (0..rng.u8(1..6)).map(|_| rng.usize(1..=buttons)).collect();
            check_against_plain(&rules.with_locked(locked), &mut rng);
        }
    }
}

#[test]
fn small_rectangles_match_the_plain_method() {
    let mut rng = Rng::with_seed(4);
    for rules in rectangles(11) {
        check_against_plain(
            &rules.with_goal(rng.choice([Goal::Off, Goal::On, Goal::Same]).unwrap()),
            &mut rng,
        );
    }
}

/// Textbook elimination on bits, for two-state puzzles that are too large for [`Plain`].
fn plain_nullity(puzzle: &Puzzle) -> usize {
    let mut by_lead: Vec<Option<Bits>> = vec![None; puzzle.cells()];
    for effects in puzzle.all_effects() {
        let mut row = Bits::zeros(puzzle.cells());
        effects.iter().for_each(|effect| row.set(effect.cell, true));
        while let Some(lead) = { row.ones().next() } {
            let pivot_row = &*by_lead[lead].get_or_insert_with(|| row.clone());
            row ^= pivot_row;
        }
    }
    puzzle.buttons() - by_lead.iter().flatten().count()
}

#[test]
fn rectangles_to_40_match_plain_elimination() {
    let (mut rng, control) = (Rng::with_seed(5), control());
    for rules in rectangles(40) {
        let (puzzle, board) = (puzzle(&rules), random_board(&mut rng, &rules));
        let expected = plain_nullity(&puzzle);
        assert_eq!(nullity(&puzzle, &control), Some(expected));
        let chased = Reduction(Box::new(Rectangle::new(&puzzle, &control).unwrap()));
        let peeled = Reduction(Box::new(Linear::<ByCell>::new(&puzzle, &control).unwrap()));
        for reduction in [chased, peeled] {
            let _ = replay(&rules, &reduction, board.clone(), &control);
            assert_eq!(check_generators(&puzzle, &reduction, &control).map(|all| all.len()), [expected; 2]);
        }
    }
}

#[test]
fn what_cannot_fit_is_refused_with_its_size() {
    let limits = Limits::default().with_memory(1 << 20);
    let (control, is_refused) =
        (Control::new(&limits), |limit| matches!(limit, Some(Limit::Memory { needed }) if needed > 1 << 20));
    for rules in [Rules::grid(20_000, 20_000), Rules::grid(20_000, 20_000).with_wrap(Wrap::Both)] {
        assert!(is_refused(Reduction::new(&puzzle(&rules), &control).err()));
    }
    let singular = Reduction::new(&puzzle(&Rules::grid(639, 639)), &control).unwrap();
    assert!(is_refused(singular.quiet_patterns(&control).err()));
}

#[test]
fn rows_work_around_word_and_vector_sizes() {
    let mut rng = Rng::with_seed(6);
    for long in [64, 128, 256, 320, 512, 576, 1024].into_iter().flat_map(|size| size - 1..=size + 1) {
        for rules in
            [1, 2, 5, 9].into_iter().flat_map(|short| [Rules::grid(short, long), Rules::grid(long, short)])
        {
            let reduction = check(&rules, &mut rng);
            assert_eq!(Some(reduction.quiet_orders().len()), nullity(&puzzle(&rules), &control()));
        }
    }
    for (rows, columns) in [(65, 65), (79, 79), (62, 129), (191, 95)] {
        check(&Rules::grid(rows, columns), &mut rng);
    }
}

#[test]
fn tall_boards_are_chased_by_leaps() {
    let mut rng = Rng::with_seed(10);
    // The last is chased in two batches.
    for (rows, columns) in (2..=17).map(|columns| (1024 + columns, columns)).chain([((1 << 18) + 7, 3)]) {
        let rules = Rules::grid(rows, columns);
        let reduction = Reduction::new(&puzzle(&rules), &control()).unwrap();
        replay(&rules, &reduction, scrambled_board(&mut rng, &rules), &control()).unwrap();
    }
}

#[test]
fn the_nullity_shortcut_matches_the_reduction() {
    for wrap in [Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both] {
        for puzzle in rectangles(12).map(|rules| puzzle(&rules.with_wrap(wrap))) {
            let orders = Reduction::new(&puzzle, &control()).unwrap().quiet_orders();
            assert_eq!(nullity(&puzzle, &control()), Some(orders.len()), "{:?}", puzzle.rules);
        }
    }
}

fn with_holes(rng: &mut Rng, rows: usize, columns: usize, one_in: u8) -> Rules {
    let places: Vec<Vec<_>> =
        (0..rows).map(|_| (0..columns).map(|_| rng.u8(..one_in) > 0).collect()).collect();
    Rules::default().with_shape(Shape::from_rows(places))
}

fn with_any_goal(rng: &mut Rng, rules: Rules) -> Rules {
    let shape = rules.shape().unwrap().clone();
    let wanted: Vec<_> = (0..shape.cells()).map(|_| (rng.u8(..20) > 0).then_some(1)).collect();
    rules
        .with_goal(rng.choice([Goal::Off, Goal::Same, Goal::Drawn(GoalDrawing::new(shape, wanted))]).unwrap())
}

/// Dense wiring in which some buttons are sums of multiples of others, and some have a common factor.
fn dense_wiring(rng: &mut Rng, cells: usize, buttons: usize, states: u8) -> Rules {
    let mut columns: Vec<Vec<u32>> = Vec::new();
    for button in 0..buttons {
        let [fresh, old] = [rng.choice([0, 1, 1, 1, 1, 1, 2, 3, 4]).unwrap(), rng.u32(..3)];
        let [a, b] = [(); 2].map(|()| columns.get(rng.usize(..=button)).cloned().unwrap_or(vec![0; cells]));
        columns.push(
            (0..cells).map(|i| (fresh * rng.u32(..256) + old * a[i] + b[i]) % u32::from(states)).collect(),
        );
    }
    let button =
        |amounts: Vec<u32>| Button::with_amounts((1..).zip(amounts.into_iter().map(|amount| amount as u8)));
    Rules::grid(1, cells).with_states(states).with_wiring(columns.into_iter().map(button))
}

#[test]
fn dense_wiring_matches_the_plain_method() {
    let mut rng = Rng::with_seed(7);
    for states in [2, 3, 16, 27, 128, 210, 243, 251, 255] {
        for (cells, buttons) in [(5, 0), (7, 140), (140, 7), (30, 30), (63, 65), (66, 64)] {
            check_against_plain(&dense_wiring(&mut rng, cells, buttons, states), &mut rng);
        }
    }
    for (cells, buttons) in [(200, 200), (130, 530), (530, 130)] {
        check_against_plain(&dense_wiring(&mut rng, cells, buttons, 2), &mut rng);
    }
}

#[test]
fn patterns_with_holes_match_the_plain_method() {
    let mut rng = Rng::with_seed(8);
    for pattern in [Pattern::Plus, Pattern::King, Pattern::Knight, Pattern::RowColumn] {
        for states in [2, 3, 4, 6, 9].repeat(3) {
            let (rows, columns, one_in) =
                (rng.usize(3..12), rng.usize(3..12), rng.choice([3, 10, 255]).unwrap());
            let rules =
                with_holes(&mut rng, rows, columns, one_in).with_pattern(pattern.clone()).with_states(states);
            check_against_plain(&with_any_goal(&mut rng, rules), &mut rng);
        }
    }
}

/// These peel so badly that they are thinned first.
#[test]
fn long_boards_and_trees_are_solved() {
    let mut rng = Rng::with_seed(9);
    for states in [2, 3, 4, 6] {
        let cells = if states == 2 { 30_000 } else { 1500 };
        let edges: Vec<_> = (2..=cells).map(|cell| (rng.usize(1..cell), cell)).collect();
        let tree = Rules::grid(1, cells).with_graph(edges);
        let king = Rules::grid(4, cells / 2).with_pattern(Pattern::King);
        for rules in
            [tree, king, with_holes(&mut rng, cells / 4, 8, 8)].map(|rules| rules.with_states(states))
        {
            let reduction = Reduction::new(&puzzle(&rules), &control()).unwrap();
            replay(&rules, &reduction, scrambled_board(&mut rng, &rules), &control()).unwrap();
            let _ = replay(&rules, &reduction, random_board(&mut rng, &rules), &control());
        }
    }
}

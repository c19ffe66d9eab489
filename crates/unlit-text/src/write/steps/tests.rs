use fastrand::Rng;

use super::*;
use unlit_core::testing::{random_mechanism, scrambled_board};
use unlit_core::{Rules, Wrap};
use unlit_solve::Solver;

fn with_steps<T>(rules: &Rules, board: &Board, look: impl FnOnce(Steps, &Solution) -> T) -> Option<T> {
    let answer = Solver::new(rules).unwrap().solve(board).unwrap();
    let solution = answer.solution()?;
    Some(look(Steps::new(Figure::new(rules, board), &answer, Way::Easiest).unwrap(), solution))
}

fn chase_of(rules: &Rules) -> Chase {
    Chase::new(&Puzzle::new(rules, rules.shape().unwrap()).unwrap()).unwrap()
}

fn text(rules: &Rules, board: &str) -> String {
    let mut text = Vec::new();
    with_steps(rules, &board.parse().unwrap(), |steps, _| steps.write(&mut text).unwrap());
    String::from_utf8(text).unwrap()
}

#[test]
fn the_classic_table_is_the_one_that_tutorials_give() {
    let chase = chase_of(&Rules::grid(5, 5));
    let Some(Table::List(cures)) = chase.table() else { panic!("it is short") };
    let lines =
        cures.iter().map(|cure| format!("{} {}", digits(&cure.faults, 2), list(&chase.moves(&cure.presses))));
    assert_eq!(
        Vec::from_iter(lines),
        ["00111 4", "01010 1 4", "01101 1", "10001 1 2", "10110 5", "11011 3", "11100 2"]
    );
}

#[test]
fn every_kind_of_table_leads_to_the_goal() {
    let (mut rng, mut kinds) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..150 {
        let rules = Rules::grid(rng.usize(2..7), rng.usize(1..9))
            .with_states(rng.choice([2, 2, 3, 4, 6, 12]).unwrap())
            .with_goal(rng.choice([Goal::Off, Goal::On]).unwrap())
            .with_wrap(rng.choice([Wrap::None, Wrap::Horizontal]).unwrap())
            .with_both_ways(rng.bool());
        kinds[match chase_of(&rules).table() {
            Some(Table::List(_)) => 0,
            Some(Table::Sums(_)) => 1,
            None => 2,
        }] += 1;
        with_steps(&rules, &scrambled_board(&mut rng, &rules), |steps, _| {
            assert!(steps.stages <= 3 && steps.game.finish().is_ok(), "{rules:?}");
        });
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

#[test]
fn any_rules_get_steps_that_end_at_the_goal() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        let rules = random_mechanism(&mut rng, 256);
        let board = unlit_core::testing::random_board(&mut rng, &rules);
        if unlit_core::testing::plain_par(&rules, &board).is_none() {
            continue;
        }
        with_steps(&rules, &board, |steps, solution| {
            let cost = steps.game.finish().unwrap();
            let is_chase = Chase::new(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap()).is_some();
            assert!(cost == solution.cost() || is_chase && cost > solution.cost(), "{rules:?}");
            let mut sheet = Sheet::default();
            steps.add_to(&mut sheet);
            roxmltree::Document::parse(&sheet.to_string()).unwrap();
        });
    }
}

#[test]
fn a_chase_turns_each_button_the_shorter_way() {
    let rules = Rules::grid(2, 2).with_states(5).with_both_ways(true);
    let steps = text(&rules, "10/11");
    assert!(steps.contains("That is r3, which leaves:\n 0    0\n[0]r  0\n"), "{steps}");
    assert!(steps.ends_with("The chase takes 1 press. Par is 1.\n"), "{steps}");
    let steps = text(&rules, "10/00");
    assert!(steps.contains(" r2") && !steps.contains("×3") && !steps.contains("×4"), "{steps}");
}

#[test]
fn a_stage_marks_its_hold_and_names_its_line() {
    assert!(text(&Rules::grid(2, 2).with_hold_cost(1), "00/01").contains(" 0 (0)\n"));
    let steps = text(&Rules::grid(2, 3).with_pattern(Pattern::Lines), "101/010");
    assert!(steps.contains("Press 1 (row 1),") && steps.contains("Press 4 (column 2),"), "{steps}");
}

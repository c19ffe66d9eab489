use fastrand::Rng;

use super::*;
use unlit_core::testing::{can_be_typed, random_board, random_mechanism};
use unlit_core::{Game, Limits, Rules};
use unlit_solve::Solver;

const LEVERS: &str = r#"{"version": 1, "size": "1x2", "states": 3, "wiring": [
    {"name": "crank", "cells": [1, 2], "amounts": [1, 2], "cost": 3}, {"name": "pedal", "cells": [2]}, [1]]}"#;

fn open(link: &str) -> Sketch {
    Sketch::open(link.split('&').map(|key| key.split_once('=').unwrap())).unwrap()
}

fn link(sketch: &Sketch) -> String {
    sketch.keys().iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("&")
}

/// The link after an edit, and what was lost.
fn edited(start: &str, edit: Edit) -> (String, String) {
    let (sketch, losses) = open(start).edit(edit).unwrap();
    (link(&sketch), losses.join(", "))
}

fn option(name: &str, value: &str) -> Edit {
    Edit::Option { name: name.to_owned(), value: value.to_owned() }
}

fn random_sketch(rng: &mut Rng) -> Sketch {
    let rules = std::iter::repeat_with(|| random_mechanism(rng, 1 << 14)).find(can_be_typed).unwrap();
    let board = random_board(rng, &rules);
    Sketch::new(rules, board, Vec::new()).unwrap()
}

fn random_edit(rng: &mut Rng) -> Edit {
    let (some, button) = (vec![rng.usize(1..9), rng.usize(1..9)], rng.usize(1..5));
    match rng.u8(..18) {
        0 => Edit::Lights { cells: some, state: rng.u8(..3).into() },
        1 => Edit::Goal { cells: some, state: rng.bool().then_some(1) },
        2 => Edit::Carve { places: some, is_cell: rng.bool() },
        3 => Edit::Size { rows: rng.usize(..5), columns: rng.usize(..5) },
        4 => Edit::States(rng.u8(..13).into()),
        5 => Edit::Labels(["a", "b", "c"][..rng.usize(..4)].iter().map(|&name| name.to_owned()).collect()),
        6 => Edit::Game(rng.choice(Game::all()).unwrap().name().to_owned()),
        7 => option("pattern", rng.choice(["plus", "hex", "lines", "row-column", "101/010/101"]).unwrap()),
        8 => option(rng.choice(["fit", "no-self", "both-ways"]).unwrap(), &rng.bool().to_string()),
        9 => Edit::Wire { button, cells: some, amount: rng.u8(..3).into() },
        10 => Edit::Levers(rng.usize(1..9)),
        11 => Edit::RemoveLever(button),
        12 => Edit::Start { buttons: some, is_start: rng.bool() },
        13 => Edit::CellStates(vec![rng.u32(..13), rng.u32(..13)]),
        14 => option("ends", rng.choice(["wrap", "stop", "clamp"]).unwrap()),
        15 => option("walk", rng.choice(["none", "plus", "knight"]).unwrap()),
        16 => Edit::Pull { button, before: vec![0, 1, 1], is_backwards: rng.bool() },
        _ => Edit::Lock { buttons: some, is_locked: rng.bool() },
    }
}

#[test]
fn every_sketch_that_edits_reach_opens_from_its_link() {
    let rng = &mut Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..100 {
        let mut sketch = random_sketch(rng);
        for _ in 0..12 {
            let Ok((next, _)) = sketch.edit(random_edit(rng)) else { continue };
            (sketch, accepted) = (next, accepted + 1);
            let keys = sketch.keys();
            let opened = Sketch::open(keys.iter().map(|(name, value)| (*name, value.as_str())));
            let opened = opened.unwrap_or_else(|error| panic!("{keys:?}: {error}"));
            assert_eq!((opened.goal(), opened.rows()), (sketch.goal(), sketch.rows()), "{keys:?}");
            // For a lone cell, a state and a drawing of it are the same goal.
            if sketch.goal().len() > 1 {
                assert_eq!((opened.keys(), opened.form()), (keys, sketch.form()));
            }
            assert_eq!(opened.levers().unwrap(), sketch.levers().unwrap());
            assert_eq!(
                sketch.layout(true).places.iter().filter(|place| place.cell > 0).count(),
                sketch.goal().len()
            );
        }
    }
    assert!(accepted > 600, "{accepted}");
}

#[test]
fn growing_loses_nothing_and_shrinking_back_restores_all() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..100 {
        let sketch = random_sketch(rng);
        let (shape, form) = (sketch.board().shape(), sketch.form());
        if shape.short_row().is_some() || sketch.rules.is_hexagonal() {
            continue;
        }
        let (rows, columns) = (form.rows, form.columns);
        let (grown, losses) = sketch
            .edit(Edit::Size { rows: rows + rng.usize(..3), columns: columns + rng.usize(..3) })
            .unwrap();
        assert_eq!((losses, grown.form().has_levers), (vec![], form.has_levers));
        let (back, losses) = grown.edit(Edit::Size { rows, columns }).unwrap();
        assert_eq!(
            (losses, back.form(), back.levers().unwrap(), back.goal()),
            (vec![], form, sketch.levers().unwrap(), sketch.goal())
        );
        assert_eq!(back.board(), sketch.board());
    }
}

#[test]
fn levers_keep_their_names_costs_and_amounts() {
    let levers = open("size=1x1").paste(LEVERS, &[]).unwrap().sketch(0).unwrap();
    let (wider, _) = levers.edit(Edit::Size { rows: 1, columns: 3 }).unwrap();
    assert!(wider.form().has_levers);
    assert_eq!(wider.edit(Edit::Size { rows: 1, columns: 2 }).unwrap(), (levers.clone(), vec![]));

    let (rewired, _) = wider.edit(Edit::Wire { button: 1, cells: vec![3], amount: 1 }).unwrap();
    let crank =
        Lever { name: Some("crank".to_owned()), cost: Some(3), changes: vec![(1, 1), (2, 2), (3, 1)] };
    assert_eq!(rewired.levers().unwrap()[0], crank);
    assert_eq!(rewired.levers().unwrap()[1..], levers.levers().unwrap()[1..]);
}

#[test]
fn wiring_by_hand_starts_from_what_the_buttons_did() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..100 {
        let sketch = random_sketch(rng);
        let (wired, _) = sketch.edit(Edit::Wire { button: 1, cells: vec![], amount: 1 }).unwrap();
        for button in 1..=sketch.form().buttons {
            let [before, after] = [&sketch, &wired].map(|sketch| sketch.after(&[Turn::Press(button)]).ok());
            assert_eq!(before, after, "{}", link(&sketch));
        }
    }
}

#[test]
fn what_cannot_be_kept_is_named() {
    let losses = |start, edit| edited(start, edit).1;
    let narrower = || Edit::Size { rows: 1, columns: 2 };
    assert_eq!(
        losses("goal=00?~&locked=3&board=001~", narrower()),
        "1 hole, 1 lit cell, part of the goal, 1 lock"
    );
    assert_eq!(losses("wiring=1,3 2,3", narrower()), "2 wires");
    assert_eq!(
        losses("wrap=both&board=111/000/000", option("pattern", "hex")),
        "the edges that meet, 1 lit cell"
    );
    assert_eq!(losses("game=merlin", option("pattern", "plus")), "the wiring");
    assert_eq!(losses("game=merlin", option("goal", "on")), "the drawn goal");
    assert_eq!(losses("states=3&board=12", Edit::States(2)), "the higher states");
    assert_eq!(losses("game=2000", Edit::States(4)), "the names of the states");
    assert_eq!(losses("wrap=both&board=11", Edit::Game("cube".to_owned())), "your own rules, the lights");
    assert_eq!(losses("wiring=1 2 1,2", Edit::RemoveLever(1)), "1 lever");
}

#[test]
fn locks_follow_their_buttons() {
    let locked = |start, edit| open(start).edit(edit).unwrap().0.form().locked;
    assert_eq!(locked("size=2x2&locked=3", Edit::Size { rows: 2, columns: 3 }), [4]);
    assert_eq!(locked("size=2x2&pattern=lines&locked=2,3", Edit::Size { rows: 3, columns: 2 }), [2, 4]);
    assert_eq!(locked("wiring=1 2 1,2&locked=3", Edit::RemoveLever(1)), [2]);
}

#[test]
fn a_drawn_pattern_loses_its_margins_and_not_its_middle() {
    let mut rows = open("size=3x3").form().stencil.unwrap();
    rows[2][4] = 1;
    assert_eq!(
        edited("size=3x3", Edit::Stencil(rows)).0,
        "size=3x3&pattern=00100/01111/00100&board=000/000/000"
    );
}

#[test]
fn a_link_without_a_board_has_the_default_shape() {
    assert_eq!(open("wiring=1,2 2,3").board().to_string(), "000");
    assert_eq!(open("wrap=both").board().shape().to_string(), "5x5");
}

#[test]
fn a_paste_says_where_its_rules_came_from() {
    let origin = |start, text| open(start).paste(text, &[]).unwrap().origin;
    assert_eq!(origin("game=mini", "111/100/100"), Origin::Kept);
    assert_eq!(origin("game=cube", "111/100/100"), Origin::Plain);
    assert_eq!(origin("game=classic", "220/200/000"), Origin::Plain);
    assert_eq!(origin("game=mini", r#"{"1100", "1000", "0000", "0001"}"#), Origin::Brought);
    assert_eq!(origin("game=mini", LEVERS), Origin::File);
}

#[test]
fn a_paste_counts_as_the_cells_do() {
    let pasted = |text| {
        let pasted = open("size=1x3&states=3&labels=1,2,3").paste(text, &[]).unwrap();
        (link(&pasted.sketch(0).unwrap()), pasted.notes.len())
    };
    let expected = "size=1x3&states=3&labels=1,2,3&board=011".to_owned();
    assert_eq!([pasted("122"), pasted("011")], [(expected.clone(), 0), (expected.clone(), 1)]);
    assert_eq!(link(&open("symbols=1,2,3&board=122")), expected);
}

#[test]
fn the_rest_of_an_answer_wins_from_wherever_its_moves_have_led() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..60 {
        let sketch = random_sketch(rng);
        let solver = Solver::new(sketch.rules()).unwrap();
        let report = sketch.report(&solver, &[], &Limits::default(), &drop).unwrap();
        let mut played = report.moves.clone();
        if !sketch.form().is_ordered {
            rng.shuffle(&mut played);
        }
        played.truncate(rng.usize(..=played.len()));
        let rest = sketch.remaining(&report.moves, &played).unwrap();
        let end = sketch.after(&[played, rest].concat()).unwrap();
        if report.obstacle.is_none() {
            assert!(end.cost == report.cost && (end.is_won || sketch.form().goal == "fewest"));
        }
        assert_eq!(sketch.remaining(&report.moves, &[Turn::Press(999)]), None);
    }
}

#[test]
fn a_deal_gives_a_board_to_play_or_the_reason() {
    let deal = |link, par| {
        let sketch = open(link);
        let solver = Solver::new(sketch.rules()).unwrap();
        let dealt = sketch.deal(&solver, par, 1, &Limits::default()).map_err(|why| why.to_string())?;
        Ok(dealt.report(&solver, &[], &Limits::default(), &drop).unwrap().cost)
    };
    assert_eq!(deal("game=classic", None), Ok(5));
    assert_eq!(deal("states=4,7,9", Some(6)), Ok(6));
    assert_eq!(deal("size=1x3&states=5&ends=stop&both-ways=true&goal=2", Some(3)), Ok(3));
    assert_eq!(deal("size=3x3&pattern=1&walk=plus", Some(4)), Ok(4));
    assert_eq!(deal("size=3x3&pattern=king&wrap=both", None), Ok(1));
    assert_eq!(deal("game=classic", Some(16)), Err("no board has par 16: the worst case is 15".to_owned()));
}

#[test]
fn no_two_cells_overlap_or_leave_their_layout() {
    let games = Game::all().iter().map(|game| format!("game={}", game.name()));
    for link in games.chain((3..=24).map(|cells| format!("size=1x{cells}&wrap=horizontal"))) {
        for Layout { width, height, mut places, .. } in
            [false, true].map(|is_narrow| open(&link).layout(is_narrow))
        {
            places.retain(|place| place.cell > 0);
            for (index, &Place { x, y, .. }) in places.iter().enumerate() {
                assert!(x.min(y).min(width - x).min(height - y) > 0.49, "{link}");
                assert!(
                    places[..index].iter().all(|other| (other.x - x).hypot(other.y - y) > 0.99),
                    "{link}"
                );
            }
        }
    }
}

#[test]
fn a_lever_called_board_does_not_make_a_pack_of_a_rules_file() {
    let pasted = open("size=1x1").paste(&LEVERS.replace("crank", "board"), &[]).unwrap();
    assert_eq!(pasted.origin, Origin::File);
}

#[test]
fn a_link_that_names_the_former_game_keeps_its_rules() {
    let rules = |keys: &[_]| Sketch::open(keys.iter().copied()).unwrap().rules;
    let had = Rules::grid(5, 5).with_pattern(unlit_core::Pattern::Knight);
    assert_eq!(*rules(&[("game", "xl25-knight")]), had);
    assert_eq!(*rules(&[("goal", "same"), ("game", "xl25-knight")]), had.with_goal(unlit_core::Goal::Same));
}

#[test]
fn links_that_are_now_written_otherwise_keep_their_meaning() {
    let restated = [
        ("board=110100000", "size=1x9&board=110100000"),
        ("board=1/1/0/1/0/0/0/0/0", "size=9x1&board=1/1/0/1/0/0/0/0/0"),
        ("size=3x3&board=110100000", "size=3x3&board=110/100/000"),
        ("size=1x9&goal=110100000", "size=1x9&goal=110100000&board=000000000"),
        ("pattern=101010101&board=11/00", "size=2x2&pattern=101010101/&board=11/00"),
        ("wiring=1,1,2", "size=1x2&wiring=1,2&board=00"),
        ("wiring=2,1 1,2", "size=1x2&wiring=1,2 1,2&board=00"),
        ("wiring=[[2,1],[1,2]]", "size=1x2&wiring=1,2 1,2&board=00"),
        ("wiring=3, 1, 3; 2", "size=1x3&wiring=1,3 2&board=000"),
    ];
    for (stored, current) in restated {
        assert_eq!(link(&open(stored)), current);
    }
    assert_eq!(open(&format!("board={}", "1".repeat(25))).board().shape().to_string(), "1x25");
}

fn report(link: &str) -> Report {
    let sketch = open(link);
    sketch.report(&Solver::new(sketch.rules()).unwrap(), &[], &Limits::default(), &drop).unwrap()
}

#[test]
fn a_problem_has_all_the_rules_but_their_names() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..300 {
        let sketch = random_sketch(rng);
        let (copy, mut rules) = (Sketch::try_from(Problem::from(&sketch)).unwrap(), sketch.puzzle().rules);
        if let Some(buttons) = rules.wiring().map(<[_]>::to_vec) {
            rules = rules.with_wiring(buttons.into_iter().map(|it| unlit_core::Button { name: None, ..it }));
        }
        let cells = 0..sketch.board().shape().cells();
        assert!(cells.into_iter().all(|cell| copy.rules.states_of(cell) == rules.states_of(cell)));
        rules.states = copy.rules.states.clone();
        assert_eq!((&*copy.rules, copy.board()), (&rules, sketch.board()));
    }
}

#[test]
fn tiles_states_and_starts_follow_their_cells() {
    let tiles = r#"rules={"version": 1, "tiles": ["T.", ".L"], "legend": {"T": {"states": 3}, "L": {"locked": true}}}"#;
    let sized = |start, columns| open(start).edit(Edit::Size { rows: 2, columns }).unwrap();
    assert_eq!(sized(tiles, 3).0.form().tiles, "T...L.");
    assert_eq!(sized(tiles, 1).1, ["1 tile"]);
    assert_eq!(sized("states=2,3/4,5", 3).0.form().cell_states, [2, 3, 5, 4, 5, 5]);
    assert_eq!(sized("size=2x2&walk=plus&start=2,3", 3).0.form().start, [2, 4]);
    assert_eq!(sized("size=2x2&walk=plus&start=2,3", 1).1, ["1 start"]);
}

#[test]
fn a_pull_records_which_way_each_cell_moved_and_how_far() {
    let pulled = |rules: &str, is_backwards| {
        let sketch = open(&format!("wiring=-&states=7&{rules}&board=4206"));
        let (taught, _) =
            sketch.edit(Edit::Pull { button: 1, before: vec![3, 4, 6, 6], is_backwards }).unwrap();
        taught.levers().unwrap().remove(0).changes
    };
    assert_eq!(pulled("ends=wrap", false), [(1, 1), (2, -2), (3, 1)]);
    assert_eq!(pulled("ends=stop&down=true", false), [(1, 1), (2, -2), (3, -6)]);
    assert_eq!(pulled("ends=stop", true), [(1, -1), (2, 2), (3, 6)]);
}

#[test]
fn a_paste_keeps_what_fits_and_names_the_rest() {
    let pasted = |start, text| {
        let (sketch, losses) = open(start).paste(text, &[]).unwrap().replace(&open(start)).unwrap();
        (link(&sketch), losses.join(", "))
    };
    let (own, file) = ("goal=10/00&locked=2&board=01/00", r#"{"version": 1, "wrap": "both"}"#);
    assert_eq!(pasted(own, "11/00"), ("size=2x2&goal=10/00&locked=2&board=11/00".to_owned(), String::new()));
    assert_eq!(pasted(own, "110/000").1, "the drawn goal, the locks");
    assert_eq!(pasted("wiring=1,2 3,4", "110").1, "the wiring");
    assert_eq!(pasted("board=01/00", file), ("size=2x2&wrap=both&board=01/00".to_owned(), String::new()));
    assert_eq!(pasted("board=01/00", LEVERS).1, "the lights");
}

#[test]
fn a_cell_that_is_off_by_any_amount_is_a_suspect() {
    let rng = &mut Rng::with_seed(6);
    for (game, cells, states) in [("2000", 25, 3), ("arrow-expert", 37, 6)] {
        let dark = open(&format!("game={game}"));
        for _ in 0..10 {
            let cell = rng.usize(1..=cells);
            let (slipped, _) =
                dark.edit(Edit::Lights { cells: vec![cell], state: rng.u32(1..states) }).unwrap();
            if let Some(diagnosis) = report(&link(&slipped)).obstacle {
                assert!(diagnosis.suspects.contains(&cell), "{}", link(&slipped));
                let (repaired, _) = slipped.edit(Edit::Repair(diagnosis.repair)).unwrap();
                assert_eq!(report(&link(&repaired)).status, "optimal");
            }
        }
    }
    let lock = report("states=3&ends=stop&goal=1&wiring=1,2&board=02");
    assert_eq!(lock.obstacle.unwrap().suspects, [2]);
    assert!(report("game=2000&board=10000/00000/00000/00000/00000").obstacle.is_some());
}

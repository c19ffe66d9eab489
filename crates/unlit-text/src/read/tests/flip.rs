use std::process::Command;

use super::*;
use unlit_core::testing::replayed_cost;
use unlit_core::{Answer, Button, Goal, Pattern};
use unlit_solve::Solver;

/// Three wide and two high. Button 1 flips cells 1, 2 and 6, and each of the others only its own.
const ID: &str = "3x2:c50204081,a4";

fn save_file(position: usize, moves: &[&str]) -> String {
    let (states, position) = ((moves.len() + 1).to_string(), position.to_string());
    let header = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Flip"),
        ("PARAMS", "5x5c"),
        ("CPARAMS", "3x2r"),
        ("DESC", &ID[4..]),
        ("NSTATES", &states),
        ("STATEPOS", &position),
    ];
    let lines = header.into_iter().chain(moves.iter().map(|step| step.split_once(' ').unwrap()));
    lines.map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len())).collect()
}

#[test]
fn an_id_gives_the_width_first_and_a_matrix_row_for_each_button() {
    let reading = read(format!("{ID}\n2x2c:EDB7,5"), "hold-cost=3");
    assert_eq!((reading.format, reading.boards()), (Some(Format::Flip), "101/001 01/01".to_owned()));
    let buttons = [vec![1, 2, 6], vec![2], vec![3], vec![4], vec![5], vec![6]].map(Button::new);
    assert_eq!(*reading.entries[0].rules, Rules::default().with_wiring(buttons).with_hold_cost(3));
    assert_eq!(reading.entries[1].rules.pattern(), Some(&Pattern::Plus));
}

#[test]
fn a_save_file_is_read_at_the_position_reached() {
    let moves = ["MOVE M0,0", "SOLVE S011000", "MOVE M2,0", "RESTART c50204081,a4", "MOVE M0,1"];
    for (position, board) in (1..).zip(["101/001", "011/000", "011/000", "010/000", "101/001", "101/101"]) {
        reads(save_file(position, &moves), "", board);
    }
    reads(save_file(2, &moves).replace('\n', "\r\n") + &save_file(1, &[]), "", "011/000 101/001");
}

#[test]
fn mistakes_have_their_place() {
    refused("3x2:c5020,a4", "", (1, 10), "matrix of 9");
    refused("3x2:c50204081", "", (1, 14), "grid");
    refused("3x2:c5020408g,a4", "", (1, 13), "'g'");
    refused("60000x60000:c,a", "", (1, 14), "matrix");
    refused("5x5c#12345", "", (1, 5), "seed");
    refused(ID, "size=3x2", (1, 1), "3x2");
    refused(save_file(1, &[]).replace(":4:Flip", ":3:Net"), "", (3, 12), "\"Net\"");
    refused(save_file(2, &["MOVE M3,0"]), "", (9, 12), "on the board");
    refused(save_file(3, &["MOVE M0,0"]), "", (1, 1), "STATEPOS");
    refused(save_file(1, &["MOVE M0,0"]).replace("MOVE    :4:M0,0", ""), "", (1, 1), "ends before");
    assert!(read(ID, "pattern=king").error.unwrap().to_string().starts_with("flip input"));
}

#[test]
fn a_written_id_carries_the_buttons_and_the_goal() {
    let entry = read(ID, "").entries.remove(0);
    let id = |rules: Rules| written(Format::Flip, &rules, std::slice::from_ref(&entry.board));
    assert_eq!(id(Rules::clone(&entry.rules)).unwrap(), format!("{ID}\n").as_bytes());
    assert_eq!(id(Rules::clone(&entry.rules).with_goal(Goal::On)).unwrap(), b"3x2:c50204081,58\n");
    for settings in ["goal=same", "hold-cost=1", "order=lit-only", "wiring=1", "states=3"] {
        assert!(id(options(settings).rules().unwrap()).is_err(), "{settings}");
    }
}

fn flip(arguments: &[&str]) -> Vec<u8> {
    let run = |program| Command::new(program).args(arguments).output();
    let output = run("sgt-flip").or_else(|_| run("/usr/games/sgt-flip")).unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Flip makes its games by pressing buttons, so each is solvable. Random shapes are lopsided, and would
/// often be unsolvable if the matrix were read by columns.
#[test]
#[ignore = "needs Simon Tatham's Flip, from Debian's sgt-puzzles"]
fn new_games_from_the_real_flip_are_solved() {
    for size in ["1x1c", "5x5c", "7x4c", "4x9c", "9x9c", "3x2r", "4x4r", "5x5r", "4x7r", "8x6r", "12x12r"] {
        let reading = read(flip(&["--generate", "40", size]), "");
        assert_eq!(reading.entries.len(), 40, "{:?}", reading.error);
        for Entry { board, rules, .. } in reading.entries {
            assert!(size.ends_with('r') || rules.pattern() == Some(&Pattern::Plus));
            let answer = Solver::new(&rules).unwrap().solve(&board).unwrap();
            assert!(matches!(answer, Answer::Optimal(_)), "{board} under {rules:?}");
            assert!(replayed_cost(&rules, &board, &answer) > Some(0));
            let id = written(Format::Flip, &rules, &[board]).unwrap();
            assert_eq!(flip(&["--generate", "1", "--test-solve", str::from_utf8(&id).unwrap().trim()]), id);
        }
    }
}

#[test]
fn an_id_may_be_in_a_link() {
    for link in ["sgtpuzzles:flip:2x2:edb7,5", "https://example.org/js/flip.html#2x2%3Aedb7%2C5"] {
        reads(link, "", "01/01");
    }
    refused("flip.html#5x5c%23123", "", (1, 15), "random seed");
    refused("sgtpuzzles:flip:5x5c#123", "", (1, 21), "by game ID");
    refused("5x5c#123", "", (1, 5), "on Android use Game > Share");
}

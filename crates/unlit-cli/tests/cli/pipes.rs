//! Slow, closed and full streams, and Ctrl-C. Each test waits on the command's own output, never on a clock.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};

use crate::{finish, unlit};

fn first_line(stream: &mut Option<impl Read>) -> String {
    let mut line = String::new();
    BufReader::new(stream.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

fn interrupt(child: &Child) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
}

#[test]
fn an_answer_comes_before_the_next_board_and_ctrl_c_ends_the_wait() {
    let inputs = [("XXX\n\n", "1 2\n"), ("2\n-X---\nXXX--\n-X---\n-----\n-----\n", "1 7\n")];
    for (board, answer) in inputs {
        let mut child = unlit("solve -o moves").spawn().unwrap();
        let mut keyboard = child.stdin.take().unwrap();
        keyboard.write_all(board.as_bytes()).unwrap();
        assert_eq!(first_line(&mut child.stdout), answer);
        interrupt(&child);
        finish(child).gives(130, "").is_quiet();
    }
}

#[test]
fn ctrl_c_prints_what_the_search_has() {
    let mut child = unlit("solve --all-on 123x123 --time-limit none --verbose -o json").spawn().unwrap();
    assert!(first_line(&mut child.stderr).starts_with("note:"));
    interrupt(&child);
    let run = finish(child);
    assert_eq!(run.status, 130);
    assert!(["feasible", "unknown"].iter().any(|status| run.out.contains(status)), "{run:?}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = unlit("solve --all-on 600x600 --any").spawn().unwrap();
    assert!(first_line(&mut child.stdout).contains("presses"));
    drop(child.stdout.take());
    finish(child).gives(0, "").is_quiet();
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in ["solve --board XXX", "solve --board XXX -o svg", "games", "completions zsh"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        finish(unlit(arguments).stdout(full).spawn().unwrap()).gives(2, "").says("cannot write the output");
    }
}

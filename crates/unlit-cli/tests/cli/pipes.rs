//! Slow, closed and full streams, and Ctrl-C. Each test waits on the command's own output, never on a clock.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use signal_hook::consts::SIGINT;

use crate::{finish, save, status_of, unlit};

/// Death by SIGINT, and not an exit with 130, after which a shell's loop would go on.
const INTERRUPTED: i32 = -SIGINT;

fn first_line(stream: &mut Option<impl Read>) -> String {
    let mut line = String::new();
    BufReader::new(stream.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

/// Tests that run in the background ignore Ctrl-C, and would pass that on. A handler is not passed on.
fn interruptible(arguments: &str) -> Command {
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    unlit(arguments)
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
        let mut child = interruptible("solve -o moves").spawn().unwrap();
        let mut keyboard = child.stdin.take().unwrap();
        keyboard.write_all(board.as_bytes()).unwrap();
        assert_eq!(first_line(&mut child.stdout), answer);
        interrupt(&child);
        finish(child).gives(INTERRUPTED, "").is_quiet();
    }
}

#[test]
fn ctrl_c_prints_what_the_search_has() {
    let mut child =
        interruptible("solve --all-on 123x123 --time-limit none --verbose -o json").spawn().unwrap();
    assert!(first_line(&mut child.stderr).starts_with("note:"));
    interrupt(&child);
    let run = finish(child);
    assert_eq!(run.status, INTERRUPTED);
    assert!(["feasible", "unknown"].iter().any(|status| run.out.contains(status)), "{run:?}");
}

#[test]
fn ctrl_c_ends_every_command_that_can_take_long() {
    for arguments in [
        "generate --size 9x9 --par 38 --seed 1 --time-limit none --verbose",
        "analyze --size 5x5 --hold-cost 2 --distribution --time-limit none --verbose",
        "audit --all-on 123x123 --time-limit none --verbose",
    ] {
        let mut child = interruptible(arguments).spawn().unwrap();
        assert!(first_line(&mut child.stderr).starts_with("note:"), "{arguments}");
        interrupt(&child);
        assert_eq!(finish(child).status, INTERRUPTED, "{arguments}");
    }
}

#[test]
fn a_blocked_output_does_not_delay_ctrl_c() {
    for arguments in [
        "solve --all-on 600x600 --any",
        "show --all-on 2000x2000",
        "generate --count 1000000 --seed 1",
        "export --to lp --all-on 100x100",
        "export --to matrix --size 200x200",
    ] {
        let mut child = interruptible(arguments).spawn().unwrap();
        assert_ne!(first_line(&mut child.stdout), "", "{arguments}");
        interrupt(&child);
        assert_eq!(status_of(child.wait().unwrap()), INTERRUPTED, "{arguments}");
    }
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' INT; exec "$0" solve -o moves"#, env!("CARGO_BIN_EXE_unlit")]);
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    for _ in 0..2 {
        keyboard.write_all(b"XXX/-X-\n").unwrap();
        assert_eq!(first_line(&mut child.stdout), "1 2\n");
        interrupt(&child);
    }
    drop(keyboard);
    finish(child).gives(0, "");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = unlit("solve --all-on 600x600 --any").spawn().unwrap();
    assert!(first_line(&mut child.stdout).contains("presses"));
    drop(child.stdout.take());
    finish(child).gives(0, "").is_quiet();
}

#[test]
fn a_closed_pipe_does_not_hide_a_flaw() {
    save("repeats.txt", "XX/X-\n".repeat(4000));
    let mut child = unlit("audit repeats.txt").spawn().unwrap();
    drop(child.stdout.take());
    finish(child).gives(1, "").is_quiet();
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    save("full-board.txt", "XXX");
    save("full-answer.txt", "1 2");
    let commands = "--help; -V; help solve; audit -h; games; completions zsh; man; solve -b XXX; solve -b XXX -o svg; \
                    solve -b XXX --total; audit -b XXX; solve --counters -b 0 --goal 1; show -b X; \
                    show -b X -o pack; check full-board.txt full-answer.txt; generate; generate -o pack; \
                    generate -n 100000 -o ecu; audit -b X; analyze; analyze -q -o svg; export --to lp -b X; \
                    export --to wcnf -b X; export --to matrix --size 2x2";
    for arguments in commands.split(';') {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        finish(unlit(arguments).stdout(full).spawn().unwrap()).gives(2, "").says("cannot write the output");
    }
}

#[test]
fn ctrl_c_during_a_wait_still_writes_what_comes_at_the_end() {
    // The note on this file comes at its end, just before the wait.
    save("noted.txt", "11\n10\nOutput\n1\n");
    for (command, ending) in [("solve -o svg", "</svg>\n"), ("audit", "Flaws: 0\n")] {
        let mut child = interruptible(&format!("{command} noted.txt -")).spawn().unwrap();
        let _keyboard = child.stdin.take();
        assert!(first_line(&mut child.stderr).starts_with("note:"));
        interrupt(&child);
        let run = finish(child);
        assert!(run.status == INTERRUPTED && run.out.ends_with(ending), "{run:?}");
    }
}

/// Runs a shell script in which `$0` is the command, with 256 MiB of addresses.
#[cfg(target_os = "linux")]
fn capped(script: &str) -> crate::Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -v 262144; {script}"), env!("CARGO_BIN_EXE_unlit")]);
    finish(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_keeps_the_earlier_answers() {
    capped(r#"(printf 'P1 1 1 1 P4 60000 60000 '; cat /dev/zero) | "$0" solve -o cost"#)
        .gives(3, "1\n")
        .says("more memory");
    capped(r#""$0" solve --all-on 60000x60000 --memory-limit 1T"#).gives(3, "").says("more memory");
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_fit_in_few_addresses() {
    capped(r#""$0" solve --all-on 19x19 --threads 32 -o cost"#).gives(0, "141\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_keeps_within_what_the_system_gives() {
    let board = "--all-on 20x20 --hold-cost 2 --time-limit 2 -o json";
    for script in [
        format!(r#"ulimit -d 100000; "$0" solve {board}"#),
        format!(r#""$0" solve {board} --memory-limit 1T"#),
    ] {
        let run = capped(&script);
        assert!(run.out.contains(r#""cost":"#), "{run:?}");
    }
}

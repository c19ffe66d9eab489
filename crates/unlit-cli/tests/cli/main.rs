//! The built command, run as a user runs it.

mod check;
mod counters;
mod export;
mod generate;
mod help;
mod mechanisms;
mod pictures;
#[cfg(unix)]
mod pipes;
mod show;
mod solve;
mod sweeps;
mod ties;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

/// The command with these arguments, which are split at spaces, and a pipe on every stream.
fn unlit(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_unlit"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Saves a file where the command runs. Tests run side by side, so each uses its own names.
fn save(name: &str, content: impl AsRef<[u8]>) {
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), content).unwrap();
}

#[derive(Debug)]
struct Run {
    status: i32,
    bytes: Vec<u8>,
    out: String,
    err: String,
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = unlit(arguments).spawn().unwrap();
    // A command that refuses its arguments may be gone before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    finish(child)
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let (out, err) = (text(&output.stdout), text(&output.stderr));
    Run { status: status_of(output.status), bytes: output.stdout, out, err }
}

/// The exit status, or minus the signal that the command died of.
fn status_of(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return -signal;
    }
    status.code().expect("there is no signal")
}

impl Run {
    #[track_caller]
    fn gives(&self, status: i32, out: &str) -> &Self {
        assert_eq!((self.status, self.out.as_str()), (status, out), "{}", self.err);
        self
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(self.err.contains(words), "{words:?} is not in {:?}", self.err);
        self
    }

    #[track_caller]
    fn is_quiet(&self) {
        assert_eq!(self.err, "");
    }
}

//! `unlit completions`

use std::io::Write;

use clap::Command;
use clap_complete::Shell;

use crate::console::Stdout;
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  source <(unlit completions bash)    In ~/.bashrc
  unlit completions fish | source     In ~/.config/fish/config.fish";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub fn run(args: &Args, mut command: Command) -> Result<Status, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "unlit", &mut script);
    Stdout.write_all(&script)?;
    Ok(Status::Success)
}

//! `unlit man`

use std::path::PathBuf;

use clap::Command;
use clap_mangen::Man;

use crate::console::Stdout;
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit man | man -l -
  unlit man --into ~/.local/share/man/man1";

/// Print the manual page, or install a page for each command
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// Write unlit.1, unlit-solve.1 and so on into this folder
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

pub fn run(args: &Args, command: Command) -> Result<Status, Failure> {
    let command = with_examples(command).mut_subcommands(with_examples).disable_help_subcommand(true);
    match &args.into {
        None => Man::new(command).render(&mut Stdout)?,
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(command, folder))
            .map_err(|error| Failure::new(format!("cannot write to {}: {error}", folder.display())))?,
    }
    Ok(Status::Success)
}

/// A manual page shows only the text that comes after the options.
fn with_examples(command: Command) -> Command {
    let texts = [command.get_before_help(), command.get_after_help()];
    let texts: Vec<_> = texts.into_iter().flatten().map(ToString::to_string).collect();
    if texts.is_empty() { command } else { command.after_help(texts.join("\n\n")) }
}

//! `unlit man`

use std::path::PathBuf;

use clap::CommandFactory;
use clap_mangen::Man;

use crate::console::Stdout;
use crate::{Cli, Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit man | man -l -
  unlit man --into ~/.local/share/man/man1";

/// Print the manual page, or install a page for each command
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write unlit.1, unlit-solve.1 and so on into this folder
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let command = Cli::command().disable_help_subcommand(true);
    match &args.into {
        None => Man::new(command).render(&mut Stdout)?,
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(command, folder))
            .map_err(|error| Failure::new(format!("cannot write to {}: {error}", folder.display())))?,
    }
    Ok(Status::Success)
}

//! The `unlit` command. It holds arguments, files and the terminal; the puzzles are in the library.

mod allocator;
mod args;
mod commands;
mod console;
mod failure;
mod memory;
mod status;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{analyze, check, completions, export, games, generate, man, show, solve};
use console::{Stdout, interrupt};
use failure::Failure;
use status::Status;

const EXAMPLES: &str = "\
Examples:
  unlit solve --board XX---/X----/-----/----X/---XX
  unlit solve --game 2000 levels.txt
  unlit check boards.txt answers.txt
  unlit generate --par 10 --count 5
  unlit analyze --game classic --distribution

`unlit help solve` says more about that command, and so on.";

/// Proven cheapest solutions to Lights Out and every toggle puzzle like it
#[derive(Parser)]
#[command(name = "unlit", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Check(check::Args),
    Generate(generate::Args),
    Analyze(analyze::Args),
    Export(export::Args),
    /// List the named games and their rules
    Games,
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    fn run(self) -> Result<Status, Failure> {
        if let Self::Solve(solve::Args { limits, .. })
        | Self::Check(check::Args { limits, .. })
        | Self::Generate(generate::Args { limits, .. })
        | Self::Analyze(analyze::Args { limits, .. }) = &self
        {
            limits.start_threads()?;
        }
        match self {
            Self::Solve(args) => solve::run(&args),
            Self::Show(args) => show::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::Analyze(args) => analyze::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Games => games::run(),
            Self::Completions(args) => completions::run(&args),
            Self::Man(args) => man::run(&args),
        }
    }
}

fn main() -> ExitCode {
    if memory::address_limit().is_some() {
        allocator::share_one_heap();
    }
    let ran = Cli::parse().command.run();
    let flushed = Stdout.flush().map_err(Failure::from).or_else(Failure::unless_closed);
    let status = ran.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Failure::report);
    if interrupt::is_requested() { Status::Interrupted } else { status }.into()
}

//! The `unlit` command. It holds arguments, files and the terminal; the puzzles are in the library.

mod allocator;
mod args;
mod commands;
mod console;
mod gallery;
mod help;
mod status;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{analyze, audit, check, completions, export, games, generate, man, show, solve};
use console::{Failure, Stdout, interrupt};
use status::Status;

/// Proven cheapest solutions to Lights Out and every toggle puzzle like it
#[derive(Parser)]
#[command(name = "unlit", version, before_help = help::EXAMPLES, after_help = help::MORE, max_term_width = 100)]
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
    Audit(audit::Args),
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
        | Self::Audit(audit::Args { limits, .. })
        | Self::Analyze(analyze::Args { limits, .. }) = &self
        {
            limits.start_threads()?;
        }
        match self {
            Self::Solve(args) => solve::run(&args),
            Self::Show(args) => show::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::Audit(args) => audit::run(&args),
            Self::Analyze(args) => analyze::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Games => games::run(),
            Self::Completions(args) => completions::run(&args, Cli::command()),
            Self::Man(args) => man::run(&args, Cli::command()),
        }
    }
}

fn parse() -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&help::arranged(Cli::command()).try_get_matches()?)
}

fn main() -> ExitCode {
    allocator::prepare();
    let ran = parse().map_or_else(help::explain, |cli| cli.command.run());
    let flushed = Stdout.flush().map_err(Failure::from).or_else(Failure::unless_closed);
    let status = ran.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Failure::report);
    if interrupt::is_requested() {
        interrupt::die();
    }
    status.into()
}

//! The `unlit` command. It holds arguments, files and the terminal; the puzzles are in the library.

mod allocator;
mod args;
mod commands;
mod console;
mod status;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{analyze, audit, check, completions, export, games, generate, man, show, solve};
use console::{Failure, Stdout, interrupt};
use status::Status;

const EXAMPLES: &str = "\
Examples:
  unlit solve --board XX---/X----/-----/----X/---XX    Solve a board: X is on, / ends a row
  unlit solve --game 2000 levels.txt                   Solve a file of boards by a game's rules
  unlit show levels.txt                                See how a file is understood
  unlit check boards.txt answers.txt                   Judge anyone's answers
  unlit generate --par 10 --count 5                    Make boards that take ten presses";

const MORE: &str = "`unlit help solve` says more about that command, and so on.";

/// Most people need one of the examples, so those come before the options.
const HELP_LAYOUT: &str = "{about}\n\n{usage-heading} {usage}\n\n{before-help}{all-args}{after-help}";

/// Proven cheapest solutions to Lights Out and every toggle puzzle like it
#[derive(Parser)]
#[command(name = "unlit", version, before_help = EXAMPLES, after_help = MORE)]
#[command(help_template = HELP_LAYOUT, max_term_width = 100)]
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

/// The command line, as it is parsed and as its help shows it.
fn parse() -> Result<Cli, clap::Error> {
    let mut command = Cli::command().mut_subcommands(|command| command.help_template(HELP_LAYOUT));
    Cli::from_arg_matches(&command.try_get_matches_from_mut(std::env::args_os())?)
}

/// Prints the help or the version that was asked for, or what is wrong with the arguments.
fn explain(error: &clap::Error) -> Result<Status, Failure> {
    let printed = error.print().and_then(|()| io::stdout().flush());
    if error.use_stderr() { Ok(Status::BadInput) } else { Ok(printed.map(|()| Status::Success)?) }
}

fn main() -> ExitCode {
    allocator::prepare();
    let ran = parse().map_or_else(|error| explain(&error), |cli| cli.command.run());
    let flushed = Stdout.flush().map_err(Failure::from).or_else(Failure::unless_closed);
    let status = ran.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Failure::report);
    if interrupt::is_requested() {
        interrupt::die();
    }
    status.into()
}

//! The layout of the help, and what is said when the arguments are wrong.

use std::io::{self, Write};

use clap::Command;
use clap::error::{ContextKind, ContextValue, Error};

use crate::{Failure, Status};

pub const EXAMPLES: &str = "\
Examples:
  unlit solve --board XX---/X----/-----/----X/---XX    Solve a board: X is on, / ends a row
  unlit solve shot.png                                 Solve a screenshot or a photo
  unlit solve --game 2000 levels.txt                   Solve a file of boards by a game's rules
  unlit show levels.txt                                See how a file is understood
  unlit generate --par 10 --count 5                    Make boards that take ten presses";

pub const MORE: &str = "`unlit help solve` says more about that command, and so on.";

/// Most people need one of the examples, so those come before the options.
const LAYOUT: &str = "{about}\n\n{usage-heading} {usage}\n\n{before-help}{all-args}{after-help}";

/// Puts what most people need first, in the help of each command.
pub fn arranged(command: Command) -> Command {
    command.help_template(LAYOUT).mut_subcommands(|command| with_pictures_last(command).help_template(LAYOUT))
}

/// Headings come in the order of their first session, and an option that is changed goes to the end.
fn with_pictures_last(command: Command) -> Command {
    let options = command.get_arguments().filter(|option| option.get_help_heading() == Some("Pictures"));
    let ids: Vec<_> = options.map(|option| option.get_id().clone()).collect();
    ids.iter().fold(command, |command, id| command.mut_arg(id, |option| option))
}

/// Prints the help or the version that was asked for, or what is wrong with the arguments.
pub fn explain(mut error: Error) -> Result<Status, Failure> {
    suggest_solve(&mut error);
    let printed = error.print().and_then(|()| io::stdout().flush());
    if error.use_stderr() { Ok(Status::BadInput) } else { Ok(printed.map(|()| Status::Success)?) }
}

/// A file or a board in place of a command is meant to be solved.
fn suggest_solve(error: &mut Error) {
    if matches!(error.get(ContextKind::InvalidSubcommand), Some(ContextValue::String(word)) if word.contains(['.', '/']))
    {
        let tip = "to solve it, use `unlit solve FILE` or `unlit solve --board ROWS`";
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}

//! `unlit show`

use unlit::batch::{Attempt, BatchError, Job, Listener};
use unlit::format::{Entry, WriteError};
use unlit::session::Session;
use unlit::{Limits, Run, Solver};
use unlit_text::record::parse_moves;

use crate::args::{BoardArgs, InputArgs, RuleArgs, Search, Writes};
use crate::gallery::{BoardOutput, Gallery};
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit show --board '[1 1 0; 1 0 0]'     See how a board is understood
  unlit show shot.png                     The same for a screenshot
  unlit show levels.txt --output pack     Convert boards
  unlit show --all-on 3x3 --after '5 1'   Play moves";

/// Print boards as they were read, convert them, or play moves on them
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// Play these moves first, such as "5 1 h3"
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// How to write the boards
    #[arg(long, short, value_name = "FORMAT", default_value = "grid")]
    output: BoardOutput,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = args.input.session(&args.rules)?;
    if let Some(status) = args.boards.explain_if_missing(EXAMPLES) {
        return Ok(status);
    }
    let after = args.after.as_deref().unwrap_or_default();
    let moves = parse_moves(after).map_err(|why| Failure::new(format!("--after: {why}")))?;
    args.output.warn(session.options());
    let mut job = Show { moves, gallery: Gallery::new(args.output) };
    let writes = if job.gallery.is_stream() { Writes::AsItGoes } else { Writes::AtTheEnd };
    let ran =
        Search::run_unlimited(|search| args.boards.only_shown().run(&mut job, writes, &session, &search));
    let finished = job.gallery.finish();
    ran.and(finished.map_err(Failure::from)).map(|()| Status::Success)
}

struct Show {
    moves: Vec<Run>,
    gallery: Gallery,
}

impl Job for Show {
    type Extra = ();
    type Outcome = Entry;

    fn work(&self, entry: Entry, (): &(), _: &Solver, _: &Limits) -> Result<Attempt<Entry>, BatchError> {
        let played =
            Session::play(entry, &self.moves).map_err(|why| WriteError::Unfit(format!("--after: {why}")))?;
        Ok(Attempt { outcome: played, is_final: true })
    }

    fn report(&mut self, entry: Entry, _: Listener) -> Result<(), BatchError> {
        Ok(self.gallery.add(entry)?)
    }
}

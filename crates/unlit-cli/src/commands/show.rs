//! `unlit show`

use unlit::format::{Entry, WriteError};
use unlit::frontend::{Attempt, BatchError, Job, Listener, has_counters, parse_moves};
use unlit::verify::Replay;
use unlit::{Limits, Move, Solver};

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
    let options = args.input.options(&args.rules)?;
    if let Some(status) = args.boards.explain_if_missing(EXAMPLES) {
        return Ok(status);
    }
    let after = args.after.as_deref().unwrap_or_default();
    if has_counters(&options) {
        return super::counters::show(&args.boards, after, args.output.format(), &options);
    }
    let moves = parse_moves(after).map_err(|why| Failure::new(format!("--after: {why}")))?;
    args.output.warn(&options);
    let mut job = Show { moves, gallery: Gallery::new(args.output) };
    let writes = if job.gallery.is_stream() { Writes::AsItGoes } else { Writes::AtTheEnd };
    let ran = Search::run_unlimited(|search| args.boards.run(&mut job, writes, &options, &search));
    let finished = job.gallery.finish();
    ran.and(finished.map_err(Failure::from)).map(|()| Status::Success)
}

struct Show {
    moves: Vec<Move>,
    gallery: Gallery,
}

impl Job for Show {
    type Extra = ();
    type Outcome = Entry;

    fn work(&self, mut entry: Entry, (): &(), _: &Solver, _: &Limits) -> Result<Attempt<Entry>, BatchError> {
        if !self.moves.is_empty() {
            let mut replay = Replay::new(&entry.rules, entry.board)?;
            for &step in &self.moves {
                let refused = |fault| WriteError::Unfit(format!("--after: cannot play {step}: {fault}"));
                replay.play(step).map_err(refused)?;
            }
            entry.board = replay.board().clone();
            entry.par = None;
            entry.solution = None;
        }
        Ok(Attempt { outcome: entry, is_final: true })
    }

    fn report(&mut self, entry: Entry, _: Listener) -> Result<(), BatchError> {
        Ok(self.gallery.add(entry)?)
    }
}

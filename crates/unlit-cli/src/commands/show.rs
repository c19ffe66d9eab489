//! `unlit show`

use std::io::Write;
use std::sync::Arc;

use unlit::format::{BoardWriter, Entry, Figure, Format, Sheet, WriteError};
use unlit::frontend::{
    Attempt, BatchError, Job, Listener, entry_names, has_counters, named_figure, named_writer, parse_moves,
};
use unlit::pack::Pack;
use unlit::verify::Replay;
use unlit::{Limits, Move, Rules, Solver};

use crate::args::{BoardArgs, BoardOutput, InputArgs, RuleArgs, Search, Writes};
use crate::console::Stdout;
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit show -b '[1 1 0; 1 0 0]'           See how a board is understood
  unlit show levels.txt --output json      Convert boards
  unlit show --all-on 3x3 --after '5 1'    Play moves";

/// Print boards as they were read, in another format or after some moves if you like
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
    let (after, format) =
        (args.after.as_deref().unwrap_or_default(), args.output.format(Stdout::is_terminal()));
    if has_counters(&options) {
        return super::counters::show(&args.boards, after, format, &options);
    }
    let moves = parse_moves(after).map_err(|why| Failure::new(format!("--after: {why}")))?;
    let (gallery, writes) = match format {
        Some(Format::Ecu) => (Gallery::Counted(Vec::new()), Writes::AtTheEnd),
        Some(format) => (Gallery::Stream { format, last: None }, Writes::AsItGoes),
        None if args.output == BoardOutput::Pack => (Gallery::Pack(Pack::default()), Writes::AtTheEnd),
        None => (Gallery::Sheet(Sheet::default()), Writes::AtTheEnd),
    };
    let mut job = Show { moves, gallery, is_empty: true };
    let ran = Search::run(Limits::default(), None, false, |search| {
        args.boards.run(&mut job, writes, &options, &search)
    });
    let finished = if job.is_empty { Ok(()) } else { job.gallery.finish() };
    ran.and(finished.map_err(Failure::from)).map(|()| Status::Success)
}

struct Show {
    moves: Vec<Move>,
    gallery: Gallery,
    is_empty: bool,
}

/// Where the boards go.
enum Gallery {
    /// A writer serves one set of rules, and some inputs give each board its own.
    Stream {
        format: Format,
        last: Option<(Arc<Rules>, Box<BoardWriter<Stdout>>)>,
    },
    /// ECU text starts with the number of boards, and a sheet with its size, so both wait for the last board.
    Counted(Vec<Entry>),
    Sheet(Sheet),
    Pack(Pack),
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
        self.gallery.add(entry)?;
        self.is_empty = false;
        Ok(())
    }
}

impl Gallery {
    fn add(&mut self, entry: Entry) -> Result<(), WriteError> {
        match self {
            Self::Stream { format, last } => {
                let is_changed = last.take_if(|(rules, _)| *rules != entry.rules).is_some();
                if is_changed && *format == Format::Grid {
                    writeln!(Stdout)?;
                }
                let (_, writer) = match last {
                    Some(last) => last,
                    None => last.insert((
                        entry.rules.clone(),
                        named_writer(
                            BoardWriter::new(Stdout, *format, &entry.rules, 0)?,
                            entry_names(&entry),
                        )
                        .into(),
                    )),
                };
                writer.write(&entry.board, None)?;
            }
            Self::Counted(entries) => {
                // A board that does not fit is refused in its turn, so that the count is of those that do.
                BoardWriter::new(std::io::sink(), Format::Ecu, &entry.rules, 1)?.write(&entry.board, None)?;
                entries.push(entry);
            }
            Self::Pack(pack) => pack.add(entry),
            Self::Sheet(_) if entry.board.shape().cells() > Sheet::MAX_CELLS => {
                let most = Sheet::MAX_CELLS;
                return Err(WriteError::Unfit(format!("svg shows at most {most} cells; pbm takes any size")));
            }
            Self::Sheet(sheet) => {
                let figure = named_figure(Figure::new(&entry.rules, &entry.board), entry_names(&entry));
                sheet.add(&match &entry.name {
                    Some(name) => figure.with_title(name),
                    None => figure,
                });
            }
        }
        Ok(())
    }

    /// There is at least one board.
    fn finish(self) -> Result<(), WriteError> {
        match self {
            Self::Stream { .. } => Ok(()),
            Self::Counted(entries) => {
                let mut writer =
                    BoardWriter::new(Stdout, Format::Ecu, &entries[0].rules, entries.len() as u64)?;
                entries.iter().try_for_each(|entry| writer.write(&entry.board, None))
            }
            Self::Pack(pack) => Ok(write!(Stdout, "{pack}")?),
            Self::Sheet(sheet) => Ok(write!(Stdout, "{sheet}")?),
        }
    }
}

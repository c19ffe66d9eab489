//! The arguments that say where the boards are.

use std::path::{Path, PathBuf};

use unlit::batch::Job;
use unlit::format::{Entry, Options, ReadError};
use unlit::session::Session;
use unlit::{Board, Shape};

use super::{Origin, PictureArgs, Pictured, Search, parse_sizes};
use crate::console::{Input, note, tell};
use crate::{Failure, Status};

#[derive(Clone, clap::Args)]
pub struct BoardArgs {
    /// Files of boards, or pictures; with none, or -, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A board, such as XX-/X--/--- or a pasted matrix
    #[arg(long, short, value_name = "ROWS", allow_hyphen_values = true, conflicts_with = "files")]
    board: Vec<String>,

    /// A fully lit board of this size or of the rules' own; or one of each size in a range, as in 1..54 or 2..9x3..5
    #[arg(long, value_name = "ROWSxCOLUMNS", conflicts_with_all = ["files", "board"])]
    all_on: Option<Option<String>>,

    #[command(flatten)]
    pictures: PictureArgs,
}

/// When a job writes its results.
#[derive(Clone, Copy, PartialEq)]
pub enum Writes {
    AsItGoes,
    /// Ctrl-C must then end a wait for input in order, so that what was gathered is still written.
    AtTheEnd,
}

impl BoardArgs {
    /// Explains the command to a user who named no boards and has piped none in, and gives the status for that.
    pub fn explain_if_missing(&self, examples: &str) -> Option<Status> {
        let is_missing = self.names_none() && Input::is_keyboard();
        is_missing.then(|| {
            tell(format_args!(
                "Give a board or a file, or - to type boards here and end with Ctrl-D.\n\n{examples}"
            ));
            Status::BadInput
        })
    }

    /// The same boards for a job that only shows them, and so takes a doubtful picture too.
    pub fn only_shown(&self) -> Self {
        let mut boards = self.clone();
        boards.pictures.is_only_shown = true;
        boards
    }

    /// Whether no board and no file is named.
    pub fn names_none(&self) -> bool {
        self.all_on.is_none() && self.reads_stdin_unasked()
    }

    /// Does a job for every board.
    pub fn run(
        &self,
        job: &mut impl Job<Extra = ()>,
        writes: Writes,
        session: &Session,
        search: &Search,
    ) -> Result<(), Failure> {
        if let Some(size) = &self.all_on {
            self.pictures.refuse_flags("--all-on")?;
            return run_all_on(size.as_deref(), job, session, search);
        }
        let prepare = |input: Input| if writes == Writes::AtTheEnd { input.interruptible() } else { input };
        self.run_on(self.open().map(|input| input.map(prepare)), job, session, search)
    }

    /// Does a job for every board of these inputs.
    pub fn run_on(
        &self,
        inputs: impl IntoIterator<Item = Result<Input, Failure>>,
        job: &mut impl Job<Extra = ()>,
        session: &Session,
        search: &Search,
    ) -> Result<(), Failure> {
        let mut batch = search.batch();
        for input in inputs {
            let mut input = input?;
            let name = input.name.clone();
            let ran = match self.pictures.read(&mut input, session)? {
                Some(pictured) => batch.run_entries(job, [pictured.entry], &|event| {
                    search.announce(event, Origin::Board(&name))
                }),
                None => batch.run(job, input, session.options(), &|event| {
                    search.announce(event, Origin::Input(&name))
                }),
            };
            ran.map_err(|error| Failure::of_batch(&name, error))?;
        }
        Ok(())
    }

    /// The picture, if the input is one picture and nothing else.
    pub fn lone_picture(&self, session: &Session) -> Result<Option<Pictured>, Failure> {
        match self.open().next().filter(|_| self.all_on.is_none() && self.files.len() <= 1) {
            Some(input) => self.pictures.read(&mut input?, session),
            None => Ok(None),
        }
    }

    /// The inputs, unless the board is fully lit. Each is opened only when its turn comes.
    fn open(&self) -> impl Iterator<Item = Result<Input, Failure>> {
        let stdin = self.reads_stdin_unasked().then_some(Path::new("-"));
        let files = self.files.iter().map(PathBuf::as_path).chain(stdin).map(Input::open);
        self.board.iter().map(|rows| Ok(Input::inline("--board", rows))).chain(files)
    }

    fn reads_stdin_unasked(&self) -> bool {
        self.files.is_empty() && self.board.is_empty()
    }
}

fn run_all_on(
    size: Option<&str>,
    job: &mut impl Job<Extra = ()>,
    session: &Session,
    search: &Search,
) -> Result<(), Failure> {
    session.options().notes().iter().for_each(note);
    let mut batch = search.batch();
    let mut run = |entry, name: &str| {
        let ran = batch.run_entries(job, [entry], &|event| search.announce(event, Origin::Board(name)));
        ran.map_err(|error| Failure::of_batch(name, error))
    };
    let Some(range) = size.filter(|size| size.contains("..")) else {
        return run(all_on(size, session, search.memory)?, "--all-on");
    };
    for (rows, columns) in parse_sizes(range).map_err(|why| Failure::new(why).within("--all-on"))? {
        let size = format!("{rows}x{columns}");
        let mut entry = all_on(Some(&size), session, search.memory)?;
        entry.name = Some(size.clone());
        run(entry, &size)?;
    }
    Ok(())
}

fn all_on(size: Option<&str>, session: &Session, memory: u64) -> Result<Entry, Failure> {
    let shape = match size {
        Some(size) => rectangle(size).map_err(|error| Failure::from(error).within("--all-on"))?,
        None => session.options().shaped_rules()?.shape().expect("it was given a shape").clone(),
    };
    let needed = (shape.cells() as u64).div_ceil(8);
    if needed > memory {
        let mebibytes = needed.div_ceil(1 << 20);
        let why = format!("the board alone needs {mebibytes} MiB of memory, which is over the limit");
        return Err(Failure::limited(format!("{why}; see --memory-limit")));
    }
    Ok(session.entry(Board::all_on(shape)?)?)
}

fn rectangle(size: &str) -> Result<Shape, ReadError> {
    let mut options = Options::default();
    options.set("size", size)?;
    Ok(options.rules()?.shape().expect("a size was set").clone())
}

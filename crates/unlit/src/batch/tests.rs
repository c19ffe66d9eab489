//! Whatever way a board takes through a batch, the output is that of a plain loop over the reader.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Write};
use std::sync::Mutex;

use fastrand::Rng;

use super::express::Run;
use super::*;
use crate::judge::{Judge, Mistake, Verdict};
use unlit_core::control::{Bytes, Control};
use unlit_core::testing::{random_board, random_rules_of_any_kind, scrambled_board, simd_levels};
use unlit_core::{Limits, Rules, Shape};
use unlit_solve::Solver;
use unlit_solve::solver::Solvers;
use unlit_text::format::{AnswerReader, AnswerWriter, BoardWriter, Output, Reader};
use unlit_text::notation::Format;
use unlit_text::read::Stride;
use unlit_text::write::{OUTPUTS, Printer};

/// Gives at most so many bytes at a time, as a pipe does.
struct Pipe<'a>(&'a [u8], usize);

impl Read for Pipe<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(room)
    }
}

impl Arriving for Pipe<'_> {
    fn is_ready(&self) -> bool {
        self.1 == usize::MAX
    }
}

/// Counts the boards that a job takes in bulk.
struct Counted<J>(J, u64);

impl<J: Job> Job for Counted<J> {
    type Extra = J::Extra;
    type Outcome = J::Outcome;

    fn begin(&mut self, format: Format) {
        self.0.begin(format);
    }

    fn work(
        &self,
        entry: Entry,
        extra: &J::Extra,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Attempt<J::Outcome>, BatchError> {
        self.0.work(entry, extra, solver, limits)
    }

    fn report(&mut self, outcome: J::Outcome, listener: Listener) -> Result<(), BatchError> {
        self.0.report(outcome, listener)
    }

    fn express(&mut self, run: &Run, solver: &Solver, limits: &Limits) -> Result<Stride, BatchError> {
        self.0.express(run, solver, limits).inspect(|stride| self.1 += stride.boards)
    }
}

struct Case {
    text: Vec<u8>,
    options: Options,
    output: Output,
    read_size: usize,
}

/// All that a user would see.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    out: String,
    notes: Vec<String>,
    error: Option<String>,
    negative: u64,
}

fn options(text: &str) -> Options {
    let mut options = Options::default();
    for (name, value) in text.split(' ').filter_map(|option| option.split_once('=')) {
        options.set(name, value).unwrap();
    }
    options
}

fn describe(error: impl Into<BatchError>) -> String {
    match error.into() {
        BatchError::Boards(error) | BatchError::Answers(error) => format!("{error} {:?}", error.place()),
        error => error.to_string(),
    }
}

impl Case {
    fn new(text: impl Into<Vec<u8>>, flags: &str, output: Output) -> Self {
        Self { text: text.into(), options: options(flags), output, read_size: usize::MAX }
    }

    fn plainly(&self) -> Seen {
        let (mut seen, mut solvers) = (Seen::default(), Solvers::default());
        let mut reader = match Reader::new(BufReader::new(&self.text[..]), &self.options) {
            Ok(reader) => reader,
            Err(error) => return Seen { error: Some(describe(BatchError::Boards(error))), ..seen },
        };
        let mut writer = AnswerWriter::new(Vec::new(), self.output, reader.format());
        let answered = reader.by_ref().try_for_each(|entry| {
            let entry = entry.map_err(BatchError::Boards)?;
            let answer = solvers.get(&entry.rules)?.solve(&entry.board)?;
            writer.start(&entry)?.write(&answer)?;
            seen.negative += u64::from(answer.solution().is_none());
            Ok::<_, BatchError>(())
        });
        let out = String::from_utf8_lossy(&writer.finish().unwrap()).into();
        Seen {
            out,
            notes: reader.take_notes().iter().map(ToString::to_string).collect(),
            error: answered.err().map(describe),
            ..seen
        }
    }

    /// Also returns how many boards were taken in bulk.
    fn in_a_batch(&self, limits: Limits) -> (Seen, u64) {
        let (choose, notes) = (|format| Printer::new(self.output, format), RefCell::new(Vec::new()));
        let listener = |event| {
            if let Event::Note(note) = event {
                notes.borrow_mut().push(note.to_string());
            }
        };
        let mut job = Counted(Solve::new(Vec::new(), &choose), 0);
        let ran =
            Batch::new(limits).run(&mut job, Pipe(&self.text, self.read_size), &self.options, &listener);
        let Counted(job, taken) = job;
        let negative = job.tally().negative;
        let out = String::from_utf8_lossy(&job.finish().unwrap()).into();
        (Seen { out, notes: notes.take(), error: ran.err().map(describe), negative }, taken)
    }

    /// Returns how many boards were taken in bulk.
    #[track_caller]
    fn assert_as_plain(&self) -> u64 {
        let mut plain = self.plainly();
        let check = |simd| {
            let mut limits = Limits::default();
            limits.simd = simd;
            let (seen, taken) = self.in_a_batch(limits);
            if plain.error.is_some() {
                // What an error quotes after its place, and the notes read ahead of a refusal, depend on the reads.
                plain.notes.clone_from(&seen.notes);
            }
            let start = String::from_utf8_lossy(&self.text[..self.text.len().min(1000)]);
            assert_eq!((&seen.error, &seen.notes), (&plain.error, &plain.notes), "on {start:?}");
            assert!(seen == plain, "{simd:?}, {:?}, on {start:?}", self.output);
            taken
        };
        simd_levels().into_iter().map(check).min().unwrap()
    }
}

/// How a program prints boards: the text before the first, the template of one with `?` for a cell, `%` for any
/// number and `@` for a word, the text between two, the text after the last, and the symbols to draw from.
struct Notation([&'static str; 5]);

const NOTATIONS: [Notation; 19] = [
    Notation(["#\n", "?????\n?????\n?????\n?????\n?????\n", "", "", "--Xx"]),
    Notation(["#\n", "?????\n?????\n?????\n?????\n?????\n", "\n", "", "-X"]),
    Notation(["", r#"{"????", "????", "????", "????"}"#, "\n", "\n", "01"]),
    Notation(["", "{\"????\",\n \"????\",\n \"????\",\n \"????\"}", "\n\n", "", "01"]),
    Notation(["", "???\n???\n???\n", "\n", "", "01"]),
    Notation(["", "???\n???\n", "\n", "", "-X"]),
    Notation(["", "? ? ?\n? ? ?\n", "\n", "", ".#"]),
    Notation([
        "",
        "?,?,?,?,?,?,?,?\n?,?,?,?,?,?,?,?\n?,?,?,?,?,?,?,?\n?,?,?,?,?,?,?,?\n?,?,?,?,?,?,?,?\n",
        "\n",
        "",
        "01",
    ]),
    Notation(["", "?\t?\t?\n?\t?\t?\n", "\n", "", "_*"]),
    Notation(["", "[? ? ?; ? ? ?]", "\n", "\n", "01"]),
    Notation(["", "???/?~?/???\n", "", "", "01"]),
    Notation(["", r#"{"board":["?????","?????","?????","?????","?????"],"par":%}"#, "\n", "\n", "01"]),
    Notation(["[\n", r#"  {"board": ["????", "????", "????"], "par": %}"#, ",\n", "\n]", "01"]),
    Notation(["[", "[[?, ?, ?, ?, ?], [?, ?, ?, ?, ?], [?, ?, ?, ?, ?], [?, ?, ?, ?, ?]]", ", ", "]", "01"]),
    Notation(["", "Level %\n????\n????\n????\n", "\n", "", "-X"]),
    Notation(["", "Case #%:\n????\n????\n????\n", "", "", "01"]),
    Notation(["", "@ Nook\n???\n???\n???\n", "\n", "", "-X"]),
    Notation(["", r#"{"name":"Dawn %","board":["???","???","???"],"par":%}"#, "\n", "\n", "01"]),
    Notation(["", r#"["???","???","???"]"#, "\n", "", "01"]),
];

impl Notation {
    fn print(&self, rng: &mut Rng, boards: usize) -> String {
        let [start, template, between, end, symbols] = self.0;
        let mut fill = |mark| match mark {
            '?' => char::from(*rng.choice(symbols.as_bytes()).unwrap()).to_string(),
            '%' => rng.u8(..20).to_string(),
            '@' => rng.choice(["Far", "Box", "King's", "Window", "Level"]).unwrap().to_owned(),
            _ => mark.to_string(),
        };
        let texts: Vec<String> = (0..boards).map(|_| template.chars().map(&mut fill).collect()).collect();
        let text = [&start.replace('#', &boards.to_string()), &texts.join(between), end].concat();
        text.replace('\n', rng.choice(["\n", "\r\n"]).unwrap())
    }
}

/// Random rules whose boards can be written down, which a row without places cannot.
fn written_rules(rng: &mut Rng) -> Rules {
    let has_rows = |shape: &Shape| (0..shape.rows()).all(|row| shape.row(row).len() > 0);
    std::iter::repeat_with(|| random_rules_of_any_kind(rng, 1 << 9))
        .find(|rules| rules.shape().is_some_and(has_rows))
        .unwrap()
}

fn mutate(rng: &mut Rng, text: &mut Vec<u8>) {
    let at = rng.usize(..text.len());
    let byte = *rng.choice(b"Xx-01289h\n\r ,\"{}[]\x11\0\xFF").unwrap();
    match rng.u8(..5) {
        0 => text[at] = byte,
        1 => text[at] ^= 1 << rng.u8(..8),
        2 => text.insert(at, byte),
        3 => drop(text.splice(at..=at, [])),
        _ => text.truncate(at + 1),
    }
}

#[test]
fn regular_text_is_answered_in_bulk() {
    let mut rng = Rng::with_seed(1);
    for notation in &NOTATIONS {
        // The first is more than a block.
        for (output, boards) in [(Output::Moves, 270), (Output::Cost, 20), (Output::Json, 20)] {
            let taken = Case::new(notation.print(&mut rng, boards), "", output).assert_as_plain();
            let repeats_names = output == Output::Json
                && ["Level", "Case", "@", "name"].iter().any(|name| notation.0[1].contains(name));
            assert!(taken > boards as u64 / 2 || repeats_names, "{taken} of {:?}", notation.0);
        }
    }
}

#[test]
fn more_states_are_answered_in_bulk() {
    let mut rng = Rng::with_seed(10);
    let cases = [
        ("game=2000", Notation(["", "?????\n?????\n?????\n?????\n?????\n", "\n", "", "012"])),
        ("states=6 pattern=hex", Notation(["", "???\n????\n?????\n????\n???\n", "\n", "", "012345"])),
        ("states=10 goal=on", Notation(["", r#"{"board":["???","???"],"par":%}"#, "\n", "", "0123456789"])),
        ("states=4 press-cost=3", Notation(["[", "[[?, ?, ?], [?, ?, ?], [?, ?, ?]]", ", ", "]", "0123"])),
    ];
    for (flags, notation) in cases {
        for output in [Output::Moves, Output::Cost, Output::Json] {
            assert!(Case::new(notation.print(&mut rng, 20), flags, output).assert_as_plain() > 0, "{flags}");
        }
        for _ in 0..10 {
            let mut text = notation.print(&mut rng, 10).into_bytes();
            mutate(&mut rng, &mut text);
            Case::new(text, flags, Output::Moves).assert_as_plain();
        }
    }
}

#[test]
fn other_rules_and_symbols_are_honoured() {
    let mut rng = Rng::with_seed(2);
    let in_bulk = ["wrap=both", "goal=same pattern=knight", "press-cost=7 goal=on", "press-cost=0"];
    let others = ["states=3 hold-cost=none", "on=-0 off=X1", "off=x on=0", "press-cost=1000000", "size=3x3"];
    for flags in in_bulk.into_iter().chain(others) {
        for (notation, holds) in [(&NOTATIONS[0], ""), (&NOTATIONS[2], "hold-cost=2")] {
            let taken = Case::new(notation.print(&mut rng, 12), &format!("{holds} {flags}"), Output::Moves)
                .assert_as_plain();
            assert!(taken > 0 || !in_bulk.contains(&flags), "{flags}");
        }
    }
}

#[test]
fn mutated_text_gives_what_the_reader_gives() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let mut text = rng.choice(&NOTATIONS).unwrap().print(&mut rng, 12).into_bytes();
        (0..rng.u8(1..3)).for_each(|_| mutate(&mut rng, &mut text));
        let case = Case::new(text, "hold-cost=none", Output::Moves);
        case.assert_as_plain();
        let read_size = rng.choice([1, 50, 200]).unwrap();
        let slow = Case { read_size, ..Case::new(&*case.text, "hold-cost=none", Output::Moves) };
        let (slow, plain) = (slow.in_a_batch(Limits::default()).0, case.plainly());
        // A slow pipe may get an answer before the line that puts its board in doubt.
        assert_eq!(slow.error, plain.error);
        assert!(slow.out == plain.out || plain.error.is_some() && slow.out.starts_with(&plain.out));
    }
}

#[test]
fn a_count_that_is_wrong_is_caught_at_the_same_board() {
    for count in 0..10 {
        let text = format!("{count}\n{}", "XX---\nX----\n-----\n----X\n---XX\n".repeat(7));
        assert_eq!(Case::new(text, "", Output::Moves).assert_as_plain(), count.clamp(2, 6) - 2);
    }
}

#[test]
fn long_text_stays_in_order_around_dirt() {
    let mut rng = Rng::with_seed(4);
    for notation in [&NOTATIONS[2], &NOTATIONS[11]] {
        let mut text = notation.print(&mut rng, 14_000).into_bytes();
        let braces: Vec<_> = (0..text.len()).filter(|&at| text[at] == b'{').collect();
        text[braces[13_500] + 12] = b'?';
        for board in [13_000, 10_001, 10_000] {
            text.insert(braces[board], b' ');
        }
        let case = Case::new(text, "", Output::Cost);
        let (seen, taken) = case.in_a_batch(Limits::default());
        assert!(seen == case.plainly() && taken > 9_000, "{taken}");
    }
}

#[test]
fn any_rules_and_output_keep_their_order_on_all_threads() {
    let mut rng = Rng::with_seed(5);
    for &(_, output) in OUTPUTS.iter().cycle().take(18) {
        let (rules, mut text) = (written_rules(&mut rng), Vec::new());
        let format = rng.choice([Format::Grid, Format::Json]).unwrap();
        let mut writer = BoardWriter::new(&mut text, format, &rules, 0).unwrap();
        (0..200).for_each(|_| writer.write(&random_board(&mut rng, &rules), None).unwrap());
        let case = Case { options: rules.into(), ..Case::new(text, "", output) };
        assert!(case.in_a_batch(Limits::default()).0 == case.plainly(), "{output:?} with {:?}", case.options);
    }
}

#[test]
fn named_boards_are_read_in_chunks_up_to_a_fault() {
    let mut rng = Rng::with_seed(6);
    let level = |number| format!("Level {number}\n{}\n", NOTATIONS[4].print(&mut rng, 1).replace('\r', ""));
    let text = (0..3000).map(level).collect::<String>() + "010\n0Z0\n010\n\n" + &"111\n111\n\n".repeat(3000);
    let case = Case::new(text, "", Output::Json);
    let (seen, _) = case.in_a_batch(Limits::default());
    assert!(seen == case.plainly() && seen.out.lines().count() == 3000);
}

#[test]
fn a_board_that_needs_all_the_memory_gets_it() {
    /// Asks for all the memory for every tenth board, and takes long enough for the threads to start.
    struct Greedy(Vec<u64>);

    impl Job for Greedy {
        type Extra = ();
        type Outcome = Option<u64>;

        fn work(
            &self,
            entry: Entry,
            (): &(),
            _: &Solver,
            limits: &Limits,
        ) -> Result<Attempt<Option<u64>>, BatchError> {
            std::thread::sleep(std::time::Duration::from_micros(200));
            let bytes = Bytes(if entry.line.is_multiple_of(10) { limits.memory } else { 1 });
            let is_final = Control::new(limits).afford(bytes).is_ok();
            Ok(Attempt { outcome: is_final.then_some(entry.line), is_final })
        }

        fn report(&mut self, line: Option<u64>, _: Listener) -> Result<(), BatchError> {
            self.0.extend(line);
            Ok(())
        }
    }

    let (mut job, text) = (Greedy(Vec::new()), "11/10\n".repeat(100));
    Batch::new(Limits::default()).run(&mut job, text.as_bytes(), &Options::default(), &|_| {}).unwrap();
    assert!(job.0.into_iter().eq(1..=100));
}

#[test]
fn every_board_is_answered_before_a_wait() {
    /// Sends a board at a time, and only once it has the answers to those before.
    struct Peer<'a>(usize, &'a Mutex<Vec<u8>>, &'a [u8]);

    impl Read for Peer<'_> {
        fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
            if self.2.is_empty() {
                assert_eq!(*self.1.lock().unwrap(), b"1 2\n".repeat(self.0));
                self.0 += 1;
                self.2 = if self.0 > 2000 { b"" } else { b"111\n010\n\n" };
            }
            self.2.read(room)
        }
    }

    impl Arriving for Peer<'_> {
        fn is_ready(&self) -> bool {
            false
        }
    }

    impl Write for Peer<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (heard, choose) = (Mutex::default(), |format| Printer::new(Output::Moves, format));
    let mut job = Solve::new(Peer(0, &heard, b""), &choose);
    Batch::new(Limits::default()).run(&mut job, Peer(0, &heard, b""), &Options::default(), &|_| {}).unwrap();
    assert_eq!(heard.lock().unwrap().len(), 2000 * 4);
}

#[test]
fn a_total_is_the_sum_of_the_costs() {
    let total = |text: &str, flags| {
        let mut total = Total::default();
        Batch::new(Limits::default()).run(&mut total, text.as_bytes(), &options(flags), &|_| {}).unwrap();
        total.to_string()
    };
    let text = NOTATIONS[2].print(&mut Rng::with_seed(8), 500);
    let costs = Case::new(&*text, "", Output::Cost).plainly().out;
    assert_eq!(
        total(&text, ""),
        costs.lines().map(|cost| cost.parse::<u64>().unwrap()).sum::<u64>().to_string()
    );
    assert_eq!(total(&text, "hold-cost=none"), "unsolvable");
}

/// The verdicts and the error of a plain loop.
fn judge_plainly(boards: &[u8], answers: &[u8], options: &Options, judge: Judge) -> (String, Option<String>) {
    let (mut claims, mut solvers, mut out) = (AnswerReader::new(answers), Solvers::default(), String::new());
    let mut entries = Reader::new(boards, options).unwrap().map(Result::unwrap);
    for number in 1.. {
        let verdict = match (entries.next(), claims.next()) {
            (_, Some(Err(error))) => return (out, Some(error.to_string())),
            (Some(Entry { board, rules, .. }), Some(Ok(claim))) => {
                judge.verdict(solvers.get(&rules).unwrap(), &board, &claim, &Limits::default()).unwrap()
            }
            (Some(_), None) => Verdict::Wrong(Mistake::Missing),
            (None, Some(_)) => Verdict::Wrong(Mistake::Extra),
            (None, None) => break,
        };
        out += &format!("board {number}: {verdict}\n");
    }
    (out, None)
}

#[test]
fn verdicts_are_those_of_the_judge() {
    let mut rng = Rng::with_seed(9);
    let flags =
        ["", "hold-cost=2", "goal=same", "goal=1??0/0110/?000 press-cost=3", "goal=on pattern=knight"];
    for round in 0..200 {
        let rules = match flags.get(round % 8) {
            Some(flags) => options(&format!("size=3x4 {flags}")).rules().unwrap(),
            None => written_rules(&mut rng),
        };
        let mut board = |index| {
            if index % 5 == 4 { random_board(&mut rng, &rules) } else { scrambled_board(&mut rng, &rules) }
        };
        let mut boards = Vec::new();
        let mut writer = BoardWriter::new(&mut boards, Format::Json, &rules, 0).unwrap();
        (0..20).for_each(|index| writer.write(&board(index), None).unwrap());
        let output = rng.choice([Output::Moves, Output::Json]).unwrap();
        let case = Case { options: rules.into(), ..Case::new(boards, "", output) };
        let mut answers = case.plainly().out.into_bytes();
        if round % 3 == 0 {
            // The same moves and one more pair: right, unless par or few presses are demanded.
            let pad = |line: &str| match line
                .split_once(' ')
                .and_then(|(cost, moves)| Some((cost.parse::<u64>().ok()?, moves)))
            {
                Some((cost, moves)) => format!("{} 1 1 {moves}\n", cost + 2),
                None => format!("{line}\n"),
            };
            answers = str::from_utf8(&answers).unwrap().lines().map(pad).collect::<String>().into();
        }
        (0..rng.u8(..3)).for_each(|_| mutate(&mut rng, &mut answers));
        let judge = rng
            .choice([Judge::default(), Judge::default().with_optimal(), Judge::default().with_max_presses(4)])
            .unwrap();
        let (choose, mut out) = (|_| judge, Vec::new());
        let mut job = Check::new(&mut out, &choose);
        let checked = Batch::new(Limits::default()).check(
            &mut job,
            &case.text[..],
            &answers[..],
            &case.options,
            &|_| {},
        );
        let seen = (String::from_utf8(out).unwrap(), checked.err().map(|error| error.to_string()));
        assert_eq!(
            seen,
            judge_plainly(&case.text, &answers, &case.options, judge),
            "{:?}",
            String::from_utf8_lossy(&answers)
        );
    }
}

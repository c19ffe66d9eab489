//! What must hold for any input: no panic, a harmless error, a round trip, and answers that replay.

use std::io::{self, BufReader, Read};
use std::time::Duration;

use unlit::format::{AnswerReader, BoardWriter, Claim, Entry, Format, Options, ReadError, Reader};
use unlit::verify::Replay;
use unlit::{Answer, Board, Goal, Limits, Rules, Solver};
use unlit_editor::Sketch;
use unlit_text::read::AnswerForm;
use unlit_text::settings::{Graph, SETTINGS, Setting};

/// Options that change how boards are read. An input's first byte picks one.
const READINGS: [&[(&str, &str)]; 14] = [
    &[],
    &[("states", "3")],
    &[("states", "12")],
    &[("pattern", "hex")],
    &[("game", "orbix")],
    &[("size", "2x2"), ("goal", "same")],
    &[("wiring", "1,2 2")],
    &[("on", "O0"), ("off", "1é"), ("hold-cost", "2")],
    &[("on", "O")],
    &[("goal", "same")],
    &[("size", "3x3")],
    &[("states", "1000")],
    &[("wrap", "horizontal"), ("off", "1")],
    &[("symbols", "12,3,💡")],
];

/// Larger boards are read but not solved, so that the time goes into the parsers.
const MAX_SOLVED: usize = 25;

/// Reads boards in a format, or in the one detected. Solving is far slower than reading, so it is done only
/// if the first byte is a digit.
pub fn boards(data: &[u8], from: Option<&str>) {
    let Some((&choice, data)) = data.split_first() else { return };
    let mut options = Options::default();
    for (name, value) in
        READINGS[usize::from(choice) % READINGS.len()].iter().copied().chain(from.map(|from| ("from", from)))
    {
        options.set(name, value).unwrap();
    }
    let (entries, error) = read(data, &options);
    let (slow_entries, slow_error) = read(Trickle(data), &options);
    // A slow pipe may get a board before the refusal that a later line brings.
    let (fast, slow) =
        (entries.iter().map(|entry| &entry.board), slow_entries.iter().map(|entry| &entry.board));
    assert!(fast.zip(slow).all(|(fast, slow)| fast == slow));
    assert!(error.is_some() || slow_error.is_some() || entries.len() == slow_entries.len());
    error.iter().for_each(check_error);
    for Entry { board, rules, .. } in entries.iter().take(2) {
        check_board(rules, board, choice.is_ascii_digit());
    }
}

/// Sets an option from each line; the line's first character picks which.
pub fn options(text: &str) {
    let mut options = Options::default();
    for line in text.lines() {
        let mut characters = line.chars();
        let Some(choice) = characters.next() else { continue };
        let name = SETTINGS[choice as usize % SETTINGS.len()].name;
        let value = characters.as_str().replace('\\', "\n");
        options.set(name, &value).err().iter().for_each(check_error);
        if let Ok(board) = value.parse::<Board>() {
            assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        }
    }
    check_options(&options);
}

/// Reads the value of one option, such as a wiring or a graph.
pub fn option(name: &str, text: &str) {
    let mut options = Options::default();
    options.set("states", "3").unwrap();
    Graph::stream(text.as_bytes()).filter_map(Result::err).for_each(|error| check_error(&error));
    match options.set(name, text) {
        Ok(()) => check_options(&options),
        Err(error) => check_error(&error),
    }
}

/// Opens a link, whose keys are parted by `&`. What opens must give keys that open as the same puzzle.
pub fn link(text: &str) {
    let keys = text.split('&').map(|key| key.split_once('=').unwrap_or((key, "")));
    let Ok(sketch) = Sketch::open(keys) else { return };
    let keys = sketch.keys();
    let again = Sketch::open(keys.iter().map(|(name, value)| (*name, value.as_str()))).unwrap();
    assert_eq!((again.rules(), again.board()), (sketch.rules(), sketch.board()));
}

/// Reads counters from fields between `&`: the machines, the answers claimed for them, a goal and a wiring.
pub fn counters(text: &str) {
    let mut fields = text.split('&');
    let (boards, answers) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    let mut options = Options::default();
    let reader = ["goal", "wiring"]
        .into_iter()
        .zip(fields)
        .try_for_each(|(name, value)| options.set(name, value))
        .and_then(|()| unlit::counters::Reader::new(boards.as_bytes(), &options));
    let machines = match reader.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(machines) => machines,
        Err(error) => return check_error(&error),
    };
    let Some(machine) = machines.first().filter(|machine| machine.board().shape().cells() <= MAX_SOLVED)
    else {
        return;
    };
    let play = |text: &str| {
        let mut replay = unlit::verify::Replay::new(machine.rules(), machine.board().clone()).unwrap();
        match unlit::format::AnswerReader::new(text.as_bytes()).next() {
            Some(Ok(unlit::format::Claim::Solution { moves, .. })) => drop(replay.play_all(moves)),
            Some(Err(error)) => check_error(&error),
            _ => {}
        }
        replay.finish().ok()
    };
    play(answers);
    let answer = machine.solve_within(&brief()).unwrap();
    if let Some(solution) = answer.solution() {
        assert_eq!(play(&answer.to_string()), Some(solution.cost()));
    }
}

/// Looks for a board in a mosaic. The first bytes give its form and the options, and each other a tile's colour.
pub fn picture(data: &[u8]) {
    let Some((&[columns, tile, gap, states], colours)) = data.split_first_chunk() else { return };
    let (columns, tile, gap) =
        (usize::from(columns % 16) + 1, usize::from(tile % 12) + 1, usize::from(gap % 4));
    let (width, height) = (columns * tile, (colours.len() / columns).min(16) * tile);
    let pixel = |at: usize| {
        let (x, y) = (at % width, at / width);
        let colour =
            if x % tile < gap || y % tile < gap { 0 } else { colours[y / tile * columns + x / tile] };
        [colour & 0xE0, colour << 3 & 0xE0, colour << 6]
    };
    let pixels: Vec<_> = (0..width * height).flat_map(pixel).collect();
    let mut options = unlit_picture::Options::default();
    options.states = Some(states % 6 + 1).filter(|&states| states > 1);
    let picture = unlit_picture::Picture::from_rgb(width as u32, height as u32, pixels);
    if let Ok(reading) = picture.and_then(|picture| picture.read(&options)) {
        assert!(reading.cells().all(|cell| cell.state < reading.states() && cell.confidence.is_finite()));
    }
}

/// Reads a rules file.
pub fn rules(text: &str) {
    match Rules::from_json(text) {
        Ok(rules) => check_options(&rules.into()),
        Err(error) => check_error(&error),
    }
}

/// Reads answers, and judges them against one board.
pub fn answers(data: &[u8]) {
    let rules = Rules::grid(2, 3).with_hold_cost(2);
    let entry = Entry::new("110/100".parse().unwrap(), rules.clone()).unwrap();
    let forms = [AnswerForm::Moves, AnswerForm::Grid, AnswerForm::Cost];
    let mut reader = AnswerReader::new(data).with_form(forms[data.len() % forms.len()]);
    while let Some(claim) = reader.next_for(Some(&entry)).transpose() {
        let mut replay = Replay::new(&rules, entry.board.clone()).unwrap();
        match claim {
            Ok(Claim::Solution { moves, .. }) => {
                let cost =
                    moves.into_iter().try_for_each(|step| replay.play(step)).and_then(|()| replay.finish());
                assert_ne!(cost, Ok(0));
            }
            Ok(Claim::Unsolvable { witness: Some(weights), .. }) => {
                assert!(replay.check_witness(weights).is_err())
            }
            Ok(_) => {}
            Err(error) => check_error(&error),
        }
    }
}

/// A pipe that gives a byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn read(input: impl Read, options: &Options) -> (Vec<Entry>, Option<ReadError>) {
    let mut entries = Vec::new();
    let result = Reader::new(BufReader::new(input), options)
        .and_then(|mut reader| reader.try_for_each(|entry| entry.map(|entry| entries.push(entry))));
    (entries, result.err())
}

fn check_error(error: &ReadError) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    if let Some(place) = error.place() {
        assert!(place.line > 0 && place.column > 0 && place.text.is_char_boundary(place.offset));
        assert!(!place.text.contains(char::is_control) && place.text.chars().count() < 100);
    }
}

fn check_options(options: &Options) {
    let rules = match options.rules() {
        Ok(rules) => rules,
        Err(error) => return check_error(&error),
    };
    let file = rules.to_json();
    let limit = SETTINGS.iter().find(|setting| setting.name == "rules").and_then(Setting::max_file_size);
    if limit.is_some_and(|limit| file.len() <= limit) {
        assert_eq!(Rules::from_json(&file).unwrap(), rules);
    }
    let Ok(rules) = options.shaped_rules() else { return };
    if let Some(shape) = rules.shape().filter(|shape| shape.cells() <= MAX_SOLVED) {
        check_board(&rules, &Board::all_on(shape.clone()).unwrap(), true);
    }
}

fn check_board(rules: &Rules, board: &Board, solve: bool) {
    for format in [Format::Grid, Format::Json, Format::Ecu, Format::Pbm, Format::PlainPbm, Format::Flip] {
        if format == Format::Flip && (*rules.goal() != Goal::Off || board.shape().cells() > MAX_SOLVED) {
            continue;
        }
        // Counters that lack a goal are refused only where a text could have brought one.
        if rules.has_counters() && *rules.goal() == Goal::Off {
            continue;
        }
        let mut bytes = Vec::new();
        if BoardWriter::new(&mut bytes, format, rules, 1).and_then(|mut out| out.write(board, None)).is_ok() {
            let options = if format == Format::Flip { Options::default() } else { rules.clone().into() };
            let (entries, error) = read(&bytes[..], &options);
            let is_same = error.is_none() && matches!(&entries[..], [entry] if entry.board == *board);
            assert!(is_same, "{error:?} in {}", bytes.escape_ascii());
        }
    }
    if solve && board.shape().cells() <= MAX_SOLVED {
        check_answer(rules, board);
    }
}

/// Solves a board, and replays the answer as it reads back from text.
fn check_answer(rules: &Rules, board: &Board) {
    let answer = Solver::new(rules).unwrap().solve_within(board.clone(), &brief()).unwrap();
    let mut replay = Replay::new(rules, board.clone()).unwrap();
    match (AnswerReader::new(answer.to_string().as_bytes()).next().unwrap().unwrap(), &answer) {
        (Claim::Solution { moves, cost, .. }, _) => {
            moves.into_iter().for_each(|step| replay.play(step).unwrap());
            assert_eq!(Some(replay.finish().unwrap()), cost);
        }
        (Claim::Unsolvable { .. }, Answer::Unsolvable(obstacle)) => {
            obstacle.witness().into_iter().for_each(|weights| replay.check_witness(weights).unwrap());
        }
        (Claim::Unknown, Answer::Unknown(_)) => {}
        (claim, _) => panic!("{answer} reads back as {claim:?}"),
    }
}

fn brief() -> Limits<'static> {
    Limits::default().with_time(Duration::from_millis(5)).with_memory(16 << 20)
}
